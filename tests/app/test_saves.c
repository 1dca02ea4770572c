/* Saving and loading as a player does it, in a real window, and from the command line. */
#include "app/probe.h"
#include "support/window.h"

#include <stdlib.h>

#define SAVES "config/quoin/probe/saves/"

static test_window *open_probe(const char *arguments, const char *environment) {
    return window_open((window_desc){arguments, probe_program(), .environment = environment});
}

static int fresh_files(void **fixture) {
    (void)fixture;
    probe_write_assets(PROBE_TILE_COLOR);
    return run_command("rm -rf config").status;
}

static void press(test_window *window, const char *const *keys) {
    for (; *keys; keys++) {
        window_key(window, *keys);
    }
}

#define PRESS(window, ...) press(window, (const char *const[]){__VA_ARGS__, NULL})

TEST(a_quick_load_goes_back_to_the_quick_save_and_the_recording_replays_without_the_file) {
    test_window *window = open_probe("--seed 1 --frozen --record run --report", NULL);
    window_key(window, "F9");
    window_wait_contains(window, "message", "Nothing to load");
    window_hold(window, "Right", 5, 0);
    const qn_path hash = qn_path_format("%s", window_text(window, "hash"));
    window_key(window, "F7");
    window_hold(window, "Right", 4, 0);
    window_key(window, "F9");
    window_wait_contains(window, "message", "Loaded");
    assert_string_equal(window_text(window, "hash"), hash.text);
    window_hold(window, "Left", 2, 0);
    assert_int_equal(window_number(window, "x"), 3);
    const command_result played = window_close(window);
    assert_contains(played.out, "\"x\": 3");
    assert_string_equal(
        run_command("rm -r config; '%s' --replay run --headless --report", probe_program()).out,
        played.out);
}

TEST(the_title_continues_where_the_window_was_closed_and_a_new_game_keeps_that) {
    test_window *window = open_probe("--seed 1 --frozen", NULL);
    window_hold(window, "Right", 7, 0);
    assert_string_equal(window_close(window).err, "");

    window = open_probe("play", NULL);
    window_key(window, "Return");
    window_wait_number(window, "x", 7, 7);
    window_kill(window);

    window = open_probe("play", NULL);
    PRESS(window, "Right", "Return");
    window_wait_text(window, "scene", "play");
    window_wait_ticks(window, QN_FADE_TICKS + 1);
    assert_int_equal(window_number(window, "x"), 0);
    window_close(window);
    assert_contains(run_command("'%s' --load " SAVES "earlier.save --headless --ticks 0 --report",
                                probe_program())
                        .out,
                    "\"x\": 7");
}

static void play_and_autosave(test_window *window, int32_t x) {
    window_hold(window, "Right", 1, 1);
    PRESS(window, "Escape", "Escape");
    window_wait_text(window, "screen", "frozen");
    assert_int_equal(run_command("for try in $(seq 200); do '%s' --load " SAVES
                                 "auto.save --headless --ticks 0 --report | "
                                 "grep -q '\"x\": %d' && exit; sleep 0.1; done; false",
                                 probe_program(), x)
                         .status,
                     0);
}

TEST(the_autosave_of_a_second_window_is_kept) {
    test_window *window = open_probe("--seed 1 --frozen", NULL);
    play_and_autosave(window, 1);
    assert_int_equal(
        run_command("'%s' --seed 2 --headless --ticks 99 --save other && cp other " SAVES
                    "auto.save",
                    probe_program())
            .status,
        0);
    play_and_autosave(window, 2);
    play_and_autosave(window, 3);
    window_close(window);
    assert_int_equal(run_command("cmp other " SAVES "earlier.save").status, 0);
}

