#include "ui/menu.h"
#include "render/canvas/canvas.h"

static const float INSET_EMS = 0.95F;
static const float HEADING_EMS = 1.7F;
static const float SMALL_EMS = 0.8F;

float qn_ui_menu_inset(const qn_ui *ui) {
    return roundf(ui->theme.text_size * INSET_EMS);
}

static qn_text_style small_style(const qn_ui *ui) {
    qn_text_style style = qn_ui_text_style(ui, ui->theme.text_dim);
    style.size = roundf(style.size * SMALL_EMS);
    style.anchor = QN_LEFT;
    return style;
}

/* A menu that has just come up has its focus where it was left, and hears keys from its second
 * frame. */
void qn_ui_menu_enter(qn_ui *ui) {
    ui->layout.had_help = qn_ui_memory(ui, ui->layout.id)->has_help;
    if (ui->menu == ui->layout.id || !ui->layout.style.navigable) {
        return;
    }
    ui->focus = qn_ui_memory(ui, ui->layout.id)->focus;
    ui->focus_first = ui->focus == 0;
    qn_ui_defer_keys(ui);
}

float qn_ui_menu_heading(qn_ui *ui) {
    const ui_layout *layout = &ui->layout;
    const qn_ui_theme *theme = &ui->theme;
    qn_rect line = ui_inset(layout->rect, theme->padding + qn_ui_menu_inset(ui), theme->padding);
    qn_text_style style = small_style(ui);
    style.face = theme->heading_face;
    if (layout->style.subtitle != NULL) {
        line.h = theme->text_size;
        qn_ui_paint_styled(ui, line, qn_ui_whole(layout->style.subtitle), style);
        line.y += line.h;
    }
    style.size = roundf(theme->text_size * HEADING_EMS);
    style.color = theme->text;
    line.h = roundf(style.size * 1.3F);
    qn_ui_paint_styled(ui, line, qn_ui_whole(layout->style.title), style);
    return line.y + line.h - layout->rect.y + theme->padding / 2;
}

float qn_ui_menu_footer_height(const qn_ui *ui) {
    const ui_layout *layout = &ui->layout;
    const bool shows_help = layout->style.help_line || layout->has_help || layout->had_help;
    return shows_help ? ui->theme.row_height : 0;
}

/* A row whose label has changed, as with the language, is known by its place. */
static void keep_focus(qn_ui *ui) {
    ui_memory *memory = qn_ui_memory(ui, ui->layout.id);
    int32_t place = memory->shown_index;
    for (int32_t i = 0; i < ui->stops.count; i++) {
        place = ui->stops.items[i].id == ui->focus ? i : place;
    }
    if (ui->layout.style.navigable && place >= 0 && place < ui->stops.count &&
        ui->stops.items[place].panel == ui->layout.id) {
        memory->focus = ui->focus = ui->stops.items[place].id;
        memory->shown_index = place;
    }
}

void qn_ui_menu_leave(qn_ui *ui, qn_rect rect) {
    const float height = qn_ui_menu_footer_height(ui);
    if (height > 0 && ui->help[0] != '\0') {
        const qn_rect line = {rect.x, rect.y + rect.h - height, rect.w, height * 0.8F};
        qn_ui_paint_styled(ui, ui_inset(line, ui->theme.padding + qn_ui_menu_inset(ui), 0),
                           qn_ui_whole(ui->help), small_style(ui));
    }
    ui->help[0] = '\0';
    qn_ui_memory(ui, ui->layout.id)->has_help = ui->layout.has_help;
    ui->focus_first = false;
    keep_focus(ui);
}

/* The second half of a double click must not press what the first half brought up. */
static ui_touch touch_once(qn_ui *ui, ui_id id, qn_rect rect) {
    ui_touch touch = qn_ui_touch(ui, id, rect);
    if (touch.clicked && touch.released && ui->clicks % 2 == 1) {
        ui->first_clicked = id;
    } else if (touch.clicked && touch.released) {
        touch.clicked = ui->first_clicked == id && !ui->doubts_double_clicks;
    }
    return touch;
}

ui_touch qn_ui_menu_row(qn_ui *ui, ui_id id, ui_text label, float least_room, qn_rect *room) {
    const qn_ui_theme *theme = &ui->theme;
    const qn_rect rect = qn_ui_place(ui, 0, theme->row_height);
    const ui_touch touch = least_room > 0 ? qn_ui_touch(ui, id, rect) : touch_once(ui, id, rect);
    ui->layout.last_row = id;
    const bool lit = ui->focus == id;
    if (lit) {
        const float mark = roundf(theme->text_size / 5);
        qn_draw_round_rect(ui->canvas, rect, theme->radius, qn_color_fade(theme->accent, 0.13F));
        qn_draw_round_rect(ui->canvas, (qn_rect){rect.x, rect.y + rect.h / 4, mark, rect.h / 2},
                           qn_minf(theme->radius, mark / 2), theme->accent);
    }
    qn_text_style style = qn_ui_text_style(ui, lit ? theme->accent : theme->text);
    style.face = lit ? theme->heading_face : theme->face;
    style.anchor = QN_LEFT;
    *room = ui_inset(rect, qn_ui_menu_inset(ui), 0);
    const float width = qn_string_size(ui->canvas, &style, label.text, label.length).x;
    qn_ui_paint_styled(ui, ui_cut_left(room, qn_minf(width, room->w - least_room)), label, style);
    return touch;
}

