/* A box of cells as rows of bits, which is how the mesher reads a grid. */
#ifndef QUOIN_RENDER_MESHER_ROWS_H
#define QUOIN_RENDER_MESHER_ROWS_H

#include "render/cpu/wide_set.h"
#include "render/mesher/looks.h"

enum { QN_ROW_CELLS = 64 };

/* Cells along x, as a bit for each with the first lowest. What is off an enclosed grid is opaque.
 */
typedef struct {
    uint64_t drawn, opaque, stops_light, glows;
    uint64_t starts;   /* The first cell of each run of one look. */
    int32_t first_run; /* Index in `runs`. Rows that share it are equal. */
} qn_row_bits;

/* Zero is ready for use. */
typedef struct {
    QN_ARRAY(qn_row_bits) bits; /* Along y and then z. */
    QN_ARRAY(const qn_block_look *) runs;
} qn_rows;

/* Reads a region that is at most QN_ROW_CELLS along x, on the grid or off it. */
typedef void qn_rows_read_fn(qn_rows *rows, const qn_block_set *set, const qn_grid *grid,
                             qn_region region);
QN_WIDE_DECLARE(qn_rows_read_fn, qn_rows_read);

static inline void qn_rows_free(qn_rows *rows) {
    qn_free(rows->bits.items);
    qn_free(rows->runs.items);
}

static inline const qn_block_look *qn_look_in_row(const qn_rows *rows, const qn_row_bits *row,
                                                  int32_t x) {
    const int32_t runs_begun = __builtin_popcountll(row->starts << (QN_ROW_CELLS - 1 - x));
    return rows->runs.items[row->first_run + runs_begun - 1];
}

/* The lowest `count` bits, from none to all 64. */
static inline uint64_t qn_low_bits(int32_t count) {
    return count < QN_ROW_CELLS ? (UINT64_C(1) << count) - 1 : UINT64_MAX;
}

#endif
