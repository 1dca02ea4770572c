/* Online play in a window: going online and back, and the app's part in each tick. */
#include "app/online/lobby.h"

#include "platform/host.h"
#include "stage/shot.h"

#include <quoin/players.h>

#include <stdio.h>

#define USUAL_PORT "7447"

static qn_input take_input(void *context) {
    qn_app *app = context;
    if (qn_app_in_menu(app)) {
        qn_devices_skip(&app->devices);
        return (qn_input){0};
    }
    return qn_app_take_inputs(app).of[__builtin_ctz(qn_stage_local_players(&app->stage))];
}

static void release(void *context) {
    qn_app_release_session(context);
}

static void adopt(void *context) {
    qn_app *app = context;
    app->is_guest = true;
    qn_app_take_session(app);
}

static void play_sounds(void *context, const qn_stage *shown) {
    qn_speaker_play_tick(&((qn_app *)context)->speaker, shown);
}

static void follow_tick(void *context, bool is_ours) {
    qn_app *app = context;
    const bool is_seen = qn_connection_status(&app->lobby->connection).phase == QN_MATCH_PLAYING;
    qn_app_follow_tick(app, is_ours && is_seen);
}

static bool go_online(qn_lobby *lobby, const qn_wire_desc *desc, int32_t players, qn_error *err) {
    qn_app *app = lobby->app;
    lobby->connection = (qn_connection){
        .play = app->play,
        .stage = &app->stage,
        .hooks = {app, take_input, release, adopt, play_sounds, follow_tick, qn_app_tell},
        .players = players,
        .wished_seat = lobby->last_seat,
        .own_settings = &app->own_settings};
    lobby->trouble.message[0] = '\0';
    return qn_connection_open(&lobby->connection, desc, err);
}

/* A host plays on where it is, without the others. A guest goes back to a game of its own. */
static void go_offline(qn_lobby *lobby) {
    qn_app *app = lobby->app;
    const qn_match_status status = qn_connection_status(&lobby->connection);
    qn_connection_close(&lobby->connection);
    if (app->is_guest) {
        lobby->last_seat = status.seat;
    } else if (status.is_host) {
        qn_session_set_players(app->stage.session, QN_BIT(status.seat), NULL);
    }
    app->confirms = false;
    app->wants_restart |= app->is_guest;
    app->clock.running = false;
}

static void copy_text(char *to, size_t size, const char *text) {
    snprintf(to, size, "%s", text ? text : "");
}

static bool obey_options(qn_lobby *lobby, qn_error *err) {
    const qn_play *play = lobby->app->play;
    char made[QN_WIRE_CODE_SIZE];
    const qn_wire_desc desc = qn_connection_describe(&play->online, made);
    char *direct = desc.role == QN_WIRE_HOST ? lobby->port : lobby->host;
    copy_text(desc.is_relayed ? lobby->relay : direct, QN_ADDRESS_SIZE, desc.address);
    copy_text(lobby->code, sizeof lobby->code, desc.code);
    lobby->is_relayed = desc.is_relayed;
    if (!play->online.code) {
        qn_menu_open(&lobby->app->menu, QN_PAGE_HOST); /* It shows the code that was made. */
    }
    return go_online(lobby, &desc, play->players, err);
}

qn_lobby *qn_lobby_open(qn_app *app, qn_error *err) {
    qn_lobby *lobby = QN_NEW(qn_lobby);
    lobby->app = app;
    lobby->last_seat = QN_NO_SEAT;
    lobby->is_relayed = app->stage.game->players.relay || qn_host_is_page();
    copy_text(lobby->relay, sizeof lobby->relay, app->stage.game->players.relay);
    copy_text(lobby->port, sizeof lobby->port, USUAL_PORT);
    if (qn_online_is_asked(&app->play->online) && !obey_options(lobby, err)) {
        qn_free(lobby);
        return NULL;
    }
    return lobby;
}

void qn_lobby_close(qn_lobby *lobby) {
    qn_connection_close(&lobby->connection);
    qn_free(lobby);
}

static void connect_as_asked(qn_lobby *lobby, bool hosts) {
    if (hosts) {
        qn_wire_make_code(lobby->code);
    } else {
        qn_app_save(lobby->app);
        qn_app_autosave(lobby->app);
    }
    const char *direct = hosts ? lobby->port : lobby->host;
    const qn_wire_desc desc = {.role = hosts ? QN_WIRE_HOST : QN_WIRE_GUEST,
                               .is_relayed = lobby->is_relayed,
                               .address = lobby->is_relayed ? lobby->relay : direct,
                               .code = lobby->code};
    lobby->is_awaited = go_online(lobby, &desc, 1, &lobby->trouble) && !hosts;
}

void qn_lobby_grant_wish(qn_lobby *lobby) {
    if (lobby->wish == QN_WISH_LEAVE) {
        go_offline(lobby);
    } else if (lobby->wish != QN_WISH_NONE && !lobby->connection.stage) {
        connect_as_asked(lobby, lobby->wish == QN_WISH_HOST);
    }
    lobby->wish = QN_WISH_NONE;
}

/* The page says why, and has the form to try again with. */
static void give_up(qn_lobby *lobby) {
    qn_app *app = lobby->app;
    lobby->trouble = lobby->connection.failure;
    go_offline(lobby);
    if (!qn_app_in_menu(app)) {
        qn_toast_error(&app->toasts, lobby->trouble.message);
        qn_menu_open(&app->menu, app->play->online.host ? QN_PAGE_HOST : QN_PAGE_JOIN);
    }
    qn_app_redraw(app);
}

static void send_answers(const qn_lobby *lobby) {
    qn_answers *answers = &lobby->app->menu.answers;
    for (int32_t i = 0; i < answers->count && lobby->connection.match; i++) {
        qn_match_choose(lobby->connection.match, answers->items[i].choice, answers->items[i].text);
    }
    answers->count = 0;
}

void qn_lobby_advance(qn_lobby *lobby) {
    qn_app *app = lobby->app;
    qn_connection *connection = &lobby->connection;
    if (connection->match) {
        qn_match_wish_pause(connection->match, qn_app_in_menu(app));
    }
    const bool is_paused = qn_connection_status(connection).is_paused;
    qn_speaker_update(&app->speaker, &app->profile, is_paused ? QN_HEAR_MUSIC : QN_HEAR_ALL);
    send_answers(lobby);
    app->mid_tick = true;
    qn_connection_update(connection);
    app->mid_tick = false;
    if (connection->has_failed) {
        give_up(lobby);
    } else if (lobby->is_awaited && app->is_guest) {
        lobby->is_awaited = false;
        qn_menu_close(&app->menu);
    } else if (!connection->wire && !app->is_guest) {
        go_offline(lobby);
    }
}

float qn_lobby_show(qn_lobby *lobby, qn_stage *stage) {
    *stage = qn_connection_shown(&lobby->connection);
    return qn_connection_status(&lobby->connection).blend;
}

qn_online_tally qn_lobby_tally(const qn_lobby *lobby) {
    return qn_connection_tally(&lobby->connection);
}
