#include "render/canvas/rearrange.h"

#include "render/canvas/canvas.h"

int32_t qn_canvas_keep_place(qn_canvas *canvas) {
    qn_canvas_open_batch(canvas, QN_BATCH_BOXES, NULL, QN_BLEND_ALPHA);
    canvas->batch = NULL;
    return canvas->frame.batches.count - 1;
}

static void move_point(qn_vec2 *point, qn_vec2 shift) {
    *point = qn_v2_add(*point, shift);
}

static void move_figure(qn_frame *frame, qn_figure2d *figure, qn_vec2 shift) {
    figure->bounds.x += shift.x;
    figure->bounds.y += shift.y;
    for (int32_t i = 0; i < figure->point_count; i++) {
        move_point(&frame->points.items[figure->first_point + i], shift);
    }
}

static void move_batch(qn_frame *frame, qn_batch *batch, qn_vec2 shift, qn_bounds clip) {
    int32_t x = (int32_t)shift.x;
    int32_t y = (int32_t)shift.y;
    qn_bounds old = batch->clip;
    batch->clip =
        qn_bounds_intersect((qn_bounds){old.x0 + x, old.y0 + y, old.x1 + x, old.y1 + y}, clip);
    if (qn_bounds_empty(batch->clip)) {
        *batch = (qn_batch){.kind = QN_BATCH_BOXES};
    }
    for (int32_t i = batch->first; i < batch->first + batch->count; i++) {
        if (batch->kind == QN_BATCH_QUADS) {
            move_point(&frame->quads.items[i].corner, shift);
        } else if (batch->kind == QN_BATCH_MOSAICS) {
            move_point(&frame->mosaics.items[i].corner, shift);
        } else if (batch->kind == QN_BATCH_BOXES) {
            move_point(&frame->boxes.items[i].centre, shift);
        } else if (batch->kind == QN_BATCH_FIGURES) {
            move_figure(frame, &frame->figures.items[i], shift);
        } else {
            for (int32_t corner = 0; corner < 3; corner++) {
                move_point(&frame->triangles.items[i].corners[corner], shift);
            }
        }
    }
}

void qn_canvas_move_since(qn_canvas *canvas, int32_t place, qn_vec2 shift, qn_rect rect) {
    qn_frame *frame = &canvas->frame;
    float scale = qn_canvas_scale(canvas);
    qn_vec2 pixels = {qn_snap(shift.x * scale), qn_snap(shift.y * scale)};
    qn_bounds clip = qn_canvas_bounds_of(canvas, rect);
    for (int32_t i = 0; i < frame->passes.count; i++) {
        const qn_pass *pass = &frame->passes.items[i];
        int32_t end =
            pass->target == canvas->output->target ? pass->first_batch + pass->batch_count : 0;
        for (int32_t batch = qn_max(pass->first_batch, place + 1); batch < end; batch++) {
            move_batch(frame, &frame->batches.items[batch], pixels, clip);
        }
    }
    canvas->batch = NULL;
}

void qn_canvas_fill_place(qn_canvas *canvas, int32_t place) {
    if (canvas->batch != NULL) {
        canvas->frame.batches.items[place] = *canvas->batch;
        canvas->batch->count = 0;
        canvas->batch = NULL;
    }
}
