/* A form worked by pointer and keys. */
#include "ui/desk.h"

#include <string.h>

/* The form is at the top left and 280 wide. Controls span x 114 to 268, and rows are 32 apart. */
enum { BUTTON, CHECK, SLIDER, NUMBER, FIELD, CHOICE, COLOR, LIST, CONTROL_X = 200 };

static float row(int32_t index) {
    return (float)(25 + 32 * index);
}

static struct form {
    bool navigable, disabled, in_dialog, names, hides_number;
    int32_t presses, commits, saved_number, number, choice, listed;
    bool checked;
    float volume;
    char name[16];
    qn_color color;
} form;

static void build_form(qn_ui *ui) {
    static const char *const options[] = {"a", "b", "c", "d", "e", "f", "g", "h"};
    qn_ui_begin_panel(ui, "form", &(qn_panel){.navigable = form.navigable});
    qn_ui_enable(ui, !form.disabled);
    form.presses += qn_ui_button(ui, "Go");
    qn_ui_tooltip(ui, "Goes");
    qn_ui_check(ui, "Check", &form.checked);
    qn_ui_slider(ui, "Volume", &form.volume, (qn_ui_range){0, 1});
    form.commits += qn_ui_committed(ui);
    if (!form.hides_number || !form.checked) {
        qn_ui_number_int(ui, "Number", &form.number, (qn_ui_range){-5, 500});
        form.commits += qn_ui_committed(ui);
    }
    if (form.names) {
        qn_ui_focus_next(ui);
        form.names = false;
    }
    qn_ui_field(ui, "Name", form.name, sizeof form.name);
    form.commits += qn_ui_committed(ui);
    qn_ui_choice(ui, "Choice", &form.choice, options, 3);
    qn_ui_color(ui, "Colour", &form.color, false);
    form.commits += qn_ui_committed(ui);
    qn_ui_list(ui, "list", &form.listed, options, QN_COUNT(options), 3);
    qn_ui_end_panel(ui);
    const qn_ui_input *left = qn_ui_input_of(ui);
    if (!qn_ui_has_keyboard(ui) && left->key_count > 0 && left->keys[0].key == QN_UI_KEY_SAVE) {
        form.saved_number = form.number;
    }
    if (form.in_dialog) {
        qn_ui_begin_dialog(ui, "Sure?", 0);
        form.in_dialog = !qn_ui_button(ui, "Yes");
        form.presses += qn_ui_button(ui, "Discard");
        form.in_dialog &= !qn_ui_end_dialog(ui);
    }
}

static void start(struct form values) {
    form = values;
    desk_start(build_form, 1.25F);
}

TEST(a_button_fires_when_pressed_and_released_on_it) {
    start((struct form){0});
    desk_press(100, row(BUTTON));
    assert_int_equal(form.presses, 0);
    desk_release();
    assert_int_equal(form.presses, 1);
    desk_press(100, row(BUTTON));
    desk_point(500, 400);
    assert_true(qn_ui_has_pointer(desk_ui()));
    desk_release();
    desk_press(500, 400);
    assert_false(qn_ui_has_pointer(desk_ui()));
    desk_point(100, row(BUTTON));
    desk_release();
    form.disabled = true;
    desk_click(100, row(BUTTON));
    assert_int_equal(form.presses, 1);
}

TEST(a_drag_changes_at_once_and_commits_once) {
    start((struct form){.number = 10});
    desk_press(150, row(SLIDER));
    assert_true(form.volume > 0.2F && form.volume < 0.4F);
    desk_point(600, 400);
    assert_float_equal(form.volume, 1, 0);
    assert_int_equal(form.commits, 0);
    desk_release();
    assert_int_equal(form.commits, 1);

    desk_press(CONTROL_X, row(NUMBER));
    desk_point(CONTROL_X + 30, row(NUMBER));
    desk_release();
    assert_int_equal(form.number, 20);
    assert_int_equal(form.commits, 2);
    assert_false(qn_ui_has_keyboard(desk_ui()));
}

