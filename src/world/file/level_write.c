/* Writes the level file by hand, one row or entity to a line, so that an edit is a small diff. */
#include "core/files.h"
#include "world/chunks.h"
#include "world/data/node_json.h"
#include "world/file/format.h"
#include "world/level.h"
#include "world/records.h"

#include <quoin/file.h>

#include <inttypes.h>

/* Nobody reads more cells than this, so they are packed. */
enum { MOST_CELLS_IN_ROWS = 512 * 512 };

static bool write_settings(qn_buffer *out, const qn_settings *settings) {
    const qn_node all = qn_settings_node(settings);
    const char *comma = "";
    bool ok = true;
    qn_buffer_print(out, "  \"settings\": {");
    for (int32_t i = 0; ok && i < qn_node_count(&all); i++) {
        const qn_node setting = qn_node_child(&all, i);
        if (setting.row->group != QN_GROUP_PLAYER) {
            qn_buffer_print(out, "%s\n    \"%s\": ", comma, setting.row->name);
            ok = qn_node_write_json(&setting, out);
            comma = ",";
        }
    }
    qn_buffer_print(out, "\n  },\n");
    return ok;
}

static bool write_room(qn_buffer *out, const qn_level *level) {
    const qn_cell at = level->site.origin;
    bool ok = true;
    if (level->remembers) {
        qn_buffer_print(out, "  \"remembers\": true,\n");
    }
    if (qn_string_text(level->site.area)[0]) {
        qn_buffer_print(out, "  \"site\": {\"area\": ");
        ok = qn_json_append_string(out, qn_string_text(level->site.area));
        qn_buffer_print(out, ", \"origin\": [%d, %d, %d]},\n", at.x, at.y, at.z);
    }
    return ok;
}

static bool write_art(qn_buffer *out, const qn_level_art *art, const char *holder) {
    qn_buffer_print(out, "  \"art\": {\"file\": ");
    bool ok = qn_json_append_string(out, qn_path_reference(holder, art->file.text).text);
    if (qn_string_text(art->room)[0]) {
        qn_buffer_print(out, ", \"room\": ");
        ok = qn_json_append_string(out, qn_string_text(art->room)) && ok;
    }
    if (art->cells_hash != 0) {
        qn_buffer_print(out, ", \"cells_hash\": \"%" PRIu64 "\"", art->cells_hash);
    }
    qn_buffer_print(out, ", \"shift\": [%d, %d]},\n", art->shift.x, art->shift.y);
    return ok;
}

/* With no legend, the cells are packed. */
static void write_grid(qn_buffer *out, const qn_tables *tables, const qn_legend *legend,
                       const qn_grid *grid, const char *indent) {
    if (legend->symbols) {
        qn_rows_print(out, legend, grid, indent);
    } else {
        qn_buffer_print(out, "%s\"cells\": ", indent);
        qn_packed_print(out, tables, grid);
    }
}

static void write_layers(qn_buffer *out, const qn_level *level, bool packed) {
    const qn_tables *tables = level->tables;
    const qn_cell size = level->grid.size;
    qn_legend legend = {0};
    if (!packed && size.x * size.y * size.z <= MOST_CELLS_IN_ROWS) {
        legend = qn_legend_of(level);
        qn_legend_print(out, &legend, tables);
    }
    write_grid(out, tables, &legend, &level->grid, "  ");
    bool any = false;
    for (int32_t i = 0; i < tables->layer_count; i++) {
        if (!qn_grid_is_blank(&level->layers[i])) {
            qn_buffer_print(out, ",\n%s    \"%s\": {\n", any ? "" : "  \"layers\": {\n",
                            tables->layers[i].name);
            write_grid(out, tables, &legend, &level->layers[i], "      ");
            qn_buffer_print(out, "\n    }");
            any = true;
        }
    }
    qn_buffer_print(out, "%s,\n", any ? "\n  }" : "");
    qn_free(legend.symbols);
}

static bool write_entities(qn_buffer *out, const qn_level *level, qn_error *err) {
    qn_buffer_print(out, "  \"entities\": [");
    for (int32_t i = 0; i < level->placements.count; i++) {
        const qn_placement *placed = &level->placements.items[i];
        if (placed->id < 1 || placed->id > QN_MAX_PLACEMENT_ID) {
            return qn_fail(err, NULL, 0, "a %s has the id %" PRIu32 ", which is not from 1 to %d",
                           level->tables->entities[placed->kind].name, placed->id,
                           QN_MAX_PLACEMENT_ID);
        }
        qn_buffer_print(out, "%s\n    ", i ? "," : "");
        if (!qn_placement_print(out, level, placed)) {
            return qn_fail(err, NULL, 0, "a text of the %s with id %" PRIu32 " is not UTF-8",
                           level->tables->entities[placed->kind].name, placed->id);
        }
    }
    qn_buffer_print(out, "\n  ]\n");
    return true;
}

bool qn_level_print(qn_buffer *out, const qn_level *level, const char *holder, bool packed,
                    qn_error *err) {
    const char *seed_quote = level->seed > QN_JSON_LARGEST_EXACT ? "\"" : "";
    qn_buffer_print(out, "{\n  \"format\": \"" QN_LEVEL_FORMAT "\",\n  \"version\": %d,\n",
                    QN_LEVEL_VERSION);
    qn_buffer_print(out, "  \"game\": \"%s\",\n", level->tables->game);
    qn_buffer_print(out, "  \"seed\": %s%" PRIu64 "%s,\n", seed_quote, level->seed, seed_quote);
    qn_buffer_print(out, "  \"number\": %d,\n", level->number);
    if (!write_room(out, level) || !write_settings(out, &level->settings)) {
        return qn_fail(err, NULL, 0, "a text setting is not UTF-8");
    }
    if (level->art.file.text[0] && !write_art(out, &level->art, holder)) {
        return qn_fail(err, NULL, 0, "the name of the level's map is not UTF-8");
    }
    write_layers(out, level, packed);
    if (!write_entities(out, level, err)) {
        return false;
    }
    qn_buffer_print(out, "}\n");
    return out->size <= QN_MAX_FILE_BYTES ||
           qn_fail(err, NULL, 0, "the level would be larger than the limit of %d MB",
                   QN_MAX_FILE_BYTES >> 20);
}

bool qn_level_save(const qn_level *level, const char *path, qn_error *err) {
    qn_buffer text = {0};
    qn_error cause;
    const bool ok = qn_level_print(&text, level, path, false, &cause)
                        ? qn_file_write(path, text.bytes, text.size, err)
                        : qn_fail(err, path, 0, "%s", cause.message);
    qn_buffer_free(&text);
    return ok;
}
