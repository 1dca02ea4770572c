/* The city game at scale: its tick with every car and person simulated, and its whole frame. */
#include "bench.h"
#include "city/rules/tables.h"

#include <quoin/stage.h>

enum { WARM_UP_TICKS = 600, REWIND_SAMPLES = 300, TICKS_PER_FRAME = 5, NOON = 12, MIDNIGHT = 0 };

static qn_stage *open_city(int32_t side, int32_t population, int32_t hour, qn_error *err) {
    qn_settings settings = qn_settings_default(&city_game.tables);
    settings.numbers[SETTING_WIDTH] = side;
    settings.numbers[SETTING_HEIGHT] = side;
    settings.numbers[SETTING_CARS] = population;
    settings.numbers[SETTING_PEOPLE] = population;
    settings.numbers[SETTING_HOUR] = hour;
    qn_session_desc desc = {
        .sim = {.seed = 2, .fixed_seed = true, .skip_title = true, .settings = &settings}};
    qn_stage *stage = QN_NEW(qn_stage);
    if (!qn_stage_open(stage, &city_game, &desc, err)) {
        qn_free(stage);
        return NULL;
    }
    return stage;
}

static void tear_down(void *context) {
    qn_stage_close(context);
    qn_free(context);
}

/* With the autopilot, the keyframes for rewinding and the art's animation. */
static void tick(void *context, int32_t sample) {
    (void)sample;
    qn_stage *stage = context;
    qn_stage_tick(stage, qn_session_demo_input(stage->session), NULL);
}

static void play(qn_stage *stage, int32_t ticks) {
    for (int32_t i = 0; i < ticks && stage; i++) {
        tick(stage, i);
    }
}

static void *set_up_crowd(const bench_setting *setting, qn_error *err) {
    qn_stage *stage = open_city(512, setting->large ? 40000 : 10000, NOON, err);
    play(stage, WARM_UP_TICKS);
    return stage;
}

static void *set_up_largest(const bench_setting *setting, qn_error *err) {
    qn_stage *stage = open_city(MAX_CITY_SIDE, 50000, setting->amount, err);
    play(stage, WARM_UP_TICKS);
    return stage;
}

static void drive_on(void *context, int32_t sample) {
    play(context, sample > 0 ? TICKS_PER_FRAME : 0);
}

static void draw(void *context, qn_canvas *canvas, int32_t sample) {
    (void)sample;
    qn_stage_draw(context, canvas, 1);
}

static void *set_up_past(const bench_setting *setting, qn_error *err) {
    qn_stage *stage = open_city(512, bench_count(setting, 1000), NOON, err);
    play(stage, 2 * REWIND_SAMPLES + WARM_UP_TICKS);
    return stage;
}

static void rewind_a_frame(void *context, int32_t sample) {
    (void)sample;
    qn_session_rewind(((qn_stage *)context)->session, 2);
}

const bench city_crowd_bench = {
    .name = "city-crowd",
    .about = "A tick of a 512x512 city with 10,000 cars and as many people",
    .samples = 300,
    .set_up = set_up_crowd,
    .step = tick,
    .tear_down = tear_down,
    .has_large = true,
};

const bench city_rewind_bench = {
    .name = "city-rewind",
    .about = "One frame of rewinding that city, with 1,000 of each",
    .samples = REWIND_SAMPLES,
    .set_up = set_up_past,
    .step = rewind_a_frame,
    .tear_down = tear_down,
    .has_large = true,
};

#define LARGEST(id, label, hour, when)                                                            \
    const bench id##_bench = {                                                                    \
        .name = (label),                                                                          \
        .about = "A game frame of a 1024x1024 city with 50000 cars and as many people, by " when, \
        .amount = (hour),                                                                         \
        .samples = 80,                                                                            \
        .set_up = set_up_largest,                                                                 \
        .prepare = drive_on,                                                                      \
        .draw = draw,                                                                             \
        .tear_down = tear_down}

LARGEST(city_day, "city-day", NOON, "day");
LARGEST(city_night, "city-night", MIDNIGHT, "night");
