/* What a relay, a stranger or a partner with the code may send to a wire. The first byte chooses
 * its role. Nothing but the partner's sealed packets may let anyone in or give a message. */
#include "fuzz/fake_hub.h"
#include "fuzz/fuzz.h"
#include "net/seal.h"

#include <stdlib.h>
#include <string.h>

enum { RAW, MAKE, END, GREET, SEAL_UNSURE, SEAL_SURE, SEAL_RECEIPT, SEND, DISMISS, ACTION_COUNT };

typedef struct {
    fake_hub fake;
    qn_wire *wire;
    qn_secret secret;
    bool listens, is_host;
    qn_seal partners[QN_WIRE_GUESTS_MOST];
} scene;

static void deliver(scene *self, qn_link_event given, bool is_sealed) {
    if (given.what == QN_LINK_MADE && !self->listens && !self->fake.is_dialling) {
        return;
    }
    fake_hub_give(&self->fake, given);
    for (qn_wire_event event; qn_wire_poll(self->wire, &event);) {
        self->is_host = event.is_host;
        const bool needs_key = event.what == QN_WIRE_MESSAGE || event.what == QN_WIRE_ARRIVED ||
                               (event.what == QN_WIRE_OPENED && !event.is_host);
        if ((needs_key && !is_sealed) || (event.what == QN_WIRE_CLOSED && !event.reason[0])) {
            abort();
        }
    }
}

static void greet(scene *self, int32_t link, int32_t guest) {
    qn_seal *partner = &self->partners[guest];
    qn_seal_start(partner, &self->secret, !self->is_host);
    uint8_t bytes[1 + sizeof(qn_hello)] = {qn_packet_head(QN_PACKET_HELLO, guest)};
    memcpy(bytes + 1, &partner->hello, sizeof(qn_hello));
    deliver(self, (qn_link_event){QN_LINK_PACKET, link, 0, bytes, sizeof bytes}, false);
    const qn_packet answer = {QN_PACKET_HELLO, 0, (const uint8_t *)&self->fake.hello,
                              sizeof(qn_hello)};
    qn_seal_agree(partner, &self->secret, &answer, &(qn_parting){0});
}

static void take_step(scene *self, const fuzz_step *step) {
    const int32_t guest = step->link % QN_WIRE_GUESTS_MOST;
    const int32_t link = self->listens ? guest : 0;
    const int32_t action = step->action % ACTION_COUNT;
    const qn_parting why = qn_parting_read((uint32_t)step->size);
    if (action == RAW) {
        deliver(self, (qn_link_event){QN_LINK_PACKET, link, 0, step->bytes, step->size}, false);
    } else if (action == MAKE || action == END) {
        deliver(self,
                (qn_link_event){action == MAKE ? QN_LINK_MADE : QN_LINK_ENDED, link, .why = why},
                false);
    } else if (action == GREET) {
        greet(self, link, guest);
    } else if (action == SEND) {
        qn_wire_send(self->wire, guest, step->bytes, step->size, step->size % 2);
    } else if (action == DISMISS) {
        qn_wire_dismiss(self->wire, guest);
    } else {
        const qn_packet_kind kind = (qn_packet_kind)(QN_PACKET_UNSURE + action - SEAL_UNSURE);
        uint8_t bytes[2 * QN_PACKET_MOST] = {qn_packet_head(kind, guest)};
        const size_t size =
            1 + qn_seal_wrap(&self->partners[guest], kind, step->bytes, step->size, bytes + 1);
        deliver(self, (qn_link_event){QN_LINK_PACKET, link, 0, bytes, size}, true);
    }
}

void fuzz_wire(const uint8_t *bytes, size_t size) {
    if (size-- == 0) {
        return;
    }
    const int32_t choice = *bytes++ % 5;
    const qn_wire_desc desc = {(qn_wire_role)(choice % 3), choice >= 2, "a.example:1", "code"};
    scene self = {fake_hub_make(), .listens = choice == 0};
    qn_secret_from_code(desc.code, &self.secret, NULL);
    self.wire = qn_wire_open_on(&self.fake.hub, &desc, NULL);
    deliver(&self, (qn_link_event){QN_LINK_MADE}, false);
    for (fuzz_step step; fuzz_next_step(&bytes, &size, &step);) {
        take_step(&self, &step);
    }
    qn_wire_close(self.wire);
}
