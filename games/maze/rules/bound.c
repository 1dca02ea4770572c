/* A safe bound on where the player can get to, so that a walled-off coin or key gives a quick
 * "no". It grants everything that might be possible: any gap can be jumped, creatures are absent,
 * and a height reached anywhere can be had everywhere. */
#include "maze.h"

#include <string.h>

typedef struct {
    const qn_grid *grid;
    qn_region area; /* The grid's columns, and a ring of air round them. */
    int32_t stride;
    bool *reached;
    QN_ARRAY(qn_cell) frontier;
    float rise; /* The highest ledge above the feet that a jump might catch. */
    /* These two only grow, and the flood is repeated until they stop. */
    float highest_floor;
    uint32_t keys;
} flood;

static bool *reached_at(const flood *f, qn_cell column) {
    return &f->reached[(column.y + 1) * f->stride + column.x + 1];
}

static bool might_clear(const flood *f, qn_cell cell) {
    qn_tile tile = qn_grid_get(f->grid, cell);
    if (qn_tile_kind(tile) == CELL_LOCKED_DOOR) {
        return f->keys & QN_BIT(maze_lock_of(tile));
    }
    return qn_tile_kind(tile) == CELL_DOOR || !maze_is_solid(f->grid, cell, cell.z);
}

/* A body needs two clear cells, one above the other. Notes any floor under them. */
static bool might_enter(flood *f, qn_cell column) {
    bool has_room = false;
    int32_t highest_feet = qn_min(qn_floor(f->highest_floor + f->rise), f->grid->size.z);
    for (column.z = 0; column.z <= highest_feet; column.z++) {
        if (might_clear(f, column) &&
            might_clear(f, qn_cell_at(column.x, column.y, column.z + 1))) {
            has_room = true;
            if (maze_is_solid(f->grid, column, column.z - 1)) {
                f->highest_floor = qn_maxf(f->highest_floor, (float)column.z);
            }
        }
    }
    return has_room;
}

static void visit(flood *f, qn_cell column, bool is_given) {
    if (qn_region_contains(f->area, column) && !*reached_at(f, column) &&
        (might_enter(f, column) || is_given)) {
        *reached_at(f, column) = true;
        *QN_PUSH(f->frontier) = column;
    }
}

static void spread(flood *f, qn_vec3 feet) {
    memset(f->reached, 0, (size_t)f->stride * ((size_t)f->grid->size.y + 2));
    /* The player may have been built into a wall, and can walk out of any cell that they touch. */
    const float hair = 0.001F;
    for (int32_t corner = 0; corner < 4; corner++) {
        qn_cell column =
            maze_column(qn_v3_add(feet, qn_v3(corner % 2 ? -hair : 0, corner / 2 ? -hair : 0, 0)));
        column.x = qn_clamp(column.x, f->area.min.x, f->area.max.x);
        column.y = qn_clamp(column.y, f->area.min.y, f->area.max.y);
        visit(f, column, true);
    }
    while (f->frontier.count > 0) {
        qn_cell at = f->frontier.items[--f->frontier.count];
        for (int32_t side = 0; side < QN_HEADINGS; side++) {
            visit(f, qn_cell_beside(at, side), false);
        }
    }
}

/* Takes the keys that the flood has reached, and returns whether it has reached the coin. */
static bool collect(flood *f, const qn_sim *sim) {
    const qn_entities *all = qn_sim_entities(sim);
    bool has_coin = false;
    QN_EACH_ENTITY(e, all) {
        qn_cell column = maze_column(e->position);
        if (!qn_region_contains(f->area, column) || *reached_at(f, column)) {
            has_coin |= e->kind == KIND_COIN;
            f->keys |= e->kind == KIND_KEY ? QN_BIT((int32_t)qn_sim_field(sim, e, KEY_LOCK)) : 0;
        }
    }
    return has_coin;
}

bool maze_cannot_win(const void *state, const qn_sim *sim) {
    const maze_state *maze = state;
    const qn_grid *grid = qn_sim_grid(sim);
    qn_person_desc body = maze_body(qn_sim_settings(sim));
    flood f = {.grid = grid,
               .area = {{-1, -1, FEET_LAYER}, {grid->size.x, grid->size.y, FEET_LAYER}},
               .stride = grid->size.x + 2,
               .reached = QN_NEW_ARRAY(bool, (grid->size.x + 2) * (grid->size.y + 2)),
               .rise = body.jump_height + body.radius,
               .highest_floor = maze->player.now.feet.z,
               .keys = maze->keys};
    bool has_coin = false;
    for (bool has_grown = true; has_grown && !has_coin;) {
        flood before = f;
        spread(&f, maze->player.now.feet);
        has_coin = collect(&f, sim);
        has_grown = f.keys != before.keys || f.highest_floor > before.highest_floor;
    }
    qn_free(f.reached);
    qn_free(f.frontier.items);
    return !has_coin;
}
