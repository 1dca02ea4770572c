/* Runs a game in its window until it ends, and keeps the player's work however it ends. */
#include "app/app.h"

#include "platform/host.h"
#include "platform/stop_signals.h"

#include <stdlib.h>

static qn_app *running;

static void keep_work(qn_app *app) {
    qn_app_save(app);
    qn_app_autosave(app);
    qn_app_collect_saves(app, true);
    qn_play_rescue_replay(app->play, &app->stage);
}

/* Xlib calls `exit` when the display goes away, and a game may too. Half a tick cannot be kept. */
static void keep_work_at_exit(void) {
    if (running && !running->mid_tick) {
        keep_work(running);
    }
}

static bool write_for_link(const char *path, qn_error *err) {
    const qn_stage *stage = &running->stage;
    return qn_path_has_extension(path, ".replay")
               ? qn_session_save_replay(stage->session, path, err)
               : qn_level_save(qn_sim_level(stage->sim), path, err);
}

static bool is_over(const qn_app *app) {
    return app->display->closed || qn_editor_lets_leave(app->editor) ||
           qn_play_is_over(app->play, &app->stage);
}

static bool run(qn_app *app, qn_error *err) {
    do {
        const bool turned = qn_overseer ? qn_overseer->turn(&running, err) : qn_app_turn(app, err);
        app = running;
        if (!turned) {
            keep_work(app);
            return false;
        }
        app->display->closed |= qn_stop_signal_came();
    } while (!is_over(app));
    qn_app_save(app);
    app->display->closed |= app->closes_window && qn_editor_lets_leave(app->editor);
    const qn_online_tally tally = qn_app_tally(app);
    const bool written =
        qn_play_write_results(app->play, &app->stage, app->display->renderer, &tally, err);
    qn_app_autosave(app);
    if (qn_slots_want_frame(&app->slots)) {
        qn_app_photograph(app);
    }
    return written;
}

bool qn_play_in_window(const qn_play *play, qn_display *display, qn_error *err) {
    static bool watches_exit;
    watches_exit = watches_exit || atexit(keep_work_at_exit) == 0;
    qn_app *app = qn_app_create(play, display, err);
    if (!app) {
        return false;
    }
    running = app;
    qn_host_offer_links(play->invocation.game->tables.game, write_for_link);
    qn_host_offer_opening(qn_app_can_edit(app));
    qn_catch_stop_signals(true);
    const char *trace = play->display.trace;
    const bool ready =
        !trace || (qn_claim_trace(trace, err) && qn_display_open_trace(display, trace, err));
    const bool played = ready && run(app, err);
    qn_host_offer_links(NULL, NULL);
    qn_host_offer_opening(true);
    app = running;
    running = NULL;
    qn_app_destroy(app);
    qn_catch_stop_signals(false);
    return played;
}
