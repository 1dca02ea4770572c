#include <quoin/preview.h>

#include "import/content.h"
#include "render/texture.h"
#include "stage/showcase.h"

#include <quoin/offscreen.h>
#include <quoin/tilemap.h>

/* A model is drawn at twice this size and halved, which smooths its edges. */
enum { STILL_WIDTH = 1024, STILL_HEIGHT = 768 };
/* An animation's frames go on to a new row before they pass this. */
enum { STRIP_WIDTH = 2048 };
/* A larger map is scaled down to this many pixels a side. */
enum { MAP_SIDE = 2048 };

static bool is_picture(const char *path) {
    return qn_content_of_file(path) == QN_CONTENT_PICTURE;
}

bool qn_preview_accepts(const char *path) {
    return qn_model_is_file(path) || is_picture(path) || qn_aseprite_is_file(path) ||
           qn_tilemap_is_file(path);
}

static qn_texture *load_map_picture(const char *path, qn_omissions *left_out, qn_error *err) {
    qn_tilemap *map = qn_tilemap_load(path, err);
    if (!map) {
        return NULL;
    }
    const float scale = MAP_SIDE / qn_maxf(MAP_SIDE, qn_maxf(map->bounds.w, map->bounds.h));
    qn_image image = {0};
    qn_texture *picture = qn_tilemap_picture(map, scale, &image, err)
                              ? qn_texture_create(&image, QN_FILTER_LINEAR)
                              : NULL;
    *left_out = map->left_out;
    qn_image_free(&image);
    qn_tilemap_destroy(map);
    return picture;
}

bool qn_preview_open(qn_preview *preview, const char *path, qn_error *err) {
    qn_preview opened = {0};
    if (qn_model_is_file(path)) {
        opened.model = qn_model_load(path, err);
    } else if (is_picture(path)) {
        opened.picture = qn_texture_load(path, QN_FILTER_NEAREST, err);
    } else if (qn_tilemap_is_file(path)) {
        opened.picture = load_map_picture(path, &opened.left_out, err);
    } else {
        opened.animation = qn_aseprite_load(path, err);
    }
    if (opened.model) {
        opened.left_out = opened.model->left_out;
    } else if (opened.animation) {
        opened.left_out = opened.animation->left_out;
    } else if (!opened.picture) {
        return false;
    }
    *preview = opened;
    return true;
}

void qn_preview_close(qn_preview *preview) {
    qn_model_destroy(preview->model);
    qn_aseprite_destroy(preview->animation);
    qn_texture_destroy(preview->picture);
    *preview = (qn_preview){0};
}

static void halve(const qn_image *large, qn_image *small) {
    for (int32_t y = 0; y < small->height; y++) {
        for (int32_t x = 0; x < small->width; x++) {
            const qn_color *upper = &large->pixels[2 * y * large->width + 2 * x];
            const qn_color *lower = upper + large->width;
            small->pixels[y * small->width + x] =
                qn_color_mix(qn_color_mix(upper[0], upper[1], 0.5F),
                             qn_color_mix(lower[0], lower[1], 0.5F), 0.5F);
        }
    }
}

static bool photograph(const qn_preview *preview, qn_image *image, qn_error *err) {
    qn_offscreen *offscreen =
        qn_offscreen_create(QN_RENDERER_CPU, 2 * STILL_WIDTH, 2 * STILL_HEIGHT, err);
    if (!offscreen) {
        return false;
    }
    qn_draw_showcase(qn_offscreen_begin(offscreen), preview->model,
                     &(qn_showcase){.turn = preview->turn, .pose = preview->pose});
    qn_offscreen_render(offscreen);
    qn_image large = {0};
    const bool ok = qn_renderer_read(qn_offscreen_renderer(offscreen), &large, err) &&
                    qn_image_create(image, STILL_WIDTH, STILL_HEIGHT, err);
    if (ok) {
        halve(&large, image);
    }
    qn_image_free(&large);
    qn_offscreen_destroy(offscreen);
    return ok;
}

/* Copies the part of `sprite` that lands on the image when its corner is at (left, top). */
static void paste(qn_image *image, qn_sprite sprite, int32_t left, int32_t top) {
    const qn_image *source = qn_texture_image(sprite.texture);
    for (int32_t y = qn_max(-top, 0); y < qn_min(sprite.height, image->height - top); y++) {
        for (int32_t x = qn_max(-left, 0); x < qn_min(sprite.width, image->width - left); x++) {
            image->pixels[(top + y) * image->width + left + x] =
                source->pixels[(sprite.y + y) * source->width + sprite.x + x];
        }
    }
}

static bool lay_out(const qn_aseprite *animation, qn_image *image, qn_error *err) {
    const int32_t count = animation->frames.count;
    const int32_t width = qn_max(animation->width, 1);
    const int32_t height = qn_max(animation->height, 1);
    const int32_t fewest_columns = (count - 1) / (QN_MAX_SIDE / height) + 1;
    const int32_t columns = qn_clamp(STRIP_WIDTH / width, fewest_columns, count);
    const int32_t rows = (count - 1) / columns + 1;
    if (!qn_image_create(image, qn_min(columns, QN_MAX_SIDE + 1) * width, rows * height, err)) {
        return false;
    }
    for (int32_t i = 0; i < count; i++) {
        const qn_aseprite_frame *frame = &animation->frames.items[i];
        paste(image, frame->sprite, i % columns * width + (int32_t)frame->offset.x,
              i / columns * height + (int32_t)frame->offset.y);
    }
    return true;
}

bool qn_preview_still(const qn_preview *preview, qn_image *image, qn_error *err) {
    if (preview->model) {
        return photograph(preview, image, err);
    }
    if (preview->animation) {
        return lay_out(preview->animation, image, err);
    }
    *image = *qn_texture_image(preview->picture);
    image->pixels =
        qn_copy_bytes(image->pixels, (size_t)(image->width * image->height) * sizeof(qn_color));
    return true;
}
