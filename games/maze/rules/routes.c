/* Path tables over the grid. They follow it by themselves, so nothing here is ever invalid. */
#include "maze.h"

/* Dear enough to go round a hole where that is easy, rather than jump it. */
enum { HOLE_COST = 12, MOST_KEYS = 32 };

static uint8_t creature_cost(const qn_grid *grid, qn_cell column) {
    bool is_clear =
        !maze_is_solid(grid, column, FEET_LAYER) && !maze_is_solid(grid, column, EYE_LAYER);
    return is_clear && maze_is_solid(grid, column, FLOOR_LAYER) ? QN_PATH_OPEN : QN_PATH_BLOCKED;
}

static uint8_t player_cost(const qn_grid *grid, qn_cell column) {
    for (column.z = FEET_LAYER; column.z <= EYE_LAYER; column.z++) {
        if (maze_is_solid(grid, column, column.z) && qn_grid_kind(grid, column) != CELL_DOOR) {
            return QN_PATH_BLOCKED;
        }
    }
    return maze_is_solid(grid, column, FLOOR_LAYER) ? QN_PATH_OPEN : HOLE_COST;
}

void *maze_routes_create(const qn_sim *sim, qn_error *err) {
    (void)sim;
    maze_routes *routes = QN_NEW(maze_routes);
    routes->ground = qn_paths_create(&(qn_paths_desc){0}, err);
    routes->to_player = qn_flow_create(routes->ground);
    routes->guide = qn_paths_create(&(qn_paths_desc){0}, err);
    routes->to_coin = qn_flow_create(routes->guide);
    routes->to_key = qn_flow_create(routes->guide);
    return routes;
}

void maze_routes_destroy(void *cache) {
    maze_routes *routes = cache;
    qn_flow_destroy(routes->to_player);
    qn_flow_destroy(routes->to_coin);
    qn_flow_destroy(routes->to_key);
    qn_paths_destroy(routes->ground);
    qn_paths_destroy(routes->guide);
    qn_free(routes);
}

maze_routes *maze_chase_routes(const qn_sim *sim) {
    const maze_state *maze = qn_sim_state(sim);
    maze_routes *routes = qn_sim_cache(sim);
    qn_cell prey = maze_column(maze->player.now.feet);
    qn_paths_follow(routes->ground, qn_sim_grid(sim), creature_cost);
    qn_flow_aim(routes->to_player, &prey, 1, CHASE_REACH);
    return routes;
}

static void aim_at_kind(qn_flow *flow, const qn_sim *sim, int32_t kind) {
    const qn_entities *all = qn_sim_entities(sim);
    qn_cell goals[MOST_KEYS];
    int32_t count = 0;
    QN_EACH_OF_KIND(e, all, kind) {
        if (count < MOST_KEYS) {
            goals[count++] = maze_column(e->position);
        }
    }
    qn_flow_aim(flow, goals, count, 0);
}

maze_routes *maze_guide_routes(const qn_sim *sim) {
    maze_routes *routes = qn_sim_cache(sim);
    qn_paths_follow(routes->guide, qn_sim_grid(sim), player_cost);
    aim_at_kind(routes->to_coin, sim, KIND_COIN);
    aim_at_kind(routes->to_key, sim, KIND_KEY);
    return routes;
}
