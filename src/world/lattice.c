/* Columns of hexagons are rows with x and y swapped, so the work is done for rows. */
#include "world/lattice.h"

#include <stdlib.h>

static const float FARTHEST = 1e8F; /* Cells. Keeps any point's cell in range. */

qn_lattice qn_lattice_make(qn_tiling tiling, int32_t width) {
    const float usual_height = tiling.kind == QN_DIAMONDS ? (float)width / 2 : (float)width;
    const qn_vec2 size = {(float)width, tiling.height > 0 ? (float)tiling.height : usual_height};
    qn_lattice lattice = {tiling.kind, tiling.shifts_even, size, size};
    if (qn_tiling_is_hexagonal(tiling.kind)) {
        float *length = tiling.kind == QN_HEX_ROWS ? &lattice.step.y : &lattice.step.x;
        *length = (*length + (tiling.side > 0 ? (float)tiling.side : *length / 2)) / 2;
    }
    return lattice;
}

qn_lattice qn_lattice_of(const qn_tables *tables) {
    return qn_lattice_make(tables->tiling, tables->cell_pixels);
}

qn_lattice qn_unit_lattice_of(const qn_tables *tables) {
    qn_lattice lattice = qn_lattice_make(tables->tiling, qn_max(tables->cell_pixels, 1));
    const float width = lattice.size.x;
    lattice.size = qn_v2(1, lattice.size.y / width);
    lattice.step = qn_v2(lattice.step.x / width, lattice.step.y / width);
    return lattice;
}

bool qn_tiling_check(const qn_tables *tables, qn_error *err) {
    const qn_tiling tiling = tables->tiling;
    if (tiling.kind == QN_SQUARES) {
        return tiling.height == 0 ||
               qn_fail(err, NULL, 0, "tiling.height is for hexagons and diamonds: set tiling.kind");
    }
    if (tables->cell_pixels <= 0) {
        return qn_fail(err, NULL, 0,
                       "a tiling is for a 2D game: set cell_pixels to a cell's width");
    }
    const qn_vec2 size = qn_lattice_of(tables).size;
    const int32_t length = (int32_t)(tiling.kind == QN_HEX_COLUMNS ? size.x : size.y);
    return (tiling.height >= 0 && tiling.side >= 0 && tiling.side <= length) ||
           qn_fail(err, NULL, 0,
                   "tiling.height cannot be negative, and tiling.side must be 0 to %d pixels",
                   length);
}

static qn_vec2 as_rows(const qn_lattice *lattice, qn_vec2 point) {
    return lattice->kind == QN_HEX_COLUMNS ? qn_v2(point.y, point.x) : point;
}

static qn_cell cell_as_rows(const qn_lattice *lattice, qn_cell cell) {
    return lattice->kind == QN_HEX_COLUMNS ? qn_cell_at(cell.y, cell.x, cell.z) : cell;
}

static int32_t is_shifted(const qn_lattice *lattice, int32_t row) {
    return (row & 1) != lattice->shifts_even;
}

/* In cells: none at the middle of a plain row, half at that of a shifted one, and even between. */
static float shift_at(const qn_lattice *lattice, float y) {
    const float pairs = (y - 0.5F + (lattice->shifts_even ? 1.0F : 0)) / 2;
    return 0.5F - fabsf(pairs - floorf(pairs) - 0.5F);
}

qn_vec2 qn_lattice_point(const qn_lattice *lattice, qn_vec2 position) {
    const qn_vec2 size = as_rows(lattice, lattice->size);
    if (lattice->kind == QN_SQUARES) {
        return qn_v2(position.x * size.x, position.y * size.y);
    }
    if (lattice->kind == QN_DIAMONDS) {
        return qn_v2((position.x - position.y) * size.x / 2,
                     (position.x + position.y) * size.y / 2);
    }
    const qn_vec2 at = as_rows(lattice, position);
    return as_rows(lattice, qn_v2((at.x + shift_at(lattice, at.y)) * size.x,
                                  (at.y - 0.5F) * as_rows(lattice, lattice->step).y + size.y / 2));
}

qn_vec2 qn_lattice_position(const qn_lattice *lattice, qn_vec2 point) {
    const qn_vec2 size = as_rows(lattice, lattice->size);
    const qn_vec2 at = as_rows(lattice, point);
    if (lattice->kind == QN_SQUARES) {
        return qn_v2(at.x / size.x, at.y / size.y);
    }
    if (lattice->kind == QN_DIAMONDS) {
        return qn_v2(at.y / size.y + at.x / size.x, at.y / size.y - at.x / size.x);
    }
    const float y = (at.y - size.y / 2) / as_rows(lattice, lattice->step).y + 0.5F;
    return as_rows(lattice, qn_v2(at.x / size.x - shift_at(lattice, y), y));
}

