#include "smallest_png.h"

#include <png.h>
#include <string.h>

enum { PALETTE_SIZE = 256 };

typedef struct {
    qn_color colors[PALETTE_SIZE];
    png_uint_32 count;
} palette;

static void keep_if_smaller(qn_buffer *best, png_image form, const void *pixels,
                            const qn_color *colors) {
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(form);
    qn_buffer file = {0};
    char *room = qn_buffer_extend(&file, size);
    const bool written = png_image_write_to_memory(&form, room, &size, 0, pixels, 0, colors);
    file.size = size;
    if (written && (best->size == 0 || size < best->size)) {
        qn_buffer_free(best);
        *best = file;
    } else {
        qn_buffer_free(&file);
    }
}

static png_image form_of(const qn_image *image, png_uint_32 format) {
    return (png_image){.version = PNG_IMAGE_VERSION,
                       .width = (png_uint_32)image->width,
                       .height = (png_uint_32)image->height,
                       .format = format};
}

/* Adds the colour if it is new. Returns false if there is no room for it. */
static bool find_index(palette *known, qn_color color, uint8_t *index) {
    png_uint_32 i = 0;
    while (i < known->count && memcmp(&known->colors[i], &color, sizeof color) != 0) {
        i++;
    }
    if (i == PALETTE_SIZE) {
        return false;
    }
    if (i == known->count) {
        known->colors[known->count++] = color;
    }
    *index = (uint8_t)i;
    return true;
}

static void try_palette(qn_buffer *best, const qn_image *image) {
    const int32_t count = image->width * image->height;
    palette known = {0};
    uint8_t *indices = QN_NEW_ARRAY(uint8_t, count);
    bool fits = true;
    for (int32_t i = 0; fits && i < count; i++) {
        fits = find_index(&known, image->pixels[i], &indices[i]);
    }
    if (fits) {
        png_image form = form_of(image, PNG_FORMAT_RGBA_COLORMAP);
        form.colormap_entries = known.count;
        keep_if_smaller(best, form, indices, known.colors);
    }
    qn_free(indices);
}

/* Leaves out alpha if the picture is opaque, and two colour channels if it is grey. */
static void try_fewest_channels(qn_buffer *best, const qn_image *image) {
    const int32_t count = image->width * image->height;
    png_uint_32 format = PNG_FORMAT_GRAY;
    for (int32_t i = 0; i < count; i++) {
        const qn_color pixel = image->pixels[i];
        format |= pixel.r != pixel.g || pixel.g != pixel.b ? PNG_FORMAT_FLAG_COLOR : 0;
        format |= pixel.a < UINT8_MAX ? PNG_FORMAT_FLAG_ALPHA : 0;
    }
    qn_buffer channels = {0};
    for (int32_t i = 0; i < count; i++) {
        const qn_color *pixel = &image->pixels[i];
        qn_buffer_append(&channels, pixel, format & PNG_FORMAT_FLAG_COLOR ? 3 : 1);
        if (format & PNG_FORMAT_FLAG_ALPHA) {
            qn_buffer_append(&channels, &pixel->a, 1);
        }
    }
    keep_if_smaller(best, form_of(image, format), channels.bytes, NULL);
    qn_buffer_free(&channels);
}

qn_buffer smallest_png(const qn_image *image) {
    qn_buffer best = {0};
    try_fewest_channels(&best, image);
    try_palette(&best, image);
    return best;
}
