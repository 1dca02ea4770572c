#include "world/data/node_json.h"

#include <quoin/number.h>

#include <string.h>

static bool write_value(const qn_node *node, qn_buffer *out) {
    const qn_field_type type = qn_node_field(node).type;
    const bool is_whole = type == QN_FIELD_INT || type == QN_FIELD_ENTITY;
    if (type == QN_FIELD_FLOAT || type == QN_FIELD_BOOL ||
        (is_whole && fabs(qn_node_get(node)) < (double)QN_JSON_LARGEST_EXACT)) {
        qn_node_print(node, out);
        return true;
    }
    qn_buffer text = {0};
    qn_node_print(node, &text);
    const bool ok = qn_json_append_string(out, text.bytes);
    qn_buffer_free(&text);
    return ok;
}

bool qn_node_write_json(const qn_node *node, qn_buffer *out) {
    if (node->shape == QN_NODE_VALUE) {
        return write_value(node, out);
    }
    const bool is_object = node->shape == QN_NODE_STRUCT;
    bool ok = true;
    qn_buffer_append(out, is_object ? "{" : "[", 1);
    for (int32_t i = 0; ok && i < qn_node_count(node); i++) {
        const qn_node child = qn_node_child(node, i);
        qn_buffer_append(out, ", ", i > 0 ? 2 : 0);
        if (is_object) {
            qn_buffer_print(out, "\"%s\": ", child.row->name);
        }
        ok = qn_node_write_json(&child, out);
    }
    qn_buffer_append(out, is_object ? "}" : "]", 1);
    return ok;
}

int32_t qn_field_find_or_renamed(const qn_field *fields, int32_t count, const char *name) {
    int32_t found = qn_field_find(fields, count, name);
    for (int32_t i = 0; found < 0 && i < count; i++) {
        found = fields[i].was && strcmp(fields[i].was, name) == 0 ? i : -1;
    }
    return found;
}

typedef struct {
    const qn_json *file;
    const json_t *parent; /* With `key`, the nearest named value, for the line of an error. */
    const char *key;
    bool lenient;
} reader;

static bool read_node(const qn_node *node, json_t *value, reader in);

static bool refuse(reader in, const qn_error *cause) {
    return in.lenient || qn_json_fail(in.file, in.parent, in.key, "%s", cause->message);
}

static bool read_value(const qn_node *node, const json_t *value, reader in) {
    qn_number_text room;
    const char *text = qn_json_plain_text(value, &room);
    qn_error cause;
    if (!text) {
        const qn_field field = qn_node_field(node);
        qn_fail(&cause, NULL, 0, "%s must be %s, not a list, object or null",
                qn_node_path(node).text, qn_field_describe(&field).text);
        return refuse(in, &cause);
    }
    return qn_node_parse(node, text, &cause) || refuse(in, &cause);
}

static bool read_members(const qn_node *node, json_t *object, reader in) {
    qn_error cause;
    if (!json_is_object(object)) {
        qn_fail(&cause, NULL, 0, "\"%s\" must be an object", in.key);
        return refuse(in, &cause);
    }
    in.parent = object;
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at)) {
        in.key = json_object_iter_key(at);
        const int32_t index =
            qn_field_find_or_renamed(node->of.fields, node->of.field_count, in.key);
        bool ok = true;
        if (index >= 0) {
            const qn_node child = qn_node_child(node, index);
            ok = read_node(&child, json_object_iter_value(at), in);
        } else {
            qn_fail(&cause, NULL, 0, "a %s has no field \"%s\"", node->of.name, in.key);
            ok = refuse(in, &cause);
        }
        if (!ok) {
            return false;
        }
    }
    return true;
}

/* A list may stop short. */
static bool read_elements(const qn_node *node, const json_t *list, reader in) {
    const size_t room = (size_t)qn_node_count(node);
    if (!json_is_array(list) || json_array_size(list) > room) {
        qn_error cause;
        qn_fail(&cause, NULL, 0, "%s must be a list of up to %zu", qn_node_path(node).text, room);
        if (!refuse(in, &cause)) {
            return false;
        }
    }
    for (size_t i = 0; i < json_array_size(list) && i < room; i++) {
        const qn_node child = qn_node_child(node, (int32_t)i);
        if (!read_node(&child, json_array_get(list, i), in)) {
            return false;
        }
    }
    return true;
}

static bool read_node(const qn_node *node, json_t *value, reader in) {
    if (node->shape == QN_NODE_VALUE) {
        return read_value(node, value, in);
    }
    return node->shape == QN_NODE_STRUCT ? read_members(node, value, in)
                                         : read_elements(node, value, in);
}

bool qn_node_read_json(const qn_node *node, const qn_json *file, const json_t *parent,
                       const char *key, bool lenient) {
    json_t *value = json_object_get(parent, key);
    return !value || read_node(node, value, (reader){file, parent, key, lenient});
}
