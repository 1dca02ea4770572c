/* The passing of time: forward, backward, a step at a time, or not at all. */
#include "app/app.h"
#include "sim/driving.h"
#include "sim/editing.h"
#include "stage/shot.h"

enum { REWIND_SPEED = 2 };

static bool follows_record(const qn_app *app) {
    return app->play->replay ||
           (app->stage.session && qn_session_replay_left(app->stage.session) > 0);
}

bool qn_app_is_live(const qn_app *app) {
    return !follows_record(app) && !app->play->demo && !app->play->mashes;
}

static bool is_unattended(const qn_app *app) {
    return app->display->unfocused && qn_app_is_live(app);
}

static bool is_paused(const qn_app *app) {
    return qn_app_in_menu(app) || is_unattended(app);
}

bool qn_app_is_frozen(const qn_app *app) {
    return qn_editor_is_showing(app->editor) ? qn_editor_is_frozen(app->editor) : app->frozen;
}

bool qn_app_is_still(const qn_app *app) {
    return !qn_app_is_online(app) && (is_paused(app) || (qn_app_is_frozen(app) && !app->rewinding));
}

/* The player's own settings hold across levels and rewinds. They are part of the state, so they
 * go through the session, which records them. */
static void apply_player_settings(qn_app *app) {
    const qn_tables *tables = &app->stage.game->tables;
    qn_settings *own = &app->own_settings;
    *own = *qn_sim_settings(app->stage.sim);
    bool differs = false;
    for (int32_t i = 0; i < tables->setting_count; i++) {
        if (qn_is_player_setting(&tables->settings[i])) {
            differs |= own->numbers[i] != app->profile.settings[i];
            own->numbers[i] = app->profile.settings[i];
        }
    }
    if (differs && !follows_record(app) && !app->is_guest) {
        qn_session_configure(app->stage.session, own);
    }
}

qn_inputs qn_app_take_inputs(qn_app *app) {
    if (!qn_app_is_live(app)) {
        return qn_play_own_inputs(app->play, &app->stage);
    }
    const double *preferences = app->profile.preferences;
    const qn_live_view view = {.sensitivity = (float)preferences[QN_PREFER_SENSITIVITY],
                               .invert_y = preferences[QN_PREFER_INVERT_Y] != 0,
                               .pointer = app->mouse.point,
                               .aim = app->display->used_touch ? qn_v2(0, 0) : app->mouse.aim};
    qn_inputs inputs = qn_devices_take(&app->devices, app->profile.bindings, view);
    qn_input *first = &inputs.of[__builtin_ctz(qn_stage_local_players(&app->stage))];
    first->held |= qn_editor_held_actions(app->editor);
    first->held |= app->confirms ? QN_BIT(QN_ACTION_CONFIRM) : 0;
    app->confirms = false;
    return inputs;
}

static void watch_records(qn_app *app, bool after_tick) {
    if (qn_app_is_own(app)) {
        qn_records_watch(&app->profile.records, app->stage.sim, after_tick);
    }
}

/* A choice on a page would take a replay out of its course. */
static bool give_choice(qn_app *app, qn_error *err) {
    return qn_app_is_live(app) ? qn_answers_give(&app->menu.answers, app->stage.session,
                                                 qn_app_last_player(app), err)
                               : qn_play_choose(app->play, &app->stage, err);
}

static bool tick_stage(qn_app *app, qn_error *err) {
    const qn_inputs inputs = qn_app_take_inputs(app);
    return qn_overseer ? qn_overseer->tick(&inputs, err)
                       : qn_stage_tick_all(&app->stage, &inputs, err);
}

static bool run_tick(qn_app *app, qn_error *err) {
    watch_records(app, false);
    app->mid_tick = true;
    const bool ticked = give_choice(app, err) && tick_stage(app, err);
    app->mid_tick = false;
    return ticked;
}

static void follow_menu_request(qn_app *app) {
    const qn_menu_item item = qn_sim_menu_request(app->stage.sim);
    if (item != QN_MENU_NONE) {
        qn_app_prepare_menu(app);
        qn_menu_ask(&app->menu, item);
        qn_app_follow_menu(app);
        qn_app_redraw(app);
    }
}

