/* The title's lullaby, the whispers, and the chords of winning and dying. */
#include "art.h"

static void make_title(const char *folder) {
    const float bpm = 72;
    synth_clip tune = synth_new_loop(24 * 60 / bpm);
    synth_patch box = synth_instrument(SYNTH_MUSIC_BOX);
    box.vibrato = 0.18F;
    box.vibrato_hz = 0.9F;
    synth_play(&tune, &(synth_track){
                          .patch = box,
                          .bpm = bpm,
                          .volume = 0.5F,
                          .pan = 0.2F,
                          .notes = "D5:3 F5 A5:2 | G#5:4 E5:2 | F5:3 D5 Bb4:2 | C#5:6 |"
                                   "D5:3 F5 Bb5:2 | A5:3 G#5 F5:2 | Eb5:2 D5:2 C#5:2 | G#4:4 . ."});
    synth_play(&tune,
               &(synth_track){.patch = synth_instrument(SYNTH_PAD),
                              .bpm = bpm,
                              .volume = 0.3F,
                              .gate = 1,
                              .notes = "D2+A2+F3:12 Bb1+F2+C#3:12 G1+D3+Bb3:12 A1+Eb3+G#3:12"});
    synth_drone(
        &tune,
        &(synth_patch){
            .wave = SYNTH_SINE, .hz = 36.7F, .volume = 0.2F, .tremolo = 0.5F, .tremolo_hz = 0.2F});
    synth_echo(&tune, 45 / bpm, 0.4F, 0.3F);
    synth_reverb(&tune, 4, 0.45F);
    synth_lowpass(&tune, 2800);
    synth_save_mono(&tune, folder, "title.ogg", 0.6F);
}

/* Breath shaped by the three resonances of a vowel, gliding into the next. */
static void whisper_syllable(synth_clip *clip, float at, float seconds, float pan, float volume) {
    static const float vowels[][3] = {{800, 1200, 2600},
                                      {350, 2300, 3100},
                                      {550, 1850, 2600},
                                      {480, 850, 2500},
                                      {380, 1000, 2300}};
    const float *from = vowels[qn_rng_below(&clip->rng, QN_COUNT(vowels))];
    const float *to = vowels[qn_rng_below(&clip->rng, QN_COUNT(vowels))];
    synth_patch breath = {.wave = SYNTH_NOISE,
                          .seconds = seconds,
                          .pan = pan,
                          .attack = 0.05F,
                          .release = 0.09F,
                          .resonance = 0.93F};
    for (int32_t formant = 0; formant < 3; formant++) {
        breath.lowpass = from[formant];
        breath.end_lowpass = to[formant];
        breath.highpass = from[formant];
        breath.volume = volume / (float)(1 + formant);
        synth_add(clip, at + 0.06F, &breath);
    }
    if (!qn_rng_one_in(&clip->rng, 3)) {
        float hiss = qn_rng_float(&clip->rng, 2800, 6000);
        float length = qn_rng_float(&clip->rng, 0.02F, 0.13F);
        synth_add(clip, at - length / 2,
                  &(synth_patch){.wave = SYNTH_NOISE,
                                 .seconds = length,
                                 .volume = 0.4F * volume,
                                 .pan = pan,
                                 .attack = length / 2,
                                 .release = 0.05F,
                                 .highpass = hiss,
                                 .lowpass = 1.25F * hiss,
                                 .resonance = 0.6F});
    }
}

/* Voices that start and stop on every side, over a drone that beats against itself. */
static void make_whispers(const char *folder) {
    enum { PHRASES = 8 };
    const float seconds = 13.5F;
    synth_clip loop = synth_new_loop(seconds);
    for (int32_t phrase = 0; phrase < PHRASES; phrase++) {
        float at = 0.2F + seconds * ((float)phrase + qn_rng_float(&loop.rng, 0, 0.6F)) / PHRASES;
        float pan = qn_rng_float(&loop.rng, 0.4F, 1) * (phrase % 2 ? -1.0F : 1.0F);
        float volume = qn_rng_float(&loop.rng, 0.15F, 0.6F);
        for (int32_t syllables = qn_rng_range(&loop.rng, 3, 8); syllables > 0; syllables--) {
            float length = syllables == 1 ? 0.5F : qn_rng_float(&loop.rng, 0.07F, 0.2F);
            whisper_syllable(&loop, fmodf(at, seconds - 0.1F) + 0.1F, length, pan, volume);
            at += length + 0.11F;
            pan *= 0.92F;
        }
    }
    synth_drone(&loop,
                &(synth_patch){.wave = SYNTH_TRIANGLE, .hz = 49, .volume = 0.06F, .detune = 0.3F});
    synth_drone(&loop, &(synth_patch){.wave = SYNTH_SINE,
                                      .hz = 69.3F,
                                      .volume = 0.04F,
                                      .tremolo = 0.9F,
                                      .tremolo_hz = 2 / seconds});
    synth_reverb(&loop, 2.6F, 0.35F);
    synth_save(&loop, folder, "whispers.ogg", 0.6F);
}

static void make_chord(const char *folder) {
    synth_clip chord = synth_new(3.1F);
    synth_patch voices = synth_instrument(SYNTH_PAD);
    voices.attack = 0.08F;
    voices.vibrato = 0.3F;
    voices.release = 1.2F;
    synth_play(&chord, &(synth_track){.patch = voices, .bpm = 60, .notes = "D3+A3+F4+G#4+C#5:2"});
    synth_play(&chord, &(synth_track){.patch = synth_instrument(SYNTH_BELL),
                                      .bpm = 60,
                                      .strum = 0.07F,
                                      .volume = 0.6F,
                                      .notes = "D4+G#4+C#5+F5+E6:3"});
    synth_reverb(&chord, 2.5F, 0.5F);
    synth_save(&chord, folder, "chord.ogg", 0.75F);
}

static void make_caught(const char *folder) {
    synth_clip scream = synth_new(2.2F);
    for (int32_t voice = 0; voice < 5; voice++) {
        float hz = 520 + 137 * (float)voice;
        synth_add(&scream, 0,
                  &(synth_patch){.wave = SYNTH_SAW,
                                 .hz = hz,
                                 .end_hz = 0.55F * hz,
                                 .seconds = 0.9F,
                                 .release = 0.5F,
                                 .volume = 0.3F,
                                 .pan = (float)(voice - 2) / 3,
                                 .vibrato = 1.2F,
                                 .vibrato_hz = 17 + 3 * (float)voice,
                                 .drive = 4,
                                 .lowpass = 3800,
                                 .end_lowpass = 900,
                                 .resonance = 0.6F});
    }
    synth_add(&scream, 0,
              &(synth_patch){.hz = 90, .end_hz = 28, .seconds = 1.2F, .decay = 1.2F, .drive = 3});
    synth_reverb(&scream, 1.5F, 0.3F);
    synth_save(&scream, folder, "caught.ogg", 0.85F);
}

void make_music(const char *folder) {
    make_title(folder);
    make_whispers(folder);
    make_chord(folder);
    make_caught(folder);
}
