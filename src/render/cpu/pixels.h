/* Pictures as the CPU renderer holds them: premultiplied 0xAARRGGBB. */
#ifndef QUOIN_RENDER_CPU_PIXELS_H
#define QUOIN_RENDER_CPU_PIXELS_H

#include "render/cpu/wide_set.h"
#include "render/texture.h"

typedef struct {
    uint32_t *pixels;
    int32_t width, height;
    int32_t stride; /* Pixels from one row to the next. */
} qn_pixels;

enum { QN_PIXELS_PER_LINE = 16 }; /* Of the cache; also the widest vector. */

/* Rows are whole cache lines, so that two threads never write to the same one, and an odd number
 * of them, so that a column's pixels do not compete for the same few places in the cache. */
static inline int32_t qn_pixels_stride(int32_t width) {
    return ((width + QN_PIXELS_PER_LINE - 1) / QN_PIXELS_PER_LINE | 1) * QN_PIXELS_PER_LINE;
}

/* How many pixels to allocate: enough to align the start, and to read a vector at the end. */
static inline int32_t qn_pixels_room(int32_t stride, int32_t height) {
    return stride * height + 2 * QN_PIXELS_PER_LINE;
}

static inline uint32_t *qn_pixels_align(uint32_t *memory) {
    return memory + -((uintptr_t)memory / sizeof *memory) % QN_PIXELS_PER_LINE;
}

/* Each takes in those before it. */
typedef enum {
    QN_ALPHA_OPAQUE,
    QN_ALPHA_KEYED, /* Each pixel is opaque or clear. */
    QN_ALPHA_SOFT,
} qn_alpha_use;

enum { QN_MASK_BITS = 64, QN_MASK_MARGIN = 8 };

/* A texture's copy for 2D drawing. It may be read from a vector before its first pixel to two past
 * its last. */
typedef struct {
    qn_pixels picture;
    uint32_t *memory; /* Holds the picture. */
    qn_alpha_use alpha;
    /* One bit for each opaque pixel, or NULL for a target. The words run down the picture in
     * columns of QN_MASK_BITS pixels, so that one vector holds several rows. There is a clear
     * column on either side, and QN_MASK_MARGIN clear rows above and below. */
    uint64_t *opaque;
    int32_t mask_height;
} qn_texels;

/* The texture's copy, brought up to date. */
qn_texels *qn_texels_of(qn_texture *texture);
/* After drawing into a target's copy: gives its picture to the texture's other users. */
void qn_texels_publish(qn_texture *texture);

/* Steps of those two. Taking a row sets its opaque bits, which start clear. */
typedef qn_alpha_use qn_texels_take_row_fn(qn_texels *texels, int32_t y, const qn_color *colors);
typedef void qn_texels_give_row_fn(const qn_texels *texels, int32_t y, qn_color *colors);
QN_WIDE_DECLARE(qn_texels_take_row_fn, qn_texels_take_row);
QN_WIDE_DECLARE(qn_texels_give_row_fn, qn_texels_give_row);

static inline uint32_t qn_premultiply(qn_color color) {
    uint32_t alpha = color.a;
    return alpha << 24 | (color.r * alpha + 127) / 255 << 16 | (color.g * alpha + 127) / 255 << 8 |
           (color.b * alpha + 127) / 255;
}

/* These two leave the channels as they are. */
static inline uint32_t qn_pack_pixel(qn_color color) {
    return (uint32_t)color.a << 24 | (uint32_t)color.r << 16 | (uint32_t)color.g << 8 | color.b;
}

#endif
