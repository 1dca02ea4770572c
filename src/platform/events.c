#include "platform/events.h"

#include "platform/gamepads.h"
#include "platform/host.h"

#include <quoin/memory.h>

#include <SDL.h>

enum {
    IDLE_POLL_MS = 15, /* SDL's own wait polls every millisecond once gamepads are on. */
};

/* Two thresholds, so that a stick resting near one does not chatter. */
static const float PRESS_AT = 0.45F;
static const float RELEASE_AT = 0.3F;
/* A gamepad's held direction repeats, as a key does. In seconds. */
static const double REPEAT_DELAY = 0.4;
static const double REPEAT_PERIOD = 0.09;

_Static_assert(QN_MAX_GAMEPADS <= 8, "each has a bit of a byte");

struct qn_events {
    qn_window *window;
    bool pads_started;
    qn_gamepads pads;
    uint32_t plugged;
    uint8_t down[QN_CONTROL_COUNT]; /* A bit for each gamepad. The rest use the first. */
    bool in_shortcut;        /* Some systems also send the last key as text, which it is not. */
    qn_event held_direction; /* The pad's latest, as the event that repeats it. */
    double next_repeat;
    QN_ARRAY(qn_event) ready; /* What the last of SDL's events turned into. */
    int32_t taken;
    char text[QN_MAX_PATH];
};

static qn_event *emit(qn_events *events, qn_event_kind kind, Uint32 modifiers) {
    qn_event *event = QN_PUSH(events->ready);
    *event = (qn_event){.kind = kind,
                        .shift = modifiers & KMOD_SHIFT,
                        .ctrl = modifiers & (KMOD_CTRL | KMOD_GUI),
                        .alt = modifiers & KMOD_ALT};
    return event;
}

static qn_event *emit_control(qn_events *events, int32_t pad, qn_control control, float value,
                              Uint32 modifiers) {
    const bool was_down = events->down[control] & (1U << pad);
    const bool down = value > (was_down ? RELEASE_AT : PRESS_AT);
    events->down[control] ^= (uint8_t)((down != was_down) << pad);
    qn_event *event = emit(events, QN_EVENT_CONTROL, modifiers);
    event->pad = pad;
    event->control = control;
    event->value = value;
    event->pressed = down && !was_down;
    event->released = was_down && !down;
    return event;
}

static void emit_text(qn_events *events, qn_event_kind kind, const char *text) {
    SDL_utf8strlcpy(events->text, text, sizeof events->text);
    emit(events, kind, 0)->text = events->text;
}

/* ---- Gamepads ---- */

static void note_direction(qn_events *events, const qn_event *event) {
    if (event->pressed && event->control >= QN_CONTROL_PAD_UP &&
        event->control <= QN_CONTROL_STICK_DOWN) {
        events->held_direction =
            (qn_event){QN_EVENT_CONTROL, event->control, .repeated = true, .pad = event->pad};
        events->next_repeat = qn_clock_seconds() + REPEAT_DELAY;
    }
    if (event->control == events->held_direction.control &&
        event->pad == events->held_direction.pad) {
        events->held_direction.value = event->value;
        events->held_direction.repeated &= !event->released;
    }
}

static void hear_pad(void *events, int32_t pad, qn_control control, float value) {
    note_direction(events, emit_control(events, pad, control, value, 0));
}

static void hear_plug(void *context, int32_t pad, bool is_in) {
    qn_events *events = context;
    events->plugged ^= 1U << pad;
    emit(events, is_in ? QN_EVENT_PAD_ADDED : QN_EVENT_PAD_REMOVED, 0)->pad = pad;
}

/* Returns whether a repeat was due. */
static bool repeat_direction(qn_events *events) {
    if (!events->held_direction.repeated || qn_clock_seconds() < events->next_repeat) {
        return false;
    }
    events->next_repeat = qn_clock_seconds() + REPEAT_PERIOD;
    *QN_PUSH(events->ready) = events->held_direction;
    return true;
}

/* ---- Keys, mouse and window ---- */

/* A layout that has no key for a Latin letter lends it the one in its place on a US keyboard. */
static uint32_t symbol_of(const SDL_Keysym *key) {
    if (key->scancode >= SDL_SCANCODE_A && key->scancode <= SDL_SCANCODE_Z) {
        const SDL_Keycode letter = SDLK_a + (SDL_Keycode)(key->scancode - SDL_SCANCODE_A);
        const bool is_latin = key->sym >= SDLK_a && key->sym <= SDLK_z;
        if (!is_latin && SDL_GetScancodeFromKey(letter) == SDL_SCANCODE_UNKNOWN) {
            return (uint32_t)letter;
        }
    }
    return key->sym & SDLK_SCANCODE_MASK ? 0 : (uint32_t)key->sym;
}

static void read_key(qn_events *events, const SDL_KeyboardEvent *key) {
    const SDL_Keysym *which = &key->keysym;
    if (which->scancode == SDL_SCANCODE_UNKNOWN) {
        return;
    }
    qn_event *event =
        emit_control(events, 0, (qn_control)which->scancode, key->state == SDL_PRESSED, which->mod);
    event->repeated = key->repeat;
    event->symbol = symbol_of(which);
    events->in_shortcut = event->ctrl && !event->alt;
}

static qn_vec2 in_pixels(const qn_events *events, int32_t x, int32_t y) {
    return qn_v2_scale(qn_v2((float)x, (float)y), qn_window_density(events->window));
}

static void read_motion(qn_events *events, const SDL_MouseMotionEvent *motion) {
    qn_event *event = emit(events, QN_EVENT_POINTER, SDL_GetModState());
    event->position = in_pixels(events, motion->x, motion->y);
    event->motion = qn_v2((float)motion->xrel, (float)motion->yrel);
}

