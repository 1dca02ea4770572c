/* When a game that is being played is saved and loaded. */
#include "app/app.h"
#include "editor/rooms.h"
#include "sim/driving.h"

enum { AUTOSAVE_TICKS = 60 * QN_TICKS_PER_SECOND };

bool qn_app_can_save(const qn_app *app) {
    return qn_app_is_own(app) && app->stage.game->shell.saving == QN_SAVES_ANYWHERE &&
           qn_sim_scene(app->stage.sim) == QN_SCENE_PLAY && !qn_editor_is_open(app->editor);
}

bool qn_app_can_load(const qn_app *app) {
    return qn_app_is_own(app) && !qn_editor_is_open(app->editor) &&
           qn_slots_latest(&app->slots) >= 0;
}

void qn_app_collect_saves(qn_app *app, bool waits) {
    qn_slots *slots = &app->slots;
    for (int32_t slot; (slot = qn_slots_collect(slots, waits)) >= 0;) {
        if (!slots->written) {
            const char *cause = slots->failure.message;
            qn_toast_error(&app->toasts,
                           qn_path_format(qn_tr("The game is not saved. %s"), cause).text);
        } else if (slot != QN_SLOT_AUTO) {
            qn_toast_note(&app->toasts,
                          qn_path_format(qn_tr("Saved: %s"), qn_slot_name(slot).text).text);
        }
        qn_app_redraw(app);
    }
}

void qn_app_save_game(qn_app *app, int32_t slot) {
    const bool is_first = slot == QN_SLOT_AUTO && !app->autosave.is_of_this_run;
    qn_slots_save(&app->slots, slot, app->stage.sim, is_first);
    app->autosave.is_of_this_run |= is_first;
    app->autosave.ticks = 0;
    app->autosave.level = qn_sim_level(app->stage.sim)->number;
    qn_app_redraw(app);
}

void qn_app_load_game(qn_app *app, int32_t slot) {
    const qn_stage *stage = &app->stage;
    qn_app_collect_saves(app, true);
    qn_slots_refresh(&app->slots);
    if (!app->slots.all[slot].file.exists) {
        const qn_field_text name = qn_slot_name(slot);
        qn_toast_note(&app->toasts, qn_path_format(qn_tr("Nothing to load: %s"), name.text).text);
        return;
    }
    qn_error err;
    qn_records_watch(&app->profile.records, stage->sim, false);
    if (!qn_session_load(stage->session, qn_slot_path(&app->slots, slot).text, &err)) {
        qn_toast_error(&app->toasts, err.message);
        return;
    }
    if (slot == QN_SLOT_AUTO) {
        app->slots.own_autosave = app->slots.all[slot].file;
    }
    qn_menu_close(&app->menu);
    app->menu.answers.count = 0;
    app->clock.running = false;
    app->autosave =
        (qn_autosave_clock){.level = qn_sim_level(stage->sim)->number,
                            .is_of_this_run = slot == QN_SLOT_AUTO || app->autosave.is_of_this_run};
    qn_app_follow_jump(app);
    if (slot == QN_SLOT_QUICK) { /* One key does it, and the picture may hardly change. */
        qn_toast_note(&app->toasts,
                      qn_path_format(qn_tr("Loaded: %s"), qn_slot_name(slot).text).text);
    }
}

/* A level that is being made or tried is not the player's game, and a run that is ending would be
 * over as soon as it was continued. */
void qn_app_autosave(qn_app *app) {
    if (app->autosave.ticks > 0 && qn_app_can_save(app) && !qn_sim_is_ending(app->stage.sim) &&
        !app->play->edit_path && !app->play->edit && qn_rooms_unsaved(app->stage.session) == 0) {
        qn_app_save_game(app, QN_SLOT_AUTO);
    }
}

static void follow_request(qn_app *app, qn_save_request request) {
    if (app->stage.game->shell.saving == QN_SAVES_NEVER) {
        qn_toast_error(&app->toasts, "The rules ask for a saved game, but shell.saving is never");
    } else if (request.slot < 1 || request.slot > QN_LAST_SLOT) {
        const qn_path text = qn_path_format("The rules ask for slot %d, but slots are 1 to %d",
                                            request.slot, QN_LAST_SLOT);
        qn_toast_error(&app->toasts, text.text);
    } else if (request.action == QN_ASK_LOAD) {
        qn_app_load_game(app, request.slot);
        qn_devices_clear(&app->devices); /* Or the key that asked would be pressed anew. */
    } else {
        qn_app_save_game(app, request.slot);
    }
}

void qn_app_save_after_tick(qn_app *app) {
    const qn_sim *sim = app->stage.sim;
    qn_autosave_clock *clock = &app->autosave;
    if (qn_sim_scene(sim) == QN_SCENE_TITLE) {
        *clock = (qn_autosave_clock){0};
    }
    clock->level = clock->level > 0 ? clock->level : qn_sim_level(sim)->number;
    clock->ticks += qn_sim_scene(sim) == QN_SCENE_PLAY;
    const qn_save_request request = qn_sim_save_request(sim);
    const bool is_due = clock->ticks >= AUTOSAVE_TICKS || clock->level != qn_sim_level(sim)->number;
    if (request.action != QN_ASK_NO_SAVE) {
        follow_request(app, request);
    } else if (is_due && qn_sim_fade(sim) == 0) { /* Its picture would be dark. */
        qn_app_autosave(app);
    }
}
