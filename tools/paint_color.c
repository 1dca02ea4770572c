/* Ramps, dithering and patterns. */
#include "paint.h"

#include <quoin/random.h>

enum { SHADOW_RGB = 0x140c30, SUNLIGHT_RGB = 0xfffbd8 };

/* How far toward shadow and sunlight the ends of a made ramp go. */
static const float RAMP_REACH = 0.55F;

qn_color paint_shade(qn_color color, float amount) {
    qn_color target = qn_rgb(amount < 0 ? SHADOW_RGB : SUNLIGHT_RGB);
    target.a = color.a;
    return qn_color_mix(color, target, qn_minf(fabsf(amount), 1));
}

paint_ramp paint_ramp_around(uint32_t middle, int32_t count) {
    paint_ramp ramp = {.count = qn_clamp(count, 2, PAINT_MAX_SHADES)};
    for (int32_t i = 0; i < ramp.count; i++) {
        float amount = qn_lerp(-RAMP_REACH, RAMP_REACH, (float)i / (float)(ramp.count - 1));
        qn_color shade = paint_shade(qn_rgb(middle), amount);
        ramp.rgb[i] = (uint32_t)(shade.r << 16 | shade.g << 8 | shade.b);
    }
    return ramp;
}

qn_color paint_ramp_at(const paint_ramp *ramp, float level) {
    return qn_rgb(ramp->rgb[qn_clamp(qn_floor(level * (float)ramp->count), 0, ramp->count - 1)]);
}

qn_color paint_ramp_dither(const paint_ramp *ramp, float level, int32_t x, int32_t y) {
    float position = qn_clampf(level, 0, 1) * (float)(ramp->count - 1);
    int32_t lower = qn_floor(position);
    return qn_rgb(ramp->rgb[lower + paint_dither(x, y, position - (float)lower)]);
}

bool paint_dither(int32_t x, int32_t y, float share) {
    static const float bayer[4][4] = {{0, 8, 2, 10}, {12, 4, 14, 6}, {3, 11, 1, 9}, {15, 7, 13, 5}};
    return share * 16 > bayer[y & 3][x & 3] + 0.5F;
}

float paint_speckle(uint64_t seed, int32_t x, int32_t y) {
    qn_rng rng = qn_rng_seed(qn_hash_mix(qn_hash_mix(seed, (uint64_t)x), (uint64_t)y));
    return qn_rng_float(&rng, 0, 1);
}

float paint_noise(const qn_image *image, uint64_t seed, int32_t x, int32_t y, int32_t features,
                  int32_t octaves) {
    float u = ((float)x + 0.5F) * (float)features / (float)image->width;
    float v = ((float)y + 0.5F) * (float)features / (float)image->height;
    return 0.5F + 0.5F * qn_noise_fractal(seed, u, v, features, octaves);
}
