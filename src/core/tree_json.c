/* The reader of JSON. It finds the values of a text, and decodes and ends each string where it
 * lies. A library that allocates each value takes ten times the time and memory for a large map. */
#include "core/tree.h"
#include "core/utf8.h"

#include <stdlib.h>

/* Keeps every distance in the tree within 32 bits. */
static const size_t MOST_BYTES = (size_t)1 << 31;

typedef struct {
    qn_buffer *block; /* It moves as it grows, so places in it are kept as numbers. */
    const qn_json_reading *how;
    size_t at, end;
    int32_t line;
    qn_loose_values open; /* The children so far of each open list and object. */
} parser;

/* Quotes what comes next, up to a space or a mark. Returns false. */
static bool fail(const parser *self, const char *cause) {
    enum { MOST_QUOTED = 20 };
    const char *next = self->block->bytes + self->at;
    if (self->at >= self->end) {
        return qn_fail(self->how->err, self->how->path, self->line,
                       "not valid JSON: %s, but the text ends", cause);
    }
    int32_t length = 0;
    while (length < MOST_QUOTED && next[length] > ' ' && next[length] <= '~' &&
           (length == 0 || !strchr(",:]}", next[length]))) {
        length++;
    }
    return qn_fail(self->how->err, self->how->path, self->line, "not valid JSON: %s%s%.*s", cause,
                   length > 0 ? " near " : "", length, next);
}

/* Skips white space. */
static inline char peek(parser *self) {
    const char *at = self->block->bytes + self->at;
    for (; (uint8_t)*at <= ' ' && (*at == ' ' || *at == '\t' || *at == '\n' || *at == '\r'); at++) {
        self->line += *at == '\n';
    }
    self->at = (size_t)(at - self->block->bytes);
    return *at;
}

static inline bool take(parser *self, char letter) {
    const bool found = peek(self) == letter;
    self->at += found;
    return found;
}

/* ---- Strings ---- */

/* The number in the \uXXXX at `*at`, which is passed. Zero if it is anything else. */
static uint32_t take_code_unit(const char **at) {
    enum { DIGITS = 4, LENGTH = 6 };
    char digits[DIGITS + 1] = "";
    if (strncmp(*at, "\\u", 2) != 0) {
        return 0;
    }
    strncat(digits, *at + 2, DIGITS);
    if (strspn(digits, "0123456789abcdefABCDEF") < DIGITS) {
        return 0;
    }
    *at += LENGTH;
    return (uint32_t)strtoul(digits, NULL, 16);
}

/* The character of the escape at `*at`, which is passed. Zero if there is no such escape. */
static uint32_t take_escape(const char **at) {
    enum { HIGH_HALF = 0xd800, LOW_HALF = 0xdc00, HALF = 0x400, FIRST_PAIRED = 0x10000 };
    static const char LETTERS[] = "\"\\/bfnrt";
    static const char MEANINGS[] = "\"\\/\b\f\n\r\t";
    const char *letter = (*at)[1] ? strchr(LETTERS, (*at)[1]) : NULL;
    if (letter) {
        *at += 2;
        return (uint32_t)MEANINGS[letter - LETTERS];
    }
    const uint32_t unit = take_code_unit(at);
    if (unit - HIGH_HALF >= HALF) {
        return unit - LOW_HALF < HALF ? 0 : unit;
    }
    const uint32_t low = take_code_unit(at) - LOW_HALF;
    return low < HALF ? FIRST_PAIRED + (unit - HIGH_HALF) * HALF + low : 0;
}

/* Whether none of eight bytes is a quote, a backslash, a control character or beyond ASCII. */
static inline bool are_plain(const char *letters) {
    const uint64_t each = UINT64_MAX / UINT8_MAX;
    uint64_t bytes;
    memcpy(&bytes, letters, sizeof bytes);
    /* A byte that is less than what is taken from it borrows, which sets its top bit. */
    const uint64_t borrows =
        (bytes - each * ' ') | ((bytes ^ each * '"') - each) | ((bytes ^ each * '\\') - each);
    return ((borrows | bytes) & each * 0x80) == 0;
}

