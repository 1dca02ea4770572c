/* The values of fields: their ranges, and how they are typed and shown. */
#include "world/data/strings.h"
#include "world/field_values.h"

#include <quoin/number.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { DEFAULT_MAX = 1 << 24, MAX_COLOR = 0xffffff, COLOR_DIGITS = 6 };

/* False and true take turns. */
static const char *const BOOL_WORDS[] = {"false", "true", "off", "on", "no", "yes", "0", "1", NULL};

int32_t qn_field_choice_count(const qn_field *field) {
    int32_t count = 0;
    while (field->choices && field->choices[count]) {
        count++;
    }
    return count;
}

static int32_t find_word(const char *const *words, const char *text) {
    for (int32_t i = 0; words[i]; i++) {
        if (strcasecmp(words[i], text) == 0) {
            return i;
        }
    }
    return -1;
}

double qn_field_initial(const qn_field *field) {
    return qn_field_is_text(field) ? qn_string_number(qn_string_of(field->text)) : field->initial;
}

double qn_field_min(const qn_field *field) {
    return field->type == QN_FIELD_INT || field->type == QN_FIELD_FLOAT ? field->min : 0;
}

double qn_field_max(const qn_field *field) {
    switch (field->type) {
    case QN_FIELD_BOOL:
        return 1;
    case QN_FIELD_CHOICE:
        return qn_field_choice_count(field) - 1;
    case QN_FIELD_FLAGS:
        return ldexp(1, qn_field_choice_count(field)) - 1;
    case QN_FIELD_COLOR:
        return MAX_COLOR;
    default:
        return field->min == 0 && field->max == 0 ? DEFAULT_MAX : field->max;
    }
}

double qn_field_clamp(const qn_field *field, double value) {
    if (qn_field_is_text(field)) {
        return qn_string_number(qn_string_from_number(value));
    }
    double low = qn_field_min(field);
    double high = qn_field_max(field);
    if (field->type != QN_FIELD_FLOAT) {
        return fmin(fmax(round(value), low), high);
    }
    /* It may be kept as a float, which may round to just past a limit. */
    bool rounded_limit = value == (float)low || value == (float)high;
    return rounded_limit ? value : fmin(fmax(value, low), high);
}

static qn_field_text describe_choices(const qn_field *field) {
    qn_field_text words = field->type == QN_FIELD_FLAGS ? (qn_field_text){"any, joined by |, of"}
                                                        : (qn_field_text){"one of"};
    for (int32_t i = 0; field->choices[i]; i++) {
        size_t used = strlen(words.text);
        snprintf(words.text + used, sizeof words.text - used, "%s %s", i ? "," : "",
                 field->choices[i]);
    }
    return words;
}

qn_field_text qn_field_describe(const qn_field *field) {
    qn_field_text words;
    switch (field->type) {
    case QN_FIELD_BOOL:
        return (qn_field_text){"true or false"};
    case QN_FIELD_CHOICE:
    case QN_FIELD_FLAGS:
        return describe_choices(field);
    case QN_FIELD_COLOR:
        return (qn_field_text){"a colour such as #80ff40"};
    case QN_FIELD_ENTITY:
        return (qn_field_text){"the id of an entity, or 0"};
    case QN_FIELD_TEXT:
    case QN_FIELD_LEVEL:
    case QN_FIELD_ASSET:
        snprintf(words.text, sizeof words.text, "text of under %d bytes", QN_MAX_STRING);
        return words;
    default:
        snprintf(words.text, sizeof words.text, "a %snumber from %s to %s",
                 field->type == QN_FIELD_INT ? "whole " : "",
                 qn_number_format(qn_field_min(field)).text,
                 qn_number_format(qn_field_max(field)).text);
        return words;
    }
}

static bool refuse(const qn_field *field, const char *given, qn_error *err) {
    return qn_fail(err, NULL, 0, "%s must be %s, not \"%.200s\"", field->name,
                   qn_field_describe(field).text, given);
}

bool qn_field_check(const qn_field *field, double value, qn_error *err) {
    return qn_field_clamp(field, value) == value ||
           refuse(field, qn_number_format(value).text, err);
}

static double parse_color(const char *text) {
    const char *digits = text[0] == '#' ? text + 1 : text;
    bool is_hex =
        strlen(digits) == COLOR_DIGITS && strspn(digits, "0123456789abcdefABCDEF") == COLOR_DIGITS;
    return is_hex ? (double)strtol(digits, NULL, 16) : -1;
}

static double parse_flags(const qn_field *field, const char *text) {
    static const char BETWEEN[] = "|,";
    uint32_t bits = 0;
    while (*(text += strspn(text, "|, "))) {
        int length = (int)strcspn(text, BETWEEN);
        while (text[length - 1] == ' ') {
            length--;
        }
        qn_field_text name;
        snprintf(name.text, sizeof name.text, "%.*s", length, text);
        const int32_t index = find_word(field->choices, name.text);
        if (index < 0) {
            return -1;
        }
        bits |= 1U << index;
        text += length;
    }
    return bits;
}

/* Returns a value that the field refuses if `text` is not of its type. */
static double parse_value(const qn_field *field, const char *text) {
    double number = 0;
    if (qn_field_is_text(field)) {
        return strlen(text) < QN_MAX_STRING ? qn_string_number(qn_string_of(text)) : -1;
    }
    switch (field->type) {
    case QN_FIELD_BOOL:
        return find_word(BOOL_WORDS, text) % 2;
    case QN_FIELD_CHOICE:
        return find_word(field->choices, text);
    case QN_FIELD_FLAGS:
        return parse_flags(field, text);
    case QN_FIELD_COLOR:
        return parse_color(text);
    default:
        return qn_number_parse(text, &number) ? number : NAN;
    }
}

bool qn_field_parse(const qn_field *field, const char *text, double *out, qn_error *err) {
    double value = parse_value(field, text);
    if (!qn_field_check(field, value, NULL)) {
        return refuse(field, text, err);
    }
    *out = value;
    return true;
}

static qn_field_text format_flags(const qn_field *field, uint32_t bits) {
    qn_field_text words = {""};
    for (int32_t i = 0; field->choices[i]; i++) {
        const size_t used = strlen(words.text);
        if (bits >> i & 1) {
            snprintf(words.text + used, sizeof words.text - used, "%s%s", used ? "|" : "",
                     field->choices[i]);
        }
    }
    return words;
}

qn_field_text qn_field_format(const qn_field *field, double value) {
    qn_field_text words;
    double allowed = qn_field_clamp(field, value);
    if (qn_field_is_text(field)) {
        snprintf(words.text, sizeof words.text, "%s", qn_number_as_text(value));
    } else if (field->type == QN_FIELD_FLAGS) {
        words = format_flags(field, (uint32_t)allowed);
    } else if (field->type == QN_FIELD_COLOR) {
        snprintf(words.text, sizeof words.text, "#%06x", (unsigned)allowed);
    } else if (field->type == QN_FIELD_BOOL || field->type == QN_FIELD_CHOICE) {
        const char *const *names = field->type == QN_FIELD_BOOL ? BOOL_WORDS : field->choices;
        snprintf(words.text, sizeof words.text, "%s", names[(int32_t)allowed]);
    } else {
        snprintf(words.text, sizeof words.text, "%s", qn_number_format(value).text);
    }
    return words;
}
