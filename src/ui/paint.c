/* The look that the widgets share. */
#include "ui/ui.h"

#include "core/misuse.h"
#include "render/canvas/canvas.h"
#include "ui/tool_widgets.h"

#include <string.h>

ui_text qn_ui_shown(const char *label) {
    label = qn_ui_whole(label).text;
    const char *hidden = strstr(label, "##");
    return (ui_text){label, hidden != NULL ? (size_t)(hidden - label) : strlen(label)};
}

ui_text qn_ui_whole(const char *text) {
    text = qn_expect_given("a widget", "text", text) ? text : "";
    return (ui_text){text, strlen(text)};
}

qn_color qn_ui_ink(const qn_ui *ui, qn_color color) {
    return ui->layout.enabled ? color : qn_color_fade(color, 0.4F);
}

qn_text_style qn_ui_text_style(const qn_ui *ui, qn_color color) {
    return (qn_text_style){.face = ui->theme.face,
                           .font = ui->theme.font,
                           .size = ui->theme.text_size,
                           .color = qn_ui_ink(ui, color)};
}

float qn_ui_text_width(const qn_ui *ui, ui_text text) {
    qn_text_style style = qn_ui_text_style(ui, ui->theme.text);
    return qn_string_size(ui->canvas, &style, text.text, text.length).x;
}

/* The most bytes of `text`, in whole characters, that fit `width`. Letters are spaced, kerned and
 * joined, so each length that is tried is measured whole. */
static int32_t bytes_that_fit(qn_ui *ui, ui_text text, const qn_text_style *style, float width) {
    const char *end = text.text + text.length;
    const char *fits = text.text;
    const char *too_long = end;
    for (;;) {
        const char *tried = fits;
        do {
            qn_utf8_next(&tried, end);
        } while (tried < fits + (too_long - fits) / 2);
        if (tried >= too_long) {
            return (int32_t)(fits - text.text);
        }
        if (qn_string_size(ui->canvas, style, text.text, (size_t)(tried - text.text)).x <= width) {
            fits = tried;
        } else {
            too_long = tried;
        }
    }
}

void qn_ui_paint_styled(qn_ui *ui, qn_rect rect, ui_text text, qn_text_style style) {
    const float rounding = 0.5F;
    qn_vec2 at = {rect.x + rect.w * qn_anchor_fraction(style.anchor).x, rect.y + rect.h / 2};
    if (qn_string_size(ui->canvas, &style, text.text, text.length).x <= rect.w + rounding) {
        qn_draw_string(ui->canvas, at, &style, text.text, text.length);
        return;
    }
    float room = rect.w - qn_text_size(ui->canvas, &style, "…").x;
    qn_draw_text(ui->canvas, at, &style, "%.*s…", bytes_that_fit(ui, text, &style, room),
                 text.text);
}

void qn_ui_paint_text(qn_ui *ui, qn_rect rect, ui_text text, qn_anchor anchor, qn_color color) {
    qn_text_style style = qn_ui_text_style(ui, color);
    style.anchor = anchor;
    qn_ui_paint_styled(ui, rect, text, style);
}

void qn_ui_paint_box(qn_ui *ui, qn_rect rect, qn_color fill, qn_color edge) {
    float radius = ui->theme.radius;
    qn_draw_round_rect(ui->canvas, rect, radius, qn_ui_ink(ui, fill));
    qn_draw_box(ui->canvas, rect,
                &(qn_box_style){.color = qn_ui_ink(ui, edge), .radius = radius, .stroke = 1});
}

void qn_ui_paint_well(qn_ui *ui, const ui_touch *touch) {
    const qn_ui_theme *theme = &ui->theme;
    qn_color edge = qn_color_mix(theme->border, theme->text_dim, touch->hovered ? 0.3F : 0);
    qn_ui_paint_box(ui, touch->rect, theme->well,
                    ui->editing.id == touch->id ? theme->accent : edge);
    qn_ui_paint_focus(ui, touch);
}

void qn_ui_paint_control(qn_ui *ui, const ui_touch *touch) {
    const qn_ui_theme *theme = &ui->theme;
    qn_color fill = touch->hovered && !touch->held ? theme->control_hover : theme->control;
    qn_ui_paint_box(ui, touch->rect, fill, qn_color_fade(theme->text, 0.07F));
    qn_ui_paint_focus(ui, touch);
}

void qn_ui_paint_focus(qn_ui *ui, const ui_touch *touch) {
    const float gap = 2;
    if (ui->focus == touch->id && ui->layout.id == ui->menu && ui->focus_shows &&
        ui->editing.id != touch->id) {
        qn_draw_box(ui->canvas, ui_inset(touch->rect, -gap, -gap),
                    &(qn_box_style){.color = qn_color_mix(ui->theme.accent, ui->theme.text, 0.4F),
                                    .radius = ui->theme.radius + gap,
                                    .stroke = gap});
    }
}

void qn_ui_paint_card(qn_ui *ui, qn_rect rect, qn_color fill) {
    const qn_ui_theme *theme = &ui->theme;
    float radius = theme->radius * 1.6F;
    float blur = qn_minf(rect.h / 2, 20);
    qn_rect shadow = {rect.x, rect.y + blur / 4, rect.w, rect.h};
    qn_draw_box(ui->canvas, shadow,
                &(qn_box_style){.color = theme->shadow, .radius = radius + blur / 4, .blur = blur});
    qn_draw_round_rect(ui->canvas, rect, radius, fill);
    qn_draw_box(ui->canvas, rect,
                &(qn_box_style){.color = theme->border, .radius = radius, .stroke = 1});
}

void qn_ui_paint_picture(qn_ui *ui, qn_rect room, qn_sprite picture, float opacity) {
    if (picture.texture == NULL) {
        return;
    }
    qn_vec2 size = {(float)picture.width, (float)picture.height};
    float pixels_per_point = qn_canvas_scale(ui->canvas);
    float scale = qn_minf(room.w / size.x, room.h / size.y) * pixels_per_point;
    /* Pixel art is enlarged evenly, where that does not leave it much smaller. */
    scale = scale >= 2 ? floorf(scale) : scale;
    size = qn_v2_scale(size, scale / pixels_per_point);
    qn_draw_sprite_in(
        ui->canvas, picture, qn_rect_anchor(room, QN_CENTRE, size, qn_v2(0, 0)),
        &(qn_sprite_style){.tint = qn_ui_ink(ui, qn_rgb(0xffffff)), .fade = 1 - opacity});
}

void qn_ui_paint_icon(qn_ui *ui, qn_ui_icon icon, qn_vec2 centre, qn_color color) {
    /* An icon's strokes overlap, so it is greyed by mixing, which transparency would show. */
    qn_color ink = qn_color_mix(ui->theme.panel, color, ui->layout.enabled ? 1 : 0.35F);
    qn_draw_icon(ui->canvas, icon, centre, roundf(ui->theme.text_size * 1.4F), ink);
}
