/* The map in the corner: a second view, from straight above, of what the player has seen. What
 * is out of sight now is dimmed, and creatures show only while in sight. */
#include "look.h"

#include <quoin/sight.h>

enum { MAP_RADIUS = SIGHT_RADIUS + 2, MAP_SIDE = 2 * MAP_RADIUS + 1 };
static const float dimming = 0.58F;
static const qn_material ink = {.shading = QN_SHADE_UNLIT};

typedef struct {
    const qn_sim *sim;
    qn_scene *scene;
    qn_cell corner;
    bool in_sight[MAP_SIDE][MAP_SIDE];
} map_view;

static bool is_opaque(void *context, qn_cell cell) {
    const map_view *map = context;
    return maze_blocks_sight(qn_sim_grid(map->sim), cell);
}

static void see(void *context, qn_cell cell) {
    map_view *map = context;
    map->in_sight[cell.y - map->corner.y][cell.x - map->corner.x] = true;
}

static bool is_in_sight(const map_view *map, qn_cell column) {
    qn_cell at = qn_cell_sub(column, map->corner);
    return at.x >= 0 && at.x < MAP_SIDE && at.y >= 0 && at.y < MAP_SIDE &&
           map->in_sight[at.y][at.x];
}

/* The colour of the highest solid that the player could see in a column. */
static qn_color column_color(const qn_grid *grid, qn_cell column) {
    for (column.z = EYE_LAYER; column.z >= FLOOR_LAYER; column.z--) {
        qn_tile tile = qn_grid_get(grid, column);
        if (qn_tile_kind(tile) == CELL_LOCKED_DOOR) {
            return maze_lock_color(maze_lock_of(tile));
        }
        if (maze_is_solid(grid, column, column.z)) {
            return qn_rgb(maze_cells[qn_tile_kind(tile)].color);
        }
    }
    return qn_rgb(0x600808);
}

static void draw_square(const map_view *map, qn_vec3 centre, float side, qn_color color) {
    qn_face face = {{centre.x - side / 2, centre.y - side / 2, centre.z},
                    {side, 0, 0},
                    {0, side, 0},
                    .color = color};
    qn_scene_face(map->scene, &ink, &face);
}

static void draw_columns(const map_view *map) {
    for (int32_t i = 0; i < MAP_SIDE * MAP_SIDE; i++) {
        qn_cell column = {map->corner.x + i % MAP_SIDE, map->corner.y + i / MAP_SIDE, FLOOR_LAYER};
        if (maze_was_seen(map->sim, column)) {
            qn_color color = column_color(qn_sim_grid(map->sim), column);
            draw_square(map, qn_cell_centre(column), 1,
                        qn_color_mix(color, qn_rgb(0), is_in_sight(map, column) ? 0 : dimming));
        }
    }
}

static void draw_marks(const map_view *map) {
    const qn_entities *all = qn_sim_entities(map->sim);
    for (qn_entity *e = qn_entity_next(all, NULL); e; e = qn_entity_next(all, e)) {
        qn_cell column = maze_column(e->position);
        bool is_find = e->kind == KIND_COIN || e->kind == KIND_KEY || e->kind == KIND_OIL;
        if ((is_find && maze_was_seen(map->sim, column)) ||
            (maze_is_creature(e) && is_in_sight(map, column))) {
            qn_color color = e->kind == KIND_KEY
                                 ? maze_lock_color((int32_t)qn_sim_field(map->sim, e, KEY_LOCK))
                                 : qn_rgb(maze_entities[e->kind].color);
            draw_square(map, qn_v3(e->position.x, e->position.y, 1),
                        e->kind == KIND_OIL ? 0.45F : 0.7F, color);
        }
    }
}

void maze_draw_map(const qn_shot *shot, qn_rect frame) {
    const maze_state *maze = shot->state;
    qn_person_pose pose = qn_person_shown(&maze->player, shot->blend);
    qn_camera3 overhead = {.eye = {pose.feet.x, pose.feet.y, 10},
                           .target = {pose.feet.x, pose.feet.y, 0},
                           .up = {0, 1, 0},
                           .ortho_height = MAP_SIDE - 2};
    qn_scene_desc desc = {
        .camera = overhead, .environment.clear = qn_rgb(0x040705), .viewport = frame};
    map_view map = {.sim = shot->sim,
                    .scene = qn_scene_begin(shot->canvas, &desc),
                    .corner = qn_cell_sub(maze->surveyed, qn_cell_at(MAP_RADIUS, MAP_RADIUS, 0))};
    qn_sight_cast(&(qn_sight_desc){maze->surveyed, SIGHT_RADIUS, is_opaque, see, &map});
    draw_columns(&map);
    draw_marks(&map);
}
