/* A dictionary is a count, and that many pairs of strings that each start with their length. */
#include "import/vox/document.h"

#include <string.h>

static qn_binary take_string(qn_binary *from) {
    const size_t length = qn_binary_u32(from);
    return qn_binary_take(from, length);
}

qn_binary qn_vox_take_dictionary(qn_binary *chunk) {
    const uint32_t count = qn_binary_u32(chunk);
    qn_binary pairs = *chunk;
    for (uint32_t i = 0; i < count && !chunk->cut_short; i++) {
        take_string(chunk);
        take_string(chunk);
    }
    pairs.left -= chunk->left;
    return pairs;
}

qn_binary qn_vox_find(qn_binary dictionary, const char *key) {
    while (dictionary.left > 0) {
        const qn_binary name = take_string(&dictionary);
        const qn_binary value = take_string(&dictionary);
        if (name.left == strlen(key) && memcmp(name.next, key, name.left) == 0) {
            return value;
        }
    }
    return dictionary;
}

qn_vox_value qn_vox_text(qn_binary value) {
    qn_vox_value copy = {""};
    for (size_t i = 0; i < value.left && i < sizeof copy.text - 1; i++) {
        copy.text[i] = (char)value.next[i];
    }
    return copy;
}
