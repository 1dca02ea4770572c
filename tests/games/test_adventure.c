/* The adventure template, played through its own maps by ordinary input. */
#include "adventure/adventure.h"
#include "games.h"
#include "sim/save/save.h"
#include "support/play.h"

#include <quoin/offscreen.h>
#include <quoin/save.h>

#include <string.h>

enum { PATIENCE = 120 * QN_TICKS_PER_SECOND };

static qn_stage open_tale(const char *save) {
    qn_stage stage;
    qn_error err;
    assert_ok(qn_stage_open(&stage, &adventure_game,
                            &(qn_session_desc){.sim = {.skip_title = true}, .load = save}, &err),
              err);
    return stage;
}

static const adventure *tale(const qn_stage *stage) {
    return qn_sim_state(stage->sim);
}

static qn_entity *find(const qn_stage *stage, int32_t kind) {
    return qn_entity_find(qn_sim_entities(stage->sim), kind);
}

static bool is_in(const qn_stage *stage, const char *room) {
    return strcmp(qn_string_text(qn_sim_level(stage->sim)->name), room) == 0;
}

static void hold(qn_stage *stage, uint32_t held, int32_t ticks) {
    for (int32_t i = 0; i < ticks; i++) {
        assert_true(qn_stage_tick(stage, (qn_input){held}, NULL));
    }
}

static void tap(qn_stage *stage, int32_t action) {
    hold(stage, QN_BIT(action), 1);
    hold(stage, 0, 1);
}

static void demo_tick(qn_stage *stage) {
    assert_true(qn_sim_ticks(stage->sim) < PATIENCE);
    assert_int_equal(qn_sim_deaths(stage->sim), 0);
    assert_true(qn_stage_tick(stage, qn_session_demo_input(stage->session), NULL));
    assert_null(qn_sim_last_notice(stage->sim));
}

static void demo_until_in(qn_stage *stage, const char *room) {
    while (!is_in(stage, room) || qn_sim_fade(stage->sim) > 0) {
        demo_tick(stage);
    }
}

static void walk_into(qn_stage *stage, int32_t action, const char *room) {
    for (int32_t i = 0; i < 4 * QN_TICKS_PER_SECOND && !is_in(stage, room); i++) {
        hold(stage, QN_BIT(action), 1);
    }
    assert_true(is_in(stage, room));
    hold(stage, 0, QN_FADE_TICKS + 1);
}

static int32_t count_bushes(const qn_grid *grid) {
    int32_t count = 0;
    for (int32_t i = 0; i < grid->size.x * grid->size.y; i++) {
        count += qn_grid_kind(grid, qn_cell_at(i % grid->size.x, i / grid->size.x, 0)) == BUSH;
    }
    return count;
}

TEST(the_tale_is_played_to_its_end_with_every_picture_in_place) {
    qn_stage stage = open_tale(NULL);
    qn_offscreen *screen = qn_offscreen_create(QN_RENDERER_CPU, 320, 180, NULL);
    while (qn_sim_wins(stage.sim) == 0) {
        demo_tick(&stage);
        qn_stage_draw(&stage, qn_offscreen_begin(screen), 1);
    }
    assert_true(is_in(&stage, "village"));
    assert_true(find(&stage, BEACON)->tags & OPENED);
    assert_int_equal(tale(&stage)->bag[KEY] + tale(&stage)->bag[EMBER], 0);
    qn_error err;
    assert_ok(qn_assets_check(stage.assets, &err), err);
    qn_offscreen_destroy(screen);
    qn_stage_close(&stage);
}

TEST(a_chest_stays_open_through_doors_and_a_saved_game) {
    qn_stage stage = open_tale(NULL);
    demo_until_in(&stage, "house");
    assert_false(find(&stage, CHEST)->tags & OPENED);
    while (qn_sim_save_request(stage.sim).action != QN_ASK_SAVE) {
        demo_tick(&stage);
    }
    assert_string_equal(qn_string_text(tale(&stage)->dialogue.speaker), "Gran");
    demo_until_in(&stage, "village");
    const qn_path file = scratch_path("tale.save");
    qn_saved_game *saved = qn_saved_game_take(stage.sim);
    qn_error err;
    assert_ok(qn_saved_game_write(saved, NULL, file.text, &err), err);
    qn_saved_game_destroy(saved);
    qn_stage_close(&stage);

    qn_save_info info;
    assert_ok(qn_save_peek(&adventure_game, file.text, &info, &err), err);
    assert_string_equal(info.line, "Emberwick, 0 coins");
    stage = open_tale(file.text);
    assert_int_equal(tale(&stage)->bag[SWORD], 1);
    walk_into(&stage, QN_STEP_UP, "house");
    assert_true(find(&stage, CHEST)->tags & OPENED);
    qn_stage_close(&stage);
}

