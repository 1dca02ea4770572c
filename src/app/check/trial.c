/* Plays one run from its start, in a new process. To look for a desync it is played in two, and
 * the second changes just one thing, which is thus the cause of any difference. */
#include "app/check/rig.h"

#include "platform/host.h"

#include <string.h>
#include <time.h>

enum {
    TICKS_PER_FRAME = 32,
    CLOSE_TICKS = 8, /* At the end of a run, each of which is drawn and audited. */
    LEGS = 32,       /* That a run is cut into, for rewinding and for new caches. */
    DETOUR_TICKS = 4,
    PLAIN_SOIL = 0x11,
    OTHER_SOIL = 0xee,
};

typedef struct {
    const qn_trial *trial;
    const qn_run_plan *run;
    qn_cause changed; /* The thing that is different this time. */
    qn_rig rig;
} attempt;

void qn_wait_for_next_second(int64_t since) {
    while (time(NULL) == since) {
        qn_sleep(0.02);
    }
}

/* Going by the tick, `rand` gives the same however often the run is rewound. */
static void come_to(attempt *self, int32_t tick) {
    self->rig.log->head = tick;
    if (self->trial->cause != QN_CAUSE_NONE) {
        const uint32_t salt = self->changed == QN_CAUSE_RAND ? self->trial->salt + 1 : 0;
        qn_seed_c_library((uint32_t)qn_hash_mix(salt, (uint64_t)tick));
    }
}

static bool begin(attempt *self) {
    qn_rig *rig = &self->rig;
    qn_rig_init(rig, self->trial->check, self->trial->log);
    rig->patience /= self->trial->haste;
    rig->soil = self->changed == QN_CAUSE_UNSET ? OTHER_SOIL : PLAIN_SOIL;
    qn_soil_heap(rig->soil);
    come_to(self, 0);
    return qn_rig_start(rig, &self->run->start);
}

static bool play_tick(attempt *self, int32_t tick) {
    come_to(self, tick);
    return qn_rig_tick(&self->rig, self->run->deeds.items[tick - 1]);
}

/* ---- Once, looking for all but a desync ---- */

static void examine(void *context) {
    attempt *self = context;
    qn_rig *rig = &self->rig;
    const int32_t count = self->run->deeds.count;
    bool ok = begin(self) && qn_rig_audit(rig);
    for (int32_t tick = 1; ok && tick <= count; tick++) {
        if (!play_tick(self, tick)) {
            return;
        }
        const bool is_close = tick > count - CLOSE_TICKS;
        const bool audits = is_close || tick % qn_rig_audit_gap(rig) == 0;
        ok = (!audits || qn_rig_audit(rig)) &&
             (!self->trial->draws || qn_rig_show(rig, is_close || tick % TICKS_PER_FRAME == 0));
    }
    ok = ok && qn_rig_audit(rig);
    if (ok && self->trial->phase == QN_PHASE_SAVE) {
        qn_rig_save_and_load(rig);
    } else if (ok && self->trial->phase == QN_PHASE_SOLVE) {
        qn_rig_solve_with_trail(rig);
    }
}

/* ---- The first of two ---- */

static void note_state(attempt *self, int32_t tick) {
    qn_log *log = self->rig.log;
    log->entries[tick].hash = qn_sim_hash(self->rig.sim);
    if (tick == self->trial->naming) {
        qn_buffer copy = {0};
        qn_state_copy(self->rig.sim, &copy);
        log->copy_size = copy.size < sizeof log->copy ? copy.size : sizeof log->copy;
        memcpy(log->copy, copy.bytes, log->copy_size);
    }
}

static void play_plainly(void *context) {
    attempt *self = context;
    if (begin(self)) {
        note_state(self, 0);
        for (int32_t tick = 1; tick <= self->run->deeds.count && play_tick(self, tick); tick++) {
            note_state(self, tick);
        }
    }
}

/* ---- The second ---- */

static bool agrees(attempt *self, int32_t tick) {
    static const char VERB[] = "differs between two runs of the same inputs";
    qn_log *log = self->rig.log;
    if (qn_sim_hash(self->rig.sim) == log->entries[tick].hash) {
        return true;
    }
    if (tick == self->trial->naming) {
        const qn_buffer copy = {log->copy, log->copy_size};
        qn_state_difference(self->rig.sim, &copy, QN_FAULT_DESYNC, VERB, &log->fault);
    } else {
        qn_fault_note(&log->fault, QN_FAULT_DESYNC, NULL, "the state %s", VERB);
    }
    log->fault.cause = self->changed;
    return false;
}

