/* quoin/overview.h: a picture of a whole level, in the game's own art. */
#ifndef QUOIN_OVERVIEW_H
#define QUOIN_OVERVIEW_H

#include <quoin/stage.h>

QN_BEGIN_DECLS

/* Writes the stage's level as a PNG: a 2D one at the game's own scale, up to 4,096 pixels a side,
 * and a 3D one from above a corner, without its roof. */
bool qn_stage_save_overview(const qn_stage *stage, const char *path, qn_error *err);

QN_END_DECLS
#endif
