/* quoin/canvas.h: the frame being described. Drawing calls add to a canvas, back to front, and a
 * renderer turns it into pixels. Coordinates are in one of three spaces, with y growing downward:
 *   screen  the virtual screen, for a HUD (where a frame starts);
 *   world   the world under a camera;
 *   pixel   the output's own pixels, for tools that must be sharp. */
#ifndef QUOIN_CANVAS_H
#define QUOIN_CANVAS_H

#include <quoin/camera.h>
#include <quoin/texture.h>

QN_BEGIN_DECLS

typedef struct qn_canvas qn_canvas;

typedef enum {
    QN_BLEND_ALPHA,
    QN_BLEND_ADD,
    QN_BLEND_MULTIPLY,
    QN_BLEND_SCREEN, /* Adds a share of the room that is left below white, so nothing burns out. */
} qn_blend;

/* A point of a rectangle. */
typedef enum {
    QN_TOP_LEFT,
    QN_TOP,
    QN_TOP_RIGHT,
    QN_LEFT,
    QN_CENTRE,
    QN_RIGHT,
    QN_BOTTOM_LEFT,
    QN_BOTTOM,
    QN_BOTTOM_RIGHT,
} qn_anchor;

/* How a virtual screen meets an output of another size. */
typedef enum {
    QN_FIT_BARS,   /* Scaled by a whole number and centred between black bars. */
    QN_FIT_EXPAND, /* Scaled by a whole number, and made larger to fill the output. */
    QN_FIT_SMOOTH, /* Scaled by any number and made wider or taller; drawn in full detail. */
} qn_fit;

/* Sets the virtual screen for what is drawn next, and selects screen space. */
void qn_canvas_set_resolution(qn_canvas *canvas, int32_t width, int32_t height, qn_fit fit);
/* Covers everything that the current space can show, within the clip, with `color`. */
void qn_canvas_clear(qn_canvas *canvas, qn_color color);
/* Covers the whole output with `color` at a strength of `amount`, 0 to 1. */
void qn_canvas_fade(qn_canvas *canvas, qn_color color, float amount);

/* Selects a space. Each of these drops all clips. */
void qn_canvas_use_screen(qn_canvas *canvas);
void qn_canvas_use_world(qn_canvas *canvas, qn_camera2 camera);
void qn_canvas_use_pixels(qn_canvas *canvas);

/* Confines drawing to `rect`, inside the clip so far, until the matching pop. */
void qn_canvas_push_clip(qn_canvas *canvas, qn_rect rect);
void qn_canvas_pop_clip(qn_canvas *canvas);

/* Draws into `target`, which is first filled with `clear`, as if it were the output, until the
 * matching pop brings back the earlier target, space and clips. Targets nest four deep. */
void qn_canvas_push_target(qn_canvas *canvas, qn_texture *target, qn_color clear);
void qn_canvas_pop_target(qn_canvas *canvas);

/* The size of the output in pixels, and of the virtual screen in its own. */
qn_vec2 qn_canvas_output_size(const qn_canvas *canvas);
qn_vec2 qn_canvas_screen_size(const qn_canvas *canvas);
/* Output pixels per unit of the current space. */
float qn_canvas_scale(const qn_canvas *canvas);
/* The part of the current space that can be seen, within the clip. */
qn_rect qn_canvas_visible(const qn_canvas *canvas);
/* A point of the visible rectangle, moved inward by `margin`. */
qn_vec2 qn_canvas_anchor(const qn_canvas *canvas, qn_anchor anchor, qn_vec2 margin);

/* Converts between output pixels, such as the pointer's position, and the current space. */
qn_vec2 qn_canvas_from_output(const qn_canvas *canvas, qn_vec2 pixel);
qn_vec2 qn_canvas_to_output(const qn_canvas *canvas, qn_vec2 point);
/* The world's point under an output pixel, as the world was last seen in this frame. */
qn_vec2 qn_canvas_world_point(const qn_canvas *canvas, qn_vec2 pixel);

/* Where `anchor` lies in a rectangle of unit size: each coordinate is 0, 0.5 or 1. */
qn_vec2 qn_anchor_fraction(qn_anchor anchor);
/* A rectangle of `size` placed at `anchor` inside `outer`, `margin` away from its edges. */
qn_rect qn_rect_anchor(qn_rect outer, qn_anchor anchor, qn_vec2 size, qn_vec2 margin);

/* How a camera follows something. All distances are in world pixels. */
typedef struct {
    qn_vec2 slack; /* How far the target may stray from the centre before the camera moves. */
    float lag;     /* Seconds in which the camera covers most of the way. Default none. */
} qn_follow;

/* Moves `camera` one tick after `target`. Exact on every machine, so fit for game state. */
void qn_camera2_follow(qn_camera2 *camera, qn_vec2 target, qn_follow follow);
/* `camera` moved so that a screen of `screen_size` shows nothing outside `bounds`, or centred on
 * them where they are smaller. qn_canvas_use_world then snaps it to whole pixels. */
qn_camera2 qn_camera2_clamp(qn_camera2 camera, qn_vec2 screen_size, qn_rect bounds);

QN_END_DECLS
#endif
