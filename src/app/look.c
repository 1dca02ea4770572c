#include "app/look.h"

#include <string.h>

enum {
    KEY_PADDING = 9,
    KEY_GAP = 5,
    KEY_RADIUS = 6,
    KEY_DEPTH = 3,
    KEY_TEXT_SIZE = 14,
    LABEL_GAP = 4,
    LABEL_SIZE = 16,
    PROMPT_GAP = 28,
    LINE_HEIGHT = 38,
    KEYS_SHOWN = 2,
    FEW_ACTIONS = 7, /* A game with more shows one key for each. */
    CARD_RADIUS = 16,
    CARD_SHADOW = 36,
    SCRIM_BANDS = 8,
    MAX_LINES = QN_BOUND_ACTIONS + 8,
};

qn_vec2 qn_use_page(qn_canvas *canvas) {
    qn_canvas_set_resolution(canvas, QN_NARROWEST_PAGE, QN_PAGE_HEIGHT, QN_FIT_SMOOTH);
    return qn_canvas_screen_size(canvas);
}

qn_color qn_shade(uint32_t hex, float opacity) {
    return qn_color_fade(qn_rgb(hex), opacity);
}

qn_text_style qn_page_text(qn_typeface face, float size, uint32_t hex, qn_anchor anchor) {
    return (qn_text_style){.face = face, .size = size, .color = qn_rgb(hex), .anchor = anchor};
}

static qn_color scrim_color(float from, float to, float t) {
    return qn_shade(QN_LOOK_NIGHT, qn_lerp(from, to, t * t * (3 - 2 * t)));
}

void qn_draw_scrim(qn_canvas *canvas, qn_rect rect, qn_gradient_axis axis, float from, float to) {
    /* Bands of whole pixels meet with no gap or overlap. */
    const float scale = qn_canvas_scale(canvas);
    const qn_vec2 corner = qn_canvas_to_output(canvas, qn_v2(rect.x, rect.y));
    rect = (qn_rect){roundf(corner.x), roundf(corner.y),
                     ceilf(rect.w * scale / SCRIM_BANDS) * SCRIM_BANDS,
                     ceilf(rect.h * scale / SCRIM_BANDS) * SCRIM_BANDS};
    qn_canvas_use_pixels(canvas);
    for (int32_t i = 0; i < SCRIM_BANDS; i++) {
        const float start = (float)i / SCRIM_BANDS;
        const float end = (float)(i + 1) / SCRIM_BANDS;
        const qn_rect band =
            axis == QN_GRADIENT_DOWN
                ? (qn_rect){rect.x, rect.y + rect.h * start, rect.w, rect.h / SCRIM_BANDS}
                : (qn_rect){rect.x + rect.w * start, rect.y, rect.w / SCRIM_BANDS, rect.h};
        qn_draw_box(canvas, band,
                    &(qn_box_style){.color = scrim_color(from, to, start),
                                    .end_color = scrim_color(from, to, end),
                                    .gradient = axis});
    }
    qn_use_page(canvas);
}

void qn_draw_card(qn_canvas *canvas, qn_rect rect) {
    const qn_rect below = {rect.x, rect.y + CARD_SHADOW / 3.0F, rect.w, rect.h};
    qn_draw_box(
        canvas, below,
        &(qn_box_style){.color = qn_shade(0, 0.5F), .radius = CARD_RADIUS, .blur = CARD_SHADOW});
    qn_draw_round_rect(canvas, rect, CARD_RADIUS, qn_rgb(QN_LOOK_CARD));
    qn_draw_box(
        canvas, rect,
        &(qn_box_style){.color = qn_shade(QN_LOOK_TEXT, 0.1F), .radius = CARD_RADIUS, .stroke = 1});
}

qn_prompt qn_action_prompt(const qn_bindings *bindings, int32_t action) {
    const qn_action *named = qn_bindings_action(bindings, action);
    qn_prompt prompt = {.keys =
                            qn_binding_of_device(&bindings->actions[action], bindings->show_pad),
                        .label = named->label ? named->label : named->name};
    const bool brief = action >= QN_ACTION_CONFIRM || bindings->show_pad ||
                       bindings->game->action_count > FEW_ACTIONS;
    prompt.keys.count = qn_min(prompt.keys.count, brief ? 1 : KEYS_SHOWN);
    return prompt;
}

qn_prompt qn_key_prompt(qn_control control, const char *label) {
    return (qn_prompt){.keys = {{control}, 1}, .label = label};
}

static const char *key_text(qn_control control) {
    static const char *const arrows[] = {"→", "←", "↓", "↑"};
    static const char *const pad_arrows[] = {"↑", "↓", "←", "→"};
    if (control >= QN_CONTROL_RIGHT && control <= QN_CONTROL_UP) {
        return arrows[control - QN_CONTROL_RIGHT];
    }
    if (control >= QN_CONTROL_PAD_UP && control <= QN_CONTROL_PAD_RIGHT) {
        return pad_arrows[control - QN_CONTROL_PAD_UP];
    }
    const char *label = qn_control_label(control);
    return strncmp(label, "Pad ", strlen("Pad ")) == 0 ? label + strlen("Pad ") : label;
}

