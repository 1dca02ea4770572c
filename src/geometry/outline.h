/* The bounds of outlines, and growing them. */
#ifndef QUOIN_GEOMETRY_OUTLINE_H
#define QUOIN_GEOMETRY_OUTLINE_H

#include <quoin/outline.h>

/* The smallest rectangle that holds every point; zero if there are none. */
qn_rect qn_loop_bounds(qn_loop loop);
/* As qn_loop_bounds, around all its loops. */
qn_rect qn_outline_bounds(const qn_outline *outline);
/* Replaces `out` with the shape grown by `distance`: its outer loops move out and its holes in.
 * `out` may be `outline`. Fails if a hole closes, or if the GEOS library cannot be loaded. */
bool qn_outline_grow(const qn_outline *outline, double distance, qn_outline *out, qn_error *err);

/* Empties `outline` but keeps its memory. */
void qn_outline_clear(qn_outline *outline);

#endif
