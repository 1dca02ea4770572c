/* Carrying edits from one grid into another. */
#ifndef QUOIN_WORLD_GRID_EDITS_H
#define QUOIN_WORLD_GRID_EDITS_H

#include <quoin/grid.h>

/* Writes the cells in `region` of `from`, placed as if the first cell of `from` were at `corner`.
 */
void qn_grid_paste_region(qn_grid *grid, const qn_grid *from, qn_region region, qn_cell corner);
/* Writes into `grid` each cell in which `after` differs from `before`. All three have one size. */
void qn_grid_merge(qn_grid *grid, const qn_grid *before, const qn_grid *after);

#endif
