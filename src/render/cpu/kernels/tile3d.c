/* A tile from start to finish: its background, its patches, and the copy out. */
#include "render/cpu/kernels/tile3d.h"
#include "render/cpu/pixels.h"

const size_t WIDE_NAME(qn_sweep_scratch_size) = sizeof(tile3d);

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
    const int32_t blocks = blocks_in(tile);
    for (int32_t block = 0; block < blocks; block++) {
        tile->depth[block] = wf(0);
    }
    if (sweep->depths) {
        return;
    }
    wint clear = wi((int32_t)qn_premultiply(sweep->view->clear));
    for (int32_t block = 0; block < blocks; block++) {
        tile->color[block] = clear;
    }
    if (!sweep->view->clears) {
        copy_tile(tile, tile->color, sweep->colors, sweep->stride, false);
    }
    if (tile->antialiased) {
        qn_spread_samples(tile);
    }
}

static void fill_tile(const tile3d *tile, void *picture, ptrdiff_t stride, uint32_t value) {
    const int32_t width = tile->width;
    uint32_t *row = (uint32_t *)picture + tile->top * stride + tile->left;
    for (int32_t y = tile->height; y > 0; y--, row += stride) {
        int32_t x = 0;
        for (; x <= width - WIDE_LANES; x += WIDE_LANES) {
            wi_store(row + x, wi((int32_t)value));
        }
        for (; x < width; x++) {
            memcpy(row + x, &value, sizeof value);
        }
    }
}

/* For a tile with nothing in it. */
static void leave_background(const tile3d *tile) {
    const qn_pixel_sweep *sweep = tile->sweep;
    if (sweep->depths) {
        fill_tile(tile, sweep->depths, sweep->width, 0);
    } else if (sweep->view->clears) {
        fill_tile(tile, sweep->colors, sweep->stride, qn_premultiply(sweep->view->clear));
    }
    if (sweep->kept_depths) {
        fill_tile(tile, sweep->kept_depths, sweep->kept_stride, 0);
    }
}

/* ---- The tile's clusters ---- */

WIDE_INLINE wfloat farthest_in(const tile3d *tile, int32_t block) {
    if (!tile->antialiased) {
        return tile->depth[block];
    }
    const wfloat *samples = tile->samples.blocks[block].depth;
    return wf_min(wf_min(samples[0], samples[1]), wf_min(samples[2], samples[3]));
}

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
            if (wf_bits_at_least(wf(seen->nearest), farthest_in(tile, y * BLOCK_COLUMNS + x))) {
                return false;
            }
        }
    }
    if ((right - left + 1) * (bottom - top + 1) == blocks_in(tile)) {
        tile->hidden_depth = seen->nearest;
    }
    return true;
}

/* A detailed scene's clusters do not fit in the cache, so they are asked for one step ahead: the
 * bulk of one for a large patch, and a line of each row for a small one. */
WIDE_INLINE void prefetch_cluster(const qn_pixel_sweep *sweep, const qn_sighting *seen) {
    const qn_clusters *clusters = sweep->draws[seen->draw].clusters;
    if (!clusters) {
        return;
    }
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

/* Each link from a place in the bin to its vertices is asked for before the next is followed. */
WIDE_INLINE void prefetch_ahead(const qn_pixel_sweep *sweep, const int32_t *binned, int32_t left) {
    if (left > 8) {
        __builtin_prefetch(&sweep->sightings[binned[8]]);
        prefetch(&sweep->draws[sweep->sightings[binned[5]].draw],
                 sizeof(qn_sweep_draw) + QN_CACHE_LINE / 2);
        prefetch(sweep->draws[sweep->sightings[binned[2]].draw].source,
                 offsetof(qn_draw, bounds) + QN_CACHE_LINE / 2);
    }
    if (left > 1) {
        prefetch_cluster(sweep, &sweep->sightings[binned[1]]);
    }
}

static void draw_bin(tile3d *tile, const int32_t *binned, int32_t count) {
    const qn_pixel_sweep *sweep = tile->sweep;
    for (int32_t i = 0; i < count;) {
        const qn_sighting *seen = &sweep->sightings[binned[i]];
        const qn_sweep_draw *draw = &sweep->draws[seen->draw];
        prefetch_ahead(sweep, binned + i, count - i);
        if (draw->phase != tile->phase || !draw->clusters) {
            qn_flush_tile(tile);
            tile->phase = draw->phase;
        }
        if (!draw->clusters) {
            i += qn_draw_cards(tile, binned + i, count - i);
            continue;
        }
        if (draw->depth != QN_DEPTH_TESTED || !is_hidden(tile, seen)) {
            qn_draw_patch(tile, seen);
        }
        i++;
    }
    qn_flush_tile(tile);
}

void WIDE_NAME(qn_sweep_tile)(const qn_pixel_sweep *sweep, int32_t index, void *scratch) {
    tile3d *tile = scratch;
    tile->sweep = tile->batch.sweep = sweep;
    tile->left = index % sweep->columns * QN_TILE3_WIDTH;
    tile->top = index / sweep->columns << sweep->row_shift;
    tile->width = qn_min(QN_TILE3_WIDTH, sweep->width - tile->left);
    tile->height = qn_min(1 << sweep->row_shift, sweep->height - tile->top);
    tile->phase = QN_PHASE_OPAQUE;
    tile->hidden_depth = -1;
    tile->fragment_count = tile->pack_count = tile->lit_count = 0;
    tile->vertices.projected = (quad_table){0};
    tile->antialiased = sweep->view->antialiased && !sweep->depths;
    const int32_t first = sweep->bin_starts[index];
    const int32_t count = sweep->bin_starts[index + 1] - first;
    if (count == 0) {
        leave_background(tile);
        return;
    }
    lay_background(tile);
    draw_bin(tile, sweep->binned + first, count);
    if (tile->antialiased) {
        qn_average_samples(tile);
    }
    if (sweep->depths) {
        copy_tile(tile, tile->depth, sweep->depths, sweep->width, true);
    } else {
        copy_tile(tile, tile->color, sweep->colors, sweep->stride, true);
    }
    if (sweep->kept_depths) {
        copy_tile(tile, tile->depth, sweep->kept_depths, sweep->kept_stride, true);
    }
}
