/* Finds the place of a name in some array, in a time that does not grow with the array. */
#ifndef QUOIN_IMPORT_NAME_INDEX_H
#define QUOIN_IMPORT_NAME_INDEX_H

#include <quoin/base.h>

#include <jansson.h>

/* Zero is empty. */
typedef struct {
    json_t *places;
} qn_name_index;

/* -1 if the name is not there. */
static inline int32_t qn_name_index_find(const qn_name_index *index, const char *name) {
    const json_t *place = json_object_get(index->places, name);
    return place ? (int32_t)json_integer_value(place) : -1;
}

/* Copies the name. */
static inline void qn_name_index_set(qn_name_index *index, const char *name, int32_t place) {
    if (!index->places) {
        index->places = json_object();
    }
    json_object_set_new_nocheck(index->places, name, json_integer(place));
}

static inline void qn_name_index_free(qn_name_index *index) {
    json_decref(index->places);
}

#endif
