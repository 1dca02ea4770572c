/* Opening, saving and recovering, and never losing work on the way. */
#include "editor/blank.h"
#include "editor/parts.h"
#include "stage/map_art.h"

#include <quoin/import.h>

#include <string.h>

void qn_editor_ask(qn_editor *editor, qn_question question) {
    if (editor->question == QN_ASK_NOTHING) {
        editor->was_frozen = *editor->host.frozen;
    }
    *editor->host.frozen = question != QN_ASK_NOTHING || editor->was_frozen;
    if (question != QN_ASK_OPEN && question != QN_ASK_SAVE && question != QN_ASK_EXPORT) {
        /* Left open, it would be taken up by a game's panel, for an errand of its own. */
        qn_ui_close_file_chooser(editor->host.ui);
    }
    editor->question = question;
    editor->travel_keys = 0;
    qn_editor_end_drag(editor);
}

/* A name like that of the level's file, but free: a gamepad cannot type another. */
static qn_path suggest_name(const qn_editor *editor, const char *extension) {
    const char *path = qn_editor_path(editor);
    const char *dot = strrchr(qn_path_name(path), '.');
    qn_path stem = qn_path_format("%.*s", (int)(dot ? (size_t)(dot - path) : strlen(path)), path);
    if (!path[0]) {
        stem = qn_path_format("%s-level", editor->game->tables.game);
    }
    return qn_path_unused(stem.text, extension);
}

static void ask_for_file_to_open(qn_editor *editor) {
    qn_path folder = qn_path_folder(qn_editor_path(editor));
    qn_path extensions = qn_path_format(".json " QN_ART_EXTENSIONS);
    for (int32_t i = 0; qn_import_extension(i); i++) {
        extensions = qn_path_format("%s %s", extensions.text, qn_import_extension(i));
    }
    qn_ui_ask_for_file(editor->host.ui, &(qn_file_request){"Open a level, a map or art",
                                                           folder.text, extensions.text});
}

static void ask_for_file_to_write(qn_editor *editor, const char *title, const char *extension) {
    qn_path name = suggest_name(editor, extension);
    qn_ui_ask_for_file(editor->host.ui,
                       &(qn_file_request){title, name.text, extension, .saving = true});
}

void qn_editor_choose_file(qn_editor *editor, qn_question question) {
    if (question == QN_ASK_OPEN) {
        ask_for_file_to_open(editor);
    } else if (question == QN_ASK_EXPORT) {
        ask_for_file_to_write(editor, "Export for Tiled", ".tmx");
    } else {
        ask_for_file_to_write(editor, "Save the level", ".json");
    }
    qn_editor_ask(editor, question);
}

static void replace_level(qn_editor *editor, const qn_level *level, const char *path) {
    qn_map_art_forget(editor->host.stage->map_art);
    qn_session_open(editor->session, level);
    qn_editor_open(editor);
    qn_editor_adopt(editor, path);
}

void qn_editor_start_level(qn_editor *editor, const qn_level *level, bool saved) {
    qn_path path = qn_path_format("%s", qn_editor_path(editor));
    qn_session_open(editor->session, level);
    qn_session_set_file(editor->session, path.text);
    qn_session_set_saved(editor->session, saved);
    qn_editor_level_replaced(editor);
}

static void open_brought(qn_editor *editor) {
    replace_level(editor, &editor->brought.level, editor->brought.path.text);
    qn_brought_close(&editor->brought);
    qn_editor_tell_omissions(editor);
}

/* A name that was given for a new level stays, but no file is left to be saved over. */
static void open_blank(qn_editor *editor) {
    const char *path = qn_editor_path(editor);
    qn_path name = qn_path_format("%s", qn_file_stat(path).exists ? "" : path);
    qn_level blank;
    qn_error err;
    if (qn_level_blank(&blank, qn_editor_level(editor), &err)) {
        replace_level(editor, &blank, name.text);
    } else {
        qn_editor_complain(editor, &err);
    }
    qn_level_free(&blank);
}

