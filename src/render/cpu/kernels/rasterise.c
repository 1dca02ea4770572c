/* Walks over the blocks that triangles may cover, and turns what they win into fragments. */
#include "render/cpu/kernels/rasterise.h"

#include "render/bounds.h"

typedef enum {
    RECORD_DEPTH = 1 << 0,
    RECORD_FRAGMENTS = 1 << 1,
    ANY_DEPTH_MODE = 1 << 2,
    BY_SAMPLE = 1 << 3,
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
    tile3d *tile;
    const triangle_pack *pack;
    size_t first_triangle;
    walk_options options;
    qn_depth_mode mode;
    fragment *out;
} walker;

/* Returns a bit for each pixel that wins, without a branch on what it finds. `outside` is a mask.
 */
WIDE_INLINE uint32_t try_depth(const walker *walk, wfloat *place, wint outside, wfloat depth) {
    const wfloat stored = *place;
    depth = (wfloat)((wint)depth | outside); /* All ones are NaN, which loses below. */
    if (walk->options & RECORD_DEPTH) {
        *place = wf_max(depth, stored);
    }
    return depth_passes(depth, stored, walk->mode);
}

WIDE_INLINE void add_fragment(walker *walk, size_t lane, uint32_t block, sample_mask won) {
    if (walk->options & BY_SAMPLE) {
        walk->tile->samples.of_fragment[walk->out - walk->tile->fragments] = won;
    }
    if (walk->options & RECORD_FRAGMENTS) {
        walk->out->triangle = (uint16_t)(walk->first_triangle + lane);
        walk->out->block = (uint16_t)block;
        walk->out->lanes = (uint16_t)won;
        walk->out += won != 0;
    }
}

