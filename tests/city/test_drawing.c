/* What the camera shows. */
#include "town.h"

#include <quoin/offscreen.h>
#include <quoin/stage.h>

#include <stdlib.h>

enum { WIDTH = 320, HEIGHT = 180 };

typedef struct {
    qn_stage stage;
    qn_offscreen *screen;
} studio;

static studio open_studio(const char *assignments) {
    qn_settings settings = town_settings(assignments);
    qn_path assets = source_path("games/city/assets");
    qn_error err;
    studio s = {.screen = qn_offscreen_create(QN_RENDERER_CPU, WIDTH, HEIGHT, &err)};
    qn_session_desc desc = {{assets.text, 1, true, true, .settings = &settings}, .no_rewind = true};
    assert_ok(qn_stage_open(&s.stage, &city_game, &desc, &err), err);
    return s;
}

static void close_studio(studio *s) {
    qn_stage_close(&s->stage);
    qn_offscreen_destroy(s->screen);
}

static qn_camera3 play_and_draw(studio *s, uint32_t held, int32_t ticks) {
    for (int32_t i = 0; i < ticks; i++) {
        assert_true(qn_stage_tick(&s->stage, (qn_input){.held = held}, NULL));
    }
    qn_shot shot = qn_stage_draw(&s->stage, qn_offscreen_begin(s->screen), 1);
    qn_offscreen_render(s->screen);
    return shot.camera3;
}

/* The world alone, from `aside` cells north-east of the game's own camera. */
static qn_image draw_moved(studio *s, float aside) {
    qn_shot shot = qn_stage_aim(&s->stage, qn_offscreen_begin(s->screen), 1);
    shot.camera3.eye = qn_v3_add(shot.camera3.eye, qn_v3(aside, aside, 0));
    shot.camera3.target = qn_v3_add(shot.camera3.target, qn_v3(aside, aside, 0));
    qn_shot_draw_world(&shot);
    qn_offscreen_render(s->screen);
    qn_image picture = {0};
    assert_true(qn_renderer_read(qn_offscreen_renderer(s->screen), &picture, NULL));
    return picture;
}

static float ground_span(qn_camera3 camera) {
    return 2 * camera.eye.z * tanf(camera.fov_y / 2);
}

TEST(the_camera_looks_straight_down_zooms_and_clears_a_skyscraper) {
    studio s = open_studio("width=64 height=32");
    qn_camera3 before = play_and_draw(&s, 0, 1);
    assert_true(before.eye.x == before.target.x && before.eye.y == before.target.y);

    qn_cell beside = qn_cell_beside(cell_under(town_state(s.stage.sim)->home), NORTH);
    qn_grid_set(&qn_session_draft(s.stage.session)->grid, beside,
                qn_tile_make(CELL_BUILDING, MAX_STOREYS));
    qn_session_apply(s.stage.session);
    qn_camera3 after = play_and_draw(&s, 0, 2 * SECOND);
    assert_true(after.eye.z - after.near_clip > MAX_STOREYS * 0.2F);
    assert_float_equal(ground_span(after), ground_span(before), 0.01);

    assert_true(ground_span(play_and_draw(&s, QN_BIT(ACTION_ZOOM_OUT), 40)) >
                1.5F * ground_span(before));
    assert_true(ground_span(play_and_draw(&s, QN_BIT(ACTION_ZOOM_IN), 90)) < ground_span(before));
    play_and_draw(&s, QN_BIT(ACTION_MAP), 1);
    close_studio(&s);
}

TEST(the_city_waits_while_the_map_is_open) {
    static const char *const rows[] = {"H...................", "++++++++++++++++++++", NULL};
    qn_sim *sim = town_draw(rows, "cars=0 people=0");
    town_seat_player(sim, "Meridian", qn_v2(1.5F, 0.5F), EAST);
    play_hold(sim, QN_BIT(ACTION_UP), SECOND);
    float x = town_state(sim)->players[0].position.x;
    play_hold(sim, QN_BIT(ACTION_MAP), SECOND);
    play_hold(sim, 0, SECOND);
    assert_true(town_state(sim)->players[0].position.x == x);
    play_hold(sim, QN_BIT(ACTION_MAP), 1);
    assert_true(town_state(sim)->players[0].position.x > x);
    qn_sim_destroy(sim);
}

