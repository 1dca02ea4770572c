/* One player's latest inputs, by tick. */
#ifndef QUOIN_MATCH_TRACK_H
#define QUOIN_MATCH_TRACK_H

#include "match/message.h"

#include <quoin/game.h>

enum { QN_TRACK_TICKS = 4096 };

typedef struct {
    int64_t end; /* The first tick whose input is not known. */
    qn_input inputs[QN_TRACK_TICKS];
} qn_track;

static inline qn_input qn_track_at(const qn_track *track, int64_t tick) {
    return track->inputs[(uint64_t)tick % QN_TRACK_TICKS];
}

static inline void qn_track_push(qn_track *track, qn_input input) {
    track->inputs[(uint64_t)track->end++ % QN_TRACK_TICKS] = input;
}

/* The best guess at what comes next: the same again, but with no more turning. */
static inline qn_input qn_track_guess(const qn_track *track, const qn_game *game) {
    qn_input input = qn_track_at(track, track->end - 1);
    if (!(game->uses & QN_USES_AIM)) {
        input.look_x = input.look_y = 0;
    }
    return input;
}

/* Takes what the stretch adds without leaving a gap, up to the tick `limit`. */
static inline void qn_track_extend(qn_track *track, const qn_stretch *stretch, int64_t limit) {
    while (track->end >= stretch->first && track->end < stretch->first + stretch->count &&
           track->end < limit) {
        qn_track_push(track, stretch->inputs[track->end - stretch->first]);
    }
}

#endif
