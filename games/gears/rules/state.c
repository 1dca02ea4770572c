/* The state as a table, for saved games and the editor. */
#include "machine.h"

static const char *const FLAGS[] = {"clashes", "seized", "blocked", "stalled", NULL};

static const qn_field BODY_FIELDS[] = {
    QN_FIELD(gears_body, motion, .of = &qn_motion_struct),
    QN_FIELD(gears_body, before, .of = &qn_pose_struct),
    QN_FIELD(gears_body, anchor, .of = &qn_pose_struct),
    QN_FIELD(gears_body, ratio),
    QN_FIELD(gears_body, speed),
    QN_FIELD(gears_body, drag),
    QN_FIELD(gears_body, torque),
    QN_FIELD(gears_body, load_arm),
    QN_FIELD(gears_body, parent, .min = -1, .max = GEARS_MAX - 1),
    QN_FIELD(gears_body, train, .max = GEARS_MAX - 1),
    QN_FIELD(gears_body, train_size, .max = GEARS_MAX),
    QN_FIELD(gears_body, meshes, .max = GEARS_MAX),
    QN_FIELD(gears_body, slow_ticks, .max = GEARS_STALL_TICKS),
    QN_FIELD(gears_body, flags, .type = QN_FIELD_FLAGS, .choices = FLAGS),
};

static const qn_struct BODY = QN_STRUCT(gears_body, BODY_FIELDS);

const qn_field gears_state_fields[GEARS_STATE_FIELDS] = {
    QN_FIELD(gears_state, bodies, .of = &BODY), QN_FIELD(gears_state, count, .max = GEARS_MAX),
    QN_FIELD(gears_state, due_sounds),          QN_FIELD(gears_state, ripple_at),
    QN_FIELD(gears_state, ripple_radius),       QN_FIELD(gears_state, meshes),
};

static bool has_sound_parent(const gears_state *state, const gears_parts *parts, int32_t index) {
    const int32_t parent = state->bodies[index].parent;
    return parent < 0 ||
           (parent < parts->count && !gears_clashes(&state->bodies[parent]) &&
            parts->shapes[parent] && parts->cogs[parent].layer < parts->cogs[index].layer);
}

bool gears_state_suits_level(const gears_state *state, const qn_sim *sim) {
    const gears_parts *parts = gears_parts_of(sim);
    bool suits = state->count == qn_min(qn_sim_level(sim)->placements.count, GEARS_MAX);
    for (int32_t i = 0; suits && i < state->count; i++) {
        suits = has_sound_parent(state, parts, i);
    }
    return suits;
}
