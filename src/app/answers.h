/* What the player has chosen and typed on a game's screens, on its way to the ticks. */
#ifndef QUOIN_APP_ANSWERS_H
#define QUOIN_APP_ANSWERS_H

#include "platform/events.h"

#include <quoin/screen.h>

enum { QN_MAX_WAITING_ANSWERS = 4 };

/* Zero is none. Each tick takes one. */
typedef struct {
    struct {
        int32_t choice;
        char text[QN_MAX_TYPED];
    } items[QN_MAX_WAITING_ANSWERS];
    int32_t count;
} qn_answers;

/* Text past the limit is left out, a whole character at a time. Text with no choice joins any that
 * is waiting. */
void qn_answers_add(qn_answers *answers, int32_t choice, const char *text);
/* For a screen that `types`. Returns whether the event was typing, or a press that will be. */
bool qn_answers_type(qn_answers *answers, const qn_event *event);
/* Call just before a tick. The answer is that of `player`. */
bool qn_answers_give(qn_answers *answers, struct qn_session *session, int32_t player,
                     qn_error *err);

#endif
