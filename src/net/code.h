/* What follows from a game's code. */
#ifndef QUOIN_NET_CODE_H
#define QUOIN_NET_CODE_H

#include "net/protocol.h"

enum { QN_KEY_SIZE = 32 };

typedef struct {
    uint8_t key[QN_KEY_SIZE];
    uint8_t room[QN_ROOM_NAME_SIZE]; /* all that a relay is told; the key does not follow from it */
} qn_secret;

/* Case, dashes and spaces make no difference, nor do O for 0 and I or L for 1. */
bool qn_secret_from_code(const char *code, qn_secret *out, qn_error *error);

/* Makes libsodium ready. It may be called again. */
void qn_sodium_start(void);

#endif
