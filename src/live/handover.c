#include "live/handover.h"

#include "core/allocations.h"
#include "editor/parts.h"
#include "live/convert.h"
#include "sim/editing.h"
#include "world/tables.h"

#include <string.h>

enum { CARRIED_UNDO = 32 }; /* Steps. Each is a whole level to convert. */

/* Each build has its own, which lasts as the build does. */
static qn_play *carry_play(const qn_play *old, const qn_game *game) {
    qn_play *play = QN_NEW(qn_play);
    *play = *old;
    play->invocation.game = game;
    play->load = NULL;
    play->art_to_show = NULL;
    play->edit = play->frozen = false;
    play->start.settings = qn_convert_settings(&game->tables, &old->start.settings);
    play->start.level = (qn_level){0};
    if (old->start.level_path &&
        !qn_convert_level(&play->start.level, &game->tables, &old->start.level, NULL)) {
        play->start.level_path = NULL;
    }
    return play;
}

void qn_handover_describe(const qn_handover *handover, qn_session_desc *desc) {
    const qn_replay *record = &handover->old->stage.session->replay;
    desc->sim.seed = record->seed;
    desc->sim.fixed_seed = record->fixed_seed;
    desc->sim.skip_title = record->skip_title;
    desc->sim.level = handover->first_level.tables ? &handover->first_level : NULL;
    desc->sim.settings = &handover->settings;
    desc->sim.progress = handover->progress;
    desc->sim.saved = qn_replay_start(record, NULL).saved;
}

static bool create_app(qn_handover *handover, qn_error *err) {
    const qn_app *old = handover->old;
    const qn_tables *tables = &handover->game->tables;
    const qn_replay *record = &old->stage.session->replay;
    if (!qn_tables_check(tables, err) ||
        (record->level.tables &&
         !qn_convert_level(&handover->first_level, tables, &record->level, err))) {
        return false;
    }
    handover->settings = qn_convert_settings(tables, &record->settings);
    qn_convert_progress(handover->progress, handover->game, old->stage.sim, record->progress);
    handover->app = qn_app_create(carry_play(old->play, handover->game), old->display, err);
    qn_level_free(&handover->first_level);
    return handover->app != NULL;
}

static void copy_record(qn_replay *to, const qn_replay *from) {
    for (int32_t i = 0; i < from->ticks.count; i++) {
        const qn_inputs inputs = qn_replay_inputs_at(from, from->first_tick + i);
        qn_replay_put_tick(to, &inputs, from->ticks.items[i].check);
    }
    for (int32_t i = 0; i < from->events.count; i++) {
        qn_replay_event event = from->events.items[i];
        event.text = qn_copy_text(event.text);
        *QN_PUSH(to->events) = event;
    }
    qn_replay_drop_contents_after(to, -1);
    for (int32_t i = 0; i < from->contents.count; i++) {
        qn_replay_content content = from->contents.items[i];
        content.text = qn_copy_text(content.text);
        *QN_PUSH(to->contents) = content;
    }
}

static qn_frozen_level *carry_level(const qn_session *to, const qn_frozen_level *old) {
    qn_level level = {0};
    if (!old || !qn_convert_level(&level, &to->sim->game->tables, &old->level, NULL)) {
        return NULL;
    }
    qn_frozen_level *frozen = qn_level_freeze(&level);
    qn_level_free(&level);
    return frozen;
}

static void carry_steps(const qn_session *to, qn_undo_stack *stack, const qn_undo_stack *old) {
    for (int32_t i = qn_max(old->count - CARRIED_UNDO, 0); i < old->count; i++) {
        qn_frozen_level *level = carry_level(to, old->items[i].level);
        if (level) {
            *QN_PUSH(*stack) = (qn_undo_step){level, old->items[i].tick};
        }
    }
}

