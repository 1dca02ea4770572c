#include "app/check/tester.h"

#include "app/random_input.h"

enum {
    SHORTEST_STRETCH = 16,
    STRETCH_DOUBLINGS = 5,
    LONG_STRETCH = 4000, /* For an autopilot, and for what comes only with time. */
    LONG_STRETCH_ODDS = 200,
    LONGEST_SOLUTION = 20000,
    HOLD_DOUBLINGS = 7,
    TICKS_PER_SOLVER_TICK = 2,
    STRETCHES_PER_PARTY = 3,
};

static void plan_solution(qn_tester *self, qn_manner *manner, qn_rig *rig) {
    const qn_game *game = rig->game;
    if (game->autopilot) {
        self->length = qn_rng_range(&self->rng, 1, LONG_STRETCH / 4);
        return;
    }
    const bool can_afford = self->solver_ticks * TICKS_PER_SOLVER_TICK <= rig->log->tally.ticks;
    if (game->solver.moves && can_afford && rig->sim->core.scene == QN_SCENE_PLAY &&
        rig->sim->core.change == QN_CHANGE_NONE) {
        self->solution = qn_rig_solve(rig, (qn_solve_desc){.reached = qn_rig_has_won});
        self->solver_ticks += self->solution.ticks_searched;
    }
    if (self->solution.inputs.count > 0) {
        self->length = qn_min(self->solution.inputs.count, LONGEST_SOLUTION) + 4 * QN_FADE_TICKS;
        self->players = QN_BIT(qn_sim_first_player(rig->sim)); /* As the solver played it. */
    } else {
        manner->style = QN_STYLE_MOVES;
    }
}

/* The solver and its moves are only for the first player. */
static void choose_manner(qn_tester *self, const qn_sim *sim, int32_t player) {
    qn_manner *manner = &self->manners[player];
    qn_free(manner->memory);
    *manner = (qn_manner){.style = (qn_style)qn_rng_below(&self->rng, QN_STYLE_COUNT)};
    manner->seed = qn_rng_next(&self->rng);
    if (manner->style == QN_STYLE_SOLUTION && sim->game->autopilot) {
        manner->memory = qn_alloc(1, sim->game->autopilot_size);
    } else if (manner->style == QN_STYLE_SOLUTION && player != qn_sim_first_player(sim)) {
        manner->style = QN_STYLE_TAP;
    }
}

/* Now and then players come and go, and sometimes one is left alone. */
static uint32_t choose_players(qn_rng *rng, const qn_sim *sim) {
    const int32_t most = qn_most_players(sim->game);
    if (most == 1 || !qn_rng_one_in(rng, STRETCHES_PER_PARTY)) {
        return qn_sim_players(sim);
    }
    return qn_rng_one_in(rng, 3) ? QN_BIT(qn_rng_below(rng, most))
                                 : (uint32_t)qn_rng_range(rng, 1, (int32_t)QN_BIT(most) - 1);
}

void qn_tester_begin(qn_tester *tester, qn_rig *rig) {
    qn_rng *rng = &tester->rng;
    qn_solution_free(&tester->solution);
    tester->solution = (qn_solution){0};
    tester->players = choose_players(rng, rig->sim);
    for (int32_t player = 0; player < qn_most_players(rig->game); player++) {
        choose_manner(tester, rig->sim, player);
    }
    tester->length = SHORTEST_STRETCH << qn_rng_below(rng, STRETCH_DOUBLINGS);
    if (qn_rng_one_in(rng, LONG_STRETCH_ODDS)) {
        tester->length = LONG_STRETCH;
    }
    tester->played = 0;
    qn_manner *first = &tester->manners[qn_sim_first_player(rig->sim)];
    if (first->style == QN_STYLE_SOLUTION) {
        plan_solution(tester, first, rig);
    }
}

static uint32_t any_action(qn_tester *self, const qn_game *game) {
    const int32_t action = qn_rng_below(&self->rng, game->action_count + 1);
    return QN_BIT(action < game->action_count ? action : QN_ACTION_CONFIRM);
}

static qn_input tap(qn_tester *self, qn_manner *manner, const qn_game *game) {
    if (manner->elapsed >= manner->move.ticks) {
        const bool lets_go = manner->move.input.held != 0 && qn_rng_one_in(&self->rng, 2);
        manner->move.ticks = 1 << qn_rng_below(&self->rng, lets_go ? 3 : HOLD_DOUBLINGS);
        manner->move.input = (qn_input){0};
        manner->elapsed = 0;
        if (!lets_go) {
            if (qn_rng_one_in(&self->rng, 3)) {
                manner->move.input = qn_random_input(game, manner->seed, self->played);
            }
            manner->move.input.held = any_action(self, game);
            manner->move.input.held |= qn_rng_one_in(&self->rng, 3) ? any_action(self, game) : 0;
        }
    }
    manner->elapsed++;
    return manner->move.input;
}

static qn_input follow_moves(qn_tester *self, qn_manner *manner, const qn_sim *sim) {
    const qn_solver_hints *hints = &sim->game->solver;
    if (!hints->moves || sim->core.scene != QN_SCENE_PLAY || sim->core.change != QN_CHANGE_NONE ||
        qn_sim_screen(sim) != QN_NO_SCREEN || qn_sim_player(sim) != qn_sim_first_player(sim)) {
        manner->style = QN_STYLE_TAP;
        manner->move = (qn_move){0};
        return tap(self, manner, sim->game);
    }
    if (manner->elapsed >= manner->move.ticks) {
        qn_move moves[QN_MAX_MOVES] = {0};
        const int32_t count = hints->moves(sim->state, sim, moves);
        if (count <= 0) {
            return (qn_input){0};
        }
        manner->move = moves[qn_rng_below(&self->rng, count)];
        manner->elapsed = 0;
    }
    qn_input input = manner->move.input;
    if (hints->steer && !hints->steer(sim->state, sim, &manner->move, manner->elapsed, &input)) {
        manner->move.ticks = 0;
    }
    manner->elapsed++;
    return input;
}

static qn_input follow_solution(const qn_tester *self, const qn_manner *manner, const qn_sim *sim) {
    if (sim->game->autopilot && sim->core.scene == QN_SCENE_PLAY) {
        return sim->game->autopilot(sim->state, sim, manner->memory);
    }
    const bool has_more = self->played < self->solution.inputs.count;
    return has_more ? self->solution.inputs.items[self->played] : (qn_input){0};
}

static qn_input choose_input(qn_tester *self, qn_manner *manner, const qn_sim *sim) {
    switch (manner->style) {
    case QN_STYLE_MASH:
        return qn_random_input(sim->game, manner->seed, self->played);
    case QN_STYLE_TAP:
        return tap(self, manner, sim->game);
    case QN_STYLE_MOVES:
        return follow_moves(self, manner, sim);
    default:
        return follow_solution(self, manner, sim);
    }
}

bool qn_tester_next(qn_tester *tester, qn_rig *rig, qn_deed *deed) {
    if (tester->played == tester->length) {
        return false;
    }
    qn_rig_enter(rig, QN_PHASE_CHOOSE);
    qn_sim *sim = rig->sim;
    *deed = (qn_deed){.choice = qn_random_choice(sim, tester->manners[0].seed),
                      .players = tester->players != qn_sim_players(sim) ? tester->players : 0};
    QN_EACH_PLAYER(player, sim) {
        if (tester->players & QN_BIT(player)) {
            deed->inputs.of[player] = choose_input(tester, &tester->manners[player], sim);
        }
    }
    tester->played++;
    return true;
}
