/* The values of fields: their ranges, and how they are typed and shown. */
#include <quoin/number.h>
#include <quoin/tables.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { DEFAULT_MAX = 1 << 24, MAX_COLOR = 0xffffff, COLOR_DIGITS = 6 };

/* False and true take turns. */
static const char *const BOOL_WORDS[] = {"false", "true", "off", "on", "no", "yes", "0", "1", NULL};

static int32_t count_words(const char *const *words) {
    int32_t count = 0;
    while (words[count]) {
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

double qn_field_min(const qn_field *field) {
    return field->type == QN_FIELD_INT || field->type == QN_FIELD_FLOAT ? field->min : 0;
}

double qn_field_max(const qn_field *field) {
    switch (field->type) {
    case QN_FIELD_BOOL:
        return 1;
    case QN_FIELD_CHOICE:
        return count_words(field->choices) - 1;
    case QN_FIELD_COLOR:
        return MAX_COLOR;
    default:
        return field->min == 0 && field->max == 0 ? DEFAULT_MAX : field->max;
    }
}

double qn_field_clamp(const qn_field *field, double value) {
    double low = qn_field_min(field);
    double high = qn_field_max(field);
    if (field->type != QN_FIELD_FLOAT) {
        return fmin(fmax(round(value), low), high);
    }
    /* Entities keep their fields as floats, which may round to just past a limit. */
    bool rounded_limit = value == (float)low || value == (float)high;
    return rounded_limit ? value : fmin(fmax(value, low), high);
}

static qn_field_text describe_choices(const qn_field *field) {
    qn_field_text words = {"one of"};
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
        return describe_choices(field);
    case QN_FIELD_COLOR:
        return (qn_field_text){"a colour such as #80ff40"};
    case QN_FIELD_TEXT:
        snprintf(words.text, sizeof words.text, "one line of under %d bytes", QN_MAX_TEXT);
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
    return qn_fail(err, NULL, 0, "%s must be %s, not \"%s\"", field->name,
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

/* Returns a value that the field refuses if `text` is not of its type. */
static double parse_value(const qn_field *field, const char *text) {
    double number = 0;
    switch (field->type) {
    case QN_FIELD_BOOL:
        return find_word(BOOL_WORDS, text) % 2;
    case QN_FIELD_CHOICE:
        return find_word(field->choices, text);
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

qn_field_text qn_field_format(const qn_field *field, double value) {
    qn_field_text words;
    double allowed = qn_field_clamp(field, value);
    if (field->type == QN_FIELD_COLOR) {
        snprintf(words.text, sizeof words.text, "#%06x", (unsigned)allowed);
    } else if (field->type == QN_FIELD_BOOL || field->type == QN_FIELD_CHOICE) {
        const char *const *names = field->type == QN_FIELD_BOOL ? BOOL_WORDS : field->choices;
        snprintf(words.text, sizeof words.text, "%s", names[(int32_t)allowed]);
    } else {
        snprintf(words.text, sizeof words.text, "%s", qn_number_format(value).text);
    }
    return words;
}
