/* Loads the level again when its file changes on disk. */
#include "editor/parts.h"
#include "stage/map_art.h"

#include <quoin/import.h>

#include <string.h>

void qn_editor_adopt(qn_editor *editor, const char *path) {
    editor->watched = qn_path_format("%s", path);
    editor->watched_info = qn_file_stat(path);
    qn_session_set_file(editor->session, path);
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
static void take_changes(qn_editor *editor, qn_level *level, const char *path) {
    const qn_level *present = qn_editor_level(editor);
    level->edition = present->edition;
    level->pinned = present->pinned;
    qn_settings_copy_group(&level->settings, &present->settings, QN_GROUP_PLAYER);
    qn_map_art_forget(editor->host.stage->map_art);
    /* A game's own panel may have saved it. A map may be the same level in other art. */
    if (qn_level_hash(level) == qn_sim_level_hash(editor->sim) && !qn_level_is_import(path)) {
        return;
    }
    qn_level_copy(qn_session_draft(editor->session), level);
    qn_editor_commit(editor);
    qn_session_set_saved(editor->session, true);
    qn_editor_tell(editor, "Reloaded %s", qn_path_name(path));
}

static void reload(qn_editor *editor, const char *path) {
    qn_level level = {0};
    qn_error err;
    if (qn_session_unsaved(editor->session)) {
        qn_editor_tell(editor,
                       "%s changed on disk. Your unsaved edits are kept; open it to load it",
                       qn_path_name(path));
    } else if (qn_level_open(&level, &editor->game->tables, path, &err)) {
        take_changes(editor, &level, path);
    } else {
        qn_editor_complain(editor, &err);
    }
    qn_level_free(&level);
}

void qn_editor_note_readings(qn_editor *editor) {
    const qn_game *game = editor->game;
    for (int32_t i = 0; i < game->designed_level_count; i++) {
        qn_path path = qn_assets_path(editor->host.stage->assets, game->designed_levels[i]);
        *QN_PUSH(editor->readings) = (qn_first_reading){path, qn_file_stat(path.text)};
    }
    qn_path own = qn_path_format("%s", qn_editor_path(editor));
    qn_file_info info = editor->host.as_read ? *editor->host.as_read : qn_file_stat(own.text);
    *QN_PUSH(editor->readings) = (qn_first_reading){own, info};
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
