/* Which file each level belongs in. Play, undo and a game's own panel can all put another level in
 * place, and saving must not then write it over the file of the one before. */
#include "editor/parts.h"

static qn_level_home *find_home(const qn_editor *editor, uint32_t edition) {
    for (int32_t i = 0; i < editor->homes.count; i++) {
        if (editor->homes.items[i].edition == edition) {
            return &editor->homes.items[i];
        }
    }
    return NULL;
}

void qn_editor_set_path(qn_editor *editor, const char *path) {
    qn_level_home home = {qn_editor_level(editor)->edition, qn_path_format("%s", path)};
    qn_level_home *known = find_home(editor, home.edition);
    *(known ? known : QN_PUSH(editor->homes)) = home;
}

const char *qn_editor_path(const qn_editor *editor) {
    const qn_level_home *home = find_home(editor, qn_editor_level(editor)->edition);
    return home ? home->path.text : "";
}
