/* Which pixels of a tile are already hidden by items in front: one word for each row. */
#ifndef QUOIN_RENDER_CPU_KERNELS_COVER2D_H
#define QUOIN_RENDER_CPU_KERNELS_COVER2D_H

#include "render/cpu/bins2d.h"
#include "render/cpu/wide.h"

typedef uint64_t wrows __attribute__((vector_size(WIDE_BYTES)));

enum { BLOCK_ROWS = WIDE_BYTES / 8, COVER_BLOCKS = QN_BIN_SIDE / BLOCK_ROWS };

typedef struct {
    wrows open[COVER_BLOCKS]; /* A bit is set while nothing hides its pixel. */
    qn_bounds around;         /* Encloses those pixels. */
} cover;

WIDE_INLINE wrows load_rows(const uint64_t *words) {
    return (wrows)wi_load(words);
}

WIDE_INLINE bool any_bit(wrows rows) {
    return wi_any((wint)rows != 0);
}

/* A bit for each word that is not zero. */
WIDE_INLINE uint32_t words_with_bits(wrows words) {
#if WIDE_LANES == 16
    return _mm512_test_epi64_mask((x86_int)words, (x86_int)words);
#elif WIDE_LANES == 8
    return (uint32_t)_mm256_movemask_pd((__m256d)(words != 0));
#else
    return (uint32_t)(words[0] != 0) | (uint32_t)(words[1] != 0) << 1;
#endif
}

/* The rows of a set of blocks, which has one bit for each and is not empty. */
WIDE_INLINE int32_t first_row_of(uint32_t blocks) {
    return __builtin_ctz(blocks) * BLOCK_ROWS;
}

WIDE_INLINE int32_t end_row_of(uint32_t blocks) {
    return (32 - __builtin_clz(blocks)) * BLOCK_ROWS;
}

/* The bits of `area`, which is not empty, in the block that starts at row `top`. */
WIDE_INLINE wrows bits_inside(qn_bounds area, int32_t top) {
    uint64_t span = UINT64_MAX >> (QN_BIN_SIDE - (area.x1 - area.x0)) << area.x0;
    wint row = (wi_lanes() >> 1) + top;
    return (wrows)((row >= area.y0) & (row < area.y1)) & span;
}

WIDE_INLINE void cover_begin(cover *tile, int32_t width, int32_t height) {
    tile->around = (qn_bounds){0, 0, width, height};
    for (int32_t block = 0; block < COVER_BLOCKS; block++) {
        tile->open[block] = bits_inside(tile->around, block * BLOCK_ROWS);
    }
}

/* Draws `around` tight again. It is empty once the tile is hidden. */
WIDE_INLINE void cover_tighten(cover *tile) {
    wrows open = {0};
    uint32_t blocks = 0;
    for (int32_t block = tile->around.y0 / BLOCK_ROWS; block * BLOCK_ROWS < tile->around.y1;
         block++) {
        open |= tile->open[block];
        blocks |= (uint32_t)any_bit(tile->open[block]) << block;
    }
    uint64_t columns = 0;
    for (int32_t row = 0; row < BLOCK_ROWS; row++) {
        columns |= open[row];
    }
    tile->around = (qn_bounds){0};
    if (blocks != 0) {
        tile->around = (qn_bounds){__builtin_ctzll(columns), first_row_of(blocks),
                                   QN_BIN_SIDE - __builtin_clzll(columns), end_row_of(blocks)};
    }
}

/* A texture's opaque bits as they fall on a tile. */
typedef struct {
    const uint64_t *left, *right; /* Columns of the mask. */
    int32_t top;                  /* Their row at the tile's top, which may be outside them. */
    int32_t shift;
} stencil;

/* (u, v) is the texel that would fall on the tile's top left pixel. */
WIDE_INLINE stencil stencil_at(const qn_texels *texels, int32_t u, int32_t v) {
    uint32_t bit = (uint32_t)(u + QN_MASK_BITS);
    const uint64_t *left = texels->opaque + (int32_t)(bit / QN_MASK_BITS) * texels->mask_height;
    return (stencil){left, left + texels->mask_height, v + QN_MASK_MARGIN,
                     (int32_t)(bit % QN_MASK_BITS)};
}

WIDE_INLINE wrows stencil_rows(stencil mask, int32_t top) {
    return load_rows(mask.left + (mask.top + top)) >> mask.shift |
           load_rows(mask.right + (mask.top + top)) << 1 << (QN_MASK_BITS - 1 - mask.shift);
}

/* Puts an item, over `area` of the tile whose corner is (x, y), behind those so far. Returns one
 * bit for each block in which it shows. */
WIDE_INLINE uint32_t cover_add(cover *tile, const qn_item2d *item, const qn_texels *texels,
                               qn_bounds area, int32_t x, int32_t y) {
    uint32_t shows = 0;
    int32_t first = (int32_t)((uint32_t)area.y0 / BLOCK_ROWS);
    if (item->hiding == QN_HIDES_BY_MASK) {
        stencil mask = stencil_at(texels, x + item->to_u, y + item->to_v);
        /* Only a copy is sure to draw nothing outside its mask. */
        uint64_t beyond_mask = item->method == QN_ITEM_COPY ? 0 : UINT64_MAX;
        for (int32_t block = first; block * BLOCK_ROWS < area.y1; block++) {
            wrows open = bits_inside(area, block * BLOCK_ROWS) & tile->open[block];
            wrows opaque = stencil_rows(mask, block * BLOCK_ROWS);
            shows |= (uint32_t)any_bit(open & (opaque | beyond_mask)) << block;
            tile->open[block] ^= open & opaque;
        }
        return shows;
    }
    uint64_t opaque = item->hiding == QN_HIDES_ALL ? UINT64_MAX : 0;
    for (int32_t block = first; block * BLOCK_ROWS < area.y1; block++) {
        wrows open = bits_inside(area, block * BLOCK_ROWS) & tile->open[block];
        shows |= (uint32_t)any_bit(open) << block;
        tile->open[block] ^= open & opaque;
    }
    return shows;
}

#endif
