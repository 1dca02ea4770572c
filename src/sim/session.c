/* Starts a session, live or from a replay, and ends it. */
#include "sim/session.h"

#include "core/allocations.h"
#include "sim/save/save.h"

#include <string.h>

static uint64_t hash_levels(const qn_sim *sim) {
    uint64_t hash = sim->level->hash;
    for (int32_t i = 0; i < sim->atlas->designed.count; i++) {
        hash = qn_hash_mix(hash, sim->atlas->designed.items[i]->hash);
    }
    return hash;
}

static uint64_t hash_content(const qn_sim *sim) {
    return sim->game->cache.content_hash ? sim->game->cache.content_hash(sim->cache) : 0;
}

static bool start_live(qn_session *session, const qn_game *game, const qn_sim_desc *desc,
                       qn_error *err) {
    qn_sim *sim = qn_sim_create(game, desc, err);
    if (!sim) {
        return false;
    }
    session->sim = sim;
    qn_replay *replay = &session->replay;
    *replay = (qn_replay){.seed = desc->seed,
                          .fixed_seed = desc->fixed_seed,
                          .skip_title = desc->skip_title,
                          .state_version = game->state_version,
                          .settings = sim->atlas->settings,
                          .level_hash = hash_levels(sim),
                          .content_hash = hash_content(sim)};
    const qn_node progress = qn_node_of(&sim->progress, replay->progress);
    qn_node_reset(&progress);
    if (desc->progress) {
        memcpy(progress.at, desc->progress, progress.size);
    }
    if (game->cache.read_content) {
        qn_replay_put_content(replay, qn_copy_text(sim->content));
    }
    if (desc->level) {
        qn_level_copy(&replay->level, &sim->atlas->given->level);
    }
    if (desc->saved) {
        replay->settings = *qn_sim_settings(sim); /* Only the player's own count. */
        qn_buffer_append(&replay->saved, desc->saved->bytes, desc->saved->size);
    }
    return true;
}

static bool start_saved(qn_session *session, const qn_game *game, const qn_session_desc *desc,
                        qn_error *err) {
    qn_buffer packed = {0};
    qn_sim_desc start = desc->sim;
    start.level = NULL;
    start.saved = &packed;
    qn_error cause;
    const bool ok = qn_save_read_packed(game, desc->load, &packed, err) &&
                    (start_live(session, game, &start, &cause) ||
                     qn_fail(err, desc->load, 0, "%s", cause.message));
    qn_buffer_free(&packed);
    return ok;
}

static bool start_replay(qn_session *session, const qn_game *game, const qn_session_desc *desc,
                         qn_error *err) {
    const char *path = desc->replay;
    qn_replay *replay = &session->replay;
    session->replay_path = qn_path_format("%s", path);
    session->replaying = true;
    if (!qn_replay_load(replay, game, path, err)) {
        return false;
    }
    const qn_sim_desc start = qn_replay_start(replay, desc->sim.asset_folder);
    qn_error cause;
    session->sim = qn_sim_create(game, &start, &cause);
    if (!session->sim) {
        return qn_fail(err, path, 0, "%s", cause.message);
    }
    session->sim->edits_confine = replay->edits_confine;
    if (replay->state_version == QN_REPLAY_UNCHECKED) {
        return true;
    }
    if (hash_levels(session->sim) != replay->level_hash) {
        return qn_fail(err, path, 0,
                       "the replay was made on other levels than this game has for it");
    }
    if (hash_content(session->sim) != replay->content_hash) {
        return qn_fail(err, path, 0, "the replay was made with other scripts than this game has");
    }
    return true;
}

static bool start_any(qn_session *session, const qn_game *game, const qn_session_desc *desc,
                      qn_error *err) {
    if (desc->replay) {
        return start_replay(session, game, desc, err);
    }
    return desc->load ? start_saved(session, game, desc, err)
                      : start_live(session, game, &desc->sim, err);
}

qn_session *qn_session_create(const qn_game *game, const qn_session_desc *desc, qn_error *err) {
    qn_session *session = QN_NEW(qn_session);
    session->record = desc->record;
    session->rewinds = !desc->no_rewind;
    const bool ok = start_any(session, game, desc, err);
    if (ok && session->rewinds) {
        session->sim->forecast = qn_forecast_create();
    }
    if (!ok || !qn_timeline_begin(session, err)) {
        qn_session_destroy(session);
        return NULL;
    }
    return session;
}

void qn_session_destroy(qn_session *session) {
    if (!session) {
        return;
    }
    qn_keyframes_free(&session->keyframes);
    qn_snapshot_destroy(session->unedited);
    qn_frozen_hold(&session->unedited_level, NULL);
    qn_undo_free(session);
    qn_free(session->homes.items);
    qn_demo_free(&session->demo);
    qn_replay_free(&session->replay);
    qn_sim_destroy(session->sim);
    qn_free(session);
}

const qn_sim *qn_session_sim(const qn_session *session) {
    return session->sim;
}
