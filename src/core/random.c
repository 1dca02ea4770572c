/* The generator is SplitMix64: a counter, scrambled. */
#include <quoin/random.h>

#include <xxhash.h>

static const uint64_t GOLDEN_STEP = 0x9e3779b97f4a7c15U;

static uint64_t scramble(uint64_t bits) {
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111ebU;
    return bits ^ bits >> 31;
}

uint64_t qn_hash_mix(uint64_t a, uint64_t b) {
    return scramble(scramble(a + GOLDEN_STEP) + b);
}

uint64_t qn_hash_bytes(const void *bytes, size_t size, uint64_t seed) {
    return qn_hash_mix(seed, XXH3_64bits(bytes, size));
}

qn_rng qn_rng_seed(uint64_t seed) {
    return (qn_rng){scramble(seed + GOLDEN_STEP)};
}

uint32_t qn_rng_next(qn_rng *rng) {
    rng->state += GOLDEN_STEP;
    return (uint32_t)(scramble(rng->state) >> 32);
}

/* For a `bound` of 1 to 2^32. */
static uint32_t draw_below(qn_rng *rng, uint64_t bound) {
    if (bound > UINT32_MAX) {
        return qn_rng_next(rng);
    }
    /* Draws below this would make the low results more likely. */
    const uint32_t uneven = (0U - (uint32_t)bound) % (uint32_t)bound;
    uint32_t draw = qn_rng_next(rng);
    while (draw < uneven) {
        draw = qn_rng_next(rng);
    }
    return draw % (uint32_t)bound;
}

int32_t qn_rng_below(qn_rng *rng, int32_t bound) {
    return bound > 0 ? (int32_t)draw_below(rng, (uint64_t)bound) : 0;
}

int32_t qn_rng_range(qn_rng *rng, int32_t low, int32_t high) {
    const int64_t count = (int64_t)high - low + 1;
    return count > 0 ? (int32_t)(low + (int64_t)draw_below(rng, (uint64_t)count)) : low;
}

float qn_rng_float(qn_rng *rng, float low, float high) {
    float unit = (float)(qn_rng_next(rng) >> 8) / (1 << 24);
    return low + (high - low) * unit;
}

bool qn_rng_one_in(qn_rng *rng, int32_t n) {
    return qn_rng_below(rng, n) == 0;
}
