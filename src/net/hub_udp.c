/* Links over UDP, through ENet. */
#include "net/hub.h"
#include "net/knock.h"

#include <quoin/memory.h>

#include <errno.h>
#include <string.h>

enum { SURE_CHANNEL, UNSURE_CHANNEL, CHANNEL_COUNT };
enum { UDP_AND_IP_HEADERS = 28, LOOPBACK_NETWORK = 127, SOCKET_BYTES_PER_LINK = 4096 };

/* In milliseconds. */
enum {
    TEND_EVERY = 100,
    SPEAK_EVERY = 250, /* at the least, so that silence means that the other end is gone */
    SILENCE_MOST = QN_SILENCE_SECONDS * 1000,
    RESEND_WITHIN = 400, /* or two round trips, if that is longer */
    MEASURE_EVERY = 2000,
    UNACKNOWLEDGED_MOST = 20000,
    LINGER_MOST = 1000,
};

typedef struct {
    bool is_open; /* MADE has been given, and it has not ended or been dropped */
    bool is_timed;
    uint32_t heard_at;
    int32_t backlog;
} udp_link;

typedef struct {
    qn_hub hub;
    ENetHost *host;
    udp_link *links; /* beside the host's peers */
    ENetPacket *lent;
    bool has_serviced; /* in this run of polls */
    uint32_t tended_at;
    int32_t next_to_tend;
    bool listens;
    qn_door door;
    /* Dialling. */
    bool is_knocking, is_answered;
    ENetAddress callee;
    qn_knock knock, answer;
    uint32_t dialled_at;
} udp_hub;

static void send_knock(udp_hub *udp, const ENetAddress *to, qn_knock knock) {
    const ENetBuffer buffer = {.data = &knock, .dataLength = sizeof knock};
    enet_socket_send(udp->host->socket, to, &buffer, 1);
    udp->hub.bytes_sent += sizeof knock + UDP_AND_IP_HEADERS;
}

static bool is_full(const udp_hub *udp) {
    for (size_t i = 0; i < udp->host->peerCount; i++) {
        if (udp->host->peers[i].state == ENET_PEER_STATE_DISCONNECTED) {
            return false;
        }
    }
    return true;
}

static void hear_knock(udp_hub *udp, const qn_knock *knock, const ENetAddress *from) {
    if (knock->kind == QN_KNOCK_ASKS) {
        if (udp->listens) {
            send_knock(udp, from, qn_door_answer(&udp->door, knock, from, is_full(udp)));
        }
    } else if (memcmp(knock->caller, udp->knock.caller, sizeof knock->caller) == 0) {
        udp->answer = *knock;
        udp->is_answered = true;
    }
}

/* Sees each datagram before ENet does, and returns 1 to keep it from ENet. */
static int ENET_CALLBACK intercept(ENetHost *host, ENetEvent *event) {
    (void)event;
    udp_hub *udp = host->peers[0].data;
    const uint8_t *datagram = host->receivedData;
    const size_t size = host->receivedDataLength;
    const ENetAddress *from = &host->receivedAddress;
    qn_knock knock;
    if (qn_knock_read(datagram, size, &knock)) {
        hear_knock(udp, &knock, from);
        return 1;
    }
    if (size < sizeof(ENetProtocolHeader) || qn_datagram_has_fragment(datagram, size)) {
        return 1;
    }
    const size_t link = (size_t)(datagram[0] << 8 | datagram[1]) & ENET_PROTOCOL_MAXIMUM_PEER_ID;
    if (link >= host->peerCount) {
        return !(udp->listens && qn_door_admits(&udp->door, datagram, size, from));
    }
    const ENetPeer *peer = &host->peers[link];
    /* A link that is being made or ended gets a fixed time for that, however much it says. */
    if (udp->links[link].is_open && peer->address.host == from->host &&
        peer->address.port == from->port) {
        udp->links[link].heard_at = host->serviceTime;
    }
    return 0;
}

static bool look_up(const qn_address *address, ENetAddress *out, qn_error *error) {
    *out = (ENetAddress){ENET_HOST_ANY, address->port};
    enet_initialize();
    const bool is_found = !address->host[0] || enet_address_set_host(out, address->host) == 0;
    enet_deinitialize();
    if (!is_found) {
        return qn_fail(error, NULL, 0, "No machine called %s could be found.", address->host);
    }
    return true;
}

