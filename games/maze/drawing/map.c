/* The map in the corner: a second view, from straight above, inked onto a scrap of parchment. It
 * shows what the player has seen, dimmed where it is out of sight now, and creatures in sight. */
#include "look.h"

#include <quoin/shapes.h>
#include <quoin/sight.h>
#include <quoin/sprite.h>

enum { MAP_RADIUS = SIGHT_RADIUS + 1, MAP_SIDE = 2 * MAP_RADIUS + 1 };
enum { INK = 0x1c1008, LIT_FLOOR = 0xdcc48c, DIM_FLOOR = 0x998154, BLOOD = 0xb01810 };
/* The heights at which things are drawn, so that each covers the last. */
enum { FLOOR_LEVEL, LINE_LEVEL, MARK_LEVEL, EYE_LEVEL = 10 };
static const float line_width = 0.24F;
static const qn_material ink = {.shading = QN_SHADE_UNLIT};

typedef struct {
    const qn_sim *sim;
    const qn_grid *grid;
    const maze_art *art;
    qn_scene *scene;
    qn_cell corner;
    bool in_sight[MAP_SIDE][MAP_SIDE];
} map_view;

static bool is_opaque(void *context, qn_cell cell) {
    const map_view *map = context;
    return maze_blocks_sight(map->grid, cell);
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

static void draw_patch(const map_view *map, const qn_material *material, qn_vec3 centre,
                       qn_vec2 size, qn_color color) {
    qn_face face = {{centre.x - size.x / 2, centre.y - size.y / 2, centre.z},
                    {size.x, 0, 0},
                    {0, size.y, 0},
                    .color = color};
    qn_scene_face(map->scene, material, &face);
}

/* A line one cell long, at right angles to the unit step `normal`. */
static void draw_stroke(const map_view *map, qn_vec2 middle, qn_vec2 normal, float width,
                        qn_color color) {
    float length = 1 + line_width;
    draw_patch(map, &ink, qn_v3(middle.x, middle.y, LINE_LEVEL),
               normal.x != 0 ? qn_v2(width, length) : qn_v2(length, width), color);
}

static qn_color floor_color(const map_view *map, qn_cell column) {
    qn_color paper = qn_rgb(is_in_sight(map, column) ? LIT_FLOOR : DIM_FLOOR);
    switch (qn_grid_kind(map->grid, qn_cell_at(column.x, column.y, FLOOR_LAYER))) {
    case CELL_AIR:
        return qn_rgb(INK);
    case CELL_SLIME:
        return qn_color_mix(paper, qn_rgb(0x4c7028), 0.55F);
    default:
        return paper;
    }
}

static bool is_walled(const map_view *map, qn_cell column) {
    return maze_is_solid(map->grid, column, FEET_LAYER) &&
           !maze_is_door(qn_grid_kind(map->grid, column));
}

/* Its floor, the walls that have been seen round it, and its door. Unexplored ways stay open. */
static void draw_open_column(const map_view *map, qn_cell column) {
    qn_vec2 middle = qn_v3_xy(qn_cell_centre(column));
    draw_patch(map, &ink, qn_v3(middle.x, middle.y, FLOOR_LEVEL), qn_v2(1, 1),
               floor_color(map, column));
    for (int32_t side = 0; side < QN_HEADINGS; side++) {
        qn_cell next = qn_cell_beside(column, side);
        qn_vec2 out = maze_step(side);
        if (is_walled(map, next) && maze_was_seen(map->sim, next)) {
            draw_stroke(map, qn_v2_add(middle, qn_v2_scale(out, 0.5F)), out, line_width,
                        qn_rgb(INK));
        }
    }
    qn_tile tile = qn_grid_get(map->grid, column);
    if (maze_is_door(qn_tile_kind(tile))) {
        bool is_locked = qn_tile_kind(tile) == CELL_LOCKED_DOOR;
        draw_stroke(map, middle, maze_passage(map->grid, column), 2.4F * line_width,
                    is_locked ? maze_lock_color(maze_lock_of(tile)) : qn_rgb(0x6a3414));
    }
}

static void draw_columns(const map_view *map) {
    for (int32_t y = 0; y < MAP_SIDE; y++) {
        for (int32_t x = 0; x < MAP_SIDE; x++) {
            qn_cell column = {map->corner.x + x, map->corner.y + y, FEET_LAYER};
            if (maze_was_seen(map->sim, column) && !is_walled(map, column)) {
                draw_open_column(map, column);
            }
        }
    }
}

static void draw_find(const map_view *map, const qn_entity *find, qn_vec3 at) {
    static const int32_t things[] = {
        [KIND_COIN] = THING_COIN, [KIND_KEY] = THING_KEY, [KIND_OIL] = THING_FLASK};
    qn_material picture = maze_thing(map->art, things[find->kind]);
    picture.shading = QN_SHADE_UNLIT;
    qn_color tint = qn_rgb(0xffffff);
    if (find->kind == KIND_KEY) {
        tint = qn_color_mix(maze_key_color(map->sim, find), qn_rgb(INK), 0.3F);
    }
    float side = find->kind == KIND_KEY ? 2.8F : 1.9F;
    draw_patch(map, &picture, at, qn_v2(side, side), tint);
}

static void draw_marks(const map_view *map) {
    const qn_entities *all = qn_sim_entities(map->sim);
    QN_EACH_ENTITY(e, all) {
        qn_cell column = maze_column(e->position);
        qn_vec3 at = {e->position.x, e->position.y, MARK_LEVEL};
        if (maze_is_find(e) && maze_was_seen(map->sim, column)) {
            draw_find(map, e, at);
        } else if (maze_is_creature(e) && is_in_sight(map, column)) {
            qn_face diamond = {{at.x, at.y - 0.7F, at.z},
                               {0.7F, 0.7F, 0},
                               {-0.7F, 0.7F, 0},
                               .color = qn_rgb(BLOOD)};
            qn_scene_face(map->scene, &ink, &diamond);
        }
    }
}

static void draw_arrow(qn_canvas *canvas, qn_vec2 centre, float yaw, float size, uint32_t color) {
    static const qn_vec2 outline[] = {{1, 0}, {-0.65F, 0.68F}, {-0.3F, 0}, {-0.65F, -0.68F}};
    qn_vec2 ahead = qn_v2_scale(qn_v2_from_angle(-yaw), size);
    qn_vec2 points[QN_COUNT(outline)];
    for (int32_t i = 0; i < QN_COUNT(outline); i++) {
        qn_vec2 aside = qn_v2_scale(qn_v2_left(ahead), outline[i].y);
        points[i] = qn_v2_add(centre, qn_v2_add(qn_v2_scale(ahead, outline[i].x), aside));
    }
    qn_draw_polygon(canvas, points, QN_COUNT(points), qn_rgb(color));
}

void maze_draw_map(const qn_shot *shot, qn_rect frame) {
    const float torn_margin = 0.06F * frame.w;
    const maze_state *maze = shot->state;
    const maze_art *art = shot->art;
    qn_draw_sprite_in(shot->canvas, qn_texture_sprite(art->parchment), frame, NULL);

    qn_person_pose pose = qn_person_shown(&maze->player, shot->blend);
    qn_scene_desc overhead = {.camera = {.eye = {pose.feet.x, pose.feet.y, EYE_LEVEL},
                                         .target = {pose.feet.x, pose.feet.y, FLOOR_LEVEL},
                                         .up = {0, 1, 0},
                                         .ortho_height = MAP_SIDE - 2},
                              .environment.no_clear = true,
                              .viewport = qn_rect_grow(frame, -torn_margin)};
    map_view map = {.sim = shot->sim,
                    .grid = qn_sim_grid(shot->sim),
                    .art = art,
                    .scene = qn_scene_begin(shot->canvas, &overhead),
                    .corner = qn_cell_sub(maze->surveyed, qn_cell_at(MAP_RADIUS, MAP_RADIUS, 0))};
    qn_sight_cast(&(qn_sight_desc){maze->surveyed, SIGHT_RADIUS, is_opaque, see, &map});
    draw_columns(&map);
    draw_marks(&map);

    qn_vec2 centre = qn_rect_centre(frame);
    draw_arrow(shot->canvas, centre, pose.yaw, 5.2F, INK);
    draw_arrow(shot->canvas, centre, pose.yaw, 3.4F, 0xffffff);
}
