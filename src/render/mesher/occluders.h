/* Which cells around a chunk stop light, as bits that a kernel can gather. */
#ifndef QUOIN_RENDER_MESHER_OCCLUDERS_H
#define QUOIN_RENDER_MESHER_OCCLUDERS_H

#include "render/mesher/rows.h"

/* A word holds 32 cells along x, and the next starts this many cells on. So any 17 cells in a row
 * lie within one word. */
enum { QN_OCCLUDER_SHIFT = 4, QN_OCCLUDER_STEP = 1 << QN_OCCLUDER_SHIFT };

/* Zero is empty. */
typedef struct {
    qn_region region;
    int32_t row_words, layer_words;
    QN_ARRAY(uint32_t) words; /* Along x, then y, then z. Cells off the grid are open. */
} qn_occluders;

/* `rows` is scratch. */
void qn_occluders_gather(qn_occluders *self, qn_rows *rows, const qn_block_set *blocks,
                         const qn_grid *grid, qn_region region);

#endif
