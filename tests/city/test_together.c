/* Several players in one city: the streets, the race, and cops and robbers. */
#include "town.h"

enum { UP = QN_BIT(ACTION_UP), DOOR = QN_BIT(ACTION_DOOR), RETRY = QN_BIT(ACTION_RETRY) };

static qn_session *open_town(uint64_t seed, uint32_t players, const char *assignments) {
    const qn_settings settings = town_settings(assignments);
    const qn_path assets = source_path("games/city/assets");
    const qn_session_desc desc = {
        {assets.text, seed, .fixed_seed = true, .skip_title = true, .settings = &settings},
        .no_rewind = true};
    qn_session *session = qn_session_create(&city_game, &desc, NULL);
    assert_non_null(session);
    assert_true(qn_session_set_players(session, players, NULL));
    return session;
}

static qn_sim *sim_of(qn_session *session) {
    return (qn_sim *)qn_session_sim(session);
}

static city_state *state_of(qn_session *session) {
    return qn_sim_state_mut(sim_of(session));
}

static void tick(qn_session *session, const qn_inputs *inputs) {
    qn_error err;
    assert_ok(qn_session_tick_all(session, inputs, &err), err);
    assert_ok(city_check(state_of(session), sim_of(session), &err), err);
}

static void hold(qn_session *session, uint32_t first, uint32_t second, int32_t ticks) {
    for (int32_t i = 0; i < ticks; i++) {
        tick(session, &(qn_inputs){{{first}, {second}}});
    }
}

static qn_session *two_in_empty_streets(int32_t choice) {
    qn_session *session = open_town(1, 3, "cars=0 people=0");
    hold(session, 0, 0, 1);
    if (choice != 0) {
        assert_true(qn_session_choose(session, choice, NULL, NULL));
        hold(session, 0, 0, 1);
    }
    return session;
}

static vehicle *car_of(qn_session *session, int32_t player) {
    assert_int_not_equal(state_of(session)->players[player].vehicle, NONE);
    return &state_of(session)->vehicles[state_of(session)->players[player].vehicle];
}

static void move_to(qn_session *session, int32_t player, qn_vec2 place) {
    car_of(session, player)->position = place;
    hold(session, 0, 0, 1);
}

static void seat_at(qn_session *session, int32_t player, qn_vec2 place) {
    city c = town_open(sim_of(session));
    c.player = &c.state->players[player];
    city_put_player(&c, place, true);
}

TEST(one_who_joins_has_a_car_of_their_own_that_nobody_can_take) {
    qn_session *session = two_in_empty_streets(0);
    player_state *players = state_of(session)->players;
    const vehicle *car = car_of(session, 1);
    assert_true(is_within(car->position, players[0].position, 5));
    hold(session, 0, UP, SECOND / 2);
    assert_true(speed_of(car) > 1 && city_player_speed(&players[0]) == 0);
    players[0].position = car->position;
    hold(session, DOOR, 0, 1);
    assert_int_not_equal(players[0].vehicle, players[1].vehicle);
    qn_session_destroy(session);
}

TEST(the_police_arrest_only_the_one_who_is_wanted) {
    qn_session *session = two_in_empty_streets(0);
    const player_state *players = state_of(session)->players;
    city c = town_open(sim_of(session));
    city_blame(&c, 1, CRIME_AGAINST_POLICE);
    for (int32_t i = 0; i < 30 * SECOND && players[1].fate == FATE_NONE; i++) {
        hold(session, 0, 0, 1);
        assert_int_equal(players[0].wanted.stars, 0);
    }
    assert_int_equal(players[1].fate, FATE_BUSTED);
    assert_int_equal(players[0].fate, FATE_NONE);
    qn_session_destroy(session);
}

TEST(a_mission_is_its_takers_and_ends_when_they_leave) {
    qn_session *session = two_in_empty_streets(0);
    const city_state *state = state_of(session);
    const int32_t first = city_find_mission(state->missions, state->mission_count, "1_delivery");
    seat_at(session, 1, state->mission.markers[first]);
    hold(session, 0, 0, 2);
    assert_int_equal(state->mission.running, first);
    assert_int_equal(state->mission.player, 1);
    assert_true(qn_session_set_players(session, 1, NULL));
    hold(session, 0, 0, 1);
    assert_int_equal(state->mission.running, NONE);
    qn_session_destroy(session);
}

TEST(a_map_does_not_stop_the_others) {
    qn_session *session = two_in_empty_streets(0);
    hold(session, QN_BIT(ACTION_MAP), 0, 10);
    assert_true(state_of(session)->players[0].map_open && !state_of(session)->players[1].map_open);
    assert_int_equal(state_of(session)->clock, 11);
    qn_session_destroy(session);
}

