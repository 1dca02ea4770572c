/* Hexagons and diamonds, against plane geometry and an exhaustive search. */
#include "support/support.h"

#include "world/tables.h"

#include <quoin/paths.h>
#include <quoin/tables.h>

enum { SIDE = 9, CELLS = SIDE * SIDE, FAR = 1000000 };

static const qn_cell_kind KINDS[] = {{"ground", '.'}};

/* The first four are hexagons that are regular to three digits, 1000 pixels from side to side. */
enum { REGULAR = 4 };
static const qn_tables WORLDS[] = {
    {.cell_pixels = 1000, .tiling = {QN_HEX_ROWS, 1155}},
    {.cell_pixels = 1000, .tiling = {QN_HEX_ROWS, 1155, .shifts_even = true}},
    {.cell_pixels = 1155, .tiling = {QN_HEX_COLUMNS, 1000}},
    {.cell_pixels = 1155, .tiling = {QN_HEX_COLUMNS, 1000, .shifts_even = true}},
    {.cell_pixels = 640, .tiling = {QN_HEX_ROWS, 400, 100}},
    {.cell_pixels = 640, .tiling = {QN_DIAMONDS}},
    {.cell_pixels = 640},
};

static qn_vec2 middle_of(const qn_tables *world, qn_cell cell) {
    return qn_world_pixel(world, qn_cell_centre(cell));
}

static qn_cell cell_of(int32_t index) {
    return qn_cell_at(index % SIDE, index / SIDE, 0);
}

static void assert_same_point(qn_vec2 a, qn_vec2 b) {
    assert_true(qn_v2_distance(a, b) < 0.05F);
}

TEST(a_pixel_is_in_the_cell_whose_outline_holds_it) {
    qn_rng rng = qn_rng_seed(1);
    for (int32_t i = 0; i < 7000; i++) {
        const qn_tables *world = &WORLDS[i % QN_COUNT(WORLDS)];
        const float x = qn_rng_float(&rng, -4000, 4000);
        const qn_vec2 pixel = {x, qn_rng_float(&rng, -4000, 4000)};
        qn_vec2 corners[QN_MAX_SIDES];
        const int32_t count = qn_cell_outline(world, qn_cell_at_pixel(world, pixel), corners);
        for (int32_t j = 0; j < count; j++) {
            const qn_vec2 side = qn_v2_sub(corners[(j + 1) % count], corners[j]);
            const qn_vec2 way = qn_v2_sub(pixel, corners[j]);
            assert_true(side.x * way.y - side.y * way.x > -1);
        }
    }
}

TEST(a_neighbour_lies_across_each_side_and_a_step_to_it_is_straight) {
    for (int32_t i = 0; i < CELLS * QN_COUNT(WORLDS); i++) {
        const qn_tables *world = &WORLDS[i / CELLS];
        const qn_cell cell = qn_cell_sub(cell_of(i % CELLS), qn_cell_at(4, 4, 0));
        qn_cell around[QN_MAX_SIDES];
        qn_vec2 corners[QN_MAX_SIDES];
        const int32_t count = qn_cell_neighbours(world, cell, around);
        assert_int_equal(qn_cell_outline(world, cell, corners), count);
        for (int32_t j = 0; j < count; j++) {
            const qn_vec2 edge = qn_v2_lerp(corners[j], corners[(j + 1) % count], 0.5F);
            const qn_vec3 halfway =
                qn_v3_lerp(qn_cell_centre(cell), qn_cell_centre(around[j]), 0.5F);
            assert_same_point(
                edge, qn_v2_lerp(middle_of(world, cell), middle_of(world, around[j]), 0.5F));
            assert_same_point(edge, qn_world_pixel(world, halfway));
        }
    }
}

/* The cheapest way from `start` to each cell. Two hexagons touch if their middles are near. */
static void relax_all(const qn_tables *world, const uint8_t *costs, int32_t start, int32_t *best) {
    for (int32_t i = 0; i < CELLS; i++) {
        best[i] = i == start ? 0 : FAR;
    }
    for (bool changed = true; changed;) {
        changed = false;
        for (int32_t pair = 0; pair < CELLS * CELLS; pair++) {
            const int32_t from = pair / CELLS;
            const int32_t to = pair % CELLS;
            if (costs[to] && best[from] + costs[to] < best[to] &&
                qn_v2_distance(middle_of(world, cell_of(from)), middle_of(world, cell_of(to))) <
                    1100) {
                best[to] = best[from] + costs[to];
                changed = true;
            }
        }
    }
}

static void check_routes(const qn_tables *world, const uint8_t *costs, int32_t start,
                         bool is_open) {
    int32_t best[CELLS];
    relax_all(world, costs, start, best);
    qn_paths *paths =
        qn_paths_create(&(qn_paths_desc){SIDE, SIDE, .costs = costs, .landmarks = true,
                                         .flow_ties = QN_TIES_BY_HEADING, .tiling = world->tiling},
                        NULL);
    qn_flow *flow = qn_flow_create(paths);
    const qn_cell from = cell_of(start);
    for (int32_t i = 0; i < CELLS; i++) {
        const qn_cell to = cell_of(i);
        const qn_route route = qn_paths_find(paths, from, to);
        assert_int_equal(route.found ? (int32_t)route.cost : FAR, best[i]);
        for (int32_t j = 1; j < route.count; j++) {
            assert_int_equal(qn_cell_steps(world, route.cells[j - 1], route.cells[j]), 1);
        }
        qn_flow_aim(flow, &to, 1, 0);
        assert_int_equal((int32_t)fmin(qn_flow_cost(flow, from), FAR), best[i]);
        assert_true(!is_open || qn_cell_steps(world, from, to) == best[i]);
    }
    qn_flow_destroy(flow);
    qn_paths_destroy(paths);
}

TEST(routes_and_flows_over_hexagons_are_the_cheapest) {
    qn_rng rng = qn_rng_seed(2);
    for (int32_t round = 0; round < 10 * REGULAR; round++) {
        const bool is_open = round < 3 * REGULAR;
        uint8_t costs[CELLS];
        for (int32_t i = 0; i < CELLS; i++) {
            costs[i] = (uint8_t)(is_open ? QN_PATH_OPEN : qn_rng_below(&rng, 4));
        }
        const int32_t start = qn_rng_below(&rng, CELLS);
        costs[start] = QN_PATH_OPEN;
        check_routes(&WORLDS[round % REGULAR], costs, start, is_open);
    }
}

TEST(a_tiling_that_cannot_be_is_refused) {
    qn_tables tables = {"bees", .cells = QN_TABLE(KINDS), .tiling = {QN_HEX_ROWS, 20, 21}};
    qn_error err;
    assert_false(qn_tables_check(&tables, &err));
    assert_contains(err.message, "set cell_pixels");
    tables.cell_pixels = 32;
    assert_false(qn_tables_check(&tables, &err));
    assert_contains(err.message, "0 to 20 pixels");
    tables.tiling.side = 20;
    assert_ok(qn_tables_check(&tables, &err), err);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pixel_is_in_the_cell_whose_outline_holds_it),
        cmocka_unit_test(a_neighbour_lies_across_each_side_and_a_step_to_it_is_straight),
        cmocka_unit_test(routes_and_flows_over_hexagons_are_the_cheapest),
        cmocka_unit_test(a_tiling_that_cannot_be_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
