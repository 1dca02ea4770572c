/* A*, one cell at a time: for 4-way maps, hexagons, and maps with weighted cells. */
#include "world/paths/map.h"

static inline int64_t least_cost_left(const qn_paths *paths, path_entry from, qn_cell to) {
    if (path_is_hexagonal(paths)) {
        const int64_t steps = qn_lattice_steps(&paths->lattice, qn_cell_at(from.x, from.y, 0), to);
        return steps * STRAIGHT_LENGTH;
    }
    const int32_t dx = to.x - from.x;
    const int32_t dy = to.y - from.y;
    const int64_t distance = paths->headings == STRAIGHT_HEADINGS
                                 ? (abs(dx) + abs(dy)) * STRAIGHT_LENGTH
                                 : octile_length(dx, dy);
    return path_least_cost(paths, path_index(paths, from.x, from.y), path_index(paths, to.x, to.y),
                           distance);
}

/* A step from the cell at `index` into the open cell `next`. It is as long as one along `heading`.
 */
static inline void try_step(qn_paths *paths, int32_t index, qn_cell next, int32_t heading,
                            qn_cell to) {
    const int32_t entered = path_index(paths, next.x, next.y);
    const int64_t cost = paths->nodes[index].cost + path_step_cost(paths, entered, heading);
    if (path_node_improve(&paths->nodes[entered], paths->search, cost, index)) {
        path_entry entry = {.x = (int16_t)next.x, .y = (int16_t)next.y};
        entry.priority = cost + least_cost_left(paths, entry, to);
        path_queue_add(&paths->queue, entry);
    }
}

static void expand(qn_paths *paths, int32_t x, int32_t y, qn_cell to) {
    const int32_t index = path_index(paths, x, y);
    if (path_is_hexagonal(paths)) {
        qn_cell around[QN_MAX_SIDES];
        const int32_t count = qn_lattice_neighbours(&paths->lattice, qn_cell_at(x, y, 0), around);
        for (int32_t i = 0; i < count; i++) {
            if (qn_paths_cost(paths, around[i])) {
                try_step(paths, index, around[i], 0, to);
            }
        }
        return;
    }
    for (int32_t heading = 0; heading < paths->headings; heading++) {
        if (path_can_step(paths, index, heading)) {
            const qn_cell next = {x + heading_x[heading], y + heading_y[heading], 0};
            try_step(paths, index, next, heading, to);
        }
    }
}

bool qn_step_search(qn_paths *paths, qn_cell from, qn_cell to) {
    expand(paths, from.x, from.y, to);
    while (!path_queue_is_empty(&paths->queue)) {
        path_entry entry = path_queue_take(&paths->queue);
        if (entry.x == to.x && entry.y == to.y) {
            return true;
        }
        int64_t cost = paths->nodes[path_index(paths, entry.x, entry.y)].cost;
        if (entry.priority == cost + least_cost_left(paths, entry, to)) {
            expand(paths, entry.x, entry.y, to);
        }
    }
    return false;
}
