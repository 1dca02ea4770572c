/* How much work a mesher has done. */
#ifndef QUOIN_RENDER_MESHER_COUNTS_H
#define QUOIN_RENDER_MESHER_COUNTS_H

#include <quoin/mesher.h>

typedef struct {
    int64_t chunks_built; /* Since the mesher was made. */
    int32_t chunks_kept;
} qn_mesher_counts;

qn_mesher_counts qn_mesher_count(const qn_mesher *mesher);

#endif
