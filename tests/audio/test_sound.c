/* Sound files written by SoX, and the mixer's output against the waves that it should be. */
#include "support/support.h"

#include "audio/mixer.h"
#include "audio/sound.h"
#include "core/misuse.h"

#include <quoin/audio.h>

enum { RATE = 48000, TICK = RATE / 60 };

static float heard[2 * RATE];

/* `format` is in SoX's words. The tone is at 500 Hz and half volume. */
static qn_sound *load_tone(const char *format, const char *name, const char *seconds) {
    assert_int_equal(
        run_command("sox -D -n %s %s synth %s sine 500 vol 0.5", format, name, seconds).status, 0);
    qn_error err;
    qn_sound *sound = qn_sound_load(scratch_path(name).text, &err);
    assert_ok(sound, err);
    return sound;
}

static qn_sound *steady_level(float level) {
    static float samples[RATE / 4];
    for (int32_t i = 0; i < QN_COUNT(samples); i++) {
        samples[i] = level;
    }
    return qn_sound_create((qn_sound_format){QN_COUNT(samples), 1, RATE}, samples);
}

static void assert_tone(int32_t first, int32_t last, double hz, float tolerance) {
    for (int32_t i = first; i < last; i++) {
        assert_float_equal(heard[2 * i], (0.5 * sin(2 * M_PI * hz * i / RATE)), tolerance);
    }
}

static void assert_no_click(int32_t frames) {
    for (int32_t i = 1; i < frames; i++) {
        assert_float_equal(heard[2 * i], heard[2 * i - 2], 0.002);
    }
}

TEST(every_form_of_file_plays_the_same_tone) {
    static const char *const FORMS[][2] = {
        {"-r 22050 -b 8", "a.wav"},          {"-r 44100 -b 16 -c 2", "b.wav"},
        {"-r 48000 -b 24", "c.wav"},         {"-r 96000 -b 32 -e signed", "d.wav"},
        {"-r 8000 -b 32 -e float", "e.wav"}, {"-r 48000 -b 64 -e float", "f.wav"},
        {"-r 48000 -b 16 -c 6", "g.wav"},    {"-r 44100 -c 2 -C 8", "h.ogg"},
    };
    for (int32_t i = 0; i < QN_COUNT(FORMS); i++) {
        qn_sound *sound = load_tone(FORMS[i][0], FORMS[i][1], "0.1");
        qn_mixer *mixer = qn_mixer_create(RATE);
        qn_mixer_play(mixer, sound, (qn_sound_style){0});
        qn_mixer_render(mixer, heard, RATE / 5);
        assert_tone(RATE / 50, RATE / 12, 500, 0.015F);
        assert_true(heard[2 * (RATE / 9)] == 0);
        assert_int_equal(qn_mixer_playing(mixer), 0);
        qn_mixer_destroy(mixer);
        qn_sound_destroy(sound);
    }
}

TEST(loops_join_without_a_gap_whether_streamed_or_not) {
    qn_sound *sounds[] = {load_tone("-r 48000 -b 16", "short.wav", "0.1"),
                          load_tone("-r 16000 -C 10", "long.ogg", "4.2")};
    for (int32_t i = 0; i < QN_COUNT(sounds); i++) {
        qn_mixer *mixer = qn_mixer_create(RATE);
        qn_mixer_hold(mixer, 1, sounds[i], (qn_sound_style){.pitch = 6});
        qn_mixer_render(mixer, heard, RATE);
        assert_tone(RATE / 10, RATE, 3000, 0.09F); /* One lost frame would be off by 0.098. */
        qn_mixer_destroy(mixer);
        qn_sound_destroy(sounds[i]);
    }
}

