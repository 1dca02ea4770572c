/* The platformer's picture. Nothing here can change the game. Lengths are in pixels. */
#ifndef PLATFORMER_VIEW_H
#define PLATFORMER_VIEW_H

#include "../rules/platformer.h"

#include <quoin/assets.h>
#include <quoin/camera_moves.h>
#include <quoin/particles.h>
#include <quoin/sprite.h>

enum { MOST_POPUPS = 16 };
enum { NARROWEST_VIEW = 264 }; /* So that a 4:3 window is a step larger, and not half empty sky. */

/* Something that is shown for a moment: a score, a hint, a flying shell or a bumped block. */
typedef struct {
    qn_effect effect;
    int32_t age, lifetime; /* Ticks. */
} popup;

typedef struct {
    qn_sheet hero, bubble, things, ground, toppers, slopes, trees, backgrounds[BACKGROUNDS];
    qn_particles *particles;
    qn_emitter weather;
    popup popups[MOST_POPUPS];
    int32_t next_popup;
    qn_tween squash[QN_MAX_PLAYERS]; /* Above zero a fox is wide and low; below, tall and thin. */
    qn_shake shake;
    int32_t level_ticks; /* As last seen. */
} platformer_art;

static inline qn_vec2 in_pixels(qn_vec3 cells) {
    return qn_v2(cells.x * TILE, cells.y * TILE);
}

/* Halves round the same way on both sides of zero, so that things moving together stay so. */
static inline qn_vec2 on_a_pixel(qn_vec2 point) {
    return qn_v2(floorf(point.x + 0.5F), floorf(point.y + 0.5F));
}

/* The frame in a strip of four, from whether it goes on to each side. */
static inline int32_t strip_frame(bool left, bool right) {
    return (left ? 2 : 0) + (right ? 1 : 0);
}

/* effects.c */
void *platformer_load(qn_assets *assets, qn_error *err);
void platformer_unload(void *art);
void platformer_animate(void *art, const qn_sim *sim);
void platformer_draw_popups(const qn_shot *shot);
/* Whether the block in `cell` is being drawn as a popup, and so not as a tile. */
bool platformer_is_bumping(const platformer_art *art, qn_cell cell);

/* weather.c */
void platformer_blow_weather(platformer_art *art, const qn_sim *sim);

/* background.c */
void platformer_draw_background(const qn_shot *shot);

/* shaped.c */
/* Draws the cells in view that have shapes of their own, cut from `earth` or from a plank. */
void platformer_draw_shaped(const qn_shot *shot, const qn_grid *cells, qn_sprite earth,
                            qn_color light);

/* A box rests on a slope by one corner. This is where its picture must stand instead. */
typedef struct {
    float sink; /* Pixels from the middle of its foot down to the ground. */
    float tilt; /* Of that ground, in radians clockwise. */
} footing;

footing platformer_footing(const qn_shot *shot, const qn_entity *entity);

/* scenery.c */
void platformer_draw_cells(const qn_shot *shot, const qn_grid *cells);

/* draw.c */
void platformer_aim(qn_shot *shot);
void platformer_draw(const qn_shot *shot);

/* hud.c */
void platformer_hud(const qn_shot *shot);
/* White pixel text with a dark outline. */
qn_text_style platformer_lettering(qn_anchor anchor);

#endif
