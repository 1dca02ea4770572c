/* Effects on whole clips. */
#include "synth_parts.h"

#include <quoin/memory.h>

/* Turns one dry frame into the effect's own output, in place. */
typedef void effect_step(void *state, float frame[2]);

/* A loop is run through once unheard, so that the effect's tail is ringing when it starts. */
static void apply(synth_clip *clip, effect_step *step, void *state, float dry, float wet) {
    for (int32_t i = 0; clip->loops && i < clip->frames; i++) {
        step(state, (float[2]){clip->samples[2 * i], clip->samples[2 * i + 1]});
    }
    for (int32_t i = 0; i < clip->frames; i++) {
        float *samples = clip->samples + 2 * i;
        float frame[2] = {samples[0], samples[1]};
        step(state, frame);
        samples[0] = dry * samples[0] + wet * frame[0];
        samples[1] = dry * samples[1] + wet * frame[1];
    }
}

typedef struct {
    synth_filter sides[2];
    float hz;
    bool keeps_low;
} stereo_filter;

static void filter_step(void *state, float frame[2]) {
    stereo_filter *filter = state;
    for (int32_t side = 0; side < 2; side++) {
        synth_filtered parts = synth_filter_run(&filter->sides[side], frame[side], filter->hz, 0);
        frame[side] = filter->keeps_low ? parts.low : parts.high;
    }
}

void synth_lowpass(synth_clip *clip, float hz) {
    apply(clip, filter_step, &(stereo_filter){.hz = hz, .keeps_low = true}, 0, 1);
}

void synth_highpass(synth_clip *clip, float hz) {
    apply(clip, filter_step, &(stereo_filter){.hz = hz}, 0, 1);
}

typedef struct {
    float *samples;
    int32_t length, at;
    float feedback;
    float dulled; /* The output with its highs taken off, as air and walls do. */
} delay_line;

static delay_line delay_new(int32_t length, float feedback) {
    return (delay_line){
        .samples = QN_NEW_ARRAY(float, length), .length = length, .feedback = feedback};
}

static float delay_read(delay_line *line) {
    line->dulled = qn_lerp(line->dulled, line->samples[line->at], 0.6F);
    return line->dulled;
}

static void delay_write(delay_line *line, float sample) {
    line->samples[line->at] = fabsf(sample) > 1e-12F ? sample : 0; /* Denormals are slow. */
    line->at = (line->at + 1) % line->length;
}

static void echo_step(void *state, float frame[2]) {
    delay_line *lines = state;
    float input = (frame[0] + frame[1]) / 2;
    frame[0] = delay_read(&lines[0]);
    frame[1] = delay_read(&lines[1]);
    delay_write(&lines[0], input + frame[1] * lines[1].feedback);
    delay_write(&lines[1], frame[0] * lines[0].feedback);
}

void synth_echo(synth_clip *clip, float delay, float feedback, float wet) {
    int32_t length = qn_max(synth_frames(delay), 1);
    delay_line lines[2] = {delay_new(length, feedback), delay_new(length, feedback)};
    apply(clip, echo_step, lines, 1, wet);
    qn_free(lines[0].samples);
    qn_free(lines[1].samples);
}

/* Primes, so that the reflections never line up. */
static const int32_t ROOM_DELAYS[] = {521, 709, 887, 1097, 1321, 1613, 1931, 2311};
enum { ROOM_LINES = QN_COUNT(ROOM_DELAYS) };

/* A feedback delay network: a Householder reflection scatters each line into all the others. */
static void reverb_step(void *state, float frame[2]) {
    delay_line *lines = state;
    float input[2] = {frame[0], frame[1]};
    float heard[ROOM_LINES];
    float sum = 0;
    frame[0] = frame[1] = 0;
    for (int32_t i = 0; i < ROOM_LINES; i++) {
        heard[i] = delay_read(&lines[i]) * lines[i].feedback;
        sum += heard[i];
        frame[i % 2] += heard[i] * (i % 4 < 2 ? 0.4F : -0.4F);
    }
    for (int32_t i = 0; i < ROOM_LINES; i++) {
        delay_write(&lines[i], input[i % 2] + heard[i] - 2 * sum / ROOM_LINES);
    }
}

void synth_reverb(synth_clip *clip, float seconds, float wet) {
    const float ln_1000 = 6.9F; /* A sound has died away at a thousandth of its level. */
    delay_line lines[ROOM_LINES];
    for (int32_t i = 0; i < ROOM_LINES; i++) {
        lines[i] = delay_new(ROOM_DELAYS[i],
                             qn_exp(-ln_1000 * (float)ROOM_DELAYS[i] / (seconds * SYNTH_RATE)));
    }
    apply(clip, reverb_step, lines, 1, wet);
    for (int32_t i = 0; i < ROOM_LINES; i++) {
        qn_free(lines[i].samples);
    }
}

void synth_normalize(synth_clip *clip, float peak) {
    float loudest = 0;
    for (int32_t i = 0; i < 2 * clip->frames; i++) {
        loudest = qn_maxf(loudest, fabsf(clip->samples[i]));
    }
    for (int32_t i = 0; loudest > 0 && i < 2 * clip->frames; i++) {
        clip->samples[i] *= peak / loudest;
    }
}
