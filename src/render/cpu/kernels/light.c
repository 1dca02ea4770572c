/* Adds up the light on a batch. The formulas are in render/lighting.h. */
#include "render/cpu/kernels/shading.h"

/* What the surface and the mesh ask of the lights. */
typedef struct {
    shading_batch *batch;
    const qn_view *view;
    const wvec3 *normal; /* Bumped, if there is a normal map. */
    bool shines, per_pixel;
} lighting;

/* One light on the packets that it reaches, which are listed in `packets`. */
typedef struct {
    int32_t count;
    uint8_t packets[MAX_PACKETS];
    wfloat strength[MAX_PACKETS], facing[MAX_PACKETS];
    wint cookie[MAX_PACKETS];
} beam;

WIDE_INLINE wvec3 ambient_toward(const qn_view *view, wfloat up) {
    const qn_vec3 horizon = view->ambient_horizon;
    if (!view->ambient_varies) {
        return wv(horizon);
    }
    return (wvec3){ambient_light(up, horizon.x, view->ambient_top.x, view->ambient_bottom.x),
                   ambient_light(up, horizon.y, view->ambient_top.y, view->ambient_bottom.y),
                   ambient_light(up, horizon.z, view->ambient_top.z, view->ambient_bottom.z)};
}

/* Starts with the ambient light and, in the same loop, a sun that needs nothing special. */
static void start_light(const lighting *job, const qn_view_light *sun) {
    shading_batch *batch = job->batch;
    const bool has_baked = batch->draw->source->mesh->has_baked;
    for (int32_t i = 0; i < batch->count; i++) {
        wvec3 light = ambient_toward(job->view, job->normal[i].z);
        if (has_baked) {
            light = wv_add_scaled(batch->light[i], light, batch->openness[i]);
        }
        if (sun) {
            wfloat facing = -wv_dot(job->normal[i], wv(sun->direction));
            light = wv_add_scaled(light, wv(sun->color), lambert(facing));
        }
        batch->light[i] = light;
    }
}

/* Starts with the ambient light that metal mirrors. */
static void start_shine(const lighting *job) {
    shading_batch *batch = job->batch;
    const qn_view *view = job->view;
    const bool has_baked = batch->draw->source->mesh->has_baked;
    for (int32_t i = 0; i < batch->count; i++) {
        wvec3 to_eye = view->orthographic ? wv(qn_v3_scale(view->forward, -1))
                                          : wv_normalize(wv_sub(wv(view->eye), batch->position[i]));
        wfloat up = mirrored_up(job->normal[i].z, to_eye.z, wv_dot(job->normal[i], to_eye));
        wfloat share = metal_share(batch->metallic[i], batch->smoothness[i]);
        batch->shine[i] =
            wv_scale(ambient_toward(view, up), has_baked ? share * batch->openness[i] : share);
        batch->to_eye[i] = to_eye;
    }
}

/* ---- Plain point lights, each in one loop ---- */

static void add_points(const lighting *job, const qn_view_light *const *lights, int32_t count) {
    shading_batch *batch = job->batch;
    for (int32_t k = 0; k < count; k++) {
        const wvec3 position = wv(lights[k]->position);
        const wvec3 color = wv(lights[k]->color);
        const float inverse_range_squared = lights[k]->inverse_range_squared;
        for (int32_t i = 0; i < batch->count; i++) {
            wvec3 to_light = wv_sub(position, batch->position[i]);
            wfloat squared = wv_length_squared(to_light);
            wfloat amount = lambert(wv_dot(job->normal[i], to_light)) * wf_rsqrt(squared) *
                            falloff(squared, inverse_range_squared);
            batch->light[i] = wv_add_scaled(batch->light[i], color, amount);
        }
    }
}

/* ---- Any other light, a step at a time ---- */

static void find_beam(const lighting *job, const qn_view_light *light, beam *out) {
    const shading_batch *batch = job->batch;
    int32_t count = 0;
    for (int32_t i = 0; i < batch->count; i++) {
        wvec3 to_light = wv(qn_v3_scale(light->direction, -1));
        wfloat strength = wf(1);
        if (light->kind != QN_LIGHT_SUN) {
            wvec3 backward = to_light;
            to_light = wv_sub(wv(light->position), batch->position[i]);
            wfloat squared = wv_length_squared(to_light);
            to_light = wv_scale(to_light, wf_rsqrt(squared));
            strength = falloff(squared, light->inverse_range_squared) *
                       cone(wv_dot(to_light, backward), light->cone_scale, light->cone_offset);
        }
        wfloat facing = wv_dot(job->normal[i], to_light);
        out->packets[count] = (uint8_t)i;
        out->strength[count] = strength;
        out->facing[count] = facing;
        count += (wi_bits(strength * facing > 0) & batch->leaders[i].lanes) != 0;
    }
    out->count = count;
}

