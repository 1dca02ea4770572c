/* Colours as tints, where all zero stands for none. */
#ifndef QUOIN_GEOMETRY_TINT_H
#define QUOIN_GEOMETRY_TINT_H

#include <quoin/maths.h>

#include <string.h>

static inline bool qn_color_is_zero(qn_color color) {
    return (color.r | color.g | color.b | color.a) == 0;
}

static inline bool qn_color_is_white(qn_color color) {
    return memcmp(&color, &(qn_color){255, 255, 255, 255}, sizeof color) == 0;
}

static inline qn_color qn_color_or_white(qn_color color) {
    return qn_color_is_zero(color) ? qn_rgb(0xffffff) : color;
}

static inline qn_color qn_color_multiply(qn_color a, qn_color b) {
    return (qn_color){(uint8_t)((a.r * b.r + 127) / 255), (uint8_t)((a.g * b.g + 127) / 255),
                      (uint8_t)((a.b * b.b + 127) / 255), (uint8_t)((a.a * b.a + 127) / 255)};
}

static inline qn_vec3 qn_color_to_v3(qn_color color) {
    return qn_v3((float)color.r / 255, (float)color.g / 255, (float)color.b / 255);
}

#endif