/* The short ones are unpacked, and the long ones are streamed round their loop. */
TEST(flac_mp3_and_opus_play_as_the_wave_that_they_were_made_from) {
    static const char *const ENCODERS[] = {
        "sox tone.wav -t flac packed", "sox tone.wav -c 6 -t flac packed",
        "lame --quiet -b 256 --add-id3v2 --tt Tone tone.wav packed",
        "opusenc --quiet --bitrate 256 tone.wav packed"};
    for (int32_t i = 0; i < 2 * QN_COUNT(ENCODERS); i++) {
        const int32_t frames = i % 2 ? RATE * 3 / 2 : RATE / 2;
        qn_sound_destroy(load_tone("-r 48000 -b 16 -c 2", "tone.wav", i % 2 ? "1.5" : "0.5"));
        assert_int_equal(run_command("%s", ENCODERS[i / 2]).status, 0);
        qn_error err;
        qn_sound *sound = qn_sound_load(scratch_path("packed").text, &err);
        assert_ok(sound, err);
        assert_int_equal(sound->format.frames, frames);
        qn_mixer *mixer = qn_mixer_create(RATE);
        qn_mixer_hold(mixer, 1, sound, (qn_sound_style){0});
        for (int32_t half = 0; half < 5; half++) {
            qn_mixer_render(mixer, heard, RATE / 2);
            assert_tone(RATE / 10, RATE * 2 / 5, 500, 0.03F);
        }
        qn_mixer_destroy(mixer);
        qn_sound_destroy(sound);
    }
    qn_error err;
    assert_int_equal(run_command("cat packed packed > two.opus").status, 0);
    assert_null(qn_sound_load(scratch_path("two.opus").text, &err));
    assert_contains(err.message, "two.opus: only Vorbis can be chained");
    assert_null(qn_sound_load(scratch_file("bad.flac", "fLaC and no more").text, &err));
    assert_contains(err.message, "bad.flac: the FLAC, MP3 or Opus file is damaged");
}

/* Its loud start is no guide to its length. */
TEST(an_mp3_with_no_header_for_its_length_is_whole) {
    assert_int_equal(
        run_command("sox -n -r 48000 -b 16 burst.wav synth 1 whitenoise vol 0.3 pad 0 4"
                    " && lame --quiet -V2 -t burst.wav burst.mp3")
            .status,
        0);
    qn_sound *sound = qn_sound_load(scratch_path("burst.mp3").text, NULL);
    assert_in_range(sound->format.frames, 5 * RATE, 5 * RATE + RATE / 10);
    qn_sound_destroy(sound);
}

/* Short and long, with parts alike and with parts of another rate and other channels. */
TEST(a_chained_ogg_plays_every_part) {
    static const char *const SECOND_PARTS[] = {"-r 48000 -C 8", "-r 22050 -c 2 -C 8"};
    for (int32_t i = 0; i < 4; i++) {
        const int32_t part_frames = i < 2 ? RATE / 4 : RATE;
        const char *seconds = i < 2 ? "0.25" : "1";
        qn_sound_destroy(load_tone("-r 48000 -C 8", "first.ogg", seconds));
        assert_int_equal(run_command("sox -n %s last.ogg synth %s sine 500 vol 0.2 && "
                                     "cat first.ogg last.ogg > chain.ogg",
                                     SECOND_PARTS[i % 2], seconds)
                             .status,
                         0);
        qn_sound *sound = qn_sound_load(scratch_path("chain.ogg").text, NULL);
        assert_in_range(sound->format.frames, 2 * part_frames - 2, 2 * part_frames + 2);
        qn_mixer *mixer = qn_mixer_create(RATE);
        qn_mixer_play(mixer, sound, (qn_sound_style){0});
        qn_mixer_render(mixer, heard, part_frames);
        assert_tone(RATE / 50, part_frames - RATE / 50, 500, 0.03F);
        qn_mixer_render(mixer, heard, part_frames);
        for (int32_t frame = RATE / 50; frame < part_frames - RATE / 50; frame++) {
            assert_float_equal(heard[2 * frame], (0.2 * sin(2 * M_PI * 500 * frame / RATE)), 0.06);
        }
        qn_mixer_destroy(mixer);
        qn_sound_destroy(sound);
    }
}

