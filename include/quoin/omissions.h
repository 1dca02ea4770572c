/* quoin/omissions.h: what an imported file holds that Quoin does not use. */
#ifndef QUOIN_OMISSIONS_H
#define QUOIN_OMISSIONS_H

#include <quoin/base.h>

QN_BEGIN_DECLS

/* One line such as "skinning; animation", to show to the user. Zero, or empty, is nothing. */
typedef struct {
    char text[QN_MAX_PATH];
} qn_omissions;

/* Adds a name unless it is there already. A list that is full ends in "...". */
void qn_omit(qn_omissions *omissions, const char *format, ...) QN_PRINTF(2, 3);
/* Prints the list, if there is one, as a line about `path` on the standard error stream. */
void qn_omissions_warn(const qn_omissions *omissions, const char *path);

QN_END_DECLS
#endif
