#include "support/support.h"

#include <quoin/timing.h>

#include <string.h>

TEST(timers_fire_on_their_ticks) {
    qn_timer once = qn_timer_after(qn_ticks(0.1F));
    qn_timer repeating = qn_timer_every(4);
    for (int32_t tick = 1; tick <= 20; tick++) {
        assert_int_equal(qn_timer_tick(&once), tick == 6);
        assert_int_equal(qn_timer_running(&once), tick < 6);
        assert_int_equal(qn_timer_tick(&repeating), tick % 4 == 0);
    }
}

TEST(every_easing_runs_from_zero_to_one_without_a_jump) {
    for (qn_easing easing = 0; easing < QN_EASE_COUNT; easing++) {
        assert_true(qn_ease(easing, -1) == 0 && qn_ease(easing, 2) == 1);
        for (int32_t i = 0; i < 1000; i++) {
            assert_float_equal(qn_ease(easing, (float)i / 1000),
                               qn_ease(easing, (float)(i + 1) / 1000), 0.02F);
        }
    }
}

TEST(a_tween_arrives_once_and_stays) {
    qn_tween tween = qn_tween_start(10, 20, 5, QN_EASE_LINEAR);
    for (int32_t tick = 1; tick <= 5; tick++) {
        assert_false(qn_tween_done(&tween));
        assert_int_equal(qn_tween_tick(&tween), tick == 5);
        assert_float_equal(qn_tween_value(&tween), (float)(10 + 2 * tick), 1e-5F);
        assert_float_equal(qn_tween_blend(&tween, 0.5F), (float)(9 + 2 * tick), 1e-5F);
    }
    assert_false(qn_tween_tick(&tween));
    assert_true(qn_tween_done(&tween) && qn_tween_blend(&tween, 0) == 20);
}

static void note(char *log, char event) {
    log[strlen(log)] = event;
}

static void note_enter(void *log) {
    note(log, '(');
}

static void note_leave(void *log) {
    note(log, ')');
}

static int32_t wait_two_ticks(void *log, int32_t ticks) {
    note(log, 'a');
    return ticks == 1 ? 1 : 0;
}

static int32_t go_straight_back(void *log, int32_t ticks) {
    (void)ticks;
    note(log, 'b');
    return 0;
}

TEST(a_machine_enters_ticks_and_leaves_in_order) {
    const qn_machine_state states[] = {{"a", note_enter, wait_two_ticks, note_leave},
                                       {"b", note_enter, go_straight_back, note_leave}};
    qn_machine machine = {0};
    char log[32] = "";
    for (int32_t tick = 0; tick < 4; tick++) {
        qn_machine_tick(&machine, states, log);
    }
    qn_machine_switch(&machine, states, 0, log);
    qn_machine_switch(&machine, states, 1, log);
    assert_string_equal(log, "(aa)(b)(a)");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(timers_fire_on_their_ticks),
        cmocka_unit_test(every_easing_runs_from_zero_to_one_without_a_jump),
        cmocka_unit_test(a_tween_arrives_once_and_stays),
        cmocka_unit_test(a_machine_enters_ticks_and_leaves_in_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
