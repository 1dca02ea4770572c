/* What a tick sees of the buttons, and the fade from one scene to another. */
#include "support/play.h"

enum { QUIT };

typedef struct {
    int32_t presses, releases;
} counts;

static void tick(void *state, qn_sim *sim) {
    counts *seen = state;
    seen->presses += qn_pressed(sim, QUIT);
    seen->releases += qn_released(sim, QUIT);
    if (seen->releases == 2) {
        qn_sim_go_to_title(sim);
    }
}

static const qn_action ACTIONS[] = {{"quit", "Quit", "Q"}};
static const qn_cell_kind CELLS[] = {{"floor", '.'}};
static const qn_game GAME = {
    .tables = {"scenes", 16, .cells = QN_TABLE(CELLS)},
    .actions = QN_TABLE(ACTIONS),
    .state_size = sizeof(counts),
    .tick = tick,
};

TEST(a_long_press_is_one_press_and_one_release) {
    qn_sim *sim = play_start(&GAME, (qn_sim_desc){0});
    const counts *seen = qn_sim_state(sim);
    play_hold(sim, QN_BIT(QUIT), 5);
    assert_true(seen->presses == 1 && seen->releases == 0);
    play_hold(sim, 0, 5);
    assert_true(seen->presses == 1 && seen->releases == 1);
    qn_sim_destroy(sim);
}

TEST(the_title_comes_after_the_fade_with_a_fresh_state) {
    qn_sim *sim = play_start(&GAME, (qn_sim_desc){0});
    for (int32_t i = 0; i < 2; i++) {
        play_hold(sim, QN_BIT(QUIT), 1);
        play_hold(sim, 0, 1);
    }
    play_hold(sim, 0, QN_FADE_TICKS / 2);
    assert_int_equal(qn_sim_scene(sim), QN_SCENE_PLAY);
    assert_true(qn_sim_fade(sim) > 0);
    play_hold(sim, 0, 2 * QN_FADE_TICKS);
    assert_int_equal(qn_sim_scene(sim), QN_SCENE_TITLE);
    assert_true(qn_sim_fade(sim) == 0);
    assert_int_equal(((const counts *)qn_sim_state(sim))->releases, 0);
    qn_sim_destroy(sim);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_long_press_is_one_press_and_one_release),
        cmocka_unit_test(the_title_comes_after_the_fade_with_a_fresh_state),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
