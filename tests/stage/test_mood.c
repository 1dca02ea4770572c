/* Each row of quoin/mood.h shows in each game that has it. */
#include "support/support.h"

#include "games.h"
#include "geometry/tint.h"

#include <quoin/mood.h>
#include <quoin/offscreen.h>
#include <quoin/stage.h>

enum { WIDTH = 160, HEIGHT = 90 };

/* The mean of each channel over the picture, from 0 to 1. */
static qn_vec3 mean_color(const qn_stage *stage, qn_offscreen *offscreen) {
    const qn_shot shot = qn_stage_aim(stage, qn_offscreen_begin(offscreen), 1);
    qn_shot_draw_world(&shot);
    qn_offscreen_render(offscreen);
    qn_image image;
    assert_true(qn_renderer_read(qn_offscreen_renderer(offscreen), &image, NULL));
    qn_vec3 sum = {0};
    for (int32_t i = 0; i < WIDTH * HEIGHT; i++) {
        sum = qn_v3_add(sum, qn_color_to_v3(image.pixels[i]));
    }
    qn_image_free(&image);
    return qn_v3_scale(sum, 1.0F / (WIDTH * HEIGHT));
}

static qn_vec3 mean_color_with(const qn_stage *stage, qn_offscreen *offscreen,
                               const char *assignment) {
    qn_error err;
    assert_ok(qn_settings_assign(&qn_session_draft(stage->session)->settings, assignment, &err),
              err);
    qn_session_apply(stage->session);
    qn_session_end_step(stage->session);
    const qn_vec3 mean = mean_color(stage, offscreen);
    qn_session_undo(stage->session);
    return mean;
}

static void check_lamp(const qn_stage *stage, qn_offscreen *offscreen, qn_vec3 plain) {
    const qn_shot shot = qn_stage_aim(stage, qn_offscreen_begin(offscreen), 1);
    const qn_vec3 toward_eye = qn_v3_normalize(qn_v3_sub(shot.camera3.eye, shot.camera3.target));
    qn_placement *lamp = qn_level_place(qn_session_draft(stage->session),
                                        qn_entity_kind_find(&stage->game->tables, "lamp"),
                                        qn_cell_of(qn_v3_add(shot.camera3.target, toward_eye)));
    lamp->fields[QN_LAMP_COLOR] = 0xff0000;
    lamp->fields[QN_LAMP_RANGE] = 10;
    qn_session_apply(stage->session);
    const qn_vec3 lit = mean_color(stage, offscreen);
    assert_true(lit.x > plain.x);
    assert_float_equal(lit.z, plain.z, 0.002);
}

static void check_game(const char *name, bool has_lamps) {
    static const char *const less_red[] = {"ambient_tint=#00ffff", "light_tint=#00ffff",
                                           "surface_tint=#00ffff", "ambient_level=0.1",
                                           "light_level=0.1"};
    qn_error err;
    qn_stage stage;
    const qn_session_desc desc = {.sim = {.seed = 1, .skip_title = true}, .no_rewind = true};
    assert_ok(qn_stage_open(&stage, find_game(name), &desc, &err), err);
    qn_offscreen *offscreen = qn_offscreen_create(QN_RENDERER_CPU, WIDTH, HEIGHT, NULL);
    const qn_vec3 plain = mean_color(&stage, offscreen);
    for (int32_t i = 0; i < QN_COUNT(less_red); i++) {
        assert_true(mean_color_with(&stage, offscreen, less_red[i]).x < plain.x - 0.005F);
    }
    assert_true(mean_color_with(&stage, offscreen, "mist=0.8").z > plain.z + 0.005F);
    if (has_lamps) {
        check_lamp(&stage, offscreen, plain);
    }
    qn_offscreen_destroy(offscreen);
    qn_stage_close(&stage);
}

TEST(tints_levels_mist_and_lamps_show) {
    check_game("city", true);
    check_game("tower", true);
    check_game("gears", false);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(tints_levels_mist_and_lamps_show)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
