/* Walks over the blocks that triangles may cover, and turns what they win into fragments. */
#include "render/cpu/kernels/rasterise.h"

#include "render/bounds.h"

typedef enum {
    RECORD_DEPTH = 1 << 0,
    RECORD_FRAGMENTS = 1 << 1,
    ANY_DEPTH_MODE = 1 << 2,
} walk_options;

/* A bit for each pixel at `depth` that passes against what is `stored`. NaN never does. */
WIDE_INLINE uint32_t depth_passes(wfloat depth, wfloat stored, qn_depth_mode mode) {
    uint32_t in_front = wf_bits_at_least(depth, stored);
    if (mode == QN_DEPTH_TESTED) {
        return in_front;
    }
    uint32_t before_far_plane = wf_bits_at_least(depth, wf(0));
    return mode == QN_DEPTH_HIDDEN ? before_far_plane & ~in_front : before_far_plane;
}

/* What stays the same for a pack's triangles, and where their next fragment goes. */
typedef struct {
    wfloat *depths;
    const triangle_pack *pack;
    size_t first_triangle;
    walk_options options;
    qn_depth_mode mode;
    fragment *out;
} walker;

/* Settles one block without a branch on what it finds. `outside` is a mask. */
WIDE_INLINE void try_block(walker *walk, size_t lane, uint32_t block, wint outside, wfloat depth) {
    wfloat stored = walk->depths[block];
    depth = (wfloat)((wint)depth | outside); /* All ones are NaN, which loses below. */
    if (walk->options & RECORD_DEPTH) {
        walk->depths[block] = wf_max(depth, stored);
    }
    if (walk->options & RECORD_FRAGMENTS) {
        uint32_t won = depth_passes(depth, stored, walk->mode);
        walk->out->triangle = (uint16_t)(walk->first_triangle + lane);
        walk->out->block = (uint16_t)block;
        walk->out->lanes = (uint16_t)won;
        walk->out += won != 0;
    }
}

/* ---- Triangles of any size, one or a pair at a time ---- */

/* The blocks that the triangle in `lane` may cover. */
WIDE_INLINE qn_bounds box_of(const block_boxes *boxes, size_t lane) {
    const uint32_t first = (uint32_t)boxes->first_block[lane];
    const int32_t left = (int32_t)(first % BLOCK_COLUMNS);
    const int32_t top = (int32_t)(first / BLOCK_COLUMNS);
    return (qn_bounds){left, top, left + boxes->columns[lane], top + boxes->rows[lane]};
}

/* An edge's values at the first block of a row, and how they change from block to block. */
typedef struct {
    wint at_row, per_column, per_row;
} edge_walk;

/* Starts at the corner of `box`, on the edge opposite a `corner` of the triangle in `lane`. */
WIDE_INLINE edge_walk start_edge(const block_boxes *boxes, size_t lane, int32_t corner,
                                 qn_bounds box) {
    const edge_function *edge = &boxes->edges[corner];
    const qn_bounds own = box_of(boxes, lane);
    const wint x = lane_x() + (box.x0 - own.x0) * BLOCK_WIDTH;
    const wint y = lane_y() + (box.y0 - own.y0) * BLOCK_HEIGHT;
    const wint per_x = wi(edge->per_x[lane]);
    const wint per_y = wi(edge->per_y[lane]);
    return (edge_walk){edge->at_start[lane] + per_x * x + per_y * y, per_x * BLOCK_WIDTH,
                       per_y * BLOCK_HEIGHT};
}

/* A pair has the first triangle's three edges, of which one is shared, and two more. */
enum { SHARED_EDGE = 1, TRIANGLE_EDGES = 3, PAIR_EDGES = 5 };

/* Tries each block of `box`, row by row, for the triangle in `lane` and, if `paired`, the next.
 * Each pixel gets the coverage and the depth that its own triangle would give it. */
WIDE_INLINE void walk_box(walker *walk, const block_boxes *boxes, size_t lane, qn_bounds box,
                          bool paired) {
    const int32_t edge_count = paired ? PAIR_EDGES : TRIANGLE_EDGES;
    edge_walk edges[PAIR_EDGES];
#pragma GCC unroll 5
    for (int32_t i = 0; i < edge_count; i++) {
        edges[i] = start_edge(boxes, lane + (size_t)(i / TRIANGLE_EDGES), i % TRIANGLE_EDGES, box);
    }
    const gradient first = spread(&walk->pack->depth, lane);
    const gradient second = spread(&walk->pack->depth, lane + paired);
    for (int32_t row = box.y0; row < box.y1; row++) {
        wint at[PAIR_EDGES];
#pragma GCC unroll 5
        for (int32_t i = 0; i < edge_count; i++) {
            at[i] = edges[i].at_row;
            edges[i].at_row += edges[i].per_row;
        }
        uint32_t block = (uint32_t)(row * BLOCK_COLUMNS + box.x0);
        const wfloat y = block_y(block);
        wfloat x = block_x(block);
        for (int32_t column = box.x0; column < box.x1; column++, block++) {
            wint outside = at[0] | at[1] | at[2];
            wfloat depth = value_at(first, x, y);
            if (paired) {
                outside = (wint)wf_select_sign(at[SHARED_EDGE], (wfloat)(at[3] | at[4]),
                                               (wfloat)(at[0] | at[2]));
                depth = wf_select_sign(at[SHARED_EDGE], value_at(second, x, y), depth);
            }
            try_block(walk, lane, block, outside >> 31, depth);
            x += (float)BLOCK_WIDTH;
#pragma GCC unroll 5
            for (int32_t i = 0; i < edge_count; i++) {
                at[i] += edges[i].per_column;
            }
        }
    }
}

