/* The editor's life, and the way in for events. */
#include "editor/parts.h"

#include <stdarg.h>
#include <stdio.h>

void qn_editor_tell_omissions(const qn_editor *editor) {
    const qn_omissions *left_out = &qn_editor_level(editor)->left_out;
    if (left_out->text[0]) {
        qn_editor_tell(editor, "Left out: %s", left_out->text);
    }
}

static qn_tool first_tool(const qn_editor *editor) {
    if (!qn_editor_paints_cells(editor)) {
        return QN_TOOL_POINTER;
    }
    return editor->game->editor.tool_count > 0 ? QN_TOOL_SELECT : QN_TOOL_PAINT;
}

qn_editor *qn_editor_create(const qn_editor_desc *desc) {
    qn_editor *editor = QN_NEW(qn_editor);
    editor->host = *desc;
    editor->game = desc->stage->game;
    editor->session = desc->stage->session;
    editor->sim = desc->stage->sim;
    qn_session_set_file(editor->session, desc->path ? desc->path : "");
    editor->eye.cell_pixels = editor->game->tables.cell_pixels;
    editor->scale = 1;
    editor->brush_height = 1;
    editor->tab = QN_TAB_LEVEL;
    qn_editor_hold_tile(editor, qn_tile_make(qn_min(editor->game->tables.cell_count - 1, 1), 0));
    editor->tool = first_tool(editor);
    qn_editor_tell_omissions(editor);
    qn_editor_note_readings(editor);
    qn_editor_watch_file(editor);
    qn_autosave_init(&editor->autosave, desc->autosave_folder, editor->game->tables.game);
    if (desc->autosave_folder) {
        editor->recoverable = qn_autosave_find(desc->autosave_folder, editor->game->tables.game);
    }
    if (editor->recoverable.text[0]) {
        editor->recoverable_origin = qn_autosave_origin(editor->recoverable.text);
        qn_editor_ask(editor, QN_ASK_RECOVER);
    }
    return editor;
}

void qn_editor_destroy(qn_editor *editor) {
    if (!editor) {
        return;
    }
    qn_task_wait(&editor->autosave.task);
    qn_autosave_update(&editor->autosave, editor->session, qn_editor_path(editor), NULL);
    qn_autosave_close(&editor->autosave, !editor->discards);
    qn_ghost_stop(&editor->ghost);
    qn_brought_close(&editor->brought);
    qn_viewer_close(&editor->viewer);
    qn_prover_free(&editor->prover);
    qn_slice_free(&editor->level_slice);
    qn_slice_free(&editor->play_slice);
    qn_stand_in_free(&editor->stand_in);
    qn_stand_in_free(&editor->ghost_stand_in);
    for (int32_t i = 0; i < QN_COUNT(editor->flat_views); i++) {
        qn_texture_destroy(editor->flat_views[i]);
    }
    qn_level_free(&editor->drag.level);
    qn_grid_free(&editor->drag.shown);
    qn_free(editor->drag.selection.items);
    qn_free(editor->selection.items);
    qn_level_free(&editor->clipboard);
    qn_free(editor->clipboard_cells.items);
    qn_free(editor->readings.items);
    qn_free(editor);
}

void qn_editor_level_replaced(qn_editor *editor) {
    const qn_grid *grid = &qn_editor_level(editor)->grid;
    editor->hidden_layers = grid->size.z - qn_layers_under_roof(grid);
    editor->eye_placed = false;
    editor->selection.count = 0;
    editor->chosen = 0;
}

void qn_editor_open(qn_editor *editor) {
    bool runs = editor->game->editor.keeps_playing;
    editor->open = true;
    editor->follows_game = runs && qn_editor_paints_cells(editor);
    if (editor->question == QN_ASK_NOTHING) {
        *editor->host.frozen = !runs;
    }
    editor->was_frozen = !runs;
    qn_editor_level_replaced(editor);
}

void qn_editor_close(qn_editor *editor) {
    qn_editor_end_drag(editor);
    qn_ghost_stop(&editor->ghost);
    editor->open = editor->pasting = false;
    editor->area = (qn_rect){0}; /* The window may be of another size next time. */
    editor->travel_keys = 0;
    *editor->host.frozen = false;
}

bool qn_editor_is_open(const qn_editor *editor) {
    return editor->open;
}

bool qn_editor_is_asking(const qn_editor *editor) {
    return editor->question != QN_ASK_NOTHING;
}

bool qn_editor_is_showing(const qn_editor *editor) {
    return editor->open || qn_editor_is_asking(editor);
}

bool qn_editor_is_moving(const qn_editor *editor) {
    return editor->ghost.sim || editor->travel_keys != 0 ||
           (editor->question == QN_ASK_PREVIEW && qn_viewer_is_moving(&editor->viewer));
}

