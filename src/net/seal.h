/* The encryption between a host and one guest. Each sends the other a hello with a new X25519 key.
 * Their keys come from that exchange and the code together, so another guest, who has the code and
 * may see every packet, does not have them, and a recording of them is of no use later. */
#ifndef QUOIN_NET_SEAL_H
#define QUOIN_NET_SEAL_H

#include "net/code.h"

enum { QN_SEAL_TAG_SIZE = 16 };

typedef struct {
    uint8_t version;
    uint8_t public_key[QN_KEY_SIZE];
    uint8_t proof[QN_SEAL_TAG_SIZE]; /* of the code */
} qn_hello;

typedef struct {
    uint8_t key[QN_KEY_SIZE];
    uint64_t sure_count;   /* sure messages and receipts so far */
    uint64_t unsure_count; /* one more than the highest number so far */
} qn_seal_way;

typedef struct {
    bool is_host;
    uint8_t private_key[QN_KEY_SIZE]; /* wiped once the keys are agreed */
    qn_hello hello;                   /* ours */
    qn_seal_way out, in;
    uint64_t seen; /* bit n: the unsure message n before the highest has come */
} qn_seal;

void qn_seal_start(qn_seal *seal, const qn_secret *secret, bool is_host);
/* Takes the other side's hello. */
bool qn_seal_agree(qn_seal *seal, const qn_secret *secret, const qn_packet *hello, qn_parting *why);

/* Writes the body of an UNSURE, SURE or RECEIPT packet, and returns its size. */
size_t qn_seal_wrap(qn_seal *seal, qn_packet_kind kind, const void *message, size_t size,
                    uint8_t *body);
/* False for a packet that is forged, changed, repeated or, if sure, out of its order. An unsure one
 * is also refused once 64 later ones have been sent and one of those has come. */
bool qn_seal_unwrap(qn_seal *seal, const qn_packet *packet, uint8_t message[QN_WIRE_MESSAGE_MOST],
                    size_t *size);

#endif
