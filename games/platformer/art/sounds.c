/* A sound for every action: short sweeps, and little runs of notes. */
#include "art.h"
#include "synth.h"

typedef struct {
    const char *file;
    float peak;
    synth_patch tones[2]; /* Played together. */
} sweep;

static const sweep SWEEPS[] = {
    {"sounds/jump.wav",
     0.4F,
     {{SYNTH_SQUARE, 280, 720, .seconds = 0.13F, .decay = 0.3F, .duty = 0.25F, .lowpass = 3500}}},
    {"sounds/land.wav",
     0.35F,
     {{SYNTH_SINE, 150, 60, .seconds = 0.07F, .decay = 0.1F},
      {SYNTH_NOISE, .seconds = 0.06F, .decay = 0.07F, .lowpass = 1200, .volume = 0.6F}}},
    {"sounds/step.wav",
     0.14F,
     {{SYNTH_NOISE, .seconds = 0.03F, .decay = 0.04F, .lowpass = 1800},
      {SYNTH_SINE, 220, 140, .seconds = 0.03F, .decay = 0.04F}}},
    {"sounds/climb.wav", 0.2F, {{SYNTH_TRIANGLE, 420, 520, .seconds = 0.04F, .decay = 0.06F}}},
    {"sounds/crouch.wav", 0.2F, {{SYNTH_TRIANGLE, 360, 190, .seconds = 0.07F, .decay = 0.14F}}},
    {"sounds/skid.wav",
     0.16F,
     {{SYNTH_NOISE, .seconds = 0.1F, .decay = 0.16F, .lowpass = 4500, .end_lowpass = 1500,
       .resonance = 0.6F}}},
    {"sounds/bump.wav",
     0.45F,
     {{SYNTH_SQUARE, 170, 90, .seconds = 0.08F, .decay = 0.12F, .lowpass = 1100},
      {SYNTH_NOISE, 2500, .seconds = 0.02F, .decay = 0.03F, .volume = 0.3F}}},
    {"sounds/stomp.wav",
     0.55F,
     {{SYNTH_SQUARE, 620, 110, .seconds = 0.11F, .decay = 0.25F, .lowpass = 2400},
      {SYNTH_NOISE, 4000, .seconds = 0.05F, .decay = 0.07F, .volume = 0.5F}}},
    {"sounds/alert.wav",
     0.25F,
     {{SYNTH_TRIANGLE, 700, 1300, .seconds = 0.09F, .vibrato = 2, .vibrato_hz = 30}}},
    {"sounds/locked.wav",
     0.35F,
     {{SYNTH_SQUARE, 130, .seconds = 0.16F, .tremolo = 1, .tremolo_hz = 14, .lowpass = 1400}}},
};

typedef struct {
    const char *file;
    synth_instrument_kind instrument;
    float bpm, seconds;
    const char *notes;
} jingle;

static const jingle JINGLES[] = {
    {"sounds/reveal.ogg", SYNTH_MARIMBA, 700, 0.6F, "G4 C5 E5 G5:3"},
    {"sounds/gem.ogg", SYNTH_MUSIC_BOX, 500, 0.8F, "G5 C6 G6:5"},
    {"sounds/key.ogg", SYNTH_BELL, 380, 1.3F, "C5 G5 E5 C6 G5 E6:5"},
    {"sounds/unlock.ogg", SYNTH_MARIMBA, 420, 1.4F, "C4 . G3 . C4 E4 G4 C5 E5 G5 C6:4"},
    {"sounds/star.ogg", SYNTH_CHIP, 800, 0.9F, "C4 E4 G4 C5 D4 F#4 A4 D5 E4 G#4 B4 E5 G#5 B5:4"},
    {"sounds/start.ogg", SYNTH_MARIMBA, 420, 0.8F, "C5 G5 C6:4"},
    {"sounds/die.ogg", SYNTH_CHIP, 260, 1.6F, "A5 Eb5 . . D5 Db5 C5 G4 E4 C4:3"},
    {"sounds/win.ogg", SYNTH_CHIP, 260, 2.4F,
     "G4 C5 E5 E5+G5:2 E5 F5+A5:2 F5 G5+B5:2 D6 E5+G5+C6:6"},
};

void make_sounds(const char *folder) {
    for (int32_t i = 0; i < QN_COUNT(SWEEPS); i++) {
        synth_clip clip = synth_new(0.3F);
        for (int32_t tone = 0; tone < 2 && SWEEPS[i].tones[tone].seconds > 0; tone++) {
            synth_add(&clip, 0, &SWEEPS[i].tones[tone]);
        }
        synth_save(&clip, folder, SWEEPS[i].file, SWEEPS[i].peak);
    }
    for (int32_t i = 0; i < QN_COUNT(JINGLES); i++) {
        const jingle *tune = &JINGLES[i];
        synth_clip clip = synth_new(tune->seconds);
        synth_play(&clip, &(synth_track){.patch = synth_instrument(tune->instrument),
                                         .bpm = tune->bpm,
                                         .notes = tune->notes});
        synth_reverb(&clip, 0.5F, 0.15F);
        synth_save(&clip, folder, tune->file, 0.5F);
    }
}
