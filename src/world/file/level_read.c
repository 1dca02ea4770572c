/* Reads a level file of any version: each only added keys. */
#include "core/files.h"
#include "core/whole_numbers.h"
#include "world/data/node_json.h"
#include "world/file/format.h"
#include "world/level.h"
#include "world/tables.h"

#include <quoin/number.h>

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static const char *const LEVEL_KEYS[] = {
    "format", "version", "game",   "seed", "number", "settings", "legend",    "cells",
    "values", "turns",   "layers", "art",  "site",   "entities", "remembers", NULL};
static const char *const LAYER_KEYS[] = {"cells", "values", "turns", NULL};
static const char *const ART_KEYS[] = {"file", "shift", "room", "cells_hash", NULL};

static bool check_format(const qn_json *file, const json_t *root) {
    if (strcmp(qn_json_text(root, "format"), QN_LEVEL_FORMAT) != 0) {
        return qn_json_fail(file, root, "format",
                            "not a Quoin level: it lacks \"format\": \"" QN_LEVEL_FORMAT "\"");
    }
    const double version = json_number_value(json_object_get(root, "version"));
    if (version > QN_LEVEL_VERSION) {
        return qn_json_fail(
            file, root, "version",
            "the level is version %.0f, from a newer Quoin; this one reads up to version %d",
            version, QN_LEVEL_VERSION);
    }
    if (version < 1 || version != floor(version)) {
        return qn_json_fail(file, root, "version", "the level needs \"version\": %d",
                            QN_LEVEL_VERSION);
    }
    return true;
}

/* A value as it would be typed, so that "3" and 3 mean the same. */
static const char *typed(const json_t *value, qn_number_text *room) {
    const char *text = qn_json_plain_text(value, room);
    return text ? text : "(a list, object or null)";
}

/* Leaves `value` alone if there is no such key. */
static bool read_optional(const qn_json *file, const json_t *root, const qn_field *field,
                          double *value) {
    const json_t *given = json_object_get(root, field->name);
    const qn_path quoted = qn_path_format("\"%s\"", field->name);
    qn_field named = *field;
    named.name = quoted.text;
    qn_number_text room;
    qn_error cause;
    return !given || qn_field_parse(&named, typed(given, &room), value, &cause) ||
           qn_json_fail(file, root, field->name, "%s", cause.message);
}

static bool read_header(const qn_json *file, const json_t *root, qn_level *level) {
    const char *game = qn_json_text(root, "game");
    if (strcmp(game, level->tables->game) != 0) {
        return qn_json_fail(file, root, "game", "the level is for the game \"%s\", not \"%s\"",
                            game, level->tables->game);
    }
    qn_number_text room;
    const json_t *seed = json_object_get(root, "seed");
    if (seed && !qn_number_parse_unsigned(typed(seed, &room), &level->seed)) {
        return qn_json_fail(file, root, "seed", "\"seed\" must be a whole number, 0 or more");
    }
    static const qn_field NUMBER = {.name = "number", .min = 1, .max = QN_MAX_LEVEL_NUMBER};
    static const qn_field REMEMBERS = {.name = "remembers", .type = QN_FIELD_BOOL};
    double number = 1;
    double remembers = 0;
    const bool ok = read_optional(file, root, &NUMBER, &number) &&
                    read_optional(file, root, &REMEMBERS, &remembers);
    level->number = (int32_t)number;
    level->remembers = remembers != 0;
    return ok;
}

static bool read_settings(const qn_level_reader *reader, const json_t *root,
                          qn_settings *settings) {
    json_t *object = json_object_get(root, "settings");
    if (object && !json_is_object(object)) {
        return qn_json_fail(reader->file, root, "settings", "\"settings\" must be an object");
    }
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at)) {
        const char *name = json_object_iter_key(at);
        qn_number_text room;
        qn_error cause;
        if (!qn_settings_set(settings, name, typed(json_object_iter_value(at), &room), &cause) &&
            !reader->lenient) {
            return qn_json_fail(reader->file, object, name, "%s", cause.message);
        }
    }
    return true;
}

