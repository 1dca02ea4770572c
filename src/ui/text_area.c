/* Text of several lines. */
#include "core/arena.h"
#include "ui/tool_widgets.h"
#include "ui/ui.h"

#include <string.h>

enum { LEAST_ROWS = 2, MOST_ROWS = 10 };

static const float MARGIN = 7;

/* Bytes that are shown on one line. A line end, or the space at a wrap, follows `end`. */
typedef struct {
    int32_t start, end;
} row;

/* A text as it wraps. The rows last for the frame. */
typedef struct {
    const char *text;
    row *rows;
    int32_t count;
} wrapped;

static float line_height(const qn_ui *ui) {
    return roundf(ui->theme.text_size * 1.35F);
}

static float width_of(const qn_ui *ui, const char *text, int32_t start, int32_t end) {
    return qn_ui_text_width(ui, (ui_text){text + start, (size_t)(end - start)});
}

/* The end of as many characters from `start` as fit in `width`, and of at least one. */
static int32_t break_word(const qn_ui *ui, const char *text, row word, float width) {
    const char *at = text + word.start;
    int32_t end = word.start;
    while (end < word.end) {
        qn_utf8_next(&at, text + word.end);
        if (end > word.start && width_of(ui, text, word.start, (int32_t)(at - text)) > width) {
            break;
        }
        end = (int32_t)(at - text);
    }
    return end;
}

static int32_t row_end(const qn_ui *ui, const char *text, int32_t start, float width) {
    for (int32_t end = start - 1;;) {
        const int32_t word_end = end + 1 + (int32_t)strcspn(text + end + 1, " \n");
        if (width_of(ui, text, start, word_end) > width) {
            return end >= start ? end : break_word(ui, text, (row){start, word_end}, width);
        }
        if (text[word_end] != ' ') {
            return word_end;
        }
        end = word_end;
    }
}

/* Stops after `most` rows. */
static wrapped wrap(qn_ui *ui, const char *text, float width, int32_t most) {
    most = qn_min(most, (int32_t)strlen(text) + 1);
    wrapped lines = {text, qn_arena_alloc(&ui->scratch, (size_t)most * sizeof(row))};
    for (int32_t start = 0; lines.count < most;) {
        const int32_t end = row_end(ui, text, start, width);
        lines.rows[lines.count++] = (row){start, end};
        if (text[end] == '\0') {
            break;
        }
        start = end + (text[end] == ' ' || text[end] == '\n');
    }
    return lines;
}

static int32_t row_of(const wrapped *lines, int32_t byte) {
    int32_t index = lines->count - 1;
    while (lines->rows[index].start > byte) {
        index--;
    }
    return index;
}

static int32_t byte_in_row(const qn_ui *ui, const wrapped *lines, int32_t index, float x) {
    const row line = lines->rows[qn_clamp(index, 0, lines->count - 1)];
    const ui_text text = {lines->text + line.start, (size_t)(line.end - line.start)};
    return line.start + qn_ui_byte_at(ui, text, x);
}

static bool moves_by_rows(qn_ui_keystroke stroke) {
    const bool to_edge = stroke.key == QN_UI_KEY_HOME || stroke.key == QN_UI_KEY_END;
    return stroke.key == QN_UI_KEY_UP || stroke.key == QN_UI_KEY_DOWN ||
           (to_edge && !stroke.control);
}

static void move_cursor(qn_ui *ui, qn_ui_keystroke stroke, float width) {
    qn_line_edit *edit = &ui->editing.line;
    const wrapped lines = wrap(ui, edit->text, width, INT32_MAX);
    const int32_t index = row_of(&lines, edit->cursor);
    const row line = lines.rows[index];
    if (stroke.key == QN_UI_KEY_HOME || stroke.key == QN_UI_KEY_END) {
        edit->cursor = stroke.key == QN_UI_KEY_HOME ? line.start : line.end;
    } else {
        edit->cursor = byte_in_row(ui, &lines, index + (stroke.key == QN_UI_KEY_UP ? -1 : 1),
                                   width_of(ui, edit->text, line.start, edit->cursor));
    }
    edit->anchor = stroke.shift ? edit->anchor : edit->cursor;
}

/* Takes the keys that edit, and leaves those that end the typing. */
static void follow_keys(qn_ui *ui, float width) {
    qn_ui_input *input = &ui->input;
    ui_editing *editing = &ui->editing;
    while (input->key_count > 0) {
        qn_ui_keystroke *stroke = &input->keys[0];
        editing->changed_at = input->seconds;
        if (stroke->key == QN_UI_KEY_CANCEL) {
            stroke->key = QN_UI_KEY_ACCEPT;
            return;
        }
        if (stroke->key == QN_UI_KEY_ACCEPT && !stroke->control) {
            qn_ui_take_typing(ui);
            qn_line_edit_insert(&editing->line, "\n");
        } else if (moves_by_rows(*stroke)) {
            qn_ui_take_typing(ui);
            move_cursor(ui, *stroke, width);
        } else if (!qn_line_edit_key(&editing->line, *stroke, input)) {
            return;
        }
        editing->typed_in |= strcmp(editing->line.text, editing->original) != 0;
        qn_ui_take_key(ui, stroke->key);
    }
}

