/* Soft effects, and two slow loops. All that has a pitch is in D major or its relative minor. */
#include "art.h"
#include "synth.h"

static void save_chime(const char *folder, const char *name, synth_instrument_kind instrument,
                       float bpm, const char *notes) {
    synth_clip clip = synth_new(3.5F);
    synth_play(&clip, &(synth_track){notes, synth_instrument(instrument), bpm, .strum = 0.04F});
    synth_echo(&clip, 0.19F, 0.3F, 0.25F);
    synth_reverb(&clip, 1.4F, 0.3F);
    synth_save(&clip, folder, name, 0.5F);
}

static void save_turn(const char *folder) {
    synth_clip clip = synth_new(1.2F);
    synth_add(&clip, 0,
              &(synth_patch){SYNTH_NOISE, .seconds = 0.28F, .attack = 0.24F, .release = 0.28F,
                             .lowpass = 300, .end_lowpass = 1700, .resonance = 0.5F});
    synth_add(&clip, 0,
              &(synth_patch){SYNTH_SINE, synth_hz("A2"), synth_hz("D3"), .seconds = 0.36F,
                             .volume = 0.25F, .attack = 0.15F, .release = 0.2F});
    synth_drum(&clip, 0.5F, SYNTH_WOOD, 0.08F);
    synth_reverb(&clip, 0.7F, 0.2F);
    synth_save(&clip, folder, "sounds/turn.ogg", 0.4F);
}

void make_sounds(const char *folder) {
    synth_save_tone(folder, "sounds/jump.wav",
                    (synth_patch){SYNTH_TRIANGLE, 294, 587, .seconds = 0.11F, .decay = 0.2F}, 0.3F);
    synth_save_tone(folder, "sounds/land.wav",
                    (synth_patch){SYNTH_NOISE, .seconds = 0.08F, .decay = 0.09F, .lowpass = 520},
                    0.3F);
    synth_save_tone(folder, "sounds/step.wav",
                    (synth_patch){SYNTH_NOISE, .seconds = 0.03F, .decay = 0.04F, .lowpass = 1300},
                    0.1F);
    save_turn(folder);
    save_chime(folder, "sounds/shard.ogg", SYNTH_MUSIC_BOX, 420, "A5 D6 F#6 A6 - -");
    save_chime(folder, "sounds/open.ogg", SYNTH_BELL, 330, "D5 F#5 A5 D6 E6 F#6+A6 - - -");
    save_chime(folder, "sounds/door.ogg", SYNTH_MARIMBA, 300, "D4 A4 . D5");
    save_chime(folder, "sounds/fall.ogg", SYNTH_FLUTE, 400, "B5 A5 F#5 E5 D5 B4 -");
    save_chime(folder, "sounds/win.ogg", SYNTH_PIANO, 220, "G4+B4+D5 - A4+C#5+E5 - D5+F#5+A5+E6:6");
}

typedef struct {
    const char *file;
    float bpm;
    synth_instrument_kind lead, ripple;
    const char *melody;                  /* Sixteen bars of eight steps. */
    const char *chords, *ripples, *bass; /* Four bars each, played four times. */
} song;

static const song SONGS[] = {
    {"music/day.ogg", 88, SYNTH_FLUTE, SYNTH_MUSIC_BOX,
     ".:16 | .:12 A4:2 D5 E5 |  F#5:6 E5 F#5 | A5:4 F#5:2 D5:2 | B4:3 D5 F#5:4 | E5:6 .:2 |"
     "F#5:3 A5 C#6:4 | B5:4 A5:2 F#5:2 | G5:3 F#5 D5:2 B4:2 | C#5:2 D5:2 E5:4 |"
     "D5:6 .:2 | .:4 F#5:2 A5:2 | B5:4 A5:2 F#5:2 | E5:6 .:2",
     "D3+A3+C#4+F#4:8 | B2+A3+D4+F#4:8 | G2+B3+D4+F#4:8 | A2+A3+D4+E4:8",
     "D5 A5 . E5 F#5 . A4 . | B4 F#5 . D5 A5 . F#5 . | G4 D5 . B4 F#5 . D5 . | A4 E5 . D5 A5 . E5 "
     ".",
     "D2:6 A2:2 | B1:8 | G2:6 D2:2 | A1:8"},
    {"music/night.ogg", 76, SYNTH_BELL, SYNTH_PIANO,
     ".:12 F#5:4 | B5:6 A5:2 | E5:8 | D5:4 F#5:2 C#6:2 | B5:8 | A5:3 F#5 D5:4 | E5:6 .:2 |"
     "F#5:4 B5:2 C#6:2 | D6:6 B5:2 | A5:4 F#5:4 | E5:4 C#5:4 | B4:8 | .:4 D5:2 G5:2 | F#5:8 | .:8",
     "B2+F#3+A3+D4:8 | G2+F#3+B3+D4:8 | D3+F#3+A3+E4:8 | A2+E3+A3+C#4:8",
     "B3 F#4 C#5 D5 - F#4 . . | G3 D4 A4 B4 - D4 . . | D4 A4 E5 F#5 - A4 . . | A3 E4 B4 C#5 - E4 . "
     ".",
     "B1:8 | G1:8 | D2:8 | A1:8"},
};

static void add_part(synth_clip *clip, const song *tune, synth_instrument_kind instrument,
                     const char *notes, float volume, float pan) {
    synth_play(clip, &(synth_track){notes, synth_instrument(instrument), tune->bpm,
                                    .times = notes == tune->melody ? 1 : 4, .volume = volume,
                                    .pan = pan});
}

void make_music(const char *folder) {
    const float beats = 64;
    for (int32_t i = 0; i < QN_COUNT(SONGS); i++) {
        const song *tune = &SONGS[i];
        synth_clip clip = synth_new_loop(beats * 60 / tune->bpm);
        add_part(&clip, tune, tune->lead, tune->melody, 0.5F, 0.15F);
        add_part(&clip, tune, tune->ripple, tune->ripples, 0.24F, -0.3F);
        synth_echo(&clip, 45 / tune->bpm, 0.35F, 0.25F);
        add_part(&clip, tune, SYNTH_PAD, tune->chords, 0.2F, 0);
        add_part(&clip, tune, SYNTH_CHIP_BASS, tune->bass, 0.26F, 0);
        synth_lowpass(&clip, 4200);
        synth_reverb(&clip, 2.6F, 0.32F);
        synth_save(&clip, folder, tune->file, 0.45F);
    }
}
