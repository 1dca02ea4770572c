/* Textures: a picture, its stamp, and each renderer's copy. */
#include "render/texture.h"

#include "core/allocations.h"
#include "core/image_codecs.h"

#include <quoin/file.h>

#include <string.h>

static size_t pixel_count(const qn_image *image) {
    return (size_t)image->width * (size_t)image->height;
}

void qn_texture_resize(qn_texture *texture, int32_t width, int32_t height) {
    qn_image *image = &texture->image;
    if (image->width == width && image->height == height) {
        return;
    }
    qn_free(image->pixels);
    image->width = width;
    image->height = height;
    image->pixels = QN_NEW_ARRAY(qn_color, pixel_count(image));
    texture->stamp = qn_next_stamp();
    texture->size_stamp = texture->stamp;
}

qn_texture *qn_texture_create(const qn_image *image, qn_filter filter) {
    qn_texture *texture = QN_NEW(qn_texture);
    texture->filter = filter;
    qn_texture_update(texture, image);
    return texture;
}

void qn_texture_set_name(qn_texture *texture, const char *path) {
    qn_free(texture->name);
    texture->name = qn_copy_text(path);
}

qn_texture *qn_texture_load(const char *path, qn_filter filter, qn_error *err) {
    qn_texture *texture = QN_NEW(qn_texture);
    *texture = (qn_texture){.filter = filter, .stamp = qn_next_stamp()};
    qn_texture_set_name(texture, path);
    qn_buffer *file = &texture->file;
    if (!qn_file_read(path, file, err) ||
        !qn_image_decode(&texture->image, file->bytes, file->size, path, err)) {
        qn_texture_destroy(texture);
        return NULL;
    }
    return texture;
}

/* Packed or not, it is the same picture, so these two take a const texture. */
void qn_texture_pack(const qn_texture *texture) {
    qn_texture *own = (qn_texture *)texture;
    if (own->file.bytes) {
        qn_free(own->image.pixels);
        own->image.pixels = NULL;
    }
}

void qn_texture_unpack(const qn_texture *texture) {
    qn_texture *own = (qn_texture *)texture;
    if (own->file.bytes && !own->image.pixels) {
        qn_image_decode(&own->image, own->file.bytes, own->file.size, "", NULL);
        qn_buffer_free(&own->file);
    }
}

static void keep_unpacked(qn_texture *texture) {
    qn_texture_unpack(texture);
    qn_buffer_free(&texture->file);
}

qn_texture *qn_texture_create_target(int32_t width, int32_t height, qn_filter filter) {
    qn_texture *texture = QN_NEW(qn_texture);
    texture->filter = filter;
    texture->is_target = true;
    qn_texture_resize(texture, qn_clamp(width, 1, QN_MAX_SIDE), qn_clamp(height, 1, QN_MAX_SIDE));
    return texture;
}

void qn_texture_destroy(qn_texture *texture) {
    if (texture == NULL) {
        return;
    }
    qn_attachment_release(&texture->cpu);
    qn_attachment_release(&texture->gl);
    qn_attachment_release(&texture->maps);
    qn_buffer_free(&texture->file);
    qn_free(texture->image.pixels);
    qn_free(texture->name);
    qn_free(texture);
}

void qn_texture_update(qn_texture *texture, const qn_image *image) {
    keep_unpacked(texture);
    qn_texture_resize(texture, image->width, image->height);
    memmove(texture->image.pixels, image->pixels, pixel_count(image) * sizeof(qn_color));
    texture->stamp = qn_next_stamp();
}

int32_t qn_texture_width(const qn_texture *texture) {
    return texture->image.width;
}

int32_t qn_texture_height(const qn_texture *texture) {
    return texture->image.height;
}

const qn_image *qn_texture_image(const qn_texture *texture) {
    keep_unpacked((qn_texture *)texture); /* The caller may hold on to the pixels. */
    return &texture->image;
}
