/* A relay: rooms behind a UDP hub and a WebSocket hub on one port number. */
#ifndef QUOIN_NET_RELAY_RELAY_H
#define QUOIN_NET_RELAY_RELAY_H

#include "net/relay/rooms.h"
#include "net/relay/websocket.h"

enum { QN_RELAY_LINKS_MOST = 4000 }; /* to each hub */

typedef struct {
    qn_address address;
    qn_tls_files tls;
    qn_rooms_desc rooms;
} qn_relay_desc;

/* Prints where it listens, and serves until a signal stops it. False if it cannot start. */
bool qn_relay_run(const qn_relay_desc *desc, qn_error *error);

#endif
