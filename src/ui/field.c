/* Text fields, and the editing that number fields borrow from them. */
#include "ui/host.h"
#include "ui/ui.h"

#include <stdio.h>
#include <string.h>

static const float TEXT_MARGIN = 7;
static const double BLINK_SECONDS = 0.55;

void qn_ui_start_editing(qn_ui *ui, ui_id id, const char *text, size_t capacity) {
    ui_editing *editing = &ui->editing;
    *editing = (ui_editing){.id = id, .seen = true, .changed_at = ui->input.seconds};
    qn_line_edit_start(&editing->line, text, capacity < QN_MAX_PATH ? capacity : QN_MAX_PATH,
                       false);
    snprintf(editing->original, sizeof editing->original, "%s", text);
    ui->focus = id;
    ui->focus_edits = false;
    if (ui->focus_given) { /* The key that had the program open the field is not for it. */
        ui->input.typed[0] = '\0';
        ui->input.key_count = 0;
    }
}

void qn_ui_take_typing(qn_ui *ui) {
    qn_ui_input *input = &ui->input;
    if (input->typed[0] != '\0') {
        qn_line_edit_insert(&ui->editing.line, input->typed);
        ui->editing.typed_in = true;
    }
    input->typed[0] = '\0';
    input->letters = 0;
}

void qn_ui_finish_typing(qn_ui *ui) {
    qn_ui_take_typing(ui);
    ui->ended = ui->editing;
    ui->editing.id = 0;
}

qn_rect qn_ui_typing_place(const qn_ui *ui) {
    const qn_rect field = ui->editing.rect;
    const float scale = ui->editing.id != 0 ? ui->input.scale : 0;
    return (qn_rect){field.x * scale, field.y * scale, field.w * scale, field.h * scale};
}

static float x_of(const qn_ui *ui, int32_t bytes) {
    return qn_ui_text_width(ui, (ui_text){ui->editing.line.text, (size_t)bytes});
}

int32_t qn_ui_byte_at(const qn_ui *ui, ui_text text, float x) {
    const char *end = text.text + text.length;
    float left = 0;
    for (const char *at = text.text; at < end;) {
        const char *start = at;
        qn_utf8_next(&at, end);
        float right = qn_ui_text_width(ui, (ui_text){text.text, (size_t)(at - text.text)});
        if (x < (left + right) / 2) {
            return (int32_t)(start - text.text);
        }
        left = right;
    }
    return (int32_t)text.length;
}

void qn_ui_point_at_byte(qn_ui *ui, const ui_touch *touch, int32_t at) {
    qn_line_edit *line = &ui->editing.line;
    line->cursor = at;
    ui->editing.changed_at = ui->input.seconds;
    if (touch->pressed && ui->clicks == 2) {
        qn_line_edit_select_word(line);
    } else if (touch->pressed && ui->clicks > 2) {
        line->anchor = 0;
        line->cursor = line->length;
    } else if (touch->pressed && !ui->input.shift) {
        line->anchor = line->cursor;
    }
}

void qn_ui_point_in_text(qn_ui *ui, const ui_touch *touch) {
    if (ui->editing.id == touch->id && (touch->pressed || (touch->held && ui->dragging))) {
        const float x = ui->pointer.x - touch->rect.x - TEXT_MARGIN + ui->editing.scroll;
        qn_ui_point_at_byte(ui, touch, qn_ui_byte_at(ui, qn_ui_whole(ui->editing.line.text), x));
    }
}

/* One of the program's own commands. A dialog shuts those out. */
static ui_edit_state follow_command(qn_ui *ui) {
    ui_editing *editing = &ui->editing;
    if (strcmp(editing->line.text, editing->original) != 0 && qn_ui_take_key(ui, QN_UI_KEY_UNDO)) {
        qn_line_edit_start(&editing->line, editing->original, (size_t)editing->line.limit + 1,
                           editing->line.has_lines);
        editing->typed_in = true;
        return UI_EDIT_TYPING;
    }
    if (ui->dialog != 0) {
        ui->input.key_count = 0;
        return UI_EDIT_TYPING;
    }
    qn_ui_defer_keys(ui);
    editing->seen = false; /* The keyboard is the program's again. */
    return UI_EDIT_DONE;
}

static ui_edit_state follow_keys(qn_ui *ui) {
    qn_ui_input *input = &ui->input;
    qn_line_edit *line = &ui->editing.line;
    if (input->key_count > 0 || input->typed[0] != '\0') {
        ui->editing.changed_at = input->seconds;
    }
    while (input->key_count > 0) {
        const qn_line_edit before = *line;
        if (!qn_line_edit_key(line, input->keys[0], input)) {
            break;
        }
        ui->editing.typed_in |= strcmp(before.text, line->text) != 0;
        qn_ui_take_key(ui, input->keys[0].key);
    }
    qn_ui_take_typing(ui);
    if (input->key_count > 0 && input->keys[0].key >= QN_UI_KEY_UNDO) {
        return follow_command(ui);
    }
    if (qn_ui_take_key(ui, QN_UI_KEY_CANCEL)) {
        return UI_EDIT_CANCELLED;
    }
    /* Tab, up and down are left to move the focus. */
    return qn_ui_take_key(ui, QN_UI_KEY_ACCEPT) || input->key_count > 0 ? UI_EDIT_DONE
                                                                        : UI_EDIT_TYPING;
}

