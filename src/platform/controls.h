/* Everything that can be pressed, in one range of numbers: keys by position, mouse buttons, the
 * wheel, gamepad buttons, and each direction of a gamepad's sticks. */
#ifndef QUOIN_PLATFORM_CONTROLS_H
#define QUOIN_PLATFORM_CONTROLS_H

#include <quoin/base.h>

typedef int32_t qn_control;

/* A key's number is its USB usage. Only those that the app itself gives a meaning are named. */
enum {
    QN_CONTROL_NONE = 0,
    QN_CONTROL_A = 4,
    QN_CONTROL_D = 7,
    QN_CONTROL_S = 22,
    QN_CONTROL_W = 26,
    QN_CONTROL_RETURN = 40,
    QN_CONTROL_ESCAPE,
    QN_CONTROL_BACKSPACE,
    QN_CONTROL_TAB,
    QN_CONTROL_SPACE,
    QN_CONTROL_F1 = 58,
    QN_CONTROL_F3 = 60,
    QN_CONTROL_F5 = 62,
    QN_CONTROL_F6,
    QN_CONTROL_F11 = 68,
    QN_CONTROL_F12,
    QN_CONTROL_INSERT = 73,
    QN_CONTROL_HOME,
    QN_CONTROL_PAGE_UP,
    QN_CONTROL_DELETE,
    QN_CONTROL_END,
    QN_CONTROL_PAGE_DOWN,
    QN_CONTROL_RIGHT,
    QN_CONTROL_LEFT,
    QN_CONTROL_DOWN,
    QN_CONTROL_UP,
    QN_CONTROL_KEYPAD_ENTER = 88,
    QN_CONTROL_KEYPAD_DOT = 99,
    QN_CONTROL_RIGHT_CTRL = 228,

    QN_CONTROL_MOUSE_LEFT = 512,
    QN_CONTROL_MOUSE_MIDDLE,
    QN_CONTROL_MOUSE_RIGHT,
    QN_CONTROL_MOUSE_BACK,
    QN_CONTROL_MOUSE_FORWARD,
    QN_CONTROL_WHEEL_UP,
    QN_CONTROL_WHEEL_DOWN,

    QN_CONTROL_PAD_A,
    QN_CONTROL_PAD_B,
    QN_CONTROL_PAD_X,
    QN_CONTROL_PAD_Y,
    QN_CONTROL_PAD_BACK,
    QN_CONTROL_PAD_GUIDE,
    QN_CONTROL_PAD_START,
    QN_CONTROL_PAD_LEFT_CLICK,
    QN_CONTROL_PAD_RIGHT_CLICK,
    QN_CONTROL_PAD_LEFT_BUMPER,
    QN_CONTROL_PAD_RIGHT_BUMPER,
    QN_CONTROL_PAD_UP,
    QN_CONTROL_PAD_DOWN,
    QN_CONTROL_PAD_LEFT,
    QN_CONTROL_PAD_RIGHT,
    QN_CONTROL_STICK_LEFT,
    QN_CONTROL_STICK_RIGHT,
    QN_CONTROL_STICK_UP,
    QN_CONTROL_STICK_DOWN,
    QN_CONTROL_AIM_LEFT, /* The right stick. */
    QN_CONTROL_AIM_RIGHT,
    QN_CONTROL_AIM_UP,
    QN_CONTROL_AIM_DOWN,
    QN_CONTROL_PAD_LEFT_TRIGGER,
    QN_CONTROL_PAD_RIGHT_TRIGGER,
    QN_CONTROL_COUNT,
};

enum { QN_MAX_GAMEPADS = 8 };

static inline bool qn_control_is_key(qn_control control) {
    return control > QN_CONTROL_NONE && control < QN_CONTROL_MOUSE_LEFT;
}

/* A button of the mouse, or a step of its wheel. */
static inline bool qn_control_is_mouse(qn_control control) {
    return control >= QN_CONTROL_MOUSE_LEFT && control <= QN_CONTROL_WHEEL_DOWN;
}

static inline bool qn_control_is_pad(qn_control control) {
    return control >= QN_CONTROL_PAD_A;
}

/* The name that games and settings files use, the same under every keyboard layout: "W" is the
 * key that has a W on a US keyboard. */
const char *qn_control_name(qn_control control);
/* The reverse, in any letter case. QN_CONTROL_NONE if there is no such name. */
qn_control qn_control_named(const char *name);
/* What the player sees on the control under the current layout. Valid until the next call. */
const char *qn_control_label(qn_control control);

#endif
