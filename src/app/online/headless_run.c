/* An online run with no window. It keeps to real time, and ends on a confirmed tick. */
#include "app/online/lobby.h"

#include "platform/stop_signals.h"
#include "sim/inspect.h"

#include <inttypes.h>

static void print_line(void *context, const char *text, bool is_error) {
    (void)is_error;
    fprintf(stderr, "%s: %s\n", (const char *)context, text);
}

/* Whoever started it must be able to pass on what the program chose. */
static void announce(const qn_play *play, const qn_wire_desc *desc, const qn_wire *wire) {
    if (play->online.host) {
        fprintf(stderr, "%s: hosting on port %d\n", play->invocation.name, qn_wire_port(wire));
    }
    if (!play->online.code) {
        fprintf(stderr, "%s: the code is %s\n", play->invocation.name, desc->code);
    }
}

static bool play_to_the_end(qn_connection *connection, qn_error *err) {
    do {
        qn_connection_rest(connection);
        qn_connection_update(connection);
        if (connection->has_failed) {
            return qn_fail(err, NULL, 0, "%s", connection->failure.message);
        }
        if (qn_stop_signal_came()) {
            return qn_fail(err, NULL, 0, "interrupted at tick %" PRId64,
                           qn_session_ticks(connection->stage->session));
        }
    } while (!qn_play_is_over(connection->play, connection->stage));
    return true;
}

bool qn_online_run_headless(const qn_play *play, qn_stage *stage, qn_online_tally *tally,
                            qn_error *err) {
    char code[QN_WIRE_CODE_SIZE];
    const qn_wire_desc desc = qn_connection_describe(&play->online, code);
    qn_connection connection = {
        .play = play,
        .stage = stage,
        .hooks = {.context = (void *)play->invocation.name, .tell = print_line},
        .players = play->players,
        .wished_seat = QN_NO_SEAT};
    if (!qn_connection_open(&connection, &desc, err)) {
        return false;
    }
    announce(play, &desc, connection.wire);
    const bool played = play_to_the_end(&connection, err);
    const bool has_desynced = qn_connection_status(&connection).has_desynced;
    const uint32_t here = stage->local_players;
    *tally = qn_connection_tally(&connection);
    qn_connection_close(&connection);
    stage->local_players = here; /* For a screenshot. */
    return played && (!has_desynced || qn_fail(err, NULL, 0, "the players' games came apart"));
}
