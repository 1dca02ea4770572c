/* Online play comes to one state on every machine, whatever the network and the players do. */
#include "match/arena.h"
#include "match/track.h"
#include "sim/editing.h"
#include "sim/inspect.h"
#include "sim/toy.h"
#include "support/support.h"

#include <quoin/save.h>

enum { SECOND = QN_TICKS_PER_SECOND };

static const weather FAIR = {0.1, 0.01, 0.05F};
static const weather FOUL = {0.15, 0.06, 0.1F, 0.05F};

static void start(arena *all, int32_t players) {
    arena_host(all, tag_game(), players);
    for (int32_t index = 1; index < players; index++) {
        arena_join(all, index, tag_game(), QN_NO_SEAT);
    }
}

static void assert_ends_as_one(arena *all) {
    assert_true(arena_finish(all));
    for (int32_t index = 0; index < ARENA_MACHINES; index++) {
        if (all->machines[index].match) {
            assert_int_equal(arena_hash(all, index), arena_hash(all, ARENA_HOST));
            assert_int_equal(arena_status(all, index).is_host, index == ARENA_HOST);
            assert_false(arena_status(all, index).has_desynced);
        }
    }
}

static void assert_replay_agrees(arena *all, int32_t index) {
    const qn_path path = scratch_path("match.replay");
    qn_error err;
    assert_ok(qn_session_save_replay(all->machines[index].session, path.text, &err), err);
    qn_session *again = qn_session_create(&all->machines[index].game,
                                          &(qn_session_desc){.replay = path.text}, &err);
    assert_ok(again, err);
    while (qn_session_replay_left(again) > 0) {
        assert_ok(qn_session_tick(again, (qn_input){0}, &err), err);
    }
    assert_int_equal(qn_sim_hash(qn_session_sim(again)), arena_hash(all, ARENA_HOST));
    qn_session_destroy(again);
}

static uint32_t players_of(const arena *all, int32_t index) {
    return qn_sim_players(qn_session_sim(all->machines[index].session));
}

TEST(four_play_through_foul_weather_to_the_hash_of_the_hosts_replay) {
    const int32_t seconds = sweep_size(120, 600);
    arena all = {FOUL, (int64_t)seconds * SECOND};
    start(&all, 4);
    assert_ends_as_one(&all);
    assert_replay_agrees(&all, ARENA_HOST);
    assert_replay_agrees(&all, 3);
    assert_int_equal(players_of(&all, ARENA_HOST), 0xf);
    for (int32_t index = 0; index < 4; index++) {
        assert_true(arena_status(&all, index).rollbacks > seconds);
        assert_in_range(all.machines[index].bytes_sent / seconds, 1000, 5000);
        assert_in_range(arena_state(&all, 0)->shouts[index], seconds / 2, seconds * 2);
    }
    arena_free(&all);
}

TEST(in_fair_weather_hardly_a_tick_stalls_and_no_input_is_overruled) {
    arena all = {FAIR, 60 * SECOND};
    start(&all, 4);
    assert_ends_as_one(&all);
    for (int32_t index = 1; index < 4; index++) {
        const qn_match_status status = arena_status(&all, index);
        assert_true(status.stalled_ticks * 100 < all.last_tick);
        assert_float_equal(status.round_trip, FAIR.round_trip, 0.025);
    }
    assert_int_equal(arena_status(&all, ARENA_HOST).late_inputs, 0);
    arena_free(&all);
}

TEST(the_clocks_keep_together_and_the_delay_follows_the_round_trip) {
    arena all = {{0.01}, 60 * SECOND};
    start(&all, 2);
    arena_run(&all, 10);
    assert_int_equal(arena_status(&all, 1).delay, 0);
    all.weather = (weather){0.3, 0.04};
    arena_run(&all, 15);
    for (int32_t index = 0; index < 2; index++) { /* Half of the 9 ticks that one way takes. */
        assert_in_range(arena_status(&all, index).delay, 4, 5);
    }
    const int64_t lead = arena_status(&all, 1).shown_ticks - arena_status(&all, 0).shown_ticks;
    assert_true(lead >= -2 && lead <= 2);
    all.weather = (weather){0.01};
    assert_ends_as_one(&all);
    assert_int_equal(arena_status(&all, 1).delay, 0);
    arena_free(&all);
}