/* Decodes the rest of a string, from the first byte that is not plain. */
static bool read_unusual_string(parser *self) {
    char *text = self->block->bytes;
    const char *first = text + self->at;
    char *out = text + self->at;
    while (text[self->at] != '"') {
        const char *next = text + self->at;
        if ((uint8_t)*next < ' ') {
            return fail(self, *next == '\t' ? "a tab in a string must be written as \\t"
                                            : "a closing quote expected");
        }
        if (*next != '\\') {
            *out++ = *next++;
        } else {
            const uint32_t character = take_escape(&next);
            if (character == 0) {
                return fail(self, "an unknown escape (a backslash is written as \\\\)");
            }
            out += qn_utf8_write(out, character);
        }
        self->at = (size_t)(next - text);
    }
    *out = '\0';
    self->at++;
    return qn_utf8_is_valid(first, (size_t)(out - first)) ||
           qn_fail(self->how->err, self->how->path, self->line,
                   "not valid JSON: a string is not UTF-8 (save the file again as UTF-8)");
}

/* From just past its opening quote. */
static inline bool read_string(parser *self) {
    char *text = self->block->bytes;
    size_t at = self->at;
    while (at + sizeof(uint64_t) <= self->end && are_plain(text + at)) {
        at += sizeof(uint64_t);
    }
    while ((int8_t)text[at] >= ' ' && text[at] != '"' && text[at] != '\\') {
        at++;
    }
    if (text[at] != '"') {
        self->at = at;
        return read_unusual_string(self);
    }
    text[at] = '\0';
    self->at = at + 1;
    return true;
}

/* ---- Numbers and words ---- */

static inline bool is_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

/* What follows one or more digits, or NULL. */
static inline const char *skip_digits(const char *first) {
    const char *at = first;
    while (is_digit(*at)) {
        at++;
    }
    return at > first ? at : NULL;
}

/* What follows a number, or NULL. */
static inline const char *skip_number(const char *at) {
    at += *at == '-';
    at = *at == '0' ? at + 1 : skip_digits(at);
    if (at && *at == '.') {
        at = skip_digits(at + 1);
    }
    if (at && (*at == 'e' || *at == 'E')) {
        at = skip_digits(at + 1 + (at[1] == '+' || at[1] == '-'));
    }
    return at;
}

static bool read_word(parser *self, qn_value_type *type) {
    static const char *const WORDS[] = {
        [QN_VALUE_NULL] = "null", [QN_VALUE_FALSE] = "false", [QN_VALUE_TRUE] = "true"};
    const char *start = self->block->bytes + self->at;
    const char *end = skip_number(start);
    *type = QN_VALUE_NUMBER;
    for (int32_t i = 0; !end && i < QN_COUNT(WORDS); i++) {
        if (strncmp(start, WORDS[i], strlen(WORDS[i])) == 0) {
            *type = (qn_value_type)i;
            end = start + strlen(WORDS[i]);
        }
    }
    self->at += end ? (size_t)(end - start) : 0;
    return end || fail(self, "a value expected");
}

/* From just past its bracket. Takes only space unless the list holds numbers alone. */
static inline bool pack_numbers(parser *self) {
    enum { SHORT_LIST = 16 }; /* Bytes. Beyond this, the C library is quicker. */
    static const bool IS_IN_LIST[UINT8_MAX + 1] = {
        ['0'] = 1, ['1'] = 1, ['2'] = 1, ['3'] = 1,  ['4'] = 1, ['5'] = 1, ['6'] = 1,
        ['7'] = 1, ['8'] = 1, ['9'] = 1, ['-'] = 1,  ['+'] = 1, ['.'] = 1, ['e'] = 1,
        ['E'] = 1, [','] = 1, [' '] = 1, ['\t'] = 1, ['\n'] = 1};
    if (!self->how->packs_numbers || peek(self) == ']') {
        return false;
    }
    char *end = self->block->bytes + self->at;
    int32_t lines = 0;
    for (int32_t steps = 1; IS_IN_LIST[(uint8_t)*end]; steps++) {
        lines += *end++ == '\n';
        end += steps > SHORT_LIST ? strspn(end, "0123456789, ") : 0;
    }
    if (*end != ']') {
        return false;
    }
    *end = '\0';
    self->line += lines;
    self->at = (size_t)(end - self->block->bytes) + 1;
    return true;
}

