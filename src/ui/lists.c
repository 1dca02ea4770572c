/* One of several options: tabs, lists, and choices that drop down. */
#include "core/arena.h"
#include "ui/menu.h"

#include <string.h>

enum { DROP_DOWN_ROWS = 12 };

static const float LIST_MARGIN = 3;

static bool set_index(qn_ui *ui, int32_t *index, int32_t chosen) {
    ui->committed = chosen != *index;
    *index = chosen;
    return ui->committed;
}

/* `index` moved by the left and right keys, round the ends. */
static int32_t cycled(qn_ui *ui, const ui_touch *touch, int32_t index, int32_t count) {
    int32_t step = qn_ui_take_step(ui, touch, QN_UI_KEY_LEFT, QN_UI_KEY_RIGHT);
    return step != 0 && count > 0 ? (qn_clamp(index, 0, count - 1) + step + count) % count : index;
}

bool qn_ui_tabs(qn_ui *ui, const char *name, int32_t *index, const char *const *options,
                int32_t count) {
    const qn_ui_theme *theme = &ui->theme;
    const float rim = 2;
    float text_width = 0;
    for (int32_t i = 0; i < count; i++) {
        text_width += qn_ui_text_width(ui, qn_ui_whole(options[i]));
    }
    qn_rect rect =
        qn_ui_place(ui, text_width + 2 * theme->padding * (float)count, theme->row_height + rim);
    ui_touch touch = qn_ui_touch(ui, qn_ui_id_of(ui, name), rect);
    int32_t chosen = cycled(ui, &touch, *index, count);
    qn_draw_round_rect(ui->canvas, rect, theme->radius + 1, theme->well);
    qn_ui_paint_focus(ui, &touch);

    rect = ui_inset(rect, rim, rim);
    float spare = (rect.w - text_width) / (float)qn_max(count, 1);
    for (int32_t i = 0; i < count; i++) {
        ui_text text = qn_ui_whole(options[i]);
        qn_rect tab = ui_cut_left(&rect, qn_ui_text_width(ui, text) + spare);
        bool hovered = touch.hovered && ui->pointer.x >= tab.x && ui->pointer.x < tab.x + tab.w;
        if (i == *index) {
            qn_ui_paint_box(ui, tab, theme->control_hover, qn_color_fade(theme->text, 0.07F));
        }
        chosen = hovered && touch.pressed ? i : chosen;
        qn_ui_paint_text(ui, tab, text, QN_CENTRE,
                         i == *index || hovered ? theme->text : theme->text_dim);
    }
    return set_index(ui, index, chosen);
}

/* Rows that scroll inside a rectangle. */
typedef struct {
    ui_id id;
    qn_rect view;
    ui_options options;
    int32_t highlighted;
    int32_t ticked; /* Or -1. */
} rows_view;

static float row_height(const qn_ui *ui) {
    return ui->theme.row_height - 2;
}

static void paint_row(qn_ui *ui, const rows_view *rows, int32_t row, qn_rect rect, bool hovered) {
    const qn_ui_theme *theme = &ui->theme;
    bool lit = row == rows->highlighted;
    qn_color ink = lit ? theme->on_accent : theme->text;
    if (lit || hovered) {
        qn_draw_round_rect(ui->canvas, rect, theme->radius - 1,
                           qn_ui_ink(ui, lit ? theme->accent : theme->control));
    }
    rect = ui_inset(rect, theme->spacing, 0);
    if (rows->options.icons != NULL) {
        qn_vec2 centre = qn_rect_centre(ui_cut_left(&rect, rect.h));
        qn_ui_paint_icon(ui, rows->options.icons[row], qn_v2(centre.x - 3, centre.y),
                         lit ? ink : theme->text_dim);
    }
    if (row == rows->ticked) {
        qn_ui_paint_icon(ui, QN_ICON_CHECK, qn_rect_centre(ui_cut_right(&rect, theme->text_size)),
                         ink);
    }
    qn_ui_paint_text(ui, rect, qn_ui_whole(rows->options.texts[row]), QN_LEFT, ink);
}

/* Scrolls to the highlighted row when it changes, draws the rows that can be seen, and returns
 * the one under the pointer, or -1. */
