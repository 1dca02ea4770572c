#include <quoin/memory.h>

#include "core/allocations.h"
#include "core/arena.h"
#include "core/language/formats.h"
#include "core/task.h"

#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ARENA_ALIGNMENT = 64, ARENA_BLOCK_BYTES = 64 << 10, FIRST_CAPACITY = 8 };

static atomic_uint_fast64_t allocation_count;
static _Thread_local bool is_uncounted;

static void *checked(void *memory) {
    if (!memory) {
        fputs("quoin: out of memory\n", stderr);
        _Exit(EXIT_FAILURE);
    }
    atomic_fetch_add_explicit(&allocation_count, !is_uncounted, memory_order_relaxed);
    return memory;
}

void qn_memory_leave_uncounted(void) {
    is_uncounted = true;
}

void *qn_alloc(size_t count, size_t size) {
    return checked(calloc(count ? count : 1, size ? size : 1));
}

void *qn_realloc(void *memory, size_t count, size_t size) {
    size_t bytes = 0;
    bool too_large = __builtin_mul_overflow(count, size, &bytes);
    return checked(too_large ? NULL : realloc(memory, bytes ? bytes : 1));
}

void qn_free(void *memory) {
    free(memory);
}

void *qn_copy_bytes(const void *bytes, size_t size) {
    void *copy = qn_realloc(NULL, 1, size);
    return size ? memcpy(copy, bytes, size) : copy;
}

char *qn_copy_text(const char *text) {
    return qn_copy_bytes(text, strlen(text) + 1);
}

uint64_t qn_allocation_count(void) {
    return atomic_load_explicit(&allocation_count, memory_order_relaxed);
}

void *qn_array_grow(void *items, int32_t *capacity, int32_t wanted, size_t item_size) {
    int32_t doubled = *capacity < INT32_MAX / 2 ? *capacity * 2 : INT32_MAX;
    int32_t least = wanted > FIRST_CAPACITY ? wanted : FIRST_CAPACITY;
    *capacity = doubled > least ? doubled : least;
    return qn_realloc(items, (size_t)*capacity, item_size);
}

struct qn_arena_block {
    struct qn_arena_block *next;
    size_t size, used;
    char bytes[];
};

static void *take_from_block(struct qn_arena_block *block, size_t size) {
    size_t padding = (size_t)(-(uintptr_t)(block->bytes + block->used) % ARENA_ALIGNMENT);
    if (block->used + padding + size > block->size) {
        return NULL;
    }
    char *start = block->bytes + block->used + padding;
    block->used += padding + size;
    return start;
}

void *qn_arena_alloc(qn_arena *arena, size_t size) {
    struct qn_arena_block **link = arena->current ? &arena->current : &arena->first;
    size_t last_size = ARENA_BLOCK_BYTES / 2;
    for (; *link; link = &(*link)->next) {
        void *memory = take_from_block(*link, size);
        if (memory) {
            arena->current = *link;
            return memory;
        }
        last_size = (*link)->size;
    }
    size_t needed = size + ARENA_ALIGNMENT;
    size_t block_size = needed > last_size * 2 ? needed : last_size * 2;
    struct qn_arena_block *block = qn_realloc(NULL, 1, sizeof *block + block_size);
    *block = (struct qn_arena_block){.size = block_size};
    *link = block;
    arena->current = block;
    return take_from_block(block, size);
}

void *qn_arena_copy(qn_arena *arena, const void *bytes, size_t size) {
    void *copy = qn_arena_alloc(arena, size);
    return size ? memcpy(copy, bytes, size) : copy;
}

void qn_arena_reset(qn_arena *arena) {
    for (struct qn_arena_block *block = arena->first; block; block = block->next) {
        block->used = 0;
    }
    arena->current = arena->first;
}

void qn_arena_free(qn_arena *arena) {
    while (arena->first) {
        struct qn_arena_block *next = arena->first->next;
        qn_free(arena->first);
        arena->first = next;
    }
    arena->current = NULL;
}

char *qn_buffer_extend(qn_buffer *buffer, size_t size) {
    size_t needed = buffer->size + size + 1;
    if (needed > buffer->capacity) {
        buffer->capacity = needed > buffer->capacity * 2 ? needed : buffer->capacity * 2;
        buffer->bytes = qn_realloc(buffer->bytes, 1, buffer->capacity);
    }
    char *start = buffer->bytes + buffer->size;
    buffer->size += size;
    buffer->bytes[buffer->size] = '\0';
    return start;
}

void qn_buffer_append(qn_buffer *buffer, const void *bytes, size_t size) {
    char *start = qn_buffer_extend(buffer, size);
    if (size) {
        memcpy(start, bytes, size);
    }
}

void qn_buffer_append_le(qn_buffer *buffer, uint64_t value, int32_t size) {
    char *bytes = qn_buffer_extend(buffer, (size_t)size);
    for (int32_t i = 0; i < size; i++) {
        bytes[i] = (char)value;
        value >>= 8;
    }
}

void qn_buffer_print(qn_buffer *buffer, const char *format, ...) {
    char line[256];
    va_list arguments;
    va_start(arguments, format);
    size_t length = (size_t)qn_format(line, sizeof line, format, arguments);
    va_end(arguments);
    if (length < sizeof line) {
        qn_buffer_append(buffer, line, length);
        return;
    }
    va_start(arguments, format);
    qn_format(qn_buffer_extend(buffer, length), length + 1, format, arguments);
    va_end(arguments);
}

void qn_buffer_free(qn_buffer *buffer) {
    qn_free(buffer->bytes);
    *buffer = (qn_buffer){0};
}
