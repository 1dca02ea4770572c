/* Effects and sprite shaders in a frame: chains, targets, depth, uniforms and batches. */
#include "shader/pictures.h"

#include <quoin/quoin.h>

typedef struct {
    qn_shader *shader;
    qn_texture *texture;
} props;

static props props_with(const char *shader, qn_texture *texture) {
    return (props){test_shader(shader), texture};
}

static void put_away(props *used, qn_image *picture) {
    qn_error err;
    assert_ok(qn_shader_check(used->shader, &err), err);
    qn_shader_destroy(used->shader);
    qn_texture_destroy(used->texture);
    qn_image_free(picture);
}

static void shift(qn_canvas *canvas, qn_shader *effect, qn_vec2 by, qn_color add) {
    qn_shader_set_numbers(effect, "by", (float[]){by.x, by.y}, 2);
    qn_shader_set_color(effect, "add", add);
    qn_canvas_effect(canvas, effect);
}

static void draw_chain(qn_canvas *canvas, void *context) {
    const props *with = context;
    qn_draw_rect(canvas, (qn_rect){10, 60, 10, 10}, qn_rgb(0xff0000));
    qn_draw_rect(canvas, (qn_rect){142, 0, 8, 8}, qn_rgb(0x808080));
    shift(canvas, with->shader, qn_v2(20, 0), (qn_color){0, 0, 16});
    shift(canvas, with->shader, qn_v2(0, 30), (qn_color){0, 0, 16});
    qn_draw_rect(canvas, (qn_rect){60, 60, 10, 10}, qn_rgb(0x00ff00));
    shift(canvas, with->shader, qn_v2(10, 0), (qn_color){0, 0, 32});
    qn_draw_rect(canvas, (qn_rect){0, 0, 5, 5}, qn_rgb(0xffffff));
}

TEST(each_effect_takes_the_picture_so_far_and_its_own_uniforms) {
    props used = props_with("parts/shift.glsl", NULL);
    qn_image picture = agreed_picture("a chain", draw_chain, &used);
    assert_shaded(&picture, 40, 30, 0xff0040);
    assert_shaded(&picture, 39, 29, 0x000040);
    assert_shaded(&picture, 75, 65, 0x00ff20);
    assert_shaded(&picture, 2, 2, 0xffffff);
    assert_shaded(&picture, 145, 4, 0x808080);
    put_away(&used, &picture);
}

static void draw_through_target(qn_canvas *canvas, void *context) {
    const props *with = context;
    qn_canvas_push_target(canvas, with->texture, qn_rgb(0x100000));
    shift(canvas, with->shader, qn_v2(0, 0), (qn_color){0, 32, 0});
    qn_canvas_pop_target(canvas);
    qn_draw_sprite(canvas, qn_texture_sprite(with->texture), qn_v2(100, 0), NULL);
    qn_draw_rect(canvas, (qn_rect){0, 46, 75, 45}, qn_rgb(0x0000ff));
    qn_canvas_effect_into(canvas, with->shader, with->texture);
    qn_draw_sprite(canvas, qn_texture_sprite(with->texture), qn_v2(100, 50), NULL);
}

TEST(an_effect_works_in_a_target_and_into_one_of_another_size) {
    props used = props_with("parts/shift.glsl", qn_texture_create_target(30, 20, QN_FILTER_LINEAR));
    qn_image picture = agreed_picture("targets", draw_through_target, &used);
    assert_shaded(&picture, 110, 10, 0x102000);
    assert_shaded(&picture, 10, 80, 0x0000ff);
    assert_shaded(&picture, 105, 65, 0x0020ff);
    assert_shaded(&picture, 105, 55, 0x002000);
    put_away(&used, &picture);
}

static void draw_depth(qn_canvas *canvas, void *context) {
    const props *with = context;
    const qn_scene_desc desc = {.camera = {.eye = {0, -5, 0.5F}, .target = {0, 0, 0.5F}},
                                .viewport = {0, 0, 100, 90}};
    qn_scene *scene = qn_scene_begin(canvas, &desc);
    qn_scene_face(scene, NULL, &(qn_face){{-1, -1, -1}, {2, 0, 0}, {0, 0, 2}});
    qn_canvas_effect(canvas, with->shader);
}

