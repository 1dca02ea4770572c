#include "app/composing.h"

#include "app/look.h"

#include <stdio.h>

enum { TEXT_SIZE = 24, PADDING = 14 };

bool qn_composing_read(qn_composing *composing, const qn_event *event) {
    if (event->kind == QN_EVENT_COMPOSING) {
        snprintf(composing->text, sizeof composing->text, "%s", event->text);
    } else if (event->kind == QN_EVENT_TEXT || event->kind == QN_EVENT_FOCUS_LOST) {
        composing->text[0] = '\0';
    }
    return composing->text[0] && event->kind == QN_EVENT_CONTROL && !event->released &&
           qn_control_is_key(event->control);
}

void qn_composing_draw(const qn_composing *composing, qn_canvas *canvas, qn_window *window) {
    if (!composing->text[0]) {
        return;
    }
    const qn_vec2 page = qn_use_page(canvas);
    const qn_text_style style = qn_page_text(QN_FACE_SANS, TEXT_SIZE, QN_LOOK_TEXT, QN_TOP_LEFT);
    const qn_vec2 size = qn_text_size(canvas, &style, composing->text);
    const qn_rect words = {(page.x - size.x) / 2, page.y * 0.66F, size.x, size.y};
    qn_draw_card(canvas, qn_rect_grow(words, PADDING));
    qn_draw_text(canvas, qn_v2(words.x, words.y), &style, "%s", composing->text);
    qn_draw_rect(canvas, (qn_rect){words.x, words.y + words.h, words.w, 2}, qn_rgb(QN_LOOK_ACCENT));
    qn_window_place_typing(
        window, qn_canvas_to_output(canvas, qn_v2(words.x, words.y + words.h + PADDING)));
}
