/* quoin/input.h: named actions, which are all that a game knows of keys, mouse and gamepad. */
#ifndef QUOIN_INPUT_H
#define QUOIN_INPUT_H

#include <quoin/maths.h>

QN_BEGIN_DECLS

enum {
    QN_MAX_ACTIONS = 30,    /* The game's own are numbered from 0 by their place in its table. */
    QN_ACTION_CONFIRM = 30, /* Enter or the pad's A button. Leaves the title and game over. */
};

typedef struct {
    const char *name;  /* In the settings file. */
    const char *label; /* Shown to players, such as "Jump". */
    /* Default bindings, separated by commas. Keys go by their place on a US keyboard ("W", "Space",
     * "Left", "Left Shift"); then "Mouse Left", "Mouse Right", "Mouse Middle"; and "Pad A", "Pad
     * B", "Pad X", "Pad Y", "Pad LB", "Pad RB", "Pad LT", "Pad RT", "Pad Left", "Pad Right", "Pad
     * Up", "Pad Down", "Stick Left", "Stick Right", "Stick Up", "Stick Down", and the same four
     * with "Aim" for the right stick. A key that the engine uses, such as Escape or Tab, becomes
     * the game's (docs/menus.md). */
    const char *bindings;
} qn_action;

enum { QN_STICK_FULL = 127, QN_LOOK_PER_TURN = 16384 };

/* What the player does in one tick: all that a replay has to keep. */
typedef struct {
    uint32_t held;                /* Bit i set: action i is down. */
    int16_t stick_x, stick_y;     /* The left stick, right and down, to QN_STICK_FULL. */
    int16_t look_x, look_y;       /* Mouse or right stick, right and down: see QN_USES_LOOK. */
    int16_t pointer_x, pointer_y; /* The cursor, in the game's virtual pixels. */
} qn_input;

enum { QN_MAX_PLAYERS = 4 };

/* The same for everyone (quoin/players.h). */
typedef struct {
    qn_input of[QN_MAX_PLAYERS];
} qn_inputs;

/* Which parts of a qn_input a game reads besides `held`. The rest stay zero, to keep replays small.
 */
enum {
    QN_USES_STICK = 1 << 0,
    /* `look` is how far the view turned in this tick, in QN_LOOK_PER_TURN. Captures the mouse. */
    QN_USES_LOOK = 1 << 1,
    QN_USES_POINTER = 1 << 2,
    /* Instead of QN_USES_LOOK: `look` is the way to aim on the screen, to QN_STICK_FULL. That is
     * the right stick's tilt, or the way from the game's `aims_from` to the mouse. Zero is no aim.
     */
    QN_USES_AIM = 1 << 3,
    /* For a 2D game: the pointer is in the world's pixels, under the player's camera, so that the
     * rules can tell what was clicked (qn_cell_at_pixel). It reaches 32,767 pixels each way. */
    QN_USES_WORLD_POINTER = QN_USES_POINTER | 1 << 4,
};

#define QN_BIT(index) (1U << (index))

QN_END_DECLS
#endif
