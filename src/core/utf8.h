/* Checking and writing UTF-8. qn_utf8_next, of quoin/text.h, reads it. */
#ifndef QUOIN_CORE_UTF8_H
#define QUOIN_CORE_UTF8_H

#include <quoin/base.h>

bool qn_utf8_is_valid(const char *text, size_t size);
/* Writes one character, and returns how many bytes it took: at most four. */
int32_t qn_utf8_write(char *out, uint32_t character);

#endif
