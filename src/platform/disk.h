/* The few calls on files that POSIX and Windows spell differently. On failure errno says why. */
#ifndef QUOIN_PLATFORM_DISK_H
#define QUOIN_PLATFORM_DISK_H

#include <quoin/file.h>

#include <stdio.h>

/* The file that swallows what is written to it. */
extern const char qn_disk_null_device[];

/* Waits until what has been flushed from `file` is on the disk. */
bool qn_disk_sync(FILE *file);
/* Renames `from` to `to` in one step, even if `to` exists. */
bool qn_disk_replace(const char *from, const char *to);
bool qn_disk_make_folder(const char *path);
/* The file that `path` leads to through symbolic links, or `path` if there is none. */
qn_path qn_disk_follow_links(const char *path);

#endif
