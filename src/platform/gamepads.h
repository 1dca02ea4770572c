/* The gamepads, each in a numbered place, to which it comes back after being unplugged. */
#ifndef QUOIN_PLATFORM_GAMEPADS_H
#define QUOIN_PLATFORM_GAMEPADS_H

#include "platform/controls.h"

#include <SDL.h>

enum { QN_PAD_CONTROLS = QN_CONTROL_COUNT - QN_CONTROL_PAD_A };

typedef struct {
    SDL_GameController *sdl; /* NULL in a free place. */
    SDL_JoystickID id;
    uint64_t identity; /* Of the last that was here, or zero. */
    float values[QN_PAD_CONTROLS];
} qn_gamepad;

typedef struct {
    /* Set by the owner. `value` is from 0 to 1. */
    void (*changed)(void *context, int32_t pad, qn_control control, float value);
    /* One that is unplugged has first let go of all that it held. */
    void (*plugged)(void *context, int32_t pad, bool is_in);
    void *context;
    qn_gamepad all[QN_MAX_GAMEPADS];
} qn_gamepads;

/* Takes any of SDL's events. */
void qn_gamepads_read(qn_gamepads *pads, const SDL_Event *event);

#endif