TEST(each_sound_is_heard_once_and_a_loop_in_every_tick) {
    arena all = {FOUL, 40 * SECOND};
    start(&all, 3);
    assert_ends_as_one(&all);
    for (int32_t index = 0; index < 3; index++) {
        const machine *listener = &all.machines[index];
        assert_int_equal(listener->hums_heard, listener->ticks_shown);
        for (int32_t player = 0; player < 3; player++) {
            const int32_t shouts = arena_state(&all, index)->shouts[player];
            /* One in the last moments may be learned of when there is no tick left to give it. */
            assert_in_range(listener->shouts_heard[player], shouts - 1, shouts);
        }
    }
    arena_free(&all);
}

TEST(the_game_waits_until_all_are_in) {
    arena all = {FAIR, 5 * SECOND};
    arena_host(&all, tag_game(), 3);
    arena_join(&all, 1, tag_game(), QN_NO_SEAT);
    arena_run(&all, 3);
    assert_int_equal(arena_status(&all, 0).phase, QN_MATCH_WAITING);
    assert_int_equal(arena_status(&all, 1).phase, QN_MATCH_WAITING);
    assert_int_equal(arena_status(&all, 0).shown_ticks, 0);
    arena_join(&all, 2, tag_game(), QN_NO_SEAT);
    assert_ends_as_one(&all);
    assert_contains(arena_told(&all, 0), "Player 3 has joined.");
    assert_contains(arena_told(&all, 2), "You are player 3.");
    arena_free(&all);
}

TEST(late_joiners_and_spectators_catch_up_from_the_inputs) {
    arena all = {FOUL, 120 * SECOND};
    start(&all, 3);
    arena_run(&all, 90); /* More ticks than a track holds. */
    arena_join(&all, 3, tag_game(), QN_NO_SEAT);
    arena_run(&all, 5);
    arena_join(&all, 4, tag_game(), QN_NO_SEAT);
    assert_ends_as_one(&all);
    assert_int_equal(players_of(&all, 4), 0xf);
    assert_true(arena_state(&all, 0)->shouts[3] > 0);
    assert_int_equal(arena_status(&all, 4).seat, QN_NO_SEAT);
    assert_contains(arena_told(&all, 4), "you are watching");
    assert_true(all.machines[3].ticks_shown < 31 * SECOND); /* The past was not shown or heard. */
    arena_free(&all);
}

/* Such a host has confirmed each tick long before a newcomer's input for it can arrive. */
TEST(a_host_who_is_alone_takes_a_guest_in_at_any_distance) {
    const double round_trips[] = {0, 0.02, 0.15, 0.4, 0.8};
    for (int32_t i = 0; i < QN_COUNT(round_trips); i++) {
        arena all = {{round_trips[i]}, 30 * SECOND};
        start(&all, 1);
        arena_run(&all, 2);
        arena_join(&all, 1, tag_game(), QN_NO_SEAT);
        arena_run(&all, 10);
        assert_int_equal(players_of(&all, ARENA_HOST), 0x3);
        assert_ends_as_one(&all);
        assert_true(arena_state(&all, ARENA_HOST)->shouts[1] > 5);
        arena_free(&all);
    }
}

TEST(one_who_drops_out_comes_back_to_their_seat) {
    arena all = {FAIR, 20 * SECOND};
    start(&all, 4);
    arena_run(&all, 5);
    const int32_t seat = arena_status(&all, 3).seat;
    arena_remove(&all, 3);
    arena_remove(&all, 2);
    arena_run(&all, 3);
    assert_int_equal(__builtin_popcount(players_of(&all, 1)), 2);
    assert_contains(arena_told(&all, 1), qn_path_format("Player %d has left.", seat + 1).text);
    arena_join(&all, 3, tag_game(), seat);
    assert_ends_as_one(&all);
    assert_int_equal(arena_status(&all, 3).seat, seat);
    assert_true(players_of(&all, 0) & QN_BIT(seat));
    arena_free(&all);
}

