/* The city's sounds, and the tune on the car radio. */
#include "art.h"
#include "synth.h"

static void make_engine(const char *folder) {
    synth_clip clip = synth_new_loop(0.5F);
    synth_drone(&clip, &(synth_patch){SYNTH_SAW, .hz = 56, .lowpass = 420, .drive = 3,
                                      .tremolo = 0.45F, .tremolo_hz = 28});
    synth_drone(&clip, &(synth_patch){SYNTH_SQUARE, .hz = 28, .lowpass = 240, .volume = 0.6F});
    synth_drone(&clip, &(synth_patch){SYNTH_NOISE, .lowpass = 600, .volume = 0.3F});
    synth_save(&clip, folder, "engine.wav", 0.6F);
}

static void make_loops(const char *folder) {
    synth_clip tyres = synth_new_loop(1);
    synth_drone(&tyres, &(synth_patch){SYNTH_TRIANGLE, .hz = 980, .vibrato = 0.7F, .vibrato_hz = 31,
                                       .fm_ratio = 1.5F, .fm_depth = 0.8F});
    synth_drone(&tyres, &(synth_patch){SYNTH_NOISE, .highpass = 900, .lowpass = 2200,
                                       .resonance = 0.7F, .volume = 0.8F});
    synth_save(&tyres, folder, "tyres.ogg", 0.45F);

    synth_clip siren = synth_new_loop(2);
    synth_drone(&siren, &(synth_patch){SYNTH_SQUARE, .hz = 860, .vibrato = 4.5F, .vibrato_hz = 1,
                                       .lowpass = 2000});
    synth_save(&siren, folder, "siren.ogg", 0.4F);

    synth_clip street = synth_new_loop(4);
    synth_drone(&street,
                &(synth_patch){SYNTH_NOISE, .lowpass = 260, .tremolo = 0.3F, .tremolo_hz = 0.25F});
    synth_save(&street, folder, "street.ogg", 0.3F);
}

/* A burst of noise over a falling thump: the stuff of every impact. */
static synth_clip impact(float seconds, float brightness, float thump_hz) {
    synth_clip clip = synth_new(seconds + 0.1F);
    synth_add(&clip, 0,
              &(synth_patch){SYNTH_NOISE, .seconds = seconds, .decay = seconds,
                             .lowpass = brightness, .end_lowpass = brightness / 8});
    synth_add(&clip, 0,
              &(synth_patch){SYNTH_SINE, .hz = thump_hz, .end_hz = thump_hz / 3, .seconds = seconds,
                             .decay = seconds * 0.6F, .drive = 2});
    return clip;
}

static void make_impacts(const char *folder) {
    synth_clip crash = impact(0.45F, 5000, 130);
    for (int32_t i = 0; i < 5; i++) {
        synth_add(&crash, 0.035F * (float)i,
                  &(synth_patch){SYNTH_SINE, .hz = 410 + 530 * (float)i, .seconds = 0.2F,
                                 .decay = 0.18F, .fm_ratio = 2.76F, .fm_depth = 3, .volume = 0.2F});
    }
    synth_save(&crash, folder, "crash.ogg", 0.8F);
    synth_clip blast = impact(1.5F, 2600, 90);
    synth_save(&blast, folder, "blast.ogg", 0.9F);
    synth_clip thud = impact(0.14F, 900, 170);
    synth_save(&thud, folder, "thud.ogg", 0.6F);
    synth_clip step = impact(0.05F, 2400, 150);
    synth_save(&step, folder, "step.ogg", 0.4F);
    synth_clip door = impact(0.09F, 2600, 210);
    synth_drum(&door, 0.05F, SYNTH_WOOD, 0.3F);
    synth_save(&door, folder, "door.ogg", 0.55F);

    synth_clip splash = impact(0.9F, 7000, 240);
    for (int32_t i = 0; i < 7; i++) {
        float hz = 300 + 90 * (float)(i * 3 % 5);
        synth_add(&splash, 0.2F + 0.09F * (float)i,
                  &(synth_patch){SYNTH_SINE, .hz = hz, .end_hz = 2 * hz, .seconds = 0.05F,
                                 .volume = 0.2F});
    }
    synth_save(&splash, folder, "splash.ogg", 0.7F);
}