/* Whether the triangle in `lane` and the next of `lanes` are a pair that may go as one. A first
 * half that is small beside the second, or is folded over it, is no guide to it. */
WIDE_INLINE bool joins_next(const triangle_pack *pack, const block_boxes *boxes, uint32_t lanes,
                            size_t lane) {
    const float least_share = 0.25F;
    const uint8_t pair = pack->triangles[lane].pair;
    if (pair == 0 || !pack->draw->joins_pairs || !(lanes >> (lane + 1) & 1) ||
        pack->triangles[lane + 1].pair != pair) {
        return false;
    }
    const float second = boxes->area[lane + 1];
    return boxes->area[lane] * second > second * second * least_share;
}

/* Walks the first of `lanes`, or the first two, and returns the rest. */
WIDE_INLINE uint32_t walk_next(walker *walk, const block_boxes *boxes, uint32_t lanes) {
    const size_t lane = (size_t)__builtin_ctz(lanes);
    const qn_bounds box = box_of(boxes, lane);
    if (joins_next(walk->pack, boxes, lanes, lane)) {
        walk_box(walk, boxes, lane, qn_bounds_union(box, box_of(boxes, lane + 1)), true);
        return lanes & ~(3U << lane);
    }
    walk_box(walk, boxes, lane, box, false);
    return lanes & ~(1U << lane);
}

/* ---- Triangles within 2 x 2 blocks, all of a pack at once ---- */

enum {
SMALL_BLOCKS = 4,
HALF_BLOCK = WIDE_LANES / 2,
WORTH_COVERING = 2, /* Fewer are quicker to walk as if they were large. */
};

/* A bit for each triangle whose box is that small, and whose edges fit in 16 bits all over it. */
WIDE_INLINE uint32_t small_triangles(const block_boxes *boxes) {
    wint beyond = (2 - boxes->columns) | (2 - boxes->rows);
#pragma GCC unroll 3
    for (int32_t i = 0; i < 3; i++) {
        const edge_function *edge = &boxes->edges[i];
        const wint reach = wi_abs(edge->per_x) * (2 * BLOCK_WIDTH) +
                           wi_abs(edge->per_y) * (2 * BLOCK_HEIGHT) + wi_abs(edge->at_start);
        beyond |= INT16_MAX - reach;
    }
    return ~wi_bits(beyond);
}

/* An edge of each lane's triangle at two pixels: one in the upper half of a block, and the same
 * one in the lower half. */
typedef struct {
    wushort at_start, per_x, per_y;
} short_edge;

WIDE_INLINE short_edge shorten(const edge_function *edge) {
    return (short_edge){
        (wushort)ws_pair(edge->at_start, edge->at_start + edge->per_y * (BLOCK_HEIGHT / 2)),
        (wushort)ws_pair(edge->per_x, edge->per_x), (wushort)ws_pair(edge->per_y, edge->per_y)};
}

/* For each lane's triangle, a bit for each pixel that it misses in one of its blocks. */
WIDE_INLINE wint missed_pixels(const short_edge edges[3], int32_t block) {
    const uint16_t left = (uint16_t)(block % 2 * BLOCK_WIDTH);
    const uint16_t top = (uint16_t)(block / 2 * BLOCK_HEIGHT);
    wushort missed = {0};
#pragma GCC unroll 2
    for (uint16_t y = top; y < top + BLOCK_HEIGHT / 2; y++) {
        wushort at[3];
#pragma GCC unroll 3
        for (int32_t i = 0; i < 3; i++) {
            at[i] = edges[i].at_start + edges[i].per_x * left + edges[i].per_y * y;
        }
#pragma GCC unroll 4
        for (int32_t x = 0; x < BLOCK_WIDTH; x++) {
            missed = missed >> 1 | ((at[0] | at[1] | at[2]) & 0x8000);
            at[0] += edges[0].per_x;
            at[1] += edges[1].per_x;
            at[2] += edges[2].per_x;
        }
    }
    const wuint halves = (wuint)(missed >> (16 - HALF_BLOCK));
    return (wint)((halves | halves >> (16 - HALF_BLOCK)) & WIDE_ALL_BITS);
}

