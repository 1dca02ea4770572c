#include "render/cpu/pixels.h"

#include "render/texture.h"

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
    texels->memory =
        QN_NEW_ARRAY(uint32_t, 2 * QN_PIXELS_PER_LINE + qn_pixels_room(stride, image->height));
    texels->picture = (qn_pixels){qn_pixels_align(texels->memory) + QN_PIXELS_PER_LINE,
                                  image->width, image->height, stride};
    texels->mask_height = image->height + 2 * QN_MASK_MARGIN;
    texels->opaque = texture->is_target ? NULL : QN_NEW_ARRAY(uint64_t, mask_words(texels));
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
    if (texels->opaque != NULL) {
        memset(texels->opaque, 0, mask_words(texels) * sizeof(uint64_t));
    }
    /* Anything may yet be drawn into a target. */
    texels->alpha = texture->is_target ? QN_ALPHA_SOFT : QN_ALPHA_OPAQUE;
    for (int32_t y = 0; y < image->height; y++) {
        const qn_alpha_use row =
            QN_WIDE(qn_texels_take_row)(texels, y, image->pixels + y * image->width);
        texels->alpha = row > texels->alpha ? row : texels->alpha;
    }
    if (texture->is_screen) {
        texels->alpha = QN_ALPHA_OPAQUE;
    }
    return texels;
}

void qn_texels_publish(qn_texture *texture) {
    if (texture->is_screen) {
        return;
    }
    const qn_texels *texels = qn_texels_of(texture);
    for (int32_t y = 0; y < texture->image.height; y++) {
        QN_WIDE(qn_texels_give_row)(texels, y, texture->image.pixels + y * texture->image.width);
    }
    texture->stamp = qn_next_stamp();
    texture->cpu.stamp = texture->stamp;
}
