#include "render/cpu/shader_job.h"

#include "core/arena.h"

#ifdef __SSE__
#include <xmmintrin.h>
#endif

static qn_sampled sampled_pixels(qn_pixels picture, bool nearest) {
    const int32_t room = picture.stride * (picture.height - 1) + picture.width;
    return (qn_sampled){picture.pixels, picture.width, picture.height,
                        picture.stride, room,          nearest};
}

static qn_sampled sampled_map(qn_map *map, bool nearest) {
    const qn_texel_table *table = qn_texel_table_of(map);
    const int32_t stride = table->width + 2;
    const int32_t border = stride + 1;
    return (qn_sampled){table->texels.items + border,    table->width, table->height, stride,
                        table->texels.capacity - border, nearest,      table};
}

static qn_sampled sampled_for(const qn_shader_input *input, const qn_effect_inputs *inputs) {
    static uint32_t black[] = {0xff000000};
    const bool nearest = qn_shader_input_filter(input) == QN_FILTER_NEAREST;
    switch (input->reads) {
    case QN_READS_PICTURE:
        return sampled_pixels(inputs->picture, false);
    case QN_READS_DEPTH:
        return sampled_pixels(inputs->depth, true);
    case QN_READS_TEXELS:
        return sampled_pixels(qn_texels_of(input->texture)->picture, nearest);
    case QN_READS_MAP:
        return sampled_map(qn_shader_input_map(input), nearest);
    default:
        return sampled_pixels((qn_pixels){black, 1, 1, 1}, true);
    }
}

const qn_shader_job *qn_shader_job_prepare(const qn_shader_use *use, const qn_shader_stage *stage,
                                           const qn_effect_inputs *inputs, qn_arena *arena) {
    const int32_t count = use->code->texture_count;
    qn_sampled *pictures = qn_arena_alloc(arena, (size_t)count * sizeof *pictures);
    for (int32_t i = 0; i < count; i++) {
        pictures[i] = sampled_for(&use->inputs[i], inputs);
    }
    const size_t words = (size_t)stage->hoisted_words + QN_WIDE_MAX_LANES;
    qn_shader_job *job = qn_arena_alloc(arena, sizeof *job);
    *job = (qn_shader_job){use->shader, stage, stage->kernels[qn_wide_current()],
                           QN_WIDE(qn_samplers_for)(pictures, count, arena),
                           qn_arena_alloc(arena, words * sizeof *job->hoisted)};
    job->kernel->prepare(use->words, job->samplers, job->hoisted);
    return job;
}

/* Like a GPU, a shader takes the tiniest floats for zero. Some processors crawl over them. */
static int32_t run_without_subnormals(const qn_shader_job *job, void *records, int32_t rows,
                                      int32_t count) {
#ifdef __SSE__
    const unsigned int flush_both_ways = 0x8040;
    const unsigned int before = _mm_getcsr();
    _mm_setcsr(before | flush_both_ways);
#endif
    const int32_t line = job->kernel->run(job->hoisted, job->samplers, records, rows, count);
#ifdef __SSE__
    _mm_setcsr(before);
#endif
    return line;
}

void qn_shader_job_run(const qn_shader_job *job, void *records, int32_t rows, int32_t count) {
    if (job->shader->endless_line == 0) {
        const int32_t line = run_without_subnormals(job, records, rows, count);
        if (line != 0) {
            job->shader->endless_line = line;
        }
    }
}
