/* The solver's proofs of the tower's levels, and the rules that are the game's own. */
#include "render/mesher/counts.h"
#include "support/play.h"
#include "tower/drawing/view.h"
#include "world/projection.h"

#include "bench.h"
#include "sim/generate.h"

#include <quoin/offscreen.h>
#include <quoin/stage.h>

static qn_path assets(void) {
    return source_path("games/tower/assets");
}

static qn_level designed(int32_t number) {
    qn_level level = {0};
    qn_error err;
    qn_path path = qn_path_join(assets().text, tower_game.designed_levels[number - 1]);
    assert_ok(qn_level_load(&level, &tower_game.tables, path.text, &err), err);
    return level;
}

static qn_sim *begin(qn_sim_desc desc) {
    qn_path folder = assets();
    desc.asset_folder = folder.text;
    return play_start(&tower_game, desc);
}

static void tap(qn_sim *sim, tower_action action, int32_t rest) {
    play_hold(sim, QN_BIT(action), 1);
    play_hold(sim, 0, rest);
}

static const tower_state *state_of(const qn_sim *sim) {
    return qn_sim_state(sim);
}

/* Plays the solver's run in the real game. */
static void win(qn_sim *sim) {
    int32_t wins = qn_sim_wins(sim);
    play_solution(sim);
    assert_true(qn_sim_wins(sim) == wins + 1 && qn_sim_deaths(sim) == 0);
}

static qn_verdict verdict_on(const qn_level *level, const qn_solve_desc *desc) {
    qn_solution solution = qn_solve_level(&tower_game, level, NULL, desc);
    qn_verdict verdict = solution.verdict;
    qn_solution_free(&solution);
    return verdict;
}

TEST(a_run_beats_every_designed_level_and_keeps_its_progress) {
    qn_sim *sim = begin((qn_sim_desc){0});
    for (int32_t number = 1; number <= DESIGNED_LEVELS; number++) {
        assert_int_equal(qn_sim_level(sim)->number, number);
        win(sim);
        assert_int_equal(qn_sim_progress(sim, TOWER_CLEARED), number);
        play_hold(sim, 0, WON_TICKS + 2 * QN_FADE_TICKS);
    }
    assert_false(tower_is_designed(sim));
    win(sim);
    qn_sim_destroy(sim);
}

TEST(only_the_first_level_can_be_beaten_without_turning) {
    for (int32_t number = 1; number <= DESIGNED_LEVELS; number++) {
        qn_level level = designed(number);
        assert_true(qn_settings_set(&level.settings, "turning", "false", NULL));
        assert_int_equal(verdict_on(&level, NULL), number == 1 ? QN_VERDICT_YES : QN_VERDICT_NO);
        qn_ease_while_lost(&tower_game, &level, NULL);
        assert_int_equal(qn_setting_bool(&level.settings, TOWER_TURNING), number > 1);
        qn_level_free(&level);
    }
}

TEST(generated_towers_are_beaten_and_need_turning) {
    for (int32_t seed = 1; seed <= sweep_size(8, 500); seed++) {
        qn_sim *sim = begin((qn_sim_desc){.seed = (uint64_t)seed, .fixed_seed = true});
        qn_level level = {0};
        qn_level_copy(&level, qn_sim_level(sim));
        level.settings.numbers[TOWER_TURNING] = 0;
        assert_int_equal(verdict_on(&level, NULL), QN_VERDICT_NO);
        win(sim);
        assert_int_equal(qn_sim_progress(sim, TOWER_CLEARED), 0);
        qn_level_free(&level);
        qn_sim_destroy(sim);
    }
}

