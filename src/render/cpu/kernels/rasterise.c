/* Turns triangles into fragments. Coverage is exact integer arithmetic with the top-left rule, so
 * triangles that share an edge leave no gap and never both take a pixel. */
#include "render/cpu/kernels/rasterise.h"

/* The edge through (x, y), which is in subpixels from the first pixel to be tried. Its exact value
 * at a pixel is SUBPIXELS times larger; dropping those bits, rounding down, keeps the sign. */
WIDE_INLINE edge_function edge_through(wint x, wint y, wint per_x, wint per_y) {
    wint is_top_left = (per_x > 0) | ((per_x == 0) & (per_y > 0));
    wint whole = per_x * (x >> SUBPIXEL_BITS) + per_y * (y >> SUBPIXEL_BITS);
    wint part = per_x * (x & (SUBPIXELS - 1)) + per_y * (y & (SUBPIXELS - 1));
    return (edge_function){per_x, per_y, ((~is_top_left - part) >> SUBPIXEL_BITS) - whole};
}

WIDE_INLINE gradient scale_gradient(gradient plane, wfloat factor) {
    return (gradient){plane.per_x * factor, plane.per_y * factor, plane.at_origin * factor};
}

uint32_t qn_set_up_triangles(const screen_triangles *triangles, block_boxes *boxes,
                             triangle_pack *pack) {
    wint left = triangles->left & -BLOCK_WIDTH;
    wint top = triangles->top & -BLOCK_HEIGHT;
    wint first_x = triangles->left - left;
    wint first_y = triangles->top - top;
    wint last_x = triangles->right - left;
    wint last_y = triangles->bottom - top;
    boxes->first_block =
        (wint)((wuint)top * (BLOCK_COLUMNS / BLOCK_HEIGHT) + (wuint)left / BLOCK_WIDTH);
    boxes->columns = last_x / BLOCK_WIDTH + 1;
    boxes->rows = last_y / BLOCK_HEIGHT + 1;

    wfloat inverse_area = (float)SUBPIXELS / wf_abs(triangles->area);
    wint reversed = (wint)triangles->area >> 31;
    wfloat depth_per_x = wf(0);
    wfloat depth_per_y = wf(0);
    wint misses = wi(0);
#pragma GCC unroll 3
    for (int32_t corner = 0; corner < 3; corner++) {
        int32_t from = (corner + 1) % 3;
        int32_t to = (corner + 2) % 3;
        wint x = triangles->x[from];
        wint y = triangles->y[from];
        wint per_x = ((triangles->y[to] - y) ^ reversed) - reversed;
        wint per_y = ((x - triangles->x[to]) ^ reversed) - reversed;
        edge_function edge = edge_through(x - left * SUBPIXELS, y - top * SUBPIXELS, per_x, per_y);
        boxes->edges[corner] = edge;
        /* The edge at whichever corner of the triangle's box is furthest inside it. */
        misses |= edge.at_start + per_x * wi_select(per_x >> 31, first_x, last_x) +
                  per_y * wi_select(per_y >> 31, first_y, last_y);

        /* The corner's share is 0 along the opposite edge and 1 at the corner. */
        gradient share = {wf_from_int(per_x) * inverse_area, wf_from_int(per_y) * inverse_area};
        share.at_origin =
            (share.per_x * wf_from_int(x) + share.per_y * wf_from_int(y)) * (-1.0F / SUBPIXELS);
        pack->weights[corner] = scale_gradient(share, triangles->inverse_w[corner]);
        depth_per_x += share.per_x * (triangles->depth[corner] - triangles->depth[0]);
        depth_per_y += share.per_y * (triangles->depth[corner] - triangles->depth[0]);
    }
    wfloat to_first_corner =
        depth_per_x * wf_from_int(triangles->x[0]) + depth_per_y * wf_from_int(triangles->y[0]);
    pack->depth = (gradient){depth_per_x, depth_per_y,
                             triangles->depth[0] - to_first_corner * (1.0F / SUBPIXELS)};
    return ~wi_bits(misses);
}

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

