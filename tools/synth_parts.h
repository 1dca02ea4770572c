/* What the synthesiser's files share. */
#ifndef QUOIN_TOOLS_SYNTH_PARTS_H
#define QUOIN_TOOLS_SYNTH_PARTS_H

#include "synth.h"

_Noreturn void synth_fail(const char *format, ...) QN_PRINTF(1, 2);

static inline float synth_or(float value, float fallback) {
    return value != 0 ? value : fallback;
}

static inline int32_t synth_frames(float seconds) {
    return (int32_t)roundf(seconds * SYNTH_RATE);
}

/* The frequency ratio of an interval. */
float synth_ratio(float semitones);

/* A two-pole state-variable filter. Zero is at rest. */
typedef struct {
    float band, low;
} synth_filter;

typedef struct {
    float low, high;
} synth_filtered;

synth_filtered synth_filter_run(synth_filter *filter, float sample, float hz, float resonance);

#endif
