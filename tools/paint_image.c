/* Operations on whole images. */
#include "paint.h"

#include <string.h>

void paint_blit(qn_image *image, int32_t x, int32_t y, const qn_image *source) {
    for (int32_t row = 0; row < source->height; row++) {
        for (int32_t column = 0; column < source->width; column++) {
            paint_dot(image, x + column, y + row, paint_get(source, column, row));
        }
    }
}

void paint_stamp(qn_image *image, int32_t x, int32_t y, qn_image source) {
    paint_blit(image, x, y, &source);
    qn_image_free(&source);
}

void paint_sheet_put(qn_image *sheet, int32_t index, qn_image frame) {
    int32_t columns = sheet->width / frame.width;
    paint_stamp(sheet, index % columns * frame.width, index / columns * frame.height, frame);
}

static void replace(qn_image *image, qn_image with) {
    qn_image_free(image);
    *image = with;
}

void paint_flip_x(qn_image *image) {
    qn_image flipped = paint_new(image->width, image->height);
    for (int32_t y = 0; y < image->height; y++) {
        for (int32_t x = 0; x < image->width; x++) {
            paint_set(&flipped, image->width - 1 - x, y, paint_get(image, x, y));
        }
    }
    replace(image, flipped);
}

void paint_flip_y(qn_image *image) {
    paint_turn(image);
    paint_turn(image);
    paint_flip_x(image);
}

void paint_turn(qn_image *image) {
    qn_image turned = paint_new(image->height, image->width);
    for (int32_t y = 0; y < image->height; y++) {
        for (int32_t x = 0; x < image->width; x++) {
            paint_set(&turned, image->height - 1 - y, x, paint_get(image, x, y));
        }
    }
    replace(image, turned);
}

void paint_enlarge(qn_image *image, int32_t factor) {
    qn_image large = paint_new(image->width * factor, image->height * factor);
    for (int32_t y = 0; y < large.height; y++) {
        for (int32_t x = 0; x < large.width; x++) {
            paint_set(&large, x, y, paint_get(image, x / factor, y / factor));
        }
    }
    replace(image, large);
}

void paint_recolor(qn_image *image, qn_color from, qn_color to) {
    for (int32_t i = 0; i < image->width * image->height; i++) {
        if (memcmp(&image->pixels[i], &from, sizeof from) == 0) {
            image->pixels[i] = to;
        }
    }
}

static bool has_painted_neighbour(const qn_image *image, int32_t x, int32_t y, bool corners) {
    for (int32_t dy = -1; dy <= 1; dy++) {
        for (int32_t dx = -1; dx <= 1; dx++) {
            bool counts = corners || dx == 0 || dy == 0;
            if (counts && paint_get(image, x + dx, y + dy).a > 0) {
                return true;
            }
        }
    }
    return false;
}

void paint_outline(qn_image *image, qn_color color, bool corners) {
    qn_image lined = paint_crop(image, 0, 0, image->width, image->height);
    for (int32_t y = 0; y < image->height; y++) {
        for (int32_t x = 0; x < image->width; x++) {
            if (paint_get(image, x, y).a == 0 && has_painted_neighbour(image, x, y, corners)) {
                paint_set(&lined, x, y, color);
            }
        }
    }
    replace(image, lined);
}
