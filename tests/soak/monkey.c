#include "soak/monkey.h"

#include "support/support.h"

enum { LETTERS = 26 };

qn_path monkey_file(int32_t index) {
    return scratch_path(qn_path_format("level%d.json", index).text);
}

static void push(soak_monkey *monkey, qn_event event) {
    event.position = monkey->pointer;
    monkey->queue[monkey->queued++] = event;
}

static void push_control(soak_monkey *monkey, qn_event event, bool down) {
    event.kind = QN_EVENT_CONTROL;
    event.value = down;
    event.pressed = down;
    event.released = !down;
    push(monkey, event);
}

static void tap(soak_monkey *monkey, qn_event key) {
    push_control(monkey, key, true);
    push_control(monkey, key, false);
}

static void move_to(soak_monkey *monkey, qn_vec2 position) {
    const qn_vec2 motion = qn_v2_sub(position, monkey->pointer);
    monkey->pointer = position;
    push(monkey, (qn_event){.kind = QN_EVENT_POINTER, .motion = motion});
}

/* Anywhere, with extra visits to the toolbar, and now and then far outside the window. */
static void wander(soak_monkey *monkey) {
    qn_rng *rng = &monkey->rng;
    const float margin = qn_rng_one_in(rng, 40) ? 2000 : 0;
    const float bottom = monkey->size.y / (qn_rng_one_in(rng, 6) ? 12.0F : 1);
    const float x = qn_rng_float(rng, -margin, monkey->size.x + margin);
    move_to(monkey, qn_v2(x, qn_rng_float(rng, -margin, bottom + margin)));
}

static void drag_by(soak_monkey *monkey, qn_control button, int32_t moves) {
    const qn_event event = {.control = button, .shift = qn_rng_one_in(&monkey->rng, 5)};
    wander(monkey);
    push_control(monkey, event, true);
    for (int32_t i = 0; i < moves; i++) {
        wander(monkey);
    }
    /* A release can be lost, as when another window takes the mouse. */
    if (!qn_rng_one_in(&monkey->rng, 15)) {
        push_control(monkey, event, false);
    }
}

static void click(soak_monkey *monkey) {
    drag_by(monkey, QN_CONTROL_MOUSE_LEFT, 0);
}

static void drag(soak_monkey *monkey) {
    const int32_t button = qn_max(qn_rng_range(&monkey->rng, -2, 2), 0);
    drag_by(monkey, QN_CONTROL_MOUSE_LEFT + button, qn_rng_range(&monkey->rng, 1, 3));
}

static void turn_wheel(soak_monkey *monkey) {
    const int32_t most = qn_rng_one_in(&monkey->rng, 10) ? 60 : 3;
    const float steps = (float)qn_rng_range(&monkey->rng, -most, most);
    push(monkey, (qn_event){.kind = QN_EVENT_WHEEL, .motion = {0, steps}});
}

static void press_letter(soak_monkey *monkey) {
    static const char TEXTS[LETTERS][2] = {"a", "b", "c", "d", "e", "f", "g", "h", "i",
                                           "j", "k", "l", "m", "n", "o", "p", "q", "r",
                                           "s", "t", "u", "v", "w", "x", "y", "z"};
    const int32_t letter = qn_rng_below(&monkey->rng, LETTERS);
    qn_event key = {.control = QN_CONTROL_A + letter, .symbol = (uint32_t)TEXTS[letter][0]};
    key.ctrl = qn_rng_one_in(&monkey->rng, 2);
    key.shift = qn_rng_one_in(&monkey->rng, 8);
    tap(monkey, key);
    if (!key.ctrl) {
        push(monkey, (qn_event){.kind = QN_EVENT_TEXT, .text = TEXTS[letter]});
    }
}

static void press_other_key(soak_monkey *monkey) {
    static const qn_control KEYS[] = {
        QN_CONTROL_RETURN,  QN_CONTROL_ESCAPE,    QN_CONTROL_ESCAPE, QN_CONTROL_BACKSPACE,
        QN_CONTROL_TAB,     QN_CONTROL_SPACE,     QN_CONTROL_F1,     QN_CONTROL_HOME,
        QN_CONTROL_PAGE_UP, QN_CONTROL_PAGE_DOWN, QN_CONTROL_DELETE, QN_CONTROL_END,
        QN_CONTROL_LEFT,    QN_CONTROL_RIGHT,     QN_CONTROL_UP,     QN_CONTROL_DOWN};
    qn_event key = {.control = KEYS[qn_rng_below(&monkey->rng, QN_COUNT(KEYS))]};
    key.shift = qn_rng_one_in(&monkey->rng, 8);
    tap(monkey, key);
}

/* What goes into a field that a click has opened. */
static void type_a_value(soak_monkey *monkey) {
    static const char *const VALUES[] = {"0",
                                         "1",
                                         "2",
                                         "-1",
                                         "37",
                                         "0.001",
                                         "1e30",
                                         "nan",
                                         "",
                                         "é",
                                         "%s",
                                         "#f",
                                         "99999999999999999999"};
    click(monkey);
    tap(monkey, (qn_event){.control = QN_CONTROL_A, .symbol = 'a', .ctrl = true});
    const char *value = VALUES[qn_rng_below(&monkey->rng, QN_COUNT(VALUES))];
    push(monkey, (qn_event){.kind = QN_EVENT_TEXT, .text = value});
    tap(monkey, (qn_event){.control = QN_CONTROL_RETURN});
}

static const char *pick_file(soak_monkey *monkey) {
    monkey->path = monkey_file(qn_rng_below(&monkey->rng, MONKEY_FILES));
    return monkey->path.text;
}

static void use_the_desktop(soak_monkey *monkey) {
    if (qn_rng_one_in(&monkey->rng, 4)) {
        push(monkey, (qn_event){.kind = QN_EVENT_DROP, .text = pick_file(monkey)});
    } else {
        push(monkey, (qn_event){.kind = QN_EVENT_FOCUS_LOST});
    }
}

static void answer_file_dialog(soak_monkey *monkey) {
    if (qn_rng_one_in(&monkey->rng, 3)) {
        tap(monkey, (qn_event){.control = QN_CONTROL_ESCAPE});
        return;
    }
    tap(monkey, (qn_event){.control = QN_CONTROL_A, .symbol = 'a', .ctrl = true});
    push(monkey, (qn_event){.kind = QN_EVENT_TEXT, .text = pick_file(monkey)});
    tap(monkey, (qn_event){.control = QN_CONTROL_RETURN});
}

static bool is_resting(const soak_monkey *monkey) {
    return monkey->taken == monkey->queued;
}

qn_event monkey_next(soak_monkey *monkey, bool in_file_dialog) {
    static void (*const GESTURES[])(soak_monkey *) = {
        click,        click,           click,          click,        drag,         drag,
        drag,         turn_wheel,      press_letter,   press_letter, press_letter, press_other_key,
        type_a_value, press_other_key, use_the_desktop};
    /* A gesture that was begun outside the dialog must not go on inside it. */
    if (is_resting(monkey) || in_file_dialog != monkey->in_file_dialog) {
        monkey->queued = monkey->taken = 0;
        monkey->in_file_dialog = in_file_dialog;
        if (in_file_dialog) {
            answer_file_dialog(monkey);
        } else {
            GESTURES[qn_rng_below(&monkey->rng, QN_COUNT(GESTURES))](monkey);
        }
    }
    return monkey->queue[monkey->taken++];
}
