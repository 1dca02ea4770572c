/* Prompts show the control that would work now, and read over any picture. */
#include "app/probe.h"
#include "stage/bindings.h"
#include "support/support.h"

#include <quoin/offscreen.h>
#include <quoin/prompt.h>

#include <string.h>

enum { WIDTH = 200, HEIGHT = 60, SCALE = 3, BACKDROP = 0xffffff };

static qn_bindings default_bindings(void) {
    qn_bindings bindings;
    qn_error err;
    assert_ok(qn_bindings_reset(&bindings, &probe_game, &err), err);
    return bindings;
}

static qn_image picture_of(const qn_bindings *bindings, const qn_prompt_style *style,
                           const char *text) {
    qn_error err;
    qn_offscreen *offscreen =
        qn_offscreen_create(QN_RENDERER_CPU, WIDTH * SCALE, HEIGHT * SCALE, &err);
    assert_ok(offscreen, err);
    const qn_shot shot = {.canvas = qn_offscreen_begin(offscreen), .bindings = bindings};
    qn_canvas_set_resolution(shot.canvas, WIDTH, HEIGHT, QN_FIT_EXPAND);
    qn_canvas_clear(shot.canvas, qn_rgb(BACKDROP));
    qn_draw_prompt(&shot, qn_v2(10, 10), style, text);
    qn_offscreen_render(offscreen);
    qn_image image;
    assert_ok(qn_renderer_read(qn_offscreen_renderer(offscreen), &image, &err), err);
    qn_offscreen_destroy(offscreen);
    return image;
}

static bool look_alike(const qn_bindings *bindings, const char *first, const char *second) {
    qn_image a = picture_of(bindings, NULL, first);
    qn_image b = picture_of(bindings, NULL, second);
    const bool alike = isinf(image_psnr(&a, &b));
    qn_image_free(&a);
    qn_image_free(&b);
    return alike;
}

TEST(a_cap_follows_the_device_and_rebinding) {
    qn_bindings bindings = default_bindings();
    assert_true(look_alike(&bindings, "{jump} {menu}", "{W} {Escape}"));
    bindings.show_pad = true;
    assert_true(look_alike(&bindings, "{jump} {menu}", "{Pad A} {Pad Start}"));
    assert_false(look_alike(&bindings, "{jump}", "{A}"));
    qn_bindings_rebind(&bindings, PROBE_JUMP, QN_CONTROL_PAD_LEFT);
    assert_true(look_alike(&bindings, "{jump}", "{Pad Left}"));
    assert_false(look_alike(&bindings, "{jump}", "{Pad Right}"));
    bindings.actions[PROBE_JUMP] = (qn_binding){0};
    assert_true(look_alike(&bindings, "{jump}", "{No key}"));
}

TEST(a_brace_that_is_doubled_or_never_closed_is_text) {
    const qn_bindings bindings = default_bindings();
    assert_true(look_alike(&bindings, "{{jump", "{jump"));
    assert_false(look_alike(&bindings, "{{jump}", "{jump}"));
    assert_true(look_alike(&bindings, "{\n}", "{{\n}"));
}

TEST(the_pixel_face_gives_whole_dots_on_a_dark_plate) {
    const qn_bindings bindings = default_bindings();
    const qn_prompt_style style = {.text.face = QN_FACE_PIXEL};
    qn_image image = picture_of(&bindings, &style, "{jump} {Up} {Pad A}\n{Pad Left} go");
    for (int32_t y = 0; y < image.height; y++) {
        for (int32_t x = 0; x < image.width; x++) {
            const qn_color *dot = &image.pixels[(y - y % SCALE) * image.width + x - x % SCALE];
            assert_memory_equal(&image.pixels[y * image.width + x], dot, sizeof *dot);
        }
    }
    assert_in_range(image.pixels[(20 * image.width + 12) * SCALE].g, 0, 60);
    qn_image_free(&image);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cap_follows_the_device_and_rebinding),
        cmocka_unit_test(a_brace_that_is_doubled_or_never_closed_is_text),
        cmocka_unit_test(the_pixel_face_gives_whole_dots_on_a_dark_plate),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
