/* A 3D vector, or a colour, in each lane. */
#ifndef QUOIN_RENDER_CPU_WIDE_VECTOR_H
#define QUOIN_RENDER_CPU_WIDE_VECTOR_H

#include "render/cpu/wide.h"

#include <quoin/maths.h>

typedef struct {
    wfloat x, y, z;
} wvec3;

WIDE_INLINE wvec3 wv(qn_vec3 v) {
    return (wvec3){wf(v.x), wf(v.y), wf(v.z)};
}

WIDE_INLINE wvec3 wv_add(wvec3 a, wvec3 b) {
    return (wvec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

WIDE_INLINE wvec3 wv_sub(wvec3 a, wvec3 b) {
    return (wvec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

WIDE_INLINE wvec3 wv_multiply(wvec3 a, wvec3 b) {
    return (wvec3){a.x * b.x, a.y * b.y, a.z * b.z};
}

WIDE_INLINE wvec3 wv_scale(wvec3 v, wfloat factor) {
    return (wvec3){v.x * factor, v.y * factor, v.z * factor};
}

/* sum + v * factor. */
WIDE_INLINE wvec3 wv_add_scaled(wvec3 sum, wvec3 v, wfloat factor) {
    return wv_add(sum, wv_scale(v, factor));
}

WIDE_INLINE wfloat wv_dot(wvec3 a, wvec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

WIDE_INLINE wvec3 wv_cross(wvec3 a, wvec3 b) {
    return (wvec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/* Never quite zero, so that its inverse root is finite. */
WIDE_INLINE wfloat wv_length_squared(wvec3 v) {
    return 1e-20F + v.x * v.x + v.y * v.y + v.z * v.z;
}

/* Zero stays zero. */
WIDE_INLINE wvec3 wv_normalize(wvec3 v) {
    return wv_scale(v, wf_rsqrt(wv_length_squared(v)));
}

/* The value at `point` of the plane, or matrix row, (a, b, c, d). */
WIDE_INLINE wfloat wv_plane(wvec3 point, float a, float b, float c, float d) {
    return d + point.x * a + point.y * b + point.z * c;
}

#endif
