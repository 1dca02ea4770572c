/* A frame of the widgets: takes in the input at its start, and settles it at its end. */
#include "ui/ui.h"

#include "core/arena.h"
#include "core/misuse.h"
#include "render/canvas/frames.h"
#include "ui/host.h"

#include <string.h>

static const double DOUBLE_CLICK_SECONDS = 0.4;
static const float CLICK_SLACK = 4; /* How far the pointer may move and still be clicking. */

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
           key != QN_UI_KEY_UP && key != QN_UI_KEY_DOWN && key < QN_UI_KEY_UNDO;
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
    while (taken < qn_min(ui->queued, QN_UI_MAX_KEYSTROKES)) {
        qn_ui_keystroke stroke = ui->queue[taken];
        input->keys[taken++] = stroke;
        bool may_move_focus = ui->editing.id != 0 ? !edits_text(stroke.key) : !nobody_listens;
        if (may_move_focus) {
            break;
        }
    }
    input->key_count = taken;
    ui->queued -= taken;
    memmove(ui->queue, ui->queue + taken, (size_t)ui->queued * sizeof ui->queue[0]);
}

void qn_ui_defer_keys(qn_ui *ui) {
    const int32_t count = ui->input.key_count;
    const int32_t kept = qn_min(ui->queued, UI_KEY_QUEUE - count);
    memmove(ui->queue + count, ui->queue, (size_t)kept * sizeof ui->queue[0]);
    memcpy(ui->queue, ui->input.keys, (size_t)count * sizeof ui->queue[0]);
    ui->queued = count + kept;
    ui->input.key_count = 0;
}

void qn_ui_end_editing(qn_ui *ui) {
    ui->ends_editing = true;
}

/* A press outside a field ends the typing. If a typed number has yet to be taken, the press waits a
 * frame: it might put the field away, or point it at another value. */
static void leave_field(qn_ui *ui) {
    qn_ui_input *input = &ui->input;
    if (ui->ends_editing && ui->editing.id != 0) {
        qn_ui_finish_typing(ui);
    }
    ui->ends_editing = false;
    if (ui->press_waits) {
        ui->press_waits = false;
        input->pressed = true;
        input->released = !input->down;
        input->pointer = ui->waiting_pointer;
    }
    const qn_vec2 pointer = qn_canvas_from_output(ui->canvas, input->pointer);
    if (!input->pressed || ui->editing.id == 0 || qn_rect_contains(ui->editing.rect, pointer)) {
        return;
    }
    qn_ui_finish_typing(ui);
    if (ui->ended.holds_back && ui->ended.typed_in) {
        ui->press_waits = true;
        ui->waiting_pointer = input->pointer;
        input->pressed = input->down = input->released = false;
    }
}

static void take_pointer(qn_ui *ui) {
    const qn_ui_input *input = &ui->input;
    qn_vec2 pointer = qn_canvas_from_output(ui->canvas, input->pointer);
    /* A window that opens under the pointer is told where that is, though it has not moved. */
    const qn_vec2 before = ui->output_pointer;
    const bool was_unknown = before.x < 0 && before.y < 0;
    ui->pointer_moved =
        !was_unknown && (input->pointer.x != before.x || input->pointer.y != before.y);
    ui->output_pointer = input->pointer;
    ui->pointer = pointer;
    bool near = qn_v2_distance(pointer, ui->pressed_at) < CLICK_SLACK;
    ui->dragging = !input->pressed && (ui->dragging || !near);
    if (input->pressed) {
        bool soon = input->seconds - ui->pressed_seconds < DOUBLE_CLICK_SECONDS;
        ui->clicks = near && soon ? ui->clicks + 1 : 1;
        ui->pressed_at = pointer;
        ui->pressed_seconds = input->seconds;
        ui->focus_shows = false;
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
    leave_field(ui);
    take_pointer(ui);
    take_keys(ui);
    const bool points = ui->pointer_moved || ui->input.pressed;
    ui->by_keys = ui->input.key_count > 0 || (ui->by_keys && !points);

    qn_arena_reset(&ui->scratch);
    ui->focus_before = ui->focus;
    ui->panels.count = 0;
    ui->stops.count = 0;
    ui->id_depth = 0;
    ui->layout = (ui_layout){.enabled = true};
    ui->next_menu = 0;
    ui->next_dialog = 0;
    ui->editing.seen = false;
    ui->drop_down.seen = false;
    ui->any_hovered = false;
    ui->tip = NULL;
}

void qn_ui_end(qn_ui *ui) {
    if (ui->layout.id != 0) {
        qn_misuse("qn_ui_begin_panel", "the frame ended without qn_ui_end_panel");
        qn_ui_end_panel(ui);
    }
    bool list_open = ui->drop_down.owner != 0;
    bool shuts_out = list_open || ui->next_dialog != 0;
    ui->has_pointer = shuts_out || ui->any_hovered || ui->active != 0;
    /* The key that ends editing is the field's too. */
    ui->has_keyboard = shuts_out || ui->editing.id != 0 || ui->editing.seen;

    ui->layout = (ui_layout){.enabled = true};
    qn_ui_finish_drop_down(ui);
    qn_ui_finish_carrying(ui);
    qn_ui_draw_tooltip(ui);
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

bool qn_ui_pressed_letter(const qn_ui *ui, char letter) {
    return letter >= 'a' && letter <= 'z' && (ui->input.letters >> (letter - 'a') & 1U);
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

bool qn_ui_has_dialog(const qn_ui *ui) {
    return ui->dialog != 0;
}

bool qn_ui_wants_frame(const qn_ui *ui) {
    return ui->queued > 0 || ui->press_waits || qn_ui_awaits_tooltip(ui);
}
