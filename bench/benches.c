#include "bench.h"

const bench *const all_benches[] = {
#define BENCH(name) &name##_bench,
#include "benches.def"
#undef BENCH
    NULL,
};