TEST(an_effect_knows_how_far_away_each_pixel_is) {
    props used = props_with("parts/depth.glsl", NULL);
    qn_image picture = agreed_picture("depth", draw_depth, &used);
    assert_shaded(&picture, 50, 44, 0x66c200); /* 4 away, and half a pixel above a height of 0.5. */
    assert_shaded(&picture, 2, 2, 0xffff00);
    assert_shaded(&picture, 140, 80, 0xff0000);
    put_away(&used, &picture);
}

static void draw_effect(qn_canvas *canvas, void *context) {
    qn_canvas_effect(canvas, ((props *)context)->shader);
}

TEST(uniforms_of_every_type_are_set_by_name) {
    qn_color texels[] = {qn_rgb(0x111111), qn_rgb(0x222222), {0x30, 0x60, 0x90, 9}, qn_rgb(0)};
    props used = props_with("parts/uniforms.glsl",
                            qn_texture_create(&(qn_image){2, 2, texels}, QN_FILTER_NEAREST));
    qn_shader_set_numbers(used.shader, "levels", (float[]){0.2F, 0.4F, 0.6F, 9}, 4);
    qn_shader_set(used.shader, "lamps[1].level", 0.8F);
    qn_shader_set_numbers(used.shader, "lamps[1].place", (float[]){0, 1}, 2);
    qn_shader_set_numbers(used.shader, "mixer", (float[]){0, 0, 0.2F, 0, 0.4F, 0.6F}, 6);
    qn_shader_set_numbers(used.shader, "whole", (float[]){1, -16}, 2);
    qn_shader_set(used.shader, "mask", 32);
    qn_shader_set(used.shader, "lit", 1);
    qn_shader_set_texture(used.shader, "picture", used.texture);
    qn_image picture = agreed_picture("uniforms", draw_effect, &used);
    const uint32_t bands[] = {0x3300ff, 0x66ccff, 0x9900ff, 0x669933, 0x1020ff, 0x306090, 0xffff00};
    for (int32_t i = 0; i < QN_COUNT(bands); i++) {
        assert_shaded(&picture, i * 10 + 5, 5, bands[i]);
    }
    put_away(&used, &picture);
}

static void draw_sprites(qn_canvas *canvas, void *context) {
    const props *with = context;
    const qn_sprite sprite = {with->texture, 3, 2, 24, 20};
    qn_canvas_clear(canvas, qn_rgb(0x406040));
    qn_canvas_use_shader(canvas, with->shader);
    qn_draw_sprite(canvas, sprite, qn_v2(-5, 55), NULL);
    qn_draw_sprite(canvas, sprite, qn_v2(50, 40),
                   &(qn_sprite_style){.scale = {2, 2}, .flip = QN_FLIP_X, .fade = 0.4F});
    qn_draw_sprite(
        canvas, sprite, qn_v2(110, 20),
        &(qn_sprite_style){.rotation = 0.5F, .tint = qn_rgb(0xff8040), .blend = QN_BLEND_ADD});
    qn_draw_text(canvas, qn_v2(4, 4), NULL, "Quoin");
}

TEST(a_sprite_shader_that_changes_nothing_draws_as_no_shader_does) {
    for (qn_filter filter = QN_FILTER_NEAREST; filter <= QN_FILTER_LINEAR; filter++) {
        props used = props_with("parts/sprite.glsl", patterned_texture(32, 32, filter));
        qn_image picture = agreed_picture("sprites", draw_sprites, &used);
        qn_image plain = picture_by(QN_RENDERER_CPU, draw_sprites, &(props){NULL, used.texture});
        assert_true(image_psnr(&picture, &plain) > 50);
        qn_image_free(&plain);
        put_away(&used, &picture);
    }
}

TEST(a_sprite_shader_takes_derivatives) {
    props used = props_with("parts/slopes.glsl", patterned_texture(32, 32, QN_FILTER_NEAREST));
    qn_image picture = agreed_picture("slopes", draw_sprites, &used);
    const qn_color found = picture.pixels[55 * picture.width + 18];
    assert_in_range(found.r, 211, 214); /* 255 * (0.5 + 8 / 24) */
    assert_in_range(found.g, 228, 231); /* 255 * (0.5 + 8 / 20) */
    put_away(&used, &picture);
}

