/* The timeline: ticks and events as they are recorded, replayed and rewound. */
#include "core/allocations.h"
#include "sim/editing.h"
#include "sim/inspect.h"
#include "sim/patch.h"
#include "sim/session.h"

#include <inttypes.h>

enum { USUAL_SOUNDS = 64 }; /* In one tick. */

static int64_t now(const qn_session *session) {
    return session->tick;
}

int64_t qn_session_ticks(const qn_session *session) {
    return now(session);
}

static void step(qn_session *session, const qn_inputs *inputs) {
    qn_sim_tick_all(session->sim, inputs);
    session->tick++;
}

static void step_as_recorded(qn_session *session) {
    const qn_inputs inputs = qn_replay_inputs_at(&session->replay, now(session));
    step(session, &inputs);
}

static uint16_t check_of(uint64_t hash) {
    return (uint16_t)(hash % QN_CHECK_RANGE);
}

/* Replaces whatever edit was made since the last tick. */
static void change_level(qn_session *session, const qn_level *level) {
    qn_sim *sim = session->sim;
    if (!session->unedited_level) {
        qn_frozen_hold(&session->unedited_level, sim->level);
        session->unedited = qn_sim_save(sim, session->unedited);
    }
    /* Restored even the first time, so that the game's cache is told alike in play and replay. */
    qn_sim_restore(sim, session->unedited);
    qn_sim_edit(sim, level);
    session->draft_is_current = level == &session->draft;
}

/* The player takes over from a replay. */
static void go_live(qn_session *session) {
    qn_replay_drop_after(&session->replay, now(session));
    session->replaying = false;
}

void qn_session_edit(qn_session *session, const qn_level *level) {
    if (session->sharing == QN_SESSION_FOLLOWS) {
        session->draft_is_current = false;
        return;
    }
    go_live(session);
    if (session->witness) {
        const qn_frozen_level *before = session->unedited_level;
        session->witness(session->witness_context,
                         before ? &before->level : qn_sim_level(session->sim), level);
    }
    session->edit_unrecorded = true;
    change_level(session, level);
}

static void record_edit(qn_session *session) {
    if (session->edit_unrecorded) {
        qn_buffer patch = {0};
        qn_patch_write(&patch, &session->unedited_level->level, qn_sim_level(session->sim));
        qn_replay_put_event(&session->replay, true, patch.bytes);
        session->edit_unrecorded = false;
    }
}

/* Edits from now on are made to the state as it is. */
static void end_edit(qn_session *session) {
    qn_frozen_hold(&session->unedited_level, NULL);
    session->draft_is_current = false;
}

static bool repeat_edit(qn_session *session, qn_lines *lines) {
    qn_level level = {0};
    qn_level_copy(&level, qn_sim_level(session->sim));
    bool ok = qn_patch_read(lines, &level);
    if (ok) {
        change_level(session, &level);
    }
    qn_level_free(&level);
    return ok;
}

static bool apply_event(qn_session *session, const qn_replay_event *event, const char *name,
                        qn_error *err) {
    char *text = qn_copy_text(event->text);
    qn_lines lines = {.next = text, .number = event->line, .path = name, .err = err};
    const bool ok =
        event->is_edit ? repeat_edit(session, &lines) : qn_event_apply(session->sim, &lines);
    if (ok && !event->is_edit) {
        end_edit(session);
    }
    qn_free(text);
    return ok;
}

bool qn_session_happen(qn_session *session, qn_buffer *line, const char *name, qn_error *err) {
    qn_buffer_append(line, "\n", 1);
    record_edit(session);
    const qn_replay_event event = {.text = line->bytes, .line = -1};
    const bool may_happen = session->sharing != QN_SESSION_FOLLOWS ||
                            qn_fail(err, name, 0, "only the host can change an online game");
    if (!may_happen || !apply_event(session, &event, name, err)) {
        qn_buffer_free(line);
        return false;
    }
    go_live(session);
    qn_session_end_step(session);
    qn_replay_put_event(&session->replay, false, line->bytes);
    return true;
}

bool qn_session_follow(qn_session *session, bool is_edit, char *text, qn_error *err) {
    const qn_replay_event event = {.is_edit = is_edit, .text = text, .line = -1};
    if (!apply_event(session, &event, NULL, err)) {
        qn_free(text);
        return false;
    }
    qn_replay_put_event(&session->replay, is_edit, text);
    return true;
}

/* The simulation has come to a tick: whatever is on record for it happens again. */
static bool arrive(qn_session *session, qn_error *err) {
    end_edit(session);
    qn_content_follow(session);
    const qn_replay_event *event = qn_replay_event_at(&session->replay, now(session), NULL);
    while (event && apply_event(session, event, session->replay_path.text, err)) {
        event = qn_replay_event_at(&session->replay, now(session), event);
    }
    return !event;
}

