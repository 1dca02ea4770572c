/* Where a ray comes into a box, which every kind of cast needs. */
#ifndef QUOIN_WORLD_RAY_H
#define QUOIN_WORLD_RAY_H

#include <quoin/ray.h>

#define INLINE static inline __attribute__((always_inline))

/* A number for each axis, and a spare. Which axis matters next is as good as random, so all three
 * are worked on together, with no branch. A comparison gives -1 where it holds. */
typedef float floats __attribute__((vector_size(16)));
typedef int32_t ints __attribute__((vector_size(16)));

INLINE floats axes_of(qn_vec3 v) {
    return (floats){v.x, v.y, v.z};
}

INLINE floats floats_of(ints numbers) {
    return __builtin_convertvector(numbers, floats);
}

INLINE ints ints_of(floats numbers) {
    return __builtin_convertvector(numbers, ints);
}

INLINE floats pick(ints where, floats these, floats others) {
    return (floats)((where & (ints)these) | (~where & (ints)others));
}

INLINE float least(floats numbers) {
    return qn_minf(qn_minf(numbers[0], numbers[1]), numbers[2]);
}

INLINE bool for_all(ints holds) {
    return holds[0] & holds[1] & holds[2];
}

/* The first for which it holds, or -1. */
INLINE int32_t axis_of(ints holds) {
    static const int8_t FIRST[] = {-1, 0, 1, 0, 2, 0, 1, 0};
    const ints bits = holds & (ints){1, 2, 4};
    return FIRST[bits[0] | bits[1] | bits[2]];
}

/* Where a ray comes into something: how far along, and across which axis (-1 if it starts inside).
 */
typedef struct {
    float distance;
    int32_t axis;
    float leaves; /* Set by enter_box. */
} entry;

INLINE bool report(qn_hit *hit, qn_ray ray, entry at, qn_cell cell) {
    if (hit) {
        const ints normal = ((axes_of(ray.direction) > 0) | 1) & (at.axis == (ints){0, 1, 2});
        const qn_vec3 point = qn_v3_add(ray.origin, qn_v3_scale(ray.direction, at.distance));
        *hit = (qn_hit){at.distance, point, cell, {normal[0], normal[1], normal[2]}};
    }
    return true;
}

INLINE bool enter_box(qn_ray ray, float reach, qn_box box, entry *at) {
    const floats none = {0};
    const floats origin = axes_of(ray.origin);
    const floats speed = axes_of(ray.direction);
    const floats low = axes_of(box.min) - origin;
    const floats high = axes_of(box.max) - origin;
    const ints is_still = speed == 0;
    const floats comes = pick(speed > 0, low, high) / speed;
    const floats leaves = pick(is_still, none + INFINITY, pick(speed > 0, high, low) / speed);
    const ints is_finite = origin * 0 + speed * 0 == 0;
    const ints may_meet = (is_still & (low <= 0) & (high > 0)) | (~is_still & (leaves > 0));
    if (!for_all(is_finite & may_meet & (axes_of(box.min) <= axes_of(box.max)))) {
        return false;
    }
    const ints is_outside = ~is_still & (comes > 0);
    *at = (entry){0, -1, qn_minf(least(leaves), reach)};
    if (!for_all(~is_outside)) {
        at->distance = -least(pick(is_outside, -comes, none));
        at->axis = axis_of(is_outside & (comes == at->distance));
    }
    return at->distance <= at->leaves;
}

#endif
