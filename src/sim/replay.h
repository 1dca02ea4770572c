/* A run as a record: how it started, and each tick's input and events. A time is the number of
 * ticks finished, so an event at time N comes just before tick N. docs/formats.md has the file. */
#ifndef QUOIN_SIM_REPLAY_H
#define QUOIN_SIM_REPLAY_H

#include "core/lines.h"

#include <quoin/game.h>

#define QN_REPLAY_FORMAT "quoin-replay"

enum { QN_REPLAY_VERSION = 2 };
/* A `state_version` that no game has, for a replay whose checks were never taken. */
enum { QN_REPLAY_UNCHECKED = -1 };

/* A check is the low bits of the state's hash after a tick. It shows where a replay goes astray.
 * In the file it is a number of two digits in base 64, the high one first. */
#define QN_CHECK_DIGITS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
enum { QN_CHECK_BASE = 64, QN_CHECK_LENGTH = 2, QN_CHECK_RANGE = QN_CHECK_BASE * QN_CHECK_BASE };

/* Pointers to the axes of a qn_input, in the order of an "input" line, to initialise an array. */
#define QN_REPLAY_AXES(input)                                                                     \
    {                                                                                             \
        &(input).stick_x, &(input).stick_y, &(input).look_x, &(input).look_y, &(input).pointer_x, \
            &(input).pointer_y                                                                    \
    }

typedef struct {
    qn_input input; /* Player 0's. */
    uint16_t check;
} qn_replay_tick;

typedef struct {
    qn_input of[QN_MAX_PLAYERS - 1];
} qn_other_inputs;

/* Something that changed the state between two ticks. */
typedef struct {
    int64_t tick; /* Ticks finished when it happened. */
    bool is_edit;
    char *text;   /* Owned. The lines of a patch (patch.h), or one line for qn_event_apply. */
    int32_t line; /* Before its text in the file that it was read from, for messages. */
} qn_replay_event;

/* One version of what the rules read from files. */
typedef struct {
    int64_t tick; /* Ticks finished when it was read. */
    char *text;   /* Owned. */
    uint64_t hash;
} qn_replay_content;

typedef struct {
    uint64_t seed;
    bool fixed_seed, skip_title;
    bool edits_confine; /* See qn_sim. */
    qn_settings settings;
    int32_t progress[QN_MAX_PROGRESS];
    qn_level level;        /* The first level, if it was given; else zero. */
    qn_buffer saved;       /* The packed body of a saved game that it began from, if any. */
    uint64_t level_hash;   /* Of the first level and the designed ones. */
    uint64_t content_hash; /* Of the game's scripts. */
    int32_t state_version; /* Of the game, when the checks and the end hash were taken. */
    uint64_t end_hash;     /* Of the state at the end. */

    int64_t first_tick; /* Those before it were forgotten, as they may be when not recording. */
    QN_ARRAY(qn_replay_tick) ticks;
    QN_ARRAY(qn_other_inputs) others;     /* Beside `ticks`, as far as the last that is not zero. */
    QN_ARRAY(qn_replay_event) events;     /* In order. */
    QN_ARRAY(qn_replay_content) contents; /* Likewise. */
} qn_replay;

/* The replay must have forgotten nothing: its first_tick is 0. */
void qn_replay_write(qn_buffer *out, const qn_replay *replay, const qn_game *game);
bool qn_replay_save(const qn_replay *replay, const qn_game *game, const char *path, qn_error *err);
/* Free the replay afterwards, even on failure. The first cuts up `text`, and puts errors down to
 * `name`. */
bool qn_replay_read(qn_replay *replay, const qn_game *game, char *text, const char *name,
                    qn_error *err);
bool qn_replay_load(qn_replay *replay, const qn_game *game, const char *path, qn_error *err);
void qn_replay_free(qn_replay *replay);
/* How its run began. The result points into it. */
qn_sim_desc qn_replay_start(const qn_replay *replay, const char *asset_folder);

/* The time after its last tick. */
static inline int64_t qn_replay_end(const qn_replay *replay) {
    return replay->first_tick + replay->ticks.count;
}

static inline qn_replay_tick *qn_replay_tick_at(const qn_replay *replay, int64_t tick) {
    return &replay->ticks.items[tick - replay->first_tick];
}

qn_inputs qn_replay_inputs_at(const qn_replay *replay, int64_t tick);
void qn_replay_put_tick(qn_replay *replay, const qn_inputs *inputs, uint16_t check);

/* The first event that happened when `tick` ticks had finished, or the one after `previous` that
 * did. NULL if there is none. */
const qn_replay_event *qn_replay_event_at(const qn_replay *replay, int64_t tick,
                                          const qn_replay_event *previous);
/* Adds an event at the replay's end, and takes over its text. An edit that follows another with no
 * tick between them takes its place. */
qn_replay_event *qn_replay_put_event(qn_replay *replay, bool is_edit, char *text);
/* The content in force when `tick` ticks had finished, or NULL. */
const qn_replay_content *qn_replay_content_at(const qn_replay *replay, int64_t tick);
/* Makes `text`, which it takes over, the content from the replay's end on. */
void qn_replay_put_content(qn_replay *replay, char *text);
void qn_replay_drop_contents_after(qn_replay *replay, int64_t tick);
/* Forget what came after, or before, the moment when `tick` ticks had finished. */
void qn_replay_drop_after(qn_replay *replay, int64_t tick);
void qn_replay_drop_before(qn_replay *replay, int64_t tick);

/* ---- session_events.c ---- */

/* Not negative if an event's line can start with this word. */
int32_t qn_event_find(const char *word);
/* `lines` is about to give such a line. A failure changes nothing. */
bool qn_event_apply(qn_sim *sim, qn_lines *lines);

#endif
