/* The endless level. */
#include "sketch.h"
#include "support/play.h"

#include <quoin/session.h>

static qn_settings endless_settings(void) {
    qn_settings settings = qn_settings_default(&platformer_game.tables);
    assert_true(qn_settings_assign(&settings, "endless=true", NULL));
    return settings;
}

static qn_sim *play_endless(uint64_t seed) {
    qn_settings settings = endless_settings();
    return play_start(&platformer_game, (qn_sim_desc){.seed = seed, .settings = &settings});
}

TEST(a_stretch_that_cannot_be_beaten_as_the_hero_finds_it_is_made_anew) {
    qn_sim *sim = play_endless(3);
    const int32_t column = STRETCH_COLUMNS + 30;
    qn_grid_fill(qn_sim_grid_mut(sim), (qn_region){{column, 0, 0}, {column + 20, LEVEL_ROWS, 0}},
                 CELL_AIR);
    qn_snapshot *before = qn_sim_save(sim, NULL);
    play_solution(sim);
    const uint64_t remade = qn_sim_hash(sim);
    qn_sim_restore(sim, before); /* As a rewind does. It is made anew in the same way. */
    qn_snapshot_destroy(before);
    play_solution(sim);
    assert_int_equal(qn_sim_hash(sim), remade);
    play_solution(sim);
    assert_true(qn_sim_wins(sim) == 2 && qn_sim_deaths(sim) == 0);
    qn_sim_destroy(sim);
}

/* A lock with no key, which no remake removes, makes every proof fail. */
TEST(a_stretch_that_is_never_proved_ends_as_level_ground) {
    qn_sim *sim = play_endless(3);
    qn_entity_spawn(qn_sim_entities_mut(sim), KIND_LOCK, qn_v3(0.5F, 0.5F, 0.5F));
    platformer_enter_stretch((platformer_state *)qn_sim_state(sim), sim);
    for (int32_t x = STRETCH_COLUMNS; x < 2 * STRETCH_COLUMNS; x++) {
        for (int32_t y = 0; y < LEVEL_ROWS; y++) {
            assert_int_equal(qn_grid_kind(qn_sim_grid(sim), qn_cell_at(x, y, 0)),
                             y < LEVEL_ROWS - 3 ? CELL_AIR : CELL_GROUND);
        }
    }
    QN_EACH_OF_KIND(snail, qn_sim_entities(sim), KIND_SNAIL) {
        assert_int_not_equal(qn_floor(snail->position.x) / STRETCH_COLUMNS, 1);
    }
    qn_sim_destroy(sim);
}

TEST(the_endless_level_goes_on_in_constant_memory) {
    qn_sim *sim = play_endless(3);
    const platformer_state *game = qn_sim_state(sim);
    for (int32_t flags = 1; flags <= sweep_size(8, 300); flags++) {
        play_solution(sim);
        assert_int_equal(qn_sim_wins(sim), flags);
        int32_t count = 0;
        const qn_effect *effects = qn_sim_effects(sim, &count);
        for (int32_t i = 0; i < count; i++) {
            assert_true(effects[i].kind != EFFECT_CONFETTI || effects[i].at.y > LEVEL_ROWS / 2.0F);
        }
        assert_in_range(
            flags * STRETCH_COLUMNS - game->scrolled - (int32_t)game->foxes[0].runner.feet.x, 1, 2);
        assert_int_equal(qn_sim_grid(sim)->size.x, 3 * STRETCH_COLUMNS);
        assert_in_range(qn_entity_count(qn_sim_entities(sim)), 1, 60);
    }
    assert_int_equal(qn_sim_deaths(sim), 0);
    qn_sim_destroy(sim);
}

static qn_session *record_endless(uint64_t seed) {
    qn_settings settings = endless_settings();
    const qn_session_desc desc = {{.seed = seed, .settings = &settings, .skip_title = true},
                                  .record = true};
    qn_error err;
    qn_session *session = qn_session_create(&platformer_game, &desc, &err);
    assert_ok(session, err);
    return session;
}

static void play_to_flag(qn_session *session) {
    qn_solution solution = qn_solve(qn_session_sim(session), NULL);
    assert_int_equal(solution.verdict, QN_VERDICT_YES);
    for (int32_t i = 0; i < solution.inputs.count; i++) {
        assert_true(qn_session_tick(session, solution.inputs.items[i], NULL));
    }
    qn_solution_free(&solution);
}

/* Each tick is checked against the recorded state. */
static void finish_replay(qn_session *session) {
    qn_error err;
    while (qn_session_replay_left(session) > 0) {
        assert_ok(qn_session_tick(session, (qn_input){0}, &err), err);
    }
}

TEST(rewind_and_replay_cross_the_flags_exactly) {
    const int32_t back = 200;
    qn_error err;
    qn_session *session = record_endless(4);
    const qn_sim *sim = qn_session_sim(session);
    for (int32_t flags = 1; flags <= 3; flags++) { /* From the second, the world scrolls. */
        play_to_flag(session);
    }
    const uint64_t hash = qn_sim_hash(sim);
    const qn_path path = scratch_path("endless.replay");
    assert_ok(qn_session_save_replay(session, path.text, &err), err);
    qn_session_destroy(session);

    session = qn_session_create(&platformer_game, &(qn_session_desc){.replay = path.text}, &err);
    assert_ok(session, err);
    sim = qn_session_sim(session);
    finish_replay(session);
    assert_int_equal(qn_sim_hash(sim), hash);
    while (qn_sim_wins(sim) > 0) {
        assert_int_equal(qn_session_rewind(session, back), back);
    }
    finish_replay(session);
    assert_int_equal(qn_sim_hash(sim), hash);
    qn_session_destroy(session);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_stretch_that_cannot_be_beaten_as_the_hero_finds_it_is_made_anew),
        cmocka_unit_test(a_stretch_that_is_never_proved_ends_as_level_ground),
        cmocka_unit_test(the_endless_level_goes_on_in_constant_memory),
        cmocka_unit_test(rewind_and_replay_cross_the_flags_exactly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
