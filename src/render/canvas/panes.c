/* The parts of a split screen. Each is a target that takes the screen's place for a while, so that
 * virtual screens, 3D views and effects work in it as they do on the whole. */
#include "render/canvas/canvas.h"

#include <quoin/sprite.h>

void qn_canvas_begin_pane(qn_canvas *canvas, int32_t index, qn_rect area) {
    qn_pane *pane = &canvas->panes[index];
    if (!pane->picture) {
        pane->picture = qn_canvas_create_screen();
        pane->small = qn_canvas_create_screen();
    }
    if (canvas->small_in_use) {
        qn_canvas_leave_small(canvas);
    }
    pane->corner = qn_v2(area.x, area.y);
    qn_texture_resize(pane->picture, (int32_t)area.w, (int32_t)area.h);
    qn_canvas_push_target(canvas, pane->picture, qn_rgb(0));
    canvas->screen = canvas->output;
    canvas->small = pane->small;
}

void qn_canvas_end_pane(qn_canvas *canvas, int32_t index) {
    qn_pane *pane = &canvas->panes[index];
    qn_canvas_finish_screen(canvas);
    pane->screen = canvas->screen->screen;
    canvas->output = canvas->screen = canvas->outputs;
    canvas->small = canvas->whole_small;
    qn_canvas_use_pixels(canvas);
    qn_draw_sprite(canvas, qn_texture_sprite(pane->picture), pane->corner, NULL);
}

qn_vec2 qn_canvas_pane_point(const qn_canvas *canvas, int32_t index, qn_vec2 pixel) {
    const qn_pane *pane = &canvas->panes[index];
    return qn_unmap_point(pane->screen, qn_v2_sub(pixel, pane->corner));
}
