/* The check of a game (docs/checking.md). The command's own process plays no tick. Its children
 * explore, each writing a log in shared memory, so that the inputs outlast a crash. Other children
 * then try those inputs again from the start, to shrink them and to find the cause. */
#ifndef QUOIN_APP_CHECK_CHECK_H
#define QUOIN_APP_CHECK_CHECK_H

#include "app/check/events.h"
#include "app/check/fault.h"
#include "platform/child.h"

#include <quoin/app.h>
#include <quoin/offscreen.h>
#include <quoin/stage.h>

/* What the players do for one tick. */
typedef struct {
    qn_inputs inputs;
    int32_t choice;   /* On a screen of the game's own, or zero. */
    int32_t events;   /* Where those that come before the tick are in the log's store, or zero. */
    uint32_t players; /* A bit for each who is in from now on, or zero for no change. */
} qn_deed;

/* A run from its start. */
typedef struct {
    qn_sim_desc start;
    QN_ARRAY(qn_deed) deeds;
} qn_run_plan;

typedef enum {
    QN_PHASE_START,
    QN_PHASE_TICK,
    QN_PHASE_DRAW,
    QN_PHASE_SAVE,
    QN_PHASE_SOLVE,
    QN_PHASE_CHOOSE,
    QN_PHASE_PANEL,
    QN_PHASE_COUNT
} qn_check_phase;

typedef struct {
    qn_deed deed;
    int32_t previous; /* An earlier entry. */
    uint64_t hash;    /* Of the state that it led to. */
} qn_log_entry;

typedef struct {
    int64_t ticks;
    int64_t places; /* That were new, and so were gone on from. */
    int64_t edits;  /* Frames in which the game's panel changed something. */
    int32_t furthest_level;
} qn_check_tally;

/* Making a level or saving may take as long as this many ticks. */
enum { QN_SLOW_WORK = 5 };
enum { QN_LOG_ENTRIES = 1 << 20, QN_LOG_COPY_BYTES = 64 << 20 };

typedef struct {
    qn_child child;
    atomic_bool must_stop;
    qn_sim_desc start;
    qn_check_phase phase;
    int32_t head; /* The entry that is being played. */
    qn_fault fault;
    qn_check_tally tally;
    size_t copy_size;
    qn_log_entry entries[QN_LOG_ENTRIES]; /* A tree of runs, whose root, entry 0, is the start. */
    char copy[QN_LOG_COPY_BYTES];         /* From qn_state_copy, for the next child. */
    qn_event_store events;
} qn_log;

typedef struct {
    qn_fault fault;
    qn_check_phase phase;
    qn_call_stack stack;
    qn_run_plan run;
    bool is_repeatable; /* From the start of `run`. */
    qn_path replay;
} qn_finding;

typedef struct {
    const qn_invocation *invocation;
    qn_sim_desc start; /* What every run's has in common. */
    uint64_t seed;
    int64_t most_ticks;
    double deadline;     /* By qn_clock_seconds. */
    double hang_seconds; /* That a tick may take. */
    int32_t workers;
    const char *folder;            /* For the replays. */
    qn_run_plan *given;            /* The one run to check, or NULL to explore. */
    const qn_replay *given_replay; /* Its events. */
    bool skips_panel;

    /* Children inherit these, and so need not load the art. */
    qn_offscreen *offscreen;
    qn_stage stage;

    qn_check_tally tally;
    QN_ARRAY(qn_finding) findings;
} qn_check;

/* ---- search.c ---- */

/* Fills in the tally and the findings. Fails if the game cannot be opened at all. */
bool qn_check_search(qn_check *check, qn_error *err);

/* ---- explore.c ---- */

/* For a child: plays until it finds a fault, has played `ticks`, or must stop. */
void qn_explore(const qn_check *check, qn_log *log, uint64_t seed, int64_t ticks);

/* ---- trial.c ---- */

typedef struct {
    const qn_check *check;
    qn_log *log;
    qn_check_phase phase; /* Saving or solving, if that is to follow the last tick. */
    bool draws;
    /* If this is set, the run is played twice, and the second time that one thing is different. */
    qn_cause cause;
    uint32_t salt;  /* Chooses how it is different. */
    bool waits;     /* For the clock's next second, in between. */
    int32_t naming; /* The tick at which a desync's field is named, or -1. */
    float haste;    /* What the time that a tick may take is divided by. */
    int64_t ticks;  /* That all its runs have played. */
} qn_trial;

/* What a child that has ended found, but for the run. */
qn_finding qn_log_finding(const qn_log *log);
/* Plays `run` in children. */
qn_finding qn_trial_run(qn_trial *trial, const qn_run_plan *run);
/* Sleeps until the clock's seconds are no longer `since`. */
void qn_wait_for_next_second(int64_t since);

/* ---- diagnose.c, shrink.c ---- */

/* Sets the trial up to show a desync in `finding`'s run, and notes it. False if none shows. */
bool qn_diagnose(qn_trial *trial, qn_finding *finding);
/* Has the finding's desync name its field. */
void qn_name_desync(qn_trial *trial, qn_finding *finding);
/* Takes out of the finding's run what the trial does not need to show its fault. */
void qn_shrink(qn_trial *trial, qn_finding *finding);

/* ---- findings.c ---- */

bool qn_finding_write_replay(const qn_check *check, qn_log *log, qn_finding *finding,
                             qn_error *err);
/* Prints the JSON, and a line for each finding on the standard error stream. */
void qn_check_print(const qn_check *check, double seconds);

#endif
