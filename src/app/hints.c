#include "app/hints.h"

#include "stage/caps.h"

#include <quoin/language.h>

enum {
    KEY_GAP = 5,
    LABEL_GAP = 4,
    LABEL_SIZE = 16,
    HINT_GAP = 28,
    LINE_HEIGHT = 36,
    PLATE_HEIGHT = 44,
    PLATE_PADDING = 18,
    KEYS_SHOWN = 2,
    FEW_ACTIONS = 7, /* A game with more shows one key for each. */
    MAX_LINES = QN_BOUND_ACTIONS + 8,
};

qn_hint qn_action_hint(const qn_bindings *bindings, int32_t action) {
    const qn_action *named = qn_bindings_action(bindings, action);
    qn_hint hint = {.keys = qn_binding_of_device(&bindings->actions[action], bindings->show_pad),
                    .label = qn_tr(named->label ? named->label : named->name)};
    const bool brief = action >= QN_ACTION_CONFIRM || bindings->show_pad ||
                       bindings->game->action_count > FEW_ACTIONS;
    hint.keys.count = qn_min(hint.keys.count, brief ? 1 : KEYS_SHOWN);
    return hint;
}

qn_hint qn_key_hint(qn_control control, const char *label) {
    return (qn_hint){.keys = {{control}, 1}, .label = label};
}

qn_hint qn_sideways_hint(bool pad, const char *label) {
    const qn_binding arrows = {{QN_CONTROL_LEFT, QN_CONTROL_RIGHT}, 2};
    const qn_binding cross = {{QN_CONTROL_PAD_LEFT, QN_CONTROL_PAD_RIGHT}, 2};
    return (qn_hint){.keys = pad ? cross : arrows, .label = label};
}

/* Returns the hint's width, and draws it unless `at` is NULL. */
static float place_hint(qn_canvas *canvas, const qn_ui_theme *theme, const qn_hint *hint,
                        const qn_vec2 *at) {
    const qn_text_style style = qn_theme_text(theme, false, LABEL_SIZE, QN_LEFT);
    float width = 0;
    for (int32_t i = 0; i < hint->keys.count + (hint->device != NULL); i++) {
        const qn_cap cap =
            i < hint->keys.count ? qn_cap_of(hint->keys.controls[i]) : qn_cap_saying(hint->device);
        if (at) {
            qn_draw_cap(canvas, &cap, &style, qn_v2(at->x + width, at->y));
        }
        width += qn_cap_width(canvas, &cap, &style) + KEY_GAP;
    }
    if (!hint->label) {
        return width - KEY_GAP;
    }
    width += LABEL_GAP;
    if (at) {
        qn_draw_text(canvas, qn_v2(at->x + width, at->y), &style, "%s", hint->label);
    }
    return width + qn_text_size(canvas, &style, hint->label).x;
}

float qn_hint_width(qn_canvas *canvas, const qn_ui_theme *theme, const qn_hint *hint) {
    return place_hint(canvas, theme, hint, NULL);
}

void qn_draw_hint(qn_canvas *canvas, const qn_ui_theme *theme, const qn_hint *hint, qn_vec2 at) {
    place_hint(canvas, theme, hint, &at);
}

typedef struct {
    int32_t first, count;
    float width;
} hint_line;

/* Breaks hints into lines of about equal width, and returns how many. */
static int32_t break_lines(qn_canvas *canvas, const qn_ui_theme *theme, const qn_hint *hints,
                           int32_t count, float room, hint_line lines[MAX_LINES]) {
    float total = 0;
    for (int32_t i = 0; i < count; i++) {
        total += qn_hint_width(canvas, theme, &hints[i]) + HINT_GAP;
    }
    const float even = total / qn_maxf(ceilf(total / room), 1);
    int32_t used = 0;
    float placed = 0;
    for (int32_t i = 0; i < qn_min(count, MAX_LINES); i++) {
        const float width = qn_hint_width(canvas, theme, &hints[i]) + HINT_GAP;
        if (used == 0 || placed + width / 2 > even * (float)used ||
            lines[used - 1].width + width > room) {
            lines[used++] = (hint_line){.first = i};
        }
        placed += width;
        lines[used - 1].count++;
        lines[used - 1].width += width;
    }
    return used;
}

float qn_hints_height(qn_canvas *canvas, const qn_ui_theme *theme, const qn_hint *hints,
                      int32_t count, float width) {
    hint_line lines[MAX_LINES];
    return (float)(break_lines(canvas, theme, hints, count, width, lines) * LINE_HEIGHT);
}

void qn_draw_hints(qn_canvas *canvas, const qn_ui_theme *theme, const qn_hint *hints, int32_t count,
                   qn_rect room) {
    hint_line lines[MAX_LINES];
    const int32_t line_count = break_lines(canvas, theme, hints, count, room.w, lines);
    const float top = room.y + room.h - (float)(line_count * LINE_HEIGHT);
    for (int32_t row = 0; row < line_count; row++) {
        const hint_line *line = &lines[row];
        qn_vec2 pen = {room.x + (room.w - line->width + HINT_GAP) / 2,
                       top + ((float)row + 0.5F) * LINE_HEIGHT};
        for (int32_t i = line->first; i < line->first + line->count; i++) {
            pen.x += place_hint(canvas, theme, &hints[i], &pen) + HINT_GAP;
        }
    }
}

void qn_draw_hint_plate(qn_canvas *canvas, const qn_ui_theme *theme, const qn_hint *hints,
                        int32_t count, qn_vec2 at, qn_anchor anchor) {
    qn_vec2 size = {2 * PLATE_PADDING - HINT_GAP, PLATE_HEIGHT};
    for (int32_t i = 0; i < count; i++) {
        size.x += qn_hint_width(canvas, theme, &hints[i]) + HINT_GAP;
    }
    const qn_rect plate = qn_rect_anchor((qn_rect){at.x, at.y, 0, 0}, anchor, size, qn_v2(0, 0));
    qn_draw_round_rect(canvas, plate, plate.h / 2, qn_color_fade(theme->well, 0.9F));
    qn_vec2 pen = {plate.x + PLATE_PADDING, plate.y + plate.h / 2};
    for (int32_t i = 0; i < count; i++) {
        pen.x += place_hint(canvas, theme, &hints[i], &pen) + HINT_GAP;
    }
}
