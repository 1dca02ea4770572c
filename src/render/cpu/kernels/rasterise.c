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

uint32_t qn_set_up_triangles(const screen_triangles *triangles, block_walk *walk,
                             triangle_pack *pack) {
    wint left = triangles->left & -BLOCK_WIDTH;
    wint top = triangles->top & -BLOCK_HEIGHT;
    wint last_x = triangles->right - left;
    wint last_y = triangles->bottom - top;
    walk->first_block =
        (wint)((wuint)top * (BLOCK_COLUMNS / BLOCK_HEIGHT) + (wuint)left / BLOCK_WIDTH);
    walk->columns = (wint)((wuint)last_x / BLOCK_WIDTH + 1);
    walk->rows = (wint)((wuint)last_y / BLOCK_HEIGHT + 1);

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
        walk->edges[corner] = edge;
        misses |= edge.at_start + wi_max(per_x, wi(0)) * last_x + wi_max(per_y, wi(0)) * last_y;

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

/* Negative where a pixel at `depth` fails against what is `stored`. */
WIDE_INLINE wint depth_failure(wfloat depth, wfloat stored, qn_depth_mode mode) {
    wint behind = (wint)(depth - stored);
    if (mode == QN_DEPTH_TESTED) {
        return behind;
    }
    wint past_far_plane = (wint)depth;
    return mode == QN_DEPTH_HIDDEN ? ~behind | past_far_plane : past_far_plane;
}

WIDE_INLINE wint edge_at_first_block(const edge_function *edge, size_t lane) {
    return edge->at_start[lane] + edge->per_x[lane] * lane_x() + edge->per_y[lane] * lane_y();
}

/* Tries each block of one triangle, without a branch on what it finds. */
WIDE_INLINE fragment *walk_blocks(tile3d *tile, const block_walk *walk, size_t lane, fragment *out,
                                  walk_options options) {
    const triangle_pack *pack = &tile->packs[tile->pack_count - 1];
    const uint16_t triangle = (uint16_t)((size_t)(tile->pack_count - 1) * WIDE_LANES + lane);
    const qn_depth_mode mode = options & ANY_DEPTH_MODE ? pack->draw->depth : QN_DEPTH_TESTED;
    const edge_function *edges = walk->edges;
    wint row_a = edge_at_first_block(&edges[0], lane);
    wint row_b = edge_at_first_block(&edges[1], lane);
    wint row_c = edge_at_first_block(&edges[2], lane);
    const wint step_a = wi(edges[0].per_x[lane]) * BLOCK_WIDTH;
    const wint step_b = wi(edges[1].per_x[lane]) * BLOCK_WIDTH;
    const wint step_c = wi(edges[2].per_x[lane]) * BLOCK_WIDTH;

    uint32_t first = (uint32_t)walk->first_block[lane];
    const uint32_t columns = (uint32_t)walk->columns[lane];
    const wfloat left = wf_from_int(lane_x() + (int32_t)(first % BLOCK_COLUMNS * BLOCK_WIDTH));
    wfloat y = wf_from_int(lane_y() + (int32_t)(first / BLOCK_COLUMNS * BLOCK_HEIGHT));
    const wfloat depth_per_x = wf(pack->depth.per_x[lane]);
    for (int32_t rows = walk->rows[lane]; rows > 0; rows--, first += BLOCK_COLUMNS) {
        wint a = row_a, b = row_b, c = row_c;
        wfloat x = left;
        const wfloat row_depth = pack->depth.at_origin[lane] + pack->depth.per_y[lane] * y;
        for (uint32_t block = first; block < first + columns; block++) {
            wfloat depth = row_depth + depth_per_x * x;
            wfloat stored = tile->depth[block];
            wint fails = a | b | c | depth_failure(depth, stored, mode);
            if (options & RECORD_DEPTH) {
                tile->depth[block] = wf_select_sign(fails, stored, depth);
            }
            if (options & RECORD_FRAGMENTS) {
                uint32_t won = wi_bits(fails) ^ WIDE_ALL_BITS;
                *out = (fragment){triangle, (uint16_t)block, (uint16_t)won};
                out += won != 0;
            }
            a += step_a, b += step_b, c += step_c, x += (float)BLOCK_WIDTH;
        }
        row_a += wi(edges[0].per_y[lane]) * BLOCK_HEIGHT;
        row_b += wi(edges[1].per_y[lane]) * BLOCK_HEIGHT;
        row_c += wi(edges[2].per_y[lane]) * BLOCK_HEIGHT;
        y += (float)BLOCK_HEIGHT;
    }
    return out;
}

WIDE_INLINE void walk_triangles(tile3d *tile, const block_walk *walk, uint32_t lanes,
                                walk_options options) {
    for (; lanes; lanes &= lanes - 1) {
        if (tile->fragment_count > MAX_FRAGMENTS - TILE_BLOCKS) {
            qn_flush_tile(tile);
        }
        fragment *end = walk_blocks(tile, walk, (size_t)__builtin_ctz(lanes),
                                    &tile->fragments[tile->fragment_count], options);
        tile->fragment_count = (int32_t)(end - tile->fragments);
    }
}

void qn_rasterise(tile3d *tile, const block_walk *walk, uint32_t lanes) {
    if (tile->phase != QN_PHASE_OPAQUE) {
        walk_triangles(tile, walk, lanes, RECORD_FRAGMENTS | ANY_DEPTH_MODE);
    } else if (tile->sweep->depths) {
        walk_triangles(tile, walk, lanes, RECORD_DEPTH);
    } else {
        walk_triangles(tile, walk, lanes, RECORD_DEPTH | RECORD_FRAGMENTS);
    }
}
