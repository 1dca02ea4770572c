/* The machine as it would be built, worked out again whenever an edit or play has changed it. */
#include "workbench.h"

/* While a gear is carried about, only a change of shape counts, so that a drag stays smooth. */
static uint64_t hash_machine(const gears_workbench *bench, const qn_sim *sim) {
    const gears_state *state = qn_sim_state(sim);
    uint64_t hash = 1;
    for (int32_t i = 0; i < qn_sim_level(sim)->placements.count; i++) {
        const float *fields = qn_sim_level(sim)->placements.items[i].fields;
        hash = qn_hash_bytes(fields, GEARS_SHAPE_FIELDS * sizeof(float), hash);
    }
    return gears_is_carrying(bench)
               ? hash
               : qn_hash_mix(qn_hash_mix(hash, qn_sim_level_hash(sim)), (uint64_t)state->meshes);
}

const gears_review *gears_review_of(gears_workbench *bench, const qn_sim *sim) {
    gears_review *review = &bench->review;
    const gears_parts *parts = gears_parts_of(sim);
    const uint64_t hash = hash_machine(bench, sim);
    review->count = parts->count;
    if (hash != review->made_from) {
        review->made_from = hash;
        for (int32_t i = 0; i < parts->count; i++) {
            review->cogs[i] = parts->cogs[i];
        }
        qn_machine_fit(review->cogs, parts->count);
        qn_machine_check(parts->cogs, gears_is_carrying(bench) ? 0 : parts->count, &review->flaws);
    }
    for (int32_t i = 0; i < parts->count; i++) {
        review->cogs[i].pose = parts->cogs[i].pose;
    }
    return review;
}

const qn_flaw *gears_flaw_of(const gears_review *review, int32_t index) {
    const qn_flaw *worst = NULL;
    for (int32_t i = 0; i < review->flaws.count; i++) {
        const qn_flaw *flaw = &review->flaws.items[i];
        worst = flaw->cog == index && (!worst || flaw->kind < worst->kind) ? flaw : worst;
    }
    return worst;
}
