#include "stage/layer_view.h"

#include "render/canvas/canvas.h"
#include "world/tables.h"

static const float DIM_OPACITY = 0.3F;

void qn_view_layers(qn_canvas *canvas, uint32_t hidden, uint32_t dimmed) {
    canvas->hidden_layers = hidden;
    canvas->dimmed_layers = dimmed;
}

bool qn_layer_begin(const qn_shot *shot, int32_t layer, qn_layer_start *start) {
    const qn_frame *frame = &shot->canvas->frame;
    const bool shows =
        shot->editing || !qn_tables_layer(&qn_sim_game(shot->sim)->tables, layer).hidden;
    *start = (qn_layer_start){layer, frame->quads.count, frame->mosaics.count, frame->boxes.count};
    return shows && !(shot->canvas->hidden_layers & QN_BIT(layer));
}

static void dim(qn_color *color) {
    *color = qn_color_fade(*color, DIM_OPACITY);
}

void qn_layer_end(qn_canvas *canvas, qn_layer_start start) {
    qn_frame *frame = &canvas->frame;
    if (!(canvas->dimmed_layers & QN_BIT(start.layer))) {
        return;
    }
    for (int32_t i = start.quads; i < frame->quads.count; i++) {
        dim(&frame->quads.items[i].tint);
    }
    for (int32_t i = start.mosaics; i < frame->mosaics.count; i++) {
        dim(&frame->mosaics.items[i].tint);
    }
    for (int32_t i = start.boxes; i < frame->boxes.count; i++) {
        dim(&frame->boxes.items[i].color);
        dim(&frame->boxes.items[i].end_color);
    }
}
