/* How the maze is drawn. */
#ifndef MAZE_LOOK_H
#define MAZE_LOOK_H

#include "../rules/maze.h"

#include <quoin/mesher.h>
#include <quoin/model.h>
#include <quoin/particles.h>

typedef enum { STONE_RUBBLE, STONE_FLAGS, STONE_BRICKS, STONE_ASHLAR, STONE_COUNT } maze_stone;

/* What a level is built of. Each generator has its own. */
typedef struct {
    const char *name;
    maze_stone wall, floor, ceiling;
    uint32_t tint, trim_tint;
    int32_t decor_odds[DECOR_COUNT]; /* One stretch of wall in this many has it; 0 for none. */
} maze_theme;

/* The lights that are baked: the torches, and then those that are listed anew in each frame. */
typedef struct {
    QN_ARRAY(qn_light) lights;
    int32_t torch_count;
    uint64_t torches_of; /* A hash of the level and the place that they were gathered for. */
} maze_glows;

/* How the lantern is being carried. Each eases between 0 and 1. */
typedef struct {
    float lift;  /* Up to a wall in front of the face. */
    float droop; /* Down, while it is out. */
} maze_hand;

typedef struct {
    struct qn_assets *assets;
    const maze_theme *theme;
    qn_material stones[STONE_COUNT]; /* Each is loaded when a theme first needs it. */
    qn_material wall, wall_top, floor, ceiling, trim, slime, wood, iron, shaft, decor, web;
    qn_texture *things, *flame, *glow, *cookie, *parchment;
    qn_model *watcher, *listener, *wanderer, *lantern, *arm, *torch;
    maze_hand hand;
    maze_glows glows;
    qn_mesher *mesher;
    qn_particles *particles;
} maze_art;

/* What each part of the drawing is handed. */
typedef struct {
    const qn_shot *shot;
    const maze_state *maze;
    maze_art *art;
    const qn_settings *settings;
    qn_scene *scene;
    float seconds; /* A clock for what flickers and spins. */
} maze_view;

/* A death is always seen through the eyes. */
static inline bool maze_is_seen_from_behind(const maze_state *maze) {
    return maze->is_third_person && !maze_is_dead(maze);
}

/* The unit step toward a cell's `side`. */
static inline qn_vec2 maze_step(int32_t side) {
    return qn_v3_xy(qn_cell_corner(qn_cell_step(side)));
}

/* look.c */
void *maze_load(struct qn_assets *assets, qn_error *err);
void maze_unload(void *art);
void maze_animate(void *art, const qn_sim *sim);
qn_color maze_lock_color(int32_t lock);
qn_color maze_key_color(const qn_sim *sim, const qn_entity *key);
/* A lit cut-out of one THING_. */
qn_material maze_thing(const maze_art *art, int32_t thing);
/* About 1, wavering like a flame. Each `seed` wavers in its own way. */
float maze_flicker(const maze_view *view, uint64_t seed);
void maze_draw_glow(const maze_view *view, qn_vec3 at, float size, qn_color color);
void maze_draw_flame(const maze_view *view, qn_vec3 middle, float height, uint64_t seed);

/* stone.c */
/* Makes the mesher, and loads what every theme has. */
void maze_load_stone(maze_art *art);
const maze_theme *maze_theme_of(const qn_level *level);
/* Gives the stone the level's theme and settings. */
void maze_choose_stone(const qn_shot *shot);

/* draw.c */
qn_person_pose maze_shown_pose(const qn_shot *shot);
void maze_aim(qn_shot *shot);
void maze_draw(const qn_shot *shot);

/* masonry.c */
qn_chunk_builder maze_build_masonry;

/* glow.c. A frame begins, shines its lights, and bakes them before the stone is drawn. */
void maze_begin_glows(const maze_view *view);
/* `light` is baked, so keep it steady. `flicker` multiplies its live part. */
void maze_shine(const maze_view *view, qn_light light, float flicker);
/* The live part alone, for a torch. */
void maze_shine_live(const maze_view *view, qn_light light, float flicker);
qn_light maze_torch_light(const maze_view *view, qn_cell cell);
void maze_bake_glows(const maze_view *view);

/* fittings.c: the cells that are not plain blocks. */
/* The floor of `cell`, `distance` from its middle toward the first wall beside it, if any. */
qn_vec3 maze_against_wall(const qn_grid *grid, qn_cell cell, float distance);
void maze_draw_fittings(const maze_view *view);
/* `openness` runs from 0 to 1. */
void maze_draw_door(const maze_view *view, qn_cell cell, qn_vec2 swing, float openness);

/* figures.c: the entities. */
void maze_draw_figures(const maze_view *view);

/* puppets.c */
void maze_draw_watcher(const maze_view *view, const qn_entity *watcher, qn_vec3 feet);
void maze_draw_listener(const maze_view *view, const qn_entity *listener, qn_vec3 feet);
void maze_draw_wanderer(const maze_view *view);

/* lantern.c */
/* Moves the hand on by one tick. */
void maze_carry_lantern(maze_hand *hand, const qn_sim *sim);
void maze_shine_lantern(const maze_view *view);
/* `scale` is that of `place`. */
void maze_draw_lantern(const maze_view *view, qn_mat4 place, float scale);
/* Draws it in the player's hand, in the corner of the picture. */
void maze_hold_lantern(const maze_view *view);

/* hud.c and map.c */
void maze_hud(const qn_shot *shot);
void maze_draw_map(const qn_shot *shot, qn_rect frame);

#endif
