/* Paints fills, rounded boxes and triangles, as frame.h defines them. */
#include "render/cpu/kernels/paint2d.h"

void qn_paint_fill(const patch *given, qn_color color) {
    const patch area = *given;
    const qn_blend blend = area.run->batch.blend;
    const ink with = {.blend = blend, .keyed = color.a == UINT8_MAX && blend == QN_BLEND_ALPHA};
    for (int32_t x = 0; x < area.width; x += WIDE_LANES) {
        wint source = lanes_inside(&area, x) & (int32_t)qn_premultiply(color);
        for (int32_t y = 0; y < area.height; y++) {
            put_texels(area.pixels + y * PATCH_STRIDE + x, source, &with);
        }
    }
}

/* Each of a colour's premultiplied channels, from the lowest byte up. */
typedef struct {
    float of[4];
} levels;

WIDE_INLINE levels levels_of(qn_color color) {
    float opacity = (float)color.a / UINT8_MAX;
    return (levels){{(float)color.b * opacity, (float)color.g * opacity, (float)color.r * opacity,
                     (float)color.a}};
}

WIDE_INLINE wint pack_level(wfloat level, int32_t channel) {
    return (wint)((wuint)wf_round(level) << (8 * channel));
}

WIDE_INLINE wfloat square_root(wfloat value) {
#ifdef X86
    return X86(sqrt_ps)(value);
#else
    return value * wf_rsqrt(wf_max(value, wf(1e-12F)));
#endif
}

/* From the box's outer edge, below zero inside. */
WIDE_INLINE wfloat box_distance(const qn_round_box *box, wfloat along, wfloat across) {
    wfloat x = wf_abs(along) + (box->radius - box->half_size.x);
    wfloat y = wf_abs(across) + (box->radius - box->half_size.y);
    wfloat out_x = wf_max(x, wf(0));
    wfloat out_y = wf_max(y, wf(0));
    return square_root(out_x * out_x + out_y * out_y) + wf_min(wf_max(x, y), wf(0)) - box->radius;
}

/* How deep inside the box the shallowest pixel of the patch is. A box is convex, so that pixel is
 * a corner. */
WIDE_INLINE float least_depth(const patch *area, const qn_round_box *box) {
    wint right = -(wi_lanes() & 1) & (area->width - 1);
    wint down = -(wi_lanes() >> 1 & 1) & (area->height - 1);
    wfloat dx = wf_from_int(right + area->x) + (0.5F - box->centre.x);
    wfloat dy = wf_from_int(down + area->y) + (0.5F - box->centre.y);
    wfloat distance =
        box_distance(box, dx * box->axis.x + dy * box->axis.y, dy * box->axis.x - dx * box->axis.y);
    return -qn_maxf(qn_maxf(distance[0], distance[1]), qn_maxf(distance[2], distance[3]));
}

WIDE_INLINE wint gradient_at(const levels *from, const levels *to, wfloat part, wfloat coverage) {
    wint pixels = {0};
#pragma GCC unroll 4
    for (int32_t i = 0; i < 4; i++) {
        pixels |= pack_level((from->of[i] + part * (to->of[i] - from->of[i])) * coverage, i);
    }
    return pixels;
}

WIDE_INLINE wfloat box_coverage(const qn_round_box *box, wfloat along, wfloat across) {
    wfloat distance = box_distance(box, along, across);
    if (box->stroke > 0) {
        distance = wf_abs(distance + box->stroke / 2) - box->stroke / 2;
    }
    return wf_clamp(0.5F - distance * (1 / box->softness), 0, 1);
}

