/* Polygons, polylines and curves, which are all lists of points to a renderer. */
#include <quoin/shapes.h>

#include "core/misuse.h"
#include "render/canvas/nib.h"

enum { MOST_STEPS = 512 }; /* For one piece of a curve. */

static const float most_straying = 0.1F; /* Pixels, of a curve's sides from the curve. */
static const float farthest = 1 << 22;   /* Pixels. Floats still hold halves there. */

static bool is_valid(const char *call, const qn_curve *curve) {
    if (curve->count > 0 && !qn_expect_given(call, "array of points", curve->points)) {
        return false;
    }
    if (curve->count < 0) {
        return qn_misuse(call, "the number of points is %d", (int)curve->count);
    }
    if ((uint32_t)curve->kind > QN_CURVE_CUBIC) {
        return qn_misuse(call, "%d is not a qn_curve_kind", (int)curve->kind);
    }
    const int32_t step = curve->kind == QN_CURVE_CUBIC ? 3 : 2;
    if (curve->kind >= QN_CURVE_QUADRATIC && curve->count > 0 && curve->count % step != 1) {
        return qn_misuse(call, "a %s curve needs %d, %d, %d... points, and has %d",
                         step == 3 ? "cubic" : "quadratic", step + 1, 2 * step + 1, 3 * step + 1,
                         (int)curve->count);
    }
    return true;
}

/* A figure whose points are being added to the frame. */
typedef struct {
    qn_canvas *canvas;
    qn_figure2d figure;
    qn_mapping to_pass;
    float check; /* Zero, until a point is not finite. */
} tracer;

static tracer begin_figure(qn_canvas *canvas, float radius, qn_color color) {
    const qn_pen *pen = &canvas->pen;
    const qn_figure2d figure = {.first_point = canvas->frame.points.count,
                                .radius = radius,
                                .softness = qn_pen_softness(pen),
                                .color = color};
    return (tracer){canvas, figure, {qn_pen_scale(pen), qn_pen_point(pen, qn_v2(0, 0))}};
}

QN_HOT_INLINE qn_vec2 place(tracer *trace, qn_vec2 point) {
    point = qn_map_point(trace->to_pass, point);
    trace->check += point.x * 0 + point.y * 0;
    return qn_v2(qn_clampf(point.x, -farthest, farthest), qn_clampf(point.y, -farthest, farthest));
}

/* Returns the first of `count` more points. */
QN_HOT_INLINE qn_vec2 *add_points(tracer *trace, int32_t count) {
    qn_frame *frame = &trace->canvas->frame;
    QN_RESERVE(frame->points, frame->points.count + count);
    frame->points.count += count;
    return frame->points.items + frame->points.count - count;
}

/* Adds all of a cubic curve but its start. n sides stray from it by at most an eighth of its
 * greatest second derivative over n squared. */
static void trace_cubic(tracer *trace, qn_vec2 a, qn_vec2 b, qn_vec2 c, qn_vec2 d) {
    const qn_vec2 speed = qn_v2_scale(qn_v2_sub(b, a), 3);
    const qn_vec2 bend = qn_v2_scale(qn_v2_add(qn_v2_sub(a, b), qn_v2_sub(c, b)), 3);
    const qn_vec2 end_bend = qn_v2_scale(qn_v2_add(qn_v2_sub(b, c), qn_v2_sub(d, c)), 3);
    const qn_vec2 twist = qn_v2_scale(qn_v2_sub(end_bend, bend), 1.0F / 3);
    const float sharpest = 2 * sqrtf(qn_maxf(qn_v2_dot(bend, bend), qn_v2_dot(end_bend, end_bend)));
    const int32_t steps = 1 + (int32_t)qn_minf(sqrtf(sharpest / (8 * most_straying)), MOST_STEPS);
    const float step = 1 / (float)steps;
    qn_vec2 *points = add_points(trace, steps);
    for (int32_t i = 1; i < steps; i++) {
        const float t = (float)i * step;
        points[i - 1] = qn_v2(a.x + t * (speed.x + t * (bend.x + t * twist.x)),
                              a.y + t * (speed.y + t * (bend.y + t * twist.y)));
    }
    points[steps - 1] = d;
}

static void trace_beziers(tracer *trace, const qn_curve *curve) {
    const int32_t step = curve->kind == QN_CURVE_CUBIC ? 3 : 2;
    const float pull = curve->kind == QN_CURVE_CUBIC ? 1 : 2.0F / 3;
    for (int32_t i = 0; i + step < curve->count; i += step) {
        const qn_vec2 from = place(trace, curve->points[i]);
        const qn_vec2 to = place(trace, curve->points[i + step]);
        trace_cubic(trace, from, qn_v2_lerp(from, place(trace, curve->points[i + 1]), pull),
                    qn_v2_lerp(to, place(trace, curve->points[i + step - 1]), pull), to);
    }
}

/* At each point, a Catmull-Rom spline heads from the point before to the point after. */
static void trace_smooth(tracer *trace, const qn_curve *curve) {
    const int32_t count = curve->count;
    for (int32_t i = 0; i < (curve->closed ? count : count - 1); i++) {
        qn_vec2 at[4];
        for (int32_t k = 0; k < 4; k++) {
            const int32_t index = i + k - 1;
            at[k] = place(trace, curve->points[curve->closed ? (index + count) % count
                                                             : qn_clamp(index, 0, count - 1)]);
        }
        trace_cubic(trace, at[1], qn_v2_add(at[1], qn_v2_scale(qn_v2_sub(at[2], at[0]), 1.0F / 6)),
                    qn_v2_add(at[2], qn_v2_scale(qn_v2_sub(at[1], at[3]), 1.0F / 6)), at[2]);
    }
}

