/* synth.h: a small synthesiser for the programs that generate the games' sounds and music.
 *
 *     synth_clip coin = synth_new(0.4F);
 *     synth_play(&coin, &(synth_track){.patch = synth_instrument(SYNTH_CHIP), .bpm = 480,
 *                                      .notes = "B5 E6 - - -"});
 *     synth_save(&coin, folder, "coin.wav", 0.6F);
 *
 * Times are in seconds and pitches in hertz. The same calls always give the same bytes. A mistake,
 * such as a misspelt note or a file that cannot be written, ends the program with a message. */
#ifndef QUOIN_TOOLS_SYNTH_H
#define QUOIN_TOOLS_SYNTH_H

#include <quoin/maths.h>
#include <quoin/random.h>

enum { SYNTH_RATE = 32000 };

typedef struct {
    float *samples; /* Left and right, interleaved. */
    int32_t frames;
    bool loops;
    qn_rng rng;
} synth_clip;

/* Silence to add to. What runs past the end is cut off. */
synth_clip synth_new(float seconds);
/* Silence whose end joins its start: notes, echoes and reverb that run past the end wrap round.
 * Music of B beats lasts B * 60 / bpm seconds. */
synth_clip synth_new_loop(float seconds);
void synth_free(synth_clip *clip);

typedef enum {
    SYNTH_SINE,
    SYNTH_TRIANGLE,
    SYNTH_SQUARE,
    SYNTH_SAW,
    SYNTH_NOISE,  /* White. With `hz`, it holds each value for one cycle: a retro crunch. */
    SYNTH_STRING, /* A plucked string. */
} synth_wave;

/* One tone. Fields left at zero are off, or take the default. */
typedef struct {
    synth_wave wave;
    float hz, end_hz; /* The pitch sweeps from one to the other... */
    float sweep;      /* ...in this time. Default `seconds`. */
    float seconds;    /* How long it is held, before the release. */
    float volume;     /* Default 1. */
    float pan;        /* From -1, left, to 1, right. */

    float attack;  /* Time to rise. Default 0.002. */
    float decay;   /* Time to fall 95% of the way to `sustain`. Zero: it does not fall. */
    float sustain; /* From 0 to 1. */
    float release; /* Time to fade after `seconds`. Default 0.02. */

    float duty;                /* Of a square wave. Default 0.5. */
    float detune;              /* Semitones between two copies, left and right: a wide chorus. */
    float vibrato, vibrato_hz; /* Depth in semitones, and rate. Default rate 5.5. */
    float tremolo, tremolo_hz; /* Depth from 0 to 1, and rate. Default rate 5.5. */
    float fm_ratio, fm_depth;  /* A sine at fm_ratio * hz bends the phase by fm_depth radians... */
    float fm_decay;            /* ...and dies away in this time. */
    float drive;               /* Soft distortion: 1 is warm and 10 is harsh. */

    float lowpass, end_lowpass; /* The cut-off sweeps from one to the other over `seconds`. */
    float highpass;
    float resonance; /* Of the low-pass filter, from 0 to 0.95. */
} synth_patch;

/* Adds a tone that starts at `at`. */
void synth_add(synth_clip *clip, float at, const synth_patch *patch);
/* Adds a tone that fills a loop with no audible join: wind, an engine, a hum. */
void synth_drone(synth_clip *clip, const synth_patch *patch);

typedef enum {
    SYNTH_CHIP,      /* A narrow square lead. */
    SYNTH_CHIP_BASS, /* A plain triangle. */
    SYNTH_LEAD,      /* A soft, wide saw. */
    SYNTH_BASS,      /* A round, filtered bass. */
    SYNTH_GUITAR,
    SYNTH_PIANO, /* Electric. */
    SYNTH_BELL,
    SYNTH_MARIMBA,
    SYNTH_MUSIC_BOX,
    SYNTH_FLUTE,
    SYNTH_BRASS,
    SYNTH_PAD, /* Slow strings, for chords. */
} synth_instrument_kind;

/* A ready-made patch, which still needs `hz` and `seconds` unless it goes into a track. */
synth_patch synth_instrument(synth_instrument_kind kind);
/* The pitch of a note such as "A4" (440), "F#3" or "Bb2". */
float synth_hz(const char *note);

typedef enum {
    SYNTH_KICK,
    SYNTH_SNARE,
    SYNTH_HAT,
    SYNTH_OPEN_HAT,
    SYNTH_TOM,
    SYNTH_CLAP,
    SYNTH_WOOD,
    SYNTH_SHAKER,
    SYNTH_CRASH,
} synth_drum_kind;

void synth_drum(synth_clip *clip, float at, synth_drum_kind drum, float volume);

/* One part of a tune. Fields left at zero take the default. */
typedef struct {
    /* For synth_play, one word a step: a note "C4", a chord "C4+E4+G4", "-" to hold the last one
     * and "." to rest; ":N" after a word makes it N steps long.
     * For synth_beat, one letter a step: k kick, s snare, h hat, o open hat, t tom, c clap, w wood,
     * z shaker, x crash, "." rest; a capital is accented. Both skip spaces and the bar line "|". */
    const char *notes;
    synth_patch patch;      /* For synth_play. */
    float bpm;              /* Default 120. */
    int32_t steps_per_beat; /* Default 2. */
    float start;            /* In beats. */
    int32_t times;          /* How often it is played in a row. Default 1. */
    int32_t transpose;      /* Semitones. */
    float volume;           /* Default 1. */
    float pan;
    float gate;  /* The part of its last step that a note is held for. Default 0.9. */
    float swing; /* The part of a step by which every second step is late. */
    float strum; /* Seconds between the notes of a chord. */
} synth_track;

/* Both return the beat at which the track ends. */
float synth_play(synth_clip *clip, const synth_track *track);
float synth_beat(synth_clip *clip, const synth_track *track);

/* Effects on everything added so far. `wet` is the effect's volume; about 0.25 suits music. */
void synth_lowpass(synth_clip *clip, float hz);
void synth_highpass(synth_clip *clip, float hz);
/* Repeats that bounce between left and right, each `feedback` (below 1) times the last. */
void synth_echo(synth_clip *clip, float delay, float feedback, float wet);
/* A room whose sound dies away in `seconds`. */
void synth_reverb(synth_clip *clip, float seconds, float wet);
/* Scales the clip so that its loudest sample is `peak`. */
void synth_normalize(synth_clip *clip, float peak);

/* Normalises to `peak`, writes folder/name and frees the clip. The extension picks 16-bit ".wav"
 * (64 kB a second) or ".ogg" (4 kB, and about 5 kB a second). Unless the clip loops, its silent end
 * is dropped. A clip whose two sides are the same is saved as mono. */
void synth_save(synth_clip *clip, const char *folder, const char *name, float peak);
/* The same for the left channel alone: half the size, and fit for the game to pan. */
void synth_save_mono(synth_clip *clip, const char *folder, const char *name, float peak);
/* As synth_save, for a clip of one note. */
void synth_save_tone(const char *folder, const char *name, synth_patch patch, float peak);

#endif
