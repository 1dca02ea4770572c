/* The pages of quoin/shell.h as they are shown and worked. menu.c moves between them; the files
 * with "page" in their names hold the engine's own. */
#ifndef QUOIN_APP_MENU_H
#define QUOIN_APP_MENU_H

#include "app/answers.h"
#include "app/profile.h"
#include "app/seats.h"
#include "app/slots.h"
#include "platform/events.h"

#include <quoin/stage.h>
#include <quoin/ui.h>

enum { QN_MENU_DEPTH = 4 };

enum {
    QN_MENU_USUAL_OFFERS = QN_BIT(QN_MENU_PLAY) | QN_BIT(QN_MENU_PAUSE) | QN_BIT(QN_MENU_SETTINGS) |
                           QN_BIT(QN_MENU_CONTROLS) | QN_BIT(QN_MENU_QUIT)
};

typedef struct qn_menu {
    /* Set by the owner. */
    qn_profile *profile;
    struct qn_lobby *lobby; /* Needed if hosting or joining is on offer. */
    qn_slots *slots;        /* Needed if saving or loading is on offer. */
    qn_seats *seats;        /* Needed if the page of players is. */
    int32_t layout;         /* The bindings that the controls page shows. It changes this too. */
    uint32_t tools;         /* QN_TOOL_ bits. */
    uint32_t offers;        /* A bit for each qn_menu_item. */
    bool has_launcher, is_editing, is_online;
    bool is_waiting; /* Online, for play to start. No scene's page shows meanwhile. */
    bool shows_master_volume;
    float density; /* Of the display. */

    /* For the owner to act on and clear. */
    qn_menu_item asked;
    int32_t save_to, load_from; /* A slot, or -1. */
    qn_answers answers;
    bool changed;    /* A value in the profile, or `fullscreen`. */
    bool moved;      /* To another row or page. */
    bool fullscreen; /* The owner sets it too. */

    qn_ui *ui;
    qn_ui_input input;
    qn_page_id trail[QN_MENU_DEPTH]; /* The open pages, of which the last shows. */
    int32_t depth;
    qn_page_id shown;        /* In the last frame. It may be a scene's page. */
    const qn_screen *screen; /* The game's own that showed in its place, or NULL. */
    int32_t confirming; /* The button that has been chosen once, and loses something if again. */
    bool listening;     /* For a control to bind to `action`. */
    int32_t action;
    double listening_since;
    bool has_chosen; /* In this frame, with qn_choose. */
    float foot;      /* Pixels at the foot of a scene's page that its buttons stay above. */
} qn_menu;

/* `window` may be NULL. */
void qn_menu_init(qn_menu *menu, qn_profile *profile, qn_window *window);
void qn_menu_free(qn_menu *menu);

/* The page that is open and stops time, or QN_PAGE_NONE. */
static inline qn_page_id qn_menu_page(const qn_menu *menu) {
    return menu->depth > 0 ? menu->trail[menu->depth - 1] : QN_PAGE_NONE;
}
/* Whether a screen of the game's shows that is worked by the pointer, not by actions. */
static inline bool qn_menu_screen_points(const qn_menu *menu) {
    return menu->screen && (menu->screen->widgets || !menu->screen->tick);
}
void qn_menu_open(qn_menu *menu, qn_page_id page);
void qn_menu_close(qn_menu *menu);
/* Does an item that moves between pages, and leaves any other in `asked`. */
void qn_menu_ask(qn_menu *menu, qn_menu_item item);

/* Takes an event for the open page or the scene's. Returns whether the game must not see it too. */
bool qn_menu_read(qn_menu *menu, const qn_event *event);
/* Draws and works the open page or else the scene's, and the fade between scenes. Returns false if
 * another page has come up, so that the frame is out of date. */
bool qn_menu_draw(qn_menu *menu, qn_shot *shot);

/* ---- For the engine's pages ---- */

enum { QN_ROW_INSET = 18 }; /* Points between a row's end and what is drawn on it. */

/* A button that must be chosen twice. `key` is not zero, and tells it from the page's others. */
bool qn_menu_is_sure(qn_menu *menu, const qn_shot *shot, bool pressed, int32_t key);
/* Whether the screen is so low that pages do without their trimmings. */
bool qn_menu_is_cramped(const qn_ui *ui);
/* qn_menu_begin for a wide page, whose foot shows the tooltip of the row in focus. */
void qn_menu_begin_wide(const qn_shot *shot, qn_ui *ui, const char *heading);

void qn_title_draw(const qn_shot *shot);
void qn_title_widgets(const qn_shot *shot, qn_ui *ui);
void qn_game_over_draw(const qn_shot *shot);
void qn_game_over_widgets(const qn_shot *shot, qn_ui *ui);
void qn_page_backdrop(const qn_shot *shot);
void qn_pause_widgets(const qn_shot *shot, qn_ui *ui);
void qn_settings_widgets(const qn_shot *shot, qn_ui *ui);
void qn_controls_widgets(const qn_shot *shot, qn_ui *ui);
void qn_players_widgets(const qn_shot *shot, qn_ui *ui);
void qn_save_widgets(const qn_shot *shot, qn_ui *ui);
void qn_load_widgets(const qn_shot *shot, qn_ui *ui);

#endif
