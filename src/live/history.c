#include "live/history.h"

#include "live/convert.h"
#include "platform/guest.h"

#include <string.h>

enum { MOST_MOMENTS = 4096, MOST_BYTES = 256 << 20 };

/* The index of the last moment at or before `tick`. */
static int32_t find(const qn_history *history, int64_t tick) {
    int32_t index = history->moments.count - 1;
    while (index >= 0 && history->moments.items[index].tick > tick) {
        index--;
    }
    return index;
}

static void drop(qn_history *history, int32_t index) {
    qn_moment *moment = &history->moments.items[index];
    qn_snapshot_destroy(moment->state);
    history->moments.count--;
    memmove(moment, moment + 1, (size_t)(history->moments.count - index) * sizeof *moment);
}

static void drop_at(qn_history *history, int64_t tick) {
    const int32_t index = find(history, tick);
    if (index >= 0 && history->moments.items[index].tick == tick) {
        drop(history, index);
    }
}

/* Past either limit, every other one of the older half goes. */
static void thin(qn_history *history) {
    size_t bytes = 0;
    for (int32_t i = 0; i < history->moments.count; i++) {
        bytes += qn_snapshot_bytes(history->moments.items[i].state);
    }
    const bool is_full = bytes > MOST_BYTES || history->moments.count > MOST_MOMENTS;
    for (int32_t i = is_full ? history->moments.count / 2 : 0; i > 0; i -= 2) {
        const int64_t tick = history->moments.items[i].tick;
        if (tick != history->loop_from && !(history->marks.items[tick] & QN_MARK_BUILD)) {
            drop(history, i);
        }
    }
}

static void keep(qn_history *history, const qn_sim *sim, int32_t events_done) {
    const int64_t tick = qn_history_now(history);
    drop_at(history, tick);
    thin(history);
    const int32_t index = find(history, tick) + 1;
    const size_t later = (size_t)(history->moments.count - index);
    (void)QN_PUSH(history->moments);
    qn_moment *moment = &history->moments.items[index];
    memmove(moment + 1, moment, later * sizeof *moment);
    *moment = (qn_moment){tick, events_done, sim->game, qn_sim_save(sim, NULL)};
}

/* The session has just kept one for rewinding, from before the tick's events. */
static void copy_keyframe(qn_history *history) {
    const qn_session *session = history->session;
    qn_sim *copy = qn_sim_allocate(session->sim->game, NULL);
    qn_sim_restore(copy, qn_keyframes_at(&session->keyframes, session->tick));
    keep(history, copy, 0);
    qn_sim_destroy(copy);
}

static void reach_end(qn_history *history) {
    while (history->marks.count <= qn_history_end(history)) {
        *QN_PUSH(history->marks) = 0;
    }
}

/* A history marks its session's record with a version that is not the game's, which is also what
 * keeps the record's checks from being compared. */
bool qn_history_knows(const qn_session *session) {
    return !session->replaying &&
           session->replay.state_version != session->sim->game->state_version;
}

void qn_history_init(qn_history *history, qn_session *session) {
    *history = (qn_history){session, .loop_from = -1, .loop_to = -1};
    session->replaying = false;
    session->replay.state_version = ~session->sim->game->state_version;
    reach_end(history);
    copy_keyframe(history);
}

void qn_history_free(qn_history *history) {
    while (history->moments.count > 0) {
        drop(history, history->moments.count - 1);
    }
    qn_free(history->moments.items);
    qn_free(history->marks.items);
    qn_frozen_hold(&history->left, NULL);
    *history = (qn_history){0};
}

void qn_history_inherit(qn_history *history, qn_history *old) {
    for (int32_t i = 1; i < old->moments.count; i++) {
        *QN_PUSH(history->moments) = old->moments.items[i];
    }
    old->moments.count = 1;
    memcpy(history->marks.items, old->marks.items, (size_t)old->marks.count);
}