/* `curve` has a point at least. */
QN_HOT_INLINE void trace_curve(tracer *trace, const qn_curve *curve) {
    const int32_t straight = curve->kind == QN_CURVE_STRAIGHT ? curve->count : 1;
    qn_vec2 *points = add_points(trace, straight);
    for (int32_t i = 0; i < straight; i++) {
        points[i] = place(trace, curve->points[i]);
    }
    const qn_vec2 start = points[0];
    if (curve->kind == QN_CURVE_SMOOTH) {
        trace_smooth(trace, curve);
    } else if (curve->kind != QN_CURVE_STRAIGHT) {
        trace_beziers(trace, curve);
    }
    if (curve->closed) {
        *add_points(trace, 1) = start;
    }
}

/* Keeps the figure if it can be seen. */
QN_HOT_INLINE void finish_figure(const char *call, const tracer *trace) {
    qn_canvas *canvas = trace->canvas;
    qn_frame *frame = &canvas->frame;
    qn_figure2d figure = trace->figure;
    figure.point_count = frame->points.count - figure.first_point;
    qn_vec2 low = {farthest, farthest};
    qn_vec2 high = {-farthest, -farthest};
    for (int32_t i = figure.first_point; i < frame->points.count; i++) {
        const qn_vec2 at = frame->points.items[i]; /* A break fails each comparison. */
        low = qn_v2(at.x < low.x ? at.x : low.x, at.y < low.y ? at.y : low.y);
        high = qn_v2(at.x > high.x ? at.x : high.x, at.y > high.y ? at.y : high.y);
    }
    const float reach = qn_figure_reach(&figure);
    figure.bounds = (qn_rect){low.x - reach, low.y - reach, high.x - low.x + 2 * reach,
                              high.y - low.y + 2 * reach};
    const bool finite = trace->check == 0 || qn_misuse(call, "a point is infinite or not a number");
    if (finite && figure.point_count > 1 && figure.color.a != 0 &&
        qn_pen_sees(&canvas->pen, figure.bounds)) {
        qn_canvas_count_item(canvas, QN_BATCH_FIGURES, NULL, QN_BLEND_ALPHA);
        *QN_PUSH(frame->figures) = figure;
    } else {
        frame->points.count = figure.first_point;
    }
}

static void stroke(const char *call, qn_canvas *canvas, const qn_curve *curve, float width,
                   qn_color color) {
    if (!is_valid(call, curve) || !(width > 0) || curve->count < 2) {
        return;
    }
    const qn_nib nib = qn_nib_of(&canvas->pen, width, color);
    tracer trace = begin_figure(canvas, qn_minf(nib.pixels / 2, farthest), nib.color);
    trace_curve(&trace, curve);
    if (canvas->pen.hard_edges && curve->kind == QN_CURVE_STRAIGHT) {
        for (int32_t i = trace.figure.first_point; i < canvas->frame.points.count; i++) {
            canvas->frame.points.items[i] = qn_nib_snap(nib, canvas->frame.points.items[i]);
        }
    }
    finish_figure(call, &trace);
}

/* Makes the last points, from `first` on, run clockwise or the other way. */
static void orient(qn_frame *frame, int32_t first, bool clockwise) {
    qn_vec2 *points = frame->points.items;
    float area = 0;
    for (int32_t i = first + 2; i < frame->points.count; i++) {
        area += qn_v2_cross(qn_v2_sub(points[i - 1], points[first]),
                            qn_v2_sub(points[i], points[first]));
    }
    for (int32_t i = first, k = frame->points.count - 1; (area > 0) != clockwise && i < k;
         i++, k--) {
        const qn_vec2 kept = points[i];
        points[i] = points[k];
        points[k] = kept;
    }
}

static void fill(const char *call, qn_canvas *canvas, const qn_curve *loops, int32_t count,
                 qn_color color) {
    for (int32_t i = 0; i < count; i++) {
        if (!is_valid(call, &loops[i])) {
            return;
        }
    }
    tracer trace = begin_figure(canvas, 0, color);
    for (int32_t i = 0; i < count; i++) {
        if (loops[i].count < 3) {
            continue;
        }
        if (i > 0) {
            *add_points(&trace, 1) = qn_v2(NAN, NAN);
        }
        const int32_t first = canvas->frame.points.count;
        trace_curve(&trace, &(qn_curve){loops[i].points, loops[i].count, loops[i].kind, true});
        if (count > 1) { /* So that a wall thinner than a pixel is as faint as it should be. */
            orient(&canvas->frame, first, i == 0);
        }
    }
    finish_figure(call, &trace);
}

void qn_draw_curve(qn_canvas *canvas, qn_curve curve, float width, qn_color color) {
    stroke(__func__, canvas, &curve, width, color);
}

void qn_draw_polyline(qn_canvas *canvas, const qn_vec2 *points, int32_t count, bool closed,
                      float width, qn_color color) {
    stroke(__func__, canvas, &(qn_curve){points, count, .closed = closed}, width, color);
}

void qn_draw_region(qn_canvas *canvas, const qn_curve *loops, int32_t count, qn_color color) {
    if (QN_EXPECT(count >= 0, "the number of loops is %d", (int)count) &&
        (count == 0 || qn_expect_given(__func__, "array of loops", loops))) {
        fill(__func__, canvas, loops, count, color);
    }
}

void qn_draw_polygon(qn_canvas *canvas, const qn_vec2 *points, int32_t count, qn_color color) {
    fill(__func__, canvas, &(qn_curve){points, count}, 1, color);
}
