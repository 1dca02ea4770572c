/* Opening a map, and finding things in it. */
#include "import/map/layout.h"
#include "import/map/store.h"

#include <string.h>

/* Files of the same two editors that are easily taken for maps. */
static const char *const COMPANIONS[][2] = {
    {".tsx", "this is a tileset: open a map that uses it"},
    {".tsj", "this is a tileset: open a map that uses it"},
    {".ldtkl", "this is one level of an LDtk project: open the .ldtk file"},
};

static const char *companion_advice(const char *path) {
    for (int32_t i = 0; i < QN_COUNT(COMPANIONS); i++) {
        if (qn_path_has_extension(path, COMPANIONS[i][0])) {
            return COMPANIONS[i][1];
        }
    }
    return NULL;
}

bool qn_tilemap_is_file(const char *path) {
    if (qn_path_has_extension(path, ".tmx .tmj .ldtk " QN_WORLD_EXTENSION)) {
        return true;
    }
    qn_buffer text = {0};
    if (!qn_path_has_extension(path, ".json") || !qn_file_read_text(path, &text, NULL)) {
        return companion_advice(path) != NULL;
    }
    bool is_map = !strstr(text.bytes, "\"quoin-level\"") &&
                  (strstr(text.bytes, "\"tilewidth\"") || strstr(text.bytes, "\"jsonVersion\""));
    qn_buffer_free(&text);
    return is_map;
}

static void read_document(qn_tilemap *map, qn_document *file) {
    if (qn_path_has_extension(map->path, QN_WORLD_EXTENSION)) {
        qn_tiled_read_world(map, file);
    } else if (json_object_get(file->json.root, "defs") ||
               qn_path_has_extension(map->path, ".ldtk")) {
        map->is_ldtk = true;
        qn_ldtk_read(map, file);
    } else {
        qn_tiled_read(map, file);
    }
}

qn_tilemap *qn_map_load(const char *path, qn_tilemap *world, qn_error *err) {
    if (companion_advice(path)) {
        qn_fail(err, path, 0, "%s", companion_advice(path));
        return NULL;
    }
    qn_tilemap *map = QN_NEW(qn_tilemap);
    map->store = QN_NEW(struct qn_map_store);
    map->store->image_owner = world ? world->store : map->store;
    map->path = qn_map_text(map, path);
    *QN_PUSH(map->tiles) = (qn_map_tile){.tileset = -1, .class_name = ""};
    qn_first_failure verdict = {0};
    qn_document file;
    if (qn_document_open(&file, path, &verdict)) {
        read_document(map, &file);
    }
    qn_document_close(&file);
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
