/* One tick of the machine: the physics, what is measured from it, and its sounds. */
#include "machine.h"

static const float GRAVITY = 1500; /* Millimetres a second, each second: a sloping board. */
static const float TOOTH_FRICTION = 0.2F;
static const float WALL_FRICTION = 2;

static const float MAT_DRAG = 4; /* On a loose gear that lies flat. */
static const float SPEED_SMOOTHING = 0.08F;
static const float RPM_PER_RADIAN = 60 / QN_TAU; /* ...a second. */
static const float LOUD_KNOCK = 600;             /* Millimetres a second lost in one tick. */
enum { STALL_TICKS = 40 };
enum { LEAST_ITERATIONS = 16, ITERATIONS_PER_GEAR = 2 }; /* Of the solver. */

static qn_mount mount_of(const cog *self, const gears_body *body) {
    if (self->mount == GEARS_LOCKED || (body->flags & GEARS_SEIZED)) {
        return QN_MOUNT_FIXED;
    }
    if (self->mount == GEARS_LOOSE) {
        return QN_MOUNT_LOOSE;
    }
    if (body->parent >= 0) {
        return self->mount == GEARS_STACKED ? QN_MOUNT_WELDED : QN_MOUNT_CARRIED;
    }
    return self->gear.kind == QN_GEAR_RACK ? QN_MOUNT_RAIL : QN_MOUNT_AXLE;
}

static float motor_rpm(const qn_sim *sim, int32_t index) {
    return qn_sim_level(sim)->placements.items[index].fields[GEARS_RPM];
}

static float pan_at(double x) {
    return (float)(x / (GEARS_BOARD_COLUMNS * GEARS_CELL_MM) - 0.5);
}

static void sound_knock(qn_sim *sim, const cog *self, qn_pose was, qn_pose now) {
    float knock = qn_v2_length(qn_v2((float)(now.x - was.x), (float)(now.y - was.y))) / LOUD_KNOCK;
    if (self->mount == GEARS_LOOSE && knock > 0.15F) {
        float pitch = qn_clampf(sqrtf(30 / (float)cog_radius(self)), 0.5F, 2);
        qn_sim_sound(sim, (qn_sound_event){GEARS_SOUND_CLINK, 0, qn_minf(knock, 1), pitch,
                                           pan_at(self->pose.x)});
    }
}

static void move(gears_state *state, qn_sim *sim, const gears_parts *parts) {
    bool falling = qn_setting_bool(qn_sim_settings(sim), GEARS_SETTING_GRAVITY);
    qn_rigid_body bodies[GEARS_MAX];
    int32_t longest_train = 0;
    for (int32_t i = 0; i < state->count; i++) {
        const gears_body *body = &state->bodies[i];
        const cog *self = &parts->cogs[i];
        longest_train = qn_max(longest_train, body->train_size);
        bodies[i] = (qn_rigid_body){
            .shape = body->flags & GEARS_CLASHES ? NULL : parts->shapes[i],
            .motion = body->motion,
            .mount = mount_of(self, body),
            .parent = body->parent,
            .anchor = body->anchor,
            .layer = self->layer,
            .friction = TOOTH_FRICTION,
            .drag = self->mount == GEARS_LOOSE && !falling ? MAT_DRAG : body->drag,
            .motor_speed = cog_has_motor(self) ? motor_rpm(sim, i) / RPM_PER_RADIAN : 0,
            .motor_torque = body->torque,
        };
    }
    qn_rigid_world world = {
        .gravity = {0, falling ? -GRAVITY : 0},
        .walls = {0, 0, GEARS_BOARD_COLUMNS * GEARS_CELL_MM, GEARS_BOARD_ROWS * GEARS_CELL_MM},
        .wall_friction = WALL_FRICTION,
        .iterations = LEAST_ITERATIONS + ITERATIONS_PER_GEAR * longest_train,
        .scratch = parts->scratch,
    };
    qn_rigid_step(&world, bodies, state->count);
    for (int32_t i = 0; i < state->count; i++) {
        sound_knock(sim, &parts->cogs[i], state->bodies[i].motion.velocity,
                    bodies[i].motion.velocity);
        state->bodies[i].before = state->bodies[i].motion.pose;
        state->bodies[i].motion = bodies[i].motion;
    }
}

static void measure_speed(gears_body *body, const cog *self) {
    qn_pose moved = qn_pose_to_local(body->before, body->motion.pose);
    double per_tick = self->gear.kind == QN_GEAR_RACK ? moved.x : moved.angle * RPM_PER_RADIAN;
    body->speed = qn_lerp(body->speed, (float)per_tick * QN_TICKS_PER_SECOND, SPEED_SMOOTHING);
}

