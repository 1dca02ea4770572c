#include "editor/turns.h"

/* The one turn that does what `first` and then `second` do. */
static int32_t turn_after(int32_t first, int32_t second) {
    if (second & QN_TURN_SWAP) {
        first = (first & QN_TURN_SWAP) | (first & QN_TURN_FLIP_X ? QN_TURN_FLIP_Y : 0) |
                (first & QN_TURN_FLIP_Y ? QN_TURN_FLIP_X : 0);
    }
    return first ^ second;
}

qn_tile qn_tile_turned(const qn_tables *tables, qn_tile tile, int32_t turn) {
    const int32_t kind = qn_tile_kind(tile);
    if (kind == 0 || tables->cells[kind].icon.set == QN_ICON_JOINED) {
        return tile;
    }
    return qn_tile_with_turn(tile, turn_after(qn_tile_turn(tile), turn));
}

void qn_placement_turn(qn_placement *placed, int32_t turn) {
    const qn_vec3 size = placed->size;
    placed->size = turn & QN_TURN_SWAP ? qn_v3(size.y, size.x, size.z) : size;
    placed->turn = turn_after(placed->turn, turn);
}

qn_turning qn_turning_of(qn_region region, int32_t turn) {
    qn_cell span = qn_cell_sub(region.max, region.min);
    if (turn & QN_TURN_SWAP) {
        span = qn_cell_at(span.y, span.x, span.z);
    }
    return (qn_turning){region, {region.min, qn_cell_add(region.min, span)}, turn};
}

qn_vec3 qn_turning_point(const qn_turning *turning, qn_vec3 at) {
    const qn_region to = turning->to;
    at = qn_v3_sub(at, qn_cell_corner(turning->from.min));
    if (turning->turn & QN_TURN_SWAP) {
        at = qn_v3(at.y, at.x, at.z);
    }
    return qn_v3(turning->turn & QN_TURN_FLIP_X ? (float)to.max.x - at.x : (float)to.min.x + at.x,
                 turning->turn & QN_TURN_FLIP_Y ? (float)to.max.y - at.y : (float)to.min.y + at.y,
                 (float)to.min.z + at.z);
}

qn_cell qn_turning_cell(const qn_turning *turning, qn_cell cell) {
    return qn_cell_of(qn_turning_point(turning, qn_cell_corner(cell)));
}

void qn_turning_paste(const qn_turning *turning, const qn_tables *tables, qn_grid *grid,
                      const qn_grid *from, qn_region region) {
    region = qn_grid_clip(from, region);
    for (int32_t z = region.min.z; z <= region.max.z; z++) {
        for (int32_t y = region.min.y; y <= region.max.y; y++) {
            for (int32_t x = region.min.x; x <= region.max.x; x++) {
                const qn_cell cell = {x, y, z};
                qn_grid_set(grid, qn_turning_cell(turning, cell),
                            qn_tile_turned(tables, qn_grid_get(from, cell), turning->turn));
            }
        }
    }
}
