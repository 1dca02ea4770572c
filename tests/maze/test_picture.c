/* What the player sees. */
#include "maze/sketch.h"
#include "support/support.h"

#include <quoin/offscreen.h>
#include <quoin/stage.h>

enum { WIDTH = 160, HEIGHT = 90 };

/* The first-person view of a sketch, once the player has held `held` for `ticks`. */
static qn_image view_after(const char *rows, uint32_t held, int32_t ticks) {
    qn_level level = maze_sketch(rows);
    qn_path assets = source_path("games/maze/assets");
    qn_session_desc desc = {{assets.text, .level = &level, .skip_title = true}, .no_rewind = true};
    qn_stage stage;
    qn_error err;
    assert_ok(qn_stage_open(&stage, &maze_game, &desc, &err), err);
    for (int32_t tick = 0; tick < ticks; tick++) {
        assert_ok(qn_stage_tick(&stage, (qn_input){.held = held}, &err), err);
    }
    qn_offscreen *screen = qn_offscreen_create(QN_RENDERER_CPU, WIDTH, HEIGHT, NULL);
    qn_shot shot = qn_stage_aim(&stage, qn_offscreen_begin(screen), 1);
    qn_shot_draw_world(&shot);
    qn_offscreen_render(screen);

    qn_image picture = {0};
    assert_true(qn_renderer_read(qn_offscreen_renderer(screen), &picture, NULL));
    qn_stage_close(&stage);
    qn_offscreen_destroy(screen);
    qn_level_free(&level);
    return picture;
}

/* How much bluer than green the picture is, in its bluest pixel. Only the coin's light is blue. */
static int32_t purple_seen(const char *rows) {
    qn_image picture = view_after(rows, 0, 0);
    int32_t purple = 0;
    for (int32_t i = 0; i < WIDTH * HEIGHT; i++) {
        purple = qn_max(purple, picture.pixels[i].b - picture.pixels[i].g);
    }
    qn_image_free(&picture);
    return purple;
}

/* The lantern's light is red, and the ambient light is green. */
TEST(the_lantern_lights_a_wall_right_in_front_of_the_face) {
    qn_image picture = view_after("######\n"
                                  "#@.#$#\n"
                                  "######\n",
                                  QN_BIT(ACTION_FORWARD), 2 * QN_TICKS_PER_SECOND);
    qn_color middle = picture.pixels[HEIGHT / 2 * WIDTH + WIDTH / 2];
    qn_image_free(&picture);
    assert_true(middle.r > middle.g);
}

TEST(the_coin_lights_a_corridor_through_a_gap_but_not_through_a_wall) {
    assert_in_range(purple_seen("#######\n"
                                "#@....#\n"
                                "####.##\n"
                                "####$##\n"
                                "#######\n"),
                    20, 255);
    assert_in_range(purple_seen("#######\n"
                                "#@....#\n"
                                "#######\n"
                                "####$##\n"
                                "#######\n"),
                    0, 3);
}

TEST(a_shut_door_keeps_the_light_in) {
    assert_in_range(purple_seen("#######\n"
                                "#@....#\n"
                                "####+##\n"
                                "####$##\n"
                                "#######\n"),
                    0, 3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_lantern_lights_a_wall_right_in_front_of_the_face),
        cmocka_unit_test(a_shut_door_keeps_the_light_in),
        cmocka_unit_test(the_coin_lights_a_corridor_through_a_gap_but_not_through_a_wall)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
