/* The map of costs, and routes across it. */
#include "world/paths/map.h"

#include "core/arena.h"

#include <string.h>

static void free_arrays(qn_paths *paths) {
    qn_free(paths->costs);
    qn_free(paths->jumps);
    qn_free(paths->nodes);
    qn_arena_free(&paths->landmark_memory);
}

/* Leaves every cell blocked. */
static void set_size(qn_paths *paths, int32_t width, int32_t height) {
    free_arrays(paths);
    paths->width = width;
    paths->height = height;
    paths->stride = width + 2;
    for (int32_t heading = 0; heading < ALL_HEADINGS; heading++) {
        paths->offset[heading] = heading_y[heading] * paths->stride + heading_x[heading];
    }
    int32_t length = path_array_length(paths);
    paths->costs = QN_NEW_ARRAY(uint8_t, length);
    paths->nodes = QN_NEW_ARRAY(path_node, length);
    paths->jumps = paths->headings == ALL_HEADINGS ? QN_NEW_ARRAY(jump_distances, length) : NULL;
    if (paths->has_landmarks) {
        paths->landmarks =
            qn_arena_alloc(&paths->landmark_memory, (size_t)length * sizeof *paths->landmarks);
    }
    paths->dear_cells = 0;
    paths->revision++;
}

/* Returns whether the jump distances now need mending. */
static bool store_cost(qn_paths *paths, int32_t index, uint8_t cost) {
    uint8_t old_cost = paths->costs[index];
    paths->costs[index] = cost;
    paths->dear_cells += (cost > QN_PATH_OPEN) - (old_cost > QN_PATH_OPEN);
    paths->revision += cost != old_cost;
    return paths->jumps && (cost == QN_PATH_BLOCKED) != (old_cost == QN_PATH_BLOCKED);
}

qn_paths *qn_paths_create(const qn_paths_desc *desc, qn_error *err) {
    if (qn_min(desc->width, desc->height) < 0 || qn_max(desc->width, desc->height) > QN_MAX_SIDE) {
        qn_fail(err, NULL, 0, "a path map cannot be %dx%d: a side is at most %d cells", desc->width,
                desc->height, QN_MAX_SIDE);
        return NULL;
    }
    qn_paths *paths = QN_NEW(qn_paths);
    paths->lattice = qn_lattice_make(desc->tiling, 1);
    if (!path_is_hexagonal(paths)) {
        paths->headings = desc->moves == QN_MOVES_4 ? STRAIGHT_HEADINGS : ALL_HEADINGS;
        paths->has_landmarks = desc->landmarks;
        paths->flow_ties = desc->flow_ties;
    }
    set_size(paths, desc->width, desc->height);
    for (int32_t y = 0; desc->costs && y < desc->height; y++) {
        for (int32_t x = 0; x < desc->width; x++) {
            store_cost(paths, path_index(paths, x, y), desc->costs[y * desc->width + x]);
        }
    }
    if (paths->jumps) {
        qn_jumps_build(paths);
    }
    if (paths->landmarks) {
        qn_landmarks_build(paths);
    }
    return paths;
}

void qn_paths_destroy(qn_paths *paths) {
    if (!paths) {
        return;
    }
    free_arrays(paths);
    qn_grid_free(&paths->followed);
    qn_free(paths->route.items);
    path_queue_free(&paths->queue);
    qn_free(paths);
}

static bool is_on_map(const qn_paths *paths, qn_cell cell) {
    return cell.x >= 0 && cell.x < paths->width && cell.y >= 0 && cell.y < paths->height;
}

uint8_t qn_paths_cost(const qn_paths *paths, qn_cell cell) {
    if (!is_on_map(paths, cell)) {
        return QN_PATH_BLOCKED;
    }
    return paths->costs[path_index(paths, cell.x, cell.y)];
}

void qn_paths_set_cost(qn_paths *paths, qn_cell cell, uint8_t cost) {
    if (!is_on_map(paths, cell)) {
        return;
    }
    int32_t index = path_index(paths, cell.x, cell.y);
    if (store_cost(paths, index, cost)) {
        qn_jumps_repair(paths, index);
    }
}

typedef struct {
    qn_paths *paths;
    const qn_grid *grid;
    qn_path_cost *cost;
    int32_t repairs_left; /* Below zero, the jump distances are built afresh instead. */
} follower;

