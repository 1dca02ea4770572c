#include "support/support.h"

#include <quoin/floors.h>
#include <quoin/paths.h>

enum { AIR, STONE, RAMP, SLAB, LADDER, LAVA, SIDE = 16 };
static const qn_cell_kind kinds[] = {
    [STONE] = {.flags = QN_CELL_SOLID},
    [RAMP] = {.flags = QN_CELL_SOLID, .shape = QN_CELL_RAMP(0, 1)},
    [SLAB] = {.flags = QN_CELL_SOLID, .shape = QN_CELL_BOX(0, 0, 0, 1, 1, 0.5F)},
    [LADDER] = {.flags = QN_CELL_CLIMB},
    [LAVA] = {.flags = QN_CELL_SOLID | QN_CELL_HURTS},
};
static const qn_vec3 DOWNSTAIRS = {2.5F, 8.5F, 1};
static const qn_vec3 UPSTAIRS = {12.5F, 8.5F, 4};

static qn_grid make_floor(void) {
    qn_grid grid;
    assert_true(qn_grid_create(&grid, qn_cell_at(SIDE, SIDE, 8), NULL));
    qn_grid_fill(&grid, (qn_region){{0, 0, 0}, {SIDE - 1, SIDE - 1, 0}}, STONE);
    return grid;
}

/* A gallery from x = 10 on, whose top is at z = 4, with room to walk under it. */
static qn_grid make_gallery(void) {
    qn_grid grid = make_floor();
    qn_grid_fill(&grid, (qn_region){{10, 0, 3}, {SIDE - 1, SIDE - 1, 3}}, STONE);
    return grid;
}

static void add_stairs(qn_grid *grid, int32_t first_row, int32_t last_row) {
    for (int32_t z = 1; z <= 3; z++) {
        qn_grid_fill(grid, (qn_region){{6 + z, first_row, 0}, {6 + z, last_row, z}}, STONE);
        qn_grid_fill(grid, (qn_region){{6 + z, first_row, z}, {6 + z, last_row, z}}, RAMP);
    }
}

static double cost_for(qn_walker walker, const qn_grid *grid, qn_vec3 from, qn_vec3 to) {
    qn_floors *floors = qn_floors_create(&walker);
    qn_floors_aim(floors, (qn_terrain){grid, kinds}, &to, 1, 0);
    const double cost = qn_floors_cost(floors, from);
    qn_floors_destroy(floors);
    return cost;
}

static uint8_t flat_cost(const qn_grid *grid, qn_cell cell) {
    return qn_grid_kind(grid, qn_cell_at(cell.x, cell.y, 1)) ? QN_PATH_BLOCKED : QN_PATH_OPEN;
}

TEST(on_one_floor_lengths_are_those_of_the_flat_path_finder) {
    qn_floors *floors = qn_floors_create(&(qn_walker){0});
    qn_paths *paths = qn_paths_create(&(qn_paths_desc){0}, NULL);
    qn_grid grid = make_floor();
    const qn_vec3 goal = {0.5F, 0.5F, 1};
    for (uint64_t wall = 0; wall < 40; wall++) {
        const int32_t spot = 1 + (int32_t)(qn_hash_mix(wall, 1) % (SIDE * SIDE - 2));
        qn_grid_set(&grid, qn_cell_at(spot % SIDE, spot / SIDE, 1), STONE);
        qn_paths_follow(paths, &grid, flat_cost);
        qn_floors_aim(floors, (qn_terrain){&grid, kinds}, &goal, 1, 0);
        const qn_route flat = qn_paths_find(paths, qn_cell_at(15, 15, 1), qn_cell_of(goal));
        const double cost = qn_floors_cost(floors, qn_v3(15.5F, 15.5F, 1));
        assert_true(flat.found ? fabs(cost - flat.cost) < 1e-3 : isinf(cost));
    }
    qn_grid_free(&grid);
    qn_paths_destroy(paths);
    qn_floors_destroy(floors);
}

