/* Routes and flow fields against a plain Dijkstra that shares no code with them. */
#include "support/support.h"

#include <quoin/memory.h>
#include <quoin/paths.h>
#include <quoin/random.h>

#include <stdlib.h>
#include <string.h>

enum { MAX_SIDE = 48, MAX_CELLS = MAX_SIDE * MAX_SIDE };
static const double tolerance = 1e-3;

typedef struct {
    int32_t width, height;
    qn_moves moves;
    int32_t blocked_percent, dearest;
    uint8_t costs[MAX_CELLS];
    bool is_quick; /* It has landmarks, and its flows break ties by heading. */
} plain_map;

static int32_t cost_at(const plain_map *map, int32_t x, int32_t y) {
    bool is_inside = x >= 0 && y >= 0 && x < map->width && y < map->height;
    return is_inside ? map->costs[y * map->width + x] : 0;
}

static double step_cost(const plain_map *map, qn_cell from, qn_cell to) {
    int32_t dx = abs(to.x - from.x);
    int32_t dy = abs(to.y - from.y);
    bool is_step = qn_max(dx, dy) == 1 && (map->moves == QN_MOVES_8 || dx + dy == 1);
    if (!is_step || !cost_at(map, from.x, from.y) || !cost_at(map, to.x, to.y) ||
        !cost_at(map, from.x, to.y) || !cost_at(map, to.x, from.y)) {
        return INFINITY;
    }
    return sqrt(dx + dy) * cost_at(map, to.x, to.y);
}

static qn_cell cell_number(const plain_map *map, int32_t index) {
    return qn_cell_at(index % map->width, index / map->width, 0);
}

/* The cost from every cell to `goal`. The frontier is an unsorted list. */
static void dijkstra(const plain_map *map, qn_cell goal, double *best) {
    int32_t frontier[MAX_CELLS] = {goal.y * map->width + goal.x};
    int32_t count = cost_at(map, goal.x, goal.y) > 0;
    for (int32_t i = 0; i < MAX_CELLS; i++) {
        best[i] = count > 0 && i == frontier[0] ? 0 : INFINITY;
    }
    while (count > 0) {
        int32_t nearest = 0;
        for (int32_t i = 1; i < count; i++) {
            nearest = best[frontier[i]] < best[frontier[nearest]] ? i : nearest;
        }
        int32_t index = frontier[nearest];
        frontier[nearest] = frontier[--count];
        qn_cell to = cell_number(map, index);
        for (int32_t i = 0; i < 9; i++) {
            qn_cell from = {to.x + i % 3 - 1, to.y + i / 3 - 1, 0};
            double cost = best[index] + step_cost(map, from, to);
            int32_t other = from.y * map->width + from.x;
            if (isfinite(cost) && cost < best[other]) {
                if (isinf(best[other])) {
                    frontier[count++] = other;
                }
                best[other] = cost;
            }
        }
    }
}

static uint8_t random_cost(const plain_map *map, qn_rng *rng) {
    if (qn_rng_below(rng, 100) < map->blocked_percent) {
        return QN_PATH_BLOCKED;
    }
    return (uint8_t)qn_rng_range(rng, 1, map->dearest);
}

static qn_cell random_cell(const plain_map *map, qn_rng *rng) {
    return cell_number(map, qn_rng_below(rng, map->width * map->height));
}

static plain_map random_map(qn_rng *rng, qn_moves moves, int32_t dearest) {
    static const int32_t densities[] = {0, 1, 3, 10, 25, 40};
    plain_map map = {.moves = moves, .dearest = dearest, .is_quick = qn_rng_one_in(rng, 2)};
    map.width = qn_rng_range(rng, 1, MAX_SIDE);
    map.height = qn_rng_range(rng, 1, MAX_SIDE);
    map.blocked_percent = densities[qn_rng_below(rng, QN_COUNT(densities))];
    for (int32_t i = 0; i < map.width * map.height; i++) {
        map.costs[i] = random_cost(&map, rng);
    }
    return map;
}

static qn_paths *create_paths(const plain_map *map) {
    const qn_flow_ties ties = map->is_quick ? QN_TIES_BY_HEADING : QN_TIES_BY_SEARCH;
    return qn_paths_create(
        &(qn_paths_desc){map->width, map->height, map->moves, map->costs, ties, map->is_quick},
        NULL);
}

static void edit_both(plain_map *map, qn_paths *paths, qn_rng *rng) {
    for (int32_t edits = qn_rng_range(rng, 1, 12); edits > 0; edits--) {
        qn_cell cell = random_cell(map, rng);
        uint8_t cost = cost_at(map, cell.x, cell.y) ? QN_PATH_BLOCKED : random_cost(map, rng);
        map->costs[cell.y * map->width + cell.x] = cost;
        qn_paths_set_cost(paths, cell, cost);
    }
}

