/* The timeline along the foot of the window. It only asks: the run is changed between frames. */
#ifndef QUOIN_LIVE_BAR_H
#define QUOIN_LIVE_BAR_H

#include "live/tracer.h"

typedef struct {
    int64_t seek; /* A tick, or -1. */
    bool toggles_play, takes_over, marks_loop, surveys;
} qn_bar_requests;

typedef struct {
    qn_ui *ui;
    qn_ui_input input;
    bool is_hidden, is_dragging;
    qn_traced_fields fields;
    QN_ARRAY(const char *) labels;
    qn_bar_requests requests;
} qn_bar;

typedef struct {
    const qn_app *app;
    const qn_history *history;
    qn_tracer *tracer;
    int32_t build; /* The number of the one that is playing, from 1. */
    bool is_compiling;
} qn_bar_frame;

void qn_bar_init(qn_bar *bar, qn_window *window);
/* Returns whether the event was the bar's alone. */
bool qn_bar_read(qn_bar *bar, const qn_app *app, const qn_event *event);
void qn_bar_draw(qn_bar *bar, const qn_bar_frame *frame, qn_canvas *canvas);

#endif
