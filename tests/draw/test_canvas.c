/* Spaces, virtual screens, cameras, clips, targets and shapes. */
#include "draw/easel.h"
#include "render/cpu/wide_set.h"
#include "render/texture.h"

static const qn_color red = {255, 0, 0, 255};

static void assert_painted(const qn_image *picture, qn_rect expected) {
    qn_rect got = painted_box(picture);
    assert_float_equal(got.x, expected.x, 0);
    assert_float_equal(got.y, expected.y, 0);
    assert_float_equal(got.w, expected.w, 0);
    assert_float_equal(got.h, expected.h, 0);
}

TEST(a_virtual_screen_grows_by_whole_numbers) {
    qn_canvas *canvas = easel_begin(110, 70);
    qn_canvas_set_resolution(canvas, 32, 18, QN_FIT_BARS);
    qn_draw_rect(canvas, (qn_rect){-50, -50, 500, 500}, red);
    assert_painted(easel_render(), (qn_rect){7, 8, 96, 54});
    assert_int_equal(easel_stats().passes, 2);

    canvas = easel_begin(110, 70);
    qn_canvas_set_resolution(canvas, 32, 18, QN_FIT_EXPAND);
    assert_float_equal(qn_canvas_screen_size(canvas).x, 37, 0);
    qn_canvas_clear(canvas, red);
    assert_painted(easel_render(), (qn_rect){0, 0, 110, 70});

    canvas = easel_begin(16, 16);
    qn_canvas_set_resolution(canvas, 32, 16, QN_FIT_BARS);
    qn_canvas_clear(canvas, red);
    assert_painted(easel_render(), (qn_rect){0, 4, 16, 8});
}

static void draw_pixel_art(qn_canvas *canvas, qn_sprite sprite) {
    qn_canvas_use_world(canvas, (qn_camera2){.centre = {10.3F, 7.6F}});
    qn_draw_sprite(canvas, sprite, qn_v2(-8.4F, 1.5F), &(qn_sprite_style){.flip = QN_FLIP_X});
    qn_canvas_use_screen(canvas);
    qn_canvas_push_clip(canvas, (qn_rect){20.4F, 2, 9, 20});
    qn_draw_rect(canvas, (qn_rect){18.6F, 3.2F, 20, 4}, red);
    qn_canvas_pop_clip(canvas);
    qn_draw_text(canvas, qn_v2(31.3F, 17),
                 &(qn_text_style){.face = QN_FACE_PIXEL, .anchor = QN_CENTRE, .outline = red},
                 "Hi é");
}

TEST(pixel_art_is_the_same_drawn_small_or_at_full_size) {
    qn_sprite sprite = qn_texture_sprite(easel_texture(13, 11, keyed_texel, QN_FILTER_NEAREST));
    qn_canvas *canvas = easel_begin(131, 80);
    qn_canvas_set_resolution(canvas, 40, 24, QN_FIT_BARS);
    draw_pixel_art(canvas, sprite);
    qn_texture *small = qn_texture_create(easel_render(), QN_FILTER_NEAREST);

    canvas = easel_begin(131, 80);
    qn_canvas_clear(canvas, qn_rgb(0));
    qn_canvas_set_resolution(canvas, 40, 24, QN_FIT_BARS);
    draw_pixel_art(canvas, sprite);
    assert_true(isinf(image_psnr(easel_render(), qn_texture_image(small))));
    assert_int_equal(easel_stats().passes, 1);
    qn_texture_destroy(small);
}

TEST(the_cell_under_the_pointer_is_the_cell_drawn_there) {
    const float zooms[] = {0.6F, 1, 1.25F, 3.7F};
    for (int32_t i = 0; i < 2 * QN_COUNT(zooms); i++) {
        qn_canvas *canvas = easel_begin(150, 95);
        qn_canvas_set_resolution(canvas, 64, 40, QN_FIT_BARS);
        qn_camera2 camera = {{100.3F, 51.9F}, zooms[i / 2]};
        qn_canvas_override_camera(canvas, i % 2 ? &camera : NULL);
        qn_canvas_use_world(canvas, camera);
        qn_draw_rect(canvas, (qn_rect){96, 48, 8, 8}, red);
        qn_canvas_use_pixels(canvas);
        const qn_image *picture = easel_render();
        assert_true(red_area(picture) > 0);
        for (int32_t at = 0; at < 150 * 95; at++) {
            qn_cell pixel = {at % 150, at / 150};
            qn_vec2 point = qn_canvas_world_point(canvas, qn_v3_xy(qn_cell_centre(pixel)));
            assert_int_equal(rgb_at(picture, pixel.x, pixel.y) != 0,
                             qn_rect_contains((qn_rect){96, 48, 8, 8}, point));
        }
    }
}

