/* The heap, beyond what games need of it. */
#ifndef QUOIN_CORE_ALLOCATIONS_H
#define QUOIN_CORE_ALLOCATIONS_H

#include <quoin/memory.h>

/* How many times the engine has asked the heap for memory. A steady frame adds nothing. */
uint64_t qn_allocation_count(void);

/* Resizes `memory`, which may be NULL. Added bytes are not zeroed. */
void *qn_realloc(void *memory, size_t count, size_t size);
/* Returns a heap copy of a string. */
char *qn_copy_text(const char *text);

#endif
