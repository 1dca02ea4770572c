/* Loads `quoin relay` with rooms of two who each send 60 messages a second, and prints what share
 * of a core it took and what came through. scripts/time-relay runs it. */
#include "net/tcp_hub.h"
#include "platform/host.h"
#include "support/relay.h"
#include "support/support.h"

#include <quoin/options.h>

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { MESSAGE_SIZE = 20, GROUPS = 16, LATE_MOST = 1000 };

typedef struct {
    qn_wire **wires;
    int32_t count, guests_in;
    int64_t sent, heard;
    int64_t by_milliseconds[LATE_MOST];
} crowd;

static void fail_for(const char *reason) {
    fprintf(stderr, "relay_load: %s\n", reason);
    exit(QN_EXIT_FAILED);
}

static void listen_to(crowd *all, qn_wire *wire) {
    for (qn_wire_event event; qn_wire_poll(wire, &event);) {
        all->guests_in += event.what == QN_WIRE_ARRIVED;
        if (event.what == QN_WIRE_CLOSED) {
            fail_for(event.reason);
        } else if (event.what == QN_WIRE_MESSAGE) {
            double sent_at;
            memcpy(&sent_at, event.bytes, sizeof sent_at);
            const int32_t milliseconds = (int32_t)((qn_clock_seconds() - sent_at) * 1000);
            all->by_milliseconds[qn_min(milliseconds, LATE_MOST - 1)]++;
            all->heard++;
        }
    }
}

static void listen_to_all(crowd *all) {
    for (int32_t i = 0; i < all->count; i++) {
        listen_to(all, all->wires[i]);
        qn_wire_flush(all->wires[i]);
    }
    qn_sleep(0.001);
}

static void gather(crowd *all, int32_t rooms, uint16_t port, bool by_websocket) {
    const qn_path address = qn_path_format("127.0.0.1:%d", port);
    for (int32_t i = 0; i < 2 * rooms; i++) {
        const qn_path code = qn_path_format("%d", i / 2);
        const qn_wire_desc desc = {QN_WIRE_EITHER, true, address.text, code.text};
        qn_error err;
        qn_wire *wire = by_websocket ? qn_wire_open_on(tcp_hub_create(), &desc, &err)
                                     : qn_wire_open(&desc, &err);
        if (!wire) {
            fail_for(err.message);
        }
        all->wires[all->count++] = wire;
        if (i % GROUPS == 0) {
            listen_to_all(all);
        }
    }
    while (all->guests_in < rooms) {
        listen_to_all(all);
    }
}

/* Players take turns in groups, which spreads them over the tick as real ones are. */
static void play(crowd *all, int32_t seconds) {
    const double start = qn_clock_seconds();
    for (int32_t turn = 0; turn < seconds * QN_TICKS_PER_SECOND * GROUPS; turn++) {
        qn_sleep(start + (double)turn / (QN_TICKS_PER_SECOND * GROUPS) - qn_clock_seconds());
        for (int32_t i = turn % GROUPS; i < all->count; i += GROUPS) {
            listen_to(all, all->wires[i]);
            uint8_t message[MESSAGE_SIZE] = {0};
            memcpy(message, &(double){qn_clock_seconds()}, sizeof(double));
            all->sent += qn_wire_send(all->wires[i], 0, message, sizeof message, false);
            qn_wire_flush(all->wires[i]);
        }
    }
}

static double processor_seconds(pid_t child) {
    clockid_t clock;
    struct timespec used;
    if (clock_getcpuclockid(child, &clock) != 0 || clock_gettime(clock, &used) != 0) {
        fail_for("the relay's processor time cannot be read");
    }
    return (double)used.tv_sec + (double)used.tv_nsec / 1e9;
}

static int32_t milliseconds_for(const crowd *all, int32_t percent) {
    int32_t milliseconds = 0;
    for (int64_t sum = 0; sum * 100 < all->heard * percent; milliseconds++) {
        sum += all->by_milliseconds[milliseconds];
    }
    return milliseconds;
}

int main(int argc, char **argv) {
    int32_t rooms = 500;
    int32_t seconds = 10;
    bool by_websocket = false;
    const qn_option options[] = {
        {"--rooms", .value = "N", .help = "Default 500", .integer = &rooms, .min = 1, .max = 2000},
        {"--seconds", .value = "N", .help = "Default 10", .integer = &seconds, .min = 1,
         .max = 600},
        {"--websocket", .help = "Everyone comes as a browser does", .flag = &by_websocket},
    };
    int status = QN_EXIT_DONE;
    if (!qn_options_parse(&(qn_command_line){"relay_load", "Times a relay.", QN_TABLE(options)},
                          argc, argv, &status)) {
        return status;
    }
    const running_relay relay = relay_start("--rooms 2000");
    static crowd all;
    all.wires = QN_NEW_ARRAY(qn_wire *, 2 * rooms);
    gather(&all, rooms, relay.port, by_websocket);
    const double used_before = processor_seconds(relay.child);
    const double start = qn_clock_seconds();
    play(&all, seconds);
    const double passed = qn_clock_seconds() - start;
    const double used = processor_seconds(relay.child) - used_before;
    for (int32_t i = 0; i < GROUPS; i++) {
        listen_to_all(&all);
    }
    printf("%s: %d rooms, %.0f messages a second, %.2f%% delivered, 99%% read within %d ms, "
           "%.0f%% of a core\n",
           by_websocket ? "WebSocket" : "UDP", rooms, (double)all.sent / passed,
           100.0 * (double)all.heard / (double)all.sent, milliseconds_for(&all, 99),
           100 * used / passed);
    return relay_stop(relay, SIGTERM);
}
