/* A computer at the wheel, for the police, for missions and for the autopilot. It aims at a point
 * a little way along its route and brakes in time for the next bend. */
#include "city.h"

#define BEND_SPEED 1.15F
#define PLANNED_BRAKING 3.2F
#define GENTLE_PACE 1.8F /* Up to this a driver prefers the right lane; above it, the crown. */
#define FAR_AWAY 100.0F

enum { CELLS_AHEAD = 7, STALL_TICKS = 35, REVERSE_TICKS = 42, YIELD_TICKS = 70 };

typedef struct {
    qn_vec2 aim;
    float speed;
} course;

static float approach_speed(float final_speed, float distance) {
    return sqrtf(final_speed * final_speed + 2 * PLANNED_BRAKING * qn_maxf(distance, 0));
}

static float nearer_obstacle(float nearest, qn_vec2 from, qn_vec2 way, qn_vec2 obstacle,
                             qn_vec2 obstacle_heading) {
    qn_vec2 offset = qn_v2_sub(obstacle, from);
    float ahead = qn_v2_dot(way, offset);
    float breadth = 0.15F + 0.14F * fabsf(qn_v2_cross(way, obstacle_heading));
    bool in_the_way = ahead > 0.2F && fabsf(qn_v2_cross(way, offset)) < breadth;
    return in_the_way ? qn_minf(nearest, ahead) : nearest;
}

/* The distance to the first car on a line, looking about two cells ahead. */
static float clear_distance(const qn_sim *sim, const vehicle *self, qn_vec2 from, qn_vec2 way) {
    city_view view = city_look(sim);
    int32_t nearby[MAX_NEARBY];
    int32_t count = city_cars_near(qn_sim_cache(sim), moved(from, way, 1), nearby);
    float nearest = FAR_AWAY;
    for (int32_t i = 0; i < count; i++) {
        const street_car *other = &view.cars[nearby[i]];
        nearest = nearer_obstacle(nearest, from, way, other->position, other->heading);
    }
    for (int32_t i = 0; i < MAX_VEHICLES; i++) {
        const vehicle *other = &view.state->vehicles[i];
        if (other != self && exists(other) && is_within(other->position, from, 2.5F)) {
            nearest = nearer_obstacle(nearest, from, way, other->position, other->heading);
        }
    }
    return nearest;
}

/* How far left of the crown of the road to drive: the favourite line, unless one is clearer. */
static float choose_line(const qn_sim *sim, const vehicle *car, qn_vec2 crown, qn_vec2 way,
                         float pace) {
    const float far_enough = 2;
    const float lane = LANE_OFFSET + 0.04F;
    const float gentle[] = {-LANE_OFFSET, 0, lane};
    const float hasty[] = {0, -lane, lane};
    const float *lines = pace <= GENTLE_PACE ? gentle : hasty;
    float best = 0;
    float clearest = 0;
    for (int32_t i = 0; i < QN_COUNT(gentle) && clearest < far_enough; i++) {
        float clear = clear_distance(
            sim, car, moved(moved(crown, way, -0.4F), qn_v2_left(way), lines[i]), way);
        if (clear > clearest + 0.3F || i == 0) {
            clearest = clear;
            best = lines[i];
        }
    }
    return best;
}

static course follow_roads(const qn_sim *sim, const vehicle *car, errand job) {
    city_cache *cache = qn_sim_cache(sim);
    qn_flow *flow = city_flow_to(cache, job.to);
    qn_cell cell = city_road_near(&cache->map, car->position);
    qn_vec2 points[CELLS_AHEAD];
    for (int32_t i = 0; i < CELLS_AHEAD; i++) {
        points[i] = centre_of(cell);
        cell = qn_flow_next(flow, cell);
    }
    qn_vec2 way = qn_v2_sub(points[1], points[0]);
    if (qn_v2_length(way) == 0) {
        return (course){job.to, BEND_SPEED};
    }
    float along = qn_v2_dot(qn_v2_sub(car->position, points[0]), way);
    float reach = qn_clampf(along + 0.42F + 0.17F * speed_of(car), 0.2F, 2);
    course plan = {reach < 1 ? qn_v2_lerp(points[0], points[1], reach)
                             : qn_v2_lerp(points[1], points[2], reach - 1),
                   job.pace};
    for (int32_t i = 1; i + 1 < CELLS_AHEAD; i++) {
        if (qn_v2_dot(qn_v2_sub(points[i + 1], points[i]), way) < 0.5F) {
            plan.speed = qn_minf(plan.speed, approach_speed(BEND_SPEED, (float)i - along - 0.7F));
            break;
        }
    }
    float line = choose_line(sim, car, moved(points[0], way, along), way, job.pace);
    plan.aim = moved(plan.aim, qn_v2_left(way), line);
    return plan;
}

