/* Dijkstra's search, backward from the goals, over the places where a walker can stand. */
#include "core/heap.h"
#include "world/paths/stands.h"

#include <quoin/random.h>

#include <string.h>

enum { STRAIGHT = 1 << 20, DIAGONAL = 1482910, NONE = -1, FIRST_SLOTS = 1024 };

/* A cell that the search has looked at. */
typedef struct {
    stand at;
    int64_t cost;
    int32_t next; /* The node that it leads to, or NONE. */
    bool can_stand, is_settled;
} node;

struct qn_floors {
    walkway way;
    qn_grid seen;
    uint64_t goals_hash;
    double reach;
    QN_ARRAY(node) nodes;
    QN_ARRAY(int32_t) slots; /* A hash table of nodes, by cell, that is at most half full. */
    qn_heap open;
    QN_ARRAY(stand) goals;
    QN_ARRAY(qn_vec3) route;
};

static void resize_table(qn_floors *self, int32_t count);

qn_floors *qn_floors_create(const qn_walker *walker) {
    qn_floors *self = QN_NEW(qn_floors);
    self->way = qn_walkway_for(walker);
    resize_table(self, FIRST_SLOTS);
    return self;
}

void qn_floors_destroy(qn_floors *floors) {
    if (floors) {
        qn_grid_free(&floors->seen);
        qn_free(floors->nodes.items);
        qn_free(floors->slots.items);
        qn_free(floors->open.items);
        qn_free(floors->goals.items);
        qn_free(floors->route.items);
        qn_free(floors);
    }
}

static int32_t *slot_of(const qn_floors *self, qn_cell cell) {
    const uint64_t mask = (uint64_t)self->slots.count - 1;
    const uint64_t place = ((uint64_t)cell.z << 40) + ((uint64_t)cell.y << 20) + (uint64_t)cell.x;
    for (uint64_t i = place * 0x9e3779b97f4a7c15U >> 32;; i++) {
        int32_t *slot = &self->slots.items[i & mask];
        if (*slot == NONE || qn_cell_equal(self->nodes.items[*slot].at.cell, cell)) {
            return slot;
        }
    }
}

static void resize_table(qn_floors *self, int32_t count) {
    QN_RESERVE(self->slots, count);
    self->slots.count = count;
    memset(self->slots.items, NONE, (size_t)count * sizeof(int32_t));
    for (int32_t i = 0; i < self->nodes.count; i++) {
        *slot_of(self, self->nodes.items[i].at.cell) = i;
    }
}

/* Nodes move when one is added. */
static int32_t node_in(qn_floors *self, qn_cell cell) {
    if (2 * self->nodes.count >= self->slots.count) {
        resize_table(self, 2 * self->slots.count);
    }
    int32_t *slot = slot_of(self, cell);
    if (*slot == NONE) {
        node fresh = {.at.cell = cell, .cost = INT64_MAX, .next = NONE};
        fresh.can_stand = qn_stand_in(&self->way, cell, &fresh.at);
        *slot = self->nodes.count;
        *QN_PUSH(self->nodes) = fresh;
    }
    return *slot;
}

static void offer(qn_floors *self, int32_t index, int64_t cost, int32_t next) {
    self->nodes.items[index].cost = cost;
    self->nodes.items[index].next = next;
    qn_heap_push(&self->open, (qn_heap_entry){cost, .item = index});
}

static void try_from(qn_floors *self, qn_cell cell, int32_t target, int64_t length) {
    if (!qn_stand_may_be_in(&self->way, cell)) {
        return;
    }
    const int32_t index = node_in(self, cell);
    const node *from = &self->nodes.items[index];
    const node *to = &self->nodes.items[target];
    const int64_t cost = to->cost + length;
    if (from->can_stand && cost < from->cost && (double)cost <= self->reach &&
        qn_stand_leads_to(&self->way, &from->at, &to->at)) {
        offer(self, index, cost, target);
    }
}

