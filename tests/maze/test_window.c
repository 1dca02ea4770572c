/* The maze in a real window, played with the mouse and the keys. */
#include "maze/sketch.h"
#include "support/window.h"

static test_window *open_sketch(const char *rows) {
    qn_level level = maze_sketch(rows);
    assert_true(qn_level_save(&level, scratch_path("sketch.json").text, NULL));
    qn_level_free(&level);
    return window_open(
        (window_desc){.arguments = "play maze --level sketch.json", .width = 320, .height = 180});
}

/* Moves the mouse until the player faces `yaw`. A count is a tenth of a degree. */
static void turn_to(test_window *window, double yaw) {
    const double counts_per_radian = 1800 / (double)QN_PI;
    for (int32_t tries = 0; tries < 20 && fabs(window_number(window, "yaw") - yaw) > 0.02;
         tries++) {
        int32_t counts = (int32_t)((window_number(window, "yaw") - yaw) * counts_per_radian);
        window_run(window, "xdotool mousemove_relative -- %d 0", counts);
        window_wait_ticks(window, 4);
    }
    assert_true(fabs(window_number(window, "yaw") - yaw) <= 0.02);
}

TEST(the_mouse_and_keys_turn_jump_a_hole_and_take_the_coin) {
    test_window *window = open_sketch("###\n"
                                      "#@#\n"
                                      "#.#\n"
                                      "#O#\n"
                                      "#.#\n"
                                      "#+#\n"
                                      "#$#\n"
                                      "###\n");
    turn_to(window, QN_PI / 2);
    window_key(window, "v");
    window_wait_text(window, "camera", "third_person");
    window_step(window, 1);
    window_key_down(window, "w");
    window_step(window, 39);
    window_hold(window, "space", 150, 0);
    window_key_up(window, "w");
    assert_int_equal((int32_t)window_number(window, "wins"), 1);
    assert_int_equal((int32_t)window_number(window, "level"), 2);
    assert_int_equal(window_close(window).status, 0);
}

TEST(a_fall_is_game_over_and_enter_leads_to_the_title) {
    test_window *window = open_sketch("######\n"
                                      "#@O.$#\n"
                                      "######\n");
    window_step(window, 1);
    window_hold(window, "w", 150, 0);
    assert_string_equal(window_text(window, "scene"), "game_over");
    window_hold(window, "Return", 45, 0);
    assert_string_equal(window_text(window, "scene"), "title");
    assert_int_equal(window_close(window).status, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_mouse_and_keys_turn_jump_a_hole_and_take_the_coin),
        cmocka_unit_test(a_fall_is_game_over_and_enter_leads_to_the_title),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
