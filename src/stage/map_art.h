/* The art of a level that came from a Tiled or LDtk map. */
#ifndef QUOIN_STAGE_MAP_ART_H
#define QUOIN_STAGE_MAP_ART_H

#include <quoin/assets.h>
#include <quoin/game.h>

typedef struct qn_map_art qn_map_art;

qn_map_art *qn_map_art_create(void);
void qn_map_art_destroy(qn_map_art *art);
/* Takes up the map that `level` refers to, as `assets` now holds it. */
void qn_map_art_follow(qn_map_art *art, qn_assets *assets, const qn_level *level);
/* Makes the next qn_map_art_follow look at the map anew. */
void qn_map_art_forget(qn_map_art *art);
/* True once after a map could not be read, with words for the player. */
bool qn_map_art_take_trouble(qn_map_art *art, qn_error *trouble);

/* The calls below take NULL as no art. */

/* Whether its tiles have more pixels than the game's cells. */
bool qn_map_art_is_fine(const qn_map_art *art);
/* Whether the map stands for `tile` in a cell of the game's `layer`. */
bool qn_map_art_shows(const qn_map_art *art, int32_t layer, qn_cell cell, qn_tile tile);

/* What has its foot below `from` and not below `to`, down the picture in widths of a cell. */
typedef struct {
    float from, to;
} qn_band;

#define QN_WHOLE_BAND ((qn_band){-4.0F * QN_MAX_AREA, 4.0F * QN_MAX_AREA})

/* Draws the map's background, and those of its layers that go with the game's `layer`. */
void qn_map_art_draw_background(const qn_shot *shot);
void qn_map_art_draw_layer(const qn_shot *shot, int32_t layer, qn_band band);

#endif
