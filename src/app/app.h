/* A game being played in a window. app.c sets it up and app_run.c runs it to its end; each frame is
 * app_events.c, then app_ticks.c, then app_draw.c. */
#ifndef QUOIN_APP_APP_H
#define QUOIN_APP_APP_H

#include "app/devices.h"
#include "app/frame_meter.h"
#include "app/menu.h"
#include "app/overseer.h"
#include "app/pad_mouse.h"
#include "app/play.h"
#include "app/speaker.h"
#include "app/tick_clock.h"
#include "app/toasts.h"
#include "app/touch_pad.h"
#include "app/ui_feed.h"
#include "editor/editor.h"
#include "stage/shot.h"

typedef struct {
    int32_t ticks;       /* Of play since the game was last saved or loaded. */
    int32_t level;       /* Its number then, or zero. */
    bool is_of_this_run; /* The autosave is, so it may be written over. */
} qn_autosave_clock;

typedef struct qn_app {
    const qn_play *play;
    qn_display *display;
    qn_stage stage;
    qn_profile profile;
    qn_settings own_settings; /* The level's, with the player's own in their places. */
    qn_speaker speaker;
    qn_devices devices;
    qn_pad_mouse pad_mouse;
    qn_touch_pad touch_pad;
    qn_tick_clock clock;
    qn_menu menu;
    qn_slots slots;
    qn_autosave_clock autosave;
    qn_toasts toasts;
    qn_frame_meter meter;
    qn_editor *editor;
    qn_lobby *lobby; /* NULL unless the game can be played online. */
    qn_ui *ui;
    qn_ui_theme editor_theme; /* The default, which a game's panel may change for itself. */
    qn_ui_input ui_input;     /* What has happened since the last frame. */

    /* The level's file at the start. Starting over goes back to the level as it was read then, and
     * the editor must bring in what has been saved since. */
    qn_file_info level_as_read;

    qn_stage_mouse mouse;
    double next_chores; /* When to look for changed assets and progress, in seconds. */
    int32_t steps;      /* Ticks asked for while frozen. */
    bool frozen;        /* While the editor is not showing. */
    bool rewinding;
    int32_t last_player; /* To press anything in the game. */
    bool seats_decide;   /* Who is in. Otherwise they follow a record, or the players online. */
    bool lost_pad;       /* The last event was the unplugging of a gamepad in use. */
    bool awaits_warp;    /* A captured pointer jumps when it is freed, which must not pick a row. */
    bool settings_changed;
    bool settings_fail, progress_fails; /* The last try to save them did. */
    bool mid_tick;
    bool is_guest;         /* The run is a host's, so nothing of it is edited or kept here. */
    int32_t frames_wanted; /* Before a still game may stop drawing. */
    bool wants_restart;
    bool confirms;      /* The next tick leaves the title or game-over scene. */
    bool closes_window; /* The last wish to leave was for the whole program, not only this game. */
} qn_app;

/* `play` and `display` must outlive it. Returns NULL if the game cannot be started. */
qn_app *qn_app_create(const qn_play *play, qn_display *display, qn_error *err);
void qn_app_destroy(qn_app *app);
/* One turn of the loop: a frame, or a rest if it would look like the last. */
bool qn_app_turn(qn_app *app, qn_error *err);

/* Shows a toast. It has the form of the editor's hook, and of a connection's. */
void qn_app_tell(void *app, const char *text, bool is_error);
/* Saves what has changed of the settings and the progress. */
void qn_app_save(qn_app *app);

/* Whether the player steers, rather than a replay or the game itself. */
bool qn_app_is_live(const qn_app *app);

/* Whether it is also the player's own run, whose progress is kept. */
static inline bool qn_app_is_own(const qn_app *app) {
    return qn_app_is_live(app) && !app->is_guest;
}

/* Time then never stops or goes back. */
static inline bool qn_app_is_online(const qn_app *app) {
    return app->stage.local_players != 0;
}

static inline const qn_online_calls *qn_app_online(const qn_app *app) {
    return app->play->invocation.game->players.online;
}

static inline qn_online_tally qn_app_tally(const qn_app *app) {
    return qn_app_is_online(app) ? qn_app_online(app)->tally(app->lobby) : (qn_online_tally){0};
}

