/* The command line that qn_run gives a user's own game. */
#include "app/probe.h"
#include "support/support.h"

#include <quoin/options.h>

#include <locale.h>
#include <stdlib.h>
#include <string.h>

static command_result probe_with(const char *environment, const char *arguments) {
    return run_command("env -u DISPLAY -u WAYLAND_DISPLAY XDG_RUNTIME_DIR=$PWD "
                       "XDG_CONFIG_HOME=$PWD/config %s '%s' %s",
                       environment, probe_program(), arguments);
}

static command_result probe(const char *arguments) {
    return probe_with("", arguments);
}

static void assert_refusal(command_result result, int status, const char *cause) {
    assert_contains(result.err, cause);
    assert_int_equal(result.status, status);
    assert_string_equal(result.out, "");
    assert_ptr_equal(strchr(result.err, '\n'), result.err + strlen(result.err) - 1);
}

static int write_assets(void **fixture) {
    (void)fixture;
    probe_write_assets(PROBE_TILE_COLOR);
    return 0;
}

TEST(wrong_usage_is_one_line_that_names_the_option) {
    static const char *const cases[][2] = {
        {"--wat", "--wat"},
        {"stray", "stray"},
        {"--seed", "--seed"},
        {"--seed -1", "--seed"},
        {"--seed 18446744073709551616", "--seed"},
        {"--seed 1 --level a", "--level"},
        {"--headless", "--ticks"},
        {"--headless=yes", "--headless"},
        {"--ticks 1.5", "--ticks"},
        {"--ticks -1", "--ticks"},
        {"--size 0x0", "--size"},
        {"--size 16385x1", "16384"},
        {"--threads 0", "--threads"},
        {"--renderer vulkan", "cpu|gl"},
        {"--set length=0", "length"},
        {"--set colour=red", "colour"},
        {"--replay a --demo", "--replay"},
        {"generate --seed 1", "--output"},
        {"solve", "--seed"},
    };
    for (int32_t i = 0; i < QN_COUNT(cases); i++) {
        assert_refusal(probe(cases[i][0]), QN_EXIT_USAGE, cases[i][1]);
    }
}

TEST(a_table_of_too_many_options_is_refused) {
    bool flag = false;
    qn_option options[QN_MAX_OPTIONS + 1];
    for (int32_t i = 0; i < QN_COUNT(options); i++) {
        options[i] = (qn_option){"--flag", .flag = &flag};
    }
    qn_command_line line = {"tool", "", options, QN_MAX_OPTIONS};
    char *argv[] = {"tool", "--flag"};
    int status;
    assert_true(qn_options_parse(&line, QN_COUNT(argv), argv, &status));
    line.option_count++;
    assert_false(qn_options_parse(&line, QN_COUNT(argv), argv, &status));
    assert_int_equal(status, QN_EXIT_USAGE);
}

TEST(a_failure_is_one_line_that_names_the_file) {
    static const char *const cases[][2] = {
        {"--headless --ticks 1 --level absent.json", "absent.json"},
        {"--headless --replay absent.replay", "absent.replay"},
        {"--headless --ticks 1 --record nowhere/run --report", "nowhere/run"},
        {"--headless --ticks 1 --assets .", "tile.png"},
        {"solve --seed 1 -o nowhere/run", "nowhere/run"},
        {"--seed 1", "no display"},
    };
    for (int32_t i = 0; i < QN_COUNT(cases); i++) {
        assert_refusal(probe(cases[i][0]), QN_EXIT_FAILED, cases[i][1]);
    }
}

TEST(missing_gl_is_a_clear_failure) {
    assert_refusal(probe_with("__EGL_VENDOR_LIBRARY_FILENAMES=/dev/null",
                              "--headless --ticks 1 --renderer gl"),
                   QN_EXIT_FAILED, "--renderer cpu");
}

TEST(help_lists_the_games_settings) {
    const command_result help = probe("--help");
    assert_int_equal(help.status, QN_EXIT_DONE);
    assert_contains(help.out, "length=30");
    assert_contains(help.out, "Steps to the goal");
}

TEST(a_generated_level_is_solved_and_its_replay_ends_on_the_win) {
    assert_int_equal(probe("generate --seed=7 --set length=12 -o level.json").status, 0);
    assert_contains(probe("solve --level level.json -o run").out, "\"verdict\": \"yes\"");
    const command_result played = probe("--replay run --headless --report");
    assert_contains(played.out, "{\"game\": \"probe\", \"tick\": 12, \"hash\": \"");
    assert_contains(played.out,
                    "\"scene\": \"play\", \"wins\": 1, \"deaths\": 0, \"players\": 1, \"x\": 12");
    assert_false(qn_file_stat(scratch_path("config").text).exists);

    const command_result starved = probe("solve --level level.json --budget 5 -o none");
    assert_int_equal(starved.status, QN_EXIT_FAILED);
    assert_contains(starved.out, "\"verdict\": \"unknown\"");
    assert_false(qn_file_stat(scratch_path("none").text).exists);
}

TEST(a_screenshot_has_the_size_asked_for) {
    assert_int_equal(
        probe("--seed 1 --headless --ticks 30 --size 333x200 --screenshot a.png").status, 0);
    qn_image image = scratch_image("a.png");
    assert_int_equal(image.width, 333);
    assert_int_equal(image.height, 200);
    const qn_color tile = qn_rgb(PROBE_TILE_COLOR);
    assert_memory_equal(&image.pixels[4 * image.width + 4], &tile, sizeof tile);
    qn_image_free(&image);
}

