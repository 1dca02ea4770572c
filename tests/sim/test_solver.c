/* The solver, generation and the flow of scenes. */
#include "support/support.h"

#include "sim/generate.h"
#include "sim/search.h"
#include "sim/toy.h"

#include <string.h>

static qn_solution solve_sketch(const char *rows, const qn_solve_desc *desc) {
    qn_level level = toy_sketch(rows);
    qn_solution solution = qn_solve_level(&toy_game, &level, NULL, desc);
    qn_level_free(&level);
    return solution;
}

static qn_verdict verdict_on(const char *rows, const qn_solve_desc *desc) {
    qn_solution solution = solve_sketch(rows, desc);
    qn_verdict verdict = solution.verdict;
    qn_solution_free(&solution);
    return verdict;
}

TEST(with_no_distance_it_finds_the_shortest_run_that_lives) {
    qn_solution solution = solve_sketch("@OG\n.#.\n...\n", NULL);
    assert_int_equal(solution.verdict, QN_VERDICT_YES);
    assert_int_equal(solution.inputs.count, 6);
    qn_solution_free(&solution);
}

static bool every_other_time(void *asked) {
    return ++*(int32_t *)asked % 2 == 0;
}

TEST(a_search_that_is_stopped_at_every_step_finds_the_same_run) {
    const char *rows = "@.#G\n..#.\n....\n";
    qn_solution whole = solve_sketch(rows, NULL);
    qn_level level = toy_sketch(rows);
    int32_t asked = 0;
    qn_search *search =
        qn_search_start(qn_sim_create_silent(&toy_game, &level, NULL, NULL),
                        &(qn_solve_desc){.cancelled = every_other_time, .context = &asked});
    int32_t stops = 0;
    while (!qn_search_run(search)) {
        stops++;
    }
    qn_solution sliced = qn_search_finish(search);
    assert_true(stops > 1);
    assert_int_equal(sliced.ticks_searched, whole.ticks_searched);
    assert_int_equal(sliced.inputs.count, 7);
    assert_memory_equal(sliced.inputs.items, whole.inputs.items, 7 * sizeof(qn_input));
    qn_solution_free(&sliced);
    qn_solution_free(&whole);
    qn_level_free(&level);
}

TEST(it_says_no_only_after_a_complete_search) {
    const char *walled = "@.#.\n..#G\n";
    qn_solver_hints partial = toy_game.solver;
    partial.complete = false;
    assert_int_equal(verdict_on(walled, NULL), QN_VERDICT_NO);
    assert_int_equal(verdict_on(walled, &(qn_solve_desc){.hints = &partial}), QN_VERDICT_UNKNOWN);
    assert_int_equal(verdict_on("@........G\n", &(qn_solve_desc){.budget = 10}),
                     QN_VERDICT_UNKNOWN);
}

TEST(the_default_key_tells_states_apart_but_not_times) {
    qn_solver_hints plain = {.moves = toy_game.solver.moves, .complete = true};
    assert_int_equal(verdict_on("@:#G\n", &(qn_solve_desc){.hints = &plain}), QN_VERDICT_NO);
    assert_int_equal(verdict_on("@::G\n", &(qn_solve_desc){.hints = &plain}), QN_VERDICT_YES);
}

/* An independent check: spreads from the start until nothing more is reached. */
static bool goal_is_reachable(const qn_grid *level) {
    qn_grid grid = {0};
    qn_grid_copy(&grid, level);
    qn_grid_set(&grid, qn_cell_at(0, 0, 0), TOY_PIT);
    int32_t side = grid.size.x;
    for (int32_t i = 0; i < side * side * side * side; i++) {
        qn_cell at = {i % side, i / side % side, 0};
        const qn_cell beside[] = {
            {at.x - 1, at.y}, {at.x + 1, at.y}, {at.x, at.y - 1}, {at.x, at.y + 1}};
        for (int32_t way = 0; way < QN_COUNT(beside); way++) {
            if (qn_grid_kind(&grid, at) == TOY_CRUMB &&
                qn_grid_kind(&grid, beside[way]) == TOY_PIT) {
                qn_grid_set(&grid, at, TOY_PIT);
            }
        }
    }
    bool reached = qn_grid_kind(&grid, qn_grid_bounds(&grid).max) == TOY_PIT;
    qn_grid_free(&grid);
    return reached;
}

