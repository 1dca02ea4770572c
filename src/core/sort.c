#include "core/sort.h"

enum { DIGIT_BITS = 8, DIGITS = 1 << DIGIT_BITS };

static void sort_by_digit(const qn_sort_entry *from, qn_sort_entry *to, int32_t count,
                          int32_t shift) {
    int32_t starts[DIGITS + 1] = {0};
    for (int32_t i = 0; i < count; i++) {
        starts[(from[i].key >> shift) % DIGITS + 1]++;
    }
    for (int32_t digit = 0; digit < DIGITS; digit++) {
        starts[digit + 1] += starts[digit];
    }
    for (int32_t i = 0; i < count; i++) {
        to[starts[(from[i].key >> shift) % DIGITS]++] = from[i];
    }
}

void qn_sorter_sort(qn_sorter *sorter) {
    int32_t count = sorter->entries.count;
    QN_RESERVE(sorter->spare, count);
    qn_sort_entry *from = sorter->entries.items;
    qn_sort_entry *to = sorter->spare.items;
    uint64_t varying = 0;
    for (int32_t i = 0; i < count; i++) {
        varying |= from[i].key ^ from[0].key;
    }
    for (int32_t shift = 0; shift < 64; shift += DIGIT_BITS) {
        if ((varying >> shift) % DIGITS != 0) {
            sort_by_digit(from, to, count, shift);
            qn_sort_entry *sorted = to;
            to = from;
            from = sorted;
        }
    }
    if (from != sorter->entries.items) {
        memcpy(sorter->entries.items, from, (size_t)count * sizeof *from);
    }
}

void qn_sorter_free(qn_sorter *sorter) {
    qn_free(sorter->entries.items);
    qn_free(sorter->spare.items);
    *sorter = (qn_sorter){0};
}
