/* The story, mods, and scripts under replay, rewind and live reload. */
#include "town.h"

#include "city/drawing/hud.h"

#include <string.h>

#define SMALL "width=64 height=40 cars=120 people=150"

static void autopilot_until_won(qn_sim *sim, int32_t wins, int32_t minutes) {
    autopilot_memory memory = {0};
    for (int32_t tick = 0; tick < minutes * 60 * SECOND && qn_sim_wins(sim) < wins; tick++) {
        qn_sim_tick(sim, city_game.autopilot(qn_sim_state(sim), sim, &memory));
        assert_null(qn_sim_last_notice(sim));
    }
}

TEST(every_mission_is_finished_through_ordinary_inputs) {
    for (int32_t seed = 1; seed <= sweep_size(1, 10); seed++) {
        qn_sim *sim = town_generate((uint64_t)seed, sweep_size(0, 1) ? "people=500" : SMALL);
        const city_state *state = town_state(sim);
        assert_int_equal(state->mission_count, 8);
        for (int32_t i = 0; i < state->mission_count; i++) {
            for (int32_t jobs = 0; jobs < 3 && !city_mission_done(sim, state->missions[i].name);
                 jobs++) {
                autopilot_until_won(sim, qn_sim_wins(sim) + 1, 15);
            }
            if (!city_mission_done(sim, state->missions[i].name)) {
                fail_msg("seed %d: %s is not done", seed, state->missions[i].name);
            }
        }
        qn_sim_destroy(sim);
    }
}

TEST(the_story_can_be_won_at_the_corners_of_the_settings) {
    static const char *const corners[] = {
        "width=64 height=32 cars=50000 people=100000", "width=64 height=32 cars=0 people=0",
        "width=1024 height=32 cars=0 people=0", "width=64 height=1024 cars=0 people=0"};
    for (int32_t i = 0; i < QN_COUNT(corners); i++) {
        qn_sim *sim = town_generate(1, corners[i]);
        assert_true((qn_sim_last_notice(sim) != NULL) == (i == 0));
        play_hold(sim, 0, 1);
        autopilot_until_won(sim, sweep_size(1, 6), sweep_size(4, 60));
        assert_int_equal(qn_sim_wins(sim), sweep_size(1, 6));
        qn_sim_destroy(sim);
    }
}

TEST(a_failed_mission_can_be_retried_and_progress_opens_the_next) {
    qn_sim *sim = town_generate(1, SMALL " mission=1_delivery");
    const city_state *state = town_state(sim);
    play_hold(sim, 0, 10 * SECOND);
    city c = town_open(sim);
    city_damage_vehicle(
        &c, &c.state->vehicles[city_find_vehicle(state, state->mission.goal.vehicle_id)], WRECKED);
    play_hold(sim, 0, SECOND);
    assert_int_equal(state->mission.running, NONE);
    assert_contains(state->players[0].banner.text, "cakes");
    assert_false(city_mission_open(sim, 1));
    play_hold(sim, QN_BIT(ACTION_RETRY), 1);
    assert_int_equal(state->mission.running, 0);
    autopilot_until_won(sim, 1, 5);

    int32_t progress[QN_MAX_PROGRESS] = {0};
    for (int32_t i = 0; i < city_game.progress_count; i++) {
        progress[i] = qn_sim_progress(sim, i);
    }
    qn_sim_desc desc = {qn_sim_asset_folder(sim), 9, true, true, .progress = progress};
    qn_sim *next_day = qn_sim_create(&city_game, &desc, NULL);
    assert_true(!city_mission_open(next_day, 0) && city_mission_open(next_day, 1));
    qn_sim_destroy(next_day);
    qn_sim_destroy(sim);
}

TEST(a_retry_on_foot_does_not_offer_to_go_home) {
    qn_sim *sim = town_generate(1, SMALL " mission=1_delivery");
    const city_state *state = town_state(sim);
    city c = town_open(sim);
    city_doom_player(&c, FATE_BUSTED);
    play_hold(sim, 0, 4 * SECOND);
    assert_int_equal(state->players[0].vehicle, NONE);
    play_hold(sim, QN_BIT(ACTION_RETRY), 5);
    assert_int_equal(state->mission.running, 0);
    assert_string_equal(state->players[0].hint.text, "");
    qn_sim_destroy(sim);
}