TEST(a_person_who_follows_the_field_gets_upstairs_from_anywhere) {
    qn_grid grid = make_gallery();
    add_stairs(&grid, 2, 2);
    const qn_terrain terrain = {&grid, kinds};
    qn_floors *floors = qn_floors_create(&(qn_walker){0});
    qn_floors_aim(floors, terrain, &UPSTAIRS, 1, 0);
    const qn_vec3 starts[] = {DOWNSTAIRS, {12.5F, 8.5F, 1}, {7.5F, 3.3F, 1}, {9.2F, 1.6F, 1}};
    for (int32_t i = 0; i < QN_COUNT(starts); i++) {
        qn_person person = qn_person_standing(starts[i], 1);
        for (int32_t tick = 0; tick < 700; tick++) {
            const qn_vec3 next = qn_floors_next(floors, person.now.feet);
            qn_person_tick(&person, &(qn_person_desc){0}, terrain, qn_person_toward(&person, next));
        }
        assert_true(qn_v3_distance(person.now.feet, UPSTAIRS) < 0.8F);
    }
    const qn_floor_route route = qn_floors_route(floors, qn_v3(6.5F, 2.5F, 1));
    assert_int_equal(route.count, 11);
    assert_true(qn_v3_distance(route.places[2], qn_v3(8.5F, 2.5F, 2.5F)) < 1e-5F);
    qn_floors_aim(floors, terrain, &UPSTAIRS, 1, 5);
    assert_int_equal(qn_floors_route(floors, DOWNSTAIRS).count, 0);
    qn_floors_destroy(floors);
    qn_grid_free(&grid);
}

TEST(drops_go_one_way_and_ladders_are_for_climbers) {
    qn_grid grid = make_gallery();
    assert_true(isinf(cost_for((qn_walker){.drop = 2.9F}, &grid, UPSTAIRS, DOWNSTAIRS)));
    assert_true(cost_for((qn_walker){.drop = 3}, &grid, UPSTAIRS, DOWNSTAIRS) == 10);
    assert_true(cost_for((qn_walker){.radius = 1.4F, .drop = 3}, &grid, UPSTAIRS, DOWNSTAIRS) ==
                10);
    qn_grid_fill(&grid, (qn_region){{9, 8, 1}, {9, 8, 3}}, LADDER);
    assert_true(isinf(cost_for((qn_walker){.drop = 3}, &grid, DOWNSTAIRS, UPSTAIRS)));
    assert_true(cost_for((qn_walker){.climbs = true}, &grid, DOWNSTAIRS, UPSTAIRS) == 13);
    assert_true(cost_for((qn_walker){.climbs = true}, &grid, UPSTAIRS, DOWNSTAIRS) == 13);
    qn_grid_free(&grid);
}

static qn_vec3 follow(const qn_grid *grid, const qn_person_desc *body, qn_vec3 from, qn_vec3 to) {
    const qn_terrain terrain = {grid, kinds};
    qn_floors *floors = qn_floors_create(&(qn_walker){body->radius, .climbs = true});
    qn_floors_aim(floors, terrain, &to, 1, 0);
    qn_person person = qn_person_standing(from, 1);
    for (int32_t tick = 0; tick < 600; tick++) {
        const qn_vec3 next = qn_floors_next(floors, person.now.feet);
        qn_person_tick(&person, body, terrain, qn_person_toward(&person, next));
    }
    qn_floors_destroy(floors);
    return person.now.feet;
}

TEST(a_person_who_climbs_follows_the_field_up_and_down_a_ladder) {
    for (int32_t variant = 0; variant < 8; variant++) {
        qn_grid grid = make_gallery();
        qn_grid_fill(&grid, (qn_region){{10, 0, 1}, {10, SIDE - 1, 2}}, variant & 1 ? STONE : AIR);
        qn_grid_fill(&grid, (qn_region){{9, 7, 1}, {9, 7, variant & 2 ? 6 : 3}}, LADDER);
        qn_person_desc body = {.radius = variant & 4 ? 0.45F : 0, .climb_speed = 2};
        assert_true(qn_v3_distance(follow(&grid, &body, DOWNSTAIRS, UPSTAIRS), UPSTAIRS) < 0.8F);
        assert_true(qn_v3_distance(follow(&grid, &body, UPSTAIRS, DOWNSTAIRS), DOWNSTAIRS) < 0.8F);
        body.climb_speed = 0;
        assert_float_equal(follow(&grid, &body, DOWNSTAIRS, UPSTAIRS).z, 1, 0.01);
        qn_grid_free(&grid);
    }
}

