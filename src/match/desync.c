/* Two machines have played the same inputs to different states. Their replays differ only in the
 * checks, so they send each other those, and each writes both. */
#include "match/parts.h"

#include <quoin/language.h>

enum { MOST_CHECKS = 1 << 18 }; /* The latest. Earlier ones are taken to be the same. */

static int64_t first_sent(int64_t ticks) {
    return qn_later(ticks - MOST_CHECKS, 0);
}

void qn_desync_compose(qn_match *match, int64_t ticks, uint64_t hash) {
    qn_buffer *out = qn_match_compose(match, QN_LETTER_DESYNC);
    qn_put_number(out, (uint64_t)ticks);
    qn_put_number(out, hash);
    for (int64_t tick = first_sent(ticks); tick < ticks; tick++) {
        qn_put_number(out, qn_replay_tick_at(&match->session->replay, tick)->check);
    }
}

/* The run up to `ticks`. It shares the session's memory. */
static qn_replay own_replay(const qn_match *match, int64_t ticks) {
    qn_replay replay = match->session->replay;
    replay.ticks.count = (int32_t)ticks;
    while (replay.events.count > 0 && replay.events.items[replay.events.count - 1].tick >= ticks) {
        replay.events.count--;
    }
    replay.end_hash = match->hosting ? qn_host_hash_at(match, ticks) : match->session->last_hash;
    return replay;
}

/* Returns how many ticks had been played when they first differed. */
static int64_t read_checks(qn_message *in, qn_replay *replay) {
    int64_t parting = replay->ticks.count;
    for (int64_t tick = first_sent(replay->ticks.count); tick < replay->ticks.count; tick++) {
        const uint16_t check = (uint16_t)qn_get_number(in, QN_CHECK_RANGE - 1);
        if (check != replay->ticks.items[tick].check) {
            parting = qn_earlier(parting, tick + 1);
        }
        replay->ticks.items[tick].check = check;
    }
    return parting;
}

static void write_both(const qn_match *match, const qn_replay *hosts, const qn_replay *guests,
                       int64_t parting) {
    const char *folder = match->report_folder.text;
    const qn_path stem = qn_path_format("%s/%s-desync", folder, match->game->tables.game);
    const qn_path host_path = qn_path_format("%s-host.replay", stem.text);
    const qn_path guest_path = qn_path_format("%s-guest.replay", stem.text);
    qn_error err;
    if (qn_folder_create(folder, &err) &&
        qn_replay_save(hosts, match->game, host_path.text, &err) &&
        qn_replay_save(guests, match->game, guest_path.text, &err)) {
        qn_match_tell(match, true, qn_tr("Desync at tick %d. The two replays are %s and %s."),
                      (int32_t)parting, host_path.text, qn_path_name(guest_path.text));
    } else {
        qn_match_tell(match, true, qn_tr("Desync at tick %d. The replays are not saved. %s"),
                      (int32_t)parting, err.message);
    }
}

int64_t qn_desync_report(qn_match *match, qn_message *letter) {
    const int64_t ticks = (int64_t)qn_get_number(letter, (uint64_t)match->session->tick);
    if (ticks == 0) {
        return 0;
    }
    const qn_replay ours = own_replay(match, ticks);
    qn_replay theirs = ours;
    theirs.end_hash = qn_get_number(letter, UINT64_MAX);
    theirs.ticks.items = qn_copy_bytes(ours.ticks.items, (size_t)ticks * sizeof(qn_replay_tick));
    const int64_t parting = read_checks(letter, &theirs);
    const bool is_sound = qn_message_is_whole(letter);
    if (is_sound) {
        match->status.has_desynced = true;
        write_both(match, match->hosting ? &ours : &theirs, match->hosting ? &theirs : &ours,
                   parting);
    }
    qn_free(theirs.ticks.items);
    return is_sound ? ticks : 0;
}