/* Moves bit i of 16 to bit 4 * i. */
WIDE_INLINE uint64_t spread_bits(uint64_t bits) {
    bits = (bits | bits << 24) & 0x000000ff000000ff;
    bits = (bits | bits << 12) & 0x000f000f000f000f;
    bits = (bits | bits << 6) & 0x0303030303030303;
    return (bits | bits << 3) & 0x1111111111111111;
}

/* The pixels that a pack's small triangles cover. */
typedef struct {
    wint missed[SMALL_BLOCKS];
    uint64_t blocks; /* Four bits to a triangle, set where it covers any. */
} small_coverage;

WIDE_INLINE void cover_small(small_coverage *found, const block_boxes *boxes, uint32_t lanes) {
    const short_edge edges[3] = {shorten(&boxes->edges[0]), shorten(&boxes->edges[1]),
                                 shorten(&boxes->edges[2])};
    const uint32_t wide = lanes & wi_bits(1 - boxes->columns);
    const uint32_t tall = lanes & wi_bits(1 - boxes->rows);
    const uint32_t reaches[SMALL_BLOCKS] = {lanes, wide, tall, wide & tall};
#pragma GCC unroll 4
    for (int32_t i = 0; i < SMALL_BLOCKS; i++) {
        found->missed[i] = missed_pixels(edges, i);
        found->blocks |= spread_bits(reaches[i] & wi_bits(found->missed[i] - WIDE_ALL_BITS)) << i;
    }
}

/* Tries, and takes out of `found`, the blocks of the triangles before lane `end`. They share one
 * loop, since a loop for each triangle would mostly be mispredicted. */
WIDE_INLINE void walk_small(walker *walk, const block_boxes *boxes, small_coverage *found,
                            int32_t end) {
    static const uint32_t BLOCK_OFFSETS[SMALL_BLOCKS] = {0, 1, BLOCK_COLUMNS, BLOCK_COLUMNS + 1};
    uint64_t todo = found->blocks;
    found->blocks = end < WIDE_LANES ? todo & UINT64_MAX << end * SMALL_BLOCKS : 0;
    for (todo ^= found->blocks; todo; todo &= todo - 1) {
        const uint32_t bit = (uint32_t)__builtin_ctzll(todo);
        const size_t lane = bit / SMALL_BLOCKS;
        const uint32_t block =
            (uint32_t)boxes->first_block[lane] + BLOCK_OFFSETS[bit % SMALL_BLOCKS];
        const wint outside = wi_from_bits((uint32_t)found->missed[bit % SMALL_BLOCKS][lane]);
        try_block(walk, lane, block, outside,
                  gradient_at(&walk->pack->depth, lane, block_x(block), block_y(block)));
    }
}

/* ---- A pack ---- */

/* Large and small triangles take turns, so that they keep their order. */
WIDE_INLINE void walk_triangles(tile3d *tile, const block_boxes *boxes, uint32_t lanes,
                                walk_options options) {
    enum { MOST_IN_A_TURN = TILE_BLOCKS + WIDE_LANES * SMALL_BLOCKS };
    const triangle_pack *pack = &tile->packs[tile->pack_count - 1];
    walker walk = {tile->depth, pack, (size_t)(tile->pack_count - 1) * WIDE_LANES, options,
                   options & ANY_DEPTH_MODE ? pack->draw->depth : QN_DEPTH_TESTED};
    small_coverage found;
    found.blocks = 0;
    uint32_t large = lanes;
    const uint32_t small = lanes & small_triangles(boxes);
    if (__builtin_popcount(small) >= WORTH_COVERING) {
        cover_small(&found, boxes, small);
        large &= ~small;
    }
    while (large || found.blocks) {
        if (tile->fragment_count > MAX_FRAGMENTS - MOST_IN_A_TURN) {
            qn_flush_tile(tile);
        }
        walk.out = &tile->fragments[tile->fragment_count];
        walk_small(&walk, boxes, &found, large ? __builtin_ctz(large) : WIDE_LANES);
        if (large) {
            large = walk_next(&walk, boxes, large);
        }
        tile->fragment_count = (int32_t)(walk.out - tile->fragments);
    }
}

void qn_rasterise(tile3d *tile, const block_boxes *boxes, uint32_t lanes) {
    if (tile->phase != QN_PHASE_OPAQUE) {
        walk_triangles(tile, boxes, lanes, RECORD_FRAGMENTS | ANY_DEPTH_MODE);
    } else if (tile->sweep->depths) {
        walk_triangles(tile, boxes, lanes, RECORD_DEPTH);
    } else {
        walk_triangles(tile, boxes, lanes, RECORD_DEPTH | RECORD_FRAGMENTS);
    }
}
