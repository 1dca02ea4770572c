/* Turning and flipping cells and entities. Every turn here is the QN_TURN_ bits of quoin/grid.h. */
#ifndef QUOIN_EDITOR_TURNS_H
#define QUOIN_EDITOR_TURNS_H

#include <quoin/level.h>

enum {
    QN_TURN_RIGHT = QN_TURN_SWAP | QN_TURN_FLIP_X,
    QN_TURN_LEFT = QN_TURN_SWAP | QN_TURN_FLIP_Y,
};

/* Kind 0 keeps no turn, nor does a kind whose picture follows its neighbours. */
qn_tile qn_tile_turned(const qn_tables *tables, qn_tile tile, int32_t turn);
/* Where it stands. A size of its own turns with it, but that of its kind does not. */
void qn_placement_turn(qn_placement *placed, int32_t turn);

/* Turns the cells of `from`, which land on `to`. */
typedef struct {
    qn_region from, to;
    int32_t turn;
} qn_turning;

/* One that leaves the first corner where it is. */
qn_turning qn_turning_of(qn_region region, int32_t turn);
/* Where a cell goes. Like a placement's `at`, it may have fractions. */
qn_vec3 qn_turning_point(const qn_turning *turning, qn_vec3 at);
qn_cell qn_turning_cell(const qn_turning *turning, qn_cell cell);
/* Writes the cells in `region` of `from`, turned, to `grid`. */
void qn_turning_paste(const qn_turning *turning, const qn_tables *tables, qn_grid *grid,
                      const qn_grid *from, qn_region region);

#endif
