/* quoin/random.h: seeded random numbers, hashes and noise, the same on every machine. */
#ifndef QUOIN_RANDOM_H
#define QUOIN_RANDOM_H

#include <quoin/base.h>

QN_BEGIN_DECLS

/* A stream of random numbers. Safe to keep in game state. C leaves the order of arguments and
 * initialisers open, so draw each number in a statement of its own. */
typedef struct {
    uint64_t state;
} qn_rng;

qn_rng qn_rng_seed(uint64_t seed);
uint32_t qn_rng_next(qn_rng *rng);
/* From 0 to `bound` - 1, each equally likely; 0 if `bound` is not positive. */
int32_t qn_rng_below(qn_rng *rng, int32_t bound);
/* From `low` to `high`, both included. */
int32_t qn_rng_range(qn_rng *rng, int32_t low, int32_t high);
/* From `low` up to `high`. */
float qn_rng_float(qn_rng *rng, float low, float high);
/* True one time in `n`. */
bool qn_rng_one_in(qn_rng *rng, int32_t n);

/* Mixes two numbers into one, for keys, derived seeds and variety by position. */
uint64_t qn_hash_mix(uint64_t a, uint64_t b);
uint64_t qn_hash_bytes(const void *bytes, size_t size, uint64_t seed);

/* Smooth gradient noise from -1 to 1, with features one unit wide. It repeats every `period`
 * units on both axes, or never if `period` is 0. */
float qn_noise(uint64_t seed, float x, float y, int32_t period);
/* `octaves` layers of qn_noise, each twice as fine and half as strong; from -1 to 1. */
float qn_noise_fractal(uint64_t seed, float x, float y, int32_t period, int32_t octaves);

QN_END_DECLS
#endif