TEST(a_typed_number_is_limited_and_nonsense_is_ignored) {
    const struct {
        const char *typed;
        int32_t result;
    } cases[] = {{"42", 42}, {"9999", 500}, {"-1e9", -5}, {"7,6", 8}, {"nan", 8}, {"3 apples", 8}};
    start((struct form){0});
    for (int32_t i = 0; i < QN_COUNT(cases); i++) {
        desk_wait(1);
        desk_click(CONTROL_X, row(NUMBER));
        desk_type(cases[i].typed);
        desk_key(QN_UI_KEY_ACCEPT);
        assert_int_equal(form.number, cases[i].result);
    }
    desk_wait(1);
    desk_click(CONTROL_X, row(NUMBER));
    desk_type("77");
    desk_click(CONTROL_X, row(FIELD));
    assert_int_equal(form.number, 77);
    assert_int_equal(form.commits, 5);
    desk_wait(0);
    desk_type("next");
    assert_string_equal(form.name, "next");
}

TEST(a_number_or_a_colour_that_is_only_clicked_keeps_what_the_program_gave_it_since) {
    start((struct form){.number = 1});
    desk_click(CONTROL_X, row(NUMBER));
    form.number = 2;
    desk_click(CONTROL_X, row(COLOR));
    form.color = qn_rgb(0x123456);
    desk_click(CONTROL_X, row(BUTTON));
    assert_int_equal(form.number, 2);
    assert_int_equal(form.color.g, 0x34);
    assert_int_equal(form.commits, 0);
}

TEST(showing_a_float_that_is_not_finite_leaves_it_so) {
    start((struct form){.volume = INFINITY});
    assert_true(isinf(form.volume));
    start((struct form){.volume = NAN});
    assert_true(isnan(form.volume));
    assert_int_equal(form.commits, 0);
    desk_click(CONTROL_X, row(SLIDER));
    assert_true(form.volume > 0 && form.volume < 1);
}

TEST(a_field_edits_whole_characters_with_selection_and_clipboard) {
    start((struct form){.name = "two café"});
    desk_click(260, row(FIELD));
    assert_true(qn_ui_has_keyboard(desk_ui()));
    desk_key(QN_UI_KEY_BACKSPACE);
    assert_string_equal(form.name, "two caf");
    desk_keys(
        (const qn_ui_keystroke[]){
            {QN_UI_KEY_LEFT, true, true}, {QN_UI_KEY_CUT}, {QN_UI_KEY_HOME}, {QN_UI_KEY_PASTE}},
        4);
    assert_string_equal(desk_clipboard(), "caf");
    assert_string_equal(form.name, "caftwo ");
    desk_type("€€€€");
    assert_string_equal(form.name, "caf€€two ");
    desk_key(QN_UI_KEY_CANCEL);
    assert_string_equal(form.name, "two café");
    assert_true(qn_ui_has_keyboard(desk_ui()));
    assert_int_equal(form.commits, 0);

    desk_wait(1);
    assert_false(qn_ui_has_keyboard(desk_ui()));
    desk_click(128, row(FIELD));
    desk_click(128, row(FIELD));
    memcpy(desk_clipboard(), "one\r\nmore", sizeof "one\r\nmore");
    desk_key(QN_UI_KEY_PASTE);
    desk_click(500, 400);
    assert_string_equal(form.name, "one café");
    assert_int_equal(form.commits, 1);
}

TEST(tab_goes_from_field_to_field) {
    start((struct form){.name = "old"});
    desk_click(CONTROL_X, row(NUMBER));
    desk_type("3");
    desk_key(QN_UI_KEY_TAB);
    desk_type("new");
    assert_int_equal(form.number, 3);
    assert_string_equal(form.name, "new");
}

TEST(a_drop_down_covers_what_is_under_it) {
    start((struct form){0});
    desk_click(CONTROL_X, row(CHOICE));
    desk_click(CONTROL_X, row(CHOICE) + 13 + 6 + 2.5F * 24);
    desk_wait(1);
    assert_int_equal(form.choice, 2);
    assert_int_equal(form.listed, 0);

    desk_click(CONTROL_X, row(CHOICE));
    desk_click(100, row(BUTTON));
    desk_wait(1);
    assert_int_equal(form.presses, 0);
    assert_false(qn_ui_has_keyboard(desk_ui()));
}

