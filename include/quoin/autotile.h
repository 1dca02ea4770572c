/* quoin/autotile.h: chooses a cell's picture from which of its neighbours it joins. Nothing is
 * stored: the answer depends only on the cells as they are now, so it follows every edit and
 * rewind, and the order in which the cells were painted cannot matter. */
#ifndef QUOIN_AUTOTILE_H
#define QUOIN_AUTOTILE_H

#include <quoin/grid.h>

QN_BEGIN_DECLS

/* The neighbours in a cell's own layer. North is -y and east is +x. */
enum {
    QN_JOIN_N = 1 << 0,
    QN_JOIN_E = 1 << 1,
    QN_JOIN_S = 1 << 2,
    QN_JOIN_W = 1 << 3,
    QN_JOIN_NE = 1 << 4,
    QN_JOIN_SE = 1 << 5,
    QN_JOIN_SW = 1 << 6,
    QN_JOIN_NW = 1 << 7,
    QN_JOIN_SIDES = 0x0f,
    QN_JOIN_ALL = 0xff,
};

enum { QN_AUTOTILE_PIECES = 47 };

/* Which neighbours a cell joins. Zero: those of its own kind. */
typedef struct {
    uint64_t kinds; /* Bit i set: it joins cells of kind i, instead. */
    bool outside;   /* It also joins all that is off the grid. */
} qn_join_rule;

/* The QN_JOIN_ bits of the four sides, 0 to 15: the frame in a 16-piece set, such as roads. */
uint32_t qn_autotile_sides(const qn_grid *grid, qn_cell cell, qn_join_rule rule);
/* The bits of all eight neighbours. A corner counts only if both sides next to it do. */
uint32_t qn_autotile_joins(const qn_grid *grid, qn_cell cell, qn_join_rule rule);

/* The frame for any QN_JOIN_ bits in a 47-piece set. Pieces are in order of their bits, so the
 * first 16 are the 16-piece set and the last is joined all round. */
int32_t qn_autotile_piece(uint32_t joins);
/* The bits that a piece shows, for making a set. */
uint32_t qn_autotile_piece_joins(int32_t piece);

QN_END_DECLS
#endif
