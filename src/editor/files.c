/* Opening, saving, recovering and reloading, and never losing work on the way. */
#include "editor/parts.h"
#include "stage/map_art.h"

#include <quoin/import.h>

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

/* The level's file with `extension` in place of its own. */
static qn_path suggest_name(const qn_editor *editor, const char *extension) {
    const char *path = qn_editor_path(editor);
    const char *dot = strrchr(qn_path_name(path), '.');
    if (!path[0]) {
        return qn_path_format("%s-level%s", editor->game->tables.game, extension);
    }
    int stem = (int)(dot ? (size_t)(dot - path) : strlen(path));
    qn_path name = qn_path_format("%.*s%s", stem, path, extension);
    bool taken = qn_level_is_import(name.text) && qn_file_stat(name.text).exists;
    return taken ? qn_path_format("%.*s-level%s", stem, path, extension) : name;
}

void qn_editor_choose_file(qn_editor *editor, qn_question question) {
    qn_path extensions = qn_path_format(question == QN_ASK_EXPORT ? ".tmx" : ".json");
    qn_path start = suggest_name(editor, extensions.text);
    qn_file_request request = {.title = question == QN_ASK_EXPORT ? "Export for Tiled"
                                                                  : "Save the level",
                               .start = start.text,
                               .extension = extensions.text,
                               .saving = question != QN_ASK_OPEN};
    if (question == QN_ASK_OPEN) {
        request.title = "Open a level, a map or art";
        extensions = qn_path_format(".json " QN_ART_EXTENSIONS);
        start = qn_path_folder(start.text);
        for (int32_t i = 0; qn_import_extension(i); i++) {
            extensions = qn_path_format("%s %s", extensions.text, qn_import_extension(i));
        }
    }
    qn_ui_ask_for_file(editor->host.ui, &request);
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
    bool foreign = qn_level_is_import(path);
    if (foreign) {
        qn_fail(&err, path, 0, "that is another program's file: save under another name");
    }
    if (foreign || !qn_session_save_level(editor->session, path, &err)) {
        qn_editor_complain(editor, &err);
        editor->sequel = QN_THEN_NOTHING;
    } else {
        adopt(editor, path);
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

/* On failure the user has been told why. */
static bool load(const qn_editor *editor, const char *path, qn_level *level) {
    qn_error err;
    bool ok = qn_level_open(level, &editor->game->tables, path, &err);
    if (ok) {
        qn_map_art_forget(editor->host.stage->map_art);
    } else {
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
    if (!qn_editor_preview(editor, path) && replace_level(editor, path)) {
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

void qn_editor_note_readings(qn_editor *editor) {
    for (int32_t i = 0; i <= editor->game->designed_level_count; i++) {
        qn_path path =
            i < editor->game->designed_level_count
                ? qn_assets_path(editor->host.stage->assets, editor->game->designed_levels[i])
                : qn_path_format("%s", qn_editor_path(editor));
        *QN_PUSH(editor->readings) = (qn_first_reading){path, qn_file_stat(path.text)};
    }
}

/* Play that comes to a level gets it as it was first read, whatever has been saved since. */
static void watch_from_first_reading(qn_editor *editor, const qn_path *source) {
    for (int32_t i = 0; i < editor->readings.count; i++) {
        if (strcmp(editor->readings.items[i].path.text, source->text) == 0) {
            editor->watched = *source;
            editor->watched_info = editor->readings.items[i].info;
        }
    }
}

bool qn_editor_watch_file(qn_editor *editor) {
    qn_path source = source_file(editor);
    if (strcmp(source.text, editor->watched.text) != 0 && !qn_editor_level(editor)->pinned) {
        watch_from_first_reading(editor, &source);
    }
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
