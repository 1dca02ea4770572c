#include <quoin/import.h>

#include "import/content.h"
#include "import/import.h"
#include "import/map_level/level.h"
#include "import/vox/level.h"

#include <quoin/voxels.h>

static const char *const EXTENSIONS[] = {".vox", ".tmx", ".tmj", ".ldtk", ".world"};

static bool is_import(qn_content content) {
    return content == QN_CONTENT_VOXELS || qn_content_is_map(content);
}

bool qn_room_open(qn_level *level, const qn_tables *tables, const char *path, const char *room,
                  qn_error *err) {
    const qn_content content = qn_content_of_file(path);
    if (qn_content_is_map(content)) {
        return qn_level_from_map(level, tables, path, room, err);
    }
    if (!(content == QN_CONTENT_VOXELS ? qn_voxels_open_level : qn_level_load)(level, tables, path,
                                                                               err)) {
        return false;
    }
    qn_level_name_after(level, path);
    qn_level_follow_map(level, path);
    return true;
}

bool qn_level_open(qn_level *level, const qn_tables *tables, const char *path, qn_error *err) {
    return qn_room_open(level, tables, path, "", err);
}

bool qn_world_open(qn_world *world, const qn_tables *tables, const char *path, qn_error *err) {
    if (qn_content_is_map(qn_content_of_file(path))) {
        return qn_world_from_map(world, tables, path, err);
    }
    qn_level level = {0};
    if (!qn_level_open(&level, tables, path, err)) {
        return false;
    }
    *QN_PUSH(world->rooms) = level;
    return true;
}

bool qn_level_is_import(const char *path) {
    return is_import(qn_content_by_extension(path)) || is_import(qn_content_of_file(path));
}

bool qn_level_write(const qn_level *level, const char *asset_folder, const char *path,
                    qn_error *err) {
    if (qn_path_has_extension(path, ".tmx")) {
        return qn_level_to_tmx(level, asset_folder, path, err);
    }
    if (qn_level_is_import(path)) {
        return qn_fail(err, path, 0,
                       "Quoin reads this kind of file but does not write it: choose another name");
    }
    return qn_level_save(level, path, err);
}

const char *qn_import_extension(int32_t index) {
    return index >= 0 && index < QN_COUNT(EXTENSIONS) ? EXTENSIONS[index] : NULL;
}
