/* The quoin program itself, with every bundled game. */
#include "games.h"
#include "support/window.h"

#include <quoin/options.h>

#include <jansson.h>

static json_t *parse_output(command_result result) {
    assert_string_equal(result.err, "");
    assert_int_equal(result.status, QN_EXIT_DONE);
    json_t *json = json_loads(result.out, 0, NULL);
    assert_non_null(json);
    return json;
}

TEST(every_command_has_help) {
    static const char *const commands[] = {
#define COMMAND(words, name, summary) words,
#include "../../cli/commands.def"
#undef COMMAND
    };
    const command_result overview = run_quoin("--help");
    for (int32_t i = 0; i < QN_COUNT(commands); i++) {
        const command_result help = run_quoin("%s --help", commands[i]);
        assert_contains(overview.out, commands[i]);
        assert_contains(help.out, qn_path_format("Usage: quoin %s", commands[i]).text);
        assert_int_equal(help.status, QN_EXIT_DONE);
    }
}

TEST(unknown_words_are_wrong_usage) {
    static const char *const cases[][2] = {
        {"dance", "dance"},     {"--dance", "--dance"},   {"play chess", "chess"},
        {"play", "platformer"}, {"bench chess", "chess"}, {"bench --screenshot a.png", "NAME"},
    };
    for (int32_t i = 0; i < QN_COUNT(cases); i++) {
        const command_result result = run_quoin("%s", cases[i][0]);
        assert_contains(result.err, cases[i][1]);
        assert_int_equal(result.status, QN_EXIT_USAGE);
    }
}

TEST(each_game_replays_the_same_on_any_number_of_threads) {
    for (const qn_game *const *game = all_games; *game; game++) {
        const char *name = (*game)->tables.game;
        const command_result recorded = run_quoin(
            "play %s --seed 3 --demo --headless --ticks 90 --threads 1 --record run --report",
            name);
        json_decref(parse_output(recorded));
        const command_result replayed = run_quoin(
            "play %s --replay run --headless --threads 5 --renderer cpu --size 160x90 --report",
            name);
        assert_string_equal(replayed.out, recorded.out);
    }
}

TEST(the_renderer_does_not_change_the_hash) {
    static const char play[] = "play platformer --seed 3 --demo --headless --ticks 90 --report";
    const command_result cpu = run_quoin("%s --size 160x90 --renderer cpu", play);
    /* Mesa keeps memory until the process ends. */
    const command_result gl =
        run_command("ASAN_OPTIONS=detect_leaks=0 '%s' %s --size 160x90 --renderer gl",
                    build_path("quoin").text, play);
    assert_contains(cpu.out, "\"tick\": 90");
    assert_string_equal(gl.out, cpu.out);
}

TEST(a_bench_prints_one_object_and_saves_its_picture) {
    json_t *json = parse_output(
        run_quoin("bench platformer-frame --json --samples 5 --size 320x200 --screenshot a.png"));
    const char *name = NULL;
    double median = 0;
    double p99 = 0;
    assert_int_equal(
        json_unpack(json, "{s:s, s:F, s:F}", "name", &name, "median_ms", &median, "p99_ms", &p99),
        0);
    assert_string_equal(name, "platformer-frame");
    assert_true(median > 0 && p99 >= median);
    json_decref(json);

    qn_image image = scratch_image("a.png");
    assert_int_equal(image.height, 200);
    qn_image_free(&image);
}

TEST(an_installed_program_takes_the_assets_beside_it) {
    const command_result result =
        run_command("mkdir -p usr/bin usr/share/quoin/platformer && cp '%s' usr/bin && "
                    "usr/bin/quoin play platformer --headless --ticks 1",
                    build_path("quoin").text);
    assert_int_equal(result.status, QN_EXIT_FAILED);
    assert_contains(result.err, "share/quoin/platformer/");
}

TEST(the_launcher_starts_a_game_and_comes_back) {
    test_window *window = window_open((window_desc){.arguments = "--renderer cpu"});
    window_key(window, "Right");
    window_key(window, "Left");
    window_key(window, "Return");
    window_wait_text(window, "screen", "game");
    assert_string_equal(window_text(window, "game"), all_games[0]->tables.game);
    window_key(window, "Escape");
    window_key(window, "Up");
    window_key(window, "Return");
    window_wait_text(window, "screen", "launcher");
    window_wait_number(window, "tick", 1, INFINITY); /* The game plays itself behind it. */
    window_key(window, "Escape");
    const command_result result = window_finish(window);
    assert_string_equal(result.err, "");
    assert_int_equal(result.status, QN_EXIT_DONE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_command_has_help),
        cmocka_unit_test(unknown_words_are_wrong_usage),
        cmocka_unit_test(each_game_replays_the_same_on_any_number_of_threads),
        cmocka_unit_test(the_renderer_does_not_change_the_hash),
        cmocka_unit_test(a_bench_prints_one_object_and_saves_its_picture),
        cmocka_unit_test(an_installed_program_takes_the_assets_beside_it),
        cmocka_unit_test(the_launcher_starts_a_game_and_comes_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
