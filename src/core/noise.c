/* The gradient noise of quoin/random.h. */
#include <quoin/maths.h>
#include <quoin/random.h>

/* Of length sqrt(2), which makes the noise span -1 to 1. */
static const qn_vec2 GRADIENTS[8] = {{1, 1},       {-1, 1},       {1, -1},      {-1, -1},
                                     {1.4142F, 0}, {-1.4142F, 0}, {0, 1.4142F}, {0, -1.4142F}};

static uint32_t wrap(int32_t value, int32_t period) {
    return (uint32_t)(period > 0 ? qn_wrap(value, period) : value);
}

/* What the lattice point (x, y) adds at `point`. */
static float slope(uint64_t seed, int32_t x, int32_t y, int32_t period, qn_vec2 point) {
    uint64_t hash = qn_hash_mix(seed, (uint64_t)wrap(x, period) << 32 | wrap(y, period));
    return qn_v2_dot(GRADIENTS[hash % 8], qn_v2_sub(point, qn_v2((float)x, (float)y)));
}

static float ease(float t) {
    return t * t * t * (t * (t * 6 - 15) + 10);
}

float qn_noise(uint64_t seed, float x, float y, int32_t period) {
    qn_vec2 point = {x, y};
    int32_t left = qn_floor(x);
    int32_t top = qn_floor(y);
    float across = ease(x - (float)left);
    float upper = qn_lerp(slope(seed, left, top, period, point),
                          slope(seed, left + 1, top, period, point), across);
    float lower = qn_lerp(slope(seed, left, top + 1, period, point),
                          slope(seed, left + 1, top + 1, period, point), across);
    return qn_lerp(upper, lower, ease(y - (float)top));
}

float qn_noise_fractal(uint64_t seed, float x, float y, int32_t period, int32_t octaves) {
    float sum = 0;
    float total_weight = 0;
    for (int32_t octave = 0; octave < octaves; octave++) {
        int32_t fineness = 1 << octave;
        float scale = (float)fineness;
        sum += qn_noise(seed + (uint64_t)octave, x * scale, y * scale, period * fineness) / scale;
        total_weight += 1 / scale;
    }
    return octaves > 0 ? sum / total_weight : 0;
}
