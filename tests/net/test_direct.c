/* A host and its guests, with no relay. */
#include "net/knock.h"
#include "net/party.h"
#include "support/proxy.h"

#include <string.h>
#include <unistd.h>

static member *add_host(void) {
    return party_add(QN_WIRE_HOST, false, 0, "AB01-CD");
}

static member *add_guest(uint16_t port) {
    return party_add(QN_WIRE_GUEST, false, port, "AB01-CD");
}

static member *let_in(member *host, uint16_t port) {
    const int32_t arrivals = host->arrivals;
    member *guest = add_guest(port);
    PARTY_UNTIL(guest->is_open && host->arrivals > arrivals);
    return guest;
}

TEST(a_code_may_be_typed_loosely_but_not_wrongly) {
    member *host = add_host();
    member *loose = party_add(QN_WIRE_GUEST, false, qn_wire_port(host->wire), " abOl cd\n");
    member *wrong = party_add(QN_WIRE_GUEST, false, qn_wire_port(host->wire), "AB01-CE");
    PARTY_UNTIL(loose->is_open && wrong->is_closed && host->arrivals > 0);
    assert_true(host->is_host);
    assert_false(loose->is_host);
    assert_false(wrong->is_open);
    assert_string_equal(wrong->reason.message, "That is not this game's code.");
    assert_int_equal(host->arrivals, 1);
    assert_int_equal(host->departures, 0);
}

TEST(the_seventeenth_guest_is_told_that_the_game_is_full) {
    member *host = add_host();
    const uint16_t port = qn_wire_port(host->wire);
    member *last = NULL;
    for (int32_t i = 0; i < QN_WIRE_GUESTS_MOST; i++) {
        last = let_in(host, port);
        assert_int_equal(host->last_peer, i);
    }
    member *extra = add_guest(port);
    PARTY_UNTIL(extra->is_closed);
    assert_string_equal(extra->reason.message, "The game is full.");
    party_remove(last);
    PARTY_UNTIL(host->departures == 1);
    member *next = let_in(host, port);
    party_exchange(host, QN_WIRE_GUESTS_MOST - 1, next, 3);
}

TEST(sure_messages_come_before_a_dismissal_or_a_close) {
    member *host = add_host();
    member *first = let_in(host, qn_wire_port(host->wire));
    member *second = let_in(host, qn_wire_port(host->wire));
    for (int32_t i = 0; i < 2 * 20; i++) {
        assert_true(member_send(host, i % 2, 500, true));
    }
    qn_wire_dismiss(host->wire, 0);
    assert_false(member_send(host, 0, 5, true));
    PARTY_UNTIL(first->is_closed);
    assert_int_equal(first->sure_heard[0], 20);
    assert_string_equal(first->reason.message, "The host has ended the connection.");
    assert_int_equal(host->departures, 0);
    assert_true(member_send(host, 1, 500, true));
    party_remove(host);
    PARTY_UNTIL(second->is_closed);
    assert_int_equal(second->sure_heard[0], 21);
    assert_string_equal(second->reason.message, "The host has left.");
}

TEST(sure_messages_wait_for_a_reader_and_unsure_ones_do_not) {
    member *host = add_host();
    member *guest = let_in(host, qn_wire_port(host->wire));
    while (member_send(host, 0, 100, true)) {
    }
    assert_int_equal(host->sure_sent[0], QN_SURE_WINDOW);
    assert_true(member_send(host, 0, QN_WIRE_MESSAGE_MOST, false));
    assert_false(member_send(host, 0, QN_WIRE_MESSAGE_MOST + 1, false));
    PARTY_UNTIL(guest->unsure_heard == 1);
    party_exchange(host, 0, guest, 500);
}

TEST(a_message_costs_30_bytes_and_the_headers_of_udp_and_ip) {
    member *host = add_host();
    member *guest = let_in(host, qn_wire_port(host->wire));
    uint64_t least = UINT64_MAX; /* Some datagrams carry a ping as well. */
    for (int32_t i = 0; i < 5; i++) {
        const uint64_t before = qn_wire_bytes_sent(guest->wire);
        member_send(guest, 0, 10, false);
        qn_wire_flush(guest->wire);
        const uint64_t cost = qn_wire_bytes_sent(guest->wire) - before;
        least = cost < least ? cost : least;
    }
    assert_int_equal(least, 10 + 30 + 8 + 20);
}

static bool has_played(member *host, member *guest, double start, int32_t ticks) {
    const double due = (qn_clock_seconds() - start) * QN_TICKS_PER_SECOND;
    if (guest->unsure_sent < due && guest->unsure_sent < ticks) {
        assert_true(member_send(guest, 0, 12, false));
        assert_true(member_send(host, 0, 12, false));
    }
    return guest->unsure_sent == ticks;
}

