/* A model shown by itself. */
#ifndef QUOIN_STAGE_SHOWCASE_H
#define QUOIN_STAGE_SHOWCASE_H

#include <quoin/preview.h>

typedef struct {
    qn_texture *target;        /* Drawn into instead of the whole canvas. */
    float turn;                /* Radians about z, from above its front right. */
    bool steady;               /* Leaves room for a whole turn, so that the size never changes. */
    const qn_model_pose *pose; /* Default at rest. Unless `steady`, it is framed on this. */
    bool is_joined;            /* It shows as one piece of a kind that joins its neighbours. */
} qn_showcase;

/* Draws a model framed and lit, whatever its size and origin. */
void qn_draw_showcase(qn_canvas *canvas, const qn_model *model, const qn_showcase *showcase);

#endif
