#include "app/look.h"

enum {
    MENU_ROW = 46,
    FINGER_SIDE = 44,      /* In the desktop's units. */
    LEAST_MENU_SIDE = 360, /* The points that a page needs, each way. */
    BADGE_TOP = 60,
    BADGE_HEIGHT = 44,
    CARD_RADIUS = 16,
    CARD_SHADOW = 36,
    SCRIM_BANDS = 8,
};

#define OPAQUE(hex) \
    { (hex) >> 16, ((hex) >> 8) & 0xff, (hex)&0xff, 0xff }

const qn_ui_theme qn_menu_theme = {
    .panel = OPAQUE(QN_LOOK_CARD),
    .border = OPAQUE(0x2c303e),
    .shadow = {0, 0, 0, 128},
    .control = OPAQUE(0x2a3148),
    .control_hover = OPAQUE(0x3a3e4a),
    .well = OPAQUE(QN_LOOK_NIGHT),
    .text = OPAQUE(QN_LOOK_TEXT),
    .text_dim = OPAQUE(QN_LOOK_FAINT),
    .accent = OPAQUE(QN_LOOK_ACCENT),
    .on_accent = OPAQUE(QN_LOOK_NIGHT),
    .danger = OPAQUE(QN_LOOK_ALARM),
    .face = QN_FACE_SANS,
    .heading_face = QN_FACE_BOLD,
    .text_size = 19,
    .row_height = MENU_ROW,
    .padding = 24,
    .radius = 9,
    .label_share = 0.4F,
};

float qn_menu_scale_for(qn_vec2 size, float density) {
    const float fitting = qn_minf(size.x / QN_NARROWEST_PAGE, size.y / QN_PAGE_HEIGHT);
    const float for_fingers = density * FINGER_SIDE / MENU_ROW;
    return qn_maxf(fitting, qn_minf(for_fingers, qn_minf(size.x, size.y) / LEAST_MENU_SIDE));
}

qn_text_style qn_theme_text(const qn_ui_theme *theme, bool bold, float size, qn_anchor anchor) {
    return (qn_text_style){.face = bold ? theme->heading_face : theme->face,
                           .font = theme->font,
                           .size = size,
                           .color = theme->text,
                           .anchor = anchor};
}

void qn_draw_warning(qn_canvas *canvas, const qn_ui_theme *theme, qn_rect row, const char *text) {
    qn_text_style style = qn_theme_text(theme, true, roundf(theme->text_size * 0.8F), QN_CENTRE);
    style.color = theme->on_accent;
    const qn_vec2 size = {qn_text_size(canvas, &style, text).x + 1.6F * style.size, 2 * style.size};
    const qn_rect plate = qn_rect_anchor(row, QN_RIGHT, size, qn_v2(style.size / 2, 0));
    qn_draw_round_rect(canvas, plate, theme->radius, theme->danger);
    qn_draw_text(canvas, qn_rect_centre(plate), &style, "%s", text);
}

qn_vec2 qn_use_page(qn_canvas *canvas) {
    qn_canvas_set_resolution(canvas, QN_NARROWEST_PAGE, QN_PAGE_HEIGHT, QN_FIT_SMOOTH);
    return qn_canvas_screen_size(canvas);
}

qn_color qn_shade(uint32_t hex, float opacity) {
    return qn_color_fade(qn_rgb(hex), opacity);
}

qn_text_style qn_page_text(qn_typeface face, float size, uint32_t hex, qn_anchor anchor) {
    return (qn_text_style){.face = face, .size = size, .color = qn_rgb(hex), .anchor = anchor};
}

static qn_color scrim_color(float from, float to, float t) {
    return qn_shade(QN_LOOK_NIGHT, qn_lerp(from, to, t * t * (3 - 2 * t)));
}

void qn_draw_scrim(qn_canvas *canvas, qn_rect rect, qn_gradient_axis axis, float from, float to) {
    /* Bands of whole pixels meet with no gap or overlap. */
    const float scale = qn_canvas_scale(canvas);
    const qn_vec2 corner = qn_canvas_to_output(canvas, qn_v2(rect.x, rect.y));
    rect = (qn_rect){roundf(corner.x), roundf(corner.y),
                     ceilf(rect.w * scale / SCRIM_BANDS) * SCRIM_BANDS,
                     ceilf(rect.h * scale / SCRIM_BANDS) * SCRIM_BANDS};
    qn_canvas_use_pixels(canvas);
    for (int32_t i = 0; i < SCRIM_BANDS; i++) {
        const float start = (float)i / SCRIM_BANDS;
        const float end = (float)(i + 1) / SCRIM_BANDS;
        const qn_rect band =
            axis == QN_GRADIENT_DOWN
                ? (qn_rect){rect.x, rect.y + rect.h * start, rect.w, rect.h / SCRIM_BANDS}
                : (qn_rect){rect.x + rect.w * start, rect.y, rect.w / SCRIM_BANDS, rect.h};
        qn_draw_box(canvas, band,
                    &(qn_box_style){.color = scrim_color(from, to, start),
                                    .end_color = scrim_color(from, to, end),
                                    .gradient = axis});
    }
    qn_use_page(canvas);
}

void qn_draw_card(qn_canvas *canvas, qn_rect rect) {
    const qn_rect below = {rect.x, rect.y + CARD_SHADOW / 3.0F, rect.w, rect.h};
    qn_draw_box(
        canvas, below,
        &(qn_box_style){.color = qn_shade(0, 0.5F), .radius = CARD_RADIUS, .blur = CARD_SHADOW});
    qn_draw_round_rect(canvas, rect, CARD_RADIUS, qn_rgb(QN_LOOK_CARD));
    qn_draw_box(
        canvas, rect,
        &(qn_box_style){.color = qn_shade(QN_LOOK_TEXT, 0.1F), .radius = CARD_RADIUS, .stroke = 1});
}

qn_rect qn_draw_badge(qn_canvas *canvas, float width) {
    const qn_rect card = {(qn_use_page(canvas).x - width) / 2, BADGE_TOP, width, BADGE_HEIGHT};
    qn_draw_card(canvas, card);
    return card;
}
