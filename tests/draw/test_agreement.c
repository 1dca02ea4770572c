/* The CPU renderer against a plain painter, against itself on other threads and instruction sets,
 * and against OpenGL. */
#include "draw/easel.h"
#include "render/texture.h"

#include "render/cpu/wide_set.h"
#include "render/renderer.h"

#include <quoin/jobs.h>
#include <quoin/offscreen.h>
#include <quoin/random.h>

enum { WIDTH = 203, HEIGHT = 139 };

static qn_texture *keyed, *soft, *opaque, *smooth, *target;

static qn_vec2 anywhere(qn_rng *rng) {
    float x = qn_rng_float(rng, -20, WIDTH + 20);
    return qn_v2(x, qn_rng_float(rng, -20, HEIGHT + 20));
}

static qn_color any_color(qn_rng *rng) {
    qn_color color = qn_rgb(qn_rng_next(rng));
    color.a = (uint8_t)qn_rng_range(rng, 60, 255);
    return color;
}

static qn_sprite any_sprite(qn_rng *rng, qn_texture *texture) {
    qn_sprite sprite = {.texture = texture};
    sprite.width = qn_rng_range(rng, 1, 70);
    sprite.height = qn_rng_range(rng, 1, 40);
    sprite.x = qn_rng_range(rng, 0, qn_texture_width(texture) - sprite.width);
    sprite.y = qn_rng_range(rng, 0, qn_texture_height(texture) - sprite.height);
    return sprite;
}

static uint8_t over(uint8_t source, uint8_t alpha, uint8_t behind) {
    return (uint8_t)((source * alpha + 127) / 255 + (behind * (255 - alpha) + 127) / 255);
}

static void paint_plainly(qn_image *picture, qn_sprite sprite, int32_t left, int32_t top) {
    for (int32_t y = qn_max(top, 0); y < qn_min(top + sprite.height, HEIGHT); y++) {
        for (int32_t x = qn_max(left, 0); x < qn_min(left + sprite.width, WIDTH); x++) {
            qn_color texel =
                pixel_at(qn_texture_image(sprite.texture), sprite.x + x - left, sprite.y + y - top);
            qn_color *pixel = &picture->pixels[y * WIDTH + x];
            *pixel = (qn_color){over(texel.r, texel.a, pixel->r), over(texel.g, texel.a, pixel->g),
                                over(texel.b, texel.a, pixel->b), 255};
        }
    }
}

/* From a few sprites, through so many that hidden ones are culled, to several jobs of them. */
TEST(sprites_match_a_plain_painter_at_any_depth) {
    const int32_t counts[] = {30, 600, 5000};
    qn_texture *const textures[] = {keyed, keyed, soft, soft, keyed, opaque};
    for (int32_t round = 0; round < sweep_size(3, 300); round++) {
        qn_rng rng = qn_rng_seed((uint64_t)round);
        qn_image expected;
        assert_true(qn_image_create(&expected, WIDTH, HEIGHT, NULL));
        qn_canvas *canvas = easel_begin(WIDTH, HEIGHT);
        for (int32_t i = 0; i < counts[round % 3]; i++) {
            qn_sprite sprite = any_sprite(&rng, textures[qn_rng_below(&rng, QN_COUNT(textures))]);
            qn_vec2 at = qn_v2_sub(anywhere(&rng), qn_v2(10, 5));
            qn_draw_sprite(canvas, sprite, at, NULL);
            paint_plainly(&expected, sprite, qn_floor(at.x + 0.5F), qn_floor(at.y + 0.5F));
        }
        qn_wide_set best = qn_wide_current();
        for (qn_wide_set set = QN_WIDE_BASE; set <= best && qn_wide_force(set); set++) {
            assert_true(isinf(image_psnr(easel_render(), &expected)));
        }
        qn_image_free(&expected);
    }
}

static void paint_layer_plainly(qn_image *picture, const qn_tile_layer *layer) {
    for (int32_t i = 0; i < layer->columns * layer->rows; i++) {
        qn_sprite sprite = qn_sheet_frame(&layer->sheet, (int32_t)layer->tiles[i] - 1);
        paint_plainly(picture, sprite,
                      (int32_t)layer->position.x + i % layer->columns * sprite.width,
                      (int32_t)layer->position.y + i / layer->columns * sprite.height);
    }
}

