/* Quoin's mark, a wall's corner: long and short quoins in turn, with plain stones beside them. */
#ifndef QUOIN_APP_EMBLEM_H
#define QUOIN_APP_EMBLEM_H

#include "platform/window.h"

#include <quoin/canvas.h>

enum { QN_EMBLEM_SIDE = 36 };

void qn_draw_emblem(qn_canvas *canvas, qn_vec2 top_left);
/* For title bars and task switchers. */
void qn_set_window_emblem(qn_window *window);

#endif