/* Before and after the stage is given another session. */
void qn_app_release_session(qn_app *app);
void qn_app_take_session(qn_app *app);

/* Whether the player gets one of the QN_TOOL_ bits. */
static inline bool qn_app_has_tool(const qn_app *app, uint32_t tool) {
    return (app->menu.tools & tool) != 0;
}

static inline bool qn_app_can_edit(const qn_app *app) {
    return !app->play->replay && !app->is_guest && qn_app_has_tool(app, QN_TOOL_EDITOR);
}

static inline bool qn_app_in_menu(const qn_app *app) {
    return qn_menu_page(&app->menu) != QN_PAGE_NONE;
}

/* Tells the menu what it may offer now. */
void qn_app_prepare_menu(qn_app *app);
/* Acts on what the menu has changed and asked. Returns whether it asked anything. */
bool qn_app_follow_menu(qn_app *app);
void qn_app_pause(qn_app *app);
void qn_app_ask_to_leave(qn_app *app, bool closes_window);

bool qn_app_can_save(const qn_app *app);
bool qn_app_can_load(const qn_app *app);
void qn_app_save_game(qn_app *app, int32_t slot);
void qn_app_load_game(qn_app *app, int32_t slot);
/* Saves if there has been play since the last time. */
void qn_app_autosave(qn_app *app);
/* Does what the rules have asked for, or an autosave that is due. */
void qn_app_save_after_tick(qn_app *app);
/* Tells the player of saves that are finished. If it `waits`, that is all of them. */
void qn_app_collect_saves(qn_app *app, bool waits);
/* Gives the saves that are waiting a picture of the game alone, at the cost of a frame. */
void qn_app_photograph(qn_app *app);

/* Something has changed. Widgets show what a frame did to them only in the next, hence two. */
static inline void qn_app_redraw(qn_app *app) {
    app->frames_wanted = 2;
}

/* Brings players into the game or takes them out, as the seats have changed. */
void qn_app_seat_players(qn_app *app);
/* Sees each event first. Returns whether it was a press that joined, which is then used up. */
bool qn_app_read_for_seats(qn_app *app, const qn_event *event);
/* The last at this machine to press anything in the game. The menus take them to be theirs. */
int32_t qn_app_last_player(const qn_app *app);
/* Gives the stage what each player's prompts should show. */
void qn_app_show_bindings(qn_app *app);
/* The bindings of the player whose key or button it is. */
static inline const qn_bindings *qn_app_bindings(const qn_app *app, const qn_event *event) {
    return &app->profile.bindings[qn_devices_layout(&app->devices, app->profile.bindings, event)];
}

/* The game's own use of a key comes before the app's, except with Ctrl. */
bool qn_app_may_take(const qn_app *app, const qn_event *event);
/* Whether the mouse turns the game's view now, and so has no pointer. */
bool qn_app_captures_mouse(const qn_app *app);
/* Whether a gamepad works the pointer now, instead of the game's actions. */
bool qn_app_pad_points(const qn_app *app);
/* Tells the on-screen controls what is showing. */
void qn_app_prepare_touch(qn_app *app);
void qn_app_read_events(qn_app *app);

bool qn_app_is_frozen(const qn_app *app);
/* Whether no time passes, so that there is nothing to draw until an event comes. */
bool qn_app_is_still(const qn_app *app);
/* What everyone at this machine does in the next tick, each in their own place. */
qn_inputs qn_app_take_inputs(qn_app *app);
/* Keeps the progress and the saved games after a tick, and opens a menu that the rules ask for if
 * the tick `is_ours`. */
void qn_app_follow_tick(qn_app *app, bool is_ours);
/* After the state was replaced by another tick's: forgets waiting presses, and updates the art. */
void qn_app_follow_jump(qn_app *app);
/* Runs or rewinds the ticks that are due. Fails if a replay diverges. */
bool qn_app_advance(qn_app *app, qn_error *err);

/* Describes the frame on the display's canvas. */
void qn_app_draw(qn_app *app);
/* Adds the frame to --trace. */
void qn_app_trace(const qn_app *app);

#endif
