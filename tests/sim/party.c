#include "sim/party.h"

#include <quoin/ui.h>

static const qn_cell_kind CELLS[] = {{"air", '.'}};

static const qn_action ACTIONS[] = {
    [PARTY_LEFT] = {"left", "Left", "A, Left, Pad Left"},
    [PARTY_RIGHT] = {"right", "Right", "D, Pad Right"},
    [PARTY_JUMP] = {"jump", "Jump", "Space, Pad A"},
    [PARTY_BALLOT] = {"ballot", "Vote", "Home, Pad Y"},
};

static void tick(void *state, qn_sim *sim) {
    party_state *party = state;
    QN_EACH_PLAYER(player, sim) {
        party->x[player] += qn_held_axis(sim, PARTY_LEFT, PARTY_RIGHT);
        party->jumps[player] += qn_pressed(sim, PARTY_JUMP);
        party->ticks_in[player]++;
    }
    party->jumps_by_anyone += qn_pressed(sim, PARTY_JUMP);
    if (qn_pressed(sim, PARTY_BALLOT)) {
        qn_sim_show_screen(sim, 0);
    }
}

static void count_vote(void *state, qn_sim *sim) {
    party_state *party = state;
    if (qn_sim_choice(sim) > 0) {
        party->votes[qn_sim_chooser(sim)] = qn_sim_choice(sim);
        qn_sim_close_screen(sim);
    }
}

static void offer_vote(const qn_shot *shot, qn_ui *ui) {
    qn_menu_begin(shot, ui, "Ballot", 0);
    if (qn_ui_button(ui, "Aye")) {
        qn_choose(shot, 1, NULL);
    }
    qn_ui_end_panel(ui);
}

static const qn_screen SCREENS[] = {{"ballot", count_vote, .widgets = offer_vote, .choices = 3}};

/* Each goes as many steps to the right as their number, and one more. */
static qn_input walk_to_place(const void *state, const qn_sim *sim, void *memory) {
    (void)state;
    int32_t *steps = memory;
    return (qn_input){(*steps)++ <= qn_sim_player(sim) ? QN_BIT(PARTY_RIGHT) : 0};
}

const qn_game party_game = {
    .tables = {"party", 16, .cells = QN_TABLE(CELLS)},
    .state_size = sizeof(party_state),
    .actions = QN_TABLE(ACTIONS),
    .screens = QN_TABLE(SCREENS),
    .players = {QN_UP_TO(4)},
    .no_title = true,
    .tick = tick,
    .autopilot = walk_to_place,
    .autopilot_size = sizeof(int32_t),
};
