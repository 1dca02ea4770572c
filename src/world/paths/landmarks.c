/* Landmarks (Goldberg and Harrelson). Two cells are at least as far apart as their distances to a
 * third differ, which tells a search of the walls that it has yet to meet. The landmarks lie far
 * apart in the largest connected part of the map, and follow from the costs alone. */
#include "world/paths/map.h"

static void flood_from(path_wave *wave, const qn_paths *paths, int32_t index) {
    qn_wave_start(wave, paths);
    qn_wave_add_goal(wave, index);
    qn_wave_finish(wave);
}

/* A cell at the edge of the largest part, or zero if every cell is blocked. */
static int32_t first_landmark(path_wave *wave, const qn_paths *paths) {
    bool *is_seen = QN_NEW_ARRAY(bool, path_array_length(paths));
    int32_t largest = 0;
    int32_t edge = 0;
    for (int32_t index = 0; index < path_array_length(paths); index++) {
        if (!paths->costs[index] || is_seen[index]) {
            continue;
        }
        flood_from(wave, paths, index);
        for (int32_t i = 1; i < wave->entries.count; i++) {
            is_seen[wave->entries.items[i].index] = true;
        }
        if (wave->entries.count > largest) {
            largest = wave->entries.count;
            edge = wave->entries.items[largest - 1].index;
        }
    }
    qn_free(is_seen);
    return edge;
}

/* Stores the wave's costs as those of landmark `number`. Returns the cell farthest from them all.
 */
static int32_t store_landmark(qn_paths *paths, const path_wave *wave, int32_t number,
                              int32_t *nearest) {
    int32_t farthest = 0;
    int32_t distance = -1;
    for (int32_t index = 0; index < path_array_length(paths); index++) {
        const int32_t cost = wave_short_cost(wave, index);
        paths->landmarks[index].cost[number] = cost;
        nearest[index] = number == 0 ? cost : qn_min(nearest[index], cost);
        if (nearest[index] > distance) {
            distance = nearest[index];
            farthest = index;
        }
    }
    return farthest;
}

void qn_landmarks_build(qn_paths *paths) {
    path_wave wave = {0};
    int32_t *nearest = QN_NEW_ARRAY(int32_t, path_array_length(paths));
    int32_t landmark = first_landmark(&wave, paths);
    for (int32_t number = 0; number < LANDMARKS && landmark != 0; number++) {
        flood_from(&wave, paths, landmark);
        landmark = store_landmark(paths, &wave, number, nearest);
    }
    qn_free(nearest);
    qn_wave_free(&wave);
    paths->landmarks_revision = paths->revision;
}
