#include "app/touch_pad.h"
#include "render/canvas/frames.h"

#include "app/look.h"

#include <quoin/shapes.h>
#include <quoin/text.h>

static const float RIM = 1.5F; /* Points. */
static const float LARGEST_LABEL = 13;
static const float SMALLEST_LABEL = 8;

/* Dark with a light rim, so that it shows over any picture and hides little. */
static void draw_disc(qn_canvas *canvas, qn_vec2 centre, float radius, bool is_held) {
    qn_draw_circle(canvas, centre, radius,
                   is_held ? qn_shade(QN_LOOK_ACCENT, 0.75F) : qn_shade(QN_LOOK_NIGHT, 0.5F));
    qn_draw_ring(canvas, centre, radius, RIM, qn_shade(QN_LOOK_TEXT, 0.55F));
}

static void draw_arrow(qn_canvas *canvas, qn_vec2 tip, qn_vec2 way, float length, qn_color color) {
    const qn_vec2 base = qn_v2_sub(tip, qn_v2_scale(way, length));
    const qn_vec2 across = qn_v2_scale(qn_v2(-way.y, way.x), length * 0.75F);
    const qn_vec2 corners[] = {tip, qn_v2_add(base, across), qn_v2_sub(base, across)};
    qn_draw_polygon(canvas, corners, QN_COUNT(corners), color);
}

static void draw_stick(qn_canvas *canvas, qn_vec2 rest, float size, const qn_held_finger *finger) {
    static const qn_vec2 WAYS[QN_WAY_COUNT] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};
    const qn_vec2 centre = finger ? finger->anchor : rest;
    draw_disc(canvas, centre, size / 2, false);
    for (qn_way way = 0; way < QN_WAY_COUNT; way++) {
        draw_arrow(canvas, qn_v2_add(centre, qn_v2_scale(WAYS[way], size * 0.42F)), WAYS[way],
                   size * 0.08F, qn_shade(QN_LOOK_TEXT, 0.7F));
    }
    const qn_vec2 push = finger ? qn_v2_sub(finger->position, centre) : qn_v2(0, 0);
    const float share = qn_minf(size * QN_STICK_REACH / qn_maxf(qn_v2_length(push), 1), 1);
    draw_disc(canvas, qn_v2_add(centre, qn_v2_scale(push, share)), size * 0.22F, finger != NULL);
}

/* The label shrinks until its longest word fits across. */
static void draw_label(qn_canvas *canvas, qn_vec2 centre, float size, const char *label,
                       qn_color ink) {
    qn_touch_label stacked = {""};
    for (size_t i = 0; label[i]; i++) {
        stacked.text[i] = (char)(label[i] == ' ' ? '\n' : label[i]);
    }
    qn_text_style style = {QN_FACE_BOLD, .size = LARGEST_LABEL, .color = ink, .anchor = QN_CENTRE,
                           .line_spacing = 0.9F};
    const float room = size * 0.8F;
    const float widest = qn_maxf(qn_text_size(canvas, &style, stacked.text).x, 1);
    style.size = qn_clampf(floorf(LARGEST_LABEL * room / widest), SMALLEST_LABEL,
                           qn_minf(size / 4.5F, LARGEST_LABEL));
    style.wrap_width = room + 2;
    qn_draw_text(canvas, centre, &style, "%s", label);
}

static void draw_button(const qn_touch_pad *pad, qn_canvas *canvas,
                        const qn_touch_control *control) {
    const qn_vec2 centre = qn_touch_pad_centre(pad, control);
    const bool is_held = qn_touch_pad_holder(pad, control) != NULL;
    const qn_color ink = qn_rgb(is_held ? QN_LOOK_NIGHT : QN_LOOK_TEXT);
    const float unit = control->size / 8;
    draw_disc(canvas, centre, control->size / 2, is_held);
    if (control->action == QN_TOUCH_MENU) {
        for (int32_t bar = -1; bar <= 1; bar++) {
            const float y = centre.y + (float)bar * unit * 1.1F;
            qn_draw_line(canvas, qn_v2(centre.x - unit * 1.5F, y), qn_v2(centre.x + unit * 1.5F, y),
                         2, ink);
        }
    } else if (control->action == QN_TOUCH_REWIND) {
        draw_arrow(canvas, qn_v2(centre.x - unit * 2, centre.y), qn_v2(-1, 0), unit * 1.7F, ink);
        draw_arrow(canvas, qn_v2(centre.x - unit * 0.3F, centre.y), qn_v2(-1, 0), unit * 1.7F, ink);
    } else {
        draw_label(canvas, centre, control->size, qn_touch_label_of(&pad->layout, control).text,
                   ink);
    }
}

void qn_touch_pad_draw(const qn_touch_pad *pad, qn_canvas *canvas) {
    qn_canvas_set_scale(canvas, pad->density);
    for (int32_t i = 0; i < pad->layout.count; i++) {
        const qn_touch_control *control = &pad->layout.controls[i];
        if (!qn_touch_pad_shows(pad, control)) {
            continue;
        }
        if (qn_touch_is_stick(control)) {
            draw_stick(canvas, qn_touch_pad_centre(pad, control), control->size,
                       qn_touch_pad_holder(pad, control));
        } else {
            draw_button(pad, canvas, control);
        }
    }
}
