/* The frame of the widgets: input, identity, and what is being pointed at or held. */
#include "ui/ui.h"

#include <quoin/random.h>

#include <stdio.h>
#include <string.h>

static const double double_click_seconds = 0.4;
static const double tooltip_delay_seconds = 0.45;
static const float click_slack = 4; /* How far the pointer may move and still be clicking. */

qn_ui *qn_ui_create(void) {
    qn_ui *ui = QN_NEW(qn_ui);
    ui->theme = (qn_ui_theme){.panel = qn_rgb(0x22252d),
                              .border = qn_rgb(0x383d4a),
                              .shadow = {0, 0, 0, 120},
                              .control = qn_rgb(0x323743),
                              .control_hover = qn_rgb(0x3e4453),
                              .well = qn_rgb(0x17191f),
                              .text = qn_rgb(0xe9ebf1),
                              .text_dim = qn_rgb(0xa0a7b8),
                              .accent = qn_rgb(0x4a7ff0),
                              .on_accent = qn_rgb(0xffffff),
                              .danger = qn_rgb(0xd9485a),
                              .face = QN_FACE_SANS,
                              .heading_face = QN_FACE_BOLD,
                              .text_size = 13,
                              .row_height = 26,
                              .spacing = 6,
                              .padding = 12,
                              .radius = 5,
                              .label_share = 0.4F};
    return ui;
}

void qn_ui_destroy(qn_ui *ui) {
    if (ui == NULL) {
        return;
    }
    qn_ui_free_chooser(ui);
    qn_arena_free(&ui->scratch);
    qn_free(ui->memories.items);
    qn_free(ui->panels.items);
    qn_free(ui->stops.items);
    qn_free(ui);
}

qn_ui_theme *qn_ui_theme_of(qn_ui *ui) {
    return &ui->theme;
}

static bool edits_text(qn_ui_key key) {
    return key != QN_UI_KEY_TAB && key != QN_UI_KEY_ACCEPT && key != QN_UI_KEY_CANCEL &&
           key != QN_UI_KEY_UP && key != QN_UI_KEY_DOWN;
}

/* A key may move the focus, and the next one is then meant for another widget. So in a frame a
 * menu takes one key, and a field as many as only edit it; the rest wait for the next frame. */
static void take_keys(qn_ui *ui) {
    qn_ui_input *input = &ui->input;
    for (int32_t i = 0; i < qn_min(input->key_count, QN_UI_MAX_KEYSTROKES); i++) {
        if (ui->queued < UI_KEY_QUEUE) {
            ui->queue[ui->queued++] = input->keys[i];
        }
    }
    int32_t taken = 0;
    bool nobody_listens = ui->menu == 0 && ui->drop_down.owner == 0;
    for (bool more = true; more && taken < qn_min(ui->queued, QN_UI_MAX_KEYSTROKES); taken++) {
        input->keys[taken] = ui->queue[taken];
        more = ui->editing.id != 0 ? edits_text(ui->queue[taken].key) : nobody_listens;
    }
    input->key_count = taken;
    ui->queued -= taken;
    memmove(ui->queue, ui->queue + taken, (size_t)ui->queued * sizeof ui->queue[0]);
}

static void take_pointer(qn_ui *ui) {
    const qn_ui_input *input = &ui->input;
    qn_vec2 pointer = qn_canvas_from_output(ui->canvas, input->pointer);
    ui->pointer_moved = pointer.x != ui->pointer.x || pointer.y != ui->pointer.y;
    ui->pointer = pointer;
    bool near = qn_v2_distance(pointer, ui->pressed_at) < click_slack;
    ui->dragging = !input->pressed && (ui->dragging || !near);
    if (input->pressed) {
        bool soon = input->seconds - ui->pressed_seconds < double_click_seconds;
        ui->clicks = near && soon ? ui->clicks + 1 : 1;
        ui->pressed_at = pointer;
        ui->pressed_seconds = input->seconds;
        ui->focus_shows = false;
        if (ui->editing.id != 0 && !qn_rect_contains(ui->editing.rect, pointer)) {
            ui->ended = ui->editing;
            ui->editing.id = 0;
        }
    }

    ui->pointed_panel = 0;
    for (int32_t i = 0; i < ui->panels.count && ui->drop_down.owner == 0; i++) {
        const ui_spot *panel = &ui->panels.items[i];
        if (qn_rect_contains(panel->rect, pointer) &&
            (ui->dialog == 0 || ui->dialog == panel->id)) {
            ui->pointed_panel = panel->id;
        }
    }
}

