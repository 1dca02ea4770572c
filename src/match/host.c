/* The host's part: it keeps the time, and decides who is in and what each tick's inputs were. */
#include "match/parts.h"
#include "sim/inspect.h"

enum {
    /* In ticks. An input that is this late is guessed for good, so that one bad line does not
     * stop everyone. A player of whom nothing comes for longer is out until something does. */
    PATIENCE = 20,
    SILENCE = 2 * QN_TICKS_PER_SECOND,
    LONGEST_HITCH = 30, /* Time that the host falls behind by beyond this is let go. */
    MOST_CHOICES = 64,  /* Waiting for their tick. */
};

void qn_host_open(qn_match *match) {
    match->hosting = QN_NEW(qn_hosting);
    match->session->sharing = QN_SESSION_LEADS;
    for (int32_t seat = 0; seat < QN_MAX_PLAYERS; seat++) {
        match->hosting->seats[seat].used_end = match->session->tick;
    }
    match->hosting->seats[match->status.seat].is_taken = true;
}

void qn_host_free(qn_hosting *hosting) {
    if (hosting) {
        for (int32_t peer = 0; peer < QN_MATCH_PEERS; peer++) {
            qn_link_free(&hosting->guests[peer].link);
        }
        qn_free(hosting->choices.items);
        qn_free(hosting);
    }
}

void qn_host_drop(qn_match *match, int32_t peer) {
    qn_guest *guest = &match->hosting->guests[peer];
    if (guest->is_here && guest->seat != QN_NO_SEAT) {
        match->hosting->seats[guest->seat].is_taken = false;
    }
    qn_link_free(&guest->link);
    *guest = (qn_guest){0};
}

void qn_host_choose(qn_match *match, const qn_choice *choice) {
    if (match->hosting->choices.count < MOST_CHOICES) {
        *QN_PUSH(match->hosting->choices) = *choice;
    }
}

void qn_host_overrule(qn_match *match, int32_t seat, int64_t end) {
    qn_track *track = &match->tracks[seat];
    while (track->end < end) {
        qn_track_push(track, qn_track_guess(track, match->game));
        match->hosting->seats[seat].overruled_end = end;
    }
}

uint64_t qn_host_hash_at(const qn_match *match, int64_t ticks) {
    return match->hosting->hashes[ticks % QN_TRACK_TICKS];
}

/* Who is in for the session's next tick. A newcomer's inputs are late, as nobody has waited for
 * them yet, so it is enough that they would have come in time. */
static uint32_t players_due(const qn_match *match) {
    uint32_t players = QN_BIT(match->status.seat);
    for (int32_t index = 0; index < QN_MAX_PLAYERS; index++) {
        const qn_seat *seat = &match->hosting->seats[index];
        const int64_t grace = qn_sim_has_player(match->session->sim, index) ? SILENCE : PATIENCE;
        if (seat->is_taken && seat->offered_end > 0 &&
            seat->offered_end + grace > match->session->tick) {
            players |= QN_BIT(index);
        }
    }
    return players;
}

/* One a tick. None counts whose player is not in, or that was made on a page that someone else's
 * choice has since closed. */
static void make_a_choice(qn_match *match) {
    qn_hosting *hosting = match->hosting;
    if (hosting->choices.count == 0) {
        return;
    }
    const qn_choice first = hosting->choices.items[0];
    for (int32_t i = 1; i < hosting->choices.count; i++) {
        hosting->choices.items[i - 1] = hosting->choices.items[i];
    }
    hosting->choices.count--;
    const qn_sim *sim = match->session->sim;
    if (qn_sim_has_player(sim, first.player) && first.scene == qn_sim_scene(sim) &&
        first.screen == qn_sim_screen(sim)) {
        qn_session_choose_by(match->session, first.player, first.choice, first.text, NULL);
    }
}

static bool gather_inputs(qn_match *match, uint32_t players) {
    const int64_t tick = match->session->tick;
    if (!qn_match_has_inputs(match, players) && match->guess.ticks - tick <= PATIENCE) {
        return false;
    }
    for (int32_t index = 0; index < QN_MAX_PLAYERS; index++) {
        qn_seat *seat = &match->hosting->seats[index];
        const bool is_missing = match->tracks[index].end <= tick;
        if (players & QN_BIT(index)) {
            match->status.late_inputs += is_missing;
            seat->used_end = tick + 1;
            qn_host_overrule(match, index, tick + 1);
        } else if (is_missing) {
            seat->overruled_end = tick + 1;
        }
    }
    return true;
}

static void confirm_all(qn_match *match) {
    qn_session *session = match->session;
    while (session->tick < match->guess.ticks) {
        const uint32_t players = players_due(match);
        if (!gather_inputs(match, players)) {
            return;
        }
        qn_session_set_players(session, players, NULL);
        make_a_choice(match);
        qn_match_confirm(match);
        match->hosting->hashes[session->tick % QN_TRACK_TICKS] = session->last_hash;
    }
}

static void take_stock(qn_match *match) {
    qn_match_status *status = &match->status;
    int32_t slowest = 0;
    status->peers = 0;
    status->is_finished = match->session->tick >= match->last_tick;
    for (int32_t peer = 0; peer < QN_MATCH_PEERS; peer++) {
        const qn_guest *guest = &match->hosting->guests[peer];
        if (guest->is_here) {
            status->peers++;
            status->is_finished &= guest->done >= match->last_tick;
            slowest = qn_max(slowest, guest->seat != QN_NO_SEAT ? guest->round_trip : 0);
        }
    }
    status->round_trip = (float)slowest / 1000;
}

void qn_host_update(qn_match *match, double elapsed) {
    match->status.is_paused = match->wishes_pause && match->status.peers == 0 &&
                              match->players == QN_BIT(match->status.seat);
    if (match->status.phase == QN_MATCH_WAITING) {
        const bool is_full = __builtin_popcount(players_due(match)) >= match->players_wanted;
        match->status.phase = is_full ? QN_MATCH_PLAYING : QN_MATCH_WAITING;
    } else if (!match->status.is_paused) {
        const double latest = (double)(match->guess.ticks + LONGEST_HITCH);
        match->clock += elapsed * QN_TICKS_PER_SECOND;
        match->clock = match->clock > latest ? (double)match->guess.ticks + 1 : match->clock;
        confirm_all(match);
        qn_match_show_due(match, &match->tracks[match->status.seat]);
    }
    take_stock(match);
    qn_host_send(match);
}
