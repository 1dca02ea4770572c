#include "app/online/connection.h"

#include "app/random_input.h"
#include "platform/folders.h"
#include "platform/host.h"
#include "stage/shot.h"

#include <quoin/players.h>

_Static_assert((int)QN_MATCH_MESSAGE_MOST <= (int)QN_WIRE_MESSAGE_MOST, "a message must fit");
_Static_assert((int)QN_MATCH_PEERS >= (int)QN_WIRE_GUESTS_MOST, "each guest needs a place");

/* As a stage's `local_players`: online, but none of those who play. */
static const uint32_t WATCHING = QN_BIT(QN_MAX_PLAYERS);
static const double FAREWELL_SECONDS = 10;
enum { REST_MILLISECONDS = 4 };

qn_match_status qn_connection_status(const qn_connection *connection) {
    return connection->match ? qn_match_status_of(connection->match)
                             : (qn_match_status){.seat = QN_NO_SEAT};
}

qn_stage qn_connection_shown(const qn_connection *connection) {
    qn_stage stage = *connection->stage;
    const qn_sim *shown =
        connection->match ? qn_match_shown(connection->match, connection->own_settings) : NULL;
    stage.sim = shown ? shown : stage.sim;
    return stage;
}

qn_online_tally qn_connection_tally(const qn_connection *connection) {
    const qn_match_status status = qn_connection_status(connection);
    static const char *const PHASES[] = {"joining", "waiting", "catching up", "playing", "refused"};
    return (qn_online_tally){.phase = connection->wire ? PHASES[status.phase] : "alone",
                             .rollbacks = status.rollbacks,
                             .stalled_ticks = status.stalled_ticks,
                             .late_inputs = status.late_inputs,
                             .bytes_sent = connection->bytes_sent,
                             .is_waiting = status.phase != QN_MATCH_PLAYING,
                             .player = status.seat + 1};
}

/* ---- For the match ---- */

static bool send_message(void *context, int32_t peer, const qn_buffer *message, bool is_sure) {
    const qn_connection *connection = context;
    return connection->wire &&
           qn_wire_send(connection->wire, peer, message->bytes, message->size, is_sure);
}

static void dismiss(void *context, int32_t peer) {
    qn_connection *connection = context;
    if (connection->is_guest) {
        connection->is_dismissed = true; /* The message that led to this is still the wire's. */
    } else if (connection->wire) {
        qn_wire_dismiss(connection->wire, peer);
    }
}

static qn_input next_input(void *context, int32_t player, const qn_input *queued, int32_t count) {
    const qn_connection *connection = context;
    const qn_play *play = connection->play;
    const qn_stage *stage = connection->stage;
    if (play->mashes) {
        const int64_t tick = qn_sim_ticks(stage->sim) + count;
        return qn_random_inputs(stage->game, play->mash_seed, tick, QN_BIT(player)).of[player];
    }
    if (play->demo) {
        return qn_session_demo_input_for(stage->session, player, queued, count);
    }
    const qn_connection_hooks *hooks = &connection->hooks;
    return hooks->input ? hooks->input(hooks->context) : (qn_input){0};
}

static void follow_seat(const qn_connection *connection) {
    const int32_t seat = qn_connection_status(connection).seat;
    connection->stage->local_players = seat == QN_NO_SEAT ? WATCHING : QN_BIT(seat);
}

static void adopt(void *context, qn_session *session) {
    qn_connection *connection = context;
    const qn_connection_hooks *hooks = &connection->hooks;
    qn_stage *stage = connection->stage;
    if (hooks->release) {
        hooks->release(hooks->context);
    }
    qn_session_destroy(stage->session);
    stage->session = session;
    stage->sim = qn_session_sim(session);
    if (hooks->adopt) {
        hooks->adopt(hooks->context);
    }
}

static void show_tick(void *context) {
    const qn_connection *connection = context;
    const qn_play *play = connection->play;
    const qn_stage shown = qn_connection_shown(connection);
    qn_stage_animate(&shown);
    const int32_t choice = play->mashes ? qn_random_choice(shown.sim, play->mash_seed) : 0;
    if (choice != 0) {
        qn_match_choose(connection->match, choice, "");
    }
    const qn_connection_hooks *hooks = &connection->hooks;
    if (qn_sim_last_notice(shown.sim)) {
        hooks->tell(hooks->context, qn_sim_last_notice(shown.sim), false);
    }
    if (hooks->shown) {
        hooks->shown(hooks->context, &shown);
    }
}

static void confirm_tick(void *context, bool is_ours) {
    const qn_connection_hooks *hooks = &((const qn_connection *)context)->hooks;
    if (hooks->confirmed) {
        hooks->confirmed(hooks->context, is_ours);
    }
}

static void fail(qn_connection *connection, const char *reason) {
    connection->has_failed = connection->is_dismissed = true;
    qn_fail(&connection->failure, NULL, 0, "%s", reason);
}

