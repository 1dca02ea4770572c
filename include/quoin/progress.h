/* quoin/progress.h: one line on stderr that follows long work, shown only on a terminal. */
#ifndef QUOIN_PROGRESS_H
#define QUOIN_PROGRESS_H

#include <quoin/base.h>

QN_BEGIN_DECLS

/* Zero is ready for use. */
typedef struct {
    double next_update;
    bool shown;
} qn_progress;

/* Cheap enough to call for every step. Work that ends within half a second shows nothing. */
void qn_progress_show(qn_progress *progress, const char *format, ...) QN_PRINTF(2, 3);
/* Wipes the line. Call it before printing anything else. */
void qn_progress_clear(qn_progress *progress);

QN_END_DECLS
#endif
