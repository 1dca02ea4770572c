/* A guest's part: it keeps to the host's time, and plays the ticks that the host has confirmed. */
#include "match/parts.h"

#include <quoin/language.h>

enum {
    FAR_BEHIND = 30,   /* Ticks. From here it plays the host's ticks without showing them. */
    OPENING_TICKS = 6, /* Of no input, offered before the start, since it hears of that late. */
};
/* Of each update: far more than a slow frame's drawing, but a window still answers. */
static const double CATCH_UP_SECONDS = 0.1;
static const double REPLY_SECONDS = 5; /* For the host's side of a desync. */

void qn_guest_free(qn_visiting *visiting) {
    if (visiting) {
        for (int32_t i = visiting->events_played; i < visiting->events.count; i++) {
            qn_free(visiting->events.items[i].text);
        }
        qn_free(visiting->events.items);
        qn_link_free(&visiting->link);
        qn_free(visiting);
    }
}

/* It hosts from the last confirmed tick on, so that its player keeps their place in the game. */
static void play_on_alone(qn_match *match) {
    match->status.seat = qn_max(match->status.seat, 0);
    match->status.phase = QN_MATCH_PLAYING;
    match->status.peers = match->status.delay = 0;
    match->guess.is_wrong = true;
    qn_match_forget_future(match);
    qn_host_open(match);
}

void qn_guest_give_up(qn_match *match, const char *reason) {
    qn_guest_free(match->visiting);
    match->visiting = NULL;
    match->hooks.dismiss(match->hooks.context, 0);
    if (!match->session) {
        match->status.phase = QN_MATCH_REFUSED;
        qn_match_tell(match, true, "%s", reason);
        return;
    }
    if (match->session->tick < match->last_tick) {
        qn_match_tell(match, true, qn_tr("%s You play on alone."), reason);
    }
    play_on_alone(match);
}

static void find_desync(qn_match *match) {
    match->status.has_desynced = true;
    match->visiting->has_desynced = true;
    match->visiting->desynced_at = match->seconds;
    qn_desync_compose(match, match->session->tick, match->session->last_hash);
    qn_link_post(&match->visiting->link, match);
}

static void compare_checks(qn_match *match) {
    qn_visiting *visiting = match->visiting;
    const int64_t ticks = visiting->check_tick;
    if (ticks > 0 && ticks <= match->session->tick) {
        visiting->check_tick = 0;
        if (qn_replay_tick_at(&match->session->replay, ticks - 1)->check != visiting->check) {
            find_desync(match);
        }
    }
}

static bool play_events(qn_match *match, qn_error *err) {
    qn_visiting *visiting = match->visiting;
    while (visiting->events_played < visiting->events.count) {
        const qn_replay_event event = visiting->events.items[visiting->events_played];
        if (event.tick > match->session->tick) {
            return true;
        }
        visiting->events_played++;
        visiting->event_bytes -= qn_event_bytes(&event);
        if (!qn_session_follow(match->session, event.is_edit, event.text, err)) {
            return false;
        }
    }
    visiting->events_played = visiting->events.count = 0;
    return true;
}

/* Fails if one of the host's events does. */
static bool confirm_up_to(qn_match *match, int64_t end, qn_error *err) {
    const double deadline = qn_clock_seconds() + CATCH_UP_SECONDS;
    const qn_visiting *visiting = match->visiting;
    const qn_session *session = match->session;
    while (session->tick < qn_earlier(end, visiting->cleared) && !visiting->has_desynced) {
        if (!play_events(match, err)) {
            return false;
        }
        if (!qn_match_has_inputs(match, qn_sim_players(session->sim))) {
            break;
        }
        qn_match_confirm(match);
        compare_checks(match);
        if (match->status.phase == QN_MATCH_CATCHING_UP && qn_clock_seconds() > deadline) {
            break;
        }
    }
    return true;
}

static void count_stalls(qn_match *match) {
    qn_visiting *visiting = match->visiting;
    const int64_t due = qn_earlier((int64_t)match->clock, match->last_tick);
    const int64_t from = qn_later(match->session->tick + QN_MOST_GUESSES, visiting->stalled_end);
    if (due > from) {
        match->status.stalled_ticks += due - from;
        visiting->stalled_end = due;
    }
}

static void show_due(qn_match *match) {
    qn_visiting *visiting = match->visiting;
    if (visiting->offered.end < match->guess.ticks) {
        visiting->offered_first = visiting->offered.end = match->guess.ticks;
    }
    count_stalls(match);
    qn_match_show_due(match, match->status.seat != QN_NO_SEAT ? &visiting->offered : NULL);
}

static bool play(qn_match *match, qn_error *err) {
    const qn_visiting *visiting = match->visiting;
    qn_match_status *status = &match->status;
    const int64_t goal = qn_earlier(visiting->host_confirmed, match->last_tick);
    if (goal - match->guess.ticks <= FAR_BEHIND) {
        if (!confirm_up_to(match, match->guess.ticks, err)) {
            return false;
        }
        qn_guess_correct(match);
        status->phase = QN_MATCH_PLAYING;
        show_due(match);
        return true;
    }
    status->phase = QN_MATCH_CATCHING_UP;
    status->caught_up = (float)match->session->tick / (float)goal;
    return confirm_up_to(match, goal, err);
}

static void wait_for_start(qn_match *match) {
    qn_track *offered = &match->visiting->offered;
    match->status.phase = QN_MATCH_WAITING;
    if (offered->end < match->visiting->host_confirmed) {
        match->visiting->offered_first = offered->end = match->visiting->host_confirmed;
    }
    while (offered->end < match->visiting->host_confirmed + OPENING_TICKS) {
        qn_track_push(offered, (qn_input){0});
    }
}

void qn_guest_update(qn_match *match, double elapsed) {
    const qn_visiting *visiting = match->visiting;
    qn_error err;
    if (visiting->has_desynced) {
        if (match->seconds - visiting->desynced_at > REPLY_SECONDS) {
            qn_guest_give_up(match, qn_tr("This game and the host's have come apart."));
            return;
        }
    } else if (visiting->host_waits) {
        wait_for_start(match);
    } else if (visiting->has_time) {
        match->clock += elapsed * QN_TICKS_PER_SECOND;
        if (!play(match, &err)) {
            qn_fail(&err, NULL, 0, qn_tr("The host's change cannot be made here: %s."),
                    err.message);
            qn_guest_give_up(match, err.message);
            return;
        }
        match->status.is_finished = match->session->tick >= match->last_tick;
    }
    qn_guest_send(match);
}
