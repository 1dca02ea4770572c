/* The functions that a mission can call. assets/story.lua builds the friendlier ones on them.
 * A "thing" is a place, {x = ..., y = ...}, or a car's id. */
#include "city.h"

#include <string.h>

#define FARTHEST ((float)MAX_CITY_SIDE)

enum { MAX_MISSION_CARS = 16 };
enum { SEARCH_COST = 2500, ROUTE_COST = 25000 }; /* In a script's instructions. */

static city *city_of(void *context) {
    return ((mission_context *)context)->city;
}

/* NULL if the car is gone. */
static vehicle *car_argument(qn_script_call *call, city *c, int32_t argument) {
    int32_t index = city_find_vehicle(c->state, qn_script_integer(call, argument, 0, INT32_MAX));
    return index == NONE ? NULL : &c->state->vehicles[index];
}

/* With no thing given, the player. */
static qn_vec2 thing_argument(qn_script_call *call, city *c, int32_t argument) {
    if (!qn_script_has(call, argument)) {
        return c->player->position;
    }
    if (!qn_script_is_table(call, argument)) {
        const vehicle *car = car_argument(call, c, argument);
        return car ? car->position : c->state->home;
    }
    qn_vec2 place;
    place.x = qn_script_number(call, qn_script_field(call, argument, "x"), 0, FARTHEST);
    place.y = qn_script_number(call, qn_script_field(call, argument, "y"), 0, FARTHEST);
    return place;
}

static void return_point(qn_script_call *call, qn_vec2 point) {
    qn_script_return_number(call, point.x);
    qn_script_return_number(call, point.y);
}

static void ignore(qn_script_call *call, void *context) {
    (void)call;
    (void)context;
}

static void street_at(qn_script_call *call, void *context) {
    qn_vec2 where;
    where.x = qn_script_number(call, 1, 0, 1);
    where.y = qn_script_number(call, 2, 0, 1);
    return_point(call, city_district_place(city_of(context), where));
}

static void position(qn_script_call *call, void *context) {
    return_point(call, thing_argument(call, city_of(context), 1));
}

static void is_near(qn_script_call *call, void *context) {
    city *c = city_of(context);
    qn_vec2 thing = thing_argument(call, c, 1);
    float radius = qn_script_has(call, 2) ? qn_script_number(call, 2, 0, FARTHEST) : MARKER_RADIUS;
    qn_script_return_flag(call, is_within(thing, thing_argument(call, c, 3), radius));
}

static void road_distance(qn_script_call *call, void *context) {
    city *c = city_of(context);
    qn_vec2 to = thing_argument(call, c, 1);
    qn_vec2 from = thing_argument(call, c, 2);
    double cost = qn_flow_cost(city_flow_to(c->cache, to), city_road_near(c->map, from));
    qn_script_return_number(call, isfinite(cost) ? (float)cost : qn_v2_distance(from, to));
}

static void seconds(qn_script_call *call, void *context) {
    qn_script_return_number(call, (float)city_of(context)->state->clock / SECOND);
}

static void stopped(qn_script_call *call, void *context) {
    qn_script_return_flag(call, city_player_speed(city_of(context)->player) < 0.6F);
}

static void player_car(qn_script_call *call, void *context) {
    const city *c = city_of(context);
    if (c->player->vehicle != NONE) {
        qn_script_return_number(call, (float)c->state->vehicles[c->player->vehicle].id);
    }
}

static void spawn_car(qn_script_call *call, void *context) {
    city *c = city_of(context);
    const char *name = qn_script_text(call, 1);
    int32_t kind = city_find_kind(c->state->kinds, c->state->kind_count, name);
    qn_vec2 place = thing_argument(call, c, 2);
    int32_t in_mission = 0;
    for (int32_t i = 0; i < MAX_VEHICLES; i++) {
        in_mission += c->state->vehicles[i].in_mission;
    }
    if (kind == NONE) {
        qn_script_refuse(call, "there is no car called '%s'", name);
        return;
    }
    qn_vec2 way = direction_vector((int32_t)city_road_direction(c->map, cell_under(place)));
    qn_vec2 kerb = moved(place, qn_v2_left(way), -ROAD_HALF_WIDTH - 0.04F);
    vehicle *car = in_mission < MAX_MISSION_CARS ? city_add_vehicle(c, kind, kerb, way) : NULL;
    if (!car) {
        qn_script_refuse(call, "past the limit of %d cars in a mission", MAX_MISSION_CARS);
        return;
    }
    car->in_mission = true;
    if (qn_script_has(call, 3)) {
        car->color = (uint32_t)qn_script_integer(call, 3, 0, 0xffffff);
    }
    qn_script_return_number(call, (float)car->id);
}

static void send_car(qn_script_call *call, void *context) {
    city *c = city_of(context);
    vehicle *car = car_argument(call, c, 1);
    qn_vec2 place = thing_argument(call, c, 2);
    float pace = qn_script_number(call, 3, 0, 7);
    if (car && car->driver != DRIVER_PLAYER && is_drivable(car)) {
        car->driver = DRIVER_SCRIPTED;
        car->goal = place;
        car->pace = pace;
    }
}

