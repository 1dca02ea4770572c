/* `quoin run`, in a real window, on a game whose source is edited as it plays. */
#include "support/screen.h"
#include "support/window.h"

#include <string.h>

/* The timeline's track in a window of this size. */
enum { WIDTH = 1280, HEIGHT = 720, TRACK_LEFT = 6, TRACK_RIGHT = WIDTH - 6, TRACK_Y = 670 };
enum { FIELD_X = 1180, FIELD_Y = 700, GRAPH_TOP = 594, GRAPH_BOTTOM = 652, NEAR = 12 };

static void edit(const char *script) {
    assert_int_equal(run_command("sed -i '%s' walker/main.c", script).status, 0);
}

static void edit_and_await(test_window *window, const char *script) {
    const double next = window_number(window, "build") + 1;
    edit(script);
    window_wait_number(window, "build", next, next);
}

static void write_project(const char *source) {
    scratch_file("walker/CMakeLists.txt", "cmake_minimum_required(VERSION 3.21)\n"
                                          "project(walker VERSION 0.1.0 LANGUAGES C)\n"
                                          "find_package(Quoin 0.1 REQUIRED)\n"
                                          "quoin_add_game(walker main.c)\n");
    run_command("rm -rf config; cp '%s' walker/main.c", source_path(source).text);
}

static test_window *run_project(const char *options) {
    const qn_path arguments = qn_path_format("run walker --frozen --renderer cpu %s", options);
    return window_open((window_desc){arguments.text, .width = WIDTH, .height = HEIGHT});
}

static test_window *run_walker(const char *first_edit, const char *options) {
    write_project("tests/live/walker.c.in");
    edit(first_edit);
    return run_project(options);
}

static void assert_at(test_window *window, int32_t tick, int32_t x) {
    assert_int_equal(window_number(window, "tick"), tick);
    assert_int_equal(window_number(window, "x"), x);
}

static int32_t track_x(int32_t tick, int32_t end) {
    return TRACK_LEFT + (TRACK_RIGHT - TRACK_LEFT) * tick / end;
}

static void seek(test_window *window, int32_t tick, int32_t end) {
    window_click(window, track_x(tick, end), TRACK_Y, MOUSE_LEFT);
    window_wait_number(window, "tick", tick, tick);
}

static bool has_line_near(const qn_image *picture, int32_t x, int32_t y) {
    bool found = false;
    for (int32_t row = y - NEAR; row <= y + NEAR; row++) {
        const qn_color pixel = picture->pixels[row * picture->width + x];
        found |= pixel.r > 160 && pixel.g > 120 && pixel.b < 110;
    }
    return found;
}

static bool has_graph(const qn_image *picture) {
    return has_line_near(picture, 60, GRAPH_BOTTOM) &&
           has_line_near(picture, WIDTH - 60, GRAPH_TOP);
}

static void await_graph(test_window *window) {
    qn_image picture = window_screenshot(window);
    for (double began = qn_clock_seconds(); !has_graph(&picture);) {
        assert_true(keep_polling(began));
        qn_image_free(&picture);
        picture = window_screenshot(window);
    }
    qn_image_free(&picture);
}

TEST(a_number_a_new_field_and_a_syntax_error) {
    test_window *window = run_walker("", "");
    window_step(window, 5);
    edit_and_await(window, "s/STEP 1/STEP 10/; s/0xff0000/0x00ff00/");
    window_wait_pixel(window, WIDTH / 2, HEIGHT / 2, 0x00ff00);
    assert_at(window, 5, 5);
    window_step(window, 2);
    assert_at(window, 7, 25);

    edit_and_await(window, "s|/. new member ./|int32_t lives;|;"
                           "s|/. new row ./|QN_FIELD(walker, lives, .initial = 3),|;"
                           "s|/. in report ./|qn_report_int(out, \"lives\", game->lives);|");
    assert_at(window, 7, 25);
    assert_int_equal(window_number(window, "lives"), 3);

    edit("s|/. in tick ./|game->x = ;|");
    window_wait_contains(window, "code_error", "main.c:22:");
    window_step(window, 1);
    assert_at(window, 8, 35);
    edit_and_await(window, "s|game->x = ;||; s/initial = 1/initial = 2/");
    assert_string_equal(window_text(window, "code_error"), "");
    window_step(window, 1);
    assert_at(window, 9, 55);
    assert_int_equal(window_close(window).status, 0);
}

TEST(state_that_is_not_described_is_played_again_and_edits_are_kept) {
    test_window *window = run_walker("/state_fields/d", "");
    window_hold(window, "space", 2, 2);
    const double blank = window_number(window, "cells");
    window_key(window, "Tab");
    window_key(window, "b");
    window_click(window, WIDTH / 2, HEIGHT / 2, MOUSE_LEFT);
    window_wait_number(window, "unsaved", 1, 1);
    const double painted = window_number(window, "cells");
    assert_true(painted != blank);

    edit_and_await(window, "s/0xff0000/0x00ff00/");
    assert_at(window, 4, 4);
    edit_and_await(window, "s|/. new member ./|int32_t lives;|; s/STEP 1/STEP 10/");
    assert_contains(window_text(window, "message"), "played again");
    assert_at(window, 4, 40);
    assert_int_equal(window_number(window, "presses"), 1);
    assert_string_equal(window_text(window, "editor"), "open");
    assert_true(window_number(window, "cells") == painted);
    assert_int_equal(window_number(window, "unsaved"), 1);
    window_key(window, "ctrl+z");
    window_wait_number(window, "cells", blank, blank);
    window_kill(window);
}

