/* Dialogues, banners, and the small helpers for cameras and maps. */
#include "sim/toy.h"
#include "support/support.h"

#include <quoin/camera_moves.h>
#include <quoin/captions.h>
#include <quoin/minimap.h>
#include <quoin/offscreen.h>
#include <quoin/stage.h>

static int32_t presses_to_close(const char *text) {
    qn_dialogue dialogue;
    qn_dialogue_open(&dialogue, NULL, text);
    int32_t presses = 0;
    while (qn_dialogue_tick(&dialogue, true)) {
        presses++;
    }
    assert_memory_equal(&dialogue, &(qn_dialogue){0}, sizeof dialogue);
    return presses;
}

TEST(each_page_takes_one_press_to_show_and_one_to_turn) {
    assert_int_equal(presses_to_close("One\nline more"), 2);
    assert_int_equal(presses_to_close("One\n\nTwo\n \n\nThree\n"), 6);
    assert_int_equal(presses_to_close("One\r\n\r\nTwo"), 4);
    assert_int_equal(presses_to_close(" \n"), 0);
    assert_int_equal(presses_to_close(NULL), 0);
}

TEST(a_page_appears_a_letter_to_the_tick_and_then_waits) {
    qn_dialogue dialogue;
    qn_dialogue_open(&dialogue, "Ada", "Привет");
    for (int32_t i = 0; i < 100; i++) {
        assert_true(qn_dialogue_tick(&dialogue, false));
    }
    assert_int_equal(dialogue.ticks, 6);
    assert_true(qn_dialogue_tick(&dialogue, true));
    assert_false(qn_dialogue_is_open(&dialogue));
}

TEST(a_banner_lasts_as_long_as_it_was_told) {
    qn_banner banner;
    qn_banner_show(&banner, "Cave", NULL, 90);
    int32_t ticks = 0;
    for (; banner.length > 0; ticks++) {
        qn_banner_tick(&banner);
    }
    assert_int_equal(ticks, 90);
}

TEST(a_shake_keeps_the_stronger_jolt_and_ends) {
    qn_shake shake = {0};
    qn_shake_start(&shake, 4);
    qn_shake_start(&shake, 1);
    assert_float_equal(qn_v2_length(qn_shake_offset(shake)), 4, 1e-3);
    for (int32_t i = 0; i < 2 * QN_TICKS_PER_SECOND; i++) {
        qn_shake_tick(&shake);
    }
    assert_true(qn_v2_length(qn_shake_offset(shake)) == 0);
}

TEST(an_orbit_keeps_its_distance_and_limits_and_blends_the_short_way) {
    qn_orbit orbit = {{1, 2, 3}, QN_PI / 2, 0, 10};
    qn_orbit_move(&orbit, qn_v2(0, 9), -100, (qn_orbit_limits){{0, QN_PI / 6}, {1, 20}});
    const qn_vec3 eye = qn_orbit_camera(orbit).eye;
    assert_float_equal(eye.x, 1 + 10 * sqrtf(3), 1e-2);
    assert_float_equal(eye.y, 2, 1e-2);
    assert_float_equal(eye.z, 13, 1e-2);
    const float yaw = qn_orbit_lerp((qn_orbit){.yaw = 3}, (qn_orbit){.yaw = -3}, 0.5F).yaw;
    assert_float_equal(yaw, QN_PI, 1e-4);
}

TEST(a_pin_stays_at_the_minimap_s_edge) {
    const qn_minimap map = {{100, 0, 40, 40}, {10, 10}, 2, .y_up = true};
    const qn_vec2 near = qn_minimap_point(&map, qn_v2(12, 13));
    const qn_vec2 far = qn_minimap_pin(&map, qn_v2(500, 10), 5);
    assert_true(near.x == 124 && near.y == 14 && far.x == 135 && far.y == 20);
}

TEST(a_minimap_shows_the_game_s_own_picture) {
    qn_level level = toy_sketch("@.\n.G\n");
    qn_stage stage;
    assert_true(qn_stage_open(&stage, &toy_game, &(qn_session_desc){{.level = &level}}, NULL));
    qn_color texels[] = {qn_rgb(0xff0000), qn_rgb(0x00ff00), qn_rgb(0x0000ff), qn_rgb(0xffffff)};
    qn_texture *picture = qn_texture_create(&(qn_image){2, 2, texels}, QN_FILTER_NEAREST);
    qn_offscreen *offscreen = qn_offscreen_create(QN_RENDERER_CPU, 40, 40, NULL);
    for (int32_t y_up = 0; y_up < 2; y_up++) {
        const qn_shot shot = {.canvas = qn_offscreen_begin(offscreen), .sim = stage.sim};
        const qn_minimap map = {{0, 0, 40, 40}, {1, 1}, 10, y_up, 0x123456, picture};
        qn_canvas_use_pixels(shot.canvas);
        qn_draw_minimap(&shot, &map, 0, NULL);
        qn_offscreen_render(offscreen);
        qn_image seen;
        assert_true(qn_renderer_read(qn_offscreen_renderer(offscreen), &seen, NULL));
        for (int32_t i = 0; i < QN_COUNT(texels); i++) {
            assert_memory_equal(&seen.pixels[(15 + i / 2 * 10) * 40 + 15 + i % 2 * 10], &texels[i],
                                3);
        }
        assert_int_equal(seen.pixels[5 * 40 + 5].g, 0x34);
        qn_image_free(&seen);
    }
    qn_offscreen_destroy(offscreen);
    qn_texture_destroy(picture);
    qn_stage_close(&stage);
    qn_level_free(&level);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_page_takes_one_press_to_show_and_one_to_turn),
        cmocka_unit_test(a_page_appears_a_letter_to_the_tick_and_then_waits),
        cmocka_unit_test(a_banner_lasts_as_long_as_it_was_told),
        cmocka_unit_test(a_shake_keeps_the_stronger_jolt_and_ends),
        cmocka_unit_test(an_orbit_keeps_its_distance_and_limits_and_blends_the_short_way),
        cmocka_unit_test(a_pin_stays_at_the_minimap_s_edge),
        cmocka_unit_test(a_minimap_shows_the_game_s_own_picture),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
