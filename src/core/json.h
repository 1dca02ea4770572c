/* JSON as jansson's values, which can be changed and written, with errors that can name the line of
 * any value. */
#ifndef QUOIN_CORE_JSON_H
#define QUOIN_CORE_JSON_H

#include <quoin/memory.h>
#include <quoin/number.h>

#include <jansson.h>

typedef struct {
    json_t *root;
    const char *path; /* Borrowed. */
    qn_buffer text;
    qn_error *err;             /* Where the calls below report. */
    bool allows_repeated_keys; /* Then the last one counts. */
} qn_json;

/* Reads a file of at most QN_MAX_NESTING levels. Close it after a success. */
bool qn_json_open(qn_json *file, const char *path, qn_error *err);
/* The same for a file whose `path`, `text` and `err` are set. Close it whatever the result. */
bool qn_json_parse(qn_json *file);
void qn_json_close(qn_json *file);
/* A new reference, or NULL if the text is not valid. */
json_t *qn_json_from_text(const char *text, size_t size);

/* Reports at the line of member `key` of the object `node`; or, if `key` is NULL or not there, at
 * the line of `node`, which must not be true, false or null. Returns false. */
bool qn_json_fail(const qn_json *file, const json_t *node, const char *key, const char *format, ...)
    QN_PRINTF(4, 5);

/* Fails unless `node` is an object whose keys are all among `known`, which ends with NULL. */
bool qn_json_expect_keys(const qn_json *file, json_t *node, const char *const *known);

/* The text of `object[key]`, or "" if it is not text. */
const char *qn_json_text(const json_t *object, const char *key);
/* A number, flag or text as it would be typed, perhaps in `room`. NULL for anything else. */
const char *qn_json_plain_text(const json_t *value, qn_number_text *room);

/* Appends `value` as text. The `flags` are jansson's, such as JSON_COMPACT. */
void qn_json_append(qn_buffer *out, const json_t *value, size_t flags);
/* Appends `text` as a JSON string. Fails if it is not UTF-8. */
bool qn_json_append_string(qn_buffer *out, const char *text);

#endif
