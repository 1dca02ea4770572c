#include "app/pad_mouse.h"

#include "app/hints.h"

static const float HEIGHTS_PER_SECOND = 1; /* Of the output, with the stick fully over. */
static const float NOTCHES_PER_SECOND = 9;
static const float LEGEND_SECONDS = 6;
static const double LONGEST_GLIDE = 0.05; /* Seconds: the first frame after a rest is a late one. */

static float value_of(const qn_pad_mouse *mouse, qn_control control) {
    return mouse->values[control - QN_CONTROL_PAD_A];
}

static bool holds_shift(const qn_pad_mouse *mouse) {
    return value_of(mouse, QN_CONTROL_PAD_LEFT_BUMPER) > 0;
}

void qn_pad_mouse_watch(qn_pad_mouse *mouse, const qn_event *event) {
    if (event->kind == QN_EVENT_POINTER) {
        mouse->shown = false;
        mouse->at = event->position;
    } else if (event->kind == QN_EVENT_CONTROL && qn_control_is_pad(event->control)) {
        mouse->shown |= event->value > 0;
        if (event->control >= QN_CONTROL_PAD_UP && event->control <= QN_CONTROL_STICK_DOWN &&
            event->value > 0) {
            mouse->is_aimed = event->control >= QN_CONTROL_STICK_LEFT;
        }
        mouse->values[event->control - QN_CONTROL_PAD_A] = event->value;
    }
}

bool qn_pad_mouse_translate(const qn_pad_mouse *mouse, qn_event *event) {
    if (event->kind != QN_EVENT_CONTROL || !qn_control_is_pad(event->control)) {
        return true;
    }
    event->position = mouse->at;
    event->shift = holds_shift(mouse);
    switch (event->control) {
    case QN_CONTROL_PAD_A:
        event->control = QN_CONTROL_MOUSE_LEFT;
        return true;
    case QN_CONTROL_PAD_X:
        event->control = QN_CONTROL_MOUSE_RIGHT;
        return true;
    case QN_CONTROL_PAD_Y:
    case QN_CONTROL_PAD_RIGHT_BUMPER:
        event->ctrl = true;
        event->symbol = event->control == QN_CONTROL_PAD_Y ? 'z' : 'y';
        return true;
    default:
        return event->control < QN_CONTROL_STICK_LEFT;
    }
}

/* From -1 to 1. The opposite direction is the control after `negative`. */
static float axis(const qn_pad_mouse *mouse, qn_control negative) {
    return value_of(mouse, negative + 1) - value_of(mouse, negative);
}

int32_t qn_pad_mouse_glide(qn_pad_mouse *mouse, qn_vec2 size, double seconds,
                           qn_event out[QN_PAD_MOUSE_EVENTS]) {
    if (mouse->seconds == 0 && mouse->at.x == 0 && mouse->at.y == 0) {
        mouse->at = qn_v2_scale(size, 0.5F);
    }
    const float passed = (float)fmin(seconds - mouse->seconds, LONGEST_GLIDE);
    const qn_vec2 push = {axis(mouse, QN_CONTROL_STICK_LEFT), axis(mouse, QN_CONTROL_STICK_UP)};
    const float scroll = -axis(mouse, QN_CONTROL_AIM_UP);
    int32_t count = 0;
    mouse->seconds = seconds;
    if (push.x != 0 || push.y != 0) {
        /* Speed goes by the square of the push, for fine aim near the stick's centre. */
        const float reach = qn_v2_length(push) * HEIGHTS_PER_SECOND * size.y * passed;
        mouse->at = qn_v2(qn_clampf(mouse->at.x + push.x * reach, 0, size.x - 1),
                          qn_clampf(mouse->at.y + push.y * reach, 0, size.y - 1));
        mouse->used_for += passed;
        out[count++] =
            (qn_event){QN_EVENT_POINTER, .shift = holds_shift(mouse), .position = mouse->at};
    }
    if (scroll != 0) {
        out[count++] = (qn_event){QN_EVENT_WHEEL, .motion.y = scroll * NOTCHES_PER_SECOND * passed};
    }
    return count;
}

static void draw_arrow(qn_canvas *canvas, qn_vec2 tip, float scale, uint32_t color) {
    static const qn_vec2 shape[] = {{0, 0}, {17, 17}, {7, 17.5F}, {0, 24}};
    qn_vec2 corners[QN_COUNT(shape)];
    for (int32_t i = 0; i < QN_COUNT(shape); i++) {
        corners[i] = qn_v2_add(tip, qn_v2_scale(shape[i], scale));
    }
    qn_draw_polygon(canvas, corners, QN_COUNT(corners), qn_rgb(color));
}

static void draw_legend(qn_canvas *canvas, qn_vec2 page) {
    enum { LIFT = 76, LINE = 48 };
    const qn_hint upper[] = {
        qn_key_hint(QN_CONTROL_PAD_A, "Click, drag"),
        qn_key_hint(QN_CONTROL_PAD_Y, "Undo"),
        qn_key_hint(QN_CONTROL_PAD_LEFT_BUMPER, "Shift"),
        {.device = "Right stick", .label = "Zoom"},
    };
    const qn_hint lower[] = {
        qn_key_hint(QN_CONTROL_PAD_X, "Drag the view"),
        qn_key_hint(QN_CONTROL_PAD_RIGHT_BUMPER, "Redo"),
        qn_key_hint(QN_CONTROL_PAD_LEFT_CLICK, "Show all"),
        qn_key_hint(QN_CONTROL_PAD_START, "Menu"),
    };
    const qn_vec2 foot = {page.x / 2, page.y - LIFT};
    qn_draw_hint_plate(canvas, &qn_menu_theme, upper, QN_COUNT(upper), qn_v2(foot.x, foot.y - LINE),
                       QN_BOTTOM);
    qn_draw_hint_plate(canvas, &qn_menu_theme, lower, QN_COUNT(lower), foot, QN_BOTTOM);
}

void qn_pad_mouse_draw(const qn_pad_mouse *mouse, qn_canvas *canvas, bool editing) {
    if (!mouse->shown) {
        return;
    }
    const qn_vec2 page = qn_use_page(canvas);
    if (editing && mouse->used_for < LEGEND_SECONDS) {
        draw_legend(canvas, page);
    }
    const qn_vec2 tip = qn_canvas_from_output(canvas, mouse->at);
    draw_arrow(canvas, qn_v2_sub(tip, qn_v2(1.5F, 3.5F)), 1.3F, QN_LOOK_NIGHT);
    draw_arrow(canvas, tip, 1, QN_LOOK_TEXT);
}
