/* A level to build on from nothing. */
#ifndef QUOIN_EDITOR_BLANK_H
#define QUOIN_EDITOR_BLANK_H

#include <quoin/level.h>

/* A level of the size of `like` that holds only what play needs: one of each required or unique
 * entity and, if they stand on something in `like`, a floor of that. */
bool qn_level_blank(qn_level *blank, const qn_level *like, qn_error *err);

#endif
