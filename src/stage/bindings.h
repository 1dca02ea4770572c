/* Which controls work which of a game's actions. */
#ifndef QUOIN_STAGE_BINDINGS_H
#define QUOIN_STAGE_BINDINGS_H

#include "platform/controls.h"

#include <quoin/game.h>

enum {
    QN_ACTION_REWIND = QN_ACTION_CONFIRM + 1, /* These are the app's: no game sees them. */
    QN_ACTION_QUICK_SAVE,
    QN_ACTION_QUICK_LOAD,
    QN_BOUND_ACTIONS,
    QN_MAX_BOUND = 8, /* Controls for one action. */
};

typedef struct {
    qn_control controls[QN_MAX_BOUND];
    int32_t count;
} qn_binding;

typedef struct qn_bindings {
    const qn_game *game;
    qn_binding actions[QN_BOUND_ACTIONS];
    bool no_rewind; /* The player does not get that tool. */
    bool show_pad;  /* The player last used a gamepad, so prompts name its buttons. */
    /* The on-screen controls, if the player last used a finger. Prompts then name those. */
    const struct qn_touch_layout *touch;
} qn_bindings;

/* One of the game's actions or those above, or NULL if the game has no such action. */
const qn_action *qn_bindings_action(const qn_bindings *bindings, int32_t index);
/* Takes the game's defaults. Fails if one names no control. */
bool qn_bindings_reset(qn_bindings *bindings, const qn_game *game, qn_error *err);

/* Reads and writes a list such as "Space, W, Pad A". A failure leaves `binding` as it was. */
bool qn_binding_parse(qn_binding *binding, const char *text, qn_error *err);
void qn_binding_print(const qn_binding *binding, qn_buffer *out);
bool qn_binding_has(const qn_binding *binding, qn_control control);
/* Only the gamepad's controls, or only the keyboard's and the mouse's. */
qn_binding qn_binding_of_device(const qn_binding *binding, bool pad);
/* The control that prompts show for an action: its first on the device in use, or else on the
 * other. QN_CONTROL_NONE if it has none. */
qn_control qn_bindings_shown(const qn_bindings *bindings, int32_t action);

bool qn_confirms_and_rewinds(const qn_bindings *bindings, qn_control control);
/* Whether one of the game's own actions has the control, which the app then leaves to it. */
bool qn_bindings_claim(const qn_bindings *bindings, qn_control control);
/* Whether a player may not bind it: it has no name to be saved by, or it opens the menu. */
bool qn_control_is_reserved(const qn_game *game, qn_control control);
/* Makes `control` the action's only one on its device. An action that loses its last control to
 * this gets the replaced one in exchange. */
void qn_bindings_rebind(qn_bindings *bindings, int32_t action, qn_control control);
/* The first half of that, for a `taker` that may be among other bindings. */
void qn_bindings_give_up(qn_bindings *bindings, qn_control control, const qn_binding *taker);

#endif
