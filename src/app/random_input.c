#include "app/random_input.h"

/* Each control keeps a value for a spell. Spells start afresh every ERA ticks, with a new length.
 */
enum { ERA = 240, SHORTEST_SPELL = 3, LONGEST_SPELL = 60, HELD_PERCENT = 35 };
enum { STICK_X = QN_ACTION_CONFIRM + 1, STICK_Y, LOOK_X, LOOK_Y, POINTER_X, POINTER_Y };
enum { FASTEST_LOOK = QN_LOOK_PER_TURN / 120, TICKS_TO_A_CHOICE = 20 };

/* From `low` to `high`. */
static int16_t value_of(uint64_t seed, int32_t control, int64_t tick, int32_t low, int32_t high) {
    const uint64_t era = qn_hash_mix(qn_hash_mix(seed, (uint64_t)control), (uint64_t)(tick / ERA));
    const uint64_t spell = SHORTEST_SPELL + era % (LONGEST_SPELL - SHORTEST_SPELL);
    const uint64_t draw = qn_hash_mix(era, (uint64_t)(tick % ERA) / spell);
    return (int16_t)(low + (int32_t)(draw % (uint64_t)(high - low + 1)));
}

qn_input qn_random_input(const qn_game *game, uint64_t seed, int64_t tick) {
    qn_input input = {0};
    for (int32_t action = 0; action <= QN_ACTION_CONFIRM; action++) {
        const bool exists = action < game->action_count || action == QN_ACTION_CONFIRM;
        if (exists && value_of(seed, action, tick, 1, 100) <= HELD_PERCENT) {
            input.held |= QN_BIT(action);
        }
    }
    if (game->uses & QN_USES_STICK) {
        input.stick_x = value_of(seed, STICK_X, tick, -QN_STICK_FULL, QN_STICK_FULL);
        input.stick_y = value_of(seed, STICK_Y, tick, -QN_STICK_FULL, QN_STICK_FULL);
    }
    if (game->uses & QN_USES_LOOK) {
        input.look_x = value_of(seed, LOOK_X, tick, -FASTEST_LOOK, FASTEST_LOOK);
        input.look_y = value_of(seed, LOOK_Y, tick, -FASTEST_LOOK / 4, FASTEST_LOOK / 4);
    }
    if (game->uses & QN_USES_AIM) {
        input.look_x = value_of(seed, LOOK_X, tick, -QN_STICK_FULL, QN_STICK_FULL);
        input.look_y = value_of(seed, LOOK_Y, tick, -QN_STICK_FULL, QN_STICK_FULL);
    }
    if (game->uses & QN_USES_POINTER) {
        const int32_t width = game->width > 0 ? game->width : QN_DEFAULT_WIDTH;
        const int32_t height = game->height > 0 ? game->height : QN_DEFAULT_HEIGHT;
        input.pointer_x = value_of(seed, POINTER_X, tick, 0, width - 1);
        input.pointer_y = value_of(seed, POINTER_Y, tick, 0, height - 1);
    }
    return input;
}

qn_inputs qn_random_inputs(const qn_game *game, uint64_t seed, int64_t tick, uint32_t players) {
    qn_inputs inputs = {0};
    for (int32_t player = 0; player < QN_MAX_PLAYERS; player++) {
        if (players & QN_BIT(player)) {
            const uint64_t own = player == 0 ? seed : qn_hash_mix(~seed, (uint64_t)player);
            inputs.of[player] = qn_random_input(game, own, tick);
        }
    }
    return inputs;
}

int32_t qn_random_choice(const qn_sim *sim, uint64_t seed) {
    const int32_t screen = qn_sim_screen(sim);
    const uint64_t draw = qn_hash_mix(seed, (uint64_t)qn_sim_ticks(sim));
    if (screen == QN_NO_SCREEN || draw % TICKS_TO_A_CHOICE != 0) {
        return 0;
    }
    const uint64_t ways = (uint64_t)qn_max(qn_sim_game(sim)->screens[screen].choices, 0) + 1;
    const int32_t choice = (int32_t)(draw / TICKS_TO_A_CHOICE % ways);
    return choice > 0 ? choice : QN_CHOICE_BACK;
}
