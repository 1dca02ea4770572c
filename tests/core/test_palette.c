/* Pictures with few colours are saved by palette, and come back the same. */
#include "support/support.h"

#include <quoin/image.h>

enum { SIDE = 32, COLOR_TYPE_AT = 25, PALETTE_TYPE = 3, RGBA_TYPE = 6 };

/* Returns the colour type in the file's header. */
static int32_t round_trip(int32_t color_count) {
    qn_color pixels[SIDE * SIDE];
    for (int32_t i = 0; i < QN_COUNT(pixels); i++) {
        int32_t color = i * 3 / 2 % color_count;
        pixels[i] = (qn_color){(uint8_t)color, (uint8_t)(color / 256), 0, (uint8_t)(7 * color)};
    }
    qn_path path = scratch_path("colors.png");
    assert_true(qn_image_save(&(qn_image){SIDE, SIDE, pixels}, path.text, NULL));
    qn_image loaded;
    assert_true(qn_image_load(&loaded, path.text, NULL));
    assert_memory_equal(loaded.pixels, pixels, sizeof pixels);
    qn_image_free(&loaded);

    qn_buffer file = {0};
    assert_true(qn_file_read(path.text, &file, NULL));
    int32_t type = (uint8_t)file.bytes[COLOR_TYPE_AT];
    qn_buffer_free(&file);
    return type;
}

TEST(up_to_256_colours_are_saved_by_palette_with_their_alpha) {
    assert_int_equal(round_trip(1), PALETTE_TYPE);
    assert_int_equal(round_trip(256), PALETTE_TYPE);
    assert_int_equal(round_trip(257), RGBA_TYPE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(up_to_256_colours_are_saved_by_palette_with_their_alpha)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
