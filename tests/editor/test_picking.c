/* What the cursor picks, against what the renderer draws there; and the tools' shapes. */
#include "support/support.h"

#include "editor/pick.h"
#include "editor/selection.h"
#include "editor/strokes.h"
#include "sim/toy.h"

#include <quoin/offscreen.h>
#include <quoin/shapes.h>

#include <stdlib.h>

enum { WIDTH = 250, HEIGHT = 150, SIDE = 12 };

static qn_color color_of(qn_cell cell) {
    return (qn_color){(uint8_t)(10 + cell.x * 20), (uint8_t)(10 + cell.y * 20),
                      (uint8_t)(10 + cell.z * 20), 255};
}

/* The share of the drawn pixels for which the pick is not the cell that has their colour. */
static float share_mispicked(qn_offscreen *screen, const qn_eye *eye, const qn_game *game,
                             const qn_level *level) {
    qn_image picture;
    qn_offscreen_render(screen);
    assert_true(qn_renderer_read(qn_offscreen_renderer(screen), &picture, NULL));
    int32_t drawn = 0;
    int32_t wrong = 0;
    for (int32_t i = 0; i < WIDTH * HEIGHT; i += 3) {
        int32_t row = i / WIDTH;
        qn_color seen = picture.pixels[i];
        qn_pick pick =
            qn_pick_at(eye, game, level, &level->grid, SIDE, qn_v2((float)(i % WIDTH), (float)row));
        qn_color picked = color_of(pick.cell);
        drawn += seen.r > 0;
        wrong += seen.r > 0 &&
                 abs(seen.r - picked.r) + abs(seen.g - picked.g) + abs(seen.b - picked.b) > 6;
    }
    qn_image_free(&picture);
    assert_true(drawn > 100);
    return (float)wrong / (float)drawn;
}

static qn_eye random_eye(qn_rng *rng, const qn_level *level, int32_t cell_pixels) {
    qn_eye eye = {.cell_pixels = cell_pixels, .output = {WIDTH, HEIGHT}, .world = level->grid.size};
    qn_eye_face_corner(&eye);
    qn_eye_frame(&eye, (qn_rect){0, 0, WIDTH, HEIGHT});
    qn_eye_zoom(&eye, qn_rng_float(rng, 0.4F, cell_pixels ? 9 : 1.3F), qn_v2(101, 67));
    qn_eye_orbit(&eye, qn_v2(qn_rng_float(rng, -500, 500), 20));
    eye.orthographic = qn_rng_one_in(rng, 2);
    return eye;
}

TEST(the_cell_drawn_under_the_cursor_is_picked_at_any_zoom) {
    qn_offscreen *screen = qn_offscreen_create(QN_RENDERER_CPU, WIDTH, HEIGHT, NULL);
    qn_level level = qn_level_empty(&toy_game.tables);
    qn_grid_create(&level.grid, qn_cell_at(SIDE, SIDE, 1), NULL);
    qn_rng rng = qn_rng_seed(1);
    for (int32_t round = 0; round < 12; round++) {
        qn_eye eye = random_eye(&rng, &level, 16);
        qn_shot shot = {.canvas = qn_offscreen_begin(screen)};
        qn_eye_aim(&eye, &shot);
        qn_canvas_use_world(shot.canvas, shot.camera2);
        for (int32_t i = 0; i < SIDE * SIDE; i++) {
            qn_cell cell = {i % SIDE, i / SIDE, 0};
            qn_draw_rect(shot.canvas, (qn_rect){(float)cell.x * 16, (float)cell.y * 16, 16, 16},
                         color_of(cell));
        }
        assert_true(share_mispicked(screen, &eye, &toy_game, &level) == 0);
    }
    qn_level_free(&level);
    qn_offscreen_destroy(screen);
}

static float height_of(qn_tile tile) {
    return (float)tile * 0.7F;
}

static void assert_picks_in_3d(const qn_game *game, int32_t layers) {
    qn_offscreen *screen = qn_offscreen_create(QN_RENDERER_CPU, WIDTH, HEIGHT, NULL);
    const qn_mesh *cube = qn_mesh_primitive(QN_PRIMITIVE_CUBE);
    qn_level level = qn_level_empty(&game->tables);
    qn_grid_create(&level.grid, qn_cell_at(SIDE, SIDE, layers), NULL);
    qn_rng rng = qn_rng_seed(2);
    for (int32_t round = 0; round < 6; round++) {
        qn_eye eye = random_eye(&rng, &level, 0);
        qn_scene *scene = qn_scene_begin(qn_offscreen_begin(screen),
                                         &(qn_scene_desc){.camera = qn_eye_camera3(&eye)});
        for (int32_t i = 0; i < SIDE * SIDE * layers; i++) {
            qn_cell cell = {i % SIDE, i / SIDE % SIDE, i / SIDE / SIDE};
            qn_grid_set(&level.grid, cell,
                        layers == 1 ? (qn_tile)qn_rng_range(&rng, 1, 3) : qn_rng_one_in(&rng, 9));
            qn_box box = qn_shown_cell_box(game, &level.grid, cell);
            if (qn_grid_get(&level.grid, cell) != 0) {
                qn_scene_mesh(scene, cube,
                              &(qn_material){.color = color_of(cell), .shading = QN_SHADE_UNLIT},
                              QN_PLACE(.position = qn_v3_lerp(box.min, box.max, 0.5F),
                                       .scale = qn_v3_sub(box.max, box.min)));
            }
        }
        /* The rasteriser moves corners to a fraction of a pixel, so a few edge pixels may differ.
         */
        assert_true(share_mispicked(screen, &eye, game, &level) < 0.02F);
    }
    qn_level_free(&level);
    qn_offscreen_destroy(screen);
}

