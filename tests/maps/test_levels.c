/* Maps as levels of the platformer, and its levels as maps. */
#include "games.h"
#include "maps/kit.h"
#include "support/window.h"
#include "world/field_values.h"

#include <quoin/import.h>
#include <quoin/offscreen.h>
#include <quoin/stage.h>

#include <string.h>

static const qn_tables *tables(void) {
    return &find_game("platformer")->tables;
}

static qn_level open_level(qn_path path) {
    qn_level level = {0};
    qn_error err;
    assert_ok(qn_level_open(&level, tables(), path.text, &err), err);
    return level;
}

static void assert_row(const qn_level *level, int32_t y, const char *symbols) {
    char row[64] = "";
    for (int32_t x = 0; x < level->grid.size.x; x++) {
        row[x] = tables()->cells[qn_grid_kind(&level->grid, qn_cell_at(x, y, 0))].symbol;
    }
    assert_string_equal(row, symbols);
}

static const qn_placement *assert_placed(const qn_level *level, const char *kind, float x,
                                         float y) {
    int32_t index = qn_level_find_kind(level, qn_entity_kind_find(tables(), kind));
    assert_true(index >= 0);
    const qn_placement *placed = &level->placements.items[index];
    assert_true(placed->at.x == x && placed->at.y == y);
    return placed;
}

TEST(a_tiled_map_follows_the_convention) {
    qn_level level = open_level(kit_copy("tiled/playable.tmx"));
    assert_row(&level, 1, "....==......");
    assert_row(&level, 3, ".......^....");
    assert_row(&level, 4, "############");
    assert_placed(&level, "hero", 1, 3);
    assert_placed(&level, "flag", 10, 3);
    assert_true(assert_placed(&level, "key", 3, 2)->fields[0] == 2);
    int32_t lives = qn_field_find(tables()->settings, tables()->setting_count, "lives");
    assert_int_equal(qn_setting_int(&level.settings, lives), 2);
    qn_level_free(&level);
}

TEST(an_ldtk_floor_is_one_level_when_the_goal_is_next_door) {
    qn_level level = open_level(kit_copy("ldtk/two_levels.ldtk"));
    assert_row(&level, 1, "...H....");
    assert_row(&level, 2, "########");
    assert_placed(&level, "hero", 0, 1);
    assert_placed(&level, "flag", 6, 1);
    qn_level_free(&level);
}

TEST(a_map_that_lacks_things_is_told_all_of_them) {
    kit_copy("tiled/encodings.tmx");
    command_result result = run_quoin("play platformer --level encodings.tmx --headless --ticks 1");
    assert_int_equal(result.status, 1);
    assert_contains(result.err,
                    "encodings.tmx: to play it, add an object whose class or name is \"hero\"");
    assert_contains(result.err, "\"flag\" (or goal");
    assert_contains(result.err, "name a layer \"ground\" (or solid, ");
    kit_copy("tiled/hexagons.tmx");
    assert_contains(run_quoin("solve platformer --level hexagons.tmx").err, "orthogonal");
    assert_contains(run_quoin("solve maze --level encodings.tmx").err, "2D game");
}

/* The colour that the game shows at a point of its level, in cells. */
static qn_color shown_at(const qn_stage *stage, float x, float y) {
    qn_offscreen *screen = qn_offscreen_create(QN_RENDERER_CPU, 640, 360, NULL);
    qn_canvas *canvas = qn_offscreen_begin(screen);
    qn_shot shot = qn_stage_aim(stage, canvas, 1);
    qn_shot_draw_world(&shot);
    float side = (float)stage->game->tables.cell_pixels;
    qn_vec2 pixel = qn_canvas_to_output(canvas, qn_v2(x * side, y * side));
    qn_offscreen_render(screen);
    qn_image picture;
    assert_true(qn_renderer_read(qn_offscreen_renderer(screen), &picture, NULL));
    qn_color color = picture.pixels[qn_floor(pixel.y) * picture.width + qn_floor(pixel.x)];
    qn_image_free(&picture);
    qn_offscreen_destroy(screen);
    return color;
}

static bool shows(const qn_stage *stage, float x, float y, qn_color expected) {
    qn_color color = shown_at(stage, x, y);
    return memcmp(&color, &expected, sizeof color) == 0;
}