static void make_voices(const char *folder) {
    synth_clip horn = synth_new(0.45F);
    synth_add(&horn, 0, &(synth_patch){SYNTH_SAW, .hz = 349, .seconds = 0.36F, .lowpass = 2100});
    synth_add(&horn, 0, &(synth_patch){SYNTH_SAW, .hz = 440, .seconds = 0.36F, .lowpass = 2100});
    synth_save(&horn, folder, "horn.ogg", 0.45F);

    synth_clip spray = synth_new(1);
    synth_add(&spray, 0,
              &(synth_patch){SYNTH_NOISE, .seconds = 0.8F, .attack = 0.04F, .highpass = 3500,
                             .tremolo = 0.7F, .tremolo_hz = 4});
    synth_save(&spray, folder, "spray.ogg", 0.4F);
}

static void make_jingle(const char *folder, const char *name, synth_instrument_kind instrument,
                        float bpm, const char *notes) {
    synth_clip clip = synth_new(2.6F);
    synth_play(&clip,
               &(synth_track){.patch = synth_instrument(instrument), .bpm = bpm, .notes = notes});
    synth_reverb(&clip, 0.7F, 0.2F);
    synth_save_mono(&clip, folder, name, 0.55F);
}

static void make_radio(const char *folder) {
    enum { BPM = 104, BEATS = 32 };
    synth_clip tune = synth_new_loop((float)BEATS * 60 / BPM);
    synth_track part = {.bpm = BPM, .steps_per_beat = 4, .swing = 0.12F, .times = 2};
    part.patch = synth_instrument(SYNTH_BASS);
    part.notes =
        "E2:2 . E2 . . E3 . D3 . B2 . A2 A#2 B2 . | E2:2 . E2 . . G2 . A2:2 . G2 A2 . D2 . |"
        "A2:2 . A2 . . A3 . G3 . E3 . D3 . C3 . | B2:2 . B2 . . F#2 . B1:2 . D2 . D#2 . .";
    synth_play(&tune, &part);
    part.patch = synth_instrument(SYNTH_PIANO);
    part.volume = 0.3F;
    part.notes = ".:2 G3+B3+D4+F#4:2 .:3 G3+B3+D4+F#4:3 .:6 | .:2 G3+B3+D4:2 .:3 A3+C#4+E4:5 .:4 |"
                 ".:2 G3+C4+E4:2 .:3 G3+B3+C4+E4:3 .:6 | .:2 A3+D4+F#4:2 .:3 A3+D#4+G4:5 .:4";
    synth_play(&tune, &part);
    part.patch = synth_instrument(SYNTH_BRASS);
    part.start = BEATS / 2.0F;
    part.times = 1;
    part.notes = "B4:2 . D5 . E5:3 .:2 G5 E5 D5 . B4 . | D5:3 B4:3 A4:2 G4 A4 B4:2 .:4 |"
                 "C5:2 . E5 . G5:3 .:2 A5 G5 E5 . D5 . | F#5:3 D5:3 B4:6 .:4";
    synth_play(&tune, &part);
    synth_reverb(&tune, 0.9F, 0.15F);
    part = (synth_track){.bpm = BPM,
                         .steps_per_beat = 4,
                         .swing = 0.12F,
                         .times = 4,
                         .volume = 0.6F,
                         .notes = "K.h.S.hkh.khS.h. K.h.S.hk.kh.S.os"};
    synth_beat(&tune, &part);
    synth_save(&tune, folder, "radio.ogg", 0.6F);
}

void make_sounds(const char *folder) {
    make_engine(folder);
    make_loops(folder);
    make_impacts(folder);
    make_voices(folder);
    make_radio(folder);
    make_jingle(folder, "pickup.ogg", SYNTH_BELL, 420, "B5 E6:3");
    make_jingle(folder, "message.ogg", SYNTH_MARIMBA, 400, "E5 B5:2");
    make_jingle(folder, "alert.ogg", SYNTH_BRASS, 300, "E3+A#3 . E3+A#3:3");
    make_jingle(folder, "passed.ogg", SYNTH_BRASS, 230, "E4 G4 A4 B4 . D5 E4+G#4+B4+E5:6");
    make_jingle(folder, "failed.ogg", SYNTH_BRASS, 130, "B3 A#3 A3 E3+G3:4");
}
