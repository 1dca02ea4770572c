/* Mixing looped sounds at assorted pitches. */
#include "bench.h"

#include <quoin/audio.h>
#include <quoin/random.h>

enum { RATE = 48000, TICK_FRAMES = RATE / QN_TICKS_PER_SECOND };

typedef struct {
    qn_mixer *mixer;
    qn_sound *hiss;
    int32_t voices;
    float out[2 * TICK_FRAMES];
} band;

static void *set_up(const bench_setting *setting, qn_error *err) {
    (void)err;
    qn_rng rng = qn_rng_seed(1);
    float *samples = QN_NEW_ARRAY(float, RATE);
    for (int32_t i = 0; i < RATE; i++) {
        samples[i] = qn_rng_float(&rng, -0.2F, 0.2F);
    }
    band *self = QN_NEW(band);
    self->mixer = qn_mixer_create(RATE);
    self->hiss = qn_sound_create((qn_sound_format){RATE, 1, RATE}, samples);
    self->voices = bench_count(setting, 6);
    qn_free(samples);
    return self;
}

static void mix_a_tick(void *context, int32_t sample) {
    (void)sample;
    band *self = context;
    for (int32_t voice = 1; voice <= self->voices; voice++) {
        const float share = (float)voice / (float)self->voices;
        qn_mixer_hold(self->mixer, (uint64_t)voice, self->hiss,
                      (qn_sound_style){.pitch = 0.5F + share, .pan = 2 * share - 1});
    }
    qn_mixer_end_tick(self->mixer);
    qn_mixer_render(self->mixer, self->out, TICK_FRAMES);
}

static void tear_down(void *context) {
    band *self = context;
    qn_mixer_destroy(self->mixer);
    qn_sound_destroy(self->hiss);
    qn_free(self);
}

const bench mixer_bench = {"mixer",
                           "Mix one tick's sound from 6 voices",
                           .set_up = set_up,
                           .step = mix_a_tick,
                           .tear_down = tear_down,
                           .has_large = true};
