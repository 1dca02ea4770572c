/* Every gamepad as one: each control has the greatest value that any of them gives it. */
#ifndef QUOIN_PLATFORM_GAMEPADS_H
#define QUOIN_PLATFORM_GAMEPADS_H

#include "platform/controls.h"

#include <SDL.h>

enum { QN_MAX_GAMEPADS = 8, QN_PAD_CONTROLS = QN_CONTROL_COUNT - QN_CONTROL_PAD_A };

typedef struct {
    SDL_GameController *sdl; /* NULL in a free place. */
    SDL_JoystickID id;
    float values[QN_PAD_CONTROLS];
} qn_gamepad;

typedef struct {
    /* Set by the owner. `value` is from 0 to 1. */
    void (*changed)(void *context, qn_control control, float value);
    void *context;
    qn_gamepad all[QN_MAX_GAMEPADS];
} qn_gamepads;

/* Takes any of SDL's events. Returns true if a gamepad was unplugged, having let go of all that it
 * held. */
bool qn_gamepads_read(qn_gamepads *pads, const SDL_Event *event);

#endif
