/* Gives a player a car in their own colour, on a clear piece of street. */
#include "city.h"

#define ROW_LENGTH 0.62F
#define CLEAR_CELLS 2.5F /* Around a start line, and before it. */

enum { SLOTS = 12 };

static int32_t fastest_kind(const city_state *state) {
    int32_t best = 0;
    for (int32_t i = 1; i < state->kind_count; i++) {
        best = state->kinds[i].top_speed > state->kinds[best].top_speed ? i : best;
    }
    return best;
}

static int32_t kind_for(const city *c) {
    if (c->state->contest.kind != CONTEST_CHASE) {
        return 0;
    }
    return is_cop(c->state, c->player) ? city_police_kind(c->state) : fastest_kind(c->state);
}

static bool is_free(const city *c, qn_vec2 place) {
    for (int32_t i = 0; i < MAX_VEHICLES; i++) {
        if (exists(&c->state->vehicles[i]) &&
            is_within(c->state->vehicles[i].position, place, 0.33F)) {
            return false;
        }
    }
    return true;
}

/* Two abreast, and each row behind the last along the road. */
static qn_vec2 free_slot(const city *c, qn_vec2 front, qn_vec2 way) {
    for (int32_t slot = 0; slot < SLOTS; slot++) {
        const int32_t row = slot / 2;
        const qn_vec2 place = moved(moved(front, way, -ROW_LENGTH * (float)row), qn_v2_left(way),
                                    slot % 2 ? LANE_OFFSET : -LANE_OFFSET);
        if (is_road(c->map, cell_under(place)) && is_free(c, place)) {
            return place;
        }
    }
    return front;
}

static void move_traffic_from(city *c, qn_vec2 place, float radius) {
    for (int32_t i = 0; i < c->car_count; i++) {
        street_car *car = &c->cars[i];
        if (car->mode == CAR_DRIVING && is_within(car->position, place, radius)) {
            city_mark_spots(c->cache, car, 0);
            city_relocate_car(c, car);
        }
    }
}

vehicle *city_put_on_road(city *c, qn_vec2 near, qn_vec2 towards) {
    qn_cell cell = cell_under(near);
    city_find_near(c->map, &cell, MAX_CITY_SIDE, city_is_street);
    const qn_cell next = qn_flow_next(city_flow_to(c->cache, towards), cell);
    const qn_vec2 way = qn_cell_equal(next, cell)
                            ? direction_vector((int32_t)city_road_direction(c->map, cell))
                            : qn_v2_sub(centre_of(next), centre_of(cell));
    const qn_vec2 place = free_slot(c, moved(centre_of(cell), way, 0.25F), way);
    const bool is_start = in_contest(c->state) && c->state->contest.phase == CONTEST_COUNTDOWN;
    move_traffic_from(c, place, is_start ? CLEAR_CELLS : ROW_LENGTH);
    city_put_player(c, place, true);
    if (c->player->vehicle == NONE) {
        return NULL;
    }
    vehicle *car = &c->state->vehicles[c->player->vehicle];
    car->kind = kind_for(c);
    car->heading = way;
    car->color = is_cop(c->state, c->player) ? c->state->kinds[car->kind].colors[0]
                                             : city_looks[number_of(c->state, c->player)].color;
    return car;
}
