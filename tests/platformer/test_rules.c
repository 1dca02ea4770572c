#include "sketch.h"
#include "support/play.h"

#include <quoin/box.h>

enum { RIGHT = QN_BIT(ACTION_RIGHT), LEFT = QN_BIT(ACTION_LEFT), JUMP = QN_BIT(ACTION_JUMP) };

static const platformer_state *state_of(const qn_sim *sim) {
    return qn_sim_state(sim);
}

static const qn_entity *find(const qn_sim *sim, platformer_kind kind) {
    return qn_entity_find(qn_sim_entities(sim), (int32_t)kind);
}

static void assert_outcome(qn_sim *sim, int32_t wins, int32_t deaths) {
    assert_int_equal(qn_sim_wins(sim), wins);
    assert_int_equal(qn_sim_deaths(sim), deaths);
    qn_sim_destroy(sim);
}

TEST(one_block_in_five_pays_100_and_only_once) {
    enum { BLOCKS = 400 };
    qn_sim *sim = platformer_play("?...F\n"
                                  ".....\n"
                                  "@....\n"
                                  "#####\n");
    for (int32_t i = 0; i < BLOCKS; i++) {
        qn_grid_set(qn_sim_grid_mut(sim), qn_cell_at(0, 0, 0), CELL_BLOCK);
        play_hold(sim, JUMP, 10);
        play_hold(sim, 0, 30);
        assert_int_equal(qn_grid_kind(qn_sim_grid(sim), qn_cell_at(0, 0, 0)), CELL_SPENT_BLOCK);
    }
    int32_t score = state_of(sim)->score;
    assert_int_equal(score % 100, 0);
    assert_in_range(score / 100, 80 - 32, 80 + 32); /* Four standard deviations. */
    for (int32_t i = 0; i < 50; i++) {
        play_hold(sim, JUMP, 10);
        play_hold(sim, 0, 30);
    }
    assert_int_equal(state_of(sim)->score, score);
    assert_int_equal(qn_sim_progress(sim, PROGRESS_BEST_SCORE), score);
    qn_sim_destroy(sim);
}

TEST(falling_on_a_snail_kills_it) {
    qn_sim *sim = platformer_play("#@#F\n"
                                  "#.#.\n"
                                  "#.#.\n"
                                  "#s#.\n"
                                  "####\n");
    play_hold(sim, 0, 60);
    assert_null(find(sim, KIND_SNAIL));
    assert_int_equal(state_of(sim)->score, SNAIL_SCORE);
    assert_outcome(sim, 0, 0);
}

TEST(snails_spikes_and_chasms_kill_the_hero) {
    const char *const levels[] = {"@..s..F\n#######\n", "@..^..F\n#######\n", "@.....F\n##...##\n"};
    for (int32_t i = 0; i < QN_COUNT(levels); i++) {
        qn_sim *sim = platformer_play(levels[i]);
        play_hold(sim, RIGHT, 80);
        assert_outcome(sim, 0, 1);
    }
}

TEST(a_star_kills_snails_by_touch_until_it_wears_off) {
    qn_sim *sim = platformer_play("@S..s^#F\n"
                                  "########\n");
    play_hold(sim, RIGHT, STAR_TICKS);
    assert_null(find(sim, KIND_SNAIL));
    assert_int_equal(qn_sim_deaths(sim), 0);
    play_hold(sim, 0, 30);
    assert_outcome(sim, 0, 1); /* It was standing in the spikes. */
}

TEST(a_snail_idles_wanders_and_turns_at_edges) {
    qn_sim *sim = platformer_play("@.........s..^.F\n"
                                  "#.......########\n");
    const qn_entity *snail = find(sim, KIND_SNAIL);
    const snail_part *part = qn_entity_component(qn_sim_entities(sim), snail, PART_SNAIL);
    uint32_t moods = 0;
    float least = INFINITY;
    float most = 0;
    for (int32_t i = 0; i < 10000; i++) {
        play_hold(sim, 0, 1);
        moods |= QN_BIT(part->mood.state);
        least = qn_minf(least, qn_entity_box(snail).min.x);
        most = qn_maxf(most, qn_entity_box(snail).max.x);
    }
    assert_int_equal(moods, QN_BIT(SNAIL_IDLE) | QN_BIT(SNAIL_WANDER));
    assert_float_equal(least, 8, 0.05F);
    assert_float_equal(most, 13, 0.05F);
    qn_sim_destroy(sim);
}

TEST(a_snail_chases_a_hero_who_is_near) {
    qn_sim *sim = platformer_play("@...s..F\n"
                                  "########\n");
    play_hold(sim, 0, 150);
    assert_outcome(sim, 0, 1);
}

TEST(a_key_opens_only_the_lock_of_its_colour) {
    qn_sim *sim = platformer_play("k.@.j.F..L.\n"
                                  "###########\n");
    play_hold(sim, RIGHT, 90);
    assert_true(state_of(sim)->foxes[0].runner.feet.x < 9 &&
                qn_tween_value(&state_of(sim)->hoist) == 0);
    play_hold(sim, LEFT, 90);
    play_hold(sim, RIGHT, 120);
    assert_null(find(sim, KIND_LOCK));
    assert_true(qn_sim_wins(sim) == 0 && qn_tween_value(&state_of(sim)->hoist) == 1);
    play_hold(sim, LEFT, 60);
    assert_outcome(sim, 1, 0);
}

