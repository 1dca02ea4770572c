/* A music box, and the noises of metal. */
#include "art.h"

#include "synth.h"

static void make_music(const char *folder) {
    enum { BPM = 96, BEATS = 48 }; /* Sixteen bars of three. */
    synth_clip music = synth_new_loop(BEATS * 60.0F / BPM);
    synth_play(&music, &(synth_track){
                           .patch = synth_instrument(SYNTH_MUSIC_BOX),
                           .bpm = BPM,
                           .volume = 0.5F,
                           .pan = 0.15F,
                           .notes = "A5:3 F#5 D5:2 | E5:2 A5:2 C#6:2 | D6:3 C#6 B5:2 | F#5:6 | "
                                    "G5:3 B5 D6:2 | A5:2 F#5:2 D5:2 |"
                                    "E5 F#5 G5:2 B5:2 | A5:6 | B5:3 A5 G5:2 | C#6:2 A5:2 E6:2 | "
                                    "C#6:3 A5 F#5:2 | D6:4 B5:2 |"
                                    "G5 B5 E6:2 D6:2 | C#6:2 B5 A5 E5:2 | F#5:2 A5:2 E5:2 | D5:6",
                       });
    synth_play(
        &music,
        &(synth_track){
            .patch = synth_instrument(SYNTH_MARIMBA),
            .bpm = BPM,
            .volume = 0.28F,
            .pan = -0.25F,
            .notes =
                "D3 A3 D4 F#4 D4 A3 | C#3 A3 C#4 E4 C#4 A3 | B2 F#3 B3 D4 B3 F#3 | F#2 F#3 A3 C#4 "
                "A3 F#3 |"
                "G2 G3 B3 D4 B3 G3 | F#2 F#3 A3 D4 A3 F#3 | E3 G3 B3 E4 B3 G3 | A2 E3 A3 C#4 A3 E3 "
                "|"
                "G2 G3 B3 D4 B3 G3 | A2 A3 C#4 E4 C#4 A3 | F#2 F#3 A3 C#4 A3 F#3 | B2 F#3 B3 D4 B3 "
                "F#3 |"
                "E3 G3 B3 E4 B3 G3 | A2 E3 A3 C#4 A3 E3 | D3 A3 D4 A2 A3 C#4 | D3 A3 D4 F#4 D4 A3",
        });
    synth_play(&music,
               &(synth_track){
                   .patch = synth_instrument(SYNTH_PAD),
                   .bpm = BPM,
                   .steps_per_beat = 1,
                   .volume = 0.16F,
                   .notes = "D3+F#4:3 A3+E4:3 B3+D4:3 A3+C#4:3 G3+D4:3 A3+D4:3 G3+E4:3 A3+C#4:3 "
                            "G3+D4:3 A3+E4:3 A3+C#4:3 B3+D4:3 G3+E4:3 A3+C#4:3 D3+A3:6",
               });
    synth_reverb(&music, 2.2F, 0.3F);
    synth_save(&music, folder, "music.ogg", 0.6F);
}

/* Struck metal rings at several pitches that are not harmonics of one another. */
static void strike(synth_clip *clip, float at, float hz, float ring, float volume) {
    static const float PARTIALS[] = {1, 2.32F, 3.87F, 5.4F};
    for (int32_t i = 0; i < QN_COUNT(PARTIALS); i++) {
        float rank = (float)(i + 1);
        synth_add(clip, at,
                  &(synth_patch){.hz = hz * PARTIALS[i],
                                 .seconds = 2 * ring,
                                 .attack = 0.0005F,
                                 .decay = ring / sqrtf(rank),
                                 .volume = volume / rank});
    }
    synth_add(clip, at,
              &(synth_patch){SYNTH_NOISE, .seconds = 0.02F, .attack = 0.0005F, .decay = 0.008F,
                             .highpass = 2000, .volume = volume * 0.6F});
}

static void make_running_noises(const char *folder) {
    enum { SECONDS = 3, TEETH_A_SECOND = 8 };
    synth_clip whirr = synth_new_loop(SECONDS);
    synth_drone(&whirr,
                &(synth_patch){SYNTH_NOISE, .lowpass = 380, .highpass = 90, .resonance = 0.4F,
                               .tremolo = 0.4F, .tremolo_hz = TEETH_A_SECOND, .volume = 0.6F});
    synth_drone(&whirr, &(synth_patch){SYNTH_TRIANGLE, 96, .volume = 0.05F});
    for (int32_t tooth = 0; tooth < SECONDS * TEETH_A_SECOND; tooth++) {
        float hz = qn_rng_float(&whirr.rng, 620, 760);
        float volume = qn_rng_float(&whirr.rng, 0.08F, 0.16F);
        strike(&whirr, (float)tooth / TEETH_A_SECOND, hz, 0.02F, volume);
    }
    synth_save(&whirr, folder, "whirr.ogg", 0.3F);

    synth_clip strain = synth_new_loop(1);
    synth_drone(&strain, &(synth_patch){SYNTH_SAW, 50, .lowpass = 420, .resonance = 0.5F,
                                        .tremolo = 0.5F, .tremolo_hz = 7, .drive = 2});
    synth_save(&strain, folder, "strain.ogg", 0.16F);

    synth_clip tick = synth_new(0.12F);
    strike(&tick, 0, 1500, 0.015F, 1);
    synth_drum(&tick, 0.004F, SYNTH_WOOD, 0.8F);
    synth_save(&tick, folder, "tick.wav", 0.4F);
}

static void make_handling_noises(const char *folder) {
    synth_clip clink = synth_new(0.7F);
    strike(&clink, 0, 1250, 0.25F, 1);
    synth_save(&clink, folder, "clink.ogg", 0.5F);

    synth_clip place = synth_new(0.6F);
    synth_add(&place, 0, &(synth_patch){.hz = 190, .end_hz = 90, .seconds = 0.12F, .decay = 0.07F});
    strike(&place, 0.005F, 780, 0.2F, 0.4F);
    synth_save(&place, folder, "place.ogg", 0.55F);

    synth_clip mesh = synth_new(0.4F);
    strike(&mesh, 0, 1100, 0.025F, 0.7F);
    strike(&mesh, 0.055F, 1650, 0.12F, 1);
    synth_save(&mesh, folder, "mesh.ogg", 0.45F);

    synth_clip removal = synth_new(1.2F);
    synth_add(&removal, 0,
              &(synth_patch){.hz = 340, .end_hz = 1100, .seconds = 0.1F, .decay = 0.12F});
    synth_add(&removal, 0,
              &(synth_patch){SYNTH_NOISE, .seconds = 0.3F, .attack = 0.03F, .decay = 0.2F,
                             .lowpass = 4000, .end_lowpass = 400, .volume = 0.3F});
    synth_echo(&removal, 0.13F, 0.45F, 0.45F);
    synth_save(&removal, folder, "remove.ogg", 0.5F);
}

void make_sounds(const char *folder) {
    make_music(folder);
    make_running_noises(folder);
    make_handling_noises(folder);
}
