/* Several players in one run: their inputs, coming and going, and all that is recorded of them. */
#include "support/support.h"

#include "app/random_input.h"
#include "sim/inspect.h"
#include "sim/party.h"

#include <quoin/save.h>

static const qn_input RIGHT = {QN_BIT(PARTY_RIGHT)};
static const qn_input LEFT = {QN_BIT(PARTY_LEFT)};
static const qn_input JUMP = {QN_BIT(PARTY_JUMP)};

static qn_session *open_session(const qn_game *game, qn_session_desc desc) {
    qn_error err;
    qn_session *session = qn_session_create(game, &desc, &err);
    assert_ok(session, err);
    return session;
}

static void seat(qn_session *session, uint32_t players) {
    qn_error err;
    assert_ok(qn_session_set_players(session, players, &err), err);
}

static qn_session *gather(uint32_t players) {
    qn_session *session = open_session(&party_game, (qn_session_desc){.record = true});
    seat(session, players);
    return session;
}

static void play(qn_session *session, qn_inputs inputs, int32_t ticks) {
    for (int32_t i = 0; i < ticks; i++) {
        qn_error err;
        assert_ok(qn_session_tick_all(session, &inputs, &err), err);
    }
}

static const party_state *party(const qn_session *session) {
    return party_of(qn_session_sim(session));
}

static uint64_t hash_of(const qn_session *session) {
    return qn_sim_hash(qn_session_sim(session));
}

static void assert_each(const int32_t *seen, int32_t a, int32_t b, int32_t c, int32_t d) {
    assert_memory_equal(seen, ((int32_t[]){a, b, c, d}), QN_MAX_PLAYERS * sizeof *seen);
}

static qn_session *replay_of(qn_session *session) {
    const qn_path path = scratch_path("run.replay");
    qn_error err;
    assert_ok(qn_session_save_replay(session, path.text, &err), err);
    qn_session *again = open_session(&party_game, (qn_session_desc){.replay = path.text});
    play(again, (qn_inputs){0}, (int32_t)qn_session_replay_left(again));
    return again;
}

TEST(each_who_is_in_gets_their_own_input) {
    qn_session *session = gather(0xd);
    play(session, (qn_inputs){{RIGHT, RIGHT, LEFT, JUMP}}, 5);
    assert_each(party(session)->x, 5, 0, -5, 0);
    assert_each(party(session)->jumps, 0, 0, 0, 1);
    seat(session, 0x6);
    play(session, (qn_inputs){{RIGHT, RIGHT, LEFT, JUMP}}, 2);
    assert_each(party(session)->x, 5, 2, -7, 0);
    assert_each(party(session)->ticks_in, 5, 2, 7, 5);
    assert_int_equal(qn_sim_player_count(qn_session_sim(session)), 2);
    assert_false(qn_sim_has_player(qn_session_sim(session), 0));
    qn_session_destroy(session);
}

TEST(anyone_presses_a_button_that_another_already_holds) {
    qn_session *session = gather(0x3);
    play(session, (qn_inputs){{JUMP}}, 3);
    play(session, (qn_inputs){{JUMP, JUMP}}, 3);
    assert_int_equal(party(session)->jumps_by_anyone, 2);
    qn_session_destroy(session);
}

TEST(there_is_always_one_and_never_more_than_the_game_is_for) {
    qn_session *session = gather(0x3);
    qn_error err;
    assert_false(qn_session_set_players(session, 0, &err));
    assert_false(qn_session_set_players(session, 0x11, &err));
    assert_contains(err.message, "party is for 1 to 4 players");
    assert_int_equal(qn_sim_players(qn_session_sim(session)), 0x3);
    qn_session_destroy(session);
    qn_game for_two = party_game;
    for_two.players.most = 2;
    session = open_session(&for_two, (qn_session_desc){0});
    assert_false(qn_session_set_players(session, 0x5, &err));
    qn_session_destroy(session);
}

TEST(a_choice_is_its_chooser_s_or_else_the_first_player_s) {
    const qn_inputs ballot = {{[2] = {QN_BIT(PARTY_BALLOT)}}};
    qn_session *session = gather(0xe);
    play(session, ballot, 1);
    assert_true(qn_session_choose_by(session, 3, 2, NULL, NULL));
    play(session, (qn_inputs){0}, 1);
    play(session, ballot, 1);
    assert_true(qn_session_choose(session, 3, NULL, NULL));
    play(session, (qn_inputs){0}, 1);
    qn_session *again = replay_of(session);
    assert_each(party(again)->votes, 0, 3, 0, 2);
    qn_session_destroy(again);
    qn_session_destroy(session);
}

