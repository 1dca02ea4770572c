/* How a car answers its controls: the front wheels set a turning circle, and the tyres hold it
 * only as far as their grip allows. */
#include "city.h"

#define REVERSE_SPEED 1.4F
#define COASTING 0.9F /* Deceleration with no pedal down. */
#define HANDBRAKE_DRAG 2.0F
#define HANDBRAKE_GRIP 0.3F  /* The share of grip that locked rear wheels leave. */
#define WHEEL_SPEED 5.0F     /* Full locks a second. */
#define WHEELBASE_SHARE 0.7F /* Of the car's length. */

static float next_forward_speed(const vehicle *car, const car_kind *kind, float forward,
                                float traction) {
    float throttle = car->input.throttle;
    if (car->input.handbrake) {
        forward = qn_approach(forward, 0, HANDBRAKE_DRAG * TICK_SECONDS);
    }
    if (throttle * forward < 0) {
        return qn_approach(forward, 0, kind->braking * fabsf(throttle) * TICK_SECONDS);
    }
    float health = 1 - 0.25F * car->damage / WRECKED;
    float top = (throttle < 0 ? REVERSE_SPEED : kind->top_speed * health) * traction;
    if (throttle == 0 || fabsf(forward) > top) {
        return qn_approach(forward, 0, COASTING / (traction * traction) * TICK_SECONDS);
    }
    float pull = kind->acceleration * (1 - forward * forward / (top * top));
    return forward + throttle * pull * (car->input.handbrake ? 0.5F : 1) * TICK_SECONDS;
}

static void steer(vehicle *car, const car_kind *kind, float forward) {
    float lock = kind->steering / (1 + 0.55F * fabsf(forward));
    car->wheel =
        qn_approach(car->wheel, car->input.steer * lock, WHEEL_SPEED * lock * TICK_SECONDS);
    float curvature = qn_sin(car->wheel) / qn_cos(car->wheel) / (kind->length * WHEELBASE_SHARE);
    float wanted_spin = forward * curvature * (car->input.handbrake ? 1.7F : 1);
    car->spin = qn_lerp(car->spin, wanted_spin, car->input.handbrake ? 0.1F : 0.25F);
}

void city_move_vehicle(vehicle *car, const car_kind *kind, float traction) {
    const float fastest = 7; /* Less than a parapet and half a car in one tick. */
    qn_vec2 left = qn_v2_left(car->heading);
    float forward = qn_v2_dot(car->velocity, car->heading);
    float sideways = qn_v2_dot(car->velocity, left);
    bool wheels_locked = car->input.handbrake || (car->input.throttle < 0 && forward > 2.5F);

    float grip = kind->grip * traction * (car->input.handbrake ? HANDBRAKE_GRIP : 1);
    sideways = qn_approach(sideways, 0, grip * TICK_SECONDS);
    forward = next_forward_speed(car, kind, forward, traction);
    car->slip = fabsf(sideways) + (wheels_locked ? 0.3F * fabsf(forward) : 0);
    car->velocity = moved(qn_v2_scale(car->heading, forward), left, sideways);
    if (speed_of(car) > fastest) {
        car->velocity = qn_v2_scale(car->velocity, fastest / speed_of(car));
    }

    steer(car, kind, forward);
    car->previous = car->position;
    car->position = moved(car->position, car->velocity, TICK_SECONDS);
    car->heading = qn_v2_normalize(moved(car->heading, left, car->spin * TICK_SECONDS));
}
