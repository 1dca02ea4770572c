/* Writes one cell or entity to a line. */
#include "import/map_level/edits.h"
#include "world/data/node_json.h"
#include "world/level.h"
#include "world/records.h"
#include "world/tables.h"

#include <inttypes.h>
#include <string.h>

qn_node qn_placement_box_node(const qn_placement *placed) {
    static const qn_field ROWS[] = {
        QN_FIELD(qn_placement, name),
        QN_FIELD(qn_placement, at, .min = -QN_MAX_AREA, .max = QN_MAX_AREA),
        QN_FIELD(qn_placement, size, .max = QN_MAX_SIDE),
        QN_FIELD(qn_placement, turn, .max = QN_TURN_COUNT - 1)};
    return qn_node_of(&(qn_struct){"entity", sizeof *placed, QN_TABLE(ROWS)}, placed);
}

typedef struct {
    qn_buffer *out;
    const char *comma; /* Before the next item of the open list. */
    bool is_utf8;
} writer;

static void open_list(writer *self, const char *key) {
    qn_buffer_print(self->out, ",\n  \"%s\": [", key);
    self->comma = "";
}

static void start_item(writer *self) {
    qn_buffer_print(self->out, "%s\n    ", self->comma);
    self->comma = ",";
}

static void close_list(writer *self) {
    qn_buffer_print(self->out, "%s]", self->comma[0] ? "\n  " : "");
}

/* Writes each member that differs, with `lead` before the first. Returns whether any did. */
static bool write_members(writer *self, const qn_node *before, const qn_node *after,
                          const char *lead) {
    bool any = false;
    for (int32_t i = 0; i < qn_node_count(after); i++) {
        const qn_node was = qn_node_child(before, i);
        const qn_node now = qn_node_child(after, i);
        if (memcmp(was.at, now.at, now.size) != 0 && now.row->group != QN_GROUP_PLAYER) {
            qn_buffer_print(self->out, "%s\"%s\": ", any ? ", " : lead, now.row->name);
            self->is_utf8 &= qn_node_write_json(&now, self->out);
            any = true;
        }
    }
    return any;
}

static void write_entity(writer *self, const qn_tables *tables, const qn_placement *before,
                         const qn_placement *after) {
    start_item(self);
    qn_buffer_print(self->out, "{\"id\": %" PRIu32 ", \"kind\": \"%s\"", after->id,
                    tables->entities[after->kind].name);
    const qn_node boxes[] = {qn_placement_box_node(before), qn_placement_box_node(after)};
    write_members(self, &boxes[0], &boxes[1], ", ");
    const qn_node fields[] = {qn_placement_node(tables, before), qn_placement_node(tables, after)};
    const bool has_fields = write_members(self, &fields[0], &fields[1], ", \"fields\": {");
    qn_buffer_print(self->out, has_fields ? "}}" : "}");
}

qn_placement *qn_placement_twin(const qn_level *level, const qn_placement *placed) {
    const int32_t index = qn_level_find(level, placed->id);
    qn_placement *twin = index >= 0 ? &level->placements.items[index] : NULL;
    return twin && twin->kind == placed->kind ? twin : NULL;
}

static void write_entities(writer *self, const qn_level *before, const qn_level *after) {
    open_list(self, "removed");
    for (int32_t i = 0; i < before->placements.count; i++) {
        const qn_placement *was = &before->placements.items[i];
        if (!qn_placement_twin(after, was)) {
            write_entity(self, after->tables, was, was);
        }
    }
    close_list(self);
    open_list(self, "changed");
    for (int32_t i = 0; i < after->placements.count; i++) {
        const qn_placement *now = &after->placements.items[i];
        const qn_placement *was = qn_placement_twin(before, now);
        if (was && !qn_placement_equal(was, now)) {
            write_entity(self, after->tables, was, now);
        }
    }
    close_list(self);
    open_list(self, "added");
    for (int32_t i = 0; i < after->placements.count; i++) {
        const qn_placement *now = &after->placements.items[i];
        if (!qn_placement_twin(before, now)) {
            const qn_placement usual = qn_placement_default(after->tables, now->kind);
            write_entity(self, after->tables, &usual, now);
        }
    }
    close_list(self);
}

static void write_cells(writer *self, const qn_level *before, const qn_level *after,
                        int32_t layer) {
    const qn_tables *tables = after->tables;
    const qn_grid *was = qn_level_layer(before, layer);
    const qn_grid *now = qn_level_layer(after, layer);
    const qn_cell size = after->grid.size;
    for (int32_t i = 0; was->hash != now->hash && i < size.x * size.y; i++) {
        const qn_cell cell = {i % size.x, i / size.x, 0};
        const qn_tile tile = qn_grid_get(now, cell);
        if (tile != qn_grid_get(was, cell)) {
            start_item(self);
            qn_buffer_print(self->out, "[\"%s\", %d, %d, \"%s\", %d, %d]",
                            tables->layer_count > 0 ? tables->layers[layer].name : "", cell.x,
                            cell.y, tables->cells[qn_tile_kind(tile)].name, qn_tile_value(tile),
                            qn_tile_turn(tile));
        }
    }
}

bool qn_edits_print(qn_buffer *out, const qn_level *before, const qn_level *after, qn_error *err) {
    if (!qn_cell_equal(before->grid.size, after->grid.size) ||
        !qn_cell_equal(before->art.shift, after->art.shift)) {
        return qn_fail(err, NULL, 0,
                       "the room is no longer the size of its map: undo that and resize the map, "
                       "or use Save as");
    }
    writer self = {out, .is_utf8 = true};
    qn_buffer_print(out,
                    "{\n  \"format\": \"" QN_EDITS_FORMAT "\",\n  \"version\": %d,\n"
                    "  \"game\": \"%s\"",
                    QN_EDITS_VERSION, after->tables->game);
    if (before->remembers != after->remembers) {
        qn_buffer_print(out, ",\n  \"remembers\": %s", after->remembers ? "true" : "false");
    }
    const qn_node settings[] = {qn_settings_node(&before->settings),
                                qn_settings_node(&after->settings)};
    if (write_members(&self, &settings[0], &settings[1], ",\n  \"settings\": {")) {
        qn_buffer_print(out, "}");
    }
    write_entities(&self, before, after);
    open_list(&self, "cells");
    for (int32_t layer = 0; layer < qn_tables_layer_count(after->tables); layer++) {
        write_cells(&self, before, after, layer);
    }
    close_list(&self);
    qn_buffer_print(out, "\n}\n");
    if (out->size > QN_MAX_FILE_BYTES) {
        return qn_fail(err, NULL, 0, "too much of the map has been painted over: use Save as");
    }
    return self.is_utf8 || qn_fail(err, NULL, 0, "a text is not UTF-8");
}
