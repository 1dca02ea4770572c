#include "stage/touch_layout.h"

#include "stage/bindings.h"

#include <quoin/language.h>

#include <stdio.h>
#include <string.h>

/* In points. */
enum { SMALL = 50, LARGE = 64, STICK = 112, GAP = 8, MARGIN = 16, UNDER_HUD = 84 };
enum { LARGE_BUTTONS = 4, SMALL_IN_ROW = 3, SMALL_PITCH = SMALL + GAP / 2 };

/* The controls that mean each way, the plainest first. */
enum { BY_STICK, BY_CROSS, BY_ARROW, BY_LETTER, MEANINGS };
static const qn_control WAYS[MEANINGS][QN_WAY_COUNT] = {
    {QN_CONTROL_STICK_LEFT, QN_CONTROL_STICK_RIGHT, QN_CONTROL_STICK_UP, QN_CONTROL_STICK_DOWN},
    {QN_CONTROL_PAD_LEFT, QN_CONTROL_PAD_RIGHT, QN_CONTROL_PAD_UP, QN_CONTROL_PAD_DOWN},
    {QN_CONTROL_LEFT, QN_CONTROL_RIGHT, QN_CONTROL_UP, QN_CONTROL_DOWN},
    {QN_CONTROL_A, QN_CONTROL_D, QN_CONTROL_W, QN_CONTROL_S},
};

/* Whose place each large button has: the two below from the right, then the two above. */
static const qn_control LARGE_PLACES[LARGE_BUTTONS][2] = {
    {QN_CONTROL_PAD_A, QN_CONTROL_SPACE},
    {QN_CONTROL_PAD_X, QN_CONTROL_PAD_B},
    {QN_CONTROL_PAD_RIGHT_TRIGGER, QN_CONTROL_PAD_RIGHT_BUMPER},
    {QN_CONTROL_PAD_LEFT_TRIGGER, QN_CONTROL_PAD_LEFT_BUMPER},
};

static uint32_t actions_on(const qn_bindings *defaults, qn_control control) {
    uint32_t actions = 0;
    for (int32_t i = 0; i < defaults->game->action_count; i++) {
        actions |= qn_binding_has(&defaults->actions[i], control) ? QN_BIT(i) : 0;
    }
    return actions;
}

static void give_ways_to_stick(qn_touch_layout *layout, const qn_bindings *defaults) {
    const bool steers = layout->game->uses & QN_USES_STICK;
    const bool looks = layout->game->uses & QN_USES_LOOK;
    for (qn_way way = 0; way < QN_WAY_COUNT; way++) {
        /* Where the view turns by a drag, the keys that step and those that turn are all met. */
        for (int32_t meaning = 0; meaning < MEANINGS; meaning++) {
            const uint32_t actions = actions_on(defaults, WAYS[meaning][way]);
            if (!layout->pushed[way] && (meaning == BY_STICK || !steers)) {
                layout->pushed[way] = actions;
            }
            layout->covered[way] |= !layout->covered[way] || (steers && looks) ? actions : 0;
        }
        if (looks && !steers && actions_on(defaults, WAYS[BY_LETTER][way])) {
            layout->pushed[way] = actions_on(defaults, WAYS[BY_LETTER][way]);
            layout->covered[way] |= layout->pushed[way];
        }
    }
}

static bool aims(const qn_touch_layout *layout) {
    return layout->game->uses & QN_USES_AIM;
}

static uint32_t of_any_way(const uint32_t actions[QN_WAY_COUNT]) {
    return actions[QN_WAY_LEFT] | actions[QN_WAY_RIGHT] | actions[QN_WAY_UP] | actions[QN_WAY_DOWN];
}

/* How far the buttons keep from the right edge, to leave room for a stick there. */
static int32_t buttons_inset(const qn_touch_layout *layout) {
    return aims(layout) ? STICK + 2 * GAP : 0;
}

static void add(qn_touch_layout *layout, qn_touch_control control) {
    const float usual = qn_touch_is_stick(&control) ? STICK : LARGE;
    control.size = qn_maxf(control.size > 0 ? control.size : usual, QN_FINGER_POINTS);
    layout->controls[layout->count++] = control;
}

/* Removes from `*left` its first action that is among `wanted`, and returns it, or -1. */
static int32_t take_first(uint32_t *left, uint32_t wanted) {
    for (int32_t i = 0; i < QN_MAX_ACTIONS; i++) {
        if (*left & wanted & QN_BIT(i)) {
            *left &= ~QN_BIT(i);
            return i;
        }
    }
    return -1;
}

static void add_large_button(qn_touch_layout *layout, int32_t action, int32_t place) {
    const int32_t column = place % 2;
    const int32_t row = place / 2;
    const qn_vec2 inset = {(float)(buttons_inset(layout) + MARGIN + column * (LARGE + GAP)) +
                               LARGE / 2.0F,
                           (float)(MARGIN + row * (LARGE + GAP)) + LARGE / 2.0F};
    add(layout, (qn_touch_control){action, QN_BOTTOM_RIGHT, inset, LARGE});
}

