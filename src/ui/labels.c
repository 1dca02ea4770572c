/* Widgets that only show something. */
#include "core/arena.h"
#include "ui/menu.h"
#include "ui/ui.h"

#include "core/language/formats.h"
#include "geometry/tint.h"
#include "ui/tool_widgets.h"

#include <stdarg.h>

/* The result lasts for the frame. */
static const char *format_text(qn_ui *ui, const char *format, va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    size_t size = (size_t)qn_max(qn_format(NULL, 0, format, again), 0) + 1;
    va_end(again);
    char *text = qn_arena_alloc(&ui->scratch, size);
    text[0] = '\0';
    qn_format(text, size, format, arguments);
    return text;
}

/* Declares `text` in a function whose last named parameter is `format`. */
#define FORMAT_TEXT(text)                                    \
    va_list arguments;                                       \
    va_start(arguments, format);                             \
    const char *(text) = format_text(ui, format, arguments); \
    va_end(arguments)

static qn_text_style themed(const qn_ui *ui, const qn_text_style *given) {
    qn_text_style base = qn_ui_text_style(ui, ui->theme.text);
    qn_text_style style = given != NULL ? *given : base;
    if (style.font == NULL && style.face == QN_FACE_SANS) {
        style.font = base.font;
        style.face = base.face;
    }
    style.size = style.size > 0 ? style.size : base.size;
    style.color = qn_color_is_zero(style.color) ? base.color : style.color;
    return style;
}

static void paragraph(qn_ui *ui, qn_text_style style, const char *text) {
    bool shares_line = ui->layout.style.horizontal || ui->layout.columns > 1;
    /* In a menu it lines up with the labels of the rows. */
    const float inset = qn_ui_in_rows(ui) && !shares_line ? qn_ui_menu_inset(ui) : 0;
    if (!ui->layout.style.horizontal) {
        style.wrap_width = qn_ui_next_width(ui, 0) - 2 * inset;
    }
    qn_vec2 size = qn_text_size(ui->canvas, &style, text);
    const float height = qn_maxf(ceilf(size.y + inset), shares_line ? ui->theme.row_height : 0);
    qn_rect rect = ui_inset(qn_ui_place(ui, size.x + 2 * inset, height), inset, 0);
    /* Only the anchor's side counts: the text is always midway down its place. */
    static const qn_anchor midway[] = {QN_LEFT, QN_CENTRE, QN_RIGHT};
    float across = qn_anchor_fraction(style.anchor).x;
    style.anchor = midway[(int32_t)(2 * across)];
    qn_vec2 at = {rect.x + rect.w * across, qn_rect_centre(rect).y};
    qn_draw_text(ui->canvas, at, &style, "%s", text);
}

void qn_ui_heading(qn_ui *ui, const char *text) {
    qn_text_style style = qn_ui_text_style(ui, ui->theme.text);
    style.face = ui->theme.heading_face;
    qn_ui_columns(ui, 1);
    if (ui->layout.cursor.y > 0) {
        qn_ui_space(ui, ui->theme.spacing / 3);
    }
    paragraph(ui, style, text);
}

void qn_ui_label(qn_ui *ui, const char *format, ...) {
    FORMAT_TEXT(text);
    paragraph(ui, themed(ui, NULL), text);
}

void qn_ui_note(qn_ui *ui, const char *format, ...) {
    FORMAT_TEXT(text);
    qn_text_style style = qn_ui_text_style(ui, ui->theme.text_dim);
    style.size -= 1;
    paragraph(ui, style, text);
}

void qn_ui_text(qn_ui *ui, const qn_text_style *style, const char *format, ...) {
    FORMAT_TEXT(text);
    paragraph(ui, themed(ui, style), text);
}

void qn_ui_value(qn_ui *ui, const char *label, const char *format, ...) {
    FORMAT_TEXT(text);
    ui_text value = qn_ui_whole(text);
    if (!ui->layout.style.horizontal && ui->layout.columns <= 1 && ui->layout.next_size.y == 0) {
        qn_ui_next_size(ui, 0, ui->theme.row_height - ui->theme.spacing);
    }
    qn_rect rect = qn_ui_place_labelled(ui, label, qn_ui_text_width(ui, value));
    qn_ui_paint_text(ui, rect, value, QN_LEFT, ui->theme.text);
}

void qn_ui_label_at(qn_ui *ui, qn_anchor anchor, qn_vec2 margin, const qn_text_style *style,
                    const char *format, ...) {
    FORMAT_TEXT(text);
    qn_text_style placed = themed(ui, style);
    placed.anchor = anchor;
    qn_draw_text(ui->canvas, qn_canvas_anchor(ui->canvas, anchor, margin), &placed, "%s", text);
}

void qn_ui_shortcut(qn_ui *ui, const char *action, const char *keys) {
    const qn_ui_theme *theme = &ui->theme;
    float cap_width = ceilf(qn_ui_text_width(ui, qn_ui_whole(keys))) + 2 * theme->spacing;
    float natural = qn_ui_text_width(ui, qn_ui_whole(action)) + theme->spacing + cap_width;
    qn_rect rect = qn_ui_place(ui, natural, theme->row_height - theme->spacing);
    qn_rect cap = ui_cut_right(&rect, qn_maxf(cap_width, rect.h));
    qn_ui_paint_text(ui, rect, qn_ui_whole(action), QN_LEFT, theme->text_dim);
    qn_ui_paint_box(ui, (qn_rect){cap.x, cap.y + 2, cap.w, cap.h}, theme->well, theme->well);
    qn_ui_paint_box(ui, cap, theme->control, theme->control_hover);
    qn_ui_paint_text(ui, cap, qn_ui_whole(keys), QN_CENTRE, theme->text);
}

void qn_ui_progress(qn_ui *ui, const char *label, float fraction) {
    const float natural = 120;
    const float thickness = 6;
    qn_rect rect = qn_ui_place_labelled(ui, label, natural);
    qn_rect bar = ui_inset(rect, 0, (rect.h - thickness) / 2);
    qn_draw_round_rect(ui->canvas, bar, thickness, ui->theme.well);
    bar.w *= qn_clampf(fraction, 0, 1);
    qn_draw_round_rect(ui->canvas, bar, thickness, qn_ui_ink(ui, ui->theme.accent));
}