/* ---- Lists and objects ---- */

static inline bool read_value(parser *self, size_t key_at, int32_t depth);

static inline bool read_key(parser *self, size_t *key_at, int32_t depth) {
    if (!take(self, '"')) {
        return fail(self, "a name in double quotes expected");
    }
    *key_at = self->at;
    if (!read_string(self)) {
        return false;
    }
    if (!take(self, ':')) {
        return fail(self, "':' expected");
    }
    return depth > 0 || !self->how->goes_on_after ||
           self->how->goes_on_after(self->how->context, self->block->bytes + *key_at);
}

static bool read_holder(parser *self, qn_value_type type, size_t key_at, int32_t depth) {
    const bool is_list = type == QN_VALUE_LIST;
    const char closer = is_list ? ']' : '}';
    const int32_t first = self->open.count;
    const int32_t line = self->line;
    if (depth == QN_MAX_NESTING) {
        return qn_fail(self->how->err, self->how->path, line, "nested deeper than the limit of %d",
                       QN_MAX_NESTING);
    }
    for (bool more = peek(self) != closer; more; more = take(self, ',')) {
        if (peek(self) == closer) {
            return fail(self, "a comma too many");
        }
        size_t child_at = self->at;
        if ((!is_list && !read_key(self, &child_at, depth)) ||
            !read_value(self, child_at, depth + 1)) {
            return false;
        }
    }
    if (!take(self, closer)) {
        return fail(self, is_list ? "',' or ']' expected" : "',' or '}' expected");
    }
    const int32_t count = self->open.count - first;
    if (self->block->size + (size_t)count * sizeof(qn_value) > MOST_BYTES) {
        return qn_fail(self->how->err, self->how->path, line, "it holds too many values");
    }
    const qn_value holder =
        qn_tree_hold(self->block, type, key_at, line, self->open.items + first, count);
    self->open.count = first;
    *QN_PUSH(self->open) = holder;
    return true;
}

/* Adds the value to those that are open. */
static inline bool read_value(parser *self, size_t key_at, int32_t depth) {
    const char opener = peek(self);
    self->at += opener == '"' || opener == '[' || opener == '{';
    const size_t text_at = self->at;
    qn_value_type type = opener == '"' ? QN_VALUE_TEXT : QN_VALUE_NUMBERS;
    if (opener == '{' || (opener == '[' && !pack_numbers(self))) {
        return read_holder(self, opener == '{' ? QN_VALUE_OBJECT : QN_VALUE_LIST, key_at, depth);
    }
    if (opener != '[' && !(opener == '"' ? read_string(self) : read_word(self, &type))) {
        return false;
    }
    *QN_PUSH(self->open) = qn_loose_value(type, key_at, text_at);
    return true;
}

const qn_value *qn_tree_from_json(qn_buffer *block, const qn_json_reading *how) {
    parser self = {block, how, .end = block->size, .line = 1};
    qn_buffer_extend(block, 0); /* An empty buffer has no text at all until now. */
    QN_RESERVE(self.open, 1);
    peek(&self);
    bool ok = read_value(&self, self.at, 0);
    peek(&self);
    ok = ok && (self.at == self.end || fail(&self, "the end of the text expected"));
    const qn_value *root = ok ? qn_tree_finish(block, self.open.items[0]) : NULL;
    qn_free(self.open.items);
    return root;
}