static int32_t show_rows(qn_ui *ui, const rows_view *rows) {
    const float bar_width = 9;
    float height = row_height(ui);
    qn_rect view = rows->view;
    ui_memory *memory = qn_ui_memory(ui, rows->id);
    if (memory->shown_index != rows->highlighted && rows->highlighted >= 0) {
        float top = (float)rows->highlighted * height;
        memory->scroll = qn_clampf(memory->scroll, top + height - view.h, top);
    }
    memory->shown_index = rows->highlighted;
    float content = (float)rows->options.count * height;
    float scroll = qn_ui_scroll(ui, rows->id, ui_inset(view, -1, 0), content);
    view.w -= content > view.h + 1 ? bar_width : 0;

    int32_t pointed = -1;
    int32_t end = qn_min(rows->options.count, qn_floor((scroll + view.h) / height) + 1);
    qn_canvas_push_clip(ui->canvas, view);
    for (int32_t row = qn_floor(scroll / height); row < end; row++) {
        qn_rect rect = {view.x, view.y + (float)row * height - scroll, view.w, height};
        bool hovered = ui->layout.enabled && qn_ui_points_at(ui, rect);
        pointed = hovered ? row : pointed;
        paint_row(ui, rows, row, rect, hovered);
    }
    qn_canvas_pop_clip(ui->canvas);
    return pointed;
}

bool qn_ui_list_of(qn_ui *ui, const char *name, int32_t *index, ui_options options, int32_t rows,
                   ui_list_answer *answer) {
    const float natural = 200;
    const float bar_reach = 13;
    qn_rect rect =
        qn_ui_place(ui, natural, (float)qn_max(rows, 1) * row_height(ui) + 2 * LIST_MARGIN);
    qn_rect without_bar = {rect.x, rect.y, rect.w - (options.count > rows ? bar_reach : 0), rect.h};
    ui_touch touch = qn_ui_touch(ui, qn_ui_id_of(ui, name), without_bar);
    int32_t chosen = *index;
    /* At either end the key is left to move the focus out of the list. */
    if (touch.focused && chosen > 0 && qn_ui_take_key(ui, QN_UI_KEY_UP)) {
        chosen--;
    } else if (touch.focused && chosen < options.count - 1 && qn_ui_take_key(ui, QN_UI_KEY_DOWN)) {
        chosen++;
    }
    touch.rect = rect;
    qn_ui_paint_well(ui, &touch);
    rows_view view = {touch.id, ui_inset(rect, LIST_MARGIN, LIST_MARGIN), options, chosen, -1};
    int32_t pointed = show_rows(ui, &view);
    bool picked = touch.pressed && pointed >= 0;
    answer->picked = picked || chosen != *index;
    answer->opened = (picked && ui->clicks == 2 && pointed == chosen) ||
                     (touch.clicked && !touch.held && chosen >= 0 && chosen < options.count);
    return set_index(ui, index, picked ? pointed : chosen);
}

bool qn_ui_list(qn_ui *ui, const char *name, int32_t *index, const char *const *options,
                int32_t count, int32_t rows) {
    ui_list_answer answer;
    return qn_ui_list_of(ui, name, index, (ui_options){options, NULL, count}, rows, &answer);
}

static void keep_options(qn_ui *ui, const char *const *options, int32_t count) {
    ui_drop_down *list = &ui->drop_down;
    list->options = qn_arena_alloc(&ui->scratch, (size_t)count * sizeof(const char *));
    list->count = count;
    for (int32_t i = 0; i < count; i++) {
        list->options[i] = qn_arena_copy(&ui->scratch, options[i], strlen(options[i]) + 1);
    }
}

