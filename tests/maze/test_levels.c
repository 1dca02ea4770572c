/* Generated levels, and the solver's verdicts on drawn ones. */
#include "maze/sketch.h"
#include "support/play.h"
#include "world/field_values.h"

static const char *const generators[] = {"walker", "perfect", "rooms"};

static qn_settings settings_for(const char *generator) {
    qn_settings settings = qn_settings_default(&maze_game.tables);
    assert_true(qn_settings_set(&settings, "generator", generator, NULL));
    return settings;
}

static int32_t count_cells(const qn_grid *grid, int32_t layer, int32_t kind) {
    int32_t count = 0;
    for (int32_t i = 0; i < grid->size.x * grid->size.y; i++) {
        count += qn_grid_kind(grid, qn_cell_at(i % grid->size.x, i / grid->size.x, layer)) == kind;
    }
    return count;
}

static void check_placements(const qn_level *level) {
    qn_vec3 start = level->placements.items[qn_level_find_kind(level, KIND_PLAYER)].at;
    for (int32_t i = 0; i < level->placements.count; i++) {
        const qn_placement *thing = &level->placements.items[i];
        assert_true(maze_is_solid(&level->grid, maze_column(thing->at), FLOOR_LAYER));
        assert_false(maze_is_solid(&level->grid, maze_column(thing->at), FEET_LAYER));
        assert_true(thing->kind == KIND_PLAYER || qn_v3_distance(thing->at, start) >= 1);
    }
    assert_true(qn_level_find_kind(level, KIND_WATCHER) >= 0);
    assert_true(qn_level_find_kind(level, KIND_LISTENER) >= 0);
}

TEST(nothing_starts_in_a_wall_over_a_hole_or_on_the_player) {
    for (int32_t seed = 0; seed < sweep_size(3000, 30000); seed++) {
        qn_level level = qn_level_empty(&maze_game.tables);
        level.number = 1 + seed % 3;
        qn_rng rng = qn_rng_seed((uint64_t)seed);
        assert_true(maze_generate(&level, &rng, NULL));
        check_placements(&level);
        assert_in_range(count_cells(&level.grid, FLOOR_LAYER, CELL_AIR), 3, 4);
        assert_int_equal(count_cells(&level.grid, CEILING_LAYER, CELL_CEILING), 30 * 30);
        assert_true(level.number != 1 || count_cells(&level.grid, LINTEL_LAYER, CELL_AIR) == 350);
        assert_true(level.number != 2 || count_cells(&level.grid, EYE_LAYER, CELL_BARS) > 0);
        assert_true(level.number != 3 || qn_level_find_kind(&level, KIND_KEY) >= 0);
        qn_level_free(&level);
    }
}

TEST(the_solvers_run_wins_the_real_game_with_no_death) {
    for (int32_t run = 0; run < sweep_size(10, 500) * QN_COUNT(generators); run++) {
        qn_settings settings = settings_for(generators[run % 3]);
        qn_sim *sim = play_start(&maze_game, (qn_sim_desc){.seed = (uint64_t)run / 3 + 1,
                                                           .fixed_seed = true,
                                                           .settings = &settings});
        play_solution(sim);
        assert_int_equal(qn_sim_wins(sim), 1);
        assert_int_equal(qn_sim_deaths(sim), 0);
        qn_sim_destroy(sim);
    }
}

static qn_verdict verdict_on_level(qn_level *level) {
    qn_solution solution = qn_solve_level(&maze_game, level, NULL, NULL);
    qn_verdict verdict = solution.verdict;
    qn_solution_free(&solution);
    qn_level_free(level);
    return verdict;
}

static qn_verdict verdict_on(const char *rows) {
    qn_level level = maze_sketch(rows);
    return verdict_on_level(&level);
}

TEST(a_walled_off_coin_or_key_is_a_no) {
    assert_int_equal(verdict_on("#########\n#k.@.L.$#\n#########\n"), QN_VERDICT_YES);
    assert_int_equal(verdict_on("#########\n#k#@.L.$#\n#########\n"), QN_VERDICT_NO);
    assert_int_equal(verdict_on("#########\n#..@.Lk$#\n#########\n"), QN_VERDICT_NO);
    assert_int_equal(verdict_on("#########\n#k.@.=.$#\n#########\n"), QN_VERDICT_NO);
}

TEST(a_low_block_is_a_no_only_if_it_cannot_be_climbed) {
    for (int32_t can_climb = 0; can_climb <= 1; can_climb++) {
        qn_level level = maze_sketch("#######\n#@...$#\n#######\n");
        qn_grid_set(&level.grid, qn_cell_at(3, 1, FEET_LAYER), CELL_WALL);
        assert_true(
            qn_settings_set(&level.settings, "jump_height", can_climb ? "1.1" : "0.6", NULL));
        assert_int_equal(verdict_on_level(&level) != QN_VERDICT_NO, can_climb);
    }
}

