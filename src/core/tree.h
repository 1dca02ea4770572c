/* A file as a tree of values, in one block of memory with its text. A map may hold millions, so a
 * value takes 8 bytes, numbers stay text until they are asked for, and a list of numbers can be
 * one value. Each call that reads takes NULL as null. */
#ifndef QUOIN_CORE_TREE_H
#define QUOIN_CORE_TREE_H

#include <quoin/memory.h>

#include <string.h>

typedef enum {
    QN_VALUE_NULL,
    QN_VALUE_FALSE,
    QN_VALUE_TRUE,
    QN_VALUE_NUMBER,
    QN_VALUE_TEXT,
    QN_VALUE_NUMBERS, /* Its text has commas between them. */
    QN_VALUE_LIST,
    QN_VALUE_OBJECT,
    QN_VALUE_TYPES
} qn_value_type;

/* The children of a list or object lie together, after a head that holds their count and a line. */
typedef struct {
    uint32_t key;  /* How many bytes before this its key starts; in a list, its text. */
    uint32_t rest; /* Its type, and how far its text is from the key or its head from itself. */
} qn_value;

static inline qn_value_type qn_type_of(const qn_value *value) {
    return value ? (qn_value_type)(value->rest % QN_VALUE_TYPES) : QN_VALUE_NULL;
}

static inline bool qn_is_list(const qn_value *value) {
    return qn_type_of(value) == QN_VALUE_LIST;
}

static inline bool qn_is_object(const qn_value *value) {
    return qn_type_of(value) == QN_VALUE_OBJECT;
}

static inline const char *qn_key_of(const qn_value *member) {
    return (const char *)member - member->key;
}

/* Of text, a number or numbers; else empty. Only a number's is not terminated. */
static inline const char *qn_text_of(const qn_value *value) {
    const qn_value_type type = qn_type_of(value);
    const bool has_text = type >= QN_VALUE_NUMBER && type <= QN_VALUE_NUMBERS;
    return value && has_text ? qn_key_of(value) + value->rest / QN_VALUE_TYPES : "";
}

static inline const qn_value *qn_head_of(const qn_value *holder) {
    return holder - holder->rest / QN_VALUE_TYPES;
}

/* The items of a list, or the members of an object. */
static inline int32_t qn_list_count(const qn_value *list) {
    return list && qn_type_of(list) >= QN_VALUE_LIST ? (int32_t)qn_head_of(list)->key : 0;
}

static inline const qn_value *qn_list_item(const qn_value *list, int32_t index) {
    return index < qn_list_count(list) ? qn_head_of(list) + 1 + index : NULL;
}

/* The last member called `key`, or NULL. */
static inline const qn_value *qn_member_of(const qn_value *node, const char *key) {
    if (!node || qn_type_of(node) != QN_VALUE_OBJECT) {
        return NULL;
    }
    const qn_value *head = qn_head_of(node);
    for (const qn_value *member = head + head->key; member > head; member--) {
        if (qn_key_of(member)[0] == key[0] && strcmp(qn_key_of(member), key) == 0) {
            return member;
        }
    }
    return NULL;
}

/* Where a list or object starts in its file; else zero. */
static inline int32_t qn_line_of(const qn_value *holder) {
    return holder && qn_type_of(holder) >= QN_VALUE_LIST ? (int32_t)qn_head_of(holder)->rest : 0;
}

/* Reads the number at `*text`, and moves past it and any comma. Fails if there is none. */
bool qn_take_number(const char **text, double *number);

/* ---- Building. A value is loose, and counts from the block's start, until its holder is made. */

typedef QN_ARRAY(qn_value) qn_loose_values;

static inline qn_value qn_loose_value(qn_value_type type, size_t key_at, size_t text_at) {
    return (qn_value){(uint32_t)key_at, (uint32_t)(text_at - key_at) * QN_VALUE_TYPES + type};
}

/* Appends the children of a list or object to `block`, and returns their loose holder. */
qn_value qn_tree_hold(qn_buffer *block, qn_value_type type, size_t key_at, int32_t line,
                      const qn_value *children, int32_t count);
/* The root, after which the block must not change. */
const qn_value *qn_tree_finish(qn_buffer *block, qn_value root);

typedef struct {
    const char *path; /* For messages. */
    qn_error *err;
    /* Makes a list of numbers one QN_VALUE_NUMBERS, which is left for its reader to check. */
    bool packs_numbers;
    /* If given, it is told each key of the outermost object, and false ends the reading. */
    bool (*goes_on_after)(void *context, const char *key);
    void *context;
} qn_json_reading;

/* Makes the JSON text in `block` a tree. NULL on failure. */
const qn_value *qn_tree_from_json(qn_buffer *block, const qn_json_reading *how);

#endif
