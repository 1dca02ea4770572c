/* What a host hears from its guests, and what it sends them. */
#include "match/parts.h"

#include <stdio.h>

enum {
    LONGEST_LETTER = 1 << 20, /* Bytes, from a guest. */
    BACKLOG_BYTES = 1 << 16,  /* No more events are posted to a guest that has so much to come. */
    /* In ticks. */
    FAR_BEHIND = 2 * QN_TICKS_PER_SECOND, /* From here a guest gets its inputs in sure messages, */
    WINDOW = QN_TRACK_TICKS / 2,          /* up to so far past what it has played. */
    MOST_AHEAD = QN_STRETCH_TICKS,        /* Of the host's time, for an input that is offered. */
};

/* ---- Hearing ---- */

static int32_t free_seat(const qn_match *match, int32_t wished) {
    const int32_t most = qn_most_players(match->game);
    if (wished != QN_NO_SEAT && wished < most && !match->hosting->seats[wished].is_taken) {
        return wished;
    }
    for (int32_t seat = 0; seat < most; seat++) {
        if (!match->hosting->seats[seat].is_taken) {
            return seat;
        }
    }
    return QN_NO_SEAT;
}

/* Returns whether there was one. */
static bool give_seat(qn_match *match, qn_guest *guest, int32_t wished) {
    guest->seat = free_seat(match, wished);
    if (guest->seat != QN_NO_SEAT) {
        qn_seat *seat = &match->hosting->seats[guest->seat];
        seat->is_taken = true;
        seat->offered_end = 0;
        seat->overruled_end = match->tracks[guest->seat].end;
    }
    return guest->seat != QN_NO_SEAT;
}

/* A guest of another protocol is welcomed too, so that it can say what is wrong. */
static bool read_hello(qn_match *match, qn_guest *guest, qn_message *in) {
    const bool speaks_ours = qn_get_number(in, INT32_MAX) == QN_MATCH_PROTOCOL;
    if (speaks_ours) {
        give_seat(match, guest, (int32_t)qn_get_number(in, QN_MAX_PLAYERS) - 1);
    }
    qn_buffer *out = qn_match_compose(match, QN_LETTER_WELCOME);
    qn_put_number(out, QN_MATCH_PROTOCOL);
    qn_put_number(out, (uint64_t)(guest->seat - QN_NO_SEAT));
    qn_terms_write(out, match->session);
    qn_link_post(&guest->link, match);
    guest->is_welcome = true;
    guest->is_leaving = !speaks_ours;
    return !in->failed;
}

static bool read_choice(qn_match *match, const qn_guest *guest, qn_message *in) {
    qn_choice choice = {.player = guest->seat};
    choice.choice = (int32_t)((int64_t)qn_get_number(in, (uint64_t)INT32_MAX + 1) + QN_CHOICE_BACK);
    choice.scene = (qn_scene_id)qn_get_number(in, QN_SCENE_GAME_OVER);
    choice.screen = (int32_t)qn_get_number(in, INT32_MAX) + QN_NO_SCREEN;
    char *text = qn_get_text(in, sizeof choice.text - 1);
    snprintf(choice.text, sizeof choice.text, "%s", text);
    qn_free(text);
    const bool is_sound = qn_message_is_whole(in) && guest->seat != QN_NO_SEAT;
    if (is_sound) {
        qn_host_choose(match, &choice);
    }
    return is_sound;
}

static bool read_desync(qn_match *match, qn_guest *guest, qn_message *in) {
    const int64_t ticks = qn_desync_report(match, in);
    if (ticks > 0) {
        qn_desync_compose(match, ticks, qn_host_hash_at(match, ticks));
        qn_link_post(&guest->link, match);
        guest->is_leaving = true;
    }
    return ticks > 0;
}

static bool read_letter(qn_match *match, qn_guest *guest, qn_message *in) {
    const uint64_t kind = qn_get_number(in, QN_LETTER_DESYNC);
    if (in->failed || (kind == QN_LETTER_HELLO) == guest->is_welcome) {
        return false;
    }
    switch (kind) {
    case QN_LETTER_HELLO:
        return read_hello(match, guest, in);
    case QN_LETTER_CHOICE:
        return read_choice(match, guest, in);
    case QN_LETTER_DESYNC:
        return read_desync(match, guest, in);
    default:
        return false;
    }
}

static void take_inputs(qn_match *match, int32_t seat, const qn_stretch *stretch) {
    const int64_t limit = match->guess.ticks + MOST_AHEAD;
    if (stretch->count > 0 && stretch->first < limit) {
        qn_host_overrule(match, seat, stretch->first);
        qn_track_extend(&match->tracks[seat], stretch, limit);
        int64_t *offered_end = &match->hosting->seats[seat].offered_end;
        *offered_end = qn_later(*offered_end, qn_earlier(stretch->first + stretch->count, limit));
    }
}

