/* What the default drawing of a 2D game's cells, entities and veils shares. */
#ifndef QUOIN_STAGE_DRAW_CELLS_H
#define QUOIN_STAGE_DRAW_CELLS_H

#include "stage/map_art.h"

static inline const qn_tables *qn_shot_tables(const qn_shot *shot) {
    return &qn_sim_game(shot->sim)->tables;
}

/* Takes in every cell that is in view, on the grid or off it. */
qn_region qn_shot_visible_cells(const qn_shot *shot);

/* Where layers are drawn in relation to the entities. */
typedef enum { QN_LAYERS_BELOW, QN_LAYERS_AMONG, QN_LAYERS_ABOVE } qn_layer_place;

void qn_draw_layers(const qn_shot *shot, qn_layer_place wanted, qn_band band);

#endif
