/* Writes how one level differs from another, as the lines of a recorded edit. */
#include "core/utf8.h"
#include "sim/patch.h"
#include "world/chunks.h"
#include "world/file/format.h"
#include "world/level.h"
#include "world/tables.h"

#include <inttypes.h>
#include <string.h>

typedef struct {
    qn_buffer *out;
    const qn_grid *before, *after;
} cell_patch;

/* Writes each run of like tiles that starts at a changed cell. */
static void write_row(const cell_patch *patch, qn_cell cell, int32_t last_x) {
    while (cell.x <= last_x) {
        qn_tile tile = qn_grid_get(patch->after, cell);
        qn_cell first = cell;
        cell.x++;
        if (tile == qn_grid_get(patch->before, first)) {
            continue;
        }
        while (cell.x <= last_x && qn_grid_get(patch->after, cell) == tile) {
            cell.x++;
        }
        qn_buffer_print(patch->out, "  cells %d %d %d %d %d %d", first.x, first.y, first.z,
                        cell.x - first.x, qn_tile_kind(tile), qn_tile_value(tile));
        qn_buffer_print(patch->out, qn_tile_turn(tile) ? " %d\n" : "\n", qn_tile_turn(tile));
    }
}

static void write_region(void *context, qn_region region) {
    for (int32_t z = region.min.z; z <= region.max.z; z++) {
        for (int32_t y = region.min.y; y <= region.max.y; y++) {
            write_row(context, qn_cell_at(region.min.x, y, z), region.max.x);
        }
    }
}

/* A grid of another size counts as empty, as does one with no cells. */
static void write_cells(qn_buffer *out, const qn_grid *before, const qn_grid *after, qn_cell size) {
    qn_grid blank = {0};
    qn_grid seen = {0};
    if (!qn_cell_equal(before->size, size) || !after->chunks) {
        qn_grid_create(&blank, size, NULL);
    }
    cell_patch patch = {out, qn_cell_equal(before->size, size) ? before : &blank,
                        after->chunks ? after : &blank};
    qn_grid_copy(&seen, patch.before);
    qn_grid_sync(&seen, patch.after, write_region, &patch);
    qn_grid_free(&seen);
    qn_grid_free(&blank);
}

static void write_layers(qn_buffer *out, const qn_level *before, const qn_level *after) {
    const qn_cell size = after->grid.size;
    const bool resized = !qn_cell_equal(before->grid.size, size);
    if (resized) {
        qn_buffer_print(out, "  size %d %d %d\n", size.x, size.y, size.z);
    }
    write_cells(out, &before->grid, &after->grid, size);
    for (int32_t i = 0; i < after->tables->layer_count; i++) {
        if (resized ? !qn_grid_is_blank(&after->layers[i])
                    : before->layers[i].hash != after->layers[i].hash) {
            qn_buffer_print(out, "  layer %s\n", after->tables->layers[i].name);
            write_cells(out, &before->layers[i], &after->layers[i], size);
        }
    }
}

static void write_placements(qn_buffer *out, const qn_level *before, const qn_level *after) {
    for (int32_t i = before->placements.count - 1; i >= 0; i--) {
        uint32_t id = before->placements.items[i].id;
        if (qn_level_find(after, id) < 0) {
            qn_buffer_print(out, "  remove %" PRIu32 "\n", id);
        }
    }
    for (int32_t i = 0; i < after->placements.count; i++) {
        const qn_placement *placed = &after->placements.items[i];
        int32_t old = qn_level_find(before, placed->id);
        if (old < 0 || !qn_placement_equal(&before->placements.items[old], placed)) {
            qn_buffer_print(out, "  entity ");
            qn_placement_print(out, after, placed);
            qn_buffer_print(out, "\n");
        }
    }
}

static void write_text(qn_buffer *out, const char *word, qn_string before, qn_string after) {
    if (!qn_string_equal(before, after)) {
        qn_buffer_print(out, "  %s ", word);
        if (!qn_json_append_string(out, qn_string_text(after))) {
            qn_buffer_print(out, "\"\"");
        }
        qn_buffer_print(out, "\n");
    }
}

static void write_room(qn_buffer *out, const qn_level *before, const qn_level *after) {
    const qn_cell at = after->site.origin;
    if (before->remembers != after->remembers || !qn_cell_equal(before->site.origin, at)) {
        qn_buffer_print(out, "  room %d %d %d %d\n", after->remembers, at.x, at.y, at.z);
    }
    write_text(out, "name", before->name, after->name);
    write_text(out, "area", before->site.area, after->site.area);
    write_text(out, "art-room", before->art.room, after->art.room);
}

/* A name that would not stay on its line is left out, and the replay shows the game's own art. */
static void write_art(qn_buffer *out, const qn_level_art *before, const qn_level_art *after) {
    const char *file = after->file.text;
    bool moved = file[0] && !qn_cell_equal(before->shift, after->shift);
    if (moved || strcmp(before->file.text, file) != 0) {
        qn_buffer_print(out, "  art %d %d %s\n", after->shift.x, after->shift.y,
                        strpbrk(file, "\r\n") ? "" : file);
    }
}

/* Text is quoted, which keeps the spaces around it, unless it is not UTF-8 and so cannot be. */
static void write_setting(qn_buffer *out, const char *indent, const qn_settings *settings,
                          int32_t index) {
    const qn_field *field = &settings->tables->settings[index];
    const char *text = qn_setting_text(settings, index);
    if (!qn_field_is_text(field)) {
        qn_buffer_print(out, "%sset %s %s", indent, field->name,
                        qn_setting_format(settings, index).text);
    } else if (qn_utf8_is_valid(text, strlen(text))) {
        qn_buffer_print(out, "%stext %s ", indent, field->name);
        qn_json_append_string(out, text);
    } else {
        qn_buffer_print(out, "%sset %s %s", indent, field->name, text);
    }
    qn_buffer_print(out, "\n");
}

void qn_patch_write_settings(qn_buffer *out, const char *indent, const qn_settings *before,
                             const qn_settings *after) {
    for (int32_t i = 0; i < after->tables->setting_count; i++) {
        if (!qn_setting_equal(before, after, i)) {
            write_setting(out, indent, after, i);
        }
    }
}

void qn_patch_write(qn_buffer *out, const qn_level *before, const qn_level *after) {
    if (before->seed != after->seed || before->number != after->number ||
        before->pinned != after->pinned || before->edition != after->edition) {
        qn_buffer_print(out, "  level %" PRIu64 " %d %d %" PRIu32 "\n", after->seed, after->number,
                        after->pinned, after->edition);
    }
    write_room(out, before, after);
    write_art(out, &before->art, &after->art);
    qn_patch_write_settings(out, "  ", &before->settings, &after->settings);
    write_layers(out, before, after);
    write_placements(out, before, after);
    qn_buffer_print(out, "  done\n");
}