void qn_paint_box(const patch *given, const qn_round_box *shape) {
    const patch area = *given;
    const qn_round_box box = *shape;
    const bool flat = box.gradient.x == 0 && box.gradient.y == 0;
    const bool inner = least_depth(&area, &box) >= box.stroke + box.softness / 2;
    if (inner && box.stroke > 0) {
        return;
    }
    if (inner && flat) {
        qn_paint_fill(&area, box.color);
        return;
    }
    const levels from = levels_of(box.color);
    const levels to = levels_of(box.end_color);
    const wint color = wi((int32_t)qn_premultiply(box.color));
    const qn_blend blend = area.run->batch.blend;
    for (int32_t x = 0; x < area.width; x += WIDE_LANES) {
        wfloat dx = centres_from(area.x + x) - box.centre.x;
        wint inside = lanes_inside(&area, x);
        for (int32_t y = 0; y < area.height; y++) {
            float dy = (float)(area.y + y) + 0.5F - box.centre.y;
            wfloat along = dx * box.axis.x + dy * box.axis.y;
            wfloat across = dy * box.axis.x - dx * box.axis.y;
            wfloat coverage = inner ? wf(1) : box_coverage(&box, along, across);
            wint source;
            if (flat) {
                wushort amount = both_halves(wf_round(coverage * UINT8_MAX));
                source = modulate(color, (channels){amount, amount});
            } else {
                wfloat part = 0.5F + along * box.gradient.x + across * box.gradient.y;
                source = gradient_at(&from, &to, wf_clamp(part, 0, 1), coverage);
            }
            blend_into(area.pixels + y * PATCH_STRIDE + x, source & inside, blend);
        }
    }
}

/* A side of a triangle. Its value is above zero on the triangle's side. */
typedef struct {
    qn_vec2 origin, slope;
    int32_t owns_ties; /* A mask. */
} edge;

/* Both triangles at an edge measure from the same end, so their values are exact opposites and
 * every pixel goes to just one of them. */
WIDE_INLINE edge edge_between(qn_vec2 from, qn_vec2 to, float winding) {
    bool in_order = from.y < to.y || (from.y == to.y && from.x < to.x);
    qn_vec2 slope = {(from.y - to.y) * winding, (to.x - from.x) * winding};
    bool owns_ties = slope.x > 0 || (slope.x == 0 && slope.y > 0);
    return (edge){in_order ? from : to, slope, owns_ties ? -1 : 0};
}

WIDE_INLINE wint mix_corners(const levels corners[3], const wfloat values[3]) {
    wfloat share = 1 / (values[0] + values[1] + values[2]);
    wint pixels = {0};
#pragma GCC unroll 4
    for (int32_t i = 0; i < 4; i++) {
        wfloat level = values[0] * corners[0].of[i] + values[1] * corners[1].of[i] +
                       values[2] * corners[2].of[i];
        pixels |= pack_level(level * share, i);
    }
    return pixels;
}

void qn_paint_triangle(const patch *given, const qn_flat_triangle *triangle) {
    const patch area = *given;
    const qn_vec2 *at = triangle->corners;
    const qn_color *colors = triangle->colors;
    float winding = qn_v2_cross(qn_v2_sub(at[1], at[0]), qn_v2_sub(at[2], at[0])) > 0 ? 1 : -1;
    edge edges[3];
    levels corners[3];
    for (int32_t i = 0; i < 3; i++) {
        edges[i] = edge_between(at[(i + 1) % 3], at[(i + 2) % 3], winding);
        corners[i] = levels_of(colors[i]);
    }
    const bool flat = memcmp(colors, colors + 1, 2 * sizeof *colors) == 0;
    const wint color = wi((int32_t)qn_premultiply(colors[0]));
    for (int32_t x = 0; x < area.width; x += WIDE_LANES) {
        wfloat centres = centres_from(area.x + x);
        for (int32_t y = 0; y < area.height; y++) {
            float centre_y = (float)(area.y + y) + 0.5F;
            wint inside = lanes_inside(&area, x);
            wfloat values[3];
#pragma GCC unroll 3
            for (int32_t i = 0; i < 3; i++) {
                const edge *side = &edges[i];
                values[i] = (centres - side->origin.x) * side->slope.x +
                            (centre_y - side->origin.y) * side->slope.y;
                inside &= (values[i] > 0) | ((values[i] == 0) & side->owns_ties);
            }
            if (wi_any(inside)) {
                wint source = flat ? color : mix_corners(corners, values);
                blend_into(area.pixels + y * PATCH_STRIDE + x, source & inside, QN_BLEND_ALPHA);
            }
        }
    }
}
