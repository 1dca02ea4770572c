#include "fuzz/fake_hub.h"

#include <stdlib.h>
#include <string.h>

static bool fake_dial(qn_hub *hub, const char *address, qn_error *error) {
    fake_hub *fake = (fake_hub *)hub;
    fake->is_open[0] = false;
    fake->is_dialling = qn_address_read(address, false, &(qn_address){0}, error);
    return fake->is_dialling;
}

static bool fake_poll(qn_hub *hub, qn_link_event *event) {
    fake_hub *fake = (fake_hub *)hub;
    const bool had_event = fake->has_event;
    *event = fake->event;
    fake->has_event = false;
    return had_event;
}

static bool fake_send(qn_hub *hub, int32_t link, const uint8_t *bytes, size_t size, bool is_sure) {
    (void)is_sure;
    fake_hub *fake = (fake_hub *)hub;
    if (!fake->is_open[link] || size < 1 || size > QN_PACKET_MOST) {
        abort();
    }
    const qn_packet packet = qn_packet_read(bytes, size);
    if (packet.kind == QN_PACKET_HELLO && packet.size == sizeof fake->hello) {
        memcpy(&fake->hello, packet.body, packet.size);
    }
    fake->sent_counts[link]++;
    return !fake->is_full;
}

static void fake_flush(qn_hub *hub) {
    (void)hub;
}

static void fake_drop(qn_hub *hub, int32_t link, qn_parting why) {
    if (why >= QN_PARTING_COUNT) {
        abort();
    }
    ((fake_hub *)hub)->is_open[link] = false;
}

static void fake_close(qn_hub *hub, qn_parting why) {
    fake_drop(hub, 0, why);
}

fake_hub fake_hub_make(void) {
    static const qn_hub_calls CALLS = {fake_dial,  fake_poll, fake_send,
                                       fake_flush, fake_drop, fake_close};
    return (fake_hub){{&CALLS}};
}

bool fake_hub_give(fake_hub *fake, qn_link_event event) {
    const bool is_empty = event.what == QN_LINK_PACKET && event.size == 0;
    if (is_empty || fake->is_open[event.link] == (event.what == QN_LINK_MADE)) {
        return false;
    }
    fake->is_open[event.link] = event.what != QN_LINK_ENDED;
    fake->is_dialling = false;
    fake->event = event;
    fake->has_event = true;
    return true;
}

bool fuzz_next_step(const uint8_t **bytes, size_t *size, fuzz_step *step) {
    enum { HEAD = 3 };
    if (*size < HEAD) {
        return false;
    }
    /* The largest sizes stand for those around the limit of a packet. */
    const size_t given = (*bytes)[2];
    const size_t wanted = given < 200 ? given : QN_PACKET_MOST - (UINT8_MAX - given);
    *step = (fuzz_step){(*bytes)[0], (*bytes)[1], *bytes + HEAD,
                        wanted < *size - HEAD ? wanted : *size - HEAD};
    *bytes += HEAD + step->size;
    *size -= HEAD + step->size;
    return true;
}
