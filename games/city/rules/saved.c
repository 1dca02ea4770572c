/* How a saved city is listed, and what must hold between its values before it is played. */
#include "city.h"

void city_save_line(const void *state, const qn_sim *sim, qn_buffer *line) {
    const city_state *s = state;
    const bool is_free = s->mission.running == NONE;
    qn_buffer_print(line, "%s, $%d",
                    is_free ? "Between jobs" : s->missions[s->mission.running].title,
                    qn_sim_progress(sim, PROGRESS_CASH));
}

/* Whether the spots that it holds are in the city, and lead to its last. */
static bool car_fits(const qn_grid *grid, const street_car *car) {
    if (car->mode != CAR_DRIVING && car->mode != CAR_PARKED) {
        return true;
    }
    lane_spot spot = car->at;
    for (int32_t step = 0; step < car->steps && qn_grid_contains(grid, spot_cell(spot)); step++) {
        spot = city_next_spot(spot, car->route >> step & 1);
    }
    return qn_grid_contains(grid, spot_cell(spot)) && spot.x == car->last.x &&
           spot.y == car->last.y && spot.side == car->last.side;
}

static bool person_fits(const qn_grid *grid, const person *walker) {
    return (walker->mode != PERSON_CROSSING && walker->mode != PERSON_WAITING) ||
           (walker->corner_x >= 0 && walker->corner_x < 2 * grid->size.x && walker->corner_y >= 0 &&
            walker->corner_y < 2 * grid->size.y);
}

static bool check_crowds(city_view view, const qn_grid *grid, qn_error *err) {
    if (view.car_count >= UINT16_MAX) {
        return qn_fail(err, NULL, 0, "there are too many cars");
    }
    for (int32_t i = 0; i < view.car_count; i++) {
        if (view.cars[i].kind >= view.state->kind_count || !car_fits(grid, &view.cars[i])) {
            return qn_fail(err, NULL, 0, "cars[%d] is of no kind, or off the map", i);
        }
    }
    for (int32_t i = 0; i < view.person_count; i++) {
        if (!person_fits(grid, &view.people[i])) {
            return qn_fail(err, NULL, 0, "people[%d] is off the map", i);
        }
    }
    return true;
}

static bool kind_is_whole(const car_kind *kind) {
    return kind->length > 0 && kind->width > 0 && kind->mass > 0 && kind->top_speed > 0 &&
           kind->braking > 0 && kind->steering > 0 && kind->grip > 0 && kind->toughness > 0 &&
           kind->color_count > 0;
}

static bool check_players(const city_state *state, qn_error *err) {
    if (!state->players[state->mission.player].is_in) {
        return qn_fail(err, NULL, 0, "mission.player is not in");
    }
    if (state->contest.kind == CONTEST_CHASE && state->contest.robber == NONE) {
        return qn_fail(err, NULL, 0, "the contest has no robber");
    }
    EACH_SEATED(player, state) {
        if (player->vehicle != NONE && !exists(&state->vehicles[player->vehicle])) {
            return qn_fail(err, NULL, 0, "players[%d] is in a vehicle that is not there",
                           number_of(state, player));
        }
    }
    return true;
}

bool city_check(const void *state, const qn_sim *sim, qn_error *err) {
    const city_state *s = state;
    const city_view view = city_look(sim);
    if (qn_max(s->mission.running, s->mission.failed) >= s->mission_count) {
        return qn_fail(err, NULL, 0, "mission is past mission_count");
    }
    for (int32_t i = 0; i < qn_max(s->kind_count, 1); i++) {
        if (!kind_is_whole(&s->kinds[i])) {
            return qn_fail(err, NULL, 0, "kinds[%d] has a zero that no car can have", i);
        }
    }
    for (int32_t i = 0; i < MAX_VEHICLES; i++) {
        const vehicle *car = &s->vehicles[i];
        if (exists(car) && (car->kind >= s->kind_count || car->street_car >= view.car_count)) {
            return qn_fail(err, NULL, 0, "vehicles[%d] refers to something that is not there", i);
        }
    }
    return check_players(s, err) && check_crowds(view, qn_sim_grid(sim), err);
}
