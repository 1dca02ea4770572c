/* Checks a solver's `cannot_win` against real play. Bursts of random input, each from some place
 * reached before, spread through a level. Wherever they would have touched the goal, had it stood
 * there, the bound must not deny a goal that does. */
#ifndef QUOIN_TESTS_ROAM_H
#define QUOIN_TESTS_ROAM_H

#include "support/play.h"

#include <quoin/runner.h>

typedef struct {
    const qn_game *game;
    int32_t goal; /* The kind of entity that wins. */
    uint32_t (*pick_input)(qn_rng *rng);
    qn_vec3 (*feet)(const qn_sim *sim);
    const qn_runner *(*runner)(const qn_sim *sim);
    bool (*touches)(const qn_sim *sim, qn_box goal);
    int32_t bursts;
} roamer;

/* Roams from the state of `sim`, which it destroys. Returns for how many of the grid's empty cells
 * the bound denies the goal. */
int32_t roam_within_bound(const roamer *who, qn_sim *sim, uint64_t seed);

#endif