/* Cells of any size, some of them empty or beyond the sheet, in layers that end in view or not. */
TEST(tile_layers_match_a_plain_painter) {
    enum { SIDE = 24 };
    qn_texture *const textures[] = {opaque, keyed, soft};
    for (int32_t round = 0; round < sweep_size(12, 1000); round++) {
        qn_rng rng = qn_rng_seed((uint64_t)round);
        qn_image expected;
        assert_true(qn_image_create(&expected, WIDTH, HEIGHT, NULL));
        qn_canvas *canvas = easel_begin(WIDTH, HEIGHT);
        for (int32_t i = 0; i < 4; i++) {
            qn_tile_ref tiles[SIDE * SIDE];
            const qn_sprite cell = any_sprite(&rng, textures[qn_rng_below(&rng, 3)]);
            qn_tile_layer layer = {.sheet = qn_sheet_cut(cell.texture, cell.width, cell.height),
                                   .tiles = tiles,
                                   .columns = SIDE,
                                   .rows = SIDE};
            const int32_t gaps = qn_rng_below(&rng, 2);
            for (int32_t k = 0; k < QN_COUNT(tiles); k++) {
                tiles[k] = (qn_tile_ref)qn_rng_range(&rng, 1 - gaps,
                                                     layer.sheet.columns * layer.sheet.rows + gaps);
            }
            layer.position.x = (float)qn_rng_range(&rng, -90, 30);
            layer.position.y = (float)qn_rng_range(&rng, -90, 30);
            qn_draw_tiles(canvas, &layer);
            paint_layer_plainly(&expected, &layer);
        }
        qn_wide_set best = qn_wide_current();
        for (qn_wide_set set = QN_WIDE_BASE; set <= best && qn_wide_force(set); set++) {
            assert_true(isinf(image_psnr(easel_render(), &expected)));
        }
        qn_image_free(&expected);
    }
}

static void draw_blended(qn_canvas *canvas, qn_rng *rng) {
    qn_sprite_style style = {.tint = any_color(rng)};
    style.blend = (qn_blend)qn_rng_below(rng, 3);
    style.flip = qn_rng_next(rng) % 8;
    qn_sprite sprite = any_sprite(rng, soft);
    qn_draw_sprite(canvas, sprite, anywhere(rng), &style);
}

static void draw_scaled(qn_canvas *canvas, qn_rng *rng) {
    qn_sprite_style style = {.scale = {qn_rng_float(rng, -3, 3), 1.5F}};
    qn_sprite sprite = any_sprite(rng, qn_rng_one_in(rng, 3) ? smooth : keyed);
    qn_draw_sprite(canvas, sprite, anywhere(rng), &style);
}

static void draw_rotated(qn_canvas *canvas, qn_rng *rng) {
    qn_sprite_style style = {.rotation = qn_rng_float(rng, 0, QN_TAU), .scale = {2, 2}};
    qn_sprite sprite = any_sprite(rng, qn_rng_one_in(rng, 2) ? smooth : opaque);
    style.fade = 0.5F;
    qn_draw_sprite(canvas, sprite, anywhere(rng), &style);
}

static void draw_boxes(qn_canvas *canvas, qn_rng *rng) {
    qn_box_style style = {.color = any_color(rng), .end_color = {10, 200, 90, 200}};
    style.gradient = (qn_gradient_axis)qn_rng_below(rng, 3);
    style.radius = (float)qn_rng_below(rng, 3) * 7;
    style.stroke = (float)qn_rng_below(rng, 2) * 3;
    style.blur = (float)qn_rng_one_in(rng, 4) * 9;
    style.rotation = (float)qn_rng_one_in(rng, 3) * 0.6F;
    style.blend = (qn_blend)qn_rng_below(rng, 3);
    qn_vec2 at = anywhere(rng);
    qn_draw_box(canvas, (qn_rect){at.x - 60, at.y - 40, 150, 90}, &style);
}