TEST(one_who_watches_takes_a_seat_that_falls_free) {
    arena all = {FOUL, 20 * SECOND};
    start(&all, 4);
    arena_run(&all, 3);
    arena_join(&all, 4, tag_game(), QN_NO_SEAT);
    arena_join(&all, 5, tag_game(), QN_NO_SEAT);
    arena_run(&all, 3);
    const int32_t seat = arena_status(&all, 2).seat;
    arena_remove(&all, 2);
    arena_run(&all, 2);
    const int32_t shouts = arena_state(&all, 0)->shouts[seat];
    assert_ends_as_one(&all);
    assert_int_equal(arena_status(&all, 4).seat, seat);
    assert_int_equal(arena_status(&all, 5).seat, QN_NO_SEAT);
    assert_contains(arena_told(&all, 4), qn_path_format("You are player %d.", seat + 1).text);
    assert_true(arena_state(&all, 0)->shouts[seat] > shouts);
    arena_free(&all);
}

TEST(one_who_is_not_in_yet_makes_no_choice) {
    arena all = {FAIR, 20 * SECOND};
    start(&all, 1);
    arena_run(&all, 10);
    arena_join(&all, 1, tag_game(), QN_NO_SEAT);
    while (arena_status(&all, 1).phase == QN_MATCH_JOINING) {
        arena_run(&all, 0.01);
    }
    qn_match_choose(all.machines[1].match, 2, "");
    assert_ends_as_one(&all);
    assert_int_equal(arena_state(&all, 0)->last_choice, 0);
    arena_free(&all);
}

TEST(an_aim_is_guessed_to_stay_and_a_turn_to_stop) {
    static qn_track track;
    qn_track_push(&track, (qn_input){.look_x = 5});
    assert_int_equal(qn_track_guess(&track, &(qn_game){.uses = QN_USES_AIM}).look_x, 5);
    assert_int_equal(qn_track_guess(&track, &(qn_game){.uses = QN_USES_LOOK}).look_x, 0);
}

TEST(a_bad_line_or_a_sleeping_machine_stops_nobody_else) {
    for (int32_t sleeps = 0; sleeps <= 1; sleeps++) {
        arena all = {FAIR, 20 * SECOND};
        start(&all, 3);
        arena_run(&all, 4);
        bool *trouble = sleeps ? &all.machines[2].is_asleep : &all.machines[2].is_unplugged;
        *trouble = true;
        arena_run(&all, 4);
        assert_int_equal(__builtin_popcount(players_of(&all, 1)), 2);
        assert_in_range(arena_status(&all, 1).shown_ticks, 7 * SECOND, 8 * SECOND);
        assert_int_equal(arena_status(&all, 2).is_stalled, !sleeps);
        *trouble = false;
        assert_ends_as_one(&all);
        assert_int_equal(players_of(&all, 0), 0x7);
        assert_true(arena_status(&all, 0).late_inputs > 0);
        assert_int_equal(arena_status(&all, 1).stalled_ticks, 0);
        arena_free(&all);
    }
}

TEST(guests_wait_for_a_host_that_hangs_and_go_on_with_it) {
    arena all = {FAIR, 12 * SECOND};
    start(&all, 2);
    arena_run(&all, 3);
    all.machines[ARENA_HOST].is_asleep = true;
    arena_run(&all, 3);
    assert_true(arena_status(&all, 1).is_stalled);
    all.machines[ARENA_HOST].is_asleep = false;
    arena_run(&all, 3);
    assert_false(arena_status(&all, 1).is_stalled);
    assert_ends_as_one(&all);
    assert_int_equal(players_of(&all, 0), 0x3);
    arena_free(&all);
}

TEST(without_the_host_a_guest_plays_on_in_its_own_seat) {
    arena all = {FAIR, 10 * SECOND};
    start(&all, 2);
    arena_run(&all, 3);
    arena_remove(&all, ARENA_HOST);
    const int32_t shouts = arena_state(&all, 1)->shouts[1];
    assert_true(arena_finish(&all));
    assert_contains(arena_told(&all, 1), "The host has gone. You play on alone.");
    assert_int_equal(players_of(&all, 1), QN_BIT(1));
    assert_true(arena_state(&all, 1)->shouts[1] > shouts);
    arena_free(&all);
}