bool qn_ui_choice(qn_ui *ui, const char *label, int32_t *index, const char *const *options,
                  int32_t count) {
    if (qn_ui_in_rows(ui)) {
        const int32_t before = *index;
        *index = qn_ui_menu_choice(ui, label, before, options, count);
        return *index != before;
    }
    const float natural = 140;
    ui_drop_down *list = &ui->drop_down;
    qn_rect rect = qn_ui_place_labelled(ui, label, natural);
    ui_touch touch = qn_ui_touch(ui, qn_ui_id_of(ui, label), rect);
    int32_t chosen = cycled(ui, &touch, *index, count);
    if (list->chosen_for == touch.id && list->highlighted >= 0 && list->highlighted < count) {
        chosen = list->highlighted;
    }
    if (touch.clicked && count > 0) {
        *list = (ui_drop_down){.owner = touch.id, .highlighted = *index};
    }
    if (list->owner == touch.id) {
        list->seen = count > 0;
        list->anchor = rect;
        list->current = *index;
        keep_options(ui, options, count);
    }

    qn_ui_paint_control(ui, &touch);
    qn_ui_paint_icon(ui, QN_ICON_DOWN, qn_rect_centre(ui_cut_right(&rect, rect.h)),
                     ui->theme.text_dim);
    ui_cut_left(&rect, ui->theme.spacing + 2);
    if (chosen >= 0 && chosen < count) {
        qn_ui_paint_text(ui, rect, qn_ui_whole(options[chosen]), QN_LEFT, ui->theme.text);
    }
    return set_index(ui, index, chosen);
}

/* Below its choice if there is room, and else as low as fits. */
static qn_rect drop_down_rect(qn_ui *ui) {
    const ui_drop_down *list = &ui->drop_down;
    qn_rect screen = qn_ui_screen(ui);
    qn_rect rect = list->anchor;
    for (int32_t i = 0; i < list->count; i++) {
        float width = qn_ui_text_width(ui, qn_ui_whole(list->options[i]));
        rect.w = qn_maxf(rect.w, ceilf(width + 2 * ui->theme.row_height));
    }
    rect.w = qn_minf(rect.w, screen.w);
    rect.h = (float)qn_min(list->count, DROP_DOWN_ROWS) * row_height(ui) + 2 * LIST_MARGIN;
    rect.h = qn_minf(rect.h, screen.h);
    rect.x = qn_minf(rect.x, screen.w - rect.w);
    rect.y = qn_minf(list->anchor.y + list->anchor.h + LIST_MARGIN, screen.h - rect.h);
    return rect;
}

void qn_ui_finish_drop_down(qn_ui *ui) {
    ui_drop_down *list = &ui->drop_down;
    list->chosen_for = 0;
    if (!list->seen) {
        list->owner = 0;
        return;
    }
    /* It is on top, so it hears the pointer as a panel of its own would. */
    ui->pointed_panel = ui->layout.id;
    ui_touch keys = {.focused = true};
    int32_t step = qn_ui_take_step(ui, &keys, QN_UI_KEY_UP, QN_UI_KEY_DOWN);
    list->highlighted = qn_clamp(list->highlighted + step, 0, list->count - 1);
    qn_rect rect = drop_down_rect(ui);
    qn_ui_paint_card(ui, rect, ui->theme.panel);
    rows_view view = {list->owner,
                      ui_inset(rect, LIST_MARGIN, LIST_MARGIN),
                      {list->options, NULL, list->count},
                      list->highlighted,
                      list->current};
    int32_t pointed = show_rows(ui, &view);

    bool pressed = ui->input.pressed && ui->active == 0;
    if (pointed >= 0 && (ui->pointer_moved || pressed)) {
        list->highlighted = pointed;
    }
    if ((pressed && pointed >= 0) || qn_ui_take_key(ui, QN_UI_KEY_ACCEPT)) {
        list->chosen_for = list->owner;
    }
    if (ui->dialog == 0 && ui->input.key_count > 0 && ui->input.keys[0].key >= QN_UI_KEY_UNDO) {
        qn_ui_defer_keys(ui); /* One of the program's commands closes the list, and then acts. */
        ui->has_keyboard = false;
        list->owner = 0;
    }
    if (pressed || list->chosen_for != 0 || qn_ui_take_key(ui, QN_UI_KEY_CANCEL)) {
        /* The press is held by nothing, so that it reaches neither a widget nor the game. */
        ui->active = pressed ? qn_ui_child_id(list->owner, 0) : ui->active;
        list->owner = 0;
    }
    ui->input.key_count = 0;
}
