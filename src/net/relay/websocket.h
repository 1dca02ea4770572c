/* The hub that browsers reach a relay by. It does not dial. */
#ifndef QUOIN_NET_RELAY_WEBSOCKET_H
#define QUOIN_NET_RELAY_WEBSOCKET_H

#include "net/hub.h"

/* PEM files. With neither, there is no TLS. */
typedef struct {
    const char *certificate, *key;
} qn_tls_files;

/* The host in `address` is a number, or empty. */
qn_hub *qn_websocket_listen(const qn_address *address, int32_t capacity, const qn_tls_files *tls,
                            qn_error *error);

#endif
