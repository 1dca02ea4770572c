/* Stands in for a browser: a WebSocket client to the loopback address, written from RFC 6455. */
#ifndef QUOIN_TESTS_NET_TCP_HUB_H
#define QUOIN_TESTS_NET_TCP_HUB_H

#include "net/hub.h"

/* It sends packets of up to 2,000 bytes, so that a test can send one that is too long. */
qn_hub *tcp_hub_create(void);

#endif
