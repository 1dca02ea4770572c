/* The generator and the solver's hints. */
#include "sketch.h"
#include "support/play.h"

static qn_verdict verdict_on(const char *rows) {
    qn_level level = platformer_sketch(rows);
    qn_solution solution =
        qn_solve_level(&platformer_game, &level, NULL, &(qn_solve_desc){.budget = 40000});
    qn_verdict verdict = solution.verdict;
    assert_true(verdict != QN_VERDICT_NO || solution.ticks_searched == 0);
    qn_solution_free(&solution);
    qn_level_free(&level);
    return verdict;
}

static uint32_t kinds_of_cell_in(const qn_level *level) {
    uint32_t kinds = 0;
    for (int32_t i = 0; i < level->grid.size.x * level->grid.size.y; i++) {
        kinds |= QN_BIT(qn_grid_kind(&level->grid, qn_cell_at(i / LEVEL_ROWS, i % LEVEL_ROWS, 0)));
    }
    return kinds;
}

static qn_cell place_of(const qn_level *level, platformer_kind kind) {
    return qn_cell_of(level->placements.items[qn_level_find_kind(level, (int32_t)kind)].at);
}

/* Straight from the generator, since the solver could only reject more. */
TEST(every_start_is_safe_and_every_key_comes_before_its_lock) {
    uint32_t cells = 0;
    uint32_t kinds = 0;
    for (int32_t seed = 0; seed < 2000; seed++) {
        qn_level level = qn_level_empty(&platformer_game.tables);
        qn_rng rng = qn_rng_seed((uint64_t)seed);
        level.number = 1 + seed % 8;
        assert_true(platformer_generate(&level, &rng, NULL) && qn_level_check(&level, NULL));
        qn_cell hero = place_of(&level, KIND_HERO);
        assert_int_equal(qn_grid_kind(&level.grid, hero), CELL_AIR);
        assert_int_equal(qn_grid_kind(&level.grid, qn_cell_at(hero.x, hero.y + 1, 0)), CELL_GROUND);
        assert_true(place_of(&level, KIND_KEY).x < place_of(&level, KIND_LOCK).x);
        for (int32_t i = 0; i < level.placements.count; i++) {
            const qn_placement *placed = &level.placements.items[i];
            assert_true(placed->kind != KIND_SNAIL || placed->at.x > (float)hero.x + 5);
            assert_int_not_equal(qn_grid_kind(&level.grid, qn_cell_of(placed->at)), CELL_GROUND);
            kinds |= QN_BIT(placed->kind);
        }
        cells |= seed < 50 ? kinds_of_cell_in(&level) : 0;
        qn_level_free(&level);
    }
    assert_int_equal(cells, QN_BIT(CELL_DOWN_LOW + 1) - 1 - QN_BIT(CELL_SPENT_BLOCK));
    assert_int_equal(kinds, QN_BIT(KIND_PRIZE) - 1);
}

TEST(the_flag_leads_to_a_longer_level_that_can_be_won_too) {
    qn_sim *sim =
        qn_sim_create(&platformer_game, &(qn_sim_desc){.seed = 5, .skip_title = true}, NULL);
    int32_t columns = 0;
    for (int32_t number = 1; number <= sweep_size(4, 25); number++) {
        assert_true(qn_sim_grid(sim)->size.x > columns || number > 20);
        columns = qn_sim_grid(sim)->size.x;
        play_solution(sim);
        for (int32_t i = 0; i < 300 && qn_sim_level(sim)->number == number; i++) {
            play_hold(sim, 0, 1);
        }
        assert_true(qn_sim_level(sim)->number == number + 1 && qn_sim_wins(sim) == number);
    }
    assert_int_equal(qn_sim_deaths(sim), 0);
    qn_sim_destroy(sim);
}

