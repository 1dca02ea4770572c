/* The edges of hexagons and diamonds, drawn in the output's pixels. */
#ifndef QUOIN_EDITOR_OUTLINES_H
#define QUOIN_EDITOR_OUTLINES_H

#include "editor/eye.h"

#include <quoin/canvas.h>

/* A line round `cells`, which are also filled as thickly as `fill`, 0 to 1. */
void qn_outline_cells(const qn_eye *eye, qn_canvas *canvas, qn_region cells, float width,
                      qn_color color, float fill);
/* A thin line between every two cells of the level. */
void qn_outline_each_cell(const qn_eye *eye, qn_canvas *canvas, qn_color color);

#endif