/* Other rules may have led the same inputs elsewhere, and left the edits behind. */
static void restore_unsaved_level(qn_session *to, const qn_session *from) {
    qn_frozen_level *work = qn_session_unsaved(from) ? carry_level(to, from->sim->level) : NULL;
    if (work && work->hash != to->sim->level->hash) {
        qn_session_edit(to, &work->level);
    }
    qn_frozen_hold(&work, NULL);
}

static void carry_state(qn_handover *handover) {
    qn_session *from = handover->old->stage.session;
    qn_session *to = handover->app->stage.session;
    qn_history *history = &handover->history;
    const int32_t events_done = qn_session_settle(from);
    copy_record(&to->replay, &from->replay);
    qn_history_init(history, to);
    qn_snapshot *present = qn_sim_save(from->sim, NULL);
    qn_snapshot *carried = qn_convert_state(from->sim->game, present, to->sim, &handover->cause);
    handover->played_again = !carried;
    if (carried) {
        qn_session_resume(to, carried, from->tick, events_done);
        qn_history_inherit(history, handover->old_history);
    } else {
        qn_history_mend(history, false);
        qn_history_play_to(history, from->tick);
        restore_unsaved_level(to, from);
    }
    qn_snapshot_destroy(present);
    qn_snapshot_destroy(carried);
    history->loop_from = handover->old_history->loop_from;
    history->loop_to = handover->old_history->loop_to;
    history->left = carry_level(to, handover->old_history->left);
    history->marks.items[to->tick] |= QN_MARK_BUILD;
    qn_history_pin(history);
}

static void carry_document(qn_session *to, const qn_session *from) {
    to->homes.count = 0;
    for (int32_t i = 0; i < from->homes.count; i++) {
        *QN_PUSH(to->homes) = from->homes.items[i];
    }
    qn_session_set_saved(to, !qn_session_unsaved(from));
    qn_session_set_file(to, qn_session_file(from));
    carry_steps(to, &to->undo, &from->undo);
    carry_steps(to, &to->redo, &from->redo);
}

static void carry_editor(qn_editor *to, const qn_editor *from) {
    const qn_tables *tables = &to->stage->game->tables;
    if (from->document.question != QN_QUESTION_RECOVER) {
        qn_document_cancel(&to->document);
    }
    qn_editor_level_replaced(to);
    to->open = from->open;
    to->frozen = from->frozen;
    to->hands.pointer = from->hands.pointer;
    to->inspector.tab = from->inspector.tab;
    to->tools.tool = from->tools.tool;
    to->tools.chosen = from->tools.chosen;
    to->tools.living = from->tools.living;
    to->tools.layer = qn_min(from->tools.layer, qn_tables_layer_count(tables) - 1);
    if (qn_tile_kind(from->tools.brush.tile) < tables->cell_count) {
        to->tools.brush.tile = from->tools.brush.tile;
    }
    if (from->view.eye.cell_pixels == tables->cell_pixels) {
        to->view.eye = from->view.eye;
        to->view.eye_placed = from->view.eye_placed;
        to->view.follows_game = from->view.follows_game;
        to->view.area = from->view.area;
        to->view.hidden_layers = from->view.hidden_layers;
    }
}

bool qn_handover_run(qn_handover *handover, qn_error *err) {
    qn_app *old = handover->old;
    qn_history_follow(handover->old_history);
    qn_app_save(old);
    if (!create_app(handover, err)) {
        return false;
    }
    qn_app *app = handover->app;
    carry_state(handover);
    carry_document(app->stage.session, old->stage.session);
    carry_editor(app->editor, old->editor);
    app->devices = old->devices;
    app->seats_decide = false; /* The new build may be for fewer. */
    app->frozen = old->frozen;
    app->autosave = old->autosave;
    app->meter.shown = old->meter.shown;
    return true;
}

/* The new app keeps copies of the unsaved work from now on. */
void qn_handover_retire(qn_app *old, bool sound) {
    qn_document *document = &old->editor->document;
    document->leaving = true;
    if (sound) {
        qn_app_destroy(old);
    } else {
        qn_autosave_close(&document->autosave, false);
        qn_speaker_close(&old->speaker);
    }
}
