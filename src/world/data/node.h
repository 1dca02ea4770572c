/* Described memory as a tree: a node is a struct, an array, a vector or one value. Whatever reads,
 * writes, checks or shows described data walks these. */
#ifndef QUOIN_WORLD_DATA_NODE_H
#define QUOIN_WORLD_DATA_NODE_H

#include "world/field_values.h"

#include <quoin/field.h>
#include <quoin/memory.h>

typedef enum { QN_NODE_VALUE, QN_NODE_VECTOR, QN_NODE_ARRAY, QN_NODE_STRUCT } qn_node_shape;

typedef struct qn_node {
    const struct qn_node *parent; /* Borrowed, or NULL. */
    const qn_field *row;          /* NULL in a root and in its elements. */
    qn_struct of;                 /* If `store` is QN_STORE_STRUCT. */
    qn_store store;
    qn_store plain; /* How rows of `of` that name no member are stored. */
    qn_node_shape shape;
    int32_t index; /* Among its parent's children. */
    char *at;      /* Written to only by the calls that say so. */
    size_t size;
} qn_node;

/* One struct at `bytes`, or `count` of them. */
qn_node qn_node_of(const qn_struct *type, const void *bytes);
qn_node qn_node_array(const qn_struct *type, const void *bytes, size_t count);
/* A table whose rows need name no member. Row i is then element i of an array of `plain`. Text
 * that does not fit in one of those comes after them all. */
qn_node qn_node_record(const char *name, const qn_field *rows, int32_t count, qn_store plain,
                       const void *bytes);

/* What a row would be as a member, but in no memory: only its shape and field can be asked for. */
qn_node qn_row_node(const qn_field *row, qn_store plain);

/* Members, elements or coordinates. A struct that is not described has none. */
int32_t qn_node_count(const qn_node *node);
qn_node qn_node_child(const qn_node *node, int32_t index);
/* Finds a descendant by a path such as "party[2].feet.x". The result has no parent. */
bool qn_node_find(const qn_node *node, const char *path, qn_node *out);
/* Its path from the root, whose own name is left out. */
qn_field_text qn_node_path(const qn_node *node);
/* Bytes in one element of `store`: 0 for a struct or a char array. */
size_t qn_store_size(qn_store store);

/* ---- One value (value.c) ---- */

/* Its row, with the type and range that the member implies, for the qn_field_ calls. */
qn_field qn_node_field(const qn_node *node);
/* As those calls take it. A whole number past 2^53 is rounded. */
double qn_node_get(const qn_node *node);
/* Writes the nearest value that the field accepts. */
void qn_node_set(const qn_node *node, double value);
/* Appends it exactly, as qn_node_parse reads it. */
void qn_node_print(const qn_node *node, qn_buffer *out);
/* Writes what a user typed. The error names the path. */
bool qn_node_parse(const qn_node *node, const char *text, qn_error *err);

/* ---- All the values below a node (walk.c) ---- */

typedef void qn_value_visitor(const qn_node *value, void *context);
void qn_node_walk(const qn_node *node, qn_value_visitor *visit, void *context);
/* Writes each one's default. */
void qn_node_reset(const qn_node *node);
/* Fails, naming the first, if any is one that its field does not accept. */
bool qn_node_check(const qn_node *node, qn_error *err);
/* Appends each qn_string's text, with its terminator. */
void qn_node_list_strings(const qn_node *node, qn_buffer *out);
/* Makes each value of `to` that of the same name in `from`, whose struct may be an older one of any
 * layout. What `from` lacks is left alone. Bytes that either does not describe are copied only if
 * `same_build` and their sizes agree; else this fails. */
bool qn_node_convert(const qn_node *to, const qn_node *from, bool same_build, qn_error *err);

/* ---- The tables themselves (table_check.c) ---- */

/* Fails, naming the row or the bytes, if a table is wrong or does not cover its struct. */
bool qn_struct_check(const qn_struct *type, qn_error *err);
/* The same for rows that need name no member, and need cover nothing, but must fit in `room`. */
bool qn_record_check(const qn_node *record, size_t room, qn_error *err);

#endif