void qn_ui_begin(qn_ui *ui, qn_canvas *canvas, const qn_ui_input *input) {
    ui->canvas = canvas;
    ui->input = input != NULL ? *input : (qn_ui_input){.pointer = {-1, -1}};
    ui->input.typed[QN_UI_MAX_TYPED - 1] = '\0';
    qn_canvas_set_scale(canvas, ui->input.scale > 0 ? ui->input.scale : 1);
    take_pointer(ui);
    take_keys(ui);

    qn_arena_reset(&ui->scratch);
    ui->panels.count = 0;
    ui->stops.count = 0;
    ui->id_depth = 0;
    ui->layout = (ui_layout){.enabled = true};
    ui->next_menu = 0;
    ui->next_dialog = 0;
    ui->editing.seen = false;
    ui->drop_down.seen = false;
    ui->any_hovered = false;
    ui->tip[0] = '\0';
}

static void draw_tooltip(qn_ui *ui) {
    const float widest = 280;
    const qn_vec2 padding = {8, 5};
    if (ui->tip[0] == '\0' || ui->input.down) {
        ui->tip_owner = 0;
        return;
    }
    if (ui->input.seconds - ui->tip_since < tooltip_delay_seconds) {
        return;
    }
    qn_text_style style = qn_ui_text_style(ui, ui->theme.text);
    style.wrap_width = widest;
    qn_vec2 size = qn_v2_add(qn_text_size(ui->canvas, &style, ui->tip), qn_v2_scale(padding, 2));
    qn_rect screen = qn_ui_screen(ui);
    qn_rect anchor = ui->tip_anchor;
    float gap = ui->theme.spacing;
    float below = anchor.y + anchor.h + gap;
    qn_rect card = {qn_clampf(qn_rect_centre(anchor).x - size.x / 2, gap, screen.w - size.x - gap),
                    below + size.y <= screen.h ? below : anchor.y - gap - size.y, size.x, size.y};
    qn_ui_paint_card(ui, card, ui->theme.well);
    qn_draw_text(ui->canvas, qn_v2(card.x + padding.x, card.y + padding.y), &style, "%s", ui->tip);
}

void qn_ui_end(qn_ui *ui) {
    bool list_open = ui->drop_down.owner != 0;
    bool shuts_out = list_open || ui->next_dialog != 0;
    ui->has_pointer = shuts_out || ui->any_hovered || ui->active != 0;
    /* The key that ends editing is the field's too. */
    ui->has_keyboard = shuts_out || ui->editing.id != 0 || ui->editing.seen;

    ui->layout = (ui_layout){.enabled = true};
    qn_ui_finish_drop_down(ui);
    draw_tooltip(ui);
    ui->menu = ui->next_dialog != 0 ? ui->next_dialog : ui->next_menu;
    ui->dialog = ui->next_dialog;
    qn_ui_move_focus(ui);

    ui->ended.id = 0;
    if (!ui->editing.seen) {
        ui->editing.id = 0;
    }
    if (!ui->input.down) {
        ui->active = 0;
    }
}

const qn_ui_input *qn_ui_input_of(const qn_ui *ui) {
    return &ui->input;
}

qn_rect qn_ui_screen(const qn_ui *ui) {
    qn_vec2 size = qn_canvas_screen_size(ui->canvas);
    return (qn_rect){0, 0, size.x, size.y};
}

bool qn_ui_has_pointer(const qn_ui *ui) {
    return ui->has_pointer;
}

bool qn_ui_has_keyboard(const qn_ui *ui) {
    return ui->has_keyboard;
}

ui_id qn_ui_child_id(ui_id parent, int32_t number) {
    return qn_hash_mix(parent, (uint64_t)number) | 1;
}

static ui_id current_scope(const qn_ui *ui) {
    int32_t depth = qn_min(ui->id_depth, UI_MAX_ID_DEPTH);
    return depth > 0 ? ui->id_stack[depth - 1] : ui->layout.id;
}

ui_id qn_ui_id_of(const qn_ui *ui, const char *label) {
    return qn_hash_bytes(label, strlen(label), current_scope(ui)) | 1;
}

void qn_ui_push_id(qn_ui *ui, int32_t id) {
    if (ui->id_depth < UI_MAX_ID_DEPTH) {
        ui->id_stack[ui->id_depth] = qn_ui_child_id(current_scope(ui), id);
    }
    ui->id_depth++;
}

void qn_ui_pop_id(qn_ui *ui) {
    ui->id_depth = qn_max(ui->id_depth - 1, 0);
}

