#include "render/glyphs/markup.h"

#include "core/arena.h"
#include "core/language/formats.h"
#include "render/glyphs/font.h"

#include <stdlib.h>
#include <string.h>

static bool takes(const char **at, const char *end, const char *tag) {
    const size_t length = strlen(tag);
    const bool found = (size_t)(end - *at) >= length && memcmp(*at, tag, length) == 0;
    *at += found ? length : 0;
    return found;
}

static bool take_color(qn_markup *markup, const char **at, const char *end) {
    enum { DIGITS = 6 };
    const char *ahead = *at;
    if (!takes(&ahead, end, "[color=#") || end - ahead <= DIGITS || ahead[DIGITS] != ']' ||
        strspn(ahead, "0123456789abcdefABCDEF") != DIGITS) {
        return false;
    }
    if (markup->depth < QN_MARKUP_DEPTH) {
        markup->outer[markup->depth] = markup->color;
    }
    markup->depth++;
    markup->color = qn_rgb((uint32_t)strtoul(ahead, NULL, 16));
    *at = ahead + DIGITS + 1;
    return true;
}

bool qn_markup_take_tag(qn_markup *markup, const char **at, const char *end) {
    static const struct {
        const char *open, *close;
        uint8_t bit;
    } EMPHASES[] = {{"[b]", "[/b]", QN_BOLD}, {"[i]", "[/i]", QN_ITALIC}};
    if (takes(at, end, "[[")) {
        --*at;
        return false;
    }
    for (int32_t i = 0; i < QN_COUNT(EMPHASES); i++) {
        if (takes(at, end, EMPHASES[i].open)) {
            markup->emphasis |= EMPHASES[i].bit;
            return true;
        }
        if (takes(at, end, EMPHASES[i].close)) {
            markup->emphasis &= (uint8_t)~EMPHASES[i].bit;
            return true;
        }
    }
    if (takes(at, end, "[/color]")) {
        markup->depth = qn_max(markup->depth - 1, 0);
        markup->color =
            markup->depth < QN_MARKUP_DEPTH ? markup->outer[markup->depth] : markup->color;
        return true;
    }
    return take_color(markup, at, end);
}

static void print_copy(char *out, size_t size, const char *format, va_list arguments) {
    va_list copy;
    va_copy(copy, arguments);
    qn_format(out, size, format, copy);
    va_end(copy);
}

/* It is printed again with the format's own brackets struck out. Those left are the arguments'. */
const char *qn_markup_format(qn_arena *arena, const char *format, va_list arguments) {
    va_list copy;
    va_copy(copy, arguments);
    const size_t size = (size_t)qn_max(qn_format(NULL, 0, format, copy), 0) + 1;
    va_end(copy);
    char *struck_format = qn_arena_copy(arena, format, strlen(format) + 1);
    for (char *at = strchr(struck_format, '['); at; at = strchr(at, '[')) {
        *at = ']';
    }
    char *whole = qn_arena_alloc(arena, size), *struck = qn_arena_alloc(arena, size);
    print_copy(whole, size, format, arguments);
    print_copy(struck, size, struck_format, arguments);
    char *escaped = qn_arena_alloc(arena, 2 * size), *out = escaped;
    for (size_t i = 0; i + 1 < size; i++) {
        *out++ = whole[i];
        if (struck[i] == '[') {
            *out++ = '[';
        }
    }
    *out = '\0';
    return escaped;
}
