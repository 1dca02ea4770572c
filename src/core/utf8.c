#include "core/utf8.h"

#include <quoin/text.h>

enum { REPLACEMENT_CHARACTER = 0xfffd };

uint32_t qn_utf8_next(const char **at, const char *end) {
    static const uint32_t smallest[] = {0, 0x80, 0x800, 0x10000};
    const uint8_t *bytes = (const uint8_t *)(*at)++;
    if (bytes[0] < 0x80) {
        return bytes[0];
    }
    int32_t more = (bytes[0] >= 0xc0) + (bytes[0] >= 0xe0) + (bytes[0] >= 0xf0);
    if (more == 0 || bytes[0] >= 0xf8 || end - *at < more) {
        return REPLACEMENT_CHARACTER;
    }
    uint32_t character = bytes[0] & (0x3fU >> more);
    for (int32_t i = 1; i <= more; i++) {
        if ((bytes[i] & 0xc0) != 0x80) {
            return REPLACEMENT_CHARACTER;
        }
        character = character << 6 | (bytes[i] & 0x3fU);
    }
    bool surrogate = character >= 0xd800 && character <= 0xdfff;
    if (character < smallest[more] || character > 0x10ffff || surrogate) {
        return REPLACEMENT_CHARACTER;
    }
    *at += more;
    return character;
}

bool qn_utf8_is_valid(const char *text, size_t size) {
    for (const char *at = text, *end = text + size; at < end;) {
        const char *start = at;
        if (qn_utf8_next(&at, end) == REPLACEMENT_CHARACTER && at == start + 1) {
            return false;
        }
    }
    return true;
}

int32_t qn_utf8_write(char *out, uint32_t character) {
    static const uint32_t leads[] = {0, 0xc0, 0xe0, 0xf0};
    const int32_t more = (character >= 0x80) + (character >= 0x800) + (character >= 0x10000);
    for (int32_t i = more; i > 0; i--, character >>= 6) {
        out[i] = (char)(0x80 | (character & 0x3f));
    }
    out[0] = (char)(leads[more] | character);
    return more + 1;
}