TEST(a_held_loop_starts_once_and_fades_when_let_go) {
    qn_sound *sound = steady_level(0.5F);
    qn_mixer *mixer = qn_mixer_create(RATE);
    for (int32_t tick = 0; tick < 60; tick++) {
        if (tick < 40 && tick != 20) {
            qn_mixer_hold(mixer, 7, sound, (qn_sound_style){.volume = tick < 30 ? 1 : 0.5F});
        }
        qn_mixer_end_tick(mixer);
        assert_int_equal(qn_mixer_playing(mixer),
                         tick < 43 || (tick == 43 && heard[2 * tick * TICK - 2] > 0));
        qn_mixer_render(mixer, heard + 2 * tick * TICK, TICK);
    }
    assert_float_equal(heard[2 * 29 * TICK], 0.5, 1e-5);
    assert_float_equal(heard[2 * 39 * TICK], 0.25, 1e-5);
    assert_no_click(RATE);
    qn_mixer_destroy(mixer);
    qn_sound_destroy(sound);
}

/* Silent at first, half way at half its length, and all there at its end; and so going out. */
TEST(a_fade_takes_the_seconds_that_it_is_given) {
    qn_sound *sound = steady_level(0.5F);
    for (int32_t ticks = 12; ticks <= 24; ticks += 12) {
        const qn_sound_style style = {.fade = (float)ticks / QN_TICKS_PER_SECOND};
        qn_mixer *mixer = qn_mixer_create(RATE);
        for (int32_t tick = 0; tick < 60; tick++) {
            if (tick < 30) {
                qn_mixer_hold(mixer, 7, sound, style);
            }
            qn_mixer_end_tick(mixer);
            qn_mixer_render(mixer, heard + 2 * tick * TICK, TICK);
        }
        for (int32_t tick = 0; tick < 60; tick++) {
            const float share = (float)qn_min(tick, 30 + ticks - tick) / (float)ticks;
            assert_float_equal(heard[2 * tick * TICK], 0.5F * qn_clampf(share, 0, 1), 0.01);
        }
        assert_int_equal(qn_mixer_playing(mixer), 0);
        qn_mixer_destroy(mixer);
    }
    qn_sound_destroy(sound);
}

TEST(pan_and_buses_scale_the_sides_and_a_paused_bus_waits) {
    qn_sound *sound = steady_level(0.8F);
    qn_mixer *mixer = qn_mixer_create(RATE);
    qn_mixer_set_volume(mixer, 0.5F);
    qn_mixer_set_bus_volume(mixer, QN_BUS_UI, 0.5F);
    qn_mixer_set_bus_volume(mixer, QN_BUS_MUSIC, 0);
    qn_mixer_play(mixer, sound, (qn_sound_style){.bus = QN_BUS_UI, .pan = -1});
    qn_mixer_render(mixer, heard, TICK);
    assert_float_equal(heard[200], 0.2, 1e-5);
    assert_float_equal(heard[201], 0, 1e-5);
    qn_mixer_pause_bus(mixer, QN_BUS_UI, true);
    for (int32_t tick = 1; tick < 40; tick++) {
        qn_mixer_render(mixer, heard + 2 * tick * TICK, TICK);
    }
    assert_true(heard[2 * 2 * TICK] == 0);
    qn_mixer_pause_bus(mixer, QN_BUS_UI, false);
    qn_mixer_render(mixer, heard + 2 * 40 * TICK, 2 * TICK);
    assert_float_equal(heard[2 * 41 * TICK], 0.2, 1e-5);
    assert_no_click(42 * TICK);
    qn_mixer_destroy(mixer);
    qn_sound_destroy(sound);
}

TEST(a_crowd_of_sounds_is_limited_and_leaves_the_music_playing) {
    qn_sound *sound = steady_level(0.5F);
    qn_mixer *mixer = qn_mixer_create(RATE);
    qn_mixer_hold(mixer, 1, sound, (qn_sound_style){.bus = QN_BUS_MUSIC});
    for (int32_t i = 0; i < 3 * QN_MIXER_VOICES; i++) {
        qn_mixer_play(mixer, sound, (qn_sound_style){.pitch = 4});
    }
    qn_mixer_render(mixer, heard, RATE / 10);
    for (int32_t i = 0; i < RATE / 10; i++) {
        assert_true(fabsf(heard[i]) <= 1);
    }
    assert_int_equal(qn_mixer_playing(mixer), 1);
    qn_mixer_destroy(mixer);
    qn_sound_destroy(sound);
}

