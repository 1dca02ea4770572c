/* Cuts a triangle to the near plane and to a square of the screen. */
#ifndef QUOIN_RENDER_CPU_CLIP_H
#define QUOIN_RENDER_CPU_CLIP_H

#include <quoin/maths.h>

/* A point in screen space before the division by w: x and y are in pixels, and depth runs from 0
 * on the far plane to 1 on the near one. */
enum { QN_X, QN_Y, QN_DEPTH, QN_W };

/* Each of the five planes can add a corner. */
enum { QN_MAX_CLIPPED_CORNERS = 8 };

typedef struct {
    double at[4];
    double shares[3]; /* How much of each corner of the uncut triangle it is made of. */
} qn_clip_corner;

typedef struct {
    qn_clip_corner corners[QN_MAX_CLIPPED_CORNERS];
    int32_t count;
} qn_polygon;

/* Keeps what is behind the near plane and within `reach` pixels of `centre` on both axes. An edge
 * is cut at the same point whichever polygon it belongs to. NaN leaves nothing. */
void qn_clip_polygon(qn_polygon *polygon, qn_vec2 centre, float reach);

#endif