TEST(the_camera_rises_with_speed) {
    static const char *const rows[] = {"H...................", "++++++++++++++++++++", NULL};
    qn_sim *sim = town_draw(rows, "cars=0 people=0");
    town_seat_player(sim, "Meridian", qn_v2(1.5F, 0.5F), EAST);
    float at_rest = town_state(sim)->players[0].view.height;
    play_hold(sim, QN_BIT(ACTION_UP), 3 * SECOND);
    assert_true(town_state(sim)->players[0].view.height > 1.3F * at_rest);
    qn_sim_destroy(sim);
}

/* A picture that is filtered as it should be changes in proportion to a small move of the camera,
 * so the one half way is the mean of its neighbours. Aliased markings jump instead. */
TEST(distant_roads_do_not_shimmer) {
    studio s = open_studio("cars=0 people=0 hour=12 shadows=false");
    qn_grid *grid = &qn_session_draft(s.stage.session)->grid;
    for (int32_t i = 0; i < grid->size.x * grid->size.y; i++) {
        qn_cell cell = {i % grid->size.x, i / grid->size.x, 0};
        qn_grid_set(grid, cell, CELL_ROAD);
    }
    qn_session_apply(s.stage.session);
    qn_camera3 camera = play_and_draw(&s, QN_BIT(ACTION_ZOOM_OUT), 4 * SECOND);
    float quarter_pixel = ground_span(camera) / HEIGHT / 4;
    qn_image pictures[3];
    for (int32_t i = 0; i < QN_COUNT(pictures); i++) {
        pictures[i] = draw_moved(&s, (float)i * quarter_pixel);
    }
    int32_t jumps = 0;
    for (int32_t i = 0; i < WIDTH * HEIGHT; i++) {
        int32_t mean = (pictures[0].pixels[i].g + pictures[2].pixels[i].g) / 2;
        jumps += abs(pictures[1].pixels[i].g - mean) > 12;
    }
    /* The edges of lamps and pickups make 2% jump. With unfiltered roads it is 25%. */
    assert_in_range(jumps, 0, WIDTH * HEIGHT / 25);
    for (int32_t i = 0; i < QN_COUNT(pictures); i++) {
        qn_image_free(&pictures[i]);
    }
    close_studio(&s);
}

TEST(a_level_past_the_largest_city_is_refused) {
    qn_level level = qn_level_empty(&city_game.tables);
    qn_error err;
    assert_true(qn_grid_create(&level.grid, qn_cell_at(MAX_CITY_SIDE + 1, 4, 1), NULL));
    assert_false(qn_level_check(&level, &err));
    assert_contains(err.message, "limit of 1024");
    qn_level_free(&level);
}

TEST(a_steady_frame_allocates_nothing_by_day_or_night) {
    for (int32_t night = 0; night < 2; night++) {
        studio s = open_studio(night ? "hour=23 cars=0 people=0" : "hour=12 cars=0 people=0");
        for (int32_t warming_up = 0; warming_up < 8; warming_up++) {
            play_and_draw(&s, 0, SECOND / 2);
        }
        uint64_t before = qn_allocation_count();
        play_and_draw(&s, 0, SECOND);
        assert_int_equal(qn_allocation_count(), before);
        close_studio(&s);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_camera_looks_straight_down_zooms_and_clears_a_skyscraper),
        cmocka_unit_test(the_city_waits_while_the_map_is_open),
        cmocka_unit_test(the_camera_rises_with_speed),
        cmocka_unit_test(distant_roads_do_not_shimmer),
        cmocka_unit_test(a_level_past_the_largest_city_is_refused),
        cmocka_unit_test(a_steady_frame_allocates_nothing_by_day_or_night),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
