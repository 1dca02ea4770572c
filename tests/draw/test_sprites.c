/* Sheets, animations, sprites and tile layers, read back pixel by pixel. */
#include "draw/easel.h"
#include "render/texture.h"

static uint32_t texel_rgb(int32_t x, int32_t y) {
    return (uint32_t)(x << 16 | y << 8 | 0xff);
}

TEST(a_sheet_with_margin_and_spacing_has_the_frames_that_fit) {
    qn_texture *texture = easel_texture(432, 396, coordinate_texel, QN_FILTER_NEAREST);
    qn_sheet sheet = qn_sheet_cut_spaced(texture, 32, 32, 2, 4);
    assert_int_equal(sheet.columns, 12);
    assert_int_equal(sheet.rows, 11);
    assert_int_equal(qn_sheet_frame(&sheet, 14).x, 2 + 2 * 36);
    assert_int_equal(qn_sheet_frame(&sheet, 14).y, 2 + 36);
    assert_null(qn_sheet_frame(&sheet, 132).texture);
    assert_null(qn_sheet_frame(&sheet, -1).texture);

    qn_sheet set = qn_sheet_set(&sheet, 5, 4, 3);
    assert_int_equal(qn_sheet_frame(&set, 6).x, 2 + (5 + 1) * 36);
    assert_int_equal(qn_sheet_frame(&set, 6).y, 2 + (4 + 1) * 36);
    assert_null(qn_sheet_set(&sheet, 5, 4, 4).texture);
}

TEST(animations_loop_stop_and_bounce) {
    const int32_t expected[][8] = {[QN_PLAY_LOOP] = {4, 5, 6, 4, 5, 6, 4, 5},
                                   [QN_PLAY_ONCE] = {4, 5, 6, 6, 6, 6, 6, 6},
                                   [QN_PLAY_BOUNCE] = {4, 5, 6, 5, 4, 5, 6, 5}};
    for (qn_playback playback = QN_PLAY_LOOP; playback <= QN_PLAY_BOUNCE; playback++) {
        qn_animation animation = {4, 3, 2, playback};
        for (int32_t tick = 0; tick < 16; tick++) {
            assert_int_equal(qn_animation_frame(animation, tick), expected[playback][tick / 2]);
        }
    }
}

/* Tiled's rule, undone: from a pixel of the drawn tile to its texel. */
static uint32_t flipped_texel(uint32_t flip, int32_t x, int32_t y, int32_t side) {
    x = flip & QN_FLIP_X ? side - 1 - x : x;
    y = flip & QN_FLIP_Y ? side - 1 - y : y;
    return flip & QN_FLIP_DIAGONAL ? texel_rgb(y, x) : texel_rgb(x, y);
}

TEST(tiles_and_sprites_have_all_eight_orientations) {
    const int32_t side = 20;
    qn_sheet sheet =
        qn_sheet_cut(easel_texture(40, 40, coordinate_texel, QN_FILTER_NEAREST), side, side);
    for (uint32_t flip = 0; flip < 8; flip++) {
        qn_canvas *canvas = easel_begin(2 * side, side);
        qn_tile_ref tile = qn_tile_of(0, flip);
        qn_draw_tiles(canvas,
                      &(qn_tile_layer){.sheet = sheet, .columns = 1, .rows = 1, .tiles = &tile});
        qn_draw_frame(canvas, &sheet, 0, qn_v2((float)side, 0), &(qn_sprite_style){.flip = flip});
        const qn_image *picture = easel_render();
        for (int32_t i = 0; i < 2 * side * side; i++) {
            assert_int_equal(rgb_at(picture, i / side, i % side),
                             flipped_texel(flip, i / side % side, i % side, side));
        }
    }
}

TEST(a_sprite_turns_and_grows_about_its_origin) {
    qn_sprite sprite = qn_texture_sprite(easel_texture(8, 4, coordinate_texel, QN_FILTER_NEAREST));
    qn_draw_sprite(easel_begin(100, 100), sprite, qn_v2(60, 60),
                   &(qn_sprite_style){.origin = {2, 1}, .scale = {3, 3}, .rotation = QN_PI / 2});
    const qn_image *picture = easel_render();
    /* A quarter turn clockwise sends the sprite's x down the screen and its y to the left. */
    assert_memory_equal(&(qn_rect[]){painted_box(picture)}, (&(qn_rect){51, 54, 12, 24}),
                        sizeof(qn_rect));
    for (int32_t u = 0; u < 8; u++) {
        for (int32_t v = 0; v < 4; v++) {
            assert_int_equal(rgb_at(picture, 58 - 3 * (v - 1), 61 + 3 * (u - 2)), texel_rgb(u, v));
        }
    }
}

static qn_color orange_texel(int32_t x, int32_t y) {
    (void)x, (void)y;
    return (qn_color){200, 100, 50, 255};
}

