/* The simulation's cache: each gear's sizes and collider. */
#include "machine.h"

/* A step of 0.5 pitches would land a tooth beyond its mate; this keeps well clear of that. */
static const double SAFE_STEP_PITCHES = 0.2;

void *gears_create_parts(const qn_sim *sim, qn_error *err) {
    (void)sim;
    (void)err;
    gears_parts *parts = QN_NEW(gears_parts);
    parts->scratch = qn_rigid_scratch_create();
    return parts;
}

void gears_destroy_parts(void *parts) {
    gears_parts *all = parts;
    for (int32_t i = 0; i < GEARS_MAX; i++) {
        qn_rigid_shape_destroy(all->shapes[i]);
    }
    qn_rigid_scratch_destroy(all->scratch);
    qn_free(all);
}

static void rebuild(gears_parts *parts, int32_t index, const qn_placement *placement) {
    cog *self = &parts->cogs[index];
    qn_outline pieces = {0};
    *self = cog_from(placement, NULL);
    parts->made_from[index] = *placement;
    qn_rigid_shape_destroy(parts->shapes[index]);
    parts->shapes[index] = NULL;
    if (qn_gear_pieces(&self->gear, &pieces, NULL)) {
        parts->shapes[index] =
            qn_rigid_shape_create(&pieces, (float)(SAFE_STEP_PITCHES * self->sizes.pitch));
    }
    qn_outline_free(&pieces);
}

gears_parts *gears_parts_of(const qn_sim *sim) {
    gears_parts *parts = qn_sim_cache(sim);
    const gears_state *state = qn_sim_state(sim);
    parts->count = state->count;
    for (int32_t i = 0; i < state->count; i++) {
        const qn_placement *placement = &qn_sim_level(sim)->placements.items[i];
        if (!cog_same_shape(placement, &parts->made_from[i])) {
            rebuild(parts, i, placement);
        }
        parts->cogs[i].pose = state->bodies[i].motion.pose;
        parts->cogs[i].layer = (int32_t)placement->fields[GEARS_LAYER];
        parts->cogs[i].mount = (gears_mount)placement->fields[GEARS_MOUNT];
    }
    return parts;
}
