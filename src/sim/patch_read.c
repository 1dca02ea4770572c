/* Applies the lines of a recorded edit to a level. */
#include "sim/patch.h"
#include "world/file/format.h"
#include "world/level.h"
#include "world/tables.h"

#include <string.h>

typedef struct {
    qn_lines *lines;
    qn_level *level;
    int32_t layer; /* That "cells" lines write to. */
} patch;

static bool read_identity(patch *self) {
    qn_lines *lines = self->lines;
    qn_level *level = self->level;
    int32_t pinned = 0;
    uint64_t edition = 0;
    bool ok = qn_lines_unsigned(lines, &level->seed) &&
              qn_lines_int(lines, 1, INT32_MAX - 1, &level->number) &&
              qn_lines_int(lines, 0, 1, &pinned) && qn_lines_unsigned(lines, &edition);
    level->pinned = pinned;
    level->edition = (uint32_t)edition;
    return ok;
}

static bool assign(qn_lines *lines, qn_settings *settings, const char *name, const char *value) {
    qn_error cause;
    return qn_settings_set(settings, name, value, &cause) ||
           QN_LINES_FAIL(lines, "%s", cause.message);
}

bool qn_patch_read_setting(qn_lines *lines, qn_settings *settings) {
    const char *name = qn_lines_word(lines);
    return assign(lines, settings, name, qn_lines_rest(lines));
}

bool qn_patch_read_text_setting(qn_lines *lines, qn_settings *settings) {
    const char *name = qn_lines_word(lines);
    qn_string text;
    return qn_patch_read_text(lines, &text) && assign(lines, settings, name, qn_string_text(text));
}

static bool read_setting(patch *self) {
    return qn_patch_read_setting(self->lines, &self->level->settings);
}

static bool read_text_setting(patch *self) {
    return qn_patch_read_text_setting(self->lines, &self->level->settings);
}

static bool read_room(patch *self) {
    qn_cell *at = &self->level->site.origin;
    int32_t remembers = 0;
    const bool ok = qn_lines_int(self->lines, 0, 1, &remembers) &&
                    qn_lines_int(self->lines, -QN_MAX_AREA, QN_MAX_AREA, &at->x) &&
                    qn_lines_int(self->lines, -QN_MAX_AREA, QN_MAX_AREA, &at->y) &&
                    qn_lines_int(self->lines, -QN_MAX_AREA, QN_MAX_AREA, &at->z);
    self->level->remembers = remembers;
    return ok;
}

bool qn_patch_read_text(qn_lines *lines, qn_string *out) {
    const char *rest = qn_lines_rest(lines);
    json_t *text = qn_json_from_text(rest, strlen(rest));
    const bool ok = json_is_string(text);
    *out = qn_string_of(json_string_value(text));
    json_decref(text);
    return ok || QN_LINES_FAIL(lines, "a text in double quotes belongs here");
}

static bool read_name(patch *self) {
    return qn_patch_read_text(self->lines, &self->level->name);
}

static bool read_area(patch *self) {
    return qn_patch_read_text(self->lines, &self->level->site.area);
}

static bool read_art_room(patch *self) {
    return qn_patch_read_text(self->lines, &self->level->art.room);
}

static bool read_layer(patch *self) {
    const qn_tables *tables = self->level->tables;
    const char *name = qn_lines_word(self->lines);
    self->layer = qn_layer_find(tables, name);
    return self->layer >= 0 ||
           QN_LINES_FAIL(self->lines, "%s has no layer \"%s\"", tables->game, name);
}

static bool read_art(patch *self) {
    qn_lines *lines = self->lines;
    qn_level *level = self->level;
    bool ok = qn_lines_int(lines, -QN_MAX_AREA, QN_MAX_AREA, &level->art.shift.x) &&
              qn_lines_int(lines, -QN_MAX_AREA, QN_MAX_AREA, &level->art.shift.y);
    level->art.file = qn_path_format("%s", ok ? qn_lines_rest(lines) : "");
    return ok;
}

static bool read_cell(qn_lines *lines, qn_cell *cell) {
    return qn_lines_int(lines, 0, QN_MAX_SIDE, &cell->x) &&
           qn_lines_int(lines, 0, QN_MAX_SIDE, &cell->y) &&
           qn_lines_int(lines, 0, QN_MAX_SIDE, &cell->z);
}

static bool read_size(patch *self) {
    qn_lines *lines = self->lines;
    qn_level *level = self->level;
    qn_cell size;
    qn_error cause;
    qn_grid_free(&level->grid);
    for (int32_t i = 0; i < QN_MAX_LAYERS; i++) {
        qn_grid_free(&level->layers[i]);
    }
    return read_cell(lines, &size) && (qn_grid_create(&level->grid, size, &cause) ||
                                       QN_LINES_FAIL(lines, "%s", cause.message));
}

