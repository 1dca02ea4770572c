/* String literals, as C and PO files both write them. */
#include "core/language/catalog.h"

#include "core/utf8.h"

#include <stdlib.h>
#include <string.h>

/* Reads up to `most` of the `allowed` digits. */
static uint32_t read_digits(const char **at, const char *allowed, int base, size_t most) {
    char digits[9] = "";
    const size_t count = strspn(*at, allowed);
    memcpy(digits, *at, count < most ? count : most);
    *at += strlen(digits);
    return (uint32_t)strtoul(digits, NULL, base);
}

/* Reads from just after a backslash. A zero byte is refused. */
static bool read_escape(const char **at, qn_buffer *out) {
    static const char LETTERS[] = "ntrabfv\\\"'?", MEANINGS[] = "\n\t\r\a\b\f\v\\\"'?";
    static const char HEX[] = "0123456789abcdefABCDEF";
    const char letter = **at;
    const char *simple = letter ? strchr(LETTERS, letter) : NULL;
    const bool is_character = letter == 'u' || letter == 'U';
    uint32_t value;
    *at += simple || is_character || letter == 'x';
    if (simple) {
        value = (uint8_t)MEANINGS[simple - LETTERS];
    } else if (is_character) {
        value = read_digits(at, HEX, 16, letter == 'u' ? 4 : 8);
        char bytes[sizeof value];
        qn_buffer_append(out, bytes, (size_t)qn_utf8_write(bytes, value));
        return value > 0 && value <= 0x10ffff;
    } else {
        value = letter == 'x' ? read_digits(at, HEX, 16, 2) : read_digits(at, "01234567", 8, 3);
    }
    qn_buffer_append_le(out, value, 1);
    return value > 0 && value <= UINT8_MAX;
}

const char *qn_literal_read(const char *at, qn_buffer *out) {
    for (at++;;) {
        const size_t plain = strcspn(at, "\"\\\n");
        qn_buffer_append(out, at, plain);
        at += plain + 1;
        if (at[-1] == '"') {
            return at;
        }
        if (at[-1] != '\\' || !read_escape(&at, out)) {
            return NULL;
        }
    }
}
