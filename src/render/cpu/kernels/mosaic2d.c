/* Paints the cells of a mosaic that lie in a patch. */
#include "render/cpu/kernels/paint2d.h"

/* The part of one row or column of cells that is in the patch. */
typedef struct {
    int32_t index;
    int32_t skipped;       /* Its pixels that lie before the patch. */
    int32_t start, length; /* In the patch. */
} band;

/* `offset` is the patch's first pixel, counted from the mosaic's. */
WIDE_INLINE band first_band(int32_t offset, int32_t cell_size, int32_t patch_size) {
    const int32_t skipped = offset % cell_size;
    return (band){offset / cell_size, skipped, 0, qn_min(cell_size - skipped, patch_size)};
}

/* Past the patch's end it has no length. */
WIDE_INLINE band next_band(band last, int32_t cell_size, int32_t patch_size) {
    const int32_t start = last.start + last.length;
    return (band){last.index + 1, 0, start, qn_min(cell_size, patch_size - start)};
}

WIDE_INLINE void paint_cells(patch area, qn_mosaic mosaic, const qn_mosaic_cell *cells, ink with) {
    const band left = first_band(area.x - (int32_t)mosaic.corner.x, mosaic.cell_width, area.width);
    const band top = first_band(area.y - (int32_t)mosaic.corner.y, mosaic.cell_height, area.height);
    for (band row = top; row.length > 0; row = next_band(row, mosaic.cell_height, area.height)) {
        for (band column = left; column.length > 0;
             column = next_band(column, mosaic.cell_width, area.width)) {
            const qn_mosaic_cell cell = cells[row.index * mosaic.columns + column.index];
            if (cell.u == QN_EMPTY_CELL) {
                continue;
            }
            const patch part = {.pixels = area.pixels + row.start * PATCH_STRIDE + column.start,
                                .width = column.length,
                                .height = row.length,
                                .run = area.run};
            paint_unscaled(&part, texel_at(&area, cell.u + column.skipped, cell.v + row.skipped),
                           &with);
        }
    }
}

void qn_paint_mosaic(const patch *given, const qn_mosaic *mosaic, const qn_mosaic_cell *cells) {
    const ink with = ink_for(given, mosaic->tint);
    if (with.keyed) { /* The commonest ink gets a loop of its own. */
        paint_cells(*given, *mosaic, cells + mosaic->first_cell, (ink){.keyed = true});
    } else {
        paint_cells(*given, *mosaic, cells + mosaic->first_cell, with);
    }
}