TEST(a_hero_who_missed_the_key_can_go_back_for_it) {
    const qn_solve_desc there_and_back = {.budget = 2 * platformer_game.solver.budget};
    for (int32_t seed = 0; seed < sweep_size(6, 300); seed++) {
        qn_settings settings = qn_settings_default(&platformer_game.tables);
        qn_level level = {0};
        assert_true(qn_generate(&platformer_game, &settings, (uint64_t)seed, 1 + seed % 7, NULL,
                                &level, NULL));
        level.placements.items[qn_level_find_kind(&level, KIND_HERO)].at =
            qn_cell_corner(place_of(&level, KIND_FLAG));
        qn_solution solution = qn_solve_level(&platformer_game, &level, NULL, &there_and_back);
        assert_int_equal(solution.verdict, QN_VERDICT_YES);
        qn_solution_free(&solution);
        qn_level_free(&level);
    }
}

TEST(levels_draw_every_tile_set_topper_and_background) {
    uint32_t seen[3] = {0};
    qn_level level = platformer_sketch("@F\n##\n");
    for (level.seed = 0; level.seed < 100; level.seed++) {
        qn_sim *sim = qn_sim_create(&platformer_game, &(qn_sim_desc){.level = &level}, NULL);
        platformer_theme theme = platformer_theme_of(sim);
        seen[0] |= QN_BIT(theme.ground);
        seen[1] |= QN_BIT(theme.topper);
        seen[2] |= QN_BIT(theme.background);
        qn_sim_destroy(sim);
    }
    assert_true(seen[0] == 0x3f && seen[1] == 0x3f && seen[2] == 0xf);
    qn_level_free(&level);
}

TEST(what_is_walled_off_is_a_no_without_any_search) {
    assert_int_equal(verdict_on("...###....\n"
                                "@..#k#.L.F\n"
                                "##########\n"),
                     QN_VERDICT_NO);
    assert_int_equal(verdict_on("....#...\n"
                                "....#...\n"
                                "....#...\n"
                                "....#...\n"
                                "....#...\n"
                                "@...#..F\n"
                                "########\n"),
                     QN_VERDICT_NO);
    assert_int_equal(verdict_on("@.j.L.F\n"
                                "#######\n"),
                     QN_VERDICT_NO);
}

TEST(a_chasm_far_too_wide_or_no_floor_at_all_is_a_no_without_any_search) {
    assert_int_equal(verdict_on("@.............F\n"
                                "##..........###\n"),
                     QN_VERDICT_NO);
    assert_int_equal(verdict_on("@..............F\n"
                                "................\n"),
                     QN_VERDICT_NO);
}

TEST(the_narrowest_chasm_spike_field_and_wall_that_stop_the_hero_are_a_no) {
    assert_int_equal(verdict_on("@..............F\n"
                                "###........#####\n"),
                     QN_VERDICT_NO);
    assert_int_equal(verdict_on("@..^^^^^^^.....F\n"
                                "################\n"),
                     QN_VERDICT_NO);
    assert_int_equal(verdict_on("@S.^^^^^^^^....F\n"
                                "################\n"),
                     QN_VERDICT_YES);
    assert_int_equal(verdict_on("....#...\n"
                                "....#...\n"
                                "....#...\n"
                                "@...#..F\n"
                                "########\n"),
                     QN_VERDICT_NO);
}

/* Runs right from the top of a cliff, and jumps at `jump_tick`. */
static bool leap_wins(const char *rows, int32_t jump_tick) {
    qn_sim *sim = platformer_play(rows);
    play_hold(sim, QN_BIT(ACTION_RIGHT), jump_tick);
    play_hold(sim, QN_BIT(ACTION_RIGHT) | QN_BIT(ACTION_JUMP), 200);
    bool won = qn_sim_wins(sim) > 0;
    qn_sim_destroy(sim);
    return won;
}

/* `sky` rows, then a cliff that is `drop` rows above the far side of a gap. */
static qn_path cliff(int32_t sky, int32_t drop, int32_t gap) {
    qn_path rows = {""};
    char *next = rows.text;
    for (int32_t y = -sky; y <= drop + 1; y++) {
        for (int32_t x = 0; x < gap + 6; x++) {
            *next++ = (x < 3 && y > 0) || (x >= 3 + gap && y > drop) ? '#' : '.';
        }
        next[-gap - 6] = y == 0 ? '@' : next[-gap - 6];
        next[-1] = y == drop ? 'F' : next[-1];
        *next++ = '\n';
    }
    return rows;
}

