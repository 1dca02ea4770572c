#include "app/devices.h"

#include <string.h>

enum { RIGHT_KEYS = QN_DEVICE_COUNT, SOURCES };

static int32_t player_of(const qn_devices *devices, int32_t source) {
    if (source != RIGHT_KEYS) {
        return qn_seats_owner(&devices->seats, source);
    }
    const uint32_t typists = qn_seats_holders(&devices->seats, QN_DEVICE_KEYS);
    const uint32_t second = typists & (typists - 1);
    return second != 0 ? __builtin_ctz(second) : QN_NOBODY;
}

static int32_t layout_of(const qn_devices *devices, int32_t player) {
    return player != QN_NOBODY ? qn_seats_layout(&devices->seats, player) : 0;
}

int32_t qn_devices_player(const qn_devices *devices, const qn_bindings *layouts,
                          const qn_event *event) {
    const int32_t device = qn_event_device(event);
    const int32_t right = player_of(devices, RIGHT_KEYS);
    const qn_bindings *half = &layouts[QN_LAYOUT_RIGHT_KEYS];
    const bool is_right = device == QN_DEVICE_KEYS && right != QN_NOBODY &&
                          (qn_bindings_claim(half, event->control) ||
                           qn_binding_has(&half->actions[QN_ACTION_CONFIRM], event->control));
    return is_right ? right : player_of(devices, device);
}

int32_t qn_devices_layout(const qn_devices *devices, const qn_bindings *layouts,
                          const qn_event *event) {
    return layout_of(devices, qn_devices_player(devices, layouts, event));
}

static void feed(qn_devices *devices, const qn_bindings *layouts, int32_t source,
                 const qn_event *event) {
    const int32_t player = player_of(devices, source);
    qn_live_input_read(&devices->inputs[source], &layouts[layout_of(devices, player)], event);
    if (player == QN_NOBODY) {
        qn_live_input_skip(&devices->inputs[source]);
    }
}

static void follow_aim(qn_devices *devices, const qn_event *event) {
    const bool tilts = event->control >= QN_CONTROL_AIM_LEFT &&
                       event->control <= QN_CONTROL_AIM_DOWN && event->value > 0;
    if (event->kind == QN_EVENT_POINTER || event->control == QN_CONTROL_MOUSE_LEFT) {
        devices->mouse_aims = true;
    } else if (tilts && player_of(devices, event->pad) == player_of(devices, QN_DEVICE_KEYS)) {
        devices->mouse_aims = false;
    }
}

void qn_devices_read(qn_devices *devices, const qn_bindings *layouts, const qn_event *event) {
    const int32_t device = qn_event_device(event);
    follow_aim(devices, event);
    feed(devices, layouts, device, event);
    if (device == QN_DEVICE_KEYS && event->kind == QN_EVENT_CONTROL) {
        feed(devices, layouts, RIGHT_KEYS, event);
    }
}

bool qn_devices_hold(const qn_devices *devices, const qn_bindings *layouts, int32_t action) {
    for (int32_t source = 0; source < SOURCES; source++) {
        const int32_t player = player_of(devices, source);
        if (player != QN_NOBODY &&
            qn_live_input_holds(&devices->inputs[source], &layouts[layout_of(devices, player)],
                                action)) {
            return true;
        }
    }
    return false;
}

static int16_t add_within(int16_t a, int16_t b, int32_t limit) {
    return (int16_t)qn_clamp(a + b, -limit, limit);
}

static void add_input(qn_input *sum, qn_input input) {
    sum->held |= input.held;
    sum->stick_x = add_within(sum->stick_x, input.stick_x, QN_STICK_FULL);
    sum->stick_y = add_within(sum->stick_y, input.stick_y, QN_STICK_FULL);
    sum->look_x = add_within(sum->look_x, input.look_x, INT16_MAX);
    sum->look_y = add_within(sum->look_y, input.look_y, INT16_MAX);
    sum->pointer_x = add_within(sum->pointer_x, input.pointer_x, INT16_MAX);
    sum->pointer_y = add_within(sum->pointer_y, input.pointer_y, INT16_MAX);
}

qn_inputs qn_devices_take(qn_devices *devices, const qn_bindings *layouts, qn_live_view view) {
    view.aim = devices->mouse_aims ? view.aim : qn_v2(0, 0);
    const qn_live_view without_mouse = {view.sensitivity, view.invert_y};
    qn_inputs inputs = {0};
    for (int32_t source = 0; source < SOURCES; source++) {
        const int32_t player = player_of(devices, source);
        if (player != QN_NOBODY) {
            add_input(&inputs.of[player],
                      qn_live_input_take(&devices->inputs[source],
                                         &layouts[layout_of(devices, player)],
                                         source == QN_DEVICE_KEYS ? view : without_mouse));
        }
    }
    return inputs;
}

void qn_devices_skip(qn_devices *devices) {
    for (int32_t source = 0; source < SOURCES; source++) {
        qn_live_input_skip(&devices->inputs[source]);
    }
}

void qn_devices_clear(qn_devices *devices) {
    memset(devices->inputs, 0, sizeof devices->inputs);
}
