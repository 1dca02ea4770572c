/* What a guest hears from its host, and what it sends. */
#include "match/parts.h"

#include <quoin/language.h>

#include <math.h>

enum {
    LONGEST_LETTER = 1 << 28, /* Bytes. Also the limit of all events that wait for their tick. */
    LONGEST_DRIFT = 30,       /* Ticks. A clock that is out by more is set, not steered. */
    OLDEST_CHECK = QN_TRACK_TICKS / 2, /* Ticks. */
};
/* The shares of the way that each beat moves them, so that jitter averages out. */
static const double CLOCK_PULL = 0.03;
static const float ROUND_TRIP_PULL = 0.05F;

static int32_t stamp_at(double seconds) {
    return (int32_t)((int64_t)(seconds * 1000) % QN_STAMP_RANGE);
}

/* ---- Sending ---- */

void qn_guest_greet(qn_match *match, int32_t wished_seat) {
    qn_buffer *out = qn_match_compose(match, QN_LETTER_HELLO);
    qn_put_number(out, QN_MATCH_PROTOCOL);
    qn_put_number(out, (uint64_t)(wished_seat - QN_NO_SEAT));
    qn_link_post(&match->visiting->link, match);
}

void qn_guest_choose(qn_match *match, const qn_choice *choice) {
    qn_buffer *out = qn_match_compose(match, QN_LETTER_CHOICE);
    qn_put_number(out, (uint64_t)((int64_t)choice->choice - QN_CHOICE_BACK));
    qn_put_number(out, choice->scene);
    qn_put_number(out, (uint64_t)(choice->screen - QN_NO_SCREEN));
    qn_put_text(out, choice->text);
    qn_link_post(&match->visiting->link, match);
}

/* All that the host is not known to have goes each time, so a lost offer costs no waiting. */
static void put_own_inputs(qn_match *match) {
    const qn_visiting *visiting = match->visiting;
    const int32_t seat = match->status.seat;
    qn_stretch stretch;
    stretch.first = match->session->tick;
    stretch.count = 0;
    if (seat != QN_NO_SEAT) {
        /* The last goes in any case: it tells a host that has not waited that we are still here. */
        const int64_t unknown = qn_earlier(match->tracks[seat].end, visiting->offered.end - 1);
        stretch.first = qn_later(unknown, visiting->offered_first);
        stretch.count =
            (int32_t)qn_earlier(visiting->offered.end - stretch.first, QN_STRETCH_TICKS);
    }
    for (int32_t i = 0; i < stretch.count; i++) {
        stretch.inputs[i] = qn_track_at(&visiting->offered, stretch.first + i);
    }
    qn_put_stretch(&match->message, &stretch, match->session->tick);
}

static void compose_offer(qn_match *match) {
    const int64_t done = match->session->tick;
    qn_buffer *out = qn_match_compose(match, QN_SAY_OFFER);
    qn_put_number(out, (uint64_t)done);
    for (int32_t seat = 0; seat < qn_most_players(match->game); seat++) {
        qn_put_tick(out, match->tracks[seat].end, done);
    }
    qn_put_number(out, (uint64_t)stamp_at(match->seconds));
    qn_put_number(out, (uint64_t)(match->status.round_trip * 1000));
    put_own_inputs(match);
}

void qn_guest_send(qn_match *match) {
    qn_link *link = &match->visiting->link;
    qn_link_flush(link, match, 0);
    if (match->session && qn_link_is_due(link, match, 1)) {
        compose_offer(match);
        qn_link_send_due(link, match, 0, 1);
    }
}

/* ---- Hearing ---- */

static void read_welcome(qn_match *match, qn_message *in) {
    if (qn_get_number(in, INT32_MAX) != QN_MATCH_PROTOCOL) {
        qn_guest_give_up(match, qn_tr("The host's game was built with another version of Quoin."));
        return;
    }
    const int32_t seat = (int32_t)qn_get_number(in, QN_MAX_PLAYERS) + QN_NO_SEAT;
    qn_error err;
    qn_session *session = qn_terms_accept(in, match->game, match->asset_folder.text, &err);
    if (!session || !qn_match_begin(match, session, &err)) {
        qn_session_destroy(session);
        qn_guest_give_up(match, err.message);
        return;
    }
    session->sharing = QN_SESSION_FOLLOWS;
    match->status.seat = seat < qn_most_players(match->game) ? seat : QN_NO_SEAT;
    match->status.phase = QN_MATCH_CATCHING_UP;
    match->status.peers = 1;
    match->hooks.adopt(match->hooks.context, session);
    if (match->status.seat == QN_NO_SEAT) {
        qn_match_tell(match, false, "%s", qn_tr("The game is full, so you are watching."));
    }
}

/* Events come in order, so those of earlier ticks are all here. */
static bool read_event(qn_match *match, qn_message *in) {
    qn_visiting *visiting = match->visiting;
    qn_replay_event event = {.tick = (int64_t)qn_get_number(in, INT32_MAX)};
    event.is_edit = qn_get_number(in, 1) != 0;
    event.text = qn_get_text(in, LONGEST_LETTER);
    *QN_PUSH(visiting->events) = event;
    visiting->event_bytes += qn_event_bytes(&event);
    visiting->events_heard++;
    const bool is_in_order = event.tick >= visiting->cleared;
    visiting->cleared = event.tick;
    return qn_message_is_whole(in) && is_in_order && visiting->event_bytes <= LONGEST_LETTER;
}

static bool read_seat(qn_match *match, qn_message *in) {
    const int32_t seat = (int32_t)qn_get_number(in, (uint64_t)qn_most_players(match->game) - 1);
    const bool is_sound = qn_message_is_whole(in) && match->status.seat == QN_NO_SEAT;
    if (is_sound) {
        match->status.seat = seat;
    }
    return is_sound;
}

