/* The language that qn_tr speaks on this thread. Other threads, such as the solver's, keep to the
 * original texts. */
#ifndef QUOIN_CORE_LANGUAGE_SPEECH_H
#define QUOIN_CORE_LANGUAGE_SPEECH_H

#include "core/language/catalog.h"

#include <quoin/language.h>

struct qn_assets;
struct qn_font;

/* Zero is the original texts. */
typedef struct {
    const char *code;
    const qn_catalog *game, *engine; /* Searched in this order. Either may be NULL. */
    /* As qn_speech_font, which passes `assets`. */
    bool (*font)(struct qn_assets *assets, int32_t index, struct qn_font **font);
    struct qn_assets *assets;
} qn_speech;

/* `speech`, which may be NULL, must last until it is replaced. Returns the one before. */
const qn_speech *qn_speech_use(const qn_speech *speech);
const qn_speech *qn_speech_in_use(void);
/* Gives one of the fonts that all text falls back on, or NULL if it is broken. False past the last.
 */
bool qn_speech_font(int32_t index, struct qn_font **font);

/* The code of the language in use: the name of its file, such as "es" or "pt_BR", or "en". */
const char *qn_language_code(void);

#endif
