/* Flow fields: Dijkstra's search outward from the goals, paused as soon as a question can be
 * answered and resumed for the next. */
#include "world/paths/map.h"

struct qn_flow {
    const qn_paths *paths;
    QN_ARRAY(qn_cell) goals;
    int64_t reach;
    bool is_started;
    uint64_t revision; /* Of the map, when the search started. */
    path_node *nodes;  /* A node's parent is its next step toward a goal. */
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

static void reach_cell(qn_flow *flow, int32_t x, int32_t y, int64_t cost, int32_t next) {
    path_node *node = &flow->nodes[path_index(flow->paths, x, y)];
    if (cost <= flow->reach && path_node_improve(node, flow->search, cost, next)) {
        path_queue_add(&flow->queue,
                       (path_entry){.priority = cost, .x = (int16_t)x, .y = (int16_t)y});
    }
}

static void restart(qn_flow *flow) {
    if (flow->node_count != path_array_length(flow->paths)) {
        qn_free(flow->nodes);
        flow->node_count = path_array_length(flow->paths);
        flow->nodes = QN_NEW_ARRAY(path_node, flow->node_count);
    }
    flow->is_started = true;
    flow->revision = flow->paths->revision;
    flow->search = qn_path_nodes_forget(flow->paths, flow->nodes, flow->search);
    path_queue_clear(&flow->queue);
    for (int32_t i = 0; i < flow->goals.count; i++) {
        qn_cell goal = flow->goals.items[i];
        if (qn_paths_cost(flow->paths, goal)) {
            reach_cell(flow, goal.x, goal.y, 0, path_index(flow->paths, goal.x, goal.y));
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
    for (int32_t heading = 0; heading < paths->headings; heading++) {
        if (path_can_step(paths, index, heading)) {
            /* A chaser comes the other way, so it pays for this cell. */
            int64_t cost = entry.priority + path_step_cost(paths, index, heading);
            reach_cell(flow, entry.x + heading_x[heading], entry.y + heading_y[heading], cost,
                       index);
        }
    }
}

/* Spreads until the node of `cell` is final. Returns NULL if the cell is cut off. */
static const path_node *settle(qn_flow *flow, qn_cell cell) {
    if (!qn_paths_cost(flow->paths, cell)) {
        return NULL;
    }
    if (!flow->is_started || flow->revision != flow->paths->revision) {
        restart(flow);
    }
    const path_node *node = &flow->nodes[path_index(flow->paths, cell.x, cell.y)];
    while (node->search != flow->search || node->cost > flow->queue.last_taken) {
        if (path_queue_is_empty(&flow->queue)) {
            return NULL;
        }
        spread_once(flow);
    }
    return node;
}

double qn_flow_cost(qn_flow *flow, qn_cell from) {
    const path_node *node = settle(flow, from);
    return node ? (double)node->cost / STRAIGHT_LENGTH : (double)INFINITY;
}

qn_cell qn_flow_next(qn_flow *flow, qn_cell from) {
    const path_node *node = settle(flow, from);
    return node ? path_cell(flow->paths, node->parent, from.z) : from;
}
