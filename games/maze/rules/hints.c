/* How the solver plays: cell by cell toward the coin, or toward a key while the coin is locked
 * away. Near a creature or a hole it also tries stepping aside, turning back and waiting. */
#include "maze.h"

enum {
    MOVE_TICKS = 90, /* The most that one move may take. */
    WAIT_TICKS = 30,
    TICKS_PER_CELL = 25,
    TICKS_PER_KEY = 100000, /* More than any walk, so that taking a key is always progress. */
    WIDEST_JUMP = 2,
    NEIGHBOURHOOD = 9, /* A column and the eight around it. */
};

static const float arrival_distance = 0.4F;
/* Radians a tick, so that a run looks like a person's. */
static const float fastest_turn = 0.11F;
/* Creatures nearer than this, along corridors, call for more than walking on. */
static const float wary_distance = 7;

/* A move's tag is this, or holds the column that it goes to. */
enum { WAITING = -1 };

static int32_t tag_of(qn_cell column) {
    return column.y * QN_MAX_SIDE + column.x;
}

static qn_cell column_of(int32_t tag) {
    return qn_cell_at(tag % QN_MAX_SIDE, tag / QN_MAX_SIDE, FEET_LAYER);
}

static qn_cell player_column(const void *state) {
    const maze_state *maze = state;
    return maze_column(maze->player.now.feet);
}

static qn_flow *flow_to_follow(maze_routes *routes, qn_cell from) {
    return isfinite(qn_flow_cost(routes->to_coin, from)) ? routes->to_coin : routes->to_key;
}

static float nearest_creature(const qn_sim *sim, int32_t kind) {
    const qn_entities *all = qn_sim_entities(sim);
    maze_routes *routes = maze_chase_routes(sim);
    float nearest = INFINITY;
    QN_EACH_OF_KIND(e, all, kind) {
        nearest =
            qn_minf(nearest, (float)qn_flow_cost(routes->to_player, maze_column(e->position)));
    }
    return nearest;
}

static qn_move go_to(qn_cell column, bool sprints) {
    return (qn_move){.input.held = sprints ? QN_BIT(ACTION_SPRINT) : 0,
                     .ticks = MOVE_TICKS,
                     .tag = tag_of(column)};
}

/* `index` is below NEIGHBOURHOOD. */
static qn_cell neighbour(qn_cell column, int32_t index) {
    return qn_cell_at(column.x + index % 3 - 1, column.y + index / 3 - 1, column.z);
}

int32_t maze_moves(const void *state, const qn_sim *sim, qn_move *out) {
    maze_routes *routes = maze_guide_routes(sim);
    qn_cell here = player_column(state);
    qn_flow *flow = flow_to_follow(routes, here);
    qn_cell ahead = qn_flow_next(flow, here);
    for (int32_t i = 0; i < WIDEST_JUMP && qn_paths_cost(routes->guide, ahead) > QN_PATH_OPEN;
         i++) {
        ahead = qn_flow_next(flow, ahead);
    }
    float watcher = nearest_creature(sim, KIND_WATCHER);
    bool is_wary = qn_minf(watcher, nearest_creature(sim, KIND_LISTENER)) < wary_distance;
    for (int32_t i = 0; i < NEIGHBOURHOOD; i++) {
        is_wary |= qn_paths_cost(routes->guide, neighbour(here, i)) > QN_PATH_OPEN;
    }
    bool is_pressed = watcher < wary_distance / 2;
    int32_t count = 0;
    out[count++] = go_to(ahead, is_pressed);
    if (!is_wary) {
        return count;
    }
    out[count++] = go_to(ahead, !is_pressed);
    out[count++] = (qn_move){.ticks = WAIT_TICKS, .tag = WAITING};
    for (int32_t i = 0; i < NEIGHBOURHOOD; i++) {
        qn_cell aside = neighbour(here, i);
        bool has_room = qn_paths_cost(routes->guide, aside) == QN_PATH_OPEN &&
                        qn_paths_cost(routes->guide, qn_cell_at(here.x, aside.y, 0)) &&
                        qn_paths_cost(routes->guide, qn_cell_at(aside.x, here.y, 0));
        if (has_room && !qn_cell_equal(aside, here) && !qn_cell_equal(aside, ahead)) {
            out[count++] = go_to(aside, is_pressed);
        }
    }
    return count;
}

