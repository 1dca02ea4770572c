/* A window with its renderer, canvas and events. The launcher lends its own to each game. */
#ifndef QUOIN_APP_DISPLAY_H
#define QUOIN_APP_DISPLAY_H

#include "app/antialiasing.h"
#include "app/composing.h"
#include "app/gestures.h"
#include "app/saved_file.h"
#include "platform/events.h"

#include <quoin/options.h>
#include <quoin/renderer.h>

#include <stdio.h>

enum { QN_MIN_FRAME_RATE = 10, QN_MAX_FRAME_RATE = 1000 };

typedef struct {
    int32_t renderer; /* A qn_renderer_kind. */
    bool renderer_given;
    int32_t antialiasing; /* A qn_antialiasing_wish. */
    qn_cell size;
    int32_t frame_rate;
    const char *trace;
} qn_display_options;

/* Rows for a command's table of options. */
qn_option qn_display_renderer_option(qn_display_options *options);
qn_option qn_display_antialiasing_option(qn_display_options *options);
qn_option qn_display_size_option(qn_display_options *options);
qn_option qn_display_trace_option(qn_display_options *options);

typedef struct {
    qn_window *window;
    qn_events *events;
    qn_renderer *renderer;
    qn_canvas *canvas;
    qn_gestures gestures;
    qn_saved_file saved;
    qn_composing composing;
    qn_antialiasing antialiasing;
    double frame_began; /* Seconds. */
    FILE *trace;
    int32_t frame_rate; /* Zero follows the display. */
    double next_frame;  /* When it is due, in seconds. */
    int32_t contexts_lost;
    int64_t frames;
    int64_t layout_frame; /* The first that is laid out as `used_touch` says. */
    int64_t inputs;       /* Presses, releases and pointer moves so far, for the trace. */
    qn_vec2 pointer;      /* In pixels. */
    bool used_pad;        /* The last press was a gamepad's. */
    bool used_mouse;      /* It has been moved or pressed since any key or button. */
    bool used_touch;      /* The last press was a finger's. */
    bool began_touch;     /* The last event made that so. */
    bool shows_keyboard;  /* One on the screen, whose keys are a finger's doing. */
    bool lost_pad;        /* The last event was the unplugging of the gamepad in use. */
    bool fullscreen;
    bool keeps_f11; /* The game has a use for it. */
    bool unfocused;
    bool closed; /* The user has asked to close the window. */
} qn_display;

/* After a failure there is nothing to close. */
bool qn_display_open(qn_display *display, const qn_display_options *options, const char *title,
                     qn_error *err);
/* Starts the trace, for a display that was opened without one. NULL does nothing. */
bool qn_display_open_trace(qn_display *display, const char *path, qn_error *err);
void qn_display_close(qn_display *display);
/* For a change of game: a fresh canvas and renderer, without the last one's buffers and shaders. */
void qn_display_renew(qn_display *display);
/* Asks for the mode. `fullscreen` follows what the window really is, and is remembered. */
void qn_display_set_fullscreen(qn_display *display, bool fullscreen);

/* Takes the next event, having dealt with the keys that switch to full screen. */
bool qn_display_next_event(qn_display *display, qn_event *event);
/* Hands back a QN_EVENT_FINGER, to come again as the mouse's events. */
void qn_display_point_with(qn_display *display, const qn_event *finger);
/* Whether to lay widgets out for fingers. A change waits until the first touch, or the first click
 * after touches, has pressed what it was aimed at. */
bool qn_display_suits_fingers(const qn_display *display);

/* A frame is begun, drawn on the canvas, rendered and presented. Pacing waits for the next.
 * If OpenGL fails, rendering changes `renderer` and draws the frame again. */
qn_canvas *qn_display_begin(qn_display *display);
void qn_display_render(qn_display *display);
void qn_display_present(qn_display *display);
void qn_display_pace(qn_display *display);

typedef struct qn_report qn_report;
/* Adds the frame's number, the inputs so far, the renderer and the size to a line of the trace,
 * then writes and frees it. */
void qn_display_trace(qn_display *display, qn_report *line);

#endif
