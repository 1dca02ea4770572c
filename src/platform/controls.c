#include "platform/controls.h"

#include <SDL.h>

/* From QN_CONTROL_MOUSE_LEFT on. */
static const char *const device_names[] = {
    "Mouse Left", "Mouse Middle", "Mouse Right", "Mouse Back", "Mouse Forward", "Wheel Up",
    "Wheel Down", "Pad A",        "Pad B",       "Pad X",      "Pad Y",         "Pad Back",
    "Pad Guide",  "Pad Start",    "Pad LS",      "Pad RS",     "Pad LB",        "Pad RB",
    "Pad Up",     "Pad Down",     "Pad Left",    "Pad Right",  "Stick Left",    "Stick Right",
    "Stick Up",   "Stick Down",   "Aim Left",    "Aim Right",  "Aim Up",        "Aim Down",
    "Pad LT",     "Pad RT",
};

_Static_assert(QN_COUNT(device_names) == QN_CONTROL_COUNT - QN_CONTROL_MOUSE_LEFT,
               "every control has a name");
_Static_assert((int)SDL_NUM_SCANCODES == (int)QN_CONTROL_MOUSE_LEFT, "keys come first");

const char *qn_control_name(qn_control control) {
    if (control >= QN_CONTROL_MOUSE_LEFT) {
        return device_names[control - QN_CONTROL_MOUSE_LEFT];
    }
    /* Commas separate bindings, so no name may hold one; and SDL has two keys called Return. */
    switch (control) {
    case SDL_SCANCODE_COMMA:
        return "Comma";
    case SDL_SCANCODE_KP_COMMA:
        return "Keypad Comma";
    case SDL_SCANCODE_RETURN2:
        return "Second Return";
    default:
        return SDL_GetScancodeName((SDL_Scancode)control);
    }
}

qn_control qn_control_named(const char *name) {
    for (qn_control control = 1; name[0] && control < QN_CONTROL_COUNT; control++) {
        if (SDL_strcasecmp(qn_control_name(control), name) == 0) {
            return control;
        }
    }
    return QN_CONTROL_NONE;
}

const char *qn_control_label(qn_control control) {
    if (control == QN_CONTROL_RETURN) {
        return "Enter";
    }
    if (control == QN_CONTROL_ESCAPE) {
        return "Esc";
    }
    /* There is no layout without a window. */
    if (control >= QN_CONTROL_MOUSE_LEFT || !SDL_WasInit(SDL_INIT_VIDEO)) {
        return qn_control_name(control);
    }
    const char *label = SDL_GetKeyName(SDL_GetKeyFromScancode((SDL_Scancode)control));
    return label[0] ? label : qn_control_name(control);
}