TEST(a_bad_network_loses_only_its_own_share) {
    member *host = add_host();
    proxy *between =
        proxy_start(&(proxy_desc){0, qn_wire_port(host->wire), 75, 30, 0.1f, 0.05f, 0.05f, 1});
    member *guest = let_in(host, proxy_port(between));
    const int32_t ticks = sweep_size(200, 10 * 60 * QN_TICKS_PER_SECOND);
    for (const double start = qn_clock_seconds(); !has_played(host, guest, start, ticks);) {
        party_step(start + ticks);
    }
    party_exchange(host, 0, guest, 100);
    /* Five standard deviations of 200 trials. */
    assert_in_range(host->unsure_heard * 100 / ticks, 79, 99);
    assert_in_range(guest->unsure_heard * 100 / ticks, 79, 99);
    proxy_stop(between);
}

TEST(a_guest_waits_for_a_host_that_starts_late) {
    uint16_t port = 0;
    const int placeholder = loopback_socket(&port);
    member *guest = add_guest(port);
    qn_knock knock;
    PARTY_UNTIL(read(placeholder, &knock, sizeof knock) > 0);
    close(placeholder);
    member *host = party_add(QN_WIRE_HOST, false, port, "AB01CD");
    PARTY_UNTIL(guest->is_open && host->arrivals == 1);
}

/* These take six seconds each, so they are waited for together. */
TEST(silence_ends_a_link_but_having_nothing_to_say_does_not) {
    member *host = add_host();
    member *idle = let_in(host, qn_wire_port(host->wire));
    proxy *between = proxy_start(&(proxy_desc){.to_port = qn_wire_port(host->wire)});
    member *cut_off = let_in(host, proxy_port(between));
    proxy_cut(between, true);
    member *lost = add_guest(proxy_port(between));
    PARTY_UNTIL(cut_off->is_closed && lost->is_closed && host->departures > 0);
    assert_string_equal(cut_off->reason.message, "The connection to the host was lost.");
    assert_string_equal(
        lost->reason.message,
        qn_path_format("No host answers at 127.0.0.1:%d.", proxy_port(between)).text);
    assert_int_equal(host->last_peer, 1);
    party_exchange(host, 0, idle, 1);
    proxy_stop(between);
}

TEST(a_fragment_is_found_behind_other_commands_but_not_inside_their_data) {
    enum { FRAGMENT = ENET_PROTOCOL_COMMAND_SEND_FRAGMENT, DATA_SIZE = 3 };
    const struct {
        ENetProtocolHeader header;
        ENetProtocolPing ping;
        ENetProtocolSendReliable message;
        uint8_t data[DATA_SIZE];
        ENetProtocolSendFragment fragment;
    } datagram = {{htons(ENET_PROTOCOL_HEADER_FLAG_SENT_TIME)},
                  {{ENET_PROTOCOL_COMMAND_PING}},
                  {{ENET_PROTOCOL_COMMAND_SEND_RELIABLE}, htons(DATA_SIZE)},
                  {FRAGMENT, FRAGMENT, FRAGMENT},
                  {{FRAGMENT}}};
    const uint8_t *bytes = (const uint8_t *)&datagram;
    assert_true(qn_datagram_has_fragment(bytes, sizeof datagram));
    assert_false(qn_datagram_has_fragment(bytes, sizeof datagram - sizeof datagram.fragment));
}

static void assert_refused(qn_wire_role role, const char *address, const char *code,
                           const char *words) {
    qn_error err;
    assert_null(qn_wire_open(&(qn_wire_desc){role, false, address, code}, &err));
    assert_contains(err.message, words);
}

TEST(what_cannot_be_used_is_refused_at_once) {
    const qn_path taken = qn_path_format("127.0.0.1:%d", qn_wire_port(add_host()->wire));
    assert_refused(QN_WIRE_HOST, taken.text, "x", "is in use by another program");
    assert_refused(QN_WIRE_GUEST, taken.text, "", "code is missing");
    assert_refused(QN_WIRE_EITHER, taken.text, "x", "one player must host");
    assert_refused(QN_WIRE_GUEST, "127.0.0.1", "x", "is not an address");
    assert_refused(QN_WIRE_GUEST, "127.0.0.1:65536", "x", "from 1 to 65535");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PARTY_TEST(a_code_may_be_typed_loosely_but_not_wrongly),
        PARTY_TEST(the_seventeenth_guest_is_told_that_the_game_is_full),
        PARTY_TEST(sure_messages_come_before_a_dismissal_or_a_close),
        PARTY_TEST(sure_messages_wait_for_a_reader_and_unsure_ones_do_not),
        PARTY_TEST(a_message_costs_30_bytes_and_the_headers_of_udp_and_ip),
        PARTY_TEST(a_bad_network_loses_only_its_own_share),
        PARTY_TEST(a_guest_waits_for_a_host_that_starts_late),
        PARTY_TEST(silence_ends_a_link_but_having_nothing_to_say_does_not),
        PARTY_TEST(a_fragment_is_found_behind_other_commands_but_not_inside_their_data),
        PARTY_TEST(what_cannot_be_used_is_refused_at_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