/* The generator's own work, with none of the second tries that qn_generate would give it. */
TEST(every_tower_is_beaten_as_it_is_first_built) {
    for (int32_t seed = 0; seed < sweep_size(12, 300); seed++) {
        qn_level level = qn_level_empty(&tower_game.tables);
        level.settings.numbers[TOWER_TURNING] = seed % 2;
        level.settings.numbers[TOWER_STOREYS] = 3 + seed / 2 % 22;
        level.number = seed % 3 == 0 ? QN_MAX_LEVEL_NUMBER : 1;
        qn_rng rng = qn_rng_seed((uint64_t)seed);
        assert_true(tower_generate(&level, &rng, NULL));
        if (verdict_on(&level, NULL) != QN_VERDICT_YES) {
            fail_msg("seed %d was not beaten", seed);
        }
        qn_level_free(&level);
    }
}

/* The others hang just over the hero's head, one behind another. */
TEST(the_last_of_a_hundred_lifts_bears_the_hero) {
    enum { LIFTS = 100 };
    qn_level level = qn_level_empty(&tower_game.tables);
    assert_true(qn_grid_create(&level.grid, qn_cell_at(8, LIFTS + 2, 12), NULL));
    for (int32_t y = LIFTS - 1; y >= 0; y--) {
        qn_cell corner = {3, y, y == 0 ? 4 : 6};
        qn_level_place(&level, THING_LIFT, corner)->fields[LIFT_UP] = 0;
    }
    qn_level_place(&level, THING_HERO, qn_cell_at(3, 0, 5));
    qn_level_place(&level, THING_GATE, qn_cell_at(0, 0, 11));
    qn_sim *sim = begin((qn_sim_desc){.level = &level});
    play_hold(sim, 0, 120);
    assert_true(state_of(sim)->hero.riding);
    assert_int_equal(qn_sim_deaths(sim), 0);
    qn_sim_destroy(sim);
    qn_level_free(&level);
}

static qn_cell add_pad(qn_level *level, qn_rng *rng, tower_block block) {
    qn_cell cell;
    cell.x = qn_rng_below(rng, level->grid.size.x);
    cell.y = qn_rng_below(rng, level->grid.size.y);
    cell.z = qn_rng_below(rng, level->grid.size.z - 1);
    qn_grid_set(&level->grid, cell, (qn_tile)block);
    return qn_cell_add(cell, qn_cell_at(0, 0, 1));
}

/* A few blocks, a lift, the hero and the gate, adrift in a corridor or in a wide, low sky. */
static qn_level random_level(int32_t seed) {
    const tower_block blocks[] = {BLOCK_EARTH, BLOCK_ROCK, BLOCK_BRICK, BLOCK_LADDER};
    qn_rng rng = qn_rng_seed((uint64_t)seed);
    qn_level level = qn_level_empty(&tower_game.tables);
    bool wide = seed % 4 == 1;
    assert_true(
        qn_grid_create(&level.grid, wide ? qn_cell_at(40, 40, 4) : qn_cell_at(24, 4, 16), NULL));
    level.settings.numbers[TOWER_TURNING] = seed % 2;
    for (int32_t i = 0; i < (wide ? seed % 3 : 2 + seed % 15); i++) {
        add_pad(&level, &rng, blocks[i % QN_COUNT(blocks)]);
    }
    qn_level_place(&level, THING_HERO, add_pad(&level, &rng, BLOCK_EARTH));
    qn_level_place(&level, THING_GATE, add_pad(&level, &rng, BLOCK_EARTH));
    qn_placement *lift = qn_level_place(&level, THING_LIFT, add_pad(&level, &rng, BLOCK_AIR));
    lift->fields[LIFT_EAST] = (float)(seed % 7 - 3);
    lift->fields[LIFT_UP] = (float)(seed % 5 - 2);
    return level;
}