static void find_stalls(gears_state *state, const qn_sim *sim, const gears_parts *parts) {
    bool stalled[GEARS_MAX] = {0}; /* By train. */
    for (int32_t i = 0; i < state->count; i++) {
        gears_body *body = &state->bodies[i];
        float rpm = motor_rpm(sim, i);
        bool slow = cog_has_motor(&parts->cogs[i]) && !(body->flags & GEARS_CLASHES) &&
                    fabsf(body->speed) < 0.05F * fabsf(rpm);
        body->slow_ticks = slow ? qn_min(body->slow_ticks + 1, STALL_TICKS) : 0;
        stalled[body->train] |= body->slow_ticks == STALL_TICKS;
    }
    for (int32_t i = 0; i < state->count; i++) {
        gears_body *body = &state->bodies[i];
        body->flags = stalled[body->train] ? body->flags | GEARS_STALLED
                                           : body->flags & ~(uint32_t)GEARS_STALLED;
    }
}

/* A second hand ticks sixty times a turn, or four times if it is racing. */
static void sound_clock(qn_sim *sim, const gears_body *body) {
    double beats = (fabsf(body->speed) > 10 ? 4 : 60) / QN_TAU;
    double beat = floor(body->motion.pose.angle * beats);
    if (beat != floor(body->before.angle * beats)) {
        float pitch = fmod(beat, 2) == 0 ? 1 : 0.84F;
        qn_sim_sound(sim,
                     (qn_sound_event){GEARS_SOUND_TICK, 0, 0.5F, pitch, pan_at(body->before.x)});
    }
}

static void sound_machine(const gears_state *state, qn_sim *sim, const gears_parts *parts) {
    const float recorded_teeth_a_second = 8;
    float fastest = 0;
    float bustle = 0;
    bool strains = false;
    for (int32_t i = 0; i < state->count; i++) {
        const gears_body *body = &state->bodies[i];
        if (body->meshes > 0 && parts->cogs[i].gear.kind != QN_GEAR_RACK) {
            float rate = fabsf(body->speed) / 60 * (float)parts->cogs[i].gear.teeth /
                         recorded_teeth_a_second;
            fastest = qn_maxf(fastest, rate);
            bustle += qn_minf(rate, 1);
        }
        if (qn_sim_level(sim)->placements.items[i].fields[GEARS_HAND] == GEARS_SECOND_HAND) {
            sound_clock(sim, body);
        }
        strains |= body->slow_ticks == STALL_TICKS;
    }
    if (bustle > 0.1F) {
        float pitch = qn_clampf(sqrtf(fastest), 0.5F, 3);
        qn_sim_sound(sim, (qn_sound_event){GEARS_SOUND_WHIRR, 1, bustle / (bustle + 4), pitch, 0});
    }
    if (strains) {
        qn_sim_loop(sim, GEARS_SOUND_STRAIN);
    }
}

static void show_edits(gears_state *state, qn_sim *sim) {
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
    const gears_parts *parts = gears_parts_of(sim);
    move(machine, sim, parts);
    for (int32_t i = 0; i < machine->count; i++) {
        measure_speed(&machine->bodies[i], &parts->cogs[i]);
    }
    find_stalls(machine, sim, parts);
    sound_machine(machine, sim, parts);
    show_edits(machine, sim);
    qn_sim_loop(sim, GEARS_SOUND_MUSIC);
}

/* The machine runs by itself, so its demonstration is to keep the hands off. */
qn_input gears_watch(const void *state, const qn_sim *sim, void *memory) {
    (void)state;
    (void)sim;
    (void)memory;
    return (qn_input){0};
}

void gears_report(const void *state, const qn_sim *sim, qn_report *report) {
    const gears_state *machine = state;
    int32_t teeth = 0;
    int32_t turning = 0;
    int32_t jammed = 0;
    int32_t clashing = 0;
    for (int32_t i = 0; i < machine->count; i++) {
        teeth += (int32_t)qn_sim_level(sim)->placements.items[i].fields[GEARS_TEETH];
        turning += fabsf(machine->bodies[i].speed) > 0.01F;
        jammed += (machine->bodies[i].flags & GEARS_JAMMED) != 0;
        clashing += (machine->bodies[i].flags & GEARS_CLASHES) != 0;
    }
    qn_report_int(report, "gears", machine->count);
    qn_report_int(report, "teeth", teeth);
    qn_report_int(report, "meshes", machine->meshes);
    qn_report_int(report, "turning", turning);
    qn_report_int(report, "jammed", jammed);
    qn_report_int(report, "clashing", clashing);
}
