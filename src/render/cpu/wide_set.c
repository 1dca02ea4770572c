#include "render/cpu/wide_set.h"

#include <stdlib.h>

static qn_wide_set chosen = QN_WIDE_BASE;

static bool can_run(qn_wide_set set) {
#ifdef __x86_64__
    __builtin_cpu_init();
    if (set == QN_WIDE_AVX2) {
        return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
               __builtin_cpu_supports("bmi2");
    }
    if (set == QN_WIDE_AVX512) {
        /* VBMI2 marks the processors that no longer slow their clock for 512-bit work. */
        return __builtin_cpu_supports("avx512vbmi2") && __builtin_cpu_supports("avx512bw") &&
               __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl");
    }
#endif
    return set == QN_WIDE_BASE;
}

/* Runs before main, so that threads only ever read the choice. */
__attribute__((constructor)) static void choose_widest(void) {
    const char *limit = getenv("QUOIN_LANES");
    long most_lanes = limit ? strtol(limit, NULL, 10) : QN_WIDE_MAX_LANES;
    for (qn_wide_set set = QN_WIDE_BASE; set < QN_WIDE_SET_COUNT; set++) {
        if (4L << set <= most_lanes) {
            qn_wide_force(set);
        }
    }
}

qn_wide_set qn_wide_current(void) {
    return chosen;
}

bool qn_wide_force(qn_wide_set set) {
    if (!can_run(set)) {
        return false;
    }
    chosen = set;
    return true;
}
