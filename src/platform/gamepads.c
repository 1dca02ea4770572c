#include "platform/gamepads.h"

#include <quoin/maths.h>

static const float DEAD_ZONE = 0.18F;

static qn_gamepad *find_pad(qn_gamepads *pads, SDL_JoystickID id) {
    for (int32_t i = 0; i < QN_MAX_GAMEPADS; i++) {
        if (pads->all[i].sdl && pads->all[i].id == id) {
            return &pads->all[i];
        }
    }
    return NULL;
}

static void add_pad(qn_gamepads *pads, int device) {
    SDL_JoystickID id = SDL_JoystickGetDeviceInstanceID(device);
    for (int32_t i = 0; i < QN_MAX_GAMEPADS && !find_pad(pads, id); i++) {
        if (!pads->all[i].sdl) {
            pads->all[i] = (qn_gamepad){.sdl = SDL_GameControllerOpen(device), .id = id};
        }
    }
}

static void set_pad_control(qn_gamepads *pads, qn_gamepad *pad, qn_control control, float value) {
    int32_t index = control - QN_CONTROL_PAD_A;
    if (!pad || pad->values[index] == value) {
        return;
    }
    pad->values[index] = value;
    for (int32_t i = 0; i < QN_MAX_GAMEPADS; i++) {
        value = qn_maxf(value, pads->all[i].values[index]);
    }
    pads->changed(pads->context, control, value);
}

static bool remove_pad(qn_gamepads *pads, qn_gamepad *pad) {
    if (!pad) {
        return false;
    }
    for (qn_control control = QN_CONTROL_PAD_A; control < QN_CONTROL_COUNT; control++) {
        set_pad_control(pads, pad, control, 0);
    }
    SDL_GameControllerClose(pad->sdl);
    pad->sdl = NULL;
    return true;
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

bool qn_gamepads_read(qn_gamepads *pads, const SDL_Event *event) {
    switch (event->type) {
    case SDL_CONTROLLERDEVICEADDED:
        add_pad(pads, event->cdevice.which);
        return false;
    case SDL_CONTROLLERDEVICEREMOVED:
        return remove_pad(pads, find_pad(pads, event->cdevice.which));
    case SDL_CONTROLLERAXISMOTION:
        read_pad_axis(pads, &event->caxis);
        return false;
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        read_pad_button(pads, &event->cbutton);
        return false;
    default:
        return false;
    }
}
