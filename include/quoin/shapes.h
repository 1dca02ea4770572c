/* quoin/shapes.h: rectangles, circles, lines, polygons and curves. Edges are antialiased, except on
 * a virtual screen that is being drawn at its own low resolution, where they are hard. */
#ifndef QUOIN_SHAPES_H
#define QUOIN_SHAPES_H

#include <quoin/canvas.h>

QN_BEGIN_DECLS

typedef enum { QN_GRADIENT_NONE, QN_GRADIENT_DOWN, QN_GRADIENT_RIGHT } qn_gradient_axis;

/* How a box is drawn. Lengths are in units of the current space. */
typedef struct {
    qn_color color;
    qn_color end_color; /* Where the gradient ends. */
    qn_gradient_axis gradient;
    float radius;   /* Of the corners. */
    float stroke;   /* If above zero, only a band this wide inside the edge is drawn. */
    float blur;     /* Width of a soft edge, for shadows and glows. */
    float rotation; /* Radians, clockwise about the centre. */
    qn_blend blend;
} qn_box_style;

/* The general form of the rectangles and circles below. Unless it is rotated or blurred, a box
 * is snapped to whole pixels. */
void qn_draw_box(qn_canvas *canvas, qn_rect rect, const qn_box_style *style);

void qn_draw_rect(qn_canvas *canvas, qn_rect rect, qn_color color);
void qn_draw_rect_outline(qn_canvas *canvas, qn_rect rect, float width, qn_color color);
void qn_draw_round_rect(qn_canvas *canvas, qn_rect rect, float radius, qn_color color);
/* A rectangle that goes from `top` to `bottom`. */
void qn_draw_gradient(qn_canvas *canvas, qn_rect rect, qn_color top, qn_color bottom);
void qn_draw_circle(qn_canvas *canvas, qn_vec2 centre, float radius, qn_color color);
void qn_draw_ring(qn_canvas *canvas, qn_vec2 centre, float radius, float width, qn_color color);

/* A line with round ends. */
void qn_draw_line(qn_canvas *canvas, qn_vec2 from, qn_vec2 to, float width, qn_color color);
/* Lines through `count` points, and back to the first if `closed`. */
void qn_draw_polyline(qn_canvas *canvas, const qn_vec2 *points, int32_t count, bool closed,
                      float width, qn_color color);
/* Fills a polygon, convex or not, by the rule of qn_draw_region. */
void qn_draw_polygon(qn_canvas *canvas, const qn_vec2 *points, int32_t count, qn_color color);
/* A triangle with a colour at each corner. Its edges are hard, so that triangles join. */
void qn_draw_triangle(qn_canvas *canvas, const qn_vec2 corners[3], const qn_color colors[3]);

typedef enum {
    QN_CURVE_STRAIGHT,  /* A line from each point to the next. */
    QN_CURVE_SMOOTH,    /* Through every point, with no corners: a Catmull-Rom spline. */
    QN_CURVE_QUADRATIC, /* Bezier curves: a start, then a control point and an end for each. */
    QN_CURVE_CUBIC,     /* The same with two control points for each, as in SVG and fonts. */
} qn_curve_kind;

/* The points are read only during the call that is given them. */
typedef struct {
    const qn_vec2 *points;
    int32_t count;
    qn_curve_kind kind;
    bool closed; /* It goes on back to its first point: in a line, unless it is smooth. */
} qn_curve;

/* Draws along a curve, with round ends and joints. It is no darker where it crosses itself. */
void qn_draw_curve(qn_canvas *canvas, qn_curve curve, float width, qn_color color);
/* Fills the first of `count` loops, less the others, which are its holes. All are taken as closed,
 * and may run either way. Where loops cross or nest, what is inside an odd number is filled. */
void qn_draw_region(qn_canvas *canvas, const qn_curve *loops, int32_t count, qn_color color);

QN_END_DECLS
#endif
