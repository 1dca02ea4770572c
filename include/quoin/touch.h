/* quoin/touch.h: where a game's on-screen controls are, if not where the engine would put them.
 * docs/touch.md says what a game gets with no code. */
#ifndef QUOIN_TOUCH_H
#define QUOIN_TOUCH_H

#include <quoin/canvas.h>

QN_BEGIN_DECLS

/* What a control may work besides one of the game's actions. */
enum { QN_TOUCH_STICK = -1, QN_TOUCH_MENU = -2, QN_TOUCH_REWIND = -3, QN_TOUCH_AIM = -4 };

/* Lengths are in points, which are a browser's CSS pixels. */
typedef struct qn_touch_control {
    int32_t action;    /* Its place in the game's table, or one of the above. */
    qn_anchor anchor;  /* The corner or side of the screen that it keeps to. */
    qn_vec2 inset;     /* From there inward to its centre. */
    float size;        /* Across, and at least 44. Default 64, or 112 for a stick. */
    const char *label; /* Default the action's, up to any comma. */
} qn_touch_control;

QN_END_DECLS
#endif
