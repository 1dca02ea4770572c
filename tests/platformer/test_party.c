#include "sketch.h"
#include "support/play.h"

#include <string.h>

enum { RIGHT = QN_BIT(ACTION_RIGHT), LEFT = QN_BIT(ACTION_LEFT) };
enum { ARRIVAL_TICKS = 150 }; /* For a bubble to come, and its grace to wear off. */

static const char FIELD[] = "........................................\n"
                            "........................................\n"
                            "......@.................................\n"
                            "#..#####################################\n";

static const platformer_state *state_of(qn_session *session) {
    return qn_sim_state(qn_session_sim(session));
}

static const platformer_fox *fox(qn_session *session, int32_t player) {
    return &state_of(session)->foxes[player];
}

static void hold(qn_session *session, uint32_t first, uint32_t second, int32_t ticks) {
    for (int32_t i = 0; i < ticks; i++) {
        assert_true(qn_session_tick_all(session, &(qn_inputs){{{first}, {second}}}, NULL));
    }
}

static qn_session *begin(qn_sim_desc desc, uint32_t players) {
    desc.skip_title = true;
    qn_session *session = qn_session_create(&platformer_game, &(qn_session_desc){desc}, NULL);
    assert_non_null(session);
    assert_true(qn_session_set_players(session, players, NULL));
    return session;
}

static qn_session *two_in(const char *rows) {
    qn_level level = platformer_sketch(rows);
    qn_session *session = begin((qn_sim_desc){.level = &level}, 3);
    qn_level_free(&level);
    hold(session, 0, 0, ARRIVAL_TICKS);
    return session;
}

static int32_t count_heroes(qn_session *session) {
    int32_t count = 0;
    QN_EACH_OF_KIND(hero, qn_sim_entities(qn_session_sim(session)), KIND_HERO) {
        count++;
    }
    return count;
}

static void run_until_fallen(qn_session *session, int32_t player) {
    for (int32_t i = 0; i < 200 && fox(session, player)->life.state == FOX_RUNNING; i++) {
        const uint32_t held = fox(session, player)->runner.feet.x > 2.6F ? LEFT : 0;
        hold(session, player == 0 ? held : 0, player == 1 ? held : 0, 1);
    }
    assert_int_equal(fox(session, player)->life.state, FOX_FALLEN);
}

TEST(each_player_moves_their_own_fox) {
    qn_session *session = two_in(FIELD);
    const float start = fox(session, 1)->runner.feet.x;
    hold(session, 0, RIGHT, 30);
    assert_true(fox(session, 0)->runner.feet.x == 6.5F);
    assert_true(fox(session, 1)->runner.feet.x > start + 2);
    qn_session_destroy(session);
}

TEST(a_fallen_fox_comes_back_and_costs_no_life) {
    qn_session *session = two_in(FIELD);
    run_until_fallen(session, 0);
    assert_int_equal(state_of(session)->leader, 1);
    hold(session, 0, 0, DYING_TICKS + ARRIVAL_TICKS);
    assert_int_equal(fox(session, 0)->life.state, FOX_RUNNING);
    assert_true(qn_v2_distance(fox(session, 0)->runner.feet, fox(session, 1)->runner.feet) < 2);
    assert_int_equal(state_of(session)->lives_lost, 0);
    qn_session_destroy(session);
}

TEST(when_all_are_down_a_life_is_lost_and_all_start_again) {
    qn_session *session = two_in(FIELD);
    run_until_fallen(session, 0);
    run_until_fallen(session, 1);
    assert_int_equal(state_of(session)->lives_lost, 1);
    hold(session, 0, 0, DYING_TICKS + QN_FADE_TICKS + ARRIVAL_TICKS);
    assert_int_equal(fox(session, 0)->life.state, FOX_RUNNING);
    assert_int_equal(fox(session, 1)->life.state, FOX_RUNNING);
    assert_int_equal(count_heroes(session), 2);
    qn_session_destroy(session);
}

TEST(a_bubble_sets_a_fox_down_on_a_slope_and_not_in_it) {
    qn_session *session = two_in("......\n"
                                 "......\n"
                                 "#`@...\n"
                                 "######\n");
    const qn_space space =
        qn_space_of(qn_sim_grid(qn_session_sim(session)), &platformer_game.tables);
    assert_true(fox(session, 1)->runner.feet.y < 3);
    assert_true(qn_space_fits(&space, qn_runner_box(&fox(session, 1)->runner, HERO_TUNING)));
    qn_session_destroy(session);
}

TEST(one_who_stands_still_is_brought_along) {
    qn_session *session = two_in(FIELD);
    hold(session, 0, RIGHT, 400);
    assert_true(fox(session, 1)->runner.feet.x > 39);
    assert_true(fox(session, 0)->runner.feet.x > 39 - 12);
    qn_session_destroy(session);
}

