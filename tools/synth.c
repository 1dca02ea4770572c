/* Clips, and the tones that are added to them. */
#include "synth_parts.h"

#include <quoin/memory.h>

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

static const float WOBBLE_HZ = 5.5F;
static const float DECAY_RATE = 3; /* e^-3 leaves 5%. */

void synth_fail(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fputs("synth: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    exit(EXIT_FAILURE);
}

synth_clip synth_new(float seconds) {
    int32_t frames = qn_max(synth_frames(seconds), 1);
    return (synth_clip){
        .samples = QN_NEW_ARRAY(float, 2 * frames), .frames = frames, .rng = qn_rng_seed(1)};
}

synth_clip synth_new_loop(float seconds) {
    synth_clip clip = synth_new(seconds);
    clip.loops = true;
    return clip;
}

void synth_free(synth_clip *clip) {
    qn_free(clip->samples);
    *clip = (synth_clip){0};
}

static void add_frame(synth_clip *clip, int32_t frame, float left, float right) {
    if (clip->loops) {
        frame %= clip->frames;
    }
    if (frame >= 0 && frame < clip->frames) {
        clip->samples[2 * frame] += left;
        clip->samples[2 * frame + 1] += right;
    }
}

float synth_ratio(float semitones) {
    const float ln_2 = 0.69314718F;
    return qn_exp(semitones / 12 * ln_2);
}

synth_filtered synth_filter_run(synth_filter *filter, float sample, float hz, float resonance) {
    /* A Pade approximant of the tangent that maps the cut-off into sampled time. */
    float angle = QN_PI * qn_minf(hz / SYNTH_RATE, 0.45F);
    float g = angle * (15 - angle * angle) / (15 - 6 * angle * angle);
    float damping = sqrtf(2) * (1 - resonance);
    float high = (sample - (damping + g) * filter->band - filter->low) / (1 + g * (damping + g));
    float band = g * high + filter->band;
    float low = g * band + filter->low;
    filter->band = g * high + band;
    filter->low = g * band + low;
    return (synth_filtered){low, high};
}

enum { STRING_CAPACITY = 2048 };

typedef struct {
    float phase, fm_phase; /* In cycles. */
    float held_noise;
    int32_t age; /* In frames. */
    float string[STRING_CAPACITY];
    synth_filter lowpass, highpass;
} oscillator;

static float fraction(float value) {
    return value - floorf(value);
}

/* Rounds off the jump of a saw or square wave at phase 0, which would otherwise alias. */
static float soften_edge(float phase, float step) {
    if (phase < step) {
        float after = 1 - phase / step;
        return -after * after;
    }
    if (phase > 1 - step) {
        float before = 1 - (1 - phase) / step;
        return before * before;
    }
    return 0;
}

/* Karplus and Strong's string: a burst of noise circles in a delay that dulls it on each lap. */
static float pluck(oscillator *osc, float step, qn_rng *rng) {
    float period = qn_clampf(1 / step - 0.5F, 2, STRING_CAPACITY - 3);
    int32_t whole = (int32_t)period;
    float past[3];
    for (int32_t i = 0; i < 3; i++) {
        past[i] = osc->string[(osc->age + STRING_CAPACITY - whole - i) % STRING_CAPACITY];
    }
    float sample = 0.499F * qn_lerp(past[0] + past[1], past[1] + past[2], fraction(period));
    if (osc->age < whole) {
        sample += qn_rng_float(rng, -0.6F, 0.6F) + 0.7F * qn_sin(QN_TAU * osc->phase);
    }
    osc->string[osc->age % STRING_CAPACITY] = sample;
    return sample;
}

static float waveform(oscillator *osc, const synth_patch *patch, float phase, float step,
                      qn_rng *rng) {
    float duty = synth_or(patch->duty, 0.5F);
    switch (patch->wave) {
    case SYNTH_SINE:
        return qn_sin(QN_TAU * phase);
    case SYNTH_TRIANGLE:
        return 1 - 4 * fabsf(fraction(phase + 0.25F) - 0.5F);
    case SYNTH_SQUARE:
        return 2 * (phase < duty ? 1 - duty : -duty) + soften_edge(phase, step) -
               soften_edge(fraction(phase - duty), step);
    case SYNTH_SAW:
        return 2 * phase - 1 - soften_edge(phase, step);
    case SYNTH_NOISE:
        if (step <= 0 || osc->phase < step) {
            osc->held_noise = qn_rng_float(rng, -1, 1);
        }
        return osc->held_noise;
    case SYNTH_STRING:
        return pluck(osc, step, rng);
    }
    return 0;
}

/* Moves by equal ratios in equal times, as the ear expects of a pitch. */
static float glide(float from, float to, float progress) {
    if (from <= 0 || to <= 0) {
        return from;
    }
    return from * powf(to / from, qn_minf(progress, 1));
}

static float dying(float time, float decay) {
    return decay > 0 ? qn_exp(-DECAY_RATE * time / decay) : 1;
}

static float release_time(const synth_patch *patch) {
    return synth_or(patch->release, 0.02F);
}

static float envelope(const synth_patch *patch, float time) {
    float attack = synth_or(patch->attack, 0.002F);
    float level = time < attack ? time / attack
                                : qn_lerp(patch->sustain, 1, dying(time - attack, patch->decay));
    float left = qn_clampf(1 - (time - patch->seconds) / release_time(patch), 0, 1);
    if (patch->tremolo > 0) {
        level *= 1 - patch->tremolo * 0.5F *
                         (1 - qn_cos(QN_TAU * synth_or(patch->tremolo_hz, WOBBLE_HZ) * time));
    }
    return level * left * left;
}

static float next_sample(oscillator *osc, const synth_patch *patch, float tuning, qn_rng *rng) {
    float time = (float)osc->age / SYNTH_RATE;
    float hz =
        tuning * glide(patch->hz, patch->end_hz, time / synth_or(patch->sweep, patch->seconds));
    if (patch->vibrato > 0) {
        hz *= synth_ratio(patch->vibrato *
                          qn_sin(QN_TAU * synth_or(patch->vibrato_hz, WOBBLE_HZ) * time));
    }
    float step = hz / SYNTH_RATE;
    float phase = osc->phase;
    if (patch->fm_depth > 0) {
        float bend =
            patch->fm_depth * dying(time, patch->fm_decay) * qn_sin(QN_TAU * osc->fm_phase);
        phase = fraction(phase + bend / QN_TAU);
    }
    float sample = waveform(osc, patch, phase, step, rng);
    osc->phase = fraction(osc->phase + step);
    osc->fm_phase = fraction(osc->fm_phase + step * synth_or(patch->fm_ratio, 1));
    osc->age++;

    sample *= (1 + patch->drive) / (1 + patch->drive * fabsf(sample));
    if (patch->lowpass > 0) {
        float cutoff = glide(patch->lowpass, patch->end_lowpass, time / patch->seconds);
        sample = synth_filter_run(&osc->lowpass, sample, cutoff, patch->resonance).low;
    }
    if (patch->highpass > 0) {
        sample = synth_filter_run(&osc->highpass, sample, patch->highpass, 0).high;
    }
    return sample * envelope(patch, time);
}

static void add_copy(synth_clip *clip, float at, const synth_patch *patch, float tuning, float pan,
                     float volume) {
    float left = volume * sqrtf(1 - qn_clampf(pan, -1, 1));
    float right = volume * sqrtf(1 + qn_clampf(pan, -1, 1));
    int32_t first = synth_frames(at);
    int32_t frames = synth_frames(patch->seconds + release_time(patch));
    oscillator osc = {0};
    for (int32_t i = 0; i < frames; i++) {
        float sample = next_sample(&osc, patch, tuning, &clip->rng);
        add_frame(clip, first + i, sample * left, sample * right);
    }
}

void synth_add(synth_clip *clip, float at, const synth_patch *patch) {
    if (patch->seconds <= 0 || (patch->hz <= 0 && patch->wave != SYNTH_NOISE)) {
        synth_fail("the tone at %.2f s needs `seconds` and `hz`", (double)at);
    }
    float volume = synth_or(patch->volume, 1);
    if (patch->detune > 0) {
        const float spread = 0.6F;
        add_copy(clip, at, patch, synth_ratio(-patch->detune / 2), patch->pan - spread,
                 volume * 0.6F);
        add_copy(clip, at, patch, synth_ratio(patch->detune / 2), patch->pan + spread,
                 volume * 0.6F);
    } else {
        add_copy(clip, at, patch, 1, patch->pan, volume);
    }
}

void synth_drone(synth_clip *clip, const synth_patch *patch) {
    /* The tone settles for one lap. Its third lap then fades out under the start of its second. */
    float lap = (float)clip->frames / SYNTH_RATE;
    synth_patch steady = *patch;
    steady.seconds = 3 * lap;
    steady.hz = roundf(patch->hz * lap) / lap; /* Whole cycles, so that the laps are in phase. */
    synth_clip laps = synth_new(steady.seconds);
    laps.rng = qn_rng_seed(qn_rng_next(&clip->rng));
    synth_add(&laps, 0, &steady);
    int32_t count = 2 * clip->frames;
    for (int32_t i = 0; i < count; i++) {
        float in = qn_minf(4 * (float)(i - i % 2) / (float)count, 1);
        float out = 1 - in;
        if (patch->wave == SYNTH_NOISE) { /* Unrelated signals add by power. */
            in = sqrtf(in);
            out = sqrtf(out);
        }
        clip->samples[i] += in * laps.samples[count + i] +
                            out * laps.samples[qn_min(2 * count + i, 2 * laps.frames - 1)];
    }
    synth_free(&laps);
}