static bool read_site(const qn_json *file, const json_t *root, qn_level_site *site) {
    static const qn_field FIELDS[] = {
        QN_FIELD(qn_level_site, area),
        QN_FIELD(qn_level_site, origin, .min = -QN_MAX_AREA, .max = QN_MAX_AREA)};
    const qn_node node = qn_node_of(&(qn_struct){"site", sizeof *site, QN_TABLE(FIELDS)}, site);
    return qn_node_read_json(&node, file, root, "site", false);
}

static bool read_art(const qn_level_reader *reader, const json_t *root, qn_level_art *art) {
    json_t *object = json_object_get(root, "art");
    if (!object) {
        return true;
    }
    const char *reference = NULL;
    const char *room = NULL;
    const char *hash = "0";
    int shift[2] = {0};
    if (json_unpack(object, "{s:s,s?[ii],s?s,s?s}", "file", &reference, "shift", &shift[0],
                    &shift[1], "room", &room, "cells_hash", &hash) != 0 ||
        shift[0] != qn_clamp(shift[0], -QN_MAX_AREA, QN_MAX_AREA) ||
        shift[1] != qn_clamp(shift[1], -QN_MAX_AREA, QN_MAX_AREA) ||
        !qn_number_parse_unsigned(hash, &art->cells_hash)) {
        return qn_json_fail(reader->file, root, "art",
                            "\"art\" needs a \"file\", and may have a \"shift\": [x, y], and as "
                            "text a \"room\" and a \"cells_hash\"");
    }
    art->file = qn_path_tidy(qn_path_resolve(reader->holder, reference).text);
    art->shift = qn_cell_at(shift[0], shift[1], 0);
    art->room = qn_string_of(room);
    return qn_json_expect_keys(reader->file, object, ART_KEYS);
}

static bool read_grid(const qn_level_reader *reader, json_t *root, json_t *layer, qn_grid *grid) {
    json_t *cells = json_object_get(layer, "cells");
    if (json_is_object(cells) &&
        (json_object_get(layer, "values") || json_object_get(layer, "turns"))) {
        return qn_json_fail(reader->file, layer, "cells",
                            "packed cells hold their own values and turns");
    }
    if (!(json_is_object(cells) ? qn_packed_read(reader, cells, grid)
                                : qn_rows_read(reader, root, layer, grid))) {
        return false;
    }
    return grid->size.z == 1 || reader->tables->cell_pixels == 0 ||
           qn_json_fail(reader->file, layer, "cells", "%s is a 2D game, one cell deep",
                        reader->tables->game);
}

static bool read_layer(const qn_level_reader *reader, json_t *root, const char *name,
                       qn_level *level) {
    json_t *layers = json_object_get(root, "layers");
    json_t *layer = json_object_get(layers, name);
    const int32_t index = qn_layer_find(level->tables, name);
    if (index < 0 || index == qn_tables_main_layer(level->tables)) {
        return reader->lenient ||
               qn_json_fail(reader->file, layers, name,
                            "%s has no layer \"%s\" beside its main one, which is \"cells\"",
                            level->tables->game, name);
    }
    if (!qn_json_expect_keys(reader->file, layer, LAYER_KEYS) ||
        !read_grid(reader, root, layer, &level->layers[index])) {
        return false;
    }
    const qn_cell size = level->grid.size;
    return qn_cell_equal(level->layers[index].size, size) ||
           qn_json_fail(reader->file, layers, name,
                        "the layer must be %dx%dx%d cells, as the level is", size.x, size.y,
                        size.z);
}

static bool read_layers(const qn_level_reader *reader, json_t *root, qn_level *level) {
    json_t *layers = json_object_get(root, "layers");
    if (layers && !json_is_object(layers)) {
        return qn_json_fail(reader->file, root, "layers", "\"layers\" must be an object");
    }
    bool ok = read_grid(reader, root, root, &level->grid);
    for (void *at = json_object_iter(layers); ok && at; at = json_object_iter_next(layers, at)) {
        ok = read_layer(reader, root, json_object_iter_key(at), level);
    }
    return ok;
}

