#include "net/seal.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

/* An unsure message carries the low bytes of its number. A sure one's number is its place. */
enum { NUMBER_SIZE = 3, SEEN_COUNT = 64 };

_Static_assert(QN_SEAL_TAG_SIZE == crypto_aead_chacha20poly1305_ietf_ABYTES, "the tag's size");
_Static_assert(1 + NUMBER_SIZE + QN_WIRE_MESSAGE_MOST + QN_SEAL_TAG_SIZE <= QN_PACKET_MOST, "room");

/* Who says it is part of the proof, so that a hello cannot be sent back to its writer. */
static void prove(qn_hello *hello, const qn_secret *secret, bool is_host) {
    uint8_t said[2 + QN_KEY_SIZE] = {hello->version, is_host};
    memcpy(said + 2, hello->public_key, QN_KEY_SIZE);
    crypto_generichash(hello->proof, sizeof hello->proof, said, sizeof said, secret->key,
                       QN_KEY_SIZE);
}

void qn_seal_start(qn_seal *seal, const qn_secret *secret, bool is_host) {
    *seal = (qn_seal){.is_host = is_host, .hello.version = QN_NET_VERSION};
    randombytes_buf(seal->private_key, QN_KEY_SIZE);
    /* RFC 7748's base point. crypto_scalarmult_base gives the same, with a table of 30 kB. */
    static const uint8_t BASE_POINT[QN_KEY_SIZE] = {9};
    if (crypto_scalarmult(seal->hello.public_key, seal->private_key, BASE_POINT) != 0) {
        abort(); /* It fails only for a point of small order. */
    }
    prove(&seal->hello, secret, is_host);
}

static bool make_keys(qn_seal *seal, const qn_secret *secret, const qn_hello *theirs) {
    struct {
        uint8_t shared[QN_KEY_SIZE];
        qn_hello hosts, guests;
    } exchange = {.hosts = seal->is_host ? seal->hello : *theirs,
                  .guests = seal->is_host ? *theirs : seal->hello};
    if (crypto_scalarmult(exchange.shared, seal->private_key, theirs->public_key) != 0) {
        return false;
    }
    uint8_t keys[2][QN_KEY_SIZE];
    crypto_generichash((uint8_t *)keys, sizeof keys, (const uint8_t *)&exchange, sizeof exchange,
                       secret->key, QN_KEY_SIZE);
    memcpy(seal->out.key, keys[seal->is_host], QN_KEY_SIZE);
    memcpy(seal->in.key, keys[!seal->is_host], QN_KEY_SIZE);
    sodium_memzero(seal->private_key, QN_KEY_SIZE);
    sodium_memzero(&exchange, sizeof exchange);
    sodium_memzero(keys, sizeof keys);
    return true;
}

bool qn_seal_agree(qn_seal *seal, const qn_secret *secret, const qn_packet *hello,
                   qn_parting *why) {
    if (hello->size != sizeof(qn_hello) || hello->body[0] != QN_NET_VERSION) {
        *why = QN_PARTING_OTHER_VERSION;
        return false;
    }
    qn_hello theirs;
    memcpy(&theirs, hello->body, sizeof theirs);
    qn_hello proved = theirs;
    prove(&proved, secret, !seal->is_host);
    if (sodium_memcmp(proved.proof, theirs.proof, sizeof theirs.proof) != 0) {
        *why = QN_PARTING_WRONG_CODE;
        return false;
    }
    *why = QN_PARTING_GARBLED;
    return make_keys(seal, secret, &theirs);
}

typedef struct {
    uint8_t bytes[crypto_aead_chacha20poly1305_ietf_NPUBBYTES];
} nonce;

/* The number comes first, least significant byte first. */
static nonce nonce_of(qn_packet_kind kind, uint64_t number) {
    nonce made = {.bytes[sizeof number] = (uint8_t)kind};
    for (size_t i = 0; i < sizeof number; i++) {
        made.bytes[i] = (uint8_t)(number >> (8 * i));
    }
    return made;
}

size_t qn_seal_wrap(qn_seal *seal, qn_packet_kind kind, const void *message, size_t size,
                    uint8_t *body) {
    const bool is_sure = kind != QN_PACKET_UNSURE;
    const nonce once = nonce_of(kind, is_sure ? seal->out.sure_count++ : seal->out.unsure_count++);
    const size_t start = is_sure ? 0 : NUMBER_SIZE;
    memcpy(body, once.bytes, start);
    crypto_aead_chacha20poly1305_ietf_encrypt(body + start, NULL, size > 0 ? message : body, size,
                                              NULL, 0, NULL, once.bytes, seal->out.key);
    return start + size + QN_SEAL_TAG_SIZE;
}

/* The first number with these low bytes that is not too old to be taken. */
static uint64_t whole_number(const qn_seal *seal, const uint8_t *low_bytes) {
    const uint64_t count = seal->in.unsure_count;
    const uint64_t oldest = count > SEEN_COUNT ? count - SEEN_COUNT : 0;
    uint64_t low = 0;
    for (int32_t i = 0; i < NUMBER_SIZE; i++) {
        low |= (uint64_t)low_bytes[i] << (8 * i);
    }
    return oldest + (low - oldest) % (UINT64_C(1) << (8 * NUMBER_SIZE));
}

/* False if it had been seen before. */
static bool mark_seen(qn_seal *seal, uint64_t number) {
    if (number >= seal->in.unsure_count) {
        const uint64_t step = number + 1 - seal->in.unsure_count;
        seal->seen = step < SEEN_COUNT ? seal->seen << step : 0;
        seal->in.unsure_count = number + 1;
    }
    const uint64_t bit = UINT64_C(1) << (seal->in.unsure_count - 1 - number);
    const bool is_new = (seal->seen & bit) == 0;
    seal->seen |= bit;
    return is_new;
}

bool qn_seal_unwrap(qn_seal *seal, const qn_packet *packet, uint8_t message[QN_WIRE_MESSAGE_MOST],
                    size_t *size) {
    const bool is_sure = packet->kind != QN_PACKET_UNSURE;
    const size_t start = is_sure ? 0 : NUMBER_SIZE;
    const size_t overhead = start + QN_SEAL_TAG_SIZE;
    if (packet->size < overhead || packet->size - overhead > QN_WIRE_MESSAGE_MOST) {
        return false;
    }
    const uint64_t number = is_sure ? seal->in.sure_count : whole_number(seal, packet->body);
    const nonce once = nonce_of(packet->kind, number);
    if (crypto_aead_chacha20poly1305_ietf_decrypt(message, NULL, NULL, packet->body + start,
                                                  packet->size - start, NULL, 0, once.bytes,
                                                  seal->in.key) != 0) {
        return false;
    }
    *size = packet->size - overhead;
    seal->in.sure_count += is_sure;
    return is_sure || mark_seen(seal, number);
}
