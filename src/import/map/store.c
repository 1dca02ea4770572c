#include "import/map/store.h"

#include "core/arena.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_CELLS = QN_MAX_FILE_BYTES / sizeof(qn_map_cell) };

/* A map holds many small things, for which the arena's own steps of 64 bytes are too long. */
static void *take(struct qn_map_store *store, size_t size) {
    enum { ALIGNMENT = 8, SLAB_BYTES = 4096 };
    size = (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    if (size > SLAB_BYTES / 4) {
        return qn_arena_alloc(&store->arena, size);
    }
    if (size > store->slab_left) {
        store->slab = qn_arena_alloc(&store->arena, SLAB_BYTES);
        store->slab_left = SLAB_BYTES;
    }
    store->slab_left -= size;
    return store->slab + store->slab_left;
}

void *qn_map_alloc(qn_tilemap *map, int32_t count, size_t size) {
    size_t bytes = (size_t)count * size;
    return count > 0 ? memset(take(map->store, bytes), 0, bytes) : NULL;
}

static const char *keep_text(qn_tilemap *map, const char *text, size_t length) {
    if (length == 0) {
        return "";
    }
    char *copy = memcpy(take(map->store, length + 1), text, length);
    copy[length] = '\0';
    return copy;
}

const char *qn_map_text(qn_tilemap *map, const char *text) {
    return keep_text(map, text, strlen(text));
}

const char *qn_map_number_text(qn_tilemap *map, const char *text) {
    text += strspn(text, " \t\n");
    return keep_text(map, text, strspn(text, "0123456789+-.eE"));
}

const char *qn_map_member(qn_tilemap *map, const qn_value *node, const char *key,
                          const char *fallback) {
    const qn_value *value = qn_member_of(node, key);
    if (qn_type_of(value) == QN_VALUE_NUMBER) {
        return qn_map_number_text(map, qn_text_of(value));
    }
    return qn_text_of(value)[0] ? qn_map_text(map, qn_text_of(value)) : fallback;
}

void qn_map_count_cells(qn_tilemap *map, qn_map_file *file, const qn_value *node, int64_t count) {
    map->store->cell_count += count;
    if (map->store->cell_count > MAX_CELLS) {
        qn_map_file_fail(file, node, "the layers unpack to more than the limit of %d MB",
                         QN_MAX_FILE_BYTES >> 20);
    }
}

qn_map_cell *qn_map_add_cells(qn_tilemap *map, qn_map_file *file, const qn_value *node,
                              int64_t columns, int64_t rows) {
    if (columns > QN_MAX_SIDE || rows > QN_MAX_SIDE) {
        qn_map_file_fail(file, node, "a layer of %.0fx%.0f cells is past the limit of %d a side",
                         (double)columns, (double)rows, QN_MAX_SIDE);
    } else {
        qn_map_count_cells(map, file, node, columns * rows);
    }
    if (file->verdict->failed) {
        return NULL;
    }
    qn_map_cell *cells = QN_NEW_ARRAY(qn_map_cell, columns * rows + 1);
    *QN_PUSH(map->store->blocks) = cells;
    return cells;
}

qn_map_tile *qn_map_add_tiles(qn_tilemap *map, qn_map_file *file, const qn_value *node,
                              int64_t count) {
    int32_t first = map->tiles.count;
    if (first + count > QN_MAX_MAP_TILES) {
        qn_map_file_fail(file, node, "the tilesets hold more than the limit of %d tiles",
                         QN_MAX_MAP_TILES);
        return NULL;
    }
    int32_t tileset = map->tilesets.count - 1;
    for (int32_t id = 0; id < count; id++) {
        *QN_PUSH(map->tiles) = (qn_map_tile){.tileset = tileset, .id = id, .class_name = ""};
    }
    map->tilesets.items[tileset].tile_count += (int32_t)count;
    return &map->tiles.items[first];
}

static int compare_ids(const void *a, const void *b) {
    return ((const qn_map_tile *)a)->id - ((const qn_map_tile *)b)->id;
}

void qn_map_sort_tiles(qn_map_tile *tiles, int32_t count) {
    qsort(tiles, (size_t)count, sizeof *tiles, compare_ids);
}

int32_t qn_map_find_tile(const qn_tilemap *map, const qn_tileset *tileset, int64_t id) {
    const qn_map_tile *tiles = &map->tiles.items[tileset->first_tile];
    if (id >= 0 && id < tileset->tile_count && tiles[id].id == id) {
        return tileset->first_tile + (int32_t)id;
    }
    int32_t low = 0;
    int32_t high = tileset->tile_count;
    while (low < high) {
        int32_t middle = (low + high) / 2;
        if (tiles[middle].id < id) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low < tileset->tile_count && tiles[low].id == id ? tileset->first_tile + low : 0;
}

qn_map_layer qn_map_plain_layer(qn_layer_kind kind, const char *name, qn_vec2 cell_size) {
    return (qn_map_layer){.kind = kind,
                          .name = name,
                          .class_name = "",
                          .group = -1,
                          .visible = true,
                          .opacity = 1,
                          .tint = qn_rgb(0xffffff),
                          .cell_size = cell_size};
}