static void follow_region(void *context, qn_region region) {
    follower *follow = context;
    for (int32_t y = region.min.y; y <= region.max.y; y++) {
        for (int32_t x = region.min.x; x <= region.max.x; x++) {
            int32_t index = path_index(follow->paths, x, y);
            uint8_t cost = follow->cost(follow->grid, qn_cell_at(x, y, 0));
            if (store_cost(follow->paths, index, cost) && --follow->repairs_left >= 0) {
                qn_jumps_repair(follow->paths, index);
            }
        }
    }
}

void qn_paths_follow(qn_paths *paths, const qn_grid *grid, qn_path_cost *cost) {
    /* A repair may cross the map, so this many cost about as much as building it. */
    follower follow = {paths, grid, cost, qn_min(grid->size.x, grid->size.y)};
    if (!qn_grid_sync(&paths->followed, grid, follow_region, &follow)) {
        set_size(paths, grid->size.x, grid->size.y);
        follow.repairs_left = 0;
        follow_region(&follow, qn_grid_bounds(grid));
    }
    if (follow.repairs_left < 0) {
        qn_jumps_build(paths);
    }
}

uint32_t qn_path_nodes_forget(const qn_paths *paths, path_node *nodes, uint32_t search) {
    if (search < UINT32_MAX) {
        return search + 1;
    }
    memset(nodes, 0, (size_t)path_array_length(paths) * sizeof *nodes);
    return 1;
}

static int32_t sign(int32_t value) {
    return (value > 0) - (value < 0);
}

/* Adds the cells after `to`, back to its parent `from`, which left by diagonal steps first. */
static void add_leg_backward(qn_paths *paths, qn_cell from, qn_cell to) {
    const int32_t across = abs(to.x - from.x);
    const int32_t down = abs(to.y - from.y);
    const int32_t step_x = sign(to.x - from.x);
    const int32_t step_y = sign(to.y - from.y);
    const int32_t steps = qn_max(across, down);
    QN_RESERVE(paths->route, paths->route.count + steps);
    qn_cell *out = paths->route.items + paths->route.count;
    paths->route.count += steps;
    for (int32_t i = steps - 1; i >= 0; i--) {
        *out++ = qn_cell_at(from.x + step_x * qn_min(i, across), from.y + step_y * qn_min(i, down),
                            from.z);
    }
}

static qn_route trace_route(qn_paths *paths, qn_cell to) {
    const int32_t goal = path_index(paths, to.x, to.y);
    paths->route.count = 0;
    *QN_PUSH(paths->route) = to;
    for (int32_t at = goal; paths->nodes[at].parent != at; at = paths->nodes[at].parent) {
        const qn_cell parent = path_cell(paths, paths->nodes[at].parent, to.z);
        add_leg_backward(paths, parent, to);
        to = parent;
    }
    qn_cell *cells = paths->route.items;
    for (int32_t i = 0, j = paths->route.count - 1; i < j; i++, j--) {
        const qn_cell swapped = cells[i];
        cells[i] = cells[j];
        cells[j] = swapped;
    }
    return (qn_route){.found = true,
                      .cost = (double)paths->nodes[goal].cost / STRAIGHT_LENGTH,
                      .count = paths->route.count,
                      .cells = cells};
}

static bool reaches_landmarks(const qn_paths *paths, qn_cell cell) {
    return paths->landmarks && paths->landmarks[path_index(paths, cell.x, cell.y)].cost[0] >= 0;
}

qn_route qn_paths_find(qn_paths *paths, qn_cell from, qn_cell to) {
    if (!qn_paths_cost(paths, from) || !qn_paths_cost(paths, to)) {
        return (qn_route){0};
    }
    if (paths->landmarks && paths->landmarks_revision != paths->revision) {
        qn_landmarks_build(paths);
    }
    if (reaches_landmarks(paths, from) != reaches_landmarks(paths, to)) {
        return (qn_route){0};
    }
    to.z = from.z;
    paths->search = qn_path_nodes_forget(paths, paths->nodes, paths->search);
    path_queue_clear(&paths->queue);
    int32_t start = path_index(paths, from.x, from.y);
    path_node_improve(&paths->nodes[start], paths->search, 0, start);

    bool can_jump = paths->jumps && paths->dear_cells == 0;
    bool found = qn_cell_equal(from, to) ||
                 (can_jump ? qn_jump_search(paths, from, to) : qn_step_search(paths, from, to));
    return found ? trace_route(paths, to) : (qn_route){0};
}
