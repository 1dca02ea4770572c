/* How the city is shown. Nothing here changes the simulation. */
#ifndef CITY_DRAW_H
#define CITY_DRAW_H

#include "../rules/city.h"

#include <quoin/assets.h>
#include <quoin/camera_moves.h>
#include <quoin/effects.h>
#include <quoin/particles.h>
#include <quoin/scene.h>
#include <quoin/sprite.h>

#define WATER_LEVEL (-0.16F)

enum { MAX_SKIDS = 512 };
enum { INK_BLUE = 0x4a8cff, INK_ROUTE = 0x5fe0ff, INK_SEA = 0x27587c };

typedef struct {
    qn_vec2 from, to;
    int32_t made_at;
} skid_mark;

typedef struct {
    qn_texture *tiles, *glow, *sprites, *icons, *portraits;
    city_map map;         /* Drawing follows the grid by itself, since it may run between ticks. */
    qn_image plan;        /* A pixel for each cell, north at the top. */
    qn_texture *overview; /* The same, for the maps and for ground too far off to matter. */
    bool plan_changed;
    qn_particles *particles;
    skid_mark skids[MAX_SKIDS];
    int32_t next_skid;
    qn_vec2 last_tyres[MAX_VEHICLES][2];
    qn_shake shakes[QN_MAX_PLAYERS];
} city_art;

typedef struct {
    float hour;
    float night; /* From 0 to 1: how much the lamps matter. */
    qn_light sun;
    qn_gradient ambient;
} daylight;

/* What the drawing of one frame works with. */
typedef struct {
    qn_scene *scene;
    const qn_sim *sim;
    city_view view;
    const player_state *viewer;
    city_art *art;
    const city_map *map;
    qn_region cells; /* Those that are drawn in full. */
    qn_rect area;    /* The same. */
    daylight sky;
    float blend, seconds;
    qn_material tiles[TILE_COUNT];
    qn_material water;
    qn_material lit, unlit, additive; /* Of the sprite sheet. */
} painter;

/* A sprite that lies flat. */
typedef struct {
    int32_t sprite;
    qn_vec2 at, facing; /* Default east. */
    float z;
    qn_vec2 size; /* Along and across `facing`. */
    qn_color color;
} decal;

/* Whose view this is. One who has only just come in sees another's. */
static inline const player_state *city_viewer(const qn_shot *shot) {
    const city_state *state = shot->state;
    return &state->players[state->players[shot->player].is_in ? shot->player
                                                              : state->mission.player];
}

static inline bool city_is_shown(const painter *p, qn_vec2 point) {
    return qn_rect_contains(p->area, point);
}

static inline qn_vec2 square(float side) {
    return qn_v2(side, side);
}

static inline qn_rect footprint(qn_box box) {
    return (qn_rect){box.min.x, box.min.y, box.max.x - box.min.x, box.max.y - box.min.y};
}

static inline qn_color translucent(uint32_t rgb, float opacity) {
    return qn_color_fade(qn_rgb(rgb), qn_clampf(opacity, 0.01F, 1));
}

static inline bool is_between_jobs(const city_state *state) {
    return state->mission.running == NONE && !in_contest(state);
}

static inline int32_t goal_icon(const city_state *state) {
    return state->contest.kind == CONTEST_CHASE ? ICON_CASH : ICON_FLAG;
}

static inline int32_t mission_icon(const mission_info *info) {
    return info->repeats ? ICON_SIDE_JOB : ICON_PHONE;
}

/* ---- draw.c ---- */

void *city_load(qn_assets *assets, qn_error *err);
void city_unload(void *context);
void city_aim(qn_shot *shot);
void city_draw(const qn_shot *shot);

/* ---- faces.c ---- */

void city_draw_decal(const painter *p, const qn_material *material, decal sprite);
/* The same for one whose `sprite` is an icon. It is unlit. */
void city_draw_icon_decal(const painter *p, decal icon, qn_depth_mode depth);
/* A level face that shows `tile` once to a cell. */
void city_draw_flat(const painter *p, int32_t tile, qn_rect area, float z, qn_color color);
/* The top and sides of a box. */
void city_draw_block(const painter *p, qn_box box, int32_t tile, qn_color color);
/* The side of `box` that faces `way`. */
qn_face city_side_of(qn_box box, int32_t way);

/* ---- The parts of the picture ---- */

daylight city_daylight(const qn_sim *sim);

typedef struct {
    int32_t tile, turns; /* Quarter turns to the left. */
} road_piece;

/* The piece that joins a road's links. */
road_piece city_road_piece(uint32_t links);
void city_draw_ground(const painter *p, qn_cell cell);
void city_draw_building(const painter *p, qn_cell cell);
void city_draw_cars(const painter *p);
void city_draw_people(const painter *p);
void city_draw_markers(const painter *p);
void city_animate(void *context, const qn_sim *sim);
void city_draw_skids(const painter *p);

/* ---- overview.c and hud.c ---- */

/* Brings the art's map and overview up to date with the grid. */
void city_follow_grid(city_art *art, const qn_grid *grid);
void city_hud(const qn_shot *shot);

/* ---- scoreboard.c ---- */

void city_pause_menu(const qn_shot *shot, struct qn_ui *ui);

#endif