ui_memory *qn_ui_memory(qn_ui *ui, ui_id id) {
    for (int32_t i = 0; i < ui->memories.count; i++) {
        if (ui->memories.items[i].id == id) {
            return &ui->memories.items[i];
        }
    }
    ui_memory *memory = QN_PUSH(ui->memories);
    *memory = (ui_memory){.id = id, .shown_index = -1};
    return memory;
}

bool qn_ui_take_key(qn_ui *ui, qn_ui_key key) {
    qn_ui_input *input = &ui->input;
    for (int32_t i = 0; i < input->key_count; i++) {
        if (input->keys[i].key == key) {
            input->key_count--;
            memmove(&input->keys[i], &input->keys[i + 1],
                    (size_t)(input->key_count - i) * sizeof input->keys[0]);
            return true;
        }
    }
    return false;
}

int32_t qn_ui_take_step(qn_ui *ui, const ui_touch *touch, qn_ui_key less, qn_ui_key more) {
    if (!touch->focused) {
        return 0;
    }
    return qn_ui_take_key(ui, less) ? -1 : qn_ui_take_key(ui, more);
}

bool qn_ui_points_at(const qn_ui *ui, qn_rect rect) {
    return ui->pointed_panel == ui->layout.id && qn_rect_contains(rect, ui->pointer) &&
           qn_rect_contains(qn_canvas_visible(ui->canvas), ui->pointer);
}

ui_touch qn_ui_touch_part(qn_ui *ui, ui_id id, qn_rect rect) {
    const qn_ui_input *input = &ui->input;
    ui_touch touch = {.id = id, .rect = rect};
    bool is_free = ui->active == id || (ui->active == 0 && (input->pressed || !input->down));
    bool pointed = is_free && qn_ui_points_at(ui, rect);
    ui->last = (ui_spot){id, ui->layout.id, rect};
    ui->last_hovered = pointed;
    ui->any_hovered |= pointed;
    if (!ui->layout.enabled) {
        return touch;
    }
    touch.hovered = pointed;
    touch.pressed = pointed && input->pressed;
    if (touch.pressed) {
        ui->active = id;
        ui->active_changed = false;
    }
    touch.held = ui->active == id;
    touch.released = touch.held && !input->down;
    touch.clicked = touch.released && touch.hovered;
    return touch;
}

ui_touch qn_ui_touch(qn_ui *ui, ui_id id, qn_rect rect) {
    ui_touch touch = qn_ui_touch_part(ui, id, rect);
    ui->committed = false;
    if (!ui->layout.enabled) {
        return touch;
    }
    *QN_PUSH(ui->stops) = ui->last;
    bool in_menu = ui->layout.id == ui->menu;
    /* A dialog may open under the pointer, and Enter must still give its first, safe answer. */
    bool follows_pointer = in_menu && ui->layout.id != ui->dialog && ui->editing.id == 0;
    if (ui->focus_next) {
        ui->focus_next = false;
        ui->focus = id;
        ui->focus_edits = true;
    } else if (touch.pressed || (follows_pointer && touch.hovered && ui->pointer_moved)) {
        ui->focus = id;
    }
    if (ui->focus == id && ui->focus_is_new) {
        qn_ui_reveal(ui, rect);
    }
    touch.focused = ui->focus == id && in_menu && ui->drop_down.owner == 0 && ui->editing.id == 0;
    if (touch.focused && qn_ui_take_key(ui, QN_UI_KEY_ACCEPT)) {
        touch.clicked = true;
    }
    return touch;
}

bool qn_ui_report(qn_ui *ui, const ui_touch *touch, bool changed) {
    if (touch->held) {
        ui->active_changed |= changed;
        ui->committed |= touch->released && ui->active_changed;
    } else {
        ui->committed |= changed;
    }
    return changed;
}

bool qn_ui_committed(const qn_ui *ui) {
    return ui->committed;
}

void qn_ui_focus_next(qn_ui *ui) {
    ui->focus_next = true;
}

void qn_ui_enable(qn_ui *ui, bool enabled) {
    ui->layout.enabled = enabled;
}

void qn_ui_tooltip(qn_ui *ui, const char *text) {
    if (!ui->last_hovered || text == NULL) {
        return;
    }
    /* Once one tooltip has been waited for, its neighbours show at once. */
    if (ui->tip_owner == 0) {
        ui->tip_since = ui->input.seconds;
    }
    ui->tip_owner = ui->last.id;
    ui->tip_anchor = ui->last.rect;
    snprintf(ui->tip, sizeof ui->tip, "%s", text);
}