static void assert_same_cost(double got, double expected) {
    if (got != expected && !(fabs(got - expected) < tolerance)) {
        fail_msg("cost is %f, expected %f", got, expected);
    }
}

static void check_route(const plain_map *map, qn_route route, qn_cell from, qn_cell to,
                        double best) {
    assert_int_equal(route.found, isfinite(best) != 0);
    if (!route.found) {
        return;
    }
    assert_true(qn_cell_equal(route.cells[0], from));
    assert_true(qn_cell_equal(route.cells[route.count - 1], to));
    double walked = 0;
    for (int32_t i = 1; i < route.count; i++) {
        walked += step_cost(map, route.cells[i - 1], route.cells[i]);
    }
    assert_same_cost(walked, best);
    assert_same_cost(route.cost, best);
}

static void check_flow(const plain_map *map, qn_flow *flow, qn_cell from, const double *best) {
    double expected = best[from.y * map->width + from.x];
    assert_same_cost(qn_flow_cost(flow, from), expected);
    qn_cell next = qn_flow_next(flow, from);
    if (expected == 0 || isinf(expected)) {
        assert_true(qn_cell_equal(next, from));
    } else {
        assert_same_cost(step_cost(map, from, next) + best[next.y * map->width + next.x], expected);
    }
}

static void check_against_dijkstra(qn_moves moves, int32_t dearest, int32_t maps) {
    for (int32_t seed = 0; seed < maps; seed++) {
        qn_rng rng = qn_rng_seed((uint64_t)seed);
        plain_map map = random_map(&rng, moves, dearest);
        qn_paths *paths = create_paths(&map);
        qn_flow *flow = qn_flow_create(paths);
        qn_cell goal = random_cell(&map, &rng);
        qn_flow_aim(flow, &goal, 1, 0);
        for (int32_t round = 0; round < 4; round++) {
            double best[MAX_CELLS];
            dijkstra(&map, goal, best);
            for (int32_t query = 0; query < 25; query++) {
                qn_cell from = random_cell(&map, &rng);
                qn_route route = qn_paths_find(paths, from, goal);
                check_route(&map, route, from, goal, best[from.y * map.width + from.x]);
                check_flow(&map, flow, from, best);
            }
            edit_both(&map, paths, &rng);
        }
        qn_flow_destroy(flow);
        qn_paths_destroy(paths);
    }
}

TEST(eight_way_routes_are_optimal_across_edits) {
    check_against_dijkstra(QN_MOVES_8, 1, sweep_size(200, 20000));
}

TEST(four_way_routes_are_optimal_across_edits) {
    check_against_dijkstra(QN_MOVES_4, 1, sweep_size(30, 1000));
}

TEST(weighted_routes_are_optimal_across_edits) {
    check_against_dijkstra(QN_MOVES_8, 255, sweep_size(20, 1000));
    check_against_dijkstra(QN_MOVES_4, 5, sweep_size(20, 1000));
}

/* Rewind and replays rebuild the cache, so ties must fall the same way. */
TEST(routes_do_not_depend_on_the_history_of_edits) {
    for (uint64_t seed = 0; seed < 100; seed++) {
        qn_rng rng = qn_rng_seed(seed);
        plain_map map = random_map(&rng, QN_MOVES_8, 1);
        qn_paths *edited = create_paths(&map);
        for (int32_t round = 0; round < 10; round++) {
            edit_both(&map, edited, &rng);
        }
        qn_paths *fresh = create_paths(&map);
        for (int32_t query = 0; query < 20; query++) {
            qn_cell from = random_cell(&map, &rng);
            qn_cell to = random_cell(&map, &rng);
            qn_route a = qn_paths_find(edited, from, to);
            qn_route b = qn_paths_find(fresh, from, to);
            assert_int_equal(a.count, b.count);
            assert_memory_equal(a.cells, b.cells, (size_t)a.count * sizeof(qn_cell));
        }
        qn_paths_destroy(edited);
        qn_paths_destroy(fresh);
    }
}

static uint8_t cost_of_tile(const qn_grid *grid, qn_cell cell) {
    return (uint8_t)qn_grid_kind(grid, cell);
}