TEST(a_wanted_player_on_a_marker_has_time_to_read_why_no_job_begins) {
    qn_sim *sim = town_generate(1, "width=64 height=40 cars=0 people=0");
    const city_state *state = town_state(sim);
    city c = town_open(sim);
    city_put_player(&c, state->mission.markers[0], true);
    city_set_stars(&c, 1);
    play_hold(sim, 0, SECOND);
    const caption *hint = &state->players[0].hint;
    assert_string_equal(hint->text, "Lose the police first");
    assert_int_equal(state->clock - hint->from, SECOND - 1); /* It fades in from `from`. */
    qn_sim_destroy(sim);
}

TEST(arriving_passes_a_job_at_once_and_calls_off_the_police) {
    qn_sim *sim = town_generate(1, SMALL " mission=1_delivery");
    const city_state *state = town_state(sim);
    autopilot_memory memory = {0};
    int32_t last_goal_at = 0;
    while (qn_sim_wins(sim) == 0 && state->clock < 5 * 60 * SECOND) {
        last_goal_at = state->mission.goal.kind == GOAL_NONE ? last_goal_at : state->clock;
        if (strstr(state->mission.task, "second") &&
            is_within(state->players[0].position, state->mission.goal.place, 1)) {
            city c = town_open(sim);
            city_set_stars(&c, 1);
        }
        qn_sim_tick(sim, city_game.autopilot(state, sim, &memory));
    }
    assert_int_equal(qn_sim_wins(sim), 1);
    assert_in_range(state->clock - last_goal_at, 0, 2);
    assert_int_equal(state->players[0].wanted.stars, 0);
    assert_contains(city_speech_page(sim).text, "crumb");
    assert_true(state->speech.until > state->clock + SECOND);
    qn_sim_destroy(sim);
}

TEST(replay_and_rewind_hold_while_a_script_runs) {
    qn_settings settings = town_settings(SMALL " mission=fares");
    qn_path assets = source_path("games/city/assets");
    qn_path replay = scratch_path("fares.replay");
    qn_session_desc desc = {{assets.text, 5, true, true, .settings = &settings}, .record = true};
    qn_error err;
    qn_session *session = qn_session_create(&city_game, &desc, &err);
    assert_ok(session, err);
    for (int32_t round = 0; round < 5; round++) {
        qn_input inputs[400];
        for (int32_t i = 0; i < QN_COUNT(inputs); i++) {
            inputs[i] = qn_session_demo_input(session);
            assert_ok(qn_session_tick(session, inputs[i], &err), err);
        }
        uint64_t hash = qn_sim_hash(qn_session_sim(session));
        int32_t back = qn_session_rewind(session, 100 + 67 * round);
        for (int32_t i = QN_COUNT(inputs) - back; i < QN_COUNT(inputs); i++) {
            assert_ok(qn_session_tick(session, inputs[i], &err), err);
        }
        assert_int_equal(qn_sim_hash(qn_session_sim(session)), hash);
    }
    assert_contains(town_state(qn_session_sim(session))->mission.task, " ");
    assert_ok(qn_session_save_replay(session, replay.text, &err), err);

    qn_session *again =
        qn_session_create(&city_game, &(qn_session_desc){{assets.text}, replay.text}, &err);
    assert_ok(again, err);
    while (qn_session_replay_left(again) > 0) {
        assert_ok(qn_session_tick(again, (qn_input){0}, &err), err);
    }
    assert_int_equal(qn_sim_hash(qn_session_sim(again)), qn_sim_hash(qn_session_sim(session)));
    qn_session_destroy(again);
    qn_session_destroy(session);
}

static qn_sim *with_mod(const char *folder, const char *text) {
    assert_true(qn_folder_create(scratch_path(folder).text, NULL));
    scratch_file(qn_path_format("%s/job.LUA", folder).text, text);
    return town_generate(
        1, qn_path_format(SMALL " mods=%s mission=job", scratch_path(folder).text).text);
}

static void expect_notice(qn_sim *sim, const char *part) {
    for (int32_t tick = 0; tick < 2 * SECOND; tick++) {
        play_hold(sim, 0, 1);
        if (qn_sim_last_notice(sim)) {
            assert_contains(qn_sim_last_notice(sim), part);
            return;
        }
    }
    fail_msg("no notice with '%s'", part);
}

TEST(the_walk_through_mod_adds_a_car_and_a_mission) {
    qn_sim *sim = town_generate(1, qn_path_format(SMALL " mods=%s mission=ice_cream",
                                                  source_path("games/city/example_mod").text)
                                       .text);
    autopilot_until_won(sim, 1, 5);
    const city_state *state = town_state(sim);
    assert_true(city_mission_done(sim, "ice_cream"));
    /* In its own slot, which no mission passed in another window will take. */
    assert_int_not_equal(qn_sim_progress(sim, PROGRESS_DONE + state->mission_count - 1), 0);
    assert_string_equal(state->kinds[state->vehicles[state->players[0].vehicle].kind].name,
                        "Sundae");
    qn_sim_destroy(sim);
}

