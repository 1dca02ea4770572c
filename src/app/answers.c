#include "app/answers.h"

#include "sim/driving.h"
#include "sim/inspect.h"

#include <quoin/text.h>

#include <string.h>

static const uint32_t NOT_A_CHARACTER = 0xfffd;

static void append(char to[QN_MAX_TYPED], const char *text) {
    const char *end = text + strlen(text);
    size_t used = strlen(to);
    while (text < end) {
        const char *start = text;
        const bool is_valid = qn_utf8_next(&text, end) != NOT_A_CHARACTER;
        const size_t size = (size_t)(text - start);
        if (used + size >= QN_MAX_TYPED) {
            break;
        }
        memcpy(to + used, start, size);
        used += is_valid ? size : 0;
    }
    to[used] = '\0';
}

void qn_answers_add(qn_answers *answers, int32_t choice, const char *text) {
    const bool joins =
        choice == 0 && answers->count > 0 && answers->items[answers->count - 1].choice == 0;
    if (!joins) { /* When they come faster than ticks, the latest stands. */
        answers->count = qn_min(answers->count + 1, QN_MAX_WAITING_ANSWERS);
        answers->items[answers->count - 1].choice = choice;
        answers->items[answers->count - 1].text[0] = '\0';
    }
    append(answers->items[answers->count - 1].text, text ? text : "");
}

bool qn_answers_type(qn_answers *answers, const qn_event *event) {
    const qn_control key = event->pressed || event->repeated ? event->control : QN_CONTROL_NONE;
    if (event->kind == QN_EVENT_TEXT) {
        qn_answers_add(answers, 0, event->text);
    } else if (key == QN_CONTROL_BACKSPACE) {
        qn_answers_add(answers, 0, "\b");
    } else if (key == QN_CONTROL_RETURN || key == QN_CONTROL_KEYPAD_ENTER) {
        qn_answers_add(answers, 0, "\n");
    } else {
        const bool is_function_key = key >= QN_CONTROL_F1 && key <= QN_CONTROL_F12;
        return qn_control_is_key(key) && key != QN_CONTROL_ESCAPE && !is_function_key;
    }
    return true;
}

bool qn_answers_give(qn_answers *answers, struct qn_session *session, int32_t player,
                     qn_error *err) {
    if (answers->count == 0) {
        return true;
    }
    const int32_t choice = answers->items[0].choice;
    const char *text = answers->items[0].text;
    const bool given = player == __builtin_ctz(qn_sim_players(qn_session_sim(session)))
                           ? qn_session_choose(session, choice, text, err)
                           : qn_session_choose_by(session, player, choice, text, err);
    answers->count--;
    memmove(answers->items, answers->items + 1, (size_t)answers->count * sizeof answers->items[0]);
    return given;
}
