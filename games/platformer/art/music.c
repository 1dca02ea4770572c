/* Four loops in 4/4: the title, a tune for bright levels, one for dusk, and the star's. */
#include "art.h"
#include "synth.h"

typedef struct {
    const char *file;
    float bpm, swing;
    int32_t bars;
    synth_instrument_kind lead, backing;
    const char *melody, *chords, *bass; /* Eight steps to a bar; shorter parts repeat. */
    const char *drums;
} song;

static const song SONGS[] = {
    {"music/day.ogg", 138, 0.16F, 16, SYNTH_CHIP, SYNTH_MARIMBA,
     "E5 . G5 E5 C5 - G4 C5 | D5 - B4 G4 D5 - - . | C5 . E5 C5 A4 - E5 G5 | A5 - G5 F5 C5 - - . |"
     "E5 . G5 E5 C6 - G5 E5 | D5 E5 D5 B4 G5 - - . | F5 A5 F5 C5 D5 G5 D5 B4 | C5 - G4 - C5 . . . |"
     ". A4 C5 F5 A5 - G5 F5 | G5 - D5 - B4 - D5 F5 | E5 - B4 E5 G5 - B5 - | A5 - - E5 C5 - - . |"
     ". D5 F5 A5 C6 - A5 F5 | G5 - E5 C5 E5 - G5 - | F#5 - A5 F#5 D5 - C5 - | B4 - D5 - G5 . F5 .",
     ". E4+G4 . E4+G4 . E4+G4 . C4 | . D4+G4 . D4+G4 . D4+G4 . B3 | . E4+A4 . E4+A4 . E4+A4 . C4 |"
     ". F4+A4 . F4+A4 . F4+A4 . C4 | . E4+G4 . E4+G4 . E4+G4 . C4 | . D4+G4 . D4+G4 . D4+G4 . B3 |"
     ". F4+A4 . F4+A4 . D4+G4 . D4+G4 | . E4+G4 . E4+G4 C4 E4 G4 C5 |"
     "F4 A4 C5 A4 F4 A4 C5 A4 | G4 B4 D5 B4 G4 B4 D5 B4 | E4 G4 B4 G4 E4 G4 B4 G4 |"
     "E4 A4 C5 A4 E4 A4 C5 A4 | D4 F4 A4 F4 D4 F4 A4 F4 | E4 G4 C5 G4 E4 G4 C5 G4 |"
     "D4 F#4 A4 F#4 D4 F#4 A4 F#4 | D4 G4 B4 G4 D4 G4 B4 G4",
     "C3 . G2 . C3 . G2 A2 | B2 . G2 . D3 . G2 . | A2 . E2 . A2 . G2 . | F2 . C3 . F2 . A2 B2 |"
     "C3 . G2 . C3 . G2 A2 | B2 . G2 . D3 . G2 . | F2 . A2 . G2 . B2 . | C3 . G2 . C3 . . . |"
     "F2 - . F2 C3 - F2 . | G2 - . G2 D3 - G2 . | E2 - . E2 B2 - E2 . | A2 - . A2 E3 - A2 . |"
     "D3 - . D3 A2 - D3 . | C3 - . C3 G2 - C3 . | D3 - . D3 A2 - F#2 . | G2 . G2 . A2 . B2 .",
     "K h s h k k s h | K h s h k h s o"},
    {"music/dusk.ogg", 116, 0.1F, 16, SYNTH_FLUTE, SYNTH_GUITAR,
     "A4 - D5 E5 F5 - E5 D5 | F5 - - D5 Bb4 - - . | A4 - C5 F5 A5 - G5 F5 | G5 - - E5 C5 - - . |"
     "A4 - D5 E5 F5 - G5 A5 | Bb5 - A5 F5 D5 - F5 - | A5 - F5 C5 F5 - G5 A5 | E5 - - - - - . . |"
     "D6 - - C6 A5 - F5 - | Bb5 - - A5 F5 - D5 - | C5 F5 A5 C6 A5 - F5 - | G5 - E5 G5 C6 - - . |"
     "A5 - F5 D5 A5 - F5 D5 | D5 F5 Bb5 - A5 - G5 - | F5 - C5 - A4 - C5 F5 | E5 - - - C5 - . .",
     "D3 A3 D4 F4 A4 F4 D4 A3 | Bb2 F3 Bb3 D4 F4 D4 Bb3 F3 | F3 C4 F4 A4 C5 A4 F4 C4 |"
     "C3 G3 C4 E4 G4 E4 C4 G3",
     "D2 - - D2 A2 - D2 . | Bb1 - - Bb1 F2 - Bb1 . | F2 - - F2 C3 - F2 . | C2 - - C2 G2 - C2 .",
     "k z w z k k w z"},
    {"music/title.ogg", 96, 0.12F, 8, SYNTH_MUSIC_BOX, SYNTH_PIANO,
     "E5 - G5 E5 C5 - G4 C5 | D5 - B4 G4 D5 - - . | C5 - E5 C5 A4 - E5 G5 | A5 - G5 F5 C5 - - . |"
     "E5 - G5 E5 C6 - G5 E5 | D5 E5 D5 B4 G5 - - . | C5 - E5 A5 G5 - E5 C5 | A4 - C5 - F5 - D5 -",
     "C4+E4+G4:3 C4+E4+G4:5 | B3+D4+G4:3 B3+D4+G4:5 | A3+C4+E4:3 A3+C4+G4:5 | A3+C4+F4:3 "
     "A3+C4+F4:5",
     "C3:6 G2:2 | G2:6 B2:2 | A2:6 G2:2 | F2:6 G2:2", ". z w z . z w z"},
    {"music/star.ogg", 184, 0, 4, SYNTH_CHIP, SYNTH_MARIMBA,
     "G5 E5 G5 C6 . G5 E5 G5 | F5 D5 F5 Bb5 . F5 D5 F5 | A5 F5 A5 C6 . A5 F5 A5 | B5 G5 B5 D6 G6 "
     "D6 B5 G5",
     "C4 G4 E4 G4 C4 G4 E4 G4 | Bb3 F4 D4 F4 Bb3 F4 D4 F4 | C4 A4 F4 A4 C4 A4 F4 A4 | D4 B4 G4 B4 "
     "D4 B4 G4 B4",
     "C2 C3 C2 C3 C2 C3 C2 C3 | Bb1 Bb2 Bb1 Bb2 Bb1 Bb2 Bb1 Bb2 | F2 F3 F2 F3 F2 F3 F2 F3 | G2 G3 "
     "G2 G3 G2 G3 G2 G3",
     "K h S h K h S o"},
};

