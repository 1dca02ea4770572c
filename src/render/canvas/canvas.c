/* A canvas's life, and how drawing is gathered into passes and batches. */
#include "render/canvas/canvas.h"

#include "core/arena.h"
#include "core/misuse.h"
#include "render/canvas/frames.h"
#include "render/canvas/shading.h"
#include "render/glyphs/glyphs.h"

#include <string.h>

static const qn_color black = {0, 0, 0, 255};

qn_texture *qn_canvas_create_screen(void) {
    qn_texture *texture = qn_texture_create_target(1, 1, QN_FILTER_NEAREST);
    texture->is_screen = true;
    return texture;
}

qn_canvas *qn_canvas_create(void) {
    qn_canvas *canvas = QN_NEW(qn_canvas);
    canvas->whole_small = qn_canvas_create_screen();
    canvas->glyphs = qn_glyph_cache_create();
    qn_canvas_begin(canvas, 1, 1);
    return canvas;
}

void qn_canvas_destroy(qn_canvas *canvas) {
    if (canvas == NULL) {
        return;
    }
    if (canvas->extension.destroy != NULL) {
        canvas->extension.destroy(canvas->extension.data);
    }
    qn_frame *frame = &canvas->frame;
    qn_free(frame->passes.items);
    qn_free(frame->batches.items);
    qn_free(frame->quads.items);
    qn_free(frame->mosaics.items);
    qn_free(frame->cells.items);
    qn_free(frame->boxes.items);
    qn_free(frame->figures.items);
    qn_free(frame->points.items);
    qn_free(frame->triangles.items);
    qn_arena_free(&frame->arena);
    qn_attachment_release(&canvas->effects);
    qn_glyph_cache_destroy(canvas->glyphs);
    qn_texture_destroy(canvas->whole_small);
    for (int32_t i = 0; i < QN_MAX_PANES; i++) {
        qn_texture_destroy(canvas->panes[i].picture);
        qn_texture_destroy(canvas->panes[i].small);
    }
    qn_free(canvas);
}

static void begin_output(qn_canvas *canvas, qn_output start) {
    *canvas->output = start;
    qn_canvas_set_resolution(canvas, start.width, start.height, QN_FIT_SMOOTH);
}

void qn_canvas_begin(qn_canvas *canvas, int32_t width, int32_t height) {
    qn_frame *frame = &canvas->frame;
    frame->width = qn_clamp(width, 1, QN_MAX_SIDE);
    frame->height = qn_clamp(height, 1, QN_MAX_SIDE);
    frame->passes.count = 0;
    frame->batches.count = 0;
    frame->quads.count = 0;
    frame->mosaics.count = 0;
    frame->cells.count = 0;
    frame->boxes.count = 0;
    frame->figures.count = 0;
    frame->points.count = 0;
    frame->triangles.count = 0;
    qn_arena_reset(&frame->arena);
    qn_glyph_cache_trim(canvas->glyphs);
    if (canvas->extension.reset != NULL) {
        canvas->extension.reset(canvas->extension.data);
    }

    canvas->frame_stamp = qn_next_stamp();
    canvas->output = canvas->screen = canvas->outputs;
    canvas->small = canvas->whole_small;
    canvas->refused_targets = 0;
    canvas->small_in_use = false;
    canvas->overridden = NULL;
    canvas->shader = NULL;
    canvas->world = (qn_mapping){.scale = 1};
    begin_output(canvas,
                 (qn_output){.width = frame->width, .height = frame->height, .clear_color = black});
}

void qn_canvas_begin_clear(qn_canvas *canvas, int32_t width, int32_t height) {
    qn_canvas_begin(canvas, width, height);
    canvas->output->clear_color = (qn_color){0};
}

static qn_pass *add_pass(qn_canvas *canvas, qn_pass pass) {
    pass.first_batch = canvas->frame.batches.count;
    canvas->batch = NULL;
    qn_pass *added = QN_PUSH(canvas->frame.passes);
    *added = pass;
    return added;
}