TEST(a_race_is_won_by_passing_every_checkpoint_in_order_and_can_be_run_again) {
    qn_session *session = two_in_empty_streets(CHOICE_RACE);
    const city_state *state = state_of(session);
    const qn_vec2 start = state->players[0].position;
    hold(session, UP, UP, COUNTDOWN_TICKS);
    assert_true(is_within(state->players[0].position, start, 0.01F));
    move_to(session, 0, state->contest.places[1]);
    assert_int_equal(state->players[0].standing.score, 0);
    move_to(session, 0, start);
    for (int32_t i = 0; i < CHECKPOINTS; i++) {
        move_to(session, 1, state->contest.places[i]);
    }
    hold(session, 0, 0, 20 * SECOND - 1);
    assert_int_equal(state->contest.phase, CONTEST_RUNNING);
    hold(session, 0, 0, 3 * SECOND);
    assert_int_equal(state->contest.phase, CONTEST_RESULTS);
    hold(session, DOOR, 0, 1);
    assert_int_equal(state->contest.phase, CONTEST_COUNTDOWN);
    assert_int_equal(state->players[0].standing.trophies, 0);
    assert_int_equal(state->players[1].standing.trophies, 1);
    assert_int_equal(state->players[1].standing.score, 0);
    qn_session_destroy(session);
}

TEST(a_wreck_is_replaced_in_a_race_but_asking_mends_nothing) {
    qn_session *session = two_in_empty_streets(CHOICE_RACE);
    hold(session, 0, 0, COUNTDOWN_TICKS);
    car_of(session, 0)->damage = WRECKED;
    car_of(session, 1)->damage = SMOKING;
    const int32_t old = car_of(session, 1)->id;
    hold(session, 0, RETRY, 2 * SECOND);
    assert_true(car_of(session, 0)->damage == 0 && car_of(session, 1)->damage == SMOKING);
    assert_int_not_equal(car_of(session, 1)->id, old);
    qn_session_destroy(session);
}

TEST(each_has_a_turn_as_the_robber_and_loot_busts_and_escapes_are_scored) {
    qn_session *session = two_in_empty_streets(CHOICE_CHASE);
    const city_state *state = state_of(session);
    assert_int_equal(state->kinds[car_of(session, 1)->kind].body, BODY_POLICE);
    hold(session, 0, 0, COUNTDOWN_TICKS);
    move_to(session, 0, state->contest.places[0]);
    hold(session, 0, 0, 60 * SECOND);
    assert_int_equal(state->players[0].standing.score, 1 + 2);
    hold(session, 0, 0, 3 * SECOND);
    assert_int_equal(state->contest.robber, 1);
    /* A robber who stays on the line is caught by the cop beside them. */
    hold(session, 0, 0, COUNTDOWN_TICKS + HEAD_START_TICKS + 2 * ARREST_TICKS + 6 * SECOND);
    assert_int_equal(state->contest.phase, CONTEST_RESULTS);
    assert_int_equal(state->players[0].standing.score, 1 + 2 + 3);
    assert_int_equal(city_rank(state, &state->players[1]), 2);
    hold(session, 0, RETRY, 1);
    assert_false(in_contest(state));
    qn_session_destroy(session);
}

TEST(autopilots_drive_a_whole_race_through_traffic) {
    qn_session *session = open_town(2, 15, "contest=race people=0");
    while (qn_sim_wins(sim_of(session)) == 0) {
        assert_true(qn_sim_ticks(sim_of(session)) < (int64_t)250 * SECOND);
        const qn_inputs inputs = qn_session_demo_inputs(session, 15);
        tick(session, &inputs);
    }
    EACH_SEATED(player, state_of(session)) {
        assert_true(player->standing.score >= CHECKPOINTS / 2);
        assert_true(city_rank(state_of(session), player) > 1 || player->standing.time > 0);
    }
    qn_session_destroy(session);
}

static void shuffle_players(qn_session *session) {
    qn_rng rng = qn_rng_seed(3);
    for (int32_t round = 0; round < 100; round++) {
        assert_true(qn_session_set_players(session, (uint32_t)qn_rng_range(&rng, 1, 15), NULL));
        if (qn_rng_one_in(&rng, 3)) {
            assert_true(qn_session_choose(
                session, qn_rng_range(&rng, CHOICE_FREE_ROAM, CHOICE_CHASE), NULL, NULL));
        }
        qn_inputs inputs = {0};
        for (int32_t player = 0; player < QN_MAX_PLAYERS; player++) {
            inputs.of[player].held =
                (uint32_t)qn_rng_below(&rng, (int32_t)QN_BIT(ACTION_RETRY + 1));
        }
        for (int32_t i = qn_rng_range(&rng, 1, 4 * SECOND); i > 0; i--) {
            tick(session, &inputs);
        }
        for (int32_t player = 0; player < QN_MAX_PLAYERS; player++) {
            assert_int_equal(state_of(session)->players[player].is_in,
                             qn_sim_has_player(sim_of(session), player));
        }
    }
    qn_session_destroy(session);
}

TEST(players_may_come_go_and_choose_at_any_time) {
    shuffle_players(open_town(3, 1, "cars=100 people=100"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_who_joins_has_a_car_of_their_own_that_nobody_can_take),
        cmocka_unit_test(the_police_arrest_only_the_one_who_is_wanted),
        cmocka_unit_test(a_mission_is_its_takers_and_ends_when_they_leave),
        cmocka_unit_test(a_map_does_not_stop_the_others),
        cmocka_unit_test(a_race_is_won_by_passing_every_checkpoint_in_order_and_can_be_run_again),
        cmocka_unit_test(a_wreck_is_replaced_in_a_race_but_asking_mends_nothing),
        cmocka_unit_test(each_has_a_turn_as_the_robber_and_loot_busts_and_escapes_are_scored),
        cmocka_unit_test(autopilots_drive_a_whole_race_through_traffic),
        cmocka_unit_test(players_may_come_go_and_choose_at_any_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