/* Unlike the game's own moves these branch, and turn, in mid-air. */
static int32_t twitches(const void *state, const qn_sim *sim, qn_move *out) {
    (void)sim;
    const uint32_t ways[] = {QN_BIT(DO_RIGHT), QN_BIT(DO_LEFT), QN_BIT(DO_UP)};
    uint32_t jump = ((const tower_state *)state)->hero.runner.jump_held ? QN_BIT(DO_JUMP) : 0;
    int32_t count = 0;
    for (int32_t i = 0; i < QN_COUNT(ways); i++) {
        out[count++] = (qn_move){{ways[i] | QN_BIT(DO_JUMP)}, 10};
        out[count++] = (qn_move){{ways[i]}, 5};
    }
    out[count++] = (qn_move){{QN_BIT(DO_TURN_LEFT) | jump}, TURN_TICKS + 3};
    out[count++] = (qn_move){{QN_BIT(DO_TURN_RIGHT) | jump}, TURN_TICKS + 3};
    return count;
}

static uint64_t fine_key(const void *state, const qn_sim *sim) {
    const qn_runner *runner = &((const tower_state *)state)->hero.runner;
    const int32_t place[] = {qn_floor(runner->feet.x * 3), qn_floor(runner->velocity.y / 4),
                             runner->coyote_ticks > 0, runner->jump_held};
    return qn_hash_bytes(place, sizeof place, tower_key(state, sim));
}

TEST(the_bound_never_denies_a_level_that_a_search_beats) {
    qn_solver_hints steady = tower_game.solver;
    steady.cannot_win = NULL;
    const qn_solver_hints twitchy = {twitches, .distance = tower_distance, .key = fine_key,
                                     .budget = sweep_size(10000, 150000)};
    int32_t denied[2] = {0}; /* Without turning, and with. */
    int32_t beaten = 0;
    for (int32_t seed = 0; seed < sweep_size(120, 2000); seed++) {
        qn_level level = random_level(seed);
        qn_verdict verdict = verdict_on(&level, NULL);
        if (verdict == QN_VERDICT_NO) {
            assert_int_not_equal(verdict_on(&level, &(qn_solve_desc){&steady}), QN_VERDICT_YES);
            assert_int_not_equal(verdict_on(&level, &(qn_solve_desc){&twitchy}), QN_VERDICT_YES);
            denied[seed % 2]++;
        }
        beaten += verdict == QN_VERDICT_YES;
        qn_level_free(&level);
    }
    assert_true(denied[0] >= 10 && denied[1] >= 10 && beaten >= 10);
}

/* The hero stands in a corner of a wide sky, and the gate on a block at `gate`. */
static qn_level two_blocks(qn_cell gate) {
    const qn_cell up = {0, 0, 1};
    qn_level level = qn_level_empty(&tower_game.tables);
    assert_true(qn_grid_create(&level.grid, qn_cell_at(20, 20, 8), NULL));
    qn_grid_set(&level.grid, qn_cell_at(0, 0, 0), BLOCK_EARTH);
    qn_grid_set(&level.grid, gate, BLOCK_EARTH);
    qn_level_place(&level, THING_HERO, up);
    qn_level_place(&level, THING_GATE, qn_cell_add(gate, up));
    return level;
}

TEST(an_island_that_lines_up_from_no_side_is_a_no) {
    qn_level level = two_blocks(qn_cell_at(12, 12, 0));
    assert_int_equal(verdict_on(&level, NULL), QN_VERDICT_NO);
    qn_grid_set(&level.grid, qn_cell_at(12, 0, 0), BLOCK_EARTH);
    assert_int_equal(verdict_on(&level, NULL), QN_VERDICT_YES);
    qn_level_free(&level);
}

TEST(a_gate_in_a_closed_room_is_a_no_until_it_has_a_window) {
    qn_level level = two_blocks(qn_cell_at(4, 4, 0));
    qn_grid_fill(&level.grid, (qn_region){{3, 3, 0}, {5, 5, 2}}, BLOCK_STONE);
    qn_grid_set(&level.grid, qn_cell_at(4, 4, 1), BLOCK_AIR);
    assert_int_equal(verdict_on(&level, NULL), QN_VERDICT_NO);
    qn_grid_set(&level.grid, qn_cell_at(4, 3, 1), BLOCK_AIR);
    assert_int_equal(verdict_on(&level, NULL), QN_VERDICT_YES);
    qn_level_free(&level);
}

