/* Wires through `quoin relay`, by UDP and by WebSocket. */
#include "net/knock.h"
#include "net/party.h"
#include "net/tcp_hub.h"
#include "support/proxy.h"
#include "support/relay.h"

#include <signal.h>
#include <string.h>
#include <unistd.h>

static member *opened(member *joiner) {
    PARTY_UNTIL(joiner->is_open || joiner->is_closed);
    assert_string_equal(joiner->reason.message, "");
    return joiner;
}

static void assert_closes(const member *joiner, const char *words) {
    PARTY_UNTIL(joiner->is_closed);
    assert_contains(joiner->reason.message, words);
}

static void finish(running_relay relay) {
    party_end(NULL);
    assert_int_equal(relay_stop(relay, SIGTERM), 0);
}

TEST(the_first_to_come_hosts_and_programs_and_browsers_mix) {
    const running_relay relay = relay_start("");
    member *hosts[] = {opened(party_add(QN_WIRE_EITHER, true, relay.port, "one")),
                       opened(party_add_browser(QN_WIRE_EITHER, relay.port, "two"))};
    for (int32_t i = 0; i < QN_COUNT(hosts); i++) {
        const char *code = i == 0 ? "ONE" : "TWO";
        member *program = opened(party_add(QN_WIRE_EITHER, true, relay.port, code));
        member *browser = opened(party_add_browser(QN_WIRE_GUEST, relay.port, code));
        PARTY_UNTIL(hosts[i]->arrivals == 2);
        assert_true(hosts[i]->is_host && !program->is_host && !browser->is_host);
        party_exchange(hosts[i], 0, program, 100);
        party_exchange(hosts[i], 1, browser, 100);
        member_send(hosts[i], 1, 20, false);
        member_send(browser, 0, 20, false);
        PARTY_UNTIL(hosts[i]->unsure_heard == 1 && browser->unsure_heard == 1);
        assert_int_equal(program->unsure_heard, 0);
        party_remove(hosts[i]);
        assert_closes(program, "The host has left.");
        assert_closes(browser, "The host has left.");
    }
    finish(relay);
}

TEST(guests_leave_or_are_dismissed_and_their_numbers_are_used_again) {
    const running_relay relay = relay_start("");
    member *host = opened(party_add(QN_WIRE_HOST, true, relay.port, "x"));
    for (int32_t i = 0; i < 4; i++) {
        member *guest = opened(i % 2 ? party_add_browser(QN_WIRE_GUEST, relay.port, "x")
                                     : party_add(QN_WIRE_GUEST, true, relay.port, "x"));
        PARTY_UNTIL(host->arrivals == i + 1);
        assert_int_equal(host->last_peer, 0);
        if (i < 2) {
            party_remove(guest);
            PARTY_UNTIL(host->departures == i + 1);
            continue;
        }
        assert_true(member_send(host, 0, 900, true));
        qn_wire_dismiss(host->wire, 0);
        assert_closes(guest, "The host has ended the connection.");
        assert_int_equal(guest->sure_heard[0], 1);
    }
    assert_int_equal(host->departures, 2);
    finish(relay);
}

TEST(a_fast_host_does_not_swamp_a_guest_on_a_bad_network) {
    const running_relay relay = relay_start("");
    proxy *between = proxy_start(&(proxy_desc){0, relay.port, 20, 10, 0.1f, 0.05f, 0.05f, 2});
    member *host = opened(party_add(QN_WIRE_HOST, true, relay.port, "x"));
    member *guest = opened(party_add(QN_WIRE_GUEST, true, proxy_port(between), "x"));
    PARTY_UNTIL(host->arrivals == 1);
    party_exchange(host, 0, guest, sweep_size(200, 5000));
    finish(relay);
    proxy_stop(between);
}

TEST(each_refusal_has_its_sentence) {
    const running_relay relay = relay_start("--rooms 1");
    member *stray = party_add(QN_WIRE_GUEST, true, relay.port, "y");
    member *early = party_add(QN_WIRE_GUEST, true, relay.port, "x");
    assert_closes(party_add(QN_WIRE_GUEST, false, relay.port, "x"), "is a relay, not a game's");
    opened(party_add(QN_WIRE_HOST, true, relay.port, "x"));
    opened(early);
    assert_closes(party_add(QN_WIRE_HOST, true, relay.port, "x"), "already hosting");
    assert_closes(party_add_browser(QN_WIRE_EITHER, relay.port, "z"), "The relay is full.");
    for (int32_t i = 1; i < QN_WIRE_GUESTS_MOST; i++) {
        opened(party_add_browser(QN_WIRE_GUEST, relay.port, "x"));
    }
    assert_closes(party_add(QN_WIRE_GUEST, true, relay.port, "x"), "The game is full.");
    const uint16_t direct = qn_wire_port(party_add(QN_WIRE_HOST, false, 0, "x")->wire);
    assert_closes(party_add(QN_WIRE_GUEST, true, direct, "x"), "is a game's host, not a relay");
    assert_closes(stray, "Nobody is hosting with that code");
    finish(relay);
}

TEST(everyone_is_told_when_the_relay_stops_or_dies) {
    for (int32_t is_killed = 0; is_killed < 2; is_killed++) {
        const running_relay relay = relay_start("");
        member *host = opened(party_add_browser(QN_WIRE_HOST, relay.port, "x"));
        member *guest = is_killed ? host : opened(party_add(QN_WIRE_GUEST, true, relay.port, "x"));
        kill(relay.child, is_killed ? SIGKILL : SIGTERM);
        const char *words = is_killed ? "to the relay was lost" : "The relay has been stopped.";
        assert_closes(host, words);
        assert_closes(guest, words);
        assert_int_equal(child_wait(relay.child), is_killed ? -1 : 0);
    }
}

