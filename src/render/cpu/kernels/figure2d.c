/* Paints figures, as frame.h defines them. Each side leaves marks on the rows that it passes in
 * each strip. The marks are then read from the top down as coverage, and wiped. */
#include "render/cpu/kernels/brush2d.h"
#include "render/cpu/wide_shuffle.h"

/* Here x is counted from the start of the patch's first strip, and y from its top. */
typedef struct {
    wfloat (*marks)[QN_MARK_ROWS];
    uint64_t marked[MOST_STRIPS]; /* A bit for each row. */
    wfloat above[MOST_STRIPS];    /* For a fill: the sum of the sides above the patch. */
    qn_vec2 origin;
    float width, height;
    bool tiny;
} sheet;

/* A side in each lane, from left to right. */
typedef struct {
    wfloat x0, y0, x1, y1;
    wfloat direction; /* 1, or -1 if its ends have been swapped. */
    uint32_t near;    /* A bit for each that may matter. */
} wide_sides;

/* The x and y of where each side starts, and of where it ends, from `origin`. */
typedef struct {
    wfloat from_x, from_y, to_x, to_y;
} wide_ends;

WIDE_INLINE wide_ends load_ends(const qn_vec2 *points, int32_t count, qn_vec2 origin) {
    const wide_quad ends = count >= WIDE_LANES
                               ? wide_load_records(points, sizeof *points, WIDE_LANES, 0)
                               : wide_load_records(points, sizeof *points, count, 0);
    return (wide_ends){(wfloat)ends.word[0] - origin.x, (wfloat)ends.word[1] - origin.y,
                       (wfloat)ends.word[2] - origin.x, (wfloat)ends.word[3] - origin.y};
}

/* If no side comes near the pixels, those above their middle say whether they are filled. */
covering qn_figure_covers(const qn_figure2d *figure, const qn_vec2 *points, qn_bounds pixels) {
    const float reach = qn_figure_reach(figure);
    const qn_vec2 half = qn_v2_add(half_size_of(pixels), qn_v2(reach, reach));
    uint32_t above = 0;
    for (int32_t i = 0, sides = figure->point_count - 1; i < sides; i += WIDE_LANES) {
        const wide_ends at =
            load_ends(points + figure->first_point + i, sides - i, middle_of(pixels));
        const wfloat across = wf_abs(at.to_x - at.from_x);
        const wfloat down = wf_abs(at.to_y - at.from_y);
        const wfloat turn = at.from_x * (at.to_y - at.from_y) - at.from_y * (at.to_x - at.from_x);
        const wint near = (wf_abs(at.from_x + at.to_x) <= across + 2 * half.x) &
                          (wf_abs(at.from_y + at.to_y) <= down + 2 * half.y) &
                          (wf_abs(turn) <= across * half.y + down * half.x);
        if (wi_any(near)) {
            return COVERS_PART;
        }
        const wint rightward = (at.from_x < 0) & (at.to_x >= 0) & (turn > 0);
        const wint leftward = (at.from_x >= 0) & (at.to_x < 0) & (turn < 0);
        above ^= wi_bits(rightward | leftward) & lanes_below(sides - i);
    }
    return figure->radius == 0 && __builtin_parity(above) ? COVERS_ALL : COVERS_NONE;
}

/* `reach` is how far around itself a side matters. A break between loops is near nothing. */
WIDE_INLINE wide_sides load_sides(const sheet *on, const qn_vec2 *points, int32_t count,
                                  float reach) {
    const wide_ends at = load_ends(points, count, on->origin);
    const wint swapped = at.to_x < at.from_x;
    wide_sides sides = {wf_select(swapped, at.to_x, at.from_x),
                        wf_select(swapped, at.to_y, at.from_y),
                        wf_select(swapped, at.from_x, at.to_x),
                        wf_select(swapped, at.from_y, at.to_y), wf_select(swapped, wf(-1), wf(1))};
    sides.near = wi_bits((sides.x0 < on->width + reach) & (sides.x1 > -reach) &
                         (wf_min(at.from_y, at.to_y) < on->height + reach)) &
                 lanes_below(count);
    return sides;
}

