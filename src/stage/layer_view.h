/* Lets the editor hide and dim a level's layers while a game draws them. */
#ifndef QUOIN_STAGE_LAYER_VIEW_H
#define QUOIN_STAGE_LAYER_VIEW_H

#include <quoin/canvas.h>
#include <quoin/game.h>

/* Each has a bit for each layer. They hold until the next call. */
void qn_view_layers(qn_canvas *canvas, uint32_t hidden, uint32_t dimmed);

/* How much had been drawn when a layer began. */
typedef struct {
    int32_t layer, quads, mosaics, boxes;
} qn_layer_start;

/* Returns false if the game or the editor hides the layer. Otherwise draw it, and then end it. */
bool qn_layer_begin(const qn_shot *shot, int32_t layer, qn_layer_start *start);
void qn_layer_end(qn_canvas *canvas, qn_layer_start start);

#endif
