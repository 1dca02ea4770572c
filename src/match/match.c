/* What a host and a guest do alike: take this player's input, confirm ticks and show them. */
#include "match/parts.h"

#include <quoin/language.h>

#include <stdarg.h>
#include <stdio.h>

enum { MOST_TICKS_AT_ONCE = 12 };

static qn_match *allocate(const qn_game *game, const char *asset_folder,
                          const qn_match_desc *desc) {
    qn_match *match = QN_NEW(qn_match);
    match->hooks = desc->hooks;
    match->game = game;
    match->asset_folder = qn_path_format("%s", asset_folder);
    match->report_folder = qn_path_format("%s", desc->report_folder);
    match->last_tick = desc->last_tick > 0 ? desc->last_tick : INT32_MAX;
    match->players_wanted = desc->players;
    match->seconds = -1;
    return match;
}

void qn_match_forget_future(qn_match *match) {
    const int64_t tick = match->session->tick;
    match->guess.ticks = tick;
    match->clock = (double)tick;
    for (int32_t seat = 0; seat < QN_MAX_PLAYERS; seat++) {
        match->tracks[seat].end = tick;
    }
}

bool qn_match_begin(qn_match *match, qn_session *session, qn_error *err) {
    if (!qn_guess_open(&match->guess, session, err)) {
        return false;
    }
    match->session = session;
    match->players = qn_sim_players(session->sim);
    qn_match_forget_future(match);
    return true;
}

qn_match *qn_match_host(qn_session *session, const qn_match_desc *desc, qn_error *err) {
    if (!session->record || qn_session_replay_left(session) > 0) {
        qn_fail(err, NULL, 0, "%s", qn_tr("A replay cannot be played online."));
        return NULL;
    }
    if (session->replay.contents.count > 1) {
        qn_fail(err, NULL, 0, "%s",
                qn_tr("The scripts have changed during this game. Start it again to host."));
        return NULL;
    }
    qn_match *match = allocate(session->sim->game, session->sim->asset_folder.text, desc);
    if (!qn_match_begin(match, session, err)) {
        qn_match_destroy(match);
        return NULL;
    }
    match->status.seat = __builtin_ctz(qn_sim_players(session->sim));
    qn_host_open(match);
    match->status.phase = desc->players > 1 ? QN_MATCH_WAITING : QN_MATCH_PLAYING;
    return match;
}

qn_match *qn_match_join(const qn_game *game, const char *asset_folder, const qn_match_desc *desc) {
    qn_match *match = allocate(game, asset_folder, desc);
    match->visiting = QN_NEW(qn_visiting);
    match->status.seat = QN_NO_SEAT;
    qn_guest_greet(match, desc->wished_seat);
    return match;
}

void qn_match_destroy(qn_match *match) {
    if (!match) {
        return;
    }
    if (match->session) {
        match->session->sharing = QN_SESSION_ALONE;
    }
    qn_host_free(match->hosting);
    qn_guest_free(match->visiting);
    qn_guess_close(&match->guess);
    qn_buffer_free(&match->message);
    qn_free(match);
}

void qn_match_tell(const qn_match *match, bool is_error, const char *format, ...) {
    qn_error sentence;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(sentence.message, sizeof sentence.message, format, arguments);
    va_end(arguments);
    match->hooks.tell(match->hooks.context, sentence.message, is_error);
}

void qn_match_arrive(qn_match *match, int32_t peer) {
    if (match->hosting) {
        qn_host_drop(match, peer);
        match->hosting->guests[peer] = (qn_guest){.is_here = true, .seat = QN_NO_SEAT};
    }
}

void qn_match_leave(qn_match *match, int32_t peer) {
    if (match->hosting) {
        qn_host_drop(match, peer);
    }
}

void qn_match_cut_off(qn_match *match, const char *reason) {
    if (match->visiting) {
        qn_guest_give_up(match, reason);
    } else if (match->hosting) {
        qn_match_tell(match, true, "%s", reason);
        for (int32_t peer = 0; peer < QN_MATCH_PEERS; peer++) {
            qn_host_drop(match, peer);
        }
        match->status.phase = QN_MATCH_PLAYING;
    }
}

void qn_match_receive(qn_match *match, int32_t peer, const void *bytes, size_t size,
                      double seconds) {
    qn_message in = qn_message_of(bytes, size);
    if (match->visiting) {
        if (!qn_guest_receive(match, &in, seconds)) {
            qn_guest_give_up(match, qn_tr("The host has sent something that makes no sense."));
        }
    } else if (match->hosting && match->hosting->guests[peer].is_here &&
               !qn_host_receive(match, peer, &in, seconds)) {
        qn_match_tell(match, true, "%s", qn_tr("A guest has sent something that makes no sense."));
        qn_host_drop(match, peer);
        match->hooks.dismiss(match->hooks.context, peer);
    }
}

bool qn_match_has_inputs(const qn_match *match, uint32_t players) {
    for (int32_t seat = 0; seat < QN_MAX_PLAYERS; seat++) {
        if ((players & QN_BIT(seat)) && match->tracks[seat].end <= match->session->tick) {
            return false;
        }
    }
    return true;
}

/* Whether the tick that is about to be played is this player's doing. */
static bool is_ours(const qn_match *match, const qn_inputs *inputs) {
    const qn_sim *sim = match->session->sim;
    const int32_t seat = match->status.seat;
    if (sim->answer.choice != 0 || sim->answer.text[0]) {
        return sim->answer.player == seat;
    }
    return seat != QN_NO_SEAT && (inputs->of[seat].held & ~sim->party.inputs[seat].held) != 0;
}

