/* The cost from each cell to the nearest of some goals, found as far out as it is asked for. */
#ifndef QUOIN_WORLD_PATHS_WAVE_H
#define QUOIN_WORLD_PATHS_WAVE_H

#include <quoin/memory.h>
#include <quoin/paths.h>

/* More than the dearest step, in straight steps over open ground. */
enum { WAVE_RINGS = 512 };
/* More than any route costs. */
static const int64_t WAVE_COST_RANGE = (int64_t)1 << 48;

typedef struct {
    int32_t index; /* Of a cell. */
    int32_t next;  /* The entry before it in its ring, or zero. */
} wave_entry;

/* Zero is ready to start. */
typedef struct {
    const qn_paths *paths;
    int64_t *costs; /* Counted from `origin`, which sinks at each start, so that none is cleared. */
    int32_t cell_count;
    int64_t origin;
    QN_ARRAY(wave_entry) entries; /* From 1 on: every cell reached, some of them more than once. */
    int32_t rings[WAVE_RINGS];    /* The last entry of each ring that is yet to spread. */
    int64_t ring;                 /* The next to spread. */
    int32_t spread;               /* How many entries have. */
} path_wave;

void qn_wave_start(path_wave *wave, const qn_paths *paths);
/* For an open cell, straight after the start. */
void qn_wave_add_goal(path_wave *wave, int32_t index);
/* Spreads until the cell's cost is final, and returns it; or -1 if that is beyond `reach`. */
int64_t qn_wave_settle(path_wave *wave, int32_t index, int64_t reach);
void qn_wave_finish(path_wave *wave);
/* The neighbour that a settled cell goes on to: of several, the one nearest a goal, and then the
 * first by heading. A goal gives itself. */
int32_t qn_wave_next(const path_wave *wave, int32_t index);
void qn_wave_free(path_wave *wave);

/* Once it has finished: the cost, held to 32 bits; or -1 if the cell was not reached. */
static inline int32_t wave_short_cost(const path_wave *wave, int32_t index) {
    const int64_t cost = wave->costs[index] - wave->origin;
    return cost >= WAVE_COST_RANGE ? -1 : (int32_t)(cost < INT32_MAX ? cost : INT32_MAX - 1);
}

#endif
