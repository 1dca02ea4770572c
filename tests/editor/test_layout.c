/* The editor on a keyboard that has Z and Y the other way round. */
#include "support/window.h"

/* X key codes, named for what a US keyboard has in that place. */
#define US_Y "29"
#define US_Z "52"

TEST(shortcuts_and_typing_go_by_layout_on_a_german_keyboard) {
    test_window *window = window_open(
        (window_desc){"edit platformer --seed 1", .width = 960, .height = 540, .layout = "de"});
    const qn_path unedited = qn_path_format("%s", window_text(window, "hash"));
    window_key(window, "ctrl+a");
    window_key(window, "Delete");
    const qn_path edited = qn_path_format("%s", window_text(window, "hash"));
    assert_string_not_equal(edited.text, unedited.text);
    window_key(window, "ctrl+" US_Y);
    assert_string_equal(window_text(window, "hash"), unedited.text);
    window_key(window, "ctrl+" US_Z);
    assert_string_equal(window_text(window, "hash"), edited.text);
    window_key(window, "ctrl+" US_Y);

    window_key(window, "ctrl+s");
    window_wait_text(window, "editor", "choose_file");
    window_key(window, US_Y);
    window_key(window, US_Z);
    window_key(window, "Return");
    window_wait_contains(window, "message", "Saved zy.json");
    assert_int_equal(window_close(window).status, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shortcuts_and_typing_go_by_layout_on_a_german_keyboard)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
