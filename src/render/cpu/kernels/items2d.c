/* Finds for each item of a 2D pass its pixels, the cheapest way to draw it, and what it hides. */
#include "render/cpu/kernels/items2d.h"

static inline void set_bounds(qn_item2d *item, qn_bounds bounds, qn_bounds clip) {
    item->x0 = (int16_t)qn_clamp(bounds.x0, clip.x0, clip.x1);
    item->y0 = (int16_t)qn_clamp(bounds.y0, clip.y0, clip.y1);
    item->x1 = (int16_t)qn_clamp(bounds.x1, clip.x0, clip.x1);
    item->y1 = (int16_t)qn_clamp(bounds.y1, clip.y0, clip.y1);
}

/* The first pixel whose centre is past `edge`, for an edge at any distance. */
static inline int32_t pixel_after(float edge) {
    return qn_floor(qn_clampf(edge, -1, QN_MAX_SIDE + 1) + 0.5F);
}

static inline qn_bounds pixels_between(qn_vec2 low, qn_vec2 high) {
    return (qn_bounds){pixel_after(low.x), pixel_after(low.y), pixel_after(high.x),
                       pixel_after(high.y)};
}

/* Takes in the pixels whose centres lie on an edge. */
static qn_bounds pixels_around(qn_vec2 low, qn_vec2 high) {
    const qn_vec2 margin = {1.0F / 16, 1.0F / 16};
    return pixels_between(qn_v2_sub(low, margin), qn_v2_add(high, margin));
}

/* Whether texels so tinted leave nothing of what is behind them. */
static bool paints_over(const qn_run2d *run, qn_color tint) {
    return run->texels->alpha == QN_ALPHA_OPAQUE && run->batch.blend == QN_BLEND_ALPHA &&
           tint.a == UINT8_MAX;
}

static void classify_transformed(const qn_run2d *run, const qn_quad *quad, qn_item2d *item) {
    qn_vec2 across = quad->across;
    qn_vec2 down = quad->down;
    qn_vec2 low = {quad->corner.x + qn_minf(across.x, 0) + qn_minf(down.x, 0),
                   quad->corner.y + qn_minf(across.y, 0) + qn_minf(down.y, 0)};
    qn_vec2 high = {quad->corner.x + qn_maxf(across.x, 0) + qn_maxf(down.x, 0),
                    quad->corner.y + qn_maxf(across.y, 0) + qn_maxf(down.y, 0)};
    if (across.y != 0 || down.x != 0 || run->shader) {
        item->method = QN_ITEM_WARP;
        set_bounds(item, pixels_around(low, high), run->batch.clip);
        return;
    }
    item->method = QN_ITEM_STRETCH;
    set_bounds(item, pixels_between(low, high), run->batch.clip);
    if (paints_over(run, quad->tint)) {
        item->hiding = QN_HIDES_ALL;
    }
}

/* What the quads of a run that keep their size have in common, if they are `white`, or not. */
static qn_item2d unscaled_item(const qn_run2d *run, int32_t run_index, bool white) {
    const qn_texels *texels = run->texels;
    bool plain = white && run->batch.blend == QN_BLEND_ALPHA;
    qn_item2d item = {.run = (uint32_t)run_index & QN_RUN_MASK};
    item.method = plain && texels->alpha != QN_ALPHA_SOFT ? QN_ITEM_COPY : QN_ITEM_BLIT;
    if (plain && texels->alpha == QN_ALPHA_OPAQUE) {
        item.hiding = QN_HIDES_ALL;
    } else if (plain && texels->opaque != NULL) {
        item.hiding = QN_HIDES_BY_MASK;
    }
    return item;
}

/* A quad in each lane. */
typedef struct {
    wint x, y, u, v, width, height;
    wint unscaled, white; /* Masks. Unscaled is also upright and not flipped. */
} wide_sprites;

WIDE_INLINE wide_sprites load_sprites(const qn_quad *quads, int32_t count) {
    enum { DOWN = offsetof(qn_quad, down) / 4, TINT = offsetof(qn_quad, tint) / 4 };
    const wide_quad head = wide_load_records(quads, sizeof *quads, count, 0);
    const wide_quad tail = wide_load_records(quads, sizeof *quads, count, DOWN);
    const wint tint = wide_load_records(quads, sizeof *quads, count, TINT - 3).word[3];
    const wfloat corner[2] = {(wfloat)head.word[0], (wfloat)head.word[1]};
    const wfloat across[2] = {(wfloat)head.word[2], (wfloat)head.word[3]};
    const wfloat down[2] = {(wfloat)tail.word[0], (wfloat)tail.word[1]};
    const wint width = wi_low_half(tail.word[3]);
    const wint height = wi_high_half(tail.word[3]);
    return (wide_sprites){
        .x = wf_truncate(corner[0]),
        .y = wf_truncate(corner[1]),
        .u = wi_low_half(tail.word[2]),
        .v = wi_high_half(tail.word[2]),
        .width = width,
        .height = height,
        .unscaled = (across[0] == wf_from_int(width)) & (across[1] == 0) & (down[0] == 0) &
                    (down[1] == wf_from_int(height)),
        .white = tint == -1,
    };
}