TEST(players_meet_whichever_relay_a_balancer_gives_them) {
    const running_relay owners[] = {relay_start(""), relay_start("")};
    const qn_path among = qn_path_format("--among ws://127.0.0.1:%d --among 127.0.0.1:%d",
                                         owners[0].port, owners[1].port);
    const running_relay fronts[] = {relay_start(among.text), relay_start(among.text)};
    for (int32_t i = 0; i < 6; i++) {
        const qn_path code = qn_path_format("room %d", i);
        assert_true(opened(party_add(QN_WIRE_EITHER, true, fronts[0].port, code.text))->is_host);
        assert_false(opened(party_add_browser(QN_WIRE_EITHER, fronts[1].port, code.text))->is_host);
    }
    for (int32_t i = 0; i < 2; i++) {
        finish(fronts[i]);
        finish(owners[i]);
    }
}

static bool is_ended(qn_hub *hub, qn_link_event *event) {
    static const uint8_t LONG[QN_PACKET_MOST + 1] = {1};
    const bool has_event = hub->calls->poll(hub, event);
    if (has_event && event->what == QN_LINK_MADE) {
        hub->calls->send(hub, 0, LONG, sizeof LONG, true);
    }
    return has_event && event->what == QN_LINK_ENDED;
}

TEST(a_message_that_is_too_long_ends_a_websocket) {
    const running_relay relay = relay_start("");
    qn_hub *hub = tcp_hub_create();
    assert_true(hub->calls->dial(hub, qn_path_format("127.0.0.1:%d", relay.port).text, NULL));
    qn_link_event event;
    PARTY_UNTIL(is_ended(hub, &event));
    assert_int_equal(event.why, QN_PARTING_OVER_LIMIT);
    hub->calls->close(hub, QN_PARTING_LEFT);
    finish(relay);
}

static void request_link(int socket, uint16_t port, uint32_t ticket) {
    const struct {
        ENetProtocolHeader header;
        ENetProtocolConnect connect;
    } request = {
        {htons(ENET_PROTOCOL_MAXIMUM_PEER_ID | ENET_PROTOCOL_HEADER_FLAG_SENT_TIME)},
        {.header = {ENET_PROTOCOL_COMMAND_CONNECT}, .channelCount = htonl(2), .data = ticket}};
    loopback_send(socket, port, &request, sizeof request);
}

/* A ticket that was sent to another address stands for a datagram with a false sender. */
TEST(an_address_that_has_not_shown_its_ticket_gets_no_more_than_it_sent) {
    const running_relay relay = relay_start("");
    const int holder = loopback_socket(&(uint16_t){0});
    const int other = loopback_socket(&(uint16_t){0});
    qn_sodium_start();
    const qn_knock knock = qn_knock_new();
    qn_knock answers[8];
    ssize_t size = 0;
    loopback_send(holder, relay.port, &knock, sizeof knock);
    PARTY_UNTIL((size = read(holder, answers, sizeof answers)) > 0);
    assert_int_equal(size, sizeof knock);
    loopback_send(other, relay.port, &answers[0], sizeof knock);
    request_link(other, relay.port, answers[0].ticket);
    request_link(holder, relay.port, answers[0].ticket);
    PARTY_UNTIL(read(holder, answers, sizeof answers) > 0);
    assert_int_equal(read(other, answers, sizeof answers), -1);
    close(holder);
    close(other);
    finish(relay);
}

TEST(it_speaks_tls_with_the_certificate_that_it_is_given) {
    assert_int_equal(run_command("openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 "
                                 "-nodes -subj /CN=test -keyout key.pem -out chain.pem")
                         .status,
                     0);
    const running_relay relay =
        relay_start(qn_path_format("--certificate '%s' --key '%s'", scratch_path("chain.pem").text,
                                   scratch_path("key.pem").text)
                        .text);
    assert_contains(run_command("printf 'GET / HTTP/1.0\\r\\n\\r\\n' | openssl s_client -quiet "
                                "-verify_return_error -CAfile chain.pem -connect 127.0.0.1:%d",
                                relay.port)
                        .out,
                    "This is a Quoin relay.");
    assert_contains(run_quoin("relay 127.0.0.1:%d", relay.port).err, "is in use");
    assert_contains(run_quoin("relay 127.0.0.1:0 --key key.pem").err, "go together");
    assert_contains(run_quoin("relay 127.0.0.1:0 --certificate no.pem --key key.pem").err,
                    "no.pem");
    assert_contains(run_quoin("relay 127.0.0.1:0 --certificate key.pem --key chain.pem").err,
                    "are not a certificate and its key");
    finish(relay);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PARTY_TEST(the_first_to_come_hosts_and_programs_and_browsers_mix),
        PARTY_TEST(guests_leave_or_are_dismissed_and_their_numbers_are_used_again),
        PARTY_TEST(a_fast_host_does_not_swamp_a_guest_on_a_bad_network),
        PARTY_TEST(each_refusal_has_its_sentence),
        PARTY_TEST(everyone_is_told_when_the_relay_stops_or_dies),
        PARTY_TEST(players_meet_whichever_relay_a_balancer_gives_them),
        PARTY_TEST(a_message_that_is_too_long_ends_a_websocket),
        PARTY_TEST(an_address_that_has_not_shown_its_ticket_gets_no_more_than_it_sent),
        PARTY_TEST(it_speaks_tls_with_the_certificate_that_it_is_given),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
