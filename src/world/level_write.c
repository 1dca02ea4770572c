/* Writes the level file by hand, one row or entity to a line, so that an edit is a small diff. */
#include "world/level_format.h"

#include <quoin/file.h>
#include <quoin/number.h>

#include <inttypes.h>

/* Other tools read JSON numbers as doubles, which hold whole numbers up to this. */
static const uint64_t LARGEST_EXACT_NUMBER = (uint64_t)1 << 53;

typedef void row_writer(qn_buffer *out, const qn_tables *tables, const qn_tile *row, int32_t width);

static const char *quote_for(const qn_field *field) {
    return field->type == QN_FIELD_CHOICE || field->type == QN_FIELD_COLOR ? "\"" : "";
}

static bool write_settings(qn_buffer *out, const qn_settings *settings) {
    const char *comma = "";
    qn_buffer_print(out, "  \"settings\": {");
    for (int32_t i = 0; i < settings->tables->setting_count; i++) {
        const qn_field *field = &settings->tables->settings[i];
        if (field->group == QN_GROUP_PLAYER) {
            continue;
        }
        qn_field_text value = qn_setting_format(settings, i);
        qn_buffer_print(out, "%s\n    \"%s\": ", comma, field->name);
        comma = ",";
        if (field->type != QN_FIELD_TEXT) {
            qn_buffer_print(out, "%s%s%s", quote_for(field), value.text, quote_for(field));
        } else if (!qn_json_append_string(out, value.text)) {
            return false;
        }
    }
    qn_buffer_print(out, "\n  },\n");
    return true;
}

static void write_legend(qn_buffer *out, const qn_tables *tables) {
    qn_buffer_print(out, "  \"legend\": {");
    for (int32_t i = 0; i < tables->cell_count; i++) {
        qn_buffer_print(out, "%s\n    \"%c\": \"%s\"", i ? "," : "", tables->cells[i].symbol,
                        tables->cells[i].name);
    }
    qn_buffer_print(out, "\n  },\n");
}

static void write_symbols(qn_buffer *out, const qn_tables *tables, const qn_tile *row,
                          int32_t width) {
    char *symbols = qn_buffer_extend(out, (size_t)width);
    for (int32_t x = 0; x < width; x++) {
        symbols[x] = tables->cells[qn_tile_kind(row[x])].symbol;
    }
}

/* Leaves out the zeros that end the row. */
static void write_values(qn_buffer *out, const qn_tables *tables, const qn_tile *row,
                         int32_t width) {
    (void)tables;
    while (width > 0 && qn_tile_value(row[width - 1]) == 0) {
        width--;
    }
    char text[QN_MAX_SIDE * sizeof "255"];
    size_t size = 0;
    for (int32_t x = 0; x < width; x++) {
        int32_t value = qn_tile_value(row[x]);
        if (value >= 100) {
            text[size++] = (char)('0' + value / 100);
        }
        if (value >= 10) {
            text[size++] = (char)('0' + value / 10 % 10);
        }
        text[size++] = (char)('0' + value % 10);
        text[size++] = ' ';
    }
    qn_buffer_append(out, text, size > 0 ? size - 1 : 0);
}

/* Returns how many characters the rows hold. A grid one cell deep has no brackets for its layer. */
static size_t write_rows(qn_buffer *out, const qn_level *level, const char *key,
                         row_writer *write) {
    qn_cell size = level->grid.size;
    bool layered = size.z > 1;
    qn_tile row[QN_MAX_SIDE];
    size_t written = 0;
    qn_buffer_print(out, "  \"%s\": [", key);
    for (int32_t z = 0; z < size.z; z++) {
        qn_buffer_print(out, "%s%s", z ? "," : "", layered ? "\n    [" : "");
        for (int32_t y = 0; y < size.y; y++) {
            qn_grid_read_row(&level->grid, qn_cell_at(0, y, z), size.x, row);
            qn_buffer_print(out, "%s\n%s    \"", y ? "," : "", layered ? "  " : "");
            size_t start = out->size;
            write(out, level->tables, row, size.x);
            written += out->size - start;
            qn_buffer_append(out, "\"", 1);
        }
        qn_buffer_print(out, "%s", layered ? "\n    ]" : "");
    }
    qn_buffer_print(out, "\n  ],\n");
    return written;
}

