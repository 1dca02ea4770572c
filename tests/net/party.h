/* Wires that are polled together, each keeping count of what has happened to it. */
#ifndef QUOIN_TESTS_NET_PARTY_H
#define QUOIN_TESTS_NET_PARTY_H

#include "net/wire.h"
#include "support/support.h"

enum { NUMBERS_MOST = 1 << 16 };

typedef struct {
    qn_wire *wire;
    bool is_open, is_host, is_closed;
    int32_t arrivals, departures;
    int32_t last_peer; /* of an arrival or a departure */
    qn_error reason;
    /* By peer. Sure messages are checked for their order, and unsure ones for coming once. */
    int32_t sure_sent[QN_WIRE_GUESTS_MOST], sure_heard[QN_WIRE_GUESTS_MOST];
    int32_t unsure_sent, unsure_heard;
    bool unsure_seen[QN_WIRE_GUESTS_MOST][NUMBERS_MOST];
} member;

/* Opens a wire to or on a port of the loopback address. */
member *party_add(qn_wire_role role, bool is_relayed, uint16_t port, const char *code);
member *party_add_browser(qn_wire_role role, uint16_t port, const char *code);
void party_remove(member *leaver);
/* A cmocka teardown that removes everyone. */
int party_end(void **fixture);
/* Polls everyone and sleeps a moment. Fails once it is after `deadline`. */
void party_step(double deadline);

/* Sends the next numbered message, of 5 bytes or more. */
bool member_send(member *sender, int32_t peer, size_t size, bool is_sure);

#define PARTY_TEST(name) cmocka_unit_test_teardown(name, party_end)

/* The condition is tried before each step, so it may also send. */
#define PARTY_UNTIL(condition)                                             \
    for (const double deadline = qn_clock_seconds() + 60; !(condition);) { \
        party_step(deadline);                                              \
    }

/* Sends `count` full sure messages each way as fast as they are taken, until all have come. */
void party_exchange(member *host, int32_t peer, member *guest, int32_t count);

#endif
