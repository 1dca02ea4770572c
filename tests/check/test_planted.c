/* The check finds each bug that is planted in a game. This program is that game too, when it is
 * given arguments: the bug's name, and then a command. */
#include "check/cellar.h"
#include "core/json.h"
#include "support/support.h"

#include <quoin/app.h>

#include <string.h>

typedef struct {
    const char *bug, *kind, *cause;
    const char *words;   /* In the message. */
    int32_t most_inputs; /* In the shrunk replay. */
} planted;

static command_result run_cellar(const char *bug, const char *arguments) {
    return run_command("'%s' %s %s", build_path("tests/test_check_planted").text, bug, arguments);
}

/* Returns the path of the replay. */
static qn_path assert_found(planted bug, const char *options) {
    const command_result result =
        run_cellar(bug.bug, qn_path_format("check -o %s --hang 0.5 %s", bug.bug, options).text);
    json_t *report = json_loads(result.out, 0, NULL);
    const json_t *faults = json_object_get(report, "faults");
    const json_t *fault = json_array_get(faults, 0);
    const bool is_right = result.status == 1 && json_array_size(faults) == 1 &&
                          !strcmp(qn_json_text(fault, "kind"), bug.kind) &&
                          !strcmp(qn_json_text(fault, "cause"), bug.cause) &&
                          strstr(qn_json_text(fault, "message"), bug.words) &&
                          json_integer_value(json_object_get(fault, "inputs")) <= bug.most_inputs;
    if (!is_right) {
        fail_msg("%s: %s%s", bug.bug, result.out, result.err);
    }
    const qn_path replay = qn_path_format("%s", qn_json_text(fault, "replay"));
    json_decref(report);
    return replay;
}

/* The replay shows the same again, and nothing once the bug is mended. */
static qn_path assert_found_with_replay(planted bug) {
    const qn_path replay = assert_found(bug, "--threads 1 --ticks 400000");
    if (strcmp(bug.kind, "desync") != 0) {
        const qn_path play = qn_path_format("--headless --replay %s", replay.text);
        assert_int_equal(run_cellar("clean", play.text).status, 0);
    }
    return replay;
}

/* The check forks for each trial, which AddressSanitizer makes slow: there, a short run tries only
 * the first bug of a list. */
static int32_t bugs_to_try(int32_t listed) {
#ifdef __SANITIZE_ADDRESS__
    return sweep_size(1, listed);
#else
    return listed;
#endif
}

/* The way to the vault has nine straight stretches. */
enum { TO_THE_VAULT = 30 };

TEST(a_crash_deep_in_a_level_comes_with_a_replay_that_crashes) {
    static const planted BUGS[] = {{"crash", "crash", "", "Segmentation", TO_THE_VAULT},
                                   {"solved", "crash", "", "Aborted", TO_THE_VAULT}};
    for (int32_t i = 0; i < bugs_to_try(QN_COUNT(BUGS)); i++) {
        const qn_path replay = assert_found_with_replay(BUGS[i]);
        const qn_path play = qn_path_format("--headless --replay %s", replay.text);
        assert_int_not_equal(run_cellar(BUGS[i].bug, play.text).status, 0);
    }
}

TEST(other_crashes_and_hangs_are_found) {
    static const planted BUGS[] = {
        {"code", "crash", "", "Aborted", 30},
        {"start", "crash", "", "as the game started", 0},
        {"draw-crash", "crash", "", "while drawing", TO_THE_VAULT},
        {"exit", "crash", "", "status 3", TO_THE_VAULT},
    };
    for (int32_t i = 0; i < bugs_to_try(QN_COUNT(BUGS)); i++) {
        assert_found_with_replay(BUGS[i]);
    }
    const bool has_names = run_command("command -v addr2line").status == 0;
    assert_found(
        (planted){"hang", "hang", "", has_names ? "in count_forever" : "", 2 * TO_THE_VAULT},
        "--threads 1 --ticks 400000 --hang 0.1");
}

TEST(a_hang_in_making_a_later_level_is_found) {
    assert_found((planted){"generator", "hang", "", "does not come back", INT32_MAX},
                 "--threads 1 --ticks 400000 --hang 0.05");
}

TEST(a_panel_is_worked_and_its_edits_are_in_the_replay) {
    const planted edit = {"panel-edit", "crash", "", "Aborted", 6};
    const qn_path again = qn_path_format("--replay %s", assert_found_with_replay(edit).text);
    assert_int_not_equal(
        run_cellar(edit.bug, qn_path_format("--headless %s", again.text).text).status, 0);
    assert_found(edit, again.text);
    assert_found_with_replay(
        (planted){"panel-crash", "crash", "", "while its widgets were being worked", INT32_MAX});
    assert_int_equal(run_cellar(edit.bug, "check --ticks 20000 --no-panel").status, 0);
}

