/* Doors, bars, torches, bones and the shafts under holes. They move or face the camera, so they
 * are found among the cells in view on each frame instead of being meshed. */
#include "look.h"

enum { BARS_PER_WINDOW = 5, SHAFT_DEPTH = 6 };
/* Without fog, fittings are drawn this many cells from the middle of the view. */
enum { FARTHEST_FITTING = 48 };
static const float door_height = 2;
static const float door_thickness = 0.07F;

static qn_vec3 moved(qn_vec3 point, qn_vec2 direction, float distance) {
    return qn_v3(point.x + direction.x * distance, point.y + direction.y * distance, point.z);
}

static qn_vec3 foot_of(qn_cell cell) {
    return qn_v3_add(qn_cell_corner(cell), qn_v3(0.5F, 0.5F, 0));
}

/* An upright face whose foot runs from `from` to `to`, left to right as seen from its front. */
static qn_face upright_face(qn_vec3 from, qn_vec3 to, float height, qn_rect uv) {
    return (qn_face){.corner = from, .right = qn_v3_sub(to, from), .up = {0, 0, height}, .uv = uv};
}

static void draw_leaf(const maze_view *view, qn_vec3 hinge, qn_vec2 along) {
    qn_vec3 near_hinge = moved(hinge, qn_v2_left(along), -door_thickness / 2);
    qn_vec3 far_hinge = moved(hinge, qn_v2_left(along), door_thickness / 2);
    qn_vec3 near_edge = moved(near_hinge, along, 0.5F);
    qn_vec3 far_edge = moved(far_hinge, along, 0.5F);
    const qn_face faces[] = {
        upright_face(near_hinge, near_edge, door_height, (qn_rect){0, 0, 0.5F, 1}),
        upright_face(near_edge, far_edge, door_height, (qn_rect){0.04F, 0, 0.08F, 1}),
        upright_face(far_edge, far_hinge, door_height, (qn_rect){0.5F, 0, 0.5F, 1}),
        upright_face(far_hinge, near_hinge, door_height, (qn_rect){0.04F, 0, 0.08F, 1}),
    };
    for (int32_t i = 0; i < QN_COUNT(faces); i++) {
        qn_scene_face(view->scene, &view->art->wood, &faces[i]);
    }
}

void maze_draw_door(const maze_view *view, qn_cell cell, qn_vec2 swing, float openness) {
    qn_vec2 turned = qn_v2_from_angle(openness * qn_radians(84));
    for (int32_t side = -1; side <= 1; side += 2) {
        qn_vec2 inward = qn_v2_scale(qn_v2_left(swing), (float)side);
        qn_vec2 along = qn_v2_add(qn_v2_scale(inward, turned.x), qn_v2_scale(swing, turned.y));
        draw_leaf(view, moved(foot_of(cell), inward, -0.5F), along);
    }
}

static void draw_shut_door(const maze_view *view, const qn_grid *grid, qn_cell cell) {
    if (maze_is_door(qn_grid_kind(grid, qn_cell_at(cell.x, cell.y, cell.z - 1)))) {
        return;
    }
    qn_vec2 passage = maze_passage(grid, cell);
    maze_draw_door(view, cell, passage, 0);
    if (qn_grid_kind(grid, cell) != CELL_LOCKED_DOOR) {
        return;
    }
    const float size = 0.42F;
    qn_material padlock = maze_thing(view->art, THING_PADLOCK);
    padlock.color = maze_lock_color(maze_lock_of(qn_grid_get(grid, cell)));
    padlock.emission = qn_color_mix(qn_rgb(0), padlock.color, 0.15F);
    for (int32_t side = -1; side <= 1; side += 2) {
        qn_vec2 outward = qn_v2_scale(passage, (float)side);
        qn_vec3 middle =
            moved(qn_v3_add(foot_of(cell), qn_v3(0, 0, 1.12F)), outward, door_thickness);
        qn_face face =
            upright_face(moved(middle, qn_v2_left(outward), -size / 2),
                         moved(middle, qn_v2_left(outward), size / 2), size, (qn_rect){0});
        qn_scene_face(view->scene, &padlock, &face);
    }
}

static void draw_bars(const maze_view *view, const qn_grid *grid, qn_cell cell) {
    const float thickness = 0.045F;
    qn_vec2 across = qn_v2_left(maze_passage(grid, cell));
    const qn_mesh *bar = qn_mesh_primitive(QN_PRIMITIVE_CUBE);
    for (int32_t i = 0; i < BARS_PER_WINDOW; i++) {
        qn_vec3 at =
            moved(qn_cell_centre(cell), across, ((float)i + 0.5F) / BARS_PER_WINDOW - 0.5F);
        qn_scene_mesh(
            view->scene, bar, &view->art->iron,
            QN_PLACE(.position = at, .rotation.z = QN_PI / 4, .scale = {thickness, thickness, 1}));
    }
}

