/* How street cars move along the spots that they hold, and get round what is in their way. */
#include "city.h"

#define CRUISE 1.15F
#define CORNERING 0.7F
#define SQUEEZING 0.4F
#define ACCELERATION 1.6F
#define BRAKING 2.2F
#define SHORTEST_STEP (2 * LANE_OFFSET)
#define HALF_WHEELBASE 0.1F

enum { RETRY_TICKS = 4, HONK_TICKS = 70 };

/* Tells the cars behind an obstacle how far off it is and which side to pass it on. */
static void warn_of(city *c, qn_vec2 centre, qn_vec2 half_length, float radius, int16_t patience) {
    const float sight = 1.2F;
    const float own_half_width = 0.09F;
    const float own_half_length = 0.3F;
    int32_t nearby[MAX_NEARBY];
    int32_t count = city_cars_near(c->cache, centre, nearby);
    for (int32_t i = 0; i < count; i++) {
        street_car *car = &c->cars[nearby[i]];
        qn_vec2 offset = qn_v2_sub(centre, car->position);
        qn_vec2 way = car->swerve == 0 ? car->heading : car->course;
        float ahead = qn_v2_dot(way, offset);
        float aside = qn_v2_cross(way, offset) + car->swerve;
        float across = fabsf(qn_v2_cross(way, half_length)) + radius + own_half_width;
        float gap = ahead - fabsf(qn_v2_dot(way, half_length)) - radius - own_half_length;
        float behind = car->swerve == 0 ? 0 : -own_half_length;
        if (car->mode == CAR_DRIVING && ahead > behind && ahead < sight && fabsf(aside) < across &&
            (car->patience == 0 || gap < car->gap)) {
            car->gap = gap;
            car->patience = patience;
            car->dodge = qn_clampf(aside > own_half_width ? aside - across : aside + across,
                                   -LANE_OFFSET, LANE_OFFSET);
        }
    }
}

static void warn_of_obstacles(city *c) {
    const city_state *state = c->state;
    for (int32_t i = 0; i < MAX_VEHICLES; i++) {
        const vehicle *car = &state->vehicles[i];
        if (exists(car) && car->sunk == 0) {
            const car_kind *kind = &state->kinds[car->kind];
            qn_vec2 spine = qn_v2_scale(car->heading, (kind->length - kind->width) / 2);
            warn_of(c, car->position, spine, kind->width / 2,
                    car->driver == DRIVER_NOBODY ? SECOND : 4 * SECOND);
        }
    }
    EACH_SEATED(player, state) {
        if (player->vehicle == NONE) {
            warn_of(c, player->position, qn_v2(0, 0), 0.04F, 4 * SECOND);
        }
    }
}

static float stopping_speed(float distance) {
    return sqrtf(2 * BRAKING * qn_maxf(distance, 0));
}

/* A car waits behind an obstacle for a while, then edges past it. Returns the speed allowed. */
static float mind_obstacle(city *c, street_car *car) {
    const float swerve_step = 0.006F;
    if (car->patience == 0) {
        car->blocked_ticks = 0;
        car->swerve = qn_approach(car->swerve, 0, car->speed * swerve_step);
        return CRUISE;
    }
    bool passing = car->blocked_ticks >= car->patience;
    car->patience = 0;
    if (passing) {
        car->swerve =
            qn_approach(car->swerve, car->dodge, qn_maxf(car->speed, 0.1F) * 2 * swerve_step);
        return SQUEEZING;
    }
    if (car->speed < SQUEEZING / 2 && ++car->blocked_ticks == HONK_TICKS) {
        float pitch = 0.8F + 0.1F * (float)(car->color % 5);
        city_sound(c, (qn_sound_event){SOUND_HORN, .volume = 0.5F, .pitch = pitch}, car->position);
    }
    return stopping_speed(car->gap);
}

static void begin_step(const city *c, street_car *car) {
    qn_vec2 from = car->target;
    car->target = city_spot_point(c->map, city_next_spot(car->at, car->route & 1));
    car->remaining = qn_v2_distance(from, car->target);
    car->course = qn_v2_normalize(qn_v2_sub(car->target, from));
}

static void advance(city *c, street_car *car, float distance) {
    while (car->steps > 0 && distance >= car->remaining) {
        distance -= car->remaining;
        *owner_of(c->cache, car->at) = 0;
        car->at = city_next_spot(car->at, car->route & 1);
        car->route >>= 1;
        car->remaining = 0;
        if (--car->steps > 0) {
            begin_step(c, car);
        }
    }
    car->remaining -= car->steps > 0 ? distance : 0;
}

/* The front axle eases after a point on the lane and the rear one trails it, which rounds every
 * corner and swerve as steering would. */
static void follow_lane(street_car *car) {
    const float easing = 0.11F;
    const float fastest = 1.5F * CRUISE * TICK_SECONDS;
    qn_vec2 on_lane = moved(car->target, car->course, -car->remaining);
    qn_vec2 aim = moved(on_lane, qn_v2_left(car->course), car->swerve);
    qn_vec2 front = moved(car->position, car->heading, HALF_WHEELBASE);
    qn_vec2 rear = moved(car->position, car->heading, -HALF_WHEELBASE);
    qn_vec2 pull = qn_v2_sub(aim, front);
    float distance = qn_v2_length(pull);
    if (distance > 0.002F) {
        front = moved(front, pull, qn_minf(easing, fastest / distance));
        car->heading = qn_v2_normalize(qn_v2_sub(front, rear));
        car->position = moved(front, car->heading, -HALF_WHEELBASE);
    }
}

static float room_ahead(const street_car *car) {
    return car->steps == 0 ? 0 : car->remaining + (float)(car->steps - 1) * SHORTEST_STEP;
}

static void drive(city *c, street_car *car, bool may_reserve) {
    float braking_distance = car->speed * car->speed / (2 * BRAKING);
    if (may_reserve && room_ahead(car) < braking_distance + SHORTEST_STEP / 2) {
        bool was_waiting = car->steps == 0;
        city_reserve_ahead(c, car);
        if (was_waiting && car->steps > 0) {
            begin_step(c, car);
        }
    }
    float limit = qn_minf(mind_obstacle(c, car), stopping_speed(room_ahead(car)));
    if (qn_v2_dot(car->course, car->heading) < 0.9F) {
        limit = qn_minf(limit, qn_maxf(CORNERING, car->speed - BRAKING * TICK_SECONDS));
    }
    car->speed = qn_minf(limit, car->speed + ACCELERATION * TICK_SECONDS);
    car->still_ticks = car->speed > 0 ? 0 : car->still_ticks + 1;
    car->previous = car->position;
    advance(c, car, car->speed * TICK_SECONDS);
    follow_lane(car);
}

void city_traffic_tick(city *c) {
    warn_of_obstacles(c);
    int32_t longest_wait = c->state->longest_wait;
    for (int32_t i = 0; i < c->car_count; i++) {
        street_car *car = &c->cars[i];
        if (car->mode == CAR_DRIVING) {
            drive(c, car, (c->state->clock + i) % RETRY_TICKS == 0);
            longest_wait = qn_max(longest_wait, car->still_ticks);
        }
    }
    c->state->longest_wait = longest_wait;
}
