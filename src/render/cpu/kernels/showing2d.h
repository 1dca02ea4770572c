/* Finds, from the front, the items of a 2D pass that show in a tile. */
#ifndef QUOIN_RENDER_CPU_KERNELS_SHOWING2D_H
#define QUOIN_RENDER_CPU_KERNELS_SHOWING2D_H

#include "render/cpu/kernels/cover2d.h"
#include "render/cpu/kernels/paint2d.h"

enum { CANDIDATES = 24 };

typedef struct {
    const qn_bins2d *bins;
    int32_t x, y, width, height;
    qn_showing *showing; /* Front to back. */
    int32_t count;
    qn_marks *marks;
    bool covered; /* Nothing behind those items shows. */
} tile_job;

/* The item's pixels in the tile, from the tile's corner. */
WIDE_INLINE qn_bounds part_inside(const tile_job *tile, const qn_item2d *item) {
    return (qn_bounds){qn_max(item->x0 - tile->x, 0), qn_max(item->y0 - tile->y, 0),
                       qn_min(item->x1 - tile->x, QN_BIN_SIDE),
                       qn_min(item->y1 - tile->y, QN_BIN_SIDE)};
}

WIDE_INLINE void keep_all(tile_job *tile, const int32_t *candidates, int32_t count) {
    for (int32_t i = 0; i < count && !tile->covered; i++) {
        const qn_item2d *item = &tile->bins->items.items[candidates[i]];
        qn_bounds area = part_inside(tile, item);
        tile->showing[tile->count++] =
            (qn_showing){candidates[i], (uint8_t)area.y0, (uint8_t)area.y1};
        tile->covered = item->hiding == QN_HIDES_ALL && area.x1 - area.x0 == tile->width &&
                        area.y1 - area.y0 == tile->height;
    }
}

/* Drops the candidates that miss what is still open, with no branch, and returns how many stay. */
WIDE_INLINE int32_t keep_near(const tile_job *tile, qn_bounds open, int32_t *candidates,
                              int32_t count) {
    open = (qn_bounds){open.x0 + tile->x, open.y0 + tile->y, open.x1 + tile->x, open.y1 + tile->y};
    int32_t kept = 0;
    for (int32_t i = 0; i < count; i++) {
        const qn_item2d *item = &tile->bins->items.items[candidates[i]];
        candidates[kept] = candidates[i];
        kept += (item->x0 < open.x1) & (item->x1 > open.x0) & (item->y0 < open.y1) &
                (item->y1 > open.y0);
    }
    return kept;
}

WIDE_INLINE void keep_unhidden(tile_job *tile, cover *hidden, int32_t *candidates, int32_t count) {
    const qn_bins2d *bins = tile->bins;
    count = keep_near(tile, hidden->around, candidates, count);
    for (int32_t i = 0; i < count; i++) {
        const qn_item2d *item = &bins->items.items[candidates[i]];
        qn_bounds area = part_inside(tile, item);
        uint32_t blocks =
            cover_add(hidden, item, bins->runs.items[item->run].texels, area, tile->x, tile->y);
        /* Written even if it is hidden, because a branch here is unpredictable. */
        const bool shows = blocks != 0;
        blocks |= !shows;
        tile->showing[tile->count] =
            (qn_showing){candidates[i], (uint8_t)qn_max(area.y0, first_row_of(blocks)),
                         (uint8_t)qn_min(area.y1, end_row_of(blocks))};
        tile->count += shows;
    }
    cover_tighten(hidden);
    tile->covered = qn_bounds_empty(hidden->around);
}

/* Walks backward through the words of a tile's row and column that have bits in common. */
typedef struct {
    const uint64_t *in_row, *in_column;
    int32_t first;    /* The words before this have not been looked at. */
    uint64_t pending; /* A bit for each word from there on that is still to be listed. */
} word_walk;

WIDE_INLINE word_walk begin_walk(const tile_job *tile) {
    const qn_bins2d *bins = tile->bins;
    const int64_t column = bins->rows + tile->x / QN_BIN_SIDE;
    return (word_walk){bins->bits.items + (int64_t)(tile->y / QN_BIN_SIDE) * bins->words,
                       bins->bits.items + column * bins->words, bins->words};
}

/* Looks at up to 64 more words, a vector at a time. */
WIDE_INLINE void look_further(word_walk *walk) {
    const int32_t count = qn_min(walk->first, 64);
    walk->first -= count;
    for (int32_t i = 0; i < count; i += BLOCK_ROWS) {
        const wrows common = load_rows(walk->in_row + walk->first + i) &
                             load_rows(walk->in_column + walk->first + i);
        walk->pending |= (uint64_t)words_with_bits(common) << i;
    }
    walk->pending &= UINT64_MAX >> (64 - count);
}

