/* quoin/base.h: what every other header needs, the stated limits, and errors. */
#ifndef QUOIN_BASE_H
#define QUOIN_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#define QN_BEGIN_DECLS extern "C" {
#define QN_END_DECLS }
#else
#define QN_BEGIN_DECLS
#define QN_END_DECLS
#endif

#if defined(__MINGW32__) && !defined(__clang__) /* There "printf" means Microsoft's formats. */
#define QN_PRINTF(format_at, first_at) __attribute__((format(gnu_printf, format_at, first_at)))
#else
#define QN_PRINTF(format_at, first_at) __attribute__((format(printf, format_at, first_at)))
#endif

/* The number of elements in an array (not a pointer). */
#define QN_COUNT(array) ((int32_t)(sizeof(array) / sizeof((array)[0])))

/* In an initialiser, fills a pointer and the count that follows it: `.cells = QN_TABLE(CELLS)`. */
#define QN_TABLE(array) (array), QN_COUNT(array)

#define QN_VERSION "0.1.0"

QN_BEGIN_DECLS

enum {
    QN_TICKS_PER_SECOND = 60,
    QN_MAX_SIDE = 16384,           /* Cells or pixels along one side. */
    QN_MAX_AREA = 1 << 28,         /* Cells or pixels in all. */
    QN_MAX_FILE_BYTES = 512 << 20, /* A file, or its unpacked contents. */
    QN_MAX_NESTING = 64,           /* Levels of nesting in a file. */
    QN_MAX_PATH = 1024,            /* Bytes in a path, with its terminator. */
};

/* Why a call failed, as one line for the user. Any `qn_error *` argument may be NULL. */
typedef struct {
    char message[QN_MAX_PATH];
} qn_error;

/* Writes "path:line: message" to `err` and returns false. A NULL path or a zero line is left out.
 * The arguments may include `err->message` itself, to add context to it. */
bool qn_fail(qn_error *err, const char *path, int32_t line, const char *format, ...)
    QN_PRINTF(4, 5);

/* Seconds on a steady clock with an arbitrary start. Never for simulation code. */
double qn_clock_seconds(void);

QN_END_DECLS
#endif
