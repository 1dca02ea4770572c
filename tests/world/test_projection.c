/* The projection against a plain scan of the grid, and the figure's promises in random worlds. */
#include "support/support.h"

#include "world/projection.h"

#include <quoin/projection.h>
#include <quoin/random.h>

enum { AIR, PLATFORM, SOLID, SCENERY, LADDER, DECORATION, KIND_COUNT };

static const qn_cell_kind KINDS[KIND_COUNT] = {
    [PLATFORM] = {.flags = QN_CELL_PLATFORM},
    [SOLID] = {.flags = QN_CELL_SOLID},
    [SCENERY] = {.flags = QN_CELL_OPAQUE},
    [LADDER] = {.flags = QN_CELL_PLATFORM | QN_CELL_CLIMB},
};

typedef struct {
    qn_grid grid;
    qn_projection *projection;
    qn_obstacle lift;
    qn_figure_world world;
    qn_figure figure;
} place;

static void open_place(place *p, qn_cell size) {
    *p = (place){.projection = qn_projection_create(KINDS)};
    assert_true(qn_grid_create(&p->grid, size, NULL));
    p->world = (qn_figure_world){p->projection, &qn_runner_defaults, &p->lift, 0};
}

static void close_place(place *p) {
    qn_projection_destroy(p->projection);
    qn_grid_free(&p->grid);
}

static void fill(place *p, qn_cell from, qn_cell to, int32_t kind) {
    qn_grid_fill(&p->grid, qn_region_between(from, to), (qn_tile)kind);
    qn_projection_follow(p->projection, &p->grid);
}

static qn_cell random_cell(qn_rng *rng, qn_cell size) {
    qn_cell cell;
    cell.x = qn_rng_below(rng, size.x);
    cell.y = qn_rng_below(rng, size.y);
    cell.z = qn_rng_below(rng, size.z);
    return cell;
}

static void add_random_box(place *p, qn_rng *rng) {
    qn_cell from = random_cell(rng, p->grid.size);
    qn_cell extent = random_cell(rng, qn_cell_at(4, 4, 3));
    int32_t kind = qn_rng_below(rng, KIND_COUNT);
    fill(p, from, qn_cell_add(from, kind == LADDER ? qn_cell_at(0, 0, 4) : extent), kind);
}

static qn_vec3 feet_of(const place *p) {
    return qn_figure_feet(&p->figure, p->grid.size);
}

static void hold(place *p, qn_runner_input input, int32_t ticks) {
    for (int32_t i = 0; i < ticks; i++) {
        qn_figure_tick(&p->figure, &p->world, input);
    }
}

/* ---- The pictures ---- */

static qn_nearest scanned(const qn_grid *grid, qn_quarter view, int32_t x, int32_t y) {
    qn_cell last = qn_cell_sub(grid->size, qn_cell_at(1, 1, 1));
    int32_t z = last.z - y;
    for (int32_t depth = 0; depth <= qn_max(last.x, last.y); depth++) {
        const qn_cell cells[] = {{x, depth, z},
                                 {last.x - depth, x, z},
                                 {last.x - x, last.y - depth, z},
                                 {depth, last.y - x, z}};
        uint32_t flags = KINDS[qn_grid_kind(grid, cells[view])].flags;
        if (flags != 0) {
            return (qn_nearest){flags, depth};
        }
    }
    return (qn_nearest){0, QN_NO_DEPTH};
}

static void assert_true_pictures(const place *p) {
    for (qn_quarter view = 0; view < QN_QUARTERS; view++) {
        for (int32_t y = -1; y <= p->grid.size.z; y++) {
            for (int32_t x = -1; x <= qn_max(p->grid.size.x, p->grid.size.y); x++) {
                qn_nearest kept = qn_projection_at(p->projection, view, x, y);
                qn_nearest wanted = scanned(&p->grid, view, x, y);
                assert_true(kept.flags == wanted.flags && kept.depth == wanted.depth);
            }
        }
    }
}

TEST(pictures_stay_true_through_edits_and_new_sizes) {
    qn_rng rng = qn_rng_seed(1);
    place p;
    open_place(&p, qn_cell_at(37, 21, 18));
    for (int32_t round = 0; round < 30; round++) {
        for (int32_t i = 0; i < 25; i++) {
            add_random_box(&p, &rng);
        }
        if (round == 15) {
            assert_true(qn_grid_resize(&p.grid, qn_cell_at(19, 35, 9), qn_cell_at(-3, 2, 0), NULL));
            qn_projection_follow(p.projection, &p.grid);
        }
        assert_true_pictures(&p);
    }
    close_place(&p);
}

