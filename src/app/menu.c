#include "app/menu.h"

#include "app/look.h"
#include "app/online.h"
#include "app/ui_feed.h"
#include "core/misuse.h"
#include "stage/shot.h"
#include "ui/frames.h"

#include <quoin/language.h>

static const double DOUBLE_CLICK_SECONDS = 0.5;

static void host_widgets(const qn_shot *shot, qn_ui *ui) {
    qn_sim_game(shot->sim)->players.online->host_widgets(shot->menu->lobby, shot, ui);
}

static void join_widgets(const qn_shot *shot, qn_ui *ui) {
    qn_sim_game(shot->sim)->players.online->join_widgets(shot->menu->lobby, shot, ui);
}

static const qn_page engine_pages[QN_PAGE_COUNT] = {
    [QN_PAGE_TITLE] = {qn_title_draw, qn_title_widgets},
    [QN_PAGE_GAME_OVER] = {qn_game_over_draw, qn_game_over_widgets},
    [QN_PAGE_PAUSE] = {qn_page_backdrop, qn_pause_widgets},
    [QN_PAGE_SETTINGS] = {qn_page_backdrop, qn_settings_widgets},
    [QN_PAGE_CONTROLS] = {qn_page_backdrop, qn_controls_widgets},
    [QN_PAGE_PLAYERS] = {qn_page_backdrop, qn_players_widgets},
    [QN_PAGE_SAVE] = {qn_page_backdrop, qn_save_widgets},
    [QN_PAGE_LOAD] = {qn_page_backdrop, qn_load_widgets},
    [QN_PAGE_HOST] = {qn_page_backdrop, host_widgets},
    [QN_PAGE_JOIN] = {qn_page_backdrop, join_widgets},
};

static const struct {
    const char *label;
    qn_page_id opens;
} items[QN_MENU_ITEM_COUNT] = {
    [QN_MENU_PLAY] = {QN_WORDS("Play")},
    [QN_MENU_CONTINUE] = {QN_WORDS("Continue")},
    [QN_MENU_BACK] = {QN_WORDS("Back")},
    [QN_MENU_PAUSE] = {QN_WORDS("Menu"), QN_PAGE_PAUSE},
    [QN_MENU_SETTINGS] = {QN_WORDS("Settings"), QN_PAGE_SETTINGS},
    [QN_MENU_CONTROLS] = {QN_WORDS("Controls"), QN_PAGE_CONTROLS},
    [QN_MENU_PLAYERS] = {QN_WORDS("Players"), QN_PAGE_PLAYERS},
    [QN_MENU_SAVE] = {QN_WORDS("Save game"), QN_PAGE_SAVE},
    [QN_MENU_LOAD] = {QN_WORDS("Load game"), QN_PAGE_LOAD},
    [QN_MENU_HOST] = {QN_WORDS("Host online"), QN_PAGE_HOST},
    [QN_MENU_JOIN] = {QN_WORDS("Join online"), QN_PAGE_JOIN},
    [QN_MENU_EDIT] = {QN_WORDS("Edit this level")},
    [QN_MENU_RESTART] = {QN_WORDS("Start over")},
    [QN_MENU_QUIT] = {QN_WORDS("Quit")},
};

void qn_menu_init(qn_menu *menu, qn_profile *profile, qn_window *window) {
    *menu = (qn_menu){.profile = profile,
                      .density = 1,
                      .save_to = -1,
                      .load_from = -1,
                      .ui = qn_ui_create(),
                      .input = qn_ui_feed_start(window)};
}

void qn_menu_free(qn_menu *menu) {
    qn_ui_destroy(menu->ui);
}

static void set_depth(qn_menu *menu, int32_t depth) {
    if (menu->depth == 0 || depth == 0) {
        qn_ui_reset_menus(menu->ui);
        qn_ui_feed_consume(&menu->input);
        menu->input.down = false;
    }
    menu->depth = depth;
    menu->confirming = 0;
    menu->listening = false;
}

void qn_menu_open(qn_menu *menu, qn_page_id page) {
    if (page != qn_menu_page(menu)) {
        set_depth(menu, qn_min(menu->depth + 1, QN_MENU_DEPTH));
        menu->trail[menu->depth - 1] = page;
    }
}

void qn_menu_close(qn_menu *menu) {
    set_depth(menu, 0);
}

static bool is_on_offer(const qn_menu *menu, qn_menu_item item) {
    if (item <= QN_MENU_NONE || item >= QN_MENU_ITEM_COUNT) {
        return false;
    }
    return item == QN_MENU_BACK ? menu->depth > 0 || (menu->screen && !menu->screen->stays)
                                : (menu->offers & QN_BIT(item)) != 0;
}