static void draw_with_margins(qn_canvas *canvas, void *context) {
    const props *with = context;
    const qn_sprite sprite = qn_texture_sprite(with->texture);
    qn_canvas_use_world(canvas, (qn_camera2){{75, 22.75F}, 2});
    qn_shader_set(with->shader, "iMargin", 2);
    qn_shader_set_color(with->shader, "behind", qn_rgb(0x00ff00));
    for (int32_t i = 0; i < 2; i++) {
        qn_shader_set(with->shader, "swap", (float)i);
        qn_canvas_use_shader(canvas, with->shader);
        qn_draw_sprite(canvas, sprite, qn_v2(50 + 49 * (float)i, 10), NULL);
    }
    qn_canvas_use_shader(canvas, NULL);
    qn_draw_sprite(canvas, sprite, qn_v2(50, 30), NULL);
}

TEST(a_sprite_shader_has_margins_a_place_in_the_world_and_uniforms_for_each_use) {
    qn_color red[] = {qn_rgb(0xff0000), qn_rgb(0xff0000)};
    props used = props_with("parts/sprite.glsl",
                            qn_texture_create(&(qn_image){2, 1, red}, QN_FILTER_NEAREST));
    qn_image picture = agreed_picture("margins", draw_with_margins, &used);
    assert_shaded(&picture, 25, 20, 0xff0000);
    assert_shaded(&picture, 21, 16, 0x00ff00);
    assert_shaded(&picture, 20, 16, 0x000000);
    assert_shaded(&picture, 124, 20, 0x0000ff);
    assert_shaded(&picture, 125, 20, 0x000000);
    assert_shaded(&picture, 25, 60, 0xff0000);
    assert_shaded(&picture, 24, 60, 0x000000);
    put_away(&used, &picture);
}

TEST(a_steady_frame_with_shaders_does_not_allocate) {
    props effect = props_with("parts/shift.glsl", NULL);
    props sprites = props_with("parts/sprite.glsl", patterned_texture(32, 32, QN_FILTER_LINEAR));
    qn_offscreen *offscreen = qn_offscreen_create(QN_RENDERER_CPU, 150, 90, NULL);
    uint64_t before = 0;
    for (int32_t frame = 0; frame < 3; frame++) {
        before = qn_allocation_count();
        qn_canvas *canvas = qn_offscreen_begin(offscreen);
        draw_sprites(canvas, &sprites);
        draw_chain(canvas, &effect);
        qn_offscreen_render(offscreen);
    }
    assert_int_equal(qn_allocation_count(), before);
    qn_offscreen_destroy(offscreen);
    put_away(&effect, &(qn_image){0});
    put_away(&sprites, &(qn_image){0});
}

/* A window's pixels end with the last one, which a sanitizer holds the reads to. */
TEST(bloom_reads_a_window_to_its_last_pixel_and_no_further) {
    enum { WIDTH = 53, HEIGHT = 21 };
    qn_canvas *canvas = qn_canvas_create();
    qn_renderer *renderer = qn_renderer_create(QN_RENDERER_CPU, NULL);
    uint32_t *pixels = QN_NEW_ARRAY(uint32_t, WIDTH * HEIGHT);
    qn_canvas_begin(canvas, WIDTH, HEIGHT);
    qn_draw_rect(canvas, (qn_rect){WIDTH - 3, HEIGHT - 2, 3, 2}, qn_rgb(0xffffff));
    qn_canvas_bloom(canvas, (qn_bloom){0});
    qn_renderer_render(renderer, canvas,
                       &(qn_framebuffer){.pixels = pixels,
                                         .width = WIDTH,
                                         .height = HEIGHT,
                                         .pitch = WIDTH * (int32_t)sizeof *pixels});
    assert_true((pixels[WIDTH * HEIGHT - 4] & 0xff) > 10);
    assert_int_equal(pixels[0] & 0xffffff, 0);
    qn_free(pixels);
    qn_renderer_destroy(renderer);
    qn_canvas_destroy(canvas);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bloom_reads_a_window_to_its_last_pixel_and_no_further),
        cmocka_unit_test(each_effect_takes_the_picture_so_far_and_its_own_uniforms),
        cmocka_unit_test(an_effect_works_in_a_target_and_into_one_of_another_size),
        cmocka_unit_test(an_effect_knows_how_far_away_each_pixel_is),
        cmocka_unit_test(uniforms_of_every_type_are_set_by_name),
        cmocka_unit_test(a_sprite_shader_that_changes_nothing_draws_as_no_shader_does),
        cmocka_unit_test(a_sprite_shader_takes_derivatives),
        cmocka_unit_test(
            a_sprite_shader_has_margins_a_place_in_the_world_and_uniforms_for_each_use),
        cmocka_unit_test(a_steady_frame_with_shaders_does_not_allocate),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
