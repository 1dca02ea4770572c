/* Making a platformer level and having the solver beat it. Each sample is another seed. */
#include "platformer/platformer.h"
#include "bench.h"

static void *set_up(const bench_setting *setting, qn_error *err) {
    (void)err;
    qn_level *level = QN_NEW(qn_level);
    *level = qn_level_empty(&platformer_game.tables);
    level->number = setting->amount;
    return level;
}

static void step(void *context, int32_t sample) {
    qn_level *level = context;
    qn_settings settings = level->settings;
    qn_generate(&platformer_game, &settings, (uint64_t)sample, level->number, NULL, level, NULL);
}

static void tear_down(void *context) {
    qn_level_free(context);
    qn_free(context);
}

const bench platformer_level_bench = {
    .name = "platformer-level",
    .about = "Generate a first level of the platformer and prove it",
    .amount = 1,
    .set_up = set_up,
    .step = step,
    .tear_down = tear_down,
};

const bench platformer_level_10_bench = {
    .name = "platformer-level-10",
    .about = "The same for level 10, of 280 columns",
    .amount = 10,
    .samples = 40,
    .set_up = set_up,
    .step = step,
    .tear_down = tear_down,
};
