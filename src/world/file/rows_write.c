/* Writes cells as rows of symbols, one row to a line, so that an edit is a small diff. */
#include "world/chunks.h"
#include "world/file/format.h"
#include "world/tables.h"

#include <string.h>

static const char PAIR_DIGITS[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"
                                  "!#$%&'()*+,-./:;<=>?@[]^_`{|}~";

enum { PAIR_BASE = sizeof PAIR_DIGITS - 1, PAIR_COUNT = PAIR_BASE * PAIR_BASE };

static void mark_kinds(const qn_grid *grid, bool *used) {
    for (int32_t chunk = 0; chunk < qn_grid_chunk_total(grid); chunk++) {
        for (int32_t slot = 0; slot < QN_CHUNK_CELLS; slot++) {
            used[qn_tile_kind(grid->chunks[chunk][slot])] = true;
        }
    }
}

/* It follows from the name, so it stays as other kinds come into use. A pair of like characters
 * is left to the kind whose own symbol that is. */
static void choose_pair(char *symbol, const char *name, bool *taken) {
    uint64_t pair = qn_hash_bytes(name, strlen(name), 0) % PAIR_COUNT;
    while (taken[pair] || pair / PAIR_BASE == pair % PAIR_BASE) {
        pair = (pair + 1) % PAIR_COUNT;
    }
    taken[pair] = true;
    symbol[0] = PAIR_DIGITS[pair / PAIR_BASE];
    symbol[1] = PAIR_DIGITS[pair % PAIR_BASE];
}

qn_legend qn_legend_of(const qn_level *level) {
    const qn_tables *tables = level->tables;
    qn_legend legend = {1, qn_alloc((size_t)tables->cell_count, sizeof *legend.symbols)};
    bool used[QN_MAX_CELL_KINDS] = {false};
    bool taken[PAIR_COUNT] = {false};
    for (int32_t kind = 0; kind < tables->cell_count; kind++) {
        legend.width = tables->cells[kind].symbol ? legend.width : 2;
    }
    for (int32_t layer = 0; legend.width == 2 && layer < qn_tables_layer_count(tables); layer++) {
        mark_kinds(qn_level_layer(level, layer), used);
    }
    for (int32_t kind = 0; kind < tables->cell_count; kind++) {
        const qn_cell_kind *row = &tables->cells[kind];
        memset(legend.symbols[kind], row->symbol, sizeof legend.symbols[kind]);
        if (!row->symbol && used[kind]) {
            choose_pair(legend.symbols[kind], row->name, taken);
        }
    }
    return legend;
}

void qn_legend_print(qn_buffer *out, const qn_legend *legend, const qn_tables *tables) {
    const char *comma = "";
    qn_buffer_print(out, "  \"legend\": {");
    for (int32_t i = 0; i < tables->cell_count; i++) {
        if (legend->symbols[i][0]) {
            qn_buffer_print(out, "%s\n    \"%.*s\": \"%s\"", comma, legend->width,
                            legend->symbols[i], tables->cells[i].name);
            comma = ",";
        }
    }
    qn_buffer_print(out, "\n  },\n");
}

typedef void row_writer(qn_buffer *out, const qn_legend *legend, const qn_tile *row, int32_t width);

static void write_symbols(qn_buffer *out, const qn_legend *legend, const qn_tile *row,
                          int32_t width) {
    const size_t step = (size_t)legend->width;
    const qn_legend own = *legend;
    /* Both characters are written each time. If one is wanted, the next symbol covers the other. */
    char *text = qn_buffer_extend(out, (size_t)width * step);
    for (int32_t x = 0; x < width; x++, text += step) {
        memcpy(text, own.symbols[qn_tile_kind(row[x])], sizeof *own.symbols);
    }
    *text = '\0';
}

/* How much of a row is left without the zeros that end it. */
static int32_t used_width(const qn_tile *row, int32_t width, int32_t (*part)(qn_tile tile)) {
    while (width > 0 && part(row[width - 1]) == 0) {
        width--;
    }
    return width;
}

static void write_values(qn_buffer *out, const qn_legend *legend, const qn_tile *row,
                         int32_t width) {
    (void)legend;
    width = used_width(row, width, qn_tile_value);
    for (int32_t x = 0; x < width; x++) {
        char text[sizeof "65535"];
        size_t first = sizeof text;
        for (int32_t value = qn_tile_value(row[x]); value > 0 || first == sizeof text;
             value /= 10) {
            text[--first] = (char)('0' + value % 10);
        }
        if (x > 0) {
            text[--first] = ' ';
        }
        qn_buffer_append(out, text + first, sizeof text - first);
    }
}

static void write_turns(qn_buffer *out, const qn_legend *legend, const qn_tile *row,
                        int32_t width) {
    (void)legend;
    width = used_width(row, width, qn_tile_turn);
    char *digits = qn_buffer_extend(out, (size_t)width);
    for (int32_t x = 0; x < width; x++) {
        digits[x] = (char)('0' + qn_tile_turn(row[x]));
    }
}

/* A grid one cell deep has no brackets for its slice. */
static void write_rows(qn_buffer *out, const qn_legend *legend, const qn_grid *grid,
                       const char *indent, row_writer *write) {
    const bool deep = grid->size.z > 1;
    qn_tile row[QN_MAX_SIDE];
    qn_buffer_print(out, "[");
    for (int32_t z = 0; z < grid->size.z; z++) {
        if (deep) {
            qn_buffer_print(out, "%s\n%s  [", z ? "," : "", indent);
        }
        for (int32_t y = 0; y < grid->size.y; y++) {
            qn_grid_read_row(grid, qn_cell_at(0, y, z), grid->size.x, row);
            qn_buffer_print(out, "%s\n%s%s  \"", y ? "," : "", indent, deep ? "  " : "");
            write(out, legend, row, grid->size.x);
            qn_buffer_append(out, "\"", 1);
        }
        if (deep) {
            qn_buffer_print(out, "\n%s  ]", indent);
        }
    }
    qn_buffer_print(out, "\n%s]", indent);
}

/* Every bit that some cell has. */
static qn_tile bits_in(const qn_grid *grid) {
    qn_tile bits = 0;
    for (int32_t chunk = 0; chunk < qn_grid_chunk_total(grid); chunk++) {
        for (int32_t slot = 0; slot < QN_CHUNK_CELLS; slot++) {
            bits |= grid->chunks[chunk][slot];
        }
    }
    return bits;
}

void qn_rows_print(qn_buffer *out, const qn_legend *legend, const qn_grid *grid,
                   const char *indent) {
    const qn_tile bits = bits_in(grid);
    qn_buffer_print(out, "%s\"cells\": ", indent);
    write_rows(out, legend, grid, indent, write_symbols);
    if (qn_tile_value(bits) != 0) {
        qn_buffer_print(out, ",\n%s\"values\": ", indent);
        write_rows(out, legend, grid, indent, write_values);
    }
    if (qn_tile_turn(bits) != 0) {
        qn_buffer_print(out, ",\n%s\"turns\": ", indent);
        write_rows(out, legend, grid, indent, write_turns);
    }
}
