/* Works a game's `panel` and the widgets of its screens at random: it clicks, drags, types and
 * presses keys. */
#ifndef QUOIN_APP_CHECK_HAND_H
#define QUOIN_APP_CHECK_HAND_H

#include "app/check/rig.h"

typedef struct qn_hand qn_hand;

/* Whether the game has any such widgets. */
bool qn_hand_has_work(const qn_game *game);
/* From now on the process changes no file. The child's end is what frees it. */
qn_hand *qn_hand_create(qn_rig *rig, qn_rng *rng);
/* One frame of the panel on the rig's simulation. What it does to that is also written, as events,
 * into the deed at the log's head. False if it has noted a fault. */
bool qn_hand_work(qn_hand *hand);

#endif