TEST(the_hosts_edits_reach_everyone_and_a_guest_makes_none) {
    arena all = {FOUL, 20 * SECOND};
    start(&all, 2);
    qn_rng rng = qn_rng_seed(3);
    for (int32_t i = 0; i < 300; i++) {
        arena_run(&all, qn_rng_float(&rng, 0, 0.06F));
        qn_session *session = all.machines[qn_rng_below(&rng, 2)].session;
        if (session && qn_rng_one_in(&rng, 5)) {
            qn_session_undo(session);
        } else if (session) {
            toy_random_edit(qn_session_draft(session), &rng);
            qn_session_apply(session);
            qn_session_end_step(session);
            assert_int_equal(qn_session_rewind(session, 10), 0);
        }
    }
    arena_join(&all, 2, tag_game(), QN_NO_SEAT);
    assert_ends_as_one(&all);
    assert_true(qn_sim_level(qn_match_shown(all.machines[2].match, NULL))->pinned);
    assert_replay_agrees(&all, 1);
    arena_free(&all);
}

static void save_game(const qn_session *session, const char *path) {
    qn_saved_game *saved = qn_saved_game_take(qn_session_sim(session));
    qn_error err;
    assert_ok(qn_saved_game_write(saved, NULL, path, &err), err);
    qn_saved_game_destroy(saved);
}

/* One of the things that the editor and the menus do to a run. */
static void meddle(qn_session *session, qn_rng *rng) {
    const qn_path saved = scratch_path("host.save");
    qn_level level = toy_sketch("@.:.G\n");
    switch (qn_rng_below(rng, 7)) {
    case 0:
        qn_session_open(session, &level);
        break;
    case 1:
        qn_session_go_to(session, qn_path_format("%d", qn_rng_range(rng, 1, 3)).text, NULL);
        break;
    case 2:
        save_game(session, saved.text);
        break;
    case 3:
        qn_session_load(session, saved.text, NULL);
        break;
    case 4:
        qn_session_undo(session);
        break;
    default:
        toy_random_edit(qn_session_draft(session), rng);
        qn_session_apply(session);
        qn_session_end_step(session);
    }
    qn_level_free(&level);
}

static void play_at_home(qn_session *session, qn_rng *rng) {
    for (int32_t i = 0; i < 20; i++) {
        assert_true(qn_session_set_players(session, (uint32_t)qn_rng_range(rng, 1, 0xf), NULL));
        for (int32_t ticks = qn_rng_below(rng, 40); ticks > 0; ticks--) {
            qn_inputs inputs = {0};
            inputs.of[qn_rng_below(rng, QN_MAX_PLAYERS)].held = QN_BIT(TAG_SHOUT);
            assert_true(qn_session_tick_all(session, &inputs, NULL));
        }
        meddle(session, rng);
        qn_session_rewind(session, qn_rng_one_in(rng, 3) ? qn_rng_below(rng, 30) : 0);
    }
}

TEST(a_run_that_was_shared_rewound_edited_and_loaded_is_hosted_and_meddled_with_further) {
    for (int32_t seed = 0; seed < sweep_size(2, 60); seed++) {
        arena all = {FOUL, 30 * SECOND, (uint64_t)seed, .prelude = play_at_home};
        start(&all, 1);
        for (int32_t i = 0; i < 60; i++) {
            if (i % 20 == 0) {
                arena_join(&all, 1 + i / 20, tag_game(), QN_NO_SEAT);
            }
            arena_run(&all, qn_rng_one_in(&all.rng, 2) ? 0.3 : 0);
            meddle(all.machines[ARENA_HOST].session, &all.rng);
        }
        assert_ends_as_one(&all);
        assert_replay_agrees(&all, 3);
        arena_free(&all);
    }
}

TEST(a_guests_choice_is_made_for_everyone) {
    arena all = {FOUL, 4 * SECOND};
    start(&all, 3);
    arena_run(&all, 2);
    qn_match_choose(all.machines[2].match, 7, "");
    assert_ends_as_one(&all);
    assert_int_equal(arena_state(&all, 1)->last_choice, 7);
    assert_int_equal(arena_state(&all, 1)->last_chooser, arena_status(&all, 2).seat);
    arena_free(&all);
}