TEST(a_broken_script_fails_its_mission_and_the_game_goes_on) {
    static const char *const cases[][2] = {
        {"mission {}\r\npause(0.2)\r\nwhile true do end", "job.LUA:3: ran past the budget"},
        {"mission {}\nwait_until(function()\nreturn os.time() end)", "job.LUA:3: attempt to index"},
        {"mission {}\nspawn_car('Nope', place(0, 0))", "job.LUA:2: spawn_car: there is no car"},
        {"mission {}\ndrive_to({x = 1/0, y = 1}, 'Go')", "job.LUA:2: set_goal: 'x' must be"},
        {"mission {}\nfor i = 1, 99 do road_distance{x = i, y = 9} end", "job.LUA:2: ran past"},
        {"mission {}\ndrive_to(misspelt, 'Go')", "job.LUA:2: the place or car to go to is nil"},
        {"mission {}\nsay('Dex')", "job.LUA:2: show_speech: argument 2 must be a string"},
        {"mission {}\nhint(('x'):rep(512))", "job.LUA:2: hint: a text of 512 bytes is past"},
        {"mission {}\nwhile true do spawn_car('Pip', place(0, 0)) end", "limit of 16 cars"},
    };
    for (int32_t i = 0; i < QN_COUNT(cases); i++) {
        qn_sim *sim = with_mod("broken", cases[i][0]);
        expect_notice(sim, cases[i][1]);
        play_hold(sim, QN_BIT(ACTION_UP), SECOND / 2);
        assert_int_equal(town_state(sim)->mission.running, NONE);
        assert_true(city_player_speed(&town_state(sim)->players[0]) > 0);
        qn_sim_destroy(sim);
    }
}

static qn_session *session_with_mod(const char *text) {
    assert_true(qn_folder_create(scratch_path("live").text, NULL));
    scratch_file("live/job.LUA", text);
    qn_settings settings =
        town_settings(qn_path_format(SMALL " mods=%s mission=job", scratch_path("live").text).text);
    qn_path assets = source_path("games/city/assets");
    qn_session_desc desc = {{assets.text, 1, true, true, .settings = &settings}, .record = true};
    qn_error err;
    qn_session *session = qn_session_create(&city_game, &desc, &err);
    assert_ok(session, err);
    return session;
}

/* Plays a second, and returns its last notice. */
static qn_path play_a_second(qn_session *session) {
    qn_path notice = {0};
    for (int32_t tick = 0; tick < SECOND; tick++) {
        qn_error err;
        assert_ok(qn_session_tick(session, (qn_input){0}, &err), err);
        const char *latest = qn_sim_last_notice(qn_session_sim(session));
        notice = latest ? qn_path_format("%s", latest) : notice;
    }
    return notice;
}

TEST(scripts_reload_while_the_game_runs_and_its_replay_needs_none_of_them) {
    qn_session *session = session_with_mod("mission {}\nset_goal('none', nil, 'One') wait(99)");
    const city_state *state = town_state(qn_session_sim(session));
    play_a_second(session);
    assert_string_equal(state->mission.task, "One");
    scratch_file("live/job.LUA", "car { name = 'Meridian', top_speed = 7 }\nmission "
                                 "{}\nset_goal('none', nil, 'Two') wait(99)");
    assert_contains(play_a_second(session).text, "job.LUA has changed");
    assert_string_equal(state->mission.task, "Two");
    assert_true(state->kinds[0].top_speed == 7);
    qn_session_rewind(session, SECOND);
    assert_string_equal(state->mission.task, "One");
    play_a_second(session);

    scratch_file("live/job.LUA", "mission {}\nend");
    assert_contains(play_a_second(session).text, "job.LUA:2: ");
    assert_int_equal(state->mission.running, NONE);
    scratch_file("live/job.LUA", "mission {}\nset_goal('none', nil, 'Three') wait(99)");
    play_a_second(session);
    assert_string_equal(state->mission.task, "Three");

    qn_error err;
    qn_path replay = scratch_path("live.replay");
    assert_ok(qn_session_save_replay(session, replay.text, &err), err);
    assert_int_equal(run_command("rm -r live").status, 0);
    qn_path assets = source_path("games/city/assets");
    qn_session *again =
        qn_session_create(&city_game, &(qn_session_desc){{assets.text}, replay.text}, &err);
    assert_ok(again, err);
    while (qn_session_replay_left(again) > 0) {
        play_a_second(again);
    }
    assert_int_equal(qn_sim_hash(qn_session_sim(again)), qn_sim_hash(qn_session_sim(session)));
    qn_session_destroy(again);
    qn_session_destroy(session);
}

