/* Logs each tick of the solver's search, so that if one crashes the way to it is known. */
#include "app/check/rig.h"

enum { SLOTS = 2 * QN_LOG_ENTRIES };

/* The hints take no context. Only a child comes here, and only once. */
static struct {
    qn_rig *rig;
    int32_t count;  /* Entries in the log. */
    int32_t *slots; /* A table of entries by their hashes. Empty ones stand for the root. */
} trail;

static int32_t *slot_of(uint64_t hash) {
    uint64_t slot = hash % SLOTS;
    while (trail.slots[slot] != 0 && trail.rig->log->entries[trail.slots[slot]].hash != hash) {
        slot = (slot + 1) % SLOTS;
    }
    return &trail.slots[slot];
}

static bool before_tick(const void *state, const qn_sim *sim, const qn_move *move, int32_t elapsed,
                        qn_input *input) {
    const qn_solver_hints *hints = &trail.rig->game->solver;
    if (hints->steer && !hints->steer(state, sim, move, elapsed, input)) {
        return false;
    }
    qn_log *log = trail.rig->log;
    if (trail.count < QN_LOG_ENTRIES) {
        qn_log_entry *entry = &log->entries[trail.count];
        *entry = (qn_log_entry){.previous = *slot_of(qn_sim_hash(sim))};
        entry->deed.inputs.of[qn_sim_first_player(sim)] = *input;
        if (entry->previous == 0 && qn_sim_player_count(trail.rig->sim) > 1) {
            entry->deed.players = qn_sim_players(sim); /* The solver has sent the others away. */
        }
        log->head = trail.count++;
    }
    return true;
}

static bool after_tick(const void *state, const qn_sim *sim, void *context) {
    qn_log *log = trail.rig->log;
    log->entries[log->head].hash = qn_sim_hash(sim);
    *slot_of(log->entries[log->head].hash) = log->head;
    return qn_rig_has_won(state, sim, context);
}

void qn_rig_solve_with_trail(qn_rig *rig) {
    trail.rig = rig;
    trail.count = 1;
    trail.slots = QN_NEW_ARRAY(int32_t, SLOTS);
    rig->log->head = 0;
    qn_solver_hints hints = rig->game->solver;
    hints.steer = before_tick;
    qn_rig_solve(rig, (qn_solve_desc){&hints, .reached = after_tick});
}
