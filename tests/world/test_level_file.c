#include "support/support.h"

#include "games.h"
#include "sim/toy.h"

#include <signal.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#define HEAD "{\"format\": \"quoin-level\", \"version\": 1, \"game\": \"toy\",\n"
#define WALKER "\"entities\": [{\"kind\": \"walker\", \"at\": [0, 0]}]}"

static void assert_same_after_saving(const qn_level *level) {
    qn_path path = scratch_path("level.json");
    qn_level loaded = {0};
    qn_error err;
    assert_ok(qn_level_save(level, path.text, &err), err);
    assert_ok(qn_level_load(&loaded, level->tables, path.text, &err), err);
    assert_int_equal(qn_level_hash(&loaded), qn_level_hash(level));
    assert_int_equal(loaded.placements.count, level->placements.count);
    for (int32_t i = 0; i < loaded.placements.count; i++) {
        assert_true(qn_placement_equal(&loaded.placements.items[i], &level->placements.items[i]));
    }
    qn_level_free(&loaded);
}

TEST(an_edited_level_loads_as_it_was_saved) {
    for (int32_t seed = 0; seed < sweep_size(40, 2000); seed++) {
        qn_rng rng = qn_rng_seed((uint64_t)seed);
        qn_level level = toy_sketch("@..#\n.O:G\n");
        level.seed = rng.state >> (seed % 2 * 32);
        for (int32_t edit = 0; edit < 20; edit++) {
            toy_random_edit(&level, &rng);
        }
        assert_same_after_saving(&level);
        qn_level_free(&level);
    }
}

TEST(each_game_s_levels_load_as_they_were_saved) {
    for (const qn_game *const *game = all_games; *game; game++) {
        qn_path assets = source_path(qn_path_format("games/%s/assets", (*game)->tables.game).text);
        qn_level level = {0};
        qn_error err;
        assert_ok(qn_generate(*game, NULL, 7, 1, assets.text, &level, &err), err);
        assert_same_after_saving(&level);
        qn_level_free(&level);
    }
}

TEST(a_level_typed_by_hand_needs_little) {
    qn_path path = scratch_file(
        "hand.json", "\xef\xbb\xbf" HEAD "\"legend\": {\"W\": \"wall\"},\r\n"
                     "\"settings\": {\"side\": \"9\", \"tint\": \"#FF8000\"},\r\n"
                     "\"cells\": [\".W#\", \"O:W\"], \"values\": [\"0 17\", \"\"],\r\n" WALKER);
    qn_level level = {0};
    qn_error err;
    assert_ok(qn_level_load(&level, &toy_game.tables, path.text, &err), err);
    assert_true(qn_cell_equal(level.grid.size, qn_cell_at(3, 2, 1)));
    assert_int_equal(qn_grid_get(&level.grid, qn_cell_at(1, 0, 0)), qn_tile_make(TOY_WALL, 17));
    assert_int_equal(qn_grid_get(&level.grid, qn_cell_at(2, 1, 0)), qn_tile_make(TOY_WALL, 1));
    assert_int_equal(qn_grid_get(&level.grid, qn_cell_at(0, 1, 0)), TOY_PIT);
    assert_int_equal(qn_setting_int(&level.settings, TOY_SIDE), 9);
    assert_int_equal(qn_setting_int(&level.settings, TOY_TINT), 0xff8000);
    qn_level_free(&level);
}

#define LONG_ROW "................................................................"

/* Long plain strings bypass the JSON library, and must land where it would have put them. */
TEST(long_rows_load_in_order_among_escaped_ones_and_errors_keep_their_lines) {
    qn_path path = scratch_file("long.json", HEAD "\"cells\": [\"#." LONG_ROW "\",\n"
                                                  "\"\\u002e#" LONG_ROW "\",\n"
                                                  "\"" LONG_ROW ".#\"],\n" WALKER);
    qn_level level = {0};
    qn_error err;
    assert_ok(qn_level_load(&level, &toy_game.tables, path.text, &err), err);
    const int32_t walls[] = {0, 1, 65};
    for (int32_t i = 0; i < 3 * 66; i++) {
        assert_int_equal(qn_grid_kind(&level.grid, qn_cell_at(i % 66, i / 66, 0)) == TOY_WALL,
                         i % 66 == walls[i / 66]);
    }
    path = scratch_file("tab.json", HEAD "\"cells\": [\"" LONG_ROW "\",\n\"" LONG_ROW "\t\"]}");
    assert_false(qn_level_load(&level, &toy_game.tables, path.text, &err));
    assert_contains(err.message, "tab.json:3: not valid JSON");
    path = scratch_file("comma.json", HEAD "\"cells\": [\"" LONG_ROW "\"\n\"" LONG_ROW "\"]}");
    assert_false(qn_level_load(&level, &toy_game.tables, path.text, &err));
    assert_contains(err.message, "comma.json:3: not valid JSON: ',' or ']' expected");
    assert_null(strstr(err.message, "\"\"")); /* The file has no empty string to be near. */
    qn_level_free(&level);
}

