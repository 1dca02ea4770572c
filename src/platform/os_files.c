/* The calls of quoin/file.h that read the disk, and folders. */
#include <quoin/file.h>

#include "core/allocations.h"
#include "core/files.h"
#include "core/os.h"
#include "core/sources.h"
#include "platform/disk.h"
#include "platform/ledger.h"

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { READ_STEP = 64 << 10 };

bool qn_disk_fail(qn_error *err, const char *path, const char *doing) {
    return qn_fail(err, path, 0, "cannot %s: %s", doing, strerror(errno));
}

qn_file_info qn_file_stat(const char *path) {
    return qn_disk_stat(path);
}

static bool fail_too_large(qn_error *err, const char *path) {
    return qn_fail(err, path, 0, "larger than the limit of %d MB", QN_MAX_FILE_BYTES >> 20);
}

/* Reads to the end, since a pipe has no size to go by. */
static bool read_all(FILE *file, const char *path, size_t expected, qn_buffer *out, qn_error *err) {
    for (size_t step = expected + 1; !feof(file); step = READ_STEP) {
        out->size -= step - fread(qn_buffer_extend(out, step), 1, step, file);
        if (ferror(file)) {
            return qn_disk_fail(err, path, "read it");
        }
        if (out->size > QN_MAX_FILE_BYTES) {
            return fail_too_large(err, path);
        }
    }
    out->bytes[out->size] = '\0';
    return true;
}

bool qn_file_peek(const char *path, qn_buffer *out, qn_error *err) {
    *out = (qn_buffer){0};
    int64_t size = qn_file_stat(path).size;
    if (size > QN_MAX_FILE_BYTES) {
        return fail_too_large(err, path);
    }
    FILE *file = fopen(path, "rb");
    if (!file) {
        return qn_disk_fail(err, path, "open it");
    }
    bool ok = read_all(file, path, (size_t)size, out, err);
    fclose(file);
    if (!ok) {
        qn_buffer_free(out);
    }
    return ok;
}

bool qn_file_read(const char *path, qn_buffer *out, qn_error *err) {
    qn_sources_note(path);
    if (!qn_file_peek(path, out, err)) {
        return false;
    }
    if (!qn_ledger_note_read(path, out, err)) {
        qn_buffer_free(out);
        return false;
    }
    return true;
}

static bool hand_out_pieces(FILE *file, const char *path, qn_piece_taker *take, void *context,
                            qn_error *err) {
    char *piece = qn_realloc(NULL, 1, READ_STEP);
    bool ok = true;
    for (size_t total = 0; ok && !feof(file);) {
        const size_t size = fread(piece, 1, READ_STEP, file);
        total += size;
        ok = (!ferror(file) || qn_disk_fail(err, path, "read it")) &&
             (total <= QN_MAX_FILE_BYTES || fail_too_large(err, path)) &&
             take(context, piece, size);
    }
    qn_free(piece);
    return ok;
}

/* The ledger learns that the file is an input, but not its contents: it is never saved back. */
bool qn_os_read_in_pieces(const char *path, qn_piece_taker *take, void *context, qn_error *err) {
    qn_sources_note(path);
    if (qn_file_stat(path).size > QN_MAX_FILE_BYTES) {
        return fail_too_large(err, path);
    }
    FILE *file = fopen(path, "rb");
    if (!file) {
        return qn_disk_fail(err, path, "open it");
    }
    const bool ok = qn_ledger_note_read(path, &(qn_buffer){""}, err) &&
                    hand_out_pieces(file, path, take, context, err);
    fclose(file);
    return ok;
}

qn_path qn_path_absolute(const char *path) {
    qn_path folder = {""};
    if (path[0] && !getcwd(folder.text, sizeof folder.text)) {
        folder.text[0] = '\0';
    }
    return qn_path_join(folder.text, path);
}

qn_path qn_path_unused(const char *stem, const char *extension) {
    qn_path path = qn_path_format("%s%s", stem, extension);
    for (int32_t number = 2; qn_file_stat(path.text).exists; number++) {
        path = qn_path_format("%s-%d%s", stem, number, extension);
    }
    return path;
}

bool qn_file_is_same(const char *a, const char *b) {
    return strcmp(qn_path_tidy(qn_disk_follow_links(a).text).text,
                  qn_path_tidy(qn_disk_follow_links(b).text).text) == 0;
}

bool qn_folder_create(const char *path, qn_error *err) {
    if (qn_file_stat(path).is_folder) {
        return true;
    }
    qn_path parent = qn_path_folder(path);
    if (strlen(parent.text) < strlen(path) && !qn_folder_create(parent.text, err)) {
        return false;
    }
    if (qn_disk_make_folder(path) || (errno == EEXIST && qn_file_stat(path).is_folder)) {
        return true;
    }
    return qn_disk_fail(err, path, "make the folder");
}

static int compare_names(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

bool qn_folder_list(const char *path, qn_folder_listing *out, qn_error *err) {
    *out = (qn_folder_listing){0};
    DIR *folder = opendir(path);
    if (!folder) {
        return qn_disk_fail(err, path, "open the folder");
    }
    QN_ARRAY(char *) names = {0};
    for (const struct dirent *entry = readdir(folder); entry; entry = readdir(folder)) {
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0) {
            *QN_PUSH(names) = qn_copy_text(entry->d_name);
        }
    }
    closedir(folder);
    if (names.count > 1) {
        qsort(names.items, (size_t)names.count, sizeof(char *), compare_names);
    }
    *out = (qn_folder_listing){names.items, names.count};
    return true;
}

void qn_folder_listing_free(qn_folder_listing *listing) {
    for (int32_t i = 0; i < listing->count; i++) {
        qn_free(listing->names[i]);
    }
    qn_free(listing->names);
    *listing = (qn_folder_listing){0};
}