typedef struct {
    int32_t top, end;
} row_range;

/* The bits from `top` up to `end`, which is greater. */
WIDE_INLINE uint64_t row_bits(row_range rows) {
    return UINT64_MAX >> (QN_BIN_SIDE - (rows.end - rows.top)) << rows.top;
}

/* Takes the first run of rows out of `bits`, which is not zero. */
WIDE_INLINE row_range take_run(uint64_t *bits) {
    const uint64_t carried = *bits + (*bits & -*bits);
    const row_range rows = {__builtin_ctzll(*bits),
                            carried != 0 ? __builtin_ctzll(carried) : QN_BIN_SIDE};
    *bits &= carried;
    return rows;
}

/* For each side, the rows of a strip that it marks. */
typedef struct {
    wint top, end;
} wide_rows;

/* From the row that holds `top` to that which holds `bottom`. */
WIDE_INLINE wide_rows rows_between(const sheet *on, wfloat top, wfloat bottom) {
    return (wide_rows){wf_truncate(wf_clamp(top, 0, on->height)),
                       wf_truncate(wf_clamp(bottom + 1, 0, on->height))};
}

/* The x at which a strip starts. */
WIDE_INLINE float start_of(int32_t strip) {
    return (float)(strip * WIDE_LANES);
}

/* ---- Fills. A mark is how much more of a pixel is covered than of the one above it. ---- */

typedef struct {
    float x0, y0, x1, slope, direction;
} fill_side;

/* What a side does in each column of a strip. */
typedef struct {
    wfloat width; /* Of the column that it spans, with the sign of its direction. */
    wfloat top, height;
} crossing;

WIDE_INLINE crossing smooth_crossing(const fill_side *side, wfloat columns) {
    const wfloat left = wf_clamp(columns, side->x0, side->x1);
    const wfloat right = wf_clamp(columns + 1, side->x0, side->x1);
    const wfloat rise = (right - left) * side->slope;
    return (crossing){(right - left) * side->direction,
                      side->y0 + (left - side->x0) * side->slope + wf_min(rise, wf(0)),
                      wf_abs(rise)};
}

/* A hard side spans whole columns, between two rows. */
WIDE_INLINE crossing hard_crossing(const fill_side *side, wfloat columns) {
    const wfloat centres = columns + 0.5F;
    const wint spans = (centres >= side->x0) & (centres < side->x1);
    const wfloat y = side->y0 + (wf_clamp(centres, side->x0, side->x1) - side->x0) * side->slope;
    return (crossing){wf_select(spans, wf(side->direction), wf(0)),
                      wf_from_int(row_past_line(y, side->slope)), wf(0)};
}

/* Marks the area below the side, pixel by pixel, and on the next row what is left of its width. */
WIDE_INLINE void mark_crossing(wfloat *marks, crossing side, row_range rows) {
    const wfloat per_height = 1 / wf_max(side.height, wf(1e-6F));
    const wfloat half_height = side.height / 2;
    wfloat depth = (float)rows.top - side.top;
    wfloat passed = wf_clamp(depth * per_height, 0, 1); /* Of its width, above this row. */
    wfloat marked = wf(0);
    for (int32_t y = rows.top; y < rows.end; y++) {
        depth += 1;
        const wfloat next = wf_clamp(depth * per_height, 0, 1);
        const wfloat below = passed + (next - passed) * (depth - (next + passed) * half_height);
        marks[y] += (below - marked) * side.width;
        marked = below;
        passed = next;
    }
    marks[rows.end] += (1 - marked) * side.width;
}

WIDE_INLINE crossing crossing_of(const wide_sides *all, const wfloat *slopes, int32_t i,
                                 wfloat columns, bool hard) {
    const fill_side side = {all->x0[i], all->y0[i], all->x1[i], (*slopes)[i], all->direction[i]};
    return hard ? hard_crossing(&side, columns) : smooth_crossing(&side, columns);
}