/* What the unscaled quads of a run have in common. */
typedef struct {
    qn_bounds clip;
    int32_t white_flags, tinted_flags;
} unscaled_rules;

/* Takes up to WIDE_LANES quads as unscaled, and returns a bit for each that is not. */
WIDE_INLINE uint32_t classify_unscaled(unscaled_rules rules, const qn_quad *quads, qn_item2d *items,
                                       int32_t count) {
    const wide_sprites all = load_sprites(quads, count);
    const qn_bounds clip = rules.clip;
    /* The canvas keeps only quads that reach the clip, so the unscaled ones fit 16 bits. */
    const wint x = all.x & all.unscaled;
    const wint y = all.y & all.unscaled;
    const wide_quad words = {{
        [ITEM_START] = (wint)ws_pair(wi_clamp(x, clip.x0, clip.x1), wi_clamp(y, clip.y0, clip.y1)),
        [ITEM_END] = (wint)ws_pair(wi_clamp(x + all.width, clip.x0, clip.x1),
                                   wi_clamp(y + all.height, clip.y0, clip.y1)),
        [ITEM_TO_TEXEL] = (wint)ws_pair(all.u - x, all.v - y),
        [ITEM_FLAGS] = wi_select(all.white, wi(rules.white_flags), wi(rules.tinted_flags)),
    }};
    wide_store_quads(items, words, count);
    return ~wi_bits(all.unscaled) & lanes_below(count);
}

/* This runs for every sprite and glyph, hidden or not. */
static void classify_quads(const qn_run2d *run, int32_t run_index, const qn_quad *quads,
                           qn_item2d *items, int32_t count) {
    const unscaled_rules rules = {run->batch.clip, flags_of(unscaled_item(run, run_index, true)),
                                  flags_of(unscaled_item(run, run_index, false))};
    for (int32_t first = 0; first < count; first += WIDE_LANES) {
        /* A whole vector gets code of its own, with constant offsets. */
        uint32_t others =
            count - first >= WIDE_LANES
                ? classify_unscaled(rules, quads + first, items + first, WIDE_LANES)
                : classify_unscaled(rules, quads + first, items + first, count - first);
        for (; others; others &= others - 1) {
            const int32_t i = first + __builtin_ctz(others);
            items[i] = (qn_item2d){.run = (uint32_t)run_index & QN_RUN_MASK};
            classify_transformed(run, &quads[i], &items[i]);
        }
    }
}

static void classify_mosaic(const qn_run2d *run, const qn_mosaic *mosaic, qn_item2d *item) {
    const qn_vec2 far_corner = qn_v2_add(mosaic->corner, qn_mosaic_size(mosaic));
    item->method = QN_ITEM_MOSAIC;
    set_bounds(item, pixels_between(mosaic->corner, far_corner), run->batch.clip);
    if (mosaic->filled == mosaic->columns * mosaic->rows && paints_over(run, mosaic->tint)) {
        item->hiding = QN_HIDES_ALL;
    }
}

/* A shape over more pixels than this is judged tile by tile. */
enum { LARGE_AREA = 6 * QN_BIN_SIDE * QN_BIN_SIDE };

/* As pixel_after, within `low` and `high`. */
WIDE_INLINE wint pixels_after(wfloat edge, int32_t low, int32_t high) {
    return wf_truncate(wf_clamp(edge, (float)low, (float)high) + 0.5F);
}

WIDE_INLINE wint is_whole(wfloat value) {
    return wf_from_int(wf_truncate(value)) == value;
}

