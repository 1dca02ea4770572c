/* Described values as JSON, by name: a struct is an object, and an array or a vector a list. */
#ifndef QUOIN_WORLD_DATA_NODE_JSON_H
#define QUOIN_WORLD_DATA_NODE_JSON_H

#include "core/json.h"
#include "world/data/node.h"

/* Other tools read JSON numbers as doubles, which hold whole numbers up to this. */
#define QN_JSON_LARGEST_EXACT ((uint64_t)1 << 53)

/* Appends it on one line. Fails if a text is not UTF-8. */
bool qn_node_write_json(const qn_node *node, qn_buffer *out);
/* Writes what `parent[key]` gives, if it is there. With `lenient`, a value that is unknown or not
 * accepted is passed over, as it may be in a file from another build of the game. */
bool qn_node_read_json(const qn_node *node, const qn_json *file, const json_t *parent,
                       const char *key, bool lenient);
/* The index of the row that has, or had, this name; or -1. */
int32_t qn_field_find_or_renamed(const qn_field *fields, int32_t count, const char *name);

#endif
