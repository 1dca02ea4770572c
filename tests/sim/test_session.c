/* Recording, replay, rewind and undo, on the toy game and on every bundled one. */
#include "support/support.h"

#include "games.h"
#include "sim/editing.h"
#include "sim/toy.h"

enum { MINUTE = 60 * QN_TICKS_PER_SECOND };

static qn_session *open_session(const qn_game *game, qn_session_desc desc) {
    qn_path assets = source_path(qn_path_format("games/%s/assets", game->tables.game).text);
    qn_error err;
    desc.sim.asset_folder = assets.text;
    qn_session *session = qn_session_create(game, &desc, &err);
    assert_ok(session, err);
    return session;
}

static qn_session *record(const qn_game *game, int32_t seed) {
    return open_session(game, (qn_session_desc){.sim = {.seed = (uint64_t)seed, .skip_title = true},
                                                .record = true});
}

static uint64_t hash_of(const qn_session *session) {
    return qn_sim_hash(qn_session_sim(session));
}

/* The input of each tick is fixed by the seed, and is held for a few ticks as a player would. */
static void play(qn_session *session, int32_t seed, int32_t ticks) {
    for (int32_t i = 0; i < ticks; i++) {
        uint64_t moment = (uint64_t)qn_sim_ticks(qn_session_sim(session)) / 3;
        qn_rng rng = qn_rng_seed(qn_hash_mix((uint64_t)seed, moment));
        qn_error err;
        assert_ok(qn_session_tick(session, toy_random_input(&rng), &err), err);
    }
}

static void edit(qn_session *session, qn_rng *rng) {
    for (int32_t part = qn_rng_range(rng, 1, 3); part > 0; part--) {
        toy_random_edit(qn_session_draft(session), rng);
        qn_session_apply(session);
    }
    qn_session_end_step(session);
}

static void assert_replays(qn_session *session) {
    qn_path path = scratch_path("run.replay");
    qn_error err;
    assert_ok(qn_session_save_replay(session, path.text, &err), err);
    qn_session *again =
        open_session(qn_sim_game(qn_session_sim(session)), (qn_session_desc){.replay = path.text});
    play(again, 0, (int32_t)qn_session_replay_left(again) / 2);
    qn_session_rewind(again, 45);
    play(again, 0, (int32_t)qn_session_replay_left(again));
    assert_int_equal(hash_of(again), hash_of(session));
    qn_session_destroy(again);
}

TEST(edits_and_as_many_undos_restore_the_hash) {
    for (int32_t seed = 0; seed < sweep_size(30, 3000); seed++) {
        qn_rng rng = qn_rng_seed((uint64_t)seed);
        qn_session *session = record(&toy_game, seed);
        play(session, seed, 25);
        uint64_t before = hash_of(session);
        for (int32_t step = qn_rng_range(&rng, 1, 15); step > 0; step--) {
            edit(session, &rng);
        }
        uint64_t after = hash_of(session);
        while (qn_session_undo(session)) {
        }
        assert_int_equal(hash_of(session), before);
        assert_false(qn_session_unsaved(session));
        while (qn_session_redo(session)) {
        }
        assert_int_equal(hash_of(session), after);
        qn_session_destroy(session);
    }
}

static void assert_rewinds(const qn_game *game, int32_t seed, int32_t length) {
    qn_session *session = record(game, seed);
    qn_rng rng = qn_rng_seed((uint64_t)seed);
    int32_t back = qn_rng_range(&rng, 1, length);
    play(session, seed, length - back);
    uint64_t earlier = hash_of(session);
    play(session, seed, back);
    uint64_t later = hash_of(session);
    assert_int_equal(qn_session_rewind(session, back), back);
    assert_int_equal(hash_of(session), earlier);
    play(session, seed, back);
    assert_int_equal(hash_of(session), later);
    assert_replays(session);
    qn_session_destroy(session);
}

TEST(rewinding_and_playing_the_same_inputs_gives_the_same_hash) {
    for (int32_t seed = 0; seed < sweep_size(20, 1000); seed++) {
        assert_rewinds(&toy_game, seed, 500);
    }
    for (const qn_game *const *game = all_games; *game; game++) {
        for (int32_t seed = 0; seed < sweep_size(1, 20); seed++) {
            assert_rewinds(*game, seed, sweep_size(150, 1500));
        }
    }
}