TEST(every_generated_level_can_be_beaten) {
    qn_level level = {0};
    qn_error err;
    for (int32_t seed = 0; seed < sweep_size(20, 1000); seed++) {
        assert_ok(qn_generate(&toy_game, NULL, (uint64_t)seed, 1, NULL, &level, &err), err);
        assert_true(goal_is_reachable(&level.grid));
    }
    qn_settings solid = qn_settings_default(&toy_game.tables);
    solid.numbers[TOY_WALLS] = 1;
    assert_false(qn_generate(&toy_game, &solid, 1, 1, NULL, &level, &err));
    assert_contains(err.message, "beat none of 64 levels");
    qn_game hasty = toy_game; /* Every search now spends its whole budget. */
    hasty.solver.budget = 1;
    assert_false(qn_generate(&hasty, NULL, 1, 1, NULL, &level, &err));
    assert_null(strstr(err.message, "of 64 levels"));
    qn_level_free(&level);
}

static bool clear_a_row(qn_level *level) {
    for (int32_t y = 0; y < level->grid.size.y; y++) {
        if (qn_grid_kind(&level->grid, qn_cell_at(0, y, 0)) == TOY_WALL) {
            qn_grid_fill(&level->grid, (qn_region){{0, y, 0}, {level->grid.size.x - 1, y, 0}},
                         TOY_CRUMB);
            return true;
        }
    }
    return false;
}

static bool at_once(void *context) {
    (void)context;
    return true;
}

TEST(a_level_is_eased_if_none_is_beaten_as_generated) {
    qn_game kindly = toy_game;
    kindly.solver.ease = clear_a_row;
    qn_settings solid = qn_settings_default(&toy_game.tables);
    solid.numbers[TOY_WALLS] = 1;
    qn_level level = {0};
    qn_error err;
    assert_ok(qn_generate(&kindly, &solid, 1, 1, NULL, &level, &err), err);
    assert_true(goal_is_reachable(&level.grid));
    const qn_generate_desc hurried = {&kindly, &solid, .number = 1, .cancelled = at_once};
    assert_false(qn_generate_unless(&hurried, &level, &err));
    qn_level_free(&level);
}

enum { GIVES_NO_REASON = 1, MAKES_NO_GRID, WRONG_CELL, WRONG_ROOF, WRONG_ENTITY, OFF_THE_GRID };

/* Makes the mistake that has the level's number. */
static bool generate_wrongly(qn_level *level, qn_rng *rng, qn_error *err) {
    if (level->number <= MAKES_NO_GRID) {
        return level->number != GIVES_NO_REASON;
    }
    assert_true(toy_game.generate(level, rng, err));
    if (level->number == WRONG_CELL) {
        qn_grid_set(&level->grid, qn_cell_at(2, 1, 0), 77);
    } else if (level->number == WRONG_ROOF) {
        qn_grid_set(qn_level_layer_mut(level, 1), qn_cell_at(3, 2, 0), 66);
    } else if (level->number == WRONG_ENTITY) {
        qn_level_place(level, TOY_MOTH, qn_cell_at(0, 0, 0))->kind = 55;
    } else {
        qn_level_place(level, TOY_MOTH, qn_cell_at(-3, 900, 0));
    }
    return true;
}