static bool read_offer(qn_match *match, qn_guest *guest, qn_message *in, double seconds) {
    const int64_t done = (int64_t)qn_get_number(in, (uint64_t)match->session->tick);
    int64_t has[QN_MAX_PLAYERS] = {0};
    for (int32_t seat = 0; seat < qn_most_players(match->game); seat++) {
        has[seat] = qn_get_tick(in, done);
        in->failed |= has[seat] > match->tracks[seat].end;
    }
    const int32_t stamp = (int32_t)qn_get_number(in, QN_STAMP_RANGE - 1);
    const int32_t round_trip = (int32_t)qn_get_number(in, QN_STAMP_RANGE - 1);
    qn_stretch stretch;
    qn_get_stretch(in, &stretch, done);
    if (!qn_message_is_whole(in) || !guest->is_welcome) {
        return false;
    }
    guest->has_offered = true;
    guest->done = qn_later(guest->done, done);
    guest->stamp = stamp;
    guest->stamped_at = seconds;
    guest->round_trip = round_trip;
    for (int32_t seat = 0; seat < QN_MAX_PLAYERS; seat++) {
        guest->has[seat] = qn_later(guest->has[seat], has[seat]);
    }
    if (guest->seat != QN_NO_SEAT) {
        take_inputs(match, guest->seat, &stretch);
    }
    return true;
}

bool qn_host_receive(qn_match *match, int32_t peer, qn_message *in, double seconds) {
    qn_guest *guest = &match->hosting->guests[peer];
    const uint64_t kind = qn_get_number(in, QN_SAY_OFFER);
    if (guest->is_leaving) {
        return true;
    }
    if (in->failed || kind != QN_SAY_PIECE) {
        return kind == QN_SAY_OFFER && read_offer(match, guest, in, seconds);
    }
    qn_link_take_piece(&guest->link, in);
    qn_message letter;
    while (!guest->is_leaving && qn_link_next_letter(&guest->link, LONGEST_LETTER, &letter)) {
        if (!read_letter(match, guest, &letter)) {
            return false;
        }
    }
    return true;
}

/* ---- Sending ---- */

/* Those of the present tick are left out, since an edit there may still be replaced. */
static int32_t settled_events(const qn_session *session) {
    int32_t count = session->replay.events.count;
    while (count > 0 && session->replay.events.items[count - 1].tick >= session->tick) {
        count--;
    }
    return count;
}

static void post_events(qn_match *match, qn_guest *guest) {
    const int32_t count = settled_events(match->session);
    while (guest->events_sent < count && guest->link.outgoing.size < BACKLOG_BYTES) {
        const qn_replay_event *event = &match->session->replay.events.items[guest->events_sent++];
        qn_buffer *out = qn_match_compose(match, QN_LETTER_EVENT);
        qn_put_number(out, (uint64_t)event->tick);
        qn_put_number(out, event->is_edit);
        qn_put_text(out, event->text);
        qn_link_post(&guest->link, match);
    }
}

/* Where the inputs end that a guest could use now. */
static int64_t end_for(const qn_match *match, const qn_guest *guest, int32_t index) {
    const qn_seat *seat = &match->hosting->seats[index];
    const int64_t end = seat->is_taken ? match->tracks[index].end : seat->used_end;
    return qn_earlier(end, guest->done + WINDOW);
}

static bool has_own_inputs(const qn_match *match, const qn_guest *guest) {
    return guest->seat != QN_NO_SEAT &&
           guest->has[guest->seat] >= match->hosting->seats[guest->seat].overruled_end;
}

static uint32_t seats_to_send(const qn_match *match, const qn_guest *guest) {
    uint32_t seats = 0;
    for (int32_t seat = 0; seat < QN_MAX_PLAYERS; seat++) {
        const bool has_them = seat == guest->seat && has_own_inputs(match, guest);
        if (!has_them && guest->has[seat] < end_for(match, guest, seat)) {
            seats |= QN_BIT(seat);
        }
    }
    return seats;
}

/* Returns the end of what it wrote. */
static int64_t put_inputs(qn_match *match, const qn_guest *guest, int32_t seat) {
    const qn_session *session = match->session;
    qn_stretch stretch;
    stretch.first = guest->has[seat];
    stretch.count =
        (int32_t)qn_earlier(end_for(match, guest, seat) - stretch.first, QN_STRETCH_TICKS);
    for (int32_t i = 0; i < stretch.count; i++) {
        const int64_t tick = stretch.first + i;
        stretch.inputs[i] = tick < session->tick
                                ? qn_replay_inputs_at(&session->replay, tick).of[seat]
                                : qn_track_at(&match->tracks[seat], tick);
    }
    return stretch.first + qn_put_stretch(&match->message, &stretch, session->tick);
}

