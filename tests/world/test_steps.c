/* Turns, slides and scattering. */
#include "support/play.h"

#include <quoin/game.h>
#include <quoin/steps.h>

enum { SIDE = 9, MIDDLE = 4 };

static void tick(void *turns, qn_sim *sim) {
    qn_cell step;
    if (qn_sim_turn(sim, &step)) {
        ++*(int32_t *)turns;
        qn_entity_step(qn_entity_find(qn_sim_entities(sim), 0), step);
    }
}

static bool generate(qn_level *level, qn_rng *rng, qn_error *err) {
    (void)rng;
    qn_level_place(level, 0, qn_cell_at(MIDDLE, MIDDLE, 0));
    return qn_grid_create(&level->grid, qn_cell_at(SIDE, SIDE, 1), err);
}

static const qn_action ACTIONS[] = {QN_STEP_ACTIONS};
static const qn_cell_kind CELLS[] = {{"floor", '.'}, {"wall", '#', QN_CELL_SOLID}};
static const qn_entity_kind KINDS[] = {{"walker"}};
static const qn_game GAME = {
    .tables = {"steps", 16, .cells = QN_TABLE(CELLS), .entities = QN_TABLE(KINDS)},
    .actions = QN_TABLE(ACTIONS),
    .state_size = sizeof(int32_t),
    .generate = generate,
    .tick = tick,
    .no_title = true,
};

static void assert_walker_in(const qn_sim *sim, qn_cell offset) {
    const qn_cell cell = qn_cell_add(qn_cell_at(MIDDLE, MIDDLE, 0), offset);
    assert_non_null(qn_entity_at(qn_sim_entities(sim), 0, cell));
}

TEST(a_step_counts_at_once_and_ends_on_the_centre) {
    for (int32_t way = 0; way < QN_STEP_ACTION_COUNT; way++) {
        qn_sim *sim = qn_sim_create(&GAME, &(qn_sim_desc){0}, NULL);
        for (int32_t i = 0; i <= QN_STEP_TICKS; i++) {
            play_hold(sim, i == 0 ? QN_BIT(way) : 0, 1);
            assert_walker_in(sim, qn_step_offset(way));
        }
        const qn_entity *walker = qn_entity_find(qn_sim_entities(sim), 0);
        assert_true(qn_v3_distance(walker->position, qn_cell_centre(qn_entity_cell(walker))) == 0);
        qn_sim_destroy(sim);
    }
}

TEST(no_tap_is_lost_and_the_last_key_pressed_repeats) {
    qn_sim *sim = qn_sim_create(&GAME, &(qn_sim_desc){0}, NULL);
    for (int32_t i = 0; i < 3; i++) {
        play_hold(sim, 0, 1);
        play_hold(sim, QN_BIT(QN_STEP_LEFT), 1);
    }
    assert_walker_in(sim, qn_cell_at(-3, 0, 0));
    play_hold(sim, QN_BIT(QN_STEP_LEFT) | QN_BIT(QN_STEP_DOWN), 3 * QN_STEP_TICKS);
    assert_walker_in(sim, qn_cell_at(-3, 3, 0));
    qn_sim_destroy(sim);
}

TEST(a_key_held_through_a_change_of_level_takes_no_turn) {
    qn_sim *sim = qn_sim_create(&GAME, &(qn_sim_desc){0}, NULL);
    qn_sim_next_level(sim);
    play_hold(sim, QN_BIT(QN_STEP_UP), 3 * QN_FADE_TICKS);
    assert_int_equal(qn_sim_level(sim)->number, 2);
    assert_int_equal(*(const int32_t *)qn_sim_state(sim), 0);
    qn_sim_destroy(sim);
}

TEST(a_chaser_takes_the_longer_axis_unless_it_is_blocked) {
    qn_sim *sim = qn_sim_create(&GAME, &(qn_sim_desc){0}, NULL);
    const qn_cell from = {0, 0, 0};
    const qn_cell to = {5, 2, 0};
    assert_true(qn_cell_equal(qn_step_toward(sim, from, to), qn_cell_at(1, 0, 0)));
    qn_grid_set(qn_sim_grid_mut(sim), qn_cell_at(1, 0, 0), 1);
    assert_true(qn_cell_equal(qn_step_toward(sim, from, to), qn_cell_at(0, 1, 0)));
    qn_grid_set(qn_sim_grid_mut(sim), qn_cell_at(0, 1, 0), 1);
    assert_true(qn_cell_equal(qn_step_toward(sim, from, to), qn_cell_at(0, 0, 0)));
    qn_sim_destroy(sim);
}

TEST(scattering_fills_each_free_cell_once_and_no_other) {
    qn_level level = qn_level_empty(&GAME.tables);
    qn_rng rng = qn_rng_seed(1);
    assert_true(generate(&level, &rng, NULL));
    qn_grid_fill(&level.grid, (qn_region){{0, 0, 0}, {SIDE - 1, 0, 0}}, 1);
    assert_int_equal(qn_level_scatter(&level, &rng, 0, 0, 1000), SIDE * (SIDE - 1) - 1);
    for (int32_t i = 0; i < SIDE * SIDE; i++) {
        const qn_cell cell = {i % SIDE, i / SIDE, 0};
        assert_int_equal(qn_level_find_at(&level, 0, cell) >= 0, cell.y > 0);
    }
    qn_level_free(&level);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_step_counts_at_once_and_ends_on_the_centre),
        cmocka_unit_test(no_tap_is_lost_and_the_last_key_pressed_repeats),
        cmocka_unit_test(a_key_held_through_a_change_of_level_takes_no_turn),
        cmocka_unit_test(a_chaser_takes_the_longer_axis_unless_it_is_blocked),
        cmocka_unit_test(scattering_fills_each_free_cell_once_and_no_other),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
