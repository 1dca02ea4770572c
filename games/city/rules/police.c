/* The wanted level. The police know only where the player was last seen: they drive there, chase
 * what they can see, and from three stars on block the road ahead. */
#include "city.h"

#define DISPATCH_DISTANCE 11.0F /* Out of the picture. */
#define ROADBLOCK_DISTANCE 9
#define ARREST_REACH 0.75F

enum { SIREN_KEY = 2000, DISPATCH_TICKS = 4 * SECOND, ROADBLOCK_TICKS = 9 * SECOND };
enum { COOLING_TICKS = 20, PATROL_TICKS = 15 }; /* For a point of heat to go; between looks. */

static const int32_t heat_for_stars[MAX_STARS + 1] = {0, 100, 300, 650, 1200};

static void sight_player(city *c) {
    c->player->wanted.last_seen = c->player->position;
    c->player->wanted.unseen_ticks = 0;
}

void city_set_stars(city *c, int32_t stars) {
    wanted_state *wanted = &c->player->wanted;
    if (stars > wanted->stars) {
        city_play(c, SOUND_ALERT);
        sight_player(c);
    }
    wanted->stars = stars;
    wanted->heat = heat_for_stars[stars];
    wanted->arrest_ticks = 0;
}

void city_commit_crime(city *c, crime heat) {
    wanted_state *wanted = &c->player->wanted;
    if (c->player->fate != FATE_NONE || in_contest(c->state)) {
        return;
    }
    wanted->heat = qn_min(wanted->heat + (int32_t)heat, heat_for_stars[MAX_STARS]);
    sight_player(c);
    if (wanted->stars < MAX_STARS && wanted->heat >= heat_for_stars[wanted->stars + 1]) {
        city_set_stars(c, wanted->stars + 1);
    }
}

void city_blame(city *c, int32_t number, crime heat) {
    if (number != NONE && c->state->players[number].is_in) {
        city as = city_for(c, &c->state->players[number]);
        city_commit_crime(&as, heat);
    }
}

int32_t city_police_kind(const city_state *state) {
    int32_t kind = state->kind_count - 1;
    while (kind > 0 && state->kinds[kind].body != BODY_POLICE) {
        kind--;
    }
    return kind;
}

static vehicle *add_police_car(city *c, qn_vec2 position, qn_vec2 heading, driver_kind driver) {
    vehicle *car = city_add_vehicle(c, city_police_kind(c->state), position, heading);
    if (car) {
        car->driver = (int32_t)driver;
    }
    return car;
}

static void dispatch(city *c) {
    wanted_state *wanted = &c->player->wanted;
    qn_vec2 bearing = qn_v2_from_angle(qn_rng_float(c->rng, 0, QN_TAU));
    qn_cell cell = cell_under(moved(wanted->last_seen, bearing, DISPATCH_DISTANCE));
    if (!city_find_near(c->map, &cell, 2, city_is_street) ||
        is_within(centre_of(cell), c->player->position, DISPATCH_DISTANCE - 3)) {
        return;
    }
    qn_cell next = qn_flow_next(city_flow_to(c->cache, wanted->last_seen), cell);
    if (!qn_cell_equal(next, cell)) {
        add_police_car(c, centre_of(cell), qn_v2_sub(centre_of(next), centre_of(cell)),
                       DRIVER_POLICE);
        wanted->next_car_at = c->state->clock + DISPATCH_TICKS;
    }
}

/* Two cars across the road that the player is speeding along. */
static void set_roadblock(city *c) {
    const player_state *player = c->player;
    qn_vec2 motion = qn_v2_sub(player->position, player->previous);
    int32_t way = motion.x > 0 ? EAST : WEST;
    if (fabsf(motion.y) > fabsf(motion.x)) {
        way = motion.y > 0 ? NORTH : SOUTH;
    }
    qn_cell cell = cell_under(player->position);
    for (int32_t i = 0; i < ROADBLOCK_DISTANCE; i++) {
        cell = qn_cell_beside(cell, way);
        if (!is_road(c->map, cell)) {
            return;
        }
    }
    if (is_straight(map_at(c->map, cell))) {
        qn_vec2 across = direction_vector(way + 1);
        add_police_car(c, moved(centre_of(cell), across, 0.23F), across, DRIVER_ROADBLOCK);
        add_police_car(c, moved(centre_of(cell), across, -0.23F), qn_v2_scale(across, -1),
                       DRIVER_ROADBLOCK);
        c->player->wanted.next_roadblock_at = c->state->clock + ROADBLOCK_TICKS;
    }
}

static bool sees_player(const city *c, qn_vec2 from) {
    qn_vec2 player = c->player->position;
    return is_within(from, player, POLICE_SIGHT) && city_can_see(c->map, from, player);
}

/* A patrol car in traffic joins the chase when the player comes into view. */
static void alert_patrols(city *c) {
    for (int32_t i = 0; i < c->car_count; i++) {
        const street_car *car = &c->cars[i];
        if (car->mode == CAR_DRIVING && c->state->kinds[car->kind].body == BODY_POLICE &&
            sees_player(c, car->position)) {
            city_loosen_car(c, i);
        }
    }
}

