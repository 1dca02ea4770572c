/* Makes a generated maze easier, for settings under which the solver beats none: first fewer
 * creatures, then safe ground. That leaves the bare plan, in which each key lies before its door
 * and all is reached by walking, at any speed. */
#include "maze.h"

/* Removes every other one. Returns false if there were none. */
static bool thin_creatures(qn_level *level) {
    int32_t met = 0;
    for (int32_t i = level->placements.count - 1; i >= 0; i--) {
        const qn_placement *placed = &level->placements.items[i];
        bool is_creature = placed->kind == KIND_LISTENER || placed->kind == KIND_WATCHER;
        if (is_creature && met++ % 2 == 0) {
            qn_level_remove(level, placed->id);
        }
    }
    return met > 0;
}

/* Covers holes and slime. Returns false if there were none. */
static bool pave(qn_grid *grid) {
    bool has_changed = false;
    for (int32_t i = 0; i < grid->size.x * grid->size.y; i++) {
        qn_cell ground = {i % grid->size.x, i / grid->size.x, FLOOR_LAYER};
        if (qn_grid_kind(grid, ground) != CELL_FLOOR) {
            qn_grid_set(grid, ground, CELL_FLOOR);
            has_changed = true;
        }
    }
    return has_changed;
}

bool maze_ease(qn_level *level) {
    return thin_creatures(level) || pave(&level->grid);
}
