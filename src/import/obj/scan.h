/* Words and numbers in OBJ text that ends with a zero. It is the reader's inner loop. */
#ifndef QUOIN_IMPORT_OBJ_SCAN_H
#define QUOIN_IMPORT_OBJ_SCAN_H

#include "import/ascii.h"

#include <math.h>

typedef struct {
    const char *at;
    int32_t line;
} qn_scan;

static inline bool qn_is_line_end(char letter) {
    return letter == '\n' || letter == '\r' || letter == '\0';
}

static inline bool qn_is_blank(char letter) {
    return letter == ' ' || letter == '\t';
}

/* Steps over one line's end. */
static inline void qn_scan_newline(qn_scan *scan) {
    scan->at += scan->at[0] == '\r' && scan->at[1] == '\n' ? 2 : 1;
    scan->line++;
}

/* A backslash at the end of a line joins the next one to it. */
static inline bool qn_is_continuation(const char *at) {
    return at[0] == '\\' && (at[1] == '\n' || at[1] == '\r');
}

/* Skips spaces, and returns whether the line goes on with more than a comment. */
static inline bool qn_scan_more(qn_scan *scan) {
    for (;;) {
        while (qn_is_blank(*scan->at)) {
            scan->at++;
        }
        if (!qn_is_continuation(scan->at)) {
            return !qn_is_line_end(*scan->at) && *scan->at != '#';
        }
        scan->at++;
        qn_scan_newline(scan);
    }
}

static inline bool qn_ends_word(const char *at) {
    return (unsigned char)*at <= ' ' || *at == '#' || qn_is_continuation(at);
}

/* A whole number with any sign. One that is too large becomes the largest. */
static inline bool qn_scan_int(qn_scan *scan, int32_t *out) {
    const char *at = scan->at;
    const bool is_negative = *at == '-';
    at += is_negative || *at == '+';
    const char *first = at;
    uint64_t value = 0;
    for (; qn_is_digit(*at); at++) {
        value = value * 10 + (uint64_t)(*at - '0');
    }
    const int32_t kept = at - first > 18 || value > INT32_MAX ? INT32_MAX : (int32_t)value;
    *out = is_negative ? -kept : kept;
    scan->at = at;
    return at > first;
}

static inline double qn_scale_by_ten(double value, int64_t power) {
    static const double POWERS[] = {1,    1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9, 1e10,
                                    1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20};
    if (power <= 0 && power > -QN_COUNT(POWERS)) {
        return value / POWERS[-power];
    }
    return value == 0 ? 0 : value * pow(10, (double)power);
}

/* One word as a number, with a point or, as some exporters write abroad, a comma. It is within a
 * float's last bit of what strtod gives, and several times as quick. */
static inline bool qn_scan_float(qn_scan *scan, float *out) {
    const char *at = scan->at;
    const bool is_negative = *at == '-';
    at += is_negative || *at == '+';
    const char *first = at;
    const uint64_t full = UINT64_MAX / 100;
    uint64_t digits = 0;
    int64_t power = 0;
    for (; qn_is_digit(*at); at++) {
        power += digits >= full;
        digits = digits < full ? digits * 10 + (uint64_t)(*at - '0') : digits;
    }
    if (*at == '.' || *at == ',') {
        for (at++, first++; qn_is_digit(*at) && digits < full; at++, power--) {
            digits = digits * 10 + (uint64_t)(*at - '0');
        }
        while (qn_is_digit(*at)) {
            at++;
        }
    }
    qn_scan rest = {at + 1};
    int32_t exponent = 0;
    const bool has_digits = at > first;
    if ((*at == 'e' || *at == 'E') && qn_scan_int(&rest, &exponent)) {
        at = rest.at;
    }
    if (!has_digits || !qn_ends_word(at)) {
        return false;
    }
    const float size = (float)qn_scale_by_ten((double)(int64_t)digits, power + exponent);
    *out = is_negative ? -size : size;
    scan->at = at;
    return true;
}

#endif