TEST(a_cut_bush_stays_cut_and_monsters_come_back) {
    qn_stage stage = open_tale(NULL);
    demo_until_in(&stage, "cave");
    demo_until_in(&stage, "woods");
    assert_true(count_bushes(qn_sim_grid(stage.sim)) <
                count_bushes(&qn_sim_level(stage.sim)->grid));
    int32_t slimes = 0;
    QN_EACH_OF_KIND(slime, qn_sim_entities(stage.sim), SLIME) {
        slimes += life_of(stage.sim, slime)->wounds == 0;
    }
    assert_int_equal(slimes, qn_level_count_kind(qn_sim_level(stage.sim), SLIME));
    qn_stage_close(&stage);
}

/* Most of the shore is sea and cliff, which must not make its ground count as a solid layer. */
TEST(the_ground_is_left_where_a_bush_was_cut) {
    qn_stage stage = open_tale(NULL);
    while (tale(&stage)->bag[KEY] == 0) {
        demo_tick(&stage);
    }
    qn_offscreen *screen = qn_offscreen_create(QN_RENDERER_CPU, 320, 180, NULL);
    qn_stage_draw(&stage, qn_offscreen_begin(screen), 1);
    qn_offscreen_render(screen);
    qn_image picture = {0};
    assert_true(qn_renderer_read(qn_offscreen_renderer(screen), &picture, NULL));
    const qn_color nothing = qn_rgb(adventure_game.tables.cells[FLOOR].color);
    for (int32_t i = 0; i < picture.width * picture.height; i++) {
        assert_memory_not_equal(&picture.pixels[i], &nothing, sizeof nothing);
    }
    qn_image_free(&picture);
    qn_offscreen_destroy(screen);
    qn_stage_close(&stage);
}

TEST(both_halves_of_the_cave_mouth_are_open) {
    qn_stage stage = open_tale(NULL);
    demo_until_in(&stage, "woods");
    const qn_box door = qn_entity_box(find(&stage, DOOR));
    for (int32_t x = qn_floor(door.min.x); (float)x < door.max.x; x++) {
        assert_int_equal(qn_sim_cell_flags(stage.sim, qn_cell_at(x, qn_floor(door.min.y), 0)), 0);
    }
    qn_stage_close(&stage);
}

TEST(the_beacon_stays_cold_without_the_ember) {
    qn_stage stage = open_tale(NULL);
    find(&stage, HERO)->position = qn_v3_add(find(&stage, BEACON)->position, qn_v3(0, 1.5F, 0));
    hold(&stage, QN_BIT(QN_STEP_UP), QN_TICKS_PER_SECOND);
    tap(&stage, DO_USE);
    assert_contains(qn_string_text(tale(&stage)->dialogue.text), "is cold");
    assert_int_equal(qn_sim_wins(stage.sim), 0);
    qn_stage_close(&stage);
}

TEST(a_potion_is_drunk_from_the_bag) {
    const qn_path assets = qn_assets_locate("adventure", NULL);
    qn_sim *sim = play_start(&adventure_game, (qn_sim_desc){assets.text});
    adventure *game = qn_sim_state_mut(sim);
    life *body = life_of(sim, qn_entity_find(qn_sim_entities(sim), HERO));
    game->bag[POTION] = 2;
    body->wounds = 3;
    static const int32_t PRESSES[] = {DO_BAG, QN_STEP_RIGHT, QN_STEP_RIGHT, DO_USE, DO_USE, DO_BAG};
    play_hold(sim, 0, QN_TICKS_PER_SECOND);
    for (int32_t i = 0; i < QN_COUNT(PRESSES); i++) {
        play_hold(sim, QN_BIT(PRESSES[i]), 1);
        play_hold(sim, 0, 1);
    }
    assert_int_equal(body->wounds, 0);
    assert_int_equal(game->bag[POTION], 1);
    qn_sim_destroy(sim);
}

