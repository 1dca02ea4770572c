/* The calls of quoin/file.h that change files.
 *
 * A save goes to NAME.quoin.partial, which is then renamed. Holding that file is also what keeps
 * two saves of NAME apart. One that a killed program left is cleared away by the next save of NAME,
 * and by whoever next claims, adopts or removes any file in its folder. */
#include <quoin/file.h>

#include "core/files.h"
#include "core/os.h"
#include "platform/disk.h"
#include "platform/host.h"
#include "platform/ledger.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { PERMISSION_BITS = 0777, WRITE_BITS = 0222 };
static const double PATIENCE_SECONDS = 10, RETRY_SECONDS = 0.002;
static const char PARTIAL[] = ".quoin.partial";

/* Names that say what is in a file. Any other, such as "run.7" or "best", says nothing false. */
static const char KNOWN_FORMATS[] =
    ".png .jpg .jpeg .gif .bmp .tga .tif .tiff .webp .avif .heic .ico .ppm .exr .psd .ase "
    ".aseprite .svg .pdf .eps .dxf .dwg .stl .obj .mtl .gltf .glb .fbx .dae .ply .3mf .step .stp "
    ".blend .vox .tmx .tsx .tmj .tsj .ldtk .json .xml .html .csv .replay .wav .ogg .mp3 .flac "
    ".mp4 .webm .mkv .mov .avi .zip .gz .ttf .otf .lua .c .h";

static bool changes_are_forbidden;

void qn_file_forbid_changes(void) {
    changes_are_forbidden = true;
}

static bool check_allowed(const char *path, qn_error *err) {
    return !changes_are_forbidden || qn_fail(err, path, 0, "no file is changed during a check");
}

struct qn_file_lock {
    qn_path path;
    FILE *file;
};

qn_file_lock *qn_os_lock_file(const char *path) {
    qn_file_lock lock = {qn_path_absolute(path)};
    if (!qn_host_lock(lock.path.text)) {
        return NULL;
    }
    lock.file = qn_disk_create_held(path);
    if (!lock.file) {
        qn_host_unlock(lock.path.text);
        return NULL;
    }
    return qn_copy_bytes(&lock, sizeof lock);
}

void qn_os_unlock_file(qn_file_lock *lock) {
    if (lock) {
        remove(lock->path.text);
        fclose(lock->file);
        qn_host_unlock(lock->path.text);
        qn_free(lock);
    }
}

static qn_path partial_of(const char *path) {
    return path[0] ? qn_path_format("%s%s", qn_disk_follow_links(path).text, PARTIAL)
                   : (qn_path){""};
}

static bool is_partial(const char *name) {
    const size_t length = strlen(name);
    return length > strlen(PARTIAL) && strcmp(name + length - strlen(PARTIAL), PARTIAL) == 0;
}

/* A save that is still going on holds its file, which therefore stays. */
static void clear_killed_saves_beside(const char *path) {
    const qn_path folder = qn_path_folder(qn_disk_follow_links(path).text);
    qn_folder_listing listing;
    qn_folder_list(folder.text, &listing, NULL);
    for (int32_t i = 0; i < listing.count; i++) {
        if (is_partial(listing.names[i])) {
            qn_os_unlock_file(qn_os_lock_file(qn_path_join(folder.text, listing.names[i]).text));
        }
    }
    qn_folder_listing_free(&listing);
}

/* A device or a pipe is written in place, and holds nothing to lose. */
static bool is_stream(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && !S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode);
}

static bool check_replaceable(const char *path, qn_error *err) {
    struct stat status;
    if (stat(path, &status) != 0) {
        return errno != ELOOP || qn_disk_fail(err, path, "write it");
    }
    if (S_ISDIR(status.st_mode)) {
        return qn_fail(err, path, 0, "cannot write: it is a folder");
    }
    /* Renaming asks only the folder's leave, and would replace it. */
    return (status.st_mode & WRITE_BITS) ||
           qn_fail(err, path, 0, "cannot write it: it is read-only");
}

static bool put_bytes(FILE *file, const void *bytes, size_t size) {
    return (size == 0 || fwrite(bytes, 1, size, file) == size) && fflush(file) == 0;
}

static bool write_stream(const char *path, const void *bytes, size_t size, qn_error *err) {
    if (!check_allowed(path, err)) {
        return false;
    }
    FILE *file = fopen(path, "wb");
    const bool ok = (file && put_bytes(file, bytes, size)) || qn_disk_fail(err, path, "write it");
    if (file) {
        fclose(file);
    }
    return ok;
}

