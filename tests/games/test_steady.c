/* What every bundled game promises about memory: a steady frame allocates nothing, and rewinding
 * through thinned keyframes finds every state again. */
#include "support/support.h"

#include "city/rules/tables.h"
#include "games.h"

#include <quoin/offscreen.h>
#include <quoin/stage.h>

enum { WIDTH = 160, HEIGHT = 90, SECOND = QN_TICKS_PER_SECOND, TICKS_PER_FRAME = 5 };

static void open_stage(qn_stage *stage, const qn_game *game, const qn_settings *settings) {
    const qn_session_desc desc = {
        .sim = {.seed = 3, .fixed_seed = true, .skip_title = true, .settings = settings}};
    qn_error err;
    assert_ok(qn_stage_open(stage, game, &desc, &err), err);
}

/* The player stands still while the world goes on. */
static void watch(qn_stage *stage, qn_offscreen *screen, int32_t ticks) {
    for (int32_t tick = 0; tick < ticks; tick++) {
        assert_true(qn_stage_tick(stage, (qn_input){0}, NULL));
        if (tick % TICKS_PER_FRAME == 0) {
            qn_stage_draw(stage, qn_offscreen_begin(screen), 1);
            qn_offscreen_render(screen);
        }
    }
}

/* Lists grow to fit what comes into view, so a scene is steady once it has been shown. Particles
 * are not rewound, and need a second showing to reach their full number. */
TEST(a_scene_shown_before_allocates_nothing) {
    const int32_t ticks = sweep_size(2, 55) * SECOND;
    for (const qn_game *const *game = all_games; *game; game++) {
        qn_stage stage;
        open_stage(&stage, *game, NULL);
        qn_offscreen *screen = qn_offscreen_create(QN_RENDERER_CPU, WIDTH, HEIGHT, NULL);
        watch(&stage, screen, SECOND / 2);
        for (int32_t showing = 0; showing < 2; showing++) {
            watch(&stage, screen, ticks);
            assert_int_equal(qn_session_rewind(stage.session, ticks), ticks);
        }
        watch(&stage, screen, TICKS_PER_FRAME);
        const uint64_t before = qn_allocation_count();
        watch(&stage, screen, ticks - TICKS_PER_FRAME);
        if (qn_allocation_count() != before) {
            fail_msg("%s allocated %d times", (*game)->tables.game,
                     (int)(qn_allocation_count() - before));
        }
        qn_offscreen_destroy(screen);
        qn_stage_close(&stage);
    }
}

static void open_small_city(qn_stage *stage) {
    qn_settings settings = qn_settings_default(&city_game.tables);
    settings.numbers[SETTING_CARS] = settings.numbers[SETTING_PEOPLE] = 20;
    open_stage(stage, &city_game, &settings);
}

TEST(keeping_keyframes_allocates_nothing) {
    qn_stage stage;
    open_small_city(&stage);
    qn_session_tick(stage.session, (qn_input){0}, NULL);
    const uint64_t before = qn_allocation_count();
    for (int32_t tick = 0; tick < 3 * QN_REWIND_SECONDS * SECOND; tick++) {
        qn_session_tick(stage.session, (qn_input){0}, NULL);
    }
    assert_int_equal(qn_allocation_count(), before);
    qn_stage_close(&stage);
}

TEST(rewinding_a_large_state_passes_through_every_earlier_one) {
    enum { TICKS = (QN_REWIND_SECONDS + 14) * SECOND };
    static uint64_t hashes[TICKS + 1];
    qn_stage stage;
    open_small_city(&stage);
    qn_rng rng = qn_rng_seed(1);
    for (int32_t tick = 1; tick <= TICKS; tick++) {
        const qn_input input = {.held = (uint32_t)qn_rng_range(&rng, 0, 15)};
        qn_session_tick(stage.session, input, NULL);
        hashes[tick] = qn_sim_hash(stage.sim);
    }
    /* Mostly small steps, which fill the gaps ahead, and now and then a leap into one. */
    for (int32_t step = 1; qn_session_rewind(stage.session, step % 50 == 0 ? 700 : 7); step++) {
        assert_int_equal(qn_sim_hash(stage.sim), hashes[qn_sim_ticks(stage.sim)]);
    }
    assert_int_equal(qn_sim_ticks(stage.sim), TICKS - QN_REWIND_SECONDS * SECOND);
    qn_stage_close(&stage);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_scene_shown_before_allocates_nothing),
        cmocka_unit_test(keeping_keyframes_allocates_nothing),
        cmocka_unit_test(rewinding_a_large_state_passes_through_every_earlier_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
