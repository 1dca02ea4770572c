/* The rules of the road. Each cell is a tiny roundabout of four spots: from any spot a car either
 * circles left to the next one or leaves the cell. A car drives only onto spots that it holds, so
 * traffic never collides. It takes a way through a junction, and through any that touch it, only
 * together with a spot beyond, so it never stops inside. When that fails it picks another exit,
 * and in time turns back: a jam could then last only if every spot in reach were full. So that
 * nobody is unlucky for ever, all give way to a driver who has waited very long. */
#include "city.h"

enum {
    LONGEST_CHAIN = 6, /* Touching junctions that are taken in one piece. */
    IMPATIENT_TICKS = 13 * SECOND,
    FED_UP_TICKS = 22 * SECOND,
    BOXED_IN_TICKS = 2 * SECOND,
};

lane_spot city_next_spot(lane_spot spot, bool leave_cell) {
    qn_cell cell = leave_cell ? qn_cell_beside(spot_cell(spot), spot.side) : spot_cell(spot);
    return (lane_spot){(int16_t)cell.x, (int16_t)cell.y,
                       (int16_t)((spot.side + (leave_cell ? 3 : 1)) & 3)};
}

/* Along a straight road the spots are evenly spaced, so that a queue is too. */
qn_vec2 city_spot_point(const city_map *map, lane_spot spot) {
    map_cell cell = map_at(map, spot_cell(spot));
    bool spread = is_straight(cell) || cell.kind == CELL_CAR_PARK;
    float out = spread && (is_linked(cell, spot.side) || !cell.links) ? 0.25F : LANE_OFFSET;
    float right = spread && !is_linked(cell, spot.side) ? 0.25F : LANE_OFFSET;
    qn_vec2 way = direction_vector(spot.side);
    return moved(moved(centre_of(spot_cell(spot)), way, out), qn_v2_left(way), -right);
}

void city_mark_spots(city_cache *cache, const street_car *car, uint16_t owner) {
    if (car->mode != CAR_DRIVING && car->mode != CAR_PARKED) {
        return;
    }
    lane_spot spot = car->at;
    *owner_of(cache, spot) = owner;
    for (int32_t step = 0; step < car->steps; step++) {
        spot = city_next_spot(spot, car->route >> step & 1);
        *owner_of(cache, spot) = owner;
    }
}

static bool is_being_crossed(const city *c, qn_cell cell, int32_t side) {
    return c->cache->crossers[side_index(c->map, cell, side)] > 0;
}

/* Adds one step to the car's way, if the spot is free and nobody is walking across. */
static bool reserve_step(city *c, street_car *car, bool leave_cell) {
    lane_spot next = city_next_spot(car->last, leave_cell);
    if (*owner_of(c->cache, next)) {
        return false;
    }
    if (leave_cell && (is_being_crossed(c, spot_cell(car->last), car->last.side) ||
                       is_being_crossed(c, spot_cell(next), car->last.side + 2))) {
        return false;
    }
    *owner_of(c->cache, next) = (uint16_t)(car - c->cars + 1);
    car->route |= (uint32_t)leave_cell << car->steps;
    car->steps++;
    car->last = next;
    return true;
}

/* How many spots to circle past before leaving: 0 turns right, 1 goes on, 2 left and 3 back. */
static int32_t choose_turn(city *c, const street_car *car) {
    static const int32_t calm[DIRECTIONS] = {2, 5, 2, 0};
    map_cell cell = map_at(c->map, spot_cell(car->last));
    int32_t chosen = 0;
    int32_t total = 0;
    for (int32_t turn = 0; turn < DIRECTIONS; turn++) {
        int32_t weight = car->still_ticks > IMPATIENT_TICKS ? 1 : calm[turn];
        if (weight > 0 && is_linked(cell, car->last.side + turn)) {
            total += weight;
            chosen = qn_rng_below(c->rng, total) < weight ? turn : chosen;
        }
    }
    return chosen;
}

/* A paved square has no end to its junctions, so there a car settles for a few of them. */
static bool reserve_junctions(city *c, street_car *car) {
    int32_t chain = qn_max(1, LONGEST_CHAIN - car->still_ticks / (3 * SECOND));
    for (; chain > 0 && map_at(c->map, spot_cell(car->last)).junction; chain--) {
        for (int32_t turn = choose_turn(c, car); turn >= 0; turn--) {
            if (!reserve_step(c, car, turn == 0)) {
                return false;
            }
        }
    }
    return true;
}

bool city_must_give_way(const city *c, qn_cell junction, int32_t waited) {
    for (int32_t way = 0; way < DIRECTIONS; way++) {
        qn_cell approach = qn_cell_beside(junction, way + 2);
        uint16_t owner =
            is_road(c->map, approach) ? c->cache->owners[side_index(c->map, approach, way)] : 0;
        const street_car *first = owner ? &c->cars[owner - 1] : NULL;
        if (first && first->steps == 0 && first->still_ticks > qn_max(waited, FED_UP_TICKS)) {
            return true;
        }
    }
    return false;
}

static bool reserve_stretch(city *c, street_car *car) {
    qn_cell here = spot_cell(car->last);
    map_cell cell = map_at(c->map, here);
    bool can_leave = is_linked(cell, car->last.side);
    if (cell.junction && car->still_ticks > BOXED_IN_TICKS) {
        return reserve_step(c, car, can_leave && qn_rng_one_in(c->rng, 2));
    }
    if (cell.junction) {
        return reserve_junctions(c, car);
    }
    if (car->still_ticks > FED_UP_TICKS && reserve_step(c, car, false)) {
        return true; /* It turns round in the street. */
    }
    qn_cell ahead = qn_cell_beside(here, car->last.side);
    if (!can_leave || !map_at(c->map, ahead).junction) {
        return reserve_step(c, car, can_leave);
    }
    return light_for(ahead, car->last.side, c->state->clock) == LIGHT_GREEN &&
           !city_must_give_way(c, ahead, car->still_ticks) && reserve_step(c, car, true) &&
           reserve_junctions(c, car);
}

void city_reserve_ahead(city *c, street_car *car) {
    lane_spot last = car->last;
    uint8_t steps = car->steps;
    if (reserve_stretch(c, car)) {
        return;
    }
    lane_spot spot = last;
    for (int32_t step = steps; step < car->steps; step++) {
        spot = city_next_spot(spot, car->route >> step & 1);
        *owner_of(c->cache, spot) = 0;
    }
    car->last = last;
    car->steps = steps;
    car->route &= QN_BIT(steps) - 1;
}

lane_spot city_nearby_spot(qn_vec2 point, int32_t index) {
    int32_t column = index / DIRECTIONS % 3;
    int32_t row = index / DIRECTIONS / 3;
    qn_cell middle = cell_under(point);
    return (lane_spot){(int16_t)(middle.x + column - 1), (int16_t)(middle.y + row - 1),
                       (int16_t)(index % DIRECTIONS)};
}

int32_t city_cars_near(const city_cache *cache, qn_vec2 point, int32_t found[MAX_NEARBY]) {
    int32_t count = 0;
    for (int32_t i = 0; i < MAX_NEARBY; i++) {
        lane_spot spot = city_nearby_spot(point, i);
        if (!map_contains(&cache->map, spot_cell(spot))) {
            continue;
        }
        int32_t index = *owner_of(cache, spot) - 1;
        bool is_new = index != NONE;
        for (int32_t j = 0; j < count && is_new; j++) {
            is_new = found[j] != index;
        }
        if (is_new) {
            found[count++] = index;
        }
    }
    return count;
}
