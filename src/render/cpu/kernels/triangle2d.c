/* Paints triangles with a colour at each corner, as frame.h defines them. */
#include "render/cpu/kernels/brush2d.h"
#include "render/cpu/kernels/ramp2d.h"
#include "render/cpu/wide_shuffle.h"

typedef struct {
    qn_vec2 from;
    float slope;
} side;

/* Both triangles at a side measure from its left end, so every pixel goes to just one of them. */
WIDE_INLINE side side_between(qn_vec2 left, qn_vec2 right) {
    return (side){left, (right.y - left.y) / qn_maxf(right.x - left.x, 1e-9F)};
}

WIDE_INLINE wint row_past_side(side line, wfloat centres) {
    const wfloat y = line.from.y + (centres - line.from.x) * line.slope;
    return row_past_line(wf_clamp(y, -1, QN_MAX_SIDE + 1), line.slope);
}

typedef struct {
    float left, middle, right; /* The corners' x. */
    side longest, before_middle, after_middle;
} outline;

WIDE_INLINE void put_in_order(qn_vec2 *left, qn_vec2 *right) {
    const qn_vec2 both[2] = {*left, *right};
    const bool swapped = right->x < left->x;
    *left = both[swapped];
    *right = both[!swapped];
}

WIDE_INLINE outline outline_of(qn_vec2 a, qn_vec2 b, qn_vec2 c) {
    put_in_order(&a, &b);
    put_in_order(&b, &c);
    put_in_order(&a, &b);
    return (outline){a.x, b.x, c.x, side_between(a, c), side_between(a, b), side_between(b, c)};
}

/* The colour at a point, in units of 1 / LEVEL_ONE, and how it changes from there. */
typedef struct {
    qn_vec2 origin;
    levels start, per_x, per_y;
} shading;

WIDE_INLINE shading shading_of(const qn_flat_triangle *triangle) {
    const qn_vec2 to_b = qn_v2_sub(triangle->corners[1], triangle->corners[0]);
    const qn_vec2 to_c = qn_v2_sub(triangle->corners[2], triangle->corners[0]);
    const float per_size = 1 / qn_v2_cross(to_b, to_c);
    const levels a = levels_of(triangle->colors[0]);
    const levels b = (levels_of(triangle->colors[1]) - a) * per_size;
    const levels c = (levels_of(triangle->colors[2]) - a) * per_size;
    return (shading){triangle->corners[0], a, b * to_c.y - c * to_b.y, c * to_b.x - b * to_c.x};
}

WIDE_INLINE ramp ramp_from(const shading *colors, wfloat x, wfloat y) {
    wfloat first[CHANNELS], step[CHANNELS];
#pragma GCC unroll 4
    for (int32_t i = 0; i < CHANNELS; i++) {
        const wfloat level = colors->start[i] + (x - colors->origin.x) * colors->per_x[i] +
                             (y - colors->origin.y) * colors->per_y[i];
        first[i] = wf_clamp(level, 0, UINT8_MAX * LEVEL_ONE);
        step[i] = wf(colors->per_y[i]);
    }
    return ramp_of(first, step);
}

/* Paints each column from its row `top` which is where `colors` starts, up to `end`. */
WIDE_INLINE void paint_strip(uint32_t *pixels, wint top, wint end, ramp colors) {
    const wint any = top < end;
    const int32_t first =
        -(int32_t)wf_greatest(wf_from_int(wi_select(any, -top, wi(-QN_BIN_SIDE))))[0];
    const int32_t last = (int32_t)wf_greatest(wf_from_int(end & any))[0];
    wint row = first - top;
    const wint rows = end - top;
    ramp_move(&colors, (wushort)ws_pair(row, row));
    for (int32_t y = first; y < last; y++, row += 1) {
        const wint source = ramp_next(&colors) & (row >= 0) & (row < rows);
        blend_into(pixels + y * PATCH_STRIDE, source, QN_BLEND_ALPHA);
    }
}

void qn_paint_triangle(const patch *given, const qn_flat_triangle *triangle) {
    const patch area = *given;
    const qn_vec2 *corners = triangle->corners;
    const outline shape = outline_of(corners[0], corners[1], corners[2]);
    const shading colors = shading_of(triangle);
    for (int32_t x = first_strip(&area); x < area.width; x += WIDE_LANES) {
        const wfloat centres = centres_from(area.x + x);
        const wint one = row_past_side(shape.longest, centres);
        const wint other =
            wi_select(centres < shape.middle, row_past_side(shape.before_middle, centres),
                      row_past_side(shape.after_middle, centres));
        const wint inside =
            lanes_inside(&area, x) & (centres >= shape.left) & (centres < shape.right);
        const wint top = wi_clamp(wi_min(one, other) - area.y, 0, area.height);
        const wint end = wi_clamp(wi_max(one, other) - area.y, 0, area.height) & inside;
        if (wi_any(top < end)) {
            paint_strip(area.pixels + x, top, end,
                        ramp_from(&colors, centres, wf_from_int(top + area.y) + 0.5F));
        }
    }
}