static bool is_denied(const char *rows) {
    qn_sim *sim = platformer_play(rows);
    bool denied = platformer_game.solver.cannot_win(qn_sim_state(sim), sim);
    qn_sim_destroy(sim);
    return denied;
}

TEST(no_leap_clears_the_narrowest_gap_that_the_bound_denies) {
    for (int32_t sky = 0; sky <= 5; sky += 5) {
        for (int32_t drop = 0; drop <= 20; drop += sweep_size(5, 1)) {
            int32_t gap = 1;
            while (!is_denied(cliff(sky, drop, gap).text)) {
                gap++;
                assert_true(gap < 22);
            }
            bool nearly = false;
            for (int32_t tick = 20; tick < 36; tick++) {
                assert_false(leap_wins(cliff(sky, drop, gap).text, tick));
                nearly = nearly || leap_wins(cliff(sky, drop, gap - 2).text, tick);
            }
            assert_true(nearly);
        }
    }
}

TEST(a_slope_can_lift_the_hero_over_a_wall_that_is_otherwise_too_high) {
    assert_int_equal(verdict_on(".......#...\n"
                                ".......#...\n"
                                ".......#...\n"
                                "@....uU#..F\n"
                                "###########\n"),
                     QN_VERDICT_YES);
}

TEST(the_longest_corridors_are_solved) {
    static const int32_t lengths[] = {8000, QN_MAX_SIDE};
    for (int32_t i = 0; i < QN_COUNT(lengths); i++) {
        qn_level level = platformer_sketch("@k\n##\n");
        const qn_cell size = {lengths[i], LEVEL_ROWS, 1};
        assert_true(qn_level_resize(&level, size, qn_cell_at(0, 4, 0), NULL));
        qn_grid_fill(&level.grid, (qn_region){{0, 5, 0}, {size.x - 1, 5, 0}}, CELL_GROUND);
        qn_level_place(&level, KIND_LOCK, qn_cell_at(size.x - 5, 4, 0));
        qn_level_place(&level, KIND_FLAG, qn_cell_at(size.x - 1, 4, 0));
        qn_solution solution = qn_solve_level(&platformer_game, &level, NULL, NULL);
        assert_int_equal(solution.verdict, QN_VERDICT_YES);
        qn_solution_free(&solution);
        qn_level_free(&level);
    }
}

/* This is what is played if the solver beats no level as it was made. */
TEST(an_eased_level_is_won_by_running_right) {
    for (int32_t seed = 0; seed < 20; seed++) {
        qn_level level = qn_level_empty(&platformer_game.tables);
        qn_rng rng = qn_rng_seed((uint64_t)seed);
        level.number = 1 + seed;
        assert_true(platformer_generate(&level, &rng, NULL) && platformer_ease(&level));
        assert_false(platformer_ease(&level));
        qn_sim *sim = play_level(&platformer_game, level);
        for (int32_t i = 0; i < 5000 && qn_sim_wins(sim) == 0; i++) {
            play_hold(sim, QN_BIT(ACTION_RIGHT), 1);
        }
        assert_true(qn_sim_wins(sim) == 1 && qn_sim_deaths(sim) == 0);
        qn_sim_destroy(sim);
    }
}

TEST(the_solver_climbs_rides_crawls_and_goes_back) {
    assert_int_equal(verdict_on("k..H#.......................\n"
                                "##.H#.......................\n"
                                "...H#.......................\n"
                                "...H#...............###.....\n"
                                "...H#...............###.....\n"
                                "...H#...............###.....\n"
                                "...H#...............###.....\n"
                                "...H..@..s...............L.F\n"
                                "###########-.......#########\n"),
                     QN_VERDICT_YES);
}

