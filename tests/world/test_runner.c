#include "support/support.h"

#include <quoin/random.h>
#include <quoin/runner.h>

static const char *const YARD[] = {
    "#..............................#", /* 0 */
    "#..............................#", "#..............................#",
    "#...................H##...|....#", "#...................H.....|....#",
    "#.........#.........H.....|....#", /* 5 */
    "#..............===..H.....|..###", "#...................H..........#",
    "#####.##########################", /* 8 */
    "#####.##########################", "#####.##########################",
    "#####.##########################", "################################",
};

enum { FLOOR = 8, WIDTH = 32 };

static uint32_t read_yard(const void *context, qn_cell cell) {
    (void)context;
    if (cell.x < 0 || cell.x >= WIDTH || cell.y >= QN_COUNT(YARD)) {
        return QN_CELL_SOLID;
    }
    switch (YARD[qn_max(cell.y, 0)][cell.x]) {
    case '#':
        return QN_CELL_SOLID;
    case '=':
        return QN_CELL_PLATFORM;
    case 'H':
        return QN_CELL_PLATFORM | QN_CELL_CLIMB;
    case '|':
        return QN_CELL_CLIMB;
    default:
        return 0;
    }
}

static const qn_space SPACE = {.read = read_yard, .flat = true};
static const qn_runner_input NOTHING = {0};
static const qn_runner_input JUMP = {.jump = true};

static qn_runner_events tick(qn_runner *runner, qn_runner_input input) {
    return qn_runner_tick(runner, &qn_runner_defaults, &SPACE, input);
}

/* Returns the highest that the feet came. */
static float hold(qn_runner *runner, qn_runner_input input, int32_t ticks) {
    float highest = runner->feet.y;
    for (int32_t i = 0; i < ticks; i++) {
        tick(runner, input);
        highest = qn_minf(highest, runner->feet.y);
    }
    return highest;
}

static qn_runner standing_at(float x, float y) {
    qn_runner runner = qn_runner_at(qn_v2(x, y));
    hold(&runner, NOTHING, 2);
    assert_true(runner.grounded);
    return runner;
}

TEST(it_gathers_speed_and_brakes) {
    qn_runner runner = standing_at(7, FLOOR);
    hold(&runner, (qn_runner_input){.x = 1}, 3);
    assert_float_equal(runner.velocity.x, 3 * qn_runner_defaults.acceleration / 60, 1e-4F);
    hold(&runner, (qn_runner_input){.x = 1}, 20);
    assert_true(runner.velocity.x == qn_runner_defaults.run_speed && runner.pose == QN_RUNNER_WALK);
    assert_true(tick(&runner, (qn_runner_input){.x = -1}).skidded);
    hold(&runner, NOTHING, 6);
    assert_true(runner.pose == QN_RUNNER_IDLE && runner.facing == -1);
}

TEST(the_jump_follows_the_button_up_to_its_stated_height) {
    float last = 0;
    for (int32_t held = 1; held <= 25; held += 4) {
        qn_runner runner = standing_at(2.5F, FLOOR);
        hold(&runner, JUMP, held);
        float height = FLOOR - hold(&runner, NOTHING, 60);
        assert_true(height > last && runner.grounded);
        last = height;
    }
    assert_float_equal(last, qn_runner_defaults.jump_height, 0.05F);
}

TEST(the_top_of_the_arc_is_softer) {
    qn_runner runner = standing_at(2.5F, FLOOR);
    int32_t slow = 0;
    for (int32_t i = 0; i < 36; i++) {
        tick(&runner, JUMP);
        slow += fabsf(runner.velocity.y) < qn_runner_defaults.apex_speed;
    }
    assert_in_range(slow, 12, 15); /* 2 * 3 cells/s at half of 52.5 cells/s/s is 13.7 ticks. */
}

TEST(a_jump_works_for_a_tenth_of_a_second_after_the_edge) {
    for (int32_t late = 1; late < 10; late++) {
        qn_runner runner = standing_at(16.5F, 6);
        while (runner.grounded) {
            tick(&runner, (qn_runner_input){.x = -1});
        }
        hold(&runner, NOTHING, late - 1);
        assert_int_equal(tick(&runner, JUMP).jumped, late <= 6);
    }
}

