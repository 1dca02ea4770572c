/* Applies the rows of quoin/mood.h, in a game that has them. */
#ifndef QUOIN_STAGE_MOOD_H
#define QUOIN_STAGE_MOOD_H

#include <quoin/game.h>

/* These go before and after the game's `draw`. */
void qn_shot_set_mood(const qn_shot *shot);
void qn_shot_light_lamps(const qn_shot *shot);

#endif
