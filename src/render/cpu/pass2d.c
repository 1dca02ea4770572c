#include "render/cpu/pass2d.h"

#include "render/cpu/bins2d.h"

#include <quoin/jobs.h>

/* Tiles side by side make one job, so that a thread writes long runs of each row. */
enum { TILES_PER_JOB = 5 };

struct qn_pass2d {
    qn_bins2d bins;
    QN_ARRAY(qn_showing) scratch; /* Room for every item, for each worker. */
    qn_bin_draw_fn *draw_bin;
    int32_t jobs_per_row;
};

qn_pass2d *qn_pass2d_create(void) {
    return QN_NEW(qn_pass2d);
}

void qn_pass2d_destroy(qn_pass2d *flat) {
    qn_free(flat->bins.runs.items);
    qn_free(flat->bins.items.items);
    qn_free(flat->bins.bits.items);
    qn_free(flat->scratch.items);
    qn_free(flat);
}

static void draw_some(void *context, int32_t index, int32_t worker) {
    const qn_pass2d *flat = context;
    const qn_bins2d *bins = &flat->bins;
    qn_showing *scratch = flat->scratch.items + (int64_t)worker * bins->items.count;
    int32_t first = index % flat->jobs_per_row * TILES_PER_JOB;
    for (int32_t column = first; column < qn_min(first + TILES_PER_JOB, bins->columns); column++) {
        flat->draw_bin(bins, column, index / flat->jobs_per_row, scratch);
    }
}

void qn_pass2d_draw(qn_pass2d *flat, const qn_frame *frame, const qn_pass *pass, qn_pixels target,
                    qn_render_stats *stats) {
    double start = qn_clock_seconds();
    qn_bins2d *bins = &flat->bins;
    bins->frame = frame;
    bins->pass = pass;
    bins->target = target;
    qn_bins2d_build(bins);
    double sorted = qn_clock_seconds();

    QN_RESERVE(flat->scratch, bins->items.count * qn_jobs_threads() + 1);
    flat->draw_bin = &QN_WIDE(qn_bin_draw);
    flat->jobs_per_row = (bins->columns + TILES_PER_JOB - 1) / TILES_PER_JOB;
    qn_jobs_run(draw_some, flat, flat->jobs_per_row * bins->rows);
    stats->setup_2d_ms += (sorted - start) * 1000;
    stats->draw_2d_ms += (qn_clock_seconds() - sorted) * 1000;
}