/* With it goes the guest's own stamp, moved on by the time that it has waited here. */
static void put_time(qn_match *match, const qn_guest *guest) {
    const double ahead = match->clock - (double)match->session->tick;
    const int64_t waited = (int64_t)((match->seconds - guest->stamped_at) * 1000);
    qn_put_number(&match->message, (uint64_t)qn_later((int64_t)(ahead * QN_CLOCK_STEPS), 0));
    qn_put_number(&match->message, (uint64_t)(guest->stamp + qn_later(waited, 0)) % QN_STAMP_RANGE);
}

/* Sets `ends` to what the guest will have if it arrives. */
static void compose_beat(qn_match *match, const qn_guest *guest, uint32_t parts, int64_t *ends) {
    const qn_session *session = match->session;
    parts |= seats_to_send(match, guest);
    parts |= match->status.phase == QN_MATCH_WAITING ? QN_BEAT_WAITS : 0;
    parts |= has_own_inputs(match, guest) ? QN_BEAT_AS_OFFERED : 0;
    qn_buffer *out = qn_match_compose(match, QN_SAY_BEAT);
    qn_put_number(out, parts);
    qn_put_number(out, (uint64_t)session->tick);
    qn_put_number(out, (uint64_t)settled_events(session));
    const int64_t last = session->tick - 1;
    qn_put_number(out, last >= 0 ? qn_replay_tick_at(&session->replay, last)->check : 0);
    if (parts & QN_BEAT_HAS_TIME) {
        put_time(match, guest);
    }
    if (parts & QN_BEAT_AS_OFFERED) {
        qn_put_tick(out, guest->has[guest->seat], session->tick);
        qn_put_tick(out, match->tracks[guest->seat].end, session->tick);
    }
    for (int32_t seat = 0; seat < QN_MAX_PLAYERS; seat++) {
        ends[seat] = parts & QN_BIT(seat) ? put_inputs(match, guest, seat) : guest->has[seat];
    }
}

static bool is_far_behind(const qn_match *match, const qn_guest *guest) {
    const uint32_t seats = seats_to_send(match, guest);
    bool is_far = false;
    for (int32_t seat = 0; seat < QN_MAX_PLAYERS; seat++) {
        is_far |= (seats & QN_BIT(seat)) && guest->has[seat] < match->session->tick - FAR_BEHIND;
    }
    return is_far;
}

static void send_the_past(qn_match *match, qn_guest *guest, int32_t peer) {
    int64_t ends[QN_MAX_PLAYERS];
    while (is_far_behind(match, guest)) {
        compose_beat(match, guest, 0, ends);
        if (!match->hooks.send(match->hooks.context, peer, &match->message, true)) {
            return;
        }
        for (int32_t seat = 0; seat < QN_MAX_PLAYERS; seat++) {
            guest->has[seat] = ends[seat];
        }
    }
}

static void send_to(qn_match *match, int32_t peer) {
    qn_guest *guest = &match->hosting->guests[peer];
    if (guest->is_leaving) {
        if (qn_link_flush(&guest->link, match, peer)) {
            qn_host_drop(match, peer);
            match->hooks.dismiss(match->hooks.context, peer);
        }
        return;
    }
    if (guest->has_offered && guest->seat == QN_NO_SEAT && give_seat(match, guest, QN_NO_SEAT)) {
        qn_put_number(qn_match_compose(match, QN_LETTER_SEAT), (uint64_t)guest->seat);
        qn_link_post(&guest->link, match);
    }
    if (guest->has_offered) {
        post_events(match, guest);
    }
    const bool has_room = qn_link_flush(&guest->link, match, peer);
    if (guest->has_offered && has_room) {
        send_the_past(match, guest, peer);
    }
    if (guest->has_offered && qn_link_is_due(&guest->link, match, match->status.peers)) {
        int64_t ends[QN_MAX_PLAYERS];
        compose_beat(match, guest, QN_BEAT_HAS_TIME, ends);
        qn_link_send_due(&guest->link, match, peer, match->status.peers);
    }
}

void qn_host_send(qn_match *match) {
    for (int32_t peer = 0; peer < QN_MATCH_PEERS; peer++) {
        if (match->hosting->guests[peer].is_here) {
            send_to(match, peer);
        }
    }
}
