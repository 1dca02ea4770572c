/* The shapes that tools draw on a grid. */
#ifndef QUOIN_EDITOR_STROKES_H
#define QUOIN_EDITOR_STROKES_H

#include <quoin/grid.h>

void qn_stroke_line(qn_grid *grid, qn_cell from, qn_cell to, qn_tile tile);
/* Replaces the tiles like the one at `start` that join it by their sides, within its layer. */
void qn_stroke_flood(qn_grid *grid, qn_cell start, qn_tile tile);

#endif
