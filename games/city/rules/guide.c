/* What the player is shown the way to, and the route there. */
#include "city.h"

enum { ROUTE_TICKS = 6 };

static goal nearest_respray(const city *c) {
    const float loyalty = 30; /* In cells. */
    goal best = {0};
    const qn_entities *all = qn_sim_entities(c->sim);
    QN_EACH_OF_KIND(e, all, ENTITY_RESPRAY) {
        if (best.kind == GOAL_NONE || is_within(qn_v3_xy(e->position), c->player->position,
                                                qn_v2_distance(best.place, c->player->position))) {
            best = (goal){GOAL_ESCAPE, qn_v3_xy(e->position), 0};
        }
    }
    /* It keeps to its choice, since two shops can each be the nearer from the road to the other. */
    if (c->player->guide.kind == GOAL_ESCAPE &&
        is_within(c->player->guide.place, c->player->position, loyalty)) {
        best.place = c->player->guide.place;
    }
    return best;
}

static goal choose_goal(const city *c) {
    const city_state *state = c->state;
    if (in_contest(state)) {
        return city_contest_goal(state, c->player);
    }
    goal chosen = state->mission.goal;
    if (chosen.kind == GOAL_ESCAPE ||
        (state->mission.running == NONE && c->player->wanted.stars > 0)) {
        return nearest_respray(c);
    }
    /* The story comes first; after it, each side job takes its turn. */
    for (int32_t i = 0; i < state->mission_count && state->mission.running == NONE; i++) {
        int32_t index = (state->mission.latest + 1 + i) % state->mission_count;
        bool repeats = state->missions[index].repeats;
        bool underfoot =
            !c->player->armed &&
            is_within(c->player->position, state->mission.markers[index], 2 * MARKER_RADIUS);
        if (city_mission_open(c->sim, index) && !underfoot &&
            (chosen.kind == GOAL_NONE || !repeats)) {
            chosen = (goal){GOAL_STOP, state->mission.markers[index], 0};
        }
    }
    return chosen;
}

static void plot_route(city *c) {
    c->player->route_count = 0;
    if (c->player->guide.kind == GOAL_NONE) {
        return;
    }
    qn_flow *flow = city_flow_to(c->cache, c->player->guide.place);
    qn_cell cell = city_road_near(c->map, c->player->position);
    qn_cell before = {NONE, NONE, 0};
    while (c->player->route_count < MAX_ROUTE && !qn_cell_equal(cell, before)) {
        c->player->route[c->player->route_count++] = centre_of(cell);
        before = cell;
        cell = qn_flow_next(flow, cell);
    }
}

void city_guide_tick(city *c) {
    city_state *state = c->state;
    bool due = state->clock % ROUTE_TICKS == 0;
    if (due) {
        c->player->guide = choose_goal(c);
    }
    int32_t target = city_find_vehicle(state, c->player->guide.vehicle_id);
    if (target != NONE) {
        c->player->guide.place = state->vehicles[target].position;
    }
    if (due) {
        plot_route(c);
    }
}