WIDE_INLINE wfloat map_row(const qn_view_light *light, int32_t row, wvec3 point) {
    const qn_mat4 *to_map = &light->to_map;
    return wv_plane(point, to_map->m[0][row], to_map->m[1][row], to_map->m[2][row],
                    to_map->m[3][row]);
}

/* Where a point falls on a light's maps: (s, t, depth). */
WIDE_INLINE wvec3 map_place(const qn_view_light *light, wvec3 point) {
    wvec3 place = {map_row(light, 0, point), map_row(light, 1, point), map_row(light, 2, point)};
    return light->kind == QN_LIGHT_SUN ? place : wv_scale(place, 1.0F / map_row(light, 3, point));
}

/* `amount` where the shadow map has nothing nearer than `depth`, and otherwise zero. */
WIDE_INLINE wfloat if_lit(wint stored, wfloat depth, wfloat amount) {
    return wf_select(depth >= (wfloat)stored, amount, wf(0));
}

static void cast_shadow(const lighting *job, const qn_view_light *light, beam *ray) {
    const shading_batch *batch = job->batch;
    const qn_shadow *shadow = &job->view->shadows[light->shadow];
    const float size = (float)shadow->size;
    uint32_t offsets[MAX_PACKETS][WIDE_LANES];
    wvec3 places[MAX_PACKETS]; /* How far past the first texel, and the depth to test. */
    for (int32_t i = 0; i < ray->count; i++) {
        wvec3 point = batch->position[ray->packets[i]];
        wfloat w = light->kind == QN_LIGHT_SUN ? wf(1) : map_row(light, 3, point);
        point = wv_add_scaled(point, batch->normal[ray->packets[i]], w * shadow->normal_offset);
        wvec3 place = map_place(light, point);
        wfloat x = wf_clamp(place.x * size - 0.5F, 0, size - 1.001F);
        wfloat y = wf_clamp(place.y * size - 0.5F, 0, size - 1.001F);
        wint column = wf_truncate(x);
        wint row = wf_truncate(y);
        wi_store(offsets[i], row * shadow->size + column);
        wfloat off_centre = wf_max(wf_abs(place.x - 0.5F), wf_abs(place.y - 0.5F));
        wint outside = (wint)(0.5F - off_centre) | (wint)(1.0F - place.z);
        places[i] = (wvec3){x - wf_from_int(column), y - wf_from_int(row),
                            wf_select_sign(outside, wf(2), (1 + shadow->depth_bias) - place.z)};
    }
    const float *depths = batch->sweep->shadow_maps[light->shadow];
    for (int32_t i = 0; i < ray->count; i++) {
        wide_quad stored = wide_load_quads(depths, offsets[i], shadow->size);
        wvec3 at = places[i];
        wfloat left = 1.0F - at.x;
        wfloat upper = if_lit(stored.word[0], at.z, left) + if_lit(stored.word[1], at.z, at.x);
        wfloat lower = if_lit(stored.word[2], at.z, left) + if_lit(stored.word[3], at.z, at.x);
        ray->strength[i] *= upper + (lower - upper) * at.y;
    }
}

static void project_cookie(const lighting *job, const qn_view_light *light, beam *ray) {
    wfloat s[MAX_PACKETS], t[MAX_PACKETS];
    for (int32_t i = 0; i < ray->count; i++) {
        wvec3 place = map_place(light, job->batch->position[ray->packets[i]]);
        s[i] = place.x;
        t[i] = place.y;
    }
    qn_sample_maps(&(map_lookup){.u = s, .v = t, .count = ray->count, .clamp = true},
                   &(map_read){light->cookie, ray->cookie}, 1);
}

WIDE_INLINE wfloat highlight_of(const lighting *job, const qn_view_light *light, int32_t packet,
                                wfloat facing) {
    const shading_batch *batch = job->batch;
    wvec3 to_light = light->kind == QN_LIGHT_SUN
                         ? wv(qn_v3_scale(light->direction, -1))
                         : wv_normalize(wv_sub(wv(light->position), batch->position[packet]));
    wvec3 halfway = wv_add(to_light, batch->to_eye[packet]);
    wvec3 normal = job->normal[packet];
    wfloat along = wv_dot(normal, halfway);
    /* A tight highlight would show that the normal's length is only nearly 1. */
    wfloat cosine_squared = along * along / wv_length_squared(halfway) / wv_length_squared(normal);
    return highlight(cosine_squared, facing, batch->smoothness[packet]);
}