static bool read_cells(patch *self) {
    qn_lines *lines = self->lines;
    qn_level *level = self->level;
    qn_cell first;
    int32_t count = 0;
    int32_t kind = 0;
    int32_t value = 0;
    int32_t turn = 0;
    if (!read_cell(lines, &first) || !qn_lines_int(lines, 1, QN_MAX_SIDE, &count) ||
        !qn_lines_int(lines, 0, level->tables->cell_count - 1, &kind) ||
        !qn_lines_int(lines, 0, QN_MAX_TILE_VALUE, &value) ||
        (qn_lines_more(lines) && !qn_lines_int(lines, 0, QN_TURN_COUNT - 1, &turn))) {
        return false;
    }
    qn_region run = {first, {first.x + count - 1, first.y, first.z}};
    qn_grid_fill(qn_level_layer_mut(level, self->layer), run,
                 qn_tile_with_turn(qn_tile_make(kind, value), turn));
    return true;
}

static bool read_removal(patch *self) {
    qn_lines *lines = self->lines;
    qn_level *level = self->level;
    int32_t id = 0;
    bool ok = qn_lines_int(lines, 1, INT32_MAX, &id);
    qn_level_remove(level, (uint32_t)id);
    return ok;
}

/* Replaces the placement that has this one's id, or inserts it in order. */
static void put_placement(qn_level *level, const qn_placement *placed) {
    int32_t index = qn_level_find(level, placed->id);
    if (index < 0) {
        QN_RESERVE(level->placements, level->placements.count + 1);
        qn_placement *items = level->placements.items;
        for (index = level->placements.count++; index > 0 && items[index - 1].id > placed->id;
             index--) {
            items[index] = items[index - 1];
        }
    }
    level->placements.items[index] = *placed;
}

static bool read_entity(patch *self) {
    qn_error cause;
    qn_json file = {.err = &cause};
    const char *text = qn_lines_rest(self->lines);
    qn_buffer_append(&file.text, text, strlen(text));
    const qn_level_reader reader = {&file, self->level->tables, .lenient = true};
    qn_placement placed;
    bool ok = qn_json_parse(&file) && qn_placement_read(&reader, file.root, &placed);
    if (ok && (placed.kind < 0 || placed.id == 0)) {
        ok = qn_fail(&cause, NULL, 0, "the entity needs an id, and a kind that the game has");
    }
    if (ok) {
        put_placement(self->level, &placed);
    }
    qn_json_close(&file);
    return ok || QN_LINES_FAIL(self->lines, "%s", cause.message);
}

/* How version 1 gives an entity. */
static bool read_placement(patch *self) {
    qn_lines *lines = self->lines;
    qn_level *level = self->level;
    int32_t id = 0;
    if (!qn_lines_int(lines, 1, INT32_MAX, &id)) {
        return false;
    }
    const char *name = qn_lines_word(lines);
    qn_placement placed = {.id = (uint32_t)id, .kind = qn_entity_kind_find(level->tables, name)};
    if (placed.kind < 0) {
        return QN_LINES_FAIL(lines, "%s has no entity kind \"%s\"", level->tables->game, name);
    }
    bool ok = qn_lines_float(lines, &placed.at.x) && qn_lines_float(lines, &placed.at.y) &&
              qn_lines_float(lines, &placed.at.z);
    for (int32_t i = 0; ok && i < level->tables->entities[placed.kind].field_count; i++) {
        ok = qn_lines_float(lines, &placed.fields[i]);
    }
    put_placement(level, &placed);
    return ok;
}

static bool read_line(patch *self, const char *word) {
    static const struct {
        const char *word;
        bool (*read)(patch *self);
    } READERS[] = {
        {"cells", read_cells},       {"entity", read_entity},    {"place", read_placement},
        {"remove", read_removal},    {"set", read_setting},      {"size", read_size},
        {"layer", read_layer},       {"level", read_identity},   {"room", read_room},
        {"name", read_name},         {"area", read_area},        {"art", read_art},
        {"art-room", read_art_room}, {"text", read_text_setting}};
    for (int32_t i = 0; i < QN_COUNT(READERS); i++) {
        if (strcmp(word, READERS[i].word) == 0) {
            return READERS[i].read(self);
        }
    }
    return QN_LINES_FAIL(self->lines, "\"%s\" is not part of an edit", word);
}

bool qn_patch_read(qn_lines *lines, qn_level *level) {
    patch self = {lines, level, qn_tables_main_layer(level->tables)};
    while (qn_lines_next(lines)) {
        const char *word = qn_lines_word(lines);
        if (strcmp(word, "done") == 0) {
            qn_level_confine(level);
            return level->grid.chunks || QN_LINES_FAIL(lines, "the level has no size");
        }
        if (!read_line(&self, word)) {
            return false;
        }
    }
    return QN_LINES_FAIL(lines, "the file ends inside an edit");
}
