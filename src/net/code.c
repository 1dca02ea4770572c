#include "net/code.h"

#include <quoin/memory.h>

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

/* Crockford's base 32, which has no two symbols that look alike. 20 of them are 100 bits. */
static const char SYMBOLS[] = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";
enum { SYMBOL_COUNT = 20, GROUP_SIZE = 4 };

void qn_sodium_start(void) {
    if (sodium_init() < 0) {
        abort(); /* It fails only if it cannot take its own lock. */
    }
}

void qn_wire_make_code(char code[QN_WIRE_CODE_SIZE]) {
    qn_sodium_start();
    for (int32_t i = 0; i < SYMBOL_COUNT; i++) {
        if (i > 0 && i % GROUP_SIZE == 0) {
            *code++ = '-';
        }
        *code++ = SYMBOLS[randombytes_uniform(sizeof SYMBOLS - 1)];
    }
    *code = '\0';
}

static char plain_symbol(char typed) {
    const char upper = typed >= 'a' && typed <= 'z' ? (char)(typed - 'a' + 'A') : typed;
    if (upper == 'O') {
        return '0';
    }
    return upper == 'I' || upper == 'L' ? '1' : upper;
}

static void derive(uint8_t *out, size_t size, const char *purpose, const qn_buffer *code) {
    uint8_t key[crypto_generichash_KEYBYTES] = {0};
    memcpy(key, purpose, strlen(purpose) + 1);
    crypto_generichash(out, size, (const uint8_t *)code->bytes, code->size, key, sizeof key);
}

bool qn_secret_from_code(const char *code, qn_secret *out, qn_error *error) {
    if (!code || !*code) {
        return qn_fail(error, NULL, 0, "The game's code is missing.");
    }
    qn_buffer plain = {0};
    for (const char *typed = code; *typed; typed++) {
        if (!strchr("- \t\r\n", *typed)) {
            *qn_buffer_extend(&plain, 1) = plain_symbol(*typed);
        }
    }
    qn_sodium_start();
    derive(out->key, sizeof out->key, "Quoin key", &plain);
    derive(out->room, sizeof out->room, "Quoin room", &plain);
    qn_buffer_free(&plain);
    return true;
}
