/* Hints: the caps of keys and buttons, each with a word on what it does. */
#ifndef QUOIN_APP_HINTS_H
#define QUOIN_APP_HINTS_H

#include "app/look.h"
#include "stage/bindings.h"

/* Some keys and what they do. */
typedef struct {
    qn_binding keys;
    const char *device; /* Shown as one more key, for what has no name, such as "Mouse". */
    const char *label;  /* May be NULL. */
} qn_hint;

/* An action with its first few controls on the device that the player is using. */
qn_hint qn_action_hint(const qn_bindings *bindings, int32_t action);
qn_hint qn_key_hint(qn_control control, const char *label);
/* Left and right, on the arrow keys or the gamepad's cross. */
qn_hint qn_sideways_hint(bool pad, const char *label);

float qn_hint_width(qn_canvas *canvas, const qn_ui_theme *theme, const qn_hint *hint);
/* `at` is the middle of its left edge. */
void qn_draw_hint(qn_canvas *canvas, const qn_ui_theme *theme, const qn_hint *hint, qn_vec2 at);
/* Draws hints in centred lines that end at the foot of `room`. */
void qn_draw_hints(qn_canvas *canvas, const qn_ui_theme *theme, const qn_hint *hints, int32_t count,
                   qn_rect room);
float qn_hints_height(qn_canvas *canvas, const qn_ui_theme *theme, const qn_hint *hints,
                      int32_t count, float width);
/* One line of hints on a dark plate of its own, whose `anchor` is at `at`. */
void qn_draw_hint_plate(qn_canvas *canvas, const qn_ui_theme *theme, const qn_hint *hints,
                        int32_t count, qn_vec2 at, qn_anchor anchor);

#endif
