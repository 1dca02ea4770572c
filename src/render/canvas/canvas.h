/* The inside of a canvas, for the files that draw on it. */
#ifndef QUOIN_RENDER_CANVAS_CANVAS_H
#define QUOIN_RENDER_CANVAS_CANVAS_H

#include "geometry/tint.h"
#include "render/canvas/extension.h"
#include "render/canvas/frames.h"
#include "render/texture.h"

#include <quoin/text.h>

/* For what runs once for each sprite: a structure passed through memory costs more than the work.
 */
#define QN_HOT_INLINE static inline __attribute__((always_inline))

enum { QN_MAX_CLIPS = 16, QN_MAX_TARGETS = 4 };

/* Takes a point to point * scale + offset. */
typedef struct {
    float scale;
    qn_vec2 offset;
} qn_mapping;

/* The state of drawing into one output: the screen, or a pushed target. */
typedef struct {
    qn_texture *target;
    int32_t width, height;
    qn_color clear_color;
    bool touched; /* It has a pass in this frame. */

    qn_vec2 screen_size;
    qn_mapping screen; /* From the virtual screen to the output. */
    bool whole_pixels; /* That mapping is by a whole number, for pixel art. */

    /* A point goes to the grid that drawing snaps to, which is the virtual screen's pixels for
     * pixel art and else the output's, and from there to the output. */
    qn_mapping to_grid, grid_to_output;
    qn_vec2 camera_corner; /* The world point at the top left. Zero outside world space. */
    bool pixel_art;        /* The grid is the virtual screen's. */

    qn_bounds clips[QN_MAX_CLIPS]; /* In output pixels. The first is the space's own. */
    int32_t clip_depth;            /* May pass the array, whose last clip then stays. */
} qn_output;

/* Where drawing goes now: worked out from the current output whenever that changes. */
typedef struct {
    qn_mapping to_grid, from_grid; /* On to the pixels of the pass. */
    qn_bounds clip;                /* In those pixels. */
    qn_rect seen;                  /* The same, as floats. */
    qn_vec2 grid_low, grid_high;   /* Its corners on the grid. */
    bool small;                    /* The pass is into the canvas's `small` texture. */
    bool hard_edges;
} qn_pen;

/* A part of a split screen. Its textures are made when it is first used. */
typedef struct {
    qn_texture *picture, *small;
    qn_vec2 corner;    /* On the output. */
    qn_mapping screen; /* From its virtual screen to its picture, as it was last drawn. */
} qn_pane;

struct qn_canvas {
    qn_frame frame;
    uint64_t frame_stamp;                  /* From when the frame began. */
    qn_output outputs[QN_MAX_TARGETS + 2]; /* The screen, perhaps a pane, and targets. */
    qn_output *output;
    qn_output *screen; /* The first of them, or the pane that stands in for it. */
    qn_pane panes[QN_MAX_PANES];
    int32_t refused_targets; /* Pushed beyond the limit; nothing is drawn while there are any. */
    qn_pen pen;
    qn_batch *batch; /* The last batch, while it may still grow. */

    /* Pixel art is drawn here at its own size, until something needs the output's full detail. */
    qn_texture *small; /* `whole_small`, or a pane's. */
    qn_texture *whole_small;
    bool small_in_use;

    const qn_output *overridden; /* The output whose camera is `override`, or NULL. */
    qn_camera2 override;
    qn_mapping world;                      /* From the world to the output, as last seen. */
    uint32_t hidden_layers, dimmed_layers; /* See stage/layer_view.h. */

    double seconds;               /* For shaders. */
    struct qn_shader_use *shader; /* The sprite shader in use, or NULL. */
    qn_attachment effects;        /* What the engine's own effects keep between frames. */

    struct qn_glyph_cache *glyphs;
    qn_canvas_extension extension;
};

/* Works out the pen again. */
void qn_canvas_update_pen(qn_canvas *canvas);
/* An opaque target that only 2D batches and effects read. */
qn_texture *qn_canvas_create_screen(void);
/* Makes the rest of the frame go to the output at its full resolution. */
void qn_canvas_leave_small(qn_canvas *canvas);
/* Completes what has been drawn on the screen, and tells of any push that was left open. */
void qn_canvas_finish_screen(qn_canvas *canvas);
/* Starts a batch under the current pen. */
void qn_canvas_open_batch(qn_canvas *canvas, qn_batch_kind kind, qn_texture *texture,
                          qn_blend blend);
/* Adds the pass of a screen effect, after what has been drawn on the output. Unless it
 * `needs_picture`, one that goes there stands in for clearing it. */
void qn_canvas_add_effect(qn_canvas *canvas, qn_pass pass, bool needs_picture);
/* Stretches a target over the whole output. */
void qn_canvas_cover(qn_canvas *canvas, qn_texture *picture, qn_blend blend);
/* Takes out of the frame whatever shows a part of a texture that it has since lost. */
void qn_canvas_drop_lost(qn_canvas *canvas);
/* The pixels of the output that `rect`, in the current space, covers within the clip. */
qn_bounds qn_canvas_bounds_of(const qn_canvas *canvas, qn_rect rect);

