/* Decides whether a file that the user brings is opened as the level or only shown. */
#include "editor/parts.h"

#include <quoin/import.h>

/* Sets `not_a_level` if the file is of a kind that can be a level, but the game refuses it. */
static bool is_for_viewer(const qn_tables *tables, const char *path, qn_error *not_a_level) {
    if (!qn_preview_accepts(path)) {
        return false;
    }
    qn_level level = {0};
    bool is_level = qn_level_is_import(path) && qn_level_open(&level, tables, path, not_a_level);
    qn_level_free(&level);
    return !is_level;
}

bool qn_editor_would_preview(const qn_tables *tables, const char *path) {
    return is_for_viewer(tables, path, NULL);
}

bool qn_editor_preview(qn_editor *editor, const char *path) {
    qn_error not_a_level = {""};
    if (!is_for_viewer(&editor->game->tables, path, &not_a_level)) {
        return false;
    }
    qn_error err;
    if (qn_viewer_open(&editor->viewer, path, &err)) {
        editor->viewer.not_a_level = not_a_level;
        qn_editor_ask(editor, QN_ASK_PREVIEW);
    } else {
        qn_editor_complain(editor, &err);
    }
    return true;
}

void qn_editor_offer_file(qn_editor *editor, const char *path) {
    if (!qn_editor_preview(editor, path)) {
        editor->offered = qn_path_format("%s", path);
        qn_editor_after_saving(editor, QN_THEN_OPEN);
    }
}
