/* Opening, saving, recovering and reloading, and never losing work on the way. */
#include "editor/parts.h"

#include <string.h>

void qn_editor_ask(qn_editor *editor, qn_question question) {
    if (editor->question == QN_ASK_NOTHING) {
        editor->was_frozen = *editor->host.frozen;
    }
    *editor->host.frozen = question != QN_ASK_NOTHING || editor->was_frozen;
    editor->question = question;
    editor->travel_keys = 0;
    qn_editor_end_drag(editor);
}

void qn_editor_choose_file(qn_editor *editor, qn_question question) {
    bool saving = question == QN_ASK_SAVE;
    qn_path suggestion = qn_path_format("%s-level.json", editor->game->tables.game);
    const char *start = qn_editor_path(editor)[0] ? qn_editor_path(editor) : suggestion.text;
    qn_path folder = qn_path_folder(start);
    qn_ui_ask_for_file(editor->host.ui,
                       &(qn_file_request){.title = saving ? "Save the level" : "Open a level",
                                          .start = saving ? start : folder.text,
                                          .extension = ".json",
                                          .saving = saving});
    qn_editor_ask(editor, question);
}

void qn_editor_do_sequel(qn_editor *editor) {
    qn_sequel sequel = editor->sequel;
    editor->sequel = QN_THEN_NOTHING;
    qn_editor_ask(editor, QN_ASK_NOTHING);
    if (sequel == QN_THEN_LEAVE) {
        editor->leaving = editor->discards = true;
    } else if (sequel == QN_THEN_OPEN && editor->offered.text[0]) {
        qn_editor_open_file(editor, editor->offered.text);
    } else if (sequel == QN_THEN_OPEN) {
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

/* Makes `path` the level's file, as it now is on disk. */
static void adopt(qn_editor *editor, const char *path) {
    editor->watched = qn_path_format("%s", path);
    editor->watched_info = qn_file_stat(path);
    qn_editor_set_path(editor, path);
}

void qn_editor_save_to(qn_editor *editor, const char *path) {
    qn_error err;
    if (!qn_session_save_level(editor->session, path, &err)) {
        qn_editor_complain(editor, &err);
        editor->sequel = QN_THEN_NOTHING;
    } else {
        adopt(editor, path);
        qn_editor_tell(editor, "Saved %s", qn_path_name(qn_editor_path(editor)));
    }
    qn_editor_do_sequel(editor);
}

void qn_editor_save(qn_editor *editor) {
    if (qn_editor_path(editor)[0]) {
        qn_editor_save_to(editor, qn_editor_path(editor));
    } else {
        qn_editor_choose_file(editor, QN_ASK_SAVE);
    }
}

/* On failure the user has been told why. */
static bool load(const qn_editor *editor, const char *path, qn_level *level) {
    qn_error err;
    bool ok = qn_level_load(level, &editor->game->tables, path, &err);
    if (!ok) {
        qn_editor_complain(editor, &err);
    }
    return ok;
}

static bool replace_level(qn_editor *editor, const char *path) {
    qn_level level = {0};
    if (!load(editor, path, &level)) {
        return false;
    }
    qn_session_open(editor->session, &level);
    qn_level_free(&level);
    qn_editor_open(editor);
    return true;
}

void qn_editor_open_file(qn_editor *editor, const char *path) {
    if (replace_level(editor, path)) {
        adopt(editor, path);
    }
}

void qn_editor_recover(qn_editor *editor) {
    const char *copy = editor->offered.text;
    qn_editor_ask(editor, QN_ASK_NOTHING);
    if (!replace_level(editor, copy)) {
        return;
    }
    qn_session_set_saved(editor->session, false);
    adopt(editor, qn_autosave_origin(copy).text);
    /* The old copy goes only once this run has its own. */
    qn_autosave_update(&editor->autosave, editor->session, qn_editor_path(editor), NULL);
    if (qn_task_wait(&editor->autosave.task) && !editor->autosave.failed) {
        qn_autosave_remove(copy);
    }
}

/* The level's own file or, for one of the game's designed levels, that. */
static qn_path source_file(const qn_editor *editor) {
    int32_t number = qn_editor_level(editor)->number;
    if (qn_editor_path(editor)[0] || number > editor->game->designed_level_count) {
        return qn_path_format("%s", qn_editor_path(editor));
    }
    return qn_assets_path(editor->host.stage->assets, editor->game->designed_levels[number - 1]);
}

/* Brings the file's changes into the running game, as an edit would. */
static void reload(qn_editor *editor, const char *path) {
    qn_level level = {0};
    if (qn_session_unsaved(editor->session)) {
        qn_editor_tell(editor,
                       "%s changed on disk. Your unsaved edits are kept; open it to load it",
                       qn_path_name(path));
    } else if (load(editor, path, &level)) {
        qn_level *draft = qn_session_draft(editor->session);
        level.edition = draft->edition;
        level.pinned = draft->pinned;
        qn_settings_copy_group(&level.settings, &draft->settings, QN_GROUP_PLAYER);
        qn_level_copy(draft, &level);
        qn_editor_commit(editor);
        qn_session_set_saved(editor->session, true);
        qn_editor_tell(editor, "Reloaded %s", qn_path_name(path));
    }
    qn_level_free(&level);
}

bool qn_editor_watch_file(qn_editor *editor) {
    qn_path source = source_file(editor);
    qn_file_info info = qn_file_stat(source.text);
    bool changed = strcmp(source.text, editor->watched.text) == 0 && info.exists &&
                   (info.modified_ns != editor->watched_info.modified_ns ||
                    info.size != editor->watched_info.size);
    editor->watched = source;
    editor->watched_info = info;
    if (changed) {
        reload(editor, source.text);
    }
    return changed;
}
