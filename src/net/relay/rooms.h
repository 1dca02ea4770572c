/* A relay's rooms: who is in which, and passing packets between a host and its guests. A packet
 * names no address, so it can only go to a link that has joined the same room. */
#ifndef QUOIN_NET_RELAY_ROOMS_H
#define QUOIN_NET_RELAY_ROOMS_H

#include "net/hub.h"

enum {
    QN_RELAY_HUBS = 2,
    QN_RELAY_UNSURE_RATE = 256 << 10,      /* bytes a second from one link; more are dropped */
    QN_RELAY_SURE_RATE = 2 * QN_SURE_RATE, /* more end the link */
};

typedef struct {
    int32_t rooms;       /* the most */
    int32_t per_address; /* the most links from one other machine to each hub */
    /* The addresses of all the relays that share the work, if there are several. Borrowed. */
    const char *const *among;
    int32_t among_count;
} qn_rooms_desc;

typedef struct qn_rooms qn_rooms;

/* The hubs are borrowed, and each has `capacity` links. */
qn_rooms *qn_rooms_create(const qn_rooms_desc *desc, qn_hub *const hubs[QN_RELAY_HUBS],
                          int32_t capacity);
void qn_rooms_destroy(qn_rooms *rooms);
/* Deals with all that the hubs have. Returns how many links there are. */
int32_t qn_rooms_serve(qn_rooms *rooms, double now);

#endif
