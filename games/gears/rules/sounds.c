/* What the running machine sounds like. */
#include "machine.h"

static const float LOUD_KNOCK = 600;         /* Millimetres a second lost in one tick. */
static const float FAINTEST_KNOCK = 0.15F;   /* Of that. */
static const float CLINK_RADIUS = 30;        /* Of a gear that rings at the recorded pitch. */
static const float WHIRR_TEETH_A_SECOND = 8; /* As recorded. */
static const float HALF_LOUD_GEARS = 4;      /* So many turning gears whirr at half volume. */
static const float RACING_RPM = 10;

static float pan_at(double x) {
    return (float)(x / GEARS_BOARD_WIDTH - 0.5);
}

void gears_sound_knock(qn_sim *sim, const qn_cog *self, qn_pose was, qn_pose now) {
    float knock = qn_v2_distance(gears_point_of(was), gears_point_of(now)) / LOUD_KNOCK;
    if (self->mount == QN_COG_LOOSE && knock > FAINTEST_KNOCK) {
        float pitch = qn_clampf(sqrtf(CLINK_RADIUS / (float)qn_cog_radius(self)), 0.5F, 2);
        qn_sim_sound(sim, (qn_sound_event){GEARS_SOUND_CLINK, .volume = qn_minf(knock, 1),
                                           .pitch = pitch, .pan = pan_at(self->pose.x)});
    }
}

/* A second hand ticks sixty times a turn, or four times if it is racing. */
static void sound_clock(qn_sim *sim, const gears_body *body) {
    const float tock_pitch = 0.84F;
    double beats_a_radian = (fabsf(body->speed) > RACING_RPM ? 4 : 60) / QN_TAU;
    double beat = floor(body->motion.pose.angle * beats_a_radian);
    if (beat != floor(body->before.angle * beats_a_radian)) {
        qn_sim_sound(sim, (qn_sound_event){GEARS_SOUND_TICK, .volume = 0.5F,
                                           .pitch = fmod(beat, 2) == 0 ? 1 : tock_pitch,
                                           .pan = pan_at(body->before.x)});
    }
}

/* The fastest mesh gives the pitch, and the number that turn give the volume. */
static void sound_whirr(const gears_state *state, qn_sim *sim, const qn_cog *cogs) {
    float fastest = 0;
    float turning = 0;
    for (int32_t i = 0; i < state->count; i++) {
        const gears_body *body = &state->bodies[i];
        if (body->meshes > 0 && !qn_cog_is_rack(&cogs[i])) {
            float teeth_a_second = fabsf(body->speed) / 60 * (float)cogs[i].gear.teeth;
            float rate = teeth_a_second / WHIRR_TEETH_A_SECOND;
            fastest = qn_maxf(fastest, rate);
            turning += qn_minf(rate, 1);
        }
    }
    if (turning > 0.1F) {
        qn_sim_sound(sim, (qn_sound_event){GEARS_SOUND_WHIRR, .key = 1,
                                           .volume = turning / (turning + HALF_LOUD_GEARS),
                                           .pitch = qn_clampf(sqrtf(fastest), 0.5F, 3)});
    }
}

void gears_sound_machine(const gears_state *state, qn_sim *sim, const gears_parts *parts) {
    bool strains = false;
    for (int32_t i = 0; i < state->count; i++) {
        if (qn_sim_level(sim)->placements.items[i].fields[GEARS_HAND] == GEARS_SECOND_HAND) {
            sound_clock(sim, &state->bodies[i]);
        }
        strains |= state->bodies[i].slow_ticks == GEARS_STALL_TICKS;
    }
    if (strains) {
        qn_sim_loop(sim, GEARS_SOUND_STRAIN);
    }
    sound_whirr(state, sim, parts->cogs);
    qn_sim_loop(sim, GEARS_SOUND_MUSIC);
}
