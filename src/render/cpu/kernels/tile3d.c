/* A tile from start to finish: its background, its clusters, its flushes, and the copy out. */
#include "render/cpu/kernels/shading.h"
#include "render/cpu/pixels.h"

enum { CACHE_LINE = 64 };

const size_t WIDE_NAME(qn_sweep_scratch_size) = sizeof(tile3d);

WIDE_INLINE void prefetch(const void *start, size_t size) {
#pragma GCC unroll 16
    for (size_t offset = 0; offset < size; offset += CACHE_LINE) {
        __builtin_prefetch((const char *)start + offset);
    }
}

/* ---- From fragments to batches ---- */

static size_t region_of(size_t block) {
    size_t row = block / (BLOCK_COLUMNS * REGION_HEIGHT / BLOCK_HEIGHT);
    return row * REGION_COLUMNS + block % BLOCK_COLUMNS / (REGION_WIDTH / BLOCK_WIDTH);
}

/* An opaque pixel belongs to the last fragment that won it, so walking backward tells what stays
 * visible without a buffer of triangle numbers. */
static void keep_visible(tile3d *tile) {
    region_lists *regions = &tile->regions;
    uint16_t taken[TILE_BLOCKS] = {0};
    for (int32_t region = 0; region < TILE_REGIONS; region++) {
        regions->ends[region] = regions->fragments[region];
    }
    for (const fragment *piece = tile->fragments + tile->fragment_count; piece > tile->fragments;) {
        piece--;
        const size_t block = piece->block;
        const uint16_t visible = piece->lanes & (uint16_t)~taken[block];
        taken[block] |= visible;
        fragment **end = &regions->ends[region_of(block)];
        fragment *kept = *end;
        *end = kept + (visible != 0);
        *kept = *piece;
        kept->lanes = visible;
    }
}

static const qn_sweep_draw *draw_of(const tile3d *tile, const fragment *piece) {
    return tile->packs[piece->triangle / WIDE_LANES].draw;
}

/* Numbers the packets of a flush from 1, so that those of earlier batches need no clearing. */
typedef struct {
    uint16_t of_block[TILE_BLOCKS];
    size_t last;
} packet_numbers;

/* Fills the batch with the fragments from `next` on that share its draw, and returns the rest.
 * Those of one block cannot overlap, so they share a packet. */
static const fragment *merge_batch(tile3d *tile, const fragment *next, const fragment *end,
                                   packet_numbers *restrict numbers) {
    shading_batch *batch = &tile->batch;
    const triangle_pack *pack = &tile->packs[next->triangle / WIDE_LANES];
    const int32_t first_of_draw = pack->first_of_draw;
    const size_t first_number = numbers->last + 1;
    size_t count = 0;
    fragment *follower = batch->followers;
    for (; next < end && next->triangle >= first_of_draw; next++) {
        /* Written to both lists and kept in one, because a branch here is unpredictable. */
        const size_t known = numbers->of_block[next->block];
        const bool leads = known < first_number;
        numbers->of_block[next->block] = (uint16_t)(leads ? first_number + count : known);
        batch->leaders[count] = *follower = *next;
        follower->packet = (uint16_t)(known - first_number);
        follower += !leads;
        count += leads;
    }
    for (const fragment *piece = batch->followers; piece < follower; piece++) {
        batch->leaders[piece->packet].lanes |= piece->lanes;
    }
    numbers->last += count;
    batch->draw = pack->draw;
    batch->count = (int32_t)count;
    batch->follower_count = (int32_t)(follower - batch->followers);
    return next;
}

/* Asks for a share of the picture's rows, so that they arrive while the tile is being shaded. */
WIDE_INLINE void prefetch_picture(const tile3d *tile, int32_t share) {
    const int32_t rows = QN_TILE3_HEIGHT / TILE_REGIONS;
    const qn_pixel_sweep *sweep = tile->sweep;
    for (int32_t y = share * rows; y < qn_min((share + 1) * rows, tile->height); y++) {
        prefetch(sweep->colors + (tile->top + y) * sweep->stride + tile->left,
                 (size_t)tile->width * sizeof *sweep->colors);
    }
}

static void shade_visible(tile3d *tile) {
    packet_numbers numbers = {0};
    keep_visible(tile);
    for (int32_t region = 0; region < TILE_REGIONS; region++) {
        prefetch_picture(tile, region);
        const fragment *next = tile->regions.fragments[region];
        for (const fragment *end = tile->regions.ends[region]; next < end;) {
            next = merge_batch(tile, next, end, &numbers);
            qn_shade_batch(tile);
        }
    }
}

/* Fragments that may show through each other keep their order, and a packet each. */
static void shade_in_order(tile3d *tile) {
    shading_batch *batch = &tile->batch;
    const fragment *next = tile->fragments;
    const fragment *end = next + tile->fragment_count;
    while (next < end) {
        int32_t count = 0;
        batch->draw = draw_of(tile, next);
        for (; next < end && count < MAX_PACKETS && draw_of(tile, next) == batch->draw; next++) {
            batch->leaders[count++] = *next;
        }
        batch->count = count;
        batch->follower_count = 0;
        qn_shade_batch(tile);
    }
}

void qn_flush_tile(tile3d *tile) {
    if (tile->phase != QN_PHASE_OPAQUE) {
        shade_in_order(tile);
    } else if (tile->fragment_count > 0) {
        shade_visible(tile);
    }
    tile->fragment_count = 0;
}

/* ---- Between blocks and rows of pixels ---- */

WIDE_INLINE void copy_words(uint32_t *in_blocks, uint32_t *in_picture, size_t count, bool outward) {
    memcpy(outward ? in_picture : in_blocks, outward ? in_blocks : in_picture,
           count * sizeof(uint32_t));
}

