#include "render/cpu/bins2d.h"

#include <quoin/jobs.h>

#include <stdatomic.h>
#include <string.h>

enum {
    WORDS_PER_JOB = 32,
    MOST_LINES = 2 * (QN_MAX_SIDE / QN_BIN_SIDE + 1),
    CULLING_DEPTH = 6, /* Layers of sprites over the whole target, from which culling pays. */
};

typedef struct {
    qn_bins2d *bins;
    atomic_llong hiding_area; /* Pixels of the items that hide by a mask. */
} sorting;

static int32_t run_holding(const qn_bins2d *bins, int32_t item) {
    int32_t low = 0;
    int32_t high = bins->runs.count - 1;
    while (low < high) {
        int32_t middle = (low + high + 1) / 2;
        if (bins->runs.items[middle].first_item <= item) {
            low = middle;
        } else {
            high = middle - 1;
        }
    }
    return low;
}

/* Sets one word of every row and column, and returns the area of its items that hide by a mask.
 * An item toggles its bit on the line where it starts and on the one after it ends. */
static int64_t set_word(const qn_bins2d *bins, int32_t word) {
    uint64_t toggles[MOST_LINES];
    int32_t rows = bins->rows;
    int32_t lines = rows + bins->columns;
    memset(toggles, 0, (size_t)(lines + 1) * sizeof toggles[0]);
    const qn_item *item = &bins->items.items[word * QN_ITEMS_PER_WORD];
    int32_t count = qn_min(QN_ITEMS_PER_WORD, bins->items.count - word * QN_ITEMS_PER_WORD);
    int64_t area = 0;
    for (int32_t i = 0; i < count; i++, item++) {
        int32_t size = (item->x1 - item->x0) * (item->y1 - item->y0);
        uint64_t bit = (uint64_t)(size > 0) << i;
        toggles[(uint32_t)item->y0 / QN_BIN_SIDE] ^= bit;
        toggles[(uint32_t)(item->y1 + QN_BIN_SIDE - 1) / QN_BIN_SIDE] ^= bit;
        toggles[rows + (uint16_t)item->x0 / QN_BIN_SIDE] ^= bit;
        toggles[rows + (uint16_t)(item->x1 + QN_BIN_SIDE - 1) / QN_BIN_SIDE] ^= bit;
        area += item->hiding == QN_HIDES_BY_MASK ? size : 0;
    }
    uint64_t bits = 0;
    uint64_t *column = bins->bits.items + word;
    for (int32_t line = 0, words = bins->words; line < lines; line++) {
        bits ^= toggles[line];
        column[(int64_t)line * words] = bits;
    }
    return area;
}

static void sort_some(void *context, int32_t index, int32_t worker) {
    (void)worker;
    sorting *work = context;
    const qn_bins2d *bins = work->bins;
    int32_t first_word = index * WORDS_PER_JOB;
    int32_t end_word = qn_min(first_word + WORDS_PER_JOB, bins->words);
    int32_t item = first_word * QN_ITEMS_PER_WORD;
    int32_t end = qn_min(end_word * QN_ITEMS_PER_WORD, bins->items.count);
    for (int32_t run = run_holding(bins, item); item < end; run++) {
        const qn_run2d *holder = &bins->runs.items[run];
        int32_t stop = qn_min(end, holder->first_item + holder->batch.count);
        qn_bins2d_classify(bins, run, item, stop);
        item = stop;
    }
    int64_t area = 0;
    for (int32_t word = first_word; word < end_word; word++) {
        area += set_word(bins, word);
    }
    atomic_fetch_add(&work->hiding_area, area);
}

static void gather_runs(qn_bins2d *bins) {
    bins->runs.count = 0;
    int32_t items = 0;
    for (int32_t i = 0; i < bins->pass->batch_count; i++) {
        const qn_batch *batch = &bins->frame->batches.items[bins->pass->first_batch + i];
        if (batch->count > 0) {
            const qn_texels *texels = batch->texture ? qn_texels_of(batch->texture) : NULL;
            *QN_PUSH(bins->runs) = (qn_run2d){*batch, texels, items};
            items += batch->count;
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
    QN_RESERVE(bins->bits, (bins->rows + bins->columns) * bins->words + 1);

    sorting work = {.bins = bins};
    qn_jobs_run(sort_some, &work, (bins->words + WORDS_PER_JOB - 1) / WORDS_PER_JOB);
    int64_t area = (int64_t)bins->target.width * bins->target.height;
    bins->culls = atomic_load(&work.hiding_area) > CULLING_DEPTH * area;
}
