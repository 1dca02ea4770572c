/* Which gears are in mesh. Edits change that, and so does play: a rack slides off its pinion or
 * onto another, and a loose gear is pushed away. */
#include "machine.h"

static bool are_meshed(const gears_state *state, const qn_cog *cogs, int32_t a, int32_t b) {
    return a != b && !gears_clashes(&state->bodies[a]) && !gears_clashes(&state->bodies[b]) &&
           qn_cog_meet(&cogs[qn_min(a, b)], &cogs[qn_max(a, b)]) == QN_COGS_MESHED;
}

void gears_find_links(gears_state *state, gears_parts *parts) {
    parts->links.count = 0;
    for (int32_t i = 0; i < state->count; i++) {
        state->bodies[i].meshes = 0;
        for (int32_t earlier = 0; earlier < i; earlier++) {
            if (are_meshed(state, parts->cogs, earlier, i)) {
                *QN_PUSH(parts->links) = (qn_cog_link){earlier, i};
                state->bodies[earlier].meshes++;
                state->bodies[i].meshes++;
            }
        }
    }
    state->meshes = parts->links.count;
}

static bool has_other_meshes(const gears_state *state, const qn_cog *cogs, int32_t index) {
    int32_t meshes = 0;
    for (int32_t other = 0; other < state->count; other++) {
        meshes += are_meshed(state, cogs, index, other);
    }
    return meshes != state->bodies[index].meshes;
}

void gears_follow_links(gears_state *state, gears_parts *parts) {
    bool links_changed = false;
    bool trains_changed = false;
    for (int32_t i = 0; i < state->count; i++) {
        const qn_cog *self = &parts->cogs[i];
        const bool roams = self->mount == QN_COG_LOOSE || qn_cog_is_rack(self);
        if (roams && has_other_meshes(state, parts->cogs, i)) {
            links_changed = true;
            trains_changed |= self->mount != QN_COG_LOOSE;
        }
    }
    if (links_changed) {
        gears_find_links(state, parts);
    }
    if (trains_changed) {
        gears_work_out_speeds(state, parts->cogs, &parts->links);
    }
}
