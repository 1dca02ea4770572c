/* The workshop in a real window, worked by mouse and keys. */
#include "support/window.h"

/* Places in a window of 1280 by 720. The first gear on an empty board lands mid-view. */
static const qn_cell CREATE_BUTTON = {150, 37};
static const qn_cell TEETH_SLIDER = {190, 165};
static const qn_cell TEETH_BOX = {255, 165};
static const qn_cell EXPORT_BUTTON = {1210, 31};
static const qn_cell REPLACE_BUTTON = {725, 390};
static const qn_cell FIRST_GEAR = {768, 345};
static const qn_cell FAR_AWAY = {1050, 200};
static const qn_cell BARE_BOARD = {450, 560};

static void click(test_window *window, qn_cell at) {
    window_click(window, at.x, at.y, MOUSE_LEFT);
}

static void start_drag(test_window *window, qn_cell from, qn_cell to) {
    window_move(window, from.x, from.y);
    window_button(window, MOUSE_LEFT, true);
    window_move(window, to.x, to.y);
}

static void type_teeth(test_window *window, const char *teeth) {
    click(window, TEETH_BOX);
    window_type(window, teeth);
    window_key(window, "Return");
}

static void expect(test_window *window, const char *name, double value) {
    window_wait_number(window, name, value, value);
}

static void create_select_and_edit(test_window *window) {
    click(window, CREATE_BUTTON);
    expect(window, "teeth", 18);
    click(window, BARE_BOARD);
    type_teeth(window, "30"); /* Into the template. */
    click(window, CREATE_BUTTON);
    expect(window, "teeth", 18 + 30);
    expect(window, "meshes", 1);

    click(window, FIRST_GEAR);
    click(window, TEETH_SLIDER);
    window_wait_number(window, "teeth", 50 + 30, 100 + 30);
    window_key(window, "ctrl+z");
    expect(window, "teeth", 18 + 30);
    type_teeth(window, "20");
    expect(window, "teeth", 20 + 30);
    expect(window, "meshes", 1);
}

static void drag_and_delete(test_window *window) {
    start_drag(window, FIRST_GEAR, FAR_AWAY);
    expect(window, "meshes", 0);
    window_move(window, FIRST_GEAR.x + 4, FIRST_GEAR.y + 4);
    expect(window, "meshes", 1);
    window_key(window, "space");
    window_button(window, MOUSE_LEFT, false);
    expect(window, "teeth", 30);

    window_key(window, "ctrl+z");
    expect(window, "gears", 2);
    click(window, FIRST_GEAR);
    window_key(window, "w");
    window_key(window, "Delete"); /* The template cannot be removed. */
    click(window, FIRST_GEAR);
    expect(window, "gears", 2);
    window_key(window, "Delete");
    expect(window, "gears", 1);
}

/* A dialog takes a frame to come and one to go, and each move of the pointer waits for a frame. */
static void accept_suggested_file(test_window *window) {
    window_move(window, FAR_AWAY.x, FAR_AWAY.y);
    window_key(window, "Return");
    window_move(window, FIRST_GEAR.x, FIRST_GEAR.y);
    window_move(window, BARE_BOARD.x, BARE_BOARD.y);
}

static void save_export_and_open(test_window *window) {
    window_key(window, "ctrl+s");
    accept_suggested_file(window);
    click(window, EXPORT_BUTTON);
    accept_suggested_file(window);
    click(window, CREATE_BUTTON);
    expect(window, "gears", 2);
    window_key(window, "ctrl+o");
    accept_suggested_file(window);
    expect(window, "gears", 2); /* It asks before it replaces unsaved work. */
    click(window, REPLACE_BUTTON);
    expect(window, "gears", 1);
}

TEST(a_gear_is_created_selected_edited_dragged_and_deleted) {
    test_window *window =
        window_open((window_desc){"play gears --set machine=empty --frozen --record work.replay",
                                  .width = 1280, .height = 720});
    create_select_and_edit(window);
    drag_and_delete(window);
    save_export_and_open(window);
    window_step(window, 1);
    assert_int_equal(window_close(window).status, 0);

    assert_contains(run_quoin("play gears --replay work.replay --headless --report").out,
                    "\"teeth\": 30");
    assert_contains(run_quoin("play gears --level machine.json --headless --ticks 1 --report").out,
                    "\"teeth\": 30");
    assert_int_equal(
        run_quoin("gear --teeth 30 --module 3 --backlash 0.125 --bore 8 -o same.stl").status, 0);
    assert_int_equal(run_command("cmp gear-30.stl same.stl").status, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_gear_is_created_selected_edited_dragged_and_deleted)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