static course plan_course(const qn_sim *sim, const vehicle *car, errand job) {
    const city_cache *cache = qn_sim_cache(sim);
    float distance = qn_v2_distance(car->position, job.to);
    bool direct =
        distance < (job.reckless ? 2.2F : 1.1F) && city_can_see(&cache->map, car->position, job.to);
    course plan = direct ? (course){job.to, job.pace} : follow_roads(sim, car, job);
    if (job.stop) {
        plan.speed = qn_minf(plan.speed, approach_speed(0, (distance - 0.35F) * 0.7F));
    }
    return plan;
}

/* A careful driver waits for the way to clear, though not for long. */
static float yield_speed(const qn_sim *sim, const vehicle *car, driver_memory *memory) {
    float clear = clear_distance(sim, car, car->position, car->heading);
    memory->yield_ticks = clear < 0.8F ? memory->yield_ticks + 1 : 0;
    return approach_speed(memory->yield_ticks > YIELD_TICKS ? 0.7F : 0, clear - 0.55F);
}

static bool faces_water(const qn_sim *sim, const vehicle *car, float forward) {
    const city_cache *cache = qn_sim_cache(sim);
    float reach = (forward < 0 ? -0.2F : 0.2F) + 0.15F * forward;
    return map_at(&cache->map, cell_under(moved(car->position, car->heading, reach))).kind ==
           CELL_WATER;
}

controls city_drive(const qn_sim *sim, const vehicle *car, driver_memory *memory, errand job) {
    course plan = plan_course(sim, car, job);
    qn_vec2 to_aim = qn_v2_sub(plan.aim, car->position);
    float turn = qn_atan2(qn_v2_cross(car->heading, to_aim), qn_v2_dot(car->heading, to_aim));
    float forward = qn_v2_dot(car->velocity, car->heading);
    float speed = qn_minf(plan.speed, qn_maxf(0.9F, 6 - 9 * fabsf(turn)));
    speed = job.reckless ? speed : qn_minf(speed, yield_speed(sim, car, memory));

    bool stalled = speed > 0.3F && fabsf(forward) < 0.15F;
    memory->stalled_ticks = stalled ? memory->stalled_ticks + 1 : 0;
    if (faces_water(sim, car, forward)) {
        memory->reverse_ticks = forward < 0 ? 0 : REVERSE_TICKS;
    } else if (memory->stalled_ticks > STALL_TICKS) {
        /* Backing off by a different length each time keeps it from repeating a mistake. */
        *memory = (driver_memory){.reverse_ticks =
                                      REVERSE_TICKS + qn_sim_level_ticks(sim) % REVERSE_TICKS,
                                  .yield_ticks = YIELD_TICKS};
    }
    float steer = qn_clampf(turn * 3 - car->spin * 0.12F, -1, 1);
    if (memory->reverse_ticks > 0) {
        memory->reverse_ticks--;
        return (controls){.throttle = -1, .steer = forward > 0 ? steer : -steer};
    }
    if (speed < 0.05F && fabsf(forward) < 0.2F) {
        return (controls){.handbrake = true};
    }
    float throttle = forward < speed ? 1 : 0;
    return (controls){.throttle = forward > speed + 0.12F ? -1 : throttle, .steer = steer};
}
