/* Fields of every type, layers, turns and stamps, worked by hand in a window. */
#include "editor/manor.h"
#include "editor/sitting.h"

#include "editor/palette.h"

#include <quoin/app.h>

#include <string.h>

enum { FIELD_X = 1180, FOLD_X = 1060, ROW = 32, FIRST_FIELD_Y = 199, LIST_ROW = 24 };
enum { LAYER_X = 100, EYE_X = 20, ROOF_Y = 63, WALLS_Y = 87, DIM_X = 164, DIM_Y = 135 };
enum { SHEET_BUTTON_X = 156, SHEET_BUTTON_Y = 637, SHEET_X = 196, SHEET_Y = 493, SHEET_TILE = 16 };

static const char *program;

static test_window *edit_cellar(void) {
    manor_build();
    return manor_edit(program, "cellar.json");
}

static qn_level save_and_close(test_window *window) {
    window_key(window, "ctrl+s");
    window_wait_contains(window, "message", "Saved cellar.json");
    assert_int_equal(window_close(window).status, 0);
    qn_level level = {0};
    qn_error err;
    assert_ok(qn_level_load(&level, &manor_game()->tables, scratch_path("cellar.json").text, &err),
              err);
    return level;
}

static void click(test_window *window, int32_t x, int32_t y) {
    window_click(window, x, y, MOUSE_LEFT);
}

static void click_cell(test_window *window, int32_t x, int32_t y) {
    click(window, LEFT + x * CELL + CELL / 2, TOP + y * CELL + CELL / 2);
}

static void type_into(test_window *window, int32_t x, int32_t y, const char *text) {
    click(window, x, y);
    window_key(window, "ctrl+a");
    window_type(window, text);
    window_key(window, "Return");
}

static void choose(test_window *window, int32_t y, int32_t option) {
    click(window, FIELD_X, y);
    click(window, FIELD_X, y + ROW + option * LIST_ROW);
}

TEST(every_type_of_field_is_set_by_hand) {
    test_window *window = edit_cellar();
    window_key(window, "v");
    click_cell(window, 12, 2);
    type_into(window, 1230, FIRST_FIELD_Y, "-2.5");
    type_into(window, 1230, FIRST_FIELD_Y + ROW, "#102030");
    choose(window, FIRST_FIELD_Y + 2 * ROW, 2);
    click(window, FIELD_X, FIRST_FIELD_Y + 3 * ROW);
    click_cell(window, 4, 2);
    choose(window, FIRST_FIELD_Y + 4 * ROW, 1);
    type_into(window, FIELD_X, 426, "treasure");
    type_into(window, 1150, 458, "2");
    click(window, FOLD_X, 385); /* Loot, and its second element. */
    click(window, FOLD_X, 441);
    type_into(window, FIELD_X, 503, "7.25");
    click(window, FOLD_X, 357); /* Marks, and the second of them. */
    click(window, FOLD_X, 419);

    click_cell(window, 8, 2);
    choose(window, FIRST_FIELD_Y, 0);
    qn_level level = save_and_close(window);
    const qn_placement *placed = &level.placements.items[2];
    manor_chest chest;
    memcpy(&chest, placed->data, sizeof chest);
    assert_true(chest.lid.x == 0 && chest.lid.y == -2.5F);
    assert_true(chest.paint.r == 0x10 && chest.paint.g == 0x20 && chest.paint.b == 0x30);
    assert_int_equal(chest.wood, 2);
    assert_int_equal(chest.key, level.placements.items[0].id);
    assert_string_equal(qn_string_text(chest.sound), "attic.json");
    assert_int_equal(chest.marks, 2);
    assert_true(chest.loot[0].weight == 0 && chest.loot[1].weight == 7.25F);
    assert_string_equal(qn_string_text(placed->name), "treasure");
    assert_true(placed->size.x == 2 && placed->size.y == 0);
    assert_string_equal(qn_placement_text(level.tables, &level.placements.items[1], 0), "");
    qn_level_free(&level);
}

TEST(words_are_typed_in_lines_and_undone_as_one_step) {
    test_window *window = edit_cellar();
    window_key(window, "v");
    click_cell(window, 4, 2);
    click(window, FIELD_X, 225);
    window_type(window, "Mind the stairs, which are steep and rather old.");
    window_key(window, "Return");
    window_type(window, "Cook");
    window_key(window, "Home");
    window_type(window, "- ");
    window_key(window, "Escape");
    click(window, FIELD_X, 225);
    window_key(window, "ctrl+a");
    window_type(window, "spoilt");
    window_key(window, "Escape");
    window_key(window, "ctrl+z");
    qn_level level = save_and_close(window);
    assert_string_equal(qn_placement_text(level.tables, &level.placements.items[0], 0),
                        "Mind the stairs, which are steep and rather old.\n- Cook");
    qn_level_free(&level);
}

