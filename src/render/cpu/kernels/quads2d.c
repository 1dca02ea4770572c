/* Paints quads that are scaled, flipped or turned. */
#include "render/cpu/kernels/paint2d.h"
#include "render/cpu/wide_shuffle.h"

/* One column of a stretched quad's texels for each lane. */
typedef struct {
    wint index;
    int32_t lowest;
    bool near; /* They all lie within one vector's reach of the lowest. */
} texel_columns;

WIDE_INLINE wint read_columns(const uint32_t *row, const texel_columns *columns) {
#if WIDE_LANES > 4
    if (columns->near) {
        x86_int texels = (x86_int)wi_load(row + columns->lowest);
        x86_int order = (x86_int)(columns->index - columns->lowest);
#if WIDE_LANES == 16
        return (wint)_mm512_permutexvar_epi32(order, texels);
#else
        return (wint)_mm256_permutevar8x32_epi32(texels, order);
#endif
    }
#endif
    return wi_gather(row, columns->index);
}

/* The texel, from 0 to `count` - 1, under each pixel centre along an edge of a quad. */
WIDE_INLINE wint nearest_along(wfloat centres, float start, float length, int32_t count) {
    wfloat position = (centres - start) * ((float)count / length) + QN_TEXEL_BIAS;
    return wf_truncate(wf_clamp(position, 0, (float)(count - 1)));
}

void WIDE_NAME(qn_paint_stretch)(const patch *given, const qn_quad *quad) {
    const patch area = *given;
    const qn_pixels picture = area.run->texels->picture;
    const ink with = ink_for(&area, quad);
    int32_t rows[QN_BIN_SIDE + WIDE_LANES];
    for (int32_t y = 0; y < area.height; y += WIDE_LANES) {
        wfloat centres = wf_from_int(wi_lanes() + (area.y + y)) + 0.5F;
        wi_store(rows + y,
                 nearest_along(centres, quad->corner.y, quad->down.y, quad->height) + quad->v);
    }
    for (int32_t x = 0; x < area.width; x += WIDE_LANES) {
        texel_columns columns;
        columns.index = quad->u + nearest_along(centres_from(&area, x), quad->corner.x,
                                                quad->across.x, quad->width);
        columns.lowest = qn_min(columns.index[0], columns.index[WIDE_LANES - 1]);
        columns.near = wi_all(columns.index - columns.lowest < WIDE_LANES);
        wint inside = lanes_inside(&area, x);
        wint texels = {0};
        for (int32_t y = 0; y < area.height; y++) {
            if (y == 0 || rows[y] != rows[y - 1]) {
                const uint32_t *row = picture.pixels + (int64_t)rows[y] * picture.stride;
                texels = read_columns(row, &columns) & inside;
            }
            put_texels(area.pixels + y * PATCH_STRIDE + x, texels, &with);
        }
    }
}

/* A quad's source rectangle. */
typedef struct {
    const uint32_t *texels;
    int32_t stride;
    float last_u, last_v;
} window;

WIDE_INLINE wint sample_nearest(const window *source, wfloat u, wfloat v) {
    wint column = wf_truncate(wf_clamp(u + QN_TEXEL_BIAS, 0, source->last_u));
    wint row = wf_truncate(wf_clamp(v + QN_TEXEL_BIAS, 0, source->last_v));
    return wi_gather(source->texels, row * source->stride + column);
}

/* `weight` is in 256ths. */
WIDE_INLINE channels mix_channels(channels from, channels to, wushort weight) {
    wushort rest = 256 - weight;
    return (channels){(from.even * rest + to.even * weight + 128) >> 8,
                      (from.odd * rest + to.odd * weight + 128) >> 8};
}