static void add_light(const lighting *job, const qn_view_light *light) {
    shading_batch *batch = job->batch;
    beam ray;
    find_beam(job, light, &ray);
    if (ray.count == 0) {
        return;
    }
    if (light->shadow >= 0 && job->per_pixel) {
        cast_shadow(job, light, &ray);
    }
    const bool has_cookie = light->cookie && job->per_pixel;
    if (has_cookie) {
        project_cookie(job, light, &ray);
    }
    const wvec3 color = wv(qn_v3_scale(light->color, has_cookie ? 1.0F / 255 : 1));
    for (int32_t i = 0; i < ray.count; i++) {
        int32_t packet = ray.packets[i];
        wvec3 arriving = has_cookie ? wv_multiply(color, unpack_rgb(ray.cookie[i])) : color;
        batch->light[packet] =
            wv_add_scaled(batch->light[packet], arriving, ray.strength[i] * lambert(ray.facing[i]));
        if (job->shines) {
            wfloat amount = ray.strength[i] * highlight_of(job, light, packet, ray.facing[i]);
            batch->shine[packet] = wv_add_scaled(batch->shine[packet], arriving, amount);
        }
    }
}

/* ---- Which lights ---- */

WIDE_INLINE void widen_box(wfloat *low, wfloat *high, uint32_t lanes, wfloat value) {
    wfloat counted = wf(NAN); /* Which the minimum and the maximum pass over. */
    wf_merge(&counted, lanes, value);
    *low = wf_min(counted, *low);
    *high = wf_max(counted, *high);
}

/* How far `at` is outside the span of the lanes of `low` and `high`. */
WIDE_INLINE wfloat gap_to(wfloat low, wfloat high, const float *at) {
    return positive(wf_max(low - wf_load(at), wf_load(at) - high));
}

/* Adds the point and spot lights that reach the box around the batch. */
static void add_lamps(const lighting *job) {
    const shading_batch *batch = job->batch;
    wvec3 low = wv(qn_v3(INFINITY, INFINITY, INFINITY));
    wvec3 high = wv_scale(low, wf(-1));
    for (int32_t i = 0; i < batch->count; i++) {
        widen_box(&low.x, &high.x, batch->leaders[i].lanes, batch->position[i].x);
        widen_box(&low.y, &high.y, batch->leaders[i].lanes, batch->position[i].y);
        widen_box(&low.z, &high.z, batch->leaders[i].lanes, batch->position[i].z);
    }
    low = (wvec3){-wf_greatest(-low.x), -wf_greatest(-low.y), -wf_greatest(-low.z)};
    high = (wvec3){wf_greatest(high.x), wf_greatest(high.y), wf_greatest(high.z)};

    const qn_lamps *lamps = batch->sweep->lamps;
    const qn_view_light *points[QN_MAX_LIGHTS];
    int32_t point_count = 0;
    for (int32_t first = 0; first < lamps->count; first += WIDE_LANES) {
        wvec3 gap = {gap_to(low.x, high.x, lamps->centre[0] + first),
                     gap_to(low.y, high.y, lamps->centre[1] + first),
                     gap_to(low.z, high.z, lamps->centre[2] + first)};
        uint32_t near = wi_bits(wv_dot(gap, gap) < wf_load(lamps->radius_squared + first));
        for (; near; near &= near - 1) {
            const qn_view_light *light =
                &job->view->lights[job->view->sun_count + first + __builtin_ctz(near)];
            if (light->kind == QN_LIGHT_POINT && !job->shines) {
                points[point_count++] = light;
            } else {
                add_light(job, light);
            }
        }
    }
    if (point_count > 0) {
        add_points(job, points, point_count);
    }
}

void qn_light_batch(shading_batch *batch) {
    const qn_view *view = batch->sweep->view;
    const qn_surface *surface = batch->draw->surface;
    const lighting job = {
        .batch = batch,
        .view = view,
        .normal = surface->uses & QN_USES_NORMAL_MAP ? batch->tangent : batch->normal,
        .shines = surface->uses & QN_USES_SPECULAR,
        .per_pixel = batch->draw->shading == QN_SHADE_PIXEL,
    };
    bool plain_sun =
        view->sun_count > 0 && !job.shines && (view->lights[0].shadow < 0 || !job.per_pixel);
    start_light(&job, plain_sun ? &view->lights[0] : NULL);
    if (job.shines) {
        start_shine(&job);
    }
    for (int32_t sun = plain_sun; sun < view->sun_count; sun++) {
        add_light(&job, &view->lights[sun]);
    }
    if (batch->draw->source->light_count > 0) {
        add_lamps(&job);
    }
}