void qn_editor_tell(const qn_editor *editor, const char *format, ...) {
    qn_error text;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text.message, sizeof text.message, format, arguments);
    va_end(arguments);
    editor->host.notify(editor->host.context, text.message, false);
}

void qn_editor_complain(const qn_editor *editor, const qn_error *err) {
    editor->host.notify(editor->host.context, err->message, true);
}

void qn_editor_commit(qn_editor *editor) {
    qn_session_apply(editor->session);
    qn_session_end_step(editor->session);
}

qn_placement *qn_editor_chosen(const qn_editor *editor, const qn_level *level) {
    int32_t index = qn_level_find(level, editor->chosen);
    return index >= 0 ? &level->placements.items[index] : NULL;
}

bool qn_editor_read(qn_editor *editor, const qn_event *event) {
    if (event->kind == QN_EVENT_DROP) {
        qn_editor_open_file(editor, event->text, true);
        return true;
    }
    if (event->kind == QN_EVENT_FOCUS_LOST) {
        qn_editor_end_drag(editor);
        editor->travel_keys = 0;
    }
    if (!qn_editor_is_showing(editor)) {
        bool opens = event->pressed && event->control == QN_CONTROL_TAB && !event->alt &&
                     !qn_ui_has_keyboard(editor->host.ui);
        if (opens) {
            qn_editor_open(editor);
        }
        return opens;
    }
    return qn_editor_read_mouse(editor, event) || qn_editor_read_key(editor, event);
}

bool qn_editor_do_chores(qn_editor *editor) {
    qn_error err;
    if (!qn_autosave_update(&editor->autosave, editor->session, qn_editor_path(editor), &err)) {
        qn_editor_complain(editor, &err);
    }
    bool reloaded = editor->drag.kind == QN_DRAG_NONE && qn_editor_watch_file(editor);
    return qn_editor_update_proof(editor) || reloaded;
}

bool qn_editor_update_proof(qn_editor *editor) {
    if (!editor->open || !editor->game->solver.moves) {
        return false;
    }
    if (qn_sim_level_hash(editor->sim) != editor->prover.level_hash) {
        qn_ghost_stop(&editor->ghost);
    }
    return qn_prover_update(&editor->prover, editor->sim);
}

void qn_editor_ask_to_leave(qn_editor *editor) {
    qn_editor_after_saving(editor, QN_THEN_LEAVE);
}

bool qn_editor_lets_leave(const qn_editor *editor) {
    return editor->leaving;
}

const char *qn_editor_screen_name(const qn_editor *editor) {
    static const char *const QUESTIONS[] = {
        [QN_ASK_HELP] = "help",        [QN_ASK_PREVIEW] = "preview",
        [QN_ASK_UNSAVED] = "unsaved",  [QN_ASK_RECOVER] = "recover",
        [QN_ASK_OPEN] = "choose_file", [QN_ASK_EXPORT] = "choose_file",
        [QN_ASK_SAVE] = "choose_file"};
    if (editor->question != QN_ASK_NOTHING) {
        return QUESTIONS[editor->question];
    }
    return editor->open ? "open" : "closed";
}

const char *qn_editor_verdict_name(const qn_editor *editor) {
    return editor->prover.answered ? qn_verdict_name(editor->prover.solution.verdict) : "searching";
}

void qn_editor_draw_panels(qn_editor *editor, qn_canvas *canvas) {
    if (editor->open) {
        qn_rect screen = qn_ui_screen(editor->host.ui);
        editor->scale = qn_canvas_scale(canvas);
        editor->area =
            (qn_rect){QN_PALETTE_WIDTH * editor->scale, QN_TOOLBAR_HEIGHT * editor->scale,
                      (screen.w - QN_PALETTE_WIDTH - QN_INSPECTOR_WIDTH) * editor->scale,
                      (screen.h - QN_TOOLBAR_HEIGHT - QN_STATUS_HEIGHT) * editor->scale};
        qn_editor_draw_status(editor, canvas);
        if (qn_editor_is_3d(editor)) {
            qn_editor_draw_view_bar(editor);
        }
        qn_editor_draw_palette(editor);
        qn_editor_draw_inspector(editor);
        qn_editor_draw_toolbar(editor);
    }
    editor->drew_dialog = editor->question != QN_ASK_NOTHING;
    qn_editor_draw_dialog(editor, canvas);
}

/* Only a field, or a list or picker that has opened over the world, counts. The widgets learn a
 * frame late that the cursor has left a docked panel or that a dialog has gone. */
void qn_editor_end_frame(qn_editor *editor) {
    const qn_ui *ui = editor->host.ui;
    editor->keys_on_widget = qn_ui_has_keyboard(ui) && !editor->drew_dialog;
    editor->pointer_on_widget = qn_ui_has_pointer(ui) && !editor->drew_dialog &&
                                qn_rect_contains(editor->area, editor->pointer);
}
