/* A guest or a relayed host has one link. A direct host has a link for each guest, of that guest's
 * number. */
#include "net/wire.h"

#include "net/allowance.h"
#include "net/hub.h"
#include "net/parting.h"
#include "net/seal.h"

#include <quoin/memory.h>

#include <sodium.h>
#include <stdio.h>
#include <string.h>

enum { RECEIPT_EVERY = QN_SURE_WINDOW / 4 };

static const double SEEK_SECONDS = 6;      /* for a relay or a room that is not there yet */
static const double REDIAL_SECONDS = 0.25; /* between two tries */
static const double PROVE_SECONDS = 10;    /* for a guest to show that it has the code */
static const double ANSWER_SECONDS = 60;   /* for a host, which may be a page that is hidden */
static const double SURE_BURST_SECONDS = 0.5;

typedef struct {
    /* A guest is KEYED until its first receipt shows that its hello was no recording. */
    enum { ABSENT, GREETING, KEYED, PRESENT } stage;
    double deadline; /* for becoming PRESENT */
    qn_seal seal;
    int32_t sure_under_way, sure_read;
} partner;

struct qn_wire {
    qn_hub *hub;
    qn_secret secret;
    qn_wire_role role; /* EITHER until the relay has said */
    bool is_relayed, was_moved;
    char address[QN_ADDRESS_SIZE];
    enum { RESTING, DIALLING, JOINING, READY_TO_HOST, LINKED, CLOSED } stage;
    double seek_until, rest_until;
    partner partners[QN_WIRE_GUESTS_MOST];
    qn_allowance sure_allowance;
    uint8_t message[QN_WIRE_MESSAGE_MOST];
    qn_error reason;
};

/* The functions here that take an event return whether they have filled it. */
static bool tell(const qn_wire *wire, qn_wire_happening what, int32_t peer, qn_wire_event *event) {
    *event = (qn_wire_event){what, wire->role == QN_WIRE_HOST, peer};
    return true;
}

static bool is_direct_host(const qn_wire *wire) {
    return wire->role == QN_WIRE_HOST && !wire->is_relayed;
}

static bool send_packet(qn_wire *wire, qn_packet_kind kind, int32_t peer, const void *body,
                        size_t size) {
    const qn_packet packet = {kind, wire->is_relayed ? peer : 0, body, size};
    return qn_hub_send(wire->hub, wire->is_relayed ? 0 : peer, &packet);
}

static bool send_sealed(qn_wire *wire, qn_packet_kind kind, int32_t peer, const void *bytes,
                        size_t size) {
    uint8_t body[QN_PACKET_MOST - 1];
    const size_t body_size = qn_seal_wrap(&wire->partners[peer].seal, kind, bytes, size, body);
    return send_packet(wire, kind, peer, body, body_size);
}

static void drop_guest(qn_wire *wire, int32_t peer, qn_parting why) {
    sodium_memzero(&wire->partners[peer], sizeof(partner));
    if (wire->is_relayed) {
        send_packet(wire, QN_PACKET_DROP, peer, &(uint8_t){(uint8_t)why}, 1);
    } else {
        wire->hub->calls->drop(wire->hub, peer, why);
    }
}

static bool tell_of_close(qn_wire *wire, qn_wire_event *event) {
    wire->stage = CLOSED;
    wire->hub->calls->drop(wire->hub, 0, QN_PARTING_LEFT);
    sodium_memzero(wire->partners, sizeof wire->partners);
    tell(wire, QN_WIRE_CLOSED, 0, event);
    event->reason = wire->reason.message;
    return true;
}

static bool close_for(qn_wire *wire, qn_parting why, qn_wire_event *event) {
    qn_parting_explain(why, wire->is_relayed, wire->address, &wire->reason);
    return tell_of_close(wire, event);
}

static bool part_with(qn_wire *wire, int32_t peer, qn_parting why, qn_wire_event *event) {
    if (wire->role != QN_WIRE_HOST) {
        return close_for(wire, why, event);
    }
    const bool was_present = wire->partners[peer].stage == PRESENT;
    if (wire->partners[peer].stage != ABSENT) {
        drop_guest(wire, peer, why);
    }
    return was_present && tell(wire, QN_WIRE_LEFT, peer, event);
}

