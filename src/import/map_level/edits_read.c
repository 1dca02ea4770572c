#include "import/map_level/edits.h"
#include "world/data/node_json.h"
#include "world/file/format.h"
#include "world/level.h"
#include "world/records.h"
#include "world/tables.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static const char *const KEYS[] = {"format",  "version", "game",  "remembers", "settings",
                                   "removed", "changed", "added", "cells",     NULL};
static const char *const ENTITY_KEYS[] = {"id",   "kind", "name",   "at",
                                          "size", "turn", "fields", NULL};

static bool check_header(const qn_json *file, const qn_tables *tables) {
    json_t *root = file->root;
    if (strcmp(qn_json_text(root, "format"), QN_EDITS_FORMAT) != 0) {
        return qn_json_fail(file, root, "format", "it lacks \"format\": \"" QN_EDITS_FORMAT "\"");
    }
    if (json_number_value(json_object_get(root, "version")) != QN_EDITS_VERSION) {
        return qn_json_fail(file, root, "version", "this Quoin reads only version %d of edits",
                            QN_EDITS_VERSION);
    }
    if (strcmp(qn_json_text(root, "game"), tables->game) != 0) {
        return qn_json_fail(file, root, "game", "the edits are for the game \"%s\", not \"%s\"",
                            qn_json_text(root, "game"), tables->game);
    }
    return qn_json_expect_keys(file, root, KEYS);
}

static bool read_options(qn_level *level, const qn_json *file) {
    static const qn_field REMEMBERS[] = {QN_FIELD(qn_level, remembers)};
    const qn_node whole =
        qn_node_of(&(qn_struct){"level", sizeof *level, QN_TABLE(REMEMBERS)}, level);
    const qn_node remembers = qn_node_child(&whole, 0);
    const qn_node settings = qn_settings_node(&level->settings);
    return qn_node_read_json(&remembers, file, file->root, "remembers", false) &&
           qn_node_read_json(&settings, file, file->root, "settings", false);
}

/* Sets only the id and the kind. */
static bool read_identity(const qn_level *level, const qn_json *file, json_t *item,
                          qn_placement *out) {
    const json_int_t id = json_integer_value(json_object_get(item, "id"));
    const char *name = qn_json_text(item, "kind");
    const int32_t kind = qn_entity_kind_find(level->tables, name);
    if (id < 1 || id > QN_MAX_PLACEMENT_ID) {
        return qn_json_fail(file, item, "id", "an entity's \"id\" is a whole number from 1 to %d",
                            QN_MAX_PLACEMENT_ID);
    }
    if (kind < 0 || level->tables->entities[kind].transient) {
        return qn_json_fail(file, item, "kind",
                            "%s has no entity kind \"%s\" that a level can place",
                            level->tables->game, name);
    }
    *out = qn_placement_default(level->tables, kind);
    out->id = (uint32_t)id;
    return qn_json_expect_keys(file, item, ENTITY_KEYS);
}

static bool read_values(const qn_level *level, const qn_json *file, const json_t *item,
                        qn_placement *placed) {
    const qn_node box = qn_placement_box_node(placed);
    for (int32_t i = 0; i < qn_node_count(&box); i++) {
        const qn_node member = qn_node_child(&box, i);
        if (!qn_node_read_json(&member, file, item, member.row->name, false)) {
            return false;
        }
    }
    const qn_node fields = qn_placement_node(level->tables, placed);
    return qn_node_read_json(&fields, file, item, "fields", false);
}

static bool read_removed(qn_level *level, const qn_json *file, json_t *item) {
    qn_placement named = {0};
    const bool ok = read_identity(level, file, item, &named);
    if (ok && qn_placement_twin(level, &named)) {
        qn_level_remove(level, named.id);
    }
    return ok;
}

static bool read_changed(qn_level *level, const qn_json *file, json_t *item) {
    qn_placement named = {0};
    if (!read_identity(level, file, item, &named)) {
        return false;
    }
    qn_placement *placed = qn_placement_twin(level, &named);
    if (!placed) {
        qn_omit(&level->left_out, "the edits to the %s with id %" PRIu32 ", which the map lacks",
                level->tables->entities[named.kind].name, named.id);
    }
    return !placed || read_values(level, file, item, placed);
}

