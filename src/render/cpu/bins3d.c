#include "render/cpu/bins3d.h"

#include <string.h>

/* The work of a batch is counted in patches. */
enum { WORK_OF_A_DRAW = 8, LEAST_BATCH_WORK = 1024 };

void qn_bins3d_free(qn_bins3d *bins) {
    qn_free(bins->listed.items);
    qn_free(bins->cutouts.items);
    qn_free(bins->changed.items);
    qn_free(bins->draws.items);
    qn_free(bins->sightings.items);
    qn_free(bins->cursors.items);
    qn_free(bins->starts.items);
    qn_free(bins->binned.items);
}

static void list_draw(qn_bins3d *bins, const qn_draw *source, qn_phase phase) {
    qn_mesh *mesh = source->of_cards ? NULL : source->mesh;
    *(phase == QN_PHASE_CUTOUT ? QN_PUSH(bins->cutouts) : QN_PUSH(bins->listed)) =
        (qn_listed_draw){source, mesh, source->index_count / (mesh ? 3 : 6), phase};
    if (mesh && qn_clusters_claim(mesh)) {
        *QN_PUSH(bins->changed) = mesh;
    }
}

/* In the order of their phases. */
static void list_draws(qn_bins3d *bins, const qn_view *view, const qn_sweep_subject *subject) {
    enum { LEAD = 12 };
    bins->listed.count = bins->cutouts.count = bins->changed.count = 0;
    for (int32_t i = 0; i < subject->solid_count; i++) {
        const int32_t later = qn_min(i + LEAD, subject->count - 1);
        __builtin_prefetch(&view->draws[subject->chosen ? subject->chosen[later] : later]);
        const qn_draw *source = &view->draws[subject->chosen ? subject->chosen[i] : i];
        const bool is_cut = view->surfaces[source->surface].kind == QN_SURFACE_CUTOUT;
        list_draw(bins, source, is_cut ? QN_PHASE_CUTOUT : QN_PHASE_OPAQUE);
    }
    for (int32_t i = 0; i < bins->cutouts.count; i++) {
        *QN_PUSH(bins->listed) = bins->cutouts.items[i];
    }
    for (int32_t i = subject->solid_count; i < subject->count; i++) {
        list_draw(bins, &view->draws[i], QN_PHASE_LATE);
    }
}

static void cut_mesh(void *context, int32_t index, int32_t worker) {
    (void)worker;
    const qn_bins3d *bins = context;
    qn_clusters_cut(bins->changed.items[index]);
}

/* Returns the work of all the draws. */
static int64_t bound_sightings(qn_bins3d *bins) {
    int64_t work = 0;
    for (int32_t i = 0; i < bins->listed.count; i++) {
        qn_listed_draw *draw = &bins->listed.items[i];
        if (draw->mesh) {
            const qn_clusters *clusters = draw->mesh->cpu.data;
            draw->most_sightings = qn_min(draw->most_sightings, clusters->patches.count);
        }
        work += WORK_OF_A_DRAW + draw->most_sightings;
    }
    return work;
}

static void make_batches(qn_bins3d *bins) {
    const int64_t share =
        bound_sightings(bins) / (QN_BATCHES_FOR_A_THREAD * qn_jobs_threads()) + LEAST_BATCH_WORK;
    int32_t next = 0;
    int32_t room = 0;
    for (bins->batch_count = 0; next < bins->listed.count; bins->batch_count++) {
        qn_draw_batch *batch = &bins->batches[bins->batch_count];
        *batch = (qn_draw_batch){.first_draw = next, .first_sighting = room};
        for (int64_t work = 0; next < bins->listed.count && work < share; next++) {
            room += bins->listed.items[next].most_sightings;
            work += WORK_OF_A_DRAW + bins->listed.items[next].most_sightings;
        }
        batch->end_draw = next;
    }
    QN_RESERVE(bins->draws, bins->listed.count);
    QN_RESERVE(bins->sightings, room);
}

typedef struct {
    qn_bins3d *bins;
    const qn_pixel_sweep *sweep;
    const qn_mat4 *to_clip;
    int32_t tile_count;
    int32_t cursor_pitch; /* Keeps the batches' cursors a cache line apart. */
} binning;

