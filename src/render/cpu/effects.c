#include "render/cpu/effects.h"

#include "core/arena.h"
#include "render/cpu/bands.h"
#include "render/cpu/shader_job.h"

#include <string.h>

qn_pixels qn_pixels_in(qn_pixel_memory *memory, int32_t width, int32_t height) {
    const int32_t stride = qn_pixels_stride(width);
    QN_RESERVE(*memory, qn_pixels_room(stride, height));
    return (qn_pixels){qn_pixels_align(memory->items), width, height, stride};
}

static bool moves_screen(const qn_pass *pass) {
    return pass->effect && !pass->target && qn_shader_use_reads(pass->effect, QN_READS_PICTURE);
}

static void choose_screen(qn_effects *effects) {
    const qn_pixels real = effects->real_screen;
    effects->screen = effects->to_come == 0 ? real
                                            : qn_pixels_in(&effects->spares[effects->to_come % 2],
                                                           real.width, real.height);
}

void qn_effects_begin_frame(qn_effects *effects, const qn_frame *frame, qn_pixels screen) {
    effects->real_screen = screen;
    effects->to_come = 0;
    for (int32_t i = 0; i < frame->passes.count; i++) {
        effects->to_come += moves_screen(&frame->passes.items[i]);
    }
    choose_screen(effects);
}

qn_pixels qn_effects_picture(const qn_effects *effects, qn_texture *target) {
    return target ? qn_texels_of(target)->picture : effects->screen;
}

qn_pixels qn_effects_depth_for(qn_effects *effects, const qn_pass *pass) {
    if (!pass->keeps_depth) {
        return (qn_pixels){0};
    }
    effects->depth = qn_pixels_in(&effects->depths, pass->width, pass->height);
    return effects->depth;
}

static void copy_pixels(qn_pixels to, qn_pixels from) {
    for (ptrdiff_t y = 0; y < from.height; y++) {
        memcpy(to.pixels + y * to.stride, from.pixels + y * from.stride,
               (size_t)from.width * sizeof *from.pixels);
    }
}

/* Returns the picture to read. */
static qn_pixels part_from_source(qn_effects *effects, const qn_pass *pass) {
    const qn_pixels source = qn_effects_picture(effects, pass->source);
    if (moves_screen(pass)) {
        effects->to_come--;
        choose_screen(effects);
        if (pass->effect->code->discards) {
            copy_pixels(effects->screen, source);
        }
    } else if (qn_shader_use_reads(pass->effect, QN_READS_PICTURE) &&
               pass->source == pass->target) {
        const qn_pixels copy = qn_pixels_in(&effects->copy, source.width, source.height);
        copy_pixels(copy, source);
        return copy;
    }
    return source;
}

typedef struct {
    const qn_shader_job *job;
    qn_pixels target;
    bool discards;
} band_job;

static void draw_band(void *context, int32_t band, int32_t worker) {
    (void)worker;
    const band_job *work = context;
    QN_WIDE(qn_effect_draw_rows)(work->job, work->target, band * QN_EFFECT_ROWS, work->discards);
}

void qn_effects_draw(qn_effects *effects, const qn_pass *pass, qn_render_stats *stats) {
    const double start = qn_clock_seconds();
    const qn_shader_use *use = pass->effect;
    const qn_effect_inputs inputs = {part_from_source(effects, pass), effects->depth};
    qn_arena_reset(&effects->jobs);
    band_job work = {qn_shader_job_prepare(use, &use->code->pixels, &inputs, &effects->jobs),
                     qn_effects_picture(effects, pass->target), use->code->discards};
    qn_bands_run(draw_band, &work, (pass->height + QN_EFFECT_ROWS - 1) / QN_EFFECT_ROWS);
    stats->draw_2d_ms += (qn_clock_seconds() - start) * 1000;
}

void qn_effects_free(qn_effects *effects) {
    qn_free(effects->spares[0].items);
    qn_free(effects->spares[1].items);
    qn_free(effects->copy.items);
    qn_free(effects->depths.items);
    qn_arena_free(&effects->jobs);
}
