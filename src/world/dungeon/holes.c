/* Holes that cut nothing off. */
#include "world/dungeon/plan.h"

#include <quoin/memory.h>

#include <stdlib.h>

enum {
    SAFE_RADIUS = 2,    /* Round the start, so that a first step in the dark is safe. */
    MOST_SEARCHES = 32, /* For a long way round a hole. Each visits the whole plan. */
};

/* Squares beside doors, windows and other holes are left alone too. */
static bool is_spoken_for(const qn_dungeon *dungeon, qn_cell cell) {
    qn_cell away = qn_cell_sub(cell, dungeon->start);
    bool is_taken = qn_max(abs(away.x), abs(away.y)) <= SAFE_RADIUS;
    for (int32_t i = 0; i < dungeon->lock_count; i++) {
        is_taken |= qn_cell_equal(cell, dungeon->locks[i].key);
    }
    for (int32_t side = 0; side < QN_HEADINGS; side++) {
        qn_plan_square beside = qn_dungeon_square(dungeon, qn_cell_beside(cell, side));
        is_taken |= beside != QN_PLAN_FLOOR && beside != QN_PLAN_ROCK;
    }
    return is_taken || qn_cell_equal(cell, dungeon->goal);
}

static bool is_floor(const qn_dungeon *dungeon, qn_cell cell) {
    return qn_dungeon_square(dungeon, cell) == QN_PLAN_FLOOR;
}

/* Whether the floor on the sides of `hole` is joined by way of its corners. */
static bool has_short_way_round(const qn_dungeon *dungeon, qn_cell hole) {
    int32_t open_sides = 0;
    int32_t joins = 0;
    for (int32_t side = 0; side < QN_HEADINGS; side++) {
        qn_cell beside = qn_cell_beside(hole, side);
        qn_cell turn = qn_cell_step(side + 1);
        open_sides += is_floor(dungeon, beside);
        joins += is_floor(dungeon, beside) && is_floor(dungeon, qn_cell_add(beside, turn)) &&
                 is_floor(dungeon, qn_cell_add(hole, turn));
    }
    return open_sides - joins <= 1;
}

static bool has_long_way_round(qn_dungeon *dungeon, qn_cell hole) {
    qn_plan_measure(dungeon, dungeon->start, true);
    bool is_joined = true;
    for (int32_t side = 0; side < QN_HEADINGS; side++) {
        qn_cell beside = qn_cell_beside(hole, side);
        is_joined &= !is_floor(dungeon, beside) || qn_dungeon_steps(dungeon, beside) >= 0;
    }
    return is_joined;
}

void qn_plan_add_holes(qn_dungeon *dungeon, int32_t count, qn_rng *rng) {
    QN_ARRAY(int32_t) untried = {0};
    for (int32_t i = 0; i < dungeon->width * dungeon->height; i++) {
        if (dungeon->squares[i] == QN_PLAN_FLOOR) {
            *QN_PUSH(untried) = i;
        }
    }
    int32_t searches = 0;
    while (count > 0 && untried.count > 0) {
        int32_t pick = qn_rng_below(rng, untried.count);
        qn_cell cell = plan_cell(dungeon, untried.items[pick]);
        untried.items[pick] = untried.items[--untried.count];
        if (is_spoken_for(dungeon, cell)) {
            continue;
        }
        plan_set(dungeon, cell, QN_PLAN_HOLE);
        if (has_short_way_round(dungeon, cell) ||
            (searches++ < MOST_SEARCHES && has_long_way_round(dungeon, cell))) {
            count--;
        } else {
            plan_set(dungeon, cell, QN_PLAN_FLOOR);
        }
    }
    qn_free(untried.items);
}