/* The last pass, if it is a 2D one into `target`. */
static qn_pass *open_pass_into(qn_frame *frame, const qn_texture *target) {
    if (frame->passes.count == 0) {
        return NULL;
    }
    qn_pass *last = &frame->passes.items[frame->passes.count - 1];
    return last->view == NULL && last->effect == NULL && last->target == target ? last : NULL;
}

static qn_pass *add_output_pass(qn_canvas *canvas) {
    qn_output *output = canvas->output;
    qn_pass pass = {.target = output->target,
                    .width = output->width,
                    .height = output->height,
                    .clears = !output->touched,
                    .clear_color = output->clear_color};
    output->touched = true;
    return add_pass(canvas, pass);
}

static qn_pass *output_pass(qn_canvas *canvas) {
    qn_pass *pass = open_pass_into(&canvas->frame, canvas->output->target);
    return pass != NULL && canvas->output->touched ? pass : add_output_pass(canvas);
}

static qn_pass *small_pass(qn_canvas *canvas) {
    qn_pass *open = open_pass_into(&canvas->frame, canvas->small);
    if (open != NULL) {
        return open;
    }
    qn_vec2 size = canvas->output->screen_size;
    qn_pass pass = {.target = canvas->small,
                    .width = (int32_t)size.x,
                    .height = (int32_t)size.y,
                    .clears = !canvas->small_in_use,
                    .clear_color = black};
    qn_texture_resize(canvas->small, pass.width, pass.height);
    canvas->small_in_use = true;
    return add_pass(canvas, pass);
}

static qn_batch *add_batch(qn_frame *frame, qn_pass *pass, qn_batch batch) {
    const int32_t counts[] = {[QN_BATCH_QUADS] = frame->quads.count,
                              [QN_BATCH_MOSAICS] = frame->mosaics.count,
                              [QN_BATCH_BOXES] = frame->boxes.count,
                              [QN_BATCH_FIGURES] = frame->figures.count,
                              [QN_BATCH_TRIANGLES] = frame->triangles.count};
    batch.first = counts[batch.kind];
    pass->batch_count++;
    qn_batch *added = QN_PUSH(frame->batches);
    *added = batch;
    return added;
}

/* Draws the whole of a target over `area` of the output, whatever the pen. */
static void stretch_over(qn_canvas *canvas, qn_texture *picture, qn_rect area, qn_blend blend) {
    const qn_output *output = canvas->output;
    qn_batch batch = {.kind = QN_BATCH_QUADS,
                      .blend = blend,
                      .texture = picture,
                      .clip = {0, 0, output->width, output->height},
                      .count = 1};
    add_batch(&canvas->frame, output_pass(canvas), batch);
    *QN_PUSH(canvas->frame.quads) = (qn_quad){.corner = {area.x, area.y},
                                              .across = {area.w, 0},
                                              .down = {0, area.h},
                                              .width = (uint16_t)picture->image.width,
                                              .height = (uint16_t)picture->image.height,
                                              .tint = qn_rgb(0xffffff)};
}

/* Enlarges what has been drawn small, if anything, onto the screen. */
static void enlarge_small(qn_canvas *canvas) {
    const qn_output *output = canvas->output;
    if (!canvas->small_in_use || output != canvas->screen) {
        return;
    }
    canvas->small_in_use = false;
    const qn_vec2 corner = output->screen.offset;
    const qn_vec2 size = qn_v2_scale(output->screen_size, output->screen.scale);
    stretch_over(canvas, canvas->small, (qn_rect){corner.x, corner.y, size.x, size.y},
                 QN_BLEND_ALPHA);
}

void qn_canvas_cover(qn_canvas *canvas, qn_texture *picture, qn_blend blend) {
    if (canvas->refused_targets == 0) {
        enlarge_small(canvas);
        const qn_rect all = {0, 0, (float)canvas->output->width, (float)canvas->output->height};
        stretch_over(canvas, picture, all, blend);
        qn_canvas_update_pen(canvas);
    }
}

void qn_canvas_leave_small(qn_canvas *canvas) {
    if (canvas->small_in_use || canvas->pen.small) {
        enlarge_small(canvas);
        output_pass(canvas);
        qn_canvas_update_pen(canvas);
    }
}

