#include "render/cpu/bins2d.h"

#include "core/arena.h"
#include "render/cpu/shader_job.h"

#include <quoin/jobs.h>

#include <stdatomic.h>

enum {
    WORDS_PER_JOB = 32,
    CULLING_DEPTH = 6, /* Layers over the whole target, from which culling pays. */
};

typedef struct {
    qn_bins2d *bins;
    atomic_llong hiding_area; /* Pixels of the items that hide what is behind them. */
} sorting;

static void sort_some(void *context, int32_t index, int32_t worker) {
    (void)worker;
    sorting *work = context;
    const int32_t first = index * WORDS_PER_JOB;
    const int32_t end = qn_min(first + WORDS_PER_JOB, work->bins->words);
    atomic_fetch_add(&work->hiding_area, QN_WIDE(qn_bins_sort)(work->bins, first, end));
}

static void gather_runs(qn_bins2d *bins) {
    bins->runs.count = 0;
    bins->has_shapes = false;
    qn_arena_reset(&bins->shaders);
    int32_t items = 0;
    for (int32_t i = 0; i < bins->pass->batch_count; i++) {
        const qn_batch *batch = &bins->frame->batches.items[bins->pass->first_batch + i];
        if (batch->count > 0) {
            const qn_texels *texels = batch->texture ? qn_texels_of(batch->texture) : NULL;
            const qn_shader_use *use = batch->shader;
            const qn_shader_job *shader =
                use ? qn_shader_job_prepare(use, &use->code->pixels, NULL, &bins->shaders) : NULL;
            *QN_PUSH(bins->runs) = (qn_run2d){*batch, texels, items, shader};
            items += batch->count;
            bins->has_shapes |= batch->kind == QN_BATCH_BOXES || batch->kind == QN_BATCH_FIGURES;
        }
    }
    QN_RESERVE(bins->items, items);
    bins->items.count = items;
}

void qn_bins2d_build(qn_bins2d *bins) {
    gather_runs(bins);
    bins->columns = (bins->target.width + QN_BIN_SIDE - 1) / QN_BIN_SIDE;
    bins->rows = (bins->target.height + QN_BIN_SIDE - 1) / QN_BIN_SIDE;
    bins->words = (bins->items.count + QN_ITEMS_PER_WORD - 1) / QN_ITEMS_PER_WORD;
    QN_RESERVE(bins->bits, (bins->rows + bins->columns) * bins->words + QN_WIDE_MAX_LANES);

    sorting work = {.bins = bins};
    qn_jobs_run(sort_some, &work, (bins->words + WORDS_PER_JOB - 1) / WORDS_PER_JOB);
    int64_t area = (int64_t)bins->target.width * bins->target.height;
    bins->culls = atomic_load(&work.hiding_area) > CULLING_DEPTH * area;
}
