#include "maze/sketch.h"
#include "support/support.h"

enum {
    WALK = QN_BIT(ACTION_FORWARD),
    RUN = WALK | QN_BIT(ACTION_SPRINT),
    SECOND = QN_TICKS_PER_SECOND,
};

static const maze_state *maze_of(const qn_sim *sim) {
    return qn_sim_state(sim);
}

static qn_vec3 place_of(const qn_sim *sim, int32_t kind) {
    return qn_entity_find(qn_sim_entities(sim), kind)->position;
}

static void turn_round(qn_sim *sim) {
    qn_sim_tick(sim, (qn_input){.look_x = QN_LOOK_PER_TURN / 2});
}

TEST(the_coin_plays_the_chord_and_starts_the_next_maze_under_unbroken_whispers) {
    qn_sim *sim = maze_play("#####\n"
                            "#@.$#\n"
                            "#####\n");
    assert_int_equal(maze_hold_and_listen(sim, WALK, 50, SOUND_CHORD), 1);
    assert_int_equal(qn_sim_wins(sim), 1);
    assert_int_equal(maze_hold_and_listen(sim, 0, SECOND, SOUND_WHISPERS), SECOND);
    assert_int_equal(qn_sim_level(sim)->number, 2);
    assert_int_equal(qn_sim_progress(sim, PROGRESS_BEST), 1);
    qn_sim_destroy(sim);
}

static const char pit[] = "########\n"
                          "#@.O..$#\n"
                          "########\n";

TEST(a_hole_is_game_over_and_confirm_leads_to_the_title_and_its_music) {
    static const uint32_t gaits[] = {WALK, RUN};
    for (int32_t i = 0; i < QN_COUNT(gaits); i++) {
        qn_sim *sim = maze_play(pit);
        assert_int_equal(maze_hold_and_listen(sim, gaits[i], 3 * SECOND, SOUND_FALL), 1);
        assert_int_equal(qn_sim_deaths(sim), 1);
        assert_int_equal(qn_sim_scene(sim), QN_SCENE_GAME_OVER);
        maze_hold_and_listen(sim, QN_BIT(QN_ACTION_CONFIRM), 1, 0);
        assert_true(maze_hold_and_listen(sim, 0, SECOND, SOUND_TITLE) > 0);
        assert_int_equal(qn_sim_scene(sim), QN_SCENE_TITLE);
        qn_sim_destroy(sim);
    }
}

TEST(a_hole_can_be_jumped_at_a_walk) {
    qn_sim *sim = maze_play(pit);
    assert_int_equal(maze_hold_and_listen(sim, WALK, 40, SOUND_STEP), 1);
    assert_int_equal(maze_hold_and_listen(sim, WALK | QN_BIT(ACTION_JUMP), 1, SOUND_JUMP), 1);
    assert_int_equal(maze_hold_and_listen(sim, WALK, 90, SOUND_LAND), 1);
    assert_int_equal(qn_sim_wins(sim), 1);
    qn_sim_destroy(sim);
}

TEST(a_locked_door_holds_until_its_key_is_found) {
    qn_sim *sim = maze_play("#########\n"
                            "#k.@.L+$#\n"
                            "#########\n");
    assert_true(maze_hold_and_listen(sim, WALK, 2 * SECOND, SOUND_LOCKED) > 0);
    assert_true(maze_of(sim)->player.now.feet.x < 5);
    assert_int_equal(maze_hold_and_listen(sim, QN_BIT(ACTION_BACK), 2 * SECOND, SOUND_KEY), 1);
    assert_int_equal(maze_hold_and_listen(sim, WALK, 160, SOUND_DOOR), 2);
    assert_int_equal(qn_sim_wins(sim), 1);
    qn_sim_destroy(sim);
}

static const char lair[] = "##########\n"
                           "#@.......#\n"
                           "########.#\n"
                           "#$....l..#\n"
                           "##########\n";

TEST(the_listener_ignores_walking_but_hunts_down_running) {
    qn_sim *sim = maze_play(lair);
    assert_int_equal(maze_hold_and_listen(sim, WALK, 2 * SECOND, SOUND_SHRIEK), 0);
    qn_sim_destroy(sim);

    sim = maze_play(lair);
    assert_int_equal(maze_hold_and_listen(sim, RUN, SECOND, SOUND_SHRIEK), 1);
    assert_int_equal(maze_hold_and_listen(sim, 0, 4 * SECOND, SOUND_CAUGHT), 1);
    assert_int_equal(qn_sim_scene(sim), QN_SCENE_GAME_OVER);
    qn_sim_destroy(sim);
}

