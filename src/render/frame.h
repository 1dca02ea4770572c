/* The plain description of a frame, which a canvas fills and a renderer consumes.
 *
 * Everything here is in the pixels of a pass's target: (0, 0) is its top left corner and a pixel
 * is judged at its centre. Cameras and the virtual screen have already been applied; a low
 * virtual resolution is a pass into a small texture, followed by a quad that enlarges it.
 *
 * Colours are given with straight alpha. Renderers premultiply them, and texels, before anything
 * else (interpolating, filtering, tinting); targets hold premultiplied colour. With source s:
 *   alpha     d = s + d * (1 - s.a)                              ONE, ONE_MINUS_SRC_ALPHA
 *   add       d.rgb = s.rgb + d.rgb;                 d.a stays   ONE, ONE
 *   screen    d.rgb = s.rgb + d.rgb * (1 - s.rgb);   d.a stays   ONE, ONE_MINUS_SRC_COLOR
 *   multiply  d.rgb = d.rgb * (s.rgb + 1 - s.a);     d.a stays   DST_COLOR, ONE_MINUS_SRC_ALPHA */
#ifndef QUOIN_RENDER_FRAME_H
#define QUOIN_RENDER_FRAME_H

#include "core/arena.h"
#include "render/bounds.h"

#include <quoin/canvas.h>
#include <quoin/memory.h>

struct qn_shader_use;
struct qn_view;

/* Added to a texel position before rounding down, so that renderers settle ties alike. */
#define QN_TEXEL_BIAS (1.0F / 256)

/* A tinted parallelogram of a texture: corner + s * across + t * down, for s and t from 0 to 1,
 * shows the texel position (u + s * width, v + t * height). The nearest filter reads the texel
 * at floor(position + QN_TEXEL_BIAS); both filters clamp to the source rectangle, which lies
 * inside the texture. Either winding occurs. An upright quad has whole-number corners. */
typedef struct {
    qn_vec2 corner, across, down;
    uint16_t u, v, width, height;
    qn_color tint;
} qn_quad;

/* Where in the texture one cell of a mosaic starts. */
typedef struct {
    uint16_t u, v;
} qn_mosaic_cell;

enum { QN_EMPTY_CELL = UINT16_MAX }; /* As `u`. */

/* Equal cells side by side, each showing part of a texture at its own size, tinted. It draws what a
 * quad for each cell would, for a fraction of the bookkeeping. */
typedef struct {
    qn_vec2 corner; /* Whole numbers. */
    int32_t cell_width, cell_height, columns, rows;
    int32_t first_cell; /* In the frame's `cells`, row by row. */
    int32_t filled;     /* How many are not empty. */
    qn_color tint;
} qn_mosaic;

static inline qn_vec2 qn_mosaic_size(const qn_mosaic *mosaic) {
    return qn_v2((float)(mosaic->columns * mosaic->cell_width),
                 (float)(mosaic->rows * mosaic->cell_height));
}

/* A rounded box. For a pixel at p, with local = (dot(p - centre, axis), cross(axis, p - centre)):
 *   q = abs(local) - half_size + radius
 *   distance = length(max(q, 0)) + min(max(q.x, q.y), 0) - radius
 *   if (stroke > 0) distance = abs(distance + stroke / 2) - stroke / 2
 *   coverage = clamp(0.5 - distance / softness, 0, 1)
 *   colour = mix(color, end_color, clamp(0.5 + dot(local, gradient), 0, 1)) * coverage
 * Nothing is drawn further than softness / 2 outside the box. */
typedef struct {
    qn_vec2 centre, half_size;
    qn_vec2 axis; /* The box's own x direction, of length 1. */
    qn_vec2 gradient;
    float radius, stroke;
    float softness; /* Above zero: 1 is antialiased, and a small value is a hard edge. */
    qn_color color, end_color;
} qn_round_box;

/* How far from its centre a box draws, along x and y. */
static inline qn_vec2 qn_round_box_reach(const qn_round_box *box) {
    qn_vec2 half = {box->half_size.x + box->softness / 2, box->half_size.y + box->softness / 2};
    float along = fabsf(box->axis.x);
    float across = fabsf(box->axis.y);
    return qn_v2(half.x * along + half.y * across, half.x * across + half.y * along);
}

