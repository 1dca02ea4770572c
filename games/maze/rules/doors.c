/* Doors are cells while shut, so they block feet, eyes and paths like any wall. One swings open
 * when the player walks up to it, and becomes an entity that is only for show. */
#include "maze.h"

/* From the player to the middle of the door. */
static const float opening_distance = 1.25F;
/* The cosine of the widest angle at which the player counts as coming at a door. */
static const float head_on = 0.8F;
static const float door_earshot = 10;
enum { RATTLE_TICKS = 2 * QN_TICKS_PER_SECOND };

qn_vec2 maze_passage(const qn_grid *grid, qn_cell cell) {
    int32_t walls_along_x = maze_is_solid(grid, qn_cell_at(cell.x - 1, cell.y, 0), cell.z) +
                            maze_is_solid(grid, qn_cell_at(cell.x + 1, cell.y, 0), cell.z);
    int32_t walls_along_y = maze_is_solid(grid, qn_cell_at(cell.x, cell.y - 1, 0), cell.z) +
                            maze_is_solid(grid, qn_cell_at(cell.x, cell.y + 1, 0), cell.z);
    return walls_along_x > walls_along_y ? qn_v2(0, 1) : qn_v2(1, 0);
}

static void swing_open(maze_state *maze, qn_sim *sim, qn_cell cell, qn_vec2 approach) {
    qn_grid *grid = qn_sim_grid_mut(sim);
    while (qn_grid_kind(grid, qn_cell_at(cell.x, cell.y, cell.z - 1)) == CELL_DOOR) {
        cell.z--;
    }
    qn_entity *door =
        qn_entity_spawn(qn_sim_entities_mut(sim), KIND_OPEN_DOOR, qn_cell_centre(cell));
    if (door) {
        qn_vec2 passage = maze_passage(grid, cell);
        open_door *leaves = qn_entity_component(qn_sim_entities(sim), door, COMPONENT_DOOR);
        leaves->swing = qn_v2_scale(passage, qn_v2_dot(passage, approach) < 0 ? -1 : 1);
    }
    maze_sound_at(maze, sim, (qn_sound_event){.sound = SOUND_DOOR, .volume = 1},
                  qn_cell_centre(cell), door_earshot);
    for (; qn_grid_kind(grid, cell) == CELL_DOOR; cell.z++) {
        qn_grid_set(grid, cell, CELL_AIR);
    }
    maze_survey(maze, sim);
}

static void try_door(maze_state *maze, qn_sim *sim, qn_cell cell) {
    int32_t kind = qn_grid_kind(qn_sim_grid(sim), cell);
    qn_vec2 approach = qn_v3_xy(qn_v3_sub(qn_cell_centre(cell), maze->player.now.feet));
    if (!maze_is_door(kind) || qn_v2_length(approach) > opening_distance) {
        return;
    }
    /* Walking past a door leaves it shut: the player must face it or push against it. */
    qn_vec2 toward = qn_v2_normalize(approach);
    bool is_facing = qn_v2_dot(toward, qn_v2_from_angle(maze->player.now.yaw)) > head_on;
    if (!is_facing &&
        qn_v2_dot(toward, qn_v2_normalize(qn_v3_xy(maze->player.velocity))) < head_on) {
        return;
    }
    if (kind == CELL_DOOR) {
        swing_open(maze, sim, cell, approach);
    } else if (maze->advice != ADVICE_LOCKED ||
               qn_sim_level_ticks(sim) > maze->advised_at + RATTLE_TICKS) {
        qn_sim_play(sim, SOUND_LOCKED);
        maze_advise(maze, sim, ADVICE_LOCKED);
    }
}

void maze_use_doors(maze_state *maze, qn_sim *sim) {
    static const qn_cell around[] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {-1, 0, 0}, {0, -1, 0}};
    qn_cell knees = qn_cell_of(qn_v3_add(maze->player.now.feet, qn_v3(0, 0, 0.25F)));
    for (int32_t i = 0; i < QN_COUNT(around); i++) {
        qn_cell cell = qn_cell_add(knees, around[i]);
        try_door(maze, sim, cell);
        try_door(maze, sim, qn_cell_at(cell.x, cell.y, cell.z + 1));
    }
}

static bool holds_key_to(const maze_state *maze, qn_tile tile) {
    return qn_tile_kind(tile) == CELL_LOCKED_DOOR && (maze->keys & QN_BIT(maze_lock_of(tile)));
}

void maze_release_locks(const maze_state *maze, qn_sim *sim) {
    if (maze->keys == 0) {
        return;
    }
    qn_grid *grid = qn_sim_grid_mut(sim);
    for (qn_cell cell = {0}; cell.z < grid->size.z; cell.z++) {
        for (cell.y = 0; cell.y < grid->size.y; cell.y++) {
            for (cell.x = 0; cell.x < grid->size.x; cell.x++) {
                if (holds_key_to(maze, qn_grid_get(grid, cell))) {
                    qn_grid_set(grid, cell, CELL_DOOR);
                }
            }
        }
    }
}