void qn_history_follow(qn_history *history) {
    const int64_t end = qn_history_end(history);
    if (history->marks.count <= end + 1) {
        return;
    }
    history->marks.count = (int32_t)end + 1;
    while (find(history, end) < history->moments.count - 1) {
        drop(history, history->moments.count - 1);
    }
    history->loop_from = history->loop_to = -1;
    if (history->left) {
        qn_undo_rewound(history->session, history->left);
        qn_frozen_hold(&history->left, NULL);
    }
}

void qn_history_pin(qn_history *history) {
    keep(history, history->session->sim, qn_session_settle(history->session));
}

void qn_history_begin_tick(qn_history *history) {
    qn_guard_progress();
    qn_history_follow(history);
    if (qn_history_now(history) == qn_history_end(history)) {
        qn_frozen_hold(&history->left, NULL);
    }
    history->is_mid_tick = true;
}

void qn_history_end_tick(qn_history *history, int32_t deaths_before, int32_t level_before) {
    const qn_sim *sim = history->session->sim;
    const int64_t tick = qn_history_now(history);
    history->is_mid_tick = false;
    reach_end(history);
    uint8_t *marks = &history->marks.items[tick];
    *marks &= QN_MARK_BUILD;
    *marks |= qn_sim_deaths(sim) > deaths_before ? QN_MARK_DEATH : 0;
    *marks |= qn_sim_level(sim)->number != level_before ? QN_MARK_LEVEL : 0;
    drop_at(history, tick);
    if (tick % QN_KEYFRAME_TICKS == 0) {
        copy_keyframe(history);
    }
}

/* An event that this build cannot apply is passed over. */
void qn_history_play_to(qn_history *history, int64_t tick) {
    const qn_sim *sim = history->session->sim;
    while (qn_history_now(history) < tick) {
        const int32_t deaths = qn_sim_deaths(sim);
        const int32_t level = qn_sim_level(sim)->number;
        qn_history_begin_tick(history);
        qn_session_tick(history->session, (qn_input){0}, NULL);
        qn_history_end_tick(history, deaths, level);
    }
}

static bool bring_up_to_date(qn_moment *moment, const qn_sim *sim) {
    qn_snapshot *state =
        moment->game == sim->game ? NULL : qn_convert_state(moment->game, moment->state, sim, NULL);
    if (state) {
        qn_snapshot_destroy(moment->state);
        moment->state = state;
        moment->game = sim->game;
    }
    return moment->game == sim->game;
}

/* The first moment is always of this build. */
static void resume_before(qn_history *history, int64_t tick) {
    int32_t index = find(history, tick);
    while (!bring_up_to_date(&history->moments.items[index], history->session->sim)) {
        drop(history, index--);
    }
    const qn_moment *moment = &history->moments.items[index];
    qn_session_resume(history->session, moment->state, moment->tick, moment->events_done);
}

static void run_to(qn_history *history, int64_t tick) {
    history->is_mid_tick = true;
    while (qn_history_now(history) < tick) {
        qn_guard_progress();
        qn_session_tick(history->session, (qn_input){0}, NULL);
    }
    history->is_mid_tick = false;
}

void qn_history_seek(qn_history *history, int64_t tick) {
    qn_history_follow(history);
    const int64_t now = qn_history_now(history);
    if (now == qn_history_end(history) && tick < now) {
        qn_history_pin(history);
        qn_frozen_hold(&history->left, history->session->sim->level);
    }
    if (tick < now || history->moments.items[find(history, tick)].tick > now) {
        resume_before(history, tick);
    }
    run_to(history, tick);
}

void qn_history_mend(qn_history *history, bool plays_on) {
    const int64_t tick = qn_history_now(history);
    reach_end(history);
    resume_before(history, tick);
    run_to(history, plays_on ? tick : 0);
}

void qn_history_take_over(qn_history *history) {
    qn_replay_drop_after(&history->session->replay, qn_history_now(history));
    history->loop_from = history->loop_to = -1;
    qn_history_follow(history);
}
