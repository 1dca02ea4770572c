/* Finds for each item of a 2D pass its pixels, the cheapest way to draw it, and what it hides. */
#include "geometry/tint.h"
#include "render/cpu/bins2d.h"

#include <string.h>

static inline void set_bounds(qn_item *item, qn_bounds bounds, qn_bounds clip) {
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

static void classify_transformed(const qn_run2d *run, const qn_quad *quad, qn_item *item) {
    qn_vec2 across = quad->across;
    qn_vec2 down = quad->down;
    qn_vec2 low = {quad->corner.x + qn_minf(across.x, 0) + qn_minf(down.x, 0),
                   quad->corner.y + qn_minf(across.y, 0) + qn_minf(down.y, 0)};
    qn_vec2 high = {quad->corner.x + qn_maxf(across.x, 0) + qn_maxf(down.x, 0),
                    quad->corner.y + qn_maxf(across.y, 0) + qn_maxf(down.y, 0)};
    if (across.y != 0 || down.x != 0) {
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
static qn_item unscaled_item(const qn_run2d *run, int32_t run_index, bool white) {
    const qn_texels *texels = run->texels;
    bool plain = white && run->batch.blend == QN_BLEND_ALPHA;
    qn_item item = {.run = (uint32_t)run_index & QN_RUN_MASK};
    item.method = plain && texels->alpha != QN_ALPHA_SOFT ? QN_ITEM_COPY : QN_ITEM_BLIT;
    if (plain && texels->alpha == QN_ALPHA_OPAQUE) {
        item.hiding = QN_HIDES_ALL;
    } else if (plain && texels->opaque != NULL) {
        item.hiding = QN_HIDES_BY_MASK;
    }
    return item;
}

typedef float float4 __attribute__((vector_size(16)));
typedef int32_t int4 __attribute__((vector_size(16)));
typedef uint64_t halves __attribute__((vector_size(16)));
typedef int16_t short4 __attribute__((vector_size(8)));

static inline bool any_lane(int4 mask) {
    return (((halves)mask)[0] | ((halves)mask)[1]) != 0;
}

/* This runs for every sprite and tile, hidden or not, so it works on four numbers at once. */
static void classify_quads(const qn_run2d *run, int32_t run_index, const qn_quad *quads,
                           qn_item *items, int32_t count) {
    const qn_item usual[] = {unscaled_item(run, run_index, false),
                             unscaled_item(run, run_index, true)};
    const qn_bounds clip = run->batch.clip;
    const int4 least = {clip.x0, clip.y0, clip.x0, clip.y0};
    const int4 most = {clip.x1, clip.y1, clip.x1, clip.y1};
    for (int32_t i = 0; i < count; i++) {
        const qn_quad *quad = &quads[i];
        qn_item *item = &items[i];
        float4 edges = {quad->across.x, quad->across.y, quad->down.x, quad->down.y};
        int4 size = {quad->width, 0, 0, quad->height};
        if (any_lane(edges != __builtin_convertvector(size, float4))) {
            *item = (qn_item){.run = (uint32_t)run_index & QN_RUN_MASK};
            classify_transformed(run, quad, item);
            continue;
        }
        /* The canvas keeps only quads that reach the clip, so all this fits 16 bits. */
        int32_t x = (int32_t)quad->corner.x;
        int32_t y = (int32_t)quad->corner.y;
        int4 bounds = {x, y, x + quad->width, y + quad->height};
        *item = usual[qn_color_is_white(quad->tint)];
        item->to_u = (int16_t)(quad->u - x);
        item->to_v = (int16_t)(quad->v - y);
        short4 packed = __builtin_convertvector(bounds, short4);
        memcpy(&item->x0, &packed, sizeof packed);
        if (any_lane((bounds < least) | (bounds > most))) {
            set_bounds(item, (qn_bounds){bounds[0], bounds[1], bounds[2], bounds[3]}, clip);
        }
    }
}

static void classify_mosaic(const qn_run2d *run, const qn_mosaic *mosaic, qn_item *item) {
    const qn_vec2 far_corner = qn_v2_add(mosaic->corner, qn_mosaic_size(mosaic));
    item->method = QN_ITEM_MOSAIC;
    set_bounds(item, pixels_between(mosaic->corner, far_corner), run->batch.clip);
    if (mosaic->filled == mosaic->columns * mosaic->rows && paints_over(run, mosaic->tint)) {
        item->hiding = QN_HIDES_ALL;
    }
}

static bool is_whole(float value) {
    return value == floorf(value);
}

static void classify_box(const qn_run2d *run, const qn_round_box *box, qn_item *item) {
    qn_vec2 low = qn_v2_sub(box->centre, box->half_size);
    qn_vec2 high = qn_v2_add(box->centre, box->half_size);
    bool plain = box->radius == 0 && box->stroke == 0 && box->softness <= 1 && box->axis.y == 0 &&
                 box->gradient.x == 0 && box->gradient.y == 0;
    if (plain && is_whole(low.x) && is_whole(low.y) && is_whole(high.x) && is_whole(high.y)) {
        item->method = QN_ITEM_FILL;
        set_bounds(item, pixels_between(low, high), run->batch.clip);
        if (box->color.a == UINT8_MAX && run->batch.blend == QN_BLEND_ALPHA) {
            item->hiding = QN_HIDES_ALL;
        }
        return;
    }
    qn_vec2 reach = qn_round_box_reach(box);
    item->method = QN_ITEM_BOX;
    set_bounds(item, pixels_between(qn_v2_sub(box->centre, reach), qn_v2_add(box->centre, reach)),
               run->batch.clip);
}

static void classify_triangle(const qn_run2d *run, const qn_flat_triangle *triangle,
                              qn_item *item) {
    qn_vec2 low = triangle->corners[0];
    qn_vec2 high = low;
    for (int32_t i = 1; i < 3; i++) {
        qn_vec2 corner = triangle->corners[i];
        low = qn_v2(qn_minf(low.x, corner.x), qn_minf(low.y, corner.y));
        high = qn_v2(qn_maxf(high.x, corner.x), qn_maxf(high.y, corner.y));
    }
    item->method = QN_ITEM_TRIANGLE;
    set_bounds(item, pixels_around(low, high), run->batch.clip);
}

void qn_bins2d_classify(const qn_bins2d *bins, int32_t run_index, int32_t first, int32_t end) {
    const qn_run2d run = bins->runs.items[run_index];
    const qn_frame *frame = bins->frame;
    if (run.batch.kind == QN_BATCH_QUADS) {
        classify_quads(&run, run_index,
                       &frame->quads.items[run.batch.first + first - run.first_item],
                       &bins->items.items[first], end - first);
        return;
    }
    for (int32_t i = first; i < end; i++) {
        int32_t source = run.batch.first + i - run.first_item;
        qn_item *item = &bins->items.items[i];
        *item = (qn_item){.run = (uint32_t)run_index & QN_RUN_MASK};
        if (run.batch.kind == QN_BATCH_MOSAICS) {
            classify_mosaic(&run, &frame->mosaics.items[source], item);
        } else if (run.batch.kind == QN_BATCH_BOXES) {
            classify_box(&run, &frame->boxes.items[source], item);
        } else {
            classify_triangle(&run, &frame->triangles.items[source], item);
        }
    }
}