void qn_app_follow_tick(qn_app *app, bool is_ours) {
    watch_records(app, true);
    if (qn_app_is_own(app)) {
        qn_app_save_after_tick(app);
    }
    if (is_ours && qn_app_is_live(app)) {
        follow_menu_request(app);
    }
}

static bool run_ticks(qn_app *app, int32_t count, qn_error *err) {
    for (int32_t i = 0;
         i < count && !qn_app_in_menu(app) && !qn_play_is_over(app->play, &app->stage); i++) {
        if (!run_tick(app, err)) {
            return false;
        }
        qn_speaker_play_tick(&app->speaker, &app->stage);
        const char *notice = qn_sim_last_notice(app->stage.sim);
        if (notice) {
            qn_toast_note(&app->toasts, notice);
        }
        qn_app_follow_tick(app, true);
    }
    return true;
}

void qn_app_follow_jump(qn_app *app) {
    qn_devices_skip(&app->devices);
    if (app->stage.game->animate) {
        app->stage.game->animate(app->stage.art, app->stage.sim);
    }
}

static void rewind_ticks(qn_app *app, int32_t count) {
    const qn_stage *stage = &app->stage;
    qn_devices_skip(&app->devices);
    int32_t ticks = count * REWIND_SPEED;
    /* Nothing happens on the game-over screen, so the time spent reading it goes at once. */
    if (ticks > 0 && qn_sim_scene(stage->sim) == QN_SCENE_GAME_OVER) {
        ticks += (int32_t)qn_sim_scene_ticks(stage->sim);
    }
    /* In a game that is played by editing, the edits are what is run backwards. */
    const int32_t went = stage->game->editor.in_panel
                             ? qn_session_rewind(stage->session, ticks)
                             : qn_session_rewind_play(stage->session, ticks);
    if (went > 0) {
        qn_app_follow_jump(app);
    }
}

static qn_hearing hearing(const qn_app *app) {
    if (is_unattended(app)) {
        return QN_HEAR_NOTHING;
    }
    return qn_app_is_still(app) || app->rewinding ? QN_HEAR_MUSIC : QN_HEAR_ALL;
}

static void advance_online(qn_app *app) {
    app->frozen = app->rewinding = false;
    apply_player_settings(app);
    qn_app_seat_players(app);
    watch_records(app, false);
    qn_app_online(app)->advance(app->lobby);
}

bool qn_app_advance(qn_app *app, qn_error *err) {
    if (app->lobby) {
        qn_app_online(app)->grant_wish(app->lobby);
    }
    if (qn_app_is_online(app)) {
        advance_online(app);
    }
    if (qn_app_is_online(app) || app->wants_restart) {
        return true;
    }
    const bool was_rewinding = app->rewinding;
    app->rewinding = !is_paused(app) && qn_app_has_tool(app, QN_TOOL_REWIND) &&
                     qn_devices_hold(&app->devices, app->profile.bindings, QN_ACTION_REWIND);
    qn_speaker_update(&app->speaker, &app->profile, hearing(app));
    if (app->rewinding) {
        rewind_ticks(app, qn_tick_clock_advance(&app->clock, qn_clock_seconds()));
        return true;
    }
    if (was_rewinding && qn_app_is_live(app)) {
        qn_records_give_back(&app->profile.records, app->stage.session);
    }
    apply_player_settings(app);
    qn_app_seat_players(app);
    app->frozen &= !qn_editor_is_open(app->editor); /* Play goes on when it closes. */
    const int32_t steps = app->steps + qn_editor_take_steps(app->editor);
    app->steps = 0;
    if (is_paused(app)) {
        qn_devices_skip(&app->devices);
    }
    if (qn_app_is_still(app)) {
        app->clock.running = false;
        return run_ticks(app, steps, err);
    }
    return run_ticks(app, qn_tick_clock_advance(&app->clock, qn_clock_seconds()), err);
}
