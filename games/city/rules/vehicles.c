/* The life of a vehicle: how it leaves traffic, is driven, wrecked or sunk, and goes back. */
#include "city.h"

#define FORGET_DISTANCE 22.0F /* An empty car this far from every player is taken away. */
#define SINK_SECONDS 1.5F

enum { DAZED_TICKS = 100, LOST_TICKS = 8 * SECOND, BLAME_TICKS = 3 * SECOND };

int32_t city_find_vehicle(const city_state *state, int32_t id) {
    for (int32_t i = 0; i < MAX_VEHICLES; i++) {
        if (exists(&state->vehicles[i]) && state->vehicles[i].id == id) {
            return i;
        }
    }
    return NONE;
}

/* Its street car goes back into traffic, mended, somewhere else. */
void city_remove_vehicle(city *c, vehicle *car) {
    if (car->street_car != NONE) {
        c->cars[car->street_car].damage = 0;
        city_relocate_car(c, &c->cars[car->street_car]);
    }
    *car = (vehicle){0};
}

static vehicle *find_slot(city *c) {
    vehicle *farthest = NULL;
    float greatest = 3; /* Nothing vanishes from beside a player. */
    for (int32_t i = 0; i < MAX_VEHICLES; i++) {
        vehicle *car = &c->state->vehicles[i];
        if (!exists(car)) {
            return car;
        }
        float distance =
            qn_v2_distance(car->position, city_nearest_player(c->state, car->position)->position);
        if (distance > greatest && !car->in_mission && car->driver != DRIVER_PLAYER &&
            car->input.throttle == 0 && speed_of(car) == 0) {
            greatest = distance;
            farthest = car;
        }
    }
    if (farthest) {
        city_remove_vehicle(c, farthest);
    }
    return farthest;
}

static vehicle *admit(city *c, vehicle car) {
    vehicle *slot = find_slot(c);
    if (slot) {
        *slot = car;
        slot->id = ++c->state->next_vehicle_id;
        slot->previous = car.position;
        slot->street_car = NONE;
        slot->rammed_at = -BLAME_TICKS;
    }
    return slot;
}

vehicle *city_add_vehicle(city *c, int32_t kind, qn_vec2 position, qn_vec2 heading) {
    return admit(c, (vehicle){.position = position,
                              .heading = heading,
                              .driver = DRIVER_NOBODY,
                              .kind = kind,
                              .color = city_pick_color(c, kind)});
}

vehicle city_as_vehicle(const street_car *car) {
    return (vehicle){.position = car->position,
                     .previous = car->previous,
                     .velocity = qn_v2_scale(car->heading, car->speed),
                     .heading = car->heading,
                     .damage = car->damage,
                     .driver = car->mode == CAR_PARKED ? DRIVER_NOBODY : DRIVER_DAZED,
                     .kind = car->kind,
                     .color = car->color};
}

vehicle *city_loosen_car(city *c, int32_t index) {
    street_car *car = &c->cars[index];
    vehicle *loose = admit(c, city_as_vehicle(car));
    if (loose) {
        loose->street_car = index;
        city_mark_spots(c->cache, car, 0);
        car->mode = CAR_LOOSE;
    }
    return loose;
}

static void abandon(city *c, vehicle *car) {
    if (car->driver != DRIVER_PLAYER && car->driver != DRIVER_NOBODY) {
        car->driver = DRIVER_NOBODY;
        city_eject_driver(c, moved(car->position, qn_v2_left(car->heading), 0.2F));
    }
}

void city_damage_vehicle(city *c, vehicle *car, float damage) {
    bool was_whole = car->damage < WRECKED;
    car->damage = qn_minf(car->damage + damage, WRECKED);
    if (was_whole && car->damage == WRECKED) {
        car->rest_ticks = 0;
        city_sound(c, (qn_sound_event){SOUND_BLAST, .volume = 1}, car->position);
        city_effect(c, EFFECT_BLAST, car->position, 1);
        city_scare_people(c, car->position, 3);
        abandon(c, car);
        if (c->state->clock - car->rammed_at < BLAME_TICKS) {
            city_blame(c, car->rammed_by, CRIME_WRECK);
        }
    }
}

static void recover(city *c, vehicle *car) {
    if (car->street_car == NONE || car->rest_ticks > LOST_TICKS) {
        abandon(c, car);
        return;
    }
    street_car *original = &c->cars[car->street_car];
    original->position = car->position;
    original->heading = car->heading;
    original->damage = (uint8_t)car->damage;
    if (city_rejoin_traffic(c, original)) {
        *car = (vehicle){0};
    }
}

static void sink(city *c, vehicle *car) {
    if (car->sunk == 0) {
        city_sound(c, (qn_sound_event){SOUND_SPLASH, .volume = 1}, car->position);
        city_effect(c, EFFECT_SPLASH, car->position, 1);
    }
    car->sunk = qn_minf(car->sunk + TICK_SECONDS / SINK_SECONDS, 1);
    car->slip = 0;
    car->velocity = qn_v2_scale(car->velocity, 0.92F);
    car->previous = car->position;
    car->position = moved(car->position, car->velocity, TICK_SECONDS);
}

static void choose_controls(city *c, vehicle *car) {
    if (!is_drivable(car) || car->driver == DRIVER_NOBODY || car->driver == DRIVER_DAZED ||
        car->driver == DRIVER_ROADBLOCK) {
        car->input = (controls){.handbrake = true};
    } else if (car->driver == DRIVER_SCRIPTED) {
        errand job = {.to = car->goal, .pace = car->pace, .stop = true};
        car->input = city_drive(c->sim, car, &car->memory, job);
    }
}

static void update(city *c, vehicle *car) {
    cell_kind ground = map_at(c->map, cell_under(car->position)).kind;
    choose_controls(c, car);
    if (car->sunk > 0 || ground == CELL_WATER) {
        sink(c, car);
    } else {
        bool soft = ground == CELL_GRASS || ground == CELL_TREE;
        city_move_vehicle(car, &c->state->kinds[car->kind], soft ? 0.7F : 1);
    }
    car->rest_ticks = speed_of(car) < 0.05F ? car->rest_ticks + 1 : 0;

    bool forgotten =
        car->sunk == 1 ||
        !is_within(car->position, city_nearest_player(c->state, car->position)->position,
                   FORGET_DISTANCE);
    if (forgotten && !car->in_mission && car->driver != DRIVER_PLAYER) {
        city_remove_vehicle(c, car);
    } else if (car->driver == DRIVER_DAZED && car->rest_ticks > DAZED_TICKS) {
        recover(c, car);
    }
}

void city_vehicles_tick(city *c) {
    for (int32_t i = 0; i < MAX_VEHICLES; i++) {
        if (exists(&c->state->vehicles[i])) {
            update(c, &c->state->vehicles[i]);
        }
    }
    city_collide_vehicles(c);
}