/* Makes the open batch one that such items can join. */
QN_HOT_INLINE void qn_canvas_use_batch(qn_canvas *canvas, qn_batch_kind kind, qn_texture *texture,
                                       qn_blend blend) {
    const qn_batch *batch = canvas->batch;
    if (batch == NULL || batch->texture != texture || batch->kind != kind ||
        batch->blend != blend) {
        qn_canvas_open_batch(canvas, kind, texture, blend);
    }
}

/* Counts one more item, which the caller then pushes on the frame's array for `kind`. */
QN_HOT_INLINE void qn_canvas_count_item(qn_canvas *canvas, qn_batch_kind kind, qn_texture *texture,
                                        qn_blend blend) {
    qn_canvas_use_batch(canvas, kind, texture, blend);
    canvas->batch->count++;
}

/* Other threads read the items of the last frame, and taking that memory back from their caches
 * is slow, so it is asked for well ahead. */
QN_HOT_INLINE void *qn_item_to_write(void *item) {
    const uintptr_t bytes_ahead = 2048;
    __builtin_prefetch((const void *)((uintptr_t)item + bytes_ahead), 1);
    return item;
}

QN_HOT_INLINE qn_quad *qn_canvas_add_quad(qn_canvas *canvas, qn_texture *texture, qn_blend blend) {
    qn_canvas_count_item(canvas, QN_BATCH_QUADS, texture, blend);
    return qn_item_to_write(QN_PUSH(canvas->frame.quads));
}

static inline qn_vec2 qn_map_point(qn_mapping mapping, qn_vec2 point) {
    return qn_v2_add(qn_v2_scale(point, mapping.scale), mapping.offset);
}

static inline qn_vec2 qn_unmap_point(qn_mapping mapping, qn_vec2 point) {
    return qn_v2((point.x - mapping.offset.x) / mapping.scale,
                 (point.y - mapping.offset.y) / mapping.scale);
}

/* The nearest whole number, halves upward. What is too far away to see, or NaN, is brought to a
 * distance at which floats still hold halves. */
static inline float qn_snap(float value) {
    const float far = 1 << 22;
    return (float)qn_floor(qn_clampf(value, -far, far) + 0.5F);
}

/* A point of the current space in the pixels of the pass: exactly, and snapped to the grid. */
static inline qn_vec2 qn_pen_point(const qn_pen *pen, qn_vec2 point) {
    return qn_map_point(pen->from_grid, qn_map_point(pen->to_grid, point));
}

QN_HOT_INLINE qn_vec2 qn_pen_snap(const qn_pen *pen, qn_vec2 point) {
    qn_vec2 on_grid = qn_map_point(pen->to_grid, point);
    return qn_map_point(pen->from_grid, qn_v2(qn_snap(on_grid.x), qn_snap(on_grid.y)));
}

static inline float qn_pen_scale(const qn_pen *pen) {
    return pen->to_grid.scale * pen->from_grid.scale;
}

/* Whether `area`, in the pixels of the pass, reaches inside the clip. NaN does not. */
static inline bool qn_pen_sees(const qn_pen *pen, qn_rect area) {
    return qn_rect_overlaps(area, pen->seen);
}

/* The length from `start`, which is snapped, to `end`. A whole-number `length` stays as it is, so
 * that a moving sprite never stretches by a pixel. */
QN_HOT_INLINE float qn_snap_length(float start, float end, float length) {
    return length == qn_snap(length) ? length : qn_snap(end) - start;
}

/* `rect` in the pixels of the pass. Both edges are snapped, so that neighbours leave no seam. */
QN_HOT_INLINE qn_rect qn_pen_snap_rect(const qn_pen *pen, qn_rect rect) {
    const qn_vec2 exact = qn_map_point(pen->to_grid, qn_v2(rect.x, rect.y));
    const qn_vec2 low = {qn_snap(exact.x), qn_snap(exact.y)};
    const qn_vec2 high = qn_map_point(pen->to_grid, qn_v2(rect.x + rect.w, rect.y + rect.h));
    const qn_vec2 corner = qn_map_point(pen->from_grid, low);
    const float scale = pen->to_grid.scale;
    return (qn_rect){corner.x, corner.y,
                     qn_snap_length(low.x, high.x, rect.w * scale) * pen->from_grid.scale,
                     qn_snap_length(low.y, high.y, rect.h * scale) * pen->from_grid.scale};
}

/* `color`, or white if it is all zero, made fainter by `fade`. */
QN_HOT_INLINE qn_color qn_tint_of(qn_color color, float fade) {
    color = qn_color_or_white(color);
    return fade > 0 ? qn_color_fade(color, qn_maxf(1 - fade, 0)) : color;
}

/* As qn_text_size, for `length` bytes. */
qn_vec2 qn_string_size(qn_canvas *canvas, const qn_text_style *style, const char *text,
                       size_t length);

#endif
