#include "net/relay/rooms.h"

#include "net/allowance.h"

#include <quoin/memory.h>
#include <quoin/random.h>

#include <string.h>

static const double JOIN_SECONDS = 10;
static const double UNSURE_BURST_SECONDS = 1;
/* After a pause in the network, every guest's window may come at once. */
static const double SURE_BURST_SECONDS = 4;

typedef struct client client;

typedef struct {
    uint8_t name[QN_ROOM_NAME_SIZE];
    client *host; /* NULL if the room is free */
    client *guests[QN_WIRE_GUESTS_MOST];
    /* From CAME until the host's DROP, so that nothing meant for one guest reaches the next. */
    bool is_taken[QN_WIRE_GUESTS_MOST];
} room;

struct client {
    qn_hub *hub; /* NULL if nobody is here */
    int32_t link;
    uint64_t origin;
    double came_at;
    room *room;
    int32_t number; /* as a guest */
    bool is_behind; /* a sure packet for it had no place, so it must go */
    qn_allowance unsure, sure;
};

struct qn_rooms {
    qn_rooms_desc desc;
    qn_hub *hubs[QN_RELAY_HUBS];
    int32_t capacity, client_count;
    client *clients; /* by hub, then by link */
    room *rooms;
    double now, swept_at;
};

qn_rooms *qn_rooms_create(const qn_rooms_desc *desc, qn_hub *const hubs[QN_RELAY_HUBS],
                          int32_t capacity) {
    qn_rooms *rooms = QN_NEW(qn_rooms);
    rooms->desc = *desc;
    memcpy(rooms->hubs, hubs, sizeof rooms->hubs);
    rooms->capacity = capacity;
    rooms->clients = QN_NEW_ARRAY(client, QN_RELAY_HUBS * capacity);
    rooms->rooms = QN_NEW_ARRAY(room, desc->rooms);
    return rooms;
}

void qn_rooms_destroy(qn_rooms *rooms) {
    qn_free(rooms->clients);
    qn_free(rooms->rooms);
    qn_free(rooms);
}

static void send_to(client *to, qn_packet packet) {
    if (!to->is_behind && !qn_hub_send(to->hub, to->link, &packet)) {
        to->is_behind = packet.kind != QN_PACKET_UNSURE;
    }
}

static void release(qn_rooms *rooms, client *leaver, qn_parting why) {
    leaver->hub->calls->drop(leaver->hub, leaver->link, why);
    *leaver = (client){0};
    rooms->client_count--;
}

static void close_room(qn_rooms *rooms, room *closing, qn_parting why) {
    for (int32_t i = 0; i < QN_WIRE_GUESTS_MOST; i++) {
        if (closing->guests[i]) {
            release(rooms, closing->guests[i], why);
        }
    }
    *closing = (room){0};
}

static void see_off(qn_rooms *rooms, client *leaver, qn_parting why) {
    room *left = leaver->room;
    if (left && left->host == leaver) {
        close_room(rooms, left, why == QN_PARTING_LEFT ? QN_PARTING_LEFT : QN_PARTING_HOST_LOST);
    } else if (left) {
        left->guests[leaver->number] = NULL;
        send_to(left->host, (qn_packet){QN_PACKET_WENT, leaver->number});
    }
    release(rooms, leaver, why);
}

/* Each room belongs to the relay whose address has the highest hash with its name. So all relays
 * agree without a word between them, and adding one moves only the rooms that it takes. */
static const char *relay_for(const qn_rooms *rooms, const uint8_t *name) {
    const uint64_t seed = qn_hash_bytes(name, QN_ROOM_NAME_SIZE, 0);
    const char *best = NULL;
    uint64_t highest = 0;
    for (int32_t i = 0; i < rooms->desc.among_count; i++) {
        const char *address = rooms->desc.among[i];
        const uint64_t hash = qn_hash_bytes(address, strlen(address), seed);
        if (hash >= highest) {
            best = address;
            highest = hash;
        }
    }
    return best;
}

/* The room of that name, or else a free one, or else NULL. */
static room *find_room(const qn_rooms *rooms, const uint8_t *name) {
    room *free_room = NULL;
    for (room *next = rooms->rooms; next < rooms->rooms + rooms->desc.rooms; next++) {
        if (!next->host) {
            free_room = next;
        } else if (memcmp(next->name, name, QN_ROOM_NAME_SIZE) == 0) {
            return next;
        }
    }
    return free_room;
}

static void seat_guest(qn_rooms *rooms, client *guest, room *wanted) {
    for (int32_t i = 0; i < QN_WIRE_GUESTS_MOST; i++) {
        if (!wanted->is_taken[i]) {
            wanted->is_taken[i] = true;
            wanted->guests[i] = guest;
            guest->room = wanted;
            guest->number = i;
            send_to(guest, (qn_packet){QN_PACKET_VISITING});
            send_to(wanted->host, (qn_packet){QN_PACKET_CAME, i});
            return;
        }
    }
    release(rooms, guest, QN_PARTING_FULL);
}

