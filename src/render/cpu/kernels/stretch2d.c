/* Paints upright quads that are scaled or flipped. Each column of pixels reads one column of
 * texels, so that is found once for all the rows. */
#include "render/cpu/kernels/window2d.h"

/* One column of a stretched quad's texels for each lane. */
typedef struct {
    wint index;
    int32_t lowest;
    bool near; /* They, and the next after each, lie within two vectors of the lowest. */
} texel_columns;

WIDE_INLINE texel_columns columns_at(wint index) {
    const int32_t lowest = qn_min(index[0], index[WIDE_LANES - 1]);
    return (texel_columns){index, lowest, wi_all(index - lowest < 2 * WIDE_LANES - 1)};
}

WIDE_INLINE wint read_columns(const uint32_t *row, const texel_columns *columns) {
#if WIDE_LANES > 4
    if (columns->near) {
        const uint32_t *from = row + columns->lowest;
        const wint order = columns->index - columns->lowest;
#if WIDE_LANES == 16
        return (wint)_mm512_permutex2var_epi32((x86_int)wi_load(from), (x86_int)order,
                                               (x86_int)wi_load(from + WIDE_LANES));
#else
        return wi_look_up_16((const int32_t *)from, order);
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
    for (int32_t x = first_strip(&area); x < area.width; x += WIDE_LANES) {
        const texel_columns columns =
            columns_at(nearest_texel(u_from(&area, quad, x), source.last_u));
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

/* The rows of texels that a patch's rows lie between. */
typedef struct {
    int32_t offsets[2 * QN_BIN_SIDE], count;
    int32_t upper[QN_BIN_SIDE], lower[QN_BIN_SIDE]; /* Places in `offsets`. */
    int32_t shares[QN_BIN_SIDE];                    /* Of the lower one. */
} texel_rows;

/* Lists all from the first to the last, or two for each row of pixels if that is fewer. */
WIDE_INLINE void find_texel_rows(texel_rows *rows, const patch *area, const qn_quad *quad,
                                 const window *source) {
    const int32_t height = area->height;
    for (int32_t y = 0; y == 0 || y < height; y += WIDE_LANES) {
        const wint v = linear_place(v_from(area, quad, y), source->last_v);
        wi_store(rows->upper + y, v >> FRACTION_BITS);
        wi_store(rows->lower + y, (v + (FRACTION_ONE - 1)) >> FRACTION_BITS);
        wi_store(rows->shares + y, (wint)share_of(v));
    }
    const int32_t first = qn_min(rows->upper[0], rows->upper[height - 1]);
    rows->count = qn_max(rows->lower[0], rows->lower[height - 1]) + 1 - first;
    if (rows->count > 2 * height) {
        rows->count = 0;
        for (int32_t y = 0; y < height; y++) {
            rows->offsets[rows->count] = rows->upper[y] * source->stride;
            rows->upper[y] = rows->count++;
            rows->offsets[rows->count] = rows->lower[y] * source->stride;
            rows->lower[y] = rows->count++;
        }
        return;
    }
    for (int32_t i = 0; i < rows->count; i += WIDE_LANES) {
        wi_store(rows->offsets + i,
                 (wint)((wuint)(wi_lanes() + first + i) * (uint32_t)source->stride));
    }
    for (int32_t y = 0; y < height; y += WIDE_LANES) {
        wi_store(rows->upper + y, wi_load(rows->upper + y) - first);
        wi_store(rows->lower + y, wi_load(rows->lower + y) - first);
    }
}

/* As multiples of -1 / FRACTION_ONE. `weights` is from weights_of. */
WIDE_INLINE channels mix_across(wint left_texels, wint right_texels, wshort weights) {
    const wushort left = (wushort)left_texels;
    const wushort right = (wushort)right_texels;
    return (channels){(wushort)ws_weigh_bytes((wshort)((left & 0xff) | right << 8), weights),
                      (wushort)ws_weigh_bytes((wshort)(left >> 8 | (right & 0xff00)), weights)};
}

WIDE_INLINE channels mix_row(const uint32_t *row, const texel_columns *columns, wshort weights) {
    if (WIDE_LANES > 4 && columns->near) {
        const texel_columns next = {columns->index + 1, columns->lowest, true};
        return mix_across(read_columns(row, columns), read_columns(row, &next), weights);
    }
    uint32_t offsets[WIDE_LANES];
    wi_store(offsets, columns->index);
    const wide_quad texels = wide_load_quads(row, offsets);
    return mix_across(texels.word[0], texels.word[1], weights);
}

WIDE_INLINE wushort mix_down(wushort upper, wushort lower, wshort share) {
    const wushort mixed = upper + (wushort)ws_mulhrs((wshort)(lower - upper), share);
    return (FRACTION_ONE / 2 - mixed) >> FRACTION_BITS;
}

/* Each row of texels is mixed across once, however many rows of pixels lie next to it. */
static void stretch_linear(const patch *given, const qn_quad *quad) {
    const patch area = *given;
    const window source = window_for(&area, quad);
    const ink with = smooth_ink_for(&area, quad->tint);
    texel_rows rows;
    find_texel_rows(&rows, &area, quad, &source);
    channels mixed[2 * QN_BIN_SIDE];
    /* A strip that is clear, or black where only light is added, is left out. */
    const int32_t counted =
        with.blend == QN_BLEND_ADD || with.blend == QN_BLEND_SCREEN ? 0xffff : -1;
    for (int32_t x = first_strip(&area); x < area.width; x += WIDE_LANES) {
        const wint u = linear_place(u_from(&area, quad, x), source.last_u);
        const texel_columns columns = columns_at(u >> FRACTION_BITS);
        const wshort weights = weights_of(u);
        wint seen = {0};
        for (int32_t i = 0; i < rows.count; i++) {
            mixed[i] = mix_row(source.texels + rows.offsets[i], &columns, weights);
            seen |= (wint)mixed[i].even | ((wint)mixed[i].odd & counted);
        }
        if (!wi_any(seen != 0)) {
            continue;
        }
        const wint inside = lanes_inside(&area, x);
        for (int32_t y = 0; y < area.height; y++) {
            const channels upper = mixed[rows.upper[y]];
            const channels lower = mixed[rows.lower[y]];
            const wshort share = (wshort)wi(rows.shares[y]);
            const wint texels = join((channels){mix_down(upper.even, lower.even, share),
                                                mix_down(upper.odd, lower.odd, share)});
            put_texels(area.pixels + y * PATCH_STRIDE + x, texels & inside, &with);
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