TEST(what_is_chosen_in_a_panel_and_on_a_screen_is_played_and_is_in_the_replay) {
    const planted bag = {"panel-bag", "crash", "", "Aborted", 6};
    const qn_path play =
        qn_path_format("--headless --replay %s", assert_found_with_replay(bag).text);
    assert_int_not_equal(run_cellar(bag.bug, play.text).status, 0);
}

TEST(a_state_that_should_never_be_is_found) {
    static const planted BUGS[] = {
        {"rule", "rule", "", "the player has -1 keys", 20},
        {"range", "range", "", "state.gold is -5", TO_THE_VAULT},
        {"nan", "nan", "", "state.charge is NaN", TO_THE_VAULT},
        {"undescribed-nan", "nan", "", "byte 12 of state is NaN", TO_THE_VAULT},
        {"wall", "wall", "", "the player is inside a wall", TO_THE_VAULT},
        {"draw", "draw", "", "state.gold is changed by drawing", TO_THE_VAULT},
        {"misuse", "misuse", "", "screen 4 is out of range", TO_THE_VAULT},
    };
    for (int32_t i = 0; i < bugs_to_try(QN_COUNT(BUGS)); i++) {
        assert_found_with_replay(BUGS[i]);
    }
}

TEST(a_desync_names_its_field_and_its_cause) {
    static const planted BUGS[] = {
        {"rand", "desync", "rand", "state.gold differs", 3},
        {"global", "desync", "global", "state.gold differs", 3},
        {"level-global", "desync", "global", "state.gold differs", TO_THE_VAULT},
        {"drawn-global", "desync", "drawing", "state.gold differs", 3},
        {"cache", "desync", "cache", "state.gold differs", 4},
        {"stale-cache", "desync", "cache", "state.gold differs", 2 * TO_THE_VAULT},
        {"pointer", "desync", "pointer", "state.scroll holds an address", TO_THE_VAULT},
        {"undescribed-pointer", "desync", "pointer", "byte 16 of state", TO_THE_VAULT},
#ifndef __SANITIZE_ADDRESS__ /* There, variables do not lie on the stack. */
        {"undescribed-padding", "desync", "unset", "byte 17 of state", 3},
#endif
    };
    for (int32_t i = 0; i < bugs_to_try(QN_COUNT(BUGS)); i++) {
        assert_found_with_replay(BUGS[i]);
    }
    assert_found((planted){"clock", "desync", "clock", "state.gold differs", INT32_MAX},
                 "--threads 1 --ticks 4000");
    assert_contains(run_cellar("rand", "--headless --replay rand/desync.replay").err, "diverges");
}

TEST(a_replay_can_be_checked_again_to_see_whether_its_bug_is_mended) {
    static const planted BUGS[] = {{"rule", "rule", "", "-1 keys", 20},
                                   {"global", "desync", "global", "state.gold", 3}};
    for (int32_t i = 0; i < bugs_to_try(QN_COUNT(BUGS)); i++) {
        const qn_path again = qn_path_format("--replay %s/%s.replay", BUGS[i].bug, BUGS[i].kind);
        assert_found(BUGS[i], again.text);
        assert_int_equal(run_cellar("clean", qn_path_format("check %s", again.text).text).status,
                         0);
    }
}

static void assert_clean(command_result result) {
    assert_string_equal(result.err, "");
    assert_contains(result.out, "\"faults\": []");
    assert_int_equal(result.status, 0);
    assert_false(qn_file_stat(scratch_path("faults").text).exists);
}

TEST(a_clean_game_gives_no_alarm) {
    assert_clean(run_cellar("clean", "check --ticks 200000"));
    assert_clean(run_cellar("undescribed", "check --ticks 50000 --seed 5"));
    assert_clean(run_cellar("panel", "check --ticks 20000"));
    assert_false(qn_file_stat(scratch_path("saved.json").text).exists);
}

int main(int argc, char **argv) {
    if (argc > 1) {
        return qn_run(argc - 1, argv + 1, cellar_game(argv[1]));
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_crash_deep_in_a_level_comes_with_a_replay_that_crashes),
        cmocka_unit_test(other_crashes_and_hangs_are_found),
        cmocka_unit_test(a_hang_in_making_a_later_level_is_found),
        cmocka_unit_test(a_panel_is_worked_and_its_edits_are_in_the_replay),
        cmocka_unit_test(what_is_chosen_in_a_panel_and_on_a_screen_is_played_and_is_in_the_replay),
        cmocka_unit_test(a_state_that_should_never_be_is_found),
        cmocka_unit_test(a_desync_names_its_field_and_its_cause),
        cmocka_unit_test(a_replay_can_be_checked_again_to_see_whether_its_bug_is_mended),
        cmocka_unit_test(a_clean_game_gives_no_alarm),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
