#include "editor/pick.h"

#include "world/level.h"
#include "world/ray_queries.h"
#include "world/records.h"

#include <quoin/box.h>
#include <quoin/ray.h>

static const float LEAST_MARKER = 0.6F; /* Cells a side. */
static const float FARTHEST = 1e6F;     /* Cells. Keeps a grazing ray's cell in range. */
static const float PAST_EDGE = 1e-3F;   /* Cells: enough to step into the next one. */
static const float LEVEL_GAZE = 1e-5F;  /* The slope below which a ray is level. */

static qn_box easy_box(qn_vec3 centre, qn_vec3 size) {
    return qn_box_around(centre, qn_v3_max(size, qn_v3(LEAST_MARKER, LEAST_MARKER, LEAST_MARKER)));
}

qn_box qn_marker_box(const qn_tables *tables, const qn_placement *placed) {
    return easy_box(qn_placement_centre(tables, placed), qn_placement_size(tables, placed));
}

qn_box qn_shown_cell_box(const qn_game *game, const qn_grid *grid, qn_cell cell) {
    qn_box box = qn_box_around(qn_cell_centre(cell), qn_v3(1, 1, 1));
    if (game->editor.cell_height) {
        box.max.z = game->editor.cell_height(qn_grid_get(grid, cell));
        box.min.z = qn_minf(box.max.z, 0) - PAST_EDGE;
    }
    return box;
}

/* Where a ray leaves the column of `cell`. */
static float leave_column(qn_ray ray, qn_cell cell) {
    qn_vec3 way = ray.direction;
    float x = way.x != 0 ? ((float)(cell.x + (way.x > 0)) - ray.origin.x) / way.x : INFINITY;
    float y = way.y != 0 ? ((float)(cell.y + (way.y > 0)) - ray.origin.y) / way.y : INFINITY;
    return qn_minf(x, y);
}

/* For a world of one layer whose cells have heights. */
static bool hit_columns(qn_ray ray, const qn_game *game, const qn_grid *grid, qn_hit *hit) {
    qn_box all = {{0, 0, -FARTHEST}, {(float)grid->size.x, (float)grid->size.y, FARTHEST}};
    if (!qn_ray_box(ray, INFINITY, all, hit)) {
        return false;
    }
    for (float distance = hit->distance; distance < FARTHEST;) {
        qn_vec3 point = qn_ray_at(ray, distance + PAST_EDGE);
        qn_cell cell = {qn_floor(point.x), qn_floor(point.y), 0};
        if (!qn_grid_contains(grid, cell)) {
            return false;
        }
        qn_box column = qn_shown_cell_box(game, grid, cell);
        column.min.z = -FARTHEST;
        if (qn_ray_box(ray, INFINITY, column, hit)) {
            hit->cell = cell;
            return true;
        }
        distance = qn_maxf(leave_column(ray, cell), distance * (1 + PAST_EDGE / 100) + PAST_EDGE);
    }
    return false;
}

/* With nothing to point at, the cursor lies on the floor or, seen from the side, on the upright
 * plane through the camera's target. */
static bool hit_empty_space(qn_ray ray, const qn_eye *eye, const qn_grid *grid, qn_hit *hit) {
    qn_vec3 forward = qn_eye_forward(eye);
    if (qn_ray_ground(ray, FARTHEST, 0, hit)) {
        hit->cell = qn_cell_at(qn_floor(hit->point.x), qn_floor(hit->point.y), 0);
        if (grid->size.z == 1 || qn_grid_contains(grid, hit->cell)) {
            return true;
        }
    }
    qn_vec3 normal = fabsf(forward.x) > fabsf(forward.y) ? qn_v3(1, 0, 0) : qn_v3(0, 1, 0);
    qn_vec3 plane = qn_cell_centre(qn_cell_of(eye->target));
    hit->distance =
        qn_v3_dot(qn_v3_sub(plane, ray.origin), normal) / qn_v3_dot(ray.direction, normal);
    if (!(hit->distance > 0 && hit->distance < FARTHEST)) {
        return false;
    }
    hit->cell = qn_cell_of(qn_ray_at(ray, hit->distance));
    hit->normal = qn_cell_of(normal);
    return true;
}

