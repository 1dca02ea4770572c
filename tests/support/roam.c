#include "support/roam.h"

#include "core/key_set.h"

#include <quoin/box.h>

enum { LONGEST_HOLD = 40, HOLDS_IN_BURST = 4, GOAL_REACH = 2 };

typedef struct {
    const roamer *who;
    qn_sim *sim;
    qn_rng rng;
    qn_box goal; /* As it would be in cell 0, 0, 0. */
    qn_grid denied;
    qn_key_set seen;
    QN_ARRAY(qn_snapshot *) places;
    uint64_t seed;
} roam;

static qn_cell nth_cell(qn_cell size, int32_t index) {
    return qn_cell_at(index % size.x, index / size.x % size.y, index / (size.x * size.y));
}

/* Tries the goal in every empty cell, and then takes it out of the level. */
static int32_t ask_bound(roam *self) {
    const qn_grid *grid = qn_sim_grid(self->sim);
    qn_entity *goal = qn_entity_find(qn_sim_entities(self->sim), self->who->goal);
    goal->position = qn_v3_sub(goal->position, qn_cell_corner(qn_cell_of(goal->position)));
    self->goal = qn_entity_box(goal);
    const qn_vec3 within_cell = goal->position;
    int32_t count = 0;
    assert_true(qn_grid_create(&self->denied, grid->size, NULL));
    for (int32_t i = 0; i < grid->size.x * grid->size.y * grid->size.z; i++) {
        qn_cell cell = nth_cell(grid->size, i);
        goal->position = qn_v3_add(qn_cell_corner(cell), within_cell);
        if (qn_grid_kind(grid, cell) == 0 &&
            self->who->game->solver.cannot_win(qn_sim_state(self->sim), self->sim)) {
            qn_grid_set(&self->denied, cell, 1);
            count++;
        }
    }
    qn_entity_destroy(qn_sim_entities_mut(self->sim), goal->handle);
    return count;
}

static void check_cells_in_reach(const roam *self) {
    const int32_t side = 2 * GOAL_REACH + 1;
    const qn_cell near = {side, side, qn_min(side, self->denied.size.z)};
    qn_cell first = qn_cell_sub(qn_cell_of(self->who->feet(self->sim)),
                                qn_cell_at(near.x / 2, near.y / 2, near.z / 2));
    for (int32_t i = 0; i < near.x * near.y * near.z; i++) {
        qn_cell cell = qn_cell_add(first, nth_cell(near, i));
        if (qn_grid_kind(&self->denied, cell) != 0 &&
            self->who->touches(self->sim, qn_box_moved(self->goal, qn_cell_corner(cell)))) {
            fail_msg("seed %d: a goal at %d, %d, %d is denied, yet was touched", (int)self->seed,
                     cell.x, cell.y, cell.z);
        }
    }
}

/* Bursts start from firm places, half a cell apart. Most places in the air lead only down. */
static void remember_if_new(roam *self) {
    qn_cell place = qn_cell_of(qn_v3_scale(self->who->feet(self->sim), 2));
    if (qn_key_set_add(&self->seen, qn_hash_bytes(&place, sizeof place, 0))) {
        *QN_PUSH(self->places) = qn_sim_save(self->sim, NULL);
    }
}

static void play_burst(roam *self) {
    qn_sim_restore(self->sim, self->places.items[qn_rng_below(&self->rng, self->places.count)]);
    const int32_t deaths = qn_sim_deaths(self->sim);
    for (int32_t hold = 0; hold < HOLDS_IN_BURST; hold++) {
        uint32_t held = self->who->pick_input(&self->rng);
        for (int32_t left = qn_rng_range(&self->rng, 1, LONGEST_HOLD); left > 0; left--) {
            play_hold(self->sim, held, 1);
            if (qn_sim_deaths(self->sim) > deaths) {
                return;
            }
            check_cells_in_reach(self);
            const qn_runner *runner = self->who->runner(self->sim);
            if (runner->grounded || runner->pose == QN_RUNNER_CLIMB) {
                remember_if_new(self);
            }
        }
    }
}

int32_t roam_within_bound(const roamer *who, qn_sim *sim, uint64_t seed) {
    roam self = {who, sim, qn_rng_seed(seed), .seed = seed};
    int32_t denied = ask_bound(&self);
    remember_if_new(&self);
    for (int32_t i = 0; i < who->bursts && denied > 0; i++) {
        play_burst(&self);
    }
    for (int32_t i = 0; i < self.places.count; i++) {
        qn_snapshot_destroy(self.places.items[i]);
    }
    qn_free(self.places.items);
    qn_free(self.seen.slots);
    qn_grid_free(&self.denied);
    qn_sim_destroy(sim);
    return denied;
}
