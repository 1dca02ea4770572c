#include "render/cpu/pixels.h"

#include "render/cpu/wide_set.h"

#include <quoin/memory.h>

#include <string.h>

static void destroy_texels(void *data) {
    qn_texels *texels = data;
    qn_free(texels->picture.pixels);
    qn_free(texels->opaque);
    qn_free(texels);
}

static size_t mask_words(const qn_texels *texels) {
    int32_t columns = texels->picture.width / QN_MASK_BITS + 3;
    return (size_t)columns * (size_t)texels->mask_height;
}

static void resize(qn_texels *texels, const qn_texture *texture) {
    const qn_image *image = &texture->image;
    qn_free(texels->picture.pixels);
    qn_free(texels->opaque);
    size_t count = (size_t)image->width * (size_t)image->height + QN_WIDE_MAX_LANES;
    texels->picture =
        (qn_pixels){QN_NEW_ARRAY(uint32_t, count), image->width, image->height, image->width};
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
    qn_texture_slot *slot = &texture->slots[QN_SLOT_CPU_2D];
    if (slot->version == texture->version) {
        return slot->data;
    }
    if (slot->data == NULL) {
        slot->data = QN_NEW(qn_texels);
        slot->destroy = destroy_texels;
    }
    slot->version = texture->version;

    qn_texels *texels = slot->data;
    const qn_image *image = &texture->image;
    if (texels->picture.width != image->width || texels->picture.height != image->height) {
        resize(texels, texture);
    }
    for (int32_t i = 0; i < image->width * image->height; i++) {
        texels->picture.pixels[i] = qn_premultiply(image->pixels[i]);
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

void qn_texels_publish(qn_texture *texture) {
    if (texture->is_screen) {
        return;
    }
    const qn_pixels *picture = &qn_texels_of(texture)->picture;
    for (int32_t i = 0; i < picture->width * picture->height; i++) {
        qn_color color = qn_unpack_pixel(picture->pixels[i]);
        if (color.a > 0 && color.a < UINT8_MAX) {
            color = (qn_color){unmultiply(color.r, color.a), unmultiply(color.g, color.a),
                               unmultiply(color.b, color.a), color.a};
        }
        texture->image.pixels[i] = color;
    }
    texture->slots[QN_SLOT_CPU_2D].version = ++texture->version;
}
