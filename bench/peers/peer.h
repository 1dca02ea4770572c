/* Another renderer, which draws the pictures of some of the benches. */
#ifndef QUOIN_BENCH_PEERS_PEER_H
#define QUOIN_BENCH_PEERS_PEER_H

#include "bench.h"

#include <quoin/image.h>

typedef struct {
    const char *name;
    int32_t ways; /* Of setting it up. Each is timed, and the quickest counts. */
    bool (*draws)(const bench *scene);
    /* Not timed. Returns NULL on failure. */
    void *(*set_up)(const bench *scene, const bench_setting *setting, int32_t way, qn_error *err);
    /* Draws a whole frame, and waits until it is complete. */
    void (*draw)(void *context, int32_t tick);
    /* Copies that frame into an image of its size. */
    void (*read)(void *context, qn_image *picture);
    void (*tear_down)(void *context);
} peer;

extern const peer sdl_peer, llvmpipe_peer, blend2d_peer;

/* 0xAARRGGBB, premultiplied. */
static inline uint32_t peer_pixel(qn_color color) {
    const uint32_t alpha = color.a;
    return alpha << 24 | (color.r * alpha + 127) / 255 << 16 | (color.g * alpha + 127) / 255 << 8 |
           (color.b * alpha + 127) / 255;
}

/* From opaque pixels of that kind, in rows that are `pitch` bytes apart. */
static inline void peer_read_pixels(qn_image *picture, const void *pixels, int64_t pitch) {
    for (int32_t y = 0; y < picture->height; y++) {
        const uint32_t *row = (const void *)((const char *)pixels + y * pitch);
        for (int32_t x = 0; x < picture->width; x++) {
            picture->pixels[y * picture->width + x] = qn_rgb(row[x]);
        }
    }
}

#endif
