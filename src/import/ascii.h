/* Letters and digits, whatever the program's locale. */
#ifndef QUOIN_IMPORT_ASCII_H
#define QUOIN_IMPORT_ASCII_H

#include <quoin/base.h>

static inline bool qn_is_digit(char letter) {
    return (unsigned char)(letter - '0') <= 9;
}

static inline char qn_lower_case(char letter) {
    return (char)(letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter);
}

static inline bool qn_is_ascii_letter(char letter) {
    return qn_lower_case(letter) >= 'a' && qn_lower_case(letter) <= 'z';
}

#endif
