/* The app, run a turn at a time on SDL's dummy display, with virtual gamepads. */
#ifndef QUOIN_TESTS_APP_SITTING_H
#define QUOIN_TESTS_APP_SITTING_H

#include "app/app.h"

#include <SDL.h>

typedef struct {
    qn_path assets, file;
    qn_play play;
    qn_display display;
    qn_app *app;
    SDL_Joystick *pad;
} sitting;

/* Before anything else. Settings then go to "config" in the scratch folder. */
void use_dummy_devices(void);
/* Starts `play`, and plugs in `pad`. */
void open_app(sitting *self);
void stand(sitting *self);
/* A key is taken in one frame, acted on in the next, and seen in a third. */
void settle(sitting *self);

/* Gamepads of different makes can be told apart. */
SDL_Joystick *plug_in(sitting *self, Uint16 make);
void unplug(sitting *self, SDL_Joystick *pad);
void tap_on(sitting *self, SDL_Joystick *pad, SDL_GameControllerButton button);

#endif
