/* Reads a level file: its header, settings and entities. */
#include "world/level_format.h"

#include <quoin/number.h>

#include <string.h>

static const char *const LEVEL_KEYS[] = {"format", "version",  "game",   "seed",
                                         "number", "settings", "legend", "cells",
                                         "values", "entities", "art",    NULL};
static const char *const ART_KEYS[] = {"file", "shift", NULL};
static const char *const ENTITY_KEYS[] = {"kind", "at", "fields", NULL};

static const char *string_member(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

static bool check_format(const qn_json *file) {
    if (strcmp(string_member(file->root, "format"), QN_LEVEL_FORMAT) != 0) {
        return qn_json_fail(file, file->root, "format",
                            "not a Quoin level: it lacks \"format\": \"" QN_LEVEL_FORMAT "\"");
    }
    double version = json_number_value(json_object_get(file->root, "version"));
    if (version > QN_LEVEL_VERSION) {
        return qn_json_fail(
            file, file->root, "version",
            "the level is version %.0f, from a newer Quoin; this one reads up to version %d",
            version, QN_LEVEL_VERSION);
    }
    if (version != QN_LEVEL_VERSION) {
        return qn_json_fail(file, file->root, "version", "the level needs \"version\": %d",
                            QN_LEVEL_VERSION);
    }
    return true;
}

/* Any plain value as it would be typed, so that "3" and 3 mean the same. */
static const char *value_text(const json_t *value, qn_number_text *room) {
    if (json_is_integer(value)) {
        snprintf(room->text, sizeof room->text, "%lld", (long long)json_integer_value(value));
        return room->text;
    }
    if (json_is_real(value)) {
        *room = qn_number_format(json_real_value(value));
        return room->text;
    }
    if (json_is_boolean(value)) {
        return json_is_true(value) ? "true" : "false";
    }
    return json_is_string(value) ? json_string_value(value) : "(a list, object or null)";
}

static bool read_header(const qn_json *file, qn_level *level) {
    const char *game = string_member(file->root, "game");
    if (strcmp(game, level->tables->game) != 0) {
        return qn_json_fail(file, file->root, "game",
                            "the level is for the game \"%s\", not \"%s\"", game,
                            level->tables->game);
    }
    qn_number_text room;
    const json_t *seed = json_object_get(file->root, "seed");
    if (seed && !qn_number_parse_unsigned(value_text(seed, &room), &level->seed)) {
        return qn_json_fail(file, file->root, "seed", "\"seed\" must be a whole number, 0 or more");
    }
    static const qn_field NUMBER = {.name = "\"number\"", .min = 1, .max = QN_MAX_LEVEL_NUMBER};
    const json_t *given = json_object_get(file->root, "number");
    double number = 1;
    qn_error cause;
    if (given && !qn_field_parse(&NUMBER, value_text(given, &room), &number, &cause)) {
        return qn_json_fail(file, file->root, "number", "%s", cause.message);
    }
    level->number = (int32_t)number;
    return true;
}

/* Sets one named value of `target` from text. */
typedef bool setter(void *target, const char *name, const char *text, qn_error *err);

/* Hands each member of the optional object `parent[key]` to `set`. */
static bool read_named_values(const qn_json *file, const json_t *parent, const char *key,
                              setter *set, void *target) {
    json_t *object = json_object_get(parent, key);
    if (object && !json_is_object(object)) {
        return qn_json_fail(file, parent, key, "\"%s\" must be an object", key);
    }
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at)) {
        const char *name = json_object_iter_key(at);
        qn_number_text room;
        qn_error cause;
        if (!set(target, name, value_text(json_object_iter_value(at), &room), &cause)) {
            return qn_json_fail(file, object, name, "%s", cause.message);
        }
    }
    return true;
}

static bool set_setting(void *settings, const char *name, const char *text, qn_error *err) {
    return qn_settings_set(settings, name, text, err);
}

/* Sets a field of the level's last placement. */
static bool set_field(void *target, const char *name, const char *text, qn_error *err) {
    qn_level *level = target;
    qn_placement *placed = &level->placements.items[level->placements.count - 1];
    const qn_entity_kind *kind = &level->tables->entities[placed->kind];
    int32_t index = qn_field_find(kind->fields, kind->field_count, name);
    if (index < 0) {
        return qn_fail(err, NULL, 0, "a %s has no field \"%s\"", kind->name, name);
    }
    double value = 0;
    bool ok = qn_field_parse(&kind->fields[index], text, &value, err);
    placed->fields[index] = (float)value;
    return ok;
}

