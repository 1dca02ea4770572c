/* Instruments, drums and the sequencer that plays them from text. */
#include "synth_parts.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static const synth_patch INSTRUMENTS[] = {
    [SYNTH_CHIP] = {.wave = SYNTH_SQUARE,
                    .duty = 0.25F,
                    .volume = 0.5F,
                    .decay = 0.4F,
                    .sustain = 0.55F,
                    .release = 0.05F,
                    .vibrato = 0.08F,
                    .lowpass = 6000},
    [SYNTH_CHIP_BASS] = {.wave = SYNTH_TRIANGLE, .volume = 0.9F, .attack = 0.004F},
    [SYNTH_LEAD] = {.wave = SYNTH_SAW,
                    .volume = 0.6F,
                    .attack = 0.01F,
                    .decay = 0.5F,
                    .sustain = 0.6F,
                    .release = 0.12F,
                    .detune = 0.12F,
                    .vibrato = 0.1F,
                    .lowpass = 3600,
                    .end_lowpass = 1800},
    [SYNTH_BASS] = {.wave = SYNTH_SAW,
                    .attack = 0.005F,
                    .decay = 0.6F,
                    .sustain = 0.5F,
                    .release = 0.06F,
                    .lowpass = 750,
                    .end_lowpass = 220,
                    .resonance = 0.3F},
    [SYNTH_GUITAR] =
        {.wave = SYNTH_STRING, .decay = 2.5F, .release = 0.25F, .lowpass = 4200, .highpass = 50},
    [SYNTH_PIANO] = {.volume = 0.7F,
                     .decay = 2,
                     .release = 0.25F,
                     .detune = 0.04F,
                     .fm_ratio = 1,
                     .fm_depth = 1.7F,
                     .fm_decay = 0.9F,
                     .highpass = 40},
    [SYNTH_BELL] = {.volume = 0.6F,
                    .decay = 1.8F,
                    .release = 1.6F,
                    .fm_ratio = 3.5F,
                    .fm_depth = 1.6F,
                    .fm_decay = 1.2F},
    [SYNTH_MARIMBA] =
        {.decay = 0.4F, .release = 0.4F, .fm_ratio = 3, .fm_depth = 1.3F, .fm_decay = 0.06F},
    [SYNTH_MUSIC_BOX] = {.volume = 0.7F,
                         .decay = 1.1F,
                         .release = 1.2F,
                         .fm_ratio = 5.27F,
                         .fm_depth = 0.7F,
                         .fm_decay = 0.15F},
    [SYNTH_FLUTE] = {.volume = 0.6F,
                     .attack = 0.06F,
                     .decay = 0.5F,
                     .sustain = 0.8F,
                     .release = 0.12F,
                     .vibrato = 0.12F,
                     .tremolo = 0.12F,
                     .fm_ratio = 2,
                     .fm_depth = 0.35F},
    [SYNTH_BRASS] = {.wave = SYNTH_SAW,
                     .volume = 0.7F,
                     .attack = 0.04F,
                     .decay = 0.3F,
                     .sustain = 0.75F,
                     .release = 0.1F,
                     .detune = 0.07F,
                     .lowpass = 2600,
                     .end_lowpass = 1300,
                     .resonance = 0.2F},
    [SYNTH_PAD] = {.wave = SYNTH_SAW,
                   .volume = 0.35F,
                   .attack = 0.6F,
                   .release = 1.2F,
                   .detune = 0.16F,
                   .lowpass = 1100},
};

/* Each drum is a body and a rattle; either may be missing. In the order of DRUM_LETTERS. */
static const char DRUM_LETTERS[] = "kshotcwzx";
static const synth_patch DRUMS[][2] = {
    [SYNTH_KICK] =
        {{.hz = 160,
          .end_hz = 46,
          .sweep = 0.07F,
          .seconds = 0.3F,
          .decay = 0.22F,
          .drive = 0.6F,
          .volume = 1},
         {.wave = SYNTH_NOISE, .seconds = 0.02F, .decay = 0.012F, .lowpass = 3000, .volume = 0.3F}},
    [SYNTH_SNARE] = {{.wave = SYNTH_TRIANGLE,
                      .hz = 240,
                      .end_hz = 165,
                      .seconds = 0.1F,
                      .decay = 0.08F,
                      .volume = 0.6F},
                     {.wave = SYNTH_NOISE,
                      .seconds = 0.22F,
                      .decay = 0.15F,
                      .highpass = 1100,
                      .lowpass = 8000,
                      .volume = 0.75F}},
    [SYNTH_HAT] =
        {{.wave = SYNTH_NOISE, .seconds = 0.06F, .decay = 0.04F, .highpass = 7000, .volume = 0.4F}},
    [SYNTH_OPEN_HAT] =
        {{.wave = SYNTH_NOISE, .seconds = 0.3F, .decay = 0.26F, .highpass = 6500, .volume = 0.33F}},
    [SYNTH_TOM] =
        {{.hz = 170, .end_hz = 88, .sweep = 0.2F, .seconds = 0.35F, .decay = 0.28F, .volume = 0.8F},
         {.wave = SYNTH_NOISE, .seconds = 0.05F, .decay = 0.04F, .lowpass = 1800, .volume = 0.3F}},
    [SYNTH_CLAP] = {{.wave = SYNTH_NOISE,
                     .seconds = 0.035F,
                     .tremolo = 1,
                     .tremolo_hz = 90,
                     .highpass = 900,
                     .lowpass = 3200,
                     .volume = 0.9F},
                    {.wave = SYNTH_NOISE,
                     .seconds = 0.2F,
                     .attack = 0.035F,
                     .decay = 0.11F,
                     .highpass = 900,
                     .lowpass = 3800,
                     .volume = 0.8F}},
    [SYNTH_WOOD] = {{.hz = 900,
                     .seconds = 0.07F,
                     .attack = 0.0005F,
                     .decay = 0.04F,
                     .fm_ratio = 1.47F,
                     .fm_depth = 1.2F,
                     .fm_decay = 0.012F,
                     .volume = 0.6F}},
    [SYNTH_SHAKER] = {{.wave = SYNTH_NOISE,
                       .seconds = 0.09F,
                       .attack = 0.02F,
                       .decay = 0.05F,
                       .highpass = 4500,
                       .lowpass = 9500,
                       .volume = 0.3F}},
    [SYNTH_CRASH] = {{.wave = SYNTH_NOISE,
                      .seconds = 1.5F,
                      .decay = 1.3F,
                      .release = 0.3F,
                      .highpass = 3200,
                      .detune = 1,
                      .volume = 0.5F}},
};

