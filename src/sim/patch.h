/* The difference between two levels as lines of text, which is how edits are recorded. */
#ifndef QUOIN_SIM_PATCH_H
#define QUOIN_SIM_PATCH_H

#include "core/lines.h"

#include <quoin/level.h>

/* Appends the lines that turn `before` into `after`, the last being "done". */
void qn_patch_write(qn_buffer *out, const qn_level *before, const qn_level *after);
/* Applies lines to `level`, up to and including "done". */
bool qn_patch_read(qn_lines *lines, qn_level *level);

/* The same for settings alone: their lines, and what follows the word "set" or "text". */
void qn_patch_write_settings(qn_buffer *out, const char *indent, const qn_settings *before,
                             const qn_settings *after);
bool qn_patch_read_setting(qn_lines *lines, qn_settings *settings);
bool qn_patch_read_text_setting(qn_lines *lines, qn_settings *settings);

/* Reads the rest of the line as a JSON string. */
bool qn_patch_read_text(qn_lines *lines, qn_string *out);

#endif
