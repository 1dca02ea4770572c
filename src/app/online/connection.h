/* A stage played online: a match, and the wire that carries it. */
#ifndef QUOIN_APP_ONLINE_CONNECTION_H
#define QUOIN_APP_ONLINE_CONNECTION_H

#include "app/play.h"
#include "match/match.h"
#include "net/wire.h"

/* What the owner does for a connection. See qn_match_hooks. Only `tell` is needed. */
typedef struct {
    void *context;
    qn_input (*input)(void *context); /* Not called with --demo or --random-input. */
    /* The stage's session is about to be replaced by the host's, and then has been. */
    void (*release)(void *context);
    void (*adopt)(void *context);
    void (*shown)(void *context, const qn_stage *shown);
    void (*confirmed)(void *context, bool is_ours);
    void (*tell)(void *context, const char *text, bool is_error);
} qn_connection_hooks;

/* It must not move while it is open. The stage's `sim` stays the session's, which is confirmed. */
typedef struct {
    const qn_play *play;
    qn_stage *stage; /* NULL when it is closed. */
    qn_connection_hooks hooks;
    int32_t players, wished_seat; /* As in qn_match_desc. */

    qn_wire *wire;   /* NULL once the others are out of reach. */
    qn_match *match; /* NULL until the wire has opened. */
    const qn_settings *own_settings;
    bool is_guest, is_dismissed;
    bool has_failed; /* Before play, for the reason in `failure`. */
    qn_error failure;
    int64_t bytes_sent;
} qn_connection;

/* What the options ask for. If they give no code, one is made in `code`. */
qn_wire_desc qn_connection_describe(const qn_online_options *options, char code[QN_WIRE_CODE_SIZE]);
/* Set the fields down to `wished_seat` first. After a failure it is closed. */
bool qn_connection_open(qn_connection *connection, const qn_wire_desc *desc, qn_error *err);
/* At the end of --ticks, a host first sees the guests there too. Accepts one that is closed. */
void qn_connection_close(qn_connection *connection);
/* Takes in what has come, plays the ticks that are due, and sends. */
void qn_connection_update(qn_connection *connection);
/* For a program with no frames to wait for. */
void qn_connection_rest(const qn_connection *connection);

/* Zero, which is QN_MATCH_JOINING, until the wire has opened. */
qn_match_status qn_connection_status(const qn_connection *connection);
/* The stage as the player sees it. */
qn_stage qn_connection_shown(const qn_connection *connection);
qn_online_tally qn_connection_tally(const qn_connection *connection);

#endif
