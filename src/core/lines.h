/* Reads text that is lines of words, cutting it up in place. */
#ifndef QUOIN_CORE_LINES_H
#define QUOIN_CORE_LINES_H

#include <quoin/base.h>

typedef struct {
    char *next;       /* The lines still to come. */
    char *rest;       /* What is left of the present line. */
    int32_t number;   /* Of the present line. */
    const char *path; /* For errors. */
    qn_error *err;
} qn_lines;

/* Moves to the next line that is not blank or a # comment. Returns false at the end. */
bool qn_lines_next(qn_lines *lines);
/* The next word of the line; empty if there is none. */
const char *qn_lines_word(qn_lines *lines);
/* All the rest of the line, without the spaces around it. */
const char *qn_lines_rest(qn_lines *lines);
/* Whether the line has more words. */
bool qn_lines_more(const qn_lines *lines);

/* Each reads the next word, or reports that it is not such a number. */
bool qn_lines_int(qn_lines *lines, int32_t low, int32_t high, int32_t *out);
bool qn_lines_unsigned(qn_lines *lines, uint64_t *out);
bool qn_lines_float(qn_lines *lines, float *out);

/* Reports at the present line. Yields false. */
#define QN_LINES_FAIL(lines, ...) qn_fail((lines)->err, (lines)->path, (lines)->number, __VA_ARGS__)

#endif
