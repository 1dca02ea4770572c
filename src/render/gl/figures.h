/* Figures made ready for the GPU. Each is cut into upright bands, and the pixels of a band look
 * only at the sides that come near it. */
#ifndef QUOIN_RENDER_GL_FIGURES_H
#define QUOIN_RENDER_GL_FIGURES_H

#include "render/frame.h"

typedef struct {
    qn_vec2 from, to;
} qn_gl_side;

typedef struct {
    const qn_figure2d *figure;
    qn_bounds pixels; /* May be empty. */
    int32_t first_side, side_count;
} qn_gl_band;

typedef struct {
    QN_ARRAY(qn_gl_band) bands;
    QN_ARRAY(qn_gl_side) sides;
    QN_ARRAY(int32_t) first_bands; /* For each of the frame's figures, and then their number. */
} qn_gl_figures;

void qn_gl_figures_cut(qn_gl_figures *cut, const qn_frame *frame);
void qn_gl_figures_free(qn_gl_figures *cut);

#endif
