#include "draw/easel.h"

#include <quoin/random.h>

enum { MOST_TEXTURES = 64, BLOCK = 5 };

static qn_canvas *canvas;
static qn_renderer *renderer;
static qn_image picture;
static qn_texture *textures[MOST_TEXTURES];
static int32_t texture_count;

int easel_open(void **fixture) {
    (void)fixture;
    canvas = qn_canvas_create();
    renderer = qn_renderer_create(QN_RENDERER_CPU, NULL);
    return renderer == NULL;
}

int easel_close(void **fixture) {
    (void)fixture;
    while (texture_count > 0) {
        qn_texture_destroy(textures[--texture_count]);
    }
    qn_image_free(&picture);
    qn_renderer_destroy(renderer);
    qn_canvas_destroy(canvas);
    return 0;
}

qn_canvas *easel_begin(int32_t width, int32_t height) {
    qn_canvas_begin(canvas, width, height);
    return canvas;
}

const qn_image *easel_render(void) {
    qn_error err;
    qn_image_free(&picture);
    qn_renderer_render(renderer, canvas, NULL);
    assert_ok(qn_renderer_read(renderer, &picture, &err), err);
    return &picture;
}

qn_render_stats easel_stats(void) {
    return qn_renderer_stats(renderer);
}

qn_color pixel_at(const qn_image *image, int32_t x, int32_t y) {
    return image->pixels[y * image->width + x];
}

uint32_t rgb_at(const qn_image *image, int32_t x, int32_t y) {
    qn_color color = pixel_at(image, x, y);
    return (uint32_t)(color.r << 16 | color.g << 8 | color.b);
}

double red_area(const qn_image *image) {
    double sum = 0;
    for (int32_t i = 0; i < image->width * image->height; i++) {
        sum += image->pixels[i].r;
    }
    return sum / UINT8_MAX;
}

qn_rect painted_box(const qn_image *image) {
    qn_vec2 low = {INFINITY, INFINITY};
    qn_vec2 high = {0, 0};
    for (int32_t y = 0; y < image->height; y++) {
        for (int32_t x = 0; x < image->width; x++) {
            if (rgb_at(image, x, y) != 0) {
                low = qn_v2(qn_minf(low.x, (float)x), qn_minf(low.y, (float)y));
                high = qn_v2(qn_maxf(high.x, (float)x + 1), qn_maxf(high.y, (float)y + 1));
            }
        }
    }
    assert_true(high.x > 0);
    return (qn_rect){low.x, low.y, high.x - low.x, high.y - low.y};
}

qn_texture *easel_texture(int32_t width, int32_t height, qn_color (*texel)(int32_t x, int32_t y),
                          qn_filter filter) {
    qn_image image;
    assert_true(texture_count < MOST_TEXTURES && qn_image_create(&image, width, height, NULL));
    for (int32_t i = 0; i < width * height; i++) {
        image.pixels[i] = texel(i % width, i / width);
    }
    qn_texture *texture = qn_texture_create(&image, filter);
    qn_image_free(&image);
    textures[texture_count++] = texture;
    return texture;
}

qn_color coordinate_texel(int32_t x, int32_t y) {
    return (qn_color){(uint8_t)x, (uint8_t)y, 255, 255};
}

static qn_color noise_texel(int32_t x, int32_t y, const uint8_t alphas[4]) {
    qn_color color = qn_rgb((uint32_t)qn_hash_mix((uint64_t)x, (uint64_t)y));
    color.a = alphas[qn_hash_mix((uint64_t)x / BLOCK, (uint64_t)y / BLOCK) % 4];
    return color;
}

qn_color keyed_texel(int32_t x, int32_t y) {
    return noise_texel(x, y, (const uint8_t[]){0, 255, 255, 255});
}

qn_color soft_texel(int32_t x, int32_t y) {
    return noise_texel(x, y, (const uint8_t[]){0, 100, 255, 255});
}