TEST(one_changed_cell_is_one_changed_line) {
    qn_level level = toy_sketch("@..#\n.O:G\n....\n");
    qn_level_save(&level, scratch_path("a.json").text, NULL);
    qn_grid_set(&level.grid, qn_cell_at(1, 2, 0), TOY_PIT);
    qn_level_save(&level, scratch_path("b.json").text, NULL);
    assert_string_equal(run_command("diff a.json b.json | grep '^[<>]'").out,
                        "<     \"....\"\n>     \".O..\"\n");
    qn_level_free(&level);
}

static const struct {
    const char *text, *message;
} FAULTS[] = {
    {"", ":1: not valid JSON"},
    {HEAD "\"cells\": [\"..\"\n\"..\"]}", ":3: not valid JSON"},
    {"{\"width\": 3}", ":1: not a Quoin level"},
    {"{\"format\": \"quoin-level\",\n\"version\": 3, \"more\": 1}",
     ":2: the level is version 3, from a newer Quoin"},
    {"{\"format\": \"quoin-level\", \"version\": 1,\n\"game\": \"maze\"}",
     ":2: the level is for the game \"maze\""},
    {HEAD "\"cels\": true}", ":2: unknown key \"cels\""},
    {HEAD "\"cells\": [\"...\",\n\"..\"],\n" WALKER,
     ":3: the row has 2 cells but the first row has 3"},
    {HEAD "\"cells\": [\"..\",\n\".?\"],\n" WALKER, ":3: the symbol '?' in column 1"},
    {HEAD "\"cells\": [\"#\"],\n\"values\": [\"201\"],\n" WALKER,
     ":3: the value of the wall in column 0 must be from 1 to 200"},
    {HEAD "\"settings\": {\"comfort\": true,\n\"side\": true}}",
     ":3: side must be a whole number from 4 to 4096"},
    {HEAD "\"cells\": [\".\"],\n\"entities\": []}",
     ":3: the level needs an entity of kind \"walker\""},
    {HEAD "\"cells\": [\".\"], \"entities\": [\n{\"kind\": \"cat\"}]}",
     ":3: toy has no entity kind \"cat\""},
    {HEAD "\"cells\": [\"..\"],\n\"entities\": [{\"at\": [0, 0]}]}",
     ":3: the entity needs a \"kind\""},
    {HEAD "\"cells\": [\".\"], \"entities\": [{\"kind\": \"goal\",\n\"at\": [1, 0]}]}",
     ":3: the entity is outside"},
    {HEAD "\"cells\": [\".\"], \"entities\": [{\"kind\": \"moth\", \"at\": [0, 0],\n\"fields\": "
          "{\"mood\": 3}}]}",
     ":3: mood must be one of calm, wild"},
    {HEAD "\"cells\": [[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[",
     ":2: nested deeper than the limit of 64"},
};

TEST(a_fault_is_named_with_its_line_and_changes_nothing) {
    qn_level level = toy_sketch("@G\n");
    uint64_t hash = qn_level_hash(&level);
    for (int32_t i = 0; i < QN_COUNT(FAULTS); i++) {
        qn_error err;
        assert_false(qn_level_load(&level, &toy_game.tables,
                                   scratch_file("bad.json", FAULTS[i].text).text, &err));
        assert_contains(err.message, qn_path_format("bad.json%s", FAULTS[i].message).text);
        assert_int_equal(qn_level_hash(&level), hash);
    }
    qn_level_free(&level);
}