static uint32_t hit_placement(qn_ray ray, float reach, const qn_level *level, int32_t layers) {
    uint32_t nearest = 0;
    for (int32_t i = 0; i < level->placements.count; i++) {
        const qn_placement *placed = &level->placements.items[i];
        qn_hit hit;
        if (qn_placement_cell(placed).z < layers &&
            qn_ray_box(ray, reach, qn_marker_box(level->tables, placed), &hit)) {
            nearest = placed->id;
            reach = hit.distance;
        }
    }
    return nearest;
}

static qn_ray ray_into_plane(const qn_eye *eye, qn_vec2 pixel) {
    const qn_vec2 point = qn_eye_point(eye, pixel);
    return (qn_ray){{point.x, point.y, -QN_MAX_SIDE}, {0, 0, 1}};
}

static qn_pick pick_flat(const qn_eye *eye, const qn_level *level, qn_vec2 pixel) {
    const qn_ray inward = ray_into_plane(eye, pixel);
    const qn_cell cell = qn_eye_cell(eye, pixel);
    return (qn_pick){true, cell, cell, hit_placement(inward, INFINITY, level, 1)};
}

qn_handle qn_pick_entity(const qn_eye *eye, const qn_sim *sim, int32_t layers, qn_vec2 pixel) {
    const qn_ray ray = eye->cell_pixels > 0 ? ray_into_plane(eye, pixel) : qn_eye_ray(eye, pixel);
    qn_handle nearest = {0};
    float reach = INFINITY;
    QN_EACH_ENTITY(entity, qn_sim_entities(sim)) {
        const qn_box box = easy_box(entity->position, entity->size);
        qn_hit hit;
        if (box.min.z < (float)layers && qn_ray_box(ray, reach, box, &hit)) {
            nearest = entity->handle;
            reach = hit.distance;
        }
    }
    return nearest;
}

qn_pick qn_pick_at(const qn_eye *eye, const qn_game *game, const qn_level *level,
                   const qn_grid *grid, int32_t layers, qn_vec2 pixel) {
    qn_vec2 middle = qn_v2(floorf(pixel.x) + 0.5F, floorf(pixel.y) + 0.5F);
    if (eye->cell_pixels > 0) {
        return pick_flat(eye, level, middle);
    }
    qn_ray ray = qn_eye_ray(eye, middle);
    qn_hit hit = {0};
    bool solid = game->editor.cell_height ? hit_columns(ray, game, grid, &hit)
                                          : qn_ray_cells(ray, INFINITY, grid, NULL, 0, &hit);
    qn_pick pick = {.found = solid || hit_empty_space(ray, eye, grid, &hit)};
    pick.cell = hit.cell;
    pick.ray = ray;
    pick.on_side = hit.normal.z == 0;
    pick.height = qn_ray_at(ray, hit.distance).z;
    pick.before = solid && grid->size.z > 1 ? qn_cell_add(hit.cell, hit.normal) : hit.cell;
    /* A world of one layer has its entities on its cells, not beside them. */
    pick.placement = hit_placement(
        ray, solid && grid->size.z > 1 ? hit.distance + PAST_EDGE : INFINITY, level, layers);
    return pick;
}

qn_cell qn_pick_in_layer(const qn_pick *start, const qn_pick *pick, qn_cell cell, int32_t layer) {
    const bool from_side = fabsf(start->ray.direction.z) < LEVEL_GAZE;
    if (cell.z == layer || from_side) {
        return cell;
    }
    /* A drag that began on top goes on as if that surface had no gaps. */
    qn_hit hit;
    if (!start->on_side && qn_ray_ground(pick->ray, FARTHEST, start->height, &hit)) {
        cell = qn_cell_of(hit.point);
    }
    return qn_cell_at(cell.x, cell.y, layer);
}
