#include "render/bake.h"

#include "render/scene.h"

#include <quoin/ray.h>

#include <string.h>

#define real float
#define FORMULA static inline
#define positive(x) qn_maxf(x, 0)
#define saturate(x) qn_clampf(x, 0, 1)
#define power_of_two(x) exp2f(x)
#include "render/lighting.h"

#define LIFT 0.01F /* How far off its surface, in cells, a sample is taken. */
enum { AREA_STEPS = 4, FULL_LIGHT = 128 };

void qn_baker_free(qn_baker *baker) {
    qn_free(baker->lights.items);
    qn_free(baker->earlier_lights.items);
    qn_free(baker->nearby.items);
    qn_free(baker->samples.items);
    *baker = (qn_baker){0};
}

static qn_bake_light from_light(const qn_light *light) {
    qn_light complete = qn_light_complete(*light);
    qn_view_light resolved = qn_light_resolve(&complete);
    return (qn_bake_light){.is_sun = light->kind == QN_LIGHT_SUN,
                           .color = resolved.color,
                           .position = resolved.position,
                           .direction = resolved.direction,
                           .range = resolved.range,
                           .cone_scale = resolved.cone_scale,
                           .cone_offset = resolved.cone_offset};
}

static qn_bake_light from_area(const qn_area_light *area) {
    qn_bake_light light = from_light(&(qn_light){.color = area->color,
                                                 .intensity = area->intensity,
                                                 .position = area->centre,
                                                 .direction = qn_v3_cross(area->right, area->up),
                                                 .range = area->range});
    light.is_area = true;
    light.right = area->right;
    light.up = area->up;
    return light;
}

static qn_box everywhere(void) {
    return qn_box_grow((qn_box){0}, INFINITY);
}

static qn_box reach_of(const qn_bake_light *light) {
    float radius = light->range + (qn_v3_length(light->right) + qn_v3_length(light->up)) / 2;
    return light->is_sun ? everywhere()
                         : qn_box_grow((qn_box){light->position, light->position}, radius);
}

static bool lists_light(const qn_bake_lights *list, const void *light, int32_t likely_index) {
    for (int32_t i = 0; i < list->count; i++) {
        const void *other = &list->items[(likely_index + i) % list->count];
        if (memcmp(other, light, sizeof(qn_bake_light)) == 0) {
            return true;
        }
    }
    return false;
}

static void report_missing(const qn_bake_lights *these, const qn_bake_lights *others,
                           qn_light_changed *changed, void *context) {
    for (int32_t i = 0; i < these->count; i++) {
        if (!lists_light(others, &these->items[i], i)) {
            changed(context, reach_of(&these->items[i]));
        }
    }
}

void qn_baker_set(qn_baker *baker, const qn_bake_desc *desc, qn_light_changed *changed,
                  void *context) {
    const qn_baker before = *baker;
    const qn_bake_desc given = desc ? *desc : (qn_bake_desc){0};
    baker->active = desc != NULL;
    baker->occlusion = qn_clampf(given.occlusion, 0, 1);
    baker->occlusion_reach = given.occlusion_reach > 0 ? qn_minf(given.occlusion_reach, 4) : 1;
    baker->detail = given.detail > 0 ? qn_min(given.detail, QN_MAX_BAKE_DETAIL) : 2;
    baker->earlier_lights = before.lights;
    baker->lights = before.earlier_lights;
    baker->lights.count = 0;
    for (int32_t i = 0; i < given.light_count; i++) {
        *QN_PUSH(baker->lights) = from_light(&given.lights[i]);
    }
    for (int32_t i = 0; i < given.area_count; i++) {
        *QN_PUSH(baker->lights) = from_area(&given.areas[i]);
    }
    if (baker->active != before.active ||
        (baker->active &&
         (baker->occlusion != before.occlusion ||
          baker->occlusion_reach != before.occlusion_reach || baker->detail != before.detail))) {
        changed(context, everywhere());
    } else {
        report_missing(&baker->lights, &baker->earlier_lights, changed, context);
        report_missing(&baker->earlier_lights, &baker->lights, changed, context);
    }
}

