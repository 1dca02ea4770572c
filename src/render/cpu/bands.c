#include "render/cpu/bands.h"

#include "render/cpu/wide_set.h"

#include <quoin/maths.h>

#include <stdatomic.h>

typedef struct {
    qn_job *draw_tile;
    void *context;
    int32_t band_count;
    struct {
        _Alignas(QN_CACHE_LINE) atomic_int next;
        int32_t end;
    } bands[QN_MAX_THREADS];
} tile_queue;

static void work_through_bands(void *context, int32_t index, int32_t worker) {
    (void)index;
    tile_queue *queue = context;
    for (int32_t step = 0; step < queue->band_count; step++) {
        const int32_t band = (worker + step) % queue->band_count;
        atomic_int *next = &queue->bands[band].next;
        for (int32_t tile = (*next)++; tile < queue->bands[band].end; tile = (*next)++) {
            queue->draw_tile(queue->context, tile, worker);
        }
    }
}

void qn_bands_run(qn_job *draw_tile, void *context, int32_t tile_count) {
    tile_queue queue = {draw_tile, context, qn_min(qn_jobs_threads(), tile_count)};
    for (int32_t band = 0; band < queue.band_count; band++) {
        atomic_init(&queue.bands[band].next, tile_count * band / queue.band_count);
        queue.bands[band].end = tile_count * (band + 1) / queue.band_count;
    }
    qn_jobs_run(work_through_bands, &queue, queue.band_count);
}
