/* A stable radix sort of indices by key, which allocates nothing once it has grown. */
#ifndef QUOIN_CORE_SORT_H
#define QUOIN_CORE_SORT_H

#include <quoin/memory.h>

#include <string.h>

typedef struct {
    uint64_t key;
    int32_t index;
    int32_t tag; /* Anything that the caller wants at hand afterwards. */
} qn_sort_entry;

/* Zero is empty. Push to `entries`, then sort. */
typedef struct {
    QN_ARRAY(qn_sort_entry) entries, spare;
} qn_sorter;

void qn_sorter_sort(qn_sorter *sorter);
void qn_sorter_free(qn_sorter *sorter);
/* A key that orders as `value` does. */
static inline uint32_t qn_sort_key(float value) {
    const uint32_t sign = 1U << 31;
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits & sign ? ~bits : bits | sign;
}

#endif
