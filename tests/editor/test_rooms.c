/* A world of rooms, and the state of play, worked by hand in a window. */
#include "editor/manor.h"
#include "editor/sitting.h"

#include <quoin/app.h>
#include <quoin/import.h>

#include <string.h>

enum { FIELD_X = 1180, WORDS_Y = 225, FOLLOW_X = 1255, FOLLOW_Y = 231, LIVE_X = 1240, TABS_Y = 72 };
enum { COINS_Y = 133, FRIEND_Y = 165, MOTTO_Y = 225 };
enum { ATTIC_X = 400, ATTIC_Y = 500, HALL_DOOR_X = 345, HALL_DOOR_Y = 190 };

static const char *program;

static void click(test_window *window, int32_t x, int32_t y) {
    window_click(window, x, y, MOUSE_LEFT);
}

static void select_at(test_window *window, int32_t x, int32_t y) {
    window_key(window, "Home");
    sitting_drag(window, "v", (qn_region){{x, y}, {x, y}});
}

static void write_on_sign(test_window *window, const char *words) {
    select_at(window, 4, 2);
    click(window, FIELD_X, WORDS_Y);
    window_type(window, words);
    window_key(window, "Escape");
}

static void follow_door(test_window *window, const char *room) {
    select_at(window, 8, 2);
    click(window, FOLLOW_X, FOLLOW_Y);
    window_wait_text(window, "in_room", room);
}

static void assert_words(const char *file, const char *words) {
    qn_level level = {0};
    qn_error err;
    assert_ok(qn_level_open(&level, &manor_game()->tables, scratch_path(file).text, &err), err);
    assert_string_equal(qn_placement_text(level.tables, &level.placements.items[0], 0), words);
    qn_level_free(&level);
}

static test_window *edit_two_rooms(void) {
    manor_build();
    run_command("cp hall.tmx before.tmx");
    test_window *window = manor_edit(program, "");
    write_on_sign(window, "Wipe your feet");
    follow_door(window, "cellar");
    write_on_sign(window, "Mind your head");
    follow_door(window, "attic");
    return window;
}

TEST(leaving_asks_about_every_room_and_saves_them_all) {
    test_window *window = edit_two_rooms();
    window_key(window, "ctrl+n");
    window_wait_text(window, "editor", "unsaved");
    window_key(window, "Return");
    window_wait_contains(window, "message", "Saved hall.tmx.edits.json; cellar.json");
    assert_int_equal(window_close(window).status, 0);
    assert_words("hall.tmx", "Wipe your feet");
    assert_words("cellar.json", "Mind your head");
    assert_words("attic.json", "");
    assert_int_equal(run_command("cmp hall.tmx before.tmx").status, 0);
}

TEST(every_room_is_recovered_after_a_crash_even_if_its_map_has_changed) {
    test_window *window = edit_two_rooms();
    window_run(window, "until grep -s feet config/*/autosave/*.json && "
                       "grep -s head config/*/autosave/*.json; do sleep 0.05; done");
    window_kill(window);
    run_command("sed -i \"s/x='96'/x='104'/\" hall.tmx");
    window = manor_edit(program, "");
    window_wait_text(window, "editor", "recover");
    window_key(window, "Return");
    window_wait_text(window, "editor", "open");
    window_key(window, "ctrl+s");
    window_wait_contains(window, "message", "Saved hall.tmx.edits.json; cellar.json");
    assert_int_equal(window_close(window).status, 0);
    assert_words("hall.tmx", "Wipe your feet");
    assert_words("cellar.json", "Mind your head");
    assert_null(strstr(run_command("cat hall.tmx.edits.json").out, "chest"));
    assert_string_equal(run_command("ls config/*/autosave | grep 'json$'").out, "");
}

TEST(the_world_view_goes_to_rooms_and_through_doors_and_maps_catch_up) {
    manor_build();
    test_window *window = manor_edit(program, "");
    window_key(window, "o");
    click(window, HALL_DOOR_X, HALL_DOOR_Y);
    window_wait_text(window, "in_room", "cellar");
    window_key(window, "o");
    click(window, ATTIC_X, ATTIC_Y);
    window_wait_text(window, "in_room", "attic");
    scratch_file("hall.tmx.edits.json", "{\"format\": \"quoin-edits\", \"version\": 1, "
                                        "\"game\": \"manor\", \"remembers\": true}");
    window_key(window, "o");
    click(window, HALL_DOOR_X, HALL_DOOR_Y + 80);
    window_wait_contains(window, "message", "Reloaded hall.tmx");
    assert_int_equal(window_close(window).status, 0);
}

TEST(changes_to_live_state_replay) {
    manor_build();
    test_window *window = manor_edit(program, "--record poked.replay");
    click(window, LIVE_X, TABS_Y);
    click(window, FIELD_X, COINS_Y);
    window_type(window, "42");
    window_key(window, "Return");
    click(window, FIELD_X, FRIEND_Y);
    click(window, LEFT + 12 * CELL + CELL / 2, TOP + 2 * CELL + CELL / 2);
    click(window, FIELD_X, MOTTO_Y);
    window_type(window, "Ever onward");
    window_key(window, "Escape");
    window_move(window, LEFT, TOP); /* The field holds the keys until the frame after Escape. */
    window_step(window, 2);
    const qn_path hash = qn_path_format("%s", window_text(window, "hash"));
    assert_int_equal(window_close(window).status, 0);
    const char *report = run_command("'%s' --replay poked.replay --headless --report", program).out;
    assert_contains(report, "\"coins\": 42");
    assert_contains(report, "\"friend\": 3");
    assert_contains(report, "Ever onward");
    assert_contains(report, hash.text);
}

int main(int argc, char **argv) {
    if (argc > 1) {
        return qn_run_from(argc, argv, manor_game(), ".");
    }
    const qn_path self = qn_path_absolute(argv[0]);
    program = self.text;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(leaving_asks_about_every_room_and_saves_them_all),
        cmocka_unit_test(every_room_is_recovered_after_a_crash_even_if_its_map_has_changed),
        cmocka_unit_test(the_world_view_goes_to_rooms_and_through_doors_and_maps_catch_up),
        cmocka_unit_test(changes_to_live_state_replay),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
