/* The cells that a search has yet to expand, cheapest first. */
#ifndef QUOIN_WORLD_PATHS_QUEUE_H
#define QUOIN_WORLD_PATHS_QUEUE_H

#include <quoin/memory.h>

typedef struct {
    int64_t priority;
    int16_t x, y;
    int32_t heading; /* Of the step that arrived. */
} path_entry;

/* No entry may be cheaper than the last one taken. Those that tie with it, which are common on a
 * grid, wait on a stack and never enter the heap. */
typedef struct {
    QN_ARRAY(path_entry) heap;
    QN_ARRAY(path_entry) ties;
    int64_t last_taken;
} path_queue;

static inline void path_queue_clear(path_queue *queue) {
    queue->heap.count = 0;
    queue->ties.count = 0;
    queue->last_taken = 0;
}

static inline void path_queue_free(path_queue *queue) {
    qn_free(queue->heap.items);
    qn_free(queue->ties.items);
}

static inline bool path_queue_is_empty(const path_queue *queue) {
    return queue->heap.count == 0 && queue->ties.count == 0;
}

/* Puts `entry` in the hole at `at`, or as far above it as it belongs. */
static inline void path_heap_raise(path_entry *heap, uint32_t at, path_entry entry) {
    while (at > 0 && heap[(at - 1) / 2].priority > entry.priority) {
        heap[at] = heap[(at - 1) / 2];
        at = (at - 1) / 2;
    }
    heap[at] = entry;
}

static inline void path_queue_add(path_queue *queue, path_entry entry) {
    if (entry.priority == queue->last_taken) {
        *QN_PUSH(queue->ties) = entry;
        return;
    }
    QN_RESERVE(queue->heap, queue->heap.count + 1);
    path_heap_raise(queue->heap.items, (uint32_t)queue->heap.count++, entry);
}

/* The hole sinks to the bottom before the last entry fills it, which spares the processor a
 * branch that it cannot predict on every level. */
static inline path_entry path_queue_take(path_queue *queue) {
    if (queue->ties.count > 0) {
        return queue->ties.items[--queue->ties.count];
    }
    path_entry *heap = queue->heap.items;
    path_entry cheapest = heap[0];
    uint32_t count = (uint32_t)--queue->heap.count;
    uint32_t hole = 0;
    for (uint32_t child = 1; child < count; child = 2 * hole + 1) {
        child += heap[child + 1].priority < heap[child].priority;
        heap[hole] = heap[child];
        hole = child;
    }
    path_heap_raise(heap, hole, heap[count]);
    queue->last_taken = cheapest.priority;
    return cheapest;
}

#endif
