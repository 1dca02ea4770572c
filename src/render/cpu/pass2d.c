#include "render/cpu/pass2d.h"

#include "render/cpu/bins2d.h"

#include <quoin/jobs.h>

#include <stdatomic.h>

enum { CACHE_LINE = 64 };

/* A worker's own run of tiles. It gets the same one in every frame, so that part of the target
 * stays in its cache; when that is done it helps the others with theirs. */
typedef struct {
    atomic_int next;
    int32_t end;
    char apart[CACHE_LINE];
} share;

struct qn_pass2d {
    qn_bins2d bins;
    QN_ARRAY(qn_showing) scratch; /* Room for every item, for each worker. */
    qn_bin_draw_fn *draw_bin;
    share shares[QN_MAX_THREADS];
    int32_t share_count;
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

static void draw_shares(void *context, int32_t index, int32_t worker) {
    (void)index;
    qn_pass2d *flat = context;
    const qn_bins2d *bins = &flat->bins;
    qn_showing *scratch = flat->scratch.items + (int64_t)worker * bins->items.count;
    for (int32_t i = 0; i < flat->share_count; i++) {
        share *tiles = &flat->shares[(worker + i) % flat->share_count];
        for (int32_t tile; (tile = atomic_fetch_add(&tiles->next, 1)) < tiles->end;) {
            flat->draw_bin(bins, tile % bins->columns, tile / bins->columns, scratch);
        }
    }
}

static void deal_tiles(qn_pass2d *flat) {
    int32_t tiles = flat->bins.columns * flat->bins.rows;
    flat->share_count = qn_min(qn_jobs_threads(), tiles);
    for (int32_t i = 0; i < flat->share_count; i++) {
        atomic_store(&flat->shares[i].next, tiles * i / flat->share_count);
        flat->shares[i].end = tiles * (i + 1) / flat->share_count;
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
    deal_tiles(flat);
    qn_jobs_run(draw_shares, flat, flat->share_count);
    stats->setup_2d_ms += (sorted - start) * 1000;
    stats->draw_2d_ms += (qn_clock_seconds() - sorted) * 1000;
}
