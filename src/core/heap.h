/* A priority queue of small numbers. Equal priorities come out lowest number first. */
#ifndef QUOIN_CORE_HEAP_H
#define QUOIN_CORE_HEAP_H

#include <quoin/memory.h>

typedef struct {
    float priority; /* Lowest first. */
    int32_t item;
} qn_heap_entry;

/* Zero is empty. Release `items` with qn_free. */
typedef QN_ARRAY(qn_heap_entry) qn_heap;

static inline bool qn_heap_before(qn_heap_entry a, qn_heap_entry b) {
    return a.priority < b.priority || (a.priority == b.priority && a.item < b.item);
}

static inline void qn_heap_push(qn_heap *heap, qn_heap_entry entry) {
    QN_RESERVE(*heap, heap->count + 1);
    int32_t hole = heap->count++;
    while (hole > 0 && qn_heap_before(entry, heap->items[(hole - 1) / 2])) {
        heap->items[hole] = heap->items[(hole - 1) / 2];
        hole = (hole - 1) / 2;
    }
    heap->items[hole] = entry;
}

static inline qn_heap_entry qn_heap_pop(qn_heap *heap) {
    qn_heap_entry first = heap->items[0];
    qn_heap_entry last = heap->items[--heap->count];
    int32_t hole = 0;
    for (int32_t child = 1; child < heap->count; child = 2 * hole + 1) {
        if (child + 1 < heap->count && qn_heap_before(heap->items[child + 1], heap->items[child])) {
            child++;
        }
        if (!qn_heap_before(heap->items[child], last)) {
            break;
        }
        heap->items[hole] = heap->items[child];
        hole = child;
    }
    heap->items[hole] = last;
    return first;
}

#endif