TEST(tint_and_blends_follow_their_formulas) {
    qn_sprite sprite = qn_texture_sprite(easel_texture(4, 4, orange_texel, QN_FILTER_NEAREST));
    const double alpha = 0.4;
    const double source[] = {200 * alpha, 100 * 0.2 * alpha, 50 * alpha};
    const double behind[] = {220, 80, 160};
    for (qn_blend blend = QN_BLEND_ALPHA; blend <= QN_BLEND_SCREEN; blend++) {
        qn_canvas *canvas = easel_begin(4, 4);
        qn_canvas_clear(canvas, (qn_color){220, 80, 160, 255});
        qn_draw_sprite(
            canvas, sprite, qn_v2(0, 0),
            &(qn_sprite_style){.tint = {255, 51, 255, 204}, .fade = 0.5F, .blend = blend});
        qn_color got = pixel_at(easel_render(), 1, 1);
        for (int32_t i = 0; i < 3; i++) {
            const double expected[] = {source[i] + behind[i] * (1 - alpha),
                                       fmin(source[i] + behind[i], 255),
                                       behind[i] * (source[i] / 255 + 1 - alpha),
                                       behind[i] + source[i] * (1 - behind[i] / 255)};
            assert_float_equal(((const uint8_t[]){got.r, got.g, got.b})[i], expected[blend], 1.1);
        }
    }
}

/* The middle of nine frames is green and the others are red. */
static qn_color fenced_texel(int32_t x, int32_t y) {
    return qn_rgb(x / 16 == 1 && y / 16 == 1 ? 0x00ff00 : 0xff0000);
}

static qn_tile_ref middle_frame(const void *context, int32_t column, int32_t row) {
    (void)context;
    return qn_tile_of(4, (uint32_t)(column + 3 * row) % 8);
}

TEST(fractional_zoom_leaves_no_seam_and_no_neighbouring_texel) {
    const float zooms[] = {0.03F, 0.37F, 0.5F, 1, 1.1F, 1.5F, 2.71F, 7.3F};
    for (qn_filter filter = QN_FILTER_NEAREST; filter <= QN_FILTER_LINEAR; filter++) {
        qn_sheet sheet = qn_sheet_cut(easel_texture(48, 48, fenced_texel, filter), 16, 16);
        for (int32_t i = 0; i < 2 * QN_COUNT(zooms); i++) {
            qn_canvas *canvas = easel_begin(101, 70);
            qn_vec2 centre = i % 2 ? qn_v2(0.5F, -0.5F) : qn_v2(60001.3F, 777.77F);
            qn_canvas_use_world(canvas, (qn_camera2){centre, zooms[i / 2]});
            qn_draw_tiles(canvas, &(qn_tile_layer){.sheet = sheet, .source = middle_frame});
            qn_draw_frame(canvas, &sheet, 4, centre, &(qn_sprite_style){.rotation = 0.7F});
            const qn_image *picture = easel_render();
            for (int32_t at = 0; at < 101 * 70; at++) {
                assert_int_equal(rgb_at(picture, at % 101, at / 101), 0x00ff00);
            }
        }
    }
}

static int32_t tiles_read;

static qn_tile_ref counted_tile(const void *context, int32_t column, int32_t row) {
    (void)context, (void)column, (void)row;
    tiles_read++;
    return qn_tile_of(0, 0);
}

TEST(only_visible_tiles_are_read) {
    qn_sheet sheet =
        qn_sheet_cut(easel_texture(16, 16, coordinate_texel, QN_FILTER_NEAREST), 16, 16);
    qn_tile_layer layer = {
        .sheet = sheet, .columns = QN_MAX_SIDE, .rows = QN_MAX_SIDE, .source = counted_tile};
    qn_canvas *canvas = easel_begin(160, 96);
    qn_canvas_use_world(canvas, (qn_camera2){.centre = {100005, 50005}});
    qn_draw_tiles(canvas, &layer);
    assert_int_equal(tiles_read, 11 * 7);

    tiles_read = 0;
    qn_canvas_use_world(canvas, (qn_camera2){{131072, 131072}, 1.0F / 4096});
    qn_draw_tiles(canvas, &layer);
    assert_int_equal(tiles_read, 64 * 64);
}

TEST(layers_repeat_animate_and_lag_behind_the_camera) {
    qn_sheet sheet = qn_sheet_cut(easel_texture(32, 8, coordinate_texel, QN_FILTER_NEAREST), 8, 8);
    const qn_tile_ref tiles[] = {qn_tile_of(0, 0), 0, qn_tile_of(1, 0)};
    qn_canvas *canvas = easel_begin(48, 16);
    qn_canvas_use_world(canvas, (qn_camera2){.centre = {24 - 100, 8}});
    qn_draw_tiles(canvas, &(qn_tile_layer){.sheet = sheet,
                                           .columns = 3,
                                           .rows = 1,
                                           .tiles = tiles,
                                           .parallax = {0.75F, 0},
                                           .repeat_x = true,
                                           .animations = &(qn_animation){1, 3, 10},
                                           .animation_count = 1,
                                           .tick = 25});
    const qn_image *picture = easel_render();
    for (int32_t x = 0; x < 48; x++) {
        int32_t along = (x - 25 + 48) % 24; /* The layer moved by a quarter of 100. */
        const uint32_t expected[] = {texel_rgb(along % 8, 2), 0, texel_rgb(24 + along % 8, 2)};
        assert_int_equal(rgb_at(picture, x, 2), expected[along / 8]);
        assert_int_equal(rgb_at(picture, x, 8), 0);
    }
}