TEST(a_camera_follows_within_its_slack_and_stays_on_the_map) {
    qn_camera2 camera = {0};
    qn_camera2_follow(&camera, qn_v2(5, 30), (qn_follow){.slack = {10, 10}});
    assert_float_equal(camera.centre.x, 0, 0);
    assert_float_equal(camera.centre.y, 20, 0);
    for (int32_t tick = 0; tick < QN_TICKS_PER_SECOND / 2; tick++) {
        qn_camera2_follow(&camera, qn_v2(100, 20), (qn_follow){.lag = 0.5F});
    }
    assert_float_equal(camera.centre.x, 95, 0.1);

    qn_canvas *canvas = easel_begin(61, 40);
    qn_canvas_use_world(canvas, qn_camera2_clamp(camera, qn_v2(61, 40), (qn_rect){0, 0, 100, 20}));
    qn_rect seen = qn_canvas_visible(canvas);
    assert_float_equal(seen.x + seen.w, 100, 0);
    assert_float_equal(seen.y, -10, 0);
}

TEST(clips_nest_and_anchors_point_inward) {
    qn_canvas *canvas = easel_begin(100, 100);
    qn_canvas_push_clip(canvas, (qn_rect){10, 10, 60, 60});
    qn_canvas_push_clip(canvas, (qn_rect){80, 80, 5, 5});
    qn_canvas_clear(canvas, red);
    qn_canvas_pop_clip(canvas);
    qn_canvas_push_clip(canvas, (qn_rect){50, 0, 60, 30});
    qn_canvas_clear(canvas, red);
    qn_vec2 corner = qn_canvas_anchor(canvas, QN_BOTTOM_RIGHT, qn_v2(3, 4));
    assert_float_equal(corner.x, 67, 0);
    assert_float_equal(corner.y, 26, 0);
    assert_painted(easel_render(), (qn_rect){50, 10, 20, 20});
}

TEST(a_target_keeps_its_transparency_and_a_fade_covers_the_bars) {
    qn_texture *target = qn_texture_create_target(8, 8, QN_FILTER_NEAREST);
    qn_canvas *canvas = easel_begin(20, 16);
    qn_canvas_set_resolution(canvas, 8, 8, QN_FIT_BARS);
    qn_canvas_clear(canvas, qn_rgb(0x0000ff));
    qn_canvas_push_target(canvas, target, (qn_color){0});
    qn_draw_rect(canvas, (qn_rect){0, 0, 4, 8}, (qn_color){255, 0, 0, 51});
    qn_canvas_pop_target(canvas);
    qn_draw_sprite(canvas, qn_texture_sprite(target), qn_v2(0, 0), NULL);
    qn_canvas_fade(canvas, qn_rgb(0x00ff00), 1.0F / 3);
    const qn_image *picture = easel_render();
    assert_int_equal(rgb_at(picture, 0, 0), 0x005500);
    assert_int_equal(rgb_at(picture, 9, 0), 0x225588);
    assert_int_equal(rgb_at(picture, 10, 0), 0x0055aa);
    qn_texture_destroy(target);
}

static qn_color level_and_alpha(int32_t x, int32_t y) {
    return (qn_color){(uint8_t)x, (uint8_t)(255 - x), 0, (uint8_t)y};
}

static uint8_t there_and_back(int32_t level, int32_t alpha) {
    return (uint8_t)(alpha > 0 ? floor(round(level * alpha / 255.0) * 255 / alpha + 0.5) : 0);
}

