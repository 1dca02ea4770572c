/* A texture may be given a smaller picture after it was drawn and before the frame is rendered.
 * Renderers trust every source rectangle, so those that no longer fit are taken out here. */
#include "render/canvas/canvas.h"

static bool fits(const qn_texture *texture, int32_t right, int32_t bottom) {
    return right <= texture->image.width && bottom <= texture->image.height;
}

static void drop_quads(qn_frame *frame, qn_batch *batch) {
    qn_quad *quads = frame->quads.items + batch->first;
    int32_t kept = 0;
    for (int32_t i = 0; i < batch->count; i++) {
        if (fits(batch->texture, quads[i].u + quads[i].width, quads[i].v + quads[i].height)) {
            quads[kept++] = quads[i];
        }
    }
    batch->count = kept;
}

static void drop_cells(qn_frame *frame, const qn_texture *texture, qn_mosaic *mosaic) {
    qn_mosaic_cell *cells = frame->cells.items + mosaic->first_cell;
    for (int32_t i = 0; i < mosaic->columns * mosaic->rows; i++) {
        if (cells[i].u != QN_EMPTY_CELL &&
            !fits(texture, cells[i].u + mosaic->cell_width, cells[i].v + mosaic->cell_height)) {
            cells[i].u = QN_EMPTY_CELL;
            mosaic->filled--;
        }
    }
}

void qn_canvas_drop_lost(qn_canvas *canvas) {
    qn_frame *frame = &canvas->frame;
    for (int32_t i = 0; i < frame->batches.count; i++) {
        qn_batch *batch = &frame->batches.items[i];
        if (batch->count == 0 || !batch->texture ||
            batch->texture->size_stamp < canvas->frame_stamp) {
            continue;
        }
        if (batch->kind == QN_BATCH_QUADS) {
            drop_quads(frame, batch);
            continue;
        }
        for (int32_t k = batch->first; k < batch->first + batch->count; k++) {
            drop_cells(frame, batch->texture, &frame->mosaics.items[k]);
        }
    }
}
