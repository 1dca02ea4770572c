/* What the Tiled and LDtk readers share: a map's memory, images and tiles. */
#ifndef QUOIN_IMPORT_MAP_STORE_H
#define QUOIN_IMPORT_MAP_STORE_H

#include "core/arena.h"
#include "import/map/file.h"
#include "import/name_index.h"

#include <quoin/tilemap.h>

struct qn_map_store {
    qn_arena arena;
    char *slab; /* A piece of the arena, with `slab_left` bytes still free at its start. */
    size_t slab_left;
    struct qn_map_store *image_owner; /* This store, or that of the world that lists the map. */
    QN_ARRAY(qn_texture *) images;
    qn_name_index image_names;
    QN_ARRAY(void *) blocks; /* Of cells. */
    int64_t cell_count;
    bool lacks_images;
};

/* A map with nothing in it. */
qn_tilemap *qn_map_create(const char *path);
/* As qn_tilemap_load. With a `world`, the map keeps its images there and must not outlive it. */
qn_tilemap *qn_map_load(const char *path, qn_tilemap *world, qn_error *err);

/* Zeroed memory, and copies of text, that last as long as the map. */
void *qn_map_alloc(qn_tilemap *map, int32_t count, size_t size);
#define QN_MAP_ARRAY(map, type, count) ((type *)qn_map_alloc(map, count, sizeof(type)))
const char *qn_map_text(qn_tilemap *map, const char *text);
/* The number that `text` starts with, as it is written. */
const char *qn_map_number_text(qn_tilemap *map, const char *text);
/* Member `key` of `node`, text or a number, as lasting text. `fallback` is not copied. */
const char *qn_map_member(qn_tilemap *map, const qn_value *node, const char *key,
                          const char *fallback);
/* Adds to the cells that the map holds, and fails at `node` past their limit. */
void qn_map_count_cells(qn_tilemap *map, qn_map_file *file, const qn_value *node, int64_t count);
/* Empty cells. Fails at `node` and returns NULL past the limits of a layer or of a map. */
qn_map_cell *qn_map_add_cells(qn_tilemap *map, qn_map_file *file, const qn_value *node,
                              int64_t columns, int64_t rows);

typedef struct {
    qn_texture *texture;
    const char *missing; /* NULL, or why there is no texture though the file names one. */
} qn_map_image;

/* The image that member `key` of `node` names, in which the colour `clear`, unless it is clear
 * itself, shows nothing. Each is read once. Zero if the member is missing. */
qn_map_image qn_map_add_image(qn_tilemap *map, qn_map_file *file, const qn_value *node,
                              const char *key, qn_color clear);
/* The same for an image that `node` holds as base64 "data". */
qn_map_image qn_map_add_held_image(qn_tilemap *map, qn_map_file *file, const qn_value *node,
                                   qn_color clear);
/* Fails if anything visible shows an image that could not be read. */
void qn_map_check_images(const qn_tilemap *map, qn_map_file *file);

/* Adds `count` tiles, with ids from zero, to the last tileset. Returns the first, or NULL past the
 * limit. It moves the tiles that were there. */
qn_map_tile *qn_map_add_tiles(qn_tilemap *map, qn_map_file *file, const qn_value *node,
                              int64_t count);
/* Puts a tileset's tiles in the order of their ids, which qn_map_find_tile needs. */
void qn_map_sort_tiles(qn_map_tile *tiles, int32_t count);
/* The index in the map's tiles of a tileset's tile `id`, or zero. */
int32_t qn_map_find_tile(const qn_tilemap *map, const qn_tileset *tileset, int64_t id);
/* A visible layer with nothing in it, in no group. */
qn_map_layer qn_map_plain_layer(qn_layer_kind kind, const char *name, qn_vec2 cell_size);

/* A bool. */
qn_property qn_property_of_bool(const char *name, bool value);
/* A property of the type that a JSON value has. */
qn_property qn_property_of_value(qn_tilemap *map, const char *name, const qn_value *value);
/* `own`, and those of `inherited` that it does not replace. */
qn_properties qn_properties_merge(qn_tilemap *map, qn_properties inherited, qn_properties own);

void qn_tiled_read(qn_tilemap *map, qn_map_file *document);
void qn_tiled_read_world(qn_tilemap *world, qn_map_file *file);
void qn_ldtk_read(qn_tilemap *map, qn_map_file *file);

#endif