static void add_small_button(qn_touch_layout *layout, int32_t action, int32_t place) {
    const int32_t column = place % SMALL_IN_ROW;
    const int32_t row = place / SMALL_IN_ROW;
    const qn_vec2 inset = {(float)(GAP + column * SMALL_PITCH) + SMALL / 2.0F,
                           (float)(MARGIN + 2 * (LARGE + GAP) + row * SMALL_PITCH) + SMALL / 2.0F};
    add(layout, (qn_touch_control){action, QN_BOTTOM_RIGHT, inset, SMALL});
}

/* An action gets a button unless the stick or a tap on the world does it. One that a gamepad also
 * has a button for, such as a jump on Up, gets it all the same. */
static void add_buttons(qn_touch_layout *layout, const qn_bindings *defaults) {
    const qn_game *game = layout->game;
    uint32_t left = (QN_BIT(game->action_count) - 1) & ~of_any_way(layout->covered) &
                    ~of_any_way(layout->aimed);
    if (game->uses & QN_USES_POINTER) {
        left &= ~actions_on(defaults, QN_CONTROL_MOUSE_LEFT);
    }
    int32_t large[LARGE_BUTTONS];
    uint32_t wanted[LARGE_BUTTONS][2];
    for (int32_t place = 0; place < LARGE_BUTTONS; place++) {
        wanted[place][0] = actions_on(defaults, LARGE_PLACES[place][0]);
        wanted[place][1] = actions_on(defaults, LARGE_PLACES[place][1]);
        left |= wanted[place][0] | wanted[place][1];
    }
    for (int32_t place = 0; place < LARGE_BUTTONS; place++) {
        large[place] = take_first(&left, wanted[place][left & wanted[place][0] ? 0 : 1]);
    }
    for (int32_t place = 0, used = 0; place < LARGE_BUTTONS; place++) {
        const int32_t action = large[place] >= 0 ? large[place] : take_first(&left, UINT32_MAX);
        if (action >= 0) {
            add_large_button(layout, action, used++);
        }
    }
    for (int32_t place = 0; left; place++) {
        add_small_button(layout, take_first(&left, UINT32_MAX), place);
    }
}

static void add_app_button(qn_touch_layout *layout, int32_t action, int32_t place) {
    const qn_vec2 inset = {GAP + QN_FINGER_POINTS / 2.0F,
                           (float)(UNDER_HUD + place * (QN_FINGER_POINTS + GAP))};
    add(layout, (qn_touch_control){action, QN_TOP_LEFT, inset, QN_FINGER_POINTS});
}

static bool add_games_own(qn_touch_layout *layout, qn_error *err) {
    const qn_game *game = layout->game;
    const qn_touch_control *own = game->shell.touch;
    const int32_t count = game->shell.touch_count;
    if (count >= QN_MAX_TOUCH_CONTROLS) {
        return qn_fail(err, NULL, 0, "a game may have at most %d on-screen controls",
                       QN_MAX_TOUCH_CONTROLS - 1);
    }
    for (int32_t i = 0; i < count; i++) {
        const int32_t action = own[i].action;
        if (action < QN_TOUCH_AIM ||
            (action >= game->action_count && action != QN_ACTION_CONFIRM)) {
            return qn_fail(err, NULL, 0, "on-screen control %d: the game has no action %d", i,
                           action);
        }
        add(layout, own[i]);
    }
    return true;
}

bool qn_touch_layout_make(qn_touch_layout *layout, const qn_game *game, qn_error *err) {
    *layout = (qn_touch_layout){.game = game};
    qn_bindings defaults;
    qn_bindings_reset(&defaults, game, NULL);
    give_ways_to_stick(layout, &defaults);
    for (qn_way way = 0; way < QN_WAY_COUNT && aims(layout); way++) {
        layout->aimed[way] = actions_on(&defaults, (qn_control)(QN_CONTROL_AIM_LEFT + way));
    }
    if (!add_games_own(layout, err)) {
        return false;
    }
    if (layout->count == 0) {
        const float inset = MARGIN + GAP + STICK / 2.0F;
        if (of_any_way(layout->covered) || (game->uses & QN_USES_STICK)) {
            add(layout, (qn_touch_control){QN_TOUCH_STICK, QN_BOTTOM_LEFT, {inset, inset}});
        }
        if (aims(layout)) {
            add(layout, (qn_touch_control){QN_TOUCH_AIM, QN_BOTTOM_RIGHT, {inset, inset}});
        }
        add_buttons(layout, &defaults);
        add_app_button(layout, QN_TOUCH_REWIND, 1);
    }
    if (!qn_touch_layout_find(layout, QN_TOUCH_MENU)) {
        add_app_button(layout, QN_TOUCH_MENU, 0);
    }
    return true;
}

const qn_touch_control *qn_touch_layout_find(const qn_touch_layout *layout, int32_t action) {
    for (int32_t i = 0; i < layout->count; i++) {
        if (layout->controls[i].action == action) {
            return &layout->controls[i];
        }
    }
    return NULL;
}

qn_touch_label qn_touch_label_of(const qn_touch_layout *layout, const qn_touch_control *control) {
    const char *words = control->label;
    if (!words && control->action == QN_ACTION_CONFIRM) {
        words = QN_WORDS("OK");
    } else if (!words) {
        const qn_action *action = &layout->game->actions[control->action];
        words = action->label ? action->label : action->name;
    }
    words = qn_tr(words);
    qn_touch_label label;
    snprintf(label.text, sizeof label.text, "%.*s", (int)strcspn(words, control->label ? "" : ","),
             words);
    return label;
}
