/* quoin relay: rooms behind a UDP hub and a WebSocket hub on one port number. */
#include "net/relay/rooms.h"
#include "net/relay/websocket.h"
#include "platform/host.h"
#include "platform/stop_signals.h"

#include <quoin/app.h>
#include <quoin/file.h>
#include <quoin/options.h>

#include <stdio.h>

enum { UDP, WEBSOCKET };
enum { LINKS_MOST = 4000, IDLE_MILLISECONDS = 20, PORT_TRIES = 10 };

/* Packets are gathered for this long, since each round looks at every link. */
static const double ROUND_SECONDS = 0.001;

typedef struct {
    qn_address address;
    qn_tls_files tls;
    qn_option_list among;
    qn_rooms_desc rooms;
} request;

static bool listen_on_both(const request *asked, qn_hub *hubs[QN_RELAY_HUBS], qn_error *error) {
    /* A UDP port that the system chooses may be taken for TCP. */
    for (int32_t tries = asked->address.port == 0 ? PORT_TRIES : 1; tries > 0; tries--) {
        hubs[UDP] = qn_hub_listen(&asked->address, LINKS_MOST, error);
        if (!hubs[UDP]) {
            return false;
        }
        hubs[WEBSOCKET] = qn_websocket_listen(&hubs[UDP]->address, LINKS_MOST, &asked->tls, error);
        if (hubs[WEBSOCKET]) {
            return true;
        }
        hubs[UDP]->calls->close(hubs[UDP], QN_PARTING_RELAY_STOPPED);
    }
    return false;
}

static void serve_until_stopped(const request *asked, qn_hub *hubs[QN_RELAY_HUBS]) {
    qn_rooms *rooms = qn_rooms_create(&asked->rooms, hubs, LINKS_MOST);
    while (!qn_stop_signal_came()) {
        const double start = qn_clock_seconds();
        if (qn_rooms_serve(rooms, start) == 0) {
            qn_hub_wait(hubs[UDP], IDLE_MILLISECONDS);
        }
        const double left = start + ROUND_SECONDS - qn_clock_seconds();
        if (left > 0) {
            qn_sleep(left);
        }
    }
    qn_rooms_destroy(rooms);
}

static bool run_relay(const request *asked, qn_error *error) {
    qn_hub *hubs[QN_RELAY_HUBS];
    if (!listen_on_both(asked, hubs, error)) {
        return false;
    }
    qn_catch_stop_signals(true);
    const qn_address *address = &hubs[UDP]->address;
    printf("Relaying on %s:%d, by UDP and %s\n", address->host[0] ? address->host : "0.0.0.0",
           address->port, asked->tls.certificate ? "wss://" : "ws://");
    fflush(stdout);
    serve_until_stopped(asked, hubs);
    for (int32_t i = 0; i < QN_RELAY_HUBS; i++) {
        hubs[i]->calls->close(hubs[i], QN_PARTING_RELAY_STOPPED);
    }
    qn_catch_stop_signals(false);
    return true;
}

static bool check_request(request *asked, const char *address, qn_error *error) {
    if (!asked->tls.certificate != !asked->tls.key) {
        return qn_fail(error, NULL, 0, "--certificate and --key go together");
    }
    asked->rooms.among = asked->among.items;
    asked->rooms.among_count = asked->among.count;
    for (int32_t i = 0; i < asked->among.count; i++) {
        if (!qn_address_read(asked->among.items[i], false, &(qn_address){0}, error)) {
            return false;
        }
    }
    return qn_address_read(address, true, &asked->address, error);
}

/* libwebsockets would listen without TLS while it waited for a missing file to appear. */
static bool can_read(const char *path, qn_error *error) {
    qn_buffer contents = {0};
    const bool ok = !path || qn_file_read(path, &contents, error);
    qn_buffer_free(&contents);
    return ok;
}

int qn_command_relay(const char *name, int argc, char **argv) {
    request asked = {.rooms = {.rooms = 1000, .per_address = 64}};
    const char *address = NULL;
    const qn_option options[] = {
        {"[ADDRESS:]PORT", .help = "Where to listen, for both UDP and TCP", .required = true,
         .text = &address},
        {"--certificate", .value = "FILE", .help = "Use TLS, with this chain of PEM certificates",
         .text = &asked.tls.certificate},
        {"--key", .value = "FILE", .help = "The certificate's private key", .text = &asked.tls.key},
        {"--rooms", .value = "N", .help = "The most games at once (1000)",
         .integer = &asked.rooms.rooms, .min = 1, .max = LINKS_MOST},
        {"--per-address", .value = "N", .help = "The most players from one address (64)",
         .integer = &asked.rooms.per_address, .min = 1, .max = LINKS_MOST},
        {"--among", .value = "ADDRESS",
         .help = "Share the rooms among several relays: give each, this one too",
         .list = &asked.among},
    };
    const qn_command_line line = {
        name, "Joins players who cannot reach each other, and browsers, until it is stopped.",
        QN_TABLE(options)};
    int status = QN_EXIT_DONE;
    qn_error error;
    if (!qn_options_parse(&line, argc, argv, &status)) {
        return status;
    }
    if (!check_request(&asked, address, &error)) {
        return qn_usage_error(name, "%s", error.message);
    }
    const bool ok = can_read(asked.tls.certificate, &error) && can_read(asked.tls.key, &error) &&
                    run_relay(&asked, &error);
    return ok ? QN_EXIT_DONE : qn_failure(name, &error);
}