enum { BEATS_PER_BAR = 4 };

/* Plays `track` over and over, with `play`, until the song is full. */
static void add_part(synth_clip *clip, const song *tune, synth_track track,
                     float (*play)(synth_clip *, const synth_track *)) {
    track.bpm = tune->bpm;
    track.swing = tune->swing;
    while (track.start < (float)(tune->bars * BEATS_PER_BAR)) {
        track.start = play(clip, &track);
    }
}

static void make_song(const char *folder, const song *tune) {
    float beat = 60 / tune->bpm;
    synth_clip clip = synth_new_loop((float)(tune->bars * BEATS_PER_BAR) * beat);
    add_part(
        &clip, tune,
        (synth_track){tune->melody, synth_instrument(tune->lead), .volume = 0.55F, .pan = 0.15F},
        synth_play);
    synth_lowpass(&clip, 4500);
    synth_echo(&clip, beat * 0.75F, 0.3F, 0.2F);
    add_part(
        &clip, tune,
        (synth_track){tune->chords, synth_instrument(tune->backing), .volume = 0.4F, .pan = -0.3F},
        synth_play);
    synth_reverb(&clip, 1.2F, 0.2F);
    add_part(&clip, tune, (synth_track){tune->bass, synth_instrument(SYNTH_BASS), .volume = 0.6F},
             synth_play);
    add_part(&clip, tune, (synth_track){tune->drums, .volume = 0.4F}, synth_beat);
    synth_save(&clip, folder, tune->file, 0.5F);
}

void make_music(const char *folder) {
    for (int32_t i = 0; i < QN_COUNT(SONGS); i++) {
        make_song(folder, &SONGS[i]);
    }
}