TEST(a_jump_pressed_just_before_landing_is_kept) {
    qn_runner dropped = qn_runner_at(qn_v2(2.5F, 2));
    int32_t fall = 0;
    while (!tick(&dropped, NOTHING).landed) {
        fall++;
    }
    for (int32_t early = 0; early < 11; early++) {
        qn_runner runner = qn_runner_at(qn_v2(2.5F, 2));
        hold(&runner, NOTHING, fall - early);
        hold(&runner, JUMP, early + 1);
        assert_int_equal(tick(&runner, JUMP).jumped, early < 7);
    }
}

TEST(a_head_slips_round_a_corner_but_not_through_a_block) {
    qn_runner clipping = standing_at(11.2F, FLOOR);
    assert_true(hold(&clipping, JUMP, 30) < FLOOR - 3);
    assert_float_equal(clipping.feet.x, 11 + qn_runner_defaults.size.x / 2, 1e-4F);

    qn_runner under = standing_at(10.9F, FLOOR);
    qn_runner_events events = {0};
    for (int32_t i = 0; i < 30 && !events.bumped; i++) {
        events = tick(&under, JUMP);
    }
    assert_true(events.bumped && qn_cell_equal(events.ceiling.cell, qn_cell_at(10, 5, 0)));
}

TEST(it_drops_into_a_gap_of_one_cell) {
    qn_runner runner = standing_at(2.5F, FLOOR);
    hold(&runner, (qn_runner_input){.x = 1}, 90);
    assert_true(runner.feet.y == 12);
}

TEST(it_jumps_up_through_a_platform_and_drops_back) {
    qn_runner runner = standing_at(16.5F, FLOOR);
    hold(&runner, JUMP, 60);
    assert_true(runner.grounded && runner.feet.y == 6);
    hold(&runner, NOTHING, 1);
    hold(&runner, (qn_runner_input){.y = 1, .jump = true}, 40);
    assert_true(runner.grounded && runner.feet.y == FLOOR);
}

TEST(it_crawls_under_a_low_roof_and_cannot_stand_there) {
    qn_runner runner = standing_at(28, FLOOR);
    hold(&runner, (qn_runner_input){.x = 1}, 30);
    assert_true(runner.feet.x < 29);
    hold(&runner, (qn_runner_input){.x = 1, .y = 1}, 40);
    hold(&runner, NOTHING, 5);
    assert_true(runner.feet.x > 30 && runner.pose == QN_RUNNER_CROUCH);
}

TEST(it_climbs_a_ladder_stands_on_top_and_climbs_down) {
    qn_runner runner = standing_at(20.2F, FLOOR);
    hold(&runner, (qn_runner_input){.y = -1}, 20);
    assert_true(runner.pose == QN_RUNNER_CLIMB && runner.feet.x == 20.5F);
    hold(&runner, (qn_runner_input){.y = -1}, 90);
    assert_true(runner.pose == QN_RUNNER_IDLE && runner.feet.y == 3);
    hold(&runner, (qn_runner_input){.y = 1}, 90);
    assert_true(runner.grounded && runner.feet.y == FLOOR);
}

TEST(it_catches_a_rope_stops_at_the_top_and_jumps_off) {
    qn_runner runner = standing_at(26.5F, FLOOR);
    hold(&runner, (qn_runner_input){.y = -1, .jump = true}, 120);
    hold(&runner, (qn_runner_input){.x = -1}, 30);
    assert_true(runner.pose == QN_RUNNER_CLIMB && runner.feet.y > 3.5F && runner.feet.y < 3.7F);
    hold(&runner, (qn_runner_input){.x = -1, .y = -1, .jump = true}, 20);
    assert_true(runner.pose == QN_RUNNER_JUMP && runner.feet.x < 24.5F);
}

