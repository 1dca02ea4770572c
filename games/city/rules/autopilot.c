/* Plays the game with the keys and the stick, knowing only what the markers show. */
#include "city.h"

#define CRUISING_PACE 3.3F
#define TAILING_DISTANCE 2.6F

enum { STRANDED_TICKS = 30 * SECOND, GIVING_UP_TICKS = 4 * SECOND };

static const player_state *played(const qn_sim *sim) {
    return &city_look(sim).state->players[qn_max(qn_sim_player(sim), 0)];
}

static qn_input press(const city_state *state, int32_t action) {
    return (qn_input){.held = state->clock % 8 < 4 ? QN_BIT(action) : 0};
}

typedef struct {
    qn_vec2 place;
    float effort; /* The distance to it, and more if it is moving. */
} prospect;

static void consider(prospect *best, qn_vec2 from, const vehicle *car) {
    float effort = qn_v2_distance(car->position, from) + 2 * speed_of(car);
    if (is_drivable(car) && car->driver != DRIVER_PLAYER && effort < best->effort) {
        *best = (prospect){car->position, effort};
    }
}

static qn_vec2 nearest_car(city_view view, qn_vec2 here) {
    prospect best = {view.state->home, INFINITY};
    for (int32_t i = 0; i < view.car_count; i++) {
        if (view.cars[i].mode == CAR_DRIVING) {
            vehicle car = city_as_vehicle(&view.cars[i]);
            consider(&best, here, &car);
        }
    }
    for (int32_t i = 0; i < MAX_VEHICLES; i++) {
        consider(&best, here, &view.state->vehicles[i]);
    }
    return best.place;
}

static qn_input walk_to_car(const qn_sim *sim, qn_vec2 car) {
    const city_state *state = qn_sim_state(sim);
    city_cache *cache = qn_sim_cache(sim);
    qn_vec2 here = played(sim)->position;
    qn_vec2 aim = car;
    if (is_within(here, car, DOOR_REACH * 0.95F)) {
        return press(state, ACTION_DOOR);
    }
    if (!is_within(here, car, 1.5F) || !city_can_see(&cache->map, here, car)) {
        qn_cell road = city_road_near(&cache->map, here);
        bool on_road = qn_cell_equal(road, cell_under(here));
        aim = centre_of(on_road ? qn_flow_next(city_flow_to(cache, car), road) : road);
    }
    /* A weave slides the walker round whatever is straight ahead. */
    qn_vec2 way = qn_v2_normalize(qn_v2_sub(aim, here));
    way = qn_v2_normalize(
        moved(way, qn_v2_left(way), 0.9F * qn_sin((float)(state->clock % 1000) / 40)));
    return (qn_input){.stick_x = (int16_t)(way.x * QN_STICK_FULL),
                      .stick_y = (int16_t)(-way.y * QN_STICK_FULL)};
}

/* With nothing else to do, it tours the city's corners. */
static qn_vec2 sightseeing(const qn_sim *sim) {
    const city_state *state = qn_sim_state(sim);
    const city_cache *cache = qn_sim_cache(sim);
    qn_vec2 bearing = qn_v2_from_angle((float)(state->clock / (25 * SECOND) % 5) * 2.5F);
    qn_vec2 place = moved(state->home, bearing, 20);
    place.x = qn_clampf(place.x, 0, (float)cache->map.width);
    place.y = qn_clampf(place.y, 0, (float)cache->map.height);
    return centre_of(city_road_near(&cache->map, place));
}

static errand errand_for(const qn_sim *sim, const vehicle *car) {
    const city_state *state = qn_sim_state(sim);
    const player_state *me = played(sim);
    errand job = {.to = me->guide.place, .pace = CRUISING_PACE, .stop = true};
    switch (me->guide.kind) {
    case GOAL_NONE:
        job.to = state->mission.running == NONE ? sightseeing(sim) : car->position;
        break;
    case GOAL_PASS:
        job.stop = false;
        break;
    case GOAL_FOLLOW:
        job.pace = qn_clampf(2 * (qn_v2_distance(car->position, job.to) - TAILING_DISTANCE), 0,
                             CRUISING_PACE);
        break;
    case GOAL_RAM:
        job = (errand){job.to, 2 * CRUISING_PACE, .reckless = is_within(car->position, job.to, 2)};
        break;
    default:
        break;
    }
    return job;
}