/* The hero on the left of a cluttered yard, and the flag behind a wall on the right. */
static qn_sim *play_random_yard(uint64_t seed) {
    enum { STRIDE = 9, ROWS = 14 };
    static const char clutter[] = "........................####s|=^^/`";
    qn_rng rng = qn_rng_seed(seed);
    char rows[ROWS * STRIDE + 1] = "";
    int32_t wall_top = qn_rng_range(&rng, 1, 8);
    for (int32_t i = 0; i < ROWS * STRIDE; i++) {
        int32_t x = i % STRIDE;
        int32_t y = i / STRIDE;
        rows[i] = clutter[y < 9 ? 0 : qn_rng_below(&rng, QN_COUNT(clutter) - 1)];
        if (y == ROWS - 1 || (x == 5 && y >= wall_top)) {
            rows[i] = '#';
        } else if (x == 7 && y == ROWS - 2) {
            rows[i] = 'F';
        }
        rows[i] = x == STRIDE - 1 ? '\n' : rows[i];
    }
    rows[(ROWS - 2) * STRIDE] = '@';
    return platformer_play(rows);
}

/* The hero and the flag on two rocks, with a few things adrift in the chasm between. */
static qn_sim *play_random_chasm(uint64_t seed) {
    enum { STRIDE = 23, ROWS = 12 };
    static const char adrift[] = "##=|Hs-^L";
    qn_rng rng = qn_rng_seed(seed);
    char rows[ROWS * STRIDE + 1] = "";
    for (int32_t i = 0; i < ROWS * STRIDE; i++) {
        int32_t pick = qn_rng_below(&rng, 600);
        rows[i] = pick < QN_COUNT(adrift) - 1 ? adrift[pick] : '.';
        rows[i] = i % STRIDE == STRIDE - 1 ? '\n' : rows[i];
    }
    int32_t hero = qn_rng_below(&rng, ROWS - 1) * STRIDE;
    int32_t flag = qn_rng_below(&rng, ROWS - 1) * STRIDE;
    flag += qn_rng_range(&rng, 8, STRIDE - 2);
    rows[hero] = '@';
    rows[flag] = 'F';
    rows[hero + STRIDE] = rows[flag + STRIDE] = '#';
    return platformer_play(rows);
}

/* A floor with stretches of spikes and chasm, under scattered blocks and among snails. */
static qn_sim *play_random_field(uint64_t seed) {
    enum { STRIDE = 19, ROWS = 7, FEET = (ROWS - 2) * STRIDE, FLOOR = FEET + STRIDE };
    qn_rng rng = qn_rng_seed(seed);
    char rows[ROWS * STRIDE + 1] = "";
    for (int32_t i = 0; i < ROWS * STRIDE; i++) {
        int32_t pick = qn_rng_below(&rng, 60);
        rows[i] = i >= FLOOR || pick == 0 ? '#' : '.';
        rows[i] = i % STRIDE == STRIDE - 1 ? '\n' : rows[i];
    }
    int32_t end = qn_rng_range(&rng, 9, 14);
    for (int32_t x = 4; x < end; x++) {
        bool spiked = !qn_rng_one_in(&rng, 1 + (int32_t)(seed % 11));
        rows[(spiked ? FEET : FLOOR) + x] = spiked ? '^' : '.';
    }
    rows[FEET] = '@';
    rows[FEET + 3] = qn_rng_one_in(&rng, 3) ? 's' : '.';
    rows[FEET + STRIDE - 2] = 'F';
    return platformer_play(rows);
}

/* Unlike the game's own moves these branch in mid-air, so they find last-moment jumps. */
static int32_t twitches(const void *state, const qn_sim *sim, qn_move *out) {
    (void)sim;
    const uint32_t ways[] = {QN_BIT(ACTION_RIGHT), QN_BIT(ACTION_LEFT), QN_BIT(ACTION_UP)};
    int32_t ticks = ((const platformer_state *)state)->foxes[0].runner.coyote_ticks > 0 ? 1 : 6;
    int32_t count = 0;
    for (int32_t i = 0; i < QN_COUNT(ways); i++) {
        out[count++] = (qn_move){{ways[i] | QN_BIT(ACTION_JUMP)}, 6};
        out[count++] = (qn_move){{ways[i]}, ticks};
    }
    return count;
}