qn_vec2 qn_lattice_centre(const qn_lattice *lattice, qn_cell cell) {
    return qn_lattice_point(lattice, qn_v3_xy(qn_cell_centre(cell)));
}

static int32_t floor_in_range(float value) {
    return qn_floor(qn_clampf(value, -FARTHEST, FARTHEST));
}

static qn_cell hexagon_in_row(const qn_lattice *lattice, int32_t row, float across) {
    const float shift = is_shifted(lattice, row) ? 0.5F : 0;
    return qn_cell_at(floor_in_range(across - shift), row, 0);
}

qn_cell qn_lattice_cell(const qn_lattice *lattice, qn_vec2 point) {
    if (!qn_tiling_is_hexagonal(lattice->kind)) {
        const qn_vec2 position = qn_lattice_position(lattice, point);
        return qn_cell_at(floor_in_range(position.x), floor_in_range(position.y), 0);
    }
    const qn_vec2 size = as_rows(lattice, lattice->size);
    const qn_vec2 at = as_rows(lattice, point);
    const float step = as_rows(lattice, lattice->step).y;
    const int32_t row = floor_in_range(at.y / step);
    const float across = at.x / size.x;
    const qn_cell cell = hexagon_in_row(lattice, row, across);
    /* What is above its pointed roof belongs to the row before. */
    const float middle = (float)cell.x + (is_shifted(lattice, row) ? 1 : 0.5F);
    const float roof = (float)row * step + 2 * fabsf(across - middle) * (size.y - step);
    return cell_as_rows(lattice, at.y < roof ? hexagon_in_row(lattice, row - 1, across) : cell);
}

int32_t qn_lattice_outline(const qn_lattice *lattice, qn_cell cell, qn_vec2 out[QN_MAX_SIDES]) {
    if (!qn_tiling_is_hexagonal(lattice->kind)) {
        static const qn_cell CORNERS[] = {{1, 0, 0}, {1, 1, 0}, {0, 1, 0}, {0, 0, 0}};
        for (int32_t i = 0; i < QN_COUNT(CORNERS); i++) {
            const qn_vec3 corner = qn_cell_corner(qn_cell_add(cell, CORNERS[i]));
            out[i] = qn_lattice_point(lattice, qn_v3_xy(corner));
        }
        return QN_COUNT(CORNERS);
    }
    const qn_vec2 half = qn_v2_scale(as_rows(lattice, lattice->size), 0.5F);
    const float eaves = as_rows(lattice, lattice->step).y - half.y;
    const qn_vec2 corners[QN_MAX_SIDES] = {{half.x, -eaves}, {half.x, eaves},   {0, half.y},
                                           {-half.x, eaves}, {-half.x, -eaves}, {0, -half.y}};
    const qn_vec2 centre = qn_lattice_centre(lattice, cell);
    for (int32_t i = 0; i < QN_MAX_SIDES; i++) {
        const int32_t clockwise =
            lattice->kind == QN_HEX_ROWS ? i : (QN_MAX_SIDES + 2 - i) % QN_MAX_SIDES;
        out[i] = qn_v2_add(centre, as_rows(lattice, corners[clockwise]));
    }
    return QN_MAX_SIDES;
}

qn_rect qn_lattice_box(const qn_lattice *lattice, qn_cell cell) {
    const qn_vec2 centre = qn_lattice_centre(lattice, cell);
    const qn_vec2 size = lattice->size;
    return (qn_rect){centre.x - size.x / 2, centre.y - size.y / 2, size.x, size.y};
}

qn_rect qn_lattice_area(const qn_lattice *lattice, qn_region cells) {
    /* The outermost are at its corners or, if they are shifted, next to them. */
    const int32_t xs[] = {cells.min.x, qn_min(cells.min.x + 1, cells.max.x), cells.max.x};
    const int32_t ys[] = {cells.min.y, qn_min(cells.min.y + 1, cells.max.y), cells.max.y};
    qn_vec2 low = {INFINITY, INFINITY};
    qn_vec2 high = {-INFINITY, -INFINITY};
    for (int32_t y = 0; y < QN_COUNT(ys); y++) {
        for (int32_t x = 0; x < QN_COUNT(xs); x++) {
            const qn_rect box = qn_lattice_box(lattice, qn_cell_at(xs[x], ys[y], 0));
            low = qn_v2(qn_minf(low.x, box.x), qn_minf(low.y, box.y));
            high = qn_v2(qn_maxf(high.x, box.x + box.w), qn_maxf(high.y, box.y + box.h));
        }
    }
    return (qn_rect){low.x, low.y, high.x - low.x, high.y - low.y};
}

