/* Who plays at this machine, and on which device. One who is alone is worked by every device.
 * Among several, a gamepad is one player's, and the keyboard is one's or is halved between two. */
#ifndef QUOIN_APP_SEATS_H
#define QUOIN_APP_SEATS_H

#include "platform/controls.h"

#include <quoin/input.h>

enum {
    /* Gamepads come first. The keyboard has the mouse and the touch screen with it. */
    QN_DEVICE_KEYS = QN_MAX_GAMEPADS,
    QN_DEVICE_COUNT,
    QN_NOBODY = -1,
};

/* Sets of players and of devices have a bit for each. Begin it with qn_seats_set. */
typedef struct {
    int32_t most; /* Players that there is room for. */
    uint32_t players;
    uint32_t settled; /* Those who have used their device. The others' may be dealt again. */
    uint32_t devices[QN_MAX_PLAYERS]; /* One, and perhaps a second while that is unplugged. */
    uint32_t plugged;                 /* The gamepads that are there. */
    int32_t strays; /* Presses on other devices since a lone player last used their own. */
} qn_seats;

typedef enum {
    QN_SEATS_AS_BEFORE,
    QN_SEATS_INVITE, /* The gamepad is nobody's, and Start on it would join. */
    QN_SEATS_JOINED,
} qn_seats_news;

/* Makes these the players. One who was in before gets their device back, if it is still free. */
void qn_seats_set(qn_seats *seats, uint32_t players, int32_t most);
/* Follows a change in which gamepads are there. */
void qn_seats_plug(qn_seats *seats, uint32_t plugged);
/* Hears of a press, and of the player whom it `worked`. A device that is nobody's goes to a player
 * who needs one, and else Start on it brings in a new player. */
qn_seats_news qn_seats_press(qn_seats *seats, int32_t device, qn_control control, int32_t worked);
/* Whether nobody needs one. */
bool qn_seats_are_content(const qn_seats *seats);

bool qn_seats_can_join(const qn_seats *seats, int32_t device);
/* Brings in the lowest number that is free, and returns it. It must be able to. */
int32_t qn_seats_join(qn_seats *seats, int32_t device);
/* The last player cannot. */
void qn_seats_leave(qn_seats *seats, int32_t player);

static inline bool qn_seats_are_shared(const qn_seats *seats) {
    return __builtin_popcount(seats->players) > 1;
}
/* The players who have a device as their own. */
uint32_t qn_seats_holders(const qn_seats *seats, int32_t device);
/* The player whom a device works, or QN_NOBODY. Of two at the keyboard, it is the left. */
int32_t qn_seats_owner(const qn_seats *seats, int32_t device);
/* The one that a player has in hand, or their unplugged gamepad, or QN_DEVICE_COUNT for none. */
int32_t qn_seats_device(const qn_seats *seats, int32_t player);
/* The bindings (app/layouts.h) by which a player is worked. */
int32_t qn_seats_layout(const qn_seats *seats, int32_t player);

#endif