static void spread(qn_floors *self, int32_t target) {
    const qn_walker *walker = &self->way.walker;
    const stand to = self->nodes.items[target].at;
    const int32_t lowest = qn_floor(qn_maxf(to.feet.z - walker->step_height - 1, 0));
    const int32_t highest = qn_min(qn_floor(to.feet.z + walker->drop + 1), self->seen.size.z);
    for (int32_t heading = 0; heading < QN_HEADINGS; heading++) {
        /* One that is wider than a cell lands more than a cell from where it left a ledge. */
        for (int32_t span = 1; span <= self->way.width / 2 + 1; span++) {
            qn_cell cell = qn_cell_add(to.cell, qn_cell_scale(qn_cell_step(heading), span));
            for (cell.z = span == 1 ? lowest : to.cell.z + 1; cell.z <= highest; cell.z++) {
                try_from(self, cell, target, (int64_t)span * STRAIGHT);
            }
        }
        try_from(self, qn_cell_beside(qn_cell_beside(to.cell, heading), heading + 1), target,
                 DIAGONAL);
    }
    if (walker->climbs) {
        try_from(self, qn_cell_add(to.cell, qn_cell_at(0, 0, 1)), target, STRAIGHT);
        try_from(self, qn_cell_add(to.cell, qn_cell_at(0, 0, -1)), target, STRAIGHT);
    }
}

void qn_floors_aim(qn_floors *floors, qn_terrain terrain, const qn_vec3 *goals, int32_t count,
                   float reach) {
    const bool is_same_grid = floors->way.terrain.grid && floors->seen.hash == terrain.grid->hash &&
                              qn_cell_equal(floors->seen.size, terrain.grid->size);
    if (!is_same_grid) {
        qn_grid_copy(&floors->seen, terrain.grid);
    }
    floors->way.terrain = (qn_terrain){&floors->seen, terrain.kinds};
    uint64_t hash = qn_hash_bytes(&reach, sizeof reach, 0);
    floors->goals.count = 0;
    for (int32_t i = 0; i < count; i++) {
        stand goal;
        if (qn_stand_near(&floors->way, goals[i], &goal)) {
            hash = qn_hash_bytes(&goal.cell, sizeof goal.cell, hash);
            *QN_PUSH(floors->goals) = goal;
        }
    }
    if (is_same_grid && hash == floors->goals_hash) {
        return;
    }
    floors->goals_hash = hash;
    floors->reach = reach > 0 ? (double)reach * STRAIGHT : INFINITY;
    floors->nodes.count = 0;
    floors->open.count = 0;
    resize_table(floors, FIRST_SLOTS);
    for (int32_t i = 0; i < floors->goals.count; i++) {
        offer(floors, node_in(floors, floors->goals.items[i].cell), 0, NONE);
    }
}

/* Spreads the field as far as `feet`. Returns NULL if they are cut off. */
static const node *settle(qn_floors *self, qn_vec3 feet) {
    stand start;
    if (!self->way.terrain.grid || !qn_stand_near(&self->way, feet, &start)) {
        return NULL;
    }
    const int32_t wanted = node_in(self, start.cell);
    while (!self->nodes.items[wanted].is_settled && self->open.count > 0) {
        const int32_t nearest = qn_heap_pop(&self->open).item;
        if (!self->nodes.items[nearest].is_settled) {
            self->nodes.items[nearest].is_settled = true;
            spread(self, nearest);
        }
    }
    return self->nodes.items[wanted].is_settled ? &self->nodes.items[wanted] : NULL;
}

double qn_floors_cost(qn_floors *floors, qn_vec3 from) {
    const node *start = settle(floors, from);
    return start ? (double)start->cost / STRAIGHT : INFINITY;
}

qn_vec3 qn_floors_next(qn_floors *floors, qn_vec3 from) {
    const node *start = settle(floors, from);
    return start && start->next != NONE ? floors->nodes.items[start->next].at.feet : from;
}

qn_floor_route qn_floors_route(qn_floors *floors, qn_vec3 from) {
    floors->route.count = 0;
    const node *here = settle(floors, from);
    while (here) {
        *QN_PUSH(floors->route) = here->at.feet;
        here = here->next == NONE ? NULL : &floors->nodes.items[here->next];
    }
    return (qn_floor_route){floors->route.count, floors->route.items};
}