static bool udp_dial(qn_hub *hub, const char *text, qn_error *error) {
    udp_hub *udp = (udp_hub *)hub;
    qn_address address;
    if (!qn_address_read(text, false, &address, error) || !look_up(&address, &udp->callee, error)) {
        return false;
    }
    enet_peer_disconnect_now(&udp->host->peers[0], QN_PARTING_LEFT);
    udp->links[0] = (udp_link){0};
    udp->knock = qn_knock_new();
    udp->is_knocking = true;
    udp->is_answered = false;
    udp->dialled_at = enet_time_get();
    send_knock(udp, &udp->callee, udp->knock);
    return true;
}

static bool tell_of_end(int32_t link, qn_parting why, qn_link_event *event) {
    *event = (qn_link_event){QN_LINK_ENDED, link, .why = why};
    return true;
}

/* Connects once the knock is answered. True if it gives an event. */
static bool follow_knock(udp_hub *udp, qn_link_event *event) {
    if (!udp->is_knocking ||
        (!udp->is_answered && enet_time_get() - udp->dialled_at < SILENCE_MOST)) {
        return false;
    }
    udp->is_knocking = false;
    if (!udp->is_answered) {
        return tell_of_end(0, QN_PARTING_UNREACHABLE, event);
    }
    if (udp->answer.version != QN_NET_VERSION) {
        return tell_of_end(0, QN_PARTING_OTHER_VERSION, event);
    }
    if (udp->answer.kind != QN_KNOCK_ADMITS) {
        return tell_of_end(0, QN_PARTING_FULL, event);
    }
    enet_host_connect(udp->host, &udp->callee, CHANNEL_COUNT,
                      ENET_NET_TO_HOST_32(udp->answer.ticket));
    enet_host_flush(udp->host);
    return false;
}

static void count_off(ENetPacket *packet) {
    ((udp_link *)packet->userData)->backlog--;
}

static bool udp_send(qn_hub *hub, int32_t link, const uint8_t *bytes, size_t size, bool is_sure) {
    udp_hub *udp = (udp_hub *)hub;
    if (is_sure && udp->links[link].backlog >= QN_HUB_BACKLOG_MOST) {
        return false;
    }
    ENetPacket *packet = enet_packet_create(
        bytes, size, is_sure ? ENET_PACKET_FLAG_RELIABLE : ENET_PACKET_FLAG_UNSEQUENCED);
    if (!packet) {
        return false;
    }
    if (is_sure) {
        udp->links[link].backlog++;
        packet->userData = &udp->links[link];
        packet->freeCallback = count_off;
    }
    const uint8_t channel = is_sure ? SURE_CHANNEL : UNSURE_CHANNEL;
    if (enet_peer_send(&udp->host->peers[link], channel, packet) != 0) {
        enet_packet_destroy(packet); /* The link is ending, and its event will say so. */
    }
    return true;
}

/* ENet doubles its wait each time that a packet is lost, so that a run of bad luck would hold up
 * the sure messages for many seconds. */
static void limit_waits(ENetPeer *peer, uint32_t now) {
    const uint32_t two_trips = 2 * peer->roundTripTime;
    const uint32_t most = two_trips > RESEND_WITHIN ? two_trips : RESEND_WITHIN;
    ENetList *sent = &peer->sentReliableCommands;
    for (ENetListIterator i = enet_list_begin(sent); i != enet_list_end(sent);
         i = enet_list_next(i)) {
        ENetOutgoingCommand *command = (ENetOutgoingCommand *)i;
        if (command->roundTripTimeout > most) {
            command->roundTripTimeout = most;
        }
        peer->nextTimeout = now;
    }
}

/* True if it gives an event. */
static bool tend_link(udp_hub *udp, int32_t index, qn_link_event *event) {
    udp_link *link = &udp->links[index];
    ENetPeer *peer = &udp->host->peers[index];
    const uint32_t now = udp->host->serviceTime;
    if (peer->state == ENET_PEER_STATE_DISCONNECTED) {
        link->is_timed = false;
        return false;
    }
    if (!link->is_timed) {
        link->is_timed = true;
        link->heard_at = now;
    }
    if (now - link->heard_at >= SILENCE_MOST) {
        const bool was_open = link->is_open;
        const bool was_dialling = peer->state == ENET_PEER_STATE_CONNECTING;
        enet_peer_reset(peer);
        *link = (udp_link){0};
        return (was_open || was_dialling) &&
               tell_of_end(index, was_open ? QN_PARTING_SILENT : QN_PARTING_UNREACHABLE, event);
    }
    limit_waits(peer, now);
    if (link->is_open && now - peer->lastSendTime >= SPEAK_EVERY) {
        udp_send(&udp->hub, index, (const uint8_t *)"", 0, false);
    }
    return false;
}

