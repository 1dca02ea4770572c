#include "app/toasts.h"

#include "app/look.h"

#include <stdio.h>
#include <string.h>

enum { NOTE_SECONDS = 4, ERROR_SECONDS = 9, TEXT_WIDTH = 760, PADDING = 14, GAP = 7, TOP = 112 };

static void drop(qn_toasts *toasts, int32_t index) {
    toasts->count--;
    memmove(&toasts->items[index], &toasts->items[index + 1],
            (size_t)(toasts->count - index) * sizeof(qn_toast));
}

/* Returns false if the message was showing already. */
static bool show(qn_toasts *toasts, const char *text, bool is_error) {
    qn_toast toast = {.is_error = is_error,
                      .until = qn_clock_seconds() + (is_error ? ERROR_SECONDS : NOTE_SECONDS)};
    snprintf(toast.text.message, sizeof toast.text.message, "%s", text);
    bool is_new = true;
    for (int32_t i = 0; is_new && i < toasts->count; i++) {
        is_new = strcmp(toasts->items[i].text.message, toast.text.message) != 0;
        if (!is_new) {
            drop(toasts, i); /* The latest is always the last. */
        }
    }
    if (toasts->count == QN_MAX_TOASTS) {
        drop(toasts, 0);
    }
    toasts->items[toasts->count++] = toast;
    return is_new;
}

void qn_toast_note(qn_toasts *toasts, const char *text) {
    show(toasts, text, false);
}

void qn_toast_error(qn_toasts *toasts, const char *text) {
    if (show(toasts, text, true)) {
        fprintf(stderr, "%s\n", text);
    }
}

bool qn_toasts_expire(qn_toasts *toasts) {
    const int32_t before = toasts->count;
    for (int32_t i = before - 1; i >= 0; i--) {
        if (toasts->items[i].until < qn_clock_seconds()) {
            drop(toasts, i);
        }
    }
    return toasts->count != before;
}

void qn_toasts_draw(const qn_toasts *toasts, qn_canvas *canvas, bool at_foot) {
    if (toasts->count == 0) {
        return;
    }
    const qn_vec2 page = qn_use_page(canvas);
    qn_text_style style = qn_page_text(QN_FACE_SANS, 16, QN_LOOK_TEXT, QN_TOP_LEFT);
    style.wrap_width = TEXT_WIDTH;
    float inset = at_foot ? GAP : TOP;
    for (int32_t i = 0; i < toasts->count; i++) {
        const qn_toast *toast = &toasts->items[i];
        const qn_vec2 size = qn_text_size(canvas, &style, toast->text.message);
        const float width = size.x + 4 * PADDING;
        const float height = size.y + 2 * PADDING;
        const float top = at_foot ? page.y - inset - height : inset;
        const qn_rect card = {(page.x - width) / 2, top, width, height};
        qn_draw_card(canvas, card);
        qn_draw_circle(canvas, qn_v2(card.x + 1.4F * PADDING, card.y + card.h / 2), PADDING / 3.0F,
                       qn_rgb(toast->is_error ? QN_LOOK_ALARM : QN_LOOK_ACCENT));
        qn_draw_text(canvas, qn_v2(card.x + 2.5F * PADDING, card.y + PADDING), &style, "%s",
                     toast->text.message);
        inset += height + GAP;
    }
}
