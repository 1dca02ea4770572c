/* Digging, measuring and spanning trees. */
#include "world/dungeon/plan.h"

#include "core/allocations.h"

#include <quoin/memory.h>

void qn_plan_dig(qn_dungeon *dungeon, qn_cell a, qn_cell b) {
    qn_region area = qn_region_between(a, b);
    for (int32_t y = area.min.y; y <= area.max.y; y++) {
        for (int32_t x = area.min.x; x <= area.max.x; x++) {
            plan_set(dungeon, qn_cell_at(x, y, 0), QN_PLAN_FLOOR);
        }
    }
}

void qn_plan_measure(qn_dungeon *dungeon, qn_cell from, bool through_locks) {
    int32_t area = dungeon->width * dungeon->height;
    for (int32_t i = 0; i < area; i++) {
        dungeon->steps[i] = -1;
    }
    const int32_t sides[QN_HEADINGS] = {1, dungeon->width, -1, -dungeon->width};
    const uint8_t *squares = dungeon->squares;
    int32_t *steps = dungeon->steps;
    int32_t *queue = qn_realloc(NULL, (size_t)area, sizeof *queue);
    int32_t queued = 1;
    queue[0] = plan_index(dungeon, from);
    steps[queue[0]] = 0;
    for (int32_t taken = 0; taken < queued; taken++) {
        int32_t index = queue[taken];
        for (int32_t side = 0; side < QN_HEADINGS; side++) {
            int32_t next = index + sides[side];
            if (plan_is_passable(squares[next], through_locks) && steps[next] < 0) {
                steps[next] = steps[index] + 1;
                queue[queued++] = next;
            }
        }
    }
    qn_free(queue);
}

static int32_t list_unvisited(const bool *visited, qn_cell lattice, qn_cell node, qn_cell *out) {
    qn_region nodes = {.max = {lattice.x - 1, lattice.y - 1, 0}};
    int32_t count = 0;
    for (int32_t side = 0; side < QN_HEADINGS; side++) {
        qn_cell next = qn_cell_beside(node, side);
        if (qn_region_contains(nodes, next) && !visited[next.y * lattice.x + next.x]) {
            out[count++] = next;
        }
    }
    return count;
}

void qn_plan_span(qn_rng *rng, qn_cell lattice, plan_link *link, void *context) {
    int32_t count = lattice.x * lattice.y;
    bool *visited = QN_NEW_ARRAY(bool, count);
    QN_ARRAY(qn_cell) trail = {0};
    int32_t root = qn_rng_below(rng, count);
    visited[root] = true;
    *QN_PUSH(trail) = qn_cell_at(root % lattice.x, root / lattice.x, 0);
    while (trail.count > 0) {
        qn_cell node = trail.items[trail.count - 1];
        qn_cell choices[QN_HEADINGS];
        int32_t choice_count = list_unvisited(visited, lattice, node, choices);
        if (choice_count == 0) {
            trail.count--;
            continue;
        }
        qn_cell next = choices[qn_rng_below(rng, choice_count)];
        visited[next.y * lattice.x + next.x] = true;
        *QN_PUSH(trail) = next;
        qn_region edge = qn_region_between(node, next);
        link(context, edge.min, edge.max);
    }
    qn_free(trail.items);
    qn_free(visited);
}