static void tell(void *context, const char *text, bool is_error) {
    qn_connection *connection = context;
    if (qn_connection_status(connection).phase == QN_MATCH_REFUSED) {
        fail(connection, text);
    } else {
        connection->hooks.tell(connection->hooks.context, text, is_error);
    }
}

/* ---- For the wire ---- */

static void start_match(qn_connection *connection, bool is_host) {
    const qn_play *play = connection->play;
    const qn_stage *stage = connection->stage;
    const qn_path reports = qn_path_join(qn_config_folder().text, "desyncs");
    const qn_match_desc desc = {
        .hooks = {connection, send_message, dismiss, next_input, adopt, show_tick, confirm_tick,
                  tell},
        .report_folder = reports.text,
        .last_tick = play->ticks_given ? play->ticks : 0,
        .players = connection->players,
        .wished_seat = connection->wished_seat,
    };
    qn_error err;
    connection->is_guest = !is_host;
    connection->match = is_host
                            ? qn_match_host(stage->session, &desc, &err)
                            : qn_match_join(stage->game, qn_sim_asset_folder(stage->sim), &desc);
    if (!connection->match) {
        fail(connection, err.message);
    }
}

static void take_event(qn_connection *connection, const qn_wire_event *event) {
    qn_match *match = connection->match;
    if (event->what == QN_WIRE_OPENED) {
        start_match(connection, event->is_host);
    } else if (!match) {
        fail(connection, event->reason);
    } else if (event->what == QN_WIRE_ARRIVED) {
        qn_match_arrive(match, event->peer);
    } else if (event->what == QN_WIRE_MESSAGE) {
        qn_match_receive(match, event->peer, event->bytes, event->size, qn_clock_seconds());
    } else if (event->what == QN_WIRE_LEFT) {
        qn_match_leave(match, event->peer);
    } else {
        qn_match_cut_off(match, event->reason);
        connection->is_dismissed = true;
    }
}

static void close_wire(qn_connection *connection) {
    if (connection->wire) {
        qn_wire_close(connection->wire);
        connection->wire = NULL;
        qn_host_set_online(false);
    }
}

void qn_connection_update(qn_connection *connection) {
    qn_wire_event event;
    while (connection->wire && !connection->is_dismissed &&
           qn_wire_poll(connection->wire, &event)) {
        take_event(connection, &event);
    }
    follow_seat(connection);
    if (connection->match) {
        qn_match_update(connection->match, qn_clock_seconds());
    }
    if (connection->wire) {
        qn_wire_flush(connection->wire);
        connection->bytes_sent = (int64_t)qn_wire_bytes_sent(connection->wire);
    }
    if (connection->is_dismissed) {
        close_wire(connection);
    }
}

void qn_connection_rest(const qn_connection *connection) {
    if (qn_connection_status(connection).phase == QN_MATCH_CATCHING_UP && connection->wire) {
        qn_wire_wait(connection->wire, 1);
    } else if (connection->wire) {
        qn_wire_wait(connection->wire, REST_MILLISECONDS);
    } else {
        qn_sleep(REST_MILLISECONDS / 1000.0);
    }
}

qn_wire_desc qn_connection_describe(const qn_online_options *options,
                                    char code[QN_WIRE_CODE_SIZE]) {
    qn_wire_desc desc = {.role = QN_WIRE_HOST, .address = options->host, .code = options->code};
    if (options->join) {
        desc.role = QN_WIRE_GUEST;
        desc.address = options->join;
    } else if (options->relay) {
        desc.role = options->code ? QN_WIRE_EITHER : QN_WIRE_HOST;
        desc.address = options->relay;
        desc.is_relayed = true;
    }
    if (!desc.code) {
        qn_wire_make_code(code);
        desc.code = code;
    }
    return desc;
}

bool qn_connection_open(qn_connection *connection, const qn_wire_desc *desc, qn_error *err) {
    connection->wire = qn_wire_open(desc, err);
    if (!connection->wire) {
        connection->stage = NULL;
        return false;
    }
    qn_host_set_online(true);
    follow_seat(connection);
    return true;
}

/* A page cannot sleep here, in a call through a pointer. */
static bool keeps_guests_waiting(const qn_connection *connection) {
    const qn_match_status status = qn_connection_status(connection);
    return connection->wire && status.is_host && !status.is_finished && !qn_host_is_page() &&
           qn_play_is_over(connection->play, connection->stage);
}

void qn_connection_close(qn_connection *connection) {
    if (!connection->stage) {
        return;
    }
    const double deadline = qn_clock_seconds() + FAREWELL_SECONDS;
    while (keeps_guests_waiting(connection) && qn_clock_seconds() < deadline) {
        qn_connection_rest(connection);
        qn_connection_update(connection);
    }
    close_wire(connection);
    qn_match_destroy(connection->match);
    connection->stage->local_players = 0;
    *connection = (qn_connection){0};
}