/* Takes up to WIDE_LANES boxes. */
WIDE_INLINE void classify_boxes(const qn_run2d *run, int32_t run_index, const qn_round_box *boxes,
                                qn_item2d *items, int32_t count) {
    enum { AXIS = offsetof(qn_round_box, axis) / 4, RADIUS = offsetof(qn_round_box, radius) / 4 };
    const wide_quad place = wide_load_records(boxes, sizeof *boxes, count, 0);
    const wide_quad ways = wide_load_records(boxes, sizeof *boxes, count, AXIS);
    const wide_quad edge = wide_load_records(boxes, sizeof *boxes, count, RADIUS);
    const wfloat centre[2] = {(wfloat)place.word[0], (wfloat)place.word[1]};
    const wfloat half[2] = {(wfloat)place.word[2], (wfloat)place.word[3]};
    const wfloat axis[2] = {wf_abs((wfloat)ways.word[0]), wf_abs((wfloat)ways.word[1])};
    const wfloat softness = (wfloat)edge.word[2];
    const wint color = edge.word[3];
    /* It has no turn, gradient, radius or stroke, and lies on whole pixels. */
    const wint fills =
        ((ways.word[1] | ways.word[2] | ways.word[3] | edge.word[0] | edge.word[1]) == 0) &
        (softness <= 1) & is_whole(centre[0] - half[0]) & is_whole(centre[0] + half[0]) &
        is_whole(centre[1] - half[1]) & is_whole(centre[1] + half[1]) &
        -(int32_t)(run->batch.blend == QN_BLEND_ALPHA);
    const wfloat growth = wf_select(fills, wf(0), softness / 2);
    const wfloat reach_x = (half[0] + growth) * axis[0] + (half[1] + growth) * axis[1];
    const wfloat reach_y = (half[0] + growth) * axis[1] + (half[1] + growth) * axis[0];
    const qn_bounds clip = run->batch.clip;
    const wint x0 = pixels_after(centre[0] - reach_x, clip.x0, clip.x1);
    const wint y0 = pixels_after(centre[1] - reach_y, clip.y0, clip.y1);
    const wint x1 = wi_max(pixels_after(centre[0] + reach_x, clip.x0, clip.x1), x0);
    const wint y1 = wi_max(pixels_after(centre[1] + reach_y, clip.y0, clip.y1), y0);
    const wint hides =
        (wi_byte(color, 3) == UINT8_MAX) & flags_of((qn_item2d){.hiding = QN_HIDES_ALL});
    const wint large = ((x1 - x0) * (y1 - y0) > LARGE_AREA) & flags_of((qn_item2d){.large = true});
    const wide_quad words = {{
        [ITEM_START] = (wint)ws_pair(x0, y0),
        [ITEM_END] = (wint)ws_pair(x1, y1),
        [ITEM_COLOR] = color,
        [ITEM_FLAGS] = wi_select(fills, hides | flags_of((qn_item2d){.method = QN_ITEM_FILL}),
                                 large | flags_of((qn_item2d){.method = QN_ITEM_BOX})) |
                       flags_of((qn_item2d){.run = (uint32_t)run_index & QN_RUN_MASK}),
    }};
    wide_store_quads(items, words, count);
}

static void classify_triangle(const qn_run2d *run, const qn_flat_triangle *triangle,
                              qn_item2d *item) {
    const qn_rect area = qn_flat_triangle_bounds(triangle);
    item->method = QN_ITEM_TRIANGLE;
    set_bounds(item, pixels_around(qn_v2(area.x, area.y), qn_v2(area.x + area.w, area.y + area.h)),
               run->batch.clip);
}

static void classify_figure(const qn_run2d *run, const qn_figure2d *figure, qn_item2d *item) {
    const qn_rect area = figure->bounds;
    /* A stroke needs a pixel's centre, and a fill any of its area. */
    const float margin = figure->radius > 0 ? 0 : 0.5F;
    item->method = QN_ITEM_FIGURE;
    set_bounds(item,
               pixels_between(qn_v2(area.x - margin, area.y - margin),
                              qn_v2(area.x + area.w + margin, area.y + area.h + margin)),
               run->batch.clip);
    item->color = figure->color;
    item->large = (item->x1 - item->x0) * (item->y1 - item->y0) > LARGE_AREA;
}

void qn_classify_items(const qn_bins2d *bins, int32_t run_index, int32_t first, int32_t end) {
    const qn_run2d run = bins->runs.items[run_index];
    const qn_frame *frame = bins->frame;
    if (run.batch.kind == QN_BATCH_QUADS && !run.shader) {
        classify_quads(&run, run_index,
                       &frame->quads.items[run.batch.first + first - run.first_item],
                       &bins->items.items[first], end - first);
        return;
    }
    if (run.batch.kind == QN_BATCH_BOXES) {
        for (int32_t i = first; i < end; i += WIDE_LANES) {
            classify_boxes(&run, run_index,
                           &frame->boxes.items[run.batch.first + i - run.first_item],
                           &bins->items.items[i], qn_min(end - i, WIDE_LANES));
        }
        return;
    }
    for (int32_t i = first; i < end; i++) {
        int32_t source = run.batch.first + i - run.first_item;
        qn_item2d *item = &bins->items.items[i];
        *item = (qn_item2d){.run = (uint32_t)run_index & QN_RUN_MASK};
        if (run.shader) {
            classify_transformed(&run, &frame->quads.items[source], item);
        } else if (run.batch.kind == QN_BATCH_MOSAICS) {
            classify_mosaic(&run, &frame->mosaics.items[source], item);
        } else if (run.batch.kind == QN_BATCH_FIGURES) {
            classify_figure(&run, &frame->figures.items[source], item);
        } else {
            classify_triangle(&run, &frame->triangles.items[source], item);
        }
    }
}
