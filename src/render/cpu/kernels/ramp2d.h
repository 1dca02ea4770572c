/* Colours that change evenly down each column of a strip. */
#ifndef QUOIN_RENDER_CPU_KERNELS_RAMP2D_H
#define QUOIN_RENDER_CPU_KERNELS_RAMP2D_H

#include "render/cpu/kernels/paint2d.h"

enum { CHANNELS = 4, LEVEL_ONE = 256 };

/* Each premultiplied channel from the lowest byte up, in units of 1 / LEVEL_ONE. */
typedef float levels __attribute__((vector_size(CHANNELS * sizeof(float))));

WIDE_INLINE levels levels_of(qn_color color) {
    return (levels){color.b, color.g, color.r, UINT8_MAX} *
           ((float)color.a * ((float)LEVEL_ONE / UINT8_MAX));
}

/* In the same units. A level wraps around outside its range, and comes back unharmed. */
typedef struct {
    channels level, step;
} ramp;

WIDE_INLINE channels pair_up(const wfloat of[CHANNELS]) {
    return (channels){(wushort)ws_pair(wf_round(of[0]), wf_round(of[2])),
                      (wushort)ws_pair(wf_round(of[1]), wf_round(of[3]))};
}

WIDE_INLINE ramp ramp_of(const wfloat first[CHANNELS], const wfloat step[CHANNELS]) {
    const channels level = pair_up(first); /* With a half added, the upper bytes are rounded. */
    return (ramp){{level.even + LEVEL_ONE / 2, level.odd + LEVEL_ONE / 2}, pair_up(step)};
}

WIDE_INLINE void ramp_move(ramp *colors, wushort rows) {
    colors->level.even += colors->step.even * rows;
    colors->level.odd += colors->step.odd * rows;
}

/* Returns a row's pixels, and moves down to the next. */
WIDE_INLINE wint ramp_next(ramp *colors) {
    const wint pixels = (wint)(colors->level.even >> 8 | (colors->level.odd & 0xff00));
    ramp_move(colors, (wushort){0} + 1);
    return pixels;
}

#endif
