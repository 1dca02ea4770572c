/* The goal, and the locks and keys on the way to it. */
#include "world/dungeon/plan.h"

#include <quoin/memory.h>

/* Locks keep this many steps from the start and from each other, so each key needs a search. */
enum { LOCK_SPACING = 12 };

typedef QN_ARRAY(qn_cell) cell_list;

static qn_cell step_toward_start(const qn_dungeon *dungeon, qn_cell cell) {
    int32_t wanted = qn_dungeon_steps(dungeon, cell) - 1;
    int32_t side = 0;
    while (qn_dungeon_steps(dungeon, qn_cell_beside(cell, side)) != wanted) {
        side++;
    }
    return qn_cell_beside(cell, side);
}

/* Doors on the way, from the goal back to the start. */
static cell_list list_lockable_doors(const qn_dungeon *dungeon) {
    cell_list doors = {0};
    int32_t latest = INT32_MAX;
    qn_cell at = dungeon->goal;
    for (int32_t steps = qn_dungeon_steps(dungeon, at); steps >= LOCK_SPACING; steps--) {
        if (qn_dungeon_square(dungeon, at) == QN_PLAN_DOOR && steps <= latest) {
            *QN_PUSH(doors) = at;
            latest = steps - LOCK_SPACING;
        }
        at = step_toward_start(dungeon, at);
    }
    return doors;
}

/* The floor square that makes the longest way between `from` and `to`, of those within `limit`
 * steps of `from`. It leaves the steps measured from `to`. */
static qn_cell longest_detour(qn_dungeon *dungeon, qn_cell from, qn_cell to, int32_t limit) {
    int32_t area = dungeon->width * dungeon->height;
    qn_plan_measure(dungeon, from, false);
    int32_t *outward = qn_copy_bytes(dungeon->steps, (size_t)area * sizeof(int32_t));
    if (!qn_cell_equal(from, to)) {
        qn_plan_measure(dungeon, to, false);
    }
    int32_t best = plan_index(dungeon, from);
    int32_t longest = 0;
    for (int32_t i = 0; i < area; i++) {
        bool is_in_range = outward[i] > 0 && outward[i] <= limit;
        int32_t detour = outward[i] + dungeon->steps[i];
        if (dungeon->squares[i] == QN_PLAN_FLOOR && is_in_range && detour > longest) {
            longest = detour;
            best = i;
        }
    }
    qn_free(outward);
    return plan_cell(dungeon, best);
}

void qn_plan_set_quest(qn_dungeon *dungeon, const qn_dungeon_desc *desc, qn_cell start) {
    dungeon->start = start;
    dungeon->goal = longest_detour(dungeon, start, start, desc->longest_way);
    cell_list doors = list_lockable_doors(dungeon);
    int32_t count = qn_min(desc->locks, doors.count);
    qn_cell before_door[QN_DUNGEON_MAX_LOCKS];
    for (int32_t i = 0; i < count; i++) {
        qn_cell door = doors.items[(count - 1 - i) * doors.count / count];
        dungeon->locks[i].door = door;
        before_door[i] = step_toward_start(dungeon, door);
        plan_set(dungeon, door, QN_PLAN_LOCKED_DOOR);
    }
    qn_cell entrance = start;
    for (int32_t i = 0; i < count; i++) {
        qn_dungeon_lock *lock = &dungeon->locks[i];
        lock->key = longest_detour(dungeon, entrance, before_door[i], desc->longest_way);
        entrance = qn_cell_add(lock->door, qn_cell_sub(lock->door, before_door[i]));
    }
    dungeon->lock_count = count;
    qn_free(doors.items);
}
