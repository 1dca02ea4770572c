/* The light and the occlusion at one point. */
#include "render/mesher/bake.h"

#include <quoin/ray.h>

#define real float
#define FORMULA static inline
#define positive(x) qn_maxf(x, 0)
#define saturate(x) qn_clampf(x, 0, 1)
#define power_of_two(x) exp2f(x)
#include "render/lighting.h"

enum { AREA_STEPS = 4, FULL_LIGHT = 128 };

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
    return share > 0 && is_open(baker, ray, distance - 2 * QN_BAKE_LIFT) ? share : 0;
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
    qn_ray surface = {qn_v3_add(position, qn_v3_scale(normal, QN_BAKE_LIFT)), normal};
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