bool maze_steer(const void *state, const qn_sim *sim, const qn_move *move, int32_t elapsed,
                qn_input *input) {
    if (move->tag == WAITING) {
        return true;
    }
    const maze_state *maze = state;
    const qn_person_pose *pose = &maze->player.now;
    qn_vec2 away = qn_v3_xy(qn_v3_sub(qn_cell_centre(column_of(move->tag)), pose->feet));
    if (elapsed > 0 && qn_v2_length(away) < arrival_distance && maze->player.is_grounded) {
        return false;
    }
    float bearing = qn_wrap_angle(qn_atan2(away.y, away.x) - pose->yaw);
    float turn = qn_clampf(bearing / 6, -fastest_turn, fastest_turn);
    input->look_x = (int16_t)roundf(-turn / RADIANS_PER_LOOK);
    input->stick_x = (int16_t)roundf(-qn_sin(bearing - turn) * QN_STICK_FULL);
    input->stick_y = (int16_t)roundf(-qn_cos(bearing - turn) * QN_STICK_FULL);

    qn_vec3 next_step =
        qn_v3_add(pose->feet, qn_v3_scale(maze->player.velocity, 1.0F / QN_TICKS_PER_SECOND));
    if (maze->player.is_grounded &&
        !maze_is_solid(qn_sim_grid(sim), maze_column(next_step), FLOOR_LAYER)) {
        input->held |= QN_BIT(ACTION_JUMP);
    }
    return true;
}

/* Whether `column` is part of no open square of four. */
static bool is_narrow(const qn_paths *ground, qn_cell column) {
    for (int32_t corner = 0; corner < 4; corner++) {
        int32_t x = column.x + (corner % 2 ? 1 : -1);
        int32_t y = column.y + (corner / 2 ? 1 : -1);
        if (qn_paths_cost(ground, qn_cell_at(x, y, 0)) &&
            qn_paths_cost(ground, qn_cell_at(x, column.y, 0)) &&
            qn_paths_cost(ground, qn_cell_at(column.x, y, 0))) {
            return false;
        }
    }
    return true;
}

/* Whether a watcher stands close ahead, where there is no room to pass it. */
static bool is_way_barred(const qn_sim *sim, qn_flow *flow, qn_cell from) {
    const qn_entities *all = qn_sim_entities(sim);
    const maze_routes *routes = maze_chase_routes(sim);
    QN_EACH_OF_KIND(e, all, KIND_WATCHER) {
        qn_cell column = maze_column(e->position);
        if (qn_flow_cost(routes->to_player, column) > wary_distance) {
            continue;
        }
        qn_cell ahead = from;
        for (int32_t step = 0; (float)step < wary_distance && !qn_cell_equal(ahead, column);
             step++) {
            ahead = qn_flow_next(flow, ahead);
        }
        if (qn_cell_equal(ahead, column) && is_narrow(routes->ground, column)) {
            return true;
        }
    }
    return false;
}

float maze_distance(const void *state, const qn_sim *sim) {
    const maze_state *maze = state;
    maze_routes *routes = maze_guide_routes(sim);
    qn_cell here = player_column(state);
    qn_flow *flow = flow_to_follow(routes, here);
    float ticks = TICKS_PER_CELL * (float)qn_flow_cost(flow, here);
    /* A watcher that bars the way has to be led back to open ground, so retreat is progress. */
    if (isfinite(ticks) && is_way_barred(sim, flow, here)) {
        ticks = TICKS_PER_KEY / 2.0F - ticks;
    }
    for (int32_t lock = LOCK_GOLD; lock < LOCK_END && flow == routes->to_key; lock++) {
        ticks += maze->keys & QN_BIT(lock) ? 0 : TICKS_PER_KEY;
    }
    return ticks;
}

uint64_t maze_key(const void *state, const qn_sim *sim) {
    const maze_state *maze = state;
    const qn_entities *all = qn_sim_entities(sim);
    uint64_t key = qn_hash_mix((uint64_t)tag_of(player_column(state)), maze->keys);
    QN_EACH_ENTITY(e, all) {
        if (e->kind == KIND_KEY) {
            key = qn_hash_mix(key, e->handle.bits);
        } else if (maze_is_creature(e) &&
                   qn_v3_distance(e->position, maze->player.now.feet) < wary_distance) {
            const creature *hunter = maze_creature(sim, e);
            key = qn_hash_mix(key, (uint64_t)tag_of(maze_column(e->position)));
            key = qn_hash_mix(key, (uint64_t)(hunter->wait / WAIT_TICKS * 4) + hunter->mood);
        }
    }
    return key;
}
