/* The inside of qn_match, shared by the files of src/match. */
#ifndef QUOIN_MATCH_PARTS_H
#define QUOIN_MATCH_PARTS_H

#include "match/ledger.h"
#include "match/match.h"
#include "match/track.h"
#include "sim/session.h"

#include <string.h>

/* Raised with any change to what the messages hold or mean. */
enum { QN_MATCH_PROTOCOL = 1 };

/* The first number of a message. */
typedef enum {
    QN_SAY_PIECE, /* The next bytes of the letters. */
    QN_SAY_BEAT,  /* From the host, many times a second: its time, and the inputs. */
    QN_SAY_OFFER, /* From a guest, likewise: its own inputs, and how far it has come. */
} qn_message_kind;

/* The first number of a letter, which is of any length, and sure to arrive. */
typedef enum {
    QN_LETTER_HELLO,
    QN_LETTER_WELCOME,
    QN_LETTER_EVENT,
    QN_LETTER_CHOICE,
    QN_LETTER_SEAT, /* For one who was watching. */
    QN_LETTER_DESYNC,
} qn_letter_kind;

/* In a beat. The low bits say for which seats a stretch follows. */
enum {
    QN_BEAT_WAITS = 1 << QN_MAX_PLAYERS,
    QN_BEAT_HAS_TIME = QN_BEAT_WAITS << 1,
    QN_BEAT_AS_OFFERED = QN_BEAT_HAS_TIME << 1,
    QN_BEAT_ALL = 2 * QN_BEAT_AS_OFFERED - 1,
};

enum {
    QN_CLOCK_STEPS = 8,       /* Of a tick, in a beat's time. */
    QN_STAMP_RANGE = 1 << 14, /* Stamps are milliseconds that wrap round here. */
    QN_MOST_DELAY = 30,       /* Ticks. */
    QN_MOST_GUESSES = 36,     /* Ticks that are shown past the last confirmed one. */
};

/* The way to one peer. Zero is a new one. */
typedef struct {
    qn_buffer outgoing, incoming; /* Letters, each after its length. */
    size_t sent, read;            /* Bytes of those that are done with. */
    double last_sent;             /* Seconds: when the last beat or offer went. */
    double credit;                /* Bytes that may be sent now. */
} qn_link;

typedef struct {
    int32_t player, choice;
    qn_scene_id scene; /* With the next, where it was made. */
    int32_t screen;
    char text[QN_MAX_TYPED];
} qn_choice;

/* What a host knows of one guest. */
typedef struct {
    bool is_here, is_welcome, has_offered, is_leaving;
    qn_link link;
    int32_t seat;
    int32_t events_sent;
    int64_t done;                /* Ticks that its session has played. */
    int64_t has[QN_MAX_PLAYERS]; /* For each seat, the end of the inputs that it has or will get. */
    int32_t stamp, round_trip;   /* Milliseconds, from its last offer. */
    double stamped_at;           /* When that came. */
} qn_guest;

typedef struct {
    bool is_taken;
    int64_t offered_end;   /* Of what its player has sent. */
    int64_t overruled_end; /* From here on its track holds only what they sent. */
    int64_t used_end;      /* From here on it has not been in play. */
} qn_seat;

typedef struct {
    qn_guest guests[QN_MATCH_PEERS];
    qn_seat seats[QN_MAX_PLAYERS];
    QN_ARRAY(qn_choice) choices;
    uint64_t hashes[QN_TRACK_TICKS]; /* By the number of ticks played. */
} qn_hosting;

typedef struct {
    qn_link link;
    qn_track offered;
    int64_t offered_first; /* No tick before it is offered any more. */
    QN_ARRAY(qn_replay_event) events;
    int32_t events_played; /* Of those. */
    size_t event_bytes;    /* Of the rest. */
    int64_t events_heard;
    int64_t host_confirmed;
    int64_t cleared;     /* Ticks before it are confirmed, and all their events are here. */
    int64_t host_steps;  /* The latest time that a beat gave. */
    int64_t check_tick;  /* If not zero, the host had `check` when it had played so many. */
    int64_t stalled_end; /* Of the ticks counted as stalled. */
    uint16_t check;
    int64_t trips_timed;
    bool has_time, host_waits, has_desynced;
    double desynced_at; /* Seconds. */
} qn_visiting;

/* The copy that is shown. */
typedef struct {
    qn_sim *sim;
    qn_snapshot *snapshot;
    const qn_settings *settings;
    int64_t ticks;                   /* That it has played, counted as the session's. */
    qn_inputs used[QN_MOST_GUESSES]; /* By tick, for those that are not confirmed. */
    bool is_wrong;
    qn_ledger ledger;
} qn_guess;

struct qn_match {
    qn_match_hooks hooks;
    const qn_game *game;
    qn_path asset_folder, report_folder;
    int64_t last_tick;
    int32_t players_wanted;
    bool wishes_pause;
    qn_match_status status;