TEST(the_block_or_column_drawn_under_the_cursor_is_picked) {
    qn_game game = toy_game;
    assert_picks_in_3d(&game, 6);
    game.editor.cell_height = height_of;
    assert_picks_in_3d(&game, 1);
}

TEST(the_cell_before_a_face_is_the_one_toward_the_camera) {
    qn_level level = qn_level_empty(&toy_game.tables);
    qn_grid_create(&level.grid, qn_cell_at(5, 5, 5), NULL);
    qn_grid_set(&level.grid, qn_cell_at(2, 2, 2), TOY_WALL);
    const qn_cell expected[QN_FROM_COUNT] = {{2, 1, 2}, {3, 2, 2}, {2, 3, 2}, {1, 2, 2}, {2, 2, 3}};
    for (qn_view_side side = 0; side < QN_FROM_COUNT; side++) {
        qn_eye eye = {.output = {WIDTH, HEIGHT}, .world = level.grid.size};
        qn_eye_face(&eye, side);
        qn_eye_frame(&eye, (qn_rect){0, 0, WIDTH, HEIGHT});
        qn_pick pick =
            qn_pick_at(&eye, &toy_game, &level, &level.grid, 5, qn_v2_scale(eye.output, 0.5F));
        assert_true(qn_cell_equal(pick.before, expected[side]));
    }
    qn_level_free(&level);
}

static void assert_looks_like(qn_level *level, const char *rows) {
    qn_level expected = toy_sketch(rows);
    assert_int_equal(qn_level_hash(level), qn_level_hash(&expected));
    qn_level_free(&expected);
}

TEST(lines_and_fills_have_their_shapes) {
    qn_level level = toy_sketch("......\n......\n......\n");
    qn_stroke_line(&level.grid, qn_cell_at(0, 0, 0), qn_cell_at(5, 2, 0), &(qn_ink){TOY_PIT});
    assert_looks_like(&level, "OO....\n..OO..\n....OO\n");
    qn_stroke_flood(&level.grid, level.tables, qn_cell_at(5, 0, 0), &(qn_ink){TOY_CRUMB});
    assert_looks_like(&level, "OO::::\n..OO::\n....OO\n");
    qn_level_free(&level);
}

static qn_tile next_kind(qn_tile tile) {
    return (qn_tile)(tile + 1);
}

TEST(a_selection_is_changed_once_moved_pasted_and_erased) {
    qn_level level = toy_sketch("OO@...\nOG....\n");
    qn_level clipboard = {0};
    qn_region regions[] = {{{0, 0, 0}, {1, 0, 0}}, {{0, 0, 0}, {0, 1, 0}}};
    qn_selection selection = {regions, 2};
    qn_selection_map(&selection, &level.grid, next_kind);
    assert_looks_like(&level, "::@...\n:G....\n");
    regions[0].max = qn_cell_at(2, 1, 0);
    qn_level_copy(&clipboard, &level);
    qn_selection_move(&selection, &level, 1, qn_cell_at(1, 0, 0));
    assert_looks_like(&level, ".::@..\n.:G...\n");
    qn_selection_paste(&selection, &clipboard, &level, 1, qn_cell_at(4, 0, 0));
    assert_looks_like(&level, ".::@::\n.:G.:G\n");
    regions[0].max.x = 4;
    qn_selection_erase(&selection, &level, 1);
    assert_looks_like(&level, "...@.:\n.....G\n");
    qn_level_free(&clipboard);
    qn_level_free(&level);
}

/* Odd rows are shifted right, or odd columns down. So the first three pits touch, and no others. */
TEST(a_fill_crosses_all_six_sides_of_a_hexagon) {
    static const qn_tiling_kind KINDS[] = {QN_HEX_ROWS, QN_HEX_COLUMNS};
    static const char *const BEFORE[] = {".O..\nO...\n.O..\n..O.\n", ".O..\nO.O.\n...O\n"};
    static const char *const AFTER[] = {".:..\n:...\n.:..\n..O.\n", ".:..\n:.:.\n...O\n"};
    for (int32_t i = 0; i < QN_COUNT(KINDS); i++) {
        const qn_tables hexagons = {.cell_pixels = 16, .tiling = {KINDS[i]}};
        qn_level level = toy_sketch(BEFORE[i]);
        qn_stroke_flood(&level.grid, &hexagons, qn_cell_at(1, 0, 0), &(qn_ink){TOY_CRUMB});
        assert_looks_like(&level, AFTER[i]);
        qn_level_free(&level);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_cell_drawn_under_the_cursor_is_picked_at_any_zoom),
        cmocka_unit_test(the_block_or_column_drawn_under_the_cursor_is_picked),
        cmocka_unit_test(the_cell_before_a_face_is_the_one_toward_the_camera),
        cmocka_unit_test(lines_and_fills_have_their_shapes),
        cmocka_unit_test(a_fill_crosses_all_six_sides_of_a_hexagon),
        cmocka_unit_test(a_selection_is_changed_once_moved_pasted_and_erased),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
