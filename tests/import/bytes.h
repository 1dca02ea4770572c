/* Builds little-endian files for the importers to read, and finds the optional sample files. */
#ifndef QUOIN_TESTS_IMPORT_BYTES_H
#define QUOIN_TESTS_IMPORT_BYTES_H

#include "support/support.h"

/* Appends one argument for each letter of `layout`: b, w and d are ints written as 1, 2 and 4
 * bytes, and z is an int that counts zero bytes; s and S are strings after their length as w or d.
 */
void bytes_put(qn_buffer *out, const char *layout, ...);
/* Overwrites the four bytes at `at`. */
void bytes_patch(qn_buffer *out, size_t at, size_t value);
/* Writes a scratch file and frees the bytes. */
qn_path bytes_save(qn_buffer *bytes, const char *name);

/* Fails unless `color` is within `tolerance` of 0xRRGGBBAA on every channel. */
void assert_rgba_near(qn_color color, uint32_t rgba, int32_t tolerance);

/* A path in the folder of third-party samples beside the checkout. Skips the test without it. */
qn_path art_sample(const char *name);

#endif