TEST(a_players_own_settings_are_drawn_with_and_never_played_with) {
    arena all = {{0.02}, 4 * SECOND};
    start(&all, 2);
    arena_run(&all, 1);
    machine *guest = &all.machines[1];
    guest->has_own_settings = true;
    guest->own_settings = *qn_sim_settings(qn_session_sim(guest->session));
    guest->own_settings.numbers[TAG_COMFORT] = 1;
    qn_session_configure(guest->session, &guest->own_settings);
    assert_ends_as_one(&all);
    const qn_sim *shown = qn_match_shown(guest->match, &guest->own_settings);
    assert_int_equal(qn_setting_int(qn_sim_settings(shown), TAG_COMFORT), 1);
    assert_int_equal(qn_sim_hash(shown), arena_hash(&all, ARENA_HOST));
    arena_free(&all);
}

/* Players come, go, sleep and lose their lines at random. */
TEST(any_comings_and_goings_end_as_one) {
    for (int32_t seed = 0; seed < sweep_size(6, 300); seed++) {
        qn_rng rng = qn_rng_seed((uint64_t)seed);
        arena all = {{qn_rng_float(&rng, 0, 0.5F), 0, qn_rng_float(&rng, 0, 0.3F), 0.1F},
                     50 * SECOND,
                     (uint64_t)seed};
        all.weather.jitter = all.weather.round_trip * qn_rng_float(&rng, 0, 1);
        start(&all, 1);
        for (int32_t i = 0; i < 40; i++) {
            const int32_t index = qn_rng_range(&rng, 1, ARENA_MACHINES - 1);
            machine *guest = &all.machines[index];
            if (!guest->match) {
                arena_join(&all, index, tag_game(), qn_rng_range(&rng, QN_NO_SEAT, 3));
            } else if (qn_rng_one_in(&rng, 4)) {
                arena_remove(&all, index);
            }
            bool *trouble = qn_rng_one_in(&rng, 2) ? &guest->is_unplugged
                                                   : &all.machines[qn_rng_below(&rng, 3)].is_asleep;
            *trouble = qn_rng_one_in(&rng, 3);
            arena_run(&all, qn_rng_float(&rng, 0, 2));
            *trouble = false;
        }
        assert_ends_as_one(&all);
        arena_free(&all);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(four_play_through_foul_weather_to_the_hash_of_the_hosts_replay),
        cmocka_unit_test(in_fair_weather_hardly_a_tick_stalls_and_no_input_is_overruled),
        cmocka_unit_test(the_clocks_keep_together_and_the_delay_follows_the_round_trip),
        cmocka_unit_test(each_sound_is_heard_once_and_a_loop_in_every_tick),
        cmocka_unit_test(the_game_waits_until_all_are_in),
        cmocka_unit_test(late_joiners_and_spectators_catch_up_from_the_inputs),
        cmocka_unit_test(a_host_who_is_alone_takes_a_guest_in_at_any_distance),
        cmocka_unit_test(one_who_drops_out_comes_back_to_their_seat),
        cmocka_unit_test(one_who_watches_takes_a_seat_that_falls_free),
        cmocka_unit_test(one_who_is_not_in_yet_makes_no_choice),
        cmocka_unit_test(an_aim_is_guessed_to_stay_and_a_turn_to_stop),
        cmocka_unit_test(a_bad_line_or_a_sleeping_machine_stops_nobody_else),
        cmocka_unit_test(guests_wait_for_a_host_that_hangs_and_go_on_with_it),
        cmocka_unit_test(without_the_host_a_guest_plays_on_in_its_own_seat),
        cmocka_unit_test(the_hosts_edits_reach_everyone_and_a_guest_makes_none),
        cmocka_unit_test(
            a_run_that_was_shared_rewound_edited_and_loaded_is_hosted_and_meddled_with_further),
        cmocka_unit_test(a_guests_choice_is_made_for_everyone),
        cmocka_unit_test(a_players_own_settings_are_drawn_with_and_never_played_with),
        cmocka_unit_test(any_comings_and_goings_end_as_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
