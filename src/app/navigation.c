#include "app/navigation.h"

enum { MAX_CONTROLS = 4 };

static const qn_control controls[][MAX_CONTROLS] = {
    [QN_GO_UP] = {QN_CONTROL_UP, QN_CONTROL_W, QN_CONTROL_PAD_UP, QN_CONTROL_STICK_UP},
    [QN_GO_DOWN] = {QN_CONTROL_DOWN, QN_CONTROL_S, QN_CONTROL_PAD_DOWN, QN_CONTROL_STICK_DOWN},
    [QN_GO_LEFT] = {QN_CONTROL_LEFT, QN_CONTROL_A, QN_CONTROL_PAD_LEFT, QN_CONTROL_STICK_LEFT},
    [QN_GO_RIGHT] = {QN_CONTROL_RIGHT, QN_CONTROL_D, QN_CONTROL_PAD_RIGHT, QN_CONTROL_STICK_RIGHT},
    [QN_GO_ACCEPT] = {QN_CONTROL_RETURN, QN_CONTROL_KEYPAD_ENTER, QN_CONTROL_SPACE,
                      QN_CONTROL_PAD_A},
    [QN_GO_BACK] = {QN_CONTROL_ESCAPE, QN_CONTROL_PAD_B, QN_CONTROL_PAD_START,
                    QN_CONTROL_MOUSE_RIGHT},
};

qn_navigation qn_navigation_of(const qn_event *event) {
    for (qn_navigation way = QN_GO_UP; way <= QN_GO_BACK; way++) {
        const bool acts = event->pressed || (event->repeated && way < QN_GO_ACCEPT);
        for (int32_t i = 0; acts && i < MAX_CONTROLS; i++) {
            if (controls[way][i] == event->control) {
                return way;
            }
        }
    }
    return QN_GO_NOWHERE;
}
