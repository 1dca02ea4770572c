/* A game for four that keeps count of what reaches each of them. Each walks along a line and jumps,
 * and anyone may open a ballot, which is a screen with three choices. */
#ifndef QUOIN_TESTS_SIM_PARTY_H
#define QUOIN_TESTS_SIM_PARTY_H

#include <quoin/game.h>

enum { PARTY_LEFT, PARTY_RIGHT, PARTY_JUMP, PARTY_BALLOT };

typedef struct {
    int32_t x[QN_MAX_PLAYERS], jumps[QN_MAX_PLAYERS], votes[QN_MAX_PLAYERS];
    int32_t ticks_in[QN_MAX_PLAYERS];
    int32_t jumps_by_anyone;
} party_state;

extern const qn_game party_game;

static inline const party_state *party_of(const qn_sim *sim) {
    return qn_sim_state(sim);
}

#endif
