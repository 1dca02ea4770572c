/* Walking seen from above. The expected places follow from the sizes of the boxes. */
#include "support/play.h"

#include <quoin/box.h>
#include <quoin/top_down.h>

enum { GRASS, WALL };
enum { WALKER, CRATE };
enum { BLOCKS = 1, SIDE = 9 };

#define SPEED 0.1F

static const qn_cell_kind CELLS[] = {{"grass", '.'}, {"wall", '#', QN_CELL_SOLID}};
static const qn_entity_kind KINDS[] = {{"walker", {0.5F, 0.5F}, .tags = BLOCKS},
                                       {"crate", .tags = BLOCKS}};

static void tick(void *state, qn_sim *sim) {
    (void)state;
    (void)sim;
}

static const qn_game GAME = {
    .tables = {"yard", 16, .cells = QN_TABLE(CELLS), .entities = QN_TABLE(KINDS)}, .tick = tick};

/* A wall fills column 4 but for row 4, and a crate stands at 1, 7. */
static qn_sim *open_yard(void) {
    qn_level level = qn_level_empty(&GAME.tables);
    assert_true(qn_grid_create(&level.grid, qn_cell_at(SIDE, SIDE, 1), NULL));
    qn_grid_fill(&level.grid, (qn_region){{4, 0}, {4, SIDE - 1}}, WALL);
    qn_grid_set(&level.grid, qn_cell_at(4, 4, 0), GRASS);
    qn_level_place(&level, CRATE, qn_cell_at(1, 7, 0));
    return play_level(&GAME, level);
}

static void assert_walk(qn_vec2 from, qn_vec2 way, uint32_t blockers, qn_vec2 end) {
    qn_sim *sim = open_yard();
    qn_entity *walker =
        qn_entity_spawn(qn_sim_entities_mut(sim), WALKER, qn_v3(from.x, from.y, 0.5F));
    qn_vec2 sum = from;
    for (int32_t i = 0; i < 120; i++) {
        const qn_vec2 moved = qn_entity_walk(sim, walker, qn_v2_scale(way, SPEED), blockers);
        assert_true(qn_v2_length(moved) <= SPEED * qn_v2_length(way) + 1e-4F);
        sum = qn_v2_add(sum, moved);
    }
    assert_float_equal(walker->position.x, end.x, 0.01F);
    assert_float_equal(walker->position.y, end.y, 0.07F);
    assert_true(qn_v2_distance(sum, qn_v3_xy(walker->position)) < 0.001F);
    qn_sim_destroy(sim);
}

TEST(a_wall_stops_a_walker_and_so_does_the_edge) {
    assert_walk(qn_v2(2, 2), qn_v2(1, 0), BLOCKS, qn_v2(3.75F, 2));
    assert_walk(qn_v2(2, 2), qn_v2(-1, 0), BLOCKS, qn_v2(0, 2));
    assert_walk(qn_v2(2, 2), qn_v2(1, -1), BLOCKS, qn_v2(3.75F, 0));
    assert_walk(qn_v2(6, 2), qn_v2(0, 1), BLOCKS, qn_v2(6, SIDE));
}

TEST(a_corner_is_passed_only_if_it_is_just_clipped) {
    assert_walk(qn_v2(2, 4), qn_v2(1, 0), BLOCKS, qn_v2(SIDE, 4.25F));
    assert_walk(qn_v2(7, 5), qn_v2(-1, 0), BLOCKS, qn_v2(0, 4.75F));
    assert_walk(qn_v2(2, 3.8F), qn_v2(1, 0), BLOCKS, qn_v2(3.75F, 3.8F));
}

TEST(only_entities_with_the_tags_block) {
    assert_walk(qn_v2(1.5F, 2), qn_v2(0, 1), BLOCKS, qn_v2(1.5F, 6.75F));
    assert_walk(qn_v2(1.5F, 2), qn_v2(0, 1), 0, qn_v2(1.5F, SIDE));
}

TEST(the_nearest_of_those_touched_is_found) {
    qn_sim *sim = open_yard();
    const qn_entity *near =
        qn_entity_spawn(qn_sim_entities_mut(sim), CRATE, qn_v3(2.5F, 7.5F, 0.5F));
    const qn_box box = qn_box_around(qn_v3(2.1F, 7.5F, 0.5F), qn_v3(1, 1, 1));
    assert_ptr_equal(qn_entity_touching(sim, box, BLOCKS), near);
    assert_null(qn_entity_touching(sim, box, BLOCKS << 1));
    assert_null(qn_entity_touching(sim, qn_box_moved(box, qn_v3(0, -2, 0)), BLOCKS));
    qn_sim_destroy(sim);
}

TEST(a_walker_is_found_where_it_has_got_to_in_the_same_tick) {
    enum { CROWD = 60, FOUND = BLOCKS << 1 };
    qn_sim *sim = open_yard();
    qn_entities *all = qn_sim_entities_mut(sim);
    qn_grid_fill(qn_sim_grid_mut(sim), (qn_region){{4, 0}, {4, SIDE - 1}}, GRASS);
    qn_rng rng = qn_rng_seed(1);
    qn_entity *walkers[CROWD];
    for (int32_t i = 0; i < CROWD; i++) {
        walkers[i] = qn_entity_spawn(all, WALKER, qn_v3((float)(i % SIDE), 2, 0.5F));
        walkers[i]->size.x = i % 3 == 0 ? 3.5F : 0.5F;
    }
    for (int32_t step = 0; step < 10 * CROWD; step++) {
        qn_entity *walker = walkers[qn_rng_below(&rng, CROWD)];
        const float x = (float)(qn_rng_below(&rng, 15) - 7);
        const float y = (float)(qn_rng_below(&rng, 15) - 7);
        qn_entity_walk(sim, walker, qn_v2(x, y), 0);
        walker->tags = FOUND;
        const qn_box spot = qn_box_around(walker->position, qn_v3(0.1F, 0.1F, 0.1F));
        assert_ptr_equal(qn_entity_touching(sim, spot, FOUND), walker);
        walker->tags = BLOCKS;
    }
    qn_sim_destroy(sim);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wall_stops_a_walker_and_so_does_the_edge),
        cmocka_unit_test(a_corner_is_passed_only_if_it_is_just_clipped),
        cmocka_unit_test(only_entities_with_the_tags_block),
        cmocka_unit_test(the_nearest_of_those_touched_is_found),
        cmocka_unit_test(a_walker_is_found_where_it_has_got_to_in_the_same_tick),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
