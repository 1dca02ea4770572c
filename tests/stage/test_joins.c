/* Models that join their neighbours. */
#include "support/support.h"

#include "geometry/matrix.h"
#include "stage/joins.h"
#include "stage/kit.h"

static const qn_cell MIDDLE = {1, 1, 1};

/* Which headings a piece that was modelled with `arms` reaches, once it is placed with `turn`. */
static uint32_t arms_as_placed(uint32_t arms, int32_t turn) {
    const qn_mat4 matrix = qn_cell_matrix(MIDDLE, turn);
    assert_false(qn_mat4_mirrors(&matrix));
    uint32_t reached = 0;
    for (int32_t arm = 0; arm < QN_HEADINGS; arm++) {
        const qn_cell tip = qn_cell_of(qn_mat4_point(&matrix, qn_cell_corner(qn_cell_step(arm))));
        for (int32_t heading = 0; heading < QN_HEADINGS; heading++) {
            const bool points = qn_cell_equal(tip, qn_cell_beside(MIDDLE, heading));
            reached |= points && (arms >> arm & 1) ? 1U << heading : 0;
        }
    }
    return reached;
}

TEST(one_piece_of_a_road_fits_any_neighbours_and_reaches_just_those) {
    static const struct {
        const char *name;
        uint32_t arms;
    } PIECES[] = {{"alone", 0},       {"end.001", 1}, {"straight", 5},
                  {"road corner", 3}, {"tee", 7},     {"cross", 15}};
    qn_grid grid;
    assert_true(qn_grid_create(&grid, qn_cell_at(3, 3, 3), NULL));
    qn_grid_set(&grid, MIDDLE, 1);
    for (uint32_t around = 0; around < 16; around++) {
        for (int32_t heading = 0; heading < QN_HEADINGS; heading++) {
            qn_grid_set(&grid, qn_cell_beside(MIDDLE, heading), around >> heading & 1 ? 1 : 2);
        }
        int32_t shown = 0;
        for (int32_t i = 0; i < QN_COUNT(PIECES); i++) {
            const int32_t turn =
                qn_join_turn(qn_join_need_of(PIECES[i].name), qn_cell_joins(&grid, MIDDLE, 1));
            if (turn >= 0) {
                assert_int_equal(arms_as_placed(PIECES[i].arms, turn), around);
                shown++;
            }
        }
        assert_int_equal(shown, 1);
    }
    qn_grid_free(&grid);
}

TEST(every_word_of_a_name_must_hold_and_others_are_ignored) {
    const qn_join_need turf = qn_join_need_of("no_east no_above");
    assert_int_equal(qn_join_turn(turf, JOINS_BELOW | 2), 0);
    assert_int_equal(qn_join_turn(turf, JOINS_ABOVE), -1);
    assert_int_equal(qn_join_turn(turf, 1), -1);
    assert_int_equal(qn_join_turn(qn_join_need_of("eastern e"), 0), 0);
}

TEST(a_thumbnail_shows_a_road_in_a_row_and_a_cliff_alone) {
    qn_model_part road[] = {{.name = "alone"}, {.name = "straight"}, {.name = "corner"}};
    qn_model_part fence[] = {{.name = "post"}, {.name = "east"}, {.name = "west"}};
    qn_model_part cliff[] = {{.name = "no_above"}, {.name = "no_east"}, {.name = "no_north"}};
    const uint32_t east_and_west = 1 << 0 | 1 << 2;
    assert_int_equal(qn_fullest_joins(&(qn_model){.parts = {QN_TABLE(road)}}), east_and_west);
    assert_int_equal(qn_fullest_joins(&(qn_model){.parts = {QN_TABLE(fence)}}), east_and_west);
    assert_int_equal(qn_fullest_joins(&(qn_model){.parts = {QN_TABLE(cliff)}}), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_piece_of_a_road_fits_any_neighbours_and_reaches_just_those),
        cmocka_unit_test(every_word_of_a_name_must_hold_and_others_are_ignored),
        cmocka_unit_test(a_thumbnail_shows_a_road_in_a_row_and_a_cliff_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
