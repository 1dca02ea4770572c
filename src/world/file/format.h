/* A level as JSON, for its own file and for the saved games and replays that hold one.
 * docs/formats.md describes it. */
#ifndef QUOIN_WORLD_FILE_FORMAT_H
#define QUOIN_WORLD_FILE_FORMAT_H

#include "core/json.h"

#include <quoin/level.h>

#define QN_LEVEL_FORMAT "quoin-level"

enum { QN_LEVEL_VERSION = 2 };

typedef struct {
    const qn_json *file;
    const qn_tables *tables;
    const char *holder; /* The path that references to other files start from. */
    /* It is from a saved game or a replay: take it as it was in play, less whatever the game has
     * since lost. */
    bool lenient;
} qn_level_reader;

/* `level` starts as qn_level_empty. Free it even after a failure. */
bool qn_level_read(const qn_level_reader *reader, json_t *object, qn_level *level);
/* With `packed`, even a small level's cells are. */
bool qn_level_print(qn_buffer *out, const qn_level *level, const char *holder, bool packed,
                    qn_error *err);

/* One entry of "entities". Its id is 0 if it has none, and its kind -1 if a lenient reader does
 * not know it. */
bool qn_placement_read(const qn_level_reader *reader, json_t *object, qn_placement *placed);
/* Fails if a text is not UTF-8. */
bool qn_placement_print(qn_buffer *out, const qn_level *level, const qn_placement *placed);

/* ---- Cells as rows of symbols ---- */

enum { QN_SYMBOL_RANGE = 128 };

/* The symbols of the kinds, which are one character each or two. */
typedef struct {
    int32_t width;
    char (*symbols)[2]; /* For each kind, or zero if it is not in the legend. Owned. */
} qn_legend;

qn_legend qn_legend_of(const qn_level *level);
void qn_legend_print(qn_buffer *out, const qn_legend *legend, const qn_tables *tables);
/* Appends the members "cells", "values" and "turns", each line starting with `indent`. */
void qn_rows_print(qn_buffer *out, const qn_legend *legend, const qn_grid *grid,
                   const char *indent);
/* Reads those members of `layer` into a new grid. The legend is that of `root`. */
bool qn_rows_read(const qn_level_reader *reader, json_t *root, json_t *layer, qn_grid *grid);

/* ---- Cells packed, as one object ---- */

void qn_packed_print(qn_buffer *out, const qn_tables *tables, const qn_grid *grid);
bool qn_packed_read(const qn_level_reader *reader, json_t *object, qn_grid *grid);

/* The greatest value that a file may give a cell of this kind. */
static inline int32_t qn_cell_kind_max_value(const qn_cell_kind *kind) {
    return kind->max_value > 0 ? kind->max_value : QN_MAX_TILE_VALUE;
}

#endif
