#include "core/key_set.h"

#include <quoin/memory.h>
#include <quoin/random.h>

enum { FIRST_CAPACITY = 1024 };

/* The slot that holds `key`, or the empty one where it belongs. */
static uint64_t *find_slot(const qn_key_set *set, uint64_t key) {
    size_t mask = set->capacity - 1;
    size_t index = (size_t)qn_hash_mix(key, 0) & mask;
    while (set->slots[index] != 0 && set->slots[index] != key) {
        index = (index + 1) & mask;
    }
    return &set->slots[index];
}

static void grow(qn_key_set *set) {
    qn_key_set old = *set;
    set->capacity = old.capacity > 0 ? old.capacity * 2 : FIRST_CAPACITY;
    set->slots = QN_NEW_ARRAY(uint64_t, set->capacity);
    for (size_t i = 0; i < old.capacity; i++) {
        if (old.slots[i] != 0) {
            *find_slot(set, old.slots[i]) = old.slots[i];
        }
    }
    qn_free(old.slots);
}

bool qn_key_set_add(qn_key_set *set, uint64_t key) {
    if (key == 0) {
        bool added = !set->has_zero;
        set->has_zero = true;
        return added;
    }
    if (set->count * 2 >= set->capacity) {
        grow(set);
    }
    uint64_t *slot = find_slot(set, key);
    if (*slot == key) {
        return false;
    }
    *slot = key;
    set->count++;
    return true;
}
