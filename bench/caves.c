/* Flow fields and field of view, in caves of noise. */
#include "bench.h"

#include <quoin/paths.h>
#include <quoin/random.h>
#include <quoin/sight.h>

typedef struct {
    int32_t side, seen;
    qn_paths *paths;
    qn_flow *flow;
    qn_rng rng;
} caves;

static void *set_up(const bench_setting *setting, qn_error *err) {
    const int32_t side = bench_side(setting, 128);
    uint8_t *costs = QN_NEW_ARRAY(uint8_t, side * side);
    for (int32_t i = 0; i < side * side; i++) {
        const qn_cell at = {i % side, i / side, 0};
        const bool rock = qn_noise(1, (float)at.x / 5, (float)at.y / 5, 0) > 0.3F;
        costs[i] = rock ? QN_PATH_BLOCKED : QN_PATH_OPEN;
    }
    const qn_paths_desc desc = {side, side, QN_MOVES_8, costs, (qn_flow_ties)setting->amount};
    qn_paths *paths = qn_paths_create(&desc, err);
    qn_free(costs);
    if (!paths) {
        return NULL;
    }
    const caves made = {side, 0, paths, qn_flow_create(paths), qn_rng_seed(1)};
    return qn_copy_bytes(&made, sizeof made);
}

static void tear_down(void *context) {
    caves *self = context;
    qn_flow_destroy(self->flow);
    qn_paths_destroy(self->paths);
    qn_free(self);
}

static bool is_rock(void *context, qn_cell cell) {
    return qn_paths_cost(((const caves *)context)->paths, cell) == QN_PATH_BLOCKED;
}

static qn_cell open_cell(caves *self) {
    qn_cell cell = {0};
    do {
        cell.x = qn_rng_below(&self->rng, self->side);
        cell.y = qn_rng_below(&self->rng, self->side);
    } while (is_rock(self, cell));
    return cell;
}

static void chase(void *context, int32_t sample) {
    (void)sample;
    caves *self = context;
    const qn_cell goal = open_cell(self);
    qn_flow_aim(self->flow, &goal, 1, 0);
    for (int32_t chaser = 0; chaser < self->side * self->side / 100; chaser++) {
        qn_flow_next(self->flow, open_cell(self));
    }
}

static void see(void *context, qn_cell cell) {
    (void)cell;
    ((caves *)context)->seen++;
}

static void look_around(void *context, int32_t sample) {
    (void)sample;
    caves *self = context;
    qn_sight_cast(&(qn_sight_desc){open_cell(self), self->side / 4, is_rock, see, self});
}

#define CAVES .set_up = set_up, .tear_down = tear_down, .has_large = true

const bench flow_bench = {"flow", "A new goal in 128x128 caves, and a step for 163 chasers",
                          QN_TIES_BY_HEADING, CAVES, .step = chase};
const bench flow_by_search_bench = {"flow-by-search", "The same with QN_TIES_BY_SEARCH",
                                    QN_TIES_BY_SEARCH, CAVES, .step = chase};
const bench sight_bench = {"sight", "A field of view of 32 cells in those caves", CAVES,
                           .step = look_around};
