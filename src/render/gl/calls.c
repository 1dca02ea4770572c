/* Groups a view's draws into few GL calls, and picks the leanest program for each. */
#include "geometry/tint.h"
#include "render/gl/gl.h"

#include <string.h>

/* Solids are grouped by surface and then by mesh, each in the order of its nearest draw. */
static void order_draws(qn_gl *gl, const qn_view *view, const int32_t *chosen, int32_t count,
                        int32_t solid_count) {
    qn_gl_views *views = &gl->views;
    QN_RESERVE(views->surface_ranks, view->surface_count + 1);
    memset(views->surface_ranks.items, 0, (size_t)view->surface_count * sizeof(uint32_t));
    uint64_t plan_stamp = qn_next_stamp();
    views->sorter.entries.count = 0;
    for (int32_t i = 0; i < solid_count; i++) {
        const int32_t index = chosen ? chosen[i] : i;
        uint32_t *surface_rank = &views->surface_ranks.items[view->draws[index].surface];
        *surface_rank = *surface_rank ? *surface_rank : (uint32_t)i + 1;
        qn_gl_object *mesh = qn_gl_mesh(&gl->store, view->draws[index].mesh);
        mesh->rank = mesh->plan_stamp == plan_stamp ? mesh->rank : (uint32_t)i;
        mesh->plan_stamp = plan_stamp;
        *QN_PUSH(views->sorter.entries) =
            (qn_sort_entry){(uint64_t)*surface_rank << 32 | mesh->rank, index};
    }
    qn_sorter_sort(&views->sorter);
    for (int32_t i = solid_count; i < count; i++) {
        *QN_PUSH(views->sorter.entries) = (qn_sort_entry){0, i};
    }
}

static qn_gl_instance instance_of(const qn_draw *draw) {
    qn_gl_instance instance = {.tint = draw->tint};
    for (int32_t i = 0; i < 4; i++) {
        instance.model[i] = qn_v3(draw->model.m[i][0], draw->model.m[i][1], draw->model.m[i][2]);
    }
    memcpy(instance.normal_axes, draw->normal_axes, sizeof instance.normal_axes);
    return instance;
}

static bool can_join(const qn_gl_call *call, const qn_draw *draw) {
    return call->instance_count > 0 && !call->draw->joints && !draw->joints &&
           call->draw->mesh == draw->mesh && call->draw->surface == draw->surface &&
           call->draw->first_index == draw->first_index && call->draw->mirrored == draw->mirrored;
}

static void add_draw(qn_gl *gl, const qn_draw *draw) {
    qn_gl_views *views = &gl->views;
    if (views->calls.count == 0 || !can_join(&views->calls.items[views->calls.count - 1], draw)) {
        GLuint vertex_array = qn_gl_mesh(&gl->store, draw->mesh)->vertex_array;
        *QN_PUSH(views->calls) = (qn_gl_call){
            .draw = draw, .vertex_array = vertex_array, .first_instance = views->instances.count};
    }
    qn_gl_call *call = &views->calls.items[views->calls.count - 1];
    if (draw->joints) {
        call->first_joint_float = qn_gl_add_joints(views, draw);
    }
    if (!draw->in_place || !qn_color_is_white(draw->tint) || call->instance_count > 0) {
        *QN_PUSH(views->instances) = instance_of(draw);
        call->instance_count++;
    }
    for (int32_t i = 0; i < QN_COUNT(draw->lights.words); i++) {
        call->lights.words[i] |= draw->lights.words[i];
    }
}

/* Counts are rounded up, so that few programs serve them all. */
static GLint rounded_up(int32_t count) {
    return count <= 2 ? count : (count + 3) / 4 * 4;
}

static void choose_lights(qn_gl_features *features, const qn_gl_views *views, const qn_view *view,
                          const qn_gl_call *call) {
    int32_t count = 0;
    bool plain = true;
    for (int32_t i = 0; i < QN_COUNT(call->lights.words); i++) {
        count += __builtin_popcount(call->lights.words[i]);
        plain = plain && (call->lights.words[i] & ~views->plain_points.words[i]) == 0;
    }
    features->many_lights = !plain || count > QN_MAX_FEW_LIGHTS;
    features->few_lights = features->many_lights ? 0 : (count + 3) / 4 * 4;
    features->suns = view->sun_count;
    features->ambient_varies = view->ambient_varies;
    features->baked = call->draw->mesh->has_baked;
}

