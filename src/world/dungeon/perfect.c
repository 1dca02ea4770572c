/* A perfect maze: square junctions on a lattice, joined as a tree through thin walls. */
#include "world/dungeon/plan.h"

enum { OPENINGS_PER_DOOR = 8, WALLS_PER_WINDOW = 5 };

typedef struct {
    qn_dungeon *dungeon;
    qn_rng *rng;
    int32_t corridor;
} maze_builder;

static qn_region junction(const maze_builder *maze, qn_cell node) {
    int32_t pitch = maze->corridor + 1;
    qn_cell corner = {1 + node.x * pitch, 1 + node.y * pitch, 0};
    return (qn_region){corner, {corner.x + maze->corridor - 1, corner.y + maze->corridor - 1, 0}};
}

/* The squares between `node` and its neighbour one `step` to the right or below. */
static qn_region wall_after(const maze_builder *maze, qn_cell node, qn_cell step) {
    return qn_region_between(qn_cell_add(junction(maze, node).max, step),
                             qn_cell_sub(junction(maze, qn_cell_add(node, step)).min, step));
}

static qn_cell either_end(qn_rng *rng, qn_region wall) {
    return qn_rng_one_in(rng, 2) ? wall.min : wall.max;
}

static void open_wall(void *context, qn_cell a, qn_cell b) {
    maze_builder *maze = context;
    qn_region wall = wall_after(maze, a, qn_cell_sub(b, a));
    if (qn_rng_one_in(maze->rng, OPENINGS_PER_DOOR)) {
        plan_set(maze->dungeon, either_end(maze->rng, wall), QN_PLAN_DOOR);
    } else {
        qn_plan_dig(maze->dungeon, wall.min, wall.max);
    }
}

static void maybe_add_window(maze_builder *maze, qn_cell node, qn_cell step) {
    qn_region wall = wall_after(maze, node, step);
    bool is_whole = qn_dungeon_square(maze->dungeon, wall.min) == QN_PLAN_ROCK &&
                    qn_dungeon_square(maze->dungeon, wall.max) == QN_PLAN_ROCK;
    if (is_whole && qn_rng_one_in(maze->rng, WALLS_PER_WINDOW)) {
        plan_set(maze->dungeon, either_end(maze->rng, wall), QN_PLAN_WINDOW);
    }
}

void qn_plan_perfect(qn_dungeon *dungeon, const qn_dungeon_desc *desc, qn_rng *rng) {
    maze_builder maze = {dungeon, rng, desc->corridor};
    int32_t pitch = desc->corridor + 1;
    qn_cell lattice = {(desc->width - 1) / pitch, (desc->height - 1) / pitch, 0};
    qn_plan_span(rng, lattice, open_wall, &maze);
    for (int32_t i = 0; i < lattice.x * lattice.y; i++) {
        qn_cell node = {i % lattice.x, i / lattice.x, 0};
        qn_region floor = junction(&maze, node);
        qn_plan_dig(dungeon, floor.min, floor.max);
        if (node.x + 1 < lattice.x) {
            maybe_add_window(&maze, node, qn_cell_at(1, 0, 0));
        }
        if (node.y + 1 < lattice.y) {
            maybe_add_window(&maze, node, qn_cell_at(0, 1, 0));
        }
    }
    int32_t first = qn_rng_below(rng, lattice.x * lattice.y);
    qn_cell start = junction(&maze, qn_cell_at(first % lattice.x, first / lattice.x, 0)).min;
    qn_plan_set_quest(dungeon, desc, start);
}
