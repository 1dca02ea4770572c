/* Lines, rectangles and floods of cells. */
#ifndef QUOIN_EDITOR_STROKES_H
#define QUOIN_EDITOR_STROKES_H

#include <quoin/grid.h>
#include <quoin/tables.h>

/* What a stroke paints: one tile, or a stamp that repeats from `origin`. */
typedef struct {
    qn_tile tile;
    const qn_grid *stamp; /* One cell deep, or NULL. Its empty cells paint nothing. */
    qn_cell origin;
} qn_ink;

/* The cells of the one copy of the ink's stamp that covers `cell`. */
qn_region qn_ink_block(const qn_ink *ink, qn_cell cell);

void qn_stroke_region(qn_grid *grid, qn_region region, const qn_ink *ink);
/* Includes both ends, and paints a whole stamp wherever it touches one. */
void qn_stroke_line(qn_grid *grid, qn_cell from, qn_cell to, const qn_ink *ink);
/* Paints the like cells that join `start` by their sides, at its height. */
void qn_stroke_flood(qn_grid *grid, const qn_tables *tables, qn_cell start, const qn_ink *ink);

#endif