bool qn_ui_shows_cursor(const qn_ui *ui) {
    return fmod(ui->input.seconds - ui->editing.changed_at, 2 * BLINK_SECONDS) < BLINK_SECONDS;
}

static void paint_editing(qn_ui *ui, qn_rect rect) {
    ui_editing *editing = &ui->editing;
    const qn_line_edit *line = &editing->line;
    qn_rect room = ui_inset(rect, TEXT_MARGIN, roundf(rect.h / 6));
    float cursor = x_of(ui, line->cursor);
    float anchor = x_of(ui, line->anchor);
    editing->scroll = qn_minf(editing->scroll, qn_maxf(x_of(ui, line->length) - room.w, 0));
    editing->scroll = qn_clampf(editing->scroll, cursor - room.w, cursor);
    float left = room.x - editing->scroll;

    qn_canvas_push_clip(ui->canvas, ui_inset(rect, 2, 1));
    qn_draw_rect(ui->canvas,
                 (qn_rect){left + qn_minf(cursor, anchor), room.y, fabsf(cursor - anchor), room.h},
                 qn_color_fade(ui->theme.accent, 0.55F));
    qn_text_style style = qn_ui_text_style(ui, ui->theme.text);
    style.anchor = QN_LEFT;
    qn_draw_string(ui->canvas, qn_v2(left, qn_rect_centre(room).y), &style, line->text,
                   (size_t)line->length);
    if (qn_ui_shows_cursor(ui)) {
        qn_draw_rect(ui->canvas, (qn_rect){left + cursor, room.y, 1, room.h}, ui->theme.text);
    }
    qn_canvas_pop_clip(ui->canvas);
}

void qn_ui_paint_field(qn_ui *ui, const ui_touch *touch, const char *text) {
    qn_ui_paint_well(ui, touch);
    qn_ui_paint_text(ui, ui_inset(touch->rect, TEXT_MARGIN, 0), qn_ui_whole(text), QN_LEFT,
                     ui->theme.text);
}

ui_edit_state qn_ui_follow_editing(qn_ui *ui, const ui_touch *touch, const char **text) {
    ui_editing *editing = &ui->editing;
    if (ui->ended.id == touch->id) {
        *text = ui->ended.line.text;
        return UI_EDIT_DONE;
    }
    if (editing->id != touch->id || !ui->layout.enabled) {
        return UI_EDIT_IDLE;
    }
    editing->seen = true;
    editing->rect = touch->rect;
    ui_edit_state state = follow_keys(ui);
    *text = state == UI_EDIT_CANCELLED ? editing->original : editing->line.text;
    if (state != UI_EDIT_TYPING) {
        editing->id = 0;
    }
    return state;
}

ui_edit_state qn_ui_edit(qn_ui *ui, const ui_touch *touch, const char **text) {
    const ui_edit_state state = qn_ui_follow_editing(ui, touch, text);
    if (state == UI_EDIT_TYPING) {
        qn_ui_paint_well(ui, touch);
        paint_editing(ui, touch->rect);
    }
    return state;
}

bool qn_ui_wants_editing(const qn_ui *ui, const ui_touch *touch) {
    bool by_key = (ui->focus == touch->id && ui->focus_edits) || (touch->clicked && !touch->held);
    return by_key && ui->editing.id != touch->id;
}

/* Whether the line replaces the program's `text`. It does once it has been typed in, unless the
 * click that ended the typing has had the program put something new there. */
static bool keeps_typing(const qn_ui *ui, ui_editing *editing, const char *text) {
    const bool is_new = strcmp(text, editing->given) != 0 && strcmp(text, editing->line.text) != 0;
    snprintf(editing->given, sizeof editing->given, "%s", text);
    return editing->typed_in && !(editing == &ui->ended && is_new);
}

static ui_editing *editing_of(qn_ui *ui, ui_id id) {
    return ui->ended.id == id ? &ui->ended : &ui->editing;
}

bool qn_ui_has_new_text(qn_ui *ui, ui_id id, ui_edit_state state) {
    return state == UI_EDIT_DONE && editing_of(ui, id)->typed_in;
}

bool qn_ui_hand_over(qn_ui *ui, ui_id id, ui_edit_state state, const char *edited, char *text,
                     size_t capacity) {
    ui_editing *editing = editing_of(ui, id);
    bool writes = state != UI_EDIT_IDLE && keeps_typing(ui, editing, text);
    bool changed = writes && strcmp(text, edited) != 0;
    if (changed) {
        snprintf(text, capacity, "%s", edited);
    }
    ui->committed = writes && state == UI_EDIT_DONE && strcmp(text, editing->original) != 0;
    return changed;
}

bool qn_ui_field(qn_ui *ui, const char *label, char *text, size_t capacity) {
    const float natural = 160;
    ui_touch touch =
        qn_ui_touch(ui, qn_ui_id_of(ui, label), qn_ui_place_labelled(ui, label, natural));
    if (qn_ui_wants_editing(ui, &touch) || (touch.pressed && ui->editing.id != touch.id)) {
        qn_ui_start_editing(ui, touch.id, text, capacity);
    }
    qn_ui_point_in_text(ui, &touch);
    const char *edited = text;
    ui_edit_state state = qn_ui_edit(ui, &touch, &edited);
    const bool changed = qn_ui_hand_over(ui, touch.id, state, edited, text, capacity);
    if (state != UI_EDIT_TYPING) {
        qn_ui_paint_field(ui, &touch, text);
    }
    return changed;
}