TEST(a_creature_is_heard_on_the_side_where_it_is) {
    qn_sim *sim = maze_play(lair);
    for (int32_t turns = 0; turns < 2; turns++) {
        assert_int_equal(maze_hold_and_listen(sim, 0, 1, SOUND_LISTENER), 1);
        int32_t count = 0;
        const qn_sound_event *events = qn_sim_sounds(sim, &count);
        for (int32_t i = 0; i < count; i++) {
            assert_true(events[i].sound != SOUND_LISTENER ||
                        (turns == 0 ? events[i].pan < 0 : events[i].pan > 0));
        }
        turn_round(sim);
    }
    qn_sim_destroy(sim);
}

TEST(the_watcher_moves_only_while_unseen) {
    qn_sim *sim = maze_play("##########\n"
                            "#@.....w$#\n"
                            "##########\n");
    assert_int_equal(maze_hold_and_listen(sim, 0, 5 * SECOND, SOUND_WATCHER), 0);
    assert_float_equal(place_of(sim, KIND_WATCHER).x, 7.5F, 0);
    turn_round(sim);
    assert_true(maze_hold_and_listen(sim, 0, 90, SOUND_WATCHER) > 0);
    turn_round(sim);
    float crept_to = place_of(sim, KIND_WATCHER).x;
    assert_float_equal(crept_to, 5, 0.1F);
    maze_hold_and_listen(sim, 0, 5 * SECOND, 0);
    assert_float_equal(place_of(sim, KIND_WATCHER).x, crept_to, 0);
    turn_round(sim);
    assert_int_equal(maze_hold_and_listen(sim, 0, 3 * SECOND, SOUND_CAUGHT), 1);
    qn_sim_destroy(sim);
}

TEST(a_wall_built_during_play_stops_a_creature) {
    qn_sim *sim = maze_play("##########\n"
                            "#w....@.$#\n"
                            "##########\n");
    maze_hold_and_listen(sim, 0, 20, 0);
    qn_level edited = {0};
    qn_level_copy(&edited, qn_sim_level(sim));
    qn_grid_set(&edited.grid, qn_cell_at(4, 1, FEET_LAYER), CELL_WALL);
    qn_sim_edit(sim, &edited);
    maze_hold_and_listen(sim, 0, 5 * SECOND, 0);
    assert_int_equal(qn_sim_deaths(sim), 0);
    assert_true(place_of(sim, KIND_WATCHER).x < 4);
    qn_level_free(&edited);
    qn_sim_destroy(sim);
}

TEST(oil_burns_only_while_the_lantern_is_open_and_can_be_found) {
    qn_sim *sim = maze_play("#######\n"
                            "#@o..$#\n"
                            "#######\n");
    maze_hold_and_listen(sim, 0, 40 * SECOND, 0);
    maze_hold_and_listen(sim, QN_BIT(ACTION_LANTERN), 10 * SECOND, 0);
    assert_int_equal(maze_of(sim)->oil, 60 * SECOND);
    maze_hold_and_listen(sim, 0, 1, 0);
    maze_hold_and_listen(sim, QN_BIT(ACTION_LANTERN), 61 * SECOND, 0);
    assert_false(maze_lantern_is_lit(maze_of(sim)));
    assert_int_equal(maze_hold_and_listen(sim, WALK, 20, SOUND_OIL), 1);
    assert_in_range(maze_of(sim)->oil, 44 * SECOND, 45 * SECOND);
    qn_sim_destroy(sim);
}

TEST(the_map_holds_only_what_has_been_seen) {
    qn_sim *sim = maze_play("########\n"
                            "#@..+..#\n"
                            "#=####.#\n"
                            "#.#$...#\n"
                            "########\n");
    assert_true(maze_was_seen(sim, qn_cell_at(4, 1, 0)));
    assert_true(maze_was_seen(sim, qn_cell_at(1, 3, 0)));
    assert_false(maze_was_seen(sim, qn_cell_at(5, 1, 0)));
    maze_hold_and_listen(sim, WALK, 3 * SECOND, 0);
    assert_true(maze_was_seen(sim, qn_cell_at(6, 3, 0)));
    assert_true(maze_was_seen(sim, qn_cell_at(1, 3, 0)));
    assert_false(maze_was_seen(sim, qn_cell_at(3, 3, 0)));
    qn_sim_destroy(sim);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_coin_plays_the_chord_and_starts_the_next_maze_under_unbroken_whispers),
        cmocka_unit_test(a_hole_is_game_over_and_confirm_leads_to_the_title_and_its_music),
        cmocka_unit_test(a_hole_can_be_jumped_at_a_walk),
        cmocka_unit_test(a_locked_door_holds_until_its_key_is_found),
        cmocka_unit_test(the_listener_ignores_walking_but_hunts_down_running),
        cmocka_unit_test(a_creature_is_heard_on_the_side_where_it_is),
        cmocka_unit_test(the_watcher_moves_only_while_unseen),
        cmocka_unit_test(a_wall_built_during_play_stops_a_creature),
        cmocka_unit_test(oil_burns_only_while_the_lantern_is_open_and_can_be_found),
        cmocka_unit_test(the_map_holds_only_what_has_been_seen),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
