/* Gathers the phrases that need translating, and writes them as a .pot file. */
#ifndef QUOIN_CORE_LANGUAGE_GATHER_H
#define QUOIN_CORE_LANGUAGE_GATHER_H

#include "core/arena.h"
#include "core/language/catalog.h"

typedef struct {
    qn_phrase phrase;
    const char *place; /* Where it was found. */
    int32_t order;
} qn_found_phrase;

/* Zero is empty. */
typedef struct {
    QN_ARRAY(qn_found_phrase) all;
    qn_arena texts;
} qn_phrase_list;

/* Copies the phrase, unless its text is NULL or empty. Its other parts may be NULL. */
void qn_phrases_add(qn_phrase_list *list, qn_phrase phrase, const char *place);
/* Adds the literals given to qn_tr, its kin and QN_WORDS in a C or C++ file, or in all those under
 * a folder, but for hidden folders and CMake's build folders. */
bool qn_phrases_scan(qn_phrase_list *list, const char *path, qn_error *err);
/* Leaves the first of each phrase, in the order that they were found. */
void qn_phrases_drop_repeats(qn_phrase_list *list);
void qn_phrases_print(const qn_phrase_list *list, const char *project, qn_buffer *pot);
void qn_phrases_free(qn_phrase_list *list);

#endif
