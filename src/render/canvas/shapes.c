/* Rectangles, circles and lines, which are all rounded boxes to a renderer, and triangles. */
#include <quoin/shapes.h>

#include "render/canvas/nib.h"

/* Makes a plain box over `area`, in the pixels of the pass. It is written where it will stay,
 * which is quicker than copying it there, and is in the frame once it is kept. */
QN_HOT_INLINE qn_round_box *begin_box(qn_canvas *canvas, qn_rect area, qn_color color) {
    qn_frame *frame = &canvas->frame;
    QN_RESERVE(frame->boxes, frame->boxes.count + 1);
    qn_round_box *box = qn_item_to_write(&frame->boxes.items[frame->boxes.count]);
    const qn_vec2 half = {area.w / 2, area.h / 2};
    *box = (qn_round_box){.centre = {area.x + half.x, area.y + half.y},
                          .half_size = half,
                          .axis = {1, 0},
                          .softness = 1,
                          .color = color,
                          .end_color = color};
    return box;
}

QN_HOT_INLINE void keep_if_seen(qn_canvas *canvas, const qn_round_box *box, qn_blend blend) {
    qn_vec2 reach = qn_round_box_reach(box);
    qn_rect area = {box->centre.x - reach.x, box->centre.y - reach.y, 2 * reach.x, 2 * reach.y};
    if (box->half_size.x > 0 && box->half_size.y > 0 && (box->color.a | box->end_color.a) != 0 &&
        qn_pen_sees(&canvas->pen, area)) {
        qn_canvas_count_item(canvas, QN_BATCH_BOXES, NULL, blend);
        canvas->frame.boxes.count++;
    }
}

static void draw_box(qn_canvas *canvas, qn_rect rect, const qn_box_style *style, bool snaps) {
    const qn_pen *pen = &canvas->pen;
    float scale = qn_pen_scale(pen);
    qn_vec2 corner = qn_pen_point(pen, qn_v2(rect.x, rect.y));
    qn_rect area = {corner.x, corner.y, rect.w * scale, rect.h * scale};
    qn_round_box *box = begin_box(canvas, snaps ? qn_pen_snap_rect(pen, rect) : area, style->color);
    box->radius = qn_clampf(style->radius * scale, 0, qn_minf(box->half_size.x, box->half_size.y));
    box->softness = qn_maxf(style->blur * scale, qn_pen_softness(pen));
    if (style->stroke > 0) {
        box->stroke = snaps ? qn_pen_snap_width(pen, style->stroke) : style->stroke * scale;
    }
    if (style->rotation != 0) {
        box->axis = qn_v2_from_angle(style->rotation);
    }
    if (style->gradient != QN_GRADIENT_NONE) {
        box->end_color = style->end_color;
        box->gradient = style->gradient == QN_GRADIENT_DOWN ? qn_v2(0, 0.5F / box->half_size.y)
                                                            : qn_v2(0.5F / box->half_size.x, 0);
    }
    keep_if_seen(canvas, box, style->blend);
}

void qn_draw_box(qn_canvas *canvas, qn_rect rect, const qn_box_style *style) {
    draw_box(canvas, rect, style, style->rotation == 0 && style->blur <= 0);
}

void qn_draw_rect(qn_canvas *canvas, qn_rect rect, qn_color color) {
    keep_if_seen(canvas, begin_box(canvas, qn_pen_snap_rect(&canvas->pen, rect), color),
                 QN_BLEND_ALPHA);
}

void qn_draw_rect_outline(qn_canvas *canvas, qn_rect rect, float width, qn_color color) {
    if (width > 0) {
        qn_draw_box(canvas, rect, &(qn_box_style){.color = color, .stroke = width});
    }
}

void qn_draw_round_rect(qn_canvas *canvas, qn_rect rect, float radius, qn_color color) {
    qn_draw_box(canvas, rect, &(qn_box_style){.color = color, .radius = radius});
}

void qn_draw_gradient(qn_canvas *canvas, qn_rect rect, qn_color top, qn_color bottom) {
    qn_draw_box(canvas, rect,
                &(qn_box_style){.color = top, .end_color = bottom, .gradient = QN_GRADIENT_DOWN});
}

/* Only pixel art snaps its circles, so that they keep their shape as they move. */
static void draw_round(qn_canvas *canvas, qn_vec2 centre, qn_box_style style) {
    float radius = style.radius;
    qn_rect square = {centre.x - radius, centre.y - radius, 2 * radius, 2 * radius};
    draw_box(canvas, square, &style, canvas->pen.hard_edges);
}

void qn_draw_circle(qn_canvas *canvas, qn_vec2 centre, float radius, qn_color color) {
    draw_round(canvas, centre, (qn_box_style){.color = color, .radius = radius});
}

void qn_draw_ring(qn_canvas *canvas, qn_vec2 centre, float radius, float width, qn_color color) {
    if (width > 0) {
        draw_round(canvas, centre,
                   (qn_box_style){.color = color, .radius = radius, .stroke = width});
    }
}

void qn_draw_line(qn_canvas *canvas, qn_vec2 from, qn_vec2 to, float width, qn_color color) {
    if (!(width > 0)) {
        return;
    }
    const qn_pen *pen = &canvas->pen;
    const qn_nib nib = qn_nib_of(pen, width, color);
    from = qn_pen_point(pen, from);
    to = qn_pen_point(pen, to);
    if (pen->hard_edges) {
        from = qn_nib_snap(nib, from);
        to = qn_nib_snap(nib, to);
    }
    const float length = qn_v2_distance(from, to);
    qn_round_box *box =
        begin_box(canvas, (qn_rect){0, 0, length + nib.pixels, nib.pixels}, nib.color);
    box->centre = qn_v2_lerp(from, to, 0.5F);
    if (length > 0) {
        box->axis = qn_v2((to.x - from.x) / length, (to.y - from.y) / length);
    }
    box->radius = nib.pixels / 2;
    box->softness = qn_pen_softness(pen);
    keep_if_seen(canvas, box, QN_BLEND_ALPHA);
}

void qn_draw_triangle(qn_canvas *canvas, const qn_vec2 corners[3], const qn_color colors[3]) {
    const qn_pen *pen = &canvas->pen;
    const qn_flat_triangle triangle = {{qn_pen_point(pen, corners[0]),
                                        qn_pen_point(pen, corners[1]),
                                        qn_pen_point(pen, corners[2])},
                                       {colors[0], colors[1], colors[2]}};
    const qn_vec2 *at = triangle.corners;
    const float size = qn_v2_cross(qn_v2_sub(at[1], at[0]), qn_v2_sub(at[2], at[0]));
    if (size != 0 && isfinite(size) && qn_pen_sees(pen, qn_flat_triangle_bounds(&triangle))) {
        qn_canvas_count_item(canvas, QN_BATCH_TRIANGLES, NULL, QN_BLEND_ALPHA);
        *QN_PUSH(canvas->frame.triangles) = triangle;
    }
}

void qn_canvas_clear(qn_canvas *canvas, qn_color color) {
    keep_if_seen(canvas, begin_box(canvas, canvas->pen.seen, color), QN_BLEND_ALPHA);
}

void qn_canvas_fade(qn_canvas *canvas, qn_color color, float amount) {
    if (!(amount > 0)) {
        return;
    }
    qn_output space = *canvas->output;
    qn_canvas_use_pixels(canvas);
    qn_canvas_clear(canvas, qn_color_fade(color, qn_minf(amount, 1)));
    space.touched = canvas->output->touched;
    *canvas->output = space;
    qn_canvas_update_pen(canvas);
}
