/* Cops and robbers. Each player in turn gathers loot while the others try to stop them. */
#include "city.h"

#include <stdio.h>

#define LOOT_CELLS 14.0F /* By road, from one bag to the next. */
#define COP_REACH 1.0F

enum { TURN_TICKS = 60 * SECOND, LOOT_POINTS = 1, ESCAPE_POINTS = 2, BUST_POINTS = 3 };

static void begin_round(city *c) {
    contest_state *chase = &c->state->contest;
    int32_t next = chase->robber + 1;
    while (next < QN_MAX_PLAYERS && !c->state->players[next].is_in) {
        next++;
    }
    if (next == QN_MAX_PLAYERS) {
        city_show_results(c);
        return;
    }
    const qn_vec2 start = city_contest_place(c, c->state->home, LOOT_CELLS);
    chase->robber = next;
    chase->places[0] = city_contest_place(c, start, LOOT_CELLS);
    chase->deadline = c->state->clock + COUNTDOWN_TICKS + TURN_TICKS;
    city_line_up(c, next, start, chase->places[0]);
}

static goal goal_of(const city_state *state, const player_state *player) {
    const player_state *robber = &state->players[state->contest.robber];
    if (player == robber || !robber->is_in || robber->vehicle == NONE) {
        return (goal){GOAL_PASS, state->contest.places[0], 0};
    }
    return (goal){GOAL_RAM, robber->position, state->vehicles[robber->vehicle].id};
}

static bool is_ahead(const player_state *one, const player_state *other) {
    return one->standing.score > other->standing.score;
}

static player_state *nearest_cop(city *c, qn_vec2 to) {
    player_state *nearest = NULL;
    EACH_SEATED(player, c->state) {
        if (is_cop(c->state, player) &&
            (!nearest || is_within(player->position, to, qn_v2_distance(nearest->position, to)))) {
            nearest = player;
        }
    }
    return nearest;
}

static void award(city *c, player_state *player, int32_t points, const char *title,
                  uint32_t color) {
    char text[NAME_BYTES];
    snprintf(text, sizeof text, "%d points for %s", points,
             city_looks[number_of(c->state, player)].name);
    player->standing.score += points;
    city_end_round(c, title, text, color);
}

static void take_loot(city *c, player_state *robber) {
    qn_vec2 *loot = &c->state->contest.places[0];
    if (is_within(robber->position, *loot, CHECKPOINT_RADIUS)) {
        robber->standing.score += LOOT_POINTS;
        city_effect(c, EFFECT_SPARKLE, *loot, 1);
        qn_sim_play(c->sim, SOUND_PICKUP);
        *loot = city_contest_place(c, *loot, LOOT_CELLS);
    }
}

/* A cop close by fills the meter in eight seconds, or in four once the robber is slowed. */
static bool is_caught(city *c, player_state *robber, const player_state *cop) {
    const bool is_close =
        !city_is_held(c->state, cop) && is_within(cop->position, robber->position, COP_REACH);
    const int32_t gain = c->state->clock % (city_player_speed(robber) < 1 ? 2 : 4) == 0;
    robber->wanted.arrest_ticks = qn_max(robber->wanted.arrest_ticks + (is_close ? gain : -1), 0);
    return robber->wanted.arrest_ticks >= ARREST_TICKS || robber->vehicle == NONE ||
           !is_drivable(&c->state->vehicles[robber->vehicle]);
}

static void sound_sirens(city *c) {
    enum { SIREN_KEY = 3000 };
    EACH_SEATED(player, c->state) {
        if (is_cop(c->state, player) && !city_is_held(c->state, player)) {
            const int32_t number = number_of(c->state, player);
            city_sound(c,
                       (qn_sound_event){SOUND_SIREN, SIREN_KEY + (uint32_t)number, 0.35F,
                                        0.94F + 0.04F * (float)number},
                       player->position);
        }
    }
}

static void tick(city *c) {
    player_state *robber = &c->state->players[c->state->contest.robber];
    player_state *cop = nearest_cop(c, robber->position);
    if (!robber->is_in || !cop) {
        city_end_round(c, "NO ROBBER", "They have left.", INK_RED);
        return;
    }
    sound_sirens(c);
    take_loot(c, robber);
    if (is_caught(c, robber, cop)) {
        qn_sim_play(c->sim, SOUND_FAILED);
        award(c, cop, BUST_POINTS, "BUSTED", INK_BUSTED);
    } else if (c->state->clock >= c->state->contest.deadline) {
        qn_sim_play(c->sim, SOUND_PASSED);
        award(c, robber, ESCAPE_POINTS, "GOT AWAY", INK_GOLD);
    }
}

const contest_rules city_chase_rules = {begin_round, tick, goal_of, is_ahead};
