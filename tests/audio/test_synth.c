/* The synthesiser's tuning, timing, loops and files. */
#include "support/support.h"

#include "audio/sound.h"
#include "synth.h"

#include <quoin/audio.h>

/* How strongly the left side holds a tone of `hz` between two times. */
static double strength(const synth_clip *clip, double hz, double from, double to) {
    double sine = 0;
    double cosine = 0;
    for (int32_t i = (int32_t)(from * SYNTH_RATE); i < (int32_t)(to * SYNTH_RATE); i++) {
        sine += clip->samples[2 * i] * sin(2 * M_PI * hz * i / SYNTH_RATE);
        cosine += clip->samples[2 * i] * cos(2 * M_PI * hz * i / SYNTH_RATE);
    }
    return 2 * hypot(sine, cosine) / ((to - from) * SYNTH_RATE);
}

TEST(every_instrument_is_in_tune) {
    assert_float_equal(synth_hz("C4"), 261.626, 0.01);
    assert_float_equal(synth_hz("Bb2"), synth_hz("A#2"), 1e-4);
    for (int32_t kind = 0; kind <= SYNTH_PAD; kind++) {
        synth_clip clip = synth_new(0.4F);
        synth_patch patch = synth_instrument((synth_instrument_kind)kind);
        patch.detune = 0; /* A chorus lies to both sides of its note. */
        synth_play(&clip, &(synth_track){"A4", patch, .bpm = 60});
        double on = strength(&clip, 440, 0, 0.4);
        assert_true(on > 3 * strength(&clip, 427.5, 0, 0.4)); /* A quarter tone each way. */
        assert_true(on > 3 * strength(&clip, 452.9, 0, 0.4));
        synth_free(&clip);
    }
}

TEST(a_track_holds_rests_and_plays_chords_in_time) {
    synth_clip clip = synth_new(1.2F);
    float end = synth_play(
        &clip, &(synth_track){"A4 - . | A3+A5:3", .bpm = 300, .steps_per_beat = 1, .gate = 1});
    assert_float_equal(end, 6, 0);
    assert_float_equal(strength(&clip, 440, 0.2, 0.4), 1, 0.01);
    assert_float_equal(strength(&clip, 440, 0.45, 0.6), 0, 1e-6);
    assert_float_equal(strength(&clip, 220, 0.9, 1.2), 1, 0.01);
    assert_float_equal(strength(&clip, 880, 0.9, 1.2), 1, 0.01);
    synth_free(&clip);
}

static synth_clip humming_loop(void) {
    synth_clip clip = synth_new_loop(0.5F);
    synth_drone(&clip, &(synth_patch){.hz = 51.3F, .vibrato = 0.7F});
    synth_add(&clip, 0.4F, &(synth_patch){.hz = 73, .seconds = 0.3F, .attack = 0.05F});
    synth_reverb(&clip, 0.3F, 0.4F);
    return clip;
}

TEST(a_loop_joins_smoothly_and_saves_as_the_same_bytes_at_full_length) {
    static const char *const NAMES[] = {"first.ogg", "second.ogg", "third.wav"};
    for (int32_t i = 0; i < QN_COUNT(NAMES); i++) {
        synth_clip clip = humming_loop();
        const float *last = clip.samples + 2 * (clip.frames - 1);
        assert_float_equal(clip.samples[0], 2 * last[0] - last[-2], 0.005);
        synth_save(&clip, scratch_path("").text, NAMES[i], 0.5F);
        qn_sound *sound = qn_sound_load(scratch_path(NAMES[i]).text, NULL);
        assert_int_equal(sound->format.frames, SYNTH_RATE / 2);
        qn_sound_destroy(sound);
    }
    assert_int_equal(run_command("cmp first.ogg second.ogg").status, 0);
    assert_contains(run_command("sox third.wav -n stats 2>&1 | grep 'Pk lev'").out, "-6.02");
}

TEST(each_filter_keeps_its_own_side) {
    for (int32_t high = 0; high < 2; high++) {
        synth_clip clip = synth_new(0.4F);
        synth_add(&clip, 0, &(synth_patch){.hz = 100, .seconds = 0.4F});
        synth_add(&clip, 0, &(synth_patch){.hz = 5000, .seconds = 0.4F});
        (high ? synth_highpass : synth_lowpass)(&clip, 700);
        const double kept = strength(&clip, high ? 5000 : 100, 0.1, 0.3);
        assert_true(kept > 5 * strength(&clip, high ? 100 : 5000, 0.1, 0.3));
        synth_free(&clip);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_instrument_is_in_tune),
        cmocka_unit_test(a_track_holds_rests_and_plays_chords_in_time),
        cmocka_unit_test(a_loop_joins_smoothly_and_saves_as_the_same_bytes_at_full_length),
        cmocka_unit_test(each_filter_keeps_its_own_side),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
