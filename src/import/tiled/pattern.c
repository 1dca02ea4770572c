#include "import/tiled/pattern.h"

#include "import/ascii.h"

#include <quoin/file.h>

#include <stdlib.h>
#include <string.h>

enum { MOST_STEPS = 100000, MOST_REPEATS = 1000, GROUP_EDGES = 4 };

/* What matches one letter, with how often it may. */
typedef struct {
    const char *start, *end;
    long least, most;
    const char *next; /* NULL if it is not supported. */
} piece;

typedef struct {
    const char *name;
    const char *edges[GROUP_EDGES];
    int32_t steps;
} matcher;

static bool is_word(char letter) {
    return qn_is_digit(letter) || letter == '_' || qn_is_ascii_letter(letter);
}

static bool escape_takes(char escape, char letter) {
    if (escape == 'd' || escape == 'w') {
        return escape == 'd' ? qn_is_digit(letter) : is_word(letter);
    }
    return escape == letter;
}

/* Past a letter or an escape; NULL for one that is not supported. */
static const char *after_letter(const char *at) {
    if (at[0] != '\\') {
        return at[0] ? at + 1 : NULL;
    }
    return at[1] && (!is_word(at[1]) || strchr("dw_", at[1])) ? at + 2 : NULL;
}

static piece read_piece(const char *at) {
    piece read = {at, strchr("|?*+{", *at) ? NULL : after_letter(at), 1, 1};
    if (*at == '[') {
        while (read.end && *read.end != ']') {
            read.end = after_letter(read.end);
        }
        read.end = read.end ? read.end + 1 : NULL;
    }
    read.next = read.end;
    if (read.end && *read.end == '{') {
        char *rest = NULL;
        read.least = read.most = strtol(read.end + 1, &rest, 10);
        if (*rest == ',') {
            const bool is_open = rest[1] == '}';
            read.most = strtol(rest + 1, &rest, 10) + (is_open ? MOST_REPEATS : 0);
        }
        read.next = *rest == '}' && read.least >= 0 ? rest + 1 : NULL;
    } else if (read.end && *read.end && strchr("?*+", *read.end)) {
        read.least = *read.end == '+';
        read.most = *read.end == '?' ? 1 : MOST_REPEATS;
        read.next++;
    }
    return read;
}

static bool piece_takes(const piece *part, char letter) {
    const char *at = part->start;
    if (*at != '[') {
        return *at == '\\' ? escape_takes(at[1], letter) : *at == '.' || *at == letter;
    }
    const bool negated = at[1] == '^';
    bool found = false;
    for (at += 1 + negated; at < part->end - 1; at += *at == '\\' ? 2 : 1) {
        if (*at == '\\') {
            found = found || escape_takes(at[1], letter);
        } else if (at[1] == '-' && at + 2 < part->end - 1) {
            found = found || (letter >= at[0] && letter <= at[2]);
            at += 2;
        } else {
            found = found || *at == letter;
        }
    }
    return found != negated;
}

bool qn_pattern_is_supported(const char *pattern) {
    int32_t edges = 0;
    const char *at = strlen(pattern) < QN_MAX_PATH ? pattern : NULL;
    while (at && *at) {
        if (*at == '(' || *at == ')') {
            at = *at == "()"[edges++ % 2] ? at + 1 : NULL;
        } else {
            at = *at == '^' || *at == '$' ? at + 1 : read_piece(at).next;
        }
    }
    return at && edges == GROUP_EDGES;
}

static bool match_from(matcher *self, const char *pattern, const char *text, int32_t edge) {
    if (*pattern == '\0' || ++self->steps > MOST_STEPS) {
        return *pattern == '\0';
    }
    if (*pattern == '(' || *pattern == ')') {
        self->edges[edge] = text;
        return match_from(self, pattern + 1, text, edge + 1);
    }
    if (*pattern == '^' || *pattern == '$') {
        return (*pattern == '^' ? text == self->name : *text == '\0') &&
               match_from(self, pattern + 1, text, edge);
    }
    const piece part = read_piece(pattern);
    long count = 0;
    while (count < part.most && text[count] && piece_takes(&part, text[count])) {
        count++;
    }
    while (count >= part.least && !match_from(self, part.next, text + count, edge)) {
        count--;
    }
    return count >= part.least;
}

bool qn_pattern_match(const char *pattern, const char *name, int32_t numbers[2]) {
    matcher self = {name, {name, name, name, name}};
    for (const char *start = name; *start; start++) {
        if (match_from(&self, pattern, start, 0)) {
            for (int32_t i = 0; i < 2; i++) {
                const char *const *group = &self.edges[2 * i];
                const qn_path text = qn_path_format("%.*s", (int)(group[1] - group[0]), group[0]);
                const long long number = strtoll(text.text, NULL, 10);
                numbers[i] = number == (int32_t)number ? (int32_t)number : 0;
            }
            return true;
        }
    }
    return false;
}
