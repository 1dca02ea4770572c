/* A bad network for UDP, between two ports of the loopback address. It runs on a thread of its own.
 * The program udp_proxy, in the tests' build folder, does the same from a command line. */
#ifndef QUOIN_TESTS_PROXY_H
#define QUOIN_TESTS_PROXY_H

#include <quoin/base.h>

/* Each applies to every datagram, in both directions. Shares are from 0 to 1. */
typedef struct {
    uint16_t port;     /* to listen on; 0 lets the system choose */
    uint16_t to_port;  /* the host's or the relay's */
    int32_t delay_ms;  /* one way, so half of the round trip */
    int32_t jitter_ms; /* the delay varies evenly by up to this, either way */
    float loss;
    float reorder; /* held for 40 ms more, so that later ones overtake */
    float duplicates;
    uint64_t seed;
} proxy_desc;

typedef struct proxy proxy;

/* Serves up to 64 callers, each from a port of its own. NULL if the port is taken. */
proxy *proxy_start(const proxy_desc *desc);
uint16_t proxy_port(const proxy *running);
/* While it is cut, everything is lost. */
void proxy_cut(proxy *running, bool is_cut);
void proxy_stop(proxy *running);

/* A UDP socket on `port` of the loopback address, or -1. Port 0 is replaced by the one chosen. */
int loopback_socket(uint16_t *port);
void loopback_send(int socket, uint16_t port, const void *bytes, size_t size);

#endif