/* Goes round the links now and then. True if it stops to give an event. */
static bool tend(udp_hub *udp, qn_link_event *event) {
    if (udp->host->serviceTime - udp->tended_at >= TEND_EVERY) {
        udp->tended_at = udp->host->serviceTime;
        udp->next_to_tend = 0;
        if (udp->is_knocking && !udp->is_answered) {
            send_knock(udp, &udp->callee, udp->knock);
        }
    }
    while ((size_t)udp->next_to_tend < udp->host->peerCount) {
        if (tend_link(udp, udp->next_to_tend++, event)) {
            return true;
        }
    }
    return false;
}

static bool open_link(udp_hub *udp, ENetPeer *peer, qn_link_event *event) {
    /* ENet drops unsure packets when the round trip grows, unless it is told not to slow down. */
    peer->packetThrottleDeceleration = 0;
    enet_peer_timeout(peer, 0, UNACKNOWLEDGED_MOST, UNACKNOWLEDGED_MOST);
    enet_peer_ping_interval(peer, MEASURE_EVERY);
    udp->links[peer->incomingPeerID] = (udp_link){true, true, udp->host->serviceTime};
    const uint32_t origin = ENET_NET_TO_HOST_32(peer->address.host);
    *event = (qn_link_event){QN_LINK_MADE, peer->incomingPeerID,
                             .origin = origin >> 24 == LOOPBACK_NETWORK ? 0 : origin};
    return true;
}

/* True if `happened` is worth an event. */
static bool translate(udp_hub *udp, const ENetEvent *happened, qn_link_event *event) {
    if (happened->type == ENET_EVENT_TYPE_CONNECT) {
        return open_link(udp, happened->peer, event);
    }
    const int32_t index = happened->peer->incomingPeerID;
    const bool is_open = udp->links[index].is_open;
    if (happened->type == ENET_EVENT_TYPE_DISCONNECT) {
        udp->links[index] = (udp_link){0};
        return (is_open || !udp->listens) &&
               tell_of_end(index, qn_parting_read(happened->data), event);
    }
    udp->lent = happened->packet;
    *event = (qn_link_event){QN_LINK_PACKET, index, .bytes = udp->lent->data,
                             .size = udp->lent->dataLength};
    return is_open && event->size > 0;
}

/* Servicing goes through every link, so it is done once for each run of polls. */
static bool next_happening(udp_hub *udp, ENetEvent *happened) {
    enet_packet_destroy(udp->lent);
    udp->lent = NULL;
    if (enet_host_check_events(udp->host, happened) > 0) {
        return true;
    }
    if (udp->has_serviced) {
        return false;
    }
    const bool has_event = enet_host_service(udp->host, happened, 0) > 0;
    /* It stops reading at a link that is made or ends. */
    udp->has_serviced = !has_event || happened->type == ENET_EVENT_TYPE_RECEIVE;
    return has_event;
}

static void count_bytes(udp_hub *udp) {
    udp->hub.bytes_sent += udp->host->totalSentData;
    udp->hub.bytes_sent += (uint64_t)udp->host->totalSentPackets * UDP_AND_IP_HEADERS;
    udp->host->totalSentData = 0;
    udp->host->totalSentPackets = 0;
}

static bool udp_poll(qn_hub *hub, qn_link_event *event) {
    udp_hub *udp = (udp_hub *)hub;
    ENetEvent happened;
    while (next_happening(udp, &happened)) {
        if (translate(udp, &happened, event)) {
            return true;
        }
    }
    count_bytes(udp);
    udp->has_serviced = follow_knock(udp, event) || tend(udp, event);
    return udp->has_serviced;
}

static void udp_flush(qn_hub *hub) {
    udp_hub *udp = (udp_hub *)hub;
    enet_host_flush(udp->host);
    count_bytes(udp);
}

void qn_hub_wait(qn_hub *hub, int32_t milliseconds) {
    udp_hub *udp = (udp_hub *)hub;
    udp_flush(hub);
    if (milliseconds > 0 && enet_list_empty(&udp->host->dispatchQueue)) {
        uint32_t until = ENET_SOCKET_WAIT_RECEIVE | ENET_SOCKET_WAIT_INTERRUPT;
        enet_socket_wait(udp->host->socket, &until,
                         (uint32_t)(milliseconds < TEND_EVERY ? milliseconds : TEND_EVERY));
    }
}