/* Returns the key's width, and draws it unless `at` is NULL. A gamepad's buttons are round. */
static float place_key(qn_canvas *canvas, const char *text, bool round, const qn_vec2 *at) {
    const qn_text_style style = qn_page_text(QN_FACE_BOLD, KEY_TEXT_SIZE, QN_LOOK_CARD, QN_CENTRE);
    const float width =
        qn_maxf(QN_KEY_HEIGHT, qn_text_size(canvas, &style, text).x + 2 * KEY_PADDING - 4);
    if (at) {
        const float radius = round ? QN_KEY_HEIGHT / 2.0F : KEY_RADIUS;
        qn_rect cap = {at->x, at->y - QN_KEY_HEIGHT / 2.0F, width, QN_KEY_HEIGHT};
        qn_draw_round_rect(canvas, cap, radius, qn_rgb(0x8990a6));
        cap.h -= KEY_DEPTH;
        qn_draw_round_rect(canvas, cap, radius, qn_rgb(0xe9e7e2));
        qn_draw_text(canvas, qn_rect_centre(cap), &style, "%s", text);
    }
    return width;
}

/* Likewise for a whole prompt. */
static float place_prompt(qn_canvas *canvas, const qn_prompt *prompt, const qn_vec2 *at) {
    const qn_vec2 start = at ? *at : qn_v2(0, 0);
    qn_vec2 pen = start;
    const qn_vec2 *drawn_at = at ? &pen : NULL;
    for (int32_t i = 0; i < prompt->keys.count; i++) {
        const qn_control control = prompt->keys.controls[i];
        pen.x += place_key(canvas, key_text(control), qn_control_is_pad(control), drawn_at);
        pen.x += KEY_GAP;
    }
    if (prompt->device) {
        pen.x += place_key(canvas, prompt->device, false, drawn_at) + KEY_GAP;
    }
    if (!prompt->label) {
        return pen.x - KEY_GAP - start.x;
    }
    const qn_text_style style = qn_page_text(QN_FACE_SANS, LABEL_SIZE, QN_LOOK_TEXT, QN_LEFT);
    pen.x += LABEL_GAP;
    if (at) {
        qn_draw_text(canvas, pen, &style, "%s", prompt->label);
    }
    return pen.x + qn_text_size(canvas, &style, prompt->label).x - start.x;
}

float qn_prompt_width(qn_canvas *canvas, const qn_prompt *prompt) {
    return place_prompt(canvas, prompt, NULL);
}

void qn_draw_prompt(qn_canvas *canvas, const qn_prompt *prompt, qn_vec2 at) {
    place_prompt(canvas, prompt, &at);
}

typedef struct {
    int32_t first, count;
    float width;
} prompt_line;

/* Breaks prompts into lines of about equal width, and returns how many. */
static int32_t break_lines(qn_canvas *canvas, const qn_prompt *prompts, int32_t count, float room,
                           prompt_line lines[MAX_LINES]) {
    float total = 0;
    for (int32_t i = 0; i < count; i++) {
        total += qn_prompt_width(canvas, &prompts[i]) + PROMPT_GAP;
    }
    const float even = total / qn_maxf(ceilf(total / room), 1);
    int32_t used = 0;
    float placed = 0;
    for (int32_t i = 0; i < qn_min(count, MAX_LINES); i++) {
        const float width = qn_prompt_width(canvas, &prompts[i]) + PROMPT_GAP;
        if (used == 0 || placed + width / 2 > even * (float)used ||
            lines[used - 1].width + width > room) {
            lines[used++] = (prompt_line){.first = i};
        }
        placed += width;
        lines[used - 1].count++;
        lines[used - 1].width += width;
    }
    return used;
}

float qn_draw_prompts(qn_canvas *canvas, const qn_prompt *prompts, int32_t count, qn_rect room) {
    prompt_line lines[MAX_LINES];
    const int32_t line_count = break_lines(canvas, prompts, count, room.w, lines);
    const float top = room.y + room.h - (float)(line_count * LINE_HEIGHT);
    for (int32_t row = 0; row < line_count; row++) {
        const prompt_line *line = &lines[row];
        qn_vec2 pen = {room.x + (room.w - line->width + PROMPT_GAP) / 2,
                       top + ((float)row + 0.5F) * LINE_HEIGHT};
        for (int32_t i = line->first; i < line->first + line->count; i++) {
            pen.x += place_prompt(canvas, &prompts[i], &pen) + PROMPT_GAP;
        }
    }
    return top;
}
