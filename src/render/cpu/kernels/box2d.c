/* Paints fills and rounded boxes, as frame.h defines them. In each strip, only the rows at a box's
 * top and bottom are worked out one by one. Those between are all alike. */
#include "render/cpu/kernels/brush2d.h"
#include "render/cpu/kernels/ramp2d.h"

WIDE_INLINE void blend_whole_rows(uint32_t *pixels, int32_t count, wint source) {
    const wshort kept = share_kept_by(source);
    for (; count > 0; count--, pixels += PATCH_STRIDE) {
#pragma GCC unroll 16
        for (int32_t x = 0; x < QN_BIN_SIDE; x += WIDE_LANES) {
            blend_evenly(pixels + x, source, kept);
        }
    }
}

void qn_paint_fill(const patch *given, qn_color color) {
    const patch area = *given;
    const int32_t source = (int32_t)qn_premultiply(color);
    if (area.width == QN_BIN_SIDE && color.a < UINT8_MAX) {
        blend_whole_rows(area.pixels, area.height, wi(source));
        return;
    }
    for (int32_t x = first_strip(&area); x < area.width; x += WIDE_LANES) {
        const wint inside = lanes_inside(&area, x);
        if (color.a < UINT8_MAX) {
            blend_rows(area.pixels + x, area.height, source & inside,
                       share_kept_by(source & inside));
            continue;
        }
        for (int32_t y = 0; y < area.height; y++) {
            store_opaque(area.pixels + y * PATCH_STRIDE + x, source & inside);
        }
    }
}

/* Heights from the box's centre, for a strip in each lane. It is empty if `to` is less. */
typedef struct {
    wfloat from, to;
} extent;

typedef struct {
    extent painted, alike;
} strip_extents;

/* From this far inside its edge, a box's coverage no longer changes. */
WIDE_INLINE float settled_depth(const qn_round_box *box) {
    return box->stroke + box->softness / 2;
}

/* Half the height, at `aside` from its centre, of an upright box that has grown on every side. */
WIDE_INLINE wfloat half_height(const qn_round_box *box, float growth, wfloat aside) {
    const float radius = qn_maxf(box->radius + growth, 0);
    const float half_width = box->half_size.x + growth;
    const wfloat in_corner = wf_max(aside - (half_width - radius), wf(0));
    const wfloat arc = square_root(wf_max(radius * radius - in_corner * in_corner, wf(0)));
    return wf_select(aside <= half_width, arc + (box->half_size.y + growth - radius), wf(-1));
}

/* The strips run from `left` to `right` of the box's centre. */
WIDE_INLINE strip_extents upright_extents(const qn_round_box *box, wfloat left, wfloat right) {
    const float depth = settled_depth(box);
    const wfloat outer = half_height(box, box->softness / 2, wf_max(left, -right));
    const wfloat inner = half_height(box, -depth, wf_max(-left, right));
    const wfloat alike = wf_max(inner, wf(box->half_size.y - qn_maxf(box->radius, depth)));
    return (strip_extents){{-outer, outer}, {-alike, alike}};
}

/* The heights y at which start + y * step is within `limit` of zero. */
WIDE_INLINE extent slab(wfloat start, float step, wfloat limit) {
    const float per_step = 1 / (fabsf(step) > 1e-9F ? step : 1e-9F);
    const wfloat half = limit * fabsf(per_step);
    return (extent){-start * per_step - half, -start * per_step + half};
}

/* Where the box, grown and with square corners, meets any column within `spread` of `middle`. If
 * that is negative, where it meets them all. */
WIDE_INLINE extent turned_extent(const qn_round_box *box, float growth, wfloat middle,
                                 wfloat spread) {
    const qn_vec2 axis = box->axis;
    const extent along =
        slab(middle * axis.x, axis.y, box->half_size.x + growth + spread * fabsf(axis.x));
    const extent across =
        slab(middle * -axis.y, axis.x, box->half_size.y + growth + spread * fabsf(axis.y));
    return (extent){wf_max(along.from, across.from), wf_min(along.to, across.to)};
}

WIDE_INLINE strip_extents turned_extents(const qn_round_box *box, wfloat left, wfloat right) {
    const float corner_cut = 0.3F; /* Of its radius: a little over 1 - cos 45 degrees. */
    const float depth = settled_depth(box);
    const float inset = depth + corner_cut * qn_maxf(box->radius - depth, 0);
    const wfloat middle = (left + right) / 2;
    return (strip_extents){turned_extent(box, box->softness / 2, middle, right - middle),
                           turned_extent(box, -inset, middle, left - middle)};
}

/* For each strip, four rows of the patch in rising order. */
typedef struct {
    int32_t top[QN_WIDE_MAX_LANES], alike_top[QN_WIDE_MAX_LANES];
    int32_t alike_end[QN_WIDE_MAX_LANES], end[QN_WIDE_MAX_LANES];
} strip_rows;