/* Waits for any other save of `path` to end. On success, call `end_save`. */
static bool begin_save(const char *path, qn_file_lock *partial, qn_error *err) {
    if (!check_allowed(path, err) || !check_replaceable(path, err)) {
        return false;
    }
    partial->path = partial_of(path);
    const double deadline = qn_clock_seconds() + PATIENCE_SECONDS;
    for (;;) {
        partial->file = qn_disk_create_held(partial->path.text);
        if (partial->file || errno != EAGAIN) {
            return partial->file || qn_disk_fail(err, path, "write it");
        }
        if (qn_clock_seconds() > deadline) {
            return qn_fail(err, path, 0, "cannot write it: another program holds %s",
                           qn_path_name(partial->path.text));
        }
        qn_sleep(RETRY_SECONDS);
    }
}

static bool commit(const char *path, const qn_file_lock *partial, const void *bytes, size_t size,
                   qn_error *err) {
    if (!qn_ledger_permits_write(path, err)) {
        return false;
    }
    struct stat old;
    if (stat(path, &old) == 0) {
        chmod(partial->path.text, old.st_mode & PERMISSION_BITS);
    }
    const qn_path target = qn_disk_follow_links(path);
    if (!put_bytes(partial->file, bytes, size) || !qn_disk_sync(partial->file) ||
        !qn_disk_replace(partial->path.text, target.text)) {
        return qn_disk_fail(err, path, "write it");
    }
    qn_ledger_note_written(path, bytes, size);
    qn_host_file_changed(target.text);
    return true;
}

static bool end_save(const qn_file_lock *partial, bool committed) {
    if (!committed) {
        remove(partial->path.text);
    }
    fclose(partial->file);
    return committed;
}

bool qn_file_write(const char *path, const void *bytes, size_t size, qn_error *err) {
    if (is_stream(path)) {
        return write_stream(path, bytes, size, err);
    }
    qn_file_lock partial = {0};
    return begin_save(path, &partial, err) &&
           end_save(&partial, commit(path, &partial, bytes, size, err));
}

bool qn_file_update(const char *path, bool (*merge)(void *context, qn_buffer *bytes, qn_error *err),
                    void *context, qn_error *err) {
    qn_buffer merged = {0};
    qn_file_lock partial = {0};
    bool ok = false;
    if (is_stream(path)) {
        ok = merge(context, &merged, err) && write_stream(path, merged.bytes, merged.size, err);
    } else if (begin_save(path, &partial, err)) {
        ok = merge(context, &merged, err) && commit(path, &partial, merged.bytes, merged.size, err);
        end_save(&partial, ok);
    }
    qn_buffer_free(&merged);
    return ok;
}

bool qn_file_remove(const char *path, qn_error *err) {
    if (!check_allowed(path, err)) {
        return false;
    }
    clear_killed_saves_beside(path);
    if (remove(path) != 0) {
        return qn_disk_fail(err, path, "remove it");
    }
    qn_host_file_changed(path);
    return true;
}

static bool check_folder(const char *path, qn_error *err) {
    const qn_path folder = qn_path_folder(qn_disk_follow_links(path).text);
    if (!qn_file_stat(folder.text).is_folder) {
        return qn_fail(err, path, 0, "cannot write: its folder does not exist");
    }
    return access(folder.text, W_OK) == 0 || qn_disk_fail(err, path, "write in its folder");
}

bool qn_file_claim(const char *path, const char *as, const char *extensions, qn_error *err) {
    if (!path || is_stream(path)) {
        return true;
    }
    if (!path[0]) {
        return qn_fail(err, NULL, 0, "cannot write %s: its name is empty", as);
    }
    if (!check_replaceable(path, err) || !check_folder(path, err) ||
        !qn_ledger_claim(path, as, err)) {
        return false;
    }
    if (qn_path_has_extension(path, KNOWN_FORMATS) && !qn_path_has_extension(path, extensions)) {
        qn_file_allow(path);
        return qn_fail(err, path, 0, "cannot write %s as a %s file: end its name in %.*s", as,
                       strrchr(path, '.'), (int)strcspn(extensions, " "), extensions);
    }
    clear_killed_saves_beside(path);
    return true;
}

void qn_file_adopt(const char *path) {
    if (path && path[0] && !is_stream(path)) {
        clear_killed_saves_beside(path);
        qn_ledger_adopt(path);
    }
}