/* Where to look: the last sighting at first, then a different street near it every few seconds. */
static qn_vec2 search_place(const city *c, const vehicle *car) {
    enum { SEARCH_TICKS = 5 * SECOND };
    const wanted_state *wanted = &c->player->wanted;
    int32_t round = wanted->unseen_ticks / SEARCH_TICKS;
    if (round == 0 || !is_within(car->position, wanted->last_seen, POLICE_SIGHT)) {
        return wanted->last_seen;
    }
    qn_vec2 bearing = qn_v2_from_angle((float)((car->id + 3 * round) % 7) * QN_TAU / 7);
    return centre_of(city_road_near(c->map, moved(wanted->last_seen, bearing, POLICE_SIGHT - 2)));
}

static void pursue(city *c, vehicle *car) {
    errand job = {.to = search_place(c, car), .pace = 2.3F + 0.5F * (float)c->player->wanted.stars};
    if (c->player->wanted.unseen_ticks < SECOND) {
        qn_vec2 motion = qn_v2_sub(c->player->position, c->player->previous);
        job.to = moved(c->player->position, motion, SECOND / 4.0F);
        job.stop = city_player_speed(c->player) < 1.2F;
        job.reckless = is_within(car->position, job.to, 3);
    }
    if (job.stop && is_within(car->position, c->player->position, ARREST_REACH - 0.15F)) {
        job.pace = 0;
    }
    car->input = city_drive(c->sim, car, &car->memory, job);
}

static bool is_police(const city *c, const vehicle *car) {
    bool patrol = car->driver == DRIVER_DAZED && c->state->kinds[car->kind].body == BODY_POLICE;
    return is_drivable(car) &&
           (car->driver == DRIVER_POLICE || car->driver == DRIVER_ROADBLOCK || patrol);
}

/* The nearest who is wanted, or NULL. */
static const player_state *quarry_of(const city_state *state, const vehicle *car) {
    const player_state *nearest = NULL;
    float least = INFINITY;
    EACH_SEATED(player, state) {
        const float distance = qn_v2_distance(player->position, car->position);
        if (player->wanted.stars > 0 && distance < least) {
            least = distance;
            nearest = player;
        }
    }
    return nearest;
}

/* Runs the police cars that are after the player. Returns how many are chasing, and how near the
 * nearest is. */
static int32_t run_police_cars(city *c, float *nearest) {
    int32_t chasing = 0;
    for (int32_t i = 0; i < MAX_VEHICLES; i++) {
        vehicle *car = &c->state->vehicles[i];
        if (!is_police(c, car) || quarry_of(c->state, car) != c->player) {
            continue;
        }
        if (sees_player(c, car->position)) {
            sight_player(c);
        }
        *nearest = qn_minf(*nearest, qn_v2_distance(car->position, c->player->position));
        if (car->driver != DRIVER_ROADBLOCK) {
            car->driver = DRIVER_POLICE;
            pursue(c, car);
            qn_sound_event siren = {SOUND_SIREN, SIREN_KEY + (uint32_t)i, 0.5F,
                                    0.94F + 0.04F * (float)(i % 4)};
            city_sound(c, siren, car->position);
            chasing++;
        }
    }
    return chasing;
}

static void stand_down(city *c) {
    wanted_state *wanted = &c->player->wanted;
    if (wanted->heat > 0 && c->state->clock % COOLING_TICKS == 0) {
        wanted->heat--;
    }
    for (int32_t i = 0; i < MAX_VEHICLES; i++) {
        vehicle *car = &c->state->vehicles[i];
        if ((car->driver == DRIVER_POLICE || car->driver == DRIVER_ROADBLOCK) &&
            !quarry_of(c->state, car)) {
            car->driver = DRIVER_DAZED;
        }
    }
}

void city_police_tick(city *c) {
    wanted_state *wanted = &c->player->wanted;
    if (wanted->stars == 0) {
        stand_down(c);
        return;
    }
    wanted->unseen_ticks++;
    float nearest = INFINITY;
    int32_t chasing = run_police_cars(c, &nearest);
    if (chasing <= wanted->stars && c->state->clock % PATROL_TICKS == 0) {
        alert_patrols(c);
    }
    if (chasing <= wanted->stars && c->state->clock >= wanted->next_car_at) {
        dispatch(c);
    }
    if (wanted->stars >= 3 && wanted->unseen_ticks < 3 * SECOND &&
        c->state->clock >= wanted->next_roadblock_at && city_player_speed(c->player) > 1.5F) {
        set_roadblock(c);
    }

    bool is_getting_away = c->player->vehicle != NONE && city_player_speed(c->player) >= 0.5F;
    bool cornered = nearest < ARREST_REACH && !is_getting_away;
    wanted->arrest_ticks = qn_max(wanted->arrest_ticks + (cornered ? 1 : -2), 0);
    if (wanted->arrest_ticks >= ARREST_TICKS) {
        city_doom_player(c, FATE_BUSTED);
    } else if (wanted->unseen_ticks >= escape_ticks(wanted)) {
        city_set_stars(c, 0);
        city_hint(c, "You lost them");
    }
}