static void choose_shading(qn_gl_features *features, const qn_gl_views *views, const qn_view *view,
                           const qn_gl_call *call) {
    const qn_mesh *mesh = call->draw->mesh;
    bool local_lights = features->many_lights || features->few_lights > 0;
    if (view->surfaces[call->draw->surface].shading == QN_SHADE_PIXEL) {
        bool shadowed = features->many_lights;
        for (int32_t i = 0; i < view->sun_count; i++) {
            shadowed = shadowed || view->lights[i].shadow >= 0;
        }
        features->shadows = shadowed ? rounded_up(view->shadow_count) : 0;
        for (int32_t i = 0; shadowed && i < view->shadow_count; i++) {
            features->shadow_faces |= view->shadows[i].face_count > 1;
        }
        features->cookies = features->many_lights ? rounded_up(views->cookie_count) : 0;
        /* Light that is the same all over a face is as well found at its corners. */
        features->pixel_lit = !mesh->flat || local_lights || features->shadows > 0 ||
                              features->normal_map || features->specular || features->material ||
                              features->reverse_back || (features->baked && features->colors);
    }
    features->vertex_lit = !features->pixel_lit;
    features->flat_mesh = features->pixel_lit && mesh->flat;
    features->even_tint = features->vertex_lit && mesh->flat && !local_lights && !features->baked &&
                          !features->colors;
}

/* A bit for each slot whose map is of a target texture. */
static GLint target_maps_of(const qn_surface *surface) {
    const qn_surface_maps maps = qn_maps_of(surface);
    GLint bits = 0;
    for (int32_t slot = 0; slot < QN_COUNT(maps.all); slot++) {
        if (maps.all[slot] && maps.all[slot]->texture->is_target) {
            bits |= 1 << slot;
        }
    }
    return bits;
}

static qn_gl_features features_of(qn_gl_views *views, const qn_view *view, const qn_gl_call *call,
                                  bool for_shadow) {
    const qn_surface *surface = &view->surfaces[call->draw->surface];
    qn_gl_features features = {.instanced = call->instance_count > 0,
                               .skinned = call->draw->joints != NULL,
                               .cutout = surface->kind == QN_SURFACE_CUTOUT};
    if (!for_shadow || features.cutout) {
        features.albedo_map = surface->albedo != NULL;
        features.target_maps = target_maps_of(surface);
        features.laid_out = surface->layouts != NULL;
        features.colors = call->draw->mesh->has_colors;
        features.material =
            surface->shader ? qn_gl_material_number(&views->programs, surface->shader->code->glsl)
                            : 0;
    }
    if (for_shadow) {
        return features;
    }
    features.normal_map = surface->normal_map != NULL;
    features.metal_map = surface->metal_map != NULL;
    features.emission_map = surface->emission_map != NULL;
    features.specular = (surface->uses & QN_USES_SPECULAR) != 0;
    features.mirrors = (surface->uses & QN_USES_MIRRORED) != 0;
    features.emission = (surface->uses & QN_USES_EMISSION) != 0;
    features.fog = surface->uses & QN_USES_FOG ? (GLint)view->fog.kind : 0;
    features.reverse_back = surface->reverse_back;
    features.blended = surface->kind == QN_SURFACE_BLENDED;
    features.additive = surface->kind == QN_SURFACE_ADDITIVE;
    if (surface->shading != QN_SHADE_UNLIT) {
        choose_lights(&features, views, view, call);
        choose_shading(&features, views, view, call);
    }
    return features;
}

void qn_gl_plan_calls(qn_gl *gl, const qn_view *view, const int32_t *chosen, int32_t count,
                      int32_t solid_count, bool for_shadow) {
    qn_gl_views *views = &gl->views;
    order_draws(gl, view, chosen, count, solid_count);
    views->calls.count = 0;
    views->instances.count = 0;
    views->joints.count = 0;
    for (int32_t i = 0; i < count; i++) {
        add_draw(gl, &view->draws[views->sorter.entries.items[i].index]);
    }
    for (int32_t i = 0; i < views->calls.count; i++) {
        qn_gl_call *call = &views->calls.items[i];
        call->features = features_of(views, view, call, for_shadow);
        call->program = qn_gl_program_for(&views->programs, &call->features);
    }
    if (views->joints.count > 0) {
        qn_gl_fill_joint_block(views);
    }
    glBindBuffer(GL_ARRAY_BUFFER, views->instance_buffer);
    if (views->instances.count > 0) {
        glBufferData(GL_ARRAY_BUFFER, views->instances.count * (GLsizeiptr)sizeof(qn_gl_instance),
                     views->instances.items, GL_STREAM_DRAW);
    }
}
