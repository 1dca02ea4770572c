#include "app/app.h"

#include "app/crash_replay.h"
#include "core/misuse.h"
#include "platform/folders.h"
#include "stage/assets.h"
#include "ui/host.h"

#include <quoin/language.h>

static const double CHORE_SECONDS = 0.3;
/* Between looks at a saved game that is being written, or at code that is being built. */
static const double WAITING_SECONDS = 0.02;

const qn_overseer_hooks *qn_overseer;

void qn_app_tell(void *app, const char *text, bool is_error) {
    qn_toasts *toasts = &((qn_app *)app)->toasts;
    if (is_error) {
        qn_toast_error(toasts, text);
    } else {
        qn_toast_note(toasts, text);
    }
}

static void create_editor(qn_app *app) {
    const qn_path autosaves = qn_path_join(qn_config_folder().text, "autosave");
    app->editor = qn_editor_create(&(qn_editor_desc){
        .stage = &app->stage,
        .ui = app->ui,
        .path = app->is_guest ? NULL : app->play->edit_path,
        .as_read = &app->level_as_read,
        .autosave_folder = qn_app_is_live(app) && qn_app_can_edit(app) ? autosaves.text : NULL,
        .notify = qn_app_tell,
        .context = app,
    });
    if (app->is_guest) {
        return;
    }
    if (app->play->edit) {
        qn_editor_open(app->editor);
    }
    if (app->play->edit && app->play->frozen) { /* Also in a game that plays on while edited. */
        qn_editor_freeze(app->editor, 0);
    }
    if (app->play->art_to_show && app->play->art_to_show->path.text[0]) {
        qn_editor_show(app->editor, app->play->art_to_show);
    }
}

void qn_app_take_session(qn_app *app) {
    if (!qn_overseer && !app->play->replay) {
        qn_crash_replay_watch(app->stage.session);
    }
    create_editor(app);
}

void qn_app_release_session(qn_app *app) {
    qn_crash_replay_watch(NULL);
    qn_editor_destroy(app->editor);
    app->editor = NULL;
}

static bool open_stage(qn_app *app, qn_error *err) {
    qn_session_desc desc = qn_play_describe(app->play);
    desc.sim.progress = qn_app_is_live(app) ? app->profile.records.values : NULL;
    if (qn_overseer) {
        qn_overseer->describe(&desc);
    }
    if (!qn_stage_open(&app->stage, app->play->invocation.game, &desc, err)) {
        return false;
    }
    qn_app_take_session(app);
    return qn_play_seat_players(app->play, &app->stage, err) &&
           qn_play_use_language(app->play, &app->stage, app->profile.language, err);
}

static void close_stage(qn_app *app) {
    qn_app_release_session(app);
    qn_speaker_close(&app->speaker);
    qn_stage_close(&app->stage);
}

static bool start(qn_app *app, qn_error *err) {
    const qn_game *game = app->play->invocation.game;
    if (!qn_profile_init(&app->profile, game, err) ||
        !qn_touch_layout_make(&app->touch_pad.layout, game, err)) {
        return false;
    }
    qn_error warning;
    if (!qn_profile_load(&app->profile, &warning)) {
        qn_toast_error(&app->toasts, warning.message);
    }
    qn_crash_replay_tell(game, &app->toasts);
    if (!open_stage(app, err)) {
        return false;
    }
    for (int32_t i = 0; i < game->tables.setting_count; i++) {
        if (qn_start_assigns(&app->play->start, game->tables.settings[i].name)) {
            qn_profile_override(&app->profile, i, app->play->start.settings.numbers[i]);
        }
    }
    /* A game by itself speaks of no others, unless they have turned its sound down. */
    app->menu.shows_master_volume =
        app->play->from_launcher || app->profile.master_volume != qn_master_volume_field.initial;
    for (int32_t layout = 0; layout < QN_LAYOUT_COUNT; layout++) {
        app->profile.bindings[layout].no_rewind = !qn_app_has_tool(app, QN_TOOL_REWIND);
    }
    qn_app_seat_players(app);
    qn_app_redraw(app);
    if (!qn_app_online(app) || qn_overseer || app->play->replay) {
        return true;
    }
    app->lobby = app->menu.lobby = qn_app_online(app)->open(app, err);
    return app->lobby != NULL;
}

/* Whether to speak of a save, which is tried again until it works but reported only once. */
static bool newly_failed(bool saved, bool *failing) {
    const bool is_news = !saved && !*failing;
    *failing = !saved;
    return is_news;
}

void qn_app_save(qn_app *app) {
    qn_error err;
    qn_records *records = &app->profile.records;
    if (qn_app_is_own(app) && app->stage.sim) {
        qn_records_watch(records, app->stage.sim, false);
    }
    if (newly_failed(qn_records_save(records, &err), &app->progress_fails)) {
        qn_toast_error(&app->toasts,
                       qn_path_format(qn_tr("Progress is not saved. %s"), err.message).text);
    }
    app->settings_changed = app->settings_changed && !qn_profile_save_settings(&app->profile, &err);
    if (newly_failed(!app->settings_changed, &app->settings_fail)) {
        qn_toast_error(&app->toasts,
                       qn_path_format(qn_tr("Settings are not saved. %s"), err.message).text);
    }
}

