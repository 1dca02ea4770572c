/* Fits a shape to a polygon: tries its bounds and a cut along each edge, and measures the area by
 * which each differs from it. */
#include "core/extents.h"
#include "world/shape_code.h"

#include <quoin/box.h>

enum {
    MOST_CUTS = 64, /* A polygon with more edges has only some of them tried. */
    CLIP_LINES = 5,
    MOST_CORNERS = 3 << CLIP_LINES, /* Of a clipped triangle, whatever rounding does. */
};

static const float ROUNDING = 1.0F / 4096; /* Of a cell's area. */

typedef struct {
    const qn_vec2 *corners;
    int32_t count;
    float area; /* Within the cell. */
} polygon;

typedef struct {
    qn_vec2 corners[MOST_CORNERS];
    int32_t count;
} convex;

/* Keeps the part where dot(normal, point) <= offset. */
static convex clip(const convex *whole, qn_vec2 normal, float offset) {
    convex kept = {0};
    for (int32_t i = 0; i < whole->count; i++) {
        qn_vec2 from = whole->corners[i];
        qn_vec2 to = whole->corners[(i + 1) % whole->count];
        float before = qn_v2_dot(normal, from) - offset;
        float after = qn_v2_dot(normal, to) - offset;
        if (before <= 0) {
            kept.corners[kept.count++] = from;
        }
        if ((before <= 0) != (after <= 0)) {
            kept.corners[kept.count++] = qn_v2_lerp(from, to, before / (before - after));
        }
    }
    return kept;
}

/* Signed by the way that the corners run. */
static float area_within(convex piece, const qn_cell_shape *shape) {
    piece = clip(&piece, qn_v2(-1, 0), -shape->box.min.x);
    piece = clip(&piece, qn_v2(0, -1), -shape->box.min.y);
    piece = clip(&piece, qn_v2(1, 0), shape->box.max.x);
    piece = clip(&piece, qn_v2(0, 1), shape->box.max.y);
    piece = clip(&piece, qn_v3_xy(shape->normal), shape->offset);
    float twice = 0;
    for (int32_t i = 0; i < piece.count; i++) {
        twice += qn_v2_cross(piece.corners[i], piece.corners[(i + 1) % piece.count]);
    }
    return twice / 2;
}

/* By a fan of signed triangles, which is right for a concave polygon too. */
static float shared_area(const qn_vec2 *corners, int32_t count, const qn_cell_shape *shape) {
    float area = 0;
    for (int32_t i = 2; i < count; i++) {
        area += area_within((convex){{corners[0], corners[i - 1], corners[i]}, 3}, shape);
    }
    return fabsf(area);
}

static void consider(qn_shape_fit *best, const polygon *target, int32_t value) {
    static const qn_vec2 CELL[] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    qn_cell_shape shape = qn_shape_decode(value);
    float area = shared_area(CELL, QN_COUNT(CELL), &shape);
    float error = target->area + area - 2 * shared_area(target->corners, target->count, &shape);
    if (area > 0 && error < best->error - ROUNDING / 4) {
        *best = (qn_shape_fit){value, qn_maxf(error, 0), error <= ROUNDING};
    }
}

/* Narrows `span`, along a line that starts at `start` and moves by `pace`, to within 0 and 1. */
static qn_vec2 span_in_cell(qn_vec2 span, float start, float pace) {
    if (pace == 0) {
        return start > 0 && start < 1 ? span : qn_v2(0, 0);
    }
    float at_zero = -start / pace;
    float at_one = (1 - start) / pace;
    return qn_v2(qn_maxf(span.x, qn_minf(at_zero, at_one)),
                 qn_minf(span.y, qn_maxf(at_zero, at_one)));
}

static void consider_cuts(qn_shape_fit *best, const polygon *target, qn_vec2 from, qn_vec2 to) {
    qn_vec2 span = span_in_cell(qn_v2(-INFINITY, INFINITY), from.x, to.x - from.x);
    span = span_in_cell(span, from.y, to.y - from.y);
    if (span.x < span.y && isfinite(span.y - span.x)) {
        qn_vec2 enters = qn_v2_lerp(from, to, span.x);
        qn_vec2 leaves = qn_v2_lerp(from, to, span.y);
        consider(best, target, qn_shape_code_cut(enters, leaves));
        consider(best, target, qn_shape_code_cut(leaves, enters));
    }
}

qn_shape_fit qn_cell_shape_fit(const qn_vec2 *corners, int32_t count) {
    const qn_cell_shape whole = qn_shape_decode(0);
    const polygon target = {corners, count, shared_area(corners, count, &whole)};
    qn_shape_fit best = {.error = 2};
    qn_box bounds = qn_box_empty();
    for (int32_t i = 0; i < count; i++) {
        qn_vec3 corner = qn_v3(corners[i].x, corners[i].y, 0);
        if (!qn_v3_is_finite(corner)) {
            return (qn_shape_fit){.error = 1};
        }
        bounds = qn_box_include(bounds, corner);
    }
    consider(&best, &target, 0);
    consider(&best, &target, qn_shape_code_rect(qn_v3_xy(bounds.min), qn_v3_xy(bounds.max)));
    consider(&best, &target, qn_shape_code_band(false, bounds.min.x, bounds.max.x));
    consider(&best, &target, qn_shape_code_band(true, bounds.min.y, bounds.max.y));
    for (int32_t i = 0; i < count; i += 1 + count / MOST_CUTS) {
        consider_cuts(&best, &target, corners[i], corners[(i + 1) % count]);
    }
    return best;
}