static void damage(qn_script_call *call, void *context) {
    const vehicle *car = car_argument(call, city_of(context), 1);
    qn_script_return_number(call, car && is_drivable(car) ? floorf(car->damage) : WRECKED);
}

static void set_damage(qn_script_call *call, void *context) {
    vehicle *car = car_argument(call, city_of(context), 1);
    float amount = qn_script_number(call, 2, 0, WRECKED);
    if (car) {
        city_damage_vehicle(city_of(context), car, amount - car->damage);
    }
}

static void wanted(qn_script_call *call, void *context) {
    qn_script_return_number(call, (float)city_of(context)->player->wanted.stars);
}

static void set_wanted(qn_script_call *call, void *context) {
    city_set_stars(city_of(context), qn_script_integer(call, 1, 0, MAX_STARS));
}

static void set_timer(qn_script_call *call, void *context) {
    city_state *state = city_of(context)->state;
    bool on = qn_script_has(call, 1);
    float seconds = on ? qn_script_number(call, 1, 0, 3600) : 0;
    state->mission.deadline = on ? state->clock + (int32_t)(seconds * SECOND) : 0;
}

static void set_meter(qn_script_call *call, void *context) {
    mission_state *mission = &city_of(context)->state->mission;
    bool on = qn_script_has(call, 1);
    city_copy_text(mission->meter_label, NAME_BYTES,
                   on ? city_text_argument(call, 1, NAME_BYTES) : "");
    mission->meter = on ? qn_clampf(qn_script_number(call, 2, -FARTHEST, FARTHEST), 0, 1) : 0;
}

static void set_goal(qn_script_call *call, void *context) {
    city *c = city_of(context);
    const char *name = qn_script_text(call, 1);
    goal aim = {.place = thing_argument(call, c, 2)};
    while (city_goals[aim.kind] && strcmp(city_goals[aim.kind], name) != 0) {
        aim.kind++;
    }
    if (!city_goals[aim.kind]) {
        qn_script_refuse(call, "argument 1 must be none, pass, stop, take, follow, ram or escape");
        return;
    }
    if (qn_script_has(call, 2) && !qn_script_is_table(call, 2)) {
        aim.vehicle_id = qn_script_integer(call, 2, 0, INT32_MAX);
    }
    c->state->mission.goal = aim;
    city_copy_text(c->state->mission.task, LINE_BYTES,
                   qn_script_has(call, 3) ? city_text_argument(call, 3, LINE_BYTES) : "");
}

static void show_speech(qn_script_call *call, void *context) {
    city *c = city_of(context);
    const char *speaker = city_text_argument(call, 1, NAME_BYTES);
    const char *words = qn_script_text(call, 2);
    int32_t ticks = (int32_t)(qn_script_number(call, 3, 0, 3600) * SECOND);
    city_caption(c, &c->state->speech, speaker, "", ticks);
    size_t size = strlen(words) + 1;
    memcpy(qn_sim_block_resize(c->sim, BLOCK_SPEECH, size), words, size);
    qn_sim_play(c->sim, SOUND_MESSAGE);
}

static void hint(qn_script_call *call, void *context) {
    city_hint(city_of(context), "%s", city_text_argument(call, 1, LINE_BYTES));
    qn_sim_play(city_of(context)->sim, SOUND_PICKUP);
}

static void pay(qn_script_call *call, void *context) {
    city_add_cash(city_of(context), qn_script_integer(call, 1, -1000000, 1000000));
}

static void fail(qn_script_call *call, void *context) {
    const char *reason = qn_script_has(call, 1) ? city_text_argument(call, 1, LINE_BYTES) : "";
    mission_context *mission = context;
    mission->has_failed = true;
    city_copy_text(mission->failure, LINE_BYTES, reason);
    qn_script_finish(call);
}

qn_script_desc city_mission_calls(mission_context *context) {
    static const qn_script_function functions[] = {
        {"car", ignore}, /* The declarations have been read already. */
        {"mission", ignore},
        {"street_at", street_at, SEARCH_COST},
        {"position", position},
        {"near", is_near},
        {"road_distance", road_distance, ROUTE_COST},
        {"clock", seconds},
        {"stopped", stopped},
        {"player_car", player_car},
        {"spawn_car", spawn_car},
        {"send_car", send_car},
        {"damage", damage},
        {"set_damage", set_damage, SEARCH_COST},
        {"wanted", wanted},
        {"set_wanted", set_wanted},
        {"set_timer", set_timer},
        {"set_meter", set_meter},
        {"set_goal", set_goal},
        {"show_speech", show_speech},
        {"hint", hint},
        {"pay", pay},
        {"fail", fail},
    };
    return (qn_script_desc){.functions = QN_TABLE(functions), .context = context};
}
