/* Pedestrians. They walk from corner to corner of the road cells, cross only at junctions as the
 * lights change, and run from danger. */
#include "city.h"

#define RUNNING (0.85F * TICK_SECONDS)
#define HURRYING (0.45F * TICK_SECONDS)
#define BODY_RADIUS 0.035F
#define NEARBY 9.0F /* Beyond this from every player, cars and people pass each other by. */

enum {
    CROSSING_WINDOW = 40, /* Ticks of a green light in which people set off. */
    WAIT_TICKS = 12,
    FLEE_TICKS = 80,
    DOWN_TICKS = 5 * SECOND,
    RANDOM_TRIES = 200,
    USUAL_MOST_PEOPLE = 30000,
};

static qn_cell corner_of(const person *walker) {
    return qn_cell_at(walker->corner_x, walker->corner_y, 0);
}

static qn_cell cell_of_corner(qn_cell corner) {
    return qn_cell_at((corner.x + 2) / 2 - 1, (corner.y + 2) / 2 - 1, 0); /* Rounds -1 down. */
}

/* Each person keeps a line of their own, so that a crowd spreads over the pavement. */
static qn_vec2 corner_point(const city *c, const person *walker) {
    int32_t index = (int32_t)(walker - c->people);
    float out_x = PAVEMENT_OFFSET + 0.015F * (float)(index % 7 - 3);
    float out_y = PAVEMENT_OFFSET + 0.015F * (float)(index / 7 % 7 - 3);
    qn_vec2 centre = centre_of(cell_of_corner(corner_of(walker)));
    return qn_v2(centre.x + (walker->corner_x & 1 ? out_x : -out_x),
                 centre.y + (walker->corner_y & 1 ? out_y : -out_y));
}

/* The side of its cell that runs from `corner` along `way`. */
static int32_t side_along(qn_cell corner, int32_t way) {
    if (way & 1) {
        return corner.x & 1 ? EAST : WEST;
    }
    return corner.y & 1 ? NORTH : SOUTH;
}

int32_t city_crossing_of(const city_map *map, const person *walker) {
    qn_cell corner = corner_of(walker);
    return side_index(map, cell_of_corner(corner), side_along(corner, walker->way));
}

static void set_mode(city *c, person *walker, person_mode mode, int32_t ticks) {
    if (walker->mode == PERSON_CROSSING) {
        c->cache->crossers[city_crossing_of(c->map, walker)]--;
    }
    walker->mode = (uint8_t)mode;
    walker->timer = (int16_t)ticks;
    walker->stride = 0;
}

static void head_for(city *c, person *walker, qn_cell corner, person_mode mode) {
    float stroll = (0.2F + 0.02F * (float)((walker - c->people) % 6)) * TICK_SECONDS;
    walker->corner_x = (int16_t)corner.x;
    walker->corner_y = (int16_t)corner.y;
    qn_vec2 way = qn_v2_sub(corner_point(c, walker), walker->position);
    float distance = qn_v2_length(way);
    int32_t ticks = 1 + (int32_t)(distance / (mode == PERSON_CROSSING ? HURRYING : stroll));
    walker->facing = distance > 0 ? qn_v2_scale(way, 1 / distance) : walker->facing;
    walker->stride = distance / (float)ticks;
    walker->timer = (int16_t)ticks;
    walker->mode = (uint8_t)mode;
}

typedef enum { STEP_BARRED, STEP_PAVEMENT, STEP_CROSSING } step_kind;

static step_kind step_from(const city_map *map, qn_cell corner, int32_t way) {
    qn_cell here = cell_of_corner(corner);
    map_cell cell = map_at(map, here);
    if (!qn_cell_equal(here, cell_of_corner(qn_cell_beside(corner, way)))) {
        return is_linked(cell, way) ? STEP_PAVEMENT : STEP_BARRED;
    }
    if (!is_linked(cell, side_along(corner, way))) {
        return STEP_PAVEMENT;
    }
    return cell.junction ? STEP_CROSSING : STEP_BARRED;
}

static void cross_or_wait(city *c, person *walker) {
    qn_cell corner = corner_of(walker);
    qn_cell cell = cell_of_corner(corner);
    int32_t side = side_along(corner, walker->way);
    if (light_ticks(cell, walker->way, c->state->clock) < CROSSING_WINDOW &&
        !c->cache->owners[side_index(c->map, cell, side)] &&
        !c->cache->owners[side_index(c->map, cell, side + 1)] && !city_must_give_way(c, cell, 0)) {
        head_for(c, walker, qn_cell_beside(corner, walker->way), PERSON_CROSSING);
        c->cache->crossers[city_crossing_of(c->map, walker)]++;
    } else {
        set_mode(c, walker, PERSON_WAITING, WAIT_TICKS);
        walker->facing = direction_vector(walker->way);
    }
}

