/* The player: on foot, at the wheel, and after being arrested or drowned. */
#include "city.h"

#include <stdio.h>

#define RUN_SPEED 1.05F
#define PLAYER_RADIUS 0.045F

enum { FATE_TICKS = 3 * SECOND, KNOCKED_DOWN_TICKS = SECOND, STEP_TICKS = 15, FINE = 150 };

float city_player_speed(const player_state *player) {
    return qn_v2_distance(player->position, player->previous) / TICK_SECONDS;
}

void city_add_cash(city *c, int32_t amount) {
    enum { RICHEST = 9999999 };
    int32_t cash = qn_sim_progress(c->sim, PROGRESS_CASH) + amount;
    qn_sim_set_progress(c->sim, PROGRESS_CASH, qn_clamp(cash, 0, RICHEST));
}

static bool is_dry(const city *c, qn_vec2 point) {
    return map_at(c->map, cell_under(point)).kind != CELL_WATER;
}

void city_leave_car(city *c) {
    player_state *player = c->player;
    if (player->vehicle == NONE) {
        return;
    }
    vehicle *car = &c->state->vehicles[player->vehicle];
    qn_vec2 door = moved(car->position, qn_v2_left(car->heading), 0.17F);
    player->position = is_dry(c, door) ? door : car->position;
    player->previous = player->position;
    player->down_ticks = speed_of(car) > 2 ? KNOCKED_DOWN_TICKS : 0;
    player->vehicle = NONE;
    car->driver = DRIVER_NOBODY;
}

static void take_wheel(city *c, vehicle *car) {
    car->driver = DRIVER_PLAYER;
    c->player->vehicle = (int32_t)(car - c->state->vehicles);
    c->player->position = car->position;
    c->player->previous = car->position;
}

void city_put_player(city *c, qn_vec2 place, bool in_car) {
    player_state *player = c->player;
    city_leave_car(c);
    player->position = player->previous = place;
    player->facing = direction_vector(NORTH);
    player->down_ticks = player->fate_ticks = 0;
    player->fate = FATE_NONE;
    qn_vec2 way = direction_vector((int32_t)city_road_direction(c->map, cell_under(place)));
    vehicle *car = in_car ? city_add_vehicle(c, 0, place, way) : NULL;
    if (car) {
        take_wheel(c, car);
    }
    city_camera_reset(c);
}

/* The mission's car or else the nearest within reach, taken out of traffic if need be; or NULL. */
static vehicle *car_in_reach(city *c) {
    qn_vec2 here = c->player->position;
    float nearest = DOOR_REACH;
    vehicle *found = NULL;
    for (int32_t i = 0; i < MAX_VEHICLES; i++) {
        vehicle *car = &c->state->vehicles[i];
        float distance = qn_v2_distance(car->position, here);
        if (car->id == c->state->mission.goal.vehicle_id && distance < DOOR_REACH) {
            distance = 0;
        }
        if (is_drivable(car) && car->driver != DRIVER_PLAYER && distance < nearest) {
            nearest = distance;
            found = car;
        }
    }
    int32_t nearby[MAX_NEARBY];
    int32_t count = city_cars_near(c->cache, here, nearby);
    int32_t in_traffic = NONE;
    for (int32_t i = 0; i < count; i++) {
        float distance = qn_v2_distance(c->cars[nearby[i]].position, here);
        if (distance < nearest) {
            nearest = distance;
            in_traffic = nearby[i];
        }
    }
    return in_traffic == NONE ? found : city_loosen_car(c, in_traffic);
}

static void enter_car(city *c) {
    vehicle *car = car_in_reach(c);
    if (!car) {
        return;
    }
    const car_kind *kind = &c->state->kinds[car->kind];
    if (car->driver != DRIVER_NOBODY) {
        city_eject_driver(c, moved(car->position, qn_v2_left(car->heading), -0.2F));
        city_commit_crime(c, kind->body == BODY_POLICE ? CRIME_AGAINST_POLICE : CRIME_THEFT);
    }
    if (car->id == c->state->mission.goal.vehicle_id) { /* The job goes with its car. */
        c->state->mission.player = number_of(c->state, c->player);
    }
    take_wheel(c, car);
    city_play(c, SOUND_DOOR);
}

