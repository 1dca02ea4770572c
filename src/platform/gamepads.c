#include "platform/gamepads.h"

#include <quoin/maths.h>
#include <quoin/random.h>

static const float DEAD_ZONE = 0.18F;

static qn_gamepad *find_pad(qn_gamepads *pads, SDL_JoystickID id) {
    for (int32_t i = 0; i < QN_MAX_GAMEPADS; i++) {
        if (pads->all[i].sdl && pads->all[i].id == id) {
            return &pads->all[i];
        }
    }
    return NULL;
}

/* Its make, and its serial number if it tells one. Never zero. */
static uint64_t identify(SDL_GameController *sdl) {
    const SDL_JoystickGUID make = SDL_JoystickGetGUID(SDL_GameControllerGetJoystick(sdl));
    const char *serial = SDL_GameControllerGetSerial(sdl);
    const uint64_t hash = qn_hash_bytes(&make, sizeof make, 0);
    return (serial ? qn_hash_bytes(serial, SDL_strlen(serial), hash) : hash) | 1U;
}

static qn_gamepad *find_free_place(qn_gamepads *pads, uint64_t identity, bool any) {
    for (int32_t i = 0; i < QN_MAX_GAMEPADS; i++) {
        if (!pads->all[i].sdl && (any || pads->all[i].identity == identity)) {
            return &pads->all[i];
        }
    }
    return NULL;
}

/* Another's place is taken only when all have been used. */
static void add_pad(qn_gamepads *pads, int device) {
    const SDL_JoystickID id = SDL_JoystickGetDeviceInstanceID(device);
    SDL_GameController *sdl = find_pad(pads, id) ? NULL : SDL_GameControllerOpen(device);
    if (!sdl) {
        return;
    }
    const uint64_t identity = identify(sdl);
    qn_gamepad *pad = find_free_place(pads, identity, false);
    pad = pad ? pad : find_free_place(pads, 0, false);
    pad = pad ? pad : find_free_place(pads, 0, true);
    if (!pad) {
        SDL_GameControllerClose(sdl);
        return;
    }
    *pad = (qn_gamepad){.sdl = sdl, .id = id, .identity = identity};
    pads->plugged(pads->context, (int32_t)(pad - pads->all), true);
}

static void set_pad_control(qn_gamepads *pads, qn_gamepad *pad, qn_control control, float value) {
    const int32_t index = control - QN_CONTROL_PAD_A;
    if (pad && pad->values[index] != value) {
        pad->values[index] = value;
        pads->changed(pads->context, (int32_t)(pad - pads->all), control, value);
    }
}

static void remove_pad(qn_gamepads *pads, qn_gamepad *pad) {
    if (!pad) {
        return;
    }
    for (qn_control control = QN_CONTROL_PAD_A; control < QN_CONTROL_COUNT; control++) {
        set_pad_control(pads, pad, control, 0);
    }
    SDL_GameControllerClose(pad->sdl);
    pad->sdl = NULL;
    pads->plugged(pads->context, (int32_t)(pad - pads->all), false);
}

static float past_dead_zone(int32_t raw) {
    return qn_clampf(((float)raw / SDL_JOYSTICK_AXIS_MAX - DEAD_ZONE) / (1 - DEAD_ZONE), 0, 1);
}

static void read_pad_axis(qn_gamepads *pads, const SDL_ControllerAxisEvent *axis) {
    qn_gamepad *pad = find_pad(pads, axis->which);
    if (axis->axis >= SDL_CONTROLLER_AXIS_TRIGGERLEFT) {
        bool left = axis->axis == SDL_CONTROLLER_AXIS_TRIGGERLEFT;
        set_pad_control(pads, pad,
                        left ? QN_CONTROL_PAD_LEFT_TRIGGER : QN_CONTROL_PAD_RIGHT_TRIGGER,
                        past_dead_zone(axis->value));
        return;
    }
    qn_control negative = QN_CONTROL_STICK_LEFT + 2 * axis->axis;
    set_pad_control(pads, pad, negative, past_dead_zone(-axis->value));
    set_pad_control(pads, pad, negative + 1, past_dead_zone(axis->value));
}

static void read_pad_button(qn_gamepads *pads, const SDL_ControllerButtonEvent *button) {
    if (button->button <= SDL_CONTROLLER_BUTTON_DPAD_RIGHT) {
        set_pad_control(pads, find_pad(pads, button->which), QN_CONTROL_PAD_A + button->button,
                        button->state == SDL_PRESSED);
    }
}

void qn_gamepads_read(qn_gamepads *pads, const SDL_Event *event) {
    switch (event->type) {
    case SDL_CONTROLLERDEVICEADDED:
        add_pad(pads, event->cdevice.which);
        break;
    case SDL_CONTROLLERDEVICEREMOVED:
        remove_pad(pads, find_pad(pads, event->cdevice.which));
        break;
    case SDL_CONTROLLERAXISMOTION:
        read_pad_axis(pads, &event->caxis);
        break;
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        read_pad_button(pads, &event->cbutton);
        break;
    default:
        break;
    }
}