qn_region qn_lattice_cells_near(const qn_lattice *lattice, qn_rect area) {
    const qn_cell top_left = qn_lattice_cell(lattice, qn_v2(area.x, area.y));
    const qn_cell bottom_right = qn_lattice_cell(lattice, qn_v2(area.x + area.w, area.y + area.h));
    qn_region near = {top_left, bottom_right};
    if (lattice->kind == QN_DIAMONDS) {
        near.min.y = qn_lattice_cell(lattice, qn_v2(area.x + area.w, area.y)).y;
        near.max.y = qn_lattice_cell(lattice, qn_v2(area.x, area.y + area.h)).y;
    } else if (lattice->kind != QN_SQUARES) {
        near.min = qn_cell_sub(near.min, qn_cell_at(1, 1, 0));
        near.max = qn_cell_add(near.max, qn_cell_at(1, 1, 0));
    }
    return near;
}

/* Each line across the picture in turn. */
static void sweep_diagonals(qn_region cells, qn_cell_visitor *visit, const void *context) {
    for (int32_t sum = cells.min.x + cells.min.y; sum <= cells.max.x + cells.max.y; sum++) {
        const int32_t last = qn_min(cells.max.x, sum - cells.min.y);
        for (int32_t x = qn_max(cells.min.x, sum - cells.max.y); x <= last; x++) {
            visit(context, qn_cell_at(x, sum - x, 0));
        }
    }
}

void qn_lattice_sweep(const qn_lattice *lattice, qn_region cells, qn_cell_visitor *visit,
                      const void *context) {
    if (lattice->kind == QN_DIAMONDS) {
        sweep_diagonals(cells, visit, context);
        return;
    }
    /* A row that zigzags takes two passes: its higher cells, then its lower ones. */
    const int32_t passes = lattice->kind == QN_HEX_COLUMNS ? 2 : 1;
    const int32_t first_is_low = passes > 1 && is_shifted(lattice, cells.min.x);
    for (int32_t y = cells.min.y; y <= cells.max.y; y++) {
        for (int32_t pass = 0; pass < passes; pass++) {
            for (int32_t x = cells.min.x + (pass ^ first_is_low); x <= cells.max.x; x += passes) {
                visit(context, qn_cell_at(x, y, 0));
            }
        }
    }
}

int32_t qn_lattice_neighbours(const qn_lattice *lattice, qn_cell cell, qn_cell out[QN_MAX_SIDES]) {
    if (!qn_tiling_is_hexagonal(lattice->kind)) {
        for (int32_t heading = 0; heading < QN_HEADINGS; heading++) {
            out[heading] = qn_cell_add(cell, qn_cell_step(heading));
        }
        return QN_HEADINGS;
    }
    const int32_t right = is_shifted(lattice, cell_as_rows(lattice, cell).y);
    const qn_cell steps[QN_MAX_SIDES] = {{1, 0, 0},  {right, 1, 0},      {right - 1, 1, 0},
                                         {-1, 0, 0}, {right - 1, -1, 0}, {right, -1, 0}};
    for (int32_t i = 0; i < QN_MAX_SIDES; i++) {
        const int32_t mirrored = (QN_MAX_SIDES + 1 - i) % QN_MAX_SIDES;
        const qn_cell step = steps[lattice->kind == QN_HEX_ROWS ? i : mirrored];
        out[i] = qn_cell_add(cell, cell_as_rows(lattice, step));
    }
    return QN_MAX_SIDES;
}

int32_t qn_lattice_steps(const qn_lattice *lattice, qn_cell from, qn_cell to) {
    from = cell_as_rows(lattice, from);
    to = cell_as_rows(lattice, to);
    const int32_t rows = abs(to.y - from.y);
    if (!qn_tiling_is_hexagonal(lattice->kind)) {
        return abs(to.x - from.x) + rows;
    }
    /* Each change of row also goes half a cell across. */
    const int32_t halves =
        abs(2 * (to.x - from.x) + is_shifted(lattice, to.y) - is_shifted(lattice, from.y));
    return rows + qn_max(halves - rows, 0) / 2;
}
