/* The art of a level that came from a Tiled or LDtk map. */
#ifndef QUOIN_STAGE_MAP_ART_H
#define QUOIN_STAGE_MAP_ART_H

#include <quoin/game.h>

typedef struct qn_map_art qn_map_art;

qn_map_art *qn_map_art_create(void);
void qn_map_art_destroy(qn_map_art *art);
/* Loads the map that `level` refers to, unless it is the one held. */
void qn_map_art_follow(qn_map_art *art, const qn_level *level);
/* Makes the next qn_map_art_follow read the map again. */
void qn_map_art_forget(qn_map_art *art);
/* True once after a map could not be read, with words for the player. */
bool qn_map_art_take_trouble(qn_map_art *art, qn_error *trouble);
/* Whether its tiles have more pixels than the game's cells. */
bool qn_map_art_is_fine(const qn_map_art *art);
/* Whether the map, as last drawn, stands for what a cell holds. */
bool qn_map_art_shows(const qn_map_art *art, qn_cell cell);

#endif
