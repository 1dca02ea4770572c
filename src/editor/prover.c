#include "editor/prover.h"

/* A level made by hand may be harder than the generator's, and nobody is waiting. */
enum { PATIENCE = 10 };
/* Without threads, as on the web, somebody is. After this long the answer is "unknown". */
static const double SECONDS_IN_PLACE = 0.25;

static bool is_cancelled(void *context) {
    qn_prover *prover = context;
    return atomic_load(&prover->cancelled);
}

static bool must_stop(void *context) {
    const qn_prover *prover = context;
    return is_cancelled(context) ||
           (prover->task.in_place && qn_clock_seconds() > prover->began + SECONDS_IN_PLACE);
}

static void prove(void *context) {
    qn_prover *prover = context;
    qn_solve_desc desc = {.budget = PATIENCE * qn_solver_budget(&prover->game->solver),
                          .cancelled = must_stop,
                          .context = prover};
    prover->solution = qn_solve_level(prover->game, &prover->level, prover->asset_folder, &desc);
}

static void start(qn_prover *prover, const qn_sim *sim) {
    qn_solution_free(&prover->solution);
    qn_level_copy(&prover->level, qn_sim_level(sim));
    prover->level_hash = qn_sim_level_hash(sim);
    prover->game = qn_sim_game(sim);
    prover->asset_folder = qn_sim_asset_folder(sim);
    atomic_store(&prover->cancelled, false);
    prover->began = qn_clock_seconds();
    qn_task_start(&prover->task, prove, prover, "quoin solver");
}

bool qn_prover_update(qn_prover *prover, const qn_sim *sim) {
    bool was_answered = prover->answered;
    if (qn_sim_level_hash(sim) != prover->level_hash) {
        atomic_store(&prover->cancelled, true);
    }
    qn_task_collect(&prover->task);
    if (!prover->task.started && is_cancelled(prover)) {
        start(prover, sim);
    }
    prover->answered = !prover->task.started;
    return prover->answered != was_answered;
}

void qn_prover_free(qn_prover *prover) {
    atomic_store(&prover->cancelled, true);
    qn_task_wait(&prover->task);
    qn_solution_free(&prover->solution);
    qn_level_free(&prover->level);
}
