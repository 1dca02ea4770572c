/* What the engine itself asks of files and paths, beyond quoin/file.h. */
#ifndef QUOIN_CORE_FILES_H
#define QUOIN_CORE_FILES_H

#include <quoin/file.h>

/* qn_file_read for a look at what a file is, which does not make it an input of the program. */
bool qn_file_peek(const char *path, qn_buffer *out, qn_error *err);
/* qn_file_write for a file that several programs share. `merge` reads the file and fills `bytes`,
 * and no other save of it comes between that and the write. If `merge` fails, nothing is written.
 */
bool qn_file_update(const char *path, bool (*merge)(void *context, qn_buffer *bytes, qn_error *err),
                    void *context, qn_error *err);
/* From now on this process fails to write or remove any file. */
void qn_file_forbid_changes(void);
/* Whether an adopted file now has other contents, so that qn_file_write would refuse. */
bool qn_file_changed(const char *path);
/* Forgets all about `path`. Call it when the user has agreed to replace that file. */
void qn_file_allow(const char *path);
/* Whether two paths lead to one file, which need not exist, through any ".." and links. */
bool qn_file_is_same(const char *a, const char *b);
/* Where `reference`, written inside the file `holder`, points. Backslashes count as slashes, and
 * a name that is on the disk only in another letter case is found. */
qn_path qn_path_resolve(const char *holder, const char *reference);
/* The reference that, written inside the file `holder`, points to `target`. */
qn_path qn_path_reference(const char *holder, const char *target);

#endif