static qn_input work_controls(controls wanted) {
    qn_input input = {.stick_x = (int16_t)(-wanted.steer * QN_STICK_FULL)};
    input.held |= wanted.throttle > 0 ? QN_BIT(ACTION_UP) : 0;
    input.held |= wanted.throttle < 0 ? QN_BIT(ACTION_DOWN) : 0;
    input.held |= wanted.handbrake ? QN_BIT(ACTION_HANDBRAKE) : 0;
    return input;
}

static qn_input compete(const qn_sim *sim, autopilot_memory *pilot) {
    enum { STUCK_TICKS = 6 * SECOND, RESULTS_TICKS = 5 * SECOND };
    const city_state *state = qn_sim_state(sim);
    const player_state *me = played(sim);
    if (city_is_held(state, me) || me->vehicle == NONE) {
        *pilot = (autopilot_memory){.anchor = me->position};
        return contest_ticks(state) > RESULTS_TICKS ? press(state, ACTION_DOOR) : (qn_input){0};
    }
    const bool is_stuck = is_within(me->position, pilot->anchor, 1);
    pilot->anchor = is_stuck ? pilot->anchor : me->position;
    pilot->stranded_ticks = is_stuck ? pilot->stranded_ticks + 1 : 0;
    const vehicle *car = &state->vehicles[me->vehicle];
    qn_input input = work_controls(city_drive(sim, car, &pilot->driver, errand_for(sim, car)));
    input.held |= pilot->stranded_ticks > STUCK_TICKS ? QN_BIT(ACTION_RETRY) : 0;
    return input;
}

qn_input city_autopilot(const void *state, const qn_sim *sim, void *memory) {
    const city_state *s = state;
    autopilot_memory *pilot = memory;
    city_cache_of(sim); /* Brings it up to date for all that follows. */
    const player_state *me = played(sim);
    if (!me->is_in) {
        return (qn_input){0};
    }
    if (me->map_open) {
        return (qn_input){.held = qn_held(sim, ACTION_MAP) ? 0 : QN_BIT(ACTION_MAP)};
    }
    if (in_contest(s)) {
        return compete(sim, pilot);
    }
    if (!is_within(me->position, pilot->anchor, 2.5F)) {
        pilot->anchor = me->position;
        pilot->stranded_ticks = 0;
    }
    /* One that gets nowhere leaves its car and gives up, for a few seconds in each round. */
    pilot->stranded_ticks++;
    if (pilot->stranded_ticks % (STRANDED_TICKS + GIVING_UP_TICKS) > STRANDED_TICKS) {
        return me->vehicle == NONE ? (qn_input){.held = QN_BIT(ACTION_RETRY)}
                                   : press(s, ACTION_DOOR);
    }
    if (city_can_retry(s)) {
        return s->clock < me->banner.until ? (qn_input){0} : press(s, ACTION_RETRY);
    }
    bool fetching = me->guide.kind == GOAL_TAKE;
    bool almost_there = fetching && is_within(me->position, me->guide.place, 1.1F);
    if (me->vehicle == NONE) {
        bool walkable = fetching && is_within(me->position, me->guide.place, 4);
        return walk_to_car(sim,
                           walkable ? me->guide.place : nearest_car(city_look(sim), me->position));
    }
    const vehicle *car = &s->vehicles[me->vehicle];
    if (almost_there && car->id != me->guide.vehicle_id) {
        float forward = qn_v2_dot(car->velocity, car->heading);
        return forward > 0.3F ? work_controls((controls){.throttle = -1}) : press(s, ACTION_DOOR);
    }
    return work_controls(city_drive(sim, car, &pilot->driver, errand_for(sim, car)));
}
