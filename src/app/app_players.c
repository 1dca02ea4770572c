/* Keeps the seats at this machine and the players in the game alike, and tells of who comes. */
#include "app/app.h"
#include "sim/driving.h"
#include "sim/sim.h"
#include "stage/shot.h"

static bool decides_who_plays(const qn_app *app) {
    return qn_app_is_live(app) && app->stage.local_players == 0;
}

static void seat_those_in_game(qn_app *app) {
    qn_seats_set(&app->devices.seats, qn_stage_local_players(&app->stage),
                 app->stage.local_players == 0 ? qn_most_players(app->stage.game) : 1);
}

/* In live play the seats decide, so that nobody is sent away by rewinding or loading. */
void qn_app_seat_players(qn_app *app) {
    const bool decides = decides_who_plays(app);
    if (!decides || !app->seats_decide ||
        !qn_session_set_players(app->stage.session, app->devices.seats.players, NULL)) {
        seat_those_in_game(app);
    }
    app->seats_decide = decides;
}

static void note_unplugging(qn_app *app, int32_t pad) {
    const qn_seats *seats = &app->devices.seats;
    const uint32_t holders = qn_seats_holders(seats, pad) & seats->settled;
    app->lost_pad = qn_seats_are_shared(seats) ? holders != 0 : app->display->lost_pad;
    if (app->lost_pad && qn_seats_are_shared(seats)) {
        qn_toast_note(&app->toasts, qn_path_format(qn_tr("Player %d's gamepad was unplugged"),
                                                   __builtin_ctz(holders) + 1)
                                        .text);
    } else if (app->lost_pad) {
        qn_toast_note(&app->toasts, qn_tr("The gamepad was unplugged"));
    }
}

/* The keyboard is everyone's way through the menus, which must not make it anyone's. */
static bool may_change_seats(const qn_app *app, const qn_event *event) {
    const bool works_menu = qn_app_in_menu(app) && qn_event_device(event) == QN_DEVICE_KEYS;
    return decides_who_plays(app) && !works_menu && !app->menu.listening &&
           !qn_editor_is_showing(app->editor);
}

static void invite(qn_app *app) {
    if (!qn_app_in_menu(app)) {
        qn_toast_note(&app->toasts, qn_tr("Press Start to join"));
    }
}

static int32_t player_of(const qn_app *app, const qn_event *event) {
    return qn_devices_player(&app->devices, app->profile.bindings, event);
}

static bool read_press(qn_app *app, const qn_event *event) {
    qn_seats_news news = QN_SEATS_AS_BEFORE;
    if (may_change_seats(app, event)) {
        news = qn_seats_press(&app->devices.seats, qn_event_device(event), event->control,
                              player_of(app, event));
    }
    const int32_t player = player_of(app, event);
    if (player != QN_NOBODY && !qn_app_in_menu(app)) {
        app->last_player = player;
    }
    if (news == QN_SEATS_JOINED) {
        qn_toast_note(&app->toasts,
                      qn_path_format(qn_tr("Player %d has joined."), player + 1).text);
    } else if (news == QN_SEATS_INVITE) {
        invite(app);
    }
    return news == QN_SEATS_JOINED;
}

bool qn_app_read_for_seats(qn_app *app, const qn_event *event) {
    qn_seats *seats = &app->devices.seats;
    app->lost_pad = false;
    if (event->kind == QN_EVENT_PAD_REMOVED) {
        note_unplugging(app, event->pad);
    }
    qn_seats_plug(seats, qn_events_pads(app->display->events));
    if (event->kind == QN_EVENT_PAD_ADDED && decides_who_plays(app) &&
        qn_seats_can_join(seats, event->pad) && qn_seats_are_content(seats)) {
        invite(app);
    }
    return event->pressed && read_press(app, event);
}

int32_t qn_app_last_player(const qn_app *app) {
    const uint32_t here = qn_stage_local_players(&app->stage);
    return here & QN_BIT(app->last_player) ? app->last_player : __builtin_ctz(here);
}

void qn_app_show_bindings(qn_app *app) {
    const qn_seats *seats = &app->devices.seats;
    const bool shared = qn_seats_are_shared(seats);
    for (int32_t player = 0; player < qn_most_players(app->stage.game); player++) {
        qn_bindings *shown = &app->stage.bindings[player];
        const bool touches = !shared || player == qn_seats_owner(seats, QN_DEVICE_KEYS);
        *shown = app->profile.bindings[qn_seats_layout(seats, player)];
        shown->no_rewind |= qn_app_is_online(app);
        shown->show_pad =
            shared ? qn_seats_device(seats, player) != QN_DEVICE_KEYS : app->display->used_pad;
        shown->touch =
            touches && qn_display_suits_fingers(app->display) ? &app->touch_pad.layout : NULL;
    }
}
