/* Where street cars are put: as the city starts, after a crash and after an edit. */
#include "city.h"

enum { USUAL_MOST_CARS = 10000, MAX_PARKED = 4000, RANDOM_TRIES = 400 };

uint32_t city_pick_color(city *c, int32_t kind) {
    const car_kind *model = &c->state->kinds[kind];
    return model->colors[qn_rng_below(c->rng, model->color_count)];
}

static int32_t pick_kind(city *c, bool parked) {
    int32_t chosen = 0;
    int32_t total = 0;
    for (int32_t i = 0; i < c->state->kind_count; i++) {
        const car_kind *kind = &c->state->kinds[i];
        int32_t weight = parked && kind->body == BODY_POLICE ? 0 : kind->frequency;
        total += weight;
        chosen = qn_rng_below(c->rng, total) < weight ? i : chosen;
    }
    return chosen;
}

/* The way that a car faces on a spot of a road that is no junction. */
static qn_vec2 lane_heading(const city_map *map, lane_spot spot) {
    bool leaves = is_linked(map_at(map, spot_cell(spot)), spot.side);
    return direction_vector(spot.side + !leaves);
}

static void take_spot(city *c, street_car *car, lane_spot spot, car_mode mode) {
    *car = (street_car){
        .position = car->position,
        .previous = car->position,
        .heading = car->heading,
        .course = lane_heading(c->map, spot),
        .target = city_spot_point(c->map, spot),
        .at = spot,
        .last = spot,
        .color = car->color,
        .kind = car->kind,
        .mode = (uint8_t)mode,
        .damage = car->damage,
    };
    *owner_of(c->cache, spot) = (uint16_t)(car - c->cars + 1);
}

static void put_on_spot(city *c, street_car *car, lane_spot spot, car_mode mode) {
    take_spot(c, car, spot, mode);
    bool northern = spot.side == NORTH || spot.side == WEST;
    car->heading = mode == CAR_PARKED ? direction_vector(northern ? SOUTH : NORTH) : car->course;
    car->position = moved(car->target, car->heading, mode == CAR_PARKED ? 0 : -0.1F);
    car->previous = car->position;
}

static bool is_free_lane(const city *c, lane_spot spot) {
    return map_at(c->map, spot_cell(spot)).links && !*owner_of(c->cache, spot);
}

bool city_rejoin_traffic(city *c, street_car *car) {
    float best_score = 1.5F;
    lane_spot best = {.side = NONE};
    for (int32_t i = 0; i < MAX_NEARBY; i++) {
        lane_spot spot = city_nearby_spot(car->position, i);
        if (!is_free_lane(c, spot) || map_at(c->map, spot_cell(spot)).junction) {
            continue;
        }
        /* Best is a spot a little way ahead whose lane runs the way that the car points. */
        qn_vec2 point = city_spot_point(c->map, spot);
        float score = qn_v2_distance(point, moved(car->position, car->heading, 0.35F)) -
                      0.3F * qn_v2_dot(car->heading, lane_heading(c->map, spot));
        if (score < best_score && city_can_see(c->map, car->position, point)) {
            best_score = score;
            best = spot;
        }
    }
    if (best.side != NONE) {
        take_spot(c, car, best, CAR_DRIVING);
    }
    return best.side != NONE;
}

/* Junctions are left clear unless the roads are hardly anything else. */
void city_relocate_car(city *c, street_car *car) {
    car->mode = CAR_STORED;
    for (int32_t attempt = 0; attempt < RANDOM_TRIES; attempt++) {
        lane_spot spot;
        spot.x = (int16_t)qn_rng_below(c->rng, c->map->width);
        spot.y = (int16_t)qn_rng_below(c->rng, c->map->height);
        spot.side = (int16_t)qn_rng_below(c->rng, DIRECTIONS);
        bool fussy = attempt < RANDOM_TRIES / 2;
        if (is_free_lane(c, spot) && !(fussy && map_at(c->map, spot_cell(spot)).junction)) {
            put_on_spot(c, car, spot, CAR_DRIVING);
            return;
        }
    }
}

static street_car *add_car(city *c, bool parked) {
    street_car *car = &c->cars[c->car_count++];
    car->kind = (uint8_t)pick_kind(c, parked);
    car->color = city_pick_color(c, car->kind);
    return car;
}