/* Advances the cursor of each tile that a sighting touches, noting it there if `binned` is set. */
static inline void deal_sightings(const binning *job, int32_t index, int32_t *binned) {
    const qn_draw_batch batch = job->bins->batches[index];
    const qn_sighting *sightings = job->bins->sightings.items;
    const uint32_t columns = (uint32_t)job->sweep->columns;
    const int32_t shift = job->sweep->row_shift;
    int32_t *cursors = job->bins->cursors.items + index * job->cursor_pitch;
    for (int32_t i = batch.first_sighting; i < batch.end_sighting; i++) {
        const uint32_t left = (uint32_t)sightings[i].left / QN_TILE3_WIDTH;
        const uint32_t right = (uint32_t)sightings[i].right / QN_TILE3_WIDTH;
        const uint32_t bottom = (uint32_t)sightings[i].bottom >> shift;
        for (uint32_t y = (uint32_t)sightings[i].top >> shift; y <= bottom; y++) {
            for (uint32_t x = left; x <= right; x++) {
                const int32_t place = cursors[y * columns + x]++;
                if (binned) {
                    binned[place] = i;
                }
            }
        }
    }
}

static void sight_batch(void *context, int32_t index, int32_t worker) {
    (void)worker;
    enum { LEAD = 4 };
    const binning *job = context;
    qn_bins3d *bins = job->bins;
    qn_draw_batch *batch = &bins->batches[index];
    qn_sight_fn *const sight_patches = QN_WIDE(qn_sight_patches);
    qn_sight_fn *const sight_cards = QN_WIDE(qn_sight_cards);
    int32_t next = batch->first_sighting;
    for (int32_t i = batch->first_draw; i < batch->end_draw; i++) {
        const qn_draw *later = bins->listed.items[qn_min(i + LEAD, batch->end_draw - 1)].source;
        __builtin_prefetch(later);
        __builtin_prefetch(later->model.m[3]);
        const qn_listed_draw *draw = &bins->listed.items[i];
        qn_sweep_draw_fill(&bins->draws.items[i], job->sweep, job->to_clip, draw->source,
                           draw->phase);
        next +=
            (draw->mesh ? sight_patches : sight_cards)(job->sweep, i, bins->sightings.items + next);
    }
    batch->end_sighting = next;
    memset(bins->cursors.items + index * job->cursor_pitch, 0,
           (size_t)job->tile_count * sizeof(int32_t));
    deal_sightings(job, index, NULL);
}

static void deal_batch(void *context, int32_t index, int32_t worker) {
    (void)worker;
    const binning *job = context;
    deal_sightings(job, index, job->bins->binned.items);
}

/* Turns the counts into places. A bin takes the batches in turn, which keeps the draws' order. */
static void place_cursors(const binning *job) {
    qn_bins3d *bins = job->bins;
    QN_RESERVE(bins->starts, job->tile_count + 1);
    int32_t total = 0;
    for (int32_t tile = 0; tile < job->tile_count; tile++) {
        bins->starts.items[tile] = total;
        for (int32_t batch = 0; batch < bins->batch_count; batch++) {
            int32_t *cursor = &bins->cursors.items[batch * job->cursor_pitch + tile];
            const int32_t count = *cursor;
            *cursor = total;
            total += count;
        }
    }
    bins->starts.items[job->tile_count] = total;
    QN_RESERVE(bins->binned, total);
}

int32_t qn_bins3d_fill(qn_bins3d *bins, qn_pixel_sweep *sweep, const qn_sweep_subject *subject) {
    list_draws(bins, sweep->view, subject);
    qn_jobs_run(cut_mesh, bins, bins->changed.count);
    make_batches(bins);
    sweep->draws = bins->draws.items;
    sweep->sightings = bins->sightings.items;
    sweep->columns = (sweep->width + QN_TILE3_WIDTH - 1) / QN_TILE3_WIDTH;
    sweep->row_shift = QN_TILE3_SHIFT - (sweep->view->antialiased && !sweep->depths);
    const int32_t tiles = sweep->columns * (((sweep->height - 1) >> sweep->row_shift) + 1);
    binning job = {bins, sweep, subject->to_clip, tiles,
                   tiles + QN_CACHE_LINE / (int32_t)sizeof(int32_t)};
    QN_RESERVE(bins->cursors, QN_BATCHES_FOR_A_THREAD * qn_jobs_threads() * job.cursor_pitch);
    qn_jobs_run(sight_batch, &job, bins->batch_count);
    place_cursors(&job);
    qn_jobs_run(deal_batch, &job, bins->batch_count);
    sweep->bin_starts = bins->starts.items;
    sweep->binned = bins->binned.items;
    return tiles;
}