/* Between a host and a guest. */

static void meet(qn_wire *wire, int32_t peer) {
    const bool is_host = wire->role == QN_WIRE_HOST;
    partner *other = &wire->partners[peer];
    *other = (partner){GREETING, qn_clock_seconds() + (is_host ? PROVE_SECONDS : ANSWER_SECONDS)};
    qn_seal_start(&other->seal, &wire->secret, is_host);
    if (!is_host) {
        send_packet(wire, QN_PACKET_HELLO, peer, &other->seal.hello, sizeof(qn_hello));
    }
}

/* A host says nothing that depends on the code until the guest has. */
static bool hear_hello(qn_wire *wire, int32_t peer, const qn_packet *packet, qn_wire_event *event) {
    partner *other = &wire->partners[peer];
    qn_parting why = packet->kind == QN_PACKET_JOIN ? QN_PARTING_NOT_A_RELAY : QN_PARTING_GARBLED;
    if (packet->kind != QN_PACKET_HELLO ||
        !qn_seal_agree(&other->seal, &wire->secret, packet, &why)) {
        return part_with(wire, peer, why, event);
    }
    if (wire->role == QN_WIRE_HOST) {
        send_packet(wire, QN_PACKET_HELLO, peer, &other->seal.hello, sizeof(qn_hello));
    }
    send_sealed(wire, QN_PACKET_RECEIPT, peer, NULL, 0);
    other->stage = KEYED;
    return false;
}

static bool hear_sealed(qn_wire *wire, int32_t peer, const qn_packet *packet,
                        qn_wire_event *event) {
    partner *other = &wire->partners[peer];
    size_t size = 0;
    if (!qn_seal_unwrap(&other->seal, packet, wire->message, &size)) {
        return packet->kind != QN_PACKET_UNSURE && part_with(wire, peer, QN_PARTING_GARBLED, event);
    }
    if (other->stage == KEYED) {
        other->stage = PRESENT;
        return tell(wire, wire->role == QN_WIRE_HOST ? QN_WIRE_ARRIVED : QN_WIRE_OPENED, peer,
                    event);
    }
    if (packet->kind == QN_PACKET_RECEIPT) {
        other->sure_under_way -= other->sure_under_way >= RECEIPT_EVERY ? RECEIPT_EVERY : 0;
        return false;
    }
    if (packet->kind == QN_PACKET_SURE && ++other->sure_read == RECEIPT_EVERY) {
        other->sure_read = 0;
        if (!send_sealed(wire, QN_PACKET_RECEIPT, peer, NULL, 0)) {
            return part_with(wire, peer, QN_PARTING_OVER_LIMIT, event);
        }
    }
    tell(wire, QN_WIRE_MESSAGE, peer, event);
    event->bytes = wire->message;
    event->size = size;
    return true;
}

static bool hear_partner(qn_wire *wire, int32_t peer, const qn_packet *packet,
                         qn_wire_event *event) {
    const partner *other = &wire->partners[peer];
    if (other->stage == ABSENT || (packet->kind == QN_PACKET_UNSURE && other->stage != PRESENT)) {
        return false;
    }
    return other->stage == GREETING ? hear_hello(wire, peer, packet, event)
                                    : hear_sealed(wire, peer, packet, event);
}

/* Finding the host, or the room. */

static bool dial(qn_wire *wire, qn_error *error) {
    wire->stage = DIALLING;
    return wire->hub->calls->dial(wire->hub, wire->address, error);
}

static void introduce(qn_wire *wire) {
    if (!wire->is_relayed) {
        wire->stage = LINKED;
        meet(wire, 0);
        return;
    }
    qn_join join = {QN_NET_VERSION, (uint8_t)wire->role, wire->was_moved};
    memcpy(join.room, wire->secret.room, sizeof join.room);
    send_packet(wire, QN_PACKET_JOIN, 0, &join, sizeof join);
    wire->stage = JOINING;
}

