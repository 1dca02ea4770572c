/* A colour's channels: as bytes, and from 0 to 1 in linear light, as glTF has them. */
#ifndef QUOIN_GEOMETRY_SRGB_H
#define QUOIN_GEOMETRY_SRGB_H

#include <quoin/maths.h>

/* From 0 to 1, with no change of curve. */
static inline uint8_t qn_level_to_byte(float level) {
    return level > 0 ? (uint8_t)lroundf(qn_minf(level, 1) * UINT8_MAX) : 0;
}

static inline uint8_t qn_linear_to_srgb(float linear) {
    return qn_level_to_byte(linear <= 0.0031308F ? 12.92F * linear
                                                 : 1.055F * powf(linear, 1 / 2.4F) - 0.055F);
}

static inline float qn_srgb_to_linear(uint8_t level) {
    const float share = (float)level / UINT8_MAX;
    return share <= 0.04045F ? share / 12.92F : powf((share + 0.055F) / 1.055F, 2.4F);
}

#endif