static void read_mouse_button(qn_events *events, const SDL_MouseButtonEvent *button) {
    if (button->button >= SDL_BUTTON_LEFT && button->button <= SDL_BUTTON_X2) {
        qn_control control = QN_CONTROL_MOUSE_LEFT + button->button - SDL_BUTTON_LEFT;
        emit_control(events, 0, control, button->state == SDL_PRESSED, SDL_GetModState())
            ->position = in_pixels(events, button->x, button->y);
    }
}

static void read_wheel(qn_events *events, const SDL_MouseWheelEvent *wheel) {
    emit(events, QN_EVENT_WHEEL, SDL_GetModState())->motion =
        qn_v2(wheel->preciseX, wheel->preciseY);
    if (wheel->y != 0) {
        qn_control control = wheel->y > 0 ? QN_CONTROL_WHEEL_UP : QN_CONTROL_WHEEL_DOWN;
        emit_control(events, 0, control, 1, SDL_GetModState());
        emit_control(events, 0, control, 0, SDL_GetModState());
    }
}

/* A laptop's touchpad has fingers too, but is a mouse. */
static void read_finger(qn_events *events, const SDL_TouchFingerEvent *finger) {
    if (SDL_GetTouchDeviceType(finger->touchId) == SDL_TOUCH_DEVICE_DIRECT) {
        const qn_cell size = qn_window_size(events->window);
        qn_event *event = emit(events, QN_EVENT_FINGER, 0);
        event->finger = finger->fingerId;
        event->position = qn_v2(finger->x * (float)size.x, finger->y * (float)size.y);
        event->pressed = finger->type == SDL_FINGERDOWN;
        event->released = finger->type == SDL_FINGERUP;
    }
}

static qn_event_kind window_event_kind(const SDL_WindowEvent *window) {
    if (window->event == SDL_WINDOWEVENT_CLOSE) {
        return QN_EVENT_CLOSE;
    }
    if (window->event == SDL_WINDOWEVENT_FOCUS_LOST) {
        return QN_EVENT_FOCUS_LOST;
    }
    return window->event == SDL_WINDOWEVENT_FOCUS_GAINED ? QN_EVENT_FOCUS_GAINED : QN_EVENT_REDRAW;
}

static void translate(qn_events *events, const SDL_Event *sdl) {
    switch (sdl->type) {
    case SDL_QUIT:
        emit(events, QN_EVENT_QUIT, 0);
        break;
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        read_key(events, &sdl->key);
        break;
    case SDL_TEXTINPUT:
        if (!events->in_shortcut) {
            emit_text(events, QN_EVENT_TEXT, sdl->text.text);
        }
        break;
    case SDL_TEXTEDITING:
        emit_text(events, QN_EVENT_COMPOSING, sdl->edit.text);
        break;
    case SDL_DROPFILE:
        emit_text(events, QN_EVENT_DROP, sdl->drop.file);
        SDL_free(sdl->drop.file);
        break;
    case SDL_DROPTEXT:
        SDL_free(sdl->drop.file);
        break;
    case SDL_MOUSEMOTION:
        read_motion(events, &sdl->motion);
        break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        read_mouse_button(events, &sdl->button);
        break;
    case SDL_MOUSEWHEEL:
        read_wheel(events, &sdl->wheel);
        break;
    case SDL_FINGERDOWN:
    case SDL_FINGERMOTION:
    case SDL_FINGERUP:
        read_finger(events, &sdl->tfinger);
        break;
    case SDL_WINDOWEVENT:
        emit(events, window_event_kind(&sdl->window), 0);
        break;
    case SDL_KEYMAPCHANGED:
        emit(events, QN_EVENT_REDRAW, 0);
        break;
    default:
        qn_gamepads_read(&events->pads, sdl);
        break;
    }
}

qn_events *qn_events_create(qn_window *window) {
    SDL_SetHint(SDL_HINT_QUIT_ON_LAST_WINDOW_CLOSE, "0");
    SDL_SetHint(SDL_HINT_TOUCH_MOUSE_EVENTS, "0");
    qn_events *events = QN_NEW(qn_events);
    events->window = window;
    events->pads = (qn_gamepads){.changed = hear_pad, .plugged = hear_plug, .context = events};
    QN_RESERVE(events->ready, QN_PAD_CONTROLS + 1);
    return events;
}

void qn_events_destroy(qn_events *events) {
    if (!events) {
        return;
    }
    if (events->pads_started) {
        SDL_QuitSubSystem(SDL_INIT_GAMECONTROLLER);
    }
    qn_free(events->ready.items);
    qn_free(events);
}

void qn_events_start_pads(qn_events *events) {
    if (!events->pads_started) {
        events->pads_started = SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER) == 0;
    }
}

uint32_t qn_events_pads(const qn_events *events) {
    return events->plugged;
}

/* Whether an event is ready, after asking the system for more if need be. */
static bool fill(qn_events *events) {
    SDL_Event sdl;
    while (events->taken == events->ready.count) {
        events->taken = events->ready.count = 0;
        if (!SDL_PollEvent(&sdl)) {
            return repeat_direction(events);
        }
        translate(events, &sdl);
    }
    return true;
}

bool qn_events_next(qn_events *events, qn_event *event) {
    if (!fill(events)) {
        return false;
    }
    *event = events->ready.items[events->taken++];
    return true;
}

void qn_events_wait(qn_events *events, double seconds) {
    const double deadline = qn_clock_seconds() + seconds;
    while (!fill(events) && qn_clock_seconds() < deadline) {
        qn_sleep(IDLE_POLL_MS / 1000.0);
    }
}
