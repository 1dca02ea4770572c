/* How lines and curves are put on the pixels of a pass. */
#ifndef QUOIN_RENDER_CANVAS_NIB_H
#define QUOIN_RENDER_CANVAS_NIB_H

#include "render/canvas/canvas.h"

static inline float qn_pen_softness(const qn_pen *pen) {
    return pen->hard_edges ? 1.0F / 64 : 1;
}

/* A length that is above zero, rounded to the grid but never to nothing. */
static inline float qn_pen_snap_width(const qn_pen *pen, float width) {
    return qn_maxf(qn_snap(width * pen->to_grid.scale), 1) * pen->from_grid.scale;
}

typedef struct {
    float pixels;
    qn_color color;
} qn_nib;

/* A line thinner than a pixel is drawn fainter instead. */
static inline qn_nib qn_nib_of(const qn_pen *pen, float width, qn_color color) {
    const float pixels =
        pen->hard_edges ? qn_pen_snap_width(pen, width) : width * qn_pen_scale(pen);
    return pixels < 1 ? (qn_nib){1, qn_color_fade(color, pixels)} : (qn_nib){pixels, color};
}

/* Moves a hard line's end, in the pixels of the pass, to where the line is as many pixels wide
 * wherever it lies. */
static inline qn_vec2 qn_nib_snap(qn_nib nib, qn_vec2 point) {
    const float half = nib.pixels / 2;
    return qn_v2(qn_snap(point.x - half) + half, qn_snap(point.y - half) + half);
}

#endif