TEST(an_edit_reads_only_its_own_lines_of_sight) {
    enum { SIDE = 128 };
    place p;
    open_place(&p, qn_cell_at(SIDE, SIDE, SIDE));
    qn_cell cell = {40, 70, 90};
    fill(&p, cell, cell, SOLID);
    int64_t before = qn_projection_cells_read(p.projection);
    fill(&p, cell, cell, AIR);
    assert_in_range(qn_projection_cells_read(p.projection) - before, 1, 2 * (SIDE + 1));
    close_place(&p);
}

/* ---- The rules, one by one ---- */

static const qn_runner_input RIGHT = {.x = 1};

/* A floor at z = 2, from x = 0 to 3 and at y = 8, with the figure on its left end. */
static void open_ledge(place *p) {
    open_place(p, qn_cell_at(16, 12, 10));
    fill(p, qn_cell_at(0, 8, 2), qn_cell_at(3, 8, 2), PLATFORM);
    p->figure = qn_figure_at(&p->world, QN_QUARTER_FRONT, qn_cell_at(0, 8, 3));
}

TEST(what_looks_joined_is_joined_and_the_nearest_block_bears) {
    place p;
    open_ledge(&p);
    fill(&p, qn_cell_at(4, 1, 2), qn_cell_at(15, 3, 2), PLATFORM);
    fill(&p, qn_cell_at(4, 0, 2), qn_cell_at(15, 0, 4), DECORATION);
    hold(&p, RIGHT, 60);
    assert_true(feet_of(&p).x > 6 && feet_of(&p).y == 1.5F && feet_of(&p).z == 3);
    close_place(&p);
}

TEST(a_platform_behind_a_building_is_not_landed_on) {
    place p;
    open_ledge(&p);
    fill(&p, qn_cell_at(4, 10, 2), qn_cell_at(15, 10, 2), PLATFORM);
    fill(&p, qn_cell_at(4, 4, 0), qn_cell_at(15, 5, 8), SCENERY);
    hold(&p, RIGHT, 70);
    assert_true(feet_of(&p).x > 6 && feet_of(&p).z < 2);
    assert_true(feet_of(&p).y == 3.5F); /* It went in front of the building. */
    close_place(&p);
}

TEST(a_solid_blocks_at_any_depth_unless_it_is_hidden) {
    place p;
    open_ledge(&p);
    fill(&p, qn_cell_at(0, 8, 2), qn_cell_at(15, 8, 2), PLATFORM);
    fill(&p, qn_cell_at(3, 11, 3), qn_cell_at(3, 11, 6), SOLID);
    hold(&p, RIGHT, 60);
    assert_float_equal(feet_of(&p).x, 3 - qn_runner_defaults.size.x / 2, 0.01);
    fill(&p, qn_cell_at(3, 10, 3), qn_cell_at(3, 10, 6), SCENERY);
    hold(&p, RIGHT, 30);
    assert_true(feet_of(&p).x > 5 && feet_of(&p).z == 3);
    close_place(&p);
}

TEST(behind_scenery_only_its_own_layer_counts_until_it_walks_out) {
    place p;
    open_ledge(&p);
    fill(&p, qn_cell_at(0, 0, 2), qn_cell_at(12, 11, 2), PLATFORM);
    fill(&p, qn_cell_at(6, 0, 3), qn_cell_at(7, 5, 6), SCENERY);
    fill(&p, qn_cell_at(0, 2, 3), qn_cell_at(0, 2, 4), SCENERY);
    p.figure = qn_figure_at(&p.world, QN_QUARTER_FRONT, qn_cell_at(0, 0, 3));
    qn_figure_turn(&p.figure, &p.world, 1);
    assert_true(p.figure.behind);
    hold(&p, RIGHT, 60); /* The post in its own layer stops it. */
    assert_true(p.figure.behind && feet_of(&p).x == 0.5F && feet_of(&p).y < 2);
    qn_figure turned_back = p.figure;
    qn_figure_turn(&turned_back, &p.world, -1);
    assert_false(turned_back.behind);
    fill(&p, qn_cell_at(0, 2, 3), qn_cell_at(0, 2, 4), AIR);
    hold(&p, RIGHT, 55);
    assert_true(!p.figure.behind && feet_of(&p).x == 12.5F && feet_of(&p).z == 3);
    close_place(&p);
}

TEST(ladders_that_line_up_are_one_ladder) {
    place p;
    open_ledge(&p);
    fill(&p, qn_cell_at(0, 8, 3), qn_cell_at(0, 8, 5), LADDER);
    fill(&p, qn_cell_at(0, 1, 6), qn_cell_at(0, 1, 8), LADDER);
    qn_figure start = p.figure;
    hold(&p, (qn_runner_input){.y = -1}, 120);
    assert_float_equal(feet_of(&p).z, 9, 0.01);
    assert_true(feet_of(&p).y == 1.5F);
    p.figure = start;
    qn_figure_turn(&p.figure, &p.world, 1);
    hold(&p, (qn_runner_input){.y = -1}, 120);
    assert_float_equal(feet_of(&p).z, 6, 0.01);
    close_place(&p);
}