TEST(with_no_lock_the_flag_is_simply_there) {
    qn_sim *sim = platformer_play("@F\n##\n");
    assert_true(qn_tween_value(&state_of(sim)->hoist) == 1);
    play_hold(sim, RIGHT, 30);
    assert_outcome(sim, 1, 0);
}

TEST(a_lift_carries_the_hero) {
    qn_sim *sim = platformer_play(".@.......F\n"
                                  "-........#\n");
    play_hold(sim, 0, 2 * QN_TICKS_PER_SECOND + 1);
    assert_float_equal(state_of(sim)->foxes[0].runner.feet.x, 1.5F + 4, 0.01F);
    assert_outcome(sim, 0, 0);
}

/* Its width comes from a saved game or the editor, and each cell of it is drawn. */
TEST(a_lift_wider_than_a_level_allows_is_refused) {
    qn_sim *sim = platformer_play(".@.......F\n"
                                  "-........#\n");
    qn_entity *lift = qn_entity_find(qn_sim_entities(sim), KIND_LIFT);
    qn_error err;
    lift->size.x = 16;
    assert_ok(platformer_check(state_of(sim), sim, &err), err);
    lift->size.x = 1e9F;
    assert_false(platformer_check(state_of(sim), sim, &err));
    assert_contains(err.message, "limit of 16");
    qn_sim_destroy(sim);
}

TEST(the_last_life_ends_the_run_and_the_best_score_stays) {
    qn_settings settings = qn_settings_default(&platformer_game.tables);
    assert_true(qn_settings_assign(&settings, "lives=2", NULL));
    qn_sim *sim = qn_sim_create(&platformer_game,
                                &(qn_sim_desc){.settings = &settings, .skip_title = true}, NULL);
    platformer_score(qn_sim_state_mut(sim), sim, 700, qn_v3(0, 0, 0));
    for (int32_t life = 0; life < 2; life++) {
        assert_int_equal(qn_sim_scene(sim), QN_SCENE_PLAY);
        ((platformer_state *)qn_sim_state_mut(sim))->foxes[0].runner.feet.y = 99;
        play_hold(sim, 0, 150);
    }
    assert_int_equal(qn_sim_scene(sim), QN_SCENE_GAME_OVER);
    assert_int_equal(qn_sim_progress(sim, PROGRESS_BEST_SCORE), 700);
    assert_outcome(sim, 0, 2);
}

TEST(a_jump_on_the_spot_leaves_the_camera_still) {
    qn_sim *sim = platformer_play("@.......F\n"
                                  "#########\n");
    play_hold(sim, 0, 120);
    float rest = state_of(sim)->camera.now.centre.y;
    for (int32_t i = 0; i < 60; i++) {
        play_hold(sim, JUMP, 1);
        assert_true(fabsf(state_of(sim)->camera.now.centre.y - rest) < 1);
    }
    assert_outcome(sim, 0, 0);
}

TEST(each_level_of_a_run_has_another_background) {
    qn_level level = platformer_sketch("@F\n##\n");
    uint32_t seen = 0;
    for (level.number = 1; level.number <= BACKGROUNDS; level.number++) {
        qn_sim *sim = play_start(&platformer_game, (qn_sim_desc){.level = &level});
        seen |= QN_BIT(platformer_theme_of(sim).background);
        qn_sim_destroy(sim);
    }
    assert_int_equal(seen, QN_BIT(BACKGROUNDS) - 1);
    qn_level_free(&level);
}

TEST(a_snail_walks_over_a_hill_and_stops_at_its_edge) {
    qn_sim *sim = platformer_play("@#...........F\n"
                                  "##............\n"
                                  "##............\n"
                                  "##............\n"
                                  "##............\n"
                                  "....s.........\n"
                                  ".../#Dd.......\n"
                                  "..######......\n");
    const qn_entity *snail = qn_entity_find(qn_sim_entities(sim), KIND_SNAIL);
    qn_box been = qn_entity_box(snail);
    for (int32_t i = 0; i < 20000; i++) {
        play_hold(sim, 0, 1);
        const qn_box box = qn_entity_box(snail);
        been = qn_box_union(been, box);
        const float hill = qn_minf(box.max.x - 3, (7 - box.min.x) / 2);
        assert_float_equal(box.max.y, (7 - qn_clampf(hill, 0, 1)), 0.01F);
    }
    assert_float_equal(been.min.x, 2, 0.05F);
    assert_float_equal(been.max.x, 8, 0.05F);
    qn_sim_destroy(sim);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_block_in_five_pays_100_and_only_once),
        cmocka_unit_test(falling_on_a_snail_kills_it),
        cmocka_unit_test(snails_spikes_and_chasms_kill_the_hero),
        cmocka_unit_test(a_star_kills_snails_by_touch_until_it_wears_off),
        cmocka_unit_test(a_snail_idles_wanders_and_turns_at_edges),
        cmocka_unit_test(a_snail_chases_a_hero_who_is_near),
        cmocka_unit_test(a_key_opens_only_the_lock_of_its_colour),
        cmocka_unit_test(with_no_lock_the_flag_is_simply_there),
        cmocka_unit_test(a_lift_carries_the_hero),
        cmocka_unit_test(a_lift_wider_than_a_level_allows_is_refused),
        cmocka_unit_test(the_last_life_ends_the_run_and_the_best_score_stays),
        cmocka_unit_test(a_jump_on_the_spot_leaves_the_camera_still),
        cmocka_unit_test(each_level_of_a_run_has_another_background),
        cmocka_unit_test(a_snail_walks_over_a_hill_and_stops_at_its_edge),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