WIDE_INLINE void try_block(walker *walk, size_t lane, uint32_t block, wint outside, wfloat depth) {
    add_fragment(walk, lane, block, try_depth(walk, &walk->tile->depth[block], outside, depth));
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

/* A triangle's edges and depth at a block, or a pair's. */
typedef struct {
    wint edges[PAIR_EDGES];
    wfloat depths[2];
} block_values;

/* Each pixel gets the coverage and the depth that its own triangle would give it. */
WIDE_INLINE uint32_t try_values(const walker *walk, wfloat *place, const block_values *at,
                                bool paired) {
    const wint outside_first = at->edges[0] | at->edges[2]; /* By its own two edges. */
    const wint in_second = at->edges[SHARED_EDGE];
    if (!paired) {
        return try_depth(walk, place, (outside_first | in_second) >> 31, at->depths[0]);
    }
    const wfloat outside_second = (wfloat)(at->edges[3] | at->edges[4]);
    const wint outside = (wint)wf_select_sign(in_second, outside_second, (wfloat)outside_first);
    return try_depth(walk, place, outside >> 31,
                     wf_select_sign(in_second, at->depths[1], at->depths[0]));
}

WIDE_INLINE sample_mask try_samples(const walker *walk, const block_boxes *boxes, size_t lane,
                                    uint32_t block, const block_values *centre, bool paired) {
    const size_t edge_count = paired ? PAIR_EDGES : TRIANGLE_EDGES;
    sample_mask won = 0;
#pragma GCC unroll 4
    for (int32_t k = 0; k < QN_SAMPLES; k++) {
        block_values at = *centre;
#pragma GCC unroll 5
        for (size_t i = 0; i < edge_count; i++) {
            at.edges[i] += boxes->to_sample[i % TRIANGLE_EDGES][k][lane + i / TRIANGLE_EDGES];
        }
        at.depths[0] += step_to_sample(spread(&walk->pack->depth, lane), k);
        at.depths[1] += step_to_sample(spread(&walk->pack->depth, lane + paired), k);
        wfloat *place = &walk->tile->samples.blocks[block].depth[k];
        won |= (sample_mask)try_values(walk, place, &at, paired) << k * SAMPLE_SHIFT;
    }
    return won;
}

/* For each row of a box, the blocks that are worth trying. */
typedef struct {
    int32_t first[BLOCK_ROWS], end[BLOCK_ROWS];
} row_spans;

/* Widens `low` and `high`, in pixels, to where the triangle in `lane` may reach in the `rows`. */
WIDE_INLINE void include_reach(wfloat *low, wfloat *high, const block_boxes *boxes, size_t lane,
                               wint rows) {
    const qn_bounds own = box_of(boxes, lane);
    const wfloat middle = wf_from_int((rows - own.y0) * BLOCK_HEIGHT) + (BLOCK_HEIGHT - 1) / 2.0F;
    wfloat left = wf(-QN_TILE3_WIDTH);
    wfloat right = wf(QN_TILE3_WIDTH);
    for (int32_t i = 0; i < TRIANGLE_EDGES; i++) {
        const float per_x = (float)boxes->edges[i].per_x[lane];
        const float per_y = (float)boxes->edges[i].per_y[lane];
        /* The most that the edge is anywhere in the row's first pixel column, samples included. */
        const wfloat most = middle * per_y + ((float)boxes->edges[i].at_start[lane] + 1 +
                                              fabsf(per_y) * (BLOCK_HEIGHT / 2.0F) + fabsf(per_x));
        const wfloat crossing = most * (-1 / (per_x != 0 ? per_x : 1));
        left = wf_select(wf(per_x) > 0, wf_max(crossing, left), left);
        right = wf_select(wf(per_x) < 0, wf_min(crossing, right), right);
    }
    *low = wf_min(*low, left + (float)(own.x0 * BLOCK_WIDTH));
    *high = wf_max(*high, right + (float)(own.x0 * BLOCK_WIDTH));
}

static void find_spans(row_spans *spans, const block_boxes *boxes, size_t lane, qn_bounds box,
                       bool paired) {
    for (int32_t row = box.y0; row < box.y1; row += WIDE_LANES) {
        wfloat low = wf(QN_TILE3_WIDTH);
        wfloat high = wf(-1);
        include_reach(&low, &high, boxes, lane, wi_lanes() + row);
        if (paired) {
            include_reach(&low, &high, boxes, lane + 1, wi_lanes() + row);
        }
        wi_store(spans->first + row - box.y0,
                 wi_clamp(wf_floor(wf_max(low, wf(0)) * (1.0F / BLOCK_WIDTH)), box.x0, box.x1 - 1));
        wi_store(spans->end + row - box.y0,
                 wi_min(wf_floor(high * (1.0F / BLOCK_WIDTH)) + 1, wi(box.x1)));
    }
}

/* Whether so much of each row is empty that finding its ends pays. */
WIDE_INLINE bool is_sparse(const block_boxes *boxes, size_t lane, qn_bounds box, bool paired) {
    const int32_t worth_skipping = 5; /* Blocks in a row. */
    const float block_area = 2.0F * WIDE_LANES * SUBPIXELS * SUBPIXELS;
    const int32_t spare_columns = box.x1 - box.x0 - worth_skipping;
    return spare_columns > 0 && fabsf(boxes->area[lane]) * (paired ? 2.0F : 1.0F) <
                                    (float)(spare_columns * (box.y1 - box.y0)) * block_area;
}

/* Tries each block of `box`, row by row, for the triangle in `lane` and, if `paired`, the next.
 * `spans` may be NULL. */
WIDE_INLINE void walk_box(walker *walk, const block_boxes *boxes, size_t lane, qn_bounds box,
                          bool paired, const row_spans *spans) {
    const int32_t edge_count = paired ? PAIR_EDGES : TRIANGLE_EDGES;
    edge_walk edges[PAIR_EDGES];
#pragma GCC unroll 5
    for (int32_t i = 0; i < edge_count; i++) {
        edges[i] = start_edge(boxes, lane + (size_t)(i / TRIANGLE_EDGES), i % TRIANGLE_EDGES, box);
    }
    const gradient first = spread(&walk->pack->depth, lane);
    const gradient second = spread(&walk->pack->depth, lane + paired);
    for (int32_t row = box.y0; row < box.y1; row++) {
        const int32_t start = spans ? spans->first[row - box.y0] : box.x0;
        const int32_t end = spans ? spans->end[row - box.y0] : box.x1;
        block_values at = {0};
#pragma GCC unroll 5
        for (int32_t i = 0; i < edge_count; i++) {
            at.edges[i] = edges[i].at_row + edges[i].per_column * (start - box.x0);
            edges[i].at_row += edges[i].per_row;
        }
        uint32_t block = (uint32_t)(row * BLOCK_COLUMNS + start);
        const wfloat y = block_y(block);
        wfloat x = block_x(block);
        for (int32_t column = start; column < end; column++, block++) {
            at.depths[0] = value_at(first, x, y);
            at.depths[1] = value_at(second, x, y);
            add_fragment(walk, lane, block,
                         walk->options & BY_SAMPLE
                             ? try_samples(walk, boxes, lane, block, &at, paired)
                             : try_values(walk, &walk->tile->depth[block], &at, paired));
            x += (float)BLOCK_WIDTH;
#pragma GCC unroll 5
            for (int32_t i = 0; i < edge_count; i++) {
                at.edges[i] += edges[i].per_column;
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

WIDE_INLINE void walk_shape(walker *walk, const block_boxes *boxes, size_t lane, qn_bounds box,
                            bool paired) {
    if (is_sparse(boxes, lane, box, paired)) {
        row_spans spans;
        find_spans(&spans, boxes, lane, box, paired);
        walk_box(walk, boxes, lane, box, paired, &spans);
    } else {
        walk_box(walk, boxes, lane, box, paired, NULL);
    }
}

/* Walks the first of `lanes`, or the first two, and returns the rest. */
WIDE_INLINE uint32_t walk_next(walker *walk, const block_boxes *boxes, uint32_t lanes) {
    const size_t lane = (size_t)__builtin_ctz(lanes);
    const qn_bounds box = box_of(boxes, lane);
    if (joins_next(walk->pack, boxes, lanes, lane)) {
        walk_shape(walk, boxes, lane, qn_bounds_union(box, box_of(boxes, lane + 1)), true);
        return lanes & ~(3U << lane);
    }
    walk_shape(walk, boxes, lane, box, false);
    return lanes & ~(1U << lane);
}

/* ---- Small triangles, whose coverage is known ---- */

/* Tries the blocks in `small` of the triangles before lane `end`, and returns the rest. They share
 * one loop, since a loop for each triangle would mostly be mispredicted. */
WIDE_INLINE uint64_t walk_small(walker *walk, const block_boxes *boxes, uint64_t small,
                                int32_t end) {
    static const uint32_t BLOCK_OFFSETS[SMALL_BLOCKS] = {0, 1, BLOCK_COLUMNS, BLOCK_COLUMNS + 1};
    const uint64_t rest = end < WIDE_LANES ? small & UINT64_MAX << end * SMALL_BLOCKS : 0;
    for (uint64_t todo = small ^ rest; todo; todo &= todo - 1) {
        const uint32_t bit = (uint32_t)__builtin_ctzll(todo);
        const size_t lane = bit / SMALL_BLOCKS;
        const uint32_t block =
            (uint32_t)boxes->first_block[lane] + BLOCK_OFFSETS[bit % SMALL_BLOCKS];
        const wint outside = wi_from_bits((uint32_t)boxes->missed[bit % SMALL_BLOCKS][lane]);
        try_block(walk, lane, block, outside,
                  gradient_at(&walk->pack->depth, lane, block_x(block), block_y(block)));
    }
    return rest;
}

/* ---- A pack ---- */

/* Large and small triangles take turns, so that they keep their order. */
WIDE_INLINE void walk_triangles(tile3d *tile, const triangle_pack *pack, const block_boxes *boxes,
                                walk_options options) {
    enum { MOST_IN_A_TURN = TILE_BLOCKS + WIDE_LANES * SMALL_BLOCKS };
    walker walk = {tile, pack, (size_t)(pack - tile->packs) * WIDE_LANES, options,
                   options & ANY_DEPTH_MODE ? pack->draw->depth : QN_DEPTH_TESTED};
    uint64_t small = options & BY_SAMPLE ? 0 : boxes->small;
    uint32_t large = boxes->large;
    while (small || large) {
        if (tile->fragment_count >
            (options & BY_SAMPLE ? MAX_FRAGMENTS / 2 : MAX_FRAGMENTS) - MOST_IN_A_TURN) {
            qn_flush_tile(tile);
        }
        walk.out = &tile->fragments[tile->fragment_count];
        small = walk_small(&walk, boxes, small, large ? __builtin_ctz(large) : WIDE_LANES);
        if (large) {
            large = walk_next(&walk, boxes, large);
        }
        tile->fragment_count = (int32_t)(walk.out - tile->fragments);
    }
}

/* Apart, so that it does not crowd the usual walks. */
__attribute__((noinline)) static void rasterise_samples(tile3d *tile, const triangle_pack *pack,
                                                        const block_boxes *boxes) {
    if (tile->phase != QN_PHASE_OPAQUE) {
        walk_triangles(tile, pack, boxes, BY_SAMPLE | RECORD_FRAGMENTS | ANY_DEPTH_MODE);
    } else {
        walk_triangles(tile, pack, boxes, BY_SAMPLE | RECORD_DEPTH | RECORD_FRAGMENTS);
    }
}

void qn_rasterise(tile3d *tile, const triangle_pack *pack, const block_boxes *boxes) {
    if (tile->antialiased) {
        rasterise_samples(tile, pack, boxes);
    } else if (tile->phase != QN_PHASE_OPAQUE) {
        walk_triangles(tile, pack, boxes, RECORD_FRAGMENTS | ANY_DEPTH_MODE);
    } else if (tile->sweep->depths) {
        walk_triangles(tile, pack, boxes, RECORD_DEPTH);
    } else {
        walk_triangles(tile, pack, boxes, RECORD_DEPTH | RECORD_FRAGMENTS);
    }
}