static void follow_a_grid(bool is_quick) {
    qn_rng rng = qn_rng_seed(1);
    qn_paths *paths = create_paths(&(plain_map){.is_quick = is_quick});
    qn_flow *flow = qn_flow_create(paths);
    for (int32_t size = 0; size < 10; size++) {
        plain_map map = random_map(&rng, QN_MOVES_8, 1);
        qn_grid grid;
        assert_true(qn_grid_create(&grid, qn_cell_at(map.width, map.height, 1), NULL));
        for (int32_t round = 0; round < 6; round++) {
            for (int32_t i = 0; i < map.width * map.height; i++) {
                if (qn_rng_one_in(&rng, round % 2 ? 100 : 1)) {
                    map.costs[i] = random_cost(&map, &rng);
                }
                qn_grid_set(&grid, cell_number(&map, i), map.costs[i]);
            }
            qn_paths_follow(paths, &grid, cost_of_tile);
            qn_cell from = random_cell(&map, &rng);
            qn_cell to = random_cell(&map, &rng);
            double best[MAX_CELLS];
            dijkstra(&map, to, best);
            check_route(&map, qn_paths_find(paths, from, to), from, to,
                        best[from.y * map.width + from.x]);
            qn_flow_aim(flow, &to, 1, 0);
            check_flow(&map, flow, from, best);
        }
        qn_grid_free(&grid);
    }
    qn_flow_destroy(flow);
    qn_paths_destroy(paths);
}

TEST(paths_follow_a_grid_through_small_and_large_changes) {
    follow_a_grid(false);
    follow_a_grid(true);
}

static void lead_along_a_row(bool is_quick) {
    plain_map map = {.width = 20, .height = 1, .is_quick = is_quick};
    memset(map.costs, QN_PATH_OPEN, sizeof map.costs);
    qn_paths *paths = create_paths(&map);
    qn_flow *flow = qn_flow_create(paths);
    const qn_cell goals[] = {{0, 0, 0}, {19, 0, 0}, {-4, 7, 0}};
    qn_flow_aim(flow, goals, QN_COUNT(goals), 5);
    assert_int_equal(qn_flow_next(flow, qn_cell_at(5, 0, 0)).x, 4);
    assert_int_equal(qn_flow_next(flow, qn_cell_at(15, 0, 0)).x, 16);
    assert_true(isinf(qn_flow_cost(flow, qn_cell_at(6, 0, 0))));
    qn_flow_aim(flow, goals, 1, 0);
    assert_same_cost(qn_flow_cost(flow, qn_cell_at(15, 0, 0)), 15);
    qn_flow_destroy(flow);
    qn_paths_destroy(paths);
}

TEST(a_flow_leads_to_the_nearest_goal_within_reach) {
    lead_along_a_row(false);
    lead_along_a_row(true);
}

/* The costs of earlier aims are not cleared, but left ever further behind, until that runs out. */
TEST(a_flow_may_be_aimed_any_number_of_times) {
    const plain_map map = {.width = 3, .height = 1, .costs = {1, 1, 1}, .is_quick = true};
    qn_paths *paths = create_paths(&map);
    qn_flow *flow = qn_flow_create(paths);
    for (int32_t aim = 0; aim < 70000; aim++) {
        qn_flow_aim(flow, &(qn_cell){aim % 3}, 1, 0);
        assert_same_cost(qn_flow_cost(flow, qn_cell_at(0, 0, 0)), aim % 3);
    }
    qn_flow_destroy(flow);
    qn_paths_destroy(paths);
}

TEST(cells_off_the_map_are_blocked_and_bad_sizes_refused) {
    qn_error err;
    assert_null(qn_paths_create(&(qn_paths_desc){.width = QN_MAX_SIDE + 1, .height = 1}, &err));
    assert_contains(err.message, "16384");
    qn_paths *paths = qn_paths_create(&(qn_paths_desc){.width = 2, .height = 2}, &err);
    qn_paths_set_cost(paths, qn_cell_at(0, 0, 0), QN_PATH_OPEN);
    qn_paths_set_cost(paths, qn_cell_at(-1, 0, 0), QN_PATH_OPEN);
    assert_false(qn_paths_find(paths, qn_cell_at(0, 0, 0), qn_cell_at(-1, 0, 0)).found);
    assert_int_equal(qn_paths_find(paths, qn_cell_at(0, 0, 0), qn_cell_at(0, 0, 5)).count, 1);
    qn_paths_destroy(paths);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(eight_way_routes_are_optimal_across_edits),
        cmocka_unit_test(four_way_routes_are_optimal_across_edits),
        cmocka_unit_test(weighted_routes_are_optimal_across_edits),
        cmocka_unit_test(routes_do_not_depend_on_the_history_of_edits),
        cmocka_unit_test(paths_follow_a_grid_through_small_and_large_changes),
        cmocka_unit_test(a_flow_leads_to_the_nearest_goal_within_reach),
        cmocka_unit_test(a_flow_may_be_aimed_any_number_of_times),
        cmocka_unit_test(cells_off_the_map_are_blocked_and_bad_sizes_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
