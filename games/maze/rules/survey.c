/* The fog of war: which columns the player has seen. */
#include "maze.h"

#include <quoin/sight.h>

typedef struct {
    maze_state *maze;
    const qn_grid *grid;
    uint8_t *seen;
    float torch_distance;
} survey;

bool maze_blocks_sight(const qn_grid *grid, qn_cell column) {
    int32_t at_eyes = qn_grid_kind(grid, qn_cell_at(column.x, column.y, EYE_LAYER));
    int32_t at_feet = qn_grid_kind(grid, qn_cell_at(column.x, column.y, FEET_LAYER));
    return (maze_cells[at_eyes].flags & QN_CELL_OPAQUE) || maze_is_door(at_feet);
}

static bool is_opaque(void *context, qn_cell cell) {
    const survey *look = context;
    return maze_blocks_sight(look->grid, cell);
}

static void see(void *context, qn_cell cell) {
    survey *look = context;
    if (!qn_grid_contains(look->grid, cell)) {
        return;
    }
    int32_t bit = cell.y * look->grid->size.x + cell.x;
    look->seen[bit / 8] |= (uint8_t)QN_BIT(bit % 8);

    cell.z = EYE_LAYER;
    if (qn_grid_kind(look->grid, cell) == CELL_TORCH) {
        float distance = qn_v3_distance(qn_cell_centre(cell), look->maze->player.now.feet);
        if (distance < look->torch_distance) {
            look->torch_distance = distance;
            look->maze->near_torch = cell;
        }
    }
}

void maze_survey(maze_state *maze, qn_sim *sim) {
    const qn_grid *grid = qn_sim_grid(sim);
    size_t bytes = (size_t)(grid->size.x * grid->size.y + 7) / 8;
    survey look = {maze, grid, qn_sim_block_resize(sim, BLOCK_SEEN, bytes), INFINITY};
    maze->surveyed = maze_column(maze->player.now.feet);
    qn_cell eye = {maze->surveyed.x, maze->surveyed.y, FLOOR_LAYER};
    qn_sight_cast(&(qn_sight_desc){eye, SIGHT_RADIUS, is_opaque, see, &look});
}

bool maze_was_seen(const qn_sim *sim, qn_cell column) {
    const qn_grid *grid = qn_sim_grid(sim);
    const uint8_t *seen = qn_sim_block(sim, BLOCK_SEEN);
    int32_t bit = column.y * grid->size.x + column.x;
    return qn_grid_contains(grid, qn_cell_at(column.x, column.y, FLOOR_LAYER)) &&
           (seen[bit / 8] & QN_BIT(bit % 8));
}