TEST(the_solver_jumps_holes_and_lures_a_watcher_out_of_the_way) {
    assert_int_equal(verdict_on("##########\n#@.O..OO$#\n##########\n"), QN_VERDICT_YES);
    assert_int_equal(verdict_on("##########\n"
                                "#...######\n"
                                "#.@...w.$#\n"
                                "#...######\n"
                                "##########\n"),
                     QN_VERDICT_YES);
}

TEST(a_replay_from_the_command_line_wins) {
    assert_int_equal(run_quoin("solve maze --seed 3 --set generator=rooms -o run.replay").status,
                     0);
    command_result played = run_quoin("play maze --replay run.replay --headless --report");
    assert_contains(played.out, "\"wins\": 1");
    assert_contains(played.out, "\"deaths\": 0");
}

TEST(a_count_that_cannot_be_carved_is_refused) {
    command_result refused = run_quoin("generate maze --seed 1 --set carve=785 -o level.json");
    assert_int_equal(refused.status, 1);
    assert_contains(refused.err, "carve is 785");
}

TEST(the_default_count_follows_a_small_size) {
    command_result won = run_quoin("solve maze --seed 1 --set width=5 --set height=5");
    assert_int_equal(won.status, 0);
    assert_contains(won.out, "yes");
}

/* The solver beats none of these as they are generated. */
TEST(a_maze_too_large_or_a_player_too_slow_still_gets_a_level) {
    const struct {
        const char *first, *second;
        uint64_t seed;
        int32_t number;
    } cases[] = {{"width=200", "height=200", 2, 7}, {"walk_speed=1", "sprint_speed=1", 3, 6}};
    for (int32_t i = 0; i < QN_COUNT(cases); i++) {
        qn_settings settings = qn_settings_default(&maze_game.tables);
        assert_true(qn_settings_assign(&settings, cases[i].first, NULL));
        assert_true(qn_settings_assign(&settings, cases[i].second, NULL));
        qn_level level = {0};
        qn_error err;
        assert_ok(
            qn_generate(&maze_game, &settings, cases[i].seed, cases[i].number, NULL, &level, &err),
            err);
        assert_int_equal(verdict_on_level(&level), QN_VERDICT_YES);
    }
}

/* This is what makes every setting safe, so it is tried with no second attempt. */
TEST(a_maze_that_has_been_eased_to_the_end_is_always_won) {
    const int32_t sides[] = {5, 6, 19, 30, 60, 200, 1024};
    for (int32_t seed = 0; seed < sweep_size(48, 1500); seed++) {
        qn_rng rng = qn_rng_seed((uint64_t)seed);
        qn_level level = qn_level_empty(&maze_game.tables);
        level.number = QN_MAX_LEVEL_NUMBER - seed % 3;
        double *numbers = level.settings.numbers;
        for (int32_t i = 0; i <= SET_OIL_SECONDS; i++) {
            const qn_field *field = &maze_settings[i];
            numbers[i] = qn_rng_one_in(&rng, 2) ? qn_field_min(field) : qn_field_max(field);
        }
        numbers[SET_WIDTH] = sides[qn_rng_below(&rng, sweep_size(5, QN_COUNT(sides)))];
        numbers[SET_HEIGHT] = sides[qn_rng_below(&rng, sweep_size(5, QN_COUNT(sides)))];
        assert_true(maze_generate(&level, &rng, NULL));
        while (maze_ease(&level)) {
        }
        if (verdict_on_level(&level) != QN_VERDICT_YES) {
            fail_msg("seed %d was not won", seed);
        }
    }
}

TEST(a_frame_is_dark_but_readable) {
    assert_int_equal(
        run_quoin("play maze --seed 1 --headless --ticks 60 --size 320x180 --screenshot shot.png")
            .status,
        0);
    qn_image shot = scratch_image("shot.png");
    int32_t area = shot.width * shot.height;
    int32_t total = 0;
    int32_t legible = 0;
    for (int32_t i = 0; i < area; i++) {
        total += shot.pixels[i].g;
        legible += shot.pixels[i].g > 40;
    }
    assert_in_range(total / area, 15, 80);
    assert_true(legible > area / 6);
    qn_image_free(&shot);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nothing_starts_in_a_wall_over_a_hole_or_on_the_player),
        cmocka_unit_test(the_solvers_run_wins_the_real_game_with_no_death),
        cmocka_unit_test(a_walled_off_coin_or_key_is_a_no),
        cmocka_unit_test(a_low_block_is_a_no_only_if_it_cannot_be_climbed),
        cmocka_unit_test(the_solver_jumps_holes_and_lures_a_watcher_out_of_the_way),
        cmocka_unit_test(a_replay_from_the_command_line_wins),
        cmocka_unit_test(a_count_that_cannot_be_carved_is_refused),
        cmocka_unit_test(the_default_count_follows_a_small_size),
        cmocka_unit_test(a_maze_too_large_or_a_player_too_slow_still_gets_a_level),
        cmocka_unit_test(a_maze_that_has_been_eased_to_the_end_is_always_won),
        cmocka_unit_test(a_frame_is_dark_but_readable),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