_Static_assert((int)MOST_STRIPS <= (int)QN_WIDE_MAX_LANES, "there is a place for each strip");

/* `corner` is the centre of the patch's first pixel, from that of the box. */
WIDE_INLINE void find_rows(strip_rows *rows, const patch *area, const qn_round_box *box,
                           qn_vec2 corner) {
    const int32_t first = first_strip(area);
    const float height = (float)area->height;
    for (int32_t i = 0; first + i * WIDE_LANES < area->width; i += WIDE_LANES) {
        const wfloat start = wf_from_int((wi_lanes() + i) * WIDE_LANES + first);
        const wfloat left = wf_max(start, wf(0)) + corner.x;
        const wfloat right =
            wf_min(start + (float)(WIDE_LANES - 1), wf((float)(area->width - 1))) + corner.x;
        const strip_extents found =
            box->axis.y == 0 ? upright_extents(box, left, right) : turned_extents(box, left, right);
        const float to_row = 1 - corner.y; /* Truncating then gives the next row. */
        const wfloat top = wf_clamp(found.painted.from + to_row, 0, height);
        const wfloat end = wf_max(wf_clamp(found.painted.to + to_row, 0, height), top);
        const wfloat alike_end = wf_min(wf_max(found.alike.to + to_row, top), end);
        const wfloat alike_top = wf_max(found.alike.from + to_row, top);
        /* With none alike, the first of the three runs takes all the rows. */
        const wint any_alike = alike_top < alike_end;
        wi_store(rows->top + i, wf_truncate(top));
        wi_store(rows->alike_top + i, wf_truncate(wf_select(any_alike, alike_top, end)));
        wi_store(rows->alike_end + i, wf_truncate(wf_select(any_alike, alike_end, end)));
        wi_store(rows->end + i, wf_truncate(end));
    }
}

/* A vector of pixels, from the box's centre along its own axes. */
typedef struct {
    wfloat along, across;
} box_place;

WIDE_INLINE box_place rows_down(const qn_round_box *box, box_place at, float rows) {
    return (box_place){at.along + rows * box->axis.y, at.across + rows * box->axis.x};
}

/* The distance to the box with its radius taken off, below zero inside. */
WIDE_INLINE wfloat core_distance(const qn_round_box *box, box_place at) {
    const wfloat x = wf_abs(at.along) + (box->radius - box->half_size.x);
    const wfloat y = wf_abs(at.across) + (box->radius - box->half_size.y);
    const wfloat out_x = wf_max(x, wf(0));
    const wfloat out_y = wf_max(y, wf(0));
    return square_root(out_x * out_x + out_y * out_y) + wf_min(wf_max(x, y), wf(0));
}

WIDE_INLINE bool has_gradient(const qn_round_box *box) {
    return box->gradient.x != 0 || box->gradient.y != 0;
}

WIDE_INLINE bool is_plain(const qn_round_box *box, qn_blend blend) {
    return !has_gradient(box) && blend == QN_BLEND_ALPHA;
}

covering qn_box_covers(const qn_round_box *box, qn_blend blend, qn_bounds pixels) {
    const qn_vec2 offset = qn_v2_sub(middle_of(pixels), box->centre);
    const qn_vec2 half = half_size_of(pixels);
    const qn_vec2 axis = {fabsf(box->axis.x), fabsf(box->axis.y)};
    /* The first lane is as near as the pixels can be, and the second as far. */
    const wfloat way = wf_from_int(2 * wi_lanes() - 1);
    const wfloat along = fabsf(qn_v2_dot(offset, box->axis)) + way * qn_v2_dot(half, axis);
    const wfloat across =
        fabsf(qn_v2_cross(box->axis, offset)) + way * (half.x * axis.y + half.y * axis.x);
    const wfloat distance =
        core_distance(box, (box_place){wf_max(along, wf(0)), wf_max(across, wf(0))}) - box->radius;
    const bool deep_inside = distance[1] <= -settled_depth(box);
    if (distance[0] >= box->softness / 2 || (deep_inside && box->stroke > 0)) {
        return COVERS_NONE;
    }
    return deep_inside && is_plain(box, blend) ? COVERS_ALL : COVERS_PART;
}

WIDE_INLINE wfloat coverage_at(const qn_round_box *box, box_place at) {
    wfloat from_core = core_distance(box, at);
    if (box->stroke > 0) {
        from_core = wf_max(from_core, (2 * box->radius - box->stroke) - from_core);
    }
    const float sharpness = 1 / box->softness;
    return wf_clamp((0.5F + box->radius * sharpness) - from_core * sharpness, 0, 1);
}

/* One strip of a box. A plain box has one colour and the usual blend, and needs only the brush. */
typedef struct {
    uint32_t *pixels;
    box_place top;
    brush with;
    wint inside; /* A mask. */
    qn_blend blend;
} box_strip;

