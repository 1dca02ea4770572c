#include "app/touch_pad.h"

static const float SLACK = 10;      /* Points beyond its edge at which a button is still hit. */
static const float TAP_POINTS = 10; /* A finger that strays further is dragging. */
static const float COUNTS_PER_POINT = 3; /* Of a mouse: a drag of 300 points is a quarter turn. */
/* As shares of the stick's reach. Up and down take more, since a running thumb wanders. */
static const float DEAD_ZONE = 0.12F;
static const float PUSH_SIDEWAYS = 0.35F;
static const float PUSH_UP_OR_DOWN = 0.55F;

bool qn_touch_pad_shows(const qn_touch_pad *pad, const qn_touch_control *control) {
    if (control->action == QN_TOUCH_MENU) {
        return pad->mode != QN_TOUCH_OFF;
    }
    return pad->mode == QN_TOUCH_PLAYING && (control->action != QN_TOUCH_REWIND || pad->can_rewind);
}

qn_vec2 qn_touch_pad_centre(const qn_touch_pad *pad, const qn_touch_control *control) {
    const qn_vec2 side = qn_anchor_fraction(control->anchor);
    return qn_v2(side.x * pad->screen.x + (side.x < 1 ? control->inset.x : -control->inset.x),
                 side.y * pad->screen.y + (side.y < 1 ? control->inset.y : -control->inset.y));
}

const qn_held_finger *qn_touch_pad_holder(const qn_touch_pad *pad,
                                          const qn_touch_control *control) {
    for (int32_t i = 0; i < pad->finger_count; i++) {
        if (pad->fingers[i].control == control) {
            return &pad->fingers[i];
        }
    }
    return NULL;
}

static const qn_touch_control *control_at(const qn_touch_pad *pad, qn_vec2 point) {
    const qn_touch_control *nearest = NULL;
    float least = SLACK;
    for (int32_t i = 0; i < pad->layout.count; i++) {
        const qn_touch_control *control = &pad->layout.controls[i];
        const float gap =
            qn_v2_distance(point, qn_touch_pad_centre(pad, control)) - control->size / 2;
        if (gap < least && qn_touch_pad_shows(pad, control)) {
            least = gap;
            nearest = control;
        }
    }
    return nearest;
}

static bool leaves_world_to_pointer(const qn_touch_pad *pad) {
    const qn_game *game = pad->layout.game;
    return pad->mode != QN_TOUCH_PLAYING || game->panel || (game->uses & QN_USES_POINTER);
}

/* A stick comes to a thumb that lands anywhere on its half of the screen. */
static const qn_touch_control *stick_for(const qn_touch_pad *pad, qn_vec2 point) {
    const float half = pad->screen.x / 2;
    for (int32_t i = 0; i < pad->layout.count; i++) {
        const qn_touch_control *control = &pad->layout.controls[i];
        const bool is_near = (point.x < half) == (qn_touch_pad_centre(pad, control).x < half);
        if (qn_touch_is_stick(control) && is_near && !qn_touch_pad_holder(pad, control)) {
            return control;
        }
    }
    return NULL;
}

static bool land(qn_touch_pad *pad, int64_t id, qn_vec2 point) {
    const qn_touch_control *control = control_at(pad, point);
    if (pad->finger_count == QN_MAX_FINGERS || (!control && leaves_world_to_pointer(pad))) {
        return false;
    }
    const bool is_on_stick = control && qn_touch_is_stick(control);
    pad->fingers[pad->finger_count] = (qn_held_finger){
        .id = id,
        .control = control ? control : stick_for(pad, point),
        .anchor = is_on_stick ? qn_touch_pad_centre(pad, control) : point,
        .position = point,
        .strayed = control != NULL,
    };
    pad->finger_count++;
    return true;
}

static void move(qn_touch_pad *pad, qn_held_finger *finger, qn_vec2 to, qn_live_input *input) {
    const qn_touch_control *under = control_at(pad, to);
    finger->strayed |= qn_v2_distance(to, finger->anchor) > TAP_POINTS;
    if (!finger->control) {
        const qn_vec2 step = qn_v2_sub(to, finger->position);
        input->motion = qn_v2_add(input->motion, qn_v2_scale(step, COUNTS_PER_POINT));
    } else if (finger->control->action >= 0 && under && under->action >= 0) {
        finger->control = under; /* A thumb rolls from one button to the next. */
    }
    finger->position = to;
}

static void lift(qn_touch_pad *pad, qn_held_finger *finger, qn_live_input *input) {
    pad->wants_menu |= finger->control && finger->control->action == QN_TOUCH_MENU;
    if (!finger->strayed) {
        qn_live_input_tap(input, QN_ACTION_CONFIRM);
    }
    *finger = pad->fingers[--pad->finger_count];
}

/* No longer than 1. */
static qn_vec2 tilt_of(const qn_held_finger *finger) {
    const qn_vec2 push = qn_v2_sub(finger->position, finger->anchor);
    const float length = qn_v2_length(push) / (finger->control->size * QN_STICK_REACH);
    return length > DEAD_ZONE ? qn_v2_scale(qn_v2_normalize(push), qn_minf(length, 1))
                              : qn_v2(0, 0);
}

static uint32_t pushed_by(const uint32_t pushed[QN_WAY_COUNT], qn_vec2 tilt) {
    return (tilt.x < -PUSH_SIDEWAYS ? pushed[QN_WAY_LEFT] : 0) |
           (tilt.x > PUSH_SIDEWAYS ? pushed[QN_WAY_RIGHT] : 0) |
           (tilt.y < -PUSH_UP_OR_DOWN ? pushed[QN_WAY_UP] : 0) |
           (tilt.y > PUSH_UP_OR_DOWN ? pushed[QN_WAY_DOWN] : 0);
}

static void pass_on(const qn_touch_pad *pad, qn_live_input *input) {
    uint32_t held = 0;
    qn_vec2 tilt = {0};
    qn_vec2 aim = {0};
    for (int32_t i = 0; i < pad->finger_count; i++) {
        const qn_held_finger *finger = &pad->fingers[i];
        const int32_t action = finger->control ? finger->control->action : QN_TOUCH_MENU;
        if (action == QN_TOUCH_STICK) {
            tilt = tilt_of(finger);
        } else if (action == QN_TOUCH_AIM) {
            aim = tilt_of(finger);
        } else if (action != QN_TOUCH_MENU) {
            held |= QN_BIT(action == QN_TOUCH_REWIND ? QN_ACTION_REWIND : action);
        }
    }
    held |= pushed_by(pad->layout.pushed, tilt) | pushed_by(pad->layout.aimed, aim);
    qn_live_input_touch(input, held, tilt, aim);
}

bool qn_touch_pad_read(qn_touch_pad *pad, const qn_event *finger, qn_live_input *input) {
    const qn_vec2 point = qn_v2_scale(finger->position, 1 / pad->density);
    int32_t index = 0;
    while (index < pad->finger_count && pad->fingers[index].id != finger->finger) {
        index++;
    }
    if (index == pad->finger_count) {
        if (!finger->pressed || !land(pad, finger->finger, point)) {
            return false;
        }
    } else if (finger->released) {
        lift(pad, &pad->fingers[index], input);
    } else {
        move(pad, &pad->fingers[index], point, input);
    }
    pass_on(pad, input);
    return true;
}

void qn_touch_pad_set_mode(qn_touch_pad *pad, qn_touch_mode mode, qn_live_input *input) {
    if (mode != pad->mode) {
        pad->mode = mode;
        pad->finger_count = 0;
        pass_on(pad, input);
    }
}
