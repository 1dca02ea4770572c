/* A map laid out so that two loads fetch the four texels of a bilinear sample. */
#ifndef QUOIN_RENDER_CPU_TEXEL_TABLE_H
#define QUOIN_RENDER_CPU_TEXEL_TABLE_H

#include "render/mipmaps.h"

enum { QN_TABLE_LEVELS = 16 };

/* A level has a border of one texel, copied from the opposite side, so that sampling never has to
 * wrap. Each level is half the one before, rounded down. */
typedef struct {
    int32_t width, height, last_level;
    int32_t first_texel[QN_TABLE_LEVELS];
    QN_ARRAY(uint32_t) texels; /* 0xAARRGGBB, with straight alpha. */
    /* For a small map that is white but for its alpha, else empty. In the place of each texel: its
     * alpha, that of the one below, and the same two one column on, from the lowest byte up. */
    QN_ARRAY(uint32_t) alpha_squares;
} qn_texel_table;

/* Working memory, kept between frames. Zero is empty. */
typedef struct {
    QN_ARRAY(qn_map *) new_maps;
    qn_mipmaps scratch; /* For maps that change, such as render targets. */
} qn_table_maker;

/* Brings the table of each of the view's maps, which is its `cpu.data`, up to date. */
void qn_texel_tables_refresh(qn_table_maker *maker, const qn_view *view);
/* The same for one map. */
const qn_texel_table *qn_texel_table_of(qn_map *map);
void qn_table_maker_free(qn_table_maker *maker);

#endif