TEST(a_fall_returns_to_the_last_safe_ground) {
    qn_sim *sim = begin((qn_sim_desc){0});
    qn_vec2 edge = {0};
    for (int32_t i = 0; i < 600 && qn_sim_deaths(sim) == 0; i++) {
        play_hold(sim, QN_BIT(DO_LEFT), 1);
        edge = state_of(sim)->hero.runner.grounded ? state_of(sim)->hero.runner.feet : edge;
    }
    play_hold(sim, 0, PASSAGE_TICKS + 3);
    const qn_runner *runner = &state_of(sim)->hero.runner;
    assert_true(qn_sim_deaths(sim) == 1 && runner->grounded);
    assert_true(qn_v2_distance(runner->feet, edge) < 1);
    tap(sim, DO_TURN_RIGHT, PASSAGE_TICKS); /* While the cloud is still clearing. */
    assert_int_equal(state_of(sim)->hero.view, QN_QUARTER_RIGHT);
    qn_sim_destroy(sim);
}

TEST(play_is_frozen_during_a_turn_and_a_second_press_is_kept) {
    qn_sim *sim = begin((qn_sim_desc){0});
    play_hold(sim, QN_BIT(DO_JUMP), 8);
    tower_state before = *state_of(sim);
    tap(sim, DO_TURN_LEFT, 5);
    tap(sim, DO_TURN_LEFT, 2 * TURN_TICKS - 8);
    assert_true(state_of(sim)->hero.runner.feet.y == before.hero.runner.feet.y);
    assert_int_equal(state_of(sim)->clock, before.clock);
    assert_int_equal(state_of(sim)->hero.view, QN_QUARTER_BACK);
    qn_sim_destroy(sim);
}

TEST(the_gate_stays_shut_while_a_shard_is_left) {
    qn_level level = designed(1);
    qn_vec3 start = level.placements.items[qn_level_find_kind(&level, THING_HERO)].at;
    level.placements.items[qn_level_find_kind(&level, THING_GATE)].at = start;
    qn_sim *sim = begin((qn_sim_desc){.level = &level});
    play_hold(sim, 0, 10);
    assert_int_equal(qn_sim_wins(sim), 0);
    while (qn_level_find_kind(&level, THING_SHARD) >= 0) {
        qn_level_remove(&level, level.placements.items[qn_level_find_kind(&level, THING_SHARD)].id);
    }
    qn_sim_edit(sim, &level);
    play_hold(sim, 0, 1);
    assert_int_equal(qn_sim_wins(sim), 1);
    qn_sim_destroy(sim);
    qn_level_free(&level);
}

static void travel(qn_sim *sim, tower_action way, int32_t presses) {
    tap(sim, DO_MAP, 1);
    for (int32_t i = 0; i < presses; i++) {
        tap(sim, way, 1);
    }
    tap(sim, DO_JUMP, 2 * QN_FADE_TICKS);
}

TEST(the_map_goes_back_but_not_ahead) {
    const int32_t progress[QN_MAX_PROGRESS] = {[TOWER_CLEARED] = 3};
    qn_sim *sim = begin((qn_sim_desc){.progress = progress});
    assert_int_equal(qn_sim_level(sim)->number, 4);
    travel(sim, DO_LEFT, 2);
    assert_int_equal(qn_sim_level(sim)->number, 2);
    win(sim);
    assert_int_equal(qn_sim_progress(sim, TOWER_CLEARED), 3);
    play_hold(sim, 0, WON_TICKS + 2 * QN_FADE_TICKS);
    travel(sim, DO_RIGHT, 6);
    assert_int_equal(qn_sim_level(sim)->number, 4);
    qn_sim_destroy(sim);
}

