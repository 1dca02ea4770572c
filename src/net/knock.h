/* What comes before a link over UDP. The caller knocks, and is answered with a ticket that depends
 * on its address. Only a request to connect that carries the ticket reaches ENet. So a datagram
 * with a false sender takes up no place, and brings that sender no more bytes than it had itself.
 */
#ifndef QUOIN_NET_KNOCK_H
#define QUOIN_NET_KNOCK_H

#include "net/code.h"

#include <enet/enet.h>

typedef enum { QN_KNOCK_ASKS, QN_KNOCK_ADMITS, QN_KNOCK_IS_FULL } qn_knock_kind;

typedef struct {
    uint8_t mark[4]; /* which no packet of ENet's starts with */
    uint8_t version;
    uint8_t kind;
    uint8_t caller[6]; /* random, and repeated in the answer */
    uint32_t ticket;   /* as ENet's request to connect carries it */
} qn_knock;

typedef struct {
    uint8_t key[QN_KEY_SIZE];
} qn_door;

qn_knock qn_knock_new(void);
/* False if the datagram is something else. */
bool qn_knock_read(const uint8_t *datagram, size_t size, qn_knock *out);

qn_door qn_door_new(void);
qn_knock qn_door_answer(const qn_door *door, const qn_knock *knock, const ENetAddress *from,
                        bool is_full);
/* Whether a datagram that belongs to no link is a request to connect with a good ticket. */
bool qn_door_admits(const qn_door *door, const uint8_t *datagram, size_t size,
                    const ENetAddress *from);

/* Whether a datagram of ENet's holds a fragment. No packet of ours needs them, and for each that it
 * is sent, ENet 1.3.17 may keep 128 kB that its own limits do not count. */
bool qn_datagram_has_fragment(const uint8_t *datagram, size_t size);

#endif
