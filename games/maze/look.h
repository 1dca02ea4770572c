/* How the maze is drawn. */
#ifndef MAZE_LOOK_H
#define MAZE_LOOK_H

#include "maze.h"
#include "models.h"

#include <quoin/mesher.h>
#include <quoin/particles.h>

/* The pictures on decor.png, in order. */
enum {
    DECOR_BANNER,
    DECOR_CHAINS,
    DECOR_ROOTS,
    DECOR_TALLY,
    DECOR_HANDS,
    DECOR_NICHE,
    DECOR_WEB,
    DECOR_COUNT
};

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

typedef struct {
    const maze_theme *theme;
    qn_material stones[STONE_COUNT];
    qn_material wall, floor, ceiling, trim, slime, wood, iron, shaft, decor, web;
    qn_texture *things, *faces, *skin, *flame, *glow, *cookie;
    qn_mesh *models[MODEL_COUNT];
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
    return maze->is_third_person && maze->fate != FATE_CAUGHT && maze->fate != FATE_FELL;
}

/* look.c */
void *maze_load(struct qn_assets *assets, qn_error *err);
void maze_unload(void *art);
void maze_animate(void *art, const qn_sim *sim);
const maze_theme *maze_theme_of(const qn_level *level);
/* Gives the stone the level's theme and settings. */
void maze_choose_stone(maze_art *art, const qn_sim *sim);
qn_color maze_lock_color(int32_t lock);
/* A lit cut-out of one THING_. */
qn_material maze_thing(const maze_art *art, int32_t thing);
/* About 1, wavering like a flame. Each `seed` wavers in its own way. */
float maze_flicker(const maze_view *view, uint64_t seed);
void maze_draw_glow(const maze_view *view, qn_vec3 at, float size, qn_color color);

/* draw.c */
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
/* The floor of `cell`, `distance` from its middle toward the first wall beside it. */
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
/* `glow` runs from 0, when it is out, to 1. */
void maze_draw_lantern(const maze_view *view, qn_mat4 place, float glow);

/* hud.c and map.c */
void maze_hud(const qn_shot *shot);
void maze_draw_map(const qn_shot *shot, qn_rect frame);

#endif
