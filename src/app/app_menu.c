/* What the menu may offer, and doing what it asks. */
#include "app/app.h"
#include "editor/rooms.h"

static const float CHANGE_PITCH = 1.26F; /* A major third above the sound of moving. */

static uint32_t bit_if(bool offered, qn_menu_item item) {
    return offered ? QN_BIT(item) : 0;
}

/* To join is to give up this run, so it waits until any edits are saved. */
static uint32_t online_offers(const qn_app *app) {
    if (!app->lobby) {
        return 0;
    }
    if (qn_app_is_online(app)) {
        const bool joins = app->is_guest || qn_menu_page(&app->menu) == QN_PAGE_JOIN;
        return QN_BIT(joins ? QN_MENU_JOIN : QN_MENU_HOST);
    }
    const bool can_join = !app->play->record && qn_rooms_unsaved(app->stage.session) == 0;
    return QN_BIT(QN_MENU_HOST) | bit_if(can_join, QN_MENU_JOIN);
}

void qn_app_prepare_menu(qn_app *app) {
    qn_menu *menu = &app->menu;
    const bool live = qn_app_is_live(app);
    const bool can_restart = live && !app->play->record &&
                             !qn_session_unsaved(app->stage.session) && !qn_app_is_online(app);
    menu->is_online = qn_app_is_online(app);
    menu->is_waiting = qn_app_tally(app).is_waiting;
    menu->is_editing = qn_editor_is_open(app->editor);
    menu->fullscreen = app->display->fullscreen;
    menu->density = qn_window_density(app->display->window);
    if (!qn_app_in_menu(app)) {
        menu->layout = qn_seats_layout(&app->devices.seats, qn_app_last_player(app));
    }
    menu->offers =
        QN_MENU_USUAL_OFFERS | online_offers(app) | bit_if(can_restart, QN_MENU_RESTART) |
        bit_if(app->seats_decide && app->devices.seats.most > 1, QN_MENU_PLAYERS) |
        bit_if(qn_app_can_edit(app), QN_MENU_EDIT) | bit_if(qn_app_can_save(app), QN_MENU_SAVE) |
        bit_if(qn_app_can_load(app), QN_MENU_LOAD) | bit_if(qn_app_can_load(app), QN_MENU_CONTINUE);
}

void qn_app_pause(qn_app *app) {
    app->ui_input = qn_ui_feed_start(app->display->window);
    qn_menu_open(&app->menu, QN_PAGE_PAUSE);
    qn_app_autosave(app); /* A browser's page is closed with no more warning than this. */
    app->awaits_warp = (app->stage.game->uses & QN_USES_LOOK) && !qn_editor_is_open(app->editor) &&
                       qn_sim_scene(app->stage.sim) == QN_SCENE_PLAY;
}

void qn_app_ask_to_leave(qn_app *app, bool closes_window) {
    app->closes_window = closes_window;
    qn_editor_ask_to_leave(app->editor);
    if (!qn_editor_lets_leave(app->editor)) {
        qn_menu_close(&app->menu);
    }
}

static void switch_editor(qn_app *app) {
    qn_menu_close(&app->menu);
    if (qn_editor_is_open(app->editor)) {
        qn_editor_close(app->editor);
    } else {
        qn_editor_open(app->editor);
    }
}

static void do_item(qn_app *app, qn_menu_item item) {
    if (item == QN_MENU_PLAY) {
        qn_menu_close(&app->menu);
        app->confirms = qn_sim_scene(app->stage.sim) != QN_SCENE_PLAY;
    } else if (item == QN_MENU_CONTINUE) {
        app->menu.load_from = qn_slots_latest(&app->slots);
    } else if (item == QN_MENU_EDIT) {
        switch_editor(app);
    } else if (item == QN_MENU_RESTART) {
        app->wants_restart = true;
    } else if (item == QN_MENU_QUIT) {
        qn_app_ask_to_leave(app, false);
    }
}

bool qn_app_follow_menu(qn_app *app) {
    qn_menu *menu = &app->menu;
    if (menu->changed || menu->moved) {
        qn_speaker_click(&app->speaker, menu->changed ? CHANGE_PITCH : 1);
        qn_app_redraw(app);
    }
    if (menu->changed && menu->fullscreen != app->display->fullscreen) {
        qn_display_set_fullscreen(app->display, menu->fullscreen);
    }
    app->settings_changed |= menu->changed;
    const qn_menu_item asked = menu->asked;
    menu->asked = QN_MENU_NONE;
    menu->changed = menu->moved = false;
    do_item(app, asked);
    const bool saves = menu->save_to >= 0;
    if (saves) {
        qn_app_save_game(app, menu->save_to);
        qn_menu_close(menu);
        menu->save_to = -1;
    }
    return asked != QN_MENU_NONE || saves;
}
