/* Platformer levels drawn as text, for tests. */
#ifndef QUOIN_TESTS_PLATFORMER_SKETCH_H
#define QUOIN_TESTS_PLATFORMER_SKETCH_H

#include "platformer/rules/platformer.h"

/* Cells have their level-file symbols. Entities are @ hero, F flag, s snail, g gem, S star,
 * k key, L lock, j a pink key and - a lift. Rows end with a line feed. */
qn_level platformer_sketch(const char *rows);
/* Starts playing that level. */
qn_sim *platformer_play(const char *rows);

#endif
