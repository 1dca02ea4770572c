/* The example games, run as the programs that they are. */
#include "support/support.h"

#include <quoin/maths.h>

#include <string.h>

enum { MOST_LINES = 249 };

static command_result run_example(const char *name, const char *arguments) {
    return run_command("'%s/%s' %s", build_path("examples").text, name, arguments);
}

/* A level of the puzzle or the dungeon, whose hero comes first in `entities`. */
static void write_level(const char *game, const char *cells, const char *entities) {
    qn_buffer text = {0};
    qn_buffer_print(&text,
                    "{\"format\": \"quoin-level\", \"version\": 1, \"game\": \"%s\", "
                    "\"cells\": [%s], \"entities\": [%s]}",
                    game, cells, entities);
    scratch_file("level.json", text.bytes);
    qn_buffer_free(&text);
}

#define AT(kind, x) "{\"kind\": \"" kind "\", \"at\": [" #x ", 0]}"

TEST(the_solver_beats_generated_levels_and_its_replays_win) {
    const char *const games[] = {"dungeon", "puzzle"};
    for (int32_t i = 0; i < QN_COUNT(games); i++) {
        for (int32_t seed = 1; seed <= sweep_size(2, 200); seed++) {
            const qn_path solve = qn_path_format("solve --seed %d -o win.replay", seed);
            assert_int_equal(run_example(games[i], solve.text).status, 0);
            assert_contains(run_example(games[i], "--replay win.replay --headless --report").out,
                            "\"wins\": 1, \"deaths\": 0");
        }
    }
}

static bool has_network_calls(const char *program) {
    return run_command("nm '%s' | grep -Eq ' (enet|crypto|sodium|qn_wire|qn_match)_'",
                       build_path(program).text)
               .status == 0;
}

TEST(a_game_for_one_links_no_network_library) {
    assert_true(has_network_calls("quoin"));
    assert_false(has_network_calls("examples/coins"));
    const command_result needed = run_command("readelf -d '%s'", build_path("examples/coins").text);
    assert_contains(needed.out, "libSDL2");
    assert_null(strstr(needed.out, "libenet"));
    assert_null(strstr(needed.out, "libsodium"));
    assert_null(strstr(needed.out, "libwebsockets"));
}

TEST(a_crate_is_pushed_and_never_pulled) {
    write_level("puzzle", "\".....\"", AT("worker", 0) "," AT("crate", 1) "," AT("mark", 4));
    /* Three pushes, ten ticks apart. */
    assert_contains(run_example("puzzle", "solve --level level.json").out,
                    "\"verdict\": \"yes\", \"ticks\": 21");
    write_level("puzzle", "\".....\"", AT("worker", 1) "," AT("crate", 2) "," AT("mark", 0));
    assert_contains(run_example("puzzle", "solve --level level.json").out, "\"verdict\": \"no\"");
}

/* The colour in the middle of the fifth heart, once the solver has played for `ticks`. */
static uint32_t last_heart_after(int32_t ticks, const char *reported) {
    const qn_path play = qn_path_format("--level level.json --demo --headless --ticks %d "
                                        "--size 320x180 --screenshot s.png --report",
                                        ticks);
    assert_contains(run_example("dungeon", play.text).out, reported);
    qn_image picture = scratch_image("s.png");
    uint32_t color;
    memcpy(&color, &picture.pixels[8 * picture.width + 48], sizeof color);
    qn_image_free(&picture);
    return color;
}

/* Whichever slime is struck first, the other bites. */
TEST(the_stairs_heal) {
    write_level("dungeon", "\"...>\"", AT("hero", 1));
    const uint32_t full = last_heart_after(5, "\"wins\": 0");
    write_level("dungeon", "\"...>\"", AT("hero", 1) "," AT("slime", 0) "," AT("slime", 2));
    assert_int_not_equal(last_heart_after(25, "\"wins\": 0"), full);
    assert_int_equal(last_heart_after(75, "\"wins\": 1"), full);
}

static qn_image dungeon_picture(const char *cells, const char *entities) {
    write_level("dungeon", cells, entities);
    const char *shoot = "--level level.json --headless --ticks 1 --size 320x180 --screenshot s.png";
    assert_int_equal(run_example("dungeon", shoot).status, 0);
    return scratch_image("s.png");
}

static bool slime_shows(const char *cells) {
    qn_image without = dungeon_picture(cells, AT("hero", 0));
    qn_image with = dungeon_picture(cells, AT("hero", 0) "," AT("slime", 4));
    const bool shows = isfinite(image_psnr(&without, &with));
    qn_image_free(&without);
    qn_image_free(&with);
    return shows;
}

TEST(fog_hides_what_is_behind_a_closed_door) {
    assert_true(slime_shows("\"../..\""));
    assert_false(slime_shows("\"..+..\""));
}

TEST(a_missing_icon_is_named_at_the_start) {
    const command_result result = run_example("puzzle", "--assets . --headless --ticks 1");
    assert_int_equal(result.status, 1);
    assert_contains(result.err, "sea.png");
}

TEST(the_smallest_game_runs) {
    assert_contains(run_example("coins", "--headless --ticks 5 --screenshot c.png --report").out,
                    "\"scene\": \"title\"");
}

TEST(the_block_world_goes_on_from_a_saved_game_as_its_replay_ends) {
    const command_result played =
        run_example("blocks", "--seed 2 --random-input 1 --headless --ticks 900 --record b.replay "
                              "--save b.save --report");
    assert_contains(played.out, "\"tick\": 900");
    assert_string_equal(run_example("blocks", "--replay b.replay --headless --report").out,
                        played.out);
    assert_string_equal(
        run_example(
            "blocks",
            "--load b.save --headless --ticks 900 --size 160x90 --screenshot b.png --report")
            .out,
        played.out);
    assert_int_equal(
        run_command("test $(wc -l < '%s') -lt 200", source_path("examples/blocks.c").text).status,
        0);
}

TEST(the_examples_stay_small) {
    const command_result counted =
        run_command("awk 'FNR > %d {print FILENAME; exit 1}' '%s' '%s'", MOST_LINES,
                    source_path("examples/dungeon.c").text, source_path("examples/puzzle.c").text);
    assert_string_equal(counted.out, "");
    assert_int_equal(counted.status, 0);
}

TEST(a_game_that_draws_no_gears_links_none_of_their_code_nor_chipmunk) {
    static const char FIND[] =
        "{ nm '%s'; readelf -d '%s'; } | grep -cE 'qn_(gear|cog|machine_export|rigid)|chipmunk'";
    const qn_path game = build_path("examples/dungeon");
    const qn_path quoin = build_path("quoin");
    assert_string_equal(run_command(FIND, game.text, game.text).out, "0\n");
    assert_int_equal(run_command(FIND, quoin.text, quoin.text).status, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_solver_beats_generated_levels_and_its_replays_win),
        cmocka_unit_test(a_crate_is_pushed_and_never_pulled),
        cmocka_unit_test(a_game_for_one_links_no_network_library),
        cmocka_unit_test(the_stairs_heal),
        cmocka_unit_test(fog_hides_what_is_behind_a_closed_door),
        cmocka_unit_test(a_missing_icon_is_named_at_the_start),
        cmocka_unit_test(the_smallest_game_runs),
        cmocka_unit_test(the_block_world_goes_on_from_a_saved_game_as_its_replay_ends),
        cmocka_unit_test(the_examples_stay_small),
        cmocka_unit_test(a_game_that_draws_no_gears_links_none_of_their_code_nor_chipmunk),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
