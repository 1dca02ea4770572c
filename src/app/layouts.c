#include "app/layouts.h"

#include "sim/sim.h"

#include <quoin/language.h>

enum { LEFT, RIGHT, SIDES };

/* For an action that has no key on a side, in the order in which they are given out. */
static const char *const SPARE_KEYS[SIDES][QN_MAX_ACTIONS] = {
    {"Q", "E", "R", "F", "C", "X", "Z", "V", "T", "G", "B", "Left Shift", "1", "2", "3", "4", "5"},
    {"/", ".", "Comma", "Right Shift", ";", "L", "K", "'", "P", "O", "I", "[", "]", "0", "9", "8"},
};

/* Keys that mean the same to either hand. */
static const qn_control TWINS[][SIDES] = {{QN_CONTROL_W, QN_CONTROL_UP},
                                          {QN_CONTROL_A, QN_CONTROL_LEFT},
                                          {QN_CONTROL_S, QN_CONTROL_DOWN},
                                          {QN_CONTROL_D, QN_CONTROL_RIGHT}};

bool qn_game_has_layout(const qn_game *game, int32_t layout) {
    const int32_t most = qn_most_players(game);
    return layout < QN_MAX_PLAYERS ? layout < most : most > 1;
}

/* Enter, the arrows, and all that is beside them on the right of a keyboard. */
static int32_t side_of(qn_control key) {
    return key == QN_CONTROL_RETURN || (key >= QN_CONTROL_INSERT && key <= QN_CONTROL_KEYPAD_DOT) ||
                   (key >= QN_CONTROL_RIGHT_CTRL && key < QN_CONTROL_MOUSE_LEFT)
               ? RIGHT
               : LEFT;
}

static qn_binding keys_on(const qn_binding *binding, int32_t side) {
    qn_binding keys = {0};
    for (int32_t i = 0; i < binding->count; i++) {
        const qn_control control = binding->controls[i];
        if (!qn_control_is_pad(control) && side_of(control) == side) {
            keys.controls[keys.count++] = control;
        }
    }
    return keys;
}

static bool is_spare(const qn_bindings halves[SIDES], qn_control key) {
    return !qn_bindings_claim(&halves[LEFT], key) && !qn_bindings_claim(&halves[RIGHT], key);
}

static void give_twin(qn_bindings halves[SIDES], int32_t side, int32_t action) {
    for (int32_t i = 0; i < QN_COUNT(TWINS); i++) {
        if (qn_binding_has(&halves[!side].actions[action], TWINS[i][!side]) &&
            is_spare(halves, TWINS[i][side])) {
            halves[side].actions[action] = (qn_binding){{TWINS[i][side]}, 1};
        }
    }
}

static void give_spare(qn_bindings halves[SIDES], int32_t side, int32_t action) {
    for (const char *const *name = SPARE_KEYS[side]; *name; name++) {
        const qn_control key = qn_control_named(*name);
        if (is_spare(halves, key)) {
            halves[side].actions[action] = (qn_binding){{key}, 1};
            return;
        }
    }
}

/* The app's own actions, such as rewinding, stay whole in both. */
static void halve(const qn_bindings *whole, qn_bindings halves[SIDES]) {
    const int32_t count = qn_min(whole->game->action_count, QN_MAX_ACTIONS);
    for (int32_t side = 0; side < SIDES; side++) {
        halves[side] = *whole;
        for (int32_t action = 0; action <= QN_ACTION_CONFIRM; action++) {
            halves[side].actions[action] = keys_on(&whole->actions[action], side);
        }
    }
    halves[LEFT].actions[QN_ACTION_CONFIRM] = (qn_binding){{QN_CONTROL_SPACE}, 1};
    for (int32_t side = 0; side < SIDES; side++) {
        for (int32_t action = 0; action < count; action++) {
            const qn_binding *own = &halves[side].actions[action];
            const bool has_keys = qn_binding_of_device(&whole->actions[action], false).count > 0;
            if (has_keys && own->count == 0) {
                give_twin(halves, side, action);
            }
            if (has_keys && own->count == 0) {
                give_spare(halves, side, action);
            }
        }
    }
}

bool qn_layout_reset(qn_bindings *bindings, const qn_game *game, int32_t layout, qn_error *err) {
    if (!qn_bindings_reset(bindings, game, err)) {
        return false;
    }
    if (layout >= QN_LAYOUT_LEFT_KEYS) {
        qn_bindings halves[SIDES];
        halve(bindings, halves);
        *bindings = halves[layout - QN_LAYOUT_LEFT_KEYS];
    }
    return true;
}

bool qn_layouts_rebind(qn_bindings layouts[QN_LAYOUT_COUNT], int32_t layout, int32_t action,
                       qn_control control) {
    if (layout >= QN_LAYOUT_LEFT_KEYS) {
        if (qn_control_is_pad(control)) {
            return false;
        }
        const bool is_left = layout == QN_LAYOUT_LEFT_KEYS;
        qn_bindings_give_up(&layouts[is_left ? QN_LAYOUT_RIGHT_KEYS : QN_LAYOUT_LEFT_KEYS], control,
                            &layouts[layout].actions[action]);
    }
    qn_bindings_rebind(&layouts[layout], action, control);
    return true;
}

qn_path qn_layout_name(int32_t layout) {
    if (layout < QN_MAX_PLAYERS) {
        return qn_path_format(qn_tr("Player %d"), layout + 1);
    }
    return qn_path_format("%s", layout == QN_LAYOUT_LEFT_KEYS ? qn_tr("Keyboard, left half")
                                                              : qn_tr("Keyboard, right half"));
}
