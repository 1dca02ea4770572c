/* The speeds that the gears ought to have. Nothing here moves them, since teeth do that; it gives
 * the ratios to show, the strength for each motor, and the trains that cannot turn. Every mesh,
 * stack, lock and motor is one linear equation, which also covers planetary sets. */
#include "machine.h"

static const double NOTHING = 1e-9;
static const double LEAST_CONFLICT = 1e-4; /* Turns a minute. */
/* Force spreads along a train only so fast in the solver, so a long one is started gently and has
 * easier bearings. */
static const double SPIN_UP_SECONDS = 0.2;
static const double SPIN_UP_SECONDS_PER_GEAR = 0.09;
static const float LONE_DRAG = 1.2F;
static const double LEAST_RPM = 10; /* A slower motor is made as strong as one of this speed. */

/* The sum of factor * speed over the gears equals `total`. Speeds are in turns a minute. */
typedef struct {
    double factor[GEARS_MAX];
    double total;
} equation;

/* Kept fully reduced: if gear i is `solved`, row i is the only one that mentions it. */
typedef struct {
    gears_state *state;
    const cog *cogs;
    equation rows[GEARS_MAX];
    bool solved[GEARS_MAX];
} speed_system;

static void subtract(equation *from, const equation *row, int32_t gear, int32_t count) {
    double times = from->factor[gear];
    for (int32_t i = 0; times != 0 && i < count; i++) {
        from->factor[i] -= times * row->factor[i];
    }
    from->total -= times * row->total;
}

void gears_mark_train(gears_state *state, int32_t gear, uint32_t flag) {
    for (int32_t i = 0; i < state->count; i++) {
        state->bodies[i].flags |= state->bodies[i].train == state->bodies[gear].train ? flag : 0;
    }
}

/* `about` is any gear of the train that the equation concerns. */
static void require(speed_system *system, equation row, int32_t about) {
    int32_t count = system->state->count;
    for (int32_t i = 0; i < count; i++) {
        if (system->solved[i]) {
            subtract(&row, &system->rows[i], i, count);
        }
    }
    int32_t pivot = 0;
    for (int32_t i = 0; i < count; i++) {
        pivot = fabs(row.factor[i]) > fabs(row.factor[pivot]) ? i : pivot;
    }
    double scale = row.factor[pivot];
    if (fabs(scale) < NOTHING) {
        if (fabs(row.total) > LEAST_CONFLICT) {
            gears_mark_train(system->state, about, GEARS_BLOCKED);
        }
        return;
    }
    for (int32_t i = 0; i < count; i++) {
        row.factor[i] /= scale;
    }
    row.total /= scale;
    for (int32_t i = 0; i < count; i++) {
        subtract(&system->rows[i], &row, pivot, count);
    }
    system->rows[pivot] = row;
    system->solved[pivot] = true;
}

static void require_speed(speed_system *system, int32_t gear, double rpm) {
    equation row = {.total = rpm};
    row.factor[gear] = 1;
    require(system, row, gear);
}

static int32_t carrier_of(const speed_system *system, int32_t gear) {
    while (system->cogs[gear].mount == GEARS_STACKED && system->state->bodies[gear].parent >= 0) {
        gear = system->state->bodies[gear].parent;
    }
    return system->state->bodies[gear].parent;
}

/* Seen from the carrier of their axles, two gears pass teeth at the same rate. */
static void require_mesh(speed_system *system, gears_link link) {
    const qn_gear *first = &system->cogs[link.first].gear;
    const qn_gear *second = &system->cogs[link.second].gear;
    double sign = first->kind == QN_GEAR_INTERNAL || second->kind == QN_GEAR_INTERNAL ? -1 : 1;
    int32_t carrier = qn_max(carrier_of(system, link.first), carrier_of(system, link.second));
    equation row = {0};
    row.factor[link.first] = first->teeth;
    row.factor[link.second] = sign * second->teeth;
    if (carrier >= 0) {
        row.factor[carrier] -= first->teeth + sign * second->teeth;
    }
    require(system, row, link.first);
}

/* Zero unless the equations leave the gear no choice. */
static double speed_of(const speed_system *system, int32_t gear) {
    for (int32_t i = 0; i < system->state->count; i++) {
        if (i != gear && fabs(system->rows[gear].factor[i]) > NOTHING) {
            return 0;
        }
    }
    return system->rows[gear].total;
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
static bool drives(const cog *cogs, gears_link link) {
    return cogs[link.first].mount != GEARS_LOOSE && cogs[link.second].mount != GEARS_LOOSE;
}

static void find_trains(gears_state *state, const cog *cogs, const gears_links *links) {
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

static void require_mounts(speed_system *system) {
    for (int32_t i = 0; i < system->state->count; i++) {
        int32_t parent = system->state->bodies[i].parent;
        if (system->cogs[i].mount == GEARS_LOCKED) {
            require_speed(system, i, 0);
        } else if (system->cogs[i].mount == GEARS_STACKED && parent >= 0) {
            equation row = {0};
            row.factor[i] = 1;
            row.factor[parent] = -1;
            require(system, row, i);
        }
    }
}

/* Sizes a motor to bring its train, as it feels the train's inertia, up to speed in good time. */
static void fit_motor(speed_system *system, int32_t motor) {
    const double rpm = system->cogs[motor].rpm;
    gears_body *bodies = system->state->bodies;
    bool blocked = (bodies[motor].flags & GEARS_BLOCKED) != 0;
    double inertia = 0;
    for (int32_t i = 0; i < system->state->count; i++) {
        if (bodies[i].train == bodies[motor].train) {
            double ratio = blocked || rpm == 0 ? 0 : speed_of(system, i) / rpm;
            double reach = cog_radius(&system->cogs[i]) * (i == motor ? 1 : ratio);
            inertia += reach * reach; /* Every gear has a mass of 1. */
            bodies[i].ratio = bodies[i].ratio == 0 ? (float)ratio : bodies[i].ratio;
        }
    }
    double seconds = SPIN_UP_SECONDS + SPIN_UP_SECONDS_PER_GEAR * bodies[motor].train_size;
    double speed = fmax(fabs(rpm), LEAST_RPM) * QN_TAU / 60;
    bodies[motor].torque = (float)(inertia * speed * (1 / seconds + bodies[motor].drag));
}

void gears_work_out_speeds(gears_state *state, const cog *cogs, const gears_links *links) {
    speed_system *system = QN_NEW(speed_system);
    system->state = state;
    system->cogs = cogs;
    find_trains(state, cogs, links);
    set_drags(state);
    for (int32_t i = 0; i < links->count; i++) {
        if (drives(cogs, links->items[i])) {
            require_mesh(system, links->items[i]);
        }
    }
    require_mounts(system);
    for (int32_t i = 0; i < state->count; i++) {
        if (cog_has_motor(&cogs[i])) {
            require_speed(system, i, cogs[i].rpm);
        }
    }
    for (int32_t i = 0; i < state->count; i++) {
        if (cog_has_motor(&cogs[i])) {
            fit_motor(system, i);
        }
    }
    qn_free(system);
}
