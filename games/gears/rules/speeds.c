/* The trains: the ratios to show, the strength for each motor, and those that cannot turn. Nothing
 * here moves a gear, since teeth do that. */
#include "machine.h"

/* Force spreads along a train only so fast in the solver, so a long one is started gently and has
 * easier bearings. */
static const double SPIN_UP_SECONDS = 0.2;
static const double SPIN_UP_SECONDS_PER_GEAR = 0.09;
static const float LONE_DRAG = 1.2F;
static const double LEAST_RPM = 10; /* A slower motor is made as strong as one of this speed. */

void gears_mark_train(gears_state *state, int32_t gear, uint32_t flag) {
    for (int32_t i = 0; i < state->count; i++) {
        state->bodies[i].flags |= state->bodies[i].train == state->bodies[gear].train ? flag : 0;
    }
}

static void join(gears_state *state, int32_t first, int32_t second) {
    int32_t kept = qn_min(state->bodies[first].train, state->bodies[second].train);
    int32_t dropped = qn_max(state->bodies[first].train, state->bodies[second].train);
    for (int32_t i = 0; i < state->count; i++) {
        if (state->bodies[i].train == dropped) {
            state->bodies[i].train = kept;
        }
    }
}

/* A loose gear is pushed aside, so it passes no motion on. */
static bool drives(const qn_cog *cogs, qn_cog_link link) {
    return cogs[link.first].mount != QN_COG_LOOSE && cogs[link.second].mount != QN_COG_LOOSE;
}

static void find_trains(gears_state *state, const qn_cog *cogs, const qn_cog_links *links) {
    for (int32_t i = 0; i < state->count; i++) {
        state->bodies[i].train = i;
        state->bodies[i].ratio = 0;
        state->bodies[i].torque = 0;
        state->bodies[i].flags &= ~(uint32_t)GEARS_BLOCKED;
    }
    for (int32_t i = 0; i < links->count; i++) {
        if (drives(cogs, links->items[i])) {
            join(state, links->items[i].first, links->items[i].second);
        }
    }
    for (int32_t i = 0; i < state->count; i++) {
        if (state->bodies[i].parent >= 0) {
            join(state, i, state->bodies[i].parent);
        }
    }
}

static void set_drags(gears_state *state) {
    int32_t sizes[GEARS_MAX] = {0};
    for (int32_t i = 0; i < state->count; i++) {
        sizes[state->bodies[i].train]++;
    }
    for (int32_t i = 0; i < state->count; i++) {
        gears_body *body = &state->bodies[i];
        body->train_size = sizes[body->train];
        body->drag = 2 * LONE_DRAG / (float)(1 + body->train_size);
    }
}

/* How far a gear's weight moves for a radian of its motor: a planet's, or a rack's on its rail. */
static double load_arm(const gears_state *state, const qn_cog *cogs, int32_t index) {
    const gears_body *body = &state->bodies[index];
    if (qn_cog_is_rack(&cogs[index])) {
        return fabs(body->ratio * qn_sin_precise(cogs[index].pose.angle)) *
               qn_cog_half_length(&cogs[index]) / (COG_TURN / 2);
    }
    if (cogs[index].mount != QN_COG_CARRIED || body->parent < 0) {
        return 0;
    }
    return fabs(state->bodies[body->parent].ratio) *
           qn_cog_distance(&cogs[index], &cogs[body->parent]);
}

/* Sizes a motor to bring its train, as it feels the train's inertia, up to speed in good time. */
static void fit_motor(gears_state *state, const qn_cog *cogs, const qn_cog_speed *speeds,
                      int32_t motor) {
    const double rpm = cogs[motor].rpm;
    gears_body *bodies = state->bodies;
    bool blocked = (bodies[motor].flags & GEARS_BLOCKED) != 0;
    double inertia = 0;
    for (int32_t i = 0; i < state->count; i++) {
        if (bodies[i].train == bodies[motor].train) {
            double ratio = blocked || rpm == 0 ? 0 : speeds[i].rpm / rpm;
            double reach = qn_cog_radius(&cogs[i]) * (i == motor ? 1 : ratio);
            inertia += reach * reach; /* Every gear has a mass of 1. */
            bodies[i].ratio = bodies[i].ratio == 0 ? ratio : bodies[i].ratio;
        }
    }
    bodies[motor].load_arm = 0;
    for (int32_t i = 0; i < state->count; i++) {
        if (bodies[i].train == bodies[motor].train) {
            bodies[motor].load_arm += (float)load_arm(state, cogs, i);
        }
    }
    double seconds = SPIN_UP_SECONDS + SPIN_UP_SECONDS_PER_GEAR * bodies[motor].train_size;
    double speed = fmax(fabs(rpm), LEAST_RPM) * QN_TAU / 60;
    bodies[motor].torque = (float)(inertia * speed * (1 / seconds + bodies[motor].drag));
}

void gears_work_out_speeds(gears_state *state, const qn_cog *cogs, const qn_cog_links *links) {
    int32_t holders[GEARS_MAX] = {0};
    qn_cog_speed speeds[GEARS_MAX];
    find_trains(state, cogs, links);
    set_drags(state);
    for (int32_t i = 0; i < state->count; i++) {
        holders[i] = state->bodies[i].parent;
    }
    qn_machine_speeds(cogs, state->count, holders, links, speeds);
    for (int32_t i = 0; i < state->count; i++) {
        if (speeds[i].conflicts) {
            gears_mark_train(state, i, GEARS_BLOCKED);
        }
    }
    for (int32_t i = 0; i < state->count; i++) {
        if (qn_cog_has_motor(&cogs[i])) {
            fit_motor(state, cogs, speeds, i);
        }
    }
}

qn_cog_link gears_input_and_output(const qn_sim *sim) {
    const gears_parts *parts = gears_parts_of(sim);
    int32_t input = 0;
    while (input < parts->count && !qn_cog_has_motor(&parts->cogs[input])) {
        input++;
    }
    qn_cog_link ends = {-1, -1};
    double slowest = INFINITY;
    for (int32_t i = 0; input < parts->count && i < parts->count; i++) {
        const gears_body *body = gears_body_at(sim, i);
        const double ratio = fabs(body->ratio);
        if (i != input && body->train == gears_body_at(sim, input)->train && ratio > 1e-12 &&
            ratio < slowest && parts->cogs[i].mount != QN_COG_CARRIED &&
            !qn_cog_is_rack(&parts->cogs[i])) {
            slowest = ratio;
            ends = (qn_cog_link){input, i};
        }
    }
    return ends;
}