TEST(every_level_and_alpha_is_rounded_to_the_nearest_on_its_way_through_a_target) {
    enum { WIDTH = 259, HEIGHT = 256 };
    for (qn_wide_set set = QN_WIDE_BASE; set < QN_WIDE_SET_COUNT && qn_wide_force(set); set++) {
        qn_texture *source = easel_texture(WIDTH, HEIGHT, level_and_alpha, QN_FILTER_NEAREST);
        qn_texture *target = qn_texture_create_target(WIDTH, HEIGHT, QN_FILTER_NEAREST);
        qn_canvas *canvas = easel_begin(1, 1);
        qn_canvas_push_target(canvas, target, (qn_color){0});
        qn_draw_sprite(canvas, qn_texture_sprite(source), qn_v2(0, 0), NULL);
        qn_canvas_pop_target(canvas);
        easel_render();
        for (int32_t i = 0; i < WIDTH * HEIGHT; i++) {
            const qn_color given = level_and_alpha(i % WIDTH, i / WIDTH);
            const qn_color expected = {there_and_back(given.r, given.a),
                                       there_and_back(given.g, given.a), 0, given.a};
            assert_memory_equal(&qn_texture_image(target)->pixels[i], &expected, sizeof expected);
        }
        qn_texture_destroy(target);
    }
}

TEST(the_cpu_draws_into_a_padded_framebuffer_and_nowhere_else) {
    enum { WIDTH = 70, HEIGHT = 3, STRIDE = 75, UNTOUCHED = 0x12345678 };
    uint32_t pixels[STRIDE * (HEIGHT + 1)];
    for (int32_t i = 0; i < QN_COUNT(pixels); i++) {
        pixels[i] = UNTOUCHED;
    }
    qn_renderer *renderer = qn_renderer_create(QN_RENDERER_CPU, NULL);
    qn_canvas *canvas = easel_begin(WIDTH, HEIGHT);
    qn_canvas_clear(canvas, qn_rgb(0x102030));
    qn_renderer_render(renderer, canvas, &(qn_framebuffer){pixels, WIDTH, HEIGHT, STRIDE * 4});
    for (int32_t i = 0; i < QN_COUNT(pixels); i++) {
        assert_int_equal(pixels[i],
                         i % STRIDE < WIDTH && i / STRIDE < HEIGHT ? 0xff102030 : UNTOUCHED);
    }
    qn_renderer_destroy(renderer);
}

TEST(antialiased_shapes_cover_their_true_area) {
    const float pi = QN_PI;
    qn_draw_circle(easel_begin(200, 200), qn_v2(100.3F, 90.6F), 80, red);
    assert_float_equal(red_area(easel_render()), pi * 80 * 80, 3);
    qn_draw_ring(easel_begin(200, 200), qn_v2(100, 100), 99, 4, red);
    assert_float_equal(red_area(easel_render()), pi * (99 * 99 - 95 * 95), 3);
    qn_draw_round_rect(easel_begin(200, 200), (qn_rect){5, 5, 190, 150}, 20, red);
    assert_float_equal(red_area(easel_render()), 190 * 150 - (4 - pi) * 20 * 20, 3);
    qn_draw_rect_outline(easel_begin(200, 200), (qn_rect){5, 5, 190, 150}, 2, red);
    assert_float_equal(red_area(easel_render()), 190 * 150 - 186 * 146, 0);
    qn_draw_line(easel_begin(200, 200), qn_v2(20, 20), qn_v2(140, 180), 6, red);
    assert_float_equal(red_area(easel_render()), 200 * 6 + pi * 3 * 3, 3);
}

TEST(a_concave_polygon_is_painted_once_in_either_winding) {
    const qn_color faint = {255, 0, 0, 102};
    enum { POINTS = 14 };
    for (int32_t winding = -1; winding <= 1; winding += 2) {
        qn_vec2 star[POINTS];
        for (int32_t i = 0; i < POINTS; i++) {
            qn_vec2 spoke = qn_v2_from_angle((float)(winding * i) * QN_TAU / POINTS);
            star[i] = qn_v2_add(qn_v2(100.5F, 100.5F), qn_v2_scale(spoke, i % 2 ? 50 : 90));
        }
        qn_draw_polygon(easel_begin(200, 200), star, POINTS, faint);
        const qn_image *picture = easel_render();
        assert_float_equal(red_area(picture), 0.4F * POINTS * 50 * 90 * sinf(QN_TAU / POINTS) / 2,
                           5);
        for (int32_t i = 0; i < 200 * 200; i++) {
            bool in_core = qn_v2_distance(qn_v3_xy(qn_cell_centre((qn_cell){i % 200, i / 200})),
                                          qn_v2(100, 100)) < 47;
            assert_in_range(picture->pixels[i].r, in_core ? faint.a : 0, faint.a);
        }
    }
}

