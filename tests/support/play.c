#include "support/play.h"

qn_sim *play_start(const qn_game *game, qn_sim_desc desc) {
    desc.skip_title = true;
    qn_error err;
    qn_sim *sim = qn_sim_create(game, &desc, &err);
    assert_ok(sim, err);
    return sim;
}

qn_sim *play_level(const qn_game *game, qn_level level) {
    qn_sim *sim = play_start(game, (qn_sim_desc){.level = &level});
    qn_level_free(&level);
    return sim;
}

void play_hold(qn_sim *sim, uint32_t held, int32_t ticks) {
    for (int32_t i = 0; i < ticks; i++) {
        qn_sim_tick(sim, (qn_input){.held = held});
    }
}

void play_solution(qn_sim *sim) {
    qn_solution solution = qn_solve(sim, NULL);
    assert_int_equal(solution.verdict, QN_VERDICT_YES);
    for (int32_t i = 0; i < solution.inputs.count; i++) {
        qn_sim_tick(sim, solution.inputs.items[i]);
    }
    qn_solution_free(&solution);
}
