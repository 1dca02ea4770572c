/* Flow fields: Dijkstra's search outward from the goals, paused as soon as a question can be
 * answered and resumed for the next. With QN_TIES_BY_SEARCH the order in which the heap gives up
 * equal costs decides the steps, and replays hold those steps. Otherwise a wave does the work. */
#include "world/paths/map.h"

struct qn_flow {
    const qn_paths *paths;
    QN_ARRAY(qn_cell) goals;
    int64_t reach;
    bool is_started;
    uint64_t revision; /* Of the map, when the search started. */
    path_wave wave;
    /* For QN_TIES_BY_SEARCH. */
    path_node *nodes; /* A node's parent is its next step toward a goal. */
    int32_t node_count;
    uint32_t search;
    path_queue queue;
};

qn_flow *qn_flow_create(const qn_paths *paths) {
    qn_flow *flow = QN_NEW(qn_flow);
    flow->paths = paths;
    return flow;
}

void qn_flow_destroy(qn_flow *flow) {
    if (!flow) {
        return;
    }
    qn_free(flow->goals.items);
    qn_free(flow->nodes);
    path_queue_free(&flow->queue);
    qn_wave_free(&flow->wave);
    qn_free(flow);
}

void qn_flow_aim(qn_flow *flow, const qn_cell *goals, int32_t count, float reach) {
    const float beyond_any_route = 1e12F;
    bool is_limited = reach > 0 && reach < beyond_any_route;
    int64_t limit = is_limited ? (int64_t)((double)reach * STRAIGHT_LENGTH) : INT64_MAX;
    bool is_same = limit == flow->reach && count == flow->goals.count;
    QN_RESERVE(flow->goals, count);
    for (int32_t i = 0; i < count; i++) {
        is_same = is_same && qn_cell_equal(flow->goals.items[i], goals[i]);
        flow->goals.items[i] = goals[i];
    }
    flow->goals.count = count;
    flow->reach = limit;
    flow->is_started = flow->is_started && is_same;
}

static inline void reach_cell(qn_flow *flow, int32_t x, int32_t y, int64_t cost, int32_t next) {
    path_node *node = &flow->nodes[path_index(flow->paths, x, y)];
    if (cost <= flow->reach && path_node_improve(node, flow->search, cost, next)) {
        path_queue_add(&flow->queue,
                       (path_entry){.priority = cost, .x = (int16_t)x, .y = (int16_t)y});
    }
}

static bool uses_wave(const qn_flow *flow) {
    return flow->paths->flow_ties == QN_TIES_BY_HEADING;
}

static void clear_search(qn_flow *flow) {
    if (flow->node_count != path_array_length(flow->paths)) {
        qn_free(flow->nodes);
        flow->node_count = path_array_length(flow->paths);
        flow->nodes = QN_NEW_ARRAY(path_node, flow->node_count);
    }
    flow->search = qn_path_nodes_forget(flow->paths, flow->nodes, flow->search);
    path_queue_clear(&flow->queue);
}

static void restart(qn_flow *flow) {
    flow->is_started = true;
    flow->revision = flow->paths->revision;
    if (uses_wave(flow)) {
        qn_wave_start(&flow->wave, flow->paths);
    } else {
        clear_search(flow);
    }
    for (int32_t i = 0; i < flow->goals.count; i++) {
        qn_cell goal = flow->goals.items[i];
        if (!qn_paths_cost(flow->paths, goal)) {
            continue;
        }
        const int32_t index = path_index(flow->paths, goal.x, goal.y);
        if (uses_wave(flow)) {
            qn_wave_add_goal(&flow->wave, index);
        } else {
            reach_cell(flow, goal.x, goal.y, 0, index);
        }
    }
}

static inline uint32_t improves(const qn_flow *flow, int32_t index, int64_t cost) {
    return (flow->nodes[index].search != flow->search) | (cost < flow->nodes[index].cost);
}

