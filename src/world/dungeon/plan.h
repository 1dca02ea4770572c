/* What the dungeon generators share. */
#ifndef QUOIN_WORLD_DUNGEON_PLAN_H
#define QUOIN_WORLD_DUNGEON_PLAN_H

#include <quoin/dungeon.h>
#include <quoin/random.h>

static inline int32_t plan_index(const qn_dungeon *dungeon, qn_cell cell) {
    return cell.y * dungeon->width + cell.x;
}

static inline qn_cell plan_cell(const qn_dungeon *dungeon, int32_t index) {
    return qn_cell_at(index % dungeon->width, index / dungeon->width, 0);
}

static inline bool plan_contains(const qn_dungeon *dungeon, qn_cell cell) {
    return cell.x >= 0 && cell.x < dungeon->width && cell.y >= 0 && cell.y < dungeon->height;
}

static inline bool plan_is_passable(qn_plan_square square, bool through_locks) {
    return square == QN_PLAN_FLOOR || square == QN_PLAN_DOOR ||
           (square == QN_PLAN_LOCKED_DOOR && through_locks);
}

static inline void plan_set(qn_dungeon *dungeon, qn_cell cell, qn_plan_square square) {
    dungeon->squares[plan_index(dungeon, cell)] = (uint8_t)square;
}

/* Turns the rectangle between two corners into floor. */
void qn_plan_dig(qn_dungeon *dungeon, qn_cell a, qn_cell b);
/* Fills `steps` with distances from `from`. */
void qn_plan_measure(qn_dungeon *dungeon, qn_cell from, bool through_locks);

/* Calls `link` for the edges of a random tree that spans a lattice, `a` being left of or above
 * `b`. The tree is grown depth first, which gives long winding branches. */
typedef void plan_link(void *context, qn_cell a, qn_cell b);
void qn_plan_span(qn_rng *rng, qn_cell lattice, plan_link *link, void *context);

/* Sets the start and a goal far from it, and locks some of the doors between them.
 * Each door must be the only way between its two sides. */
void qn_plan_set_quest(qn_dungeon *dungeon, const qn_dungeon_desc *desc, qn_cell start);

/* Each digs its style of dungeon into solid rock and sets its quest. */
void qn_plan_walker(qn_dungeon *dungeon, const qn_dungeon_desc *desc, qn_rng *rng);
void qn_plan_perfect(qn_dungeon *dungeon, const qn_dungeon_desc *desc, qn_rng *rng);
void qn_plan_rooms(qn_dungeon *dungeon, const qn_dungeon_desc *desc, qn_rng *rng);

void qn_plan_add_holes(qn_dungeon *dungeon, int32_t count, qn_rng *rng);

#endif
