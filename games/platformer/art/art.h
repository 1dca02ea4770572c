/* The platformer's art generator: `cmake --build build --target art_platformer`. */
#ifndef PLATFORMER_ART_H
#define PLATFORMER_ART_H

#include "../frames.h"
#include "paint.h"

enum { LIT_DEPTH = 9 }; /* Pixels into the ground, after which the light fades in two more. */

/* The one palette of every sprite. */
extern const paint_ink INKS[];
/* The light, middle and dark ink of each key colour. */
extern const char *const KEY_INKS[KEY_COLORS];

qn_color ink(char key);
/* Changes each ink in `from` to the one at the same place in `to`, one after another. */
void swap_inks(qn_image *image, const char *from, const char *to);
/* A clear sheet with room for `frames` tiles. */
qn_image new_sheet(int32_t frames);

/* The four shades of a topper set, from dark to light. */
paint_ramp topper_shades(int32_t set);
/* A pixel of a tile set's pattern, `depth` pixels from the air, on a side that may face the light.
 */
qn_color ground_color(int32_t set, int32_t x, int32_t y, float depth, bool faces_light);
/* The middle piece of a topper set's strip. */
qn_image topper_strip(int32_t set);
/* The frames of things.png that only the HUD uses. */
void put_hud(qn_image *sheet);

/* Each writes its files into `folder`. */
void make_logo(const char *folder);
void make_hero(const char *folder);
/* Gives a red fox the colours of a row of hero.png. */
void dress_fox(qn_image *image, int32_t row);
void make_things(const char *folder);
void make_ground(const char *folder);
void make_toppers(const char *folder);
void make_slopes(const char *folder);
void make_trees(const char *folder);
void make_backgrounds(const char *folder);
void make_sounds(const char *folder);
void make_music(const char *folder);

#endif
