/* The tower through the quoin program, as a player meets it. */
#include "support/window.h"
#include "tower/rules/tower.h"

TEST(a_solved_seed_replays_to_one_win_and_no_fall) {
    const char *const choices[] = {"--seed 1", "--seed 2 --set storeys=3",
                                   "--seed 3 --set storeys=24"};
    for (int32_t i = 0; i < QN_COUNT(choices); i++) {
        assert_int_equal(run_quoin("solve tower %s -o r", choices[i]).status, 0);
        command_result played = run_quoin("play tower --replay r --headless --report");
        assert_contains(played.out, "\"wins\": 1,");
        assert_contains(played.out, "\"deaths\": 0,");
    }
}

static qn_image screenshot(const char *renderer) {
    command_result shown = run_quoin("play tower --headless --ticks 215 --size 854x480 "
                                     "--renderer %s --screenshot shot.png",
                                     renderer);
    assert_int_equal(shown.status, 0);
    return scratch_image("shot.png");
}

TEST(the_two_renderers_agree_in_mid_turn) {
    qn_image cpu = screenshot("cpu");
    qn_image gl = screenshot("gl");
    print_message("%.1f dB\n", image_psnr(&cpu, &gl));
    assert_true(image_psnr(&cpu, &gl) >= 40);
    qn_image_free(&cpu);
    qn_image_free(&gl);
}

/* From the right, the second level's first gap is one cell wide. */
TEST(keys_bridge_a_gap_by_turning) {
    qn_path level = source_path("games/tower/assets/levels/2-gap.json");
    assert_int_equal(run_command("cp '%s' gap.json", level.text).status, 0);
    test_window *window =
        window_open((window_desc){.arguments = "play tower --level gap.json --frozen"});
    window_hold(window, "e", 1, TURN_TICKS + 2);
    assert_string_equal(window_text(window, "view"), "right");
    window_key_down(window, "Right");
    window_step(window, 66);
    window_hold(window, "space", 20, 20);
    window_key_up(window, "Right");
    assert_true(window_number(window, "x") > 18 && window_number(window, "deaths") == 0);
    assert_true(window_number(window, "z") == 7);
    assert_int_equal(window_close(window).status, 0);
}

TEST(progress_is_kept_from_one_start_to_the_next) {
    qn_level level = qn_level_empty(&tower_game.tables);
    assert_true(qn_settings_set(&level.settings, "name", tower_level_names[0], NULL));
    assert_true(qn_grid_create(&level.grid, qn_cell_at(4, 1, 3), NULL));
    qn_grid_fill(&level.grid, (qn_region){{0, 0, 0}, {3, 0, 0}}, BLOCK_EARTH);
    qn_level_place(&level, THING_HERO, qn_cell_at(0, 0, 1));
    qn_level_place(&level, THING_GATE, qn_cell_at(2, 0, 1));
    assert_true(qn_level_save(&level, scratch_path("short.json").text, NULL));
    qn_level_free(&level);
    test_window *window =
        window_open((window_desc){.arguments = "play tower --level short.json --frozen"});
    window_hold(window, "Right", 30, 1);
    assert_true(window_number(window, "wins") == 1);
    window_close(window);
    window = window_open((window_desc){.arguments = "play tower"});
    assert_true(window_number(window, "level") == 2);
    window_close(window);
}

/* Its northern point is the only red in the top right corner. */
TEST(the_compass_shows_only_where_the_view_can_be_turned) {
    for (int32_t turning = 0; turning < 2; turning++) {
        const command_result shown =
            run_quoin("play tower --headless --ticks 30 --seed 1 --set storeys=3 --set turning=%s "
                      "--size 854x480 --renderer cpu --screenshot shot.png",
                      turning ? "true" : "false");
        assert_int_equal(shown.status, 0);
        qn_image picture = scratch_image("shot.png");
        bool has_point = false;
        for (int32_t y = 0; y < picture.height / 6; y++) {
            for (int32_t x = picture.width * 3 / 4; x < picture.width; x++) {
                const qn_color pixel = picture.pixels[y * picture.width + x];
                has_point |= pixel.r == 0xf2 && pixel.g == 0x60 && pixel.b == 0x4f;
            }
        }
        assert_int_equal(has_point, turning);
        qn_image_free(&picture);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_solved_seed_replays_to_one_win_and_no_fall),
        cmocka_unit_test(the_two_renderers_agree_in_mid_turn),
        cmocka_unit_test(keys_bridge_a_gap_by_turning),
        cmocka_unit_test(progress_is_kept_from_one_start_to_the_next),
        cmocka_unit_test(the_compass_shows_only_where_the_view_can_be_turned),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
