/* A datagram from a stranger, and the same bytes as an address. */
#include "fuzz/fuzz.h"
#include "net/address.h"
#include "net/knock.h"

#include <stdlib.h>

void fuzz_knock(const uint8_t *bytes, size_t size) {
    qn_sodium_start();
    const qn_door door = {{1}};
    const ENetAddress from = {1, 1};
    qn_knock knock;
    if (qn_knock_read(bytes, size, &knock) &&
        qn_door_answer(&door, &knock, &from, false).kind == QN_KNOCK_ASKS) {
        abort(); /* Two doors would answer each other for ever. */
    }
    qn_datagram_has_fragment(bytes, size);
    qn_door_admits(&door, bytes, size, &from);

    qn_buffer text = {0};
    qn_buffer_append(&text, bytes, size);
    qn_error err = {0};
    if (!qn_address_read(text.bytes, size % 2, &(qn_address){0}, &err)) {
        fuzz_check_refusal(&err);
    }
    qn_buffer_free(&text);
}
