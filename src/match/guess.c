/* The copy of the session that is shown. It runs ahead on guesses at what the others will do. */
#include "match/parts.h"

#include <string.h>

bool qn_guess_open(qn_guess *guess, qn_session *session, qn_error *err) {
    guess->sim = qn_sim_clone_silent(session->sim, err);
    if (!guess->sim) {
        return false;
    }
    /* Both come to each new level, and the copy perhaps many times; it is made once. */
    if (!session->sim->forecast) {
        session->sim->forecast = qn_forecast_create();
    }
    guess->sim->forecast = session->sim->forecast;
    guess->sim->edits_confine = session->sim->edits_confine;
    guess->sim->silent = false;
    return true;
}

void qn_guess_close(qn_guess *guess) {
    if (guess->sim) {
        guess->sim->forecast = NULL;
    }
    qn_sim_destroy(guess->sim);
    qn_snapshot_destroy(guess->snapshot);
    qn_ledger_free(&guess->ledger);
}

static qn_input best_input(const qn_match *match, int32_t seat, int64_t tick) {
    const qn_track *track = &match->tracks[seat];
    if (tick < track->end) {
        return qn_track_at(track, tick);
    }
    const qn_visiting *visiting = match->visiting;
    const bool is_offered = visiting && seat == match->status.seat &&
                            tick >= visiting->offered_first && tick < visiting->offered.end;
    return is_offered ? qn_track_at(&visiting->offered, tick) : qn_track_guess(track, match->game);
}

static qn_inputs best_inputs(const qn_match *match, int64_t tick) {
    qn_inputs inputs = {0};
    for (int32_t seat = 0; seat < QN_MAX_PLAYERS; seat++) {
        if (qn_sim_has_player(match->session->sim, seat)) {
            inputs.of[seat] = best_input(match, seat, tick);
        }
    }
    return inputs;
}

static bool was_guessed(const qn_guess *guess, int64_t tick, const qn_inputs *inputs) {
    return memcmp(&guess->used[tick % QN_MOST_GUESSES], inputs, sizeof *inputs) == 0;
}

static void find_wrong(qn_guess *guess, int64_t tick) {
    if (!guess->is_wrong) {
        guess->is_wrong = true;
        qn_ledger_reopen(&guess->ledger, tick);
    }
}

void qn_guess_compare(qn_match *match, const qn_inputs *confirmed) {
    qn_guess *guess = &match->guess;
    const int64_t tick = match->session->tick - 1;
    if (tick >= guess->ticks) { /* Caught up with, and never shown or heard. */
        guess->is_wrong = true;
        guess->ticks = tick + 1;
        return;
    }
    if (!was_guessed(guess, tick, confirmed) ||
        qn_replay_event_at(&match->session->replay, tick, NULL)) {
        find_wrong(guess, tick);
    }
    if (guess->is_wrong) {
        qn_ledger_enter(&guess->ledger, match->session->sim, tick);
    }
}

static void play(qn_match *match, int64_t tick) {
    qn_guess *guess = &match->guess;
    qn_inputs *inputs = &guess->used[tick % QN_MOST_GUESSES];
    *inputs = best_inputs(match, tick);
    guess->sim->shown_settings = NULL;
    qn_sim_tick_all(guess->sim, inputs);
    guess->sim->shown_settings = guess->settings;
    qn_ledger_enter(&guess->ledger, guess->sim, tick);
}

void qn_guess_correct(qn_match *match) {
    qn_guess *guess = &match->guess;
    const int64_t confirmed = match->session->tick;
    for (int64_t tick = confirmed; tick < guess->ticks && !guess->is_wrong; tick++) {
        const qn_inputs inputs = best_inputs(match, tick);
        if (!was_guessed(guess, tick, &inputs)) {
            find_wrong(guess, confirmed);
        }
    }
    if (guess->is_wrong) {
        guess->snapshot = qn_sim_save(match->session->sim, guess->snapshot);
        qn_sim_restore(guess->sim, guess->snapshot);
        for (int64_t tick = confirmed; tick < guess->ticks; tick++) {
            play(match, tick);
        }
        guess->is_wrong = false;
        match->status.rollbacks += match->status.phase == QN_MATCH_PLAYING;
    }
    qn_ledger_close(&guess->ledger, confirmed);
}

void qn_guess_advance(qn_match *match) {
    qn_guess *guess = &match->guess;
    play(match, guess->ticks++);
    qn_ledger_hand_out(&guess->ledger, guess->sim);
    match->hooks.shown(match->hooks.context);
}
