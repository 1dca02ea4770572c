/* A map file as a tree of values, whether it was JSON or Tiled's XML. Reading goes on after a
 * fault, with default values, and the first fault is the one reported. */
#ifndef QUOIN_IMPORT_MAP_FILE_H
#define QUOIN_IMPORT_MAP_FILE_H

#include "core/tree.h"
#include "import/content.h"

#include <quoin/file.h>
#include <quoin/maths.h>

/* No length or place in a map is further from zero, so that a float holds each whole pixel. */
enum { QN_MAP_EXTENT = 1 << 24 };

/* Shared by all the files of one map. */
typedef struct {
    qn_error error;
    bool failed;
} qn_first_failure;

typedef struct {
    const char *text; /* Not terminated. */
    size_t size;
} qn_text_span;

typedef struct {
    qn_path path;
    qn_content content;
    qn_buffer block;
    const qn_value *root;
    qn_first_failure *verdict;
} qn_map_file;

/* Makes from TMX, TSX or TX text the tree that Tiled's JSON format has. NULL on failure. */
const qn_value *qn_tree_from_xml(qn_buffer *block, const qn_buffer *text, const char *path,
                                 qn_error *err);

/* Close it even after a failure. */
bool qn_map_file_open(qn_map_file *file, const char *path, qn_first_failure *verdict);
void qn_map_file_close(qn_map_file *file);

/* Reports at the line of `node`, unless something has failed already. Returns false. */
bool qn_map_file_fail(qn_map_file *file, const qn_value *node, const char *format, ...)
    QN_PRINTF(3, 4);

/* The same in two steps, for a fault that counts only if something turns out to depend on it. */
qn_error qn_map_file_describe(const qn_map_file *file, const qn_value *node, const char *format,
                              ...) QN_PRINTF(3, 4);
bool qn_map_file_refuse(qn_map_file *file, const char *description);

/* Each reads member `key` of `node`, or gives the fallback if that is missing or null. Numbers
 * and bools may be written as text, as XML has them. */
const char *qn_member_text(const qn_value *node, const char *key, const char *fallback);
double qn_member_number(qn_map_file *file, const qn_value *node, const char *key, double fallback);
/* A number within QN_MAP_EXTENT of zero. */
float qn_member_float(qn_map_file *file, const qn_value *node, const char *key, float fallback);
/* A whole number from `min` to `max`. The fallback is `min` or zero, whichever is greater. */
int32_t qn_member_int(qn_map_file *file, const qn_value *node, const char *key, int32_t min,
                      int32_t max);
bool qn_member_bool(qn_map_file *file, const qn_value *node, const char *key, bool fallback);
/* "#rrggbb" or "#aarrggbb", with or without the sign. */
qn_color qn_member_color(qn_map_file *file, const qn_value *node, const char *key,
                         qn_color fallback);
/* The same for the text that `node` holds as `key`. */
qn_color qn_text_color(qn_map_file *file, const qn_value *node, const char *key, const char *text,
                       qn_color fallback);
/* The index of the member among `names`, which ends with NULL. The fallback is the first. */
int32_t qn_member_choice(qn_map_file *file, const qn_value *node, const char *key,
                         const char *const *names);
/* Two members as a point, each with the same fallback. */
qn_vec2 qn_member_point(qn_map_file *file, const qn_value *node, const char *x_key,
                        const char *y_key, float fallback);
/* A list of objects. A missing one is NULL, which counts as empty. */
const qn_value *qn_member_list(qn_map_file *file, const qn_value *node, const char *key);
/* The text of a layer's cells: numbers with commas, or base64. */
qn_text_span qn_member_bulk(const qn_value *node, const char *key);

#endif
