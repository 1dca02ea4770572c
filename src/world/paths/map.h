/* The inside of a qn_paths, shared by its searches. */
#ifndef QUOIN_WORLD_PATHS_MAP_H
#define QUOIN_WORLD_PATHS_MAP_H

#include <quoin/paths.h>

#include "core/arena.h"
#include "world/lattice.h"
#include "world/paths/queue.h"
#include "world/paths/wave.h"

#include <stdlib.h>

/* Lengths are whole numbers, so that ties are exact. 3363 / 2378 is the root of 2 to 7 digits. */
enum { STRAIGHT_LENGTH = 2378, DIAGONAL_LENGTH = 3363 };

/* Headings 0 to 3 are straight, each a quarter turn from the last. Heading 4 + h is the diagonal
 * between h and the straight heading after it. */
enum { STRAIGHT_HEADINGS = 4, ALL_HEADINGS = 8 };
static const int32_t heading_x[ALL_HEADINGS] = {1, 0, -1, 0, 1, -1, -1, 1};
static const int32_t heading_y[ALL_HEADINGS] = {0, 1, 0, -1, 1, 1, -1, -1};

static inline int32_t heading_after(int32_t heading) {
    return (heading + 1) & 3;
}

static inline int32_t heading_before(int32_t heading) {
    return (heading + 3) & 3;
}

/* What lies ahead of a cell. A positive number counts the steps to the next cell that a search
 * must look at; any other is minus the steps that can be taken before a wall. */
typedef struct {
    int16_t straight[STRAIGHT_HEADINGS];
    int8_t diagonal[STRAIGHT_HEADINGS];
} jump_distances;

enum { LANDMARKS = 8 };

/* From a cell to each landmark, or -1 if it is cut off from them. */
typedef struct {
    int32_t cost[LANDMARKS];
} landmark_costs;

/* What a search knows about a cell. */
typedef struct {
    int64_t cost;
    int32_t parent;
    uint32_t search; /* The rest is left over from an earlier search unless this is current. */
} path_node;

/* The arrays have a border of blocked cells, so that no step needs a bounds check. */
struct qn_paths {
    int32_t width, height, stride;
    int32_t headings;             /* How many of the headings may be taken. */
    int32_t offset[ALL_HEADINGS]; /* From a cell's index to its neighbour's. */
    qn_lattice lattice;           /* If it is hexagonal, headings are not used. */
    uint8_t *costs;
    int32_t dear_cells;    /* How many cost more than QN_PATH_OPEN. */
    uint64_t revision;     /* Counts changes of cost. */
    jump_distances *jumps; /* NULL on a 4-way map. */
    qn_grid followed;      /* The grid as qn_paths_follow last saw it. */
    bool has_landmarks;
    landmark_costs *landmarks; /* NULL unless it has. */
    qn_arena landmark_memory;  /* Aligned, so that a cell's costs are fetched at once. */
    uint64_t landmarks_revision;
    qn_flow_ties flow_ties;
    path_node *nodes;
    uint32_t search;
    path_queue queue;
    QN_ARRAY(qn_cell) route;
};

static inline int32_t path_index(const qn_paths *paths, int32_t x, int32_t y) {
    return (y + 1) * paths->stride + x + 1;
}

static inline qn_cell path_cell(const qn_paths *paths, int32_t index, int32_t z) {
    return qn_cell_at(index % paths->stride - 1, index / paths->stride - 1, z);
}

static inline int32_t path_array_length(const qn_paths *paths) {
    return paths->stride * (paths->height + 2);
}

static inline bool path_is_hexagonal(const qn_paths *paths) {
    return qn_tiling_is_hexagonal(paths->lattice.kind);
}

/* Whether a step from the open cell at `index` is allowed. */
static inline bool path_can_step(const qn_paths *paths, int32_t index, int32_t heading) {
    const uint8_t *here = &paths->costs[index];
    if (heading < STRAIGHT_HEADINGS) {
        return here[paths->offset[heading]];
    }
    return here[paths->offset[heading]] && here[paths->offset[heading & 3]] &&
           here[paths->offset[heading_after(heading)]];
}

/* The cost of a step along `heading` that ends at `index`. */
static inline int64_t path_step_cost(const qn_paths *paths, int32_t index, int32_t heading) {
    int64_t length = heading < STRAIGHT_HEADINGS ? STRAIGHT_LENGTH : DIAGONAL_LENGTH;
    return length * paths->costs[index];
}

/* The length of the shortest 8-way route across open ground. */
static inline int64_t octile_length(int32_t dx, int32_t dy) {
    int32_t longer = qn_max(abs(dx), abs(dy));
    int32_t shorter = qn_min(abs(dx), abs(dy));
    return longer * STRAIGHT_LENGTH + shorter * (DIAGONAL_LENGTH - STRAIGHT_LENGTH);
}

/* The most that the landmarks prove of the cost from one cell to another. */
static inline int32_t landmark_bound(const qn_paths *paths, int32_t from, int32_t to) {
    const int32_t *here = paths->landmarks[from].cost;
    const int32_t *there = paths->landmarks[to].cost;
    int32_t most = 0;
    int32_t least = 0;
    for (int32_t i = 0; i < LANDMARKS; i++) {
        most = qn_max(most, here[i] - there[i]);
        least = qn_min(least, here[i] - there[i]);
    }
    /* Over weighted cells, the way back may cost less. */
    return paths->dear_cells > 0 ? most : qn_max(most, -least);
}

/* A cost that no route from `from` to `to` is below, given their `distance` over open ground. */
static inline int64_t path_least_cost(const qn_paths *paths, int32_t from, int32_t to,
                                      int64_t distance) {
    const int64_t bound = paths->landmarks ? landmark_bound(paths, from, to) : 0;
    return bound > distance ? bound : distance;
}

void qn_landmarks_build(qn_paths *paths);

/* Records a way to `node` and returns true, unless one as cheap is known. */
static inline bool path_node_improve(path_node *node, uint32_t search, int64_t cost,
                                     int32_t parent) {
    if (node->search == search && node->cost <= cost) {
        return false;
    }
    *node = (path_node){.cost = cost, .parent = parent, .search = search};
    return true;
}

/* Returns the number for a search after `search`, which makes every one of `nodes` stale. */
uint32_t qn_path_nodes_forget(const qn_paths *paths, path_node *nodes, uint32_t search);

/* Whether a straight run that has reached the open cell `index` has just passed the end of a
 * wall on the given side, so that a shortest route may turn there. */
static inline bool jump_can_turn(const qn_paths *paths, int32_t index, int32_t heading,
                                 int32_t side) {
    const uint8_t *beside = &paths->costs[index + paths->offset[side]];
    return beside[0] && !beside[-paths->offset[heading]];
}

void qn_jumps_build(qn_paths *paths);
/* Mends the jump distances after the cell at `index` was opened or blocked. */
void qn_jumps_repair(qn_paths *paths, int32_t index);

/* Searches between two open cells. On success the goal's node leads back to the start, by way of
 * parents that are each some diagonal steps and then some straight steps before their child. */
bool qn_jump_search(qn_paths *paths, qn_cell from, qn_cell to);
bool qn_step_search(qn_paths *paths, qn_cell from, qn_cell to);

#endif
