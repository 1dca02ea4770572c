/* A tile from start to finish: its background, its clusters, its flushes, and the copy out. */
#include "render/cpu/kernels/shading.h"
#include "render/cpu/texel_table.h"

enum {
    REGION_COLUMNS = QN_TILE3_WIDTH / REGION_WIDTH,
    TILE_REGIONS = REGION_COLUMNS * (QN_TILE3_HEIGHT / REGION_HEIGHT),
    NO_FRAGMENT = UINT16_MAX,
    NO_PACKET = UINT8_MAX,
};

const size_t WIDE_NAME(qn_sweep_scratch_size) = sizeof(tile3d);

/* ---- From fragments to batches ---- */

static uint32_t region_of(uint32_t block) {
    uint32_t row = block / (BLOCK_COLUMNS * REGION_HEIGHT / BLOCK_HEIGHT);
    return row * REGION_COLUMNS + block % BLOCK_COLUMNS / (REGION_WIDTH / BLOCK_WIDTH);
}

/* Chains each region's fragments, in order. An opaque pixel belongs to the last fragment that won
 * it, so walking backward tells what stays visible without a buffer of triangle numbers. */
static void chain_regions(tile3d *tile, uint16_t *heads) {
    uint16_t taken[TILE_BLOCKS] = {0};
    uint16_t hides = tile->phase == QN_PHASE_OPAQUE ? WIDE_ALL_BITS : 0;
    for (int32_t i = tile->fragment_count - 1; i >= 0; i--) {
        fragment *piece = &tile->fragments[i];
        uint16_t visible = piece->lanes & (uint16_t)~taken[piece->block];
        taken[piece->block] |= visible & hides;
        uint16_t *head = &heads[region_of(piece->block)];
        uint16_t next = *head;
        piece->lanes = visible;
        piece->link = next;
        *head = visible ? (uint16_t)i : next;
    }
}

/* Fills the batch from the chain at `next`, for as long as the draw stays the same, and returns
 * the rest. Opaque fragments of one block cannot overlap, so they share a packet. */
static uint16_t gather_batch(tile3d *tile, uint16_t next, uint8_t *packet_of_block) {
    shading_batch *batch = &tile->batch;
    const qn_sweep_draw *draw = tile->packs[tile->fragments[next].triangle / WIDE_LANES].draw;
    bool shares = tile->phase == QN_PHASE_OPAQUE;
    uint32_t count = 0;
    uint32_t follower_count = 0;
    while (next != NO_FRAGMENT && (shares || count < MAX_PACKETS)) {
        fragment piece = tile->fragments[next];
        if (tile->packs[piece.triangle / WIDE_LANES].draw != draw) {
            break;
        }
        next = piece.link;
        /* Written to both lists and kept in one, because a branch here is unpredictable. */
        uint8_t packet = packet_of_block[piece.block];
        bool leads = packet == NO_PACKET;
        piece.link = leads ? (uint8_t)count : packet;
        packet_of_block[piece.block] = shares ? (uint8_t)piece.link : NO_PACKET;
        batch->leaders[count] = piece;
        batch->followers[follower_count] = piece;
        count += leads;
        follower_count += !leads;
    }
    for (uint32_t i = 0; i < follower_count; i++) {
        batch->leaders[batch->followers[i].link].lanes |= batch->followers[i].lanes;
    }
    for (uint32_t i = 0; i < count; i++) {
        packet_of_block[batch->leaders[i].block] = NO_PACKET;
    }
    batch->draw = draw;
    batch->count = (int32_t)count;
    batch->follower_count = (int32_t)follower_count;
    return next;
}

void qn_flush_tile(tile3d *tile) {
    if (tile->fragment_count == 0) {
        return;
    }
    uint16_t heads[TILE_REGIONS];
    uint8_t packet_of_block[TILE_BLOCKS];
    memset(heads, 0xff, sizeof heads);
    memset(packet_of_block, NO_PACKET, sizeof packet_of_block);
    chain_regions(tile, heads);
    for (int32_t region = 0; region < TILE_REGIONS; region++) {
        for (uint16_t next = heads[region]; next != NO_FRAGMENT;) {
            next = gather_batch(tile, next, packet_of_block);
            qn_shade_batch(tile);
        }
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
    const qn_sweep *sweep = tile->sweep;
    for (int32_t block = 0; block < TILE_BLOCKS; block++) {
        tile->depth[block] = wf(0);
    }
    if (sweep->depths) {
        return;
    }
    wint clear = wi((int32_t)qn_texel_of(sweep->view->clear));
    for (int32_t block = 0; block < TILE_BLOCKS; block++) {
        tile->color[block] = clear;
    }
    if (!sweep->view->clears) {
        copy_tile(tile, tile->color, sweep->colors, sweep->stride, false);
    }
}

/* ---- The tile's clusters ---- */

/* Whether something nearer is already drawn wherever the cluster could be. */
static bool is_hidden(const tile3d *tile, const qn_sighting *seen) {
    int32_t left = qn_max(seen->left - tile->left, 0) / BLOCK_WIDTH;
    int32_t top = qn_max(seen->top - tile->top, 0) / BLOCK_HEIGHT;
    int32_t right = qn_min(seen->right - tile->left, tile->width - 1) / BLOCK_WIDTH;
    int32_t bottom = qn_min(seen->bottom - tile->top, tile->height - 1) / BLOCK_HEIGHT;
    for (int32_t y = top; y <= bottom; y++) {
        wfloat farthest = wf(INFINITY);
        for (int32_t x = left; x <= right; x++) {
            farthest = wf_min(farthest, tile->depth[y * BLOCK_COLUMNS + x]);
        }
        if (wi_any(farthest <= seen->nearest)) {
            return false;
        }
    }
    return true;
}

void WIDE_NAME(qn_sweep_tile)(void *context, int32_t index, int32_t worker) {
    const qn_sweep *sweep = context;
    tile3d *tile = sweep->scratch[worker];
    tile->sweep = tile->batch.sweep = sweep;
    tile->left = index % sweep->columns * QN_TILE3_WIDTH;
    tile->top = index / sweep->columns * QN_TILE3_HEIGHT;
    tile->width = qn_min(QN_TILE3_WIDTH, sweep->width - tile->left);
    tile->height = qn_min(QN_TILE3_HEIGHT, sweep->height - tile->top);
    tile->phase = QN_PHASE_OPAQUE;
    tile->fragment_count = tile->pack_count = tile->lit_count = 0;
    lay_background(tile);

    for (int32_t i = sweep->bin_starts[index]; i < sweep->bin_starts[index + 1]; i++) {
        const qn_sighting *seen = &sweep->sightings[sweep->binned[i]];
        const qn_sweep_draw *draw = &sweep->draws[seen->draw];
        if (draw->phase != tile->phase) {
            qn_flush_tile(tile);
            tile->phase = draw->phase;
        }
        if (draw->depth != QN_DEPTH_TESTED || !is_hidden(tile, seen)) {
            qn_draw_cluster(tile, draw, seen->cluster);
        }
    }
    qn_flush_tile(tile);

    if (sweep->depths) {
        copy_tile(tile, tile->depth, sweep->depths, sweep->width, true);
    } else {
        copy_tile(tile, tile->color, sweep->colors, sweep->stride, true);
    }
}
