/* quoin/box.h: arithmetic on upright boxes. A box with min above max on any axis is empty. */
#ifndef QUOIN_BOX_H
#define QUOIN_BOX_H

#include <quoin/maths.h>

QN_BEGIN_DECLS

static inline qn_vec3 qn_v3_min(qn_vec3 a, qn_vec3 b) {
    return qn_v3(qn_minf(a.x, b.x), qn_minf(a.y, b.y), qn_minf(a.z, b.z));
}
static inline qn_vec3 qn_v3_max(qn_vec3 a, qn_vec3 b) {
    return qn_v3(qn_maxf(a.x, b.x), qn_maxf(a.y, b.y), qn_maxf(a.z, b.z));
}

/* The box to start a union from. */
static inline qn_box qn_box_empty(void) {
    qn_box box = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    return box;
}

static inline bool qn_box_is_empty(qn_box box) {
    return !(box.min.x <= box.max.x && box.min.y <= box.max.y && box.min.z <= box.max.z);
}

/* The space that a region's cells fill. */
static inline qn_box qn_box_of_region(qn_region region) {
    qn_box box = {qn_cell_corner(region.min),
                  qn_v3_add(qn_cell_corner(region.max), qn_v3(1, 1, 1))};
    return box;
}

static inline qn_box qn_box_union(qn_box a, qn_box b) {
    qn_box box = {qn_v3_min(a.min, b.min), qn_v3_max(a.max, b.max)};
    return box;
}

static inline qn_box qn_box_intersection(qn_box a, qn_box b) {
    qn_box box = {qn_v3_max(a.min, b.min), qn_v3_min(a.max, b.max)};
    return box;
}

/* The smallest box that holds `box` and `point`. */
static inline qn_box qn_box_include(qn_box box, qn_vec3 point) {
    qn_box larger = {qn_v3_min(box.min, point), qn_v3_max(box.max, point)};
    return larger;
}

static inline qn_box qn_box_moved(qn_box box, qn_vec3 by) {
    qn_box moved = {qn_v3_add(box.min, by), qn_v3_add(box.max, by)};
    return moved;
}

/* Moves every side outward by `margin`. */
static inline qn_box qn_box_grow(qn_box box, float margin) {
    qn_vec3 step = {margin, margin, margin};
    qn_box larger = {qn_v3_sub(box.min, step), qn_v3_add(box.max, step)};
    return larger;
}

static inline qn_vec3 qn_box_centre(qn_box box) {
    return qn_v3_scale(qn_v3_add(box.min, box.max), 0.5F);
}

/* Bits 0, 1 and 2 of `index` choose max over min for x, y and z. */
static inline qn_vec3 qn_box_corner(qn_box box, int32_t index) {
    return qn_v3(index & 1 ? box.max.x : box.min.x, index & 2 ? box.max.y : box.min.y,
                 index & 4 ? box.max.z : box.min.z);
}

/* From `point` to the nearest part of the box: zero inside it. */
static inline float qn_box_distance_squared(qn_box box, qn_vec3 point) {
    qn_vec3 gap = qn_v3_sub(qn_v3_min(qn_v3_max(point, box.min), box.max), point);
    return qn_v3_dot(gap, gap);
}

QN_END_DECLS
#endif
