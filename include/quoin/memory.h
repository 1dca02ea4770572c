/* quoin/memory.h: heap memory, growing arrays and text buffers.
 * Running out of memory ends the program with a message, so no caller checks for NULL. */
#ifndef QUOIN_MEMORY_H
#define QUOIN_MEMORY_H

#include <quoin/base.h>

QN_BEGIN_DECLS

/* Returns `count` zeroed elements of `size` bytes, to be released with qn_free. */
void *qn_alloc(size_t count, size_t size);
void qn_free(void *memory);
/* Returns a heap copy of `size` bytes. */
void *qn_copy_bytes(const void *bytes, size_t size);

#define QN_NEW(type) ((type *)qn_alloc(1, sizeof(type)))
#define QN_NEW_ARRAY(type, count) ((type *)qn_alloc((size_t)(count), sizeof(type)))

/* A growing array. Zero is empty; set `count` to zero to reuse it; release `items` with qn_free.
 * The macros evaluate `array` more than once. */
#define QN_ARRAY(type)    \
    struct {              \
        type *items;      \
        int32_t count;    \
        int32_t capacity; \
    }

/* Returns `items`, moved if need be, with room for `wanted` elements. */
void *qn_array_grow(void *items, int32_t *capacity, int32_t wanted, size_t item_size);

/* Makes room for `wanted` elements in all. New elements are not zeroed. */
#define QN_RESERVE(array, wanted)                                           \
    ((wanted) > (array).capacity                                            \
         ? (void)((array).items = (__typeof__((array).items))qn_array_grow( \
                      (array).items, &(array).capacity, (wanted),           \
                      sizeof(__typeof__((array).items[0]))))                \
         : (void)0)

/* Appends an unset element and yields its address: `*QN_PUSH(list) = value;`. */
#define QN_PUSH(array) (QN_RESERVE(array, (array).count + 1), &(array).items[(array).count++])

/* Bytes being built or read. Zero is empty. Once filled, `bytes[size]` is a terminating zero. */
typedef struct {
    char *bytes;
    size_t size, capacity;
} qn_buffer;

void qn_buffer_append(qn_buffer *buffer, const void *bytes, size_t size);
/* Appends the low `size` bytes of `value`, least significant first. */
void qn_buffer_append_le(qn_buffer *buffer, uint64_t value, int32_t size);
/* Lengthens the buffer by `size` unset bytes and returns their start. */
char *qn_buffer_extend(qn_buffer *buffer, size_t size);
void qn_buffer_print(qn_buffer *buffer, const char *format, ...) QN_PRINTF(2, 3);
void qn_buffer_free(qn_buffer *buffer);

QN_END_DECLS
#endif