static void move_lift(place *p, qn_vec3 motion) {
    p->lift = (qn_obstacle){qn_box_moved(p->lift.box, motion), motion, true};
}

TEST(a_lift_carries_it_in_depth) {
    place p;
    open_place(&p, qn_cell_at(16, 12, 10));
    qn_projection_follow(p.projection, &p.grid);
    p.lift.box = (qn_box){{4, 1, 2.5F}, {6, 3, 3}};
    p.world.lift_count = 1;
    p.figure = qn_figure_at(&p.world, QN_QUARTER_FRONT, qn_cell_at(4, 1, 3));
    for (int32_t i = 0; i < 64; i++) {
        move_lift(&p, qn_v3(0, 0.125F, 0));
        hold(&p, (qn_runner_input){0}, 1);
    }
    qn_figure_turn(&p.figure, &p.world, 1);
    assert_true(p.figure.riding && feet_of(&p).y == 9.5F && feet_of(&p).z == 3);
    close_place(&p);
}

/* ---- Random inputs in random worlds, judged on the grid itself ---- */

/* Whether a cell of `kinds` overlaps the body, cut to between two heights above its feet. */
static bool meets(const place *p, uint32_t kinds, float low, float high) {
    const float skin = 2 * QN_SKIN;
    qn_vec3 feet = feet_of(p);
    float half = qn_runner_defaults.size.x / 2 - skin;
    qn_vec3 side = p->figure.view % 2 == 0 ? qn_v3(half, 0, 0) : qn_v3(0, half, 0);
    for (int32_t z = qn_floor(feet.z + low + skin); z <= qn_floor(feet.z + high - skin); z++) {
        for (int32_t y = qn_floor(feet.y - side.y); y <= qn_floor(feet.y + side.y); y++) {
            for (int32_t x = qn_floor(feet.x - side.x); x <= qn_floor(feet.x + side.x); x++) {
                if (kinds & 1U << qn_grid_kind(&p->grid, qn_cell_at(x, y, z))) {
                    return true;
                }
            }
        }
    }
    return false;
}

enum { BLOCKS = 1 << PLATFORM | 1 << SOLID | 1 << SCENERY };

static void assert_not_buried(const place *p) {
    const qn_runner_tuning *tuning = &qn_runner_defaults;
    assert_false(
        meets(p, BLOCKS, 0, p->figure.runner.crouched ? tuning->crouch_height : tuning->size.y));
}

static void turn_and_check(place *p, int32_t steps) {
    qn_figure before = p->figure;
    qn_figure_turn(&p->figure, &p->world, steps);
    assert_not_buried(p);
    assert_true(p->figure.runner.feet.y == before.runner.feet.y);
    if (before.runner.grounded && !before.riding) {
        assert_true(p->figure.runner.grounded);
        assert_true(p->figure.riding || meets(p, BLOCKS | 1 << LADDER, -0.5F, 0));
    }
}

/* Four turns on the spot, with a moment's rest after each. */
static void spin_and_check(place *p, int32_t steps) {
    qn_figure before = p->figure;
    p->figure.runner.velocity = qn_v2(0, 0);
    p->figure.runner.buffer_ticks = 0;
    p->world.lift_count = 0;
    for (int32_t i = 0; i < QN_QUARTERS; i++) {
        turn_and_check(p, steps);
        qn_vec2 feet = p->figure.runner.feet;
        hold(p, (qn_runner_input){0}, 3);
        assert_true(p->figure.runner.grounded);
        assert_true(qn_v2_distance(p->figure.runner.feet, feet) <= QN_SKIN);
    }
    assert_int_equal(p->figure.view, before.view);
    p->world.lift_count = 1;
    p->figure = before;
}

typedef struct {
    int32_t depth_changes, ticks_behind, ticks_riding, ticks_climbing, spins;
} tally;

/* On the screen it moves no further than running, slipping round a corner and a lift explain. */
static void tick_and_check(place *p, qn_runner_input input, tally *seen) {
    const qn_runner_tuning *tuning = &qn_runner_defaults;
    qn_figure before = p->figure;
    qn_figure_tick(&p->figure, &p->world, input);
    assert_not_buried(p);
    qn_vec2 moved = qn_v2_sub(p->figure.runner.feet, before.runner.feet);
    float carried = qn_v3_length(p->lift.motion) + 8 * QN_SKIN;
    float slip = before.runner.velocity.y < 0 || input.jump || before.runner.buffer_ticks > 0
                     ? tuning->corner_slip
                     : 0;
    assert_true(fabsf(moved.x) <= 2 * tuning->climb_speed / QN_TICKS_PER_SECOND + slip + carried);
    assert_true(fabsf(moved.y) <= tuning->fall_speed / QN_TICKS_PER_SECOND + carried);
    seen->depth_changes += p->figure.depth != before.depth;
    seen->ticks_behind += p->figure.behind;
    seen->ticks_riding += p->figure.riding;
    seen->ticks_climbing += p->figure.runner.pose == QN_RUNNER_CLIMB;
}

