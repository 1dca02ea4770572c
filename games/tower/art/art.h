/* The programs that make the tower's pictures and sounds. Each writes into the asset folder. */
#ifndef TOWER_ART_H
#define TOWER_ART_H

#include "../atlas.h"
#include "paint.h"

/* The game's one palette. Each material has five shades, from dark to light. */
extern const paint_ink INKS[];
extern const paint_ramp SOIL, GRASS, SANDSTONE, WOOD, TERRACOTTA, VERDIGRIS, FOLIAGE, PETALS, AMBER,
    LIME, LILAC, BARK, BASALT, CHALK;

qn_color ink(char key);
qn_color shade(const paint_ramp *ramp, int32_t index);
/* A whole number below `bound` that depends only on the other arguments. */
int32_t roll(int32_t seed, int32_t x, int32_t y, int32_t bound);
void put_tile(qn_image *atlas, int32_t column, int32_t row, qn_image tile);

void paint_skins(qn_image *atlas);
void paint_trims(qn_image *atlas);
void paint_props(qn_image *atlas);
/* A ball of leaves, lit from the top left. */
void paint_clump(qn_image *image, qn_vec2 centre, float radius, const paint_ramp *ramp);
/* The glass of a window or a lancet, in `glass` from its foot to its top. */
void paint_panes(qn_image *tile, tower_skin skin, const paint_ramp *glass);

void make_logo(const char *folder);
void make_hero(const char *folder);
void make_portals(const char *folder);
void make_sky(const char *folder);
void make_sounds(const char *folder);
void make_music(const char *folder);

#endif
