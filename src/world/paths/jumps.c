/* Stored jump distances. Each follows from that of the next cell along its heading, so the table
 * is built in two sweeps, and an edit is mended by walking back until nothing changes. */
#include "world/paths/map.h"

/* A diagonal distance stops counting here. An edit changes straight distances along three rows
 * and three columns; this keeps the diagonals that cross them from carrying it over the map. */
enum { DIAGONAL_LIMIT = 16 };

static int16_t straight_distance(const qn_paths *paths, int32_t index, int32_t heading) {
    int32_t next = index + paths->offset[heading];
    if (!paths->costs[index] || !paths->costs[next]) {
        return 0;
    }
    if (jump_can_turn(paths, next, heading, heading_after(heading)) ||
        jump_can_turn(paths, next, heading, heading_before(heading))) {
        return 1;
    }
    int32_t ahead = paths->jumps[next].straight[heading];
    return (int16_t)(ahead > 0 ? ahead + 1 : ahead - 1);
}

/* For the diagonal that comes after the straight `heading`. */
static int8_t diagonal_distance(const qn_paths *paths, int32_t index, int32_t heading) {
    if (!paths->costs[index] || !path_can_step(paths, index, STRAIGHT_HEADINGS + heading)) {
        return 0;
    }
    const jump_distances *next = &paths->jumps[index + paths->offset[STRAIGHT_HEADINGS + heading]];
    if (next->straight[heading] > 0 || next->straight[heading_after(heading)] > 0) {
        return 1;
    }
    int32_t ahead = (int32_t)next->diagonal[heading];
    if (abs(ahead) + 1 >= DIAGONAL_LIMIT) {
        return DIAGONAL_LIMIT;
    }
    return (int8_t)(ahead > 0 ? ahead + 1 : ahead - 1);
}

/* The cell to fill on turn `turn` of a sweep, such that the cell `offset` from it came earlier. */
static int32_t sweep_index(const qn_paths *paths, int32_t turn, int32_t offset) {
    return offset < 0 ? turn : path_array_length(paths) - 1 - turn;
}

void qn_jumps_build(qn_paths *paths) {
    int32_t first = path_index(paths, 0, 0);
    int32_t last = path_index(paths, paths->width - 1, paths->height - 1);
    for (int32_t heading = 0; heading < STRAIGHT_HEADINGS; heading++) {
        for (int32_t turn = first; turn <= last; turn++) {
            int32_t index = sweep_index(paths, turn, paths->offset[heading]);
            paths->jumps[index].straight[heading] = straight_distance(paths, index, heading);
        }
    }
    for (int32_t heading = 0; heading < STRAIGHT_HEADINGS; heading++) {
        for (int32_t turn = first; turn <= last; turn++) {
            int32_t index = sweep_index(paths, turn, paths->offset[STRAIGHT_HEADINGS + heading]);
            paths->jumps[index].diagonal[heading] = diagonal_distance(paths, index, heading);
        }
    }
}

static void repair_diagonal(qn_paths *paths, int32_t index, int32_t heading) {
    for (;; index -= paths->offset[STRAIGHT_HEADINGS + heading]) {
        int8_t distance = diagonal_distance(paths, index, heading);
        if (paths->jumps[index].diagonal[heading] == distance) {
            return;
        }
        paths->jumps[index].diagonal[heading] = distance;
    }
}

static void repair_diagonal_into(qn_paths *paths, int32_t index, int32_t heading) {
    repair_diagonal(paths, index - paths->offset[STRAIGHT_HEADINGS + heading], heading);
}

static void repair_straight(qn_paths *paths, int32_t index, int32_t heading) {
    for (;; index -= paths->offset[heading]) {
        int16_t old_distance = paths->jumps[index].straight[heading];
        int16_t distance = straight_distance(paths, index, heading);
        if (distance == old_distance) {
            return;
        }
        paths->jumps[index].straight[heading] = distance;
        if ((distance > 0) != (old_distance > 0)) {
            repair_diagonal_into(paths, index, heading);
            repair_diagonal_into(paths, index, heading_before(heading));
        }
    }
}

void qn_jumps_repair(qn_paths *paths, int32_t index) {
    for (int32_t heading = 0; heading < STRAIGHT_HEADINGS; heading++) {
        int32_t forward = paths->offset[heading];
        int32_t sideways = paths->offset[heading_after(heading)];
        for (int32_t lane = -1; lane <= 1; lane++) {
            repair_straight(paths, index + lane * sideways, heading);
            repair_straight(paths, index + lane * sideways - forward, heading);
        }
        /* The four diagonal steps that start at, pass or end at the cell. */
        repair_diagonal(paths, index, heading);
        repair_diagonal(paths, index - forward, heading);
        repair_diagonal(paths, index - sideways, heading);
        repair_diagonal(paths, index - forward - sideways, heading);
    }
}
