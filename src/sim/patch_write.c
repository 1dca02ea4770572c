/* Writes how one level differs from another, as the lines of a recorded edit. */
#include "sim/patch.h"

#include <quoin/number.h>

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
        qn_buffer_print(patch->out, "  cells %d %d %d %d %d %d\n", first.x, first.y, first.z,
                        cell.x - first.x, qn_tile_kind(tile), qn_tile_value(tile));
    }
}

static void write_region(void *context, qn_region region) {
    for (int32_t z = region.min.z; z <= region.max.z; z++) {
        for (int32_t y = region.min.y; y <= region.max.y; y++) {
            write_row(context, qn_cell_at(region.min.x, y, z), region.max.x);
        }
    }
}

static void write_cells(qn_buffer *out, const qn_grid *before, const qn_grid *after) {
    cell_patch patch = {out, before, after};
    qn_grid seen = {0};
    qn_grid_copy(&seen, before);
    if (!qn_grid_sync(&seen, after, write_region, &patch)) {
        const qn_grid nothing = {0};
        patch.before = &nothing;
        qn_buffer_print(out, "  size %d %d %d\n", after->size.x, after->size.y, after->size.z);
        write_region(&patch, qn_grid_bounds(after));
    }
    qn_grid_free(&seen);
}

static void write_placement(qn_buffer *out, const qn_tables *tables, const qn_placement *placed) {
    const qn_entity_kind *kind = &tables->entities[placed->kind];
    qn_buffer_print(out, "  place %" PRIu32 " %s %s %s %s", placed->id, kind->name,
                    qn_number_format_float(placed->at.x).text,
                    qn_number_format_float(placed->at.y).text,
                    qn_number_format_float(placed->at.z).text);
    for (int32_t i = 0; i < kind->field_count; i++) {
        qn_buffer_print(out, " %s", qn_number_format_float(placed->fields[i]).text);
    }
    qn_buffer_print(out, "\n");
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
            write_placement(out, after->tables, placed);
        }
    }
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

void qn_patch_write_settings(qn_buffer *out, const char *indent, const qn_settings *before,
                             const qn_settings *after) {
    for (int32_t i = 0; i < after->tables->setting_count; i++) {
        if (!qn_setting_equal(before, after, i)) {
            qn_buffer_print(out, "%sset %s %s\n", indent, after->tables->settings[i].name,
                            qn_setting_format(after, i).text);
        }
    }
}

void qn_patch_write(qn_buffer *out, const qn_level *before, const qn_level *after) {
    if (before->seed != after->seed || before->number != after->number ||
        before->pinned != after->pinned || before->edition != after->edition) {
        qn_buffer_print(out, "  level %" PRIu64 " %d %d %" PRIu32 "\n", after->seed, after->number,
                        after->pinned, after->edition);
    }
    write_art(out, &before->art, &after->art);
    qn_patch_write_settings(out, "  ", &before->settings, &after->settings);
    write_cells(out, &before->grid, &after->grid);
    write_placements(out, before, after);
    qn_buffer_print(out, "  done\n");
}
