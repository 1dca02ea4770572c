/* Runs the children of a check in rounds, each of which ends at a fault, and works that out. */
#include "app/check/check.h"

#include "platform/host.h"

#include <quoin/jobs.h>
#include <quoin/progress.h>

#include <inttypes.h>
#include <string.h>

enum {
    PICTURE_WIDTH = 320,
    PICTURE_HEIGHT = 180,
    HANG_HASTE = 16,
    SHRUNK_HANG_HASTE = 4,
    MOST_FINDINGS = 8,
};

static const double POLL_SECONDS = 0.01;

typedef struct {
    qn_check *check;
    qn_log *log;
    uint64_t seed;
    int64_t ticks;
} worker;

static bool open_stage(qn_check *check, qn_error *err) {
    const qn_session_desc desc = {check->given ? check->given->start : check->start,
                                  .no_rewind = true};
    check->offscreen = qn_offscreen_create(QN_RENDERER_CPU, PICTURE_WIDTH, PICTURE_HEIGHT, err);
    return check->offscreen && qn_stage_open(&check->stage, check->invocation->game, &desc, err);
}

static void try_opening(void *context) {
    const worker *self = context;
    self->log->start = self->check->given ? self->check->given->start : self->check->start;
    qn_child_beat(&self->log->child, (float)self->check->hang_seconds * QN_SLOW_WORK);
    open_stage(self->check, NULL);
}

static void explore(void *context) {
    const worker *self = context;
    qn_explore(self->check, self->log, self->seed, self->ticks);
}

/* The way from the log's root to its head. A game's wild write may have damaged either. */
static qn_run_plan run_in(const qn_log *log) {
    qn_run_plan run = {log->start};
    for (int32_t at = log->head; at > 0 && at < QN_LOG_ENTRIES;) {
        *QN_PUSH(run.deeds) = log->entries[at].deed;
        at = log->entries[at].previous < at ? log->entries[at].previous : 0;
    }
    for (int32_t i = 0; i < run.deeds.count / 2; i++) {
        const qn_deed deed = run.deeds.items[i];
        run.deeds.items[i] = run.deeds.items[run.deeds.count - 1 - i];
        run.deeds.items[run.deeds.count - 1 - i] = deed;
    }
    return run;
}

/* A desync's cause is not known yet, so one stands for all. */
static bool is_the_same(const qn_finding *a, const qn_finding *b) {
    if (a->fault.kind == QN_FAULT_DESYNC || b->fault.kind == QN_FAULT_DESYNC) {
        return a->fault.kind == b->fault.kind;
    }
    return qn_fault_is_like(&a->fault, &b->fault) &&
           (a->fault.kind != QN_FAULT_CRASH ||
            strcmp(qn_call_stack_text(&a->stack).text, qn_call_stack_text(&b->stack).text) == 0);
}

static bool is_known(const qn_check *check, const qn_finding *finding) {
    for (int32_t i = 0; i < check->findings.count; i++) {
        if (is_the_same(finding, &check->findings.items[i])) {
            return true;
        }
    }
    return false;
}

static bool repeats(qn_trial *trial, qn_finding *finding) {
    qn_finding found = qn_trial_run(trial, &finding->run);
    if (!qn_fault_is_like(&found.fault, &finding->fault)) {
        return false;
    }
    found.run = finding->run;
    *finding = found;
    return true;
}

/* The whole run has had all its time. Waiting so long again would be too slow, so each try has a
 * little of it, and the shrunk run some more. */
static bool shrink_hang(qn_trial *trial, qn_finding *finding) {
    qn_finding whole = *finding;
    whole.run.deeds.items =
        qn_copy_bytes(whole.run.deeds.items, (size_t)whole.run.deeds.count * sizeof(qn_deed));
    trial->haste = HANG_HASTE;
    const bool shows = repeats(trial, finding);
    if (shows) {
        qn_shrink(trial, finding);
    }
    trial->haste = SHRUNK_HANG_HASTE;
    const bool holds = shows && repeats(trial, finding);
    qn_free(holds ? whole.run.deeds.items : finding->run.deeds.items);
    if (!holds) {
        *finding = whole;
    }
    return shows;
}