TEST(a_generators_mistake_is_named) {
    static const char *const MESSAGES[] = {
        [GIVES_NO_REASON] = "without a message",  [MAKES_NO_GRID] = "made no grid",
        [WRONG_CELL] = "cell kind 77 at 2, 1, 0", [WRONG_ROOF] = "cell kind 66 at 3, 2, 0",
        [WRONG_ENTITY] = "entity kind 55",        [OFF_THE_GRID] = "\"moth\" at -3, 900, 0"};
    static const qn_layer_desc LAYERS[] = {{"ground"}, {"roofs"}};
    qn_game careless = toy_game;
    careless.tables.layers = LAYERS;
    careless.tables.layer_count = QN_COUNT(LAYERS);
    careless.generate = generate_wrongly;
    for (int32_t mistake = GIVES_NO_REASON; mistake <= OFF_THE_GRID; mistake++) {
        qn_level level = {0};
        qn_error err = {""};
        assert_false(qn_generate(&careless, NULL, 1, mistake, NULL, &level, &err));
        assert_contains(err.message, MESSAGES[mistake]);
    }
}

/* Runs ticks, in each of which the music must be held once, under one key. */
static void hold(qn_sim *sim, int32_t action, int32_t ticks) {
    static uint32_t music_key;
    for (int32_t i = 0; i < ticks; i++) {
        qn_sim_tick(sim, (qn_input){.held = i == 0 ? QN_BIT(action) : 0});
        int32_t count = 0;
        const qn_sound_event *sounds = qn_sim_sounds(sim, &count);
        assert_int_equal(count, 1);
        music_key = music_key ? music_key : sounds[0].key;
        assert_int_equal(sounds[0].key, music_key);
    }
}

TEST(scenes_follow_each_other_through_black) {
    qn_level level = toy_sketch("O@:G\n");
    qn_sim *sim = qn_sim_create(&toy_game, &(qn_sim_desc){.level = &level}, NULL);
    const toy_state *state = qn_sim_state(sim);
    hold(sim, QN_ACTION_CONFIRM, QN_FADE_TICKS - 1);
    assert_int_equal(qn_sim_scene(sim), QN_SCENE_TITLE);
    hold(sim, TOY_UP, 1);
    assert_true(qn_sim_scene(sim) == QN_SCENE_PLAY && qn_sim_fade(sim) == 1);
    hold(sim, TOY_RIGHT, QN_FADE_TICKS);
    assert_true(qn_sim_fade(sim) == 0 && state->crumbs == 1);
    hold(sim, TOY_RIGHT, QN_FADE_TICKS);
    assert_true(qn_sim_wins(sim) == 1 && qn_sim_level(sim)->number == 2 && state->crumbs == 1);
    qn_sim_game_over(sim);
    hold(sim, TOY_UP, 2 * QN_FADE_TICKS);
    assert_int_equal(qn_sim_scene(sim), QN_SCENE_GAME_OVER);
    hold(sim, QN_ACTION_CONFIRM, QN_FADE_TICKS);
    assert_int_equal(qn_sim_scene(sim), QN_SCENE_TITLE);
    assert_true(state->crumbs == 0 && qn_sim_progress(sim, 0) == 1);
    assert_int_equal(qn_sim_level_hash(sim), qn_level_hash(&level));
    qn_sim_destroy(sim);
    qn_level_free(&level);
}

TEST(a_game_with_no_levels_yet_starts_with_what_it_requires) {
    qn_game game = toy_game;
    game.generate = NULL;
    const qn_settings settings = qn_settings_default(&game.tables);
    qn_level level = {0};
    qn_error err;
    assert_ok(qn_generate(&game, &settings, 1, 1, NULL, &level, &err), err);
    assert_int_equal(qn_level_count_kind(&level, TOY_WALKER), 1);
    assert_int_equal(qn_level_count_kind(&level, TOY_MOTH), 0);
    qn_level_free(&level);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(with_no_distance_it_finds_the_shortest_run_that_lives),
        cmocka_unit_test(a_search_that_is_stopped_at_every_step_finds_the_same_run),
        cmocka_unit_test(it_says_no_only_after_a_complete_search),
        cmocka_unit_test(the_default_key_tells_states_apart_but_not_times),
        cmocka_unit_test(every_generated_level_can_be_beaten),
        cmocka_unit_test(a_level_is_eased_if_none_is_beaten_as_generated),
        cmocka_unit_test(a_generators_mistake_is_named),
        cmocka_unit_test(a_game_with_no_levels_yet_starts_with_what_it_requires),
        cmocka_unit_test(scenes_follow_each_other_through_black),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