TEST(a_crash_or_an_endless_loop_stops_before_its_tick_until_it_is_fixed) {
    test_window *window =
        run_walker("s|/. in tick ./|if (game->x == 40) *(volatile int *)0 = 1;|", "");
    window_key(window, "F5");
    window_wait_text(window, "code_error", "A crash in tick, at main.c:22");
    assert_at(window, 39, 39);
    edit("s|if (game->x == 40).*|while (game->x == 50) {}|");
    window_wait_text(window, "code_error", "An endless loop in tick, at main.c:22");
    assert_at(window, 49, 49);

    edit("s|while (game.*||; s|/. in start ./|volatile int n = 0; start(state, sim); n++;|");
    window_wait_contains(window, "code_error", "A crash in start, at main.c:3");
    edit("s|volatile int n.*||; s|/. in draw ./|*(volatile int *)0 = 3;|");
    window_wait_text(window, "code_error", "A crash in draw, at main.c:27");
    edit("s|.(volatile int .)0 = 3;||");
    window_wait_number(window, "tick", 60, INFINITY);
    assert_string_equal(window_text(window, "code_error"), "");
    assert_int_equal(window_close(window).status, 0);
}

TEST(several_players_outlast_a_new_build_and_take_over_together) {
    test_window *window = run_walker(
        "s|.no_title = true,|& .players = {QN_UP_TO(2)},|;"
        "s|/. in tick ./|QN_EACH_PLAYER(p, sim) game->presses += 10 * p * qn_pressed(sim, 0);|",
        "--players 2");
    window_hold(window, "slash", 2, 8);
    assert_int_equal(window_number(window, "presses"), 11);
    edit_and_await(window, "s/STEP 1/STEP 10/");
    seek(window, 5, 10);
    window_key(window, "F4");
    window_key(window, "slash");
    window_wait_number(window, "presses", 22, 22);
    window_key(window, "space");
    window_wait_number(window, "presses", 23, 23);
    assert_int_equal(window_number(window, "players"), 2);
    assert_int_equal(window_close(window).status, 0);
}

TEST(a_replay_is_dragged_through_looped_and_taken_over) {
    window_close(run_walker("", ""));
    assert_int_equal(run_quoin("run walker --headless --ticks 100 --record walk.replay").status, 0);
    test_window *window = run_walker("", "--replay walk.replay");
    seek(window, 70, 100);
    assert_at(window, 70, 70);
    window_key(window, "F8");
    seek(window, 50, 100);
    window_key(window, "F8");
    window_wait_number(window, "tick", 60, 70);
    window_wait_number(window, "tick", 50, 59);

    /* The loop starts from the state that the old code left at tick 50. */
    window_key(window, "F5");
    edit_and_await(window, "s/STEP 1/STEP 10/");
    assert_at(window, 50, 50);
    window_step(window, 3);
    assert_at(window, 53, 80);
    seek(window, 40, 100);
    assert_at(window, 40, 130); /* Ten ticks on from the state that was kept at tick 30. */

    /* The graph of x rises through the loop from corner to corner. */
    window_click(window, FIELD_X, FIELD_Y, MOUSE_LEFT);
    window_key(window, "Down");
    window_key(window, "Return");
    await_graph(window);
    assert_at(window, 40, 130);

    window_key(window, "F4");
    window_wait_number(window, "ticks_ahead", 0, 0);
    window_key(window, "space");
    window_wait_number(window, "presses", 1, 1);
    window_wait_number(window, "tick", 130, INFINITY);
    window_key_down(window, "BackSpace");
    window_wait_number(window, "tick", 0, 60);
    assert_int_equal(window_close(window).status, 0);
}

TEST(the_timeline_leaves_the_foot_of_the_game_clear_in_plain_play) {
    enum { GAME = 0xff0000, PLAYED = 0x3a4463, X = WIDTH / 3 };
    test_window *window = run_walker("", "");
    window_step(window, 5);
    window_wait_pixel(window, X, TRACK_Y, PLAYED);
    window_key(window, "F5");
    window_wait_pixel(window, X, TRACK_Y, GAME);
    window_move(window, X, FIELD_Y);
    window_wait_ticks(window, 2);
    window_wait_pixel(window, X, TRACK_Y, GAME);
    window_move(window, X, HEIGHT - 1);
    window_wait_pixel(window, X, TRACK_Y, PLAYED);
    window_move(window, X, HEIGHT / 2);
    window_wait_pixel(window, X, TRACK_Y, GAME);
    assert_int_equal(window_close(window).status, 0);
}

