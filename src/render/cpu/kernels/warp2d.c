/* Paints turned quads. The vectors of pixels that a quad covers are listed first, so that the
 * loops which address and fetch their texels run on from row to row without a branch. */
#include "render/cpu/kernels/window2d.h"

enum {
    VECTORS_PER_ROW = QN_BIN_SIDE / WIDE_LANES,
    LIST_LENGTH = 64,
    ROW_SHIFT = 8, /* A listed vector is its row, shifted by this, and its first column. */
};

/* A texel position as the sum of a part for each row of the patch and one for each column. */
typedef struct {
    float of_row[QN_BIN_SIDE], of_column[PATCH_STRIDE];
} position_table;

typedef struct {
    position_table u, v;
    int32_t from[QN_BIN_SIDE], to[QN_BIN_SIDE]; /* In each row, the columns that the quad covers. */
    int32_t vectors[LIST_LENGTH + VECTORS_PER_ROW + WIDE_LANES];
    int32_t count;
} warp;

/* `slope` is the position's change from pixel to pixel. */
WIDE_INLINE void fill_table(position_table *table, const patch *area, qn_vec2 corner,
                            qn_vec2 slope) {
    for (int32_t y = 0; y < area->height; y += WIDE_LANES) {
        wf_store(table->of_row + y, (centres_from(area->y + y) - corner.y) * slope.y);
    }
    for (int32_t x = 0; x < area->width + WIDE_LANES; x += WIDE_LANES) {
        wf_store(table->of_column + x, (centres_from(area->x + x) - corner.x) * slope.x);
    }
}

typedef struct {
    wfloat from, to;
} span;

/* Keeps the part of a row where start + column * step is from 0 to `length`. */
WIDE_INLINE span narrow(span columns, wfloat start, float step, float length) {
    const float least_step = 1e-12F;
    const float per_texel = 1 / (fabsf(step) > least_step ? step : least_step);
    const wfloat at_zero = -start * per_texel;
    const wfloat at_length = (length - start) * per_texel;
    return (span){wf_max(wf_min(at_zero, at_length), columns.from),
                  wf_min(wf_max(at_zero, at_length), columns.to)};
}

WIDE_INLINE wint first_column_from(wfloat edge, float width) {
    return -wf_floor(-wf_clamp(edge, 0, width));
}

WIDE_INLINE void set_up_warp(warp *job, const patch *area, const qn_quad *quad) {
    const float width = quad->width;
    const float height = quad->height;
    const float size = qn_v2_cross(quad->across, quad->down);
    const qn_vec2 du = qn_v2_scale(qn_v2(quad->down.y, -quad->down.x), width / size);
    const qn_vec2 dv = qn_v2_scale(qn_v2(-quad->across.y, quad->across.x), height / size);
    fill_table(&job->u, area, quad->corner, du);
    fill_table(&job->v, area, quad->corner, dv);
    const float columns = (float)area->width;
    for (int32_t y = 0; y < area->height; y += WIDE_LANES) {
        span row = {wf(0), wf(columns)};
        row = narrow(row, wf_load(job->u.of_row + y) + job->u.of_column[0], du.x, width);
        row = narrow(row, wf_load(job->v.of_row + y) + job->v.of_column[0], dv.x, height);
        wi_store(job->from + y, first_column_from(row.from, columns));
        wi_store(job->to + y, first_column_from(row.to, columns));
    }
}

/* Lists whole rows from `y` on until the list is full, and returns the next row. */
WIDE_INLINE int32_t list_vectors(warp *job, int32_t y, int32_t height) {
    int32_t count = 0;
    for (; y < height && count < LIST_LENGTH; y++) {
#pragma GCC unroll 4
        for (int32_t i = 0; i < VECTORS_PER_ROW; i += WIDE_LANES) {
            wi_store(job->vectors + count + i,
                     (y << ROW_SHIFT) + job->from[y] + (wi_lanes() + i) * WIDE_LANES);
        }
        count += (qn_max(job->to[y] - job->from[y], 0) + WIDE_LANES - 1) / WIDE_LANES;
    }
    job->count = count;
    return y;
}

WIDE_INLINE int32_t row_of(int32_t vector) {
    return vector >> ROW_SHIFT;
}

WIDE_INLINE int32_t column_of(int32_t vector) {
    return vector & ((1 << ROW_SHIFT) - 1);
}

WIDE_INLINE wfloat position_at(const position_table *table, int32_t vector) {
    return wf_load(table->of_column + column_of(vector)) + table->of_row[row_of(vector)];
}

WIDE_INLINE void put_vector(const warp *job, uint32_t *pixels, int32_t vector, wint texels,
                            const ink *with) {
    const wint inside = wi_lanes() < job->to[row_of(vector)] - column_of(vector);
    put_texels(pixels + row_of(vector) * PATCH_STRIDE + column_of(vector), texels & inside, with);
}

static void paint_nearest(const warp *job, const patch *area, const qn_quad *quad) {
    const window source = window_for(area, quad);
    const ink with = ink_for(area, quad->tint);
    const int32_t count = job->count;
    uint32_t *pixels = area->pixels;
    uint32_t offsets[LIST_LENGTH + VECTORS_PER_ROW][WIDE_LANES];
    for (int32_t i = 0; i < count; i++) {
        const wint column = nearest_texel(position_at(&job->u, job->vectors[i]), source.last_u);
        const wint row = nearest_texel(position_at(&job->v, job->vectors[i]), source.last_v);
        wi_store(offsets[i], row * source.stride + column);
    }
    for (int32_t i = 0; i < count; i++) {
        const wint texels = wi_load_scattered((scattered){source.texels, offsets[i]});
        put_vector(job, pixels, job->vectors[i], texels, &with);
    }
}

static void paint_linear(const warp *job, const patch *area, const qn_quad *quad) {
    const window source = window_for(area, quad);
    const ink with = smooth_ink_for(area, quad->tint);
    const int32_t count = job->count;
    uint32_t *pixels = area->pixels;
    struct {
        uint32_t upper[WIDE_LANES], lower[WIDE_LANES];
        wshort across, down;
    } places[LIST_LENGTH + VECTORS_PER_ROW];
    for (int32_t i = 0; i < count; i++) {
        const wint u = linear_place(position_at(&job->u, job->vectors[i]), source.last_u);
        const wint v = linear_place(position_at(&job->v, job->vectors[i]), source.last_v);
        wi_store(places[i].upper, row_above(&source, v) + (u >> FRACTION_BITS));
        wi_store(places[i].lower, row_below(&source, v) + (u >> FRACTION_BITS));
        places[i].across = share_of(u);
        places[i].down = weights_of(v);
    }
    for (int32_t i = 0; i < count; i++) {
        const mixed_texels mixed = mix_square((scattered){source.texels, places[i].upper},
                                              (scattered){source.texels, places[i].lower},
                                              places[i].across, places[i].down);
        put_vector(job, pixels, job->vectors[i], round_texels(mixed), &with);
    }
}

void qn_paint_warp(const patch *area, const qn_quad *quad) {
    warp job;
    set_up_warp(&job, area, quad);
    for (int32_t y = 0; y < area->height;) {
        y = list_vectors(&job, y, area->height);
        if (area->run->batch.texture->filter == QN_FILTER_LINEAR) {
            paint_linear(&job, area, quad);
        } else {
            paint_nearest(&job, area, quad);
        }
    }
}
