/* The solver's winning run, played over the level. The game draws the run as it draws anything;
 * laid thinly over the real picture, all that differs between the two shows as a ghost. */
#ifndef QUOIN_EDITOR_GHOST_H
#define QUOIN_EDITOR_GHOST_H

#include "editor/prover.h"

#include <quoin/texture.h>

/* Zero is stopped. */
typedef struct {
    qn_sim *sim; /* NULL while stopped. */
    qn_snapshot *start;
    double began; /* Seconds. */
    int32_t played;
    qn_texture *picture;
} qn_ghost;

/* The prover must have answered yes, and must keep that answer while the ghost runs. */
void qn_ghost_start(qn_ghost *ghost, const qn_prover *prover, double seconds);
/* Runs the ticks that are due, and starts over a moment after the win. */
void qn_ghost_advance(qn_ghost *ghost, const qn_prover *prover, double seconds);
void qn_ghost_stop(qn_ghost *ghost);

#endif
