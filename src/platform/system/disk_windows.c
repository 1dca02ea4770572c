/* Windows' narrow calls take UTF-8 here, because windows.manifest asks for that code page. */
#include "platform/disk.h"

#include <direct.h>
#include <errno.h>
#include <io.h>
#include <windows.h>

/* Windows counts hundreds of nanoseconds from 1601. */
static const int64_t FILE_TIME_IN_1970 = 116444736000000000;
enum { NANOSECONDS_PER_COUNT = 100 };

const char qn_disk_null_device[] = "NUL";

static int64_t join_halves(DWORD high, DWORD low) {
    return (int64_t)((uint64_t)high << 32 | low);
}

/* `stat` rounds times to seconds, and fails on a folder whose name ends in a slash. */
qn_file_info qn_file_stat(const char *path) {
    WIN32_FILE_ATTRIBUTE_DATA data;
    if (!GetFileAttributesExA(path, GetFileExInfoStandard, &data)) {
        return (qn_file_info){0};
    }
    const FILETIME time = data.ftLastWriteTime;
    const int64_t modified = join_halves(time.dwHighDateTime, time.dwLowDateTime);
    return (qn_file_info){.exists = true,
                          .is_folder = data.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY,
                          .size = join_halves(data.nFileSizeHigh, data.nFileSizeLow),
                          .modified_ns = (modified - FILE_TIME_IN_1970) * NANOSECONDS_PER_COUNT};
}

bool qn_disk_sync(FILE *file) {
    return _commit(_fileno(file)) == 0;
}

/* `rename` refuses to replace a file. */
bool qn_disk_replace(const char *from, const char *to) {
    if (MoveFileExA(from, to, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH)) {
        return true;
    }
    errno = GetLastError() == ERROR_SHARING_VIOLATION ? EBUSY : EACCES;
    return false;
}

bool qn_disk_make_folder(const char *path) {
    return _mkdir(path) == 0;
}

qn_path qn_disk_follow_links(const char *path) {
    qn_path target;
    HANDLE file = CreateFileA(path, 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                              OPEN_EXISTING, 0, NULL);
    DWORD length = 0;
    if (file != INVALID_HANDLE_VALUE) {
        length = GetFinalPathNameByHandleA(file, target.text, sizeof target.text, 0);
        CloseHandle(file);
    }
    return length > 0 && length < sizeof target.text ? target : qn_path_format("%s", path);
}