/* Lengthens the run by the solver's way to the fault, if plain play comes to it so. */
static void follow_solver(qn_trial *trial, qn_finding *finding) {
    const int32_t count = finding->run.deeds.count;
    qn_trial_run(trial, &finding->run);
    const qn_run_plan way = run_in(trial->log);
    for (int32_t i = 0; i < way.deeds.count && count + i + 1 < QN_LOG_ENTRIES; i++) {
        *QN_PUSH(finding->run.deeds) = way.deeds.items[i];
    }
    qn_free(way.deeds.items);
    trial->phase = QN_PHASE_TICK;
    if (!repeats(trial, finding)) {
        trial->phase = QN_PHASE_SOLVE;
        finding->run.deeds.count = count;
    }
}

static void work_out(const qn_check *check, qn_log *log, qn_finding *finding) {
    qn_trial trial = {check, log, finding->phase, .naming = -1, .haste = 1};
    if (finding->phase == QN_PHASE_SOLVE) {
        trial.haste = finding->fault.kind == QN_FAULT_HANG ? HANG_HASTE : 1;
        follow_solver(&trial, finding);
    }
    trial.draws = finding->phase == QN_PHASE_DRAW || finding->fault.kind == QN_FAULT_MISUSE;
    const bool needs_cause =
        finding->fault.kind == QN_FAULT_DESYNC && finding->fault.cause == QN_CAUSE_NONE;
    bool shows = false;
    if (finding->fault.kind == QN_FAULT_HANG) {
        shows = shrink_hang(&trial, finding);
    } else if (needs_cause ? qn_diagnose(&trial, finding) : repeats(&trial, finding)) {
        shows = true;
        qn_shrink(&trial, finding);
    }
    if (needs_cause && shows) {
        qn_name_desync(&trial, finding);
    } else if (needs_cause) {
        finding->fault.cause = QN_CAUSE_UNKNOWN;
    }
    if (finding->phase == QN_PHASE_SOLVE) {
        finding->fault.tick = finding->run.deeds.count;
    }
    finding->is_repeatable = shows;
}

/* Takes over the finding's run. */
static bool keep(qn_check *check, qn_log *log, qn_finding finding, qn_error *err) {
    qn_finding *kept = QN_PUSH(check->findings);
    *kept = finding;
    return qn_finding_write_replay(check, log, kept, err);
}

static bool take_finding(qn_check *check, qn_log *log, qn_error *err) {
    qn_finding finding = qn_log_finding(log);
    if (finding.fault.kind == QN_FAULT_NONE || is_known(check, &finding)) {
        return true;
    }
    finding.run = run_in(log);
    finding.fault.tick = finding.run.deeds.count;
    work_out(check, log, &finding);
    if (is_known(check, &finding)) { /* Shrinking may lead to a fault that was found before. */
        qn_free(finding.run.deeds.items);
        return true;
    }
    return keep(check, log, finding, err);
}

static void add_tally(qn_check_tally *sum, const qn_check_tally *more) {
    sum->ticks += more->ticks;
    sum->edits += more->edits;
    sum->places += more->places;
    sum->furthest_level = qn_max(sum->furthest_level, more->furthest_level);
}

static void watch_round(qn_check *check, const worker *workers) {
    qn_progress progress = {0};
    qn_check_tally tally;
    bool must_stop = false;
    for (bool is_running = true; is_running;) {
        qn_sleep(POLL_SECONDS);
        is_running = false;
        tally = check->tally;
        must_stop |= qn_clock_seconds() > check->deadline;
        for (int32_t i = 0; i < check->workers; i++) {
            qn_log *log = workers[i].log;
            const bool has_ended = qn_child_has_ended(&log->child);
            is_running |= !has_ended;
            must_stop |= has_ended && qn_log_finding(log).fault.kind != QN_FAULT_NONE;
            log->must_stop = must_stop;
            add_tally(&tally, &log->tally);
        }
        qn_progress_show(&progress, "%" PRId64 " ticks, %" PRId64 " places, as far as level %d",
                         tally.ticks, tally.places, tally.furthest_level);
    }
    qn_progress_clear(&progress);
    check->tally = tally;
}

