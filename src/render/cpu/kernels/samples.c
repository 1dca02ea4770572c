/* Anti-aliasing: a tile's samples from start to finish, and the batches that shade them.
 *
 * A triangle is shaded once for each pixel in which it wins a sample. So inside a surface the work
 * is what it is without samples, and only a pixel on an edge is shaded again. */
#include "render/cpu/kernels/shading.h"

void qn_spread_samples(tile3d *tile) {
    for (int32_t block = 0, end = blocks_in(tile); block < end; block++) {
#pragma GCC unroll 4
        for (int32_t k = 0; k < QN_SAMPLES; k++) {
            tile->samples.blocks[block].color[k] = tile->color[block];
            tile->samples.blocks[block].depth[k] = wf(0);
        }
    }
}

void qn_average_samples(tile3d *tile) {
    for (int32_t block = 0, end = blocks_in(tile); block < end; block++) {
        wushort even = (wushort){0} + QN_SAMPLES / 2;
        wushort odd = even;
#pragma GCC unroll 4
        for (int32_t k = 0; k < QN_SAMPLES; k++) {
            even += (wushort)tile->samples.blocks[block].color[k] & 0xff;
            odd += (wushort)tile->samples.blocks[block].color[k] >> 8;
        }
        tile->color[block] = (wint)(even / QN_SAMPLES | odd / QN_SAMPLES << 8);
    }
    for (int32_t block = 0; tile->sweep->kept_depths && block < blocks_in(tile); block++) {
        tile->depth[block] = tile->samples.blocks[block].depth[0];
    }
}

/* The pixels that have any of these samples. */
static uint16_t pixels_of(sample_mask covered) {
    covered |= covered >> 2 * SAMPLE_SHIFT;
    return (uint16_t)(covered | covered >> SAMPLE_SHIFT);
}

/* Fragments on their way into the tile's batch. */
typedef struct {
    tile3d *tile;
    bool merges;
    /* For each block, its last packet, counted on from earlier batches as in resolve.c. */
    int32_t packet_of_block[TILE_BLOCKS / 2], first_number;
} gatherer;

static void shade_gathered(gatherer *into) {
    shading_batch *batch = &into->tile->batch;
    if (batch->count > 0) {
        qn_shade_batch(into->tile);
    }
    into->first_number += batch->count;
    batch->count = batch->follower_count = 0;
}

/* A fragment shares its block's last packet unless they meet in a pixel. */
WIDE_INLINE void gather(gatherer *into, fragment piece, sample_mask covered) {
    tile3d *tile = into->tile;
    shading_batch *batch = &tile->batch;
    const qn_sweep_draw *draw = tile->packs[piece.triangle / WIDE_LANES].draw;
    if (batch->count == 0 || draw != batch->draw || batch->count == MAX_PACKETS) {
        shade_gathered(into);
        batch->draw = draw;
        into->merges = tile->phase == QN_PHASE_OPAQUE && draw->merges_triangles;
    }
    piece.lanes = pixels_of(covered);
    const int32_t packet = into->packet_of_block[piece.block] - into->first_number;
    if (into->merges && packet >= 0 && !(batch->leaders[packet].lanes & piece.lanes)) {
        piece.packet = (uint16_t)packet;
        batch->followers[batch->follower_count++] = piece;
        batch->leaders[packet].lanes |= piece.lanes;
        tile->samples.of_packet[packet] |= covered;
    } else {
        into->packet_of_block[piece.block] = into->first_number + batch->count;
        tile->samples.of_packet[batch->count] = covered;
        batch->leaders[batch->count++] = piece;
    }
}

/* Links each region's visible fragments through their `packet`, from the last drawn to the first.
 * A link is one more than an index. */
static void link_visible(tile3d *tile, uint16_t firsts[TILE_REGIONS]) {
    sample_mask taken[TILE_BLOCKS / 2] = {0};
    uint16_t *ends[TILE_REGIONS];
    for (int32_t region = 0; region < TILE_REGIONS; region++) {
        ends[region] = &firsts[region];
    }
    for (int32_t i = tile->fragment_count - 1; i >= 0; i--) {
        fragment *piece = &tile->fragments[i];
        const sample_mask visible = tile->samples.of_fragment[i] &= ~taken[piece->block];
        taken[piece->block] |= visible;
        uint16_t **end = &ends[region_of(piece->block)];
        **end = (uint16_t)(i + 1);
        *end = visible ? &piece->packet : *end;
    }
    for (int32_t region = 0; region < TILE_REGIONS; region++) {
        *ends[region] = 0;
    }
}

void qn_flush_samples(tile3d *tile) {
    gatherer into = {tile, .first_number = 1};
    tile->batch.count = tile->batch.follower_count = 0;
    if (tile->phase != QN_PHASE_OPAQUE) {
        for (int32_t i = 0; i < tile->fragment_count; i++) {
            gather(&into, tile->fragments[i], tile->samples.of_fragment[i]);
        }
        shade_gathered(&into);
        return;
    }
    uint16_t firsts[TILE_REGIONS];
    link_visible(tile, firsts);
    for (int32_t region = 0; region < TILE_REGIONS; region++) {
        for (int32_t link = firsts[region]; link > 0; link = tile->fragments[link - 1].packet) {
            gather(&into, tile->fragments[link - 1], tile->samples.of_fragment[link - 1]);
        }
        shade_gathered(&into);
    }
}