static void save_until_killed(const qn_level levels[2], const char *path, long nanoseconds) {
    int started[2];
    char signal_byte = 0;
    assert_int_equal(pipe(started), 0);
    pid_t child = fork();
    if (child == 0) {
        bool going = write(started[1], &signal_byte, 1) == 1;
        for (int32_t turn = 0; going; turn = !turn) {
            going = qn_level_save(&levels[turn], path, NULL);
        }
        _exit(1);
    }
    assert_int_equal(read(started[0], &signal_byte, 1), 1);
    nanosleep(&(struct timespec){0, nanoseconds}, NULL);
    kill(child, SIGKILL);
    waitpid(child, NULL, 0);
    close(started[0]);
    close(started[1]);
}

static int32_t files_beside(const char *path) {
    qn_folder_listing listing;
    assert_true(qn_folder_list(qn_path_folder(path).text, &listing, NULL));
    const int32_t others = listing.count - 1;
    qn_folder_listing_free(&listing);
    return others;
}

TEST(being_killed_in_mid_save_never_damages_the_file) {
    qn_level levels[2] = {toy_sketch("@G\n"), toy_sketch("G@\n")};
    qn_level_resize(&levels[0], qn_cell_at(200, 200, 1), qn_cell_at(0, 0, 0), NULL);
    qn_level_resize(&levels[1], qn_cell_at(150, 150, 1), qn_cell_at(0, 0, 0), NULL);
    qn_path path = scratch_file("killed/level.json", "");
    qn_level_save(&levels[0], path.text, NULL);
    qn_rng rng = qn_rng_seed(6);
    qn_level loaded = {0};
    int32_t interrupted = 0;
    for (int32_t kills = 0; kills < 200; kills++) {
        qn_error err;
        save_until_killed(levels, path.text, qn_rng_below(&rng, 3000000));
        assert_ok(qn_level_load(&loaded, &toy_game.tables, path.text, &err), err);
        uint64_t hash = qn_level_hash(&loaded);
        assert_true(hash == qn_level_hash(&levels[0]) || hash == qn_level_hash(&levels[1]));
        interrupted += files_beside(path.text) > 0;
        assert_ok(qn_level_save(&levels[0], path.text, &err), err);
        assert_int_equal(files_beside(path.text), 0);
    }
    /* Some of the kills did land in mid-save, and the next save cleared away what they left. */
    assert_true(interrupted > 0);
    qn_level_free(&loaded);
    qn_level_free(&levels[0]);
    qn_level_free(&levels[1]);
}

TEST(no_id_is_saved_that_cannot_be_loaded) {
    enum { HIGHEST = 1 << 24 };
    qn_level level = toy_sketch("@..#\n.O:G\n");
    qn_placement *last = &level.placements.items[level.placements.count - 1];
    const int32_t kind = last->kind;
    last->id = HIGHEST;
    const qn_path path = scratch_path("ids.json");
    qn_error err;
    for (uint32_t i = 1; i <= 3; i++) {
        const uint32_t id = qn_level_place(&level, kind, qn_cell_at(1, 0, 0))->id;
        assert_int_equal(id, HIGHEST - i);
        assert_true(qn_level_find(&level, id) >= 0 && qn_level_find(&level, HIGHEST) >= 0);
    }
    level.placements.items[level.placements.count - 1].id++;
    assert_false(qn_level_save(&level, path.text, &err));
    assert_contains(err.message, "16777217");

    scratch_file("ids.json", HEAD "\"cells\": [\"..\"], \"entities\": [\n"
                                  "{\"id\": 16777216, \"kind\": \"walker\", \"at\": [0, 0]},\n"
                                  "{\"kind\": \"walker\", \"at\": [1, 0]}]}");
    assert_false(qn_level_load(&level, &toy_game.tables, path.text, &err));
    assert_contains(err.message, "needs an \"id\"");
    qn_level_free(&level);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_edited_level_loads_as_it_was_saved),
        cmocka_unit_test(each_game_s_levels_load_as_they_were_saved),
        cmocka_unit_test(a_level_typed_by_hand_needs_little),
        cmocka_unit_test(long_rows_load_in_order_among_escaped_ones_and_errors_keep_their_lines),
        cmocka_unit_test(one_changed_cell_is_one_changed_line),
        cmocka_unit_test(a_fault_is_named_with_its_line_and_changes_nothing),
        cmocka_unit_test(being_killed_in_mid_save_never_damages_the_file),
        cmocka_unit_test(no_id_is_saved_that_cannot_be_loaded),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