TEST(the_pages_save_to_a_new_slot_ask_before_replacing_one_and_refuse_a_damaged_one) {
    test_window *window = open_probe("--seed 1 --frozen", NULL);
    window_hold(window, "Right", 2, 0);
    PRESS(window, "Escape", "Down", "Down", "Down", "Return");
    assert_string_equal(window_text(window, "screen"), "save");
    window_key(window, "Return");
    window_wait_text(window, "message", "Saved: Slot 1");

    PRESS(window, "Escape", "Down", "Down", "Down", "Return", "Down", "Return");
    assert_string_equal(window_text(window, "screen"), "save");
    PRESS(window, "Escape", "Escape");
    run_command("cp " SAVES "1.save whole; head -c 200 whole >" SAVES "1.save");
    PRESS(window, "Escape", "Down", "Down", "Down", "Down", "Return", "Return");
    window_wait_contains(window, "message", "1.save");
    assert_string_equal(window_text(window, "screen"), "load");
    assert_int_equal(window_close(window).status, 0);
}

TEST(the_rules_save_and_load_where_the_player_cannot) {
    test_window *window = open_probe("--seed 1 --frozen", "SAVE_POINTS=1");
    window_hold(window, "Right", 3, 0);
    window_key(window, "F7");
    window_hold(window, "space", 1, 0);
    window_hold(window, "Right", 5, 0);
    window_key_down(window, "Left");
    window_key(window, "F6");
    window_wait_number(window, "x", 3, 3);
    window_step(window, 2); /* The key that is still down does not load again. */
    window_key_up(window, "Left");
    window_close(window);
    assert_string_equal(run_command("ls " SAVES).out, "2.save\n");
}

TEST(a_save_that_cannot_be_written_is_reported_and_play_goes_on) {
    run_command("mkdir -p config/quoin/probe; touch config/quoin/probe/saves");
    test_window *window = open_probe("--seed 1", NULL);
    window_key(window, "F7");
    window_wait_contains(window, "message", "The game is not saved");
    window_wait_ticks(window, 2);
    assert_int_equal(window_close(window).status, 0);
}

TEST(a_mashed_run_that_is_saved_and_loaded_ends_as_an_unbroken_one) {
    const char *mash = "--random-input 3 --headless --report --ticks";
    const command_result whole = run_quoin("play platformer --seed 1 %s 500", mash);
    assert_contains(whole.out, "\"tick\": 500");
    assert_int_equal(run_quoin("play platformer --seed 1 %s 200 --save a.save", mash).status, 0);
    assert_int_equal(run_quoin("play platformer --load a.save %s 333 --save a.save", mash).status,
                     0);
    assert_string_equal(run_quoin("play platformer --load a.save %s 500", mash).out, whole.out);
    assert_string_not_equal(run_quoin("play platformer --seed 1 %s 500 --random-input 4", mash).out,
                            whole.out);
    assert_contains(run_quoin("play maze --load a.save %s 500", mash).err, "a.save");
    assert_int_equal(run_quoin("play platformer --load a.save %s 500 --record a.save", mash).status,
                     1);
}

static void tick_with_save_points(void *state, qn_sim *sim) {
    probe_game.tick(state, sim);
    if (qn_pressed(sim, PROBE_JUMP)) {
        qn_sim_ask_save(sim, 2);
    } else if (qn_pressed(sim, PROBE_LEFT)) {
        qn_sim_ask_load(sim, 2);
    }
}

#define WINDOW_TEST(name) cmocka_unit_test_setup(name, fresh_files)

int main(int argc, char **argv) {
    if (argc > 1) {
        qn_game game = probe_game;
        if (getenv("SAVE_POINTS")) {
            game.shell.saving = QN_SAVES_BY_RULES;
            game.tick = tick_with_save_points;
        }
        return qn_run(argc, argv, &game);
    }
    const struct CMUnitTest tests[] = {
        WINDOW_TEST(
            a_quick_load_goes_back_to_the_quick_save_and_the_recording_replays_without_the_file),
        WINDOW_TEST(the_title_continues_where_the_window_was_closed_and_a_new_game_keeps_that),
        WINDOW_TEST(the_autosave_of_a_second_window_is_kept),
        WINDOW_TEST(the_pages_save_to_a_new_slot_ask_before_replacing_one_and_refuse_a_damaged_one),
        WINDOW_TEST(the_rules_save_and_load_where_the_player_cannot),
        WINDOW_TEST(a_save_that_cannot_be_written_is_reported_and_play_goes_on),
        cmocka_unit_test(a_mashed_run_that_is_saved_and_loaded_ends_as_an_unbroken_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
