/* quoin/maths.h: vectors, boxes and trigonometry that give the same bits on every machine.
 * Simulation code may also use sqrtf, fabsf, floorf, ceilf, roundf and fmodf, which are exact;
 * the rest of libm differs between platforms. Angles are in radians. */
#ifndef QUOIN_MATHS_H
#define QUOIN_MATHS_H

#include <quoin/base.h>

#include <math.h>

QN_BEGIN_DECLS

#define QN_PI 3.14159265358979323846F
#define QN_TAU (2 * QN_PI)

typedef struct {
    float x, y;
} qn_vec2;

typedef struct {
    float x, y, z;
} qn_vec3;

/* A grid position or size. In 2D, z is 0 and y grows downward; in 3D, z is up. */
typedef struct {
    int32_t x, y, z;
} qn_cell;

/* The cells from `min` to `max`, both included. */
typedef struct {
    qn_cell min, max;
} qn_region;

typedef struct {
    float x, y, w, h;
} qn_rect;

typedef struct {
    qn_vec3 min, max;
} qn_box;

typedef struct {
    qn_vec3 origin, direction; /* The direction has unit length. */
} qn_ray;

/* Gamma-space colour with straight alpha. */
typedef struct {
    uint8_t r, g, b, a;
} qn_color;

float qn_sin(float angle);
float qn_cos(float angle);
float qn_atan2(float y, float x);
float qn_exp(float x);
/* The same direction as `angle`, from -pi to pi. */
float qn_wrap_angle(float angle);
/* Double-precision twins, for geometry. */
double qn_sin_precise(double angle);
double qn_cos_precise(double angle);
double qn_atan2_precise(double y, double x);

/* In a descriptor, zero asks for the default. For a field that is meant to come to zero, such as a
 * volume, an intensity or a scale that fades, this gives a number too small to see or hear. */
static inline float qn_nonzero(float value) {
    return value == 0 ? 1e-9F : value;
}

static inline int32_t qn_min(int32_t a, int32_t b) {
    return a < b ? a : b;
}
static inline int32_t qn_max(int32_t a, int32_t b) {
    return a > b ? a : b;
}
static inline int32_t qn_clamp(int32_t value, int32_t low, int32_t high) {
    return qn_min(qn_max(value, low), high);
}
/* `value` brought into 0 to `count` - 1, as on a dial: -1 gives `count` - 1. */
static inline int32_t qn_wrap(int32_t value, int32_t count) {
    return (value % count + count) % count;
}
static inline float qn_minf(float a, float b) {
    return a < b ? a : b;
}
static inline float qn_maxf(float a, float b) {
    return a > b ? a : b;
}
static inline float qn_clampf(float value, float low, float high) {
    return qn_minf(qn_maxf(value, low), high);
}
static inline float qn_lerp(float from, float to, float t) {
    return from + (to - from) * t;
}
static inline float qn_radians(float degrees) {
    return degrees * (QN_PI / 180);
}

/* Moves `value` toward `target` by at most `step`. */
static inline float qn_approach(float value, float target, float step) {
    return qn_clampf(target, value - step, value + step);
}

/* Rounds down. `value` must fit an int32_t. */
static inline int32_t qn_floor(float value) {
    int32_t whole = (int32_t)value;
    return whole - (value < (float)whole);
}

