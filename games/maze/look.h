/* How the maze is drawn. */
#ifndef MAZE_LOOK_H
#define MAZE_LOOK_H

#include "maze.h"

#include <quoin/mesher.h>
#include <quoin/particles.h>

typedef struct {
    qn_material wall, floor, ceiling, slime, wood, iron, shaft;
    qn_texture *things, *watcher, *listener, *wanderer, *flame, *glow, *cookie;
    qn_mesher *mesher;
    qn_particles *particles;
} maze_art;

/* What each part of the drawing is handed. */
typedef struct {
    const qn_shot *shot;
    const maze_state *maze;
    const maze_art *art;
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
qn_color maze_lock_color(int32_t lock);
/* A lit cut-out of one THING_. */
qn_material maze_thing(const maze_art *art, int32_t thing);
/* About 1, wavering like a flame. Each `seed` wavers in its own way. */
float maze_flicker(const maze_view *view, uint64_t seed);
void maze_draw_glow(const maze_view *view, qn_vec3 at, float size, qn_color color);

/* draw.c */
void maze_aim(qn_shot *shot);
void maze_draw(const qn_shot *shot);

/* fittings.c: the cells that are not plain blocks. */
void maze_draw_fittings(const maze_view *view);
/* `openness` runs from 0 to 1. */
void maze_draw_door(const maze_view *view, qn_cell cell, qn_vec2 swing, float openness);

/* figures.c: the entities. */
void maze_draw_figures(const maze_view *view);

/* hud.c and map.c */
void maze_hud(const qn_shot *shot);
void maze_draw_map(const qn_shot *shot, qn_rect frame);

#endif
