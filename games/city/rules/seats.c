/* Who is in the city: players come and go between any two ticks. */
#include "city.h"

const player_look city_looks[QN_MAX_PLAYERS] = {
    {"Gold", INK_GOLD}, {"Pink", 0xff78c8}, {"Green", 0x6fe870}, {"Blue", 0x62c0ff}};

bool city_next_player(city *c, int32_t *index) {
    do {
        ++*index;
    } while (*index < QN_MAX_PLAYERS && !c->state->players[*index].is_in);
    const bool is_found = *index < QN_MAX_PLAYERS;
    c->player = &c->state->players[is_found ? *index : c->state->mission.player];
    qn_sim_read_player(c->sim, is_found ? *index : QN_ANYONE);
    return is_found;
}

int32_t city_player_in(const city_state *state, const vehicle *car) {
    EACH_SEATED(player, state) {
        if (player->vehicle != NONE && state->vehicles[player->vehicle].id == car->id) {
            return number_of(state, player);
        }
    }
    return NONE;
}

const player_state *city_nearest_player(const city_state *state, qn_vec2 point) {
    const player_state *nearest = &state->players[state->mission.player];
    EACH_SEATED(player, state) {
        if (is_within(player->position, point, qn_v2_distance(nearest->position, point))) {
            nearest = player;
        }
    }
    return nearest;
}

void city_seat_player(city *c, int32_t index) {
    c->player = &c->state->players[index];
    *c->player = (player_state){.is_in = true, .vehicle = NONE, .zoom = 1};
}

/* They arrive in a car of their own, on a street near whoever leads the story. */
static void join(city *c, int32_t index) {
    const player_state *company = &c->state->players[c->state->mission.player];
    city_seat_player(c, index);
    city_put_on_road(c, company->position, company->guide.place);
    EACH_SEATED(player, c->state) {
        city to = city_for(c, player);
        city_hint(&to, "%s is in", city_looks[index].name);
    }
}

static void leave(city *c, int32_t index) {
    c->player = &c->state->players[index];
    city_leave_car(c);
    if (c->state->mission.player == index) {
        city_fail_mission(c, "Its driver has left.");
        c->state->mission.player = qn_sim_first_player(c->sim);
    }
    *c->player = (player_state){0};
}

void city_seat_players(city *c) {
    for (int32_t i = 0; i < QN_MAX_PLAYERS; i++) {
        if (qn_sim_has_player(c->sim, i) && !c->state->players[i].is_in) {
            join(c, i);
        }
    }
    for (int32_t i = 0; i < QN_MAX_PLAYERS; i++) {
        if (!qn_sim_has_player(c->sim, i) && c->state->players[i].is_in) {
            leave(c, i);
        }
    }
    c->player = &c->state->players[c->state->mission.player];
}
