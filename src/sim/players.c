/* Who is playing, and what each of them holds. */
#include "sim/sim.h"

#include "core/misuse.h"
#include "sim/driving.h"

#include <string.h>

bool qn_sim_has_player(const qn_sim *sim, int32_t player) {
    return QN_EXPECT_INDEX("player", player, QN_MAX_PLAYERS) &&
           (sim->party.present & QN_BIT(player)) != 0;
}

int32_t qn_sim_player_count(const qn_sim *sim) {
    return __builtin_popcount(sim->party.present);
}

int32_t qn_sim_first_player(const qn_sim *sim) {
    return __builtin_ctz(sim->party.present);
}

void qn_sim_keep_first_player(qn_sim *sim) {
    sim->party.present = QN_BIT(qn_sim_first_player(sim));
}

uint32_t qn_sim_players(const qn_sim *sim) {
    return sim->party.present;
}

void qn_sim_read_player(qn_sim *sim, int32_t player) {
    if (player == QN_ANYONE || QN_EXPECT_INDEX("player", player, QN_MAX_PLAYERS)) {
        sim->reading = player;
    }
}

int32_t qn_sim_next_player(qn_sim *sim, int32_t player) {
    sim->reading = QN_ANYONE;
    if (player == QN_ANYONE || QN_EXPECT_INDEX("player", player, QN_MAX_PLAYERS)) {
        const uint32_t later = sim->party.present & ~(QN_BIT(player + 1) - 1);
        sim->reading = later != 0 ? __builtin_ctz(later) : QN_ANYONE;
    }
    return sim->reading;
}

int32_t qn_sim_player(const qn_sim *sim) {
    return sim->reading;
}

int32_t qn_sim_chooser(const qn_sim *sim) {
    return sim->answer.player;
}

/* Anyone's input has every button that is held, and the axes of the first who moves any. */
static void add_to_anyone(qn_input *anyone, const qn_input *input) {
    const uint32_t held = anyone->held | input->held;
    if (memcmp(anyone, &(qn_input){anyone->held}, sizeof *anyone) == 0) {
        *anyone = *input;
    }
    anyone->held = held;
}

void qn_sim_take_inputs(qn_sim *sim, const qn_inputs *inputs) {
    qn_party *party = &sim->party;
    qn_input anyone = {0};
    uint32_t pressed = 0;
    const int32_t most = qn_most_players(sim->game);
    for (int32_t player = 0; player < most; player++) {
        const qn_input input = party->present & QN_BIT(player) ? inputs->of[player] : (qn_input){0};
        party->held_before[player] = party->inputs[player].held;
        party->inputs[player] = input;
        pressed |= input.held & ~party->held_before[player];
        add_to_anyone(&anyone, &input);
    }
    /* A press counts even while another player holds the same button. */
    sim->core.held_before = sim->core.input.held & ~pressed;
    sim->core.input = anyone;
    sim->reading = QN_ANYONE;
}

void qn_sim_tick_alike(qn_sim *sim, qn_input input) {
    qn_inputs inputs = {0};
    for (uint32_t left = sim->party.present; left != 0; left &= left - 1) {
        inputs.of[__builtin_ctz(left)] = input;
    }
    qn_sim_tick_all(sim, &inputs);
}

const qn_input *qn_sim_input(const qn_sim *sim) {
    return sim->reading == QN_ANYONE ? &sim->core.input : &sim->party.inputs[sim->reading];
}

static uint32_t held_before(const qn_sim *sim) {
    return sim->reading == QN_ANYONE ? sim->core.held_before : sim->party.held_before[sim->reading];
}

/* One that the game has not declared is told of, but a solver or a test may still hold it. */
static bool is_action(const char *call, const qn_sim *sim, int32_t action) {
    return action == QN_ACTION_CONFIRM ||
           qn_expect_index(call, "action", action, sim->game->action_count) ||
           (action >= 0 && action < QN_MAX_ACTIONS);
}

bool qn_held(const qn_sim *sim, int32_t action) {
    if (!is_action(__func__, sim, action)) {
        return false;
    }
    return qn_sim_input(sim)->held & QN_BIT(action);
}

bool qn_pressed(const qn_sim *sim, int32_t action) {
    if (!is_action(__func__, sim, action)) {
        return false;
    }
    return qn_sim_input(sim)->held & ~held_before(sim) & QN_BIT(action);
}

bool qn_released(const qn_sim *sim, int32_t action) {
    if (!is_action(__func__, sim, action)) {
        return false;
    }
    return ~qn_sim_input(sim)->held & held_before(sim) & QN_BIT(action);
}

int32_t qn_held_axis(const qn_sim *sim, int32_t negative, int32_t positive) {
    return qn_held(sim, positive) - qn_held(sim, negative);
}