TEST(a_saved_level_keeps_its_art_and_shows_its_edits) {
    const qn_color sky = qn_rgb(0x204060);
    const qn_color floor_middle = kit_sheet_pixel(KIT_TILE + 4, 4);
    qn_level level = open_level(kit_copy("tiled/playable.tmx"));
    assert_true(qn_level_resize(&level, qn_cell_at(14, 5, 1), qn_cell_at(2, 0, 0), NULL));
    assert_true(qn_folder_create(scratch_path("saved").text, NULL));
    assert_true(qn_level_write(&level, NULL, scratch_path("saved/mine.json").text, NULL));
    assert_int_equal(run_command("grep -F '\"../playable.tmx\"' saved/mine.json").status, 0);
    qn_level_free(&level);

    level = open_level(scratch_path("saved/mine.json"));
    qn_stage stage;
    qn_error err;
    qn_session_desc desc = {.sim = {.level = &level, .skip_title = true}};
    assert_ok(qn_stage_open(&stage, find_game("platformer"), &desc, &err), err);
    assert_true(shows(&stage, 13.55F, 4.55F, floor_middle));
    assert_true(shows(&stage, 10.55F, 2.55F, sky));

    qn_grid *grid = &qn_session_draft(stage.session)->grid;
    qn_grid_set(grid, qn_cell_at(13, 4, 0), 0);
    qn_grid_set(grid, qn_cell_at(10, 2, 0), qn_tile_make(qn_cell_kind_find(tables(), "ground"), 0));
    qn_session_apply(stage.session);
    assert_true(shows(&stage, 13.55F, 4.55F, sky));
    assert_false(shows(&stage, 10.55F, 2.55F, sky));
    assert_true(qn_session_undo(stage.session));
    assert_true(shows(&stage, 13.55F, 4.55F, floor_middle));
    qn_stage_close(&stage);
    qn_level_free(&level);
}

static void stand_still(void *state, qn_sim *sim) {
    (void)state;
    (void)sim;
}

TEST(a_game_of_icons_whose_first_kind_is_solid_plays_a_map_too) {
    static const qn_cell_kind CELLS[] = {{"rock", '#', QN_CELL_SOLID, 0x111111},
                                         {"floor", '.', 0, 0x222222}};
    static const qn_game CAVE = {.tables = {"cave", KIT_TILE, CELLS, QN_COUNT(CELLS)},
                                 .tick = stand_still};
    qn_level level = {0};
    qn_level back = {0};
    qn_error err;
    assert_ok(qn_level_open(&level, &CAVE.tables, kit_copy("tiled/playable.tmx").text, &err), err);
    assert_int_equal(qn_grid_kind(&level.grid, qn_cell_at(0, 0, 0)), 1);
    assert_int_equal(qn_grid_kind(&level.grid, qn_cell_at(0, 4, 0)), 0);
    assert_ok(qn_level_write(&level, NULL, scratch_path("cave.tmx").text, &err), err);
    assert_ok(qn_level_open(&back, &CAVE.tables, scratch_path("cave.tmx").text, &err), err);
    assert_int_equal(qn_level_hash(&back), qn_level_hash(&level));

    qn_grid_set(&level.grid, qn_cell_at(1, 1, 0), 0);
    qn_stage stage;
    qn_session_desc desc = {.sim = {.level = &level, .skip_title = true}};
    assert_ok(qn_stage_open(&stage, &CAVE, &desc, &err), err);
    assert_true(shows(&stage, 0.55F, 4.55F, kit_sheet_pixel(KIT_TILE + 4, 4)));
    assert_true(shows(&stage, 1.5F, 1.5F, qn_rgb(0x111111)));
    qn_stage_close(&stage);
    qn_level_free(&level);
    qn_level_free(&back);
}

TEST(a_solved_map_replays_in_its_own_art) {
    kit_copy("tiled/playable.tmx");
    assert_int_equal(run_quoin("solve platformer --level playable.tmx -o won.replay").status, 0);
    assert_contains(run_quoin("play platformer --headless --replay won.replay --report").out,
                    "\"wins\": 1");
    assert_int_equal(
        run_quoin("play platformer --headless --replay won.replay --ticks 1 --screenshot a.png")
            .status,
        0);
    assert_int_equal(run_command("mv playable.tmx moved.tmx").status, 0);
    command_result bare =
        run_quoin("play platformer --headless --replay won.replay --ticks 1 --screenshot b.png");
    assert_int_equal(bare.status, 0);
    assert_contains(bare.err, "playable.tmx");
    assert_int_equal(run_command("cmp a.png b.png").status, 1);
}

