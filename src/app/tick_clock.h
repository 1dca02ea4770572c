/* Decides how many ticks each frame owes, so that play is the same at any display rate. */
#ifndef QUOIN_APP_TICK_CLOCK_H
#define QUOIN_APP_TICK_CLOCK_H

#include <quoin/base.h>

/* After a stall the game skips ahead by no more than this. */
enum { QN_MAX_TICKS_PER_FRAME = 8 };

/* Zero is stopped. */
typedef struct {
    bool running;
    double last; /* Seconds. */
    double owed; /* Ticks, below 1 between calls. */
} qn_tick_clock;

/* Returns the ticks that are due at `now`. A stopped clock starts, with one tick. */
int32_t qn_tick_clock_advance(qn_tick_clock *clock, double now);
/* How much of the last tick to show, 0 to 1: all of it if the clock is stopped. */
float qn_tick_clock_blend(const qn_tick_clock *clock);

#endif
