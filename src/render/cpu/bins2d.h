/* A 2D pass made ready for drawing tile by tile.
 *
 * No tile has a list of its own. Each row of tiles and each column has one bit for every item,
 * and a tile's items are those whose bit is set in both. That costs the same for a large item as
 * for a small one, keeps the order, and lets a tile read from the front and stop once it is
 * covered. */
#ifndef QUOIN_RENDER_CPU_BINS2D_H
#define QUOIN_RENDER_CPU_BINS2D_H

#include "core/arena.h"
#include "render/cpu/pixels.h"
#include "render/cpu/wide_set.h"
#include "render/frame.h"

enum {
    QN_BIN_SIDE = QN_MASK_BITS, /* So that a row of a tile is one word of a mask. */
    QN_ITEMS_PER_WORD = 64,
    QN_RUN_BITS = 25,
    QN_RUN_MASK = (1 << QN_RUN_BITS) - 1,
};

/* How an item is drawn, from the cheapest way for quads to the dearest, then shapes. */
typedef enum {
    QN_ITEM_COPY,    /* Texels at their own size that are opaque or clear. */
    QN_ITEM_BLIT,    /* Texels at their own size, tinted and blended. */
    QN_ITEM_STRETCH, /* Upright, of any size or flipped. */
    QN_ITEM_WARP,    /* Any quad, and all that have a shader. */
    QN_ITEM_MOSAIC,  /* A copy or a blit for each cell. */
    QN_ITEM_FILL,    /* One colour over whole pixels. */
    QN_ITEM_BOX,
    QN_ITEM_FIGURE,
    QN_ITEM_TRIANGLE,
} qn_item_method;

typedef enum {
    QN_HIDES_NOTHING = 0,
    QN_HIDES_BY_MASK = 1 << 0, /* What is behind its opaque texels. */
    QN_HIDES_ALL = 1 << 1,     /* Everything within its bounds. */
} qn_item_hiding;

typedef struct {
    int16_t x0, y0, x1, y1; /* Its pixels, within the clip. */
    union {
        struct {
            int16_t to_u, to_v; /* For a copy or a blit: from a pixel to its texel. */
        };
        qn_color color; /* Of a fill, a box or a figure. */
    };
    uint32_t method : 4, hiding : 2;
    uint32_t large : 1; /* A box or a figure that may well miss a tile, or fill it. */
    uint32_t run : QN_RUN_BITS;
} qn_item2d;

/* A batch that is not empty. */
typedef struct {
    qn_batch batch;
    const qn_texels *texels;
    int32_t first_item;
    const struct qn_shader_job *shader; /* The batch's, or NULL. */
} qn_run2d;

typedef struct {
    const qn_frame *frame;
    const qn_pass *pass;
    qn_pixels target;
    int32_t columns, rows; /* Of tiles. */
    QN_ARRAY(qn_run2d) runs;
    QN_ARRAY(qn_item2d) items;
    int32_t words;           /* For each row or column of tiles. */
    QN_ARRAY(uint64_t) bits; /* The rows, then the columns, then room to read a vector. */
    qn_arena shaders;        /* Holds the runs'. */
    bool culls;              /* So much is hidden that masks are worth their cost. */
    bool has_shapes;         /* Boxes or figures. */
} qn_bins2d;

/* Fills in everything after `target`. */
void qn_bins2d_build(qn_bins2d *bins);

/* A step of that: fills in the items and the bits of the words from `first` up to `end`. Returns
 * the area of those items that hide what is behind them. */
typedef int64_t qn_bins_sort_fn(const qn_bins2d *bins, int32_t first, int32_t end);
QN_WIDE_DECLARE(qn_bins_sort_fn, qn_bins_sort);

/* An item that shows in a tile, and the rows of the tile in which it may. */
typedef struct {
    int32_t item;
    uint8_t y0, y1;
    bool solid; /* It is a shape that has its one colour on all its pixels there. */
} qn_showing;

enum { QN_MARK_ROWS = QN_BIN_SIDE + 1 };

/* Where a worker finds how far a figure covers a tile. It is all zero between figures. */
typedef struct {
    uint32_t values[QN_BIN_SIDE * QN_MARK_ROWS + 2 * QN_WIDE_MAX_LANES]; /* With room to align. */
} qn_marks;

/* Draws one tile. `scratch` has room for every item. */
typedef void qn_bin_draw_fn(const qn_bins2d *bins, int32_t column, int32_t row, qn_showing *scratch,
                            qn_marks *marks);
QN_WIDE_DECLARE(qn_bin_draw_fn, qn_bin_draw);

#endif