static bool hear_answer(qn_wire *wire, const qn_packet *packet, qn_wire_event *event) {
    if (packet->kind == QN_PACKET_HOSTING && wire->role != QN_WIRE_GUEST) {
        wire->role = QN_WIRE_HOST;
        wire->stage = READY_TO_HOST;
    } else if (packet->kind == QN_PACKET_VISITING && wire->role != QN_WIRE_HOST) {
        wire->role = QN_WIRE_GUEST;
        wire->stage = LINKED;
        meet(wire, 0);
    } else if (packet->kind == QN_PACKET_MOVED && !wire->was_moved) {
        snprintf(wire->address, sizeof wire->address, "%.*s", (int)packet->size, packet->body);
        wire->was_moved = true;
        return !dial(wire, &wire->reason) && tell_of_close(wire, event);
    } else if (packet->kind != QN_PACKET_UNSURE) {
        return close_for(wire, QN_PARTING_GARBLED, event);
    }
    return false;
}

static bool hear_end(qn_wire *wire, qn_parting why, qn_wire_event *event) {
    const double now = qn_clock_seconds();
    const bool may_come = why == QN_PARTING_UNREACHABLE || why == QN_PARTING_NO_ROOM;
    if (wire->stage != LINKED && may_come && now + REDIAL_SECONDS < wire->seek_until) {
        wire->stage = RESTING;
        wire->rest_until = now + REDIAL_SECONDS;
        return false;
    }
    const bool relay_is_full =
        wire->is_relayed && wire->stage == DIALLING && why == QN_PARTING_FULL;
    return close_for(wire, relay_is_full ? QN_PARTING_RELAY_FULL : why, event);
}

static bool hear_packet(qn_wire *wire, int32_t link, const qn_packet *packet,
                        qn_wire_event *event) {
    if (wire->stage != LINKED) {
        return wire->stage == JOINING && hear_answer(wire, packet, event);
    }
    if (!wire->is_relayed || wire->role != QN_WIRE_HOST) {
        return hear_partner(wire, link, packet, event);
    }
    if (packet->kind == QN_PACKET_WENT) {
        return part_with(wire, packet->guest, QN_PARTING_LEFT, event);
    }
    if (packet->kind == QN_PACKET_CAME && wire->partners[packet->guest].stage == ABSENT) {
        meet(wire, packet->guest);
        return false;
    }
    return hear_partner(wire, packet->guest, packet, event);
}

static bool hear(qn_wire *wire, const qn_link_event *heard, qn_wire_event *event) {
    if (heard->what == QN_LINK_PACKET) {
        const qn_packet packet = qn_packet_read(heard->bytes, heard->size);
        return hear_packet(wire, heard->link, &packet, event);
    }
    if (heard->what == QN_LINK_ENDED) {
        return is_direct_host(wire) ? part_with(wire, heard->link, heard->why, event)
                                    : hear_end(wire, heard->why, event);
    }
    if (is_direct_host(wire)) {
        meet(wire, heard->link);
    } else {
        introduce(wire);
    }
    return false;
}

static bool keep_deadlines(qn_wire *wire, qn_wire_event *event) {
    const double now = qn_clock_seconds();
    if (wire->stage == RESTING && now >= wire->rest_until && !dial(wire, &wire->reason)) {
        return tell_of_close(wire, event);
    }
    if (wire->stage == JOINING && now > wire->seek_until + ANSWER_SECONDS) {
        return close_for(wire, QN_PARTING_UNREACHABLE, event);
    }
    for (int32_t peer = 0; peer < QN_WIRE_GUESTS_MOST; peer++) {
        const partner *other = &wire->partners[peer];
        const bool is_late =
            other->stage != ABSENT && other->stage != PRESENT && now > other->deadline;
        if (is_late && part_with(wire, peer, QN_PARTING_UNANSWERED, event)) {
            return true;
        }
    }
    return false;
}

