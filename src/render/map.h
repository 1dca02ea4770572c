/* Textures and their atlas cells as 3D draws read them. A map lives as long as its texture. */
#ifndef QUOIN_RENDER_MAP_H
#define QUOIN_RENDER_MAP_H

#include "render/view.h"

typedef enum {
    QN_MAP_COLOR,  /* Alpha is coverage. */
    QN_MAP_DATA,   /* Channels are independent numbers. */
    QN_MAP_HEIGHT, /* Brightness is height; the map holds its normals. */
} qn_map_kind;

/* The map of `cell`, or of the whole texture if that has no size. NULL for a NULL texture. */
qn_map *qn_map_of(const struct qn_texture *texture, qn_rect cell, qn_map_kind kind);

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

void qn_map_copy_out(const qn_map *map, qn_mipmaps *out);

#endif