static void hold_two(qn_stage *stage, uint32_t first, uint32_t second, int32_t ticks) {
    for (int32_t i = 0; i < ticks; i++) {
        assert_true(qn_session_tick_all(stage->session, &(qn_inputs){{{first}, {second}}}, NULL));
    }
}

TEST(a_friend_helps_her_up_and_the_tale_ends_when_nobody_stands) {
    qn_stage stage = open_tale(NULL);
    assert_true(qn_session_set_players(stage.session, 3, NULL));
    hold_two(&stage, 0, 0, QN_FADE_TICKS + 1);
    hold_two(&stage, 0, QN_BIT(QN_STEP_RIGHT), 20);
    const qn_entity *fallen = adventure_own(stage.sim, HERO, 0);
    const qn_vec3 place = fallen->position;
    life_of(stage.sim, fallen)->wounds = FULL_HEALTH;
    hold_two(&stage, 0, 0, 1);
    hold_two(&stage, QN_BIT(QN_STEP_LEFT), 0, 20);
    assert_true(fallen->position.x == place.x);
    hold_two(&stage, 0, QN_BIT(QN_STEP_LEFT), 20);
    assert_int_equal(life_of(stage.sim, fallen)->wounds, FULL_HEALTH - 1);
    assert_int_equal(qn_sim_deaths(stage.sim), 0);

    life_of(stage.sim, fallen)->wounds = FULL_HEALTH;
    assert_true(qn_session_set_players(stage.session, 1, NULL));
    hold_two(&stage, 0, 0, 1);
    assert_null(adventure_own(stage.sim, HERO, 1));
    assert_int_equal(qn_sim_deaths(stage.sim), 1);
    qn_stage_close(&stage);
}

TEST(three_who_lack_the_first_player_go_through_every_room_together) {
    const uint32_t players = QN_BIT(1) | QN_BIT(2) | QN_BIT(3);
    qn_stage stage = open_tale(NULL);
    assert_true(qn_session_set_players(stage.session, players, NULL));
    qn_offscreen *screen = qn_offscreen_create(QN_RENDERER_CPU, 320, 180, NULL);
    while (qn_sim_wins(stage.sim) == 0) {
        assert_true(qn_sim_ticks(stage.sim) < PATIENCE);
        const qn_inputs inputs = qn_session_demo_inputs(stage.session, players);
        assert_true(qn_session_tick_all(stage.session, &inputs, NULL));
        qn_stage_draw(&stage, qn_offscreen_begin(screen), 1);
    }
    for (int32_t player = 0; player < QN_MAX_PLAYERS; player++) {
        assert_int_equal(adventure_own(stage.sim, HERO, player) != NULL, player > 0);
    }
    qn_error err;
    assert_ok(qn_assets_check(stage.assets, &err), err);
    qn_offscreen_destroy(screen);
    qn_stage_close(&stage);
}

TEST(the_maps_hold_nothing_that_the_game_leaves_out) {
    const command_result played = run_quoin("play adventure --demo --headless --ticks 10");
    assert_int_equal(played.status, 0);
    assert_string_equal(played.err, "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_tale_is_played_to_its_end_with_every_picture_in_place),
        cmocka_unit_test(a_chest_stays_open_through_doors_and_a_saved_game),
        cmocka_unit_test(a_cut_bush_stays_cut_and_monsters_come_back),
        cmocka_unit_test(the_ground_is_left_where_a_bush_was_cut),
        cmocka_unit_test(both_halves_of_the_cave_mouth_are_open),
        cmocka_unit_test(the_beacon_stays_cold_without_the_ember),
        cmocka_unit_test(a_potion_is_drunk_from_the_bag),
        cmocka_unit_test(a_friend_helps_her_up_and_the_tale_ends_when_nobody_stands),
        cmocka_unit_test(three_who_lack_the_first_player_go_through_every_room_together),
        cmocka_unit_test(the_maps_hold_nothing_that_the_game_leaves_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
