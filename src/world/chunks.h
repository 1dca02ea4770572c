/* A grid chunk by chunk, for code that goes through all of it. */
#ifndef QUOIN_WORLD_CHUNKS_H
#define QUOIN_WORLD_CHUNKS_H

#include <quoin/grid.h>

/* A chunk is 32x32 cells in a flat grid and 16x16x4 in a deep one, x first. The chunks lie in that
 * order too, and their cells that are off the grid are zero. */
enum { QN_CHUNK_CELLS = 1024 };
static const qn_cell QN_FLAT_CHUNK_SHIFT = {5, 5, 0};
static const qn_cell QN_DEEP_CHUNK_SHIFT = {4, 4, 2};

/* What a grid has in place of each chunk that was never written. */
extern const qn_tile *const qn_blank_chunk;

static inline int32_t qn_grid_chunk_total(const qn_grid *grid) {
    return grid->chunk_count.x * grid->chunk_count.y * grid->chunk_count.z;
}

/* Whether all its cells are alike. */
bool qn_grid_chunk_is_even(const qn_grid *grid, int32_t index);
/* Writes a whole chunk, first clearing those of `tiles` that are off the grid. */
void qn_grid_write_chunk(qn_grid *grid, int32_t index, qn_tile *tiles);
/* Whether every cell is zero, as in a grid that has none. */
bool qn_grid_is_blank(const qn_grid *grid);

/* For an array of grids on the heap, which the first copy makes. */
void qn_layers_copy(qn_grid **to, const qn_grid *from, int32_t count);
void qn_layers_free(qn_grid *layers, int32_t count);
/* Adds each of `count` grids that is not blank to `hash`. */
uint64_t qn_layers_hash(uint64_t hash, const qn_grid *layers, int32_t count);

#endif
