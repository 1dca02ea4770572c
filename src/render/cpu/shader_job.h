/* A shader made ready for the CPU renderer's threads to run. */
#ifndef QUOIN_RENDER_CPU_SHADER_JOB_H
#define QUOIN_RENDER_CPU_SHADER_JOB_H

#include "core/arena.h"
#include "render/cpu/pixels.h"
#include "render/cpu/texel_table.h"
#include "render/shader/shader.h"

/* Where a sampler's texels are. */
typedef struct qn_sampled {
    /* The top left texel. In a table a border surrounds the picture, which repeats; else its edge
     * goes on. */
    const uint32_t *texels;
    int32_t width, height, stride;
    int32_t room; /* Words that may be read from `texels` on. */
    bool nearest;
    const qn_texel_table *table; /* Or NULL. */
} qn_sampled;

/* What an effect is applied to. The picture may end with its last pixel. */
typedef struct {
    qn_pixels picture, depth;
} qn_effect_inputs;

typedef struct qn_shader_job {
    qn_shader *shader;
    const qn_shader_stage *stage;
    const qn_shader_kernel *kernel;
    const struct qn_sampler *samplers;
    uint32_t *hoisted;
} qn_shader_job;

/* `inputs` is NULL but for an effect. The job lies in `arena`. */
const qn_shader_job *qn_shader_job_prepare(const qn_shader_use *use, const qn_shader_stage *stage,
                                           const qn_effect_inputs *inputs, qn_arena *arena);
/* As qn_shader_kernel's `run`. Once a loop has run away, the records stay as they are. */
void qn_shader_job_run(const qn_shader_job *job, void *records, int32_t rows, int32_t count);

typedef const struct qn_sampler *qn_samplers_fn(const qn_sampled *pictures, int32_t count,
                                                qn_arena *arena);
QN_WIDE_DECLARE(qn_samplers_fn, qn_samplers_for);

enum { QN_EFFECT_ROWS = 8 };

/* Draws QN_EFFECT_ROWS rows of an effect, from `top` down. */
typedef void qn_effect_fn(const qn_shader_job *job, qn_pixels target, int32_t top, bool discards);
QN_WIDE_DECLARE(qn_effect_fn, qn_effect_draw_rows);

#endif