synth_patch synth_instrument(synth_instrument_kind kind) {
    return INSTRUMENTS[kind];
}

static void add_drum(synth_clip *clip, float at, synth_drum_kind drum, float volume, float pan) {
    for (int32_t i = 0; i < 2 && DRUMS[drum][i].seconds > 0; i++) {
        synth_patch part = DRUMS[drum][i];
        part.volume *= volume;
        part.pan = pan;
        synth_add(clip, at, &part);
    }
}

void synth_drum(synth_clip *clip, float at, synth_drum_kind drum, float volume) {
    add_drum(clip, at, drum, synth_or(volume, 1), 0);
}

float synth_hz(const char *note) {
    static const int32_t SEMITONES_FROM_A[] = {0, 2, -9, -7, -5, -4, -2};
    const char *octave = note + 1;
    int32_t accidental = 0;
    if (note[0] && (*octave == '#' || *octave == 'b')) {
        accidental = *octave == '#' ? 1 : -1;
        octave++;
    }
    if (note[0] < 'A' || note[0] > 'G' || !isdigit((unsigned char)*octave)) {
        synth_fail("expected a note such as C4 or F#3 at \"%.20s\"", note);
    }
    int32_t semitones = SEMITONES_FROM_A[note[0] - 'A'] + accidental + 12 * (*octave - '4');
    return 440 * synth_ratio((float)semitones);
}

static const char SEPARATORS[] = " |\n";

static float steps_per_beat(const synth_track *track) {
    return synth_or((float)track->steps_per_beat, 2);
}

static float step_seconds(const synth_track *track) {
    return 60 / synth_or(track->bpm, 120) / steps_per_beat(track);
}

static float step_start(const synth_track *track, int32_t step) {
    float late = step % 2 == 1 ? track->swing : 0;
    return (track->start * steps_per_beat(track) + (float)step + late) * step_seconds(track);
}

/* Moves `*text` from the start of one word to the next, and returns the steps that it lasts. */
static int32_t skip_word(const char **text) {
    size_t length = strcspn(*text, SEPARATORS);
    const char *colon = memchr(*text, ':', length);
    *text += length;
    *text += strspn(*text, SEPARATORS);
    return colon ? (int32_t)strtol(colon + 1, NULL, 10) : 1;
}

static void play_chord(synth_clip *clip, const synth_track *track, const char *word, int32_t step,
                       int32_t steps) {
    synth_patch patch = track->patch;
    patch.seconds = ((float)steps - 1 + synth_or(track->gate, 0.9F)) * step_seconds(track);
    patch.volume = synth_or(patch.volume, 1) * synth_or(track->volume, 1);
    patch.pan += track->pan;
    float at = step_start(track, step);
    do {
        patch.hz = synth_hz(word) * synth_ratio((float)track->transpose);
        synth_add(clip, at, &patch);
        at += track->strum;
        word += strcspn(word, "+ |\n");
    } while (*word++ == '+');
}

float synth_play(synth_clip *clip, const synth_track *track) {
    int32_t step = 0;
    for (int32_t time = 0; time < qn_max(track->times, 1); time++) {
        const char *text = track->notes + strspn(track->notes, SEPARATORS);
        while (*text) {
            const char *word = text;
            int32_t steps = skip_word(&text);
            while (*text == '-') {
                steps += skip_word(&text);
            }
            if (*word != '.' && *word != '-') {
                play_chord(clip, track, word, step, steps);
            }
            step += steps;
        }
    }
    return track->start + (float)step / steps_per_beat(track);
}

static void strike(synth_clip *clip, const synth_track *track, char letter, int32_t step) {
    const char *drum = strchr(DRUM_LETTERS, tolower((unsigned char)letter));
    if (!drum) {
        synth_fail("'%c' is not one of the drums \"%s\"", letter, DRUM_LETTERS);
    }
    float force = isupper((unsigned char)letter) ? 1 : 0.65F;
    add_drum(clip, step_start(track, step), (synth_drum_kind)(drum - DRUM_LETTERS),
             force * synth_or(track->volume, 1), track->pan);
}

float synth_beat(synth_clip *clip, const synth_track *track) {
    int32_t step = 0;
    for (int32_t time = 0; time < qn_max(track->times, 1); time++) {
        for (const char *letter = track->notes; *letter; letter++) {
            if (strchr(SEPARATORS, *letter)) {
                continue;
            }
            if (*letter != '.') {
                strike(clip, track, *letter, step);
            }
            step++;
        }
    }
    return track->start + (float)step / steps_per_beat(track);
}