/* What touches the disk, and so is not done in every frame. */
static void do_chores(qn_app *app) {
    const int32_t toasts_before = app->toasts.count;
    app->next_chores = qn_clock_seconds() + CHORE_SECONDS;
    const bool reloaded = qn_assets_refresh(app->stage.assets, app->speaker.mixer) > 0;
    qn_error err;
    if (!qn_assets_check(app->stage.assets, &err)) {
        qn_toast_error(&app->toasts, err.message);
    }
    if (qn_misuse_take(&err) && qn_app_has_tool(app, QN_TOOL_DEVELOPER_KEYS)) {
        qn_toast_error(&app->toasts, err.message);
    }
    qn_app_save(app);
    const bool edited = qn_editor_do_chores(app->editor);
    const bool listed = app->menu.shown != QN_PAGE_NONE && qn_slots_refresh(&app->slots);
    if (qn_toasts_expire(&app->toasts) || listed || app->toasts.count != toasts_before ||
        reloaded || edited) {
        qn_app_redraw(app);
    }
}

static bool restart(qn_app *app, qn_error *err) {
    qn_app_save(app);
    close_stage(app);
    app->wants_restart = app->frozen = app->is_guest = false;
    app->autosave = (qn_autosave_clock){0};
    app->menu.answers.count = 0;
    qn_menu_close(&app->menu);
    return open_stage(app, err);
}

static bool show_frame(qn_app *app, qn_error *err) {
    qn_frame_meter_begin(&app->meter);
    qn_stage_mouse_move(&app->mouse, app->display->pointer);
    if (!qn_app_advance(app, err)) {
        return false;
    }
    qn_frame_meter_lap(&app->meter, QN_STAGE_TICK);
    /* In play, the frame that is shown anyway is the picture of a saved game. */
    if (qn_slots_want_frame(&app->slots) && qn_app_in_menu(app)) {
        qn_app_photograph(app);
    }
    qn_app_draw(app);
    qn_frame_meter_lap(&app->meter, QN_STAGE_DRAW);
    qn_display_render(app->display);
    if (!qn_app_in_menu(app)) {
        qn_slots_give_frame(&app->slots, app->display->renderer);
    }
    qn_video *video = app->play->video;
    if (video && !qn_video_add(video, app->display->renderer, qn_clock_seconds(), err)) {
        return false;
    }
    qn_frame_meter_lap(&app->meter, QN_STAGE_RENDER);
    qn_display_present(app->display);
    qn_frame_meter_lap(&app->meter, QN_STAGE_PRESENT);
    app->frames_wanted -= app->frames_wanted > 0;
    if (app->display->trace) {
        qn_app_trace(app);
    }
    /* Sound can wait until there is something to see. */
    if (!app->speaker.mixer) {
        qn_speaker_open(&app->speaker, &app->stage);
        qn_speaker_update(&app->speaker, &app->profile, QN_HEAR_ALL);
        qn_speaker_play_tick(&app->speaker, &app->stage);
        app->clock.running = false;
    }
    return true;
}

static bool needs_frame(const qn_app *app) {
    return !qn_app_is_still(app) || app->frames_wanted > 0 || qn_editor_is_moving(app->editor) ||
           qn_ui_wants_frame(qn_app_in_menu(app) ? app->menu.ui : app->ui);
}

bool qn_app_turn(qn_app *app, qn_error *err) {
    qn_app_read_events(app);
    if (app->wants_restart && !restart(app, err)) {
        return false;
    }
    if (app->menu.load_from >= 0) { /* Between frames, since it changes all that they show. */
        qn_app_load_game(app, app->menu.load_from);
        app->menu.load_from = -1;
        qn_app_redraw(app);
    }
    if (qn_clock_seconds() >= app->next_chores) {
        do_chores(app);
    }
    qn_app_collect_saves(app, false);
    if (!needs_frame(app)) {
        qn_events_wait(app->display->events,
                       app->slots.task.started || qn_overseer ? WAITING_SECONDS : CHORE_SECONDS);
        return true;
    }
    if (!show_frame(app, err)) {
        return false;
    }
    qn_display_pace(app->display);
    return true;
}

qn_app *qn_app_create(const qn_play *play, qn_display *display, qn_error *err) {
    qn_app *app = QN_NEW(qn_app);
    app->play = play;
    app->display = display;
    app->frozen = play->frozen;
    app->level_as_read = qn_file_stat(play->edit_path ? play->edit_path : "");
    app->ui = qn_ui_create();
    app->editor_theme = *qn_ui_theme_of(app->ui);
    app->ui_input = qn_ui_feed_start(display->window);
    qn_menu_init(&app->menu, &app->profile, display->window);
    qn_slots_init(&app->slots, play->invocation.game);
    app->menu.slots = &app->slots;
    app->menu.seats = &app->devices.seats;
    app->menu.has_launcher = play->from_launcher;
    app->menu.tools = qn_play_tools(play);
    if (!start(app, err)) {
        qn_app_destroy(app);
        return NULL;
    }
    return app;
}

void qn_app_destroy(qn_app *app) {
    qn_window_capture_mouse(app->display->window, false);
    if (app->lobby) {
        qn_app_online(app)->close(app->lobby);
    }
    close_stage(app);
    qn_profile_free(&app->profile);
    qn_app_collect_saves(app, true);
    qn_slots_free(&app->slots);
    qn_menu_free(&app->menu);
    app->display->keeps_f11 = false;
    qn_ui_destroy(app->ui);
    qn_free(app);
}