TEST(the_editor_puts_the_map_away) {
    qn_sim *sim = begin((qn_sim_desc){0});
    tap(sim, DO_MAP, 0);
    assert_int_equal(state_of(sim)->mode.state, MODE_MAP);
    for (int32_t tick = 0; tick < 5; tick++) {
        play_hold(sim, tower_game.editor.dismiss(sim), 1);
    }
    assert_int_equal(state_of(sim)->mode.state, MODE_PLAYING);
    qn_sim_destroy(sim);
}

TEST(the_map_leads_away_from_an_edited_level_and_back_to_its_edits) {
    const int32_t progress[QN_MAX_PROGRESS] = {[TOWER_CLEARED] = 1};
    qn_sim *sim = begin((qn_sim_desc){.progress = progress});
    qn_level level = {0};
    qn_level_copy(&level, qn_sim_level(sim));
    const qn_cell corner = {0, 0, 0};
    qn_grid_set(&level.grid, corner, BLOCK_AMBER);
    level.pinned = true;
    qn_sim_edit(sim, &level);
    travel(sim, DO_LEFT, 1);
    assert_int_equal(qn_sim_level(sim)->number, 1);
    travel(sim, DO_RIGHT, 1);
    assert_int_equal(qn_sim_level(sim)->number, 2);
    assert_int_equal(qn_grid_kind(qn_sim_grid(sim), corner), BLOCK_AMBER);
    qn_sim_destroy(sim);
    qn_level_free(&level);
}

/* The bench times these turns. They are quick because they only draw. */
TEST(turns_in_a_large_world_mesh_and_project_nothing) {
    qn_error err;
    qn_stage *stage = tower_turn_bench.set_up(&(bench_setting){0}, &err);
    assert_ok(stage, err);
    const qn_mesher *mesher = ((const tower_art *)stage->art)->mesher;
    int64_t chunks = qn_mesher_count(mesher).chunks_built;
    int64_t cells = qn_projection_cells_read(tower_projection(stage->sim));
    qn_canvas *canvas = qn_canvas_create();
    for (int32_t tick = 0; tick < tower_turn_bench.samples / 2; tick++) {
        qn_canvas_begin(canvas, 1280, 720);
        tower_turn_bench.draw(stage, canvas, tick);
    }
    assert_int_equal(state_of(stage->sim)->turns, QN_QUARTERS);
    assert_int_equal(qn_mesher_count(mesher).chunks_built, chunks);
    assert_int_equal(qn_projection_cells_read(tower_projection(stage->sim)), cells);
    qn_canvas_destroy(canvas);
    tower_turn_bench.tear_down(stage);
}

/* How far east a running jump goes, with a turn there and back on entering each column or not. */
static float leap_length(bool turns) {
    qn_level level = two_blocks(qn_cell_at(19, 19, 0));
    qn_sim *sim = begin((qn_sim_desc){.level = &level});
    const qn_figure *hero = &state_of(sim)->hero;
    const uint32_t jump = QN_BIT(DO_JUMP);
    while (hero->runner.feet.y <= (float)level.grid.size.z - 1) {
        int32_t column = hero->column;
        play_hold(sim, QN_BIT(DO_RIGHT) | jump, 1);
        if (turns && hero->column != column) {
            play_hold(sim, QN_BIT(DO_TURN_RIGHT) | jump, TURN_TICKS + 2);
            play_hold(sim, QN_BIT(DO_TURN_LEFT) | jump, TURN_TICKS + 2);
        }
    }
    float length = hero->runner.feet.x - 0.5F;
    qn_sim_destroy(sim);
    qn_level_free(&level);
    return length;
}

TEST(turning_to_and_fro_in_mid_air_gains_less_than_the_bound_allows) {
    float plain = leap_length(false);
    assert_true(plain > 3 && leap_length(true) < 1.25F * plain + 0.5F);
}

