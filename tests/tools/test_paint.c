/* The toolkit that the games' pictures are made with. */
#include "paint.h"
#include "support/support.h"

static const paint_ink INKS[] = {{'r', 0xff0000}, {'g', 0x00ff00}, {'b', 0x0000ff}, {0}};

static qn_color ink(char key) {
    return paint_ink_color(INKS, key);
}

/* Frees `image`. */
static void assert_shows(qn_image image, int32_t width, const char *rows) {
    qn_image wanted = paint_sprite(width, rows, INKS);
    assert_true(image.width == wanted.width && image.height == wanted.height);
    assert_memory_equal(image.pixels, wanted.pixels,
                        (size_t)(width * image.height) * sizeof(qn_color));
    qn_image_free(&wanted);
    qn_image_free(&image);
}

/* Frees `image`. */
static float painted_area(qn_image image) {
    float area = 0;
    for (int32_t i = 0; i < image.width * image.height; i++) {
        area += image.pixels[i].a > 0 ? 1 : 0;
    }
    qn_image_free(&image);
    return area;
}

TEST(pictures_turn_flip_grow_and_take_an_outline) {
    static const char *const FLAG = "rg."
                                    "b..";
    qn_image image = paint_sprite(3, FLAG, INKS);
    paint_turn(&image);
    assert_shows(image, 2, "br.g..");
    image = paint_sprite(3, FLAG, INKS);
    paint_flip_x(&image);
    assert_shows(image, 3, ".gr..b");
    image = paint_sprite(3, FLAG, INKS);
    paint_flip_y(&image);
    paint_recolor(&image, ink('r'), ink('b'));
    assert_shows(image, 3, "b..bg.");
    image = paint_sprite(2, "rg", INKS);
    paint_enlarge(&image, 2);
    assert_shows(image, 4, "rrggrrgg");
    image = paint_sprite(3, "....r....", INKS);
    paint_outline(&image, ink('b'), false);
    assert_shows(image, 3, ".b.brb.b.");
}

TEST(drawing_is_clipped_and_a_sheet_fills_row_by_row) {
    qn_image image = paint_new(3, 3);
    paint_line(&image, -5, -5, 9, 9, ink('r'));
    paint_rect(&image, 2, -4, 9, 5, ink('g'));
    assert_shows(paint_crop(&image, 1, 0, 3, 2), 3, ".g.r..");
    assert_shows(image, 3, "r.g.r...r");
    image = paint_new(4, 2);
    paint_sheet_put(&image, 3, paint_sprite(2, "gb", INKS));
    assert_shows(image, 4, "......gb");
}

TEST(shapes_cover_their_areas) {
    qn_image image = paint_new(100, 100);
    paint_ellipse(&image, qn_v2(50, 50), qn_v2(40, 25), ink('r'));
    assert_float_equal(painted_area(image), (QN_PI * 40 * 25), 20);
    image = paint_new(100, 100);
    paint_stroke(&image, qn_v2(30, 20), qn_v2(60, 60), 20, ink('r'));
    assert_float_equal(painted_area(image), (50 * 20 + QN_PI * 10 * 10), 20);
    image = paint_new(100, 100);
    paint_polygon(&image, (qn_vec2[]){{10, 10}, {90, 10}, {33, 71}}, 3, ink('r'));
    assert_float_equal(painted_area(image), (40 * 61), 20);
    image = paint_new(100, 100);
    paint_frame(&image, 5, 5, 30, 20, ink('r'));
    assert_float_equal(painted_area(image), (30 * 20 - 28 * 18), 0);
}

/* Half over half covers three quarters, of which two thirds are the upper colour. */
TEST(translucent_paint_blends_over_translucent_paint) {
    qn_image image = paint_new(1, 1);
    paint_dot(&image, 0, 0, (qn_color){255, 0, 0, 128});
    paint_dot(&image, 0, 0, (qn_color){0, 0, 255, 128});
    assert_in_range(image.pixels[0].a, 191, 192);
    assert_in_range(image.pixels[0].r, 84, 86);
    assert_in_range(image.pixels[0].b, 169, 171);
    qn_image_free(&image);
}

TEST(a_dither_turns_on_its_share_and_noise_tiles) {
    qn_image image = paint_new(32, 16);
    for (int32_t sixteenths = 0; sixteenths <= 16; sixteenths++) {
        int32_t lit = 0;
        for (int32_t i = 0; i < 16; i++) {
            lit += paint_dither(i % 4, i / 4, (float)sixteenths / 16);
        }
        assert_int_equal(lit, sixteenths);
        float noise = paint_noise(&image, 1, sixteenths, 3, 4, 2);
        assert_true(noise >= 0 && noise <= 1);
        assert_float_equal(paint_noise(&image, 1, sixteenths + 32, 3 + 16, 4, 2), noise, 1e-4);
    }
    qn_image_free(&image);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pictures_turn_flip_grow_and_take_an_outline),
        cmocka_unit_test(drawing_is_clipped_and_a_sheet_fills_row_by_row),
        cmocka_unit_test(shapes_cover_their_areas),
        cmocka_unit_test(translucent_paint_blends_over_translucent_paint),
        cmocka_unit_test(a_dither_turns_on_its_share_and_noise_tiles),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