TEST(a_gradient_is_linear) {
    qn_draw_gradient(easel_begin(3, 100), (qn_rect){0, 0, 3, 100}, qn_rgb(0), qn_rgb(0xc80000));
    const qn_image *picture = easel_render();
    for (int32_t y = 0; y < 100; y++) {
        assert_int_equal(pixel_at(picture, 1, y).r, 2 * y + 1);
    }
}

TEST(absurd_numbers_draw_nothing_outside_the_clip) {
    const float values[] = {NAN, INFINITY, -INFINITY, 1e30F, -1e30F, 1e-30F, 0, -3, 1e7F, 12};
    qn_sheet sheet = qn_sheet_cut(easel_texture(8, 8, soft_texel, QN_FILTER_LINEAR), 8, 8);
    qn_canvas *canvas = easel_begin(24, 24);
    qn_canvas_push_clip(canvas, (qn_rect){8, 8, 8, 8});
    qn_canvas_clear(canvas, red);
    for (int32_t i = 0; i < 1000; i++) {
        qn_vec2 at = {values[i % 10], values[i / 10 % 10]};
        float size = values[i / 100];
        qn_rect rect = {at.x, at.y, size, size};
        qn_draw_frame(canvas, &sheet, 0, at,
                      &(qn_sprite_style){.scale = {size, size}, .rotation = (float)(i % 3)});
        qn_draw_sprite_in(canvas, qn_sheet_frame(&sheet, 0), rect, NULL);
        qn_draw_backdrop(canvas, qn_sheet_frame(&sheet, 0), at, qn_v2(size, size));
        qn_draw_box(canvas, rect, &(qn_box_style){.color = red, .radius = at.y, .blur = size});
        qn_draw_rect(canvas, rect, red);
        qn_draw_line(canvas, at, qn_v2(12, 12), size, red);

        const qn_vec2 corners[] = {at, {size, 9}, {12, 12}, {9, size}};
        qn_draw_curve(canvas, (qn_curve){corners, 4, (qn_curve_kind)(i % 2 * 3)}, values[i % 9],
                      red);
        qn_draw_triangle(canvas, corners, (const qn_color[]){red, {0}, red});
        qn_draw_polygon(canvas, corners, 4, red);
        qn_draw_text(canvas, at, &(qn_text_style){.wrap_width = size}, "a b");
    }
    qn_canvas_clear(canvas, red);
    assert_painted(easel_render(), (qn_rect){8, 8, 8, 8});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_virtual_screen_grows_by_whole_numbers),
        cmocka_unit_test(pixel_art_is_the_same_drawn_small_or_at_full_size),
        cmocka_unit_test(the_cell_under_the_pointer_is_the_cell_drawn_there),
        cmocka_unit_test(a_camera_follows_within_its_slack_and_stays_on_the_map),
        cmocka_unit_test(clips_nest_and_anchors_point_inward),
        cmocka_unit_test(a_target_keeps_its_transparency_and_a_fade_covers_the_bars),
        cmocka_unit_test(
            every_level_and_alpha_is_rounded_to_the_nearest_on_its_way_through_a_target),
        cmocka_unit_test(the_cpu_draws_into_a_padded_framebuffer_and_nowhere_else),
        cmocka_unit_test(antialiased_shapes_cover_their_true_area),
        cmocka_unit_test(a_concave_polygon_is_painted_once_in_either_winding),
        cmocka_unit_test(a_gradient_is_linear),
        cmocka_unit_test(absurd_numbers_draw_nothing_outside_the_clip),
    };
    return cmocka_run_group_tests(tests, easel_open, easel_close);
}
