/* Draws one tile of a 2D pass: paints the items that show, from the back, onto a copy of the tile
 * that stays in the cache. */
#include "render/cpu/kernels/showing2d.h"

/* For a copy or a blit, the texel at the patch's corner. */
WIDE_INLINE const uint32_t *first_texel(const patch *area) {
    return texel_at(area, area->x + area->item->to_u, area->y + area->item->to_v);
}

static void paint_blit(patch area, const qn_quad *quad) {
    ink with = ink_for(&area, quad->tint);
    if (!with.tinted &&
        with.blend == QN_BLEND_ALPHA) { /* The commonest ink gets a loop of its own. */
        paint_unscaled(&area, first_texel(&area), &(ink){.blend = QN_BLEND_ALPHA});
    } else {
        paint_unscaled(&area, first_texel(&area), &with);
    }
}

WIDE_INLINE void paint_other(const tile_job *tile, patch area, int32_t source) {
    const qn_frame *frame = tile->bins->frame;
    switch (area.item->method) {
    case QN_ITEM_BLIT:
        paint_blit(area, &frame->quads.items[source]);
        break;
    case QN_ITEM_STRETCH:
        qn_paint_stretch(&area, &frame->quads.items[source]);
        break;
    case QN_ITEM_WARP:
        (area.run->shader ? qn_paint_shaded : qn_paint_warp)(&area, &frame->quads.items[source]);
        break;
    case QN_ITEM_MOSAIC:
        qn_paint_mosaic(&area, &frame->mosaics.items[source], frame->cells.items);
        break;
    case QN_ITEM_BOX:
        qn_paint_box(&area, &frame->boxes.items[source]);
        break;
    case QN_ITEM_FIGURE:
        qn_paint_figure(&area, &frame->figures.items[source], frame->points.items, tile->marks);
        break;
    default:
        qn_paint_triangle(&area, &frame->triangles.items[source]);
        break;
    }
}

WIDE_INLINE void paint(const tile_job *tile, uint32_t *pixels, qn_showing shown) {
    const qn_item2d *item = &tile->bins->items.items[shown.item];
    const qn_run2d *run = &tile->bins->runs.items[item->run];
    qn_bounds part = part_inside(tile, item);
    patch area = {.pixels = pixels + shown.y0 * PATCH_STRIDE + part.x0,
                  .x = tile->x + part.x0,
                  .y = tile->y + shown.y0,
                  .width = part.x1 - part.x0,
                  .height = shown.y1 - shown.y0,
                  .item = item,
                  .run = run};
    if (item->method == QN_ITEM_COPY) {
        paint_unscaled(&area, first_texel(&area), &(ink){.keyed = true});
    } else if (item->method == QN_ITEM_FILL || shown.solid) {
        qn_paint_fill(&area, item->color);
    } else {
        paint_other(tile, area, source_of(run, shown.item));
    }
}

WIDE_INLINE void copy_rows(const tile_job *tile, uint32_t *to, int64_t to_stride,
                           const uint32_t *from, int64_t from_stride) {
    for (int32_t y = 0; y < tile->height; y++, to += to_stride, from += from_stride) {
        if (tile->width < QN_BIN_SIDE) {
            memcpy(to, from, (size_t)tile->width * sizeof *to);
            continue;
        }
#pragma GCC unroll 16
        for (int32_t x = 0; x < QN_BIN_SIDE; x += WIDE_LANES) {
            wi_store(to + x, wi_load(from + x));
        }
    }
}

WIDE_INLINE void clear_rows(uint32_t *pixels, int32_t count, qn_color color) {
    wint clear = wi((int32_t)qn_premultiply(color));
    for (int32_t y = 0; y < count; y++) {
#pragma GCC unroll 16
        for (int32_t x = 0; x < QN_BIN_SIDE; x += WIDE_LANES) {
            wi_store(pixels + y * PATCH_STRIDE + x, clear);
        }
    }
}

/* Lets a row of the target arrive in the cache while the tile is being painted. */
WIDE_INLINE void prefetch_row(const uint32_t *row) {
#pragma GCC unroll 4
    for (int32_t x = 0; x < QN_BIN_SIDE; x += QN_PIXELS_PER_LINE) {
        __builtin_prefetch(row + x, 1, 2);
    }
}

void WIDE_NAME(qn_bin_draw)(const qn_bins2d *bins, int32_t column, int32_t row, qn_showing *scratch,
                            qn_marks *marks) {
    const qn_pixels target = bins->target;
    tile_job tile = {.bins = bins, .x = column * QN_BIN_SIDE, .y = row * QN_BIN_SIDE};
    tile.width = qn_min(target.width - tile.x, QN_BIN_SIDE);
    tile.height = qn_min(target.height - tile.y, QN_BIN_SIDE);
    tile.showing = scratch;
    tile.marks = marks;
    find_showing(&tile);
    if (bins->has_shapes) {
        sift_large_shapes(&tile);
    }
    if (tile.count == 0 && !bins->pass->clears) {
        return;
    }

    _Alignas(WIDE_BYTES) uint32_t pixels[QN_BIN_SIDE * PATCH_STRIDE];
    uint32_t *corner = target.pixels + (int64_t)tile.y * target.stride + tile.x;
    if (tile.count == 0) {
        clear_rows(pixels, 1, bins->pass->clear_color);
        copy_rows(&tile, corner, target.stride, pixels, 0);
        return;
    }
    if (tile.covered) {
        /* Every pixel is about to be replaced. */
    } else if (bins->pass->clears) {
        clear_rows(pixels, QN_BIN_SIDE, bins->pass->clear_color);
    } else {
        copy_rows(&tile, pixels, PATCH_STRIDE, corner, target.stride);
    }
    for (int32_t i = tile.count - 1; i >= 0; i--) {
        paint(&tile, pixels, tile.showing[i]);
        if (i < tile.height) {
            prefetch_row(corner + (int64_t)i * target.stride);
        }
    }
    copy_rows(&tile, corner, target.stride, pixels, PATCH_STRIDE);
}