TEST(a_mission_goes_on_from_its_state_alone_or_says_why_not) {
    const char *const script = "mission {}\nlocal at = clock() pause(0.5) pay(7) pause(9)";
    qn_sim *sim = with_mod("saved", script);
    play_hold(sim, 0, 10);
    qn_snapshot *saved = qn_sim_save(sim, NULL);
    qn_sim_destroy(sim);
    for (int32_t damage = 0; damage < 3; damage++) {
        sim = with_mod("saved", script);
        qn_sim_restore(sim, saved);
        ((qn_story *)qn_sim_block_mut(sim, BLOCK_STORY))->journal[9] ^= damage == 1;
        if (damage == 2) {
            qn_sim_block_resize(sim, BLOCK_STORY, 5);
        }
        if (damage > 0) {
            expect_notice(sim, "job.LUA: the story's journal is");
        }
        play_hold(sim, 0, SECOND);
        assert_int_equal(qn_sim_progress(sim, PROGRESS_CASH), damage ? 0 : 7);
        assert_int_equal(town_state(sim)->mission.running == NONE, damage > 0);
        qn_sim_destroy(sim);
    }
    qn_snapshot_destroy(saved);
}

TEST(a_long_speech_is_shown_whole_a_page_at_a_time) {
    qn_sim *sim = with_mod("talk", "mission {}\nsay('Gino', ('слово '):rep(250) .. 'конец')");
    qn_buffer shown = {0};
    const char *last = NULL;
    while (qn_sim_wins(sim) == 0 && town_state(sim)->clock < 90 * SECOND) {
        play_hold(sim, 0, 1);
        speech_page page = city_speech_page(sim);
        if (page.text != last) {
            qn_buffer_append(&shown, page.text, (size_t)page.size);
            last = page.text;
        }
    }
    assert_int_equal(qn_sim_wins(sim), 1);
    assert_int_equal(shown.size, 250 * strlen("слово ") + strlen("конец"));
    assert_contains(shown.bytes, "конец");
    qn_buffer_free(&shown);
    qn_sim_destroy(sim);
}

TEST(the_command_line_reports_and_refuses) {
    command_result run =
        run_quoin("play city --seed 1 --headless --ticks 5 --report --set cars=77 --set people=88");
    assert_contains(run_quoin("play city --seed 1 --headless --ticks 5 --set cars=9000").err,
                    "cars: the roads have room for");
    assert_contains(run.out, "\"cars\": 77, \"people\": 88, \"stuck_cars\": 0");
    run = run_quoin("play city --seed 1 --headless --ticks 5 --set mods=nowhere");
    assert_int_equal(run.status, 1);
    assert_contains(run.err, "nowhere: no such folder");
    qn_sim_destroy(with_mod("typo", "mission {}"));
    scratch_file("typo/cars.lua", "\ncar { name = 'Odd', top_sped = 3 }");
    run = run_quoin("play city --seed 1 --headless --ticks 5 --set mods=typo");
    assert_int_equal(run.status, 0);
    assert_contains(run.err, "cars.lua:2: car: unknown field 'top_sped'");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_mission_is_finished_through_ordinary_inputs),
        cmocka_unit_test(the_story_can_be_won_at_the_corners_of_the_settings),
        cmocka_unit_test(a_failed_mission_can_be_retried_and_progress_opens_the_next),
        cmocka_unit_test(a_retry_on_foot_does_not_offer_to_go_home),
        cmocka_unit_test(a_wanted_player_on_a_marker_has_time_to_read_why_no_job_begins),
        cmocka_unit_test(arriving_passes_a_job_at_once_and_calls_off_the_police),
        cmocka_unit_test(replay_and_rewind_hold_while_a_script_runs),
        cmocka_unit_test(the_walk_through_mod_adds_a_car_and_a_mission),
        cmocka_unit_test(a_broken_script_fails_its_mission_and_the_game_goes_on),
        cmocka_unit_test(scripts_reload_while_the_game_runs_and_its_replay_needs_none_of_them),
        cmocka_unit_test(a_mission_goes_on_from_its_state_alone_or_says_why_not),
        cmocka_unit_test(a_long_speech_is_shown_whole_a_page_at_a_time),
        cmocka_unit_test(the_command_line_reports_and_refuses),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
