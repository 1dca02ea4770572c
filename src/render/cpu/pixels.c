#include "render/cpu/pixels.h"

#include <quoin/memory.h>

#include <string.h>

static void destroy_texels(void *data) {
    qn_texels *texels = data;
    qn_free(texels->memory);
    qn_free(texels->opaque);
    qn_free(texels);
}

static size_t mask_words(const qn_texels *texels) {
    int32_t columns = texels->picture.width / QN_MASK_BITS + 3;
    return (size_t)columns * (size_t)texels->mask_height;
}

static void resize(qn_texels *texels, const qn_texture *texture) {
    const qn_image *image = &texture->image;
    qn_free(texels->memory);
    qn_free(texels->opaque);
    int32_t stride = qn_pixels_stride(image->width);
    texels->memory = QN_NEW_ARRAY(uint32_t, QN_PIXELS_PER_LINE + qn_pixels_room(stride, image->height));
    texels->picture =
        (qn_pixels){qn_pixels_align(texels->memory) + QN_PIXELS_PER_LINE, image->width, image->height, stride};
    texels->mask_height = image->height + 2 * QN_MASK_MARGIN;
    texels->opaque = texture->is_target ? NULL : QN_NEW_ARRAY(uint64_t, mask_words(texels));
}

static void find_opaque(qn_texels *texels) {
    const qn_pixels *picture = &texels->picture;
    bool any_clear = false;
    bool any_soft = false;
    memset(texels->opaque, 0, mask_words(texels) * sizeof(uint64_t));
    for (int32_t y = 0; y < picture->height; y++) {
        for (int32_t x = 0; x < picture->width; x++) {
            uint32_t alpha = picture->pixels[y * picture->stride + x] >> 24;
            int32_t word = (x / QN_MASK_BITS + 1) * texels->mask_height + QN_MASK_MARGIN + y;
            texels->opaque[word] |= (uint64_t)(alpha == UINT8_MAX) << (x % QN_MASK_BITS);
            any_clear |= alpha == 0;
            any_soft |= alpha > 0 && alpha < UINT8_MAX;
        }
    }
    texels->alpha = any_soft ? QN_ALPHA_SOFT : any_clear ? QN_ALPHA_KEYED : QN_ALPHA_OPAQUE;
}

qn_texels *qn_texels_of(qn_texture *texture) {
    if (texture->cpu.stamp == texture->stamp) {
        return texture->cpu.data;
    }
    qn_texels *texels = texture->cpu.data ? texture->cpu.data : QN_NEW(qn_texels);
    texture->cpu = (qn_attachment){texels, destroy_texels, texture->stamp};

    const qn_image *image = qn_texture_image(texture);
    if (texels->picture.width != image->width || texels->picture.height != image->height) {
        resize(texels, texture);
    }
    for (int32_t y = 0; y < image->height; y++) {
        uint32_t *row = texels->picture.pixels + y * texels->picture.stride;
        for (int32_t x = 0; x < image->width; x++) {
            row[x] = qn_premultiply(image->pixels[y * image->width + x]);
        }
    }
    texels->alpha = texture->is_screen ? QN_ALPHA_OPAQUE : QN_ALPHA_SOFT;
    if (texels->opaque != NULL) {
        find_opaque(texels);
    }
    return texels;
}

static uint8_t unmultiply(uint8_t channel, uint8_t alpha) {
    return (uint8_t)qn_min((channel * UINT8_MAX + alpha / 2) / alpha, UINT8_MAX);
}

static qn_color straight_color(uint32_t pixel) {
    qn_color color = qn_unpack_pixel(pixel);
    if (color.a == 0 || color.a == UINT8_MAX) {
        return color;
    }
    return (qn_color){unmultiply(color.r, color.a), unmultiply(color.g, color.a),
                      unmultiply(color.b, color.a), color.a};
}

void qn_texels_publish(qn_texture *texture) {
    if (texture->is_screen) {
        return;
    }
    const qn_pixels picture = qn_texels_of(texture)->picture;
    for (int32_t y = 0; y < picture.height; y++) {
        qn_color *row = texture->image.pixels + y * picture.width;
        for (int32_t x = 0; x < picture.width; x++) {
            row[x] = straight_color(picture.pixels[y * picture.stride + x]);
        }
    }
    texture->stamp = qn_next_stamp();
    texture->cpu.stamp = texture->stamp;
}