void qn_canvas_open_batch(qn_canvas *canvas, qn_batch_kind kind, qn_texture *texture,
                          qn_blend blend) {
    if (!canvas->pen.small) {
        enlarge_small(canvas);
    }
    qn_pass *pass = canvas->pen.small ? small_pass(canvas) : output_pass(canvas);
    qn_batch batch = {.kind = kind, .blend = blend, .texture = texture, .clip = canvas->pen.clip};
    if (canvas->shader != NULL && kind == QN_BATCH_QUADS) {
        batch.shader = qn_canvas_shader_for_batch(canvas, texture);
    }
    canvas->batch = add_batch(&canvas->frame, pass, batch);
}

qn_bounds qn_canvas_add_view(qn_canvas *canvas, const struct qn_view *view, qn_rect area,
                             bool opaque) {
    qn_bounds all = {0, 0, canvas->output->width, canvas->output->height};
    qn_bounds viewport = area.w > 0 && area.h > 0 ? qn_canvas_bounds_of(canvas, area) : all;
    if (qn_bounds_empty(viewport) || canvas->refused_targets > 0) {
        return (qn_bounds){0};
    }
    enlarge_small(canvas);
    qn_pass *pass = add_output_pass(canvas);
    pass->view = view;
    pass->viewport = viewport;
    if (opaque && memcmp(&viewport, &all, sizeof all) == 0) {
        pass->clears = false;
    }
    qn_canvas_update_pen(canvas);
    return viewport;
}

void qn_canvas_push_target(qn_canvas *canvas, qn_texture *target, qn_color clear) {
    const bool accepted =
        canvas->refused_targets == 0 && QN_EXPECT_GIVEN(target) &&
        QN_EXPECT(target->is_target, "the texture was not made by qn_texture_create_target") &&
        QN_EXPECT(canvas->output != canvas->screen + QN_MAX_TARGETS,
                  "targets are nested past the limit of %d", QN_MAX_TARGETS);
    if (!accepted) {
        canvas->refused_targets++;
        qn_canvas_update_pen(canvas);
        return;
    }
    canvas->output++;
    begin_output(canvas, (qn_output){.target = target,
                                     .width = target->image.width,
                                     .height = target->image.height,
                                     .clear_color = clear});
}

/* An output on which nothing was drawn still has to be cleared. */
static void finish_output(qn_canvas *canvas) {
    enlarge_small(canvas);
    if (!canvas->output->touched) {
        add_output_pass(canvas);
    }
}

void qn_canvas_add_effect(qn_canvas *canvas, qn_pass pass, bool needs_picture) {
    if (!needs_picture && !canvas->small_in_use && pass.target == pass.source) {
        canvas->output->touched = true;
    }
    finish_output(canvas);
    add_pass(canvas, pass);
    qn_canvas_update_pen(canvas);
}

void qn_canvas_pop_target(qn_canvas *canvas) {
    if (canvas->refused_targets > 0) {
        canvas->refused_targets--;
    } else if (QN_EXPECT(canvas->output != canvas->screen, "no target has been pushed")) {
        finish_output(canvas);
        canvas->output--;
    }
    qn_canvas_update_pen(canvas);
}

void qn_canvas_finish_screen(qn_canvas *canvas) {
    if (canvas->output != canvas->screen || canvas->refused_targets > 0) {
        qn_misuse("qn_canvas_push_target", "the frame ended without qn_canvas_pop_target");
    }
    if (canvas->output->clip_depth > 0) {
        qn_misuse("qn_canvas_push_clip", "the frame ended without qn_canvas_pop_clip");
    }
    while (canvas->output != canvas->screen || canvas->refused_targets > 0) {
        qn_canvas_pop_target(canvas);
    }
    finish_output(canvas);
}

const qn_frame *qn_canvas_frame(qn_canvas *canvas) {
    qn_canvas_finish_screen(canvas);
    qn_canvas_update_pen(canvas);
    qn_canvas_drop_lost(canvas);
    qn_canvas_grow_shaded(canvas);
    if (canvas->extension.finish != NULL) {
        canvas->extension.finish(canvas->extension.data);
    }
    return &canvas->frame;
}

qn_canvas_extension *qn_canvas_3d(qn_canvas *canvas) {
    return &canvas->extension;
}
