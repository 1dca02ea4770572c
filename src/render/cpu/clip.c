#include "render/cpu/clip.h"

static double height_above(const double plane[4], const qn_clip_corner *corner) {
    const double *at = corner->at;
    return plane[0] * at[0] + plane[1] * at[1] + plane[2] * at[2] + plane[3] * at[3];
}

/* Always measured from the inner end, so that the edge's direction cannot change the rounding. */
static qn_clip_corner crossing(const double plane[4], const qn_clip_corner *inner,
                               const qn_clip_corner *outer) {
    double height = height_above(plane, inner);
    double along = height / (height - height_above(plane, outer));
    qn_clip_corner corner;
    for (int32_t i = 0; i < 4; i++) {
        corner.at[i] = inner->at[i] + (outer->at[i] - inner->at[i]) * along;
    }
    for (int32_t i = 0; i < 3; i++) {
        corner.shares[i] = inner->shares[i] + (outer->shares[i] - inner->shares[i]) * along;
    }
    return corner;
}

/* Rounding can dent a sliver, which then gains more corners than a convex polygon would. */
static void add_corner(qn_polygon *polygon, qn_clip_corner corner) {
    if (polygon->count < QN_MAX_CLIPPED_CORNERS) {
        polygon->corners[polygon->count++] = corner;
    }
}

static void clip_to_plane(qn_polygon *polygon, const double plane[4]) {
    bool inside[QN_MAX_CLIPPED_CORNERS];
    bool all_inside = true;
    for (int32_t i = 0; i < polygon->count; i++) {
        inside[i] = height_above(plane, &polygon->corners[i]) >= 0;
        all_inside = all_inside && inside[i];
    }
    if (all_inside) {
        return;
    }
    const qn_polygon whole = *polygon;
    polygon->count = 0;
    for (int32_t i = 0; i < whole.count; i++) {
        int32_t next = i + 1 < whole.count ? i + 1 : 0;
        const qn_clip_corner *from = &whole.corners[i];
        const qn_clip_corner *to = &whole.corners[next];
        if (inside[i]) {
            add_corner(polygon, *from);
        }
        if (inside[i] != inside[next]) {
            add_corner(polygon, inside[i] ? crossing(plane, from, to) : crossing(plane, to, from));
        }
    }
}

void qn_clip_polygon(qn_polygon *polygon, qn_vec2 centre, float reach) {
    const double planes[][4] = {
        {0, 0, -1, 1},
        {1, 0, 0, reach - centre.x},
        {-1, 0, 0, reach + centre.x},
        {0, 1, 0, reach - centre.y},
        {0, -1, 0, reach + centre.y},
    };
    for (int32_t i = 0; i < QN_COUNT(planes); i++) {
        clip_to_plane(polygon, planes[i]);
    }
}