bool qn_wire_poll(qn_wire *wire, qn_wire_event *event) {
    qn_link_event heard;
    while (wire->stage != READY_TO_HOST) {
        if (!wire->hub->calls->poll(wire->hub, &heard)) {
            return keep_deadlines(wire, event);
        }
        if (wire->stage != CLOSED && hear(wire, &heard, event)) {
            return true;
        }
    }
    wire->stage = LINKED;
    return tell(wire, QN_WIRE_OPENED, 0, event);
}

qn_wire *qn_wire_open_on(qn_hub *hub, const qn_wire_desc *desc, qn_error *error) {
    qn_wire *wire = QN_NEW(qn_wire);
    wire->hub = hub;
    wire->role = desc->role;
    wire->is_relayed = desc->is_relayed;
    wire->stage = READY_TO_HOST;
    wire->seek_until = qn_clock_seconds() + SEEK_SECONDS;
    snprintf(wire->address, sizeof wire->address, "%s", desc->address);
    if (!qn_secret_from_code(desc->code, &wire->secret, error) ||
        (!is_direct_host(wire) && !dial(wire, error))) {
        qn_wire_close(wire);
        return NULL;
    }
    return wire;
}

qn_wire *qn_wire_open(const qn_wire_desc *desc, qn_error *error) {
    if (desc->role == QN_WIRE_EITHER && !desc->is_relayed) {
        qn_fail(error, NULL, 0, "Without a relay, one player must host and the others join.");
        return NULL;
    }
    const bool listens = desc->role == QN_WIRE_HOST && !desc->is_relayed;
    qn_address address;
    if (!qn_address_read(desc->address ? desc->address : "", listens, &address, error)) {
        return NULL;
    }
    qn_hub *hub = listens ? qn_hub_listen(&address, QN_WIRE_GUESTS_MOST, error)
                          : qn_hub_for_dialling(desc->is_relayed, error);
    return hub ? qn_wire_open_on(hub, desc, error) : NULL;
}

void qn_wire_close(qn_wire *wire) {
    if (wire) {
        wire->hub->calls->close(wire->hub, QN_PARTING_LEFT);
        sodium_memzero(wire, sizeof *wire);
        qn_free(wire);
    }
}

void qn_wire_wait(qn_wire *wire, int32_t milliseconds) {
    qn_hub_wait(wire->hub, wire->stage == READY_TO_HOST ? 0 : milliseconds);
}

static bool is_present(const qn_wire *wire, int32_t peer) {
    return peer >= 0 && peer < QN_WIRE_GUESTS_MOST && wire->partners[peer].stage == PRESENT;
}

static bool may_send_sure(qn_wire *wire, int32_t peer, size_t size) {
    return wire->partners[peer].sure_under_way < QN_SURE_WINDOW &&
           (!wire->is_relayed || qn_allowance_spend(&wire->sure_allowance, size, QN_SURE_RATE,
                                                    SURE_BURST_SECONDS, qn_clock_seconds()));
}

bool qn_wire_send(qn_wire *wire, int32_t peer, const void *bytes, size_t size, bool is_sure) {
    if (size > QN_WIRE_MESSAGE_MOST || !is_present(wire, peer) ||
        (is_sure && !may_send_sure(wire, peer, size))) {
        return false;
    }
    wire->partners[peer].sure_under_way += is_sure;
    /* A window is smaller than a link's backlog, so the hub has room. */
    send_sealed(wire, is_sure ? QN_PACKET_SURE : QN_PACKET_UNSURE, peer, bytes, size);
    return true;
}

void qn_wire_flush(qn_wire *wire) {
    wire->hub->calls->flush(wire->hub);
}

void qn_wire_dismiss(qn_wire *wire, int32_t peer) {
    if (wire->role == QN_WIRE_HOST && is_present(wire, peer)) {
        drop_guest(wire, peer, QN_PARTING_DISMISSED);
    }
}

uint16_t qn_wire_port(const qn_wire *wire) {
    return wire->hub->address.port;
}

uint64_t qn_wire_bytes_sent(const qn_wire *wire) {
    return wire->hub->bytes_sent;
}
