/* A map as a level of a 2D game, and a level as a map. */
#ifndef QUOIN_IMPORT_MAP_LEVEL_H
#define QUOIN_IMPORT_MAP_LEVEL_H

#include "import/map_level/meaning.h"
#include "world/lattice.h"
#include "world/level.h"

/* A map of a Tiled world, or a level of an LDtk project. A single map is one room. */
typedef struct {
    const qn_tilemap *map;
    const qn_map_level *level;
    qn_vec2 position; /* Of the map's (0, 0) in its world. */
} qn_map_room;

int32_t qn_map_room_count(const qn_tilemap *file);
qn_map_room qn_map_room_at(const qn_tilemap *file, int32_t index);
qn_path qn_map_room_name(qn_map_room room);
bool qn_map_room_holds(qn_map_room room, const qn_tables *tables, int32_t kind);
/* The index of the first room that holds the player: the first kind that is required or travels. */
int32_t qn_map_first_room(const qn_tilemap *file, const qn_tables *tables);

/* What a tile is to the game, and how its collision shapes fit a cell of its size. */
typedef struct {
    qn_tile_meaning meaning;
    bool is_known, is_fitted;
    qn_shape_fit fit;
} qn_tile_notes;

/* A level, with how it lies on the map that it came from. */
typedef struct {
    const qn_tilemap *file; /* What was opened: `map`, or its world. */
    const qn_tilemap *map;
    const qn_map_level *home;
    bool whole_floor; /* Every LDtk level at the depth of `home` is part of it. */
    qn_level level;
    /* Of the map's cells as if they were squares, which is how the calls below take points. */
    qn_vec2 origin, cell_size;
    qn_lattice lattice;     /* As they are in its picture, */
    qn_vec2 lattice_origin; /* from this point. */
    qn_tile_notes *tiles;   /* For each of the map's. See qn_map_import_meaning. */
    qn_grid icons;      /* Bit i: in layer i the map holds only an icon. No size if none does. */
    qn_tile open;       /* What the unmarked cells hold. */
    int64_t paint_left; /* Cells that may still be written. Below zero it has run out. */
    qn_omissions left_out, guessed;
} qn_map_import;

/* Imports the named room; or with an empty name the player's, with the rest of its floor if that
 * holds another required entity. Free it even after a failure. It does not check that the level
 * can be played. */
bool qn_map_import_create(qn_map_import *import, const qn_tilemap *file, const char *room,
                          const qn_tables *tables, qn_error *err);
void qn_map_import_free(qn_map_import *import);
bool qn_map_import_includes(const qn_map_import *import, const qn_map_level *level);
/* Calls `step` for each layer of the level. */
void qn_map_import_each_layer(qn_map_import *import,
                              void (*step)(void *context, const qn_map_layer *layer),
                              void *context);
const qn_tile_meaning *qn_map_import_meaning(const qn_map_import *import, qn_map_cell cell);
/* The level's cell at a point of the map. It may be just off the grid. */
qn_cell qn_map_import_cell(const qn_map_import *import, qn_vec2 point);
/* The cells whose centres lie in `rect`; along a side too thin for any, the one at its middle. */
qn_region qn_map_import_region(const qn_map_import *import, qn_rect rect);

/* Calls `visit` for each tile of a layer of cells or stamps, with the square that it stands in. */
typedef void qn_tile_visitor(void *context, qn_map_cell cell, qn_rect square);
void qn_map_visit_tiles(const qn_map_import *import, const qn_map_layer *layer,
                        qn_tile_visitor *visit, void *context);
/* The upright rectangle around an object, in its map. Among hexagons or diamonds, the square of the
 * cell that it stands on. */
qn_rect qn_map_object_place(const qn_map_import *import, const qn_map_layer *layer,
                            const qn_map_object *object);

/* ---- tiling.c: maps of hexagons and diamonds. ---- */

/* Fails unless the map's cells fit together as the game's do. */
bool qn_map_check_tiling(const qn_tilemap *map, const qn_tables *tables, qn_error *err);
/* Sets the lattice, and returns the area of the map's cells as if they were squares. */
qn_rect qn_map_import_lay_lattice(qn_map_import *import);
qn_cell qn_map_object_cell(const qn_map_import *import, const qn_map_object *object);
/* Whether an object's shape holds the middle of a cell, and a region of all for which it may. */
bool qn_map_object_covers(const qn_map_import *import, const qn_map_object *object, qn_cell cell);
qn_region qn_map_object_reach(const qn_map_import *import, const qn_map_object *object);

/* The steps of qn_map_import_create. */
void qn_map_import_cells(qn_map_import *import);
void qn_map_import_entities(qn_map_import *import);
void qn_map_import_settings(qn_map_import *import);

/* Appends the rooms of a map's file to `world`, or opens the one that qn_map_import_create does. */
bool qn_world_from_map(qn_world *world, const qn_tables *tables, const char *path, qn_error *err);
bool qn_level_from_map(qn_level *level, const qn_tables *tables, const char *path, const char *room,
                       qn_error *err);
/* The same, without the edits of room_edits.h. */
bool qn_level_from_bare_map(qn_level *level, const qn_tables *tables, const char *path,
                            const char *room, qn_error *err);
/* What `cells_hash` holds for a level that a map gave. */
uint64_t qn_level_fingerprint(const qn_level *level);
/* Brings into a level that was saved from a map, at `path`, what has changed in the map since. */
void qn_level_follow_map(qn_level *level, const char *path);

bool qn_level_to_tmx(const qn_level *level, const char *asset_folder, const char *path,
                     qn_error *err);

/* Holds an exported entity's QN_TURN_ bits, for which a Tiled object has no place of its own. */
#define QN_TURN_PROPERTY "quoin_turn"

#endif
