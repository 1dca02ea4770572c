#include <quoin/file.h>
#include <quoin/import.h>
#include <quoin/voxels.h>

typedef struct {
    const char *extension;
    bool (*open)(qn_level *level, const qn_tables *tables, const char *path, qn_error *err);
    bool (*write)(const qn_level *level, const char *path, qn_error *err); /* NULL: only read. */
} level_format;

/* Ends with a row that has no extension: Quoin's own level file. */
static const level_format formats[] = {
    {".vox", qn_voxels_open_level, NULL},
    {NULL, qn_level_load, qn_level_save},
};

static const level_format *format_of(const char *path) {
    const level_format *format = formats;
    while (format->extension && !qn_path_has_extension(path, format->extension)) {
        format++;
    }
    return format;
}

bool qn_level_open(qn_level *level, const qn_tables *tables, const char *path, qn_error *err) {
    return format_of(path)->open(level, tables, path, err);
}

bool qn_level_is_import(const char *path) {
    return format_of(path)->extension != NULL;
}

bool qn_level_write(const qn_level *level, const char *path, qn_error *err) {
    const level_format *format = format_of(path);
    if (!format->write) {
        return qn_fail(err, path, 0, "Quoin reads %s files but does not write them: use .json",
                       format->extension);
    }
    return format->write(level, path, err);
}

const char *qn_import_extension(int32_t index) {
    return index >= 0 && index < QN_COUNT(formats) ? formats[index].extension : NULL;
}
