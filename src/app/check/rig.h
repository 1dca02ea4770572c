/* What a child plays a game on. Each call that returns false has noted a fault in the log. */
#ifndef QUOIN_APP_CHECK_RIG_H
#define QUOIN_APP_CHECK_RIG_H

#include "app/check/audit.h"
#include "app/check/check.h"
#include "app/menu.h"

/* It must not move. The child's end is what frees it. */
typedef struct {
    const qn_game *game;
    qn_log *log;
    qn_sim *sim;
    float patience; /* Seconds for a tick. */
    uint8_t soil;   /* What unset memory holds. */
    qn_auditor auditor;
    qn_stage stage;
    qn_offscreen *offscreen;
    qn_profile profile;
    qn_menu menu;
    qn_snapshot *spare;
    int32_t frames;
} qn_rig;

void qn_rig_init(qn_rig *rig, const qn_check *check, qn_log *log);
/* Says what the child is about to do, and starts the time that it may take. */
void qn_rig_enter(qn_rig *rig, qn_check_phase phase);
/* Makes a new simulation the rig's. The caller owns any that it had. */
bool qn_rig_start(qn_rig *rig, const qn_sim_desc *start);
/* If the game has a cache: destroys the simulation, for one with its state and a new cache. */
bool qn_rig_renew_cache(qn_rig *rig);

/* Makes the deed's events happen, and then plays its tick. */
bool qn_rig_tick(qn_rig *rig, qn_deed deed);
/* Ticks from one audit to the next, which keep a large state from taking all the time. */
int32_t qn_rig_audit_gap(const qn_rig *rig);
bool qn_rig_audit(qn_rig *rig);
/* Animates the art, and if `draws` makes a frame. Neither may change the state. */
bool qn_rig_show(qn_rig *rig, bool draws);
/* Saves the game and loads it, which may not change the state either. */
bool qn_rig_save_and_load(qn_rig *rig);
/* For a search's `reached`, with the rig as its context. It also starts the next tick's time. */
bool qn_rig_has_won(const void *state, const qn_sim *sim, void *context);
/* It fills in the budget, `cancelled` and the context. The caller frees the result. */
qn_solution qn_rig_solve(qn_rig *rig, qn_solve_desc desc);
/* The same search, but the log becomes its tree, with the rig's state as the root. */
void qn_rig_solve_with_trail(qn_rig *rig);

#endif