static void paint_selection(qn_ui *ui, const wrapped *lines, int32_t index, qn_rect rect) {
    const qn_line_edit *edit = &ui->editing.line;
    const row line = lines->rows[index];
    const int32_t from = qn_clamp(qn_min(edit->cursor, edit->anchor), line.start, line.end);
    const int32_t to = qn_clamp(qn_max(edit->cursor, edit->anchor), line.start, line.end);
    qn_draw_rect(ui->canvas,
                 (qn_rect){rect.x + width_of(ui, lines->text, line.start, from), rect.y,
                           width_of(ui, lines->text, from, to), rect.h},
                 qn_color_fade(ui->theme.accent, 0.55F));
    if (row_of(lines, edit->cursor) == index && qn_ui_shows_cursor(ui)) {
        const float x = rect.x + width_of(ui, lines->text, line.start, edit->cursor);
        qn_draw_rect(ui->canvas, (qn_rect){x, rect.y, 1, rect.h}, ui->theme.text);
    }
}

/* While it is typed in, `editing.scroll` is the first row on show. */
static void paint(qn_ui *ui, const ui_touch *touch, const char *text, bool is_typing) {
    const qn_rect room = ui_inset(touch->rect, MARGIN, MARGIN / 2);
    const int32_t shown = qn_floor(room.h / line_height(ui) + 0.5F);
    const wrapped lines = wrap(ui, text, room.w, is_typing ? INT32_MAX : shown);
    int32_t first = 0;
    if (is_typing) {
        const int32_t cursor = row_of(&lines, ui->editing.line.cursor);
        first = qn_clamp((int32_t)ui->editing.scroll, qn_max(cursor - shown + 1, 0), cursor);
        first = qn_min(first, qn_max(lines.count - shown, 0));
        ui->editing.scroll = (float)first;
    }
    qn_text_style style = qn_ui_text_style(ui, ui->theme.text);
    style.anchor = QN_LEFT;
    qn_ui_paint_well(ui, touch);
    for (int32_t i = first; i < qn_min(first + shown, lines.count); i++) {
        const qn_rect rect = {room.x, room.y + (float)(i - first) * line_height(ui), room.w,
                              line_height(ui)};
        if (is_typing) {
            paint_selection(ui, &lines, i, rect);
        }
        qn_draw_string(ui->canvas, qn_v2(rect.x, qn_rect_centre(rect).y), &style,
                       text + lines.rows[i].start,
                       (size_t)(lines.rows[i].end - lines.rows[i].start));
    }
}

static void follow_pointer(qn_ui *ui, const ui_touch *touch, float width) {
    if (touch->pressed || (touch->held && ui->dragging)) {
        const wrapped lines = wrap(ui, ui->editing.line.text, width, INT32_MAX);
        const float y = (ui->pointer.y - touch->rect.y - MARGIN / 2) / line_height(ui);
        qn_ui_point_at_byte(ui, touch,
                            byte_in_row(ui, &lines, qn_floor(y + ui->editing.scroll),
                                        ui->pointer.x - touch->rect.x - MARGIN));
    }
}

bool qn_ui_text_area(qn_ui *ui, const char *label, char *text, size_t capacity) {
    qn_ui_paint_text(ui, qn_ui_place(ui, 0, line_height(ui)), qn_ui_shown(label), QN_LEFT,
                     ui->theme.text_dim);
    const float width = qn_ui_next_width(ui, 0) - 2 * MARGIN;
    const int32_t rows = qn_max(wrap(ui, text, width, MOST_ROWS).count, LEAST_ROWS);
    const ui_touch touch = qn_ui_touch(ui, qn_ui_id_of(ui, label),
                                       qn_ui_place(ui, 0, (float)rows * line_height(ui) + MARGIN));
    const bool starts =
        qn_ui_wants_editing(ui, &touch) || (touch.pressed && ui->editing.id != touch.id);
    if (starts && strlen(text) < UI_MAX_EDITED) {
        qn_ui_start_editing(ui, touch.id, text, capacity);
        qn_line_edit_start(&ui->editing.line, text, capacity, true);
    }
    if (ui->editing.id == touch.id) {
        follow_pointer(ui, &touch, width);
        follow_keys(ui, width);
    }
    const char *edited = text;
    const ui_edit_state state = qn_ui_follow_editing(ui, &touch, &edited);
    const bool changed = qn_ui_hand_over(ui, touch.id, state, edited, text, capacity);
    paint(ui, &touch, state == UI_EDIT_TYPING ? edited : text, state == UI_EDIT_TYPING);
    return changed;
}