static inline qn_vec2 qn_v2(float x, float y) {
    qn_vec2 v = {x, y};
    return v;
}
static inline qn_vec2 qn_v2_add(qn_vec2 a, qn_vec2 b) {
    return qn_v2(a.x + b.x, a.y + b.y);
}
static inline qn_vec2 qn_v2_sub(qn_vec2 a, qn_vec2 b) {
    return qn_v2(a.x - b.x, a.y - b.y);
}
static inline qn_vec2 qn_v2_scale(qn_vec2 v, float factor) {
    return qn_v2(v.x * factor, v.y * factor);
}
static inline float qn_v2_dot(qn_vec2 a, qn_vec2 b) {
    return a.x * b.x + a.y * b.y;
}
static inline float qn_v2_cross(qn_vec2 a, qn_vec2 b) {
    return a.x * b.y - a.y * b.x;
}
/* A quarter turn from +x toward +y: to the left where y is up. */
static inline qn_vec2 qn_v2_left(qn_vec2 v) {
    return qn_v2(-v.y, v.x);
}
static inline float qn_v2_length(qn_vec2 v) {
    return sqrtf(qn_v2_dot(v, v));
}
static inline float qn_v2_distance(qn_vec2 a, qn_vec2 b) {
    return qn_v2_length(qn_v2_sub(a, b));
}
static inline qn_vec2 qn_v2_lerp(qn_vec2 from, qn_vec2 to, float t) {
    return qn_v2(qn_lerp(from.x, to.x, t), qn_lerp(from.y, to.y, t));
}
static inline qn_vec2 qn_v2_from_angle(float angle) {
    return qn_v2(qn_cos(angle), qn_sin(angle));
}

/* Zero stays zero. */
static inline qn_vec2 qn_v2_normalize(qn_vec2 v) {
    float length = qn_v2_length(v);
    return length > 0 ? qn_v2_scale(v, 1 / length) : v;
}

static inline qn_vec3 qn_v3(float x, float y, float z) {
    qn_vec3 v = {x, y, z};
    return v;
}
static inline qn_vec2 qn_v3_xy(qn_vec3 v) {
    return qn_v2(v.x, v.y);
}
static inline qn_vec3 qn_v3_add(qn_vec3 a, qn_vec3 b) {
    return qn_v3(a.x + b.x, a.y + b.y, a.z + b.z);
}
static inline qn_vec3 qn_v3_sub(qn_vec3 a, qn_vec3 b) {
    return qn_v3(a.x - b.x, a.y - b.y, a.z - b.z);
}
static inline qn_vec3 qn_v3_scale(qn_vec3 v, float factor) {
    return qn_v3(v.x * factor, v.y * factor, v.z * factor);
}
static inline float qn_v3_dot(qn_vec3 a, qn_vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}
static inline qn_vec3 qn_v3_cross(qn_vec3 a, qn_vec3 b) {
    return qn_v3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}
static inline float qn_v3_length(qn_vec3 v) {
    return sqrtf(qn_v3_dot(v, v));
}
static inline float qn_v3_distance(qn_vec3 a, qn_vec3 b) {
    return qn_v3_length(qn_v3_sub(a, b));
}
static inline qn_vec3 qn_v3_lerp(qn_vec3 from, qn_vec3 to, float t) {
    return qn_v3_add(from, qn_v3_scale(qn_v3_sub(to, from), t));
}

/* Zero stays zero. */
static inline qn_vec3 qn_v3_normalize(qn_vec3 v) {
    float length = qn_v3_length(v);
    return length > 0 ? qn_v3_scale(v, 1 / length) : v;
}

static inline qn_cell qn_cell_at(int32_t x, int32_t y, int32_t z) {
    qn_cell cell = {x, y, z};
    return cell;
}
static inline qn_cell qn_cell_add(qn_cell a, qn_cell b) {
    return qn_cell_at(a.x + b.x, a.y + b.y, a.z + b.z);
}
static inline qn_cell qn_cell_sub(qn_cell a, qn_cell b) {
    return qn_cell_at(a.x - b.x, a.y - b.y, a.z - b.z);
}
static inline qn_cell qn_cell_scale(qn_cell cell, int32_t factor) {
    return qn_cell_at(cell.x * factor, cell.y * factor, cell.z * factor);
}
static inline bool qn_cell_equal(qn_cell a, qn_cell b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}
/* The cell that holds `point`. */
static inline qn_cell qn_cell_of(qn_vec3 point) {
    return qn_cell_at(qn_floor(point.x), qn_floor(point.y), qn_floor(point.z));
}
static inline qn_vec3 qn_cell_corner(qn_cell cell) {
    return qn_v3((float)cell.x, (float)cell.y, (float)cell.z);
}
static inline qn_vec3 qn_cell_centre(qn_cell cell) {
    return qn_v3_add(qn_cell_corner(cell), qn_v3(0.5F, 0.5F, 0.5F));
}

