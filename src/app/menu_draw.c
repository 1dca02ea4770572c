#include "app/look.h"
#include "app/menu.h"
#include "stage/wording.h"

#include <quoin/number.h>
#include <quoin/stage.h>

enum {
    NARROW_CARD = 420,
    WIDE_CARD = 760,
    PADDING = 24,
    HEADER = 100,
    FOOTER = 44,
    HINT_BAR = 60,
    ROW_HEIGHT = 46,
    ROW_INSET = 18,
    ROW_RADIUS = 9,
    ROW_TEXT = 19,
    SMALL_TEXT = 15,
    SLIDER_WIDTH = 240,
    SLIDER_HEIGHT = 6,
    VALUE_WIDTH = 64,
    SWITCH_WIDTH = 46,
    SWITCH_HEIGHT = 24,
    PAD_COLUMN = 190,
    KEYS_LISTED = 3,
};

static int32_t visible_rows(const qn_menu *menu) {
    return qn_min(menu->row_count, QN_MENU_VISIBLE_ROWS);
}

static qn_rect card_of(const qn_menu *menu) {
    const bool narrow = menu->page == QN_MENU_PAUSE;
    const float width = narrow ? NARROW_CARD : WIDE_CARD;
    const float height =
        (float)(HEADER + visible_rows(menu) * ROW_HEIGHT + (narrow ? PADDING : FOOTER + 8));
    return (qn_rect){(menu->page_size.x - width) / 2, (menu->page_size.y - height) / 2 - 16, width,
                     height};
}

qn_rect qn_menu_row_rect(const qn_menu *menu, int32_t row) {
    const qn_rect card = card_of(menu);
    return (qn_rect){card.x + PADDING,
                     card.y + (float)(HEADER + (row - menu->first_visible) * ROW_HEIGHT),
                     card.w - 2 * PADDING, ROW_HEIGHT};
}

qn_rect qn_menu_slider_rect(const qn_menu *menu, int32_t row) {
    return qn_rect_anchor(qn_menu_row_rect(menu, row), QN_RIGHT, qn_v2(SLIDER_WIDTH, SLIDER_HEIGHT),
                          qn_v2(ROW_INSET + VALUE_WIDTH, 0));
}

static void draw_slider(qn_canvas *canvas, qn_rect track, const qn_menu_row *row) {
    const double min = qn_field_min(row->field);
    const double range = qn_field_max(row->field) - min;
    qn_draw_round_rect(canvas, track, track.h / 2, qn_shade(QN_LOOK_TEXT, 0.16F));
    track.w *= range > 0 ? (float)((*row->value - min) / range) : 0;
    qn_draw_round_rect(canvas, track, track.h / 2, qn_rgb(QN_LOOK_ACCENT));
    qn_draw_circle(canvas, qn_v2(track.x + track.w, track.y + track.h / 2), 1.5F * track.h,
                   qn_rgb(QN_LOOK_TEXT));
}

static void draw_switch(qn_canvas *canvas, qn_vec2 right, bool on) {
    const float radius = SWITCH_HEIGHT / 2.0F;
    const qn_rect slot = {right.x - SWITCH_WIDTH, right.y - radius, SWITCH_WIDTH, SWITCH_HEIGHT};
    qn_draw_round_rect(canvas, slot, radius,
                       on ? qn_rgb(QN_LOOK_ACCENT) : qn_shade(QN_LOOK_TEXT, 0.16F));
    qn_draw_circle(canvas, qn_v2(on ? right.x - radius : slot.x + radius, right.y), radius - 3,
                   qn_rgb(on ? QN_LOOK_CARD : QN_LOOK_FAINT));
}

static void draw_field(const qn_menu *menu, qn_canvas *canvas, int32_t index, qn_vec2 right) {
    const qn_menu_row *row = &menu->rows[index];
    const qn_text_style style = qn_page_text(QN_FACE_SANS, ROW_TEXT - 1, QN_LOOK_TEXT, QN_RIGHT);
    if (qn_menu_row_is_slider(row)) {
        draw_slider(canvas, qn_menu_slider_rect(menu, index), row);
        qn_draw_text(canvas, right, &style, "%s", qn_number_format_rounded(*row->value, 2).text);
    } else if (row->field->type == QN_FIELD_BOOL) {
        draw_switch(canvas, right, *row->value != 0);
    } else {
        qn_draw_text(canvas, right, &style, "‹  %s  ›",
                     qn_label_of(row->field->choices[(int32_t)*row->value]).text);
    }
}

