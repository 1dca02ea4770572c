#include "editor/outlines.h"

#include <quoin/shapes.h>

typedef struct {
    qn_canvas *canvas;
    qn_region cells;
    float width, fill;
    qn_color color;
    bool draws_inner_edges;
    qn_lattice lattice;
    qn_vec2 origin;
} outliner;

static void fill_cell(const outliner *self, const qn_vec2 *corners, int32_t count) {
    const qn_color faint = qn_color_fade(self->color, self->fill);
    for (int32_t i = 2; i < count; i++) {
        qn_draw_triangle(self->canvas, (qn_vec2[]){corners[0], corners[i - 1], corners[i]},
                         (qn_color[]){faint, faint, faint});
    }
}

static void outline_cell(const void *context, qn_cell cell) {
    const outliner *self = context;
    qn_vec2 corners[QN_MAX_SIDES];
    qn_cell around[QN_MAX_SIDES];
    const int32_t count = qn_lattice_outline(&self->lattice, cell, corners);
    qn_lattice_neighbours(&self->lattice, cell, around);
    for (int32_t i = 0; i < count; i++) {
        corners[i] = qn_v2_sub(corners[i], self->origin);
    }
    if (self->fill > 0) {
        fill_cell(self, corners, count);
    }
    for (int32_t i = 0; i < count; i++) {
        const bool is_inner = qn_region_contains(self->cells, around[i]);
        /* Of two cells that share an edge, one draws it. */
        if (self->draws_inner_edges ? is_inner && i < count / 2 : !is_inner) {
            qn_draw_line(self->canvas, corners[i], corners[(i + 1) % count], self->width,
                         self->color);
        }
    }
}

static void outline_in_view(const qn_eye *eye, outliner self) {
    self.lattice = qn_eye_lattice(eye, &self.origin);
    const qn_rect view = {self.origin.x, self.origin.y, eye->output.x, eye->output.y};
    qn_region near = qn_lattice_cells_near(&self.lattice, view);
    near.min.x = qn_max(near.min.x, self.cells.min.x);
    near.min.y = qn_max(near.min.y, self.cells.min.y);
    near.max.x = qn_min(near.max.x, self.cells.max.x);
    near.max.y = qn_min(near.max.y, self.cells.max.y);
    qn_lattice_sweep(&self.lattice, near, outline_cell, &self);
}

void qn_outline_cells(const qn_eye *eye, qn_canvas *canvas, qn_region cells, float width,
                      qn_color color, float fill) {
    outline_in_view(eye, (outliner){canvas, cells, width, fill, color});
}

void qn_outline_each_cell(const qn_eye *eye, qn_canvas *canvas, qn_color color) {
    const qn_region all = {{0, 0, 0}, {eye->world.x - 1, eye->world.y - 1, 0}};
    outline_in_view(eye, (outliner){canvas, all, 1, 0, color, .draws_inner_edges = true});
}
