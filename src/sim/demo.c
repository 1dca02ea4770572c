/* A game playing itself: by its autopilot, or along the solver's run. */
#include "sim/driving.h"
#include "sim/session.h"

enum { SCREEN_TICKS = 90 }; /* How long the title and game over are left up. */

/* The plan holds as long as each tick followed it on the level that it was made for. */
static bool needs_new_plan(const qn_demo *demo, const qn_sim *sim) {
    bool won = demo->plan.verdict == QN_VERDICT_YES && demo->played == demo->plan.inputs.count;
    return (won && sim->game->solver.wins_again) || sim->core.level_ticks == 0 ||
           sim->core.ticks != demo->tick || sim->level->hash != demo->level_hash;
}

static qn_input follow_solver(qn_demo *demo, const qn_sim *sim) {
    if (needs_new_plan(demo, sim)) {
        qn_solution_free(&demo->plan);
        demo->plan = qn_solve(sim, NULL);
        demo->played = 0;
        demo->level_hash = sim->level->hash;
    }
    demo->tick = sim->core.ticks + 1;
    return demo->played < demo->plan.inputs.count ? demo->plan.inputs.items[demo->played++]
                                                  : (qn_input){0};
}

static qn_input follow_autopilot(qn_demo *demo, qn_sim *sim, int32_t player) {
    if (!demo->memories[player]) {
        demo->memories[player] = qn_alloc(1, sim->game->autopilot_size);
    }
    sim->reading = player;
    const qn_input input = sim->game->autopilot(sim->state, sim, demo->memories[player]);
    sim->reading = QN_ANYONE;
    return input;
}

qn_inputs qn_session_demo_inputs(qn_session *session, uint32_t players) {
    qn_sim *sim = session->sim;
    if (sim->core.scene != QN_SCENE_PLAY) {
        bool press = sim->core.scene_ticks % SCREEN_TICKS == SCREEN_TICKS - 1;
        return qn_inputs_alike((qn_input){.held = press ? QN_BIT(QN_ACTION_CONFIRM) : 0}, players);
    }
    if (!sim->game->autopilot) {
        return qn_inputs_alike(follow_solver(&session->demo, sim), players);
    }
    qn_inputs inputs = {0};
    for (int32_t player = 0; player < QN_MAX_PLAYERS; player++) {
        if (players & sim->party.present & QN_BIT(player)) {
            inputs.of[player] = follow_autopilot(&session->demo, sim, player);
        }
    }
    return inputs;
}

qn_input qn_session_demo_input(qn_session *session) {
    return qn_session_demo_inputs(session, QN_ALONE).of[0];
}

void qn_demo_free(qn_demo *demo) {
    qn_solution_free(&demo->plan);
    for (int32_t player = 0; player < QN_MAX_PLAYERS; player++) {
        qn_free(demo->memories[player]);
    }
}