static int64_t round_down(int64_t tick, int64_t gap) {
    return tick - tick % gap;
}

/* Rewinding needs no keyframe and no input from before this tick. */
static int64_t first_needed(const qn_session *session) {
    return round_down(session->rewind_limit, QN_WIDEST_GAP_TICKS);
}

static void keep_keyframe(qn_session *session) {
    int64_t tick = now(session);
    if (tick % QN_KEYFRAME_TICKS != 0) {
        return;
    }
    if (tick - session->rewind_limit > QN_REWIND_TICKS) {
        session->rewind_limit = tick - QN_REWIND_TICKS;
    }
    if (session->rewinds) {
        qn_keyframes_thin(&session->keyframes, first_needed(session), tick);
        qn_keyframes_keep(&session->keyframes, session->sim, now(session));
    }
    bool has_stale_ticks = first_needed(session) - session->replay.first_tick > QN_REWIND_TICKS;
    if (has_stale_ticks && !session->record && !session->keeps_inputs && !session->replaying) {
        qn_replay_drop_before(&session->replay, first_needed(session));
    }
}

static bool fail_diverged(const qn_session *session, qn_error *err) {
    return qn_fail(err, session->replay_path.text, 0,
                   "the replay diverges at tick %" PRId64
                   ": the state differs from the recorded one",
                   now(session));
}

static bool play_recorded_tick(qn_session *session, qn_error *err) {
    qn_replay_tick *recorded = qn_replay_tick_at(&session->replay, now(session));
    step_as_recorded(session);
    keep_keyframe(session);
    const bool comparable = session->replay.state_version == session->sim->game->state_version;
    const uint16_t check = check_of(qn_sim_hash(session->sim));
    if (comparable && check != recorded->check) {
        return arrive(session, err) && fail_diverged(session, err);
    }
    recorded->check = check; /* For a new recording of this replay. */
    if (!arrive(session, err)) {
        return false;
    }
    const bool at_end = qn_session_replay_left(session) == 0;
    return !comparable || !at_end || qn_sim_hash(session->sim) == session->replay.end_hash ||
           fail_diverged(session, err);
}

static void note_level(qn_session *session) {
    const qn_level *level = qn_sim_level(session->sim);
    if (level->edition != session->since.edition ||
        !qn_cell_equal(level->grid.size, session->since.size) ||
        now(session) < session->since.tick) {
        session->since.tick = now(session);
        session->since.edition = level->edition;
        session->since.size = level->grid.size;
    }
}

bool qn_session_tick_all(qn_session *session, const qn_inputs *inputs, qn_error *err) {
    note_level(session);
    if (qn_session_replay_left(session) > 0) {
        return play_recorded_tick(session, err);
    }
    session->replaying = false;
    record_edit(session);
    session->playing = inputs;
    step(session, inputs);
    session->playing = NULL;
    session->last_hash = session->record ? qn_sim_hash(session->sim) : 0;
    qn_replay_put_tick(&session->replay, inputs, check_of(session->last_hash));
    qn_content_poll(session);
    keep_keyframe(session);
    return arrive(session, err);
}

bool qn_session_tick(qn_session *session, qn_input input, qn_error *err) {
    return qn_session_tick_all(session, &(qn_inputs){{input}}, err);
}

int64_t qn_session_replay_left(const qn_session *session) {
    return qn_replay_end(&session->replay) - now(session);
}

/* Plays again from the keyframe at `from` up to `to`, keeping the keyframes due on the way. */
static void play_again(qn_session *session, int64_t from, int64_t to) {
    qn_sim_restore(session->sim, qn_keyframes_at(&session->keyframes, from));
    session->tick = from;
    arrive(session, NULL);
    while (now(session) < to) {
        step_as_recorded(session);
        if (now(session) % QN_KEYFRAME_TICKS == 0 && qn_keyframe_is_due(now(session), to)) {
            qn_keyframes_keep(&session->keyframes, session->sim, now(session));
        }
        arrive(session, NULL);
    }
}

/* Moves one keyframe nearer to the latest gap that should be filled by now, if there is one. */
static void narrow_a_gap(qn_session *session, int64_t present) {
    qn_keyframes *all = &session->keyframes;
    for (int64_t tick = present; tick > first_needed(session) && tick > all->floor;
         tick -= QN_KEYFRAME_TICKS) {
        if (qn_keyframe_is_due(tick, present) && !qn_keyframes_at(all, tick)) {
            const int64_t from = qn_keyframes_before(all, tick);
            play_again(session, from, from + QN_KEYFRAME_TICKS);
            if (!qn_keyframe_is_due(from, present)) {
                qn_keyframes_drop(all, from);
            }
            return;
        }
    }
}

