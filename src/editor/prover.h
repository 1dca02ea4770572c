/* Asks the solver, in the background, whether the level being edited can be beaten. */
#ifndef QUOIN_EDITOR_PROVER_H
#define QUOIN_EDITOR_PROVER_H

#include "core/task.h"
#include "sim/search.h"

#include <quoin/game.h>

/* Zero is ready to use. */
typedef struct {
    qn_task task;
    atomic_bool cancelled;
    double turn_began; /* Seconds. */
    const qn_game *game;
    const char *asset_folder;
    /* The one last searched. The task owns it, `search` and `solution` while it runs. */
    qn_level level;
    uint64_t level_hash;
    qn_search *search; /* NULL once it is over. */
    qn_solution solution;
    bool answered; /* `solution` is for the level last given to qn_prover_update. */
} qn_prover;

/* Collects an answer, and starts again if the level of `sim` is another. Never waits. Returns
 * whether `answered` changed. */
bool qn_prover_update(qn_prover *prover, const qn_sim *sim);
/* Whether the search gets on only by more updates, for want of a thread. */
bool qn_prover_wants_turn(const qn_prover *prover);
void qn_prover_free(qn_prover *prover);

#endif
