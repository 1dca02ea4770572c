/* Applies the lines of a recorded edit to a level. */
#include "sim/patch.h"

#include <string.h>

enum { MAX_TILE_VALUE = 255 };

static bool read_identity(qn_lines *lines, qn_level *level) {
    int32_t pinned = 0;
    uint64_t edition = 0;
    bool ok = qn_lines_unsigned(lines, &level->seed) &&
              qn_lines_int(lines, 1, INT32_MAX - 1, &level->number) &&
              qn_lines_int(lines, 0, 1, &pinned) && qn_lines_unsigned(lines, &edition);
    level->pinned = pinned;
    level->edition = (uint32_t)edition;
    return ok;
}

bool qn_patch_read_setting(qn_lines *lines, qn_settings *settings) {
    const char *name = qn_lines_word(lines);
    qn_error cause;
    return qn_settings_set(settings, name, qn_lines_rest(lines), &cause) ||
           QN_LINES_FAIL(lines, "%s", cause.message);
}

static bool read_setting(qn_lines *lines, qn_level *level) {
    return qn_patch_read_setting(lines, &level->settings);
}

static bool read_art(qn_lines *lines, qn_level *level) {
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

static bool read_size(qn_lines *lines, qn_level *level) {
    qn_cell size;
    qn_error cause;
    qn_grid_free(&level->grid);
    return read_cell(lines, &size) && (qn_grid_create(&level->grid, size, &cause) ||
                                       QN_LINES_FAIL(lines, "%s", cause.message));
}

static bool read_cells(qn_lines *lines, qn_level *level) {
    qn_cell first;
    int32_t count = 0;
    int32_t kind = 0;
    int32_t value = 0;
    if (!read_cell(lines, &first) || !qn_lines_int(lines, 1, QN_MAX_SIDE, &count) ||
        !qn_lines_int(lines, 0, level->tables->cell_count - 1, &kind) ||
        !qn_lines_int(lines, 0, MAX_TILE_VALUE, &value)) {
        return false;
    }
    qn_region run = {first, {first.x + count - 1, first.y, first.z}};
    qn_grid_fill(&level->grid, run, qn_tile_make(kind, value));
    return true;
}

static bool read_removal(qn_lines *lines, qn_level *level) {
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

static bool read_placement(qn_lines *lines, qn_level *level) {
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

static bool read_line(qn_lines *lines, const char *word, qn_level *level) {
    static const struct {
        const char *word;
        bool (*read)(qn_lines *lines, qn_level *level);
    } READERS[] = {{"cells", read_cells}, {"place", read_placement}, {"remove", read_removal},
                   {"set", read_setting}, {"size", read_size},       {"level", read_identity},
                   {"art", read_art}};
    for (int32_t i = 0; i < QN_COUNT(READERS); i++) {
        if (strcmp(word, READERS[i].word) == 0) {
            return READERS[i].read(lines, level);
        }
    }
    return QN_LINES_FAIL(lines, "\"%s\" is not part of an edit", word);
}

bool qn_patch_read(qn_lines *lines, qn_level *level) {
    while (qn_lines_next(lines)) {
        const char *word = qn_lines_word(lines);
        if (strcmp(word, "done") == 0) {
            qn_level_confine(level);
            return level->grid.chunks || QN_LINES_FAIL(lines, "the level has no size");
        }
        if (!read_line(lines, word, level)) {
            return false;
        }
    }
    return QN_LINES_FAIL(lines, "the file ends inside an edit");
}