WIDE_INLINE wint sample_linear(const window *source, wfloat u, wfloat v) {
    wint fine_u = wf_round(wf_clamp(u - 0.5F, 0, source->last_u) * 256);
    wint fine_v = wf_round(wf_clamp(v - 0.5F, 0, source->last_v) * 256);
    /* The last row is reached from the one above it. The texel past a row's end has no weight. */
    const int32_t rows_apart = source->last_v > 0;
    wint row = wi_min(fine_v >> 8, wi((int32_t)source->last_v - rows_apart));
    wint part_v = fine_v - row * 256;
    uint32_t offsets[WIDE_LANES];
    wi_store(offsets, row * source->stride + (fine_u >> 8));
    const wide_quad four =
        wide_load_quads(source->texels, offsets, (ptrdiff_t)source->stride * rows_apart);
    wushort across = both_halves(fine_u & 255);
    channels top = mix_channels(split(four.word[0]), split(four.word[1]), across);
    channels bottom = mix_channels(split(four.word[2]), split(four.word[3]), across);
    return join(mix_channels(top, bottom, both_halves(part_v)));
}

/* The part of a row, as offsets from the quad's corner, where start + x * step is in 0..length. */
WIDE_INLINE void narrow_span(wfloat start, float step, float length, wfloat *from, wfloat *to) {
    const float flat = 1e-4F;
    if (fabsf(step) > flat) {
        wfloat enters = -start * (1 / step);
        wfloat leaves = enters + length / step;
        *from = wf_max(*from, wf_min(enters, leaves));
        *to = wf_min(*to, wf_max(enters, leaves));
    }
}

/* How the texel position changes with the pixel. */
typedef struct {
    qn_vec2 du, dv;
} slopes;

/* For each row, pixels from the patch's left that surely enclose the quad's. */
typedef struct {
    int32_t from[QN_BIN_SIDE + WIDE_LANES], to[QN_BIN_SIDE + WIDE_LANES];
} spans;

WIDE_INLINE void find_spans(const patch *area, const qn_quad *quad, slopes slope, spans *rows) {
    const float slack = 1.0F / 8;
    float left = (float)area->x + 0.5F - quad->corner.x;
    for (int32_t y = 0; y < area->height; y += WIDE_LANES) {
        wfloat dy = wf_from_int(wi_lanes() + (area->y + y)) + (0.5F - quad->corner.y);
        wfloat from = wf(left);
        wfloat to = wf(left + (float)area->width);
        narrow_span(dy * slope.du.y, slope.du.x, quad->width, &from, &to);
        narrow_span(dy * slope.dv.y, slope.dv.x, quad->height, &from, &to);
        float width = (float)area->width;
        wi_store(rows->from + y, wf_truncate(wf_clamp(from - left + (1 - slack), 0, width)));
        wi_store(rows->to + y, wf_truncate(wf_clamp(to - left + (1 + slack), 0, width)));
    }
}

void WIDE_NAME(qn_paint_warp)(const patch *given, const qn_quad *quad) {
    const patch area = *given;
    const qn_pixels picture = area.run->texels->picture;
    const window source = {picture.pixels + (int64_t)quad->v * picture.stride + quad->u,
                           picture.stride, (float)(quad->width - 1), (float)(quad->height - 1)};
    const bool smooth = area.run->batch.texture->filter == QN_FILTER_LINEAR;
    ink with = ink_for(&area, quad);
    with.keyed = with.keyed && !smooth;

    const qn_vec2 corner = quad->corner;
    const float width = quad->width;
    const float height = quad->height;
    float size = qn_v2_cross(quad->across, quad->down);
    const slopes slope = {qn_v2_scale(qn_v2(quad->down.y, -quad->down.x), width / size),
                          qn_v2_scale(qn_v2(-quad->across.y, quad->across.x), height / size)};
    spans rows;
    find_spans(&area, quad, slope, &rows);
    for (int32_t y = 0; y < area.height; y++) {
        float dy = (float)(area.y + y) + 0.5F - corner.y;
        for (int32_t x = rows.from[y]; x < rows.to[y]; x += WIDE_LANES) {
            wfloat dx = centres_from(&area, x) - corner.x;
            wfloat u = dx * slope.du.x + dy * slope.du.y;
            wfloat v = dx * slope.dv.x + dy * slope.dv.y;
            wint inside = (u >= 0) & (u < width) & (v >= 0) & (v < height) & lanes_inside(&area, x);
            wint texels = smooth ? sample_linear(&source, u, v) : sample_nearest(&source, u, v);
            put_texels(area.pixels + y * PATCH_STRIDE + x, texels & inside, &with);
        }
    }
}
