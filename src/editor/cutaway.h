/* Shows a 3D level with its upper layers taken off, by having the game draw a copy that lacks them.
 */
#ifndef QUOIN_EDITOR_CUTAWAY_H
#define QUOIN_EDITOR_CUTAWAY_H

#include <quoin/sim.h>

/* A grid kept equal to another below some layer, and empty above. Zero is ready to use. */
typedef struct {
    qn_grid seen, grid;
    int32_t layers;
} qn_slice;

const qn_grid *qn_slice_of(qn_slice *slice, const qn_grid *whole, int32_t layers);
void qn_slice_free(qn_slice *slice);
/* All of a level's layers, less a roof that would hide the rest. */
int32_t qn_layers_under_roof(const qn_grid *grid);

/* A silent twin of some simulation, to be drawn in its place. Zero is ready to use. */
typedef struct {
    qn_sim *sim;
    qn_snapshot *snapshot;
} qn_stand_in;

/* Returns a simulation like `sim` but with `grid`, good until the next call. */
const qn_sim *qn_stand_in_for(qn_stand_in *twin, const qn_sim *sim, const qn_grid *grid);
void qn_stand_in_free(qn_stand_in *twin);

#endif
