/* What a wrong guess costs online: the confirmed state is hashed and copied, and the ticks since
 * run again. */
#include "bench.h"
#include "city/rules/tables.h"
#include "games.h"

#include <quoin/assets.h>

enum { TICKS_BACK = 8, EVERYONE = (1 << QN_MAX_PLAYERS) - 1, TICKS_PER_SAMPLE = 6 };

typedef struct {
    qn_session *confirmed;
    qn_sim *predicted;
    qn_snapshot *snapshot;
    qn_inputs inputs;
    uint64_t hash;
} rollback;

static void tear_down(void *context) {
    rollback *self = context;
    qn_session_destroy(self->confirmed);
    qn_sim_destroy(self->predicted);
    qn_snapshot_destroy(self->snapshot);
    qn_free(self);
}

static void *set_up(const qn_game *game, const qn_settings *settings, qn_error *err) {
    const qn_path assets = qn_assets_locate(game->tables.game, NULL);
    const qn_session_desc desc = {
        {assets.text, .seed = 2, .fixed_seed = true, .skip_title = true, .settings = settings},
        .no_rewind = true};
    rollback *self = QN_NEW(rollback);
    self->confirmed = qn_session_create(game, &desc, err);
    self->predicted = self->confirmed ? qn_sim_create(game, &desc.sim, err) : NULL;
    if (!self->predicted || !qn_session_set_players(self->confirmed, EVERYONE, err)) {
        tear_down(self);
        return NULL;
    }
    return self;
}

static void *set_up_platformer(const bench_setting *setting, qn_error *err) {
    (void)setting;
    return set_up(&platformer_game, NULL, err);
}

static void *set_up_city(const bench_setting *setting, qn_error *err) {
    qn_settings settings = qn_settings_default(&city_game.tables);
    settings.numbers[SETTING_WIDTH] = settings.numbers[SETTING_HEIGHT] = 512;
    settings.numbers[SETTING_CARS] = settings.numbers[SETTING_PEOPLE] = 10000;
    settings.numbers[SETTING_CONTEST] = setting->amount;
    return set_up(&city_game, &settings, err);
}

static void play_on(void *context, int32_t sample) {
    (void)sample;
    rollback *self = context;
    for (int32_t i = 0; i < TICKS_PER_SAMPLE; i++) {
        self->inputs = qn_session_demo_inputs(self->confirmed, EVERYONE);
        qn_session_tick_all(self->confirmed, &self->inputs, NULL);
    }
}

static void roll_back(void *context, int32_t sample) {
    (void)sample;
    rollback *self = context;
    self->hash = qn_sim_hash(qn_session_sim(self->confirmed));
    self->snapshot = qn_sim_save(qn_session_sim(self->confirmed), self->snapshot);
    qn_sim_restore(self->predicted, self->snapshot);
    for (int32_t i = 0; i < TICKS_BACK; i++) {
        qn_sim_tick_all(self->predicted, &self->inputs);
    }
}

/* The confirmed game must come to the same state when the guess turns out right. */
static bool agrees(void *context, qn_error *err) {
    rollback *self = context;
    for (int32_t i = 0; i < TICKS_BACK; i++) {
        qn_session_tick_all(self->confirmed, &self->inputs, NULL);
    }
    return qn_sim_hash(self->predicted) == qn_sim_hash(qn_session_sim(self->confirmed)) ||
           qn_fail(err, NULL, 0, "the ticks came out differently in the copy");
}

#define ROLLBACK(id, label, where, start, contest)                                         \
    const bench id##_bench = {.name = (label),                                             \
                              .about = "Rolling back 8 ticks with four players in " where, \
                              .amount = (contest),                                         \
                              .samples = 300,                                              \
                              .set_up = (start),                                           \
                              .prepare = play_on,                                          \
                              .step = roll_back,                                           \
                              .check = agrees,                                             \
                              .tear_down = tear_down}

ROLLBACK(rollback_platformer, "rollback-platformer", "Foxglove", set_up_platformer, 0);
ROLLBACK(rollback_city, "rollback-city", "a mission, among 10,000 cars and 10,000 people",
         set_up_city, 0);
ROLLBACK(rollback_race, "rollback-race", "a race in that city", set_up_city, 1);
