/* Reads cells that are written as rows of symbols. */
#include "world/file/format.h"

#include <string.h>

typedef struct {
    const qn_json *file;
    const qn_tables *tables;
    int32_t symbol_width;
    /* The tile plus one, by a symbol's first and last character; zero for none. */
    qn_tile tiles[QN_SYMBOL_RANGE][QN_SYMBOL_RANGE];
    qn_tile row[QN_MAX_SIDE];
} row_reader;

static qn_tile *entry_of(row_reader *reader, char first, char last) {
    const bool is_ascii = (uint8_t)(first | last) < QN_SYMBOL_RANGE;
    return is_ascii ? &reader->tiles[(uint8_t)first][(uint8_t)last] : NULL;
}

static qn_tile entry_for(const row_reader *reader, int32_t kind) {
    return qn_tile_make(kind, reader->tables->cells[kind].min_value) + 1;
}

/* The game's own symbols, and over them those of the file's legend. */
static bool read_legend(row_reader *reader, json_t *root) {
    json_t *legend = json_object_get(root, "legend");
    if (legend && !json_is_object(legend)) {
        return qn_json_fail(reader->file, root, "legend", "\"legend\" must be an object");
    }
    void *first = json_object_iter(legend);
    reader->symbol_width = first && strlen(json_object_iter_key(first)) == 2 ? 2 : 1;
    for (int32_t kind = 0; kind < reader->tables->cell_count; kind++) {
        const char symbol = reader->tables->cells[kind].symbol;
        *entry_of(reader, symbol, symbol) = symbol ? entry_for(reader, kind) : 0;
    }
    for (void *at = first; at; at = json_object_iter_next(legend, at)) {
        const char *symbol = json_object_iter_key(at);
        const char *name = json_string_value(json_object_iter_value(at));
        const int32_t width = reader->symbol_width;
        qn_tile *entry =
            strlen(symbol) == (size_t)width ? entry_of(reader, symbol[0], symbol[width - 1]) : NULL;
        if (!entry || !name) {
            return qn_json_fail(reader->file, legend, symbol,
                                "a legend entry is one ASCII character, or two in all of them, "
                                "and a kind's name");
        }
        const int32_t kind = qn_cell_kind_find(reader->tables, name);
        if (kind < 0) {
            return qn_json_fail(reader->file, legend, symbol, "%s has no cell kind \"%s\"",
                                reader->tables->game, name);
        }
        *entry = entry_for(reader, kind);
    }
    return true;
}

static bool is_deep(const json_t *rows) {
    return json_is_array(json_array_get(rows, 0));
}

static json_t *slice_of(json_t *rows, int32_t z) {
    if (is_deep(rows)) {
        return json_array_get(rows, (size_t)z);
    }
    return z == 0 ? rows : NULL;
}

/* Returns how many of `count` symbols were in the legend. */
static inline int32_t look_up(row_reader *reader, const char *symbol, int32_t step, int32_t count) {
    for (int32_t x = 0; x < count; x++, symbol += step) {
        const qn_tile *entry = entry_of(reader, symbol[0], symbol[step - 1]);
        if (!entry || *entry == 0) {
            return x;
        }
        reader->row[x] = *entry - 1;
    }
    return count;
}

static bool read_symbols(row_reader *reader, const json_t *text, int32_t width) {
    const int32_t step = reader->symbol_width;
    const char *row = json_string_value(text);
    const int32_t length = (int32_t)json_string_length(text);
    const int32_t count = qn_min(length / step, width);
    const int32_t known =
        step == 1 ? look_up(reader, row, 1, count) : look_up(reader, row, 2, count);
    if (known < count) {
        const char *symbol = row + known * step;
        const bool is_ascii = entry_of(reader, symbol[0], symbol[step - 1]) != NULL;
        return qn_json_fail(reader->file, text, NULL,
                            "the symbol '%.*s' in column %d is not in the legend",
                            is_ascii ? step : 1, is_ascii ? symbol : "?", known);
    }
    if (length != width * step) {
        return qn_json_fail(reader->file, text, NULL,
                            "the row has %g cells but the first row has %d", (double)length / step,
                            width);
    }
    return true;
}

/* Reads the number at `*text` and moves past it. Returns too much for a tile if there is none. */
static int32_t take_value(const char **text) {
    const char *start = *text;
    int32_t value = 0;
    for (; **text >= '0' && **text <= '9' && value <= QN_MAX_TILE_VALUE; (*text)++) {
        value = value * 10 + **text - '0';
    }
    return *text > start ? value : QN_MAX_TILE_VALUE + 1;
}