static bool read_letter(qn_match *match, qn_message *in) {
    const uint64_t kind = qn_get_number(in, QN_LETTER_DESYNC);
    if (in->failed || (kind == QN_LETTER_WELCOME) != !match->session) {
        return false;
    }
    if (kind == QN_LETTER_WELCOME) {
        read_welcome(match, in);
        return true;
    }
    if (kind == QN_LETTER_DESYNC && match->visiting->has_desynced) {
        qn_desync_report(match, in);
        qn_guest_give_up(match, qn_tr("This game and the host's have come apart."));
        return true;
    }
    if (kind == QN_LETTER_SEAT) {
        return read_seat(match, in);
    }
    return kind == QN_LETTER_EVENT && read_event(match, in);
}

/* Everyone shows the same tick at the same moment: the host's time, plus the way from there. */
static void keep_time(qn_match *match, int64_t host_steps, int32_t echo, double seconds) {
    qn_visiting *visiting = match->visiting;
    /* Rounding can make the echo a millisecond later than now. */
    const int32_t milliseconds = (stamp_at(seconds) + 1 + QN_STAMP_RANGE - echo) % QN_STAMP_RANGE;
    float *round_trip = &match->status.round_trip;
    const float pull = qn_maxf(ROUND_TRIP_PULL, 1 / (float)++visiting->trips_timed);
    *round_trip = qn_lerp(*round_trip, (float)qn_max(milliseconds - 1, 0) / 1000, pull);
    if (visiting->host_waits || (visiting->has_time && host_steps <= visiting->host_steps)) {
        return;
    }
    visiting->host_steps = host_steps;
    const double since_update = seconds - match->seconds;
    const double wanted = (double)host_steps / QN_CLOCK_STEPS +
                          ((double)*round_trip / 2 - since_update) * QN_TICKS_PER_SECOND;
    const bool is_set = !visiting->has_time || fabs(wanted - match->clock) > LONGEST_DRIFT;
    match->clock += (wanted - match->clock) * (is_set ? 1 : CLOCK_PULL);
    visiting->has_time = true;
}

/* The host has what we offered from `first` to `end`, and so does not send it back. */
static void take_as_offered(qn_match *match, int64_t first, int64_t end, int64_t limit) {
    qn_track *track = &match->tracks[match->status.seat];
    end = qn_earlier(qn_earlier(end, limit), match->visiting->offered.end);
    while (track->end >= first && track->end < end) {
        qn_track_push(track, qn_track_at(&match->visiting->offered, track->end));
    }
}

static void read_inputs(qn_match *match, qn_message *in, uint32_t parts, int64_t confirmed) {
    const int64_t limit = match->session->tick + QN_TRACK_TICKS - 1;
    if (parts & QN_BEAT_AS_OFFERED) {
        const int64_t first = qn_get_tick(in, confirmed);
        const int64_t end = qn_get_tick(in, confirmed);
        /* A beat may overtake the letter that gives the seat. */
        if (!in->failed && match->status.seat != QN_NO_SEAT) {
            take_as_offered(match, first, end, limit);
        }
    }
    for (int32_t seat = 0; seat < QN_MAX_PLAYERS; seat++) {
        if (parts & QN_BIT(seat)) {
            qn_stretch stretch;
            qn_get_stretch(in, &stretch, confirmed);
            qn_track_extend(&match->tracks[seat], &stretch, limit);
        }
    }
}

static bool read_beat(qn_match *match, qn_message *in, double seconds) {
    qn_visiting *visiting = match->visiting;
    const uint32_t parts = (uint32_t)qn_get_number(in, QN_BEAT_ALL);
    const int64_t confirmed = (int64_t)qn_get_number(in, INT32_MAX);
    const int64_t events = (int64_t)qn_get_number(in, INT32_MAX);
    const uint16_t check = (uint16_t)qn_get_number(in, QN_CHECK_RANGE - 1);
    /* One that was overtaken cannot undo the start. */
    visiting->host_waits = (parts & QN_BEAT_WAITS) && !visiting->has_time;
    if (parts & QN_BEAT_HAS_TIME) {
        const int64_t ahead = (int64_t)qn_get_number(in, UINT16_MAX);
        const int32_t echo = (int32_t)qn_get_number(in, QN_STAMP_RANGE - 1);
        keep_time(match, confirmed * QN_CLOCK_STEPS + ahead, echo, seconds);
    }
    read_inputs(match, in, parts, confirmed);
    visiting->host_confirmed = qn_later(visiting->host_confirmed, confirmed);
    if (events <= visiting->events_heard) {
        visiting->cleared = qn_later(visiting->cleared, confirmed);
    }
    /* A desync is reported with the host's hash at that tick, which it does not keep for long. */
    if (visiting->check_tick == 0 || confirmed - visiting->check_tick > OLDEST_CHECK) {
        visiting->check_tick = confirmed;
        visiting->check = check;
    }
    return qn_message_is_whole(in);
}

bool qn_guest_receive(qn_match *match, qn_message *in, double seconds) {
    const uint64_t kind = qn_get_number(in, QN_SAY_BEAT);
    if (in->failed || kind == QN_SAY_BEAT) {
        return !in->failed && match->session && read_beat(match, in, seconds);
    }
    qn_link_take_piece(&match->visiting->link, in);
    qn_message letter;
    while (match->visiting &&
           qn_link_next_letter(&match->visiting->link, LONGEST_LETTER, &letter)) {
        if (!read_letter(match, &letter)) {
            return false;
        }
    }
    return true;
}
