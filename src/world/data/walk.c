/* What is done to every value below a node. Long arrays of structs are taken a column at a time,
 * so that a field with nothing to do costs nothing for each element. */
#include "world/data/node.h"
#include "world/data/strings.h"
#include "world/field_values.h"

#include <string.h>

/* A node and its like in the elements that follow its own. */
typedef struct {
    size_t count, stride;
} column;

/* Returns false to stop the walk. */
typedef bool column_visitor(const qn_node *first, column rows, void *context);

static bool walk_columns(const qn_node *node, column rows, column_visitor *visit, void *context) {
    if (node->shape == QN_NODE_VALUE) {
        return visit(node, rows, context);
    }
    const int32_t count = qn_node_count(node);
    if (node->shape == QN_NODE_ARRAY && rows.count == 1 && count > 0) {
        const qn_node first = qn_node_child(node, 0);
        return walk_columns(&first, (column){(size_t)count, first.size}, visit, context);
    }
    for (int32_t i = 0; i < count; i++) {
        const qn_node child = qn_node_child(node, i);
        if (!walk_columns(&child, rows, visit, context)) {
            return false;
        }
    }
    return true;
}

void qn_node_walk(const qn_node *node, qn_value_visitor *visit, void *context) {
    if (node->shape == QN_NODE_VALUE) {
        visit(node, context);
    }
    for (int32_t i = 0; i < qn_node_count(node); i++) {
        const qn_node child = qn_node_child(node, i);
        qn_node_walk(&child, visit, context);
    }
}

static bool reset_column(const qn_node *first, column rows, void *context) {
    (void)context;
    const qn_field field = qn_node_field(first);
    qn_node_set(first, qn_field_initial(&field));
    for (size_t i = 1; i < rows.count; i++) {
        memcpy(first->at + i * rows.stride, first->at, first->size);
    }
    return true;
}

void qn_node_reset(const qn_node *node) {
    walk_columns(node, (column){1}, reset_column, NULL);
}

static bool list_column(const qn_node *first, column rows, void *out) {
    qn_node value = *first;
    qn_string last = {0};
    for (size_t i = 0; first->store == QN_STORE_STRING && i < rows.count; i++) {
        value.at = first->at + i * rows.stride;
        const qn_string string = qn_string_from_number(qn_node_get(&value));
        if (qn_string_text(string)[0] && !qn_string_equal(string, last)) {
            qn_buffer_append(out, qn_string_text(string), strlen(qn_string_text(string)) + 1);
            last = string;
        }
    }
    return true;
}

void qn_node_list_strings(const qn_node *node, qn_buffer *out) {
    walk_columns(node, (column){1}, list_column, out);
}

/* A member's own range needs no check, and a float that has no other may be infinite. */
static bool accepts_anything(const qn_node *value, const qn_field *field) {
    const bool is_number = field->type == QN_FIELD_INT || field->type == QN_FIELD_FLOAT ||
                           field->type == QN_FIELD_ENTITY;
    const bool unbounded = value->row->min == 0 && value->row->max == 0;
    return field->type == QN_FIELD_COLOR || (is_number && unbounded);
}

/* A loop for one C type, which makes no call for each value. */
#define RETURN_WITHIN(type)                                          \
    for (size_t i = 0; i < rows.count; i++) {                        \
        type number;                                                 \
        memcpy(&number, first->at + i * rows.stride, sizeof number); \
        if (!(number >= low && number <= high)) {                    \
            return false;                                            \
        }                                                            \
    }                                                                \
    return true

/* A quick answer for the types that crowds are made of. False only means "look closer". */
static bool column_is_within(const qn_node *first, column rows, double low, double high) {
    switch (first->store) {
    case QN_STORE_U8:
        RETURN_WITHIN(uint8_t);
    case QN_STORE_I16:
        RETURN_WITHIN(int16_t);
    case QN_STORE_I32:
        RETURN_WITHIN(int32_t);
    case QN_STORE_F32:
        RETURN_WITHIN(float);
    default:
        return false;
    }
}

static bool column_fits(const qn_node *first, column rows, void *context) {
    (void)context;
    const qn_field field = qn_node_field(first);
    if (accepts_anything(first, &field)) {
        return true;
    }
    const double low = qn_field_min(&field);
    const double high = qn_field_max(&field);
    const bool is_text = qn_field_is_text(&field);
    if (!is_text && column_is_within(first, rows, low, high)) {
        return true;
    }
    qn_node value = *first;
    bool fits = true;
    for (size_t i = 0; fits && i < rows.count; i++) {
        value.at = first->at + i * rows.stride;
        if (value.store == QN_STORE_CHARS) {
            fits = memchr(value.at, 0, value.size) != NULL;
        } else {
            const double number = qn_node_get(&value);
            fits = (!is_text && number >= low && number <= high) ||
                   qn_field_check(&field, number, NULL);
        }
    }
    return fits;
}

bool qn_node_check(const qn_node *node, qn_error *err) {
    if (walk_columns(node, (column){1}, column_fits, NULL)) {
        return true;
    }
    for (int32_t i = 0; i < qn_node_count(node); i++) {
        const qn_node child = qn_node_child(node, i);
        if (!qn_node_check(&child, err)) {
            return false;
        }
    }
    const qn_field_text path = qn_node_path(node);
    if (node->store == QN_STORE_CHARS) {
        return qn_fail(err, NULL, 0, "the text in %s has no end", path.text);
    }
    qn_field field = qn_node_field(node);
    field.name = path.text;
    return qn_field_check(&field, qn_node_get(node), err);
}
