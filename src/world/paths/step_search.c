/* A*, one cell at a time: for 4-way maps and maps with weighted cells. */
#include "world/paths/map.h"

static inline int64_t least_cost_left(const qn_paths *paths, path_entry from, qn_cell to) {
    const int32_t dx = to.x - from.x;
    const int32_t dy = to.y - from.y;
    const int64_t distance = paths->headings == STRAIGHT_HEADINGS
                                 ? (abs(dx) + abs(dy)) * STRAIGHT_LENGTH
                                 : octile_length(dx, dy);
    return path_least_cost(paths, path_index(paths, from.x, from.y), path_index(paths, to.x, to.y),
                           distance);
}

static void expand(qn_paths *paths, int32_t x, int32_t y, qn_cell to) {
    int32_t index = path_index(paths, x, y);
    for (int32_t heading = 0; heading < paths->headings; heading++) {
        if (!path_can_step(paths, index, heading)) {
            continue;
        }
        int32_t next = index + paths->offset[heading];
        int64_t cost = paths->nodes[index].cost + path_step_cost(paths, next, heading);
        if (path_node_improve(&paths->nodes[next], paths->search, cost, index)) {
            path_entry entry = {.x = (int16_t)(x + heading_x[heading]),
                                .y = (int16_t)(y + heading_y[heading])};
            entry.priority = cost + least_cost_left(paths, entry, to);
            path_queue_add(&paths->queue, entry);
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