TEST(a_decimal_comma_locale_changes_nothing) {
    static const char german[] = "LOCPATH=$PWD LC_ALL=de_DE";
    assert_int_equal(run_command("localedef -i de_DE -f ISO-8859-1 ./de_DE").status, 0);
    assert_string_equal(run_command("%s locale decimal_point", german).out, ",\n");
    const command_result result = probe_with(german, "--demo --headless --ticks 9 --report");
    assert_contains(result.out, "\"half\": 0.5}");
    assert_string_equal(result.out, probe("--demo --headless --ticks 9 --report").out);
}

TEST(no_output_is_written_over_the_level_that_is_read) {
    static const char *const commands[] = {
        "render own.json -o own.json",
        "solve maze --level own.json -o own.json",
        "solve maze --level own.json -o ./own.json",
        "solve maze --level link.json -o own.json",
        "play maze --level own.json --trace own.json",
        "play maze --replay own.json --headless --screenshot own.json",
        "play maze --level own.json --headless --ticks 1 --record own.json",
        "play maze --level own.json --headless --ticks 1 --screenshot own.json",
    };
    run_quoin("generate maze --seed 1 -o own.json");
    run_command("ln -s own.json link.json");
    for (int32_t i = 0; i < QN_COUNT(commands); i++) {
        command_result result = run_quoin("%s", commands[i]);
        assert_int_equal(result.status, 1);
        assert_contains(result.err, "own.json: cannot write: it is the file that is being read");
    }
    assert_int_equal(run_quoin("solve maze --level own.json").status, 0);
}

TEST(a_sound_that_cannot_be_read_fails_a_headless_run) {
    run_command("cp -r assets deaf && echo noise >deaf/hum.wav");
    assert_refusal(probe("--headless --ticks 1 --assets deaf"), QN_EXIT_FAILED, "hum.wav");
}

TEST(a_default_binding_that_could_never_fire_stops_the_start) {
    assert_refusal(probe_with("MISTAKE=key", "--headless --ticks 1"), QN_EXIT_FAILED,
                   "action back: no key or button is called 'Escpae'");
}

TEST(a_generators_mistake_is_named_and_nothing_is_written) {
    static const char *const cases[][2] = {
        {"MISTAKE=cell", "the generator wrote cell kind 9"},
        {"MISTAKE=place", "the generator placed \"post\" at 40, 0, 0, off its grid"},
        {"MISTAKE=silence", "the generator returned false without a message"},
    };
    for (int32_t i = 0; i < QN_COUNT(cases); i++) {
        assert_refusal(probe_with(cases[i][0], "generate --seed 1 -o wrong.json"), QN_EXIT_FAILED,
                       cases[i][1]);
        assert_false(qn_file_stat(scratch_path("wrong.json").text).exists);
    }
}

static bool makes_mistake(const char *name) {
    const char *mistake = getenv("MISTAKE");
    return mistake && strcmp(mistake, name) == 0;
}

static bool generate_wrongly(qn_level *level, qn_rng *rng, qn_error *err) {
    (void)rng;
    if (makes_mistake("silence") || !qn_grid_create(&level->grid, qn_cell_at(4, 4, 1), err)) {
        return false;
    }
    if (makes_mistake("cell")) {
        qn_grid_set(&level->grid, qn_cell_at(1, 1, 0), 9);
    } else {
        qn_level_place(level, 0, qn_cell_at(40, 0, 0));
    }
    return true;
}

/* The probe, with whatever mistake the environment asks for. */
static int run_probe(int argc, char **argv) {
    static const qn_action back[] = {{"back", "Back", "B, Escpae"}};
    static const qn_entity_kind post[] = {{"post"}};
    qn_game game = probe_game;
    if (makes_mistake("key")) {
        game.actions = back;
        game.action_count = QN_COUNT(back);
    } else if (getenv("MISTAKE")) {
        game.tables.entities = post;
        game.tables.entity_count = QN_COUNT(post);
        game.generate = generate_wrongly;
    }
    return qn_run(argc, argv, &game);
}

int main(int argc, char **argv) {
    if (argc > 1) {
        setlocale(LC_NUMERIC, "");
        return run_probe(argc, argv);
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(wrong_usage_is_one_line_that_names_the_option),
        cmocka_unit_test(a_table_of_too_many_options_is_refused),
        cmocka_unit_test(a_failure_is_one_line_that_names_the_file),
        cmocka_unit_test(missing_gl_is_a_clear_failure),
        cmocka_unit_test(help_lists_the_games_settings),
        cmocka_unit_test(a_generated_level_is_solved_and_its_replay_ends_on_the_win),
        cmocka_unit_test(a_screenshot_has_the_size_asked_for),
        cmocka_unit_test(a_decimal_comma_locale_changes_nothing),
        cmocka_unit_test(no_output_is_written_over_the_level_that_is_read),
        cmocka_unit_test(a_sound_that_cannot_be_read_fails_a_headless_run),
        cmocka_unit_test(a_default_binding_that_could_never_fire_stops_the_start),
        cmocka_unit_test(a_generators_mistake_is_named_and_nothing_is_written),
    };
    return cmocka_run_group_tests(tests, write_assets, NULL);
}
