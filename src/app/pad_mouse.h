/* A gamepad that works the pointer, for the screens that are made for a mouse: the editor, and a
 * game that is all panel. */
#ifndef QUOIN_APP_PAD_MOUSE_H
#define QUOIN_APP_PAD_MOUSE_H

#include "platform/events.h"

#include <quoin/canvas.h>

/* Zero is one that is not in use. */
typedef struct {
    bool shown;     /* The pad has had the pointer since the mouse last moved. */
    qn_vec2 at;     /* In output pixels. */
    double seconds; /* When it last glided. */
    float used_for; /* Seconds in which it has moved. */
    float values[QN_CONTROL_COUNT - QN_CONTROL_PAD_A];
    bool is_aimed; /* In the present dialog, the stick was used later than the cross. */
} qn_pad_mouse;

/* Takes every event, to know what is held and whether the real mouse has moved. */
void qn_pad_mouse_watch(qn_pad_mouse *mouse, const qn_event *event);
/* Turns a pad's button into the mouse button or key that it stands for. Returns false for a
 * control that is used up, as a stick is. */
bool qn_pad_mouse_translate(const qn_pad_mouse *mouse, qn_event *event);

enum { QN_PAD_MOUSE_EVENTS = 2 };

/* Once a frame: writes the pointer and wheel events that the sticks have made by `seconds`, on an
 * output of `size`, and returns how many. */
int32_t qn_pad_mouse_glide(qn_pad_mouse *mouse, qn_vec2 size, double seconds,
                           qn_event out[QN_PAD_MOUSE_EVENTS]);

/* The arrow and, at first, what the buttons do in the editor. A game's panel has its own hints. */
void qn_pad_mouse_draw(const qn_pad_mouse *mouse, qn_canvas *canvas, bool editing);

#endif