/* An edge of the triangle in `lane`, at pixels counted from its first block. */
WIDE_INLINE wint edge_at(const edge_function *edge, size_t lane, wint x, wint y) {
    return edge->at_start[lane] + edge->per_x[lane] * x + edge->per_y[lane] * y;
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

/* Settles one block without a branch on what it finds. `outside` is negative outside an edge. */
WIDE_INLINE void try_block(walker *walk, size_t lane, uint32_t block, wint outside, wfloat depth) {
    wfloat stored = walk->depths[block];
    depth = (wfloat)((wint)depth | outside >> 31); /* All ones are NaN, which loses below. */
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

/* Tries each block of one triangle's box, row by row. */
WIDE_INLINE void walk_box(walker *walk, const block_boxes *boxes, size_t lane) {
    const edge_function *edges = boxes->edges;
    wint row_a = edge_at(&edges[0], lane, lane_x(), lane_y());
    wint row_b = edge_at(&edges[1], lane, lane_x(), lane_y());
    wint row_c = edge_at(&edges[2], lane, lane_x(), lane_y());
    const wint step_a = wi(edges[0].per_x[lane]) * BLOCK_WIDTH;
    const wint step_b = wi(edges[1].per_x[lane]) * BLOCK_WIDTH;
    const wint step_c = wi(edges[2].per_x[lane]) * BLOCK_WIDTH;

    uint32_t first = (uint32_t)boxes->first_block[lane];
    const uint32_t columns = (uint32_t)boxes->columns[lane];
    const gradient *depth = &walk->pack->depth;
    const wfloat depth_per_x = wf(depth->per_x[lane]);
    const wfloat left = block_x(first);
    wfloat y = block_y(first);
    for (int32_t rows = boxes->rows[lane]; rows > 0; rows--, first += BLOCK_COLUMNS) {
        wint a = row_a, b = row_b, c = row_c;
        wfloat x = left;
        const wfloat row_depth = depth->at_origin[lane] + depth->per_y[lane] * y;
        for (uint32_t block = first; block < first + columns; block++) {
            try_block(walk, lane, block, a | b | c, row_depth + depth_per_x * x);
            a += step_a, b += step_b, c += step_c, x += (float)BLOCK_WIDTH;
        }
        row_a += wi(edges[0].per_y[lane]) * BLOCK_HEIGHT;
        row_b += wi(edges[1].per_y[lane]) * BLOCK_HEIGHT;
        row_c += wi(edges[2].per_y[lane]) * BLOCK_HEIGHT;
        y += (float)BLOCK_HEIGHT;
    }
}

/* Moves bit i of 16 to bit 4 * i. */
WIDE_INLINE uint64_t spread_bits(uint64_t bits) {
    bits = (bits | bits << 24) & 0x000000ff000000ff;
    bits = (bits | bits << 12) & 0x000f000f000f000f;
    bits = (bits | bits << 6) & 0x0303030303030303;
    return (bits | bits << 3) & 0x1111111111111111;
}

/* A bit for each triangle whose box fits in 2 x 2 blocks and whose edges' steps fit in 16 bits. */
WIDE_INLINE uint32_t small_triangles(const block_boxes *boxes) {
    wint steps = wi(0);
#pragma GCC unroll 3
    for (int32_t i = 0; i < 3; i++) {
        steps |= (boxes->edges[i].per_x - INT16_MIN) | (boxes->edges[i].per_y - INT16_MIN);
    }
    return ~wi_bits((2 - boxes->columns) | (2 - boxes->rows) | steps | (UINT16_MAX - steps));
}

/* For small triangles. A loop for each would mostly be mispredicted, so all their blocks go
 * through one loop, over a word with four bits to a triangle. */
WIDE_INLINE void walk_small_boxes(walker *walk, const block_boxes *boxes, uint32_t lanes) {
    static const uint32_t BLOCK_OFFSETS[4] = {0, 1, BLOCK_COLUMNS, BLOCK_COLUMNS + 1};
    const wint x = lane_x(), y = lane_y();
    const wshort pixels[4] = {ws_pair(x, y), ws_pair(x + BLOCK_WIDTH, y),
                              ws_pair(x, y + BLOCK_HEIGHT),
                              ws_pair(x + BLOCK_WIDTH, y + BLOCK_HEIGHT)};
    const edge_function *edges = boxes->edges;
    const wint steps[3] = {(wint)ws_pair(edges[0].per_x, edges[0].per_y),
                           (wint)ws_pair(edges[1].per_x, edges[1].per_y),
                           (wint)ws_pair(edges[2].per_x, edges[2].per_y)};
    uint64_t first = spread_bits(lanes);
    uint64_t right = spread_bits(lanes & wi_bits(1 - boxes->columns));
    uint64_t below = spread_bits(lanes & wi_bits(1 - boxes->rows));
    for (uint64_t todo = first | right << 1 | below << 2 | (right & below) << 3; todo;
         todo &= todo - 1) {
        uint32_t bit = (uint32_t)__builtin_ctzll(todo);
        size_t lane = bit / 4;
        uint32_t block = (uint32_t)boxes->first_block[lane] + BLOCK_OFFSETS[bit % 4];
        wint outside = wi(0);
#pragma GCC unroll 3
        for (int32_t i = 0; i < 3; i++) {
            outside |= edges[i].at_start[lane] +
                       ws_weigh_halves((wshort)wi(steps[i][lane]), pixels[bit % 4]);
        }
        try_block(walk, lane, block, outside,
                  gradient_at(&walk->pack->depth, lane, block_x(block), block_y(block)));
    }
}

WIDE_INLINE void walk_triangles(tile3d *tile, const block_boxes *boxes, uint32_t lanes,
                                walk_options options) {
    const triangle_pack *pack = &tile->packs[tile->pack_count - 1];
    walker walk = {tile->depth, pack, (size_t)(tile->pack_count - 1) * WIDE_LANES, options,
                   options & ANY_DEPTH_MODE ? pack->draw->depth : QN_DEPTH_TESTED};
    const bool all_small = !(lanes & ~small_triangles(boxes));
    while (lanes) {
        if (tile->fragment_count > MAX_FRAGMENTS - TILE_BLOCKS) {
            qn_flush_tile(tile);
        }
        walk.out = &tile->fragments[tile->fragment_count];
        if (all_small) {
            walk_small_boxes(&walk, boxes, lanes);
            lanes = 0;
        } else {
            walk_box(&walk, boxes, (size_t)__builtin_ctz(lanes));
            lanes &= lanes - 1;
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