bool qn_ui_menu_pill(qn_ui *ui, ui_id id, ui_text label) {
    const qn_ui_theme *theme = &ui->theme;
    qn_text_style style = qn_ui_text_style(ui, theme->text);
    style.face = theme->heading_face;
    style.anchor = QN_CENTRE;
    const float words = qn_string_size(ui->canvas, &style, label.text, label.length).x;
    const qn_rect rect = qn_ui_place(ui, words + 2 * theme->padding, theme->row_height);
    const ui_touch touch = touch_once(ui, id, rect);
    const bool lit = ui->focus == id || (!ui->layout.style.navigable && touch.hovered);
    const float radius = qn_minf(3 * theme->radius, rect.h / 2);
    qn_draw_round_rect(ui->canvas, rect, radius, lit ? theme->accent : theme->well);
    if (!lit) {
        qn_draw_box(ui->canvas, rect,
                    &(qn_box_style){
                        .color = qn_color_fade(theme->text, 0.3F), .radius = radius, .stroke = 1});
    }
    style.color = qn_ui_ink(ui, lit ? theme->on_accent : theme->text);
    qn_ui_paint_styled(ui, rect, label, style);
    return qn_ui_report(ui, &touch, touch.clicked);
}

static float widest(qn_ui *ui, const char *const *options, int32_t count) {
    float width = 0;
    for (int32_t i = 0; i < count; i++) {
        width = qn_maxf(width, qn_ui_text_width(ui, qn_ui_whole(options[i])));
    }
    return width;
}

/* The arrows leave room for any option, so that they stay under the pointer from click to click. */
int32_t qn_ui_menu_choice(qn_ui *ui, const char *label, int32_t index, const char *const *options,
                          int32_t count) {
    const float arrow = roundf(ui->theme.text_size * 1.4F);
    qn_rect room;
    const ui_touch touch =
        qn_ui_menu_row(ui, qn_ui_id_of(ui, label), qn_ui_shown(label), 5 * arrow, &room);
    if (count <= 0) {
        return index;
    }
    const qn_rect next = ui_cut_right(&room, arrow);
    const qn_rect value = ui_cut_right(&room, qn_minf(widest(ui, options, count), room.w - arrow));
    const qn_rect back = ui_cut_right(&room, arrow);
    /* A finger may miss the arrow by half its width. */
    const bool goes_back = touch.released && qn_ui_points_at(ui, ui_inset(back, -arrow / 2, 0));
    int32_t step = qn_ui_take_step(ui, &touch, QN_UI_KEY_LEFT, QN_UI_KEY_RIGHT);
    if (touch.clicked) {
        step += goes_back ? -1 : 1;
    }
    const int32_t chosen = (qn_clamp(index, 0, count - 1) + step + 2 * count) % count;
    qn_ui_paint_icon(ui, QN_ICON_LEFT, qn_rect_centre(back), ui->theme.text_dim);
    qn_ui_paint_text(ui, value, qn_ui_whole(options[chosen]), QN_CENTRE, ui->theme.text);
    qn_ui_paint_icon(ui, QN_ICON_RIGHT, qn_rect_centre(next), ui->theme.text_dim);
    qn_ui_report(ui, &touch, step != 0);
    return step != 0 ? chosen : index;
}

bool qn_ui_target(qn_ui *ui, const char *name, float height) {
    const ui_touch touch = touch_once(ui, qn_ui_id_of(ui, name), qn_ui_place(ui, height, height));
    return qn_ui_report(ui, &touch, touch.clicked);
}

qn_rect qn_ui_last_rect(const qn_ui *ui) {
    return ui->last.rect;
}

bool qn_ui_last_has_focus(const qn_ui *ui) {
    return ui->focus != 0 && ui->focus == ui->last.id;
}

bool qn_ui_focus_moved(const qn_ui *ui) {
    return ui->focus_before != 0 && ui->focus_before != ui->focus;
}

bool qn_ui_is_pressing(const qn_ui *ui) {
    return ui->active != 0;
}

void qn_ui_reset_menus(qn_ui *ui) {
    ui->memories.count = ui->queued = 0;
    ui->menu = ui->focus = ui->active = ui->editing.id = ui->carried.id = 0;
    ui->has_keyboard = ui->has_pointer = false;
}

void qn_ui_doubt_double_clicks(qn_ui *ui, bool doubts) {
    ui->doubts_double_clicks = doubts;
}