TEST(it_rides_a_lift_that_moves_two_cells_a_tick) {
    qn_obstacle lift = {.box = {{1, 2}, {4, 2.5F}}, .one_way = true};
    qn_space space = SPACE;
    space.obstacles = &lift;
    space.obstacle_count = 1;
    qn_runner runner = qn_runner_at(qn_v2(2.5F, 2));
    for (int32_t i = 0; i < 40; i++) {
        lift.motion = qn_v3(i % 4 < 2 ? 2 : -2, i % 2 == 0 ? 2 : -2, 0);
        lift.box = qn_box_moved(lift.box, lift.motion);
        qn_runner_tick(&runner, &qn_runner_defaults, &space, NOTHING);
        assert_true(runner.grounded && runner.feet.y == lift.box.min.y &&
                    runner.feet.x == lift.box.min.x + 1.5F);
    }
}

TEST(no_input_puts_it_inside_a_solid) {
    qn_rng rng = qn_rng_seed(7);
    for (int32_t run = 0; run < 60; run++) {
        qn_runner runner = standing_at(7 + (float)(run % 22), FLOOR);
        for (int32_t i = 0; i < 200; i++) {
            qn_runner_input input;
            input.x = qn_rng_range(&rng, -1, 1);
            input.y = qn_rng_range(&rng, -1, 1);
            input.jump = qn_rng_one_in(&rng, 2);
            hold(&runner, input, qn_rng_range(&rng, 1, 14));
            assert_true(qn_space_fits(&SPACE, qn_runner_box(&runner, &qn_runner_defaults)));
        }
    }
}

static uint32_t read_nothing(const void *context, qn_cell cell) {
    (void)context;
    (void)cell;
    return 0;
}

/* Whether a jump at some tick gets from one obstacle to another, `gap` on and `drop` down. */
static bool some_jump_crosses(float gap, int32_t drop) {
    const qn_obstacle ledges[] = {{{{-9, -50, 0}, {0, -49, 1}}},
                                  {{{gap, (float)(drop - 50), 0}, {30, (float)(drop - 49), 1}}}};
    const qn_space sky = {
        .read = read_nothing, .flat = true, .obstacles = ledges, .obstacle_count = 2};
    for (int32_t jump_tick = 25; jump_tick < 45; jump_tick++) {
        qn_runner runner = qn_runner_at(qn_v2(-3, -50));
        for (int32_t i = 0; i < 150; i++) {
            qn_runner_tick(&runner, &qn_runner_defaults, &sky,
                           (qn_runner_input){1, 0, i >= jump_tick});
            if (runner.grounded && runner.feet.x > 1) {
                return true;
            }
        }
    }
    return false;
}

TEST(the_stated_reach_is_never_beaten_and_nearly_met) {
    for (int32_t drop = -2; drop <= 10; drop += 2) {
        float reach = qn_runner_reach(&qn_runner_defaults, (float)drop);
        assert_false(some_jump_crosses(reach, drop));
        assert_true(some_jump_crosses(reach - 0.6F, drop));
    }
    assert_true(qn_runner_reach(&qn_runner_defaults, -4) == 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_gathers_speed_and_brakes),
        cmocka_unit_test(the_jump_follows_the_button_up_to_its_stated_height),
        cmocka_unit_test(the_top_of_the_arc_is_softer),
        cmocka_unit_test(a_jump_works_for_a_tenth_of_a_second_after_the_edge),
        cmocka_unit_test(a_jump_pressed_just_before_landing_is_kept),
        cmocka_unit_test(a_head_slips_round_a_corner_but_not_through_a_block),
        cmocka_unit_test(it_drops_into_a_gap_of_one_cell),
        cmocka_unit_test(it_jumps_up_through_a_platform_and_drops_back),
        cmocka_unit_test(it_crawls_under_a_low_roof_and_cannot_stand_there),
        cmocka_unit_test(it_climbs_a_ladder_stands_on_top_and_climbs_down),
        cmocka_unit_test(it_catches_a_rope_stops_at_the_top_and_jumps_off),
        cmocka_unit_test(it_rides_a_lift_that_moves_two_cells_a_tick),
        cmocka_unit_test(no_input_puts_it_inside_a_solid),
        cmocka_unit_test(the_stated_reach_is_never_beaten_and_nearly_met),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
