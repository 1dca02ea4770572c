/* Players against each other: what a race and a chase have in common, from the start line to the
 * results. */
#include "city.h"

enum { WRECK_TICKS = 2 * SECOND, PAUSE_TICKS = 3 * SECOND, READING_TICKS = 2 * SECOND };

static const contest_rules *rules_of(const city_state *state) {
    return state->contest.kind == CONTEST_RACE ? &city_race_rules : &city_chase_rules;
}

static void enter_phase(city *c, contest_phase phase) {
    c->state->contest.phase = (int32_t)phase;
    c->state->contest.since = c->state->clock;
}

bool city_is_held(const city_state *state, const player_state *player) {
    const bool waits = is_cop(state, player) && contest_ticks(state) < HEAD_START_TICKS;
    return in_contest(state) &&
           (state->contest.phase != CONTEST_RUNNING || waits || player->standing.time > 0);
}

int32_t city_rank(const city_state *state, const player_state *player) {
    int32_t rank = 1;
    EACH_SEATED(other, state) {
        rank += rules_of(state)->is_ahead(other, player);
    }
    return rank;
}

qn_vec2 city_contest_place(city *c, qn_vec2 from, float distance) {
    enum { TRIES = 12 };
    qn_vec2 best = from;
    float least_error = INFINITY;
    for (int32_t i = 0; i < TRIES; i++) {
        const qn_vec2 bearing = qn_v2_from_angle(qn_rng_float(c->rng, 0, QN_TAU));
        qn_cell cell =
            cell_under(moved(from, bearing, distance * qn_rng_float(c->rng, 0.4F, 0.9F)));
        if (!city_find_near(c->map, &cell, 4, city_is_street)) {
            continue;
        }
        const float error =
            fabsf((float)qn_flow_cost(city_flow_to(c->cache, from), cell) - distance);
        if (error < least_error) {
            least_error = error;
            best = centre_of(cell);
        }
    }
    return best;
}

/* ---- Starting and ending ---- */

static void clear_streets(city *c) {
    EACH_PLAYER(c) {
        city_leave_car(c);
        c->player->wanted = (wanted_state){0};
        c->player->map_open = false;
        c->player->hint.until = 0;
    }
    for (int32_t i = 0; i < MAX_VEHICLES; i++) {
        if (exists(&c->state->vehicles[i])) {
            city_remove_vehicle(c, &c->state->vehicles[i]);
        }
    }
}

void city_line_up(city *c, int32_t first, qn_vec2 start, qn_vec2 towards) {
    clear_streets(c);
    enter_phase(c, CONTEST_COUNTDOWN);
    for (int32_t i = 0; i < QN_MAX_PLAYERS; i++) {
        player_state *player = &c->state->players[(first + i) % QN_MAX_PLAYERS];
        if (player->is_in) {
            city as = city_for(c, player);
            city_put_on_road(&as, start, towards);
        }
    }
}

static void begin(city *c, contest_kind kind) {
    city_fail_mission(c, NULL);
    c->state->mission.failed = NONE;
    c->state->speech.until = 0;
    c->state->contest = (contest_state){.kind = (int32_t)kind, .robber = NONE};
    EACH_SEATED(player, c->state) {
        player->standing = (standing){.trophies = player->standing.trophies};
        player->banner.until = 0;
    }
    rules_of(c->state)->begin_round(c);
}

static void call_off(city *c) {
    c->state->contest = (contest_state){0};
    EACH_SEATED(player, c->state) {
        player->armed = false;
    }
}

void city_end_round(city *c, const char *title, const char *text, uint32_t color) {
    enter_phase(c, CONTEST_PAUSE);
    city_tell_all(c, title, text, color);
}

void city_show_results(city *c) {
    enter_phase(c, CONTEST_RESULTS);
    EACH_SEATED(player, c->state) {
        player->standing.trophies += city_rank(c->state, player) == 1;
        player->banner.until = 0;
    }
    qn_sim_play(c->sim, SOUND_PASSED);
    qn_sim_win(c->sim);
}

/* ---- Each tick ---- */

static void count_down(city *c) {
    const int32_t ticks = contest_ticks(c->state);
    if (ticks >= COUNTDOWN_TICKS) {
        enter_phase(c, CONTEST_RUNNING);
        qn_sim_play(c->sim, SOUND_ALERT);
    } else if (ticks % SECOND == 1) {
        qn_sim_play(c->sim, SOUND_MESSAGE);
    }
}

/* A wreck costs a little time, and then there is another car. So does asking for one. */
static void recover(city *c) {
    player_state *player = c->player;
    const bool has_car =
        player->vehicle != NONE && is_drivable(&c->state->vehicles[player->vehicle]);
    const bool is_stranded = !has_car || qn_held(c->sim, ACTION_RETRY);
    player->give_up_ticks = is_stranded ? player->give_up_ticks + 1 : 0;
    if (player->give_up_ticks >= (has_car ? WRECK_TICKS / 2 : WRECK_TICKS)) {
        player->give_up_ticks = 0;
        const int32_t old = player->vehicle;
        const float damage = has_car ? c->state->vehicles[old].damage : 0;
        const qn_vec2 here = player->position;
        city_leave_car(c);
        if (old != NONE) {
            city_remove_vehicle(c, &c->state->vehicles[old]);
        }
        vehicle *car = city_put_on_road(c, here, player->guide.place);
        if (car) {
            car->damage = damage;
        }
    }
}

static void run(city *c) {
    rules_of(c->state)->tick(c);
    EACH_PLAYER(c) {
        if (!city_is_held(c->state, c->player)) {
            recover(c);
        }
    }
}

static void follow_menu(city *c) {
    const contest_state *contest = &c->state->contest;
    const int32_t choice = qn_sim_choice(c->sim);
    if (qn_sim_player_count(c->sim) < 2 || choice == CHOICE_FREE_ROAM) {
        if (in_contest(c->state)) {
            call_off(c);
        }
    } else if (choice == CHOICE_RACE || choice == CHOICE_CHASE) {
        begin(c, choice == CHOICE_RACE ? CONTEST_RACE : CONTEST_CHASE);
    } else if (contest->awaited != CONTEST_NONE) {
        begin(c, (contest_kind)contest->awaited);
    }
}

static void offer_another(city *c) {
    if (qn_pressed(c->sim, ACTION_DOOR)) {
        begin(c, (contest_kind)c->state->contest.kind);
    } else if (qn_pressed(c->sim, ACTION_RETRY)) {
        call_off(c);
    }
}

void city_contest_tick(city *c) {
    follow_menu(c);
    if (!in_contest(c->state)) {
        return;
    }
    const int32_t phase = c->state->contest.phase;
    if (phase == CONTEST_COUNTDOWN) {
        count_down(c);
    } else if (phase == CONTEST_RUNNING) {
        run(c);
    } else if (phase == CONTEST_PAUSE && contest_ticks(c->state) >= PAUSE_TICKS) {
        rules_of(c->state)->begin_round(c);
    } else if (phase == CONTEST_RESULTS && contest_ticks(c->state) >= READING_TICKS) {
        offer_another(c);
    }
}

goal city_contest_goal(const city_state *state, const player_state *player) {
    const bool is_over = state->contest.phase >= CONTEST_PAUSE || player->standing.time > 0;
    return is_over ? (goal){0} : rules_of(state)->goal_of(state, player);
}
