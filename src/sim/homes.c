/* Which file each level belongs in. Play, undo and a game's own panel can all put another level in
 * place, and saving must not then write it over the file of the one before. */
#include "sim/session.h"

static qn_level_home *find_home(const qn_session *session) {
    for (int32_t i = 0; i < session->homes.count; i++) {
        if (session->homes.items[i].edition == qn_sim_level(session->sim)->edition) {
            return &session->homes.items[i];
        }
    }
    return NULL;
}

void qn_session_set_file(qn_session *session, const char *path) {
    qn_level_home home = {qn_sim_level(session->sim)->edition, qn_path_format("%s", path)};
    qn_level_home *known = find_home(session);
    *(known ? known : QN_PUSH(session->homes)) = home;
}

const char *qn_session_file(const qn_session *session) {
    const qn_level_home *home = find_home(session);
    return home ? home->path.text : "";
}
