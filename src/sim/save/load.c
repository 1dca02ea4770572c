/* Puts a saved state in the place of a simulation's own, and keeps what belongs to the player or
 * the maker rather than to the run. */
#include "core/pack.h"
#include "sim/progress.h"
#include "sim/save/save.h"
#include "world/tables.h"

static bool is_same_place(const qn_level *a, const qn_level *b) {
    return a->number == b->number && a->seed == b->seed && qn_string_equal(a->name, b->name);
}

/* An edit to a level of another run is kept too, unless that run is on the same number. */
static void keep_edits(qn_sim *loaded, qn_frozen_level *level) {
    const qn_level *there = qn_sim_level(loaded);
    if (level->level.number != there->number || is_same_place(&level->level, there)) {
        qn_sim_keep_edits(loaded, level);
    }
}

/* The room may have been edited since, or redrawn for a new version of the game. */
void qn_sim_bring_up_to_date(qn_sim *sim) {
    const qn_level *saved = qn_sim_level(sim);
    const int32_t number = saved->number;
    const qn_frozen_level *latest = qn_atlas_level(sim->atlas, number);
    const bool is_edit = latest && latest->level.pinned;
    const bool is_redrawn = latest && !qn_frozen_is_edited(sim->level) &&
                            qn_string_equal(latest->level.name, saved->name);
    if (is_edit || is_redrawn) {
        qn_level level = {0};
        qn_level_copy(&level, &latest->level);
        qn_settings_copy_group(&level.settings, &saved->settings, QN_GROUP_PLAYER);
        qn_sim_revise(sim, &level);
        qn_level_free(&level);
    }
    qn_atlas_put_edited(qn_atlas_own(&sim->atlas), number, NULL);
}

bool qn_sim_load_as_saved(qn_sim *sim, const qn_buffer *packed, const char *name, qn_error *err) {
    qn_buffer body = {0};
    qn_error cause;
    const bool unpacked = qn_unpack(&body, packed->bytes, packed->size, &cause) ||
                          qn_fail(err, name, 0, "%s", cause.message);
    qn_sim *loaded = unpacked ? qn_save_body_read(sim, &body, name, err) : NULL;
    qn_buffer_free(&body);
    if (!loaded) {
        return false;
    }
    qn_progress_keep_best(&sim->progress, loaded->core.progress, sim->core.progress);
    for (int32_t i = 0; i < sim->atlas->edited.count; i++) {
        keep_edits(loaded, sim->atlas->edited.items[i]);
    }
    keep_edits(loaded, sim->level);
    qn_snapshot *state = qn_sim_save(loaded, NULL);
    qn_sim_destroy(loaded);
    qn_sim_restore(sim, state);
    qn_snapshot_destroy(state);
    return true;
}

bool qn_sim_load(qn_sim *sim, const qn_buffer *packed, const char *name, qn_error *err) {
    const bool ok = qn_sim_load_as_saved(sim, packed, name, err);
    if (ok) {
        qn_sim_bring_up_to_date(sim);
    }
    return ok;
}
