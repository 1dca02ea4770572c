#include "editor/strokes.h"

#include <quoin/memory.h>

#include <stdlib.h>

void qn_stroke_line(qn_grid *grid, qn_cell from, qn_cell to, qn_tile tile) {
    qn_cell span = qn_cell_sub(to, from);
    int32_t steps = qn_max(abs(span.x), qn_max(abs(span.y), abs(span.z)));
    for (int32_t step = 0; step <= steps; step++) {
        float along = steps > 0 ? (float)step / (float)steps : 0;
        qn_grid_set(grid, qn_cell_of(qn_v3_lerp(qn_cell_centre(from), qn_cell_centre(to), along)),
                    tile);
    }
}

typedef struct {
    qn_grid *grid;
    qn_tile old;
    QN_ARRAY(qn_cell) seeds;
} flood;

static bool is_open(const flood *self, int32_t x, qn_cell row) {
    qn_cell cell = {x, row.y, row.z};
    return qn_grid_contains(self->grid, cell) && qn_grid_get(self->grid, cell) == self->old;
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

void qn_stroke_flood(qn_grid *grid, qn_cell start, qn_tile tile) {
    flood self = {grid, qn_grid_get(grid, start)};
    if (self.old != tile) {
        *QN_PUSH(self.seeds) = start;
    }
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
        qn_grid_fill(grid, span, tile);
        seed_row(&self, span, seed.y - 1);
        seed_row(&self, span, seed.y + 1);
    }
    qn_free(self.seeds.items);
}