static void draw_figures(qn_canvas *canvas, qn_rng *rng) {
    qn_vec2 points[3];
    qn_color colors[3];
    for (int32_t i = 0; i < 3; i++) {
        points[i] = anywhere(rng);
        colors[i] = any_color(rng);
    }
    if (qn_rng_one_in(rng, 4)) {
        qn_draw_triangle(canvas, points, colors);
    } else {
        qn_draw_polygon(canvas, points, 3, colors[0]);
    }
    qn_draw_line(canvas, points[0], points[1], 2.5F, colors[1]);
    qn_draw_circle(canvas, points[2], 9, colors[2]);
}

static void draw_words(qn_canvas *canvas, qn_rng *rng) {
    qn_text_style style = {.color = any_color(rng), .outline = {0, 0, 0, 200}, .anchor = QN_CENTRE};
    style.face = (qn_typeface)qn_rng_below(rng, 3);
    qn_draw_text(canvas, anywhere(rng), &style, "Größe 12");
}

static qn_tile_ref sparse_tile(const void *context, int32_t column, int32_t row) {
    (void)context;
    uint32_t bits = (uint32_t)qn_hash_mix((uint64_t)column, (uint64_t)row);
    return bits % 8 == 0 ? qn_tile_of((int32_t)(bits >> 8) % 16, (bits >> 16) % 8) : 0;
}

static void draw_zoomed_tiles(qn_canvas *canvas, qn_rng *rng) {
    float zoom = (float)qn_rng_range(rng, 3, 12) / 4;
    qn_canvas_use_world(canvas, (qn_camera2){anywhere(rng), zoom});
    qn_draw_tiles(canvas,
                  &(qn_tile_layer){.sheet = qn_sheet_cut(keyed, 16, 16), .source = sparse_tile});
}

static void draw_tinted_tiles(qn_canvas *canvas, qn_rng *rng) {
    qn_tile_layer layer = {.sheet = qn_sheet_cut(soft, 12, 12), .source = sparse_tile};
    layer.position = anywhere(rng);
    layer.tint = any_color(rng);
    layer.blend = (qn_blend)qn_rng_below(rng, 3);
    qn_draw_tiles(canvas, &layer);
}

static void draw_into_target(qn_canvas *canvas, qn_rng *rng) {
    qn_canvas_push_target(canvas, target, (qn_color){0, 0, 90, 60});
    draw_boxes(canvas, rng);
    qn_canvas_pop_target(canvas);
    qn_vec2 at = anywhere(rng);
    qn_canvas_push_clip(canvas, (qn_rect){at.x, at.y, 50, 50});
    qn_draw_sprite(canvas, qn_texture_sprite(target), at, NULL);
    qn_canvas_pop_clip(canvas);
}

static const struct {
    const char *name;
    void (*draw)(qn_canvas *canvas, qn_rng *rng);
    bool small;
} features[] = {{"blends", draw_blended},         {"scale", draw_scaled},
                {"rotation", draw_rotated},       {"boxes", draw_boxes},
                {"figures", draw_figures},        {"text", draw_words},
                {"tiles", draw_zoomed_tiles},     {"tinted tiles", draw_tinted_tiles},
                {"targets", draw_into_target},    {"small sprites", draw_blended, true},
                {"small boxes", draw_boxes, true}};

static void draw_feature(qn_canvas *canvas, int32_t feature) {
    qn_rng rng = qn_rng_seed(7);
    if (features[feature].small) {
        qn_canvas_set_resolution(canvas, 96, 64, QN_FIT_BARS);
    }
    qn_canvas_clear(canvas, qn_rgb(0x405060));
    for (int32_t i = 0; i < 30; i++) {
        features[feature].draw(canvas, &rng);
    }
}

TEST(threads_change_nothing_and_instruction_sets_only_rounding) {
    qn_wide_set best = qn_wide_current();
    for (int32_t i = 0; i < QN_COUNT(features); i++) {
        qn_jobs_set_threads(1);
        draw_feature(easel_begin(WIDTH, HEIGHT), i);
        qn_texture *alone = qn_texture_create(easel_render(), QN_FILTER_NEAREST);
        qn_jobs_set_threads(5);
        assert_true(isinf(image_psnr(easel_render(), qn_texture_image(alone))));
        for (qn_wide_set set = QN_WIDE_BASE; set <= best && qn_wide_force(set); set++) {
            assert_true(image_psnr(easel_render(), qn_texture_image(alone)) > 55);
        }
        qn_texture_destroy(alone);
    }
    qn_jobs_set_threads(0);
}

