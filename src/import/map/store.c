#include "import/map/store.h"

#include <quoin/number.h>

#include <stdlib.h>
#include <string.h>

enum { MAX_CELLS = QN_MAX_FILE_BYTES / sizeof(qn_map_cell) };

void *qn_map_alloc(qn_tilemap *map, int32_t count, size_t size) {
    size_t bytes = (size_t)count * size;
    return count > 0 ? memset(qn_arena_alloc(&map->store->arena, bytes), 0, bytes) : NULL;
}

const char *qn_map_text(qn_tilemap *map, const char *text) {
    return text[0] ? qn_arena_copy(&map->store->arena, text, strlen(text) + 1) : "";
}

const char *qn_map_member(qn_tilemap *map, const json_t *node, const char *key,
                          const char *fallback) {
    const json_t *value = json_object_get(node, key);
    if (json_is_number(value)) {
        return qn_map_text(map, qn_number_format(json_number_value(value)).text);
    }
    return json_string_length(value) > 0 ? qn_map_text(map, json_string_value(value)) : fallback;
}

void qn_map_count_cells(qn_tilemap *map, qn_document *file, const json_t *node, int64_t count) {
    map->store->cell_count += count;
    if (map->store->cell_count > MAX_CELLS) {
        qn_document_fail(file, node, "the layers unpack to more than the limit of %d MB",
                         QN_MAX_FILE_BYTES >> 20);
    }
}

qn_map_cell *qn_map_add_cells(qn_tilemap *map, qn_document *file, const json_t *node,
                              int64_t columns, int64_t rows) {
    if (columns > QN_MAX_SIDE || rows > QN_MAX_SIDE) {
        qn_document_fail(file, node, "a layer of %.0fx%.0f cells is past the limit of %d a side",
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

qn_map_tile *qn_map_add_tiles(qn_tilemap *map, qn_document *file, const json_t *node,
                              int64_t count) {
    int32_t first = map->tiles.count;
    if (first + count > QN_MAX_MAP_TILES) {
        qn_document_fail(file, node, "the tilesets hold more than the limit of %d tiles",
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
