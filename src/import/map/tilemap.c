/* Opening a map, and finding things in it. */
#include "core/arena.h"
#include "core/parts.h"
#include "import/map/layout.h"
#include "import/map/store.h"

#include <string.h>

/* Files of the same two editors that are easily taken for maps. */
static const char *const COMPANIONS[] = {
    [QN_CONTENT_QUOIN] = "this is a file of Quoin's own, not a Tiled or LDtk map",
    [QN_CONTENT_SHEET] = "this is a sprite sheet, not a Tiled or LDtk map",
    [QN_CONTENT_TILESET] = "this is a tileset: open a map that uses it",
    [QN_CONTENT_TEMPLATE] = "this is the template of an object: open a map that uses it",
    [QN_CONTENT_TILED_PROJECT] = "this is a Tiled project: open one of its maps or worlds",
    [QN_CONTENT_LDTK_LEVEL] = "this is one level of an LDtk project: open the .ldtk file",
};

bool qn_tilemap_is_file(const char *path) {
    return qn_content_is_map(qn_content_of_file(path));
}

static void read_document(qn_tilemap *map, qn_map_file *file, bool is_part) {
    if (COMPANIONS[file->content]) {
        qn_map_file_fail(file, NULL, "%s", COMPANIONS[file->content]);
    } else if (file->content == QN_CONTENT_TILED_WORLD && is_part) {
        qn_map_file_fail(file, NULL, "a world lists maps, not other worlds");
    } else if (file->content == QN_CONTENT_TILED_WORLD) {
        qn_tiled_read_world(map, file);
    } else if (file->content == QN_CONTENT_LDTK) {
        map->is_ldtk = true;
        qn_ldtk_read(map, file);
    } else {
        qn_tiled_read(map, file);
    }
    qn_map_check_images(map, file);
}

qn_tilemap *qn_map_create(const char *path) {
    qn_tilemap *map = QN_NEW(qn_tilemap);
    map->store = QN_NEW(struct qn_map_store);
    map->path = qn_map_text(map, path);
    *QN_PUSH(map->tiles) = (qn_map_tile){.tileset = -1, .class_name = ""};
    return map;
}

qn_tilemap *qn_map_load(const char *path, qn_tilemap *world, qn_error *err) {
    if (QN_LACKS(QN_PART_MAPS)) {
        qn_fail_lacking(err, path, "maps");
        return NULL;
    }
    qn_tilemap *map = qn_map_create(path);
    map->store->image_owner = world ? world->store : map->store;
    qn_first_failure verdict = {0};
    qn_map_file file;
    if (qn_map_file_open(&file, path, &verdict)) {
        read_document(map, &file, world != NULL);
    }
    qn_map_file_close(&file);
    if (verdict.failed) {
        qn_fail(err, NULL, 0, "%s", verdict.error.message);
        qn_tilemap_destroy(map);
        return NULL;
    }
    qn_map_measure_layers(map);
    return map;
}

qn_tilemap *qn_tilemap_load(const char *path, qn_error *err) {
    return qn_map_load(path, NULL, err);
}

void qn_tilemap_destroy(qn_tilemap *map) {
    if (!map) {
        return;
    }
    for (int32_t i = 0; i < map->parts.count; i++) {
        qn_tilemap_destroy(map->parts.items[i].map);
    }
    qn_free(map->parts.items);
    struct qn_map_store *store = map->store;
    for (int32_t i = 0; i < store->images.count; i++) {
        qn_texture_destroy(store->images.items[i]);
    }
    for (int32_t i = 0; i < store->blocks.count; i++) {
        qn_free(store->blocks.items[i]);
    }
    qn_free((void *)store->images.items);
    qn_name_index_free(&store->image_names);
    qn_free((void *)store->blocks.items);
    qn_arena_free(&store->arena);
    qn_free(store);
    qn_free(map->levels.items);
    qn_free(map->layers.items);
    qn_free(map->tilesets.items);
    qn_free(map->tiles.items);
    qn_free(map);
}

const qn_map_layer *qn_tilemap_find_layer(const qn_tilemap *map, const char *name) {
    for (int32_t i = 0; i < map->layers.count; i++) {
        if (strcmp(map->layers.items[i].name, name) == 0) {
            return &map->layers.items[i];
        }
    }
    return NULL;
}

const qn_map_object *qn_tilemap_find_object(const qn_tilemap *map, const char *id) {
    for (int32_t i = 0; i < map->layers.count; i++) {
        const qn_map_layer *layer = &map->layers.items[i];
        for (int32_t j = 0; j < layer->object_count; j++) {
            if (strcmp(layer->objects[j].id, id) == 0) {
                return &layer->objects[j];
            }
        }
    }
    return NULL;
}

qn_map_cell qn_map_layer_cell(const qn_map_layer *layer, int32_t column, int32_t row) {
    int64_t x = (int64_t)column - layer->first_column;
    int64_t y = (int64_t)row - layer->first_row;
    bool inside = x >= 0 && y >= 0 && x < layer->columns && y < layer->rows;
    return inside ? layer->cells[y * layer->columns + x] : 0;
}
