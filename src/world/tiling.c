/* The public face of world/lattice.h. */
#include <quoin/tiling.h>

#include "core/misuse.h"
#include "world/lattice.h"

/* A 3D game's cells count as squares of one pixel. */
static qn_lattice lattice_for(const char *call, const qn_tables *tables) {
    const bool is_flat = qn_expect_given(call, "tables", tables) && tables->cell_pixels > 0;
    return is_flat ? qn_lattice_of(tables) : qn_lattice_make((qn_tiling){0}, 1);
}

int32_t qn_cell_neighbours(const qn_tables *tables, qn_cell cell, qn_cell out[QN_MAX_SIDES]) {
    const qn_lattice lattice = lattice_for(__func__, tables);
    return qn_lattice_neighbours(&lattice, cell, out);
}

int32_t qn_cell_steps(const qn_tables *tables, qn_cell from, qn_cell to) {
    const qn_lattice lattice = lattice_for(__func__, tables);
    return qn_lattice_steps(&lattice, from, to);
}

qn_vec2 qn_world_pixel(const qn_tables *tables, qn_vec3 position) {
    if (tables && tables->tiling.kind == QN_SQUARES) { /* Every sprite comes this way. */
        return qn_v2_scale(qn_v3_xy(position), (float)qn_max(tables->cell_pixels, 1));
    }
    const qn_lattice lattice = lattice_for(__func__, tables);
    return qn_lattice_point(&lattice, qn_v3_xy(position));
}

qn_cell qn_cell_at_pixel(const qn_tables *tables, qn_vec2 pixel) {
    const qn_lattice lattice = lattice_for(__func__, tables);
    return qn_lattice_cell(&lattice, pixel);
}

int32_t qn_cell_outline(const qn_tables *tables, qn_cell cell, qn_vec2 out[QN_MAX_SIDES]) {
    const qn_lattice lattice = lattice_for(__func__, tables);
    return qn_lattice_outline(&lattice, cell, out);
}