TEST(the_map_can_show_designed_levels_only_in_a_run_that_has_them) {
    qn_sim *sim = begin((qn_sim_desc){0});
    assert_string_equal(qn_setting_text(&qn_sim_designed_level(sim, 3)->settings, TOWER_NAME),
                        "The Belfry");
    assert_null(qn_sim_designed_level(sim, 0));
    assert_null(qn_sim_designed_level(sim, DESIGNED_LEVELS + 1));
    qn_sim_destroy(sim);
    sim = begin((qn_sim_desc){.fixed_seed = true});
    assert_null(qn_sim_designed_level(sim, 1));
    qn_sim_destroy(sim);
}

/* A turn at the start of the fourth island puts a waterfall, which is pale, before the hero. */
TEST(a_waterfall_shows_the_heros_silhouette) {
    enum { WIDTH = 854, HEIGHT = 480, CHEST_ROW = 285 };
    qn_level level = designed(4);
    qn_stage stage;
    qn_error err;
    const qn_session_desc desc = {.sim = {.level = &level, .skip_title = true}, .no_rewind = true};
    assert_ok(qn_stage_open(&stage, &tower_game, &desc, &err), err);
    for (int32_t tick = 0; tick < 4 * TURN_TICKS; tick++) {
        qn_stage_tick(&stage, (qn_input){.held = tick == 0 ? QN_BIT(DO_TURN_RIGHT) : 0}, NULL);
    }
    qn_offscreen *offscreen = qn_offscreen_create(QN_RENDERER_CPU, WIDTH, HEIGHT, NULL);
    qn_stage_draw(&stage, qn_offscreen_begin(offscreen), 1);
    qn_offscreen_render(offscreen);
    qn_image image;
    assert_true(qn_renderer_read(qn_offscreen_renderer(offscreen), &image, NULL));
    for (int32_t x = WIDTH / 2 - 4; x < WIDTH / 2 + 4; x++) {
        assert_true(image.pixels[(CHEST_ROW - 60) * WIDTH + x].b > 200);
        assert_true(image.pixels[CHEST_ROW * WIDTH + x].b < 128);
    }
    qn_image_free(&image);
    qn_offscreen_destroy(offscreen);
    qn_stage_close(&stage);
    qn_level_free(&level);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_run_beats_every_designed_level_and_keeps_its_progress),
        cmocka_unit_test(only_the_first_level_can_be_beaten_without_turning),
        cmocka_unit_test(generated_towers_are_beaten_and_need_turning),
        cmocka_unit_test(every_tower_is_beaten_as_it_is_first_built),
        cmocka_unit_test(the_last_of_a_hundred_lifts_bears_the_hero),
        cmocka_unit_test(a_waterfall_shows_the_heros_silhouette),
        cmocka_unit_test(the_bound_never_denies_a_level_that_a_search_beats),
        cmocka_unit_test(an_island_that_lines_up_from_no_side_is_a_no),
        cmocka_unit_test(a_gate_in_a_closed_room_is_a_no_until_it_has_a_window),
        cmocka_unit_test(a_fall_returns_to_the_last_safe_ground),
        cmocka_unit_test(play_is_frozen_during_a_turn_and_a_second_press_is_kept),
        cmocka_unit_test(the_gate_stays_shut_while_a_shard_is_left),
        cmocka_unit_test(the_map_goes_back_but_not_ahead),
        cmocka_unit_test(the_editor_puts_the_map_away),
        cmocka_unit_test(the_map_leads_away_from_an_edited_level_and_back_to_its_edits),
        cmocka_unit_test(turns_in_a_large_world_mesh_and_project_nothing),
        cmocka_unit_test(turning_to_and_fro_in_mid_air_gains_less_than_the_bound_allows),
        cmocka_unit_test(the_map_can_show_designed_levels_only_in_a_run_that_has_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
