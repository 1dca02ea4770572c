/* Moving through a run as the timeline asks: seeking, playing, looping and taking over. */
#ifndef QUOIN_LIVE_TRANSPORT_H
#define QUOIN_LIVE_TRANSPORT_H

#include "live/bar.h"

typedef struct {
    qn_app *app;
    qn_history history;
    qn_tracer tracer;
    qn_bar bar;
    bool has_run_out; /* The record ended in this frame, whose other ticks are not to run. */
} qn_transport;

void qn_transport_freeze(qn_transport *transport, bool frozen);
void qn_transport_seek(qn_transport *transport, int64_t tick);
/* Before each frame: does what the bar has asked. */
void qn_transport_update(qn_transport *transport);
bool qn_transport_tick(qn_transport *transport, const qn_inputs *inputs, qn_error *err);
/* After a new build: traces any loop again, and starts it. */
void qn_transport_rebuilt(qn_transport *transport);

#endif