static bool read_position(const qn_json *file, const json_t *entity, const qn_level *level,
                          qn_vec3 *out) {
    const json_t *at = json_object_get(entity, "at");
    size_t count = json_array_size(at);
    float xyz[3] = {0};
    bool ok = count == 2 || count == 3;
    for (size_t i = 0; ok && i < count; i++) {
        ok = json_is_number(json_array_get(at, i));
        xyz[i] = (float)json_number_value(json_array_get(at, i));
    }
    if (!ok) {
        return qn_json_fail(file, entity, "at", "an entity needs \"at\": [x, y] or [x, y, z]");
    }
    *out = qn_v3(xyz[0], xyz[1], xyz[2]);
    qn_cell size = level->grid.size;
    return qn_level_holds(level, *out) ||
           qn_json_fail(file, entity, "at", "the entity is outside the level's %dx%dx%d cells",
                        size.x, size.y, size.z);
}

static bool read_entity(const qn_json *file, json_t *entity, qn_level *level) {
    if (!qn_json_expect_keys(file, entity, ENTITY_KEYS)) {
        return false;
    }
    const char *name = string_member(entity, "kind");
    if (name[0] == '\0') {
        return qn_json_fail(file, entity, "kind", "the entity needs a \"kind\"");
    }
    int32_t kind = qn_entity_kind_find(level->tables, name);
    if (kind < 0 || level->tables->entities[kind].transient) {
        return qn_json_fail(file, entity, "kind",
                            "%s has no entity kind \"%s\" that a level can place",
                            level->tables->game, name);
    }
    qn_placement *placed = qn_level_place(level, kind, qn_cell_at(0, 0, 0));
    return read_position(file, entity, level, &placed->at) &&
           read_named_values(file, entity, "fields", set_field, level);
}

static bool read_entities(const qn_json *file, qn_level *level) {
    const json_t *entities = json_object_get(file->root, "entities");
    if (entities && !json_is_array(entities)) {
        return qn_json_fail(file, file->root, "entities", "\"entities\" must be a list");
    }
    for (size_t i = 0; i < json_array_size(entities); i++) {
        if (!read_entity(file, json_array_get(entities, i), level)) {
            return false;
        }
    }
    qn_error cause;
    return qn_level_check(level, &cause) ||
           qn_json_fail(file, file->root, "entities", "%s", cause.message);
}

static bool read_art(const qn_json *file, qn_level *level) {
    json_t *art = json_object_get(file->root, "art");
    if (!art) {
        return true;
    }
    const char *reference = NULL;
    int shift[2] = {0};
    if (json_unpack(art, "{s:s,s?[ii]}", "file", &reference, "shift", &shift[0], &shift[1]) != 0 ||
        shift[0] != qn_clamp(shift[0], -QN_MAX_AREA, QN_MAX_AREA) ||
        shift[1] != qn_clamp(shift[1], -QN_MAX_AREA, QN_MAX_AREA)) {
        return qn_json_fail(file, file->root, "art",
                            "\"art\" needs a \"file\", and may have a \"shift\": [x, y]");
    }
    level->art.file = qn_path_tidy(qn_path_resolve(file->path, reference).text);
    level->art.shift = qn_cell_at(shift[0], shift[1], 0);
    return qn_json_expect_keys(file, art, ART_KEYS);
}

bool qn_level_load(qn_level *level, const qn_tables *tables, const char *path, qn_error *err) {
    qn_json file;
    if (!qn_json_open(&file, path, err)) {
        return false;
    }
    qn_level loaded = qn_level_empty(tables);
    bool ok = check_format(&file) && qn_json_expect_keys(&file, file.root, LEVEL_KEYS) &&
              read_header(&file, &loaded) && read_art(&file, &loaded) &&
              read_named_values(&file, file.root, "settings", set_setting, &loaded.settings) &&
              qn_level_read_cells(&file, &loaded) && read_entities(&file, &loaded);
    if (ok) {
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
    bool ok = check_format(&file);
    snprintf(out->text, sizeof out->text, "%s", string_member(file.root, "game"));
    qn_json_close(&file);
    return ok;
}
