/* Widgets that only the engine's own tools use. They follow the rules of quoin/ui.h. */
#ifndef QUOIN_UI_TOOL_WIDGETS_H
#define QUOIN_UI_TOOL_WIDGETS_H

#include <quoin/ui.h>

/* Text of several lines, which wrap, in a box that grows with it. Enter starts a line, and cancel
 * ends the typing but keeps it. Text of UI_MAX_EDITED bytes or more is only shown. */
bool qn_ui_text_area(qn_ui *ui, const char *label, char *text, size_t capacity);

/* A line that opens and closes what follows it, with a `summary` on its right. Returns whether it
 * is open. */
bool qn_ui_fold(qn_ui *ui, const char *label, const char *summary, bool starts_open);
/* Moves the following widgets' left edge by so many steps. */
void qn_ui_indent(qn_ui *ui, int32_t steps);
/* Shows a label where qn_ui_field would, and has the next `count` widgets share the rest of the
 * line. Those after the first `sharers` are squares, for an icon. */
void qn_ui_labelled_row(qn_ui *ui, const char *label, int32_t count, int32_t sharers);
/* A field with no label, which shows `hint` while it is empty. */
bool qn_ui_search(qn_ui *ui, const char *hint, char *text, size_t capacity);

/* Whether any of the next `height` points of the panel could be on the screen. */
bool qn_ui_would_show(const qn_ui *ui, float height);
/* The width that is left to the panel's widgets. */
float qn_ui_inner_width(const qn_ui *ui);

/* A place that its caller draws, and what the pointer is doing there. */
typedef struct {
    qn_rect rect;
    qn_vec2 pointer; /* From its corner. */
    bool hovered, pressed, held;
    bool clicked; /* And not dragged. */
} qn_ui_pad;

qn_ui_pad qn_ui_touch_pad(qn_ui *ui, const char *name, float height);

/* Draws a line icon `size` units square, sharp at any scale, in the canvas's current space. */
void qn_draw_icon(qn_canvas *canvas, qn_ui_icon icon, qn_vec2 centre, float size, qn_color color);
bool qn_ui_slider_int(qn_ui *ui, const char *label, int32_t *value, qn_ui_range range);
void qn_ui_space(qn_ui *ui, float length);

#endif
