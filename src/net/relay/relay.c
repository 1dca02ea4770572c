#include "net/relay/relay.h"

#include "platform/host.h"
#include "platform/stop_signals.h"

#include <quoin/file.h>

#include <stdio.h>

enum { UDP, WEBSOCKET };
enum { IDLE_MILLISECONDS = 20, PORT_TRIES = 10 };

/* Packets are gathered for this long, since each round looks at every link. */
static const double ROUND_SECONDS = 0.001;

static bool listen_on_both(const qn_relay_desc *desc, qn_hub *hubs[QN_RELAY_HUBS],
                           qn_error *error) {
    /* A UDP port that the system chooses may be taken for TCP. */
    for (int32_t tries = desc->address.port == 0 ? PORT_TRIES : 1; tries > 0; tries--) {
        hubs[UDP] = qn_hub_listen(&desc->address, QN_RELAY_LINKS_MOST, error);
        if (!hubs[UDP]) {
            return false;
        }
        hubs[WEBSOCKET] =
            qn_websocket_listen(&hubs[UDP]->address, QN_RELAY_LINKS_MOST, &desc->tls, error);
        if (hubs[WEBSOCKET]) {
            return true;
        }
        hubs[UDP]->calls->close(hubs[UDP], QN_PARTING_RELAY_STOPPED);
    }
    return false;
}

static void serve_until_stopped(const qn_relay_desc *desc, qn_hub *hubs[QN_RELAY_HUBS]) {
    qn_rooms *rooms = qn_rooms_create(&desc->rooms, hubs, QN_RELAY_LINKS_MOST);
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

/* libwebsockets would listen without TLS while it waited for a missing file to appear. */
static bool can_read(const char *path, qn_error *error) {
    qn_buffer contents = {0};
    const bool ok = !path || qn_file_read(path, &contents, error);
    qn_buffer_free(&contents);
    return ok;
}

bool qn_relay_run(const qn_relay_desc *desc, qn_error *error) {
    qn_hub *hubs[QN_RELAY_HUBS];
    if (!can_read(desc->tls.certificate, error) || !can_read(desc->tls.key, error) ||
        !listen_on_both(desc, hubs, error)) {
        return false;
    }
    qn_catch_stop_signals(true);
    const qn_address *address = &hubs[UDP]->address;
    printf("Relaying on %s:%d, by UDP and %s\n", address->host[0] ? address->host : "0.0.0.0",
           address->port, desc->tls.certificate ? "wss://" : "ws://");
    fflush(stdout);
    serve_until_stopped(desc, hubs);
    for (int32_t i = 0; i < QN_RELAY_HUBS; i++) {
        hubs[i]->calls->close(hubs[i], QN_PARTING_RELAY_STOPPED);
    }
    qn_catch_stop_signals(false);
    return true;
}