/* A triangle of either winding, with interpolated colours. Triangles that share an edge never
 * both cover a pixel on it. */
typedef struct {
    qn_vec2 corners[3];
    qn_color colors[3];
} qn_flat_triangle;

static inline qn_rect qn_flat_triangle_bounds(const qn_flat_triangle *triangle) {
    const qn_vec2 *at = triangle->corners;
    const float left = qn_minf(at[0].x, qn_minf(at[1].x, at[2].x));
    const float top = qn_minf(at[0].y, qn_minf(at[1].y, at[2].y));
    return (qn_rect){left, top, qn_maxf(at[0].x, qn_maxf(at[1].x, at[2].x)) - left,
                     qn_maxf(at[0].y, qn_maxf(at[1].y, at[2].y)) - top};
}

/* Straight sides from each point to the next. A point that is NaN is a break between two loops.
 *
 * With a radius it is a stroke. For a pixel whose centre is `distance` from the nearest side:
 *   coverage = clamp(0.5 + (radius - distance) / softness, 0, 1)
 * With none it is a fill, and each loop ends where it began. Add up the area of the pixel that is
 * straight below each side, as negative for sides that run leftward: coverage is the distance from
 * that sum to the nearest even number. With a hard edge, the pixel's centre stands for its area. */
typedef struct {
    qn_rect bounds;                   /* Around all that it draws. */
    int32_t first_point, point_count; /* In the frame's `points`. Two at least. */
    float radius;
    float softness; /* 1, or a small value for a hard edge. */
    qn_color color;
} qn_figure2d;

/* How far from its sides a stroke draws. Zero for a fill. */
static inline float qn_figure_reach(const qn_figure2d *figure) {
    return figure->radius > 0 ? figure->radius + figure->softness / 2 : 0;
}

typedef enum {
    QN_BATCH_QUADS,
    QN_BATCH_MOSAICS,
    QN_BATCH_BOXES,
    QN_BATCH_FIGURES,
    QN_BATCH_TRIANGLES,
} qn_batch_kind;

/* Items `first` to `first + count - 1` of the frame's array for `kind`. `count` may be zero. */
typedef struct {
    qn_batch_kind kind;
    qn_blend blend;
    qn_texture *texture; /* For quads and mosaics. Never the pass's own target. */
    qn_bounds clip;      /* Inside the target. */
    int32_t first, count;
    struct qn_shader_use *shader; /* A sprite shader for quads, or NULL. */
} qn_batch;

/* A 3D view, a screen effect, or a run of 2D batches. */
typedef struct {
    qn_texture *target; /* NULL is the screen. */
    int32_t width, height;
    /* Whether to fill the whole target first. It is set on a frame's first pass to a target,
     * unless that is an opaque view which covers all of it. */
    bool clears;
    qn_color clear_color;
    const struct qn_view *view; /* In the frame's arena. NULL for a 2D pass. */
    qn_bounds viewport;         /* Where the view goes: inside the target and not empty. */
    bool keeps_depth;           /* An effect reads the view's depths, before any other view. */
    /* Replaces every pixel of the target that it does not discard. Its picture is `source`, which
     * may be the target, or the screen if that is NULL. */
    const struct qn_shader_use *effect;
    qn_texture *source;
    int32_t first_batch, batch_count;
} qn_pass;

typedef struct {
    int32_t width, height; /* Of the screen. */
    QN_ARRAY(qn_pass) passes;
    QN_ARRAY(qn_batch) batches;
    QN_ARRAY(qn_quad) quads;
    QN_ARRAY(qn_mosaic) mosaics;
    QN_ARRAY(qn_mosaic_cell) cells;
    QN_ARRAY(qn_round_box) boxes;
    QN_ARRAY(qn_figure2d) figures;
    QN_ARRAY(qn_vec2) points;
    QN_ARRAY(qn_flat_triangle) triangles;
    qn_arena arena;
} qn_frame;

#endif
