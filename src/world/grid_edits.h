/* Carrying edits from one grid into another. */
#ifndef QUOIN_WORLD_GRID_EDITS_H
#define QUOIN_WORLD_GRID_EDITS_H

#include <quoin/grid.h>

/* As qn_grid_paste, for only the cells in `region` of `from`. */
void qn_grid_paste_region(qn_grid *grid, const qn_grid *from, qn_region region, qn_cell corner);
/* Writes into `grid` each cell in which `after` differs from `before`. All three have one size. */
void qn_grid_merge(qn_grid *grid, const qn_grid *before, const qn_grid *after);

/* Writes all of another grid, with its first cell at `corner`. */
void qn_grid_paste(qn_grid *grid, const qn_grid *from, qn_cell corner);

#endif
