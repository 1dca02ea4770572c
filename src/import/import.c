#include <quoin/import.h>

#include "import/map_level/level.h"

#include <quoin/voxels.h>

typedef struct {
    const char *extension;
    bool (*open)(qn_level *level, const qn_tables *tables, const char *path, qn_error *err);
    /* NULL if the format is only read. */
    bool (*write)(const qn_level *level, const char *asset_folder, const char *path, qn_error *err);
} level_format;

static bool write_level_file(const qn_level *level, const char *asset_folder, const char *path,
                             qn_error *err) {
    (void)asset_folder;
    return qn_level_save(level, path, err);
}

/* Both editors can save a map as .json, which only its contents tell from a level file. */
static const level_format json_map = {".json", qn_level_from_map, NULL};

/* Ends with a row that has no extension: Quoin's own level file. */
static const level_format formats[] = {
    {".vox", qn_voxels_open_level, NULL},    {".tmx", qn_level_from_map, qn_level_to_tmx},
    {".tmj", qn_level_from_map, NULL},       {".ldtk", qn_level_from_map, NULL},
    {NULL, qn_level_load, write_level_file},
};

static const level_format *format_of(const char *path) {
    const level_format *format = formats;
    while (format->extension && !qn_path_has_extension(path, format->extension)) {
        format++;
    }
    return !format->extension && qn_tilemap_is_file(path) ? &json_map : format;
}

bool qn_level_open(qn_level *level, const qn_tables *tables, const char *path, qn_error *err) {
    return format_of(path)->open(level, tables, path, err);
}

bool qn_level_is_import(const char *path) {
    return format_of(path)->extension != NULL;
}

bool qn_level_write(const qn_level *level, const char *asset_folder, const char *path,
                    qn_error *err) {
    const level_format *format = format_of(path);
    if (!format->write) {
        return qn_fail(err, path, 0,
                       "Quoin reads this kind of file but does not write it: choose another name");
    }
    return format->write(level, asset_folder, path, err);
}

const char *qn_import_extension(int32_t index) {
    return index >= 0 && index < QN_COUNT(formats) ? formats[index].extension : NULL;
}
