/* What the player is shown the way to, the route there, and the camera. */
#include "city.h"

#define WALKING_SPAN 4.2F
#define DRIVING_SPAN 5.2F
#define SPAN_PER_SPEED 0.75F
#define HEIGHT_PER_SPAN 1.2F

enum { ROUTE_TICKS = 6 };

static void prefer_nearer(goal *best, qn_vec2 from, qn_vec2 place) {
    if (best->kind == GOAL_NONE ||
        qn_v2_distance(from, place) < qn_v2_distance(from, best->place)) {
        *best = (goal){GOAL_STOP, place, 0};
    }
}

static goal nearest_respray(const city *c) {
    goal best = {0};
    const qn_entities *all = qn_sim_entities(c->sim);
    QN_EACH_OF_KIND(e, all, ENTITY_RESPRAY) {
        prefer_nearer(&best, c->state->player.position, qn_v3_xy(e->position));
    }
    /* Two shops can each be nearer in a straight line from the road to the other. */
    bool chosen_before = c->state->guide.kind == GOAL_ESCAPE;
    best.place = chosen_before && is_within(c->state->guide.place, c->state->player.position, 30)
                     ? c->state->guide.place
                     : best.place;
    best.kind = best.kind == GOAL_NONE ? GOAL_NONE : GOAL_ESCAPE;
    return best;
}

static goal choose_goal(const city *c) {
    const city_state *state = c->state;
    goal chosen = state->mission.goal;
    if (chosen.kind == GOAL_ESCAPE || (state->mission.running == NONE && state->wanted.stars > 0)) {
        return nearest_respray(c);
    }
    /* The story comes first; after it, each side job takes its turn. */
    for (int32_t i = 0; i < state->mission_count && state->mission.running == NONE; i++) {
        int32_t index = (state->mission.latest + 1 + i) % state->mission_count;
        bool repeats = state->missions[index].repeats;
        bool underfoot =
            !state->mission.armed &&
            is_within(state->player.position, state->mission.markers[index], 2 * MARKER_RADIUS);
        if (city_mission_open(c->sim, index) && !underfoot &&
            (chosen.kind == GOAL_NONE || !repeats)) {
            chosen = (goal){GOAL_STOP, state->mission.markers[index], 0};
        }
    }
    return chosen;
}

static void plot_route(city *c) {
    city_state *state = c->state;
    state->route_count = 0;
    if (state->guide.kind == GOAL_NONE) {
        return;
    }
    qn_flow *flow = city_flow_to(c->cache, state->guide.place);
    qn_cell cell = city_road_near(c->map, state->player.position);
    qn_cell before = {NONE, NONE, 0};
    while (state->route_count < MAX_ROUTE && !qn_cell_equal(cell, before)) {
        state->route[state->route_count++] = centre_of(cell);
        before = cell;
        cell = qn_flow_next(flow, cell);
    }
}

void city_guide_tick(city *c) {
    city_state *state = c->state;
    bool due = state->clock % ROUTE_TICKS == 0;
    if (due) {
        state->guide = choose_goal(c);
    }
    int32_t target = city_find_vehicle(state, state->guide.vehicle_id);
    if (target != NONE) {
        state->guide.place = state->vehicles[target].position;
    }
    if (due) {
        plot_route(c);
    }
}

/* The eye keeps well above the roofs around it, with a longer lens to show the same ground. */
static float clear_height(const city *c, qn_vec2 centre) {
    enum { REACH = 6 };
    qn_cell middle = cell_under(centre);
    float height = 0;
    for (int32_t y = -REACH; y <= REACH; y++) {
        for (int32_t x = -REACH; x <= REACH; x++) {
            float roof = STOREY_HEIGHT *
                         (float)map_at(c->map, qn_cell_add(middle, qn_cell_at(x, y, 0))).storeys;
            height = qn_maxf(height, 2 * roof + 2 - 0.08F * (float)(x * x + y * y));
        }
    }
    return height;
}

static view_state ideal_view(const city *c) {
    const city_state *state = c->state;
    view_state view = {state->player.position, WALKING_SPAN, 0};
    if (state->player.vehicle != NONE) {
        const vehicle *car = &state->vehicles[state->player.vehicle];
        view.centre = moved(view.centre, car->velocity, 0.5F * qn_minf(state->zoom, 1));
        view.span = DRIVING_SPAN + SPAN_PER_SPEED * speed_of(car);
    }
    view.span *= state->zoom;
    view.height = qn_maxf(view.span * HEIGHT_PER_SPAN, clear_height(c, view.centre));
    return view;
}

void city_camera_reset(city *c) {
    c->state->view = ideal_view(c);
    c->state->previous_view = c->state->view;
}

void city_camera_tick(city *c) {
    city_state *state = c->state;
    int32_t zooming = qn_held_axis(c->sim, ACTION_ZOOM_IN, ACTION_ZOOM_OUT);
    state->zoom = qn_clampf(state->zoom * (1 + 0.02F * (float)zooming), 0.5F, 3.5F);
    state->map_open ^= qn_pressed(c->sim, ACTION_MAP);

    view_state ideal = ideal_view(c);
    float ease = zooming ? 0.15F : 0.03F;
    state->previous_view = state->view;
    state->view.centre = qn_v2_lerp(state->view.centre, ideal.centre, 0.09F);
    state->view.span = qn_lerp(state->view.span, ideal.span, ease);
    state->view.height = qn_lerp(state->view.height, ideal.height,
                                 ideal.height > state->view.height ? 0.05F : ease / 2);
}
