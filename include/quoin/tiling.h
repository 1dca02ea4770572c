/* quoin/tiling.h: 2D worlds of hexagons or isometric diamonds (docs/hexagons.md). Cells keep their
 * columns and rows, numbered as in Tiled. These calls hold for squares too, and give the same
 * answers on every machine, so rules may use them. */
#ifndef QUOIN_TILING_H
#define QUOIN_TILING_H

#include <quoin/maths.h>

QN_BEGIN_DECLS

struct qn_tables;

typedef enum {
    QN_SQUARES,
    QN_DIAMONDS,    /* Isometric: x runs down to the right, and y down to the left. */
    QN_HEX_ROWS,    /* Pointed tops. Every other row is shifted right. */
    QN_HEX_COLUMNS, /* Flat tops. Every other column is shifted down. */
} qn_tiling_kind;

/* How a 2D game's cells fit together. A cell is as wide as the game's `cell_pixels`. */
typedef struct {
    qn_tiling_kind kind;
    int32_t height; /* Of a hexagon or diamond, in pixels. Default its width; a diamond's, half. */
    /* In pixels, a hexagon's upright side in rows, or its level side in columns. Default half of
     * the hexagon's length that way. */
    int32_t side;
    bool shifts_even; /* Default the odd rows or columns are the shifted ones. */
} qn_tiling;

enum { QN_MAX_SIDES = 6 };

/* The cells that share a side with `cell`, clockwise from the right. Returns how many: 4 or 6. */
int32_t qn_cell_neighbours(const struct qn_tables *tables, qn_cell cell, qn_cell out[QN_MAX_SIDES]);
/* How many such steps lead from one cell to the other over open ground. */
int32_t qn_cell_steps(const struct qn_tables *tables, qn_cell from, qn_cell to);

/* Where a position, in cells, is in world pixels; and the cell at a world pixel, which may be off
 * the grid. What moves evenly from a cell's middle to a neighbour's is seen to do so too. */
qn_vec2 qn_world_pixel(const struct qn_tables *tables, qn_vec3 position);
qn_cell qn_cell_at_pixel(const struct qn_tables *tables, qn_vec2 pixel);
/* The corners of `cell` in world pixels. The side from corner i to the next is the one that it
 * shares with neighbour i. Returns how many. */
int32_t qn_cell_outline(const struct qn_tables *tables, qn_cell cell, qn_vec2 out[QN_MAX_SIDES]);

QN_END_DECLS
#endif