/* Right and up, from the keys or else the stick. */
static qn_vec2 read_direction(const qn_sim *sim) {
    const qn_input *input = qn_sim_input(sim);
    if (input->stick_x != 0 || input->stick_y != 0) {
        return qn_v2_scale(qn_v2(input->stick_x, (float)-input->stick_y), 1.0F / QN_STICK_FULL);
    }
    return qn_v2((float)qn_held_axis(sim, ACTION_LEFT, ACTION_RIGHT),
                 (float)qn_held_axis(sim, ACTION_DOWN, ACTION_UP));
}

static void bump_into(city *c, const vehicle *car) {
    player_state *player = c->player;
    const car_kind *kind = &c->state->kinds[car->kind];
    float spine = (kind->length - kind->width) / 2;
    float along = qn_v2_dot(qn_v2_sub(player->position, car->position), car->heading);
    qn_vec2 nearest = moved(car->position, car->heading, qn_clampf(along, -spine, spine));
    qn_vec2 away = qn_v2_sub(player->position, nearest);
    float depth = kind->width / 2 + PLAYER_RADIUS - qn_v2_length(away);
    if (depth > 0) {
        player->position = moved(player->position, qn_v2_normalize(away), depth);
        if (qn_v2_dot(car->velocity, qn_v2_normalize(away)) > 1.3F && player->down_ticks == 0) {
            player->down_ticks = KNOCKED_DOWN_TICKS;
            city_play(c, SOUND_THUD);
        }
    }
}

static void bump_into_cars(city *c) {
    int32_t nearby[MAX_NEARBY];
    int32_t count = city_cars_near(c->cache, c->player->position, nearby);
    for (int32_t i = 0; i < count; i++) {
        vehicle car = city_as_vehicle(&c->cars[nearby[i]]);
        bump_into(c, &car);
    }
    for (int32_t i = 0; i < MAX_VEHICLES; i++) {
        if (exists(&c->state->vehicles[i])) {
            bump_into(c, &c->state->vehicles[i]);
        }
    }
}

static void sound_footsteps(city *c, float pace) {
    int32_t clock = c->state->clock;
    if (clock % STEP_TICKS == 0) {
        bool is_left_foot = clock / STEP_TICKS % 2;
        city_hear(c,
                  (qn_sound_event){SOUND_STEP, .volume = pace, .pitch = is_left_foot ? 1 : 0.88F});
    }
}

static void walk(city *c) {
    player_state *player = c->player;
    qn_vec2 way = read_direction(c->sim);
    float push = qn_minf(qn_v2_length(way), 1);
    if (player->down_ticks > 0) {
        player->down_ticks--;
    } else if (push > 0) {
        player->facing = qn_v2_normalize(way);
        player->position = moved(player->position, player->facing, push * RUN_SPEED * TICK_SECONDS);
        sound_footsteps(c, push);
    }
    bump_into_cars(c);
    qn_vec2 next =
        qn_v2_add(player->position, city_push_out(c->map, player->position, PLAYER_RADIUS));
    /* Nobody steps off a quay, but one may walk along it. */
    next.x = is_dry(c, qn_v2(next.x, player->previous.y)) ? next.x : player->previous.x;
    next.y = is_dry(c, next) ? next.y : player->previous.y;
    player->position = next;
    if (!is_dry(c, next)) {
        city_doom_player(c, FATE_DROWNED);
    } else if (qn_pressed(c->sim, ACTION_DOOR) && player->down_ticks == 0) {
        enter_car(c);
    }
}

static void make_car_sounds(city *c, const vehicle *car) {
    enum { GEARS = 4, ENGINE_KEY = 1000, TYRES_KEY };
    const car_kind *kind = &c->state->kinds[car->kind];
    float gear = speed_of(car) / kind->top_speed * GEARS;
    float revs = 0.75F + 0.2F * gear + 0.55F * fmodf(gear, 1);
    city_hear(c,
              (qn_sound_event){SOUND_ENGINE, ENGINE_KEY, 0.45F + 0.25F * fabsf(car->input.throttle),
                               revs / sqrtf(kind->mass)});
    if (car->slip > 0.3F) {
        city_hear(c, (qn_sound_event){SOUND_TYRES, TYRES_KEY, qn_minf(car->slip * 0.6F, 0.8F)});
    }
    qn_sim_loop(c->sim, SOUND_RADIO);
}