WIDE_INLINE void mark_fill_strip(sheet *on, const wide_sides *all, const wfloat *slopes,
                                 int32_t strip, bool hard) {
    const wfloat left = wf_max(all->x0, wf(start_of(strip)));
    const wfloat right = wf_min(all->x1, wf(start_of(strip + 1)));
    const uint32_t inside = all->near & wi_bits(left < right);
    const wfloat enters = all->y0 + (left - all->x0) * *slopes;
    const wfloat leaves = all->y0 + (right - all->x0) * *slopes;
    const int32_t height = (int32_t)on->height;
    const wide_rows rows = on->tiny
                               ? (wide_rows){wi(0), wi(height)}
                               : rows_between(on, wf_min(enters, leaves), wf_max(enters, leaves));
    const wfloat columns = wf_from_int(wi_lanes()) + start_of(strip);
    for (uint32_t bits = inside & wi_bits(rows.end == 0); bits != 0; bits &= bits - 1) {
        on->above[strip] += crossing_of(all, slopes, __builtin_ctz(bits), columns, hard).width;
    }
    for (uint32_t bits = inside & wi_bits(rows.top < rows.end); bits != 0; bits &= bits - 1) {
        const int32_t i = __builtin_ctz(bits);
        mark_crossing(on->marks[strip], crossing_of(all, slopes, i, columns, hard),
                      (row_range){rows.top[i], rows.end[i]});
        on->marked[strip] |= row_bits((row_range){rows.top[i], qn_min(rows.end[i] + 1, height)});
    }
}

WIDE_INLINE void mark_fill(sheet *on, const qn_vec2 *points, int32_t count, bool hard) {
    const wide_sides all = load_sides(on, points, count, 0);
    const wfloat slopes = (all.y1 - all.y0) / wf_max(all.x1 - all.x0, wf(1e-9F));
    for (int32_t strip = 0; all.near != 0 && start_of(strip) < on->width; strip++) {
        mark_fill_strip(on, &all, &slopes, strip, hard);
    }
}

/* The distance to the nearest even number. */
WIDE_INLINE wfloat even_odd(wfloat sum) {
    const float rounder = 0x1.8p24F; /* Floats of this size are even numbers. */
    return wf_abs(sum - ((sum + rounder) - rounder));
}

WIDE_INLINE void paint_fill_strip(const sheet *on, int32_t strip, uint32_t *pixels, brush with) {
    wfloat *marks = on->marks[strip];
    marks[(int32_t)on->height] = wf(0); /* It is past the patch. */
    wfloat sum = on->above[strip];
    int32_t y = 0;
    for (uint64_t bits = on->marked[strip]; bits != 0;) {
        const row_range run = take_run(&bits);
        if (y < run.top) {
            brush_rows(pixels + y * PATCH_STRIDE, run.top - y, with, even_odd(sum));
        }
        for (y = run.top; y < run.end; y++) {
            sum += marks[y];
            marks[y] = wf(0);
            brush_row(pixels + y * PATCH_STRIDE, with, even_odd(sum));
        }
    }
    if (y < (int32_t)on->height) {
        brush_rows(pixels + y * PATCH_STRIDE, (int32_t)on->height - y, with, even_odd(sum));
    }
}

/* ---- Strokes. A mark is the square of their reach, less that of the distance to a side. ---- */

typedef struct {
    qn_vec2 from, axis;
    float length, reach;
} stroke_side;

WIDE_INLINE void mark_nearness(wfloat *marks, stroke_side side, wfloat centres, row_range rows) {
    const wfloat x = centres - side.from.x;
    const float down = (float)rows.top + 0.5F - side.from.y;
    wfloat along = x * side.axis.x + down * side.axis.y;
    wfloat across = down * side.axis.x - x * side.axis.y;
    for (int32_t y = rows.top; y < rows.end; y++, along += side.axis.y, across += side.axis.x) {
        const wfloat beyond = along - wf_clamp(along, 0, side.length);
        marks[y] = wf_max(side.reach * side.reach - across * across - beyond * beyond, marks[y]);
    }
}

