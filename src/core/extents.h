/* Sums on boxes, rectangles and regions that only the engine needs. */
#ifndef QUOIN_CORE_EXTENTS_H
#define QUOIN_CORE_EXTENTS_H

#include <quoin/box.h>

/* False if it holds an infinity or NaN, which times zero is NaN. */
static inline bool qn_v3_is_finite(qn_vec3 v) {
    return v.x * 0 + v.y * 0 + v.z * 0 == 0;
}
/* The length of its longest side. */
static inline float qn_box_span(qn_box box) {
    qn_vec3 size = qn_v3_sub(box.max, box.min);
    return qn_maxf(size.x, qn_maxf(size.y, size.z));
}
static inline qn_rect qn_rect_between(qn_vec2 low, qn_vec2 high) {
    qn_rect rect = {low.x, low.y, high.x - low.x, high.y - low.y};
    return rect;
}
static inline qn_region qn_region_moved(qn_region region, qn_cell by) {
    qn_region moved = {qn_cell_add(region.min, by), qn_cell_add(region.max, by)};
    return moved;
}

#endif