static void do_something(qn_session *session, qn_rng *rng) {
    int32_t choice = qn_rng_below(rng, 10);
    if (choice < 4) {
        play(session, choice, qn_rng_range(rng, 1, 60));
    } else if (choice < 6) {
        edit(session, rng);
    } else if (choice == 6) {
        qn_session_undo(session);
    } else if (choice == 7) {
        qn_session_redo(session);
    } else if (choice == 8 && qn_rng_one_in(rng, 2)) {
        qn_session_rewind_play(session, qn_rng_range(rng, 1, 80));
    } else if (choice == 8) {
        qn_session_rewind(session, qn_rng_range(rng, 1, 80));
    } else {
        qn_settings settings = *qn_sim_settings(qn_session_sim(session));
        settings.numbers[TOY_COMFORT] = 1 - settings.numbers[TOY_COMFORT];
        qn_session_configure(session, &settings);
    }
}

TEST(a_recording_across_rewinds_and_edits_replays) {
    for (int32_t seed = 0; seed < sweep_size(40, 3000); seed++) {
        qn_rng rng = qn_rng_seed((uint64_t)seed);
        qn_level level = toy_sketch("G.:..\n.:@:.\n..:.O\n");
        qn_level_remove(&level, 1); /* So that the ids do not start at 1. */
        qn_session *session = open_session(
            &toy_game, (qn_session_desc){.sim = {.seed = 3, .level = seed % 2 ? &level : NULL},
                                         .record = true});
        for (int32_t step = 0; step < 40; step++) {
            do_something(session, &rng);
        }
        assert_replays(session);
        qn_session_destroy(session);
        qn_level_free(&level);
    }
}

TEST(rewind_reaches_a_minute_back_in_memory_that_stops_growing) {
    qn_level level = toy_sketch("@...\n....\n");
    qn_session *session =
        open_session(&toy_game, (qn_session_desc){.sim = {.level = &level, .skip_title = true}});
    play(session, 1, 2 * MINUTE);
    uint64_t allocations = qn_allocation_count();
    play(session, 1, 3 * MINUTE);
    uint64_t earlier = hash_of(session);
    play(session, 1, MINUTE);
    assert_int_equal(qn_allocation_count(), allocations);
    for (int32_t tick = 0; tick < MINUTE; tick += 2) {
        assert_int_equal(qn_session_rewind(session, 2), 2);
    }
    assert_int_equal(hash_of(session), earlier);
    assert_in_range(qn_session_rewind(session, MINUTE), 0, 2 * QN_TICKS_PER_SECOND);
    qn_session_destroy(session);
    qn_level_free(&level);
}

TEST(edits_outlive_a_win_and_a_rewind_over_them) {
    qn_level level = toy_sketch("@G.\n");
    qn_session *session =
        open_session(&toy_game, (qn_session_desc){.sim = {.level = &level, .skip_title = true}});
    const qn_sim *sim = qn_session_sim(session);
    qn_session_tick(session, (qn_input){0}, NULL);
    qn_grid_set(&qn_session_draft(session)->grid, qn_cell_at(2, 0, 0), TOY_CRUMB);
    qn_session_apply(session);
    uint64_t edited = qn_sim_level_hash(sim);
    for (int32_t tick = 0; tick < 2 * QN_FADE_TICKS; tick++) {
        qn_session_tick(session, (qn_input){.held = tick == 0 ? QN_BIT(TOY_RIGHT) : 0}, NULL);
    }
    assert_true(qn_sim_wins(sim) == 1 && qn_sim_level_hash(sim) == edited);
    qn_session_rewind(session, MINUTE);
    assert_int_equal(qn_sim_level_hash(sim), qn_level_hash(&level));
    assert_true(qn_session_redo(session) && qn_sim_level_hash(sim) == edited &&
                qn_session_unsaved(session));
    qn_session_destroy(session);
    qn_level_free(&level);
}

TEST(rewinding_the_play_keeps_every_edit_and_its_undo) {
    for (int32_t seed = 0; seed < sweep_size(20, 1000); seed++) {
        qn_rng rng = qn_rng_seed((uint64_t)seed);
        qn_session *session = record(&toy_game, seed);
        const qn_sim *sim = qn_session_sim(session);
        play(session, seed, 40);
        uint64_t unedited = qn_sim_level_hash(sim);
        for (int32_t step = 0; step < 3; step++) {
            edit(session, &rng);
            play(session, seed, qn_sim_level(sim)->pinned ? 20 : 0);
        }
        uint64_t edited = qn_sim_level_hash(sim);
        while (edited != unedited && qn_session_rewind_play(session, 7) > 0) {
            assert_int_equal(qn_sim_level_hash(sim), edited);
            assert_true(qn_session_unsaved(session));
        }
        assert_replays(session);
        while (qn_session_undo(session)) {
        }
        assert_int_equal(qn_sim_level_hash(sim), unedited);
        qn_session_destroy(session);
    }
}

