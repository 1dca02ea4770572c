/* What the tower's drawing shares. */
#ifndef TOWER_VIEW_H
#define TOWER_VIEW_H

#include "../atlas.h"
#include "../rules/tower.h"

#include <quoin/assets.h>
#include <quoin/mesher.h>
#include <quoin/particles.h>
#include <quoin/shapes.h>
#include <quoin/sprite.h>
#include <quoin/text.h>

enum { SCREEN_WIDE = 380, SCREEN_HIGH = 200 };
enum { PAPER_RGB = 0xfff6e0, GOLD_RGB = 0xffd75e };

typedef struct {
    qn_sheet blocks, hero, portals, sky;
    /* The mesher keeps pointers to these. */
    qn_material opaque, cutout, water, panes, glow;
    qn_mesher *mesher, *map_mesher;
    qn_level sample_tower; /* Stands for the generated ones on the map. */
    qn_particles *particles;
    qn_timer landing; /* The hero's knees are bent while it runs. */
} tower_art;

/* The colours of a time of day, as 0xRRGGBB. */
typedef struct {
    uint32_t sky[4]; /* From the clouds below to the zenith. */
    uint32_t cloud, light, sun;
    float stars; /* How bright they are at the zenith, 0 to 1. */
    float lamps; /* How strongly lamps and windows glow. */
} tower_hour;

/* camera.c */
void tower_aim(qn_shot *shot);
/* How far the camera has swung round from the front, in quarters from 0 to 4. */
float tower_heading(const qn_shot *shot);
/* Where to draw the hero's feet. */
qn_vec3 tower_shown_feet(const qn_shot *shot);
/* Seconds, for what moves only for the eye. */
float tower_seconds(const qn_shot *shot);

/* blocks.c */
void tower_build_chunk(void *art, qn_chunk *chunk, const qn_grid *grid, qn_region region);

/* sky.c */
const tower_hour *tower_hour_of(const qn_level *level);
/* The colour of the sky at a height in the world. */
qn_color tower_sky_color(const qn_level *level, float z);
void tower_draw_sky(const qn_shot *shot);
void tower_draw_mist(const qn_shot *shot);

/* things.c */
void tower_draw_things(const qn_shot *shot, qn_scene *scene);

/* draw.c */
void *tower_load(qn_assets *assets, qn_error *err);
void tower_unload(void *art);
void tower_animate(void *art, const qn_sim *sim);
void tower_draw(const qn_shot *shot);

/* map.c */
bool tower_shows_map(const qn_shot *shot);
/* The level in the picture: the one being played, or the one that is chosen on the map. */
const qn_level *tower_shown_level(const qn_shot *shot);
void tower_draw_map(const qn_shot *shot);

/* hud.c */
void tower_hud(const qn_shot *shot);
/* A title and a smaller line, on a band that has shown for `ticks` of its `length`. */
void tower_draw_heading(const qn_shot *shot, const char *title, const char *line, float top,
                        int32_t ticks, int32_t length);
/* A prompt along the foot of the picture. */
void tower_draw_advice(const qn_shot *shot, const char *line);

#endif
