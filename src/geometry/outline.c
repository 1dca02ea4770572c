#include "geometry/outline.h"

#include "core/extents.h"

#include <quoin/outline.h>

void qn_outline_clear(qn_outline *outline) {
    outline->points.count = 0;
    outline->ends.count = 0;
}

void qn_outline_free(qn_outline *outline) {
    qn_free(outline->points.items);
    qn_free(outline->ends.items);
    *outline = (qn_outline){0};
}

void qn_outline_add(qn_outline *outline, qn_vec2 point) {
    *QN_PUSH(outline->points) = point;
}

void qn_outline_close(qn_outline *outline) {
    *QN_PUSH(outline->ends) = outline->points.count;
}

qn_loop qn_outline_loop(const qn_outline *outline, int32_t index) {
    int32_t first = index > 0 ? outline->ends.items[index - 1] : 0;
    return (qn_loop){outline->points.items + first, outline->ends.items[index] - first};
}

qn_rect qn_loop_bounds(qn_loop loop) {
    if (loop.count == 0) {
        return (qn_rect){0};
    }
    qn_vec2 low = loop.points[0];
    qn_vec2 high = low;
    for (int32_t i = 1; i < loop.count; i++) {
        qn_vec2 point = loop.points[i];
        low = qn_v2(qn_minf(low.x, point.x), qn_minf(low.y, point.y));
        high = qn_v2(qn_maxf(high.x, point.x), qn_maxf(high.y, point.y));
    }
    return qn_rect_between(low, high);
}

qn_rect qn_outline_bounds(const qn_outline *outline) {
    return qn_loop_bounds((qn_loop){outline->points.items, outline->points.count});
}

/* Counts the edges that a ray to the right crosses. */
bool qn_loop_contains(qn_loop loop, qn_vec2 point) {
    bool inside = false;
    for (int32_t i = 0; i < loop.count; i++) {
        qn_vec2 from = loop.points[i];
        qn_vec2 to = loop.points[(i + 1) % loop.count];
        if ((from.y > point.y) != (to.y > point.y)) {
            inside ^= point.x < qn_lerp(from.x, to.x, (point.y - from.y) / (to.y - from.y));
        }
    }
    return inside;
}

bool qn_outline_contains(const qn_outline *outline, qn_vec2 point) {
    bool inside = false;
    for (int32_t index = 0; index < outline->ends.count; index++) {
        inside ^= qn_loop_contains(qn_outline_loop(outline, index), point);
    }
    return inside;
}