static void drop_in(place *p, qn_rng *rng) {
    qn_cell cell = random_cell(rng, p->grid.size);
    cell.z = p->grid.size.z;
    p->figure = qn_figure_at(&p->world, qn_rng_below(rng, QN_QUARTERS), cell);
}

static void play_at_random(place *p, qn_rng *rng, tally *seen) {
    qn_runner_input input = {0};
    qn_vec3 drift = qn_v3_scale(qn_cell_corner(random_cell(rng, qn_cell_at(3, 3, 3))), 1.0F / 32);
    drop_in(p, rng);
    for (int32_t tick = 0; tick < 1500; tick++) {
        if (qn_rng_one_in(rng, 12)) {
            qn_cell keys = random_cell(rng, qn_cell_at(3, 5, 2));
            input = (qn_runner_input){keys.x - 1, keys.y > 2 ? 0 : keys.y - 1, keys.z == 1};
        }
        move_lift(p, qn_v3_scale(drift, tick / 80 % 2 == 0 ? 1 : -1));
        tick_and_check(p, input, seen);
        int32_t steps = qn_rng_one_in(rng, 2) ? 1 : -1;
        if (qn_rng_one_in(rng, 25)) {
            turn_and_check(p, steps);
        } else if (p->figure.runner.grounded && !p->figure.riding && qn_rng_one_in(rng, 10)) {
            spin_and_check(p, steps);
            seen->spins++;
        }
        if (feet_of(p).z < -1) {
            drop_in(p, rng);
        }
    }
}

TEST(random_play_keeps_every_promise) {
    tally seen = {0};
    for (int32_t seed = 0; seed < sweep_size(150, 20000); seed++) {
        qn_rng rng = qn_rng_seed((uint64_t)seed);
        place p;
        open_place(&p, qn_cell_at(13, 10, 14));
        for (int32_t i = 0; i < 10 + seed % 60; i++) {
            add_random_box(&p, &rng);
        }
        qn_vec3 corner = qn_cell_corner(random_cell(&rng, p.grid.size));
        p.lift.box = (qn_box){corner, qn_v3_add(corner, qn_v3(2, 2, 0.5F))};
        p.world.lift_count = 1;
        play_at_random(&p, &rng, &seen);
        close_place(&p);
    }
    assert_true(seen.depth_changes > 1000 && seen.ticks_behind > 1000 && seen.spins > 1000);
    assert_true(seen.ticks_riding > 100 && seen.ticks_climbing > 100);
}

TEST(the_last_kind_that_a_game_may_have_is_seen_as_itself) {
    enum { LAST = QN_MAX_CELL_KINDS - 1 };
    qn_cell_kind *kinds = QN_NEW_ARRAY(qn_cell_kind, QN_MAX_CELL_KINDS);
    kinds[LAST].flags = QN_CELL_SOLID;
    place p = {.projection = qn_projection_create(kinds)};
    assert_true(qn_grid_create(&p.grid, qn_cell_at(1, 1, 1), NULL));
    fill(&p, qn_cell_at(0, 0, 0), qn_cell_at(0, 0, 0), LAST);
    assert_int_equal(qn_projection_at(p.projection, QN_QUARTER_FRONT, 0, 0).flags, QN_CELL_SOLID);
    close_place(&p);
    qn_free(kinds);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pictures_stay_true_through_edits_and_new_sizes),
        cmocka_unit_test(an_edit_reads_only_its_own_lines_of_sight),
        cmocka_unit_test(what_looks_joined_is_joined_and_the_nearest_block_bears),
        cmocka_unit_test(a_platform_behind_a_building_is_not_landed_on),
        cmocka_unit_test(a_solid_blocks_at_any_depth_unless_it_is_hidden),
        cmocka_unit_test(behind_scenery_only_its_own_layer_counts_until_it_walks_out),
        cmocka_unit_test(ladders_that_line_up_are_one_ladder),
        cmocka_unit_test(a_lift_carries_it_in_depth),
        cmocka_unit_test(random_play_keeps_every_promise),
        cmocka_unit_test(the_last_kind_that_a_game_may_have_is_seen_as_itself),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
