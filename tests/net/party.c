#include "net/party.h"

#include "net/tcp_hub.h"
#include "platform/host.h"

#include <pthread.h>
#include <string.h>

static member *members[2 * QN_WIRE_GUESTS_MOST];

static member *add(qn_wire *wire, const qn_error *err) {
    assert_ok(wire, *err);
    int32_t place = 0;
    while (members[place]) {
        place++;
    }
    members[place] = QN_NEW(member);
    members[place]->wire = wire;
    return members[place];
}

member *party_add(qn_wire_role role, bool is_relayed, uint16_t port, const char *code) {
    const qn_path address = qn_path_format("127.0.0.1:%d", port);
    qn_error err;
    return add(qn_wire_open(&(qn_wire_desc){role, is_relayed, address.text, code}, &err), &err);
}

member *party_add_browser(qn_wire_role role, uint16_t port, const char *code) {
    const qn_path address = qn_path_format("ws://127.0.0.1:%d", port);
    const qn_wire_desc desc = {role, true, address.text, code};
    qn_error err;
    return add(qn_wire_open_on(tcp_hub_create(), &desc, &err), &err);
}

static void *close_wire(void *wire) {
    qn_wire_close(wire);
    return NULL;
}

/* Closing waits for the others' answers, so it is done on a thread while they are polled. */
static pthread_t closers[4 * QN_WIRE_GUESTS_MOST];
static int32_t closer_count;

void party_remove(member *leaver) {
    for (int32_t i = 0; i < QN_COUNT(members); i++) {
        members[i] = members[i] == leaver ? NULL : members[i];
    }
    assert_true(closer_count < QN_COUNT(closers));
    assert_int_equal(pthread_create(&closers[closer_count++], NULL, close_wire, leaver->wire), 0);
    qn_free(leaver);
}

int party_end(void **fixture) {
    (void)fixture;
    for (int32_t i = 0; i < QN_COUNT(members); i++) {
        if (members[i]) {
            party_remove(members[i]);
        }
    }
    while (closer_count > 0) {
        pthread_join(closers[--closer_count], NULL);
    }
    return 0;
}

static void fill(uint8_t *bytes, size_t size, bool is_sure, int32_t number) {
    bytes[0] = is_sure;
    memcpy(bytes + 1, &number, sizeof number);
    for (size_t i = 1 + sizeof number; i < size; i++) {
        bytes[i] = (uint8_t)((size_t)number + i);
    }
}

bool member_send(member *sender, int32_t peer, size_t size, bool is_sure) {
    int32_t *count = is_sure ? &sender->sure_sent[peer] : &sender->unsure_sent;
    uint8_t bytes[QN_WIRE_MESSAGE_MOST + 1];
    fill(bytes, size, is_sure, *count);
    const bool was_taken = qn_wire_send(sender->wire, peer, bytes, size, is_sure);
    *count += was_taken;
    return was_taken;
}

static void read_message(member *reader, const qn_wire_event *event) {
    int32_t number;
    memcpy(&number, event->bytes + 1, sizeof number);
    uint8_t expected[QN_WIRE_MESSAGE_MOST];
    fill(expected, event->size, event->bytes[0], number);
    assert_memory_equal(event->bytes, expected, event->size);
    if (event->bytes[0]) {
        assert_int_equal(number, reader->sure_heard[event->peer]++);
        return;
    }
    assert_in_range(number, 0, NUMBERS_MOST - 1);
    assert_false(reader->unsure_seen[event->peer][number]);
    reader->unsure_seen[event->peer][number] = true;
    reader->unsure_heard++;
}

static void note(member *hearer, const qn_wire_event *event) {
    assert_false(hearer->is_closed);
    assert_true(hearer->is_open == (event->what != QN_WIRE_OPENED) ||
                event->what == QN_WIRE_CLOSED);
    switch (event->what) {
    case QN_WIRE_OPENED:
        hearer->is_open = true;
        hearer->is_host = event->is_host;
        break;
    case QN_WIRE_ARRIVED:
        hearer->arrivals++;
        hearer->last_peer = event->peer;
        hearer->sure_sent[event->peer] = hearer->sure_heard[event->peer] = 0;
        break;
    case QN_WIRE_MESSAGE:
        read_message(hearer, event);
        break;
    case QN_WIRE_LEFT:
        hearer->departures++;
        hearer->last_peer = event->peer;
        break;
    case QN_WIRE_CLOSED:
        hearer->is_closed = true;
        qn_fail(&hearer->reason, NULL, 0, "%s", event->reason);
        break;
    }
}

void party_step(double deadline) {
    assert_true(qn_clock_seconds() < deadline);
    for (int32_t i = 0; i < QN_COUNT(members); i++) {
        if (members[i]) {
            for (qn_wire_event event; qn_wire_poll(members[i]->wire, &event);) {
                note(members[i], &event);
            }
            qn_wire_flush(members[i]->wire);
        }
    }
    qn_sleep(0.002);
}

static bool has_exchanged(member *host, int32_t peer, member *guest, int32_t count) {
    while (host->sure_sent[peer] < count && member_send(host, peer, QN_WIRE_MESSAGE_MOST, true)) {
    }
    while (guest->sure_sent[0] < count && member_send(guest, 0, QN_WIRE_MESSAGE_MOST, true)) {
    }
    assert_string_equal(guest->reason.message, "");
    return host->sure_heard[peer] == count && guest->sure_heard[0] == count;
}

void party_exchange(member *host, int32_t peer, member *guest, int32_t count) {
    PARTY_UNTIL(has_exchanged(host, peer, guest, count));
}