enum { QN_HEADINGS = 4 };

/* A step within a layer: +x, +y, -x or -y for a `heading` of 0 to 3, and so on round. */
static inline qn_cell qn_cell_step(int32_t heading) {
    static const qn_cell steps[QN_HEADINGS] = {{1, 0, 0}, {0, 1, 0}, {-1, 0, 0}, {0, -1, 0}};
    return steps[(uint32_t)heading % QN_HEADINGS];
}
/* The cell that is one such step from `cell`. */
static inline qn_cell qn_cell_beside(qn_cell cell, int32_t heading) {
    return qn_cell_add(cell, qn_cell_step(heading));
}

/* The smallest region that holds both cells. */
static inline qn_region qn_region_between(qn_cell a, qn_cell b) {
    qn_region region = {{qn_min(a.x, b.x), qn_min(a.y, b.y), qn_min(a.z, b.z)},
                        {qn_max(a.x, b.x), qn_max(a.y, b.y), qn_max(a.z, b.z)}};
    return region;
}
/* Its cells along each axis. */
static inline qn_cell qn_region_size(qn_region region) {
    return qn_cell_add(qn_cell_sub(region.max, region.min), qn_cell_at(1, 1, 1));
}

static inline bool qn_region_contains(qn_region region, qn_cell cell) {
    return cell.x >= region.min.x && cell.x <= region.max.x && cell.y >= region.min.y &&
           cell.y <= region.max.y && cell.z >= region.min.z && cell.z <= region.max.z;
}

static inline qn_vec2 qn_rect_centre(qn_rect rect) {
    return qn_v2(rect.x + rect.w / 2, rect.y + rect.h / 2);
}
/* Moves every side outward by `margin`, or inward if that is negative. */
static inline qn_rect qn_rect_grow(qn_rect rect, float margin) {
    qn_rect larger = {rect.x - margin, rect.y - margin, rect.w + 2 * margin, rect.h + 2 * margin};
    return larger;
}
/* Rectangles that only touch do not overlap, and nor does one that holds a NaN. */
static inline bool qn_rect_overlaps(qn_rect a, qn_rect b) {
    return a.x < b.x + b.w && b.x < a.x + a.w && a.y < b.y + b.h && b.y < a.y + a.h;
}
static inline bool qn_rect_contains(qn_rect rect, qn_vec2 point) {
    return point.x >= rect.x && point.x < rect.x + rect.w && point.y >= rect.y &&
           point.y < rect.y + rect.h;
}

static inline qn_box qn_box_around(qn_vec3 centre, qn_vec3 size) {
    qn_vec3 half = qn_v3_scale(size, 0.5F);
    qn_box box = {qn_v3_sub(centre, half), qn_v3_add(centre, half)};
    return box;
}

/* Boxes that only touch do not overlap. */
static inline bool qn_box_overlaps(qn_box a, qn_box b) {
    return a.min.x < b.max.x && b.min.x < a.max.x && a.min.y < b.max.y && b.min.y < a.max.y &&
           a.min.z < b.max.z && b.min.z < a.max.z;
}

/* An opaque colour from 0xRRGGBB. */
static inline qn_color qn_rgb(uint32_t hex) {
    qn_color color = {(uint8_t)(hex >> 16), (uint8_t)(hex >> 8), (uint8_t)hex, 255};
    return color;
}

/* `color` with its alpha multiplied by `opacity`, 0 to 1. Neither this nor a mix is ever all zeros,
 * which in a descriptor asks for the default: what fades to nothing is invisible. */
qn_color qn_color_fade(qn_color color, float opacity);
qn_color qn_color_mix(qn_color from, qn_color to, float t);
/* An opaque colour from hue (in turns), saturation and value, each 0 to 1. */
qn_color qn_color_hsv(float hue, float saturation, float value);

QN_END_DECLS
#endif
