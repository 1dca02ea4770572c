/* The CPU renderer's screen effects, and the pictures that they need.
 *
 * An effect cannot write where it reads. So while the screen has effects still to come, it is drawn
 * in a spare picture, and only the last effect writes to the real one. */
#ifndef QUOIN_RENDER_CPU_EFFECTS_H
#define QUOIN_RENDER_CPU_EFFECTS_H

#include "core/arena.h"
#include "render/cpu/pixels.h"
#include "render/frame.h"
#include "render/renderer.h"

#include <quoin/renderer.h>

typedef QN_ARRAY(uint32_t) qn_pixel_memory;

/* Zero has nothing allocated, and stays so while no frame has an effect. */
typedef struct {
    qn_pixels real_screen;
    qn_pixels screen; /* Where it is being drawn now. */
    int32_t to_come;  /* Effects that read and replace the screen. */
    qn_pixels depth;  /* Of the last view that keeps it: floats, as in a sweep. */
    qn_pixel_memory spares[2], copy, depths;
    qn_arena jobs;
} qn_effects;

void qn_effects_begin_frame(qn_effects *effects, const qn_frame *frame, qn_pixels screen);
/* Where a pass to `target`, or to the screen if that is NULL, is drawn now. */
qn_pixels qn_effects_picture(const qn_effects *effects, qn_texture *target);
/* Where the view of `pass` is to leave its depths. It has no pixels if no effect wants them. */
qn_pixels qn_effects_depth_for(qn_effects *effects, const qn_pass *pass);
void qn_effects_draw(qn_effects *effects, const qn_pass *pass, qn_render_stats *stats);
void qn_effects_free(qn_effects *effects);

/* A picture in `memory`, which grows if need be. Its pixels are not set. */
qn_pixels qn_pixels_in(qn_pixel_memory *memory, int32_t width, int32_t height);

#endif
