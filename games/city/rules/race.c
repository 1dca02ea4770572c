/* A race through checkpoints, on a course that is new each time. Any way between them counts. */
#include "city.h"

#define LEG_CELLS 20.0F /* By road. */

enum { RACE_TICKS = 240 * SECOND, LAST_CHANCE_TICKS = 20 * SECOND /* After the winner is in. */ };

/* Of a few places, the one that doubles back least. */
static qn_vec2 next_checkpoint(city *c, qn_vec2 from, qn_vec2 before) {
    const qn_vec2 one = city_contest_place(c, from, LEG_CELLS);
    const qn_vec2 other = city_contest_place(c, from, LEG_CELLS);
    return qn_v2_distance(one, before) >= qn_v2_distance(other, before) ? one : other;
}

static void begin_round(city *c) {
    contest_state *race = &c->state->contest;
    const qn_vec2 start = city_contest_place(c, c->state->home, LEG_CELLS / 2);
    qn_vec2 before = start;
    qn_vec2 from = start;
    for (int32_t i = 0; i < CHECKPOINTS; i++) {
        race->places[i] = next_checkpoint(c, from, before);
        before = from;
        from = race->places[i];
    }
    race->deadline = c->state->clock + COUNTDOWN_TICKS + RACE_TICKS;
    city_line_up(c, qn_rng_below(c->rng, QN_MAX_PLAYERS), start, race->places[0]);
}

static goal goal_of(const city_state *state, const player_state *player) {
    return (goal){GOAL_PASS, state->contest.places[qn_min(player->standing.score, CHECKPOINTS - 1)],
                  0};
}

static bool is_ahead(const player_state *one, const player_state *other) {
    const standing *a = &one->standing;
    const standing *b = &other->standing;
    if (a->score != b->score) {
        return a->score > b->score;
    }
    return a->time > 0 ? a->time < b->time : a->cells_left < b->cells_left;
}

static void finish(city *c) {
    static const char *const PLACES[QN_MAX_PLAYERS] = {"FIRST", "SECOND", "THIRD", "FOURTH"};
    contest_state *race = &c->state->contest;
    c->player->standing.time = contest_ticks(c->state);
    race->deadline = qn_min(race->deadline, c->state->clock + LAST_CHANCE_TICKS);
    city_banner(c, PLACES[city_rank(c->state, c->player) - 1], "", INK_GOLD);
}

static void drive_on(city *c) {
    standing *mine = &c->player->standing;
    if (is_within(c->player->position, goal_of(c->state, c->player).place, CHECKPOINT_RADIUS)) {
        city_effect(c, EFFECT_SPARKLE, c->player->position, 1);
        city_play(c, SOUND_PICKUP);
        if (++mine->score >= CHECKPOINTS) {
            finish(c);
        }
    }
    const qn_vec2 next = goal_of(c->state, c->player).place;
    const qn_cell road = city_road_near(c->map, c->player->position);
    mine->cells_left =
        (int32_t)fmin(qn_flow_cost(city_flow_to(c->cache, next), road), MAX_CITY_SIDE);
}

static void tick(city *c) {
    bool is_anyone_out = false;
    EACH_PLAYER(c) {
        if (c->player->standing.time == 0) {
            drive_on(c);
        }
        is_anyone_out |= c->player->standing.time == 0;
    }
    if (!is_anyone_out || c->state->clock >= c->state->contest.deadline) {
        city_show_results(c);
    }
}

const contest_rules city_race_rules = {begin_round, tick, goal_of, is_ahead};