static void udp_drop(qn_hub *hub, int32_t link, qn_parting why) {
    udp_hub *udp = (udp_hub *)hub;
    if (udp->links[link].is_open) {
        udp->links[link].is_open = false;
        enet_peer_disconnect_later(&udp->host->peers[link], why);
    }
}

/* Drops what is open, and returns whether any link is still ending. */
static bool drop_all(udp_hub *udp, qn_parting why) {
    bool is_ending = false;
    for (int32_t i = 0; (size_t)i < udp->host->peerCount; i++) {
        udp_drop(&udp->hub, i, why);
        const ENetPeerState state = udp->host->peers[i].state;
        is_ending |=
            state == ENET_PEER_STATE_DISCONNECT_LATER || state == ENET_PEER_STATE_DISCONNECTING;
    }
    return is_ending;
}

static void udp_close(qn_hub *hub, qn_parting why) {
    udp_hub *udp = (udp_hub *)hub;
    udp->listens = false;
    udp->is_knocking = false;
    const uint32_t start = enet_time_get();
    while (drop_all(udp, why) && enet_time_get() - start < LINGER_MOST) {
        qn_hub_wait(hub, 10);
        for (qn_link_event ignored; udp_poll(hub, &ignored);) {
        }
    }
    for (size_t i = 0; i < udp->host->peerCount; i++) {
        enet_peer_disconnect_now(&udp->host->peers[i], why);
    }
    enet_packet_destroy(udp->lent);
    enet_host_destroy(udp->host);
    enet_deinitialize();
    qn_free(udp->links);
    qn_free(udp);
}

static const qn_hub_calls CALLS = {udp_dial, udp_poll, udp_send, udp_flush, udp_drop, udp_close};

/* NULL with errno set if the system refuses. */
static udp_hub *new_hub(const ENetAddress *address, int32_t capacity) {
    if (enet_initialize() != 0) {
        return NULL;
    }
    ENetHost *host = enet_host_create(address, (size_t)capacity, CHANNEL_COUNT, 0, 0);
    if (!host) {
        enet_deinitialize();
        return NULL;
    }
    qn_sodium_start();
    udp_hub *udp = QN_NEW(udp_hub);
    *udp = (udp_hub){{&CALLS, .address.port = host->address.port},
                     host,
                     QN_NEW_ARRAY(udp_link, capacity),
                     .listens = address != NULL,
                     .door = qn_door_new()};
    host->peers[0].data = udp; /* A host has no such field of its own. */
    host->intercept = intercept;
    host->maximumPacketSize = QN_PACKET_MOST;
    host->maximumWaitingData = (size_t)QN_HUB_BACKLOG_MOST * QN_PACKET_MOST;
    enet_socket_set_option(host->socket, ENET_SOCKOPT_BROADCAST, 0);
    enet_socket_set_option(host->socket, ENET_SOCKOPT_RCVBUF,
                           ENET_HOST_RECEIVE_BUFFER_SIZE + capacity * SOCKET_BYTES_PER_LINK);
    return udp;
}

qn_hub *qn_hub_for_dialling(bool is_relayed, qn_error *error) {
    (void)is_relayed;
    udp_hub *udp = new_hub(NULL, 1);
    if (!udp) {
        qn_fail(error, NULL, 0, "The network cannot be used: %s.", strerror(errno));
    }
    return (qn_hub *)udp;
}

qn_hub *qn_hub_listen(const qn_address *address, int32_t capacity, qn_error *error) {
    ENetAddress found;
    if (!look_up(address, &found, error)) {
        return NULL;
    }
    errno = EADDRINUSE; /* Windows does not set it, and this is the usual cause. */
    udp_hub *udp = new_hub(&found, capacity);
    if (udp && found.host != ENET_HOST_ANY) {
        enet_address_get_host_ip(&found, udp->hub.address.host, QN_ADDRESS_SIZE);
    } else if (!udp && errno == EADDRINUSE) {
        qn_fail(error, NULL, 0, "Port %d is in use by another program.", address->port);
    } else if (!udp) {
        qn_fail(error, NULL, 0, "Cannot listen on %s:%d: %s.", address->host, address->port,
                strerror(errno));
    }
    return (qn_hub *)udp;
}
