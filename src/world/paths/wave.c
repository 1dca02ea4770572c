/* Dijkstra's search with no sorting. The cells wait in rings that are one straight step wide. No
 * step is shorter, so a cell cannot improve another of its ring, and they may go in any order. */
#include "world/paths/map.h"

#include <string.h>

void qn_wave_free(path_wave *wave) {
    qn_free(wave->costs);
    qn_free(wave->entries.items);
    *wave = (path_wave){0};
}

void qn_wave_start(path_wave *wave, const qn_paths *paths) {
    if (wave->cell_count != path_array_length(paths)) {
        qn_wave_free(wave);
        wave->cell_count = path_array_length(paths);
        wave->costs = QN_NEW_ARRAY(int64_t, wave->cell_count);
    }
    if (wave->origin < INT64_MIN + 2 * WAVE_COST_RANGE) {
        memset(wave->costs, 0, (size_t)wave->cell_count * sizeof *wave->costs);
        wave->origin = 0;
    }
    if (wave->spread < wave->entries.count) {
        memset(wave->rings, 0, sizeof wave->rings);
    }
    wave->paths = paths;
    wave->origin -= WAVE_COST_RANGE;
    wave->ring = 0;
    wave->entries.count = 1;
    wave->spread = 1;
}

void qn_wave_add_goal(path_wave *wave, int32_t index) {
    wave->costs[index] = wave->origin;
    *QN_PUSH(wave->entries) = (wave_entry){index, wave->rings[0]};
    wave->rings[0] = wave->entries.count - 1;
}

/* Whether a step improves a cell is as good as random, so this does the same work either way. A
 * step that is not allowed offers zero, which improves nothing. Returns the new end of the list. */
static inline wave_entry *offer(int64_t *costs, wave_entry *end, ptrdiff_t index, int64_t cost) {
    const int64_t known = costs[index];
    costs[index] = cost < known ? cost : known;
    end->index = (int32_t)index;
    return end + (cost < known);
}

/* Lists at `end` the neighbours that it improves. */
static inline wave_entry *spread_from(const uint8_t *weights, ptrdiff_t stride, bool has_diagonals,
                                      int64_t *costs, ptrdiff_t at, wave_entry *end) {
    /* A chaser comes the other way, so it pays for this cell. */
    const int64_t straight = costs[at] + weights[at] * STRAIGHT_LENGTH;
    const int64_t diagonal = costs[at] + weights[at] * DIAGONAL_LENGTH;
    const int64_t left = -(weights[at - 1] != 0);
    const int64_t right = -(weights[at + 1] != 0);
    end = offer(costs, end, at - 1, straight & left);
    end = offer(costs, end, at + 1, straight & right);
#pragma GCC unroll 2
    for (int32_t side = -1; side <= 1; side += 2) {
        const ptrdiff_t to = at + side * stride;
        const int64_t open = -(weights[to] != 0);
        end = offer(costs, end, to, straight & open);
        if (has_diagonals) {
            end = offer(costs, end, to - 1, diagonal & open & left & -(weights[to - 1] != 0));
            end = offer(costs, end, to + 1, diagonal & open & right & -(weights[to + 1] != 0));
        }
    }
    return end;
}

/* Puts the entries from `first` on in the rings of their costs. */
static void join_rings(path_wave *wave, int32_t first) {
    wave_entry *entries = wave->entries.items;
    for (int32_t i = first, count = wave->entries.count; i < count; i++) {
        const uint64_t cost = (uint64_t)(wave->costs[entries[i].index] - wave->origin);
        int32_t *last = &wave->rings[cost / STRAIGHT_LENGTH % WAVE_RINGS];
        entries[i].next = *last;
        *last = i;
    }
}

static void spread_ring(path_wave *wave) {
    const uint8_t *weights = wave->paths->costs;
    const ptrdiff_t stride = wave->paths->stride;
    const bool has_diagonals = wave->paths->headings == ALL_HEADINGS;
    const int32_t first_new = wave->entries.count;
    QN_RESERVE(wave->entries, first_new + (first_new - wave->spread) * ALL_HEADINGS);
    wave_entry *entries = wave->entries.items;
    wave_entry *end = entries + first_new;
    int32_t *last = &wave->rings[wave->ring++ % WAVE_RINGS];
    int32_t spread = 0;
    for (int32_t at = *last; at != 0; at = entries[at].next, spread++) {
        end = spread_from(weights, stride, has_diagonals, wave->costs, entries[at].index, end);
    }
    *last = 0;
    wave->spread += spread;
    wave->entries.count = (int32_t)(end - entries);
    join_rings(wave, first_new);
}

static bool has_ended(const path_wave *wave) {
    return wave->spread == wave->entries.count;
}

int64_t qn_wave_settle(path_wave *wave, int32_t index, int64_t reach) {
    while (wave->costs[index] >= wave->origin + (wave->ring + 1) * STRAIGHT_LENGTH) {
        if (has_ended(wave) || wave->ring * STRAIGHT_LENGTH > reach) {
            return -1;
        }
        spread_ring(wave);
    }
    const int64_t cost = wave->costs[index] - wave->origin;
    return cost <= reach ? cost : -1;
}

void qn_wave_finish(path_wave *wave) {
    while (!has_ended(wave)) {
        spread_ring(wave);
    }
}

int32_t qn_wave_next(const path_wave *wave, int32_t index) {
    const qn_paths *paths = wave->paths;
    int32_t best = index;
    for (int32_t heading = 0; heading < paths->headings; heading++) {
        const int32_t next = index + paths->offset[heading];
        if (wave->costs[next] + path_step_cost(paths, next, heading) == wave->costs[index] &&
            wave->costs[next] < wave->costs[best] && path_can_step(paths, index, heading)) {
            best = next;
        }
    }
    return best;
}