static bool play_leg(attempt *self, int32_t from, int32_t ticks) {
    const int32_t to = qn_min(from + ticks, self->run->deeds.count);
    bool ok = true;
    for (int32_t tick = from + 1; ok && tick <= to; tick++) {
        ok = play_tick(self, tick) && agrees(self, tick);
        if (ok && self->changed == QN_CAUSE_DRAWING) {
            const bool is_close = tick > self->run->deeds.count - 2 * TICKS_PER_FRAME;
            ok = qn_rig_show(&self->rig, is_close || tick % CLOSE_TICKS == 0);
        }
    }
    return ok;
}

/* What a level's start leaves outside the state shows once another level has started. */
static void visit_next_level(qn_rig *rig) {
    qn_rig_enter(rig, QN_PHASE_START);
    if (qn_sim_play_level(rig->sim, qn_sim_level(rig->sim)->number + 1, &(qn_arrival){0}, NULL)) {
        for (int32_t i = 0; i < DETOUR_TICKS; i++) {
            qn_rig_tick(rig, (qn_deed){0});
        }
    }
}

/* The last leg goes first, so that each meets what later play has left outside the state. */
static bool play_legs_again(attempt *self, qn_snapshot *const *starts, int32_t count,
                            int32_t ticks) {
    bool ok = true;
    for (int32_t leg = count - 1; ok && leg >= 0; leg--) {
        qn_sim_restore(self->rig.sim, starts[leg]);
        ok = (self->changed != QN_CAUSE_GLOBAL || qn_rig_renew_cache(&self->rig)) &&
             play_leg(self, leg * ticks, ticks);
    }
    return ok;
}

static bool start_again(attempt *self) {
    come_to(self, 0);
    return qn_rig_start(&self->rig, &self->run->start) && agrees(self, 0);
}

static void play_otherwise(void *context) {
    attempt *self = context;
    qn_rig *rig = &self->rig;
    const int32_t ticks = self->run->deeds.count / LEGS + 1;
    qn_snapshot *starts[LEGS];
    int32_t count = 0;
    bool ok = begin(self) && agrees(self, 0);
    for (; ok && count * ticks < self->run->deeds.count; count++) {
        starts[count] = qn_sim_save(rig->sim, NULL);
        ok = (self->changed != QN_CAUSE_CACHE || qn_rig_renew_cache(rig)) &&
             play_leg(self, count * ticks, ticks);
    }
    const bool rewinds = self->changed == QN_CAUSE_GLOBAL || self->changed == QN_CAUSE_STALE_CACHE;
    if (ok && rewinds && play_legs_again(self, starts, count, ticks)) {
        visit_next_level(rig);
        ok = play_legs_again(self, starts, count, ticks);
        if (ok && self->changed == QN_CAUSE_GLOBAL) {
            start_again(self);
        }
    }
}

/* ---- In the command's own process ---- */

qn_finding qn_log_finding(const qn_log *log) {
    qn_finding found = {.fault = log->fault, .phase = log->phase, .stack = log->child.stack};
    if (log->child.fate == QN_CHILD_CRASHED) {
        qn_fault_note(&found.fault, QN_FAULT_CRASH, NULL, "%s",
                      qn_child_crash_text(&log->child).text);
    } else if (log->child.fate == QN_CHILD_HUNG) {
        qn_fault_note(&found.fault, QN_FAULT_HANG, NULL, "The game does not come back");
    }
    found.fault.tick = log->head;
    return found;
}

static qn_finding attempt_in_child(qn_trial *trial, const qn_run_plan *run, qn_cause changed,
                                   void (*play)(void *context)) {
    qn_log *log = trial->log;
    log->fault = (qn_fault){0};
    log->tally = (qn_check_tally){0};
    log->must_stop = false;
    attempt *self = QN_NEW(attempt);
    self->trial = trial;
    self->run = run;
    self->changed = changed;
    const bool started = qn_child_start(&log->child, play, self, true, NULL);
    qn_child_wait(&log->child);
    qn_free(self);
    trial->ticks += log->tally.ticks;
    return started ? qn_log_finding(log) : (qn_finding){0};
}

qn_finding qn_trial_run(qn_trial *trial, const qn_run_plan *run) {
    if (trial->cause == QN_CAUSE_NONE) {
        return attempt_in_child(trial, run, QN_CAUSE_NONE, examine);
    }
    const qn_finding plain = attempt_in_child(trial, run, QN_CAUSE_NONE, play_plainly);
    if (plain.fault.kind != QN_FAULT_NONE) {
        return plain;
    }
    if (trial->waits) {
        qn_wait_for_next_second(time(NULL));
    }
    return attempt_in_child(trial, run, trial->cause, play_otherwise);
}
