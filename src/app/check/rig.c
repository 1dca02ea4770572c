#include "app/check/rig.h"

#include "core/pack.h"
#include "sim/save/save.h"
#include "stage/assets.h"

#include <string.h>

enum {
    BYTES_PER_AUDIT_TICK = 4096,
    FRAMES_PER_RENDER = 128,
    MOST_SOLVER_TICKS = 60000,
};

void qn_rig_init(qn_rig *rig, const qn_check *check, qn_log *log) {
    *rig = (qn_rig){.game = check->invocation->game,
                    .log = log,
                    .patience = (float)check->hang_seconds,
                    .stage = check->stage,
                    .offscreen = check->offscreen};
    qn_profile_init(&rig->profile, rig->game, NULL);
    qn_menu_init(&rig->menu, &rig->profile, NULL);
    rig->menu.offers = QN_MENU_USUAL_OFFERS;
}

static void enter(qn_rig *rig, qn_check_phase phase, bool is_slow) {
    rig->log->phase = phase;
    qn_child_beat(&rig->log->child, rig->patience * (is_slow ? QN_SLOW_WORK : 1));
}

void qn_rig_enter(qn_rig *rig, qn_check_phase phase) {
    enter(rig, phase, phase != QN_PHASE_TICK && phase != QN_PHASE_DRAW);
}

static bool adopt(qn_rig *rig, qn_sim *sim, const qn_error *err) {
    if (!sim) {
        return qn_fault_note(&rig->log->fault, QN_FAULT_LEVEL, NULL, "%s", err->message);
    }
    sim->silent = false;
    rig->sim = sim;
    return true;
}

bool qn_rig_start(qn_rig *rig, const qn_sim_desc *start) {
    qn_rig_enter(rig, QN_PHASE_START);
    qn_soil_stack(rig->soil);
    qn_error err;
    return adopt(rig, qn_sim_create(rig->game, start, &err), &err);
}

bool qn_rig_renew_cache(qn_rig *rig) {
    qn_sim *old = rig->sim;
    if (!old->cache) {
        return true;
    }
    qn_rig_enter(rig, QN_PHASE_START);
    qn_error err;
    qn_sim *clone = qn_sim_clone_silent(old, &err);
    qn_sim_destroy(old);
    return adopt(rig, clone, &err);
}

bool qn_rig_tick(qn_rig *rig, qn_deed deed) {
    qn_sim *sim = rig->sim;
    if (deed.events != 0) {
        qn_error err;
        enter(rig, QN_PHASE_TICK, true);
        if (!qn_event_store_apply(&rig->log->events, deed.events, sim, &err)) {
            return qn_fault_note(&rig->log->fault, QN_FAULT_LEVEL, NULL, "%s", err.message);
        }
    }
    enter(rig, QN_PHASE_TICK,
          sim->core.change != QN_CHANGE_NONE && sim->core.darkness >= QN_FADE_TICKS - 1);
    if (deed.players != 0) {
        sim->party.present = deed.players;
    }
    if (deed.choice != 0) {
        sim->answer.choice = deed.choice;
        sim->answer.player = qn_sim_first_player(sim);
    }
    rig->log->tally.ticks++;
    qn_soil_stack(rig->soil);
    qn_sim_tick_all(sim, &deed.inputs);
    return true;
}

int32_t qn_rig_audit_gap(const qn_rig *rig) {
    return 1 + (int32_t)(qn_sim_state_bytes(rig->sim) / BYTES_PER_AUDIT_TICK);
}

bool qn_rig_audit(qn_rig *rig) {
    return qn_audit(&rig->auditor, rig->sim, &rig->log->fault);
}

/* Notes how the state differs from the spare snapshot. */
static bool note_change(qn_rig *rig, qn_fault_kind kind, const char *verb) {
    qn_sim *before = qn_sim_allocate(rig->game, NULL);
    qn_sim_restore(before, rig->spare);
    qn_buffer copy = {0};
    qn_state_copy(before, &copy);
    return qn_state_difference(rig->sim, &copy, kind, verb, &rig->log->fault);
}

static void animate(const qn_rig *rig) {
    if (rig->game->animate) {
        rig->game->animate(rig->stage.art, rig->sim);
    }
}

bool qn_rig_show(qn_rig *rig, bool draws) {
    qn_rig_enter(rig, QN_PHASE_DRAW);
    if (!draws) {
        animate(rig);
        return true;
    }
    rig->spare = qn_sim_save(rig->sim, rig->spare);
    const uint64_t hash = qn_sim_hash(rig->sim);
    animate(rig);
    rig->stage.sim = rig->sim;
    qn_shot shot = qn_stage_draw(&rig->stage, qn_offscreen_begin(rig->offscreen), 0.5F);
    qn_menu_draw(&rig->menu, &shot);
    if (++rig->frames % FRAMES_PER_RENDER == 0) {
        enter(rig, QN_PHASE_DRAW, true);
        qn_offscreen_render(rig->offscreen);
    }
    qn_error err;
    if (!qn_assets_check(rig->stage.assets, &err)) {
        return qn_fault_note(&rig->log->fault, QN_FAULT_DRAW, NULL, "%s", err.message);
    }
    return qn_sim_hash(rig->sim) == hash ||
           note_change(rig, QN_FAULT_DRAW, "is changed by drawing");
}

bool qn_rig_save_and_load(qn_rig *rig) {
    qn_rig_enter(rig, QN_PHASE_SAVE);
    rig->spare = qn_sim_save(rig->sim, rig->spare);
    const uint64_t hash = qn_sim_hash(rig->sim);
    qn_buffer line = {0};
    qn_buffer body = {0};
    qn_buffer packed = {0};
    if (rig->game->save_line) {
        rig->game->save_line(rig->sim->state, rig->sim, &line);
    }
    qn_error err;
    bool ok = qn_save_body_write(&body, rig->sim, &err);
    if (ok) {
        qn_pack(&packed, body.bytes, body.size, true);
        ok = qn_sim_load(rig->sim, &packed, "the saved game", &err);
    }
    qn_buffer_free(&line);
    qn_buffer_free(&body);
    qn_buffer_free(&packed);
    if (!ok) {
        return qn_fault_note(&rig->log->fault, QN_FAULT_SAVE, NULL, "%s", err.message);
    }
    return qn_sim_hash(rig->sim) == hash ||
           note_change(rig, QN_FAULT_SAVE, "is changed by saving and loading");
}

static bool must_give_up(void *context) {
    const qn_rig *rig = context;
    return rig->log->must_stop;
}

bool qn_rig_has_won(const void *state, const qn_sim *sim, void *context) {
    (void)state;
    qn_rig *rig = context;
    enter(rig, QN_PHASE_SOLVE, false);
    return qn_sim_wins(sim) != qn_sim_wins(rig->sim);
}

qn_solution qn_rig_solve(qn_rig *rig, qn_solve_desc desc) {
    enter(rig, QN_PHASE_SOLVE, false);
    const int64_t budget = qn_solver_budget(&rig->game->solver);
    desc.budget = budget < MOST_SOLVER_TICKS ? budget : MOST_SOLVER_TICKS;
    desc.cancelled = must_give_up;
    desc.context = rig;
    return qn_solve(rig->sim, &desc);
}