/* Lists at least CANDIDATES more of a tile's items, if it has so many. Other threads wrote them,
 * so each is asked for well before it is read. */
WIDE_INLINE int32_t list_candidates(const qn_bins2d *bins, word_walk *walk, int32_t *candidates) {
    int32_t count = 0;
    while (count < CANDIDATES && (walk->pending != 0 || walk->first > 0)) {
        if (walk->pending == 0) {
            look_further(walk);
            continue;
        }
        const int32_t last = 63 - __builtin_clzll(walk->pending);
        const int32_t word = walk->first + last;
        walk->pending ^= (uint64_t)1 << last;
        uint64_t bits = walk->in_row[word] & walk->in_column[word];
        /* Most words hold two items or fewer, which are taken without a branch to mispredict. */
        do {
#pragma GCC unroll 2
            for (int32_t i = 0; i < 2; i++) {
                int32_t bit = QN_ITEMS_PER_WORD - 1 - __builtin_clzll(bits | 1);
                candidates[count] = word * QN_ITEMS_PER_WORD + bit;
                count += bits != 0;
                bits &= ~((uint64_t)1 << bit);
            }
        } while (bits != 0);
    }
    for (int32_t i = 0; i < count; i++) {
        __builtin_prefetch(&bins->items.items[candidates[i]]);
    }
    return count;
}

WIDE_INLINE void find_showing(tile_job *tile) {
    cover hidden;
    cover_begin(&hidden, tile->width, tile->height);
    int32_t lists[2][CANDIDATES + QN_ITEMS_PER_WORD + 1];
    word_walk walk = begin_walk(tile);
    int32_t count = list_candidates(tile->bins, &walk, lists[0]);
    for (int32_t turn = 0; count > 0 && !tile->covered; turn = !turn) {
        int32_t next_count = list_candidates(tile->bins, &walk, lists[!turn]);
        if (tile->bins->culls) {
            keep_unhidden(tile, &hidden, lists[turn], count);
        } else {
            keep_all(tile, lists[turn], count);
        }
        count = next_count;
    }
}

/* Where in the frame's array for its kind an item comes from. */
WIDE_INLINE int32_t source_of(const qn_run2d *run, int32_t item) {
    return run->batch.first + item - run->first_item;
}

WIDE_INLINE covering covering_by(const qn_bins2d *bins, int32_t index, qn_bounds pixels) {
    const qn_frame *frame = bins->frame;
    const qn_run2d *run = &bins->runs.items[bins->items.items[index].run];
    const int32_t source = source_of(run, index);
    return run->batch.kind == QN_BATCH_BOXES
               ? qn_box_covers(&frame->boxes.items[source], run->batch.blend, pixels)
               : qn_figure_covers(&frame->figures.items[source], frame->points.items, pixels);
}

WIDE_INLINE void prefetch_shape(const qn_bins2d *bins, const qn_item2d *item, int32_t index) {
    const qn_frame *frame = bins->frame;
    const int32_t source = source_of(&bins->runs.items[item->run], index);
    if (item->method == QN_ITEM_BOX) {
        __builtin_prefetch(&frame->boxes.items[source]);
        __builtin_prefetch(&frame->boxes.items[source].end_color);
    } else if (item->method == QN_ITEM_FIGURE) {
        __builtin_prefetch(&frame->points.items[frame->figures.items[source].first_point]);
    }
}

/* Drops the large shapes that miss the tile, and what is behind an opaque one that fills it. */
WIDE_INLINE void sift_large_shapes(tile_job *tile) {
    const qn_bounds whole = {tile->x, tile->y, tile->x + tile->width, tile->y + tile->height};
    int32_t kept = 0;
    for (int32_t i = 0; i < tile->count; i++) {
        qn_showing shown = tile->showing[i];
        const qn_item2d *item = &tile->bins->items.items[shown.item];
        if (!item->large) {
            prefetch_shape(tile->bins, item, shown.item);
            tile->showing[kept++] = shown;
            continue;
        }
        const qn_bounds part =
            qn_bounds_intersect((qn_bounds){item->x0, item->y0, item->x1, item->y1}, whole);
        const covering found = covering_by(tile->bins, shown.item, part);
        shown.solid = found == COVERS_ALL;
        tile->showing[kept] = shown;
        kept += found != COVERS_NONE;
        if (shown.solid && item->color.a == UINT8_MAX && memcmp(&part, &whole, sizeof part) == 0) {
            tile->covered = true;
            break;
        }
    }
    tile->count = kept;
}

#endif