/* Copies 32-bit pixels between the tile's `blocks` and its place in a picture. */
WIDE_INLINE void copy_tile(const tile3d *tile, void *blocks, void *picture, ptrdiff_t stride,
                           bool outward) {
    const int32_t width = tile->width;
    const int32_t height = tile->height;
    uint32_t *row = (uint32_t *)picture + tile->top * stride + tile->left;
    for (int32_t y = 0; y < height; y++, row += stride) {
        uint32_t *block = (uint32_t *)blocks + y / BLOCK_HEIGHT * BLOCK_COLUMNS * WIDE_LANES +
                          y % BLOCK_HEIGHT * BLOCK_WIDTH;
        int32_t x = 0;
#pragma GCC unroll 4
        for (; x <= width - BLOCK_WIDTH; x += BLOCK_WIDTH, block += WIDE_LANES) {
            copy_words(block, row + x, BLOCK_WIDTH, outward);
        }
        if (x < width) {
            copy_words(block, row + x, (size_t)(width - x), outward);
        }
    }
}

static void lay_background(tile3d *tile) {
    const qn_pixel_sweep *sweep = tile->sweep;
    for (int32_t block = 0; block < TILE_BLOCKS; block++) {
        tile->depth[block] = wf(0);
    }
    if (sweep->depths) {
        return;
    }
    wint clear = wi((int32_t)qn_premultiply(sweep->view->clear));
    for (int32_t block = 0; block < TILE_BLOCKS; block++) {
        tile->color[block] = clear;
    }
    if (!sweep->view->clears) {
        copy_tile(tile, tile->color, sweep->colors, sweep->stride, false);
    }
}

/* ---- The tile's clusters ---- */

/* Whether something nearer is already drawn wherever the patch could be. */
static bool is_hidden(tile3d *tile, const qn_sighting *seen) {
    if (seen->nearest <= tile->hidden_depth) {
        return true;
    }
    int32_t left = qn_max(seen->left - tile->left, 0) / BLOCK_WIDTH;
    int32_t top = qn_max(seen->top - tile->top, 0) / BLOCK_HEIGHT;
    int32_t right = qn_min(seen->right - tile->left, tile->width - 1) / BLOCK_WIDTH;
    int32_t bottom = qn_min(seen->bottom - tile->top, tile->height - 1) / BLOCK_HEIGHT;
    for (int32_t y = top; y <= bottom; y++) {
        for (int32_t x = left; x <= right; x++) {
            if (wf_bits_at_least(wf(seen->nearest), tile->depth[y * BLOCK_COLUMNS + x])) {
                return false;
            }
        }
    }
    if ((right - left + 1) * (bottom - top + 1) == TILE_BLOCKS) {
        tile->hidden_depth = seen->nearest;
    }
    return true;
}

/* A detailed scene's clusters do not fit in the cache, so they are asked for one step ahead: the
 * bulk of one for a large patch, and a line of each row for a small one. */
WIDE_INLINE void prefetch_cluster(const qn_pixel_sweep *sweep, const qn_sighting *seen) {
    const qn_clusters *clusters = sweep->draws[seen->draw].clusters;
    const qn_vertex_row *rows = &clusters->rows.items[seen->cluster * clusters->row_count];
    const qn_cluster *cluster = &clusters->list.items[seen->cluster];
    if (seen->last_vertex - seen->first_vertex >= QN_CLUSTER_VERTICES / 4) {
        prefetch(cluster, sizeof *cluster);
        prefetch(rows, QN_ROW_UV * sizeof *rows);
        return;
    }
    __builtin_prefetch(&cluster->triangles[seen->first]);
    for (int32_t row = 0; row < clusters->row_count; row++) {
        __builtin_prefetch(&rows[row].of[seen->first_vertex]);
    }
}

void WIDE_NAME(qn_sweep_tile)(const qn_pixel_sweep *sweep, int32_t index, void *scratch) {
    tile3d *tile = scratch;
    tile->sweep = tile->batch.sweep = sweep;
    tile->left = index % sweep->columns * QN_TILE3_WIDTH;
    tile->top = index / sweep->columns * QN_TILE3_HEIGHT;
    tile->width = qn_min(QN_TILE3_WIDTH, sweep->width - tile->left);
    tile->height = qn_min(QN_TILE3_HEIGHT, sweep->height - tile->top);
    tile->phase = QN_PHASE_OPAQUE;
    tile->hidden_depth = -1;
    tile->fragment_count = tile->pack_count = tile->lit_count = 0;
    lay_background(tile);

    for (int32_t i = sweep->bin_starts[index]; i < sweep->bin_starts[index + 1]; i++) {
        const qn_sighting *seen = &sweep->sightings[sweep->binned[i]];
        const qn_sweep_draw *draw = &sweep->draws[seen->draw];
        if (i + 1 < sweep->bin_starts[index + 1]) {
            prefetch_cluster(sweep, &sweep->sightings[sweep->binned[i + 1]]);
        }
        if (i + 2 < sweep->bin_starts[index + 1]) {
            __builtin_prefetch(&sweep->sightings[sweep->binned[i + 2]]);
        }
        if (draw->phase != tile->phase) {
            qn_flush_tile(tile);
            tile->phase = draw->phase;
        }
        if (draw->depth != QN_DEPTH_TESTED || !is_hidden(tile, seen)) {
            qn_draw_patch(tile, seen);
        }
    }
    qn_flush_tile(tile);

    if (sweep->depths) {
        copy_tile(tile, tile->depth, sweep->depths, sweep->width, true);
    } else {
        copy_tile(tile, tile->color, sweep->colors, sweep->stride, true);
    }
}
