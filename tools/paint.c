/* Images, pixels, shapes and pixel art. */
#include "paint.h"

#include "smallest_png.h"

#include <quoin/file.h>
#include <quoin/options.h>
#include <quoin/outline.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void require(bool ok, const qn_error *err) {
    if (!ok) {
        fprintf(stderr, "%s\n", err->message);
        exit(EXIT_FAILURE);
    }
}

const char *paint_folder_argument(int argc, char **argv) {
    if (argc != 2) {
        fprintf(stderr, "usage: %s ASSET_FOLDER\n", argv[0]);
        exit(QN_EXIT_USAGE);
    }
    return argv[1];
}

qn_image paint_new(int32_t width, int32_t height) {
    qn_image image;
    qn_error err;
    require(qn_image_create(&image, width, height, &err), &err);
    return image;
}

qn_image paint_crop(const qn_image *image, int32_t x, int32_t y, int32_t width, int32_t height) {
    qn_image part = paint_new(width, height);
    paint_blit(&part, -x, -y, image);
    return part;
}

void paint_save_bytes(qn_buffer *bytes, const char *folder, const char *name) {
    qn_path path = qn_path_join(folder, name);
    qn_error err;
    require(bytes->size > 0 || qn_fail(&err, path.text, 0, "it could not be encoded"), &err);
    require(qn_folder_create(qn_path_folder(path.text).text, &err), &err);
    require(qn_file_write(path.text, bytes->bytes, bytes->size, &err), &err);
    qn_buffer_free(bytes);
}

void paint_save(qn_image *image, const char *folder, const char *name) {
    qn_buffer file = smallest_png(image);
    paint_save_bytes(&file, folder, name);
    qn_image_free(image);
}

static bool inside(const qn_image *image, int32_t x, int32_t y) {
    return x >= 0 && y >= 0 && x < image->width && y < image->height;
}

qn_color paint_get(const qn_image *image, int32_t x, int32_t y) {
    return inside(image, x, y) ? image->pixels[y * image->width + x] : PAINT_CLEAR;
}

void paint_set(qn_image *image, int32_t x, int32_t y, qn_color color) {
    if (inside(image, x, y)) {
        image->pixels[y * image->width + x] = color;
    }
}

void paint_dot(qn_image *image, int32_t x, int32_t y, qn_color color) {
    if (color.a == 0) {
        return;
    }
    qn_color under = paint_get(image, x, y);
    float alpha = (float)color.a + (float)(under.a * (255 - color.a)) / 255;
    qn_color result = qn_color_mix(under, color, (float)color.a / alpha);
    result.a = (uint8_t)roundf(alpha);
    paint_set(image, x, y, result);
}

void paint_rect(qn_image *image, int32_t x, int32_t y, int32_t width, int32_t height,
                qn_color color) {
    for (int32_t row = y; row < y + height; row++) {
        for (int32_t column = x; column < x + width; column++) {
            paint_dot(image, column, row, color);
        }
    }
}

void paint_frame(qn_image *image, int32_t x, int32_t y, int32_t width, int32_t height,
                 qn_color color) {
    paint_rect(image, x, y, width, 1, color);
    paint_rect(image, x, y + height - 1, width, 1, color);
    paint_rect(image, x, y + 1, 1, height - 2, color);
    paint_rect(image, x + width - 1, y + 1, 1, height - 2, color);
}

void paint_line(qn_image *image, int32_t x0, int32_t y0, int32_t x1, int32_t y1, qn_color color) {
    int32_t steps = qn_max(abs(x1 - x0), abs(y1 - y0));
    for (int32_t i = 0; i <= steps; i++) {
        float t = (float)i / (float)qn_max(steps, 1);
        paint_dot(image, x0 + (int32_t)roundf((float)(x1 - x0) * t),
                  y0 + (int32_t)roundf((float)(y1 - y0) * t), color);
    }
}

static qn_vec2 pixel_centre(int32_t x, int32_t y) {
    return qn_v2((float)x + 0.5F, (float)y + 0.5F);
}

void paint_ellipse(qn_image *image, qn_vec2 centre, qn_vec2 radii, qn_color color) {
    for (int32_t y = qn_floor(centre.y - radii.y); y <= qn_floor(centre.y + radii.y); y++) {
        for (int32_t x = qn_floor(centre.x - radii.x); x <= qn_floor(centre.x + radii.x); x++) {
            qn_vec2 offset = qn_v2_sub(pixel_centre(x, y), centre);
            if (qn_v2_length(qn_v2(offset.x / radii.x, offset.y / radii.y)) <= 1) {
                paint_dot(image, x, y, color);
            }
        }
    }
}

static float distance_to_segment(qn_vec2 point, qn_vec2 from, qn_vec2 to) {
    qn_vec2 along = qn_v2_sub(to, from);
    float length_squared = qn_v2_dot(along, along);
    float t = length_squared > 0 ? qn_v2_dot(qn_v2_sub(point, from), along) / length_squared : 0;
    return qn_v2_distance(point, qn_v2_lerp(from, to, qn_clampf(t, 0, 1)));
}

void paint_stroke(qn_image *image, qn_vec2 from, qn_vec2 to, float width, qn_color color) {
    float radius = width / 2;
    int32_t left = qn_floor(qn_minf(from.x, to.x) - radius);
    int32_t right = qn_floor(qn_maxf(from.x, to.x) + radius);
    int32_t top = qn_floor(qn_minf(from.y, to.y) - radius);
    int32_t bottom = qn_floor(qn_maxf(from.y, to.y) + radius);
    for (int32_t y = top; y <= bottom; y++) {
        for (int32_t x = left; x <= right; x++) {
            if (distance_to_segment(pixel_centre(x, y), from, to) <= radius) {
                paint_dot(image, x, y, color);
            }
        }
    }
}

void paint_polygon(qn_image *image, const qn_vec2 *corners, int32_t count, qn_color color) {
    for (int32_t y = 0; y < image->height; y++) {
        for (int32_t x = 0; x < image->width; x++) {
            if (qn_loop_contains((qn_loop){corners, count}, pixel_centre(x, y))) {
                paint_dot(image, x, y, color);
            }
        }
    }
}

qn_color paint_ink_color(const paint_ink *palette, char key) {
    const paint_ink *ink = palette;
    while (ink->key != 0 && ink->key != key) {
        ink++;
    }
    qn_error err;
    require(ink->key != 0 || qn_fail(&err, NULL, 0, "the palette has no ink '%c'", key), &err);
    return qn_rgb(ink->rgb);
}

qn_image paint_sprite(int32_t width, const char *rows, const paint_ink *palette) {
    int32_t count = (int32_t)strlen(rows);
    qn_error err;
    require(count % width == 0 ||
                qn_fail(&err, NULL, 0, "a row is not %d pixels wide in %.80s", width, rows),
            &err);
    qn_image sprite = paint_new(width, count / width);
    for (int32_t i = 0; i < count; i++) {
        sprite.pixels[i] = rows[i] == '.' ? PAINT_CLEAR : paint_ink_color(palette, rows[i]);
    }
    return sprite;
}

void paint_rows(qn_image *image, int32_t x, int32_t y, int32_t width, const char *rows,
                const paint_ink *palette) {
    paint_stamp(image, x, y, paint_sprite(width, rows, palette));
}
