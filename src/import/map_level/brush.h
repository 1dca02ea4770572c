/* Writes the cells that a map's tiles and objects cover. */
#ifndef QUOIN_IMPORT_MAP_BRUSH_H
#define QUOIN_IMPORT_MAP_BRUSH_H

#include "import/map_level/level.h"

typedef struct {
    qn_map_import *import;
    int32_t layer; /* Of the game's. */
    qn_tile tile;
    bool is_icon;
} qn_map_brush;

/* Fills the cells whose centres lie in `rect` and, unless it is NULL, in `shape` once that is moved
 * by `offset`. */
void qn_map_fill(const qn_map_brush *brush, qn_rect rect, const qn_map_object *shape,
                 qn_vec2 offset);
/* Among hexagons or diamonds: the cells whose middles `shape` covers, or else the one it is in. */
void qn_map_fill_lattice(const qn_map_brush *brush, const qn_map_object *shape);

/* These two give cells the shapes that they need, if the brush's kind blocks and the game has one
 * like it that takes shapes. Otherwise they paint nothing and return false. */

/* A polygon, moved by `offset`. */
bool qn_map_carve_object(const qn_map_brush *brush, const qn_map_object *object, qn_vec2 offset);
/* The collision shapes of a tile that is drawn over `rect`. */
bool qn_map_carve_tile(const qn_map_brush *brush, qn_map_cell cell, qn_rect rect);

/* How a map's cell is flipped, as a tile's turn. */
int32_t qn_map_cell_turn(qn_map_cell cell);

#endif
