/* What the scenes that are timed against other renderers have in common. */
#ifndef QUOIN_BENCH_REFERENCE_H
#define QUOIN_BENCH_REFERENCE_H

#include <quoin/base.h>

/* All their content comes from this hash, so that any renderer can rebuild the same pictures. */
static inline uint32_t reference_hash(int32_t a, int32_t b) {
    uint32_t bits = (uint32_t)a * 0x9e3779b1U + (uint32_t)b * 0x85ebca6bU + 1;
    bits ^= bits >> 16;
    bits *= 0x7feb352dU;
    bits ^= bits >> 15;
    bits *= 0x846ca68bU;
    return bits ^ bits >> 16;
}

#endif