void qn_baker_follow_edit(const qn_baker *baker, qn_box edited, qn_light_changed *changed,
                          void *context) {
    if (baker->occlusion > 0) {
        changed(context, qn_box_grow(edited, baker->occlusion_reach + LIFT));
    }
    for (int32_t i = 0; i < baker->lights.count; i++) {
        const qn_bake_light *light = &baker->lights.items[i];
        if (light->is_sun) { /* The shadow runs down to the grid's floor. */
            float length =
                light->direction.z < -1e-3F ? edited.max.z / -light->direction.z : 2 * QN_MAX_SIDE;
            qn_vec3 shift = qn_v3_scale(light->direction, length);
            qn_box landed = {qn_v3_add(edited.min, shift), qn_v3_add(edited.max, shift)};
            changed(context, qn_box_grow(qn_box_union(edited, landed), 2 * LIFT));
        } else if (qn_box_overlaps(reach_of(light), edited)) {
            changed(context, reach_of(light));
        }
    }
}

void qn_baker_begin_chunk(qn_baker *baker, const qn_grid *grid, const qn_block_set *blocks,
                          qn_box bounds) {
    baker->grid = grid;
    baker->blocks = blocks;
    baker->nearby.count = 0;
    for (int32_t i = 0; i < baker->lights.count; i++) {
        if (qn_box_overlaps(reach_of(&baker->lights.items[i]), bounds)) {
            *QN_PUSH(baker->nearby) = baker->lights.items[i];
        }
    }
}

static bool stops_light(const void *blocks, qn_tile tile) {
    return ((const qn_block_set *)blocks)->stops_light[qn_tile_kind(tile)];
}

static bool is_open(const qn_baker *baker, qn_ray ray, float distance) {
    return !qn_ray_cells_where(ray, distance, baker->grid, stops_light, baker->blocks, NULL);
}

/* The share of a light that arrives from the point `source`, of which an area light has several.
 * Each is taken as a small disc, whose form factor stays below 1 however near it is. */
static float share_from(const qn_baker *baker, const qn_bake_light *light, qn_vec3 source,
                        qn_ray surface) {
    qn_vec3 offset = qn_v3_sub(source, surface.origin);
    float squared = qn_v3_dot(offset, offset);
    float share = falloff(squared, 1 / (light->range * light->range));
    if (!(share > 0 && squared > 0)) {
        return 0;
    }
    float distance = sqrtf(squared);
    qn_ray ray = {surface.origin, qn_v3_scale(offset, 1 / distance)};
    float from_axis = -qn_v3_dot(ray.direction, light->direction);
    share *= lambert(qn_v3_dot(ray.direction, surface.direction));
    if (light->is_area) {
        float area = qn_v3_length(qn_v3_cross(light->right, light->up)) / (AREA_STEPS * AREA_STEPS);
        share *= positive(from_axis) * area / (QN_PI * squared + area);
    } else {
        share *= cone(from_axis, light->cone_scale, light->cone_offset);
    }
    /* Stopping short lets a light lie on a wall. */
    return share > 0 && is_open(baker, ray, distance - 2 * LIFT) ? share : 0;
}

/* `surface` is a point and its normal. */
static float share_of(const qn_baker *baker, const qn_bake_light *light, qn_ray surface) {
    if (light->is_sun) {
        qn_ray ray = {surface.origin, qn_v3_scale(light->direction, -1)};
        float share = lambert(qn_v3_dot(ray.direction, surface.direction));
        return share > 0 && is_open(baker, ray, INFINITY) ? share : 0;
    }
    if (!light->is_area) {
        return share_from(baker, light, light->position, surface);
    }
    float share = 0;
    for (int32_t row = 0; row < AREA_STEPS; row++) {
        qn_vec3 middle = qn_v3_add(light->position,
                                   qn_v3_scale(light->up, ((float)row + 0.5F) / AREA_STEPS - 0.5F));
        for (int32_t column = 0; column < AREA_STEPS; column++) {
            qn_vec3 aside = qn_v3_scale(light->right, ((float)column + 0.5F) / AREA_STEPS - 0.5F);
            share += share_from(baker, light, qn_v3_add(middle, aside), surface);
        }
    }
    return qn_minf(share, 1);
}

