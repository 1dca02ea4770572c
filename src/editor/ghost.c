#include "editor/ghost.h"

#include "sim/driving.h"

enum { REST_TICKS = 45 };

void qn_ghost_start(qn_ghost *ghost, const qn_prover *prover, double seconds) {
    qn_ghost_stop(ghost);
    ghost->sim = qn_sim_create_silent(prover->game, &prover->level, prover->asset_folder, NULL);
    if (ghost->sim) {
        qn_sim_keep_first_player(ghost->sim);
    }
    ghost->start = ghost->sim ? qn_sim_save(ghost->sim, NULL) : NULL;
    ghost->began = seconds;
}

void qn_ghost_advance(qn_ghost *ghost, const qn_prover *prover, double seconds) {
    int32_t length = prover->solution.inputs.count;
    double due = (seconds - ghost->began) * QN_TICKS_PER_SECOND;
    if (due > length + REST_TICKS) {
        qn_sim_restore(ghost->sim, ghost->start);
        ghost->began = seconds;
        ghost->played = 0;
        return;
    }
    while (ghost->played < qn_min((int32_t)due, length)) {
        qn_sim_tick_alike(ghost->sim, prover->solution.inputs.items[ghost->played++]);
    }
}

void qn_ghost_stop(qn_ghost *ghost) {
    qn_sim_destroy(ghost->sim);
    qn_snapshot_destroy(ghost->start);
    qn_texture_destroy(ghost->picture);
    *ghost = (qn_ghost){0};
}