static void seat(qn_rooms *rooms, client *comer, const qn_join *join) {
    room *found = find_room(rooms, join->room);
    const bool is_hosted = found && found->host;
    if (is_hosted && join->role != QN_WIRE_HOST) {
        seat_guest(rooms, comer, found);
    } else if (is_hosted) {
        release(rooms, comer, QN_PARTING_ROOM_TAKEN);
    } else if (join->role == QN_WIRE_GUEST) {
        release(rooms, comer, QN_PARTING_NO_ROOM);
    } else if (!found) {
        release(rooms, comer, QN_PARTING_RELAY_FULL);
    } else {
        memcpy(found->name, join->room, QN_ROOM_NAME_SIZE);
        found->host = comer;
        comer->room = found;
        send_to(comer, (qn_packet){QN_PACKET_HOSTING});
    }
}

static void hear_join(qn_rooms *rooms, client *comer, const qn_packet *packet) {
    if (packet->kind != QN_PACKET_JOIN) {
        release(rooms, comer, QN_PARTING_NOT_A_HOST);
        return;
    }
    if (packet->size != sizeof(qn_join) || packet->body[0] != QN_NET_VERSION) {
        release(rooms, comer, QN_PARTING_OTHER_VERSION);
        return;
    }
    qn_join join;
    memcpy(&join, packet->body, sizeof join);
    const char *owner = join.was_moved ? NULL : relay_for(rooms, join.room);
    if (owner) {
        send_to(comer, (qn_packet){QN_PACKET_MOVED, 0, (const uint8_t *)owner, strlen(owner)});
        release(rooms, comer, QN_PARTING_LEFT);
    } else {
        seat(rooms, comer, &join);
    }
}

static void pass_on(const client *from, qn_packet packet) {
    const bool is_host = from->room->host == from;
    client *to = is_host ? from->room->guests[packet.guest] : from->room->host;
    packet.guest = is_host ? 0 : from->number;
    if (to) {
        send_to(to, packet);
    }
}

static void hear_drop(qn_rooms *rooms, room *own, const qn_packet *packet) {
    if (own->guests[packet->guest]) {
        release(rooms, own->guests[packet->guest], qn_parting_read(packet->body[0]));
    }
    own->guests[packet->guest] = NULL;
    own->is_taken[packet->guest] = false;
}

static void hear_packet(qn_rooms *rooms, client *from, const qn_packet *packet) {
    if (!from->room) {
        hear_join(rooms, from, packet);
    } else if (packet->kind == QN_PACKET_UNSURE) {
        if (qn_allowance_spend(&from->unsure, packet->size, QN_RELAY_UNSURE_RATE,
                               UNSURE_BURST_SECONDS, rooms->now)) {
            pass_on(from, *packet);
        }
    } else if (!qn_allowance_spend(&from->sure, packet->size, QN_RELAY_SURE_RATE,
                                   SURE_BURST_SECONDS, rooms->now)) {
        see_off(rooms, from, QN_PARTING_OVER_LIMIT);
    } else if (packet->kind <= QN_PACKET_HELLO) {
        pass_on(from, *packet);
    } else if (packet->kind == QN_PACKET_DROP && packet->size == 1 && from->room->host == from) {
        hear_drop(rooms, from->room, packet);
    } else {
        see_off(rooms, from, QN_PARTING_GARBLED);
    }
}

static void welcome(qn_rooms *rooms, qn_hub *hub, client *clients, const qn_link_event *event) {
    int32_t others = 0;
    for (int32_t i = 0; event->origin != 0 && i < rooms->capacity; i++) {
        others += clients[i].origin == event->origin;
    }
    clients[event->link] = (client){hub, event->link, event->origin, rooms->now};
    rooms->client_count++;
    if (others >= rooms->desc.per_address) {
        release(rooms, &clients[event->link], QN_PARTING_RELAY_FULL);
    }
}

static void serve_hub(qn_rooms *rooms, qn_hub *hub, client *clients) {
    for (qn_link_event event; hub->calls->poll(hub, &event);) {
        client *from = &clients[event.link];
        if (event.what == QN_LINK_MADE) {
            welcome(rooms, hub, clients, &event);
        } else if (event.what == QN_LINK_ENDED) {
            see_off(rooms, from, event.why);
        } else {
            const qn_packet packet = qn_packet_read(event.bytes, event.size);
            hear_packet(rooms, from, &packet);
        }
    }
}

static void sweep(qn_rooms *rooms) {
    for (int32_t i = 0; i < QN_RELAY_HUBS * rooms->capacity; i++) {
        client *next = &rooms->clients[i];
        if (next->is_behind) {
            see_off(rooms, next, QN_PARTING_OVER_LIMIT);
        } else if (next->hub && !next->room && rooms->now - next->came_at > JOIN_SECONDS) {
            release(rooms, next, QN_PARTING_SILENT);
        }
    }
}

int32_t qn_rooms_serve(qn_rooms *rooms, double now) {
    rooms->now = now;
    for (int32_t i = 0; i < QN_RELAY_HUBS; i++) {
        serve_hub(rooms, rooms->hubs[i], rooms->clients + i * rooms->capacity);
    }
    if (now - rooms->swept_at >= 1) {
        rooms->swept_at = now;
        sweep(rooms);
    }
    for (int32_t i = 0; i < QN_RELAY_HUBS; i++) {
        rooms->hubs[i]->calls->flush(rooms->hubs[i]);
    }
    return rooms->client_count;
}
