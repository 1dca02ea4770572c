/* Makes the texels of a map and of its smaller levels, for either renderer. */
#ifndef QUOIN_RENDER_MIPMAPS_H
#define QUOIN_RENDER_MIPMAPS_H

#include "render/view.h"

enum { QN_MAX_LEVELS = 15 };

typedef struct {
    int32_t width, height; /* Any size. Each level is half the last, rounded down, at least 1. */
    /* Rows from v = 0. Straight alpha; clear texels take a neighbour's colour. */
    const qn_color *texels;
} qn_mipmap;

/* A map's mipmaps down to 1 x 1, on their way into a renderer's own layout. One of these serves
 * for all maps in turn. Zero is empty; release `texels.items` with qn_free. */
typedef struct {
    qn_mipmap levels[QN_MAX_LEVELS];
    int32_t level_count;
    QN_ARRAY(qn_color) texels;
} qn_mipmaps;

/* The texture must be unpacked. */
void qn_map_copy_out(const qn_map *map, qn_mipmaps *out);

#endif