TEST(rewinding_the_play_passes_an_edit_and_stops_where_the_level_was_opened) {
    qn_level level = toy_sketch("@..G\n");
    qn_session *session = record(&toy_game, 1);
    play(session, 1, 30);
    qn_session_open(session, &level);
    for (int32_t tick = 0; tick < 50; tick++) {
        qn_session_tick(session, (qn_input){0}, NULL);
    }
    qn_grid_set(&qn_session_draft(session)->grid, qn_cell_at(2, 0, 0), TOY_CRUMB);
    qn_session_apply(session);
    assert_int_equal(qn_session_rewind_play(session, MINUTE), 50);
    assert_int_equal(qn_grid_kind(qn_sim_grid(qn_session_sim(session)), qn_cell_at(2, 0, 0)),
                     TOY_CRUMB);
    qn_session_destroy(session);
    qn_level_free(&level);
}

TEST(undoing_what_was_saved_leaves_the_level_unsaved) {
    qn_level level = toy_sketch("@..G\n");
    qn_session *session = open_session(&toy_game, (qn_session_desc){.sim = {.level = &level}});
    qn_grid_set(&qn_session_draft(session)->grid, qn_cell_at(2, 0, 0), TOY_CRUMB);
    qn_session_apply(session);
    assert_true(qn_session_save_level(session, scratch_path("saved.json").text, NULL));
    assert_true(qn_session_undo(session) && qn_session_unsaved(session));
    assert_true(qn_session_redo(session) && !qn_session_unsaved(session));
    qn_session_destroy(session);
    qn_level_free(&level);
}

/* Plays a copy of a recording that `sed` has changed, and returns why that failed. */
static qn_error failure_after(const char *sed_script) {
    assert_int_equal(run_command("sed -E '%s' good.replay >bad.replay", sed_script).status, 0);
    qn_path path = scratch_path("bad.replay");
    qn_error err = {"none"};
    qn_session *session =
        qn_session_create(&toy_game, &(qn_session_desc){.replay = path.text}, &err);
    while (session && qn_session_replay_left(session) > 0 &&
           qn_session_tick(session, (qn_input){0}, &err)) {
    }
    qn_session_destroy(session);
    return err;
}

TEST(a_replay_that_cannot_be_trusted_says_why) {
    qn_session *session = record(&toy_game, 1);
    for (int32_t tick = 0; tick < 100; tick++) {
        qn_session_tick(session, (qn_input){.held = tick == 41 ? 8 : 0}, NULL);
    }
    assert_true(qn_session_save_replay(session, scratch_path("good.replay").text, NULL));
    qn_session_destroy(session);
    assert_string_equal(failure_after("s/$/ \\r/").message, "none");
    assert_contains(failure_after("s/^input 1 8/input 1 2/").message,
                    "bad.replay: the replay diverges at tick 42:");
    assert_contains(failure_after("s/^end .*/end 5/").message, "diverges at tick 100:");
    assert_contains(failure_after("s/^rules 3/rules 2/").message,
                    "bad.replay:3: the replay was made under version 2 of the rules");
    assert_contains(failure_after("s/^quoin-replay 2/quoin-replay 3/").message,
                    "from a newer Quoin");
    assert_contains(failure_after("s/^game toy/game maze/").message, "of the game \"maze\"");
    assert_contains(failure_after("s/^seed 1/seed 2/").message, "made on other levels");
    assert_contains(failure_after("/^end/d").message, "cut short");
    assert_contains(failure_after("s/^input 41/input 2000000000/").message, "cut short");
}

TEST(a_replay_keeps_the_spaces_around_a_text_setting) {
    qn_settings settings = qn_settings_default(&toy_game.tables);
    assert_true(qn_settings_set(&settings, "note", " first", NULL));
    qn_session *session =
        open_session(&toy_game, (qn_session_desc){.sim.settings = &settings, .record = true});
    play(session, 1, 5);
    assert_true(qn_settings_set(&qn_session_draft(session)->settings, "note", "half a ", NULL));
    qn_session_apply(session);
    play(session, 1, 5);
    assert_replays(session);
    qn_session_destroy(session);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(edits_and_as_many_undos_restore_the_hash),
        cmocka_unit_test(rewinding_and_playing_the_same_inputs_gives_the_same_hash),
        cmocka_unit_test(a_recording_across_rewinds_and_edits_replays),
        cmocka_unit_test(rewind_reaches_a_minute_back_in_memory_that_stops_growing),
        cmocka_unit_test(edits_outlive_a_win_and_a_rewind_over_them),
        cmocka_unit_test(rewinding_the_play_keeps_every_edit_and_its_undo),
        cmocka_unit_test(rewinding_the_play_passes_an_edit_and_stops_where_the_level_was_opened),
        cmocka_unit_test(undoing_what_was_saved_leaves_the_level_unsaved),
        cmocka_unit_test(a_replay_that_cannot_be_trusted_says_why),
        cmocka_unit_test(a_replay_keeps_the_spaces_around_a_text_setting),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
