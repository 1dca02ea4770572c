#include "editor/strokes.h"

#include "core/extents.h"

#include <quoin/memory.h>

#include <stdlib.h>

static int32_t wrapped(int32_t value, int32_t size) {
    return (value % size + size) % size;
}

static qn_cell place_in_stamp(const qn_ink *ink, qn_cell cell) {
    return qn_cell_at(wrapped(cell.x - ink->origin.x, ink->stamp->size.x),
                      wrapped(cell.y - ink->origin.y, ink->stamp->size.y), 0);
}

qn_region qn_ink_block(const qn_ink *ink, qn_cell cell) {
    if (!ink->stamp) {
        return (qn_region){cell, cell};
    }
    return qn_region_moved(qn_grid_bounds(ink->stamp),
                           qn_cell_sub(cell, place_in_stamp(ink, cell)));
}

void qn_stroke_region(qn_grid *grid, qn_region region, const qn_ink *ink) {
    if (!ink->stamp) {
        qn_grid_fill(grid, region, ink->tile);
        return;
    }
    region = qn_grid_clip(grid, region);
    for (int32_t y = region.min.y; y <= region.max.y; y++) {
        for (int32_t x = region.min.x; x <= region.max.x; x++) {
            const qn_tile tile = qn_grid_get(ink->stamp, place_in_stamp(ink, qn_cell_at(x, y, 0)));
            for (int32_t z = region.min.z; tile != 0 && z <= region.max.z; z++) {
                qn_grid_set(grid, qn_cell_at(x, y, z), tile);
            }
        }
    }
}

void qn_stroke_line(qn_grid *grid, qn_cell from, qn_cell to, const qn_ink *ink) {
    qn_cell span = qn_cell_sub(to, from);
    int32_t steps = qn_max(abs(span.x), qn_max(abs(span.y), abs(span.z)));
    for (int32_t step = 0; step <= steps; step++) {
        float along = steps > 0 ? (float)step / (float)steps : 0;
        const qn_cell cell =
            qn_cell_of(qn_v3_lerp(qn_cell_centre(from), qn_cell_centre(to), along));
        qn_stroke_region(grid, qn_ink_block(ink, cell), ink);
    }
}

typedef struct {
    qn_grid left; /* A copy, in which only the cells still to be painted are `old`. */
    qn_tile old;
    QN_ARRAY(qn_cell) seeds;
} flood;

static bool is_open(const flood *self, int32_t x, qn_cell row) {
    qn_cell cell = {x, row.y, row.z};
    return qn_grid_contains(&self->left, cell) && qn_grid_get(&self->left, cell) == self->old;
}

/* Leaves a seed in each open stretch of row `y` beside `span`. */
static void seed_row(flood *self, qn_region span, int32_t y) {
    qn_cell row = {0, y, span.min.z};
    bool was_open = false;
    for (int32_t x = span.min.x; x <= span.max.x; x++) {
        bool open = is_open(self, x, row);
        if (open && !was_open) {
            *QN_PUSH(self->seeds) = qn_cell_at(x, y, row.z);
        }
        was_open = open;
    }
}

/* A hexagon at the end of a stretch also touches cells that lie beyond its columns. */
static void seed_around(flood *self, const qn_tables *tables, qn_cell end) {
    qn_cell around[QN_MAX_SIDES];
    const int32_t count = qn_cell_neighbours(tables, end, around);
    for (int32_t i = 0; i < count; i++) {
        if (around[i].x != end.x && around[i].y != end.y) {
            *QN_PUSH(self->seeds) = around[i];
        }
    }
}

void qn_stroke_flood(qn_grid *grid, const qn_tables *tables, qn_cell start, const qn_ink *ink) {
    flood self = {.old = qn_grid_get(grid, start)};
    qn_grid_copy(&self.left, grid);
    *QN_PUSH(self.seeds) = start;
    while (self.seeds.count > 0) {
        qn_cell seed = self.seeds.items[--self.seeds.count];
        if (!is_open(&self, seed.x, seed)) {
            continue;
        }
        qn_region span = {seed, seed};
        while (is_open(&self, span.min.x - 1, seed)) {
            span.min.x--;
        }
        while (is_open(&self, span.max.x + 1, seed)) {
            span.max.x++;
        }
        qn_grid_fill(&self.left, span, self.old + 1);
        qn_stroke_region(grid, span, ink);
        seed_row(&self, span, seed.y - 1);
        seed_row(&self, span, seed.y + 1);
        seed_around(&self, tables, span.min);
        seed_around(&self, tables, span.max);
    }
    qn_grid_free(&self.left);
    qn_free(self.seeds.items);
}
