/* Draws one tile of a 2D pass: finds, from the front, the items that show, then paints them from
 * the back onto a copy of the tile that stays in the cache. */
#include "render/cpu/kernels/cover2d.h"
#include "render/cpu/kernels/paint2d.h"

typedef struct {
    const qn_bins2d *bins;
    int32_t x, y, width, height;
    qn_showing *showing; /* Front to back. */
    int32_t count;
    bool covered; /* Nothing behind those items shows. */
} tile_job;

/* The item's pixels in the tile, from the tile's corner. */
WIDE_INLINE qn_bounds part_inside(const tile_job *tile, const qn_item *item) {
    return (qn_bounds){qn_max(item->x0 - tile->x, 0), qn_max(item->y0 - tile->y, 0),
                       qn_min(item->x1 - tile->x, QN_BIN_SIDE),
                       qn_min(item->y1 - tile->y, QN_BIN_SIDE)};
}

WIDE_INLINE void consider(tile_job *tile, cover *hidden, int32_t index) {
    const qn_bins2d *bins = tile->bins;
    const qn_item *item = &bins->items.items[index];
    qn_bounds area = part_inside(tile, item);
    if (bins->culls) {
        const qn_texels *texels = bins->runs.items[item->run].texels;
        uint32_t blocks = cover_add(hidden, item, texels, area, tile->x, tile->y);
        if (blocks == 0) {
            return;
        }
        area.y0 = qn_max(area.y0, __builtin_ctz(blocks) * BLOCK_ROWS);
        area.y1 = qn_min(area.y1, (32 - __builtin_clz(blocks)) * BLOCK_ROWS);
        tile->covered = cover_is_full(hidden);
    } else if (item->hiding == QN_HIDES_ALL) {
        tile->covered = area.x1 - area.x0 == tile->width && area.y1 - area.y0 == tile->height;
    }
    tile->showing[tile->count++] = (qn_showing){index, (int16_t)area.y0, (int16_t)area.y1};
}

WIDE_INLINE void find_showing(tile_job *tile, int32_t column, int32_t row) {
    const qn_bins2d *bins = tile->bins;
    const uint64_t *in_row = bins->bits.items + (int64_t)row * bins->words;
    const uint64_t *in_column = bins->bits.items + (int64_t)(bins->rows + column) * bins->words;
    cover hidden;
    cover_begin(&hidden, tile->width, tile->height);
    for (int32_t word = bins->words - 1; word >= 0 && !tile->covered; word--) {
        uint64_t bits = in_row[word] & in_column[word];
        while (bits != 0 && !tile->covered) {
            int32_t bit = QN_ITEMS_PER_WORD - 1 - __builtin_clzll(bits);
            bits ^= (uint64_t)1 << bit;
            consider(tile, &hidden, word * QN_ITEMS_PER_WORD + bit);
        }
    }
}

/* Paints texels at their own size. */
WIDE_INLINE void paint_unscaled(const patch *area, const ink *with) {
    const qn_pixels *picture = &area->run->texels->picture;
    const int64_t stride = picture->stride;
    const uint32_t *texels =
        picture->pixels + (area->y + area->item->to_v) * stride + (area->x + area->item->to_u);
    for (int32_t x = 0; x < area->width; x += WIDE_LANES) {
        wint inside = lanes_inside(area, x);
        for (int64_t y = 0; y < area->height; y++) {
            put_texels(area->pixels + y * PATCH_STRIDE + x,
                       wi_load(texels + y * stride + x) & inside, with);
        }
    }
}

static void paint_blit(patch area, const qn_quad *quad) {
    ink with = ink_for(&area, quad);
    paint_unscaled(&area, &with);
}

static void paint_other(const qn_frame *frame, patch area, int32_t source) {
    switch (area.item->method) {
    case QN_ITEM_BLIT:
        paint_blit(area, &frame->quads.items[source]);
        break;
    case QN_ITEM_STRETCH:
        WIDE_NAME(qn_paint_stretch)(&area, &frame->quads.items[source]);
        break;
    case QN_ITEM_WARP:
        WIDE_NAME(qn_paint_warp)(&area, &frame->quads.items[source]);
        break;
    case QN_ITEM_FILL:
        WIDE_NAME(qn_paint_fill)(&area, frame->boxes.items[source].color);
        break;
    case QN_ITEM_BOX:
        WIDE_NAME(qn_paint_box)(&area, &frame->boxes.items[source]);
        break;
    default:
        WIDE_NAME(qn_paint_triangle)(&area, &frame->triangles.items[source]);
        break;
    }
}

WIDE_INLINE void paint(const tile_job *tile, uint32_t *pixels, qn_showing shown) {
    const qn_item *item = &tile->bins->items.items[shown.item];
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
        paint_unscaled(&area, &(ink){.keyed = true});
    } else {
        paint_other(tile->bins->frame, area, run->batch.first + shown.item - run->first_item);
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

WIDE_INLINE void clear_rows(uint32_t *pixels, qn_color color) {
    wint clear = wi((int32_t)qn_premultiply(color));
    for (int32_t y = 0; y < QN_BIN_SIDE; y++) {
#pragma GCC unroll 16
        for (int32_t x = 0; x < QN_BIN_SIDE; x += WIDE_LANES) {
            wi_store(pixels + y * PATCH_STRIDE + x, clear);
        }
    }
}

void WIDE_NAME(qn_bin_draw)(const qn_bins2d *bins, int32_t column, int32_t row,
                            qn_showing *scratch) {
    const qn_pixels target = bins->target;
    tile_job tile = {.bins = bins, .x = column * QN_BIN_SIDE, .y = row * QN_BIN_SIDE};
    tile.width = qn_min(target.width - tile.x, QN_BIN_SIDE);
    tile.height = qn_min(target.height - tile.y, QN_BIN_SIDE);
    tile.showing = scratch;
    find_showing(&tile, column, row);
    if (tile.count == 0 && !bins->pass->clears) {
        return;
    }

    _Alignas(WIDE_BYTES) uint32_t pixels[QN_BIN_SIDE * PATCH_STRIDE];
    uint32_t *corner = target.pixels + (int64_t)tile.y * target.stride + tile.x;
    if (tile.covered) {
        /* Every pixel is about to be replaced. */
    } else if (bins->pass->clears) {
        clear_rows(pixels, bins->pass->clear_color);
    } else {
        copy_rows(&tile, pixels, PATCH_STRIDE, corner, target.stride);
    }
    for (int32_t i = tile.count - 1; i >= 0; i--) {
        paint(&tile, pixels, tile.showing[i]);
    }
    copy_rows(&tile, corner, target.stride, pixels, PATCH_STRIDE);
}
