/* The Host and Join pages, and the badge that says what an online game is waiting for. */
#include "app/online/lobby.h"

#include "app/look.h"
#include "platform/host.h"
#include "sim/sim.h"

#include <quoin/language.h>

#include <string.h>

enum { PAGE_WIDTH = 640 };

/* Empty while it is being played. */
static qn_path waiting_for(const qn_lobby *lobby) {
    const qn_match_status status = qn_connection_status(&lobby->connection);
    switch (status.phase) {
    case QN_MATCH_JOINING:
        return qn_path_format("%s", qn_tr("Connecting"));
    case QN_MATCH_WAITING:
        return qn_path_format("%s", qn_tr("Waiting for the other players"));
    case QN_MATCH_CATCHING_UP:
        return qn_path_format(qn_tr("Catching up: %d%%"), (int)(status.caught_up * 100));
    default: /* The host, the line or this machine may be the slow one, and it cannot tell which. */
        return qn_path_format("%s", status.is_stalled ? qn_tr("Waiting for the connection") : "");
    }
}

void qn_lobby_draw_badge(const qn_lobby *lobby, qn_canvas *canvas) {
    enum { PADDING = 24, TEXT_SIZE = 19 };
    const qn_path text = waiting_for(lobby);
    if (text.text[0] && !qn_app_in_menu(lobby->app)) {
        qn_use_page(canvas);
        const qn_text_style style = qn_page_text(QN_FACE_BOLD, TEXT_SIZE, QN_LOOK_TEXT, QN_CENTRE);
        const float width = qn_text_size(canvas, &style, text.text).x + 2 * PADDING;
        qn_draw_text(canvas, qn_rect_centre(qn_draw_badge(canvas, width)), &style, "%s", text.text);
    }
}

static void copy(const qn_lobby *lobby, const char *text) {
    qn_window_set_clipboard(lobby->app->display->window, text);
    qn_toast_note(&lobby->app->toasts, qn_tr("Copied"));
}

static void print_escaped(qn_buffer *link, const char *text) {
    static const char PLAIN[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-._:/";
    for (; *text; text++) {
        qn_buffer_print(link, strchr(PLAIN, *text) ? "%c" : "%%%02X", (unsigned char)*text);
    }
}

/* The code comes after the "#", which no web server sees. web/invitation.js reads it. */
static void link_row(const qn_lobby *lobby, qn_ui *ui) {
    const qn_game *game = lobby->app->stage.game;
    const qn_path own = qn_host_address(game->tables.game);
    const char *site = game->players.site ? game->players.site : own.text;
    if (lobby->is_relayed && site[0] && qn_ui_button(ui, qn_tr("Copy a link"))) {
        qn_buffer link = {0};
        qn_buffer_print(&link, "%s#relay=", site);
        print_escaped(&link, lobby->relay);
        qn_buffer_print(&link, "&code=");
        print_escaped(&link, lobby->code);
        copy(lobby, link.bytes);
        qn_buffer_free(&link);
    }
}

static void invitation_rows(const qn_lobby *lobby, qn_ui *ui) {
    const qn_connection *connection = &lobby->connection;
    if (lobby->is_relayed) {
        qn_ui_value(ui, qn_tr("Relay"), "%s", lobby->relay);
    } else if (connection->is_guest) {
        qn_ui_value(ui, qn_tr("Address"), "%s", lobby->host);
    } else {
        qn_ui_value(ui, qn_tr("Port"), "%d", qn_wire_port(connection->wire));
    }
    qn_ui_value(ui, qn_tr("Code"), "%s", lobby->code);
    link_row(lobby, ui);
    if (qn_ui_button(ui, qn_tr("Copy the code"))) {
        copy(lobby, lobby->code);
    }
}

static void connected_rows(qn_lobby *lobby, qn_ui *ui) {
    const qn_connection *connection = &lobby->connection;
    const qn_match_status status = qn_connection_status(connection);
    const qn_path waiting = waiting_for(lobby);
    if (waiting.text[0]) {
        qn_ui_label(ui, "%s", waiting.text);
    }
    if (status.phase != QN_MATCH_JOINING && connection->wire) {
        qn_ui_value(ui, qn_tr("Players"), qn_tr("%d of %d"),
                    qn_sim_player_count(connection->stage->sim),
                    qn_most_players(connection->stage->game));
        qn_ui_value(ui, qn_tr("Round trip"), qn_tr("%d ms"), (int)(status.round_trip * 1000));
        invitation_rows(lobby, ui);
    }
    const char *leave = connection->is_guest ? qn_tr("Leave") : qn_tr("Stop hosting");
    if (qn_ui_button(ui, status.phase == QN_MATCH_JOINING ? qn_tr("Cancel") : leave)) {
        lobby->wish = QN_WISH_LEAVE;
    }
}

/* A browser can reach only a relay. */
static void way_rows(qn_lobby *lobby, qn_ui *ui) {
    const char *const ways[] = {qn_tr("Directly"), qn_tr("Through a relay")};
    int32_t way = lobby->is_relayed;
    if (!qn_host_is_page()) {
        qn_ui_choice(ui, qn_tr("Connect"), &way, ways, QN_COUNT(ways));
    }
    lobby->is_relayed = way != 0;
    if (lobby->is_relayed) {
        qn_ui_field(ui, qn_tr("Relay"), lobby->relay, sizeof lobby->relay);
    }
}

static void host_form(qn_lobby *lobby, qn_ui *ui) {
    way_rows(lobby, ui);
    if (!lobby->is_relayed) {
        qn_ui_field(ui, qn_tr("Port"), lobby->port, sizeof lobby->port);
        qn_ui_note(ui, "%s",
                   qn_tr("Friends outside your own network need this UDP port forwarded to you."));
    }
    if (qn_ui_button(ui, qn_tr("Start hosting"))) {
        lobby->wish = QN_WISH_HOST;
    }
}

static void join_form(qn_lobby *lobby, qn_ui *ui) {
    way_rows(lobby, ui);
    if (!lobby->is_relayed) {
        qn_ui_field(ui, qn_tr("Address"), lobby->host, sizeof lobby->host);
        qn_ui_note(ui, "%s", qn_tr("The host's, with the port after a colon."));
    }
    qn_ui_field(ui, qn_tr("Code"), lobby->code, sizeof lobby->code);
    if (qn_ui_button(ui, qn_tr("Join"))) {
        lobby->wish = QN_WISH_JOIN;
    }
}

static void page(qn_lobby *lobby, const qn_shot *shot, qn_ui *ui, const char *heading,
                 void (*form)(qn_lobby *lobby, qn_ui *ui)) {
    qn_menu_begin(shot, ui, heading, PAGE_WIDTH);
    if (lobby->connection.stage) {
        connected_rows(lobby, ui);
    } else {
        form(lobby, ui);
    }
    if (lobby->trouble.message[0]) {
        const qn_text_style style = {.color = qn_ui_theme_of(ui)->danger};
        qn_ui_text(ui, &style, "%s", lobby->trouble.message);
    }
    qn_menu_row(shot, ui, QN_MENU_BACK, NULL);
    qn_ui_end_panel(ui);
    if (lobby->wish != QN_WISH_NONE) {
        qn_app_redraw(lobby->app);
    }
}

void qn_lobby_host_widgets(qn_lobby *lobby, const qn_shot *shot, qn_ui *ui) {
    page(lobby, shot, ui, qn_tr("Host online"), host_form);
}

void qn_lobby_join_widgets(qn_lobby *lobby, const qn_shot *shot, qn_ui *ui) {
    page(lobby, shot, ui, qn_tr("Join online"), join_form);
}
