/* Addresses as players write them. */
#ifndef QUOIN_NET_ADDRESS_H
#define QUOIN_NET_ADDRESS_H

#include <quoin/base.h>

enum { QN_ADDRESS_SIZE = 256 }; /* bytes in an address as text, with its terminator */

typedef struct {
    char host[QN_ADDRESS_SIZE]; /* empty for every address of this machine */
    uint16_t port;
} qn_address;

/* Reads HOST:PORT, or a ws:// or wss:// URL, whose port may be implied. An address to listen on
 * may be PORT alone, and its port may be 0. */
bool qn_address_read(const char *text, bool is_to_listen, qn_address *out, qn_error *error);

#endif
