/* Feet, doors, finds, and the noises that give the creatures away. */
#include "art.h"

/* A burst of noise whose colour darkens from `from_hz` to `to_hz`. */
static synth_patch scuff(float seconds, float from_hz, float to_hz, float volume) {
    return (synth_patch){.wave = SYNTH_NOISE,
                         .seconds = seconds,
                         .decay = seconds,
                         .volume = volume,
                         .lowpass = from_hz,
                         .end_lowpass = to_hz};
}

static synth_patch thud(float seconds, float hz) {
    return (synth_patch){.hz = hz, .end_hz = hz / 2, .seconds = seconds, .decay = seconds};
}

static synth_patch clink(float seconds, float hz) {
    return (synth_patch){.hz = hz,
                         .seconds = seconds,
                         .decay = seconds,
                         .volume = 0.5F,
                         .fm_ratio = 1.41F,
                         .fm_depth = 2,
                         .fm_decay = seconds};
}

typedef struct {
    float at;
    synth_patch patch;
} layer;

enum { MAX_LAYERS = 4 };

typedef struct {
    const char *file;
    float seconds, peak;
    layer layers[MAX_LAYERS];
} effect;

static void save_effects(const char *folder, const effect *effects, int32_t count) {
    for (int32_t i = 0; i < count; i++) {
        synth_clip clip = synth_new(effects[i].seconds);
        for (int32_t j = 0; j < MAX_LAYERS && effects[i].layers[j].patch.seconds > 0; j++) {
            synth_add(&clip, effects[i].layers[j].at, &effects[i].layers[j].patch);
        }
        synth_reverb(&clip, 0.7F * effects[i].seconds, 0.25F);
        synth_save_mono(&clip, folder, effects[i].file, effects[i].peak);
    }
}

static void make_body_sounds(const char *folder) {
    synth_patch squelch = {.wave = SYNTH_NOISE,
                           .seconds = 0.14F,
                           .decay = 0.16F,
                           .lowpass = 500,
                           .end_lowpass = 2400,
                           .resonance = 0.9F};
    synth_patch gasp = {.wave = SYNTH_NOISE,
                        .seconds = 0.12F,
                        .attack = 0.05F,
                        .release = 0.08F,
                        .volume = 0.4F,
                        .highpass = 700,
                        .lowpass = 1300,
                        .resonance = 0.7F};
    synth_patch wind = {.wave = SYNTH_NOISE,
                        .seconds = 0.9F,
                        .attack = 0.5F,
                        .lowpass = 300,
                        .end_lowpass = 1500,
                        .resonance = 0.7F,
                        .volume = 0.5F};
    const effect effects[] = {
        {"step.ogg",
         0.6F,
         0.5F,
         {{0, thud(0.07F, 110)},
          {0, scuff(0.05F, 2200, 500, 0.7F)},
          {0.06F, scuff(0.07F, 4200, 1200, 0.22F)}}},
        {"splash.ogg",
         0.6F,
         0.5F,
         {{0, thud(0.06F, 90)}, {0, squelch}, {0.12F, scuff(0.1F, 5000, 2500, 0.15F)}}},
        {"jump.ogg", 0.5F, 0.4F, {{0, scuff(0.08F, 2800, 900, 0.6F)}, {0.02F, gasp}}},
        {"land.ogg",
         0.8F,
         0.7F,
         {{0, thud(0.16F, 85)}, {0, scuff(0.12F, 1800, 300, 0.9F)}, {0.05F, thud(0.1F, 100)}}},
        {"fall.ogg",
         1.9F,
         0.8F,
         {{0, wind}, {0.9F, thud(0.5F, 70)}, {0.9F, scuff(0.25F, 2500, 200, 1.2F)}}},
        {"heart.ogg", 0.6F, 0.8F, {{0, thud(0.14F, 72)}, {0.2F, thud(0.12F, 62)}}},
    };
    save_effects(folder, effects, QN_COUNT(effects));
}

static void make_thing_sounds(const char *folder) {
    synth_patch creak = {.wave = SYNTH_SAW,
                         .hz = 38,
                         .end_hz = 95,
                         .seconds = 0.7F,
                         .attack = 0.1F,
                         .release = 0.1F,
                         .vibrato = 3,
                         .vibrato_hz = 7,
                         .highpass = 400,
                         .lowpass = 900,
                         .end_lowpass = 1500,
                         .resonance = 0.93F};
    synth_patch glug = {.hz = 190, .end_hz = 420, .seconds = 0.08F, .decay = 0.12F};
    const effect effects[] = {
        {"door.ogg",
         1.4F,
         0.55F,
         {{0, clink(0.06F, 420)}, {0.05F, creak}, {0.78F, thud(0.15F, 95)}}},
        {"locked.ogg",
         0.7F,
         0.55F,
         {{0, clink(0.09F, 510)},
          {0, thud(0.08F, 130)},
          {0.13F, clink(0.12F, 440)},
          {0.13F, thud(0.08F, 120)}}},
        {"key.ogg",
         1.2F,
         0.5F,
         {{0, clink(0.25F, 2100)}, {0.07F, clink(0.4F, 2790)}, {0.16F, clink(0.5F, 1980)}}},
        {"oil.ogg",
         0.8F,
         0.5F,
         {{0, clink(0.1F, 1500)}, {0.1F, glug}, {0.24F, glug}, {0.36F, glug}}},
        {"lantern.ogg",
         0.5F,
         0.4F,
         {{0, clink(0.04F, 900)}, {0.03F, scuff(0.25F, 1400, 300, 0.8F)}}},
    };
    save_effects(folder, effects, QN_COUNT(effects));
}

