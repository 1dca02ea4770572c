#include "maps/kit.h"

#include "fuzz/fuzz.h"

#include <stdio.h>
#include <string.h>

qn_color kit_sheet_pixel(int32_t x, int32_t y) {
    return (qn_color){(uint8_t)(x * 8), (uint8_t)(y * 16), (uint8_t)((x + y) % 2 * 200), 255};
}

void kit_write_sheet(void) {
    qn_path path = scratch_path("sheet.png");
    qn_color pixels[2 * KIT_TILE][KIT_COLUMNS * KIT_TILE];
    if (qn_file_stat(path.text).exists) {
        return;
    }
    for (int32_t y = 0; y < QN_COUNT(pixels); y++) {
        for (int32_t x = 0; x < QN_COUNT(pixels[0]); x++) {
            pixels[y][x] = kit_sheet_pixel(x, y);
        }
    }
    qn_image image = {QN_COUNT(pixels[0]), QN_COUNT(pixels), &pixels[0][0]};
    qn_image_save(&image, path.text, NULL);
}

qn_path kit_write(const char *name, const char *bytes, size_t size) {
    const char *feed = memchr(bytes, '\f', size);
    size_t own = feed ? (size_t)(feed - bytes) : size;
    kit_write_sheet();
    fuzz_file("part", (const uint8_t *)bytes + own + (own < size), size - own - (own < size));
    return fuzz_file(name, (const uint8_t *)bytes, own);
}

qn_path kit_format(const char *name, const char *format, ...) {
    char text[8192];
    va_list arguments;
    va_start(arguments, format);
    int size = vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    assert_in_range(size, 0, sizeof text - 1);
    return kit_write(name, text, (size_t)size);
}

qn_path kit_copy(const char *name) {
    qn_buffer text;
    qn_error err;
    qn_path source = qn_path_join(source_path("tests/fuzz/kept").text, name);
    assert_ok(qn_file_read(source.text, &text, &err), err);
    qn_path path = kit_write(qn_path_name(name), text.bytes, text.size);
    qn_buffer_free(&text);
    return path;
}

qn_tilemap *kit_load(qn_path path) {
    qn_error err;
    qn_tilemap *map = qn_tilemap_load(path.text, &err);
    assert_ok(map, err);
    return map;
}

qn_image kit_picture(qn_path path) {
    qn_tilemap *map = kit_load(path);
    qn_image picture;
    qn_error err;
    assert_ok(qn_tilemap_picture(map, 1, &picture, &err), err);
    qn_tilemap_destroy(map);
    return picture;
}

void assert_pixel(const qn_image *picture, int32_t x, int32_t y, qn_color expected) {
    assert_memory_equal(&picture->pixels[y * picture->width + x], &expected, sizeof expected);
}