/* Fills `wanted` of the `bays` at random, and leaves the player's home clear. */
static void park_cars(city *c, int32_t wanted, int32_t bays) {
    for (int32_t i = 0; i < c->map->width * c->map->height * DIRECTIONS; i++) {
        int32_t cell = i / DIRECTIONS;
        lane_spot spot = {(int16_t)(cell % c->map->width), (int16_t)(cell / c->map->width),
                          (int16_t)(i % DIRECTIONS)};
        if (c->map->cells[cell].kind == CELL_CAR_PARK && qn_rng_below(c->rng, bays--) < wanted &&
            !qn_cell_equal(spot_cell(spot), cell_under(c->state->home))) {
            put_on_spot(c, add_car(c, true), spot, CAR_PARKED);
            wanted--;
        }
    }
}

static int32_t wanted_traffic(const city *c) {
    /* A road cell has four spots. With over a third taken, queues begin to last a minute. */
    int32_t asked = qn_setting_int(qn_sim_settings(c->sim), SETTING_CARS);
    int32_t roads = c->cache->road_count;
    return asked < 0 ? qn_min(roads * 2 / 5, USUAL_MOST_CARS) : qn_min(asked, roads * 5 / 4);
}

static void make_room_for_cars(city *c, int32_t count) {
    c->cars = qn_sim_block_resize(c->sim, BLOCK_CARS, (size_t)count * sizeof(street_car));
}

static void add_traffic(city *c, int32_t count) {
    make_room_for_cars(c, c->car_count + count);
    for (int32_t i = 0; i < count; i++) {
        city_relocate_car(c, add_car(c, false));
    }
}

void city_traffic_start(city *c) {
    int32_t asked = qn_setting_int(qn_sim_settings(c->sim), SETTING_CARS);
    int32_t driving = wanted_traffic(c);
    int32_t bays = city_count_cells(c->map, CELL_CAR_PARK) * DIRECTIONS;
    int32_t parked = qn_min(bays * 2 / 5, MAX_PARKED);
    if (driving < asked) {
        qn_sim_notice(c->sim, "cars: the roads have room for %d of the %d", driving, asked);
    }
    c->car_count = 0;
    add_traffic(c, driving);
    make_room_for_cars(c, driving + parked);
    park_cars(c, parked, bays);
    make_room_for_cars(c, c->car_count);
    c->state->traffic_count = driving;
    c->state->parked_count = c->car_count - driving;
}

static void follow_bay(city *c, street_car *car) {
    const bool has_bay = map_at(c->map, spot_cell(car->at)).kind == CELL_CAR_PARK;
    if (car->mode == CAR_PARKED && !has_bay) {
        city_mark_spots(c->cache, car, 0);
        car->mode = CAR_AWAITS_BAY;
    } else if (car->mode == CAR_AWAITS_BAY && has_bay && !*owner_of(c->cache, car->at)) {
        put_on_spot(c, car, car->at, CAR_PARKED);
    }
}

static bool is_still_in_place(const city_map *map, const street_car *car) {
    lane_spot spot = car->at;
    bool on_road = car->mode == CAR_DRIVING && map_at(map, spot_cell(spot)).links;
    for (int32_t step = 0; step < car->steps && on_road; step++) {
        spot = city_next_spot(spot, car->route >> step & 1);
        on_road = is_road(map, spot_cell(spot));
    }
    return on_road;
}

void city_traffic_adapt(city *c) {
    for (int32_t i = 0; i < c->car_count; i++) {
        street_car *car = &c->cars[i];
        if (car->mode == CAR_PARKED || car->mode == CAR_AWAITS_BAY) {
            follow_bay(c, car);
            continue;
        }
        if (car->mode == CAR_LOOSE || is_still_in_place(c->map, car)) {
            continue;
        }
        city_mark_spots(c->cache, car, 0);
        if (car->mode == CAR_STORED || !city_rejoin_traffic(c, car)) {
            city_relocate_car(c, car);
        }
    }
    int32_t missing = wanted_traffic(c) - (c->car_count - c->state->parked_count);
    if (missing > 0) {
        add_traffic(c, missing);
    }
}
