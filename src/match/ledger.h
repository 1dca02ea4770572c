/* What the player has been given of sounds, effects and notices, so that a tick that is played
 * again gives only what is new. */
#ifndef QUOIN_MATCH_LEDGER_H
#define QUOIN_MATCH_LEDGER_H

#include "sim/sim.h"

/* All of one kind that one tick gave. */
typedef struct {
    int64_t tick;
    uint64_t kind;
    int32_t given;
    int32_t owed; /* Of those, how many the play as it now stands has not come to. */
} qn_ledger_entry;

/* Zero is empty. */
typedef struct {
    QN_ARRAY(qn_ledger_entry) entries;
    /* What is new, and not yet handed out. */
    QN_ARRAY(qn_sound_event) sounds;
    QN_ARRAY(qn_effect) effects;
    qn_error notice;
} qn_ledger;

void qn_ledger_free(qn_ledger *ledger);
/* The ticks from this one on are about to be played again. */
void qn_ledger_reopen(qn_ledger *ledger, int64_t tick);
/* Takes in what `sim` gave out in the tick that it has just played. */
void qn_ledger_enter(qn_ledger *ledger, const qn_sim *sim, int64_t tick);
/* Makes all that is new the output of the last tick of `sim`, whose loops stay. */
void qn_ledger_hand_out(qn_ledger *ledger, qn_sim *sim);
/* No tick before this one will be played again. */
void qn_ledger_close(qn_ledger *ledger, int64_t tick);

#endif
