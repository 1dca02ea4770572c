/* A walker that digs straight runs at random until it has opened enough squares. */
#include "world/dungeon/plan.h"

void qn_plan_walker(qn_dungeon *dungeon, const qn_dungeon_desc *desc, qn_rng *rng) {
    qn_region inside = {{1, 1, 0}, {desc->width - 2, desc->height - 2, 0}};
    qn_cell middle = {desc->width / 2, desc->height / 2, 0};
    plan_set(dungeon, middle, QN_PLAN_FLOOR);
    qn_cell at = middle;
    int32_t left_to_carve = desc->carve - 1;
    while (left_to_carve > 0) {
        qn_cell step = qn_cell_step(qn_rng_below(rng, QN_HEADINGS));
        int32_t run = qn_rng_range(rng, 1, step.x != 0 ? inside.max.x : inside.max.y);
        while (run > 0 && left_to_carve > 0 && qn_region_contains(inside, qn_cell_add(at, step))) {
            at = qn_cell_add(at, step);
            run--;
            left_to_carve -= qn_dungeon_square(dungeon, at) == QN_PLAN_ROCK;
            plan_set(dungeon, at, QN_PLAN_FLOOR);
        }
    }
    /* Starting where a quest from the middle would end makes the way about twice as long. */
    qn_plan_set_quest(dungeon, desc, middle);
    qn_plan_set_quest(dungeon, desc, dungeon->goal);
}