static void go_back_to(qn_session *session, int64_t target) {
    const int64_t keyframe = round_down(target, QN_KEYFRAME_TICKS);
    for (int64_t tick = keyframe; tick < now(session); tick += QN_KEYFRAME_TICKS) {
        qn_keyframes_drop(&session->keyframes, tick + QN_KEYFRAME_TICKS);
    }
    /* A step that has few ticks of its own to play has the time to look ahead. */
    if (target - keyframe < QN_KEYFRAME_TICKS / 2) {
        narrow_a_gap(session, keyframe);
    }
    play_again(session, qn_keyframes_before(&session->keyframes, keyframe), target);
}

static int32_t go_back(qn_session *session, int64_t ticks, bool keeps_edits) {
    int64_t start = now(session);
    int64_t target = start - ticks > session->rewind_limit ? start - ticks : session->rewind_limit;
    if (!session->rewinds || session->sharing != QN_SESSION_ALONE || target >= start) {
        return 0;
    }
    qn_frozen_level *left = NULL;
    qn_frozen_hold(&left, session->sim->level);
    session->edit_unrecorded = false;
    go_back_to(session, target);
    if (!session->replaying) {
        qn_replay_drop_after(&session->replay, target);
    }
    if (keeps_edits) {
        qn_undo_carry_back(session, left);
    } else {
        qn_undo_rewound(session, left);
    }
    qn_frozen_hold(&left, NULL);
    return (int32_t)(start - target);
}

int32_t qn_session_rewind(qn_session *session, int32_t ticks) {
    return go_back(session, ticks, false);
}

int32_t qn_session_rewind_play(qn_session *session, int32_t ticks) {
    if (session->replaying || !qn_sim_level(session->sim)->pinned) {
        return go_back(session, ticks, false);
    }
    note_level(session);
    int64_t age = now(session) - session->since.tick;
    return go_back(session, age < ticks ? age : ticks, true);
}

int32_t qn_session_settle(qn_session *session) {
    record_edit(session);
    qn_replay *replay = &session->replay;
    const qn_replay_event *last = NULL;
    int32_t count = 0;
    for (const qn_replay_event *event = NULL;
         (event = qn_replay_event_at(replay, now(session), event)); count++) {
        last = event;
    }
    if (last && last->is_edit && qn_session_replay_left(session) == 0) {
        qn_replay_put_event(replay, false, qn_copy_text("settle\n"));
        end_edit(session);
        count++;
    }
    return count;
}

void qn_session_resume(qn_session *session, const qn_snapshot *state, int64_t tick,
                       int32_t events_done) {
    qn_sim_restore(session->sim, state);
    session->tick = tick;
    session->edit_unrecorded = false;
    const bool is_keyframe = events_done == 0 && tick % QN_KEYFRAME_TICKS == 0;
    session->keyframes.floor = 0;
    qn_keyframes_thin(&session->keyframes, INT64_MAX, tick);
    session->keyframes.floor = session->rewind_limit =
        is_keyframe ? tick : round_down(tick, QN_KEYFRAME_TICKS) + QN_KEYFRAME_TICKS;
    if (is_keyframe) {
        keep_keyframe(session);
    }
    end_edit(session);
    qn_content_follow(session);
    for (const qn_replay_event *event = NULL;
         (event = qn_replay_event_at(&session->replay, tick, event));) {
        if (events_done-- <= 0) {
            apply_event(session, event, NULL, NULL);
        }
    }
}

bool qn_session_save_replay(qn_session *session, const char *path, qn_error *err) {
    if (!session->record) {
        return qn_fail(err, path, 0, "this run was not being recorded");
    }
    record_edit(session);
    qn_replay so_far = session->replay; /* Only read, so it may share the session's memory. */
    so_far.ticks.count = (int32_t)now(session);
    so_far.state_version = session->sim->game->state_version;
    so_far.end_hash = qn_sim_hash(session->sim);
    return qn_replay_save(&so_far, session->sim->game, path, err);
}

bool qn_session_save_remains(qn_session *session, const char *path, qn_error *err) {
    record_edit(session);
    if (session->playing) {
        qn_replay_put_tick(&session->replay, session->playing, 0);
    }
    session->replay.state_version = QN_REPLAY_UNCHECKED;
    return qn_replay_save(&session->replay, session->sim->game, path, err);
}

bool qn_timeline_begin(qn_session *session, qn_error *err) {
    qn_session_set_saved(session, session->replay.saved.size == 0); /* Its edits are in no file. */
    QN_RESERVE(session->replay.ticks, 2 * (QN_REWIND_TICKS + QN_WIDEST_GAP_TICKS));
    QN_RESERVE(session->sim->sounds, USUAL_SOUNDS);
    if (!session->replaying) {
        qn_content_read_again(session); /* From now on the files' stamp is enough. */
    }
    if (session->rewinds) {
        qn_keyframes_reserve(&session->keyframes, session->sim);
    }
    keep_keyframe(session);
    return arrive(session, err);
}