static uint64_t fine_key(const void *state, const qn_sim *sim) {
    (void)sim;
    const qn_runner *runner = &((const platformer_state *)state)->foxes[0].runner;
    const int32_t place[] = {qn_floor(runner->feet.x * 8),
                             qn_floor(runner->feet.y * 2),
                             qn_floor(runner->velocity.x / 2),
                             qn_floor(runner->velocity.y / 4),
                             runner->coyote_ticks,
                             runner->jump_held};
    return qn_hash_bytes(place, sizeof place, 0);
}

/* It runs to the very edge first, and holds its jumps. */
static float columns_to_go(const void *state, const qn_sim *sim) {
    const qn_runner *runner = &((const platformer_state *)state)->foxes[0].runner;
    float across = qn_entity_find(qn_sim_entities(sim), KIND_FLAG)->position.x - runner->feet.x;
    return across - (runner->coyote_ticks > 0 ? 2.0F : (float)runner->jump_held) * 5;
}

static bool search_wins(const qn_sim *sim, qn_solver_hints hints) {
    hints.cannot_win = NULL;
    qn_solution solution =
        qn_solve(sim, &(qn_solve_desc){.hints = &hints, .budget = sweep_size(10000, 60000)});
    bool won = solution.verdict == QN_VERDICT_YES;
    qn_solution_free(&solution);
    return won;
}

static const qn_solver_hints TWITCHY = {twitches, .distance = columns_to_go, .key = fine_key};

TEST(a_chasm_one_narrower_than_the_bound_denies_can_be_crossed) {
    qn_sim *sim = platformer_play("@..............F\n"
                                  "###.......######\n");
    assert_true(search_wins(sim, TWITCHY));
    assert_false(platformer_game.solver.cannot_win(qn_sim_state(sim), sim));
    qn_sim_destroy(sim);
}

TEST(the_bound_never_denies_a_win_that_a_search_can_find) {
    qn_sim *(*const makers[])(uint64_t) = {play_random_yard, play_random_chasm, play_random_field};
    int32_t denied = 0;
    for (int32_t seed = 0; seed < sweep_size(60, 3000); seed++) {
        qn_sim *sim = makers[seed % QN_COUNT(makers)]((uint64_t)seed);
        if (platformer_game.solver.cannot_win(qn_sim_state(sim), sim)) {
            assert_false(search_wins(sim, platformer_game.solver) || search_wins(sim, TWITCHY));
            denied++;
        }
        qn_sim_destroy(sim);
    }
    assert_true(denied >= 10);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_start_is_safe_and_every_key_comes_before_its_lock),
        cmocka_unit_test(the_flag_leads_to_a_longer_level_that_can_be_won_too),
        cmocka_unit_test(a_hero_who_missed_the_key_can_go_back_for_it),
        cmocka_unit_test(levels_draw_every_tile_set_topper_and_background),
        cmocka_unit_test(what_is_walled_off_is_a_no_without_any_search),
        cmocka_unit_test(a_chasm_far_too_wide_or_no_floor_at_all_is_a_no_without_any_search),
        cmocka_unit_test(the_narrowest_chasm_spike_field_and_wall_that_stop_the_hero_are_a_no),
        cmocka_unit_test(no_leap_clears_the_narrowest_gap_that_the_bound_denies),
        cmocka_unit_test(a_slope_can_lift_the_hero_over_a_wall_that_is_otherwise_too_high),
        cmocka_unit_test(the_longest_corridors_are_solved),
        cmocka_unit_test(an_eased_level_is_won_by_running_right),
        cmocka_unit_test(the_solver_climbs_rides_crawls_and_goes_back),
        cmocka_unit_test(a_chasm_one_narrower_than_the_bound_denies_can_be_crossed),
        cmocka_unit_test(the_bound_never_denies_a_win_that_a_search_can_find),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
