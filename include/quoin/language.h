/* quoin/language.h: the words that players see, in their language (docs/languages.md).
 * Translations are gettext's PO files, at languages/CODE.po among the game's assets. */
#ifndef QUOIN_LANGUAGE_H
#define QUOIN_LANGUAGE_H

#include <quoin/base.h>

QN_BEGIN_DECLS

#define QN_SAME_FORMAT(at) __attribute__((format_arg(at)))

/* `text` in the player's language, or itself if it has no translation. The result lasts as long as
 * the assets. It takes the same printf arguments as `text`, whatever a translator wrote:
 *   qn_draw_text(canvas, at, &style, qn_tr("Level %d"), number);
 * Call it while drawing. Rules keep the original text, so that the state is the same in every
 * language. */
const char *qn_tr(const char *text) QN_SAME_FORMAT(1);
/* The same, where one text has several meanings: qn_tr_in("door", "Open"). */
const char *qn_tr_in(const char *context, const char *text) QN_SAME_FORMAT(2);
/* The form that goes with `count`: qn_tr_plural("%d coin", "%d coins", coins). */
const char *qn_tr_plural(const char *one, const char *many, int64_t count) QN_SAME_FORMAT(1)
    QN_SAME_FORMAT(2);
const char *qn_tr_plural_in(const char *context, const char *one, const char *many, int64_t count)
    QN_SAME_FORMAT(2) QN_SAME_FORMAT(3);

/* Marks text for `quoin words` to gather, in a table or in the rules, where it is too early to
 * translate it. Pass it to qn_tr when it is shown. */
#define QN_WORDS(text) text

enum { QN_MAX_LANGUAGE_CODE = 16 }; /* Bytes, with the terminator. */

QN_END_DECLS
#endif