/* The unit step to the first wall beside `cell`, or zero. */
static qn_vec2 way_to_wall(const qn_grid *grid, qn_cell cell) {
    for (int32_t side = 0; side < QN_HEADINGS; side++) {
        if (qn_grid_kind(grid, qn_cell_beside(cell, side)) == CELL_WALL) {
            return maze_step(side);
        }
    }
    return qn_v2(0, 0);
}

qn_vec3 maze_against_wall(const qn_grid *grid, qn_cell cell, float distance) {
    return moved(foot_of(cell), way_to_wall(grid, cell), distance);
}

static void draw_torch(const maze_view *view, const qn_grid *grid, qn_cell cell) {
    const float flame_height = 0.44F;
    uint64_t seed = qn_hash_mix((uint64_t)cell.x, (uint64_t)cell.y);
    float flicker = maze_flicker(view, seed);
    maze_shine_live(view, maze_torch_light(view, cell), flicker * flicker);

    qn_vec2 to_wall = way_to_wall(grid, cell);
    qn_mat4 place =
        QN_PLACE(.position = qn_v3_add(maze_against_wall(grid, cell, 0.5F), qn_v3(0, 0, 0.5F)),
                 .rotation.z = qn_atan2(to_wall.y, to_wall.x) - QN_PI / 2);
    qn_scene_model(view->scene, view->art->torch, place);
    qn_mat4 basket = qn_mat4_multiply(place, qn_model_joint(view->art->torch, NULL, "fire"));
    qn_vec3 fire = qn_mat4_point(&basket, qn_v3(0, 0, flame_height / 3));
    maze_draw_flame(view, fire, flame_height, seed);
}

static void draw_bones(const maze_view *view, const qn_grid *grid, qn_cell cell) {
    const float size = 0.6F;
    qn_material bones = maze_thing(view->art, THING_BONES);
    qn_vec3 at = qn_v3_add(maze_against_wall(grid, cell, 0.22F), qn_v3(0, 0, size / 2));
    qn_scene_billboard(view->scene, &bones,
                       &(qn_billboard){.position = at,
                                       .size = {(cell.x + cell.y) % 2 ? size : -size, size},
                                       .upright = true});
}

/* The walls of a hole go on below the floor, darker and darker. */
static void draw_shaft(const maze_view *view, const qn_grid *grid, qn_cell hole) {
    for (int32_t side = 0; side < QN_HEADINGS; side++) {
        if (!maze_is_solid(grid, qn_cell_beside(hole, side), FLOOR_LAYER)) {
            continue;
        }
        qn_vec3 middle = moved(foot_of(hole), maze_step(side), 0.5F);
        qn_vec2 left = maze_step(side + 1);
        for (int32_t depth = 1; depth <= SHAFT_DEPTH; depth++) {
            middle.z = (float)-depth;
            qn_face face = upright_face(moved(middle, left, 0.5F), moved(middle, left, -0.5F), 1,
                                        (qn_rect){0, (float)depth, 1, 1});
            face.color =
                qn_color_mix(qn_rgb(0xffffff), qn_rgb(0), qn_minf(1, 0.3F + 0.2F * (float)depth));
            qn_scene_face(view->scene, &view->art->shaft, &face);
        }
    }
}

static void draw_column(const maze_view *view, const qn_grid *grid, qn_cell cell) {
    if (qn_grid_kind(grid, cell) == CELL_AIR) {
        draw_shaft(view, grid, cell);
    }
    for (; cell.z < grid->size.z; cell.z++) {
        int32_t kind = qn_grid_kind(grid, cell);
        if (maze_is_door(kind)) {
            draw_shut_door(view, grid, cell);
        } else if (kind == CELL_BARS) {
            draw_bars(view, grid, cell);
        } else if (kind == CELL_TORCH) {
            draw_torch(view, grid, cell);
        } else if (kind == CELL_BONES) {
            draw_bones(view, grid, cell);
        }
    }
}

void maze_draw_fittings(const maze_view *view) {
    const qn_grid *grid = qn_sim_grid(view->shot->sim);
    qn_box reach = qn_scene_reach(view->scene, -SHAFT_DEPTH, (float)grid->size.z);
    qn_box lit = qn_box_grow(reach, 2); /* A torch out of view may light what is in view. */
    qn_vec3 middle = view->shot->camera3.target;
    qn_box near = qn_box_grow((qn_box){middle, middle}, FARTHEST_FITTING);
    near.min.z = lit.min.z;
    near.max.z = lit.max.z;
    qn_box shown =
        qn_box_intersection(qn_box_intersection(lit, near), qn_box_of_region(qn_grid_bounds(grid)));
    if (qn_box_is_empty(shown)) {
        return;
    }
    for (int32_t y = qn_floor(shown.min.y); (float)y < shown.max.y; y++) {
        for (int32_t x = qn_floor(shown.min.x); (float)x < shown.max.x; x++) {
            draw_column(view, grid, qn_cell_at(x, y, FLOOR_LAYER));
        }
    }
}
