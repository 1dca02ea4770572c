/* `quoin relay`, running beside a test on the loopback address. */
#ifndef QUOIN_TESTS_RELAY_H
#define QUOIN_TESTS_RELAY_H

#include "support/child.h"

#include <stdint.h>

typedef struct {
    pid_t child;
    uint16_t port;
} running_relay;

/* Returns once it listens, on a port that the system chose. */
running_relay relay_start(const char *options);
/* Sends the signal, and returns as child_wait does. */
int relay_stop(running_relay relay, int signal_number);

#endif
