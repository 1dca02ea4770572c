/* Works out triangles' edges and gradients. Coverage is exact integer arithmetic with the top-left
 * rule, so triangles that share an edge leave no gap and never both take a pixel. */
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
    boxes->area = triangles->area;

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
