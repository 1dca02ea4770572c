/* The inside of qn_session. */
#ifndef QUOIN_SIM_SESSION_H
#define QUOIN_SIM_SESSION_H

#include "sim/keyframes.h"
#include "sim/replay.h"
#include "sim/sim.h"

typedef struct {
    qn_frozen_level *level;
    int64_t tick; /* When it was put by. */
} qn_undo_step;

typedef QN_ARRAY(qn_undo_step) qn_undo_stack;

typedef struct {
    qn_solution plan;
    int64_t start;           /* The tick of the plan's first input. */
    int64_t tick;            /* For which the next input is meant. */
    uint64_t level_hash;     /* Of the level that the plan is for. */
    QN_ARRAY(uint64_t) keys; /* In company: what the plan expects before each of its inputs. */
    void *memory;            /* The autopilot's. */
} qn_demo_player;

typedef struct {
    qn_demo_player players[QN_MAX_PLAYERS];
    qn_sim *ahead; /* A copy, for looking past the inputs that are queued. */
    qn_snapshot *snapshot;
} qn_demo;

typedef struct {
    uint32_t edition; /* Of a level. */
    qn_string path;
    bool is_compared;    /* The next is known. */
    uint64_t saved_hash; /* Of the level as it is in its file. */
} qn_level_home;

/* A session that is played online cannot go back, and does not read its files again. */
typedef enum {
    QN_SESSION_ALONE,
    QN_SESSION_LEADS,
    QN_SESSION_FOLLOWS, /* It takes no edit or event but through qn_session_follow. */
} qn_sharing;

struct qn_session {
    qn_sim *sim;
    int64_t tick; /* See qn_session_ticks. The replay and the keyframes go by it. */
    qn_replay replay;
    qn_path replay_path;
    bool replaying; /* The ticks ahead come from that file. */
    bool record, rewinds;
    qn_sharing sharing;
    uint64_t last_hash;       /* Just after the last live tick, if it records. */
    bool keeps_inputs;        /* From the start, as `record` does, but without their checks. */
    const qn_inputs *playing; /* Those of the live tick that is under way, or NULL. */

    qn_keyframes keyframes; /* Each is the state before any event at its tick. */
    int64_t rewind_limit;   /* The earliest tick that rewinding reaches. */

    /* All edits between two ticks count as one, made to this state. So undoing them leaves no
     * trace, and a replay, which knows only their sum, comes to the same result. */
    qn_snapshot *unedited;
    qn_frozen_level *unedited_level; /* NULL if there was no edit since the last tick. */
    bool edit_unrecorded;

    /* If set, it is told of each edit before the game is, which may crash. */
    void (*witness)(void *context, const qn_level *before, const qn_level *after);
    void *witness_context;

    qn_level draft;
    bool draft_is_current, step_open;
    qn_undo_stack undo, redo;
    QN_ARRAY(qn_level_home) homes;

    /* Since `tick`, the level has been this one at this size, so edits carry over within it. */
    struct {
        int64_t tick;
        uint32_t edition;
        qn_cell size;
    } since;

    uint64_t content_stamp; /* Of the files and the content, when they were last compared. */
    qn_demo demo;
};

/* Sets the timeline up at the first tick of a simulation that has just been made. */
bool qn_timeline_begin(qn_session *session, qn_error *err);
/* Puts any edit on record, and returns how many events the present tick has had. */
int32_t qn_session_settle(qn_session *session);
/* Goes to a tick on record, whose `state` is after the first `events_done` of its events. What is
 * on record after it stays, and is played again. Rewinding goes no further back than this. */
void qn_session_resume(qn_session *session, const qn_snapshot *state, int64_t tick,
                       int32_t events_done);
/* Writes all that is on record, without checks, even from the middle of a tick that has crashed.
 * The session is then of no more use. Needs `record` or `keeps_inputs`. */
bool qn_session_save_remains(qn_session *session, const char *path, qn_error *err);
/* Makes `level` the level, as the player's edit. */
void qn_session_edit(qn_session *session, const qn_level *level);
/* Applies the event in `line` (session_events.c), which it takes over, and records it if it worked.
 * Errors are put down to `name`. */
bool qn_session_happen(qn_session *session, qn_buffer *line, const char *name, qn_error *err);
/* Applies and records an event of the session that this one follows. Takes over `text`. */
bool qn_session_follow(qn_session *session, bool is_edit, char *text, qn_error *err);
/* NULL if nothing is known of this edition. */
qn_level_home *qn_home_find(const qn_session *session, uint32_t edition);
bool qn_level_is_unsaved(const qn_session *session, const qn_frozen_level *frozen);
/* Tells the undo history that a saved game was loaded when `left` was the level. */
void qn_undo_loaded(qn_session *session, qn_frozen_level *left);
/* Tells the undo history that time went back from when `left` was the level. */
void qn_undo_rewound(qn_session *session, qn_frozen_level *left);
/* The same, but makes `left` the level again and keeps its history. */
void qn_undo_carry_back(qn_session *session, const qn_frozen_level *left);
/* Records the game's files if they have changed. The second is for after each live tick. */
void qn_content_read_again(qn_session *session);
void qn_content_poll(qn_session *session);
/* Gives the simulation the content that is on record for its tick. */
void qn_content_follow(qn_session *session);
void qn_undo_free(qn_session *session);
void qn_demo_free(qn_demo *demo);

#endif
