/* The sets of bindings that a game has: each player's own, and a half of the keyboard for each of
 * two who share it. */
#ifndef QUOIN_APP_LAYOUTS_H
#define QUOIN_APP_LAYOUTS_H

#include "stage/bindings.h"

/* A player's own has their number. */
enum { QN_LAYOUT_LEFT_KEYS = QN_MAX_PLAYERS, QN_LAYOUT_RIGHT_KEYS, QN_LAYOUT_COUNT };

bool qn_game_has_layout(const qn_game *game, int32_t layout);
/* As qn_bindings_reset. The halves are made from the game's keys, and have none in common. */
bool qn_layout_reset(qn_bindings *bindings, const qn_game *game, int32_t layout, qn_error *err);
/* As qn_bindings_rebind, but a half takes the key from the other too. Returns false, and changes
 * nothing, if it is a gamepad's button for a half. */
bool qn_layouts_rebind(qn_bindings layouts[QN_LAYOUT_COUNT], int32_t layout, int32_t action,
                       qn_control control);
/* As players read it. */
qn_path qn_layout_name(int32_t layout);

#endif
