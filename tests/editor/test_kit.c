/* A 3D game whose kinds are models, painted in a window. */
#include "editor/sitting.h"
#include "editor/turns.h"
#include "geometry/matrix.h"
#include "stage/kit.h"
#include "world/level.h"

#include <quoin/app.h>
#include <quoin/icons.h>

enum { RAMP_X = 92, RAMP_Y = 104, FLOOR_X = 622, FLOOR_Y = 376 };

static const char *program;

static bool generate(qn_level *level, qn_rng *rng, qn_error *err) {
    (void)rng;
    return qn_grid_create(&level->grid, qn_cell_at(6, 6, 2), err);
}

static void tick(void *state, qn_sim *sim) {
    (void)state;
    (void)sim;
}

static void aim(qn_shot *shot) {
    shot->camera3 = (qn_camera3){.eye = {3, -4, 7}, .target = {3, 3, 0}};
}

static void draw(const qn_shot *shot) {
    qn_draw_models(shot, qn_scene_begin(shot->canvas, &(qn_scene_desc){.camera = shot->camera3}));
}

static const qn_cell_kind CELLS[] = {{"air", '.'}, {"ramp", '/', .icon = {"ramp.obj"}}};
static const qn_game KIT = {.tables = {"kit", .cells = QN_TABLE(CELLS)},
                            .generate = generate,
                            .tick = tick,
                            .no_title = true,
                            .aim = aim,
                            .draw = draw};

static bool is_red(test_window *window, int32_t x, int32_t y) {
    qn_image picture = window_screenshot(window);
    const qn_color seen = picture.pixels[y * WIDTH + x];
    qn_image_free(&picture);
    return seen.r > 2 * seen.g + 30 && seen.r > 2 * seen.b + 30;
}

TEST(a_model_is_in_the_palette_under_the_cursor_and_painted_turned) {
    scratch_file("ramp.mtl", "newmtl red\nKd 1 0 0\n");
    scratch_file("ramp.obj",
                 "mtllib ramp.mtl\nusemtl red\n"
                 "v -.5 0 .5\nv .5 0 .5\nv .5 0 -.5\nv -.5 0 -.5\nv .5 1 -.5\nv -.5 1 -.5\n"
                 "f 1 2 5 6\nf 2 3 5\nf 4 1 6\nf 3 4 6 5\nf 4 3 2 1\n");
    test_window *window = window_open((window_desc){"edit kit.json", program, WIDTH, HEIGHT});
    window_key(window, "z");
    assert_true(is_red(window, RAMP_X, RAMP_Y));
    window_move(window, FLOOR_X, FLOOR_Y);
    window_move(window, FLOOR_X + 1, FLOOR_Y);
    assert_true(is_red(window, FLOOR_X, FLOOR_Y));
    window_move(window, WIDTH / 2, 0);
    window_move(window, WIDTH / 2, 1);
    assert_false(is_red(window, FLOOR_X, FLOOR_Y));
    window_click(window, FLOOR_X, FLOOR_Y, MOUSE_LEFT);
    window_move(window, WIDTH / 2, 0);
    window_key(window, "ctrl+s");
    window_wait_contains(window, "message", "Saved kit.json");
    assert_true(is_red(window, FLOOR_X, FLOOR_Y));
    assert_int_equal(window_close(window).status, 0);

    qn_level level = {0};
    assert_true(qn_level_load(&level, &KIT.tables, scratch_path("kit.json").text, NULL));
    qn_tile painted = 0;
    for (int32_t i = 0; i < 36; i++) {
        painted |= qn_grid_get(&level.grid, qn_cell_at(i % 6, i / 6, 0));
    }
    /* Seen from above, a clockwise turn takes y to x. */
    const qn_mat4 matrix = qn_cell_matrix(qn_cell_at(0, 0, 0), qn_tile_turn(painted));
    assert_true(qn_mat4_direction(&matrix, qn_v3(0, 1, 0)).x == 1 && !qn_mat4_mirrors(&matrix));
    qn_level_free(&level);
}

TEST(an_entity_s_model_turns_as_a_cell_s_does) {
    const int32_t quarters[] = {0, QN_TURN_RIGHT, QN_TURN_FLIP_X | QN_TURN_FLIP_Y, QN_TURN_LEFT};
    const qn_vec3 nose = {0.1F, -0.4F, 0.2F};
    for (int32_t i = 0; i < QN_COUNT(quarters); i++) {
        const float yaw = qn_placement_facing(&KIT.tables, &(qn_placement){.turn = quarters[i]});
        const qn_mat4 entity = qn_box_matrix((qn_box){.max = {1, 1, 1}}, yaw);
        const qn_mat4 cell = qn_cell_matrix(qn_cell_at(0, 0, 0), quarters[i]);
        assert_true(qn_v3_distance(qn_mat4_point(&entity, nose), qn_mat4_point(&cell, nose)) <
                    1e-5F);
    }
}

int main(int argc, char **argv) {
    if (argc > 1) {
        return qn_run_from(argc, argv, &KIT, ".");
    }
    const qn_path self = qn_path_absolute(argv[0]);
    program = self.text;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_model_is_in_the_palette_under_the_cursor_and_painted_turned),
        cmocka_unit_test(an_entity_s_model_turns_as_a_cell_s_does)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