/* A bit for each heading whose neighbour gains by the straight or diagonal one of `costs`. There is
 * no branch on any of them, since it could not be predicted. */
static uint32_t improved_by(const qn_flow *flow, int32_t index, const int64_t *costs) {
    const qn_paths *paths = flow->paths;
    uint32_t open = 0;
    uint32_t better = 0;
#pragma GCC unroll 8
    for (int32_t heading = 0; heading < paths->headings; heading++) {
        const int32_t next = index + paths->offset[heading];
        open |= (uint32_t)(paths->costs[next] != QN_PATH_BLOCKED) << heading;
        better |= improves(flow, next, costs[heading / STRAIGHT_HEADINGS]) << heading;
    }
    const uint32_t straight = open % (1U << STRAIGHT_HEADINGS);
    const uint32_t corners = straight & (straight >> 1 | straight << 3);
    return better & open & (straight | corners << STRAIGHT_HEADINGS);
}

static void spread_to_hexagons(qn_flow *flow, qn_cell from, int64_t cost) {
    const qn_paths *paths = flow->paths;
    qn_cell around[QN_MAX_SIDES];
    const int32_t count = qn_lattice_neighbours(&paths->lattice, from, around);
    for (int32_t i = 0; i < count; i++) {
        if (qn_paths_cost(paths, around[i])) {
            reach_cell(flow, around[i].x, around[i].y, cost, path_index(paths, from.x, from.y));
        }
    }
}

static void spread_once(qn_flow *flow) {
    const qn_paths *paths = flow->paths;
    path_entry entry = path_queue_take(&flow->queue);
    int32_t index = path_index(paths, entry.x, entry.y);
    if (entry.priority != flow->nodes[index].cost) {
        return;
    }
    /* A chaser comes the other way, so it pays for this cell. */
    const int64_t costs[] = {entry.priority + path_step_cost(paths, index, 0),
                             entry.priority + path_step_cost(paths, index, STRAIGHT_HEADINGS)};
    if (path_is_hexagonal(paths)) {
        spread_to_hexagons(flow, qn_cell_at(entry.x, entry.y, 0), costs[0]);
        return;
    }
    for (uint32_t left = improved_by(flow, index, costs); left != 0; left &= left - 1) {
        const int32_t heading = __builtin_ctz(left);
        reach_cell(flow, entry.x + heading_x[heading], entry.y + heading_y[heading],
                   costs[heading / STRAIGHT_HEADINGS], index);
    }
}

/* Spreads until the cost of `cell` is final, and returns it; or -1 if the cell is cut off. */
static int64_t settle(qn_flow *flow, qn_cell cell) {
    if (!qn_paths_cost(flow->paths, cell)) {
        return -1;
    }
    if (!flow->is_started || flow->revision != flow->paths->revision) {
        restart(flow);
    }
    const int32_t index = path_index(flow->paths, cell.x, cell.y);
    if (uses_wave(flow)) {
        return qn_wave_settle(&flow->wave, index, flow->reach);
    }
    const path_node *node = &flow->nodes[index];
    while (node->search != flow->search || node->cost > flow->queue.last_taken) {
        if (path_queue_is_empty(&flow->queue)) {
            return -1;
        }
        spread_once(flow);
    }
    return node->cost;
}

double qn_flow_cost(qn_flow *flow, qn_cell from) {
    const int64_t cost = settle(flow, from);
    return cost >= 0 ? (double)cost / STRAIGHT_LENGTH : (double)INFINITY;
}

qn_cell qn_flow_next(qn_flow *flow, qn_cell from) {
    if (settle(flow, from) < 0) {
        return from;
    }
    const int32_t at = path_index(flow->paths, from.x, from.y);
    const int32_t next = uses_wave(flow) ? qn_wave_next(&flow->wave, at) : flow->nodes[at].parent;
    return path_cell(flow->paths, next, from.z);
}