static void make_frights(const char *folder) {
    synth_patch shriek = {.wave = SYNTH_SAW,
                          .hz = 700,
                          .end_hz = 1350,
                          .sweep = 0.15F,
                          .seconds = 0.5F,
                          .attack = 0.05F,
                          .release = 0.3F,
                          .vibrato = 2,
                          .vibrato_hz = 31,
                          .fm_ratio = 0.37F,
                          .fm_depth = 3,
                          .drive = 3,
                          .lowpass = 3000,
                          .end_lowpass = 1200,
                          .resonance = 0.7F};
    synth_patch sting = {.wave = SYNTH_SAW,
                         .hz = 1245,
                         .seconds = 0.5F,
                         .decay = 1,
                         .release = 0.6F,
                         .detune = 1,
                         .tremolo = 0.6F,
                         .tremolo_hz = 13,
                         .lowpass = 3500,
                         .volume = 0.3F};
    const effect effects[] = {
        {"shriek.ogg", 1.5F, 0.65F, {{0, shriek}}},
        {"sting.ogg", 1.6F, 0.6F, {{0, sting}, {0, thud(0.9F, 65)}}},
    };
    save_effects(folder, effects, QN_COUNT(effects));
}

/* The listener clicks its teeth between rasping breaths. */
static void make_listener(const char *folder) {
    synth_clip loop = synth_new_loop(2.8F);
    synth_patch rasp = {.wave = SYNTH_NOISE,
                        .seconds = 0.7F,
                        .attack = 0.5F,
                        .release = 0.15F,
                        .tremolo = 0.7F,
                        .tremolo_hz = 34,
                        .highpass = 400,
                        .lowpass = 700,
                        .end_lowpass = 1300,
                        .resonance = 0.85F};
    synth_add(&loop, 0, &rasp);
    rasp.attack = 0.08F;
    rasp.decay = 1;
    rasp.end_lowpass = 350;
    synth_add(&loop, 0.95F, &rasp);
    for (int32_t i = 0; i < 11; i++) {
        synth_patch click = scuff(0.014F, 2600 - 90 * (float)i, 1500, 0.7F);
        click.resonance = 0.92F;
        synth_add(&loop, 1.8F + 0.045F * (float)i + 0.003F * (float)(i * i), &click);
    }
    synth_save_mono(&loop, folder, "listener.ogg", 0.7F);
}

/* The watcher is stone dragged over stone. */
static void make_watcher(const char *folder) {
    synth_clip loop = synth_new_loop(1.5F);
    synth_drone(&loop, &(synth_patch){.wave = SYNTH_NOISE,
                                      .hz = 700,
                                      .lowpass = 520,
                                      .resonance = 0.7F,
                                      .tremolo = 0.6F,
                                      .tremolo_hz = 2,
                                      .drive = 2});
    synth_drone(&loop, &(synth_patch){.wave = SYNTH_NOISE,
                                      .volume = 0.15F,
                                      .highpass = 1500,
                                      .lowpass = 2600,
                                      .tremolo = 0.9F,
                                      .tremolo_hz = 22});
    synth_save_mono(&loop, folder, "watcher.ogg", 0.7F);
}

static void make_torch(const char *folder) {
    const float seconds = 1.5F;
    synth_clip loop = synth_new_loop(seconds);
    synth_drone(&loop, &(synth_patch){
                           .wave = SYNTH_NOISE, .lowpass = 260, .tremolo = 0.4F, .tremolo_hz = 3});
    for (int32_t i = 0; i < 16; i++) {
        synth_patch crackle = scuff(0.008F, 5000, 2500, qn_rng_float(&loop.rng, 0.1F, 0.6F));
        synth_add(&loop, qn_rng_float(&loop.rng, 0, seconds), &crackle);
    }
    synth_save_mono(&loop, folder, "torch.ogg", 0.4F);
}

void make_effects(const char *folder) {
    make_body_sounds(folder);
    make_thing_sounds(folder);
    make_frights(folder);
    make_listener(folder);
    make_watcher(folder);
    make_torch(folder);
}
