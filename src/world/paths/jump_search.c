/* Jump point search (Harabor and Grastien) over stored distances.
 *
 * Of all equally short routes it tries only the one that takes its diagonal steps first. Such a
 * route turns only just past the end of a wall, so those corners alone enter the queue. */
#include "world/paths/map.h"

/* A place that a run has reached. */
typedef struct {
    int32_t x, y, index;
    int64_t cost;
} runner;

typedef struct {
    runner at;
    int32_t heading;
} arrival;

enum { MOST_ARRIVALS = 32 };

typedef struct {
    qn_paths *paths;
    int32_t goal_x, goal_y, goal;
    int32_t parent; /* The corner being expanded. */
    /* These are gathered first, so that their cells are fetched from memory together. */
    arrival *arrivals;
    int32_t arrival_count;
} jump_search;

static inline runner advance(const qn_paths *paths, runner at, int32_t heading, int32_t steps) {
    int32_t length = heading < STRAIGHT_HEADINGS ? STRAIGHT_LENGTH : DIAGONAL_LENGTH;
    return (runner){.x = at.x + heading_x[heading] * steps,
                    .y = at.y + heading_y[heading] * steps,
                    .index = at.index + paths->offset[heading] * steps,
                    .cost = at.cost + length * steps};
}

/* How far the goal lies along the straight `heading`. */
static inline int32_t goal_ahead(const jump_search *search, runner at, int32_t heading) {
    return (search->goal_x - at.x) * heading_x[heading] +
           (search->goal_y - at.y) * heading_y[heading];
}

static inline int64_t least_total(const jump_search *search, runner at) {
    const int64_t distance = octile_length(search->goal_x - at.x, search->goal_y - at.y);
    return at.cost + path_least_cost(search->paths, at.index, search->goal, distance);
}

static void queue_arrivals(jump_search *search) {
    qn_paths *paths = search->paths;
    for (int32_t i = 0; i < search->arrival_count; i++) {
        const runner at = search->arrivals[i].at;
        if (path_node_improve(&paths->nodes[at.index], paths->search, at.cost, search->parent)) {
            __builtin_prefetch(&paths->jumps[at.index]);
            path_queue_add(&paths->queue, (path_entry){.priority = least_total(search, at),
                                                       .x = (int16_t)at.x,
                                                       .y = (int16_t)at.y,
                                                       .item = search->arrivals[i].heading});
        }
    }
    search->arrival_count = 0;
}

static inline void arrive_if(jump_search *search, bool arrives, runner at, int32_t heading) {
    __builtin_prefetch(&search->paths->nodes[at.index]);
    if (search->paths->landmarks) {
        __builtin_prefetch(&search->paths->landmarks[at.index]);
    }
    search->arrivals[search->arrival_count] = (arrival){at, heading};
    search->arrival_count += arrives;
    if (search->arrival_count == MOST_ARRIVALS) {
        queue_arrivals(search);
    }
}

static inline void run_to_corner(jump_search *search, runner from, int32_t heading) {
    int32_t steps = qn_max(search->paths->jumps[from.index].straight[heading], 0);
    arrive_if(search, steps > 0, advance(search->paths, from, heading, steps), heading);
}

static inline void run_to_goal(jump_search *search, runner from, int32_t heading) {
    int32_t steps = goal_ahead(search, from, heading);
    if (steps >= 0 && steps <= abs(search->paths->jumps[from.index].straight[heading])) {
        arrive_if(search, true, advance(search->paths, from, heading, steps), heading);
    }
}

static inline void run_straight(jump_search *search, runner from, int32_t heading) {
    if (goal_ahead(search, from, heading_after(heading)) == 0) {
        run_to_goal(search, from, heading);
    }
    run_to_corner(search, from, heading);
}

/* Follows the diagonal after `first` to its end, with a straight run to either side wherever
 * there is something to find. */
static inline void run_diagonal(jump_search *search, runner from, int32_t first) {
    const qn_paths *paths = search->paths;
    int32_t second = heading_after(first);
    int32_t heading = STRAIGHT_HEADINGS + first;
    int32_t travelled = 0;
    int32_t steps = (int32_t)paths->jumps[from.index].diagonal[first];
    while (steps > 0) {
        travelled += steps;
        runner at = advance(paths, from, heading, travelled);
        run_to_corner(search, at, first);
        run_to_corner(search, at, second);
        steps = (int32_t)paths->jumps[at.index].diagonal[first];
    }
    int32_t along_first = goal_ahead(search, from, first);
    int32_t along_second = goal_ahead(search, from, second);
    int32_t level_with_goal = qn_min(along_first, along_second);
    if (level_with_goal > 0 && level_with_goal <= travelled - steps) {
        run_to_goal(search, advance(paths, from, heading, level_with_goal),
                    along_first > along_second ? first : second);
    }
}

static inline void expand_corner(jump_search *search, runner at, int32_t heading) {
    int32_t after = heading_after(heading);
    int32_t before = heading_before(heading);
    run_straight(search, at, heading);
    if (jump_can_turn(search->paths, at.index, heading, after)) {
        run_straight(search, at, after);
        run_diagonal(search, at, heading);
    }
    if (jump_can_turn(search->paths, at.index, heading, before)) {
        run_straight(search, at, before);
        run_diagonal(search, at, before);
    }
}

bool qn_jump_search(qn_paths *paths, qn_cell from, qn_cell to) {
    runner start = {.x = from.x, .y = from.y, .index = path_index(paths, from.x, from.y)};
    arrival arrivals[MOST_ARRIVALS];
    jump_search search = {paths, to.x, to.y, path_index(paths, to.x, to.y), start.index, arrivals};
    for (int32_t heading = 0; heading < STRAIGHT_HEADINGS; heading++) {
        run_straight(&search, start, heading);
        run_diagonal(&search, start, heading);
    }
    queue_arrivals(&search);
    while (!path_queue_is_empty(&paths->queue)) {
        path_entry entry = path_queue_take(&paths->queue);
        if (entry.x == to.x && entry.y == to.y) {
            return true;
        }
        runner at = {.x = entry.x, .y = entry.y, .index = path_index(paths, entry.x, entry.y)};
        at.cost = paths->nodes[at.index].cost;
        if (entry.priority == least_total(&search, at)) {
            search.parent = at.index;
            expand_corner(&search, at, entry.item);
            queue_arrivals(&search);
        }
    }
    return false;
}
