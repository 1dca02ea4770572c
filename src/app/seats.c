#include "app/seats.h"

#include "app/layouts.h"

/* After so many presses in a row on another device, a lone player has changed to it. Fewer are
 * taken for a friend who is trying the buttons. */
enum { PRESSES_TO_CHANGE = 6 };

static const uint32_t KEYS = QN_BIT(QN_DEVICE_KEYS);

uint32_t qn_seats_holders(const qn_seats *seats, int32_t device) {
    uint32_t holders = 0;
    for (int32_t player = 0; player < QN_MAX_PLAYERS; player++) {
        holders |= seats->devices[player] & QN_BIT(device) ? QN_BIT(player) : 0;
    }
    return holders & seats->players;
}

static bool has_room_on(const qn_seats *seats, int32_t device) {
    return __builtin_popcount(qn_seats_holders(seats, device)) < (device == QN_DEVICE_KEYS ? 2 : 1);
}

static uint32_t working_devices(const qn_seats *seats, int32_t player) {
    return seats->devices[player] & (seats->plugged | KEYS);
}

/* Those who are out forget it. */
static void give(qn_seats *seats, int32_t player, int32_t device) {
    for (int32_t other = 0; other < QN_MAX_PLAYERS; other++) {
        if (!(seats->players & QN_BIT(other)) && (seats->devices[other] & QN_BIT(device))) {
            seats->devices[other] = 0;
            seats->settled &= ~QN_BIT(other);
        }
    }
    seats->devices[player] |= QN_BIT(device);
}

/* Gives devices to the players who have not settled: the keyboard to the first of them, as far as
 * the gamepads do not go round. */
static void deal(qn_seats *seats) {
    uint32_t pads = seats->plugged;
    for (int32_t player = 0; player < QN_MAX_PLAYERS; player++) {
        seats->devices[player] = seats->settled & QN_BIT(player) ? seats->devices[player] : 0;
        pads &= seats->players & QN_BIT(player) ? ~seats->devices[player] : ~0U;
    }
    for (uint32_t waiting = seats->players & ~seats->settled; waiting; waiting &= waiting - 1) {
        if (__builtin_popcount(waiting) > __builtin_popcount(pads) &&
            has_room_on(seats, QN_DEVICE_KEYS)) {
            give(seats, __builtin_ctz(waiting), QN_DEVICE_KEYS);
        } else if (pads != 0) {
            give(seats, __builtin_ctz(waiting), __builtin_ctz(pads));
            pads &= pads - 1;
        }
    }
}

void qn_seats_set(qn_seats *seats, uint32_t players, int32_t most) {
    seats->players = players;
    seats->most = most;
    deal(seats);
}

void qn_seats_plug(qn_seats *seats, uint32_t plugged) {
    const uint32_t arrived = plugged & ~seats->plugged;
    seats->plugged = plugged;
    for (int32_t player = 0; player < QN_MAX_PLAYERS; player++) {
        if (seats->devices[player] & arrived) { /* What stood in for it is free again. */
            seats->devices[player] &= arrived;
        }
    }
    deal(seats);
}

bool qn_seats_can_join(const qn_seats *seats, int32_t device) {
    return __builtin_popcount(seats->players) < seats->most && has_room_on(seats, device);
}

static void settle(qn_seats *seats, int32_t player, int32_t device) {
    const bool stands_in = qn_seats_are_shared(seats) && (seats->settled & QN_BIT(player));
    seats->devices[player] &= stands_in ? ~(seats->plugged | KEYS) : 0;
    give(seats, player, device);
    seats->settled |= QN_BIT(player);
    seats->strays = 0;
    deal(seats);
}

int32_t qn_seats_join(qn_seats *seats, int32_t device) {
    const int32_t player = __builtin_ctz(~seats->players);
    seats->players |= QN_BIT(player);
    seats->settled &= ~QN_BIT(player);
    settle(seats, player, device);
    return player;
}

void qn_seats_leave(qn_seats *seats, int32_t player) {
    if (qn_seats_are_shared(seats)) {
        seats->players &= ~QN_BIT(player);
        seats->settled &= ~QN_BIT(player);
        deal(seats);
    }
}

/* One who has nothing that works comes before one who has not yet tried what they were dealt. */
static int32_t find_needy(const qn_seats *seats) {
    for (uint32_t left = seats->players; left; left &= left - 1) {
        if (working_devices(seats, __builtin_ctz(left)) == 0) {
            return __builtin_ctz(left);
        }
    }
    const uint32_t unsettled = seats->players & ~seats->settled;
    return unsettled != 0 ? __builtin_ctz(unsettled) : QN_NOBODY;
}

bool qn_seats_are_content(const qn_seats *seats) {
    return find_needy(seats) == QN_NOBODY;
}

qn_seats_news qn_seats_press(qn_seats *seats, int32_t device, qn_control control, int32_t worked) {
    if (qn_seats_holders(seats, device) != 0) {
        seats->settled |= QN_BIT(worked);
        seats->strays = 0;
        return QN_SEATS_AS_BEFORE;
    }
    const int32_t needy = find_needy(seats);
    if (needy != QN_NOBODY) {
        settle(seats, needy, device);
        return QN_SEATS_AS_BEFORE;
    }
    const bool may_join = device != QN_DEVICE_KEYS && qn_seats_can_join(seats, device);
    if (may_join && control == QN_CONTROL_PAD_START) {
        qn_seats_join(seats, device);
        return QN_SEATS_JOINED;
    }
    if (qn_seats_are_shared(seats)) {
        return may_join ? QN_SEATS_INVITE : QN_SEATS_AS_BEFORE;
    }
    if (++seats->strays == PRESSES_TO_CHANGE) {
        settle(seats, __builtin_ctz(seats->players), device);
    }
    return may_join && seats->strays == 1 ? QN_SEATS_INVITE : QN_SEATS_AS_BEFORE;
}

int32_t qn_seats_owner(const qn_seats *seats, int32_t device) {
    const uint32_t owners =
        qn_seats_are_shared(seats) ? qn_seats_holders(seats, device) : seats->players;
    return owners != 0 ? __builtin_ctz(owners) : QN_NOBODY;
}

int32_t qn_seats_device(const qn_seats *seats, int32_t player) {
    const uint32_t working = working_devices(seats, player);
    return __builtin_ctz(working ? working : seats->devices[player] | QN_BIT(QN_DEVICE_COUNT));
}

int32_t qn_seats_layout(const qn_seats *seats, int32_t player) {
    const uint32_t typists = qn_seats_holders(seats, QN_DEVICE_KEYS);
    if (seats->most == 1) { /* Online, whatever the number. */
        return 0;
    }
    if (!(typists & QN_BIT(player)) || typists == QN_BIT(player)) {
        return player;
    }
    return player == __builtin_ctz(typists) ? QN_LAYOUT_LEFT_KEYS : QN_LAYOUT_RIGHT_KEYS;
}
