/* What scenes and renderers ask of a canvas. */
#ifndef QUOIN_RENDER_CANVAS_EXTENSION_H
#define QUOIN_RENDER_CANVAS_EXTENSION_H

#include "render/frame.h"

/* Appends a pass for `view`, which may be filled in until the frame is rendered. It covers `area`
 * of the current space, or the whole target if that has no size, in full detail whatever the
 * virtual resolution. An `opaque` view paints all of its viewport. Returns the viewport; if that
 * is empty no pass is added. */
qn_bounds qn_canvas_add_view(qn_canvas *canvas, const struct qn_view *view, qn_rect area,
                             bool opaque);

/* Where the 3D module keeps what it needs between frames. It starts as zero. */
typedef struct {
    void *data;
    void (*reset)(void *data);   /* Called by qn_canvas_begin. */
    void (*finish)(void *data);  /* Called by qn_canvas_frame. */
    void (*destroy)(void *data); /* Called by qn_canvas_destroy. */
} qn_canvas_extension;

qn_canvas_extension *qn_canvas_3d(qn_canvas *canvas);

/* Completes the description, for a renderer. More may be drawn afterwards. */
const qn_frame *qn_canvas_frame(qn_canvas *canvas);

#endif