TEST(opengl_agrees_on_every_feature) {
    qn_error err;
    qn_offscreen *gl = qn_offscreen_create(QN_RENDERER_GL, WIDTH, HEIGHT, &err);
    assert_ok(gl != NULL, err);
    double worst = INFINITY;
    for (int32_t i = 0; i < QN_COUNT(features); i++) {
        qn_image picture;
        draw_feature(qn_offscreen_begin(gl), i);
        qn_offscreen_render(gl);
        assert_ok(qn_renderer_read(qn_offscreen_renderer(gl), &picture, &err), err);
        draw_feature(easel_begin(WIDTH, HEIGHT), i);
        double psnr = image_psnr(easel_render(), &picture);
        print_message("%-14s %.1f dB\n", features[i].name, psnr);
        worst = fmin(worst, psnr);
        qn_image_free(&picture);
    }
    qn_offscreen_destroy(gl);
    assert_true(worst >= 45);
}

TEST(a_small_copy_of_the_frame_has_the_middle_pixel_of_each_square) {
    enum { STEP = 3 };
    for (qn_renderer_kind kind = QN_RENDERER_CPU; kind <= QN_RENDERER_GL; kind++) {
        qn_error err;
        qn_offscreen *screen = qn_offscreen_create(kind, WIDTH, HEIGHT, &err);
        assert_ok(screen != NULL, err);
        draw_feature(qn_offscreen_begin(screen), 0);
        qn_offscreen_render(screen);
        qn_renderer *renderer = qn_offscreen_renderer(screen);
        qn_image copy;
        qn_image whole;
        assert_ok(qn_renderer_read_small(renderer, 40, 40, &copy, &err), err);
        assert_ok(qn_renderer_read(renderer, &whole, &err), err);
        assert_int_equal(copy.width, WIDTH / STEP);
        assert_int_equal(copy.height, HEIGHT / STEP);
        for (int32_t y = 0; y < copy.height; y++) {
            for (int32_t x = 0; x < copy.width; x++) {
                assert_int_equal(rgb_at(&copy, x, y), rgb_at(&whole, x * STEP + 1, y * STEP + 1));
            }
        }
        qn_image_free(&copy);
        qn_image_free(&whole);
        qn_offscreen_destroy(screen);
    }
}

TEST(a_steady_frame_asks_for_no_memory) {
    qn_renderer *renderer = qn_renderer_create(QN_RENDERER_CPU, NULL);
    for (int32_t i = 0; i < QN_COUNT(features); i++) {
        uint64_t before = 0;
        for (int32_t frame = 0; frame < 2; frame++) {
            before = qn_allocation_count();
            qn_canvas *canvas = easel_begin(WIDTH, HEIGHT);
            draw_feature(canvas, i);
            qn_renderer_render(renderer, canvas, NULL);
        }
        assert_int_equal(qn_allocation_count(), before);
    }
    qn_renderer_destroy(renderer);
}

static int set_up(void **fixture) {
    keyed = easel_texture(128, 64, keyed_texel, QN_FILTER_NEAREST);
    soft = easel_texture(131, 45, soft_texel, QN_FILTER_NEAREST);
    opaque = easel_texture(70, 40, coordinate_texel, QN_FILTER_NEAREST);
    smooth = easel_texture(80, 50, soft_texel, QN_FILTER_LINEAR);
    target = qn_texture_create_target(90, 70, QN_FILTER_NEAREST);
    return easel_open(fixture);
}

static int tear_down(void **fixture) {
    qn_texture_destroy(target);
    return easel_close(fixture);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sprites_match_a_plain_painter_at_any_depth),
        cmocka_unit_test(tile_layers_match_a_plain_painter),
        cmocka_unit_test(threads_change_nothing_and_instruction_sets_only_rounding),
        cmocka_unit_test(opengl_agrees_on_every_feature),
        cmocka_unit_test(a_small_copy_of_the_frame_has_the_middle_pixel_of_each_square),
        cmocka_unit_test(a_steady_frame_asks_for_no_memory),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
