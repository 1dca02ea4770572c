/* Random play, settings, edits and levels for any game, made from its tables. */
#ifndef QUOIN_TESTS_SOAK_MISCHIEF_H
#define QUOIN_TESTS_SOAK_MISCHIEF_H

#include <quoin/game.h>

/* The next tick's input: mostly the last one, as a player holds keys. */
qn_input mischief_input(qn_rng *rng, const qn_game *game, qn_input last);

/* Moves a few settings, mostly to their limits. The short run keeps generated levels small. */
void mischief_settings(qn_rng *rng, qn_settings *settings);

/* One change of the kind that the editor or a hand-written file can make. */
void mischief_edit(qn_rng *rng, qn_level *level);

/* Levels that no designer would make. They come in turn by `index`: every shape, with every
 * filling, with every cast of entities. */
int32_t mischief_level_count(const qn_tables *tables);
qn_level mischief_level(qn_rng *rng, const qn_tables *tables, int32_t index);

#endif