TEST(an_exported_level_comes_back_the_same_even_through_tiled) {
    assert_int_equal(run_quoin("generate platformer --seed 5 -o five.json").status, 0);
    assert_int_equal(run_quoin("generate platformer --seed 5 -o 'a & <b>.tmx'").status, 0);
    qn_level original = open_level(scratch_path("five.json"));
    qn_level back = open_level(scratch_path("a & <b>.tmx"));
    assert_int_equal(qn_level_hash(&back), qn_level_hash(&original));
    assert_string_equal(back.art.file.text, "");
    qn_level_free(&back);
    if (run_command("command -v tiled").status == 0) {
        run_command("QT_QPA_PLATFORM=offscreen XDG_CONFIG_HOME=$PWD tiled --export-map json "
                    "'a & <b>.tmx' resaved.json");
        back = open_level(scratch_path("resaved.json"));
        assert_int_equal(qn_level_hash(&back), qn_level_hash(&original));
        assert_false(qn_level_write(&back, NULL, scratch_path("resaved.json").text, NULL));
        qn_level_free(&back);
    }
    qn_level_free(&original);
}

TEST(the_editor_saves_and_exports_beside_a_map_never_over_it) {
    kit_copy("tiled/playable.tmx");
    run_command("cp playable.tmx before.tmx");
    test_window *window =
        window_open((window_desc){"edit platformer playable.tmx", .width = 960, .height = 600});
    window_key(window, "ctrl+s");
    window_key(window, "Return");
    window_wait_contains(window, "message", "Saved playable.json");
    window_key(window, "ctrl+e");
    window_key(window, "Return");
    window_wait_contains(window, "message", "Exported playable-2.tmx");
    assert_int_equal(window_close(window).status, 0);
    assert_int_equal(run_command("cmp playable.tmx before.tmx").status, 0);
    qn_level level = open_level(scratch_path("playable.json"));
    assert_false(qn_level_write(&level, NULL, scratch_path("playable.tmx").text, NULL));
    qn_level_free(&level);
}

TEST(a_level_whose_map_is_gone_says_so_in_the_window) {
    const qn_path map = kit_copy("tiled/playable.tmx");
    qn_level level = open_level(map);
    assert_true(qn_level_write(&level, NULL, scratch_path("orphan.json").text, NULL));
    qn_level_free(&level);
    assert_true(qn_file_remove(map.text, NULL));
    test_window *window = window_open((window_desc){"play platformer --level orphan.json"});
    window_wait_contains(window, "message", "playable.tmx: cannot open");
    assert_int_equal(window_close(window).status, 0);
}

TEST(turned_entities_come_back_from_a_level_file_and_from_a_map) {
    static const char *const FILES[] = {"turned.json", "turned.tmx"};
    assert_int_equal(run_quoin("generate platformer --seed 5 -o plain.json").status, 0);
    qn_level level = open_level(scratch_path("plain.json"));
    const uint64_t unturned = qn_level_hash(&level);
    for (int32_t i = 0; i < level.placements.count; i++) {
        level.placements.items[i].turn = i % QN_TURN_COUNT;
    }
    assert_int_not_equal(qn_level_hash(&level), unturned);
    for (int32_t i = 0; i < QN_COUNT(FILES); i++) {
        assert_true(qn_level_write(&level, NULL, scratch_path(FILES[i]).text, NULL));
        qn_level back = open_level(scratch_path(FILES[i]));
        assert_int_equal(qn_level_hash(&back), qn_level_hash(&level));
        qn_level_free(&back);
    }
    run_command("sed -i 's/\"turn\": 7/\"turn\": 8/' turned.json");
    qn_error err;
    assert_false(qn_level_open(&level, tables(), scratch_path("turned.json").text, &err));
    assert_contains(err.message, "\"turn\" is a whole number from 0 to 7");
    qn_level_free(&level);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tiled_map_follows_the_convention),
        cmocka_unit_test(an_ldtk_floor_is_one_level_when_the_goal_is_next_door),
        cmocka_unit_test(a_map_that_lacks_things_is_told_all_of_them),
        cmocka_unit_test(a_saved_level_keeps_its_art_and_shows_its_edits),
        cmocka_unit_test(a_game_of_icons_whose_first_kind_is_solid_plays_a_map_too),
        cmocka_unit_test(a_solved_map_replays_in_its_own_art),
        cmocka_unit_test(an_exported_level_comes_back_the_same_even_through_tiled),
        cmocka_unit_test(the_editor_saves_and_exports_beside_a_map_never_over_it),
        cmocka_unit_test(a_level_whose_map_is_gone_says_so_in_the_window),
        cmocka_unit_test(turned_entities_come_back_from_a_level_file_and_from_a_map),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
