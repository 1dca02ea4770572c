#include "render/cpu/pass2d.h"

#include "core/arena.h"
#include "render/cpu/bands.h"
#include "render/cpu/bins2d.h"

struct qn_pass2d {
    qn_bins2d bins;
    QN_ARRAY(qn_showing) scratch; /* Room for every item, for each worker. */
    qn_marks *marks;              /* For each worker. */
    int32_t mark_count;
};

qn_pass2d *qn_pass2d_create(void) {
    return QN_NEW(qn_pass2d);
}

void qn_pass2d_destroy(qn_pass2d *flat) {
    qn_free(flat->bins.runs.items);
    qn_free(flat->bins.items.items);
    qn_free(flat->bins.bits.items);
    qn_arena_free(&flat->bins.shaders);
    qn_free(flat->scratch.items);
    qn_free(flat->marks);
    qn_free(flat);
}

static void draw_tile(void *context, int32_t tile, int32_t worker) {
    const qn_pass2d *flat = context;
    const qn_bins2d *bins = &flat->bins;
    qn_showing *scratch = flat->scratch.items + (int64_t)worker * bins->items.count;
    QN_WIDE(qn_bin_draw)
    (bins, tile % bins->columns, tile / bins->columns, scratch, &flat->marks[worker]);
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
    if (flat->mark_count < qn_jobs_threads()) {
        qn_free(flat->marks);
        flat->mark_count = qn_jobs_threads();
        flat->marks = QN_NEW_ARRAY(qn_marks, flat->mark_count);
    }
    qn_bands_run(draw_tile, flat, bins->columns * bins->rows);
    stats->setup_2d_ms += (sorted - start) * 1000;
    stats->draw_2d_ms += (qn_clock_seconds() - sorted) * 1000;
}
