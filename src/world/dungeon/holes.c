/* Holes that cut nothing off. */
#include "world/dungeon/plan.h"

#include <quoin/memory.h>

#include <stdlib.h>

enum { SAFE_RADIUS = 2 }; /* Round the start, so that a first step in the dark is safe. */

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

/* The eight squares round a square, in order. Those at even places are its sides. */
static const qn_cell RING[] = {{1, 0, 0},  {1, 1, 0},   {0, 1, 0},  {-1, 1, 0},
                               {-1, 0, 0}, {-1, -1, 0}, {0, -1, 0}, {1, -1, 0}};

/* Impassable squares that touch, even by a corner, are one wall: a union-find forest. */
typedef struct {
    qn_dungeon *dungeon;
    int32_t *parent; /* Of each square. */
} walls;

static bool is_wall(const walls *all, qn_cell cell) {
    qn_plan_square square = all->dungeon->squares[plan_index(all->dungeon, cell)];
    return !plan_is_passable(square, true);
}

static int32_t wall_of(const walls *all, qn_cell cell) {
    int32_t index = plan_index(all->dungeon, cell);
    while (all->parent[index] != index) {
        all->parent[index] = all->parent[all->parent[index]];
        index = all->parent[index];
    }
    return index;
}

static void join(const walls *all, qn_cell cell, qn_cell other) {
    if (plan_contains(all->dungeon, other) && is_wall(all, other)) {
        int32_t first = wall_of(all, cell);
        int32_t second = wall_of(all, other);
        all->parent[qn_max(first, second)] = qn_min(first, second);
    }
}

/* Joins a square to the four before it, which if the one above is wall are joined already. */
static void join_to_earlier(const walls *all, qn_cell cell) {
    qn_cell above = {cell.x, cell.y - 1, 0};
    int32_t index = plan_index(all->dungeon, cell);
    if (cell.y > 0 && is_wall(all, above)) {
        all->parent[index] = all->parent[plan_index(all->dungeon, above)];
        return;
    }
    all->parent[index] = index;
    join(all, cell, qn_cell_at(cell.x - 1, cell.y, 0));
    join(all, cell, qn_cell_at(cell.x - 1, cell.y - 1, 0));
    join(all, cell, qn_cell_at(cell.x + 1, cell.y - 1, 0));
}

static walls find_walls(qn_dungeon *dungeon) {
    walls all = {dungeon, QN_NEW_ARRAY(int32_t, dungeon->width * dungeon->height)};
    for (int32_t y = 0; y < dungeon->height; y++) {
        for (int32_t x = 0; x < dungeon->width; x++) {
            if (is_wall(&all, qn_cell_at(x, y, 0))) {
                join_to_earlier(&all, qn_cell_at(x, y, 0));
            }
        }
    }
    return all;
}

/* A hole cuts the floor in two exactly if it closes a loop: if the same wall meets it twice, with
 * an open side between the two each way round. */
static bool would_cut_floor(const walls *all, qn_cell hole) {
    int32_t met[QN_HEADINGS];
    int32_t count = 0;
    for (int32_t side = 0; side < QN_COUNT(RING); side += 2) {
        qn_cell corner = qn_cell_add(hole, RING[side + 1]);
        qn_cell next_side = qn_cell_add(hole, RING[(side + 2) % QN_COUNT(RING)]);
        qn_cell after = is_wall(all, corner) ? corner : next_side;
        if (is_wall(all, qn_cell_add(hole, RING[side])) || !is_wall(all, after)) {
            continue;
        }
        met[count] = wall_of(all, after);
        for (int32_t earlier = 0; earlier < count; earlier++) {
            if (met[earlier] == met[count]) {
                return true;
            }
        }
        count++;
    }
    return false;
}

static void dig_hole(const walls *all, qn_cell hole) {
    plan_set(all->dungeon, hole, QN_PLAN_HOLE);
    all->parent[plan_index(all->dungeon, hole)] = plan_index(all->dungeon, hole);
    for (int32_t i = 0; i < QN_COUNT(RING); i++) {
        join(all, hole, qn_cell_add(hole, RING[i]));
    }
}

void qn_plan_add_holes(qn_dungeon *dungeon, int32_t count, qn_rng *rng) {
    if (count <= 0) {
        return;
    }
    int32_t area = dungeon->width * dungeon->height;
    int32_t *untried = QN_NEW_ARRAY(int32_t, area);
    int32_t left = 0;
    for (int32_t i = 0; i < area; i++) {
        untried[left] = i;
        left += dungeon->squares[i] == QN_PLAN_FLOOR;
    }
    walls all = find_walls(dungeon);
    while (count > 0 && left > 0) {
        int32_t pick = qn_rng_below(rng, left);
        qn_cell cell = plan_cell(dungeon, untried[pick]);
        untried[pick] = untried[--left];
        if (!is_spoken_for(dungeon, cell) && !would_cut_floor(&all, cell)) {
            dig_hole(&all, cell);
            count--;
        }
    }
    qn_free(all.parent);
    qn_free(untried);
}
