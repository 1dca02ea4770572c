/* Rectangles of whole pixels. */
#ifndef QUOIN_RENDER_BOUNDS_H
#define QUOIN_RENDER_BOUNDS_H

#include <quoin/maths.h>

/* The pixels from (x0, y0) up to but not including (x1, y1). */
typedef struct {
    int32_t x0, y0, x1, y1;
} qn_bounds;

static inline qn_bounds qn_bounds_intersect(qn_bounds a, qn_bounds b) {
    qn_bounds both = {qn_max(a.x0, b.x0), qn_max(a.y0, b.y0), qn_min(a.x1, b.x1),
                      qn_min(a.y1, b.y1)};
    both.x1 = qn_max(both.x0, both.x1);
    both.y1 = qn_max(both.y0, both.y1);
    return both;
}

static inline bool qn_bounds_empty(qn_bounds bounds) {
    return bounds.x0 >= bounds.x1 || bounds.y0 >= bounds.y1;
}

/* The smallest that holds both. Neither is empty. */
static inline qn_bounds qn_bounds_union(qn_bounds a, qn_bounds b) {
    return (qn_bounds){qn_min(a.x0, b.x0), qn_min(a.y0, b.y0), qn_max(a.x1, b.x1),
                       qn_max(a.y1, b.y1)};
}

#endif
