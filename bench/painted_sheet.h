/* A square texture painted by a function of each pixel's position. */
#ifndef QUOIN_BENCH_PAINTED_SHEET_H
#define QUOIN_BENCH_PAINTED_SHEET_H

#include <quoin/texture.h>

/* Returns NULL on failure. */
static inline qn_texture *painted_sheet(int32_t side, qn_color (*texel)(int32_t x, int32_t y),
                                        qn_error *err) {
    qn_image image;
    if (!qn_image_create(&image, side, side, err)) {
        return NULL;
    }
    for (int32_t i = 0; i < side * side; i++) {
        image.pixels[i] = texel(i % side, i / side);
    }
    qn_texture *texture = qn_texture_create(&image, QN_FILTER_NEAREST);
    qn_image_free(&image);
    return texture;
}

#endif