TEST(a_finger_scrolls_a_list_and_picks_nothing_on_the_way) {
    start((struct form){0});
    desk_click(CONTROL_X, row(LIST));
    const int32_t at_top = form.listed;
    desk_use_finger();
    desk_press(CONTROL_X, row(LIST + 1) + 20);
    const int32_t pressed = form.listed;
    desk_point(CONTROL_X, row(LIST));
    desk_release();
    assert_int_equal(form.listed, pressed);
    desk_wait(1);
    desk_click(CONTROL_X, row(LIST));
    assert_int_equal(form.listed, at_top + 2);
}

TEST(a_list_scrolls_with_the_wheel_and_its_bar) {
    start((struct form){0});
    desk_point(100, row(LIST));
    desk_wheel(-1);
    desk_click(100, row(LIST));
    assert_int_equal(form.listed, 2);
    desk_press(262, row(LIST) + 30);
    desk_point(262, 470);
    desk_release();
    desk_click(100, row(LIST) + 2 * 24);
    assert_int_equal(form.listed, 7);
}

TEST(a_colour_is_typed_or_picked_and_black_keeps_its_hue) {
    start((struct form){.color = {1, 2, 3, 77}});
    desk_click(220, row(COLOR));
    desk_type("00ff00");
    desk_key(QN_UI_KEY_ACCEPT);
    assert_memory_equal(&form.color, (&(qn_color){0, 255, 0, 77}), sizeof(qn_color));
    desk_click(130, row(COLOR));
    desk_press(100, row(COLOR) + 60);
    desk_point(0, 479);
    assert_memory_equal(&form.color, (&(qn_color){0, 0, 0, 77}), sizeof(qn_color));
    desk_point(600, 0);
    desk_release();
    assert_memory_equal(&form.color, (&(qn_color){0, 255, 0, 77}), sizeof(qn_color));
    assert_int_equal(form.commits, 2);
}

TEST(a_menu_follows_keys_even_when_they_come_together) {
    const qn_ui_keystroke strokes[] = {{QN_UI_KEY_ACCEPT}, {QN_UI_KEY_DOWN},  {QN_UI_KEY_ACCEPT},
                                       {QN_UI_KEY_DOWN},   {QN_UI_KEY_RIGHT}, {QN_UI_KEY_RIGHT}};
    for (int32_t navigable = 0; navigable <= 1; navigable++) {
        start((struct form){.navigable = navigable});
        desk_keys(strokes, QN_COUNT(strokes));
        for (int32_t i = 1; i < QN_COUNT(strokes); i++) {
            desk_wait(0);
        }
        assert_int_equal(form.presses, navigable);
        assert_int_equal(form.checked, navigable);
        assert_float_equal(form.volume, 0.1F * (float)navigable, 1e-6);
    }
}

static qn_rect choice_row;

static void build_menu(qn_ui *ui) {
    static const char *const options[] = {"a", "a much longer one", "c", "d"};
    qn_ui_begin_panel(ui, "menu", &(qn_panel){.navigable = true, .menu = true});
    qn_ui_choice(ui, "Choice", &form.choice, options, QN_COUNT(options));
    choice_row = qn_ui_last_rect(ui);
    qn_ui_end_panel(ui);
}

TEST(a_choice_in_a_menu_has_an_arrow_that_goes_back_and_keeps_its_place) {
    form = (struct form){0};
    desk_start(build_menu, 1);
    const qn_rect line = choice_row;
    const float y = qn_rect_centre(line).y;
    int32_t from_right = 0;
    do {
        from_right += 10;
        assert_true((float)from_right < line.w);
        form.choice = 0;
        desk_click(line.x + line.w - (float)from_right, y);
    } while (form.choice == 1);
    for (int32_t expected = 3; expected >= 0; expected--) {
        assert_int_equal(form.choice, expected);
        desk_click(line.x + line.w - (float)from_right, y);
    }
    desk_key(QN_UI_KEY_ACCEPT);
    assert_int_equal(form.choice, 0);
}

