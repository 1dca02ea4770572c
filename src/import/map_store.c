#include "import/map_store.h"

#include <quoin/aseprite.h>
#include <quoin/number.h>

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

static qn_texture *load_texture(const char *path, qn_color clear, qn_error *err) {
    qn_image image;
    bool layered = qn_path_has_extension(path, ".aseprite .ase");
    if (!(layered ? qn_aseprite_image(&image, path, err) : qn_image_load(&image, path, err))) {
        return NULL;
    }
    for (int32_t i = 0; clear.a > 0 && i < image.width * image.height; i++) {
        if (memcmp(&image.pixels[i], &clear, sizeof clear) == 0) {
            image.pixels[i] = (qn_color){0};
        }
    }
    qn_texture *texture = qn_texture_create(&image, QN_FILTER_NEAREST);
    qn_image_free(&image);
    return texture;
}

qn_texture *qn_map_add_image(qn_tilemap *map, qn_document *file, const json_t *node,
                             const char *key, qn_color clear) {
    const char *reference = qn_member_text(node, key, "");
    if (reference[0] == '\0' || file->verdict->failed) {
        return NULL;
    }
    qn_path path = qn_path_resolve(file->path.text, reference);
    for (int32_t i = 0; i < map->store->images.count; i++) {
        const qn_map_image *known = &map->store->images.items[i];
        if (strcmp(known->path, path.text) == 0 && memcmp(&known->key, &clear, sizeof clear) == 0) {
            return known->texture;
        }
    }
    qn_error cause;
    qn_texture *texture = load_texture(path.text, clear, &cause);
    if (texture) {
        *QN_PUSH(map->store->images) = (qn_map_image){qn_map_text(map, path.text), clear, texture};
    } else {
        qn_document_fail(file, node, "its image %s", cause.message);
    }
    return texture;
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
