/* Doors, rooms that remember, and edits that outlast a visit. */
#include "sim/inspect.h"
#include "sim/lodge.h"
#include "sim/toy.h"
#include "support/support.h"

static qn_session *start(void) {
    lodge_write_rooms();
    return lodge_start(&lodge_game);
}

static const qn_entity *hero_of(const qn_sim *sim) {
    return qn_entity_get(qn_sim_entities(sim), ((const lodge_state *)qn_sim_state(sim))->hero);
}

static void assert_hero_at(const qn_sim *sim, int32_t room, int32_t x) {
    assert_int_equal(qn_sim_level(sim)->number, room);
    assert_non_null(hero_of(sim));
    assert_int_equal(qn_cell_of(hero_of(sim)->position).x, x);
}

static bool has(const qn_sim *sim, int32_t kind) {
    return qn_entity_find(qn_sim_entities(sim), kind) != NULL;
}

TEST(a_door_leads_to_its_arrival_and_does_not_lead_straight_back) {
    qn_session *session = start();
    const qn_sim *sim = qn_session_sim(session);
    lodge_walk(session, 1);
    lodge_walk(session, -2);
    lodge_walk(session, 0);
    assert_hero_at(sim, LODGE_CELLAR, 5);
    const lodge_purse *purse = qn_entity_component(qn_sim_entities(sim), hero_of(sim), LODGE_PURSE);
    assert_int_equal(purse->held, 11);
    assert_int_equal(qn_entity_count(qn_sim_entities(sim)), 3);
    lodge_assert_replays(session);
    qn_session_destroy(session);
}

TEST(a_room_remembers_cells_and_entities_but_not_those_that_respawn) {
    qn_session *session = start();
    const qn_sim *sim = qn_session_sim(session);
    lodge_walk(session, 7);
    assert_hero_at(sim, LODGE_YARD, 0);
    lodge_walk(session, -1);
    assert_hero_at(sim, LODGE_HALL, 7);
    assert_false(has(sim, LODGE_COIN));
    assert_true(has(sim, LODGE_BAT));
    assert_int_equal(qn_entity_count(qn_sim_entities(sim)), 3);
    assert_int_equal(qn_grid_kind(qn_sim_grid(sim), qn_cell_at(3, 0, 0)), LODGE_FLOOR);
    qn_session_rewind(session, (int32_t)qn_sim_ticks(sim));
    assert_true(has(sim, LODGE_COIN));
    qn_session_destroy(session);
}

TEST(other_rooms_start_afresh) {
    qn_session *session = start();
    const qn_sim *sim = qn_session_sim(session);
    lodge_walk(session, -1);
    lodge_walk(session, 1);
    assert_false(has(sim, LODGE_COIN));
    lodge_walk(session, -1);
    assert_hero_at(sim, LODGE_HALL, 0);
    lodge_walk(session, 1);
    lodge_walk(session, -1);
    assert_hero_at(sim, LODGE_CELLAR, 5);
    assert_true(has(sim, LODGE_COIN));
    qn_session_destroy(session);
}

static void add_dust(qn_session *session, int32_t x) {
    qn_grid_set(&qn_session_draft(session)->grid, qn_cell_at(x, 0, 0), LODGE_DUST);
    qn_session_apply(session);
    qn_session_end_step(session);
}

static bool has_dust(const qn_sim *sim, int32_t x) {
    return qn_grid_kind(qn_sim_grid(sim), qn_cell_at(x, 0, 0)) == LODGE_DUST;
}

TEST(doors_work_in_an_edited_level_and_the_edit_is_kept) {
    qn_session *session = start();
    const qn_sim *sim = qn_session_sim(session);
    add_dust(session, 6);
    lodge_walk(session, -1);
    assert_hero_at(sim, LODGE_CELLAR, 5);
    assert_false(qn_session_unsaved(session));
    assert_true(qn_session_room_unsaved(session, LODGE_HALL - 1));
    add_dust(session, 1);
    lodge_walk(session, -1);
    lodge_walk(session, 1);
    assert_hero_at(sim, LODGE_HALL, 0);
    assert_true(has_dust(sim, 6));
    assert_true(qn_session_unsaved(session));

    assert_true(qn_session_undo(session)); /* It goes back to the cellar for that. */
    assert_int_equal(qn_sim_level(sim)->number, LODGE_CELLAR);
    assert_false(has_dust(sim, 1));
    assert_true(((const lodge_state *)qn_sim_state(sim))->steps == 3);
    lodge_assert_replays(session);
    qn_session_destroy(session);
}

TEST(a_place_that_does_not_exist_is_named) {
    qn_session *session = start();
    qn_error err;
    assert_false(qn_session_go_to(session, "attic", &err));
    assert_contains(err.message, "no room is called \"attic\"");
    assert_false(qn_session_go_to(session, "cellar/well", &err));
    assert_contains(err.message, "nothing in that room is called \"well\"");
    assert_hero_at(qn_session_sim(session), LODGE_HALL, 1);
    qn_session_destroy(session);
}

