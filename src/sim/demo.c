/* A game playing itself: by its autopilot, or along the solver's run. */
#include "sim/session.h"

#include <string.h>

enum {
    SCREEN_TICKS = 90, /* How long the title and game over are left up. */
    /* In company, a search that failed is tried again after a wait that grows with its cost. */
    RETRY_TICKS = 4,
    SEARCHED_PER_WAIT = 2000,
};

static uint64_t key_of(const qn_sim *sim) {
    const qn_solver_hints *hints = &sim->game->solver;
    return hints->key ? hints->key(sim->state, sim) : qn_sim_key(sim);
}

/* Others change the world under a plan, which is made as if they had left. */
static bool is_upset(const qn_demo_player *demo, const qn_sim *sim) {
    const int64_t played = sim->core.ticks - demo->start;
    if (played < demo->keys.count) {
        return demo->keys.items[played] != key_of(sim);
    }
    return played >= RETRY_TICKS + demo->plan.ticks_searched / SEARCHED_PER_WAIT;
}

/* Alone, the plan holds as long as each tick followed it on the level that it was made for. */
static bool needs_new_plan(const qn_demo_player *demo, const qn_sim *sim) {
    bool won = demo->plan.verdict == QN_VERDICT_YES &&
               sim->core.ticks - demo->start == demo->plan.inputs.count;
    return (won && sim->game->solver.wins_again) || sim->core.level_ticks == 0 ||
           sim->core.ticks != demo->tick || sim->level->hash != demo->level_hash;
}

static void expect_keys(qn_demo_player *demo, const qn_sim *from) {
    qn_sim *sim = qn_sim_clone_silent(from, NULL);
    for (int32_t i = 0; sim && i < demo->plan.inputs.count; i++) {
        *QN_PUSH(demo->keys) = key_of(sim);
        qn_sim_tick_alike(sim, demo->plan.inputs.items[i]);
    }
    qn_sim_destroy(sim);
}

static qn_input follow_solver(qn_demo_player *demo, const qn_sim *sim, bool in_company) {
    if (needs_new_plan(demo, sim) || (in_company && is_upset(demo, sim))) {
        qn_solution_free(&demo->plan);
        demo->plan = qn_solve(sim, NULL);
        demo->start = sim->core.ticks;
        demo->level_hash = sim->level->hash;
        demo->keys.count = 0;
        if (in_company) {
            expect_keys(demo, sim);
        }
    }
    demo->tick = sim->core.ticks + 1;
    const int64_t played = sim->core.ticks - demo->start;
    return played < demo->plan.inputs.count ? demo->plan.inputs.items[played] : (qn_input){0};
}

static qn_input follow_autopilot(qn_demo_player *demo, qn_sim *sim, int32_t player) {
    if (!demo->memory) {
        demo->memory = qn_alloc(1, sim->game->autopilot_size);
    }
    sim->reading = player;
    const qn_input input = sim->game->autopilot(sim->state, sim, demo->memory);
    sim->reading = QN_ANYONE;
    return input;
}

/* The state after `queued` if the others hold what they hold now. */
static qn_sim *look_ahead(qn_session *session, int32_t player, const qn_input *queued,
                          int32_t queued_count) {
    qn_demo *demo = &session->demo;
    if (!demo->ahead && !(demo->ahead = qn_sim_clone_silent(session->sim, NULL))) {
        return NULL;
    }
    demo->snapshot = qn_sim_save(session->sim, demo->snapshot);
    qn_sim_restore(demo->ahead, demo->snapshot);
    qn_inputs inputs;
    memcpy(inputs.of, session->sim->party.inputs, sizeof inputs.of);
    for (int32_t i = 0; i < queued_count; i++) {
        inputs.of[player] = queued[i];
        qn_sim_tick_all(demo->ahead, &inputs);
    }
    return demo->ahead;
}

qn_input qn_session_demo_input_for(qn_session *session, int32_t player, const qn_input *queued,
                                   int32_t queued_count) {
    if (!qn_sim_has_player(session->sim, player)) {
        return (qn_input){0};
    }
    const bool has_autopilot = session->sim->game->autopilot != NULL;
    const bool in_company = qn_sim_player_count(session->sim) > 1;
    const bool needs_copy = queued_count > 0 || (in_company && !has_autopilot);
    qn_sim *sim = needs_copy ? look_ahead(session, player, queued, queued_count) : session->sim;
    if (!sim) {
        return (qn_input){0};
    }
    if (sim->core.scene != QN_SCENE_PLAY) {
        bool press = sim->core.scene_ticks % SCREEN_TICKS == SCREEN_TICKS - 1;
        return (qn_input){.held = press ? QN_BIT(QN_ACTION_CONFIRM) : 0};
    }
    qn_demo_player *demo = &session->demo.players[player];
    if (has_autopilot) {
        return follow_autopilot(demo, sim, player);
    }
    sim->party.present = QN_BIT(player); /* If there are others, this is the copy. */
    return follow_solver(demo, sim, needs_copy);
}

qn_inputs qn_session_demo_inputs(qn_session *session, uint32_t players) {
    qn_inputs inputs = {0};
    for (int32_t player = 0; player < QN_MAX_PLAYERS; player++) {
        if (players & QN_BIT(player)) {
            inputs.of[player] = qn_session_demo_input_for(session, player, NULL, 0);
        }
    }
    return inputs;
}

qn_input qn_session_demo_input(qn_session *session) {
    return qn_session_demo_input_for(session, 0, NULL, 0);
}

void qn_demo_free(qn_demo *demo) {
    for (int32_t player = 0; player < QN_MAX_PLAYERS; player++) {
        qn_solution_free(&demo->players[player].plan);
        qn_free(demo->players[player].keys.items);
        qn_free(demo->players[player].memory);
    }
    qn_sim_destroy(demo->ahead);
    qn_snapshot_destroy(demo->snapshot);
}
