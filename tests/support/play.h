/* Plays a game in a test, with no window. */
#ifndef QUOIN_TESTS_PLAY_H
#define QUOIN_TESTS_PLAY_H

#include "support/support.h"

#include <quoin/game.h>

/* A simulation past its title screen, for the caller to destroy. */
qn_sim *play_start(const qn_game *game, qn_sim_desc desc);
/* The same on `level`, which is freed. */
qn_sim *play_level(const qn_game *game, qn_level level);

/* Runs `ticks` ticks with the QN_BIT actions in `held`. */
void play_hold(qn_sim *sim, uint32_t held, int32_t ticks);
/* Has the solver find a way to win from here, and plays it. */
void play_solution(qn_sim *sim);

#endif
