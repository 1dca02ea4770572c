#include "import/map_level/room_edits.h"

#include "core/files.h"
#include "core/sources.h"
#include "import/content.h"
#include "import/map_level/edits.h"
#include "import/map_level/level.h"

#include <string.h>

bool qn_level_is_from_map(const qn_level *level) {
    const char *path = qn_string_text(level->file);
    return path[0] && qn_content_is_map(qn_content_of_file(path));
}

/* Edits lie beside the room's own map and bear its whole name, so that they are the same in each
 * world that lists it, and no other map's. A level of a project adds its name to that. */
qn_path qn_room_edits_path(const qn_level *room) {
    const char *map = qn_string_text(room->map);
    if (map[0]) {
        return qn_path_format("%s.edits.json", map);
    }
    const char *file = qn_string_text(room->file);
    qn_path own =
        qn_path_format("%s.%s.edits.json", qn_path_name(file), qn_string_text(room->name));
    for (char *at = own.text; (at = strpbrk(at, "/\\:"));) {
        *at = '_';
    }
    return qn_path_resolve(file, own.text);
}

bool qn_room_read_edits(qn_level *room, qn_error *err) {
    const qn_path path = qn_room_edits_path(room);
    qn_sources_note(path.text);
    if (!qn_file_stat(path.text).exists) {
        return true;
    }
    qn_json file;
    if (!qn_json_open(&file, path.text, err)) {
        return false;
    }
    const bool ok = qn_edits_apply(room, &file);
    qn_json_close(&file);
    return ok;
}

bool qn_room_save_edits(const qn_level *as_read, const qn_level *room, qn_error *err) {
    const qn_path path = qn_room_edits_path(room);
    qn_level map = {0};
    qn_level edited = {0};
    qn_buffer fresh = {0};
    qn_buffer all = {0};
    bool ok = qn_edits_print(&fresh, as_read, room, err) &&
              qn_level_from_bare_map(&map, room->tables, qn_string_text(room->file),
                                     qn_string_text(room->name), err);
    if (ok) {
        qn_level_copy(&edited, &map);
        ok = qn_room_read_edits(&edited, err) &&
             qn_edits_apply_text(&edited, fresh.bytes, path.text, err) &&
             qn_edits_print(&all, &map, &edited, err);
    }
    if (ok) {
        qn_file_adopt(path.text);
        ok = qn_file_write(path.text, all.bytes, all.size, err);
    }
    qn_buffer_free(&all);
    qn_buffer_free(&fresh);
    qn_level_free(&edited);
    qn_level_free(&map);
    return ok;
}
