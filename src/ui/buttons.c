/* Buttons, badges and checks. */
#include "ui/menu.h"
#include "ui/tool_widgets.h"

static const float PICTURE_MARGIN = 4;

static bool has_picture(const qn_button_style *style) {
    return style->picture.texture != NULL || style->swatch.a > 0;
}

/* Draws the background and returns the colour for what goes on it. */
static qn_color paint_face(qn_ui *ui, const ui_touch *touch, const qn_button_style *style) {
    const qn_ui_theme *theme = &ui->theme;
    const qn_color clear = {0};
    qn_color ink = theme->text;
    if (style->selected && has_picture(style)) {
        qn_ui_paint_box(ui, touch->rect, qn_color_mix(theme->control, theme->accent, 0.35F), clear);
        qn_draw_box(ui->canvas, touch->rect,
                    &(qn_box_style){.color = theme->accent, .radius = theme->radius, .stroke = 2});
    } else if (style->selected || style->look == QN_BUTTON_PRIMARY ||
               style->look == QN_BUTTON_DANGER) {
        qn_color fill = style->look == QN_BUTTON_DANGER ? theme->danger : theme->accent;
        float light = touch->hovered && !touch->held ? 0.12F : 0;
        qn_ui_paint_box(ui, touch->rect, qn_color_mix(fill, theme->text, light), clear);
        ink = theme->on_accent;
    } else if (style->look == QN_BUTTON_PLAIN || touch->hovered) {
        qn_ui_paint_control(ui, touch);
        return ink;
    } else {
        ink = qn_color_mix(theme->text_dim, theme->text, 0.5F);
    }
    qn_ui_paint_focus(ui, touch);
    return ink;
}

static void paint_picture(qn_ui *ui, qn_rect room, const qn_button_style *style) {
    qn_sprite picture = style->picture;
    if (picture.texture == NULL && style->icon != QN_ICON_NONE) {
        qn_draw_icon(ui->canvas, style->icon, qn_rect_centre(room), 0.7F * qn_minf(room.w, room.h),
                     qn_ui_ink(ui, style->swatch));
        return;
    }
    if (picture.texture == NULL) {
        qn_draw_round_rect(ui->canvas, room, ui->theme.radius / 2, qn_ui_ink(ui, style->swatch));
        return;
    }
    qn_ui_paint_picture(ui, room, picture, 1);
}

static bool picture_button(qn_ui *ui, ui_id id, ui_text text, const qn_button_style *style) {
    float side = qn_ui_next_width(ui, 1.5F * ui->theme.row_height);
    float caption = text.length > 0 ? ceilf(ui->theme.text_size * 1.3F) : 0;
    ui_touch touch = qn_ui_touch(ui, id, qn_ui_place(ui, side, roundf(side) + caption));
    qn_color ink = paint_face(ui, &touch, style);
    qn_rect room = ui_inset(touch.rect, PICTURE_MARGIN, PICTURE_MARGIN);
    room.h -= caption;
    paint_picture(ui, room, style);
    qn_text_style small = qn_ui_text_style(ui, ink);
    small.size -= 2;
    small.anchor = QN_CENTRE;
    qn_ui_paint_styled(ui,
                       (qn_rect){touch.rect.x + 2, room.y + room.h + 2, touch.rect.w - 4, caption},
                       text, small);
    return qn_ui_report(ui, &touch, touch.clicked);
}

static bool row_button(qn_ui *ui, ui_id id, ui_text text, const qn_button_style *style) {
    qn_rect room;
    ui_touch touch = qn_ui_menu_row(ui, id, text, 0, &room);
    if (style->selected) {
        qn_vec2 mark = qn_rect_centre(ui_cut_right(&room, ui->theme.text_size));
        qn_ui_paint_icon(ui, QN_ICON_CHECK, mark, ui->theme.accent);
    }
    return qn_ui_report(ui, &touch, touch.clicked);
}

static bool button(qn_ui *ui, ui_id id, ui_text text, const qn_button_style *style) {
    if (has_picture(style)) {
        return picture_button(ui, id, text, style);
    }
    if (ui->layout.style.menu && style->look == QN_BUTTON_PLAIN && style->icon == QN_ICON_NONE) {
        return qn_ui_in_rows(ui) ? row_button(ui, id, text, style) : qn_ui_menu_pill(ui, id, text);
    }
    const qn_ui_theme *theme = &ui->theme;
    float icon_width = style->icon != QN_ICON_NONE ? roundf(theme->text_size * 1.75F) : 0;
    float content = icon_width + qn_ui_text_width(ui, text);
    float natural = text.length > 0 ? content + 2 * theme->padding : theme->row_height + 4;
    ui_touch touch = qn_ui_touch(ui, id, qn_ui_place(ui, natural, theme->row_height));
    qn_color ink = paint_face(ui, &touch, style);

    qn_rect room = ui_inset(touch.rect, qn_maxf((touch.rect.w - content) / 2, 3), 0);
    if (style->icon != QN_ICON_NONE) {
        qn_vec2 centre = qn_rect_centre(ui_cut_left(&room, icon_width));
        qn_ui_paint_icon(
            ui, style->icon,
            text.length > 0 ? qn_v2(centre.x - 3, centre.y) : qn_rect_centre(touch.rect), ink);
    }
    if (text.length > 0) {
        qn_ui_paint_text(ui, room, text, QN_LEFT, ink);
    }
    return qn_ui_report(ui, &touch, touch.clicked);
}