static int compare_ids(const void *a, const void *b) {
    const uint32_t first = ((const qn_placement *)a)->id;
    const uint32_t second = ((const qn_placement *)b)->id;
    return (first > second) - (first < second);
}

/* Those that have no id get the next free ones, in the order of the file. */
static bool settle_ids(const qn_json *file, const json_t *root, qn_level *level) {
    qn_placement *all = level->placements.items;
    const int32_t count = level->placements.count;
    uint32_t last = 0;
    for (int32_t i = 0; i < count; i++) {
        last = all[i].id > last ? all[i].id : last;
    }
    for (int32_t i = 0; i < count; i++) {
        all[i].id = all[i].id ? all[i].id : ++last;
    }
    if (last > QN_MAX_PLACEMENT_ID) {
        return qn_json_fail(file, root, "entities",
                            "each entity needs an \"id\" here: those that lack one are numbered on "
                            "from the highest, and the limit is %d",
                            QN_MAX_PLACEMENT_ID);
    }
    if (count > 1) {
        qsort(all, (size_t)count, sizeof *all, compare_ids);
    }
    for (int32_t i = 1; i < count; i++) {
        if (all[i].id == all[i - 1].id) {
            return qn_json_fail(file, root, "entities",
                                "two entities have the id %" PRIu32 ": leave it out of a copy",
                                all[i].id);
        }
    }
    return true;
}

static bool read_entities(const qn_level_reader *reader, const json_t *root, qn_level *level) {
    const qn_json *file = reader->file;
    const json_t *entities = json_object_get(root, "entities");
    if (entities && !json_is_array(entities)) {
        return qn_json_fail(file, root, "entities", "\"entities\" must be a list");
    }
    for (size_t i = 0; i < json_array_size(entities); i++) {
        json_t *entity = json_array_get(entities, i);
        qn_placement placed;
        if (!qn_placement_read(reader, entity, &placed)) {
            return false;
        }
        if (!reader->lenient && !qn_level_holds(level, placed.at)) {
            const qn_cell size = level->grid.size;
            return qn_json_fail(file, entity, "at",
                                "the entity is outside the level's %dx%dx%d cells", size.x, size.y,
                                size.z);
        }
        if (placed.kind >= 0) {
            *QN_PUSH(level->placements) = placed;
        }
    }
    qn_error cause;
    return settle_ids(file, root, level) &&
           (reader->lenient || qn_level_check(level, &cause) ||
            qn_json_fail(file, root, "entities", "%s", cause.message));
}

bool qn_level_read(const qn_level_reader *reader, json_t *object, qn_level *level) {
    const qn_json *file = reader->file;
    return check_format(file, object) && qn_json_expect_keys(file, object, LEVEL_KEYS) &&
           read_header(file, object, level) && read_site(file, object, &level->site) &&
           read_art(reader, object, &level->art) &&
           read_settings(reader, object, &level->settings) && read_layers(reader, object, level) &&
           read_entities(reader, object, level);
}

bool qn_level_load(qn_level *level, const qn_tables *tables, const char *path, qn_error *err) {
    qn_json file;
    if (!qn_json_open(&file, path, err)) {
        return false;
    }
    qn_level loaded = qn_level_empty(tables);
    const bool ok = qn_level_read(&(qn_level_reader){&file, tables, path}, file.root, &loaded);
    if (ok) {
        qn_level_name_after(&loaded, path);
        qn_level_copy(level, &loaded);
    }
    qn_level_free(&loaded);
    qn_json_close(&file);
    return ok;
}

bool qn_level_game(const char *path, qn_game_name *out, qn_error *err) {
    qn_json file;
    if (!qn_json_open(&file, path, err)) {
        return false;
    }
    const bool ok = check_format(&file, file.root);
    snprintf(out->text, sizeof out->text, "%s", qn_json_text(file.root, "game"));
    qn_json_close(&file);
    return ok;
}
