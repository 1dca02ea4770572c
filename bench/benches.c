#include "bench.h"

#include <quoin/jobs.h>

#include <math.h>

enum { LARGE_FACTOR = 10 };

const bench *const all_benches[] = {
#define BENCH(name) &name##_bench,
#include "benches.def"
#undef BENCH
    NULL,
};

int32_t bench_count(const bench_setting *setting, int32_t usual) {
    return setting->large ? usual * LARGE_FACTOR : usual;
}

int32_t bench_side(const bench_setting *setting, int32_t usual) {
    return (int32_t)lround(sqrt(bench_count(setting, usual * usual)));
}

qn_path bench_file(const char *extension) {
    return qn_path_format("quoin-bench-%.0f%s", qn_clock_seconds() * 1e6, extension);
}
