/* A small game that uses every kind of state: walk a cell a tick to the goal, eating crumbs, while
 * moths flutter at random. Pits kill. */
#ifndef QUOIN_TESTS_SIM_TOY_H
#define QUOIN_TESTS_SIM_TOY_H

#include <quoin/game.h>

enum { TOY_FLOOR, TOY_WALL, TOY_PIT, TOY_CRUMB };
enum { TOY_WALKER, TOY_GOAL, TOY_MOTH };
enum { TOY_LEFT, TOY_RIGHT, TOY_UP, TOY_DOWN };
enum { TOY_SIDE, TOY_WALLS, TOY_TINT, TOY_NOTE, TOY_COMFORT };
enum { TOY_MUSIC };

typedef struct {
    int32_t crumbs;
} toy_state;

extern const qn_game toy_game;

/* A level from rows that end in newlines: the cells' symbols, @ for the walker and G for the goal.
 */
qn_level toy_sketch(const char *rows);
qn_input toy_random_input(qn_rng *rng);
/* Makes one change of any kind to `level`. */
void toy_random_edit(qn_level *level, qn_rng *rng);

#endif
