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

static void hold(test_window *window, const char *key, int32_t ticks) {
    window_key_down(window, key);
    window_step(window, ticks);
    window_key_up(window, key);
    window_step(window, 1);
}

static double take_a_drive(const char *hour) {
    qn_path arguments = qn_path_format("play city --seed 1 --set hour=%s", hour);
    test_window *window = window_open((window_desc){.arguments = arguments.text});
    window_step(window, 1);
    assert_string_equal(window_text(window, "driving"), "");
    hold(window, "f", 2);
    assert_string_equal(window_text(window, "driving"), "Meridian");
    double x = window_number(window, "x");
    double y = window_number(window, "y");
    hold(window, "Up", 45);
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

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_is_driven_by_keys_and_the_night_is_darker)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
