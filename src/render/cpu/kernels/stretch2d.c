/* Paints upright quads that are scaled or flipped. Each column of pixels reads one column of
 * texels, so that is found once for all the rows. */
#include "render/cpu/kernels/window2d.h"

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

/* The texel position under each pixel centre, along an edge of a quad that spans `count` texels. */
WIDE_INLINE wfloat position_along(wfloat centres, float start, float length, int32_t count) {
    return (centres - start) * ((float)count / length);
}

/* The texel position for the vector of pixels that starts `offset` into the patch's rows. */
WIDE_INLINE wfloat u_from(const patch *area, const qn_quad *quad, int32_t offset) {
    return position_along(centres_from(area->x + offset), quad->corner.x, quad->across.x,
                          quad->width);
}

/* The same down its columns. */
WIDE_INLINE wfloat v_from(const patch *area, const qn_quad *quad, int32_t offset) {
    return position_along(centres_from(area->y + offset), quad->corner.y, quad->down.y,
                          quad->height);
}

static void stretch_nearest(const patch *given, const qn_quad *quad) {
    const patch area = *given;
    const window source = window_for(&area, quad);
    const ink with = ink_for(&area, quad->tint);
    int32_t rows[QN_BIN_SIDE];
    for (int32_t y = 0; y < area.height; y += WIDE_LANES) {
        wi_store(rows + y, nearest_texel(v_from(&area, quad, y), source.last_v));
    }
    for (int32_t x = 0; x < area.width; x += WIDE_LANES) {
        texel_columns columns = {nearest_texel(u_from(&area, quad, x), source.last_u)};
        columns.lowest = qn_min(columns.index[0], columns.index[WIDE_LANES - 1]);
        columns.near = wi_all(columns.index - columns.lowest < WIDE_LANES);
        const wint inside = lanes_inside(&area, x);
        wint texels = {0};
        for (int32_t y = 0; y < area.height; y++) {
            if (y == 0 || rows[y] != rows[y - 1]) {
                texels = read_columns(source.texels + rows[y] * source.stride, &columns) & inside;
            }
            put_texels(area.pixels + y * PATCH_STRIDE + x, texels, &with);
        }
    }
}

static void stretch_linear(const patch *given, const qn_quad *quad) {
    const patch area = *given;
    const window source = window_for(&area, quad);
    const ink with = smooth_ink_for(&area, quad->tint);
    int32_t upper[QN_BIN_SIDE], lower[QN_BIN_SIDE], down[QN_BIN_SIDE];
    for (int32_t y = 0; y < area.height; y += WIDE_LANES) {
        const wint v = linear_place(v_from(&area, quad, y), source.last_v);
        wi_store(upper + y, row_above(&source, v));
        wi_store(lower + y, row_below(&source, v));
        wi_store(down + y, (wint)weights_of(v));
    }
    for (int32_t x = 0; x < area.width; x += WIDE_LANES) {
        const wint u = linear_place(u_from(&area, quad, x), source.last_u);
        const wshort across = share_of(u);
        const wint inside = lanes_inside(&area, x);
        uint32_t columns[WIDE_LANES];
        wi_store(columns, u >> FRACTION_BITS);
        for (int32_t y = 0; y < area.height; y++) {
            const mixed_texels mixed = mix_square((scattered){source.texels + upper[y], columns},
                                                  (scattered){source.texels + lower[y], columns},
                                                  across, (wshort)wi(down[y]));
            put_texels(area.pixels + y * PATCH_STRIDE + x, round_texels(mixed) & inside, &with);
        }
    }
}

void qn_paint_stretch(const patch *area, const qn_quad *quad) {
    if (area->run->batch.texture->filter == QN_FILTER_LINEAR) {
        stretch_linear(area, quad);
    } else {
        stretch_nearest(area, quad);
    }
}