TEST(walking_against_a_ladder_s_wall_climbs_it_and_letting_go_comes_down_gently) {
    qn_grid grid = make_gallery();
    qn_grid_fill(&grid, (qn_region){{10, 0, 1}, {10, SIDE - 1, 2}}, STONE);
    qn_grid_fill(&grid, (qn_region){{9, 8, 1}, {9, 8, 3}}, LADDER);
    const qn_terrain terrain = {&grid, kinds};
    const qn_person_desc body = {.climb_speed = 2};
    const qn_person_intent forward = {.move = {0, 1}};
    qn_person person = qn_person_standing(qn_v3(9.7F, 8.5F, 1), 0);
    for (int32_t tick = 0; tick < QN_TICKS_PER_SECOND; tick++) {
        assert_int_equal(qn_person_tick(&person, &body, terrain, forward), QN_PERSON_CLIMBING);
    }
    assert_float_equal(person.now.feet.z, 3, 0.01);
    qn_person quitter = person;
    uint32_t events = 0;
    for (int32_t tick = 0; tick < 70; tick++) {
        qn_person_tick(&person, &body, terrain, forward);
        events |= qn_person_tick(&quitter, &body, terrain, (qn_person_intent){0});
    }
    assert_true(person.is_grounded && person.now.feet.x > 10.5F && person.now.feet.z > 3.99F);
    assert_true(quitter.is_grounded && quitter.now.feet.z < 1.01F && !(events & QN_PERSON_LANDED));
    qn_grid_free(&grid);
}

TEST(a_walker_goes_only_where_its_size_lets_it) {
    const qn_vec3 beyond = {12.5F, 8.5F, 1};
    qn_grid grid = make_floor();
    qn_grid_fill(&grid, (qn_region){{7, 0, 1}, {7, SIDE - 1, 7}}, STONE);
    qn_grid_fill(&grid, (qn_region){{7, 8, 1}, {7, 9, 2}}, AIR);
    assert_true(cost_for((qn_walker){.radius = 1, .height = 2}, &grid, DOWNSTAIRS, beyond) < 12);
    assert_true(isinf(cost_for((qn_walker){.radius = 1.1F}, &grid, DOWNSTAIRS, beyond)));
    assert_true(isinf(cost_for((qn_walker){.height = 2.1F}, &grid, DOWNSTAIRS, beyond)));
    qn_grid_fill(&grid, (qn_region){{7, 8, 1}, {7, 9, 1}}, SLAB);
    assert_true(cost_for((qn_walker){.height = 1.5F}, &grid, DOWNSTAIRS, beyond) == 10);
    assert_true(
        isinf(cost_for((qn_walker){.height = 1, .step_height = 0.4F}, &grid, DOWNSTAIRS, beyond)));
    qn_grid_fill(&grid, (qn_region){{5, 0, 0}, {5, SIDE - 1, 0}}, LAVA);
    assert_true(isinf(cost_for((qn_walker){.height = 1.5F}, &grid, DOWNSTAIRS, beyond)));
    qn_grid_free(&grid);

    grid = make_gallery();
    add_stairs(&grid, 7, 9);
    assert_true(cost_for((qn_walker){.radius = 1.4F}, &grid, DOWNSTAIRS, UPSTAIRS) == 10);
    assert_true(cost_for((qn_walker){.radius = 0.9F}, &grid, DOWNSTAIRS, UPSTAIRS) == 10);
    qn_grid_free(&grid);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(on_one_floor_lengths_are_those_of_the_flat_path_finder),
        cmocka_unit_test(a_person_who_follows_the_field_gets_upstairs_from_anywhere),
        cmocka_unit_test(drops_go_one_way_and_ladders_are_for_climbers),
        cmocka_unit_test(a_person_who_climbs_follows_the_field_up_and_down_a_ladder),
        cmocka_unit_test(
            walking_against_a_ladder_s_wall_climbs_it_and_letting_go_comes_down_gently),
        cmocka_unit_test(a_walker_goes_only_where_its_size_lets_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
