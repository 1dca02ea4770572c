#include "support/support.h"

#include <quoin/autotile.h>
#include <quoin/random.h>

/* A corner shows only between two joined sides. */
static uint32_t visible(uint32_t joins) {
    const uint32_t corners[][2] = {{QN_JOIN_NE, QN_JOIN_N | QN_JOIN_E},
                                   {QN_JOIN_SE, QN_JOIN_S | QN_JOIN_E},
                                   {QN_JOIN_SW, QN_JOIN_S | QN_JOIN_W},
                                   {QN_JOIN_NW, QN_JOIN_N | QN_JOIN_W}};
    for (int32_t i = 0; i < QN_COUNT(corners); i++) {
        joins &= (joins & corners[i][1]) == corners[i][1] ? ~0U : ~corners[i][0];
    }
    return joins;
}

TEST(the_256_neighbourhoods_use_all_47_pieces) {
    uint64_t used = 0;
    for (uint32_t joins = 0; joins <= QN_JOIN_ALL; joins++) {
        int32_t piece = qn_autotile_piece(joins);
        assert_int_equal(qn_autotile_piece_joins(piece), visible(joins));
        used |= 1ULL << piece;
    }
    assert_int_equal(used, (1ULL << 47) - 1);
}

TEST(a_cell_joins_its_own_kind_or_those_of_the_rule) {
    qn_grid grid = {0};
    assert_true(qn_grid_create(&grid, qn_cell_at(3, 3, 1), NULL));
    qn_grid_fill(&grid, (qn_region){{0, 0, 0}, {1, 1, 0}}, qn_tile_make(1, 0));
    qn_grid_set(&grid, qn_cell_at(1, 0, 0), qn_tile_make(1, 9));
    qn_grid_set(&grid, qn_cell_at(2, 1, 0), qn_tile_make(2, 0));
    qn_cell middle = {1, 1, 0};
    assert_int_equal(qn_autotile_joins(&grid, middle, (qn_join_rule){0}),
                     QN_JOIN_N | QN_JOIN_W | QN_JOIN_NW);
    assert_int_equal(qn_autotile_sides(&grid, middle, (qn_join_rule){.kinds = 1 << 2}), QN_JOIN_E);
    assert_int_equal(qn_autotile_sides(&grid, qn_cell_at(0, 0, 0), (qn_join_rule){0}),
                     QN_JOIN_E | QN_JOIN_S);
    assert_int_equal(qn_autotile_joins(&grid, qn_cell_at(0, 0, 0), (qn_join_rule){.outside = true}),
                     QN_JOIN_ALL);
    qn_grid_free(&grid);
}

TEST(the_order_of_painting_does_not_matter) {
    enum { SIDE = 12, CELLS = SIDE * SIDE, STRIDE = 37 };
    qn_grid grids[2] = {0};
    for (int32_t order = 0; order < 2; order++) {
        assert_true(qn_grid_create(&grids[order], qn_cell_at(SIDE, SIDE, 1), NULL));
        for (int32_t i = 0; i < CELLS; i++) {
            int32_t at = order == 0 ? i : i * STRIDE % CELLS;
            qn_grid_set(&grids[order], qn_cell_at(at % SIDE, at / SIDE, 0),
                        qn_hash_mix(1, (uint64_t)at) % 3 != 0);
        }
    }
    for (int32_t i = 0; i < CELLS; i++) {
        qn_cell cell = {i % SIDE, i / SIDE, 0};
        assert_int_equal(qn_autotile_joins(&grids[0], cell, (qn_join_rule){0}),
                         qn_autotile_joins(&grids[1], cell, (qn_join_rule){0}));
    }
    qn_grid_free(&grids[0]);
    qn_grid_free(&grids[1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_256_neighbourhoods_use_all_47_pieces),
        cmocka_unit_test(a_cell_joins_its_own_kind_or_those_of_the_rule),
        cmocka_unit_test(the_order_of_painting_does_not_matter),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