void qn_menu_ask(qn_menu *menu, qn_menu_item item) {
    menu->asked = QN_MENU_NONE;
    if (!is_on_offer(menu, item)) {
        return;
    }
    if (item == QN_MENU_BACK && menu->depth == 0) {
        qn_answers_add(&menu->answers, QN_CHOICE_BACK, NULL);
    } else if (item == QN_MENU_BACK) {
        set_depth(menu, menu->depth - 1);
    } else if (items[item].opens != QN_PAGE_NONE) {
        qn_menu_open(menu, items[item].opens);
    } else {
        menu->asked = item;
    }
}

bool qn_menu_offers(const qn_shot *shot, qn_menu_item item) {
    return QN_EXPECT(item < QN_MENU_ITEM_COUNT, "%d is no qn_menu_item", (int)item) && shot->menu &&
           is_on_offer(shot->menu, item);
}

void qn_menu_do(const qn_shot *shot, qn_menu_item item) {
    if (qn_menu_offers(shot, item)) {
        shot->menu->asked = item;
    }
}

void qn_choose(const qn_shot *shot, int32_t choice, const char *text) {
    if (QN_EXPECT(choice > 0, "the choice is %d, and must be above zero", choice) && shot->menu) {
        qn_answers_add(&shot->menu->answers, choice, text);
        shot->menu->has_chosen = true;
    }
}

bool qn_menu_is_sure(qn_menu *menu, const qn_shot *shot, bool pressed, int32_t key) {
    const bool was_asking = menu->confirming == key;
    if (was_asking && (pressed || !qn_ui_last_has_focus(menu->ui))) {
        menu->confirming = 0;
        return pressed;
    }
    if (pressed || was_asking) {
        menu->confirming = key;
        menu->moved |= pressed;
        qn_draw_warning(shot->canvas, qn_ui_theme_of(menu->ui), qn_ui_last_rect(menu->ui),
                        qn_tr("Sure? Choose again"));
    }
    return false;
}

static const char *label_of(const qn_menu *menu, qn_menu_item item) {
    if (item == QN_MENU_EDIT && menu->is_editing) {
        return qn_tr("Play this level");
    }
    if ((item == QN_MENU_HOST || item == QN_MENU_JOIN) && menu->is_online) {
        return qn_tr("Online game");
    }
    if (item == QN_MENU_PLAY && menu->shown == QN_PAGE_TITLE &&
        is_on_offer(menu, QN_MENU_CONTINUE)) {
        return qn_tr("New game");
    }
    return item == QN_MENU_QUIT && menu->has_launcher ? qn_tr("Back to the games")
                                                      : qn_tr(items[item].label);
}

void qn_menu_row(const qn_shot *shot, qn_ui *ui, qn_menu_item item, const char *label) {
    if (!qn_menu_offers(shot, item)) {
        return;
    }
    qn_menu *menu = shot->menu;
    bool chosen = qn_ui_button(ui, label ? label : label_of(menu, item));
    if (item == QN_MENU_RESTART && !menu->is_editing && qn_sim_scene(shot->sim) == QN_SCENE_PLAY) {
        chosen = qn_menu_is_sure(menu, shot, chosen, (int32_t)item);
    }
    if (chosen) {
        qn_menu_do(shot, item);
    }
}

/* The second half of the double click that chose the action is not meant as its new button. */
static void listen_for_control(qn_menu *menu, const qn_event *event) {
    qn_bindings *bindings = menu->profile->bindings;
    const bool is_second_click = event->control == QN_CONTROL_MOUSE_LEFT &&
                                 qn_clock_seconds() < menu->listening_since + DOUBLE_CLICK_SECONDS;
    if (!event->pressed || is_second_click) {
        return;
    }
    if (event->control == QN_CONTROL_ESCAPE || event->control == QN_CONTROL_PAD_START) {
        menu->listening = false;
    } else if (!qn_control_is_reserved(bindings->game, event->control) &&
               qn_layouts_rebind(bindings, menu->layout, menu->action, event->control)) {
        menu->listening = false;
        menu->changed = true;
    }
}

/* A scene's page shares the keys with the game and the app. One who is still hammering on Jump as
 * the game ends must not skip the page. */
static bool read_on_scene_page(qn_menu *menu, const qn_event *event) {
    const qn_binding *confirm = &menu->profile->bindings[0].actions[QN_ACTION_CONFIRM];
    const bool confirms = qn_binding_has(confirm, event->control);
    qn_event key = *event;
    key.control = confirms ? QN_CONTROL_RETURN : key.control;
    if (key.control != QN_CONTROL_SPACE || menu->shown != QN_PAGE_GAME_OVER) {
        qn_ui_feed_menu(&menu->input, &key, false);
    }
    return event->pressed && (confirms || event->control == QN_CONTROL_MOUSE_LEFT);
}