TEST(reloading_keeps_the_address_and_survives_a_bad_file) {
    qn_sound *sound = load_tone("-r 16000", "music.ogg", "5");
    qn_sound_destroy(load_tone("-r 48000 -b 16", "new.wav", "0.1"));
    qn_mixer *mixer = qn_mixer_create(RATE);
    qn_mixer_hold(mixer, 1, sound, (qn_sound_style){0});
    qn_error err;
    assert_false(
        qn_mixer_reload(mixer, sound, scratch_file("bad.wav", "RIFF....WAVEjunk").text, &err));
    assert_contains(err.message, "bad.wav");
    assert_int_equal(qn_mixer_playing(mixer), 1);
    assert_ok(qn_mixer_reload(mixer, sound, scratch_path("new.wav").text, &err), err);
    assert_int_equal(sound->format.frames, RATE / 10);
    qn_mixer_hold(mixer, 1, sound, (qn_sound_style){0});
    qn_mixer_render(mixer, heard, RATE / 5);
    assert_tone(RATE / 10, RATE / 5, 500, 0.001F);
    qn_mixer_destroy(mixer);
    qn_sound_destroy(sound);
}

TEST(a_file_cut_short_anywhere_is_refused_or_played) {
    static const char *const NAMES[] = {"cut.wav", "cut.ogg"};
    qn_mixer *mixer = qn_mixer_create(RATE);
    for (int32_t i = 0; i < QN_COUNT(NAMES); i++) {
        qn_sound_destroy(load_tone("-r 8000", NAMES[i], "0.05"));
        qn_buffer file = {0};
        assert_true(qn_file_read(scratch_path(NAMES[i]).text, &file, NULL));
        for (size_t size = 0; size < file.size; size += 1 + size / 40) {
            qn_error err;
            qn_sound *sound = qn_sound_decode(file.bytes, size, NAMES[i], &err);
            if (!sound) {
                assert_contains(err.message, NAMES[i]);
            }
            qn_mixer_hold(mixer, 1, sound, (qn_sound_style){0});
            qn_mixer_render(mixer, heard, TICK);
            qn_mixer_forget(mixer, sound);
            qn_sound_destroy(sound);
        }
        qn_buffer_free(&file);
    }
    qn_mixer_destroy(mixer);
}

TEST(a_missing_rate_or_channel_is_reported_and_does_no_harm) {
    static const qn_sound_format FORMATS[] = {{4, 0, RATE}, {4, 1, 0}, {-4, 1, RATE}};
    static const float samples[4];
    qn_error err;
    for (int32_t i = 0; i < QN_COUNT(FORMATS); i++) {
        assert_null(qn_sound_create(FORMATS[i], samples));
    }
    assert_true(qn_misuse_take(&err));
    assert_contains(err.message, "qn_sound_create: 4 frames of 0 channels");
    qn_sound *sound = steady_level(0.5F);
    qn_mixer *mixer = qn_mixer_create(0);
    assert_true(qn_misuse_take(&err));
    qn_mixer_play(mixer, sound, (qn_sound_style){0});
    qn_mixer_render(mixer, heard, TICK);
    assert_float_equal(heard[TICK], 0.5, 1e-5);
    qn_mixer_destroy(mixer);
    qn_sound_destroy(sound);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_form_of_file_plays_the_same_tone),
        cmocka_unit_test(loops_join_without_a_gap_whether_streamed_or_not),
        cmocka_unit_test(flac_mp3_and_opus_play_as_the_wave_that_they_were_made_from),
        cmocka_unit_test(an_mp3_with_no_header_for_its_length_is_whole),
        cmocka_unit_test(a_chained_ogg_plays_every_part),
        cmocka_unit_test(a_held_loop_starts_once_and_fades_when_let_go),
        cmocka_unit_test(a_fade_takes_the_seconds_that_it_is_given),
        cmocka_unit_test(pan_and_buses_scale_the_sides_and_a_paused_bus_waits),
        cmocka_unit_test(a_crowd_of_sounds_is_limited_and_leaves_the_music_playing),
        cmocka_unit_test(reloading_keeps_the_address_and_survives_a_bad_file),
        cmocka_unit_test(a_file_cut_short_anywhere_is_refused_or_played),
        cmocka_unit_test(a_missing_rate_or_channel_is_reported_and_does_no_harm),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
