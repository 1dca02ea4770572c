/* Memory that is released all at once. */
#ifndef QUOIN_CORE_ARENA_H
#define QUOIN_CORE_ARENA_H

#include <quoin/memory.h>

/* Zero is an empty arena. */
typedef struct qn_arena {
    struct qn_arena_block *first, *current;
} qn_arena;

/* Returns `size` bytes aligned to 64, not zeroed, which never move. */
void *qn_arena_alloc(qn_arena *arena, size_t size);
void *qn_arena_copy(qn_arena *arena, const void *bytes, size_t size);
/* Forgets the contents but keeps the memory for the next use. */
void qn_arena_reset(qn_arena *arena);
void qn_arena_free(qn_arena *arena);

#endif
