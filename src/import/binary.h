/* Reads little-endian binary files. A read past the end gives zeros and sets `cut_short`, so a
 * parser checks once for each record rather than for each field. */
#ifndef QUOIN_IMPORT_BINARY_H
#define QUOIN_IMPORT_BINARY_H

#include <quoin/base.h>

typedef struct {
    const uint8_t *next;
    size_t left;
    bool cut_short;
} qn_binary;

/* Steps over `size` bytes and returns them as a reader of their own: empty if there are fewer. */
static inline qn_binary qn_binary_take(qn_binary *from, size_t size) {
    if (size > from->left) {
        from->left = 0;
        from->cut_short = true;
        return *from;
    }
    const qn_binary part = {from->next, size, from->cut_short};
    from->next += size;
    from->left -= size;
    return part;
}

static inline void qn_binary_skip(qn_binary *from, size_t size) {
    qn_binary_take(from, size);
}

static inline uint32_t qn_binary_unsigned(qn_binary *from, size_t size) {
    const qn_binary part = qn_binary_take(from, size);
    uint32_t value = 0;
    for (size_t i = 0; i < part.left; i++) {
        value |= (uint32_t)part.next[i] << (8 * i);
    }
    return value;
}

static inline uint8_t qn_binary_u8(qn_binary *from) {
    return (uint8_t)qn_binary_unsigned(from, 1);
}

static inline uint16_t qn_binary_u16(qn_binary *from) {
    return (uint16_t)qn_binary_unsigned(from, 2);
}

static inline int16_t qn_binary_i16(qn_binary *from) {
    return (int16_t)qn_binary_unsigned(from, 2);
}

static inline uint32_t qn_binary_u32(qn_binary *from) {
    return qn_binary_unsigned(from, 4);
}

static inline int32_t qn_binary_i32(qn_binary *from) {
    return (int32_t)qn_binary_unsigned(from, 4);
}

#endif
