/* Turn-based play: whole steps from cell to cell, shown as slides, and their solver hints. */
#include <quoin/steps.h>

#include "core/misuse.h"
#include "sim/sim.h"

#include <stdlib.h>

enum { NO_DIRECTION = -1 };

qn_cell qn_step_offset(int32_t direction) {
    static const qn_cell OFFSETS[] = {{-1, 0, 0}, {1, 0, 0}, {0, -1, 0}, {0, 1, 0}};
    const bool is_known = QN_EXPECT(direction >= 0 && direction < QN_COUNT(OFFSETS),
                                    "%d is no QN_STEP_ direction", direction);
    return is_known ? OFFSETS[direction] : (qn_cell){0};
}

bool qn_sim_blocked(const qn_sim *sim, qn_cell cell) {
    return !qn_grid_contains(&sim->grid, cell) || (qn_sim_cell_flags(sim, cell) & QN_CELL_SOLID);
}

qn_cell qn_step_toward(const qn_sim *sim, qn_cell from, qn_cell to) {
    const qn_cell gap = qn_cell_sub(to, from);
    const qn_cell across = {qn_clamp(gap.x, -1, 1), 0, 0};
    const qn_cell down = {0, qn_clamp(gap.y, -1, 1), 0};
    const bool wide = abs(gap.x) >= abs(gap.y);
    const qn_cell best_first[] = {wide ? across : down, wide ? down : across};
    for (int32_t i = 0; i < QN_COUNT(best_first); i++) {
        if (!qn_sim_blocked(sim, qn_cell_add(from, best_first[i]))) {
            return best_first[i];
        }
    }
    return (qn_cell){0};
}

void qn_entity_step(qn_entity *entity, qn_cell step) {
    if (!QN_EXPECT_GIVEN(entity)) {
        return;
    }
    entity->velocity = qn_v3_scale(qn_cell_corner(step), 1.0F / QN_STEP_TICKS);
}

/* Along one axis, the cell whose centre comes next. */
static int32_t cell_ahead(float position, float velocity) {
    if (velocity == 0) {
        return qn_floor(position);
    }
    return velocity > 0 ? qn_floor(position + 0.5F) : -qn_floor(0.5F - position) - 1;
}

qn_cell qn_entity_cell(const qn_entity *entity) {
    if (!QN_EXPECT_GIVEN(entity)) {
        return (qn_cell){0};
    }
    return qn_cell_at(cell_ahead(entity->position.x, entity->velocity.x),
                      cell_ahead(entity->position.y, entity->velocity.y), 0);
}

qn_entity *qn_entity_at(const qn_entities *all, int32_t kind, qn_cell cell) {
    QN_EACH_OF_KIND(entity, all, kind) {
        if (qn_cell_equal(qn_entity_cell(entity), cell)) {
            return entity;
        }
    }
    return NULL;
}

int32_t qn_steps_to_nearest(const qn_entities *all, int32_t kind, qn_cell cell) {
    int32_t least = INT32_MAX;
    QN_EACH_OF_KIND(entity, all, kind) {
        const qn_cell gap = qn_cell_sub(qn_entity_cell(entity), cell);
        least = qn_min(least, abs(gap.x) + abs(gap.y));
    }
    return least < INT32_MAX ? least : 0;
}

static void slide(qn_entities *all, bool arrive) {
    QN_EACH_ENTITY(at, all) {
        if (!arrive) {
            at->position = qn_v3_add(at->position, at->velocity);
        } else if (at->velocity.x != 0 || at->velocity.y != 0) {
            at->position = qn_cell_centre(qn_entity_cell(at));
            at->velocity = (qn_vec3){0};
        }
    }
    qn_entities_moved(all);
}

static int32_t first_direction(const qn_sim *sim, bool (*test)(const qn_sim *, int32_t)) {
    for (int32_t direction = 0; direction < QN_STEP_ACTION_COUNT; direction++) {
        if (test(sim, direction)) {
            return direction;
        }
    }
    return NO_DIRECTION;
}

/* Of two held keys, the one pressed last repeats. */
static int32_t wanted_direction(const qn_sim *sim) {
    const int32_t pressed = first_direction(sim, qn_pressed);
    if (pressed != NO_DIRECTION || sim->core.turn_ticks != 1) {
        return pressed;
    }
    const int32_t last = sim->core.turn_direction;
    return qn_held(sim, last) ? last : first_direction(sim, qn_held);
}

bool qn_sim_turn(qn_sim *sim, qn_cell *step) {
    qn_sim_core *core = &sim->core;
    const int32_t direction = core->change == QN_CHANGE_NONE ? wanted_direction(sim) : NO_DIRECTION;
    if (core->turn_ticks > 0) {
        core->turn_ticks--;
        slide(&sim->entities, core->turn_ticks == 0 || direction != NO_DIRECTION);
    }
    if (direction == NO_DIRECTION) {
        return false;
    }
    core->turn_ticks = QN_STEP_TICKS;
    core->turn_direction = (int16_t)direction;
    *step = qn_step_offset(direction);
    return true;
}

int32_t qn_step_moves(const void *state, const qn_sim *sim, qn_move *out) {
    (void)state;
    (void)sim;
    for (int32_t direction = 0; direction < QN_STEP_ACTION_COUNT; direction++) {
        out[direction] = (qn_move){.input.held = QN_BIT(direction), .ticks = QN_STEP_TICKS};
    }
    return QN_STEP_ACTION_COUNT;
}

/* A sum, so that two entities of one kind may change places. */
uint64_t qn_step_key(const void *state, const qn_sim *sim) {
    (void)state;
    const qn_entities *all = &sim->entities;
    uint64_t key = sim->grid.hash;
    QN_EACH_ENTITY(at, all) {
        const qn_cell cell = qn_entity_cell(at);
        key += qn_hash_bytes(&cell, sizeof cell, (uint64_t)at->kind);
    }
    return key;
}