static bool read_added(qn_level *level, const qn_json *file, json_t *item) {
    qn_placement placed = {0};
    if (!read_identity(level, file, item, &placed) || !read_values(level, file, item, &placed)) {
        return false;
    }
    *QN_PUSH(level->placements) = placed;
    return true;
}

static bool read_cell(qn_level *level, const qn_json *file, json_t *item) {
    const qn_tables *tables = level->tables;
    const char *layer_name = NULL;
    const char *kind_name = NULL;
    qn_cell cell = {0};
    int value = 0;
    int turn = 0;
    if (json_unpack(item, "[siisii!]", &layer_name, &cell.x, &cell.y, &kind_name, &value, &turn)) {
        return qn_json_fail(file, item, NULL, "a cell is [layer, x, y, kind, value, turn]");
    }
    const int32_t layer =
        layer_name[0] ? qn_layer_find(tables, layer_name) : qn_tables_main_layer(tables);
    const int32_t kind = qn_cell_kind_find(tables, kind_name);
    if (layer < 0 || kind < 0) {
        return qn_json_fail(file, item, NULL, "%s has no %s \"%s\"", tables->game,
                            layer < 0 ? "layer" : "kind of cell",
                            layer < 0 ? layer_name : kind_name);
    }
    if (value < 0 || value > qn_cell_kind_max_value(&tables->cells[kind]) || turn < 0 ||
        turn >= QN_TURN_COUNT) {
        return qn_json_fail(file, item, NULL, "the cell's value or turn is out of range");
    }
    if (!qn_grid_contains(&level->grid, cell)) {
        qn_omit(&level->left_out, "edited cells that are off the map");
    }
    qn_grid_set(qn_level_layer_mut(level, layer), cell,
                qn_tile_with_turn(qn_tile_make(kind, value), turn));
    return true;
}

static bool read_list(qn_level *level, const qn_json *file, const char *key,
                      bool (*read_item)(qn_level *level, const qn_json *file, json_t *item)) {
    const json_t *list = json_object_get(file->root, key);
    if (list && !json_is_array(list)) {
        return qn_json_fail(file, file->root, key, "\"%s\" must be a list", key);
    }
    for (size_t i = 0; i < json_array_size(list); i++) {
        json_t *item = json_array_get(list, i);
        if (!json_is_object(item) && !json_is_array(item)) {
            return qn_json_fail(file, file->root, key, "item %zu of \"%s\" is a bare value", i + 1,
                                key);
        }
        if (!read_item(level, file, item)) {
            return false;
        }
    }
    return true;
}

static int compare_ids(const void *a, const void *b) {
    const uint32_t first = ((const qn_placement *)a)->id;
    const uint32_t second = ((const qn_placement *)b)->id;
    return (first > second) - (first < second);
}

static bool settle(qn_level *level, const qn_json *file) {
    qn_placement *all = level->placements.items;
    if (level->placements.count > 1) {
        qsort(all, (size_t)level->placements.count, sizeof *all, compare_ids);
    }
    for (int32_t i = 1; i < level->placements.count; i++) {
        if (all[i].id == all[i - 1].id) {
            return qn_json_fail(file, file->root, "added",
                                "two entities have the id %" PRIu32 ": give the added one another",
                                all[i].id);
        }
    }
    qn_level_confine(level);
    qn_error cause;
    return qn_level_check(level, &cause) ||
           qn_json_fail(file, file->root, NULL, "with these edits, %s", cause.message);
}

bool qn_edits_apply(qn_level *level, const qn_json *file) {
    qn_level edited = {0};
    qn_level_copy(&edited, level);
    const bool ok = check_header(file, level->tables) && read_options(&edited, file) &&
                    read_list(&edited, file, "removed", read_removed) &&
                    read_list(&edited, file, "changed", read_changed) &&
                    read_list(&edited, file, "added", read_added) &&
                    read_list(&edited, file, "cells", read_cell) && settle(&edited, file);
    if (ok) {
        qn_level_copy(level, &edited);
    }
    qn_level_free(&edited);
    return ok;
}

bool qn_edits_apply_text(qn_level *level, const char *text, const char *name, qn_error *err) {
    qn_json file = {.path = name, .err = err};
    qn_buffer_append(&file.text, text, strlen(text));
    const bool ok = qn_json_parse(&file) && qn_edits_apply(level, &file);
    qn_json_close(&file);
    return ok;
}
