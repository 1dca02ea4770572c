/* Ambient occlusion, from a flat copy of which cells around a chunk stop light. */
#ifndef QUOIN_RENDER_MESHER_OCCLUDERS_H
#define QUOIN_RENDER_MESHER_OCCLUDERS_H

#include "render/mesher/blocks.h"

#include <quoin/ray.h>

/* Zero is empty. */
typedef struct {
    float reach; /* In cells. */
    qn_region region;
    QN_ARRAY(qn_tile) stops_light; /* 0 or 1 for each cell of the region, x first. */
} qn_occluders;

/* Gets ready for points inside `bounds`. */
void qn_occluders_gather(qn_occluders *self, const qn_grid *grid, const qn_block_set *blocks,
                         qn_box bounds, float reach);
/* From 0 in the open to 1 in a corner. `surface` is a point and its normal. */
float qn_occluders_at(const qn_occluders *self, qn_ray surface);
void qn_occluders_free(qn_occluders *self);

#endif