TEST(an_updated_texture_shows_and_frames_that_it_lost_are_left_out) {
    qn_texture *texture = easel_texture(32, 16, coordinate_texel, QN_FILTER_NEAREST);
    qn_sheet sheet = qn_sheet_cut(texture, 16, 16);
    const qn_placed_frame frames[] = {{{0, 0}, 0}, {{16, 0}, 1}};
    qn_draw_frames(easel_begin(32, 16), &sheet, frames, 2, NULL);
    assert_int_equal(rgb_at(easel_render(), 20, 3), texel_rgb(20, 3));

    qn_texture_update(texture,
                      qn_texture_image(easel_texture(16, 16, orange_texel, QN_FILTER_NEAREST)));
    qn_draw_frames(easel_begin(32, 16), &sheet, frames, 2, NULL);
    const qn_image *picture = easel_render();
    assert_int_equal(rgb_at(picture, 4, 3), 0xc86432);
    assert_int_equal(rgb_at(picture, 20, 3), 0);
}

TEST(a_texture_may_shrink_between_drawing_and_rendering) {
    qn_texture *texture = easel_texture(256, 256, coordinate_texel, QN_FILTER_NEAREST);
    const qn_sheet sheet = qn_sheet_cut(texture, 16, 16);
    const qn_tile_ref tiles[] = {qn_tile_of(255, 0), qn_tile_of(0, 0)};
    qn_canvas *canvas = easel_begin(32, 32);
    qn_canvas_clear(canvas, qn_rgb(0x0000ff));
    qn_draw_frame(canvas, &sheet, 255, qn_v2(0, 0), NULL);
    qn_draw_frame(canvas, &sheet, 0, qn_v2(16, 0), NULL);
    qn_draw_tiles(canvas,
                  &(qn_tile_layer){
                      .sheet = sheet, .tiles = tiles, .columns = 2, .rows = 1, .position.y = 16});

    qn_texture_update(texture,
                      qn_texture_image(easel_texture(16, 16, orange_texel, QN_FILTER_NEAREST)));
    const qn_image *picture = easel_render();
    for (int32_t y = 8; y < 32; y += 16) {
        assert_int_equal(rgb_at(picture, 8, y), 0x0000ff);
        assert_int_equal(rgb_at(picture, 24, y), 0xc86432);
    }
}

TEST(a_nine_slice_keeps_its_corners) {
    qn_sprite sprite = qn_texture_sprite(easel_texture(9, 9, coordinate_texel, QN_FILTER_NEAREST));
    qn_draw_nine_slice(easel_begin(50, 30), sprite, 4, (qn_rect){0, 0, 50, 30}, NULL);
    const qn_image *picture = easel_render();
    assert_int_equal(rgb_at(picture, 3, 2), texel_rgb(3, 2));
    assert_int_equal(rgb_at(picture, 45, 4), texel_rgb(4, 4));
    assert_int_equal(rgb_at(picture, 46, 29), texel_rgb(5, 8));
}

TEST(a_layer_repeats_upward_and_downward) {
    qn_sheet sheet = qn_sheet_cut(easel_texture(8, 8, coordinate_texel, QN_FILTER_NEAREST), 8, 8);
    const qn_tile_ref tiles[] = {qn_tile_of(0, 0), 0};
    qn_draw_tiles(easel_begin(16, 48), &(qn_tile_layer){.sheet = sheet,
                                                        .columns = 1,
                                                        .rows = 2,
                                                        .tiles = tiles,
                                                        .position = {0, 16},
                                                        .repeat_y = true});
    const qn_image *picture = easel_render();
    for (int32_t y = 0; y < 48; y++) {
        assert_int_equal(rgb_at(picture, 2, y), y % 16 < 8 ? texel_rgb(2, y % 8) : 0);
        assert_int_equal(rgb_at(picture, 8, y), 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sheet_with_margin_and_spacing_has_the_frames_that_fit),
        cmocka_unit_test(animations_loop_stop_and_bounce),
        cmocka_unit_test(tiles_and_sprites_have_all_eight_orientations),
        cmocka_unit_test(a_sprite_turns_and_grows_about_its_origin),
        cmocka_unit_test(tint_and_blends_follow_their_formulas),
        cmocka_unit_test(fractional_zoom_leaves_no_seam_and_no_neighbouring_texel),
        cmocka_unit_test(only_visible_tiles_are_read),
        cmocka_unit_test(layers_repeat_animate_and_lag_behind_the_camera),
        cmocka_unit_test(an_updated_texture_shows_and_frames_that_it_lost_are_left_out),
        cmocka_unit_test(a_texture_may_shrink_between_drawing_and_rendering),
        cmocka_unit_test(a_nine_slice_keeps_its_corners),
        cmocka_unit_test(a_layer_repeats_upward_and_downward),
    };
    return cmocka_run_group_tests(tests, easel_open, easel_close);
}
