/* One value of a field: its limits, and its text in files and the editor. */
#ifndef QUOIN_WORLD_FIELD_VALUES_H
#define QUOIN_WORLD_FIELD_VALUES_H

#include <quoin/field.h>

/* The index of the named row, or -1. */
int32_t qn_field_find(const qn_field *fields, int32_t count, const char *name);
int32_t qn_field_choice_count(const qn_field *field);

/* The calls below take one value as a double. For text, that is a number which stands for it. */
static inline bool qn_field_is_text(const qn_field *field) {
    return field->type == QN_FIELD_TEXT || field->type == QN_FIELD_LEVEL ||
           field->type == QN_FIELD_ASSET;
}

/* `initial`, or `text`. */
double qn_field_initial(const qn_field *field);
/* Checks a value, or reads one as users type it. The error names the field and what would do. */
bool qn_field_check(const qn_field *field, double value, qn_error *err);
bool qn_field_parse(const qn_field *field, const char *text, double *out, qn_error *err);

typedef struct {
    char text[QN_MAX_TEXT];
} qn_field_text;

/* A value as qn_field_parse reads it. Long text is cut short. */
qn_field_text qn_field_format(const qn_field *field, double value);
/* What the field accepts, such as "a whole number from 1 to 9". */
qn_field_text qn_field_describe(const qn_field *field);

/* The least value of a field of any type but text. */
double qn_field_min(const qn_field *field);

#endif
