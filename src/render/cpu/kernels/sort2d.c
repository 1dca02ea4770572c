/* Sets each item's bit in the rows and the columns of tiles that it touches. */
#include "render/cpu/kernels/items2d.h"

enum { MOST_LINES = 2 * (QN_MAX_SIDE / QN_BIN_SIDE + 1) };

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

/* For each item of a word, its first row and the one after its last, and the same for columns,
 * which are numbered on from the rows. */
typedef struct {
    uint32_t lines[4][QN_ITEMS_PER_WORD];
    wfloat hiding_area;
} word_spans;

WIDE_INLINE wint line_of(wint pixel) {
    return (wint)((wuint)pixel / QN_BIN_SIDE);
}

WIDE_INLINE void find_spans(word_spans *spans, int32_t first, const qn_item2d *items, int32_t count,
                            int32_t rows) {
    const wide_quad words = wide_load_records(items + first, sizeof *items, count, 0);
    const wint x0 = wi_low_half(words.word[ITEM_START]);
    const wint y0 = wi_high_half(words.word[ITEM_START]);
    const wint x1 = wi_low_half(words.word[ITEM_END]);
    const wint y1 = wi_high_half(words.word[ITEM_END]);
    const wint size = (x1 - x0) * (y1 - y0);
    const wint shows = (size > 0) & (wi_lanes() < count); /* Else it ends where it starts. */
    wi_store(spans->lines[0] + first, line_of(y0) & shows);
    wi_store(spans->lines[1] + first, line_of(y1 + (QN_BIN_SIDE - 1)) & shows);
    wi_store(spans->lines[2] + first, (line_of(x0) + rows) & shows);
    wi_store(spans->lines[3] + first, (line_of(x1 + (QN_BIN_SIDE - 1)) + rows) & shows);
    const int32_t hiding = flags_of((qn_item2d){.hiding = QN_HIDES_BY_MASK | QN_HIDES_ALL});
    const wint hides = (words.word[ITEM_FLAGS] & hiding) != 0;
    spans->hiding_area += wf_from_int(size & shows & hides);
}

/* Sets one word of every row and column. An item toggles its bit on the line where it starts and on
 * the one after it ends, which costs the same whatever its size. */
static void set_word(const qn_bins2d *bins, int32_t word, word_spans *spans) {
    const qn_item2d *items = &bins->items.items[word * QN_ITEMS_PER_WORD];
    const int32_t count = qn_min(QN_ITEMS_PER_WORD, bins->items.count - word * QN_ITEMS_PER_WORD);
    int32_t first = 0;
    for (; first + WIDE_LANES <= count; first += WIDE_LANES) {
        find_spans(spans, first, items, WIDE_LANES, bins->rows);
    }
    if (first < count) {
        find_spans(spans, first, items, count - first, bins->rows);
    }

    const int32_t lines = bins->rows + bins->columns;
    uint64_t toggles[MOST_LINES];
    memset(toggles, 0, (size_t)(lines + 1) * sizeof toggles[0]);
    uint64_t bit = 1;
    for (int32_t i = 0; i < count; i++, bit <<= 1) {
#pragma GCC unroll 4
        for (int32_t k = 0; k < 4; k++) {
            toggles[spans->lines[k][i]] ^= bit;
        }
    }
    uint64_t bits = 0;
    uint64_t *column = bins->bits.items + word;
    for (int32_t line = 0, words = bins->words; line < lines; line++) {
        bits ^= toggles[line];
        column[(int64_t)line * words] = bits;
    }
}

int64_t WIDE_NAME(qn_bins_sort)(const qn_bins2d *bins, int32_t first, int32_t end) {
    int32_t item = first * QN_ITEMS_PER_WORD;
    const int32_t end_item = qn_min(end * QN_ITEMS_PER_WORD, bins->items.count);
    for (int32_t run = run_holding(bins, item); item < end_item; run++) {
        const qn_run2d *holder = &bins->runs.items[run];
        const int32_t stop = qn_min(end_item, holder->first_item + holder->batch.count);
        qn_classify_items(bins, run, item, stop);
        item = stop;
    }
    word_spans spans;
    spans.hiding_area = wf(0);
    for (int32_t word = first; word < end; word++) {
        set_word(bins, word, &spans);
    }
    int64_t area = 0;
    for (int32_t lane = 0; lane < WIDE_LANES; lane++) {
        area += (int64_t)spans.hiding_area[lane];
    }
    return area;
}