static void walk_on(city *c, person *walker) {
    qn_cell corner = corner_of(walker);
    int32_t back = (walker->way + 2) & 3;
    int32_t chosen = back;
    int32_t total = 0;
    for (int32_t way = 0; way < DIRECTIONS; way++) {
        step_kind step = step_from(c->map, corner, way);
        if (way != back && step != STEP_BARRED) {
            int32_t weight = step == STEP_PAVEMENT ? 4 : 1;
            total += weight;
            chosen = qn_rng_below(c->rng, total) < weight ? way : chosen;
        }
    }
    walker->way = (uint8_t)chosen;
    if (step_from(c->map, corner, chosen) == STEP_CROSSING) {
        cross_or_wait(c, walker);
    } else {
        head_for(c, walker, qn_cell_beside(corner, chosen), PERSON_WALKING);
    }
}

static void put_anywhere(city *c, person *walker) {
    set_mode(c, walker, PERSON_INDOORS, 10 * SECOND);
    for (int32_t attempt = 0; attempt < RANDOM_TRIES; attempt++) {
        walker->corner_x = (int16_t)qn_rng_below(c->rng, 2 * c->map->width);
        walker->corner_y = (int16_t)qn_rng_below(c->rng, 2 * c->map->height);
        if (is_road(c->map, cell_of_corner(corner_of(walker)))) {
            walker->way = (uint8_t)qn_rng_below(c->rng, DIRECTIONS);
            walker->position = corner_point(c, walker);
            walk_on(c, walker);
            int32_t head_start = qn_rng_below(c->rng, walker->timer);
            walker->position =
                moved(walker->position, walker->facing, walker->stride * (float)head_start);
            walker->timer = (int16_t)(walker->timer - head_start);
            return;
        }
    }
}

static void return_to_pavement(city *c, person *walker) {
    enum { REACH = 3 };
    qn_cell road = cell_under(walker->position);
    if (walker->mode == PERSON_INDOORS || !city_find_near(c->map, &road, REACH, is_road)) {
        put_anywhere(c, walker);
        return;
    }
    qn_vec2 centre = centre_of(road);
    qn_cell corner = {2 * road.x + (walker->position.x > centre.x),
                      2 * road.y + (walker->position.y > centre.y), 0};
    head_for(c, walker, corner, PERSON_WALKING);
}

static void decide(city *c, person *walker) {
    if (walker->mode == PERSON_WALKING || walker->mode == PERSON_CROSSING) {
        set_mode(c, walker, PERSON_WALKING, 0);
        walker->position = corner_point(c, walker);
        walk_on(c, walker);
    } else if (walker->mode == PERSON_WAITING) {
        cross_or_wait(c, walker);
    } else {
        return_to_pavement(c, walker);
    }
}

static void flee(city *c, person *walker, qn_vec2 away) {
    if (walker->mode < PERSON_DOWN) {
        set_mode(c, walker, PERSON_FLEEING, FLEE_TICKS);
        walker->facing = qn_v2_length(away) > 0 ? qn_v2_normalize(away) : walker->facing;
        walker->stride = RUNNING;
    }
}

static void keep_runner_in_bounds(const city *c, person *walker) {
    walker->position =
        qn_v2_add(walker->position, city_push_out(c->map, walker->position, BODY_RADIUS));
    qn_vec2 ahead = moved(walker->position, walker->facing, 2 * BODY_RADIUS);
    if (map_at(c->map, cell_under(ahead)).kind == CELL_WATER) {
        walker->facing = qn_v2_left(walker->facing);
    }
}

void city_scare_people(city *c, qn_vec2 danger, float radius) {
    for (int32_t i = 0; i < c->person_count; i++) {
        if (is_within(c->people[i].position, danger, radius)) {
            flee(c, &c->people[i], qn_v2_sub(c->people[i].position, danger));
        }
    }
}

void city_eject_driver(city *c, qn_vec2 at) {
    for (int32_t i = 0; i < c->person_count; i++) {
        person *walker = &c->people[i];
        if (walker->mode < PERSON_DOWN && !is_within(walker->position, at, 2 * NEARBY)) {
            walker->position = at;
            flee(c, walker, qn_v2_sub(at, city_nearest_player(c->state, at)->position));
            return;
        }
    }
}