static void use_horn(city *c, const vehicle *car) {
    if (qn_pressed(c->sim, ACTION_HORN)) {
        EACH_SEATED(other, c->state) {
            city to = city_for(c, other);
            if (is_within(other->position, car->position, 6)) {
                city_play(&to, SOUND_HORN);
            }
        }
        city_scare_people(c, moved(car->position, car->heading, 0.4F), 1);
    }
}

/* With the wheel let go, a car that nearly points along a road straightens up by itself. */
static float straighten(const city *c, const vehicle *car) {
    const float widest_error = 0.33F;
    if (!qn_setting_bool(qn_sim_settings(c->sim), SETTING_STEERING_HELP) ||
        !is_road(c->map, cell_under(car->position)) ||
        qn_v2_dot(car->velocity, car->heading) < 0.5F) {
        return 0;
    }
    for (int32_t way = 0; way < DIRECTIONS; way++) {
        float error = qn_v2_cross(car->heading, direction_vector(way));
        if (qn_v2_dot(car->heading, direction_vector(way)) > 0 && fabsf(error) < widest_error) {
            return qn_clampf(2.5F * error - 0.15F * car->spin, -1, 1);
        }
    }
    return 0;
}

static void drive(city *c, vehicle *car) {
    car->input = (controls){.throttle = (float)qn_held_axis(c->sim, ACTION_DOWN, ACTION_UP),
                            .steer = -qn_clampf(read_direction(c->sim).x, -1, 1),
                            .handbrake = qn_held(c->sim, ACTION_HANDBRAKE)};
    if (car->input.steer == 0 && !car->input.handbrake) {
        car->input.steer = straighten(c, car);
    }
    if (in_contest(c->state)) { /* Nobody gets out, and a lost car is replaced. */
        car->input = city_is_held(c->state, c->player) ? (controls){.handbrake = true} : car->input;
        make_car_sounds(c, car);
        use_horn(c, car);
    } else if (car->sunk > 0) {
        city_doom_player(c, FATE_DROWNED);
    } else if (qn_pressed(c->sim, ACTION_DOOR) || (car->damage == WRECKED && speed_of(car) < 1)) {
        city_leave_car(c);
        city_play(c, SOUND_DOOR);
    } else {
        make_car_sounds(c, car);
        use_horn(c, car);
    }
}

void city_doom_player(city *c, player_fate fate) {
    player_state *player = c->player;
    if (player->fate != FATE_NONE) {
        return;
    }
    player->fate = (int32_t)fate;
    player->fate_ticks = FATE_TICKS;
    qn_sim_die(c->sim);
    if (number_of(c->state, player) == c->state->mission.player) {
        city_fail_mission(c, NULL);
    }
    city_set_stars(c, 0);
    city_add_cash(c, -FINE);
    city_play(c, SOUND_FAILED);
    bool is_busted = fate == FATE_BUSTED;
    char bill[NAME_BYTES];
    snprintf(bill, sizeof bill, "%s costs $%d.", is_busted ? "Bail" : "The lifeboat", FINE);
    city_banner(c, is_busted ? "BUSTED" : "SUNK", bill, is_busted ? INK_BUSTED : 0x6fd6e8);
}

void city_send_home(city *c) {
    qn_vec2 home = c->state->home;
    city_put_player(c, home, false);
    for (int32_t i = 0; i < MAX_VEHICLES; i++) {
        vehicle *car = &c->state->vehicles[i];
        if (exists(car) && car->driver != DRIVER_PLAYER && is_within(car->position, home, 0.6F)) {
            city_remove_vehicle(c, car);
        }
    }
    qn_vec2 to_road = qn_v2_sub(centre_of(city_road_near(c->map, home)), home);
    qn_vec2 way = qn_v2_length(to_road) > 0 ? qn_v2_normalize(to_road) : direction_vector(NORTH);
    vehicle *own = city_add_vehicle(c, 0, moved(home, qn_v2_left(way), -0.25F), way);
    if (own) {
        own->color = c->state->kinds[0].colors[0];
    }
}

void city_player_tick(city *c) {
    player_state *player = c->player;
    vehicle *car = player->vehicle == NONE ? NULL : &c->state->vehicles[player->vehicle];
    player->previous = player->position;
    if (player->fate != FATE_NONE) {
        if (car) {
            car->input = (controls){.handbrake = true};
        }
        if (--player->fate_ticks == 0) {
            city_send_home(c);
        }
    } else if (car) {
        drive(c, car);
    } else {
        walk(c);
    }
}
