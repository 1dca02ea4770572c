#include "app/tick_clock.h"

#include <math.h>

int32_t qn_tick_clock_advance(qn_tick_clock *clock, double now) {
    if (!clock->running) {
        /* Half way between ticks, jitter on a 60 Hz display never changes a frame's count. */
        *clock = (qn_tick_clock){.running = true, .last = now, .owed = 0.5};
        return 1;
    }
    clock->owed += fmin((now - clock->last) * QN_TICKS_PER_SECOND, QN_MAX_TICKS_PER_FRAME);
    clock->last = now;
    const int32_t due = (int32_t)clock->owed;
    clock->owed -= due;
    return due;
}

float qn_tick_clock_blend(const qn_tick_clock *clock) {
    return clock->running ? (float)clock->owed : 1;
}
