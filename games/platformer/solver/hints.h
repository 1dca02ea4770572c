/* What the platformer tells the engine's solver. Only the real tick decides what wins: these
 * hints choose what is tried first, and say when trying is useless. */
#ifndef PLATFORMER_HINTS_H
#define PLATFORMER_HINTS_H

#include "../rules/platformer.h"

/* Larger maps get no route and no bound, only the straight line to the goal. */
enum { MOST_MAPPED_CELLS = 1 << 18 };

/* moves.c */
int32_t platformer_moves(const void *state, const qn_sim *sim, qn_move *out);
bool platformer_steer(const void *state, const qn_sim *sim, const qn_move *move, int32_t elapsed,
                      qn_input *input);
uint64_t platformer_key(const void *state, const qn_sim *sim);

/* route.c */
void *platformer_routes_create(const qn_sim *sim, qn_error *err);
void platformer_routes_destroy(void *cache);
float platformer_distance(const void *state, const qn_sim *sim);

/* chart.c: the level as the route and the bound see it. */

enum {
    CHART_OPEN = 1,
    CHART_FLOOR = 2, /* A jump can start from the foot of the cell... */
    CHART_HOLD = 4,  /* ...or from anywhere in it: off a rope, a lift, a lock or a snail. */
    CHART_FOOTING = CHART_FLOOR | CHART_HOLD,
    CHART_SPIKES = 8,
    CHART_PART = 16,    /* Not a whole cell: it counts as open, and as a hold. */
    CHART_CRAWLED = 32, /* A snail can get there. */
};

/* The hero is in the cell just above its feet. Row 0 stands for all the sky above the level. */
typedef struct {
    int32_t columns, rows;
    uint8_t *cells; /* CHART_ bits, row by row. */
} chart;

bool chart_fits(const qn_sim *sim);
chart chart_make(const qn_sim *sim);
void chart_free(chart *map);
qn_cell chart_hero_cell(const chart *map, const qn_runner *runner);
/* The cells that a box of the world overlaps. */
qn_region chart_region(const chart *map, qn_box box);
/* Sets `bits` throughout the part of `region` that is on the chart. */
void chart_mark(chart *map, qn_region region, uint8_t bits);

static inline int32_t chart_index(const chart *map, int32_t x, int32_t y) {
    return y * map->columns + x;
}

static inline bool chart_has(const chart *map, int32_t x, int32_t y, uint8_t bits) {
    return x >= 0 && y >= 0 && x < map->columns && y < map->rows &&
           (map->cells[chart_index(map, x, y)] & bits) != 0;
}

/* bound.c */
bool platformer_cannot_win(const void *state, const qn_sim *sim);

#endif
