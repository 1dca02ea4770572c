/* Blocks or opens one cell of a nearly empty 512x512 map, where an edit carries farthest. */
#include "bench.h"

#include <quoin/memory.h>
#include <quoin/paths.h>
#include <quoin/random.h>

#include <string.h>

enum { SIDE = 512 };

static void *set_up(const bench_setting *setting, qn_error *err) {
    (void)setting;
    uint8_t *costs = QN_NEW_ARRAY(uint8_t, SIDE * SIDE);
    memset(costs, QN_PATH_OPEN, SIDE * SIDE);
    qn_paths *paths =
        qn_paths_create(&(qn_paths_desc){.width = SIDE, .height = SIDE, .costs = costs}, err);
    qn_free(costs);
    return paths;
}

static void edit(void *context, int32_t sample) {
    uint64_t place = qn_hash_mix(1, (uint64_t)sample / 2);
    qn_cell cell = {(int32_t)(place % SIDE), (int32_t)(place / SIDE % SIDE), 0};
    qn_paths_set_cost(context, cell, qn_paths_cost(context, cell) ? QN_PATH_BLOCKED : QN_PATH_OPEN);
}

static void tear_down(void *context) {
    qn_paths_destroy(context);
}

const bench path_edits_bench = {
    .name = "path-edits",
    .about = "One cell blocked or opened on an open 512x512 path map",
    .samples = 1000,
    .set_up = set_up,
    .step = edit,
    .tear_down = tear_down,
};