TEST(a_dialog_shuts_out_the_rest) {
    start((struct form){.navigable = true, .in_dialog = true});
    desk_click(100, row(BUTTON));
    assert_true(qn_ui_has_keyboard(desk_ui()) && qn_ui_has_pointer(desk_ui()));
    desk_key(QN_UI_KEY_ACCEPT);
    assert_false(form.in_dialog);
    form.in_dialog = true;
    desk_wait(1);
    desk_key(QN_UI_KEY_CANCEL);
    assert_false(form.in_dialog);
    assert_int_equal(form.presses, 0);
}

TEST(the_pointer_does_not_change_what_enter_does_in_a_dialog) {
    start((struct form){.in_dialog = true});
    for (int32_t y = DESK_HEIGHT / 2; y < DESK_HEIGHT; y += 4) {
        desk_point(DESK_WIDTH / 2.0F, (float)y);
    }
    desk_key(QN_UI_KEY_ACCEPT);
    assert_false(form.in_dialog);
    assert_int_equal(form.presses, 0);
}

static bool looks_the_same_after(double seconds) {
    qn_image before = desk_picture();
    desk_wait(seconds);
    qn_image after = desk_picture();
    bool same = image_psnr(&before, &after) > 60;
    qn_image_free(&before);
    qn_image_free(&after);
    return same;
}

TEST(a_tooltip_waits_and_nothing_is_allocated) {
    start((struct form){0});
    desk_point(100, row(BUTTON));
    assert_true(looks_the_same_after(0.1));
    assert_false(looks_the_same_after(1));
    uint64_t before = qn_allocation_count();
    desk_wait(1);
    assert_int_equal(qn_allocation_count(), before);
}

static int32_t last_pressed;

static void build_long_panel(qn_ui *ui) {
    qn_ui_begin_panel(ui, "long",
                      &(qn_panel){.anchor = QN_TOP_RIGHT, .width = 100, .navigable = true});
    for (int32_t i = 0; i < 40; i++) {
        qn_ui_push_id(ui, i);
        last_pressed = qn_ui_button(ui, "Same") ? i : last_pressed;
        qn_ui_pop_id(ui);
    }
    qn_ui_end_panel(ui);
}

TEST(a_long_panel_scrolls_to_the_focus) {
    desk_start(build_long_panel, 1);
    desk_key(QN_UI_KEY_UP);
    desk_wait(1);
    desk_click(590, DESK_HEIGHT - 12 - 25);
    assert_int_equal(last_pressed, 39);
    desk_wheel(100);
    desk_click(590, row(1));
    assert_int_equal(last_pressed, 1);
}

static void build_anchored(qn_ui *ui) {
    last_pressed += qn_ui_button_at(ui, QN_BOTTOM_RIGHT, qn_v2(10, 10), "Quit");
    qn_ui_label_at(ui, QN_TOP, qn_v2(0, 8), &(qn_text_style){.size = 30}, "Score %d", 100);
    qn_ui_begin_panel(ui, "middle", &(qn_panel){.anchor = QN_CENTRE, .title = "Icons"});
    qn_ui_columns(ui, 8);
    for (qn_ui_icon icon = QN_ICON_POINTER; icon < QN_ICON_COUNT; icon++) {
        qn_ui_tool(ui, icon, NULL, false);
    }
    qn_ui_end_panel(ui);
}

TEST(anchored_panels_are_in_place_from_their_first_frame) {
    last_pressed = 0;
    desk_start(build_anchored, 2);
    assert_true(looks_the_same_after(1));
    desk_click(DESK_WIDTH - 9, DESK_HEIGHT - 11);
    assert_false(qn_ui_has_pointer(desk_ui()));
    desk_click(DESK_WIDTH - 11, DESK_HEIGHT - 11);
    assert_int_equal(last_pressed, 1);
}

static float progress;

static void build_progress(qn_ui *ui) {
    qn_ui_begin_panel(ui, "work", &(qn_panel){0});
    qn_ui_progress(ui, "Done", progress);
    qn_ui_end_panel(ui);
}

