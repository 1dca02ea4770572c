/* A tiling with its sizes worked out: where cells lie in a picture, and which of them touch. */
#ifndef QUOIN_WORLD_LATTICE_H
#define QUOIN_WORLD_LATTICE_H

#include <quoin/tables.h>

/* Lengths are in any one unit of the picture. Cell (0, 0) has its left and top at the origin,
 * unless it is shifted, or is a diamond, which has its top corner there. */
typedef struct {
    qn_tiling_kind kind;
    bool shifts_even;
    qn_vec2 size; /* Of the rectangle around a cell. */
    qn_vec2 step; /* From one column or row of hexagons to the next; otherwise `size`. */
} qn_lattice;

qn_lattice qn_lattice_make(qn_tiling tiling, int32_t width);
/* A game's, in world pixels; and in units of a cell's width. */
qn_lattice qn_lattice_of(const qn_tables *tables);
qn_lattice qn_unit_lattice_of(const qn_tables *tables);

static inline bool qn_tiling_is_hexagonal(qn_tiling_kind kind) {
    return kind == QN_HEX_ROWS || kind == QN_HEX_COLUMNS;
}

/* Between positions, in cells, and points of the picture. Each undoes the other. */
qn_vec2 qn_lattice_point(const qn_lattice *lattice, qn_vec2 position);
qn_vec2 qn_lattice_position(const qn_lattice *lattice, qn_vec2 point);
qn_vec2 qn_lattice_centre(const qn_lattice *lattice, qn_cell cell);
/* The cell whose outline holds `point`. */
qn_cell qn_lattice_cell(const qn_lattice *lattice, qn_vec2 point);
int32_t qn_lattice_outline(const qn_lattice *lattice, qn_cell cell, qn_vec2 out[QN_MAX_SIDES]);
/* The rectangle around one cell, and around all of a region's. */
qn_rect qn_lattice_box(const qn_lattice *lattice, qn_cell cell);
qn_rect qn_lattice_area(const qn_lattice *lattice, qn_region cells);
/* Takes in every cell that touches `area`. */
qn_region qn_lattice_cells_near(const qn_lattice *lattice, qn_rect area);

/* Calls `visit` for each of `cells`, so that one that is lower in the picture comes later. */
typedef void qn_cell_visitor(const void *context, qn_cell cell);
void qn_lattice_sweep(const qn_lattice *lattice, qn_region cells, qn_cell_visitor *visit,
                      const void *context);

/* As qn_cell_neighbours and qn_cell_steps. They read no sizes. */
int32_t qn_lattice_neighbours(const qn_lattice *lattice, qn_cell cell, qn_cell out[QN_MAX_SIDES]);
int32_t qn_lattice_steps(const qn_lattice *lattice, qn_cell from, qn_cell to);

bool qn_tiling_check(const qn_tables *tables, qn_error *err);

#endif
