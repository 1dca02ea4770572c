/* What players and relays say to each other. docs/relay.md gives the same in words. */
#ifndef QUOIN_NET_PROTOCOL_H
#define QUOIN_NET_PROTOCOL_H

#include "net/wire.h"

enum {
    QN_NET_VERSION = 1,
    QN_ROOM_NAME_SIZE = 16,
    QN_PACKET_MOST = QN_WIRE_MESSAGE_MOST + 32, /* bytes */
    QN_SURE_WINDOW = 64,      /* sure messages that may be under way from one player to another */
    QN_SURE_RATE = 256 << 10, /* bytes a second of them that a player hands to a relay */
    QN_SILENCE_SECONDS = 6,   /* after which the other end counts as gone */
};

/* A packet starts with one byte: its kind, and the guest that it concerns. Guests write 0. */
typedef enum {
    /* Between a host and a guest. A relay passes these on. */
    QN_PACKET_UNSURE,
    QN_PACKET_SURE,
    QN_PACKET_RECEIPT, /* sure messages have been read, so more may be sent */
    QN_PACKET_HELLO,
    /* To a relay. */
    QN_PACKET_JOIN, /* a qn_join */
    QN_PACKET_DROP, /* a qn_parting. A host answers each CAME with one, which frees the number */
    /* From a relay. */
    QN_PACKET_HOSTING,
    QN_PACKET_VISITING,
    QN_PACKET_MOVED, /* the address of the relay that has the room */
    QN_PACKET_CAME,
    QN_PACKET_WENT,
} qn_packet_kind;

_Static_assert(QN_WIRE_GUESTS_MOST == 16, "a guest's number fills four bits");

static inline uint8_t qn_packet_head(qn_packet_kind kind, int32_t guest) {
    return (uint8_t)((uint32_t)kind << 4 | (uint32_t)guest);
}

typedef struct {
    qn_packet_kind kind;
    int32_t guest;
    const uint8_t *body;
    size_t size; /* of the body */
} qn_packet;

/* `size` is at least 1. */
static inline qn_packet qn_packet_read(const uint8_t *bytes, size_t size) {
    return (qn_packet){(qn_packet_kind)(bytes[0] >> 4), bytes[0] & 15, bytes + 1, size - 1};
}

typedef struct {
    uint8_t version;
    uint8_t role; /* a qn_wire_role */
    uint8_t was_moved;
    uint8_t room[QN_ROOM_NAME_SIZE];
} qn_join;

/* Why a link ended. The numbers cross the network. */
typedef enum {
    QN_PARTING_SILENT,
    QN_PARTING_UNREACHABLE,
    QN_PARTING_HOST_LOST,
    QN_PARTING_LEFT,
    QN_PARTING_DISMISSED,
    QN_PARTING_WRONG_CODE,
    QN_PARTING_OTHER_VERSION,
    QN_PARTING_FULL,
    QN_PARTING_RELAY_FULL,
    QN_PARTING_NO_ROOM,
    QN_PARTING_ROOM_TAKEN,
    QN_PARTING_RELAY_STOPPED,
    QN_PARTING_OVER_LIMIT,
    QN_PARTING_GARBLED,
    QN_PARTING_UNANSWERED,
    QN_PARTING_NOT_A_RELAY,
    QN_PARTING_NOT_A_HOST,
    QN_PARTING_COUNT,
} qn_parting;

/* A WebSocket is closed with this code plus the qn_parting. */
enum { QN_CLOSE_CODE_FIRST = 4000 };

static inline qn_parting qn_parting_read(uint32_t number) {
    return number < QN_PARTING_COUNT ? (qn_parting)number : QN_PARTING_GARBLED;
}

#endif
