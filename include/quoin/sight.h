/* quoin/sight.h: field of view over one layer of cells.
 *
 * It is symmetric: of two clear cells, each sees the other or neither does. A wall is seen if any
 * light reaches it, so a room shows all its walls. Only whole numbers are used, and no memory. */
#ifndef QUOIN_SIGHT_H
#define QUOIN_SIGHT_H

#include <quoin/maths.h>

QN_BEGIN_DECLS

enum { QN_MAX_SIGHT = 1024 };

typedef struct {
    qn_cell eye;    /* Every cell reported has its z. */
    int32_t radius; /* Between cell centres, up to QN_MAX_SIGHT. */
    /* Whether `cell` hides what lies behind it. It may be off the map. */
    bool (*is_opaque)(void *context, qn_cell cell);
    /* Called for each cell in view, the eye's own included; twice for some on the diagonals. */
    void (*see)(void *context, qn_cell cell);
    void *context;
} qn_sight_desc;

void qn_sight_cast(const qn_sight_desc *desc);

QN_END_DECLS
#endif