static qn_side side_toward(qn_vec3 gap) {
    if (fabsf(gap.z) > fabsf(gap.x) && fabsf(gap.z) > fabsf(gap.y)) {
        return gap.z < 0 ? QN_SIDE_BOTTOM : QN_SIDE_TOP;
    }
    if (fabsf(gap.y) > fabsf(gap.x)) {
        return gap.y < 0 ? QN_SIDE_SOUTH : QN_SIDE_NORTH;
    }
    return gap.x < 0 ? QN_SIDE_WEST : QN_SIDE_EAST;
}

/* Keeps, for each direction, the distance to the nearest block in front of the surface. */
static void note_occluder(float nearest[QN_SIDE_COUNT], qn_ray surface, qn_cell cell) {
    if (qn_v3_dot(qn_v3_sub(qn_cell_centre(cell), surface.origin), surface.direction) > 0) {
        qn_box box = qn_box_of_region((qn_region){cell, cell});
        qn_vec3 gap =
            qn_v3_sub(qn_v3_min(qn_v3_max(surface.origin, box.min), box.max), surface.origin);
        qn_side side = side_toward(gap);
        nearest[side] = qn_minf(nearest[side], qn_v3_length(gap));
    }
}

/* A wall in each direction hides some of the sky, more the nearer it is, and two that meet at the
 * point give 1. Measuring to the blocks, instead of casting rays, leaves no noise. */
static float occlusion_at(const qn_baker *baker, qn_ray surface) {
    const float block_share = 0.55F; /* What one wall that touches the point hides. */
    float reach = baker->occlusion_reach;
    qn_box around = qn_box_grow((qn_box){surface.origin, surface.origin}, reach);
    qn_cell low = qn_cell_of(qn_v3_max(around.min, qn_v3(0, 0, 0)));
    qn_cell high = qn_cell_of(qn_v3_min(around.max, qn_cell_corner(baker->grid->size)));
    float nearest[QN_SIDE_COUNT] = {reach, reach, reach, reach, reach, reach};
    for (qn_cell cell = low; cell.z <= high.z; cell.z++) {
        for (cell.y = low.y; cell.y <= high.y; cell.y++) {
            for (cell.x = low.x; cell.x <= high.x; cell.x++) {
                if (stops_light(baker->blocks, qn_grid_get(baker->grid, cell))) {
                    note_occluder(nearest, surface, cell);
                }
            }
        }
    }
    float open = 1;
    for (int32_t side = 0; side < QN_SIDE_COUNT; side++) {
        float closeness = 1 - nearest[side] / reach;
        open *= 1 - block_share * closeness * closeness;
    }
    return qn_minf((1 - open) / (1 - (1 - block_share) * (1 - block_share)), 1);
}

static uint8_t to_byte(float value) {
    return (uint8_t)qn_clampf(value + 0.5F, 0, 255);
}

qn_color qn_baker_sample(const qn_baker *baker, qn_vec3 position, qn_vec3 normal) {
    qn_ray surface = {qn_v3_add(position, qn_v3_scale(normal, LIFT)), normal};
    if (!(qn_v3_length(surface.origin) < 4 * QN_MAX_SIDE)) {
        return (qn_color){0};
    }
    qn_vec3 light = {0};
    for (int32_t i = 0; i < baker->nearby.count; i++) {
        const qn_bake_light *source = &baker->nearby.items[i];
        light = qn_v3_add(
            light, qn_v3_scale(source->color, FULL_LIGHT * share_of(baker, source, surface)));
    }
    float occlusion = baker->occlusion > 0 ? baker->occlusion * occlusion_at(baker, surface) : 0;
    return (qn_color){to_byte(light.x), to_byte(light.y), to_byte(light.z),
                      to_byte(255 * occlusion)};
}