static void write_fields(qn_buffer *out, const qn_entity_kind *kind, const float *values) {
    for (int32_t i = 0; i < kind->field_count; i++) {
        const qn_field *field = &kind->fields[i];
        qn_buffer_print(out, "%s\"%s\": ", i ? ", " : ", \"fields\": {", field->name);
        if (field->type == QN_FIELD_FLOAT) {
            qn_buffer_print(out, "%s", qn_number_format_float(values[i]).text);
        } else {
            qn_buffer_print(out, "%s%s%s", quote_for(field), qn_field_format(field, values[i]).text,
                            quote_for(field));
        }
    }
    qn_buffer_print(out, "%s", kind->field_count > 0 ? "}" : "");
}

static void write_entities(qn_buffer *out, const qn_level *level) {
    qn_buffer_print(out, "  \"entities\": [");
    for (int32_t i = 0; i < level->placements.count; i++) {
        const qn_placement *placed = &level->placements.items[i];
        const qn_entity_kind *kind = &level->tables->entities[placed->kind];
        qn_buffer_print(out, "%s\n    {\"kind\": \"%s\", \"at\": [%s, %s", i ? "," : "", kind->name,
                        qn_number_format_float(placed->at.x).text,
                        qn_number_format_float(placed->at.y).text);
        if (level->grid.size.z > 1 || placed->at.z != 0) {
            qn_buffer_print(out, ", %s", qn_number_format_float(placed->at.z).text);
        }
        qn_buffer_print(out, "]");
        write_fields(out, kind, placed->fields);
        qn_buffer_print(out, "}");
    }
    qn_buffer_print(out, "\n  ]\n");
}

static bool write_art(qn_buffer *out, const qn_level_art *art, const char *path) {
    qn_buffer_print(out, "  \"art\": {\"file\": ");
    bool ok = qn_json_append_string(out, qn_path_reference(path, art->file.text).text);
    qn_buffer_print(out, ", \"shift\": [%d, %d]},\n", art->shift.x, art->shift.y);
    return ok;
}

static bool write_level(qn_buffer *out, const qn_level *level, const char *path, qn_error *err) {
    const char *seed_quote = level->seed > LARGEST_EXACT_NUMBER ? "\"" : "";
    qn_buffer_print(out, "{\n  \"format\": \"" QN_LEVEL_FORMAT "\",\n  \"version\": %d,\n",
                    QN_LEVEL_VERSION);
    qn_buffer_print(out, "  \"game\": \"%s\",\n", level->tables->game);
    qn_buffer_print(out, "  \"seed\": %s%" PRIu64 "%s,\n", seed_quote, level->seed, seed_quote);
    qn_buffer_print(out, "  \"number\": %d,\n", level->number);
    if (!write_settings(out, &level->settings)) {
        return qn_fail(err, path, 0, "a text setting is not UTF-8");
    }
    if (level->art.file.text[0] && !write_art(out, &level->art, path)) {
        return qn_fail(err, path, 0, "the name of the level's map is not UTF-8");
    }
    write_legend(out, level->tables);
    write_rows(out, level, "cells", write_symbols);
    size_t without_values = out->size;
    if (write_rows(out, level, "values", write_values) == 0) {
        out->size = without_values;
    }
    write_entities(out, level);
    qn_buffer_print(out, "}\n");
    if (out->size > QN_MAX_FILE_BYTES) {
        return qn_fail(err, path, 0, "the level would be larger than the limit of %d MB",
                       QN_MAX_FILE_BYTES >> 20);
    }
    return true;
}

bool qn_level_save(const qn_level *level, const char *path, qn_error *err) {
    qn_buffer text = {0};
    bool ok =
        write_level(&text, level, path, err) && qn_file_write(path, text.bytes, text.size, err);
    qn_buffer_free(&text);
    return ok;
}