static bool play_round(qn_check *check, worker *workers, qn_error *err) {
    const uint64_t seed = qn_hash_mix(check->seed, (uint64_t)check->findings.count);
    bool ok = true;
    for (int32_t i = 0; i < check->workers; i++) {
        qn_log *log = workers[i].log;
        memset(log, 0, offsetof(qn_log, entries));
        workers[i].seed = qn_hash_mix(seed, (uint64_t)i);
        workers[i].ticks = (check->most_ticks - check->tally.ticks - 1) / check->workers + 1;
        ok = ok && qn_child_start(&log->child, explore, &workers[i], false, err);
    }
    watch_round(check, workers);
    for (int32_t i = 0; ok && i < check->workers; i++) {
        ok = take_finding(check, workers[i].log, err);
    }
    return ok;
}

/* It ends with a round that finds nothing, or only what is known and hides whatever lies past it.
 */
static bool play_rounds(qn_check *check, worker *workers, qn_error *err) {
    int32_t known = -1;
    bool ok = true;
    while (ok && known < check->findings.count && check->findings.count < MOST_FINDINGS &&
           check->tally.ticks < check->most_ticks &&
           (known < 0 || qn_clock_seconds() < check->deadline)) {
        known = check->findings.count;
        ok = play_round(check, workers, err);
    }
    return ok;
}

static bool check_given_run(qn_check *check, qn_log *log, qn_error *err) {
    for (int32_t i = 0; i < check->given->deeds.count; i++) {
        const int32_t events = qn_event_store_keep(&log->events, check->given_replay, i);
        if (events < 0) {
            return qn_fail(err, NULL, 0, "the replay's events are past the check's limit of %d MB",
                           QN_EVENT_STORE_BYTES >> 20);
        }
        check->given->deeds.items[i].events = events;
    }
    qn_trial trial = {check, log, QN_PHASE_SAVE, .draws = true, .naming = -1, .haste = 1};
    qn_finding finding = qn_trial_run(&trial, check->given);
    finding.run = *check->given;
    finding.run.deeds.items =
        qn_copy_bytes(finding.run.deeds.items, (size_t)finding.run.deeds.count * sizeof(qn_deed));
    const bool is_faulty = finding.fault.kind != QN_FAULT_NONE || qn_diagnose(&trial, &finding);
    check->tally.ticks = trial.ticks;
    if (!is_faulty) {
        qn_free(finding.run.deeds.items);
        return true;
    }
    if (finding.fault.cause >= QN_CAUSE_CLOCK) {
        finding.fault.cause = QN_CAUSE_NONE;
    }
    work_out(check, log, &finding);
    return keep(check, log, finding, err);
}

/* A child opens the game first, in case that is what crashes. */
static bool open_and_search(qn_check *check, worker *workers, qn_error *err) {
    qn_log *log = workers[0].log;
    if (!qn_child_start(&log->child, try_opening, &workers[0], true, err)) {
        return false;
    }
    qn_child_wait(&log->child);
    qn_finding finding = qn_log_finding(log);
    if (finding.fault.kind != QN_FAULT_NONE) {
        finding.run.start = log->start;
        finding.is_repeatable = true;
        return keep(check, log, finding, err);
    }
    const bool opened = open_stage(check, err);
    const bool ok = opened && (check->given ? check_given_run(check, log, err)
                                            : play_rounds(check, workers, err));
    if (opened) {
        qn_stage_close(&check->stage);
    }
    qn_offscreen_destroy(check->offscreen);
    return ok;
}

bool qn_check_search(qn_check *check, qn_error *err) {
    qn_jobs_set_threads(1);
    worker *workers = QN_NEW_ARRAY(worker, check->workers);
    bool ok = true;
    for (int32_t i = 0; ok && i < check->workers; i++) {
        workers[i] = (worker){check, qn_shared_alloc(sizeof(qn_log), err)};
        ok = workers[i].log != NULL;
    }
    ok = ok && open_and_search(check, workers, err);
    for (int32_t i = 0; i < check->workers; i++) {
        qn_shared_free(workers[i].log, sizeof(qn_log));
    }
    qn_free(workers);
    return ok;
}