WIDE_INLINE wfloat gradient_part(const qn_round_box *box, box_place at) {
    return wf_clamp(0.5F + at.along * box->gradient.x + at.across * box->gradient.y, 0, 1);
}

WIDE_INLINE void paint_each_row(const qn_round_box *box, const box_strip *strip, int32_t top,
                                int32_t end, bool plain) {
    const wint from = strip->inside & (int32_t)qn_premultiply(box->color);
    const channels to = split(strip->inside & (int32_t)qn_premultiply(box->end_color));
    box_place at = rows_down(box, strip->top, (float)top);
    for (int32_t y = top; y < end; y++, at = rows_down(box, at, 1)) {
        uint32_t *pixels = strip->pixels + y * PATCH_STRIDE;
        const wfloat coverage = coverage_at(box, at);
        if (plain) {
            brush_row(pixels, strip->with, coverage);
        } else {
            const wint color = has_gradient(box)
                                   ? mix_pixels(from, to, share_of_part(gradient_part(box, at)))
                                   : from;
            blend_into(pixels, fade_pixels(color, share_of_part(coverage)), strip->blend);
        }
    }
}

/* Such rows lie between the gradient's ends, if it runs down them. */
WIDE_INLINE ramp ramp_from(const qn_round_box *box, box_place at, wfloat coverage) {
    const levels from = levels_of(box->color);
    const levels change = levels_of(box->end_color) - from;
    const float per_row = box->axis.y * box->gradient.x + box->axis.x * box->gradient.y;
    const wfloat part = gradient_part(box, at);
    wfloat first[CHANNELS], step[CHANNELS];
#pragma GCC unroll 4
    for (int32_t i = 0; i < CHANNELS; i++) {
        first[i] = (from[i] + part * change[i]) * coverage;
        step[i] = per_row * change[i] * coverage;
    }
    return ramp_of(first, step);
}

WIDE_INLINE void paint_alike(const qn_round_box *box, const box_strip *strip, int32_t top,
                             int32_t end, bool plain) {
    const box_place at = rows_down(box, strip->top, (float)top);
    const wfloat coverage = (wfloat)((wint)coverage_at(box, at) & strip->inside);
    uint32_t *pixels = strip->pixels + top * PATCH_STRIDE;
    if (plain) {
        brush_rows(pixels, end - top, strip->with, coverage);
        return;
    }
    ramp colors = ramp_from(box, at, coverage);
    const bool opaque =
        (box->color.a & box->end_color.a) == UINT8_MAX && strip->blend == QN_BLEND_ALPHA;
    if (opaque && wi_all(coverage == 1)) {
        for (int32_t y = top; y < end; y++, pixels += PATCH_STRIDE) {
            wi_store(pixels, ramp_next(&colors));
        }
    } else if (wi_any(coverage > 0)) {
        for (int32_t y = top; y < end; y++, pixels += PATCH_STRIDE) {
            blend_into(pixels, ramp_next(&colors), strip->blend);
        }
    }
}

WIDE_INLINE void paint_strips(const patch *area, const qn_round_box *box, bool plain) {
    const qn_vec2 corner = {(float)area->x + 0.5F - box->centre.x,
                            (float)area->y + 0.5F - box->centre.y};
    const bool few_rows = is_tiny(area);
    strip_rows rows;
    if (!few_rows) {
        find_rows(&rows, area, box, corner);
    }
    const brush with = brush_of(box->color);
    for (int32_t x = first_strip(area), i = 0; x < area->width; x += WIDE_LANES, i++) {
        const wint inside = lanes_inside(area, x);
        const wfloat aside = wf_from_int(wi_lanes() + x) + corner.x;
        const box_place level = {aside * box->axis.x, aside * -box->axis.y};
        const box_strip strip = {area->pixels + x, rows_down(box, level, corner.y),
                                 brush_within(with, inside), inside, area->run->batch.blend};
        if (few_rows) {
            paint_each_row(box, &strip, 0, area->height, plain);
            continue;
        }
        if (rows.top[i] < rows.alike_top[i]) {
            paint_each_row(box, &strip, rows.top[i], rows.alike_top[i], plain);
        }
        if (rows.alike_top[i] < rows.end[i]) {
            paint_alike(box, &strip, rows.alike_top[i], rows.alike_end[i], plain);
        }
        if (rows.alike_end[i] < rows.end[i]) {
            paint_each_row(box, &strip, rows.alike_end[i], rows.end[i], plain);
        }
    }
}

void qn_paint_box(const patch *given, const qn_round_box *shape) {
    const patch area = *given;
    const qn_round_box box = *shape;
    if (is_plain(&box, area.run->batch.blend)) {
        paint_strips(&area, &box, true);
    } else {
        paint_strips(&area, &box, false);
    }
}
