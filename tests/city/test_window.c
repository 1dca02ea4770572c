/* The city in a real window, by day and by night. */
#include "support/window.h"

#include <math.h>

static double mean_brightness(test_window *window) {
    qn_image picture = window_screenshot(window);
    double total = 0;
    for (int32_t i = 0; i < picture.width * picture.height; i++) {
        total += picture.pixels[i].r + picture.pixels[i].g + picture.pixels[i].b;
    }
    total /= 3.0 * picture.width * picture.height;
    qn_image_free(&picture);
    return total;
}

static double take_a_drive(const char *hour) {
    qn_path arguments = qn_path_format("play city --seed 1 --frozen --set hour=%s", hour);
    test_window *window = window_open((window_desc){.arguments = arguments.text});
    window_step(window, 1);
    assert_string_equal(window_text(window, "driving"), "");
    window_hold(window, "f", 2, 1);
    assert_string_equal(window_text(window, "driving"), "Meridian");
    double x = window_number(window, "x");
    double y = window_number(window, "y");
    window_hold(window, "Up", 45, 1);
    assert_true(hypot(window_number(window, "x") - x, window_number(window, "y") - y) > 0.5);
    double brightness = mean_brightness(window);
    assert_int_equal(window_close(window).status, 0);
    return brightness;
}

TEST(it_is_driven_by_keys_and_the_night_is_darker) {
    double day = take_a_drive("12");
    double night = take_a_drive("23");
    assert_true(night > 20 && night < 0.75 * day);
}

TEST(the_editor_works_while_driving) {
    test_window *window =
        window_open((window_desc){"play city --seed 1", .width = 1024, .height = 576});
    window_key(window, "f");
    window_wait_text(window, "driving", "Meridian");
    double roads = window_number(window, "road_cells");
    double y = window_number(window, "y");
    window_key(window, "Tab");
    window_click(window, 512, 150, MOUSE_LEFT);
    window_key(window, "r");
    window_wait_number(window, "road_cells", roads + 1, roads + 1);
    window_key(window, "t");
    window_wait_number(window, "road_cells", roads, roads);
    window_key_down(window, "Up");
    window_wait_number(window, "y", 0, y - 0.2);
    window_key_up(window, "Up");
    window_key(window, "ctrl+z");
    window_wait_number(window, "road_cells", roads + 1, roads + 1);
    window_key(window, "ctrl+z");
    window_wait_number(window, "road_cells", roads, roads);
    window_close(window);
}

TEST(progress_is_saved_for_the_next_run) {
    assert_true(qn_folder_create(scratch_path("easy").text, NULL));
    scratch_file("easy/gift.lua", "mission { reward = 123 }");
    test_window *window =
        window_open((window_desc){"play city --seed 1 --set mods=easy --set mission=gift"});
    window_wait_number(window, "wins", 1, 1);
    window_close(window);
    window = window_open((window_desc){"play city --seed 2 --set mods=easy"});
    window_wait_number(window, "cash", 123, 123);
    assert_true(window_number(window, "missions_done") == 1);
    window_close(window);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_is_driven_by_keys_and_the_night_is_darker),
        cmocka_unit_test(progress_is_saved_for_the_next_run),
        cmocka_unit_test(the_editor_works_while_driving),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