static qn_tile tile_at(const qn_level *level, int32_t layer, int32_t x, int32_t y) {
    return qn_grid_get(qn_level_layer(level, layer), qn_cell_at(x, y, 0));
}

TEST(a_stamp_from_the_sheet_is_turned_and_painted_on_the_chosen_layer) {
    test_window *window = edit_cellar();
    click(window, SHEET_BUTTON_X, SHEET_BUTTON_Y);
    window_move(window, SHEET_X + 3 * SHEET_TILE + 8, SHEET_Y + SHEET_TILE + 8);
    window_drag_to(window, SHEET_X + 5 * SHEET_TILE + 8, SHEET_Y + 2 * SHEET_TILE + 8);
    click(window, SHEET_BUTTON_X, SHEET_BUTTON_Y);
    sitting_drag(window, "r", (qn_region){{2, 4}, {8, 5}});
    click(window, LAYER_X, ROOF_Y);
    window_key(window, "z");
    sitting_drag(window, "b", (qn_region){{15, 4}, {15, 4}});
    qn_level level = save_and_close(window);
    for (int32_t i = 0; i < 14; i++) {
        assert_int_equal(tile_at(&level, MANOR_GROUND, 2 + i % 7, 4 + i / 7),
                         manor_tile(3 + i % 7 % 3, 1 + i / 7));
    }
    /* Turned clockwise, the stamp's bottom row is its left column. */
    for (int32_t i = 0; i < 6; i++) {
        assert_int_equal(tile_at(&level, MANOR_ROOF, 15 + i / 3, 4 + i % 3),
                         qn_tile_with_turn((qn_tile)manor_tile(3 + i % 3, 2 - i / 3),
                                           QN_TURN_SWAP | QN_TURN_FLIP_X));
    }
    assert_int_equal(tile_at(&level, MANOR_GROUND, 15, 4) | tile_at(&level, MANOR_WALLS, 2, 4), 0);
    qn_level_free(&level);
}

static int32_t brightness_of_wall(test_window *window) {
    qn_image picture = window_screenshot(window);
    const int32_t red = picture.pixels[(TOP + 11 * CELL + 9) * WIDTH + LEFT + 9].r;
    qn_image_free(&picture);
    return red;
}

TEST(a_layer_is_dimmed_and_hidden) {
    test_window *window = edit_cellar();
    click(window, EYE_X, WALLS_Y);
    window_wait_pixel(window, LEFT + 9, TOP + 11 * CELL + 9, 0x20242c);
    click(window, EYE_X, WALLS_Y);
    window_wait_pixel(window, LEFT + 9, TOP + 11 * CELL + 9, 0x808890);
    click(window, DIM_X, DIM_Y);
    click(window, LAYER_X, ROOF_Y);
    window_move(window, WIDTH / 2, 0);
    assert_in_range(brightness_of_wall(window), 0x28, 0x50);
    assert_int_equal(window_close(window).status, 0);
}

static qn_level speckled_level(void) {
    qn_level level = qn_level_empty(&manor_game()->tables);
    qn_grid_create(&level.grid, qn_cell_at(9, 9, 1), NULL);
    for (int32_t i = 0; i < 6; i++) {
        qn_grid_set(qn_level_layer_mut(&level, i % 3), qn_cell_at(1 + i % 3, 2 + i / 3, 0),
                    qn_tile_with_turn((qn_tile)manor_tile(i, 0), i));
    }
    qn_level_place(&level, MANOR_SIGN, qn_cell_at(1, 2, 0))->name = qn_string_of("sign");
    qn_placement_set(level.tables, qn_level_place(&level, MANOR_CHEST, qn_cell_at(3, 3, 0)), "key",
                     "1", NULL);
    return level;
}

static uint64_t hash_after(const int32_t *turns, int32_t count) {
    qn_level level = speckled_level();
    qn_selection selection = {&(qn_region){{1, 2, 0}, {3, 3, 0}}, 1};
    for (int32_t i = 0; i < count; i++) {
        assert_true(qn_selection_turn(&selection, &level, UINT32_MAX, turns[i]));
    }
    const uint64_t hash = qn_level_hash(&level);
    qn_level_free(&level);
    return hash;
}

