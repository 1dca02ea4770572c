/* One tick of the machine: the physics, and what is measured from it. */
#include "machine.h"

static const float GRAVITY = 1500; /* Millimetres a second, each second: a sloping board. */
static const float TOOTH_FRICTION = 0.2F;
static const float WALL_FRICTION = 2;
static const float MAT_DRAG = 4;          /* On a loose gear that lies flat. */
static const float STALLED_SHARE = 0.05F; /* Of the speed that a motor is set to. */
static const float SPEED_SMOOTHING = 0.08F;
static const float RPM_PER_RADIAN = 60 / QN_TAU;         /* ...a second. */
enum { LEAST_ITERATIONS = 16, ITERATIONS_PER_GEAR = 2 }; /* Of the solver. */
enum { LINK_TICKS = 6 };                                 /* Between looks at what is in mesh. */

static qn_mount mount_of(const qn_cog *self, const gears_body *body) {
    if (self->mount == QN_COG_LOCKED || (body->flags & GEARS_SEIZED)) {
        return QN_MOUNT_FIXED;
    }
    if (self->mount == QN_COG_LOOSE) {
        return QN_MOUNT_LOOSE;
    }
    if (body->parent >= 0) {
        return self->mount == QN_COG_STACKED ? QN_MOUNT_WELDED : QN_MOUNT_CARRIED;
    }
    return qn_cog_is_rack(self) ? QN_MOUNT_RAIL : QN_MOUNT_AXLE;
}

/* The physics leaves out a gear that does not fit, but it still goes round with its parent. */
static void carry_misfits(const gears_state *state, qn_rigid_body *bodies) {
    for (int32_t i = 0; i < state->count; i++) {
        const gears_body *body = &state->bodies[i];
        if (gears_clashes(body) && body->parent >= 0) {
            bodies[i].motion.pose =
                qn_pose_to_world(bodies[body->parent].motion.pose, body->anchor);
        }
    }
}

static void move(gears_state *state, qn_sim *sim, const gears_parts *parts) {
    bool falling = qn_setting_bool(qn_sim_settings(sim), GEARS_SETTING_GRAVITY);
    qn_rigid_body bodies[GEARS_MAX];
    int32_t longest_train = 0;
    for (int32_t i = 0; i < state->count; i++) {
        const gears_body *body = &state->bodies[i];
        const qn_cog *self = &parts->cogs[i];
        longest_train = qn_max(longest_train, body->train_size);
        bodies[i] = (qn_rigid_body){
            .shape = gears_clashes(body) ? NULL : parts->shapes[i],
            .motion = body->motion,
            .mount = mount_of(self, body),
            .parent = body->parent,
            .anchor = body->anchor,
            .layer = self->layer,
            .friction = TOOTH_FRICTION,
            .drag = self->mount == QN_COG_LOOSE && !falling ? MAT_DRAG : body->drag,
            .motor_speed = qn_cog_has_motor(self) ? self->rpm / RPM_PER_RADIAN : 0,
            .motor_torque = body->torque + (falling ? GRAVITY * body->load_arm : 0),
        };
    }
    qn_rigid_world world = {
        .gravity = {0, falling ? -GRAVITY : 0},
        .walls = {0, 0, GEARS_BOARD_WIDTH, GEARS_BOARD_DEPTH},
        .wall_friction = WALL_FRICTION,
        .iterations = LEAST_ITERATIONS + ITERATIONS_PER_GEAR * longest_train,
        .scratch = parts->scratch,
    };
    qn_rigid_step(&world, bodies, state->count);
    carry_misfits(state, bodies);
    for (int32_t i = 0; i < state->count; i++) {
        gears_sound_knock(sim, &parts->cogs[i], state->bodies[i].motion.velocity,
                          bodies[i].motion.velocity);
        state->bodies[i].before = state->bodies[i].motion.pose;
        state->bodies[i].motion = bodies[i].motion;
    }
}

static void measure_speed(gears_body *body, const qn_cog *self) {
    qn_pose moved = qn_pose_to_local(body->before, body->motion.pose);
    double per_tick = qn_cog_is_rack(self) ? moved.x : moved.angle * RPM_PER_RADIAN;
    body->speed = qn_lerp(body->speed, (float)per_tick * QN_TICKS_PER_SECOND, SPEED_SMOOTHING);
}

static void find_stalls(gears_state *state, const gears_parts *parts) {
    bool stalled[GEARS_MAX] = {0}; /* By train. */
    for (int32_t i = 0; i < state->count; i++) {
        gears_body *body = &state->bodies[i];
        bool slow = qn_cog_has_motor(&parts->cogs[i]) && !gears_clashes(body) &&
                    fabsf(body->speed) < STALLED_SHARE * fabsf(parts->cogs[i].rpm);
        body->slow_ticks = slow ? qn_min(body->slow_ticks + 1, GEARS_STALL_TICKS) : 0;
        stalled[body->train] |= body->slow_ticks == GEARS_STALL_TICKS;
    }
    for (int32_t i = 0; i < state->count; i++) {
        gears_body *body = &state->bodies[i];
        body->flags = stalled[body->train] ? body->flags | GEARS_STALLED
                                           : body->flags & ~(uint32_t)GEARS_STALLED;
    }
}

static void announce_edits(gears_state *state, qn_sim *sim) {
    for (int32_t sound = 0; sound < GEARS_SOUND_COUNT; sound++) {
        if (state->due_sounds & QN_BIT(sound)) {
            qn_sim_play(sim, sound);
        }
    }
    if (state->due_sounds & QN_BIT(GEARS_SOUND_REMOVE)) {
        qn_vec3 at = {state->ripple_at.x, state->ripple_at.y, 0};
        qn_sim_effect(sim, (qn_effect){GEARS_EFFECT_RIPPLE, at, .amount = state->ripple_radius});
    }
    state->due_sounds = 0;
}

void gears_tick(void *state, qn_sim *sim) {
    gears_state *machine = state;
    if (!gears_state_suits_level(machine, sim)) {
        gears_start(machine, sim);
    }
    const gears_parts *parts = gears_parts_of(sim);
    move(machine, sim, parts);
    for (int32_t i = 0; i < machine->count; i++) {
        measure_speed(&machine->bodies[i], &parts->cogs[i]);
    }
    if (qn_sim_level_ticks(sim) % LINK_TICKS == 0) {
        gears_follow_links(machine, gears_parts_of(sim));
    }
    find_stalls(machine, parts);
    gears_sound_machine(machine, sim, parts);
    announce_edits(machine, sim);
}
