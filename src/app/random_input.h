/* The player of --random-input, who mashes the controls. */
#ifndef QUOIN_APP_RANDOM_INPUT_H
#define QUOIN_APP_RANDOM_INPUT_H

#include <quoin/game.h>

/* It depends on nothing else, so a run that is saved and loaded goes on as an unbroken one. */
qn_input qn_random_input(const qn_game *game, uint64_t seed, int64_t tick);
/* The same for each who has a bit in `players`. No two do alike. */
qn_inputs qn_random_inputs(const qn_game *game, uint64_t seed, int64_t tick, uint32_t players);
/* Likewise, now and then, one for the screen that is open. Mostly it is zero. */
int32_t qn_random_choice(const qn_sim *sim, uint64_t seed);

#endif