static void draw_keys(qn_canvas *canvas, qn_binding keys, qn_vec2 right) {
    keys.count = qn_min(keys.count, qn_control_is_pad(keys.controls[0]) ? 2 : KEYS_LISTED);
    const qn_hint hint = {.keys = keys};
    qn_draw_hint(canvas, &hint, qn_v2(right.x - qn_hint_width(canvas, &hint), right.y));
}

static void draw_binding(const qn_menu *menu, qn_canvas *canvas, int32_t index, qn_vec2 right) {
    if (menu->listening && index == menu->selected) {
        const qn_text_style style =
            qn_page_text(QN_FACE_BOLD, ROW_TEXT - 2, QN_LOOK_ACCENT, QN_RIGHT);
        qn_draw_text(canvas, right, &style, "Press a key or button");
        return;
    }
    const qn_binding *binding = &menu->profile->bindings.actions[menu->rows[index].target];
    draw_keys(canvas, qn_binding_of_device(binding, false), qn_v2(right.x - PAD_COLUMN, right.y));
    draw_keys(canvas, qn_binding_of_device(binding, true), right);
}

static void draw_row(const qn_menu *menu, qn_canvas *canvas, int32_t index) {
    const qn_menu_row *row = &menu->rows[index];
    const qn_rect rect = qn_menu_row_rect(menu, index);
    const bool selected = index == menu->selected;
    const float middle = rect.y + rect.h / 2;
    if (selected) {
        qn_draw_round_rect(canvas, rect, ROW_RADIUS, qn_shade(QN_LOOK_ACCENT, 0.13F));
        qn_draw_round_rect(canvas, (qn_rect){rect.x, middle - 11, 4, 22}, 2,
                           qn_rgb(QN_LOOK_ACCENT));
    }
    const qn_text_style style = qn_page_text(selected ? QN_FACE_BOLD : QN_FACE_SANS, ROW_TEXT,
                                             selected ? QN_LOOK_ACCENT : QN_LOOK_TEXT, QN_LEFT);
    qn_draw_text(canvas, qn_v2(rect.x + ROW_INSET, middle), &style, "%s",
                 qn_label_of(row->label).text);
    const qn_vec2 right = {rect.x + rect.w - ROW_INSET, middle};
    if (row->kind == QN_ROW_FIELD) {
        draw_field(menu, canvas, index, right);
    } else if (row->kind == QN_ROW_BINDING) {
        draw_binding(menu, canvas, index, right);
    } else if (selected && menu->confirming) {
        const qn_text_style alarm = qn_page_text(QN_FACE_BOLD, SMALL_TEXT, QN_LOOK_ALARM, QN_RIGHT);
        qn_draw_text(canvas, right, &alarm, "Choose again if you are sure");
    }
}

static void draw_header(const qn_menu *menu, qn_canvas *canvas, qn_rect card) {
    static const char *const headings[] = {[QN_MENU_PAUSE] = "Paused",
                                           [QN_MENU_SETTINGS] = "Settings",
                                           [QN_MENU_CONTROLS] = "Controls"};
    const float left = card.x + PADDING + ROW_INSET;
    qn_text_style small = qn_page_text(QN_FACE_BOLD, SMALL_TEXT, QN_LOOK_FAINT, QN_LEFT);
    const qn_text_style large = qn_page_text(QN_FACE_BOLD, 32, QN_LOOK_TEXT, QN_LEFT);
    qn_draw_text(canvas, qn_v2(left, card.y + 34), &small, "%s",
                 qn_game_title(menu->profile->game));
    qn_draw_text(canvas, qn_v2(left, card.y + 64), &large, "%s",
                 menu->page == QN_MENU_PAUSE && !menu->is_playing ? "Menu" : headings[menu->page]);
    if (menu->page == QN_MENU_CONTROLS) {
        const qn_vec2 right = {card.x + card.w - PADDING - ROW_INSET, card.y + HEADER - 18};
        small.anchor = QN_RIGHT;
        qn_draw_text(canvas, qn_v2(right.x - PAD_COLUMN, right.y), &small, "Keyboard and mouse");
        qn_draw_text(canvas, right, &small, "Gamepad");
    }
}