static void tell_of_players(qn_match *match) {
    const uint32_t players = qn_sim_players(match->session->sim);
    const uint32_t changed = players ^ match->players;
    match->players = players;
    for (int32_t seat = 0; seat < QN_MAX_PLAYERS; seat++) {
        if (!(changed & QN_BIT(seat)) || match->status.phase != QN_MATCH_PLAYING) {
            continue;
        }
        if (!(players & QN_BIT(seat))) {
            qn_match_tell(match, false, qn_tr("Player %d has left."), seat + 1);
        } else if (seat == match->status.seat) {
            qn_match_tell(match, false, qn_tr("You are player %d."), seat + 1);
        } else {
            qn_match_tell(match, false, qn_tr("Player %d has joined."), seat + 1);
        }
    }
}

void qn_match_confirm(qn_match *match) {
    qn_session *session = match->session;
    tell_of_players(match);
    qn_inputs inputs = {0};
    for (int32_t seat = 0; seat < QN_MAX_PLAYERS; seat++) {
        qn_track *track = &match->tracks[seat];
        if (qn_sim_has_player(session->sim, seat)) {
            inputs.of[seat] = qn_track_at(track, session->tick);
        } else if (track->end <= session->tick) {
            qn_track_push(track, (qn_input){0});
        }
    }
    const bool by_us = is_ours(match, &inputs);
    qn_session_tick_all(session, &inputs, NULL); /* Only a replay can fail. */
    qn_guess_compare(match, &inputs);
    match->hooks.confirmed(match->hooks.context, by_us);
}

/* Half of the time that an input is under way is waited out, up to a tenth of a second, which is
 * felt less than the corrections that it spares. A longer way is waited out so that the inputs
 * still reach the host in time. */
static int32_t fitting_delay(float round_trip) {
    enum { USUAL_MOST = 6, MOST_LATENESS = 10 };
    const int32_t one_way = (int32_t)(round_trip / 2 * QN_TICKS_PER_SECOND);
    const int32_t delay = qn_max(qn_min(one_way / 2, USUAL_MOST), one_way - MOST_LATENESS);
    return qn_min(delay, QN_MOST_DELAY);
}

static void take_input(qn_match *match, qn_track *own) {
    const int64_t tick = match->guess.ticks;
    if (tick % (QN_TICKS_PER_SECOND / 2) == 0) {
        const int32_t change = fitting_delay(match->status.round_trip) - match->status.delay;
        match->status.delay += qn_clamp(change, -1, 1);
    }
    const int64_t end = tick + match->status.delay + 1;
    if (own->end >= end) { /* The delay has shrunk. What is pressed meanwhile waits a tick. */
        return;
    }
    qn_input queued[QN_MOST_GUESSES + QN_MOST_DELAY];
    const int32_t count = (int32_t)(own->end - match->session->tick);
    for (int32_t i = 0; i < count; i++) {
        queued[i] = qn_track_at(own, match->session->tick + i);
    }
    const qn_match_hooks *hooks = &match->hooks;
    const qn_input input = hooks->input(hooks->context, match->status.seat, queued, count);
    qn_track_push(own, qn_input_confined(input));
    while (own->end < end) {
        qn_track_push(own, qn_track_guess(own, match->game));
    }
}

void qn_match_show_due(qn_match *match, qn_track *own) {
    const qn_guess *guess = &match->guess;
    qn_guess_correct(match);
    int64_t end = qn_earlier((int64_t)match->clock, match->last_tick);
    end = qn_earlier(end, match->session->tick + QN_MOST_GUESSES);
    end = qn_earlier(end, guess->ticks + MOST_TICKS_AT_ONCE);
    while (guess->ticks < end) {
        if (own) {
            take_input(match, own);
        }
        qn_guess_advance(match);
    }
}

void qn_match_update(qn_match *match, double seconds) {
    const double elapsed = match->seconds < 0 ? 0 : seconds - match->seconds;
    match->seconds = seconds;
    if (match->visiting) {
        qn_guest_update(match, elapsed);
    } else if (match->hosting) {
        qn_host_update(match, elapsed);
    }
}

void qn_match_wish_pause(qn_match *match, bool is_wished) {
    match->wishes_pause = is_wished;
}

void qn_match_choose(qn_match *match, int32_t choice, const char *text) {
    if (!match->session || match->status.seat == QN_NO_SEAT) {
        return;
    }
    const qn_sim *shown = match->guess.sim;
    qn_choice made = {match->status.seat, choice, qn_sim_scene(shown), qn_sim_screen(shown)};
    snprintf(made.text, sizeof made.text, "%s", text);
    if (match->visiting) {
        qn_guest_choose(match, &made);
    } else {
        qn_host_choose(match, &made);
    }
}

qn_match_status qn_match_status_of(const qn_match *match) {
    qn_match_status status = match->status;
    status.is_host = match->hosting != NULL;
    status.is_stalled =
        match->session && match->guess.ticks - match->session->tick >= QN_MOST_GUESSES;
    status.shown_ticks = match->guess.ticks;
    status.blend = qn_clampf((float)(match->clock - (double)match->guess.ticks), 0, 1);
    return status;
}

const qn_sim *qn_match_shown(qn_match *match, const qn_settings *settings) {
    match->guess.settings = settings;
    if (match->guess.sim) {
        match->guess.sim->shown_settings = settings;
    }
    return match->guess.sim;
}