/* Someone in a speeding car's path jumps aside, unless it is too late. */
static void meet_vehicle(city *c, person *walker, const vehicle *car) {
    const car_kind *kind = &c->state->kinds[car->kind];
    float speed = speed_of(car);
    qn_vec2 way = qn_v2_normalize(car->velocity);
    qn_vec2 offset = qn_v2_sub(walker->position, car->position);
    float ahead = qn_v2_dot(way, offset);
    float aside = qn_v2_cross(way, offset);
    float foresight = 0.08F * (float)((walker - c->people) % 5); /* Seconds. */
    if (fabsf(ahead) < kind->length / 2 && fabsf(aside) < kind->width / 2 + BODY_RADIUS &&
        speed > 1) {
        set_mode(c, walker, PERSON_DOWN, DOWN_TICKS);
        city_sound(c, (qn_sound_event){SOUND_THUD, .volume = 1}, walker->position);
        city_scare_people(c, walker->position, 2);
        city_blame(c, city_player_in(c->state, car), CRIME_HIT_PERSON);
    } else if (ahead > -kind->length && ahead < kind->length + foresight * speed &&
               fabsf(aside) < 0.22F && walker->mode != PERSON_FLEEING) {
        flee(c, walker, moved(qn_v2_scale(way, 0.3F), qn_v2_left(way), aside > 0 ? 1 : -1));
    }
}

static void meet_vehicles(city *c, person *walker) {
    for (int32_t i = 0; i < MAX_VEHICLES && walker->mode < PERSON_DOWN; i++) {
        const vehicle *car = &c->state->vehicles[i];
        if (exists(car) && is_within(car->position, walker->position, 2.5F) &&
            speed_of(car) > 0.2F) {
            meet_vehicle(c, walker, car);
        }
    }
}

static bool is_near_any(qn_vec2 point, const qn_vec2 *players, int32_t count) {
    bool is_near = false;
    for (int32_t i = 0; i < count; i++) {
        is_near |= is_within(point, players[i], NEARBY);
    }
    return is_near;
}

void city_people_tick(city *c) {
    qn_vec2 players[QN_MAX_PLAYERS];
    int32_t count = 0;
    EACH_SEATED(player, c->state) {
        players[count++] = player->position;
    }
    for (int32_t i = 0; i < c->person_count; i++) {
        person *walker = &c->people[i];
        walker->position = moved(walker->position, walker->facing, walker->stride);
        if (walker->mode == PERSON_FLEEING) {
            keep_runner_in_bounds(c, walker);
        }
        if (--walker->timer <= 0) {
            decide(c, walker);
        }
        if (is_near_any(walker->position, players, count)) {
            meet_vehicles(c, walker);
        }
    }
}

/* In a thicker crowd nobody can drive without the police coming, so no mission could be passed. */
enum { MOST_PEOPLE_A_ROAD_CELL = 8 };

static void add_missing_people(city *c) {
    int32_t asked = qn_setting_int(qn_sim_settings(c->sim), SETTING_PEOPLE);
    int32_t usual = qn_min(c->cache->road_count * 5 / 4, USUAL_MOST_PEOPLE);
    int32_t first = c->person_count;
    int32_t room = c->cache->road_count * MOST_PEOPLE_A_ROAD_CELL;
    c->person_count = qn_max(first, asked < 0 ? usual : qn_min(asked, room));
    c->people = qn_sim_block_resize(c->sim, BLOCK_PEOPLE, (size_t)c->person_count * sizeof(person));
    for (int32_t i = first; i < c->person_count; i++) {
        put_anywhere(c, &c->people[i]);
    }
}

void city_people_start(city *c) {
    c->person_count = 0;
    add_missing_people(c);
    int32_t asked = qn_setting_int(qn_sim_settings(c->sim), SETTING_PEOPLE);
    if (c->person_count < asked) {
        const char *earlier = qn_sim_last_notice(c->sim);
        qn_path lead = qn_path_format("%s%s", earlier ? earlier : "", earlier ? "; " : "");
        qn_sim_notice(c->sim, "%speople: the pavements have room for %d of the %d", lead.text,
                      c->person_count, asked);
    }
}

void city_people_adapt(city *c) {
    for (int32_t i = 0; i < c->person_count; i++) {
        person *walker = &c->people[i];
        bool lost_crossing = walker->mode == PERSON_WAITING &&
                             step_from(c->map, corner_of(walker), walker->way) != STEP_CROSSING;
        if (lost_crossing || (walker->mode < PERSON_FLEEING &&
                              !is_road(c->map, cell_of_corner(corner_of(walker))))) {
            set_mode(c, walker, PERSON_FLEEING, 1);
        }
    }
    add_missing_people(c);
}
