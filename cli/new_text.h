/* The text that `quoin new` makes from a folder's name, which may hold anything at all. */
#ifndef QUOIN_CLI_NEW_TEXT_H
#define QUOIN_CLI_NEW_TEXT_H

#include <quoin/file.h>

typedef struct {
    char text[48];
} project_name;

/* Lower-case letters, digits and hyphens: fit for a program, a CMake target and a Debian package.
 * Both of these take an absolute path. */
project_name name_project(const char *folder);
/* The folder's own name, as the inside of a C string literal. */
qn_path title_project(const char *folder);

/* Prints `path` so that a shell's `cd` reads it back as it is. */
void print_shell_path(const char *path);
/* Replaces every `old` in `text`. */
void replace_text(qn_buffer *text, const char *old, const char *replacement);

#endif