TEST(rewinding_and_replays_keep_everyone_s_coming_going_and_input) {
    enum { TICKS = 400 };
    for (uint64_t seed = 0; seed < (uint64_t)sweep_size(20, 2000); seed++) {
        qn_rng rng = qn_rng_seed(seed);
        qn_session *session = gather(1);
        const qn_sim *sim = qn_session_sim(session);
        uint64_t hashes[TICKS] = {0}; /* After each tick's events, which rewinding keeps. */
        while (qn_sim_ticks(sim) < TICKS) {
            if (qn_rng_one_in(&rng, 25)) {
                seat(session, (uint32_t)qn_rng_range(&rng, 1, 0xf));
            }
            const int32_t choice = qn_random_choice(sim, seed);
            const int32_t last = 31 - __builtin_clz(qn_sim_players(sim));
            assert_true(choice == 0 || qn_session_choose_by(session, last, choice, NULL, NULL));
            qn_inputs inputs = qn_random_inputs(&party_game, seed, qn_sim_ticks(sim), 0xf);
            inputs.of[last].stick_y = (int16_t)qn_rng_range(&rng, -1, 1);
            hashes[qn_sim_ticks(sim)] = hash_of(session);
            play(session, inputs, 1);
            if (qn_rng_one_in(&rng, 90)) {
                qn_session_rewind(session, qn_rng_range(&rng, 1, 70));
                assert_int_equal(hash_of(session), hashes[qn_sim_ticks(sim)]);
            }
        }
        qn_session *again = replay_of(session);
        assert_int_equal(hash_of(again), hash_of(session));
        qn_session_destroy(again);
        qn_session_destroy(session);
    }
}

TEST(a_saved_game_keeps_who_is_in_and_what_they_hold) {
    const qn_path path = scratch_path("party.save");
    qn_session *session = gather(0xa);
    play(session, (qn_inputs){{[1] = RIGHT, [3] = JUMP}}, 4);
    qn_error err;
    qn_saved_game *saved = qn_saved_game_take(qn_session_sim(session));
    assert_ok(qn_saved_game_write(saved, NULL, path.text, &err), err);
    qn_saved_game_destroy(saved);
    qn_session *loaded = gather(1);
    assert_ok(qn_session_load(loaded, path.text, &err), err);
    assert_int_equal(hash_of(loaded), hash_of(session));
    play(loaded, (qn_inputs){{[1] = JUMP, [3] = JUMP}}, 1);
    assert_each(party(loaded)->jumps, 0, 1, 0, 1);
    qn_session_destroy(loaded);
    qn_session_destroy(session);
}

/* The lines are those of docs/formats.md, put in by hand. */
TEST(a_written_replay_plays_as_the_manual_says) {
    qn_session *empty = gather(1);
    qn_session_destroy(replay_of(empty));
    qn_session_destroy(empty);
    const command_result edited =
        run_command("{ sed '/^end /d; /^checks/d; /^rules /a state -1' run.replay; printf '"
                    "input 2 2\\nplayers 5\\nwith 2 1\\ninput 3 2\\ninput 1 0\\nchecks "
                    "AAAAAAAAAAAA\\nend 0\\n'; } "
                    "> hand.replay");
    assert_int_equal(edited.status, 0);
    const qn_path path = scratch_path("hand.replay");
    qn_session *session = open_session(&party_game, (qn_session_desc){.replay = path.text});
    play(session, (qn_inputs){0}, 6);
    assert_each(party(session)->x, 5, 0, -3, 0);
    assert_each(party(session)->ticks_in, 6, 0, 4, 0);
    qn_session_destroy(session);
}

/* So a game that gains players keeps its old replays, of which tests/released has version 1. */
TEST(one_who_plays_alone_hashes_as_in_a_game_for_one) {
    qn_game for_one = party_game;
    for_one.players = (qn_players){0};
    qn_session *old = open_session(&for_one, (qn_session_desc){.record = true});
    play(old, (qn_inputs){{RIGHT, LEFT}}, 9);
    qn_session *again = replay_of(old);
    assert_int_equal(hash_of(again), hash_of(old));
    assert_each(party(again)->x, 9, 0, 0, 0);
    qn_session_destroy(again);
    qn_session_destroy(old);
}

TEST(the_autopilot_plays_each_with_a_memory_of_their_own) {
    qn_session *session = gather(0xf);
    for (int32_t tick = 0; tick < 8; tick++) {
        play(session, qn_session_demo_inputs(session, 0xb), 1);
    }
    assert_each(party(session)->x, 1, 2, 0, 4);
    qn_session_destroy(session);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_who_is_in_gets_their_own_input),
        cmocka_unit_test(anyone_presses_a_button_that_another_already_holds),
        cmocka_unit_test(there_is_always_one_and_never_more_than_the_game_is_for),
        cmocka_unit_test(a_choice_is_its_chooser_s_or_else_the_first_player_s),
        cmocka_unit_test(rewinding_and_replays_keep_everyone_s_coming_going_and_input),
        cmocka_unit_test(a_saved_game_keeps_who_is_in_and_what_they_hold),
        cmocka_unit_test(a_written_replay_plays_as_the_manual_says),
        cmocka_unit_test(one_who_plays_alone_hashes_as_in_a_game_for_one),
        cmocka_unit_test(the_autopilot_plays_each_with_a_memory_of_their_own),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
