/* Pictures of keys and gamepad buttons, made to stand in a line of text. */
#ifndef QUOIN_STAGE_CAPS_H
#define QUOIN_STAGE_CAPS_H

#include "platform/controls.h"

#include <quoin/text.h>

enum { QN_CAP_DOTS = 13 }; /* A cap's height. A dot is one pixel of the pixel face. */

typedef struct {
    qn_control control; /* QN_CONTROL_NONE for what is no single control, such as "Mouse". */
    char label[32];
} qn_cap;

qn_cap qn_cap_of(qn_control control);
qn_cap qn_cap_saying(const char *words);

/* In each of these, `beside` is the style of the text that the cap stands in. */
float qn_cap_dot(const qn_text_style *beside);
float qn_cap_width(qn_canvas *canvas, const qn_cap *cap, const qn_text_style *beside);
/* `at` is the middle of its left edge. */
void qn_draw_cap(qn_canvas *canvas, const qn_cap *cap, const qn_text_style *beside, qn_vec2 at);
/* A box with corners of `radius` dots: round ones, or steps beside the pixel face. */
void qn_draw_slab(qn_canvas *canvas, qn_rect rect, int32_t radius, qn_color color,
                  const qn_text_style *beside);

#endif
