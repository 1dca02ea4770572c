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

/* Also frees the colliders of gears that have gone. */
static void set_count(gears_parts *parts, int32_t count) {
    for (int32_t i = count; i < parts->count; i++) {
        qn_rigid_shape_destroy(parts->shapes[i]);
        parts->shapes[i] = NULL;
        parts->made_from[i] = (qn_placement){0};
    }
    parts->count = count;
}

void gears_destroy_parts(void *parts) {
    gears_parts *all = parts;
    set_count(all, 0);
    qn_rigid_scratch_destroy(all->scratch);
    qn_free(all->links.items);
    qn_free(all);
}

static void rebuild(gears_parts *parts, int32_t index, const qn_placement *placement) {
    qn_cog *self = &parts->cogs[index];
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
    set_count(parts, qn_min(state->count, qn_sim_level(sim)->placements.count));
    for (int32_t i = 0; i < parts->count; i++) {
        const qn_placement *placement = &qn_sim_level(sim)->placements.items[i];
        if (!cog_same_shape(placement, &parts->made_from[i])) {
            rebuild(parts, i, placement);
        }
        parts->cogs[i].pose = state->bodies[i].motion.pose;
        cog_mount_as(&parts->cogs[i], placement);
    }
    return parts;
}