    qn_session *session; /* NULL until a guest is let in. */
    qn_guess guess;
    qn_track tracks[QN_MAX_PLAYERS]; /* As the host has them. */
    double seconds;                  /* At the last update. */
    double clock;                    /* In ticks: how many should have been shown. */
    uint32_t players;                /* In the last confirmed tick. */
    qn_buffer message;               /* Being written. */

    qn_hosting *hosting; /* One of these is NULL. */
    qn_visiting *visiting;
};

static inline int64_t qn_earlier(int64_t a, int64_t b) {
    return a < b ? a : b;
}

static inline int64_t qn_later(int64_t a, int64_t b) {
    return a > b ? a : b;
}

static inline size_t qn_event_bytes(const qn_replay_event *event) {
    return sizeof *event + strlen(event->text);
}

/* ---- match.c ---- */

void qn_match_tell(const qn_match *match, bool is_error, const char *format, ...) QN_PRINTF(3, 4);
/* Sets the clock, the guess and the tracks to the session's present tick. */
void qn_match_forget_future(qn_match *match);
/* Starts on `session`, from its present tick. */
bool qn_match_begin(qn_match *match, qn_session *session, qn_error *err);
/* Whether the tracks have the session's next tick for all of these. */
bool qn_match_has_inputs(const qn_match *match, uint32_t players);
/* Plays that tick, whose events have happened. */
void qn_match_confirm(qn_match *match);
/* Shows the ticks that are due, while `own`, which may be NULL, takes this player's inputs. */
void qn_match_show_due(qn_match *match, qn_track *own);

/* ---- guess.c ---- */

bool qn_guess_open(qn_guess *guess, qn_session *session, qn_error *err);
void qn_guess_close(qn_guess *guess);
/* Compares with the tick that the session has just played. */
void qn_guess_compare(qn_match *match, const qn_inputs *confirmed);
/* Plays again what was guessed wrongly. */
void qn_guess_correct(qn_match *match);
void qn_guess_advance(qn_match *match);

/* ---- link.c ---- */

void qn_link_free(qn_link *link);
/* Empties the match's message, and starts it with `kind`. */
qn_buffer *qn_match_compose(qn_match *match, uint64_t kind);
/* Puts the match's message in the post, as a letter. */
void qn_link_post(qn_link *link, const qn_match *match);
/* Sends as much of the post as is taken. Returns whether all has gone. */
bool qn_link_flush(qn_link *link, qn_match *match, int32_t peer);
/* Takes the rest of a QN_SAY_PIECE. */
void qn_link_take_piece(qn_link *link, qn_message *piece);
/* Gives the next letter that is complete, which is good until the next piece. One that is longer
 * than `most` bytes is given at once, as failed. */
bool qn_link_next_letter(qn_link *link, size_t most, qn_message *letter);
/* Whether it is time for a beat or an offer, on one of `links` that share the allowance. */
bool qn_link_is_due(const qn_link *link, const qn_match *match, int32_t links);
/* Sends the match's message as that. */
void qn_link_send_due(qn_link *link, qn_match *match, int32_t peer, int32_t links);

/* ---- terms.c ---- */

/* What a guest needs to start the same run, and to see that it has the same game. */
void qn_terms_write(qn_buffer *out, const qn_session *session);
/* The run at its first tick, or NULL with a sentence that names what differs. */
qn_session *qn_terms_accept(qn_message *in, const qn_game *game, const char *asset_folder,
                            qn_error *err);

/* ---- desync.c ---- */

/* Composes the letter that gives our checks of the first `ticks`, which ended on `hash`. */
void qn_desync_compose(qn_match *match, int64_t ticks, uint64_t hash);
/* Reads the other side's, writes both replays and tells the player. Returns the ticks that it
 * covers, or 0 if it is damaged. */
int64_t qn_desync_report(qn_match *match, qn_message *letter);

/* ---- host.c and host_post.c ---- */

/* Makes the match a host, with no guests. */
void qn_host_open(qn_match *match);
void qn_host_free(qn_hosting *hosting);
void qn_host_update(qn_match *match, double elapsed);
void qn_host_choose(qn_match *match, const qn_choice *choice);
void qn_host_drop(qn_match *match, int32_t peer);
/* Gives a seat inputs up to `end` that its player has not sent. */
void qn_host_overrule(qn_match *match, int32_t seat, int64_t end);
/* False if the message is damaged. */
bool qn_host_receive(qn_match *match, int32_t peer, qn_message *in, double seconds);
void qn_host_send(qn_match *match);
/* The hash after `ticks`, if that was lately. */
uint64_t qn_host_hash_at(const qn_match *match, int64_t ticks);

/* ---- guest.c and guest_post.c ---- */

void qn_guest_free(qn_visiting *visiting);
void qn_guest_update(qn_match *match, double elapsed);
/* Leaves the host, for a reason that the player is told. */
void qn_guest_give_up(qn_match *match, const char *reason);
bool qn_guest_receive(qn_match *match, qn_message *in, double seconds);
void qn_guest_send(qn_match *match);
void qn_guest_greet(qn_match *match, int32_t wished_seat);
void qn_guest_choose(qn_match *match, const qn_choice *choice);

#endif
