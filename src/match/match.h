/* A session that several machines play together. The host decides what each tick's inputs were, and
 * everyone's session plays only such confirmed ticks. The player sees a copy that runs ahead on
 * guesses, and is made again when one proves wrong. A match knows no network and no clock of ticks:
 * it is given messages and the time. docs/architecture.md says how it works. */
#ifndef QUOIN_MATCH_MATCH_H
#define QUOIN_MATCH_MATCH_H

#include <quoin/game.h>
#include <quoin/players.h>

enum {
    QN_MATCH_MESSAGE_MOST = 1100, /* Bytes. */
    QN_MATCH_PEERS = 16,
    QN_NO_SEAT = -1, /* A spectator's. */
};

typedef struct qn_match qn_match;

typedef struct {
    void *context;
    /* Sure messages arrive, and in order; others may not. False if it cannot be taken now. A guest
     * knows its host as peer 0. */
    bool (*send)(void *context, int32_t peer, const qn_buffer *message, bool is_sure);
    /* The match has done with a peer, and will not be told that it has left. */
    void (*dismiss)(void *context, int32_t peer);
    /* The next input of the player at this machine. It will follow the `queued` ones, which start
     * at the session's present tick. */
    qn_input (*input)(void *context, int32_t player, const qn_input *queued, int32_t count);
    /* A guest has been let in. The session becomes the caller's, and must outlive the match. */
    void (*adopt)(void *context, qn_session *session);
    /* qn_match_shown has played a tick, and holds the sounds and effects to give for it. */
    void (*shown)(void *context);
    /* The session has played a tick. It `is_ours` if this player chose or pressed something. */
    void (*confirmed)(void *context, bool is_ours);
    /* A sentence for the player. */
    void (*tell)(void *context, const char *text, bool is_error);
} qn_match_hooks;

typedef struct {
    qn_match_hooks hooks;
    const char *report_folder; /* For the replays of a desync. */
    int64_t last_tick;         /* If not zero, the match stops when so many are played. */
    int32_t players;           /* A host starts when so many are in, itself included. */
    int32_t wished_seat;       /* A guest's: the one that it had, if it is coming back. */
} qn_match_desc;

typedef enum {
    QN_MATCH_JOINING,     /* A guest that has not been let in yet. */
    QN_MATCH_WAITING,     /* For more players. */
    QN_MATCH_CATCHING_UP, /* With what was played before. */
    QN_MATCH_PLAYING,
    QN_MATCH_REFUSED, /* A guest that never got in. The player has been told why. */
} qn_match_phase;

typedef struct {
    qn_match_phase phase;
    bool is_host;      /* A guest that has lost its host becomes one, with no guests. */
    bool has_desynced; /* With any peer, at any time. */
    bool is_stalled;   /* It has guessed as far ahead as it may. */
    bool is_paused;
    bool is_finished; /* The last tick is confirmed, and no guest still needs it from us. */
    int32_t seat;     /* The player at this machine. */
    int32_t peers;
    int32_t delay;       /* Ticks from an input to its effect. */
    float round_trip;    /* Seconds. A host gives its slowest player's. */
    float blend;         /* From 0 to 1: how far the time has come towards the next tick. */
    float caught_up;     /* From 0 to 1. */
    int64_t shown_ticks; /* The session's, and those guessed. */
    int64_t rollbacks;
    int64_t stalled_ticks; /* That were due, but had to wait for the host. */
    int64_t late_inputs;   /* That the host did not wait for. */
} qn_match_status;

/* `session` must be recording, and outlive the match. Fails if nobody could catch up with it. */
qn_match *qn_match_host(qn_session *session, const qn_match_desc *desc, qn_error *err);
/* Asks peer 0 to be let in. */
qn_match *qn_match_join(const qn_game *game, const char *asset_folder, const qn_match_desc *desc);
/* The session can be played on alone. */
void qn_match_destroy(qn_match *match);

void qn_match_arrive(qn_match *match, int32_t peer);
void qn_match_receive(qn_match *match, int32_t peer, const void *bytes, size_t size,
                      double seconds);
void qn_match_leave(qn_match *match, int32_t peer);
/* Every peer has gone. The player is told `reason`, and plays on if they had got in. */
void qn_match_cut_off(qn_match *match, const char *reason);

/* Plays the ticks that are due and sends what the others need. Call it at least once a frame. */
void qn_match_update(qn_match *match, double seconds);
/* While it is wished, time stands still for a host who has no guests. */
void qn_match_wish_pause(qn_match *match, bool is_wished);
/* As qn_session_choose, for everyone, once the host has it. */
void qn_match_choose(qn_match *match, int32_t choice, const char *text);

qn_match_status qn_match_status_of(const qn_match *match);
/* What to draw: the same pointer from when there is a session. Its settings are `settings`, which
 * may be NULL, whenever no tick is running; the rules always see the host's. */
const qn_sim *qn_match_shown(qn_match *match, const qn_settings *settings);

#endif
