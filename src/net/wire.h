/* A wire carries messages between a host and its guests, encrypted under the game's code. It knows
 * nothing of games. Only looking up a name and closing can block, and no thread is started: call
 * qn_wire_poll often, each time until it has nothing more. */
#ifndef QUOIN_NET_WIRE_H
#define QUOIN_NET_WIRE_H

#include <quoin/base.h>

enum {
    QN_WIRE_MESSAGE_MOST = 1100, /* bytes in one message, so that it fits one datagram */
    QN_WIRE_GUESTS_MOST = 16,    /* players and spectators together */
    QN_WIRE_CODE_SIZE = 32,      /* bytes that a made code needs, with its terminator */
};

typedef struct qn_wire qn_wire;

typedef enum qn_wire_role {
    QN_WIRE_HOST,
    QN_WIRE_GUEST,
    QN_WIRE_EITHER, /* through a relay only: the first to bring the code hosts */
} qn_wire_role;

typedef struct qn_wire_desc {
    qn_wire_role role;
    bool is_relayed; /* `address` is a relay's */
    /* ADDRESS:PORT, or a ws:// or wss:// URL. A direct host may give PORT alone. */
    const char *address;
    const char *code;
} qn_wire_desc;

typedef enum qn_wire_happening {
    QN_WIRE_OPENED,  /* first, once: `is_host` gives our role. A guest may now send to peer 0. */
    QN_WIRE_ARRIVED, /* hosts only: guest `peer` has proved that it has the code */
    QN_WIRE_MESSAGE, /* `bytes` came from `peer`, once at most, and unchanged */
    QN_WIRE_LEFT,    /* hosts only: guest `peer` has gone, and its number may be used again */
    QN_WIRE_CLOSED,  /* last: the host or the relay is gone or refused us; `reason` says which */
} qn_wire_happening;

typedef struct qn_wire_event {
    qn_wire_happening what;
    bool is_host;
    int32_t peer;         /* 0 to QN_WIRE_GUESTS_MOST - 1; a guest knows its host as 0 */
    const uint8_t *bytes; /* the wire's, until the next poll */
    size_t size;
    const char *reason; /* a sentence for the player; the wire's, until the next poll */
} qn_wire_event;

/* A new random code that is too long to guess and can be read aloud. */
void qn_wire_make_code(char code[QN_WIRE_CODE_SIZE]);

/* NULL with `error` set when the address or the code cannot be used. */
qn_wire *qn_wire_open(const qn_wire_desc *desc, qn_error *error);
/* Gives sure messages a moment to get through, and tells the others that we have left. */
void qn_wire_close(qn_wire *wire);

/* Gives the next thing that has happened, or false when there is none. */
bool qn_wire_poll(qn_wire *wire, qn_wire_event *event);
/* Sleeps until something may have come, for `milliseconds` at most. For programs with no window. */
void qn_wire_wait(qn_wire *wire, int32_t milliseconds);

/* Sure messages arrive in their order. Others may be lost or overtake, and never wait for a sure
 * one. False when nothing was taken, because too many sure messages are under way: try again later.
 * Also false for a peer that is not there, and for a message that is too long. */
bool qn_wire_send(qn_wire *wire, int32_t peer, const void *bytes, size_t size, bool is_sure);
/* Puts what has been sent on the network now. */
void qn_wire_flush(qn_wire *wire);
/* Hosts only: lets a guest go once its sure messages are through. No QN_WIRE_LEFT follows. */
void qn_wire_dismiss(qn_wire *wire, int32_t peer);

/* The port that a direct host listens on, which the system chose if 0 was asked for. */
uint16_t qn_wire_port(const qn_wire *wire);
/* Bytes put on the network so far, with all headers down to IP's. */
uint64_t qn_wire_bytes_sent(const qn_wire *wire);

#endif
