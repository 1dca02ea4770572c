/* A map as a level of a 2D game, and a level as a map. */
#ifndef QUOIN_IMPORT_MAP_LEVEL_H
#define QUOIN_IMPORT_MAP_LEVEL_H

#include "import/map_level/meaning.h"

/* In `pictured`: the map holds only an icon there. */
enum { QN_UNPICTURED = UINT16_MAX };

/* A level, with how it lies on the map that it came from. */
typedef struct {
    const qn_tilemap *map;
    qn_level level;
    const qn_map_level *home; /* Where the player starts. */
    bool whole_floor;         /* Every LDtk level at the depth of `home` is part of it. */
    qn_vec2 origin, cell_size;
    qn_tile_meaning *meanings; /* For each of the map's tiles. */
    qn_grid pictured;          /* The cells that the map's own art stands for. */
    qn_tile open;              /* What the unmarked cells hold. */
    qn_omissions left_out;
} qn_map_import;

/* Free it even after a failure. It does not check that the level can be played. */
bool qn_map_import_create(qn_map_import *import, const qn_tilemap *map, const qn_tables *tables,
                          qn_error *err);
void qn_map_import_free(qn_map_import *import);
bool qn_map_import_includes(const qn_map_import *import, const qn_map_level *level);
/* The level's cell at a point of the map. It may be just off the grid. */
qn_cell qn_map_import_cell(const qn_map_import *import, qn_vec2 point);

/* Calls `visit` for each tile of a layer of cells or stamps, with the square that it stands in. */
typedef void qn_tile_visitor(void *context, qn_map_cell cell, qn_rect square);
void qn_map_visit_tiles(const qn_map_layer *layer, qn_tile_visitor *visit, void *context);

/* The steps of qn_map_import_create, for one layer. */
void qn_map_import_cells(qn_map_import *import, const qn_map_layer *layer);
void qn_map_import_entities(qn_map_import *import, const qn_map_layer *layer);

bool qn_level_from_map(qn_level *level, const qn_tables *tables, const char *path, qn_error *err);
bool qn_level_to_tmx(const qn_level *level, const char *asset_folder, const char *path,
                     qn_error *err);

#endif