void qn_editor_do_sequel(qn_editor *editor) {
    qn_sequel sequel = editor->sequel;
    editor->sequel = QN_THEN_NOTHING;
    qn_editor_ask(editor, QN_ASK_NOTHING);
    if (sequel == QN_THEN_LEAVE) {
        editor->leaving = editor->discards = true;
    } else if (sequel == QN_THEN_OPEN) {
        open_brought(editor);
    } else if (sequel == QN_THEN_BLANK) {
        open_blank(editor);
    } else if (sequel == QN_THEN_CHOOSE) {
        qn_editor_choose_file(editor, QN_ASK_OPEN);
    }
}

void qn_editor_after_saving(qn_editor *editor, qn_sequel sequel) {
    editor->sequel = sequel;
    if (qn_session_unsaved(editor->session)) {
        qn_editor_ask(editor, QN_ASK_UNSAVED);
    } else {
        qn_editor_do_sequel(editor);
    }
}

void qn_editor_save_to(qn_editor *editor, const char *path) {
    qn_error err;
    bool foreign = qn_level_is_import(path);
    if (foreign) {
        qn_fail(&err, path, 0, "that is another program's file: save under another name");
    }
    if (foreign || !qn_session_save_level(editor->session, path, &err)) {
        qn_fail(&err, NULL, 0, "Not saved. %s", err.message);
        qn_editor_complain(editor, &err);
        editor->sequel = QN_THEN_NOTHING;
    } else {
        /* What was read from this very file before the save is now out of date. */
        if (editor->sequel == QN_THEN_OPEN && qn_file_is_same(path, editor->brought.path.text)) {
            editor->sequel = QN_THEN_NOTHING;
        }
        qn_editor_adopt(editor, path);
        qn_editor_tell(editor, "Saved %s", qn_path_name(qn_editor_path(editor)));
    }
    qn_editor_do_sequel(editor);
}

void qn_editor_export_to(qn_editor *editor, const char *path) {
    qn_error err;
    qn_path assets = qn_assets_path(editor->host.stage->assets, ".");
    if (qn_level_write(qn_editor_level(editor), assets.text, path, &err)) {
        qn_editor_tell(editor, "Exported %s", qn_path_name(path));
    } else {
        qn_editor_complain(editor, &err);
    }
}

/* An imported file is never written over: its level is given a file of its own. */
void qn_editor_save(qn_editor *editor) {
    if (qn_editor_path(editor)[0] && !qn_level_is_import(qn_editor_path(editor))) {
        qn_editor_save_to(editor, qn_editor_path(editor));
    } else {
        qn_editor_choose_file(editor, QN_ASK_SAVE);
    }
}

void qn_editor_show(qn_editor *editor, qn_brought_file *file) {
    qn_viewer_open(&editor->viewer, file);
    qn_editor_ask(editor, QN_ASK_PREVIEW);
}

void qn_editor_open_file(qn_editor *editor, const char *path, bool ask_first) {
    qn_brought_file file;
    qn_error err;
    if (!qn_brought_open(&file, &editor->game->tables, path, &err)) {
        qn_editor_complain(editor, &err);
        return;
    }
    if (!file.is_level) {
        qn_editor_show(editor, &file);
        return;
    }
    qn_brought_close(&editor->brought);
    editor->brought = file;
    if (ask_first) {
        qn_editor_after_saving(editor, QN_THEN_OPEN);
    } else {
        open_brought(editor);
    }
}

void qn_editor_recover(qn_editor *editor) {
    const char *copy = editor->recoverable.text;
    qn_editor_ask(editor, QN_ASK_NOTHING);
    qn_level level = {0};
    qn_error err;
    if (!qn_level_open(&level, &editor->game->tables, copy, &err)) {
        qn_editor_complain(editor, &err);
        return;
    }
    qn_path origin = editor->recoverable_origin;
    if (qn_file_stat(origin.text).modified_ns > qn_file_stat(copy).modified_ns) {
        qn_editor_tell(editor, "%s has changed since, so save this under another name",
                       qn_path_name(origin.text));
        origin.text[0] = '\0';
    }
    replace_level(editor, &level, origin.text);
    qn_level_free(&level);
    qn_session_set_saved(editor->session, false);
    /* The old copy goes only once this run has its own. */
    qn_autosave_update(&editor->autosave, editor->session, qn_editor_path(editor), NULL);
    if (qn_task_wait(&editor->autosave.task) && !editor->autosave.failed) {
        qn_autosave_remove(copy);
    }
}
