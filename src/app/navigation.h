/* What keys and gamepads mean in the app's own menus. They cannot be rebound. */
#ifndef QUOIN_APP_NAVIGATION_H
#define QUOIN_APP_NAVIGATION_H

#include "platform/events.h"

typedef enum {
    QN_GO_NOWHERE,
    QN_GO_UP,
    QN_GO_DOWN,
    QN_GO_LEFT,
    QN_GO_RIGHT,
    QN_GO_ACCEPT,
    QN_GO_BACK,
} qn_navigation;

/* A held key repeats a direction, but never accepts or goes back twice. */
qn_navigation qn_navigation_of(const qn_event *event);

#endif
