/* The text is read as a tree (core/tree.h), from which jansson's values are made. Those do not say
 * where they were, so the line of a fault is found by reading the text again. */
#include "core/json.h"

#include "core/tree.h"

#include <quoin/file.h>

#include <errno.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const qn_json *file;
    qn_buffer block;
    const qn_value *root; /* NULL if the text is not valid. */
} tree;

/* Free its block. */
static tree read_tree(const qn_json *file) {
    tree made = {file};
    qn_buffer_append(&made.block, file->text.bytes, file->text.size);
    made.root = qn_tree_from_json(&made.block, &(qn_json_reading){file->path, file->err});
    return made;
}

static int32_t line_in_tree(const tree *source, const qn_value *value) {
    int32_t line = 1;
    for (ptrdiff_t i = qn_key_of(value) - source->block.bytes; i-- > 0;) {
        line += source->file->text.bytes[i] == '\n';
    }
    return line;
}

/* A whole number that is too large to be exact becomes a real one. */
static json_t *make_number(const tree *source, const qn_value *value) {
    const char *text = qn_text_of(value);
    char *end = NULL;
    errno = 0;
    const json_int_t whole = strtoll(text, &end, 10);
    if (errno == 0 && *end != '.' && *end != 'e' && *end != 'E') {
        return json_integer(whole);
    }
    double real = 0;
    if (qn_take_number(&text, &real)) {
        return json_real(real);
    }
    qn_fail(source->file->err, source->file->path, line_in_tree(source, value),
            "a number is too large or too long");
    return NULL;
}

static json_t *make_value(const tree *source, const qn_value *value);

static bool add_child(const tree *source, json_t *holder, const qn_value *child) {
    if (json_is_array(holder)) {
        return json_array_append_new(holder, make_value(source, child)) == 0;
    }
    if (!source->file->allows_repeated_keys && json_object_get(holder, qn_key_of(child))) {
        return qn_fail(source->file->err, source->file->path, line_in_tree(source, child),
                       "the key \"%.80s\" is there twice", qn_key_of(child));
    }
    return json_object_set_new_nocheck(holder, qn_key_of(child), make_value(source, child)) == 0;
}

static json_t *make_value(const tree *source, const qn_value *value) {
    const qn_value_type type = qn_type_of(value);
    if (type == QN_VALUE_NUMBER) {
        return make_number(source, value);
    }
    if (type == QN_VALUE_TEXT) {
        return json_string_nocheck(qn_text_of(value));
    }
    if (type != QN_VALUE_LIST && type != QN_VALUE_OBJECT) {
        return type == QN_VALUE_NULL ? json_null() : json_boolean(type == QN_VALUE_TRUE);
    }
    json_t *holder = type == QN_VALUE_LIST ? json_array() : json_object();
    for (int32_t i = 0; i < qn_list_count(value); i++) {
        if (!add_child(source, holder, qn_list_item(value, i))) {
            json_decref(holder);
            return NULL;
        }
    }
    return holder;
}

bool qn_json_parse(qn_json *file) {
    tree source = read_tree(file);
    file->root = source.root ? make_value(&source, source.root) : NULL;
    qn_buffer_free(&source.block);
    return file->root != NULL;
}

json_t *qn_json_from_text(const char *text, size_t size) {
    qn_json file = {.text = {(char *)text, size}};
    qn_json_parse(&file);
    return file.root;
}

bool qn_json_open(qn_json *file, const char *path, qn_error *err) {
    *file = (qn_json){.path = path, .err = err};
    if (qn_file_read_text(path, &file->text, err) && qn_json_parse(file)) {
        return true;
    }
    qn_json_close(file);
    return false;
}

void qn_json_close(qn_json *file) {
    json_decref(file->root);
    file->root = NULL;
    qn_buffer_free(&file->text);
}

/* The part of `value` from which `sought` was made, as all of it was made into `made`; or NULL. */
static const qn_value *origin_of(const json_t *sought, const json_t *made, const qn_value *value) {
    const qn_value *found = made == sought ? value : NULL;
    for (int32_t i = 0; !found && made && i < qn_list_count(value); i++) {
        const qn_value *child = qn_list_item(value, i);
        found = origin_of(sought,
                          qn_is_list(value) ? json_array_get(made, (size_t)i)
                                            : json_object_get(made, qn_key_of(child)),
                          child);
    }
    return found;
}

static int32_t line_of(const qn_json *file, const json_t *node, const char *key) {
    tree source = read_tree(file);
    const qn_value *value = node ? origin_of(node, file->root, source.root) : NULL;
    const qn_value *member = key ? qn_member_of(value, key) : NULL;
    const int32_t line = value ? line_in_tree(&source, member ? member : value) : 0;
    qn_buffer_free(&source.block);
    return line;
}

bool qn_json_fail(const qn_json *file, const json_t *node, const char *key, const char *format,
                  ...) {
    qn_error cause;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause.message, sizeof cause.message, format, arguments);
    va_end(arguments);
    return qn_fail(file->err, file->path, line_of(file, node, key), "%s", cause.message);
}

bool qn_json_expect_keys(const qn_json *file, json_t *node, const char *const *known) {
    if (!json_is_object(node)) {
        return qn_json_fail(file, node, NULL, "expected an object with \"%s\"", known[0]);
    }
    for (void *at = json_object_iter(node); at; at = json_object_iter_next(node, at)) {
        const char *key = json_object_iter_key(at);
        const char *const *name = known;
        while (*name && strcmp(*name, key) != 0) {
            name++;
        }
        if (!*name) {
            return qn_json_fail(file, node, key, "unknown key \"%s\"", key);
        }
    }
    return true;
}

const char *qn_json_text(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

const char *qn_json_plain_text(const json_t *value, qn_number_text *room) {
    if (json_is_integer(value)) {
        snprintf(room->text, sizeof room->text, "%lld", (long long)json_integer_value(value));
        return room->text;
    }
    if (json_is_real(value)) {
        *room = qn_number_format(json_real_value(value));
        return room->text;
    }
    if (json_is_boolean(value)) {
        return json_is_true(value) ? "true" : "false";
    }
    return json_string_value(value);
}

static int append_text(const char *text, size_t size, void *out) {
    qn_buffer_append(out, text, size);
    return 0;
}

void qn_json_append(qn_buffer *out, const json_t *value, size_t flags) {
    json_dump_callback(value, append_text, out, flags);
}

bool qn_json_append_string(qn_buffer *out, const char *text) {
    json_t *string = json_string(text);
    if (!string) {
        return false;
    }
    qn_json_append(out, string, JSON_ENCODE_ANY);
    json_decref(string);
    return true;
}
