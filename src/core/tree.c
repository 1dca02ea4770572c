#include "core/tree.h"

#include <quoin/number.h>

static bool is_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

static const char *skip_space(const char *at) {
    while (*at == ' ' || *at == '\t' || *at == '\n') {
        at++;
    }
    return at;
}

/* For all but short whole numbers. Returns what follows, or NULL. */
static const char *read_in_full(const char *start, double *number) {
    char text[128] = "";
    const size_t length = strspn(start, "0123456789+-.eE");
    if (length >= sizeof text) {
        return NULL;
    }
    return qn_number_parse(memcpy(text, start, length), number) ? start + length : NULL;
}

bool qn_take_number(const char **text, double *number) {
    enum { MOST_DIGITS = 15 };
    const char *start = skip_space(*text);
    const char *first = start + (*start == '-');
    const char *at = first;
    int64_t whole = 0;
    for (; is_digit(*at) && at - first < MOST_DIGITS; at++) {
        whole = whole * 10 + (*at - '0');
    }
    if (at == first || is_digit(*at) || *at == '.' || *at == 'e' || *at == 'E') {
        at = read_in_full(start, number);
    } else {
        *number = (double)(first > start ? -whole : whole);
    }
    if (at) {
        at = skip_space(at);
        *text = at + (*at == ',');
    }
    return at != NULL;
}

qn_value qn_tree_hold(qn_buffer *block, qn_value_type type, size_t key_at, int32_t line,
                      const qn_value *children, int32_t count) {
    /* Text that ends the block keeps its terminator. */
    const size_t place = block->size / sizeof(qn_value) + 1;
    const size_t end = (place + 1 + (size_t)count) * sizeof(qn_value);
    qn_buffer_extend(block, end - block->size)[0] = '\0';
    qn_value *head = (qn_value *)(void *)block->bytes + place;
    *head = (qn_value){(uint32_t)count, (uint32_t)line};
    for (int32_t i = 0; i < count; i++) {
        const uint32_t own_place = (uint32_t)place + 1 + (uint32_t)i;
        qn_value child = children[i];
        child.key = own_place * (uint32_t)sizeof child - child.key;
        if (qn_type_of(&child) >= QN_VALUE_LIST) {
            child.rest =
                (own_place - child.rest / QN_VALUE_TYPES) * QN_VALUE_TYPES + qn_type_of(&child);
        }
        head[1 + i] = child;
    }
    return (qn_value){(uint32_t)key_at, (uint32_t)place * QN_VALUE_TYPES + type};
}

const qn_value *qn_tree_finish(qn_buffer *block, qn_value root) {
    qn_tree_hold(block, QN_VALUE_LIST, 0, 0, &root, 1);
    return (const qn_value *)(void *)(block->bytes + block->size) - 1;
}