static bool read_on_screen(qn_menu *menu, const qn_event *event) {
    const bool is_only_read = !menu->screen->tick && !menu->screen->widgets;
    const bool cancels = event->control == QN_CONTROL_ESCAPE ||
                         event->control == QN_CONTROL_PAD_B ||
                         (is_only_read && event->control == QN_CONTROL_MOUSE_LEFT);
    if (cancels && event->pressed && !menu->screen->stays) {
        qn_answers_add(&menu->answers, QN_CHOICE_BACK, NULL);
        return true;
    }
    if (menu->screen->types && qn_answers_type(&menu->answers, event)) {
        return true;
    }
    return menu->screen->widgets && read_on_scene_page(menu, event);
}

bool qn_menu_read(qn_menu *menu, const qn_event *event) {
    const bool is_typing = qn_ui_has_keyboard(menu->ui);
    if (event->kind == QN_EVENT_POINTER && menu->depth == 0 && !menu->screen) {
        menu->input.pointer = event->position; /* A screen may open under it. */
    }
    if (menu->listening) {
        listen_for_control(menu, event);
    } else if (menu->depth > 0 || is_typing) {
        qn_ui_feed_menu(&menu->input, event, is_typing);
    } else if (menu->screen) {
        return read_on_screen(menu, event);
    } else {
        return menu->shown != QN_PAGE_NONE && read_on_scene_page(menu, event);
    }
    return event->pressed || event->repeated;
}

static qn_page_id page_to_show(const qn_menu *menu, const qn_sim *sim) {
    if (menu->depth > 0) {
        return qn_menu_page(menu);
    }
    if (menu->is_waiting || qn_sim_screen(sim) != QN_NO_SCREEN) {
        return QN_PAGE_NONE;
    }
    if (qn_sim_scene(sim) == QN_SCENE_TITLE) {
        return QN_PAGE_TITLE;
    }
    return qn_sim_scene(sim) == QN_SCENE_GAME_OVER ? QN_PAGE_GAME_OVER : QN_PAGE_NONE;
}

void qn_menu_use_theme(const qn_shot *shot, qn_ui *ui) {
    const qn_shell *shell = &qn_sim_game(shot->sim)->shell;
    *qn_ui_theme_of(ui) = qn_menu_theme;
    if (shell->theme) {
        shell->theme(shot, qn_ui_theme_of(ui));
    }
}

static void run_page(qn_menu *menu, qn_shot *shot, qn_page page) {
    qn_ui *ui = menu->ui;
    qn_menu_use_theme(shot, ui);
    qn_ui_doubt_double_clicks(ui, !menu->screen);
    menu->input.seconds = qn_clock_seconds();
    menu->input.scale = qn_menu_scale_for(qn_canvas_output_size(shot->canvas), menu->density);
    menu->foot = 0;
    qn_shot_use_screen(shot);
    if (page.draw) {
        page.draw(shot);
    }
    qn_ui_begin(ui, shot->canvas, &menu->input);
    if (page.widgets) {
        page.widgets(shot, ui);
    }
    if (qn_ui_take_key(ui, QN_UI_KEY_CANCEL)) {
        qn_menu_do(shot, QN_MENU_BACK);
    }
    qn_ui_end(ui);
    menu->moved |= qn_ui_focus_moved(ui) || menu->asked != QN_MENU_NONE;
}

bool qn_menu_draw(qn_menu *menu, qn_shot *shot) {
    const qn_page_id id = page_to_show(menu, shot->sim);
    const int32_t own = menu->depth == 0 ? qn_sim_screen(shot->sim) : QN_NO_SCREEN;
    const qn_screen *screen = own != QN_NO_SCREEN ? &qn_sim_game(shot->sim)->screens[own] : NULL;
    if ((id != menu->shown || screen != menu->screen) && menu->depth == 0) {
        set_depth(menu, 0);
    }
    menu->shown = id;
    menu->screen = screen;
    menu->has_chosen = false;
    shot->menu = menu;
    if (id != QN_PAGE_NONE) {
        qn_page page = qn_sim_game(shot->sim)->shell.pages[id];
        page.draw = page.draw ? page.draw : engine_pages[id].draw;
        page.widgets = page.widgets ? page.widgets : engine_pages[id].widgets;
        run_page(menu, shot, page);
    } else if (screen) {
        run_page(menu, shot, (qn_page){screen->draw, screen->widgets});
    }
    if (menu->has_chosen && menu->depth > 0) {
        qn_menu_close(menu);
    }
    qn_ui_feed_consume(&menu->input);
    if (menu->depth == 0 && qn_sim_fade(shot->sim) > 0) {
        qn_canvas_fade(shot->canvas, qn_rgb(0), qn_sim_fade(shot->sim));
    }
    qn_menu_ask(menu, menu->asked);
    return page_to_show(menu, shot->sim) == id;
}
