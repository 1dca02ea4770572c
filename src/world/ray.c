/* Casts rays at boxes, the ground, entities and meshes. */
#include "world/ray.h"

#include "world/entities.h"
#include "world/ray_queries.h"

qn_ray qn_ray_between(qn_vec3 from, qn_vec3 to) {
    return (qn_ray){from, qn_v3_normalize(qn_v3_sub(to, from))};
}

qn_vec3 qn_ray_at(qn_ray ray, float distance) {
    return qn_v3_add(ray.origin, qn_v3_scale(ray.direction, distance));
}

bool qn_ray_box(qn_ray ray, float reach, qn_box box, qn_hit *hit) {
    entry at;
    return enter_box(ray, reach, box, &at) && report(hit, ray, at, (qn_cell){0});
}

bool qn_ray_ground(qn_ray ray, float reach, float height, qn_hit *hit) {
    float distance = (height - ray.origin.z) / ray.direction.z;
    return isfinite(distance) && distance >= 0 && distance <= reach &&
           report(hit, ray, (entry){distance, 2}, (qn_cell){0});
}

/* A quick test that rules out most: seen from above, its line misses the box by more than any
 * rounding could hide. */
static inline bool passes_wide_of(qn_ray ray, const qn_entity *entity) {
    const float rounding = 1e-4F;
    const qn_vec2 way = qn_v3_xy(ray.direction);
    const qn_vec2 place = qn_v3_xy(entity->position);
    const qn_vec2 origin = qn_v3_xy(ray.origin);
    const float margin =
        rounding * (fabsf(place.x) + fabsf(place.y) + fabsf(origin.x) + fabsf(origin.y));
    return fabsf(qn_v2_cross(way, qn_v2_sub(place, origin))) >
           fabsf(way.y) * (entity->size.x + margin) + fabsf(way.x) * (entity->size.y + margin);
}

qn_entity *qn_ray_entities(qn_ray ray, float reach, const qn_entities *all, uint32_t tags,
                           qn_handle ignored, qn_hit *hit) {
    qn_entity *nearest = NULL;
    for (int32_t slot = 0; slot < all->pool->used; slot++) {
        qn_entity *entity = qn_entities_slot(all, slot);
        entry at;
        if (!passes_wide_of(ray, entity) && entity->kind != QN_FREE_SLOT &&
            entity->handle.bits != ignored.bits && (tags == 0 || (entity->tags & tags)) &&
            enter_box(ray, reach, qn_entity_box(entity), &at) &&
            (!nearest || at.distance < reach)) {
            nearest = entity;
            reach = at.distance;
            report(hit, ray, at, (qn_cell){0});
        }
    }
    return nearest;
}

/* The distance to a triangle by Moller and Trumbore's method, or infinity. */
static float triangle_distance(qn_ray ray, qn_vec3 a, qn_vec3 b, qn_vec3 c) {
    qn_vec3 to_b = qn_v3_sub(b, a);
    qn_vec3 to_c = qn_v3_sub(c, a);
    qn_vec3 to_origin = qn_v3_sub(ray.origin, a);
    qn_vec3 across_c = qn_v3_cross(ray.direction, to_c);
    qn_vec3 across_b = qn_v3_cross(to_origin, to_b);
    float scale = 1 / qn_v3_dot(to_b, across_c);
    float toward_b = qn_v3_dot(to_origin, across_c) * scale;
    float toward_c = qn_v3_dot(ray.direction, across_b) * scale;
    float distance = qn_v3_dot(to_c, across_b) * scale;
    return toward_b >= 0 && toward_c >= 0 && toward_b + toward_c <= 1 && distance >= 0 ? distance
                                                                                       : INFINITY;
}

bool qn_ray_mesh(qn_ray ray, float reach, const qn_mesh_data *mesh, qn_mat4 matrix, qn_hit *hit) {
    qn_mat4 to_mesh = qn_mat4_inverse(matrix);
    /* The direction keeps its scaling, so distances stay the world's. */
    qn_ray local = {qn_mat4_point(&to_mesh, ray.origin),
                    qn_mat4_direction(&to_mesh, ray.direction)};
    const qn_vertex *vertices = mesh->vertices.items;
    uint32_t count = (uint32_t)mesh->vertices.count;
    float nearest = INFINITY;
    for (int32_t i = 0; i + 2 < mesh->indices.count; i += 3) {
        const uint32_t *corners = mesh->indices.items + i;
        if (corners[0] < count && corners[1] < count && corners[2] < count) {
            nearest = qn_minf(triangle_distance(local, vertices[corners[0]].position,
                                                vertices[corners[1]].position,
                                                vertices[corners[2]].position),
                              nearest);
        }
    }
    return isfinite(nearest) && nearest <= reach &&
           report(hit, ray, (entry){nearest, -1}, (qn_cell){0});
}