TEST(one_key_opens_for_all_and_one_fox_wins_for_all) {
    qn_session *session = two_in("...............\n"
                                 "...............\n"
                                 ".k...@...L...F.\n"
                                 "###############\n");
    hold(session, 0, LEFT, 50);
    hold(session, RIGHT, 0, 100);
    assert_int_equal(qn_sim_wins(qn_session_sim(session)), 1);
    qn_session_destroy(session);
}

TEST(a_leader_who_leaves_hands_over_to_one_who_is_down) {
    qn_session *session = two_in(FIELD);
    run_until_fallen(session, 1);
    assert_true(qn_session_set_players(session, QN_BIT(1), NULL));
    hold(session, 0, 0, 1);
    assert_int_equal(fox(session, 1)->life.state, FOX_RUNNING);
    assert_true(fox(session, 1)->runner.feet.x == 6.5F);
    assert_int_equal(count_heroes(session), 1);
    qn_session_destroy(session);
}

TEST(there_is_a_fox_for_each_player_whoever_comes_and_goes) {
    qn_rng rng = qn_rng_seed(7);
    qn_session *session = begin((qn_sim_desc){.seed = 5}, 1);
    for (int32_t round = 0; round < 300; round++) {
        const uint32_t players = (uint32_t)qn_rng_range(&rng, 1, 15);
        assert_true(qn_session_set_players(session, players, NULL));
        qn_inputs inputs = {0};
        for (int32_t player = 0; player < QN_MAX_PLAYERS; player++) {
            inputs.of[player].held = (uint32_t)qn_rng_range(&rng, 0, 31);
        }
        for (int32_t i = qn_rng_range(&rng, 1, 60); i > 0; i--) {
            assert_true(qn_session_tick_all(session, &inputs, NULL));
            const qn_sim *sim = qn_session_sim(session);
            if (qn_sim_scene(sim) == QN_SCENE_PLAY && qn_sim_level_ticks(sim) > 0) {
                assert_int_equal(count_heroes(session), qn_sim_player_count(sim));
                assert_true(qn_sim_has_player(sim, state_of(session)->leader));
            }
        }
    }
    qn_session_destroy(session);
}

/* Each player's input reaches the game `delay` ticks after it is chosen. */
static void demo_wins_twice(qn_session *session, int32_t delay) {
    qn_input queued[QN_MAX_PLAYERS][8] = {0};
    for (int32_t tick = 0; tick < 6000 && qn_sim_wins(qn_session_sim(session)) < 2; tick++) {
        qn_inputs inputs;
        for (int32_t player = 0; player < QN_MAX_PLAYERS; player++) {
            qn_input *queue = queued[player];
            queue[delay] = qn_session_demo_input_for(session, player, queue, delay);
            inputs.of[player] = queue[0];
            memmove(queue, queue + 1, (size_t)delay * sizeof *queue);
        }
        assert_true(qn_session_tick_all(session, &inputs, NULL));
    }
    assert_int_equal(qn_sim_wins(qn_session_sim(session)), 2);
    qn_session_destroy(session);
}

TEST(demo_players_finish_levels_together_with_their_input_delayed) {
    demo_wins_twice(begin((qn_sim_desc){.seed = 1}, 3), 0);
    demo_wins_twice(begin((qn_sim_desc){.seed = 2}, 6), 3);
    demo_wins_twice(begin((qn_sim_desc){.seed = 3}, 15), 6);
}

TEST(an_endless_level_goes_on_for_players_who_are_not_the_first) {
    qn_settings settings = qn_settings_default(&platformer_game.tables);
    assert_true(qn_settings_assign(&settings, "endless=true", NULL));
    demo_wins_twice(begin((qn_sim_desc){.seed = 4, .settings = &settings}, 12), 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_player_moves_their_own_fox),
        cmocka_unit_test(a_fallen_fox_comes_back_and_costs_no_life),
        cmocka_unit_test(when_all_are_down_a_life_is_lost_and_all_start_again),
        cmocka_unit_test(a_bubble_sets_a_fox_down_on_a_slope_and_not_in_it),
        cmocka_unit_test(one_who_stands_still_is_brought_along),
        cmocka_unit_test(one_key_opens_for_all_and_one_fox_wins_for_all),
        cmocka_unit_test(a_leader_who_leaves_hands_over_to_one_who_is_down),
        cmocka_unit_test(there_is_a_fox_for_each_player_whoever_comes_and_goes),
        cmocka_unit_test(demo_players_finish_levels_together_with_their_input_delayed),
        cmocka_unit_test(an_endless_level_goes_on_for_players_who_are_not_the_first),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
