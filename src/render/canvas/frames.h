/* Starting a canvas's frames, and the editor's hold on its camera. */
#ifndef QUOIN_RENDER_CANVAS_FRAMES_H
#define QUOIN_RENDER_CANVAS_FRAMES_H

#include <quoin/canvas.h>

qn_canvas *qn_canvas_create(void);
void qn_canvas_destroy(qn_canvas *canvas);
/* Starts a black frame of `width` by `height` output pixels, in screen space, with a virtual
 * screen of that same size. */
void qn_canvas_begin(qn_canvas *canvas, int32_t width, int32_t height);
/* The same for a frame that starts clear. The CPU renderer then leaves premultiplied 0xAARRGGBB
 * in the framebuffer that it is given. */
void qn_canvas_begin_clear(qn_canvas *canvas, int32_t width, int32_t height);
/* As qn_canvas_set_resolution, for a smooth screen that fills the output with `scale` pixels to
 * each of its units. */
void qn_canvas_set_scale(qn_canvas *canvas, float scale);
/* For an editor: until the next frame, or a call with NULL, qn_canvas_use_world takes `camera`
 * in place of its own, over the whole of the present output or target, with zoom in output pixels
 * per world pixel. */
void qn_canvas_override_camera(qn_canvas *canvas, const qn_camera2 *camera);
/* The virtual screen's point under an output pixel. */
qn_vec2 qn_canvas_screen_point(const qn_canvas *canvas, qn_vec2 pixel);

enum { QN_MAX_PANES = 4 };

/* Until the pane ends, `area` of the output, in its pixels, is drawn on as if it were all of it.
 * Each pane is used once in a frame. Afterwards the canvas is in pixel space. */
void qn_canvas_begin_pane(qn_canvas *canvas, int32_t index, qn_rect area);
void qn_canvas_end_pane(qn_canvas *canvas, int32_t index);
/* qn_canvas_screen_point for a pane that has ended. */
qn_vec2 qn_canvas_pane_point(const qn_canvas *canvas, int32_t index, qn_vec2 pixel);

#endif