static bool read_values(row_reader *reader, const json_t *text, int32_t width) {
    const char *next = json_string_value(text);
    for (int32_t x = 0; *(next += strspn(next, " ")); x++) {
        if (x == width) {
            return qn_json_fail(reader->file, text, NULL,
                                "the row has more values than its %d cells", width);
        }
        const qn_cell_kind *kind = &reader->tables->cells[qn_tile_kind(reader->row[x])];
        const int32_t value = take_value(&next);
        if (value > qn_cell_kind_max_value(kind) || (value > 0 && value < kind->min_value)) {
            return qn_json_fail(reader->file, text, NULL,
                                "the value of the %s in column %d must be from %d to %d",
                                kind->name, x, kind->min_value, qn_cell_kind_max_value(kind));
        }
        reader->row[x] = qn_tile_make(qn_tile_kind(reader->row[x]), qn_max(value, kind->min_value));
    }
    return true;
}

static bool read_turns(row_reader *reader, const json_t *text, int32_t width) {
    const char *digits = json_string_value(text);
    const size_t count = strlen(digits);
    if (count > (size_t)width || strspn(digits, "01234567") != count) {
        return qn_json_fail(reader->file, text, NULL,
                            "a row of turns is a digit from 0 to 7 for each of up to %d cells",
                            width);
    }
    for (size_t x = 0; x < count; x++) {
        reader->row[x] = qn_tile_with_turn(reader->row[x], digits[x] - '0');
    }
    return true;
}

static bool check_slice(const row_reader *reader, json_t *rows, int32_t z, int32_t height) {
    const json_t *slice = slice_of(rows, z);
    bool all_strings = true;
    for (size_t y = 0; y < json_array_size(slice); y++) {
        all_strings = all_strings && json_is_string(json_array_get(slice, y));
    }
    if (json_array_size(slice) != (size_t)height || !all_strings) {
        return qn_json_fail(reader->file, json_is_array(slice) ? slice : rows, NULL,
                            "layer %d must be %d rows, each a string", z, height);
    }
    return true;
}

static bool read_slice(row_reader *reader, const json_t *layer, qn_grid *grid, int32_t z) {
    static const struct {
        const char *key;
        bool (*read)(row_reader *reader, const json_t *text, int32_t width);
    } PARTS[] = {{"cells", read_symbols}, {"values", read_values}, {"turns", read_turns}};
    const json_t *slices[QN_COUNT(PARTS)];
    for (int32_t i = 0; i < QN_COUNT(PARTS); i++) {
        json_t *rows = json_object_get(layer, PARTS[i].key);
        if (rows && !check_slice(reader, rows, z, grid->size.y)) {
            return false;
        }
        slices[i] = slice_of(rows, z);
    }
    for (int32_t y = 0; y < grid->size.y; y++) {
        for (int32_t i = 0; i < QN_COUNT(PARTS); i++) {
            const json_t *text = json_array_get(slices[i], (size_t)y);
            if (text && !PARTS[i].read(reader, text, grid->size.x)) {
                return false;
            }
        }
        qn_grid_write_row(grid, qn_cell_at(0, y, z), grid->size.x, reader->row);
    }
    return true;
}

static bool read_grid(row_reader *reader, json_t *layer, qn_grid *grid) {
    json_t *cells = json_object_get(layer, "cells");
    const json_t *first = slice_of(cells, 0);
    const qn_cell size = {
        (int32_t)json_string_length(json_array_get(first, 0)) / reader->symbol_width,
        (int32_t)json_array_size(first), is_deep(cells) ? (int32_t)json_array_size(cells) : 1};
    if (size.x == 0) {
        return qn_json_fail(reader->file, layer, "cells",
                            "\"cells\" must list rows, each a string of symbols");
    }
    qn_error cause;
    bool ok = qn_grid_create(grid, size, &cause) ||
              qn_json_fail(reader->file, layer, "cells", "%s", cause.message);
    for (int32_t z = 0; ok && z < size.z; z++) {
        ok = read_slice(reader, layer, grid, z);
    }
    return ok;
}

bool qn_rows_read(const qn_level_reader *reader, json_t *root, json_t *layer, qn_grid *grid) {
    row_reader *rows = QN_NEW(row_reader);
    rows->file = reader->file;
    rows->tables = reader->tables;
    const bool ok = read_legend(rows, root) && read_grid(rows, layer, grid);
    qn_free(rows);
    return ok;
}