WIDE_INLINE void mark_stroke(sheet *on, const qn_vec2 *points, int32_t count, float reach) {
    const wide_sides all = load_sides(on, points, count, reach);
    const wfloat top = wf_min(all.y0, all.y1) - reach;
    const wfloat bottom = wf_max(all.y0, all.y1) + reach;
    const uint32_t near = all.near & wi_bits(bottom > 0);
    if (near == 0) {
        return;
    }
    const wfloat across = wf_max(all.x1 - all.x0, wf(1e-4F)); /* Never quite upright. */
    const wfloat down = all.y1 - all.y0;
    const wfloat length = square_root(across * across + down * down);
    const wfloat axis_x = across / length;
    const wfloat axis_y = down / length;
    const wfloat slope = down / across;
    /* Of what an endless side would reach in a strip. */
    const wfloat half_height = reach / axis_x + wf_abs(slope) * ((WIDE_LANES - 1) / 2.0F);
    for (int32_t strip = 0; start_of(strip) < on->width; strip++) {
        const wfloat middle = all.y0 + (start_of(strip) + WIDE_LANES / 2.0F - all.x0) * slope;
        const wide_rows rows = rows_between(on, wf_max(middle - half_height, top) + 0.5F,
                                            wf_min(middle + half_height, bottom) - 0.5F);
        const wint inside = (all.x0 - reach < start_of(strip + 1)) &
                            (all.x1 + reach > start_of(strip)) & (rows.top < rows.end);
        for (uint32_t bits = near & wi_bits(inside); bits != 0; bits &= bits - 1) {
            const int32_t i = __builtin_ctz(bits);
            const stroke_side side = {
                {all.x0[i], all.y0[i]}, {axis_x[i], axis_y[i]}, length[i], reach};
            const row_range own = {rows.top[i], rows.end[i]};
            mark_nearness(on->marks[strip], side, centres_from(strip * WIDE_LANES), own);
            on->marked[strip] |= row_bits(own);
        }
    }
}

WIDE_INLINE void paint_stroke_strip(const sheet *on, int32_t strip, uint32_t *pixels, brush with,
                                    const qn_figure2d *figure) {
    const float reach = qn_figure_reach(figure);
    const float sharpness = 1 / figure->softness;
    wfloat *marks = on->marks[strip];
    for (uint64_t bits = on->marked[strip]; bits != 0; bits &= bits - 1) {
        const int32_t y = __builtin_ctzll(bits);
        const wfloat distance = square_root(wf_max(reach * reach - marks[y], wf(0)));
        marks[y] = wf(0);
        brush_row(pixels + y * PATCH_STRIDE, with, wf_clamp((reach - distance) * sharpness, 0, 1));
    }
}

void qn_paint_figure(const patch *given, const qn_figure2d *shape, const qn_vec2 *points,
                     qn_marks *marks) {
    const patch area = *given;
    const qn_figure2d figure = *shape;
    const int32_t first = first_strip(&area);
    sheet on;
    on.marks = (wfloat(*)[QN_MARK_ROWS])qn_pixels_align(marks->values);
    on.origin = qn_v2((float)(area.x + first), (float)area.y);
    on.width = (float)(area.width - first);
    on.height = (float)area.height;
    on.tiny = is_tiny(&area);
#pragma GCC unroll 16
    for (int32_t strip = 0; strip < MOST_STRIPS; strip++) {
        on.marked[strip] = 0;
        on.above[strip] = wf(0);
    }
    points += figure.first_point;
    for (int32_t i = 0, sides = figure.point_count - 1; i < sides; i += WIDE_LANES) {
        if (figure.radius > 0) {
            mark_stroke(&on, points + i, sides - i, qn_figure_reach(&figure));
        } else {
            mark_fill(&on, points + i, sides - i, figure.softness < 1);
        }
    }
    const brush whole = brush_of(figure.color);
    for (int32_t x = first, strip = 0; x < area.width; x += WIDE_LANES, strip++) {
        const brush with = brush_within(whole, lanes_inside(&area, x));
        if (figure.radius > 0) {
            paint_stroke_strip(&on, strip, area.pixels + x, with, &figure);
        } else {
            paint_fill_strip(&on, strip, area.pixels + x, with);
        }
    }
}
