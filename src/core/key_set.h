/* A set of 64-bit keys. */
#ifndef QUOIN_CORE_KEY_SET_H
#define QUOIN_CORE_KEY_SET_H

#include <quoin/base.h>

/* Zero is empty. Release `slots` with qn_free. */
typedef struct {
    uint64_t *slots;
    size_t capacity, count;
    bool has_zero; /* Zero marks an empty slot, so that key is kept apart. */
} qn_key_set;

/* Returns false if the key was there already. */
bool qn_key_set_add(qn_key_set *set, uint64_t key);

#endif
