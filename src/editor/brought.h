/* A file that the user brings, by the command line, a drop or the chooser. It is read once: as a
 * level if the game can take it, and else as art to show. */
#ifndef QUOIN_EDITOR_BROUGHT_H
#define QUOIN_EDITOR_BROUGHT_H

#include <quoin/level.h>
#include <quoin/preview.h>

/* Zero is no file. */
typedef struct {
    qn_path path;
    bool is_level;
    qn_level level;
    qn_preview preview;
    qn_error not_a_level; /* Why the game refused it, if it might have been one; else empty. */
} qn_brought_file;

/* After a failure there is nothing to close. */
bool qn_brought_open(qn_brought_file *file, const qn_tables *tables, const char *path,
                     qn_error *err);
void qn_brought_close(qn_brought_file *file);

#endif
