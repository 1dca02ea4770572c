#include "platform/disk.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

const char qn_disk_null_device[] = "/dev/null";

qn_file_info qn_file_stat(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0) {
        return (qn_file_info){0};
    }
    return (qn_file_info){.exists = true,
                          .is_folder = S_ISDIR(status.st_mode),
                          .size = status.st_size,
                          .modified_ns =
                              (int64_t)status.st_mtim.tv_sec * 1000000000 + status.st_mtim.tv_nsec};
}

bool qn_disk_sync(FILE *file) {
    return fsync(fileno(file)) == 0;
}

bool qn_disk_replace(const char *from, const char *to) {
    return rename(from, to) == 0;
}

bool qn_disk_make_folder(const char *path) {
    return mkdir(path, S_IRWXU | S_IRWXG | S_IRWXO) == 0;
}

qn_path qn_disk_follow_links(const char *path) {
    char *real = realpath(path, NULL);
    qn_path target = qn_path_format("%s", real ? real : path);
    free(real);
    return target;
}
