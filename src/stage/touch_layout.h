/* Which on-screen controls a game has, and where. */
#ifndef QUOIN_STAGE_TOUCH_LAYOUT_H
#define QUOIN_STAGE_TOUCH_LAYOUT_H

#include <quoin/game.h>
#include <quoin/touch.h>

/* In the order of a stick's controls. */
typedef enum { QN_WAY_LEFT, QN_WAY_RIGHT, QN_WAY_UP, QN_WAY_DOWN, QN_WAY_COUNT } qn_way;

enum { QN_FINGER_POINTS = 44 }; /* The least that a finger hits with ease. */
enum { QN_MAX_TOUCH_CONTROLS = QN_MAX_ACTIONS + 4 };

typedef struct qn_touch_layout {
    const qn_game *game;
    qn_touch_control controls[QN_MAX_TOUCH_CONTROLS]; /* Each has its size. */
    int32_t count;
    uint32_t pushed[QN_WAY_COUNT];  /* The actions, as bits, that pushing the stick holds. */
    uint32_t covered[QN_WAY_COUNT]; /* Those that it does instead of, by holding or by steering. */
    uint32_t aimed[QN_WAY_COUNT];   /* Those that pushing the stick that aims holds. */
} qn_touch_layout;

/* The game's own controls, or else some for all its actions. Its default bindings must be sound.
 * There is always one for the menu. Fails if a control of its own names no action. */
bool qn_touch_layout_make(qn_touch_layout *layout, const qn_game *game, qn_error *err);
static inline bool qn_touch_is_stick(const qn_touch_control *control) {
    return control->action == QN_TOUCH_STICK || control->action == QN_TOUCH_AIM;
}

/* The control for an action, or NULL. */
const qn_touch_control *qn_touch_layout_find(const qn_touch_layout *layout, int32_t action);

typedef struct {
    char text[64];
} qn_touch_label;

/* What an action's button says, in the player's language. */
qn_touch_label qn_touch_label_of(const qn_touch_layout *layout, const qn_touch_control *control);

#endif