TEST(a_misuse_that_a_new_build_still_has_is_told_again) {
    static const char TOLD[] = "quoin: qn_sim_show_screen";
    test_window *window = run_walker("s|/. in tick ./|qn_sim_show_screen(sim, 3);|", "");
    window_step(window, 1);
    edit_and_await(window, "s/STEP 1/STEP 10/");
    window_step(window, 1);
    const command_result result = window_close(window);
    assert_contains(result.err, TOLD);
    assert_contains(strstr(result.err, TOLD) + 1, TOLD);
}

TEST(a_folder_that_does_not_build_says_why) {
    command_result result = run_quoin("run nowhere");
    assert_int_equal(result.status, 1);
    assert_contains(result.err, "nowhere: has no CMakeLists.txt");
    assert_int_equal(run_quoin("run").status, 2);
    write_project("tests/live/walker.c.in");
    edit("s|/. in tick ./|game->x = ;|");
    result = run_quoin("run walker");
    assert_int_equal(result.status, 1);
    assert_contains(result.err, "main.c:22:");
}

/* Where the dot of hopper.c.in is in the window. */
enum { HOPPER_STEP = 8, HOPPER_Y = 144 };

static int32_t hopper_x(int32_t tick) {
    return 16 + HOPPER_STEP * tick;
}

static void await_mark(test_window *window, int32_t tick, int32_t end, uint32_t color) {
    window_wait_pixel(window, track_x(tick, end), TRACK_Y, color);
}

TEST(the_timeline_has_marks_and_trails_and_graphs_any_field) {
    enum { END = 150, RED = 0xff6b6b, GREEN = 0x6fdc8c, VIOLET = 0xc39bff, GOLD = 0xffc857 };
    enum { BLUE = 0x53b7ff, GROUND = 0x000080, LIVE_X = 1240, TABS_Y = 72, PAGE_X = 1200 };
    enum { PICK_Y = 108, TALLY_Y = 165, FROM_Y = 194, NUMBER_Y = 227 };
    write_project("tests/live/hopper.c.in");
    assert_int_equal(run_quoin("run walker --headless --ticks %d --record hop.replay", END).status,
                     0);
    test_window *window = run_project("--replay hop.replay");
    await_mark(window, 20, END, RED);
    await_mark(window, 80 + QN_FADE_TICKS - 1, END, GREEN);

    seek(window, 30, END);
    window_key(window, "F8");
    seek(window, 70, END);
    window_key(window, "F8");
    window_wait_pixel(window, hopper_x(60), HOPPER_Y, GOLD);
    window_wait_pixel(window, hopper_x(75), HOPPER_Y, GROUND);
    seek(window, 45, END);
    edit_and_await(window, "s/FALL 0/FALL 1/");
    await_mark(window, 45, END, VIOLET);
    window_wait_pixel(window, hopper_x(60), HOPPER_Y + 20 * HOPPER_STEP, GOLD);
    qn_image picture = window_screenshot(window);
    const qn_color earlier = picture.pixels[HOPPER_Y * WIDTH + hopper_x(60)];
    assert_true(earlier.r > 160 && earlier.g > 160 && earlier.b > 200);
    qn_image_free(&picture);

    /* A number that the bar's own list does not reach. */
    window_key(window, "Tab");
    window_click(window, LIVE_X, TABS_Y, MOUSE_LEFT);
    window_click(window, PAGE_X, PICK_Y, MOUSE_LEFT);
    window_click(window, PAGE_X, TALLY_Y, MOUSE_LEFT);
    window_click(window, PAGE_X, FROM_Y, MOUSE_LEFT);
    window_type(window, "584");
    window_key(window, "Return");
    window_click(window, PAGE_X, NUMBER_Y, MOUSE_LEFT);
    window_key(window, "Tab");
    await_graph(window);

    seek(window, 30, END);
    window_key(window, "Tab");
    window_click(window, WIDTH / 2, HEIGHT / 2, MOUSE_LEFT);
    window_wait_number(window, "ticks_ahead", 0, 0);
    window_key(window, "Tab");
    window_wait_number(window, "tick", 40, INFINITY);
    window_step(window, 1);
    await_mark(window, 30, (int32_t)window_number(window, "tick"), BLUE);
    assert_int_equal(window_close(window).status, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_number_a_new_field_and_a_syntax_error),
        cmocka_unit_test(state_that_is_not_described_is_played_again_and_edits_are_kept),
        cmocka_unit_test(a_crash_or_an_endless_loop_stops_before_its_tick_until_it_is_fixed),
        cmocka_unit_test(several_players_outlast_a_new_build_and_take_over_together),
        cmocka_unit_test(a_replay_is_dragged_through_looped_and_taken_over),
        cmocka_unit_test(the_timeline_leaves_the_foot_of_the_game_clear_in_plain_play),
        cmocka_unit_test(a_misuse_that_a_new_build_still_has_is_told_again),
        cmocka_unit_test(a_folder_that_does_not_build_says_why),
        cmocka_unit_test(the_timeline_has_marks_and_trails_and_graphs_any_field),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