TEST(a_room_given_by_its_file_takes_its_place_and_gets_a_hero) {
    const qn_path folder = lodge_write_rooms();
    qn_level cellar = {0};
    qn_error err;
    assert_ok(qn_level_load(&cellar, &lodge_game.tables, scratch_path("cellar.json").text, &err),
              err);
    qn_sim *sim = qn_sim_create(
        &lodge_game, &(qn_sim_desc){folder.text, .skip_title = true, .level = &cellar}, &err);
    assert_ok(sim, err);
    assert_int_equal(qn_sim_level(sim)->number, LODGE_CELLAR);
    assert_non_null(hero_of(sim));
    qn_sim_destroy(sim);
    qn_level_free(&cellar);
}

TEST(live_state_is_changed_within_its_range_and_replays) {
    qn_session *session = start();
    const lodge_state *run = qn_sim_state(qn_session_sim(session));
    lodge_state wanted = *run;
    wanted.lives = 7;
    wanted.last_door = qn_string_of("a \"quoted\"\nline");
    qn_error err;
    add_dust(session, 6);
    assert_ok(qn_session_poke(session, (qn_part){QN_PART_STATE}, 0, &wanted, sizeof wanted, &err),
              err);
    add_dust(session, 7);
    assert_memory_equal(run, &wanted, sizeof wanted);
    wanted.lives = 10;
    assert_false(
        qn_session_poke(session, (qn_part){QN_PART_STATE}, 0, &wanted, sizeof wanted, &err));
    assert_contains(err.message, "lives");
    assert_int_equal(run->lives, 7);
    lodge_walk(session, 1);
    lodge_assert_replays(session);
    qn_session_destroy(session);
}

/* Only a session that rewinds makes levels ahead, so the other one is the reference. */
TEST(levels_made_ahead_are_those_made_on_demand) {
    qn_session *sessions[2];
    for (int32_t i = 0; i < QN_COUNT(sessions); i++) {
        const qn_session_desc desc = {.sim = {.seed = 5, .fixed_seed = true, .skip_title = true},
                                      .no_rewind = i == 0};
        sessions[i] = qn_session_create(&toy_game, &desc, NULL);
    }
    const qn_sim *sim = qn_session_sim(sessions[0]);
    while (qn_sim_level(sim)->number < 6) {
        const qn_input input = qn_session_demo_input(sessions[0]);
        qn_session_tick(sessions[0], input, NULL);
        qn_session_tick(sessions[1], input, NULL);
        assert_int_equal(qn_sim_hash(qn_session_sim(sessions[1])), qn_sim_hash(sim));
    }
    qn_session_destroy(sessions[0]);
    qn_session_destroy(sessions[1]);
}

static void make_three_purses(void *state, qn_sim *sim) {
    (void)state;
    qn_sim_block_resize(sim, 0, 3 * sizeof(lodge_purse));
}

TEST(a_block_and_a_component_are_changed_live_and_replay) {
    static const qn_field ROWS[] = {QN_FIELD(lodge_purse, held, .max = 20)};
    static const qn_struct BLOCKS[] = {QN_STRUCT(lodge_purse, ROWS)};
    qn_game game = lodge_game;
    game.tables.blocks = BLOCKS;
    game.tables.block_count = QN_COUNT(BLOCKS);
    game.start = make_three_purses;
    lodge_write_rooms();
    qn_session *session = lodge_start(&game);
    const qn_sim *sim = qn_session_sim(session);
    const qn_part block = {QN_PART_BLOCK};
    const qn_part purse = {QN_PART_COMPONENT, LODGE_PURSE, hero_of(sim)->handle};
    const qn_part none = {QN_PART_COMPONENT, LODGE_PURSE,
                          qn_entity_find(qn_sim_entities(sim), LODGE_BAT)->handle};
    const size_t size = sizeof(lodge_purse);
    const lodge_purse few = {7};
    const lodge_purse many = {50};
    qn_error err;
    assert_ok(qn_session_poke(session, block, 2 * size, &few, size, &err), err);
    assert_ok(qn_session_poke(session, purse, 0, &many, size, &err), err);
    assert_false(qn_session_poke(session, block, size, &many, size, &err));
    assert_contains(err.message, "held");
    assert_false(qn_session_poke(session, none, 0, &few, size, &err));
    assert_memory_equal(qn_sim_block(sim, 0), ((lodge_purse[]){{0}, {0}, {7}}), 3 * size);
    assert_memory_equal(qn_entity_component(qn_sim_entities(sim), hero_of(sim), LODGE_PURSE), &many,
                        size);
    lodge_walk(session, 1);
    lodge_assert_replays(session);
    qn_session_destroy(session);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_door_leads_to_its_arrival_and_does_not_lead_straight_back),
        cmocka_unit_test(a_room_remembers_cells_and_entities_but_not_those_that_respawn),
        cmocka_unit_test(other_rooms_start_afresh),
        cmocka_unit_test(doors_work_in_an_edited_level_and_the_edit_is_kept),
        cmocka_unit_test(a_place_that_does_not_exist_is_named),
        cmocka_unit_test(a_room_given_by_its_file_takes_its_place_and_gets_a_hero),
        cmocka_unit_test(live_state_is_changed_within_its_range_and_replays),
        cmocka_unit_test(levels_made_ahead_are_those_made_on_demand),
        cmocka_unit_test(a_block_and_a_component_are_changed_live_and_replay),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
