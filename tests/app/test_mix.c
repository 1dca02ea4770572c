/* What each bundled game sounds like as it plays itself, through the app's own speaker. */
#include "app/probe.h"
#include "app/speaker.h"
#include "audio/sound.h"
#include "games.h"
#include "support/support.h"

#include <SDL.h>

enum { FRAMES_PER_TICK = 48000 / QN_TICKS_PER_SECOND, FADE_IN_SECONDS = 1 };

typedef struct {
    float peak, offset;
    float loudness, quietest_second; /* Root mean squares, in decibels below full scale. */
} recording;

static float decibels(double energy, int32_t seconds) {
    return (float)(10 * log10(energy / (2.0 * FRAMES_PER_TICK * QN_TICKS_PER_SECOND * seconds)));
}

/* Returns the second's energy. */
static double hear_a_second(qn_stage *stage, qn_speaker *speaker, recording *heard) {
    double energy = 0;
    for (int32_t tick = 0; tick < QN_TICKS_PER_SECOND; tick++) {
        float samples[2 * FRAMES_PER_TICK];
        assert_true(qn_stage_tick(stage, qn_session_demo_input(stage->session), NULL));
        qn_speaker_play_tick(speaker, stage);
        qn_mixer_render(speaker->mixer, samples, FRAMES_PER_TICK);
        for (int32_t i = 0; i < QN_COUNT(samples); i++) {
            heard->peak = qn_maxf(heard->peak, fabsf(samples[i]));
            heard->offset += samples[i] / (2.0F * FRAMES_PER_TICK * QN_TICKS_PER_SECOND);
            energy += (double)samples[i] * samples[i];
        }
    }
    return energy;
}

static void open_game(qn_stage *stage, const qn_game *game) {
    const qn_path assets = source_path(qn_path_format("games/%s/assets", game->tables.game).text);
    const qn_session_desc desc = {{assets.text, 3, true, true}, .no_rewind = true};
    qn_error err;
    assert_ok(qn_stage_open(stage, game, &desc, &err), err);
}

static recording record(const qn_game *game, int32_t seconds) {
    qn_stage stage;
    qn_speaker speaker;
    open_game(&stage, game);
    qn_speaker_open(&speaker, &stage);
    qn_audio_device_pause(speaker.device, true); /* The test draws the samples instead. */

    recording heard = {0};
    double total = 0;
    for (int32_t second = 0; second < seconds; second++) {
        const double energy = hear_a_second(&stage, &speaker, &heard);
        total += energy;
        if (second >= FADE_IN_SECONDS) {
            heard.quietest_second = qn_minf(heard.quietest_second, decibels(energy, 1));
        }
    }
    heard.loudness = decibels(total, seconds);
    heard.offset /= (float)seconds;
    qn_speaker_close(&speaker);
    qn_stage_close(&stage);
    return heard;
}

TEST(every_game_is_about_as_loud_and_none_clips_or_falls_silent) {
    SDL_setenv("SDL_AUDIODRIVER", "dummy", 1);
    for (const qn_game *const *game = all_games; *game; game++) {
        const recording heard = record(*game, sweep_size(10, 120));
        print_message("%-10s %.1f dB, peak %.2f, quietest second %.1f dB\n", (*game)->tables.game,
                      heard.loudness, heard.peak, heard.quietest_second);
        assert_float_equal(heard.loudness, -21, 3);
        assert_true(heard.peak < 1);
        assert_true(heard.quietest_second > -45);
        assert_float_equal(heard.offset, 0, 0.005);
    }
    SDL_Quit();
}

static void hum_for_each(void *state, qn_sim *sim) {
    (void)state;
    QN_EACH_PLAYER(player, sim) {
        const float volume = 0.1F * (float)qn_min(player + 1, 2);
        qn_sim_sound(sim, (qn_sound_event){.volume = volume, .players = QN_BIT(player)});
    }
}

static float peak_at_machine_of(uint32_t players) {
    qn_game game = probe_game;
    game.players.most = 3;
    game.tick = hum_for_each;
    const qn_path assets = scratch_path("assets");
    qn_stage stage;
    qn_error err;
    const qn_session_desc desc = {{assets.text, .skip_title = true}};
    assert_ok(qn_stage_open(&stage, &game, &desc, &err), err);
    assert_ok(qn_session_set_players(stage.session, 0x7, &err), err);
    stage.local_players = players;
    qn_speaker speaker;
    qn_speaker_open(&speaker, &stage);
    qn_audio_device_pause(speaker.device, true);
    assert_true(qn_stage_tick(&stage, (qn_input){0}, NULL));
    qn_speaker_play_tick(&speaker, &stage);
    float samples[2 * FRAMES_PER_TICK];
    qn_mixer_render(speaker.mixer, samples, FRAMES_PER_TICK);
    float peak = 0;
    for (int32_t i = 0; i < QN_COUNT(samples); i++) {
        peak = qn_maxf(peak, samples[i]);
    }
    qn_speaker_close(&speaker);
    qn_stage_close(&stage);
    return peak;
}

TEST(a_machine_plays_a_sound_once_as_the_nearest_of_its_players_hears_it) {
    SDL_setenv("SDL_AUDIODRIVER", "dummy", 1);
    probe_write_assets(PROBE_TILE_COLOR);
    const float first = peak_at_machine_of(0x1);
    assert_true(first > 0);
    assert_float_equal(peak_at_machine_of(0x2), 2 * first, 1e-4);
    assert_float_equal(peak_at_machine_of(0x7), 2 * first, 1e-4);
    SDL_Quit();
}

/* A click is a step between two samples that is far larger than those around it. */
static void assert_seamless(const qn_path *path) {
    enum { SPAN = 2048, JOIN = 2 };
    qn_error err;
    qn_sound *sound = qn_sound_load(path->text, &err);
    assert_ok(sound, err);
    const qn_sound_format format = sound->format;
    qn_mixer *mixer = qn_mixer_create(format.rate);
    float *stereo = QN_NEW_ARRAY(float, 2 * (format.frames + SPAN));
    qn_mixer_hold(mixer, 1, sound, (qn_sound_style){0});
    qn_mixer_render(mixer, stereo, format.frames + SPAN);
    float at_join = 0;
    float elsewhere = 0;
    for (int32_t i = -SPAN; i < SPAN; i++) {
        const float *sample = &stereo[2 * (format.frames + i)];
        float *largest = abs(i) <= JOIN ? &at_join : &elsewhere;
        *largest = qn_maxf(*largest, fabsf(sample[0] - sample[-2]));
    }
    if (at_join > 1.5F * elsewhere) {
        fail_msg("%s steps by %f at its join", path->text, at_join);
    }
    qn_free(stereo);
    qn_mixer_destroy(mixer);
    qn_sound_destroy(sound);
}

TEST(no_music_or_ambience_clicks_where_it_loops) {
    for (const qn_game *const *game = all_games; *game; game++) {
        for (int32_t i = 0; i < (*game)->sound_count; i++) {
            const qn_sound_file *sound = &(*game)->sounds[i];
            const qn_path path = source_path(
                qn_path_format("games/%s/assets/%s", (*game)->tables.game, sound->file).text);
            if (sound->bus == QN_BUS_MUSIC || sound->bus == QN_BUS_AMBIENCE) {
                assert_seamless(&path);
            }
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_game_is_about_as_loud_and_none_clips_or_falls_silent),
        cmocka_unit_test(a_machine_plays_a_sound_once_as_the_nearest_of_its_players_hears_it),
        cmocka_unit_test(no_music_or_ambience_clicks_where_it_loops),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