TEST(turns_of_a_selection_compose_as_those_of_a_square_do) {
    const int32_t rights[] = {QN_TURN_RIGHT, QN_TURN_RIGHT, QN_TURN_RIGHT, QN_TURN_RIGHT};
    assert_int_not_equal(hash_after(rights, 1), hash_after(rights, 0));
    assert_int_equal(hash_after(rights, 4), hash_after(rights, 0));
    assert_int_equal(hash_after(rights, 3), hash_after((int32_t[]){QN_TURN_LEFT}, 1));
    assert_int_equal(hash_after(rights, 2),
                     hash_after((int32_t[]){QN_TURN_FLIP_X, QN_TURN_FLIP_Y}, 2));
}

TEST(pasted_entities_link_to_each_other_and_take_no_name_twice) {
    qn_level from = speckled_level();
    qn_level level = speckled_level();
    const qn_selection selection = {&(qn_region){{1, 2, 0}, {3, 3, 0}}, 1};
    qn_selection_paste(&selection, &from, &level, QN_BIT(MANOR_ROOF), qn_cell_at(0, 4, 0));
    assert_int_equal(level.placements.count, 2);
    assert_int_equal(qn_tile_kind(tile_at(&level, MANOR_ROOF, 3, 6)), manor_tile(2, 0));
    assert_int_equal(tile_at(&level, MANOR_WALLS, 2, 6), 0);
    qn_selection_paste(&selection, &from, &level, UINT32_MAX, qn_cell_at(4, 0, 0));
    manor_chest chest;
    memcpy(&chest, level.placements.items[3].data, sizeof chest);
    assert_int_equal(chest.key, level.placements.items[2].id);
    assert_string_equal(qn_string_text(level.placements.items[2].name), "");
    qn_level_free(&level);
    qn_level_free(&from);
}

TEST(a_search_takes_words_from_names_and_groups) {
    qn_palette palette = {.search = " CAVE  _12_4 "};
    qn_palette_find(&palette, &manor_game()->tables);
    assert_int_equal(palette.groups.count, 1);
    assert_int_equal(palette.groups.items[0].kinds.count, 8); /* Rows 40 to 47. */
    assert_int_equal(palette.groups.items[0].kinds.items[0], manor_tile(12, 40));
    qn_palette_free(&palette);
}

TEST(the_chosen_entity_or_the_brush_is_turned_and_the_rules_see_it) {
    qn_level level = speckled_level();
    qn_level_place(&level, MANOR_HERO, qn_cell_at(5, 5, 0));
    manor_build();
    const qn_path assets = scratch_path("");
    qn_session *session = qn_session_create(
        manor_game(), &(qn_session_desc){.sim = {assets.text, .level = &level}}, NULL);
    const qn_sim *sim = qn_session_sim(session);
    const uint32_t sign = level.placements.items[0].id;
    qn_tools tools;
    qn_tools_init(&tools, session, (qn_notifier){0});
    qn_tools_take(&tools, QN_TOOL_POINTER);
    qn_tools_choose(&tools, sign);
    /* With y down the page, clockwise goes from +x to +y. */
    const float facings[] = {QN_PI / 2, QN_PI, -QN_PI / 2};
    for (int32_t i = 0; i < QN_COUNT(facings); i++) {
        qn_tools_turn(&tools, QN_TURN_RIGHT);
        assert_true(qn_sim_facing(sim, qn_sim_placed(sim, sign)) == facings[i]);
    }
    qn_tools_hold_entity(&tools, &level.placements.items[0]);
    qn_tools_turn(&tools, QN_TURN_FLIP_X);
    assert_int_equal(tools.brush.model.turn, QN_TURN_FLIP_X);
    assert_true(qn_session_undo(session) && qn_sim_facing(sim, qn_sim_placed(sim, sign)) == QN_PI);
    qn_tools_free(&tools);
    qn_session_destroy(session);
    qn_level_free(&level);
}

int main(int argc, char **argv) {
    if (argc > 1) {
        return qn_run_from(argc, argv, manor_game(), ".");
    }
    const qn_path self = qn_path_absolute(argv[0]);
    program = self.text;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_type_of_field_is_set_by_hand),
        cmocka_unit_test(words_are_typed_in_lines_and_undone_as_one_step),
        cmocka_unit_test(a_stamp_from_the_sheet_is_turned_and_painted_on_the_chosen_layer),
        cmocka_unit_test(a_layer_is_dimmed_and_hidden),
        cmocka_unit_test(turns_of_a_selection_compose_as_those_of_a_square_do),
        cmocka_unit_test(pasted_entities_link_to_each_other_and_take_no_name_twice),
        cmocka_unit_test(a_search_takes_words_from_names_and_groups),
        cmocka_unit_test(the_chosen_entity_or_the_brush_is_turned_and_the_rules_see_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