bool qn_ui_styled_button(qn_ui *ui, const char *label, const qn_button_style *style) {
    const qn_button_style plain = {0};
    return button(ui, qn_ui_id_of(ui, label), qn_ui_shown(label), style != NULL ? style : &plain);
}

bool qn_ui_button(qn_ui *ui, const char *label) {
    return qn_ui_styled_button(ui, label, NULL);
}

bool qn_ui_tool(qn_ui *ui, qn_ui_icon icon, const char *tip, bool selected) {
    ui_id id = qn_ui_child_id(qn_ui_id_of(ui, tip != NULL ? tip : ""), (int32_t)icon);
    qn_button_style style = {.look = QN_BUTTON_QUIET, .icon = icon, .selected = selected};
    bool pressed = button(ui, id, qn_ui_whole(""), &style);
    qn_ui_tooltip(ui, tip);
    return pressed;
}

bool qn_ui_button_at(qn_ui *ui, qn_anchor anchor, qn_vec2 margin, const char *label) {
    qn_ui_begin_panel(
        ui, label,
        &(qn_panel){.anchor = anchor, .margin = margin, .bare = true, .horizontal = true});
    bool pressed = qn_ui_button(ui, label);
    qn_ui_end_panel(ui);
    return pressed;
}

bool qn_ui_badge(qn_ui *ui, const char *text, qn_color color) {
    const float dot_room = 24;
    ui_text shown = qn_ui_shown(text);
    float natural = ceilf(dot_room + qn_ui_text_width(ui, shown) + ui->theme.padding);
    qn_rect rect = qn_ui_place(ui, natural, ui->theme.row_height);
    rect.w = qn_minf(rect.w, natural);
    ui_touch touch = qn_ui_touch_part(ui, qn_ui_id_of(ui, text), rect);
    qn_draw_round_rect(ui->canvas, rect, rect.h,
                       qn_color_mix(ui->theme.panel, color, touch.hovered ? 0.3F : 0.2F));
    qn_vec2 dot = qn_rect_centre(ui_cut_left(&rect, dot_room));
    qn_draw_circle(ui->canvas, qn_v2(dot.x + 1, dot.y), 4, color);
    qn_ui_paint_text(ui, rect, shown, QN_LEFT, qn_color_mix(color, ui->theme.text, 0.45F));
    return touch.clicked;
}

static void paint_switch(qn_ui *ui, qn_rect track, bool on) {
    const qn_ui_theme *theme = &ui->theme;
    const float height = track.h;
    const float rim = roundf(height / 9);
    qn_draw_round_rect(ui->canvas, track, height,
                       qn_ui_ink(ui, on ? theme->accent : theme->control_hover));
    qn_rect knob = on ? ui_cut_right(&track, height) : ui_cut_left(&track, height);
    qn_draw_round_rect(ui->canvas, ui_inset(knob, rim, rim), height,
                       qn_ui_ink(ui, on ? theme->on_accent : theme->text_dim));
}

bool qn_ui_check(qn_ui *ui, const char *label, bool *value) {
    const qn_ui_theme *theme = &ui->theme;
    const bool is_row = qn_ui_in_rows(ui);
    ui_text text = qn_ui_shown(label);
    float height = roundf(theme->row_height * (is_row ? 0.52F : 0.7F));
    float width = roundf(height * 1.8F);
    qn_rect rect;
    ui_touch touch;
    if (is_row) {
        touch = qn_ui_menu_row(ui, qn_ui_id_of(ui, label), text, width, &rect);
        touch.clicked |= qn_ui_take_step(ui, &touch, QN_UI_KEY_LEFT, QN_UI_KEY_RIGHT) != 0;
    } else {
        rect =
            qn_ui_place(ui, qn_ui_text_width(ui, text) + theme->spacing + width, theme->row_height);
        touch = qn_ui_touch(ui, qn_ui_id_of(ui, label), rect);
        qn_ui_paint_focus(ui, &touch);
        qn_ui_paint_text(ui, (qn_rect){rect.x, rect.y, rect.w - width, rect.h}, text, QN_LEFT,
                         touch.hovered ? theme->text : theme->text_dim);
    }
    *value ^= touch.clicked;
    paint_switch(ui, ui_inset(ui_cut_right(&rect, width), 0, (rect.h - height) / 2), *value);
    return qn_ui_report(ui, &touch, touch.clicked);
}
