/* Mipmapped copies of textures and of their atlas cells, which live as long as the texture. */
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

#endif
