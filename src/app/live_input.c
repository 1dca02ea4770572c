#include "app/live_input.h"

#include <string.h>

enum { MAX_WAITING_PRESSES = 3 }; /* More would make the game lag behind the player. */

static const float LOOK_PER_COUNT = QN_LOOK_PER_TURN / 3600.0F;
static const float STICK_TURNS_PER_SECOND = 0.55F;

bool qn_live_input_holds(const qn_live_input *live, const qn_bindings *bindings, int32_t action) {
    const qn_binding *binding = &bindings->actions[action];
    for (int32_t i = 0; i < binding->count; i++) {
        if (live->down[binding->controls[i]]) {
            return true;
        }
    }
    return action <= QN_ACTION_REWIND && (live->touched & QN_BIT(action));
}

void qn_live_input_tap(qn_live_input *live, int32_t action) {
    if (live->presses[action] < MAX_WAITING_PRESSES) {
        live->presses[action]++;
    }
}

void qn_live_input_touch(qn_live_input *live, uint32_t actions, qn_vec2 tilt, qn_vec2 aim) {
    for (int32_t action = 0; action <= QN_ACTION_CONFIRM; action++) {
        if (actions & ~live->touched & QN_BIT(action)) {
            qn_live_input_tap(live, action);
        }
    }
    live->touched = actions;
    live->tilt = tilt;
    live->aim = aim;
}

void qn_live_input_read(qn_live_input *live, const qn_bindings *bindings, const qn_event *event) {
    if (event->kind == QN_EVENT_POINTER) {
        live->motion = qn_v2_add(live->motion, event->motion);
    }
    if (event->kind != QN_EVENT_CONTROL) {
        return;
    }
    live->values[event->control] = event->value;
    for (int32_t action = 0; event->pressed && action < QN_BOUND_ACTIONS; action++) {
        if (qn_binding_has(&bindings->actions[action], event->control) &&
            !qn_live_input_holds(live, bindings, action)) {
            qn_live_input_tap(live, action);
        }
    }
    if (event->pressed || event->released) {
        live->down[event->control] = event->pressed;
    }
}

static uint32_t take_held(qn_live_input *live, const qn_bindings *bindings) {
    uint32_t held = 0;
    for (int32_t action = 0; action <= QN_ACTION_CONFIRM; action++) {
        if (live->presses[action] == 0) {
            held |= qn_live_input_holds(live, bindings, action) ? QN_BIT(action) : 0;
        } else if (!(live->last_held & QN_BIT(action))) {
            /* A press that follows a held tick waits one more, so that the release is seen. */
            live->presses[action]--;
            held |= QN_BIT(action);
        }
    }
    live->last_held = held;
    return held;
}

/* From -1 to 1. The opposite direction is the control after `negative`. */
static float axis(const qn_live_input *live, qn_control negative) {
    return live->values[negative + 1] - live->values[negative];
}

static int16_t to_int16(float value) {
    return (int16_t)qn_clampf(value, -INT16_MAX, INT16_MAX);
}

static int16_t to_stick(float tilt) {
    return to_int16(roundf(qn_clampf(tilt, -1, 1) * QN_STICK_FULL));
}

/* Leaves the fraction in `counts`, so that slow motion adds up. The stick's square gives fine
 * aim near its centre. */
static int16_t take_look(float *counts, float stick, float sensitivity) {
    const float per_count = LOOK_PER_COUNT * sensitivity;
    const float by_stick = stick * fabsf(stick) * sensitivity * STICK_TURNS_PER_SECOND *
                           QN_LOOK_PER_TURN / QN_TICKS_PER_SECOND;
    const float look = *counts * per_count + by_stick;
    *counts = fmodf(look, 1) / per_count;
    return to_int16(look);
}

qn_input qn_live_input_take(qn_live_input *live, const qn_bindings *bindings, qn_live_view view) {
    const uint32_t uses = bindings->game->uses;
    qn_input input = {.held = take_held(live, bindings)};
    if (uses & QN_USES_STICK) {
        input.stick_x = to_stick(axis(live, QN_CONTROL_STICK_LEFT) + live->tilt.x);
        input.stick_y = to_stick(axis(live, QN_CONTROL_STICK_UP) + live->tilt.y);
    }
    if (uses & QN_USES_LOOK) {
        const float up_down = view.invert_y ? -view.sensitivity : view.sensitivity;
        input.look_x =
            take_look(&live->motion.x, axis(live, QN_CONTROL_AIM_LEFT), view.sensitivity);
        input.look_y = take_look(&live->motion.y, axis(live, QN_CONTROL_AIM_UP), up_down);
    }
    if (uses & QN_USES_AIM) {
        input.look_x = to_stick(axis(live, QN_CONTROL_AIM_LEFT) + live->aim.x + view.aim.x);
        input.look_y = to_stick(axis(live, QN_CONTROL_AIM_UP) + live->aim.y + view.aim.y);
    }
    if (uses & QN_USES_POINTER) {
        input.pointer_x = to_int16(floorf(view.pointer.x));
        input.pointer_y = to_int16(floorf(view.pointer.y));
    }
    return input;
}

void qn_live_input_skip(qn_live_input *live) {
    memset(live->presses, 0, sizeof live->presses);
    live->motion = qn_v2(0, 0);
}