TEST(a_progress_bar_fills_and_stops_at_full) {
    progress = 0.5F;
    desk_start(build_progress, 1);
    progress = 1;
    assert_false(looks_the_same_after(1));
    progress = 7;
    assert_true(looks_the_same_after(1));
}

TEST(a_shortcut_or_a_click_comes_after_the_number_being_typed) {
    start((struct form){.hides_number = true});
    desk_click(CONTROL_X, row(NUMBER));
    desk_type("42");
    desk_key(QN_UI_KEY_SAVE);
    desk_wait(1);
    assert_int_equal(form.saved_number, 42);

    desk_click(CONTROL_X, row(NUMBER));
    desk_type("43");
    desk_click(CONTROL_X, row(CHECK));
    desk_wait(1);
    assert_true(form.checked);
    assert_int_equal(form.number, 43);

    desk_click(CONTROL_X, row(CHOICE - 1)); /* It has moved up a row. */
    assert_true(qn_ui_has_keyboard(desk_ui()));
    desk_key(QN_UI_KEY_SAVE);
    desk_wait(1);
    assert_int_equal(form.saved_number, 43);
}

TEST(the_key_that_opens_a_field_is_not_for_it) {
    start((struct form){.name = "Ann"});
    form.names = true;
    desk_type("t");
    assert_string_equal(form.name, "Ann");
    desk_key(QN_UI_KEY_ACCEPT);
    form.names = true;
    desk_key(QN_UI_KEY_ACCEPT);
    desk_type("Bo");
    assert_string_equal(form.name, "Bo");
    desk_key(QN_UI_KEY_UNDO);
    assert_string_equal(form.name, "Ann");
}

TEST(only_typing_changes_a_field_s_text) {
    start((struct form){.name = "two\nlines"});
    desk_click(CONTROL_X, row(FIELD));
    desk_key(QN_UI_KEY_ACCEPT);
    assert_string_equal(form.name, "two\nlines");
    desk_wait(1);
    desk_click(CONTROL_X, row(FIELD));
    desk_key(QN_UI_KEY_CANCEL);
    assert_string_equal(form.name, "two\nlines");
    assert_int_equal(form.commits, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_button_fires_when_pressed_and_released_on_it),
        cmocka_unit_test(a_drag_changes_at_once_and_commits_once),
        cmocka_unit_test(a_typed_number_is_limited_and_nonsense_is_ignored),
        cmocka_unit_test(
            a_number_or_a_colour_that_is_only_clicked_keeps_what_the_program_gave_it_since),
        cmocka_unit_test(showing_a_float_that_is_not_finite_leaves_it_so),
        cmocka_unit_test(a_field_edits_whole_characters_with_selection_and_clipboard),
        cmocka_unit_test(tab_goes_from_field_to_field),
        cmocka_unit_test(a_drop_down_covers_what_is_under_it),
        cmocka_unit_test(a_finger_scrolls_a_list_and_picks_nothing_on_the_way),
        cmocka_unit_test(a_list_scrolls_with_the_wheel_and_its_bar),
        cmocka_unit_test(a_colour_is_typed_or_picked_and_black_keeps_its_hue),
        cmocka_unit_test(a_menu_follows_keys_even_when_they_come_together),
        cmocka_unit_test(a_choice_in_a_menu_has_an_arrow_that_goes_back_and_keeps_its_place),
        cmocka_unit_test(a_dialog_shuts_out_the_rest),
        cmocka_unit_test(the_pointer_does_not_change_what_enter_does_in_a_dialog),
        cmocka_unit_test(a_tooltip_waits_and_nothing_is_allocated),
        cmocka_unit_test(a_long_panel_scrolls_to_the_focus),
        cmocka_unit_test(anchored_panels_are_in_place_from_their_first_frame),
        cmocka_unit_test(a_progress_bar_fills_and_stops_at_full),
        cmocka_unit_test(a_shortcut_or_a_click_comes_after_the_number_being_typed),
        cmocka_unit_test(the_key_that_opens_a_field_is_not_for_it),
        cmocka_unit_test(only_typing_changes_a_field_s_text),
    };
    return cmocka_run_group_tests(tests, NULL, desk_close);
}
