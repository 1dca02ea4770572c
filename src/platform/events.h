/* What the user and the desktop do, as one stream of events. */
#ifndef QUOIN_PLATFORM_EVENTS_H
#define QUOIN_PLATFORM_EVENTS_H

#include "platform/controls.h"
#include "platform/window.h"

typedef enum {
    QN_EVENT_QUIT,    /* The system wants the program gone, as by a signal. */
    QN_EVENT_CLOSE,   /* The user wants the window closed. */
    QN_EVENT_CONTROL, /* A control went down, came up, repeats or moved. */
    QN_EVENT_POINTER,
    QN_EVENT_WHEEL,  /* Its whole steps also come as presses of the wheel's two controls. */
    QN_EVENT_FINGER, /* It was `pressed` on the screen, `released`, or else moved. */
    QN_EVENT_TEXT,
    QN_EVENT_COMPOSING, /* All that an input method has so far. Empty when it has given up. */
    QN_EVENT_DROP,      /* A file was dropped on the window. */
    QN_EVENT_FOCUS_LOST,
    QN_EVENT_FOCUS_GAINED,
    QN_EVENT_PAD_ADDED,
    QN_EVENT_PAD_REMOVED, /* Comes after the release of all that it held. */
    QN_EVENT_REDRAW,      /* The window was resized or uncovered, or the layout changed. */
} qn_event_kind;

typedef struct {
    qn_event_kind kind;
    qn_control control;
    float value;            /* 0 is up and 1 fully down; sticks and triggers go in between. */
    bool pressed, released; /* The control crossed from up to down, or back. */
    bool repeated;          /* A held key's or pad direction's repeat, which is not `pressed`. */
    uint32_t symbol;        /* A key's unshifted character, Latin for shortcuts; or zero. */
    bool shift, ctrl, alt;  /* Ctrl includes the Command key. */
    qn_vec2 position;       /* Of the pointer, for its motion and its buttons. */
    qn_vec2 motion;         /* The pointer's in the mouse's own counts; the wheel's in steps. */
    const char *text;       /* UTF-8: what was typed, or a path. Valid until the next event. */
    int64_t finger;         /* Tells apart those that are down together. */
    int32_t pad;            /* Which gamepad. One that is plugged in again has its old number. */
} qn_event;

typedef struct qn_events qn_events;

qn_events *qn_events_create(qn_window *window);
void qn_events_destroy(qn_events *events);
/* Starts listening to gamepads, present and future. Slow enough to leave until a frame is up. */
void qn_events_start_pads(qn_events *events);
/* A bit for each gamepad that is plugged in. */
uint32_t qn_events_pads(const qn_events *events);

/* Takes the next event, or returns false if there is none now. */
bool qn_events_next(qn_events *events, qn_event *event);
/* Sleeps until there is an event or `seconds` have passed. */
void qn_events_wait(qn_events *events, double seconds);

#endif
