/* Matches on several pretend machines, joined by a network that delays, loses, reorders and doubles
 * messages. Its time is made up, so minutes of play take a moment. */
#ifndef QUOIN_TESTS_MATCH_ARENA_H
#define QUOIN_TESTS_MATCH_ARENA_H

#include "match/match.h"

enum { ARENA_MACHINES = 6, ARENA_HOST = 0 };
enum { TAG_LEFT, TAG_RIGHT, TAG_SHOUT };
enum { TAG_HUM = QN_MAX_PLAYERS }; /* The sounds before it are each player's shout. */
enum { TAG_COMFORT = 4 };          /* A setting of the player's own, which the rules read. */

typedef struct {
    int32_t places[QN_MAX_PLAYERS], shouts[QN_MAX_PLAYERS];
    uint64_t story; /* Depends on every input, choice and setting, and on their order. */
    int32_t last_choice, last_chooser;
} tag_state;

/* The toy game's levels, with rules for four. */
qn_game tag_game(void);

typedef struct {
    double round_trip, jitter; /* Seconds. Each way takes half, give or take half of the jitter. */
    float loss, doubling;
} weather;

typedef struct {
    struct arena *arena;
    qn_game game;
    qn_session *session;
    qn_match *match;
    bool is_asleep;    /* It is not updated. */
    bool is_unplugged; /* Nothing gets in or out. */
    bool is_dismissed;
    double next_frame, frame_seconds;
    double sure_due[2]; /* When the last sure message to the host, and from it, arrives. */
    qn_rng rng;
    qn_input input;
    bool has_own_settings;
    qn_settings own_settings;
    int32_t shouts_heard[QN_MAX_PLAYERS], hums_heard, ticks_shown;
    int64_t bytes_sent; /* With the headers of UDP, IP and the wire. */
    qn_buffer told;
} machine;

typedef struct {
    double due;
    int32_t from, to;
    qn_buffer bytes;
} parcel;

typedef struct arena {
    weather weather;
    int64_t last_tick;
    uint64_t seed;
    const char *assets[2]; /* The host's folder and the guests'. */
    const char *report_folder;
    double seconds;
    qn_rng rng;
    machine machines[ARENA_MACHINES];
    QN_ARRAY(parcel) parcels;
    /* If set, it plays the host's session before the match begins. */
    void (*prelude)(qn_session *session, qn_rng *rng);
    /* If set, it may change each message as it is sent. */
    void (*tamper)(void *context, qn_buffer *message);
    void *tamper_context;
} arena;

/* Set the weather and the last tick first. */
void arena_host(arena *self, qn_game game, int32_t players);
void arena_join(arena *self, int32_t index, qn_game game, int32_t wished_seat);
/* As if its program had been killed, and the others had noticed. */
void arena_remove(arena *self, int32_t index);
void arena_run(arena *self, double seconds);
/* Returns whether all came to the last tick within a minute of when they should. */
bool arena_finish(arena *self);
void arena_free(arena *self);

qn_match_status arena_status(const arena *self, int32_t index);
const tag_state *arena_state(const arena *self, int32_t index);
uint64_t arena_hash(const arena *self, int32_t index);
/* All that its player has been told. */
const char *arena_told(const arena *self, int32_t index);

#endif
