/* Bringing back the unsaved work that an earlier run left. */
#include "editor/document.h"
#include "sim/editing.h"
#include "world/level.h"

#include "import/map_level/edits.h"

#include <quoin/import.h>

/* The file that the recovered level may be saved to. It is read, to be adopted as it is now. */
static qn_path recovered_home(const qn_document *document, const qn_left_copy *copy) {
    if (qn_file_stat(copy->origin.text).modified_ns > qn_file_stat(copy->path.text).modified_ns) {
        qn_tell(document->notifier, "%s has changed since, so save this under another name",
                qn_path_name(copy->origin.text));
        return (qn_path){""};
    }
    qn_buffer contents;
    if (qn_file_read(copy->origin.text, &contents, NULL)) {
        qn_buffer_free(&contents);
    }
    return copy->origin;
}

static int32_t room_of(const qn_session *session, const qn_left_copy *copy) {
    return qn_destination_of(session, 0, copy->room.text).room;
}

/* A map's room gets its edits again, over whatever the map now holds. */
static bool recover_edits(qn_document *document, const qn_left_copy *copy, qn_error *err) {
    qn_session *session = document->stage->session;
    if (!qn_edits_apply_text(qn_session_draft(session), copy->edits.bytes, copy->path.text, err)) {
        return false;
    }
    qn_session_apply(session);
    qn_session_end_step(session);
    document->openings++;
    return true;
}

static bool recover_level(qn_document *document, const qn_left_copy *copy, bool is_room,
                          qn_error *err) {
    qn_level level = {0};
    if (!qn_level_open(&level, &document->stage->game->tables, copy->path.text, err)) {
        return false;
    }
    const qn_level *present = qn_sim_level(document->stage->sim);
    const qn_path home = recovered_home(document, copy);
    qn_level_name_after(&level, home.text);
    if (is_room) {
        level.number = present->number;
        level.name = present->name;
        level.map = present->map;
    }
    qn_document_start_level(document, &level, home.text);
    qn_level_free(&level);
    qn_session_set_saved(document->stage->session, false);
    return true;
}

static bool recover(qn_document *document, const qn_left_copy *copy, qn_error *err) {
    qn_session *session = document->stage->session;
    const int32_t room = room_of(session, copy);
    if (room >= 0 && !qn_room_visit(session, room, err)) {
        return false;
    }
    return room >= 0 && copy->edits.size > 0 && qn_room_is_map(session, room)
               ? recover_edits(document, copy, err)
               : recover_level(document, copy, room >= 0, err);
}

/* A level that is no room takes the place of whichever is being played, so it is recovered alone,
 * and any others are offered again at the next start. An old copy goes once this run has its own.
 */
void qn_document_recover(qn_document *document) {
    qn_session *session = document->stage->session;
    qn_left_copies *copies = &document->recoverable;
    qn_document_cancel(document);
    for (int32_t i = 0; i < copies->count; i++) {
        const qn_left_copy *copy = &copies->items[i];
        qn_error err;
        if (i > 0 && room_of(session, copy) < 0) {
            continue;
        }
        if (!recover(document, copy, &err)) {
            qn_complain(document->notifier, &err);
        } else if (qn_autosave_flush(&document->autosave, session, &document->watch.rooms)) {
            qn_autosave_remove(copy->path.text);
        }
        if (room_of(session, copy) < 0) {
            break;
        }
    }
    qn_left_copies_free(copies);
}

void qn_document_discard_copies(qn_document *document) {
    for (int32_t i = 0; i < document->recoverable.count; i++) {
        qn_autosave_remove(document->recoverable.items[i].path.text);
    }
    qn_left_copies_free(&document->recoverable);
    qn_document_cancel(document);
}