static void draw_help(const qn_menu *menu, qn_canvas *canvas, qn_rect card) {
    const qn_menu_row *row = &menu->rows[menu->selected];
    const qn_vec2 at = {card.x + PADDING + ROW_INSET, card.y + card.h - FOOTER / 1.6F};
    qn_text_style style = qn_page_text(QN_FACE_SANS, SMALL_TEXT, QN_LOOK_FAINT, QN_LEFT);
    if (menu->listening && menu->refused != QN_CONTROL_NONE) {
        style.color = qn_rgb(QN_LOOK_ALARM);
        qn_draw_text(canvas, at, &style, "That key has another use. Press a different one");
    } else if (row->kind == QN_ROW_BINDING) {
        qn_draw_text(canvas, at, &style, "Choose an action to give it a new key or button");
    } else if (row->field && row->field->help) {
        qn_draw_text(canvas, at, &style, "%s", row->field->help);
    }
}

static void draw_scroll_bar(const qn_menu *menu, qn_canvas *canvas) {
    const qn_rect top = qn_menu_row_rect(menu, menu->first_visible);
    const float per_row = (float)(QN_MENU_VISIBLE_ROWS * ROW_HEIGHT) / (float)menu->row_count;
    const qn_rect thumb = {top.x + top.w + PADDING / 2.0F - 2,
                           top.y + per_row * (float)menu->first_visible, 4,
                           per_row * QN_MENU_VISIBLE_ROWS};
    qn_draw_round_rect(canvas, thumb, 2, qn_shade(QN_LOOK_TEXT, 0.3F));
}

enum { MAX_HINTS = 5 };

/* Only what works on the selected row, on the device in use. */
static int32_t list_hints(const qn_menu *menu, qn_hint hints[MAX_HINTS]) {
    const bool pad = menu->profile->bindings.show_pad;
    int32_t count = 0;
    if (menu->listening) {
        hints[count++] = qn_key_hint(pad ? QN_CONTROL_PAD_START : QN_CONTROL_ESCAPE, "Cancel");
        return count;
    }
    if (menu->rows[menu->selected].kind == QN_ROW_FIELD) {
        hints[count++] = qn_sideways_hint(pad, "Change");
    } else {
        hints[count++] = qn_key_hint(pad ? QN_CONTROL_PAD_A : QN_CONTROL_RETURN, "Choose");
    }
    hints[count++] = qn_key_hint(pad ? QN_CONTROL_PAD_B : QN_CONTROL_ESCAPE, "Back");
    if (!pad && menu->page == QN_MENU_PAUSE && menu->is_playing) {
        hints[count++] = qn_key_hint(QN_CONTROL_F5, "Freeze");
        hints[count++] = qn_key_hint(QN_CONTROL_F6, "Step");
        hints[count++] = qn_key_hint(QN_CONTROL_F3, "Frame times");
    }
    return count;
}

static void draw_hints(const qn_menu *menu, qn_canvas *canvas) {
    qn_hint hints[MAX_HINTS];
    const int32_t count = list_hints(menu, hints);
    qn_draw_rect(canvas, (qn_rect){0, menu->page_size.y - HINT_BAR, menu->page_size.x, HINT_BAR},
                 qn_rgb(QN_LOOK_NIGHT));
    qn_draw_hints(canvas, hints, count,
                  (qn_rect){0, 0, menu->page_size.x, menu->page_size.y - PADDING / 2.0F});
}

void qn_menu_draw(qn_menu *menu, qn_canvas *canvas) {
    qn_canvas_fade(canvas, qn_rgb(QN_LOOK_NIGHT), 0.68F);
    menu->page_size = qn_use_page(canvas);
    menu->page_scale = qn_canvas_scale(canvas);
    const qn_rect card = card_of(menu);
    qn_draw_card(canvas, card);
    draw_header(menu, canvas, card);
    for (int32_t i = 0; i < visible_rows(menu); i++) {
        draw_row(menu, canvas, menu->first_visible + i);
    }
    if (menu->row_count > QN_MENU_VISIBLE_ROWS) {
        draw_scroll_bar(menu, canvas);
    }
    draw_help(menu, canvas, card);
    draw_hints(menu, canvas);
}
