/* Turns the events of every device into an input for each player at this machine. */
#ifndef QUOIN_APP_DEVICES_H
#define QUOIN_APP_DEVICES_H

#include "app/layouts.h"
#include "app/live_input.h"
#include "app/seats.h"

/* What is held is kept by device, so nothing sticks when a device changes hands. `layouts` is
 * always all QN_LAYOUT_COUNT of them. */
typedef struct {
    qn_seats seats;
    qn_live_input inputs[QN_DEVICE_COUNT + 1]; /* The last is the keyboard's right half. */
    bool mouse_aims; /* It was used more lately than its owner's right stick. */
} qn_devices;

static inline int32_t qn_event_device(const qn_event *event) {
    return qn_control_is_pad(event->control) ? event->pad : QN_DEVICE_KEYS;
}

/* The player whom an event works, or QN_NOBODY, and the bindings by which it does. */
int32_t qn_devices_player(const qn_devices *devices, const qn_bindings *layouts,
                          const qn_event *event);
int32_t qn_devices_layout(const qn_devices *devices, const qn_bindings *layouts,
                          const qn_event *event);

/* As in app/live_input.h, for all of them. */
void qn_devices_read(qn_devices *devices, const qn_bindings *layouts, const qn_event *event);
bool qn_devices_hold(const qn_devices *devices, const qn_bindings *layouts, int32_t action);
qn_inputs qn_devices_take(qn_devices *devices, const qn_bindings *layouts, qn_live_view view);
void qn_devices_skip(qn_devices *devices);
/* Also lets go of what is held. */
void qn_devices_clear(qn_devices *devices);

#endif
