/* Changes to what has already been drawn in a frame, for a panel that learns its size only once
 * its contents are drawn. */
#ifndef QUOIN_RENDER_CANVAS_REARRANGE_H
#define QUOIN_RENDER_CANVAS_REARRANGE_H

#include <quoin/canvas.h>

/* Keeps a place in the order of drawing, and returns its number. */
int32_t qn_canvas_keep_place(qn_canvas *canvas);
/* Moves all that was drawn since `place` by `shift`, which is whole pixels in the current space,
 * and clips it to `rect`. */
void qn_canvas_move_since(qn_canvas *canvas, int32_t place, qn_vec2 shift, qn_rect rect);
/* Puts the boxes that were drawn since the last clip or move, if any, in `place`. */
void qn_canvas_fill_place(qn_canvas *canvas, int32_t place);

#endif
