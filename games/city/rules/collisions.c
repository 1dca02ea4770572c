/* Crashes. A car is three circles along its spine, and a contact is one impulse. */
#include "city.h"

#define BOUNCE 0.25F
#define HARMLESS_SPEED 0.9F
#define DAMAGE_PER_SPEED 6.5F
#define LOOSENING_SPEED 0.3F /* A harder knock than this takes a street car off its lane. */

typedef struct {
    qn_vec2 point, normal; /* The normal points toward the first car. */
    float depth;           /* Zero if they do not touch. */
} contact;

static const car_kind *kind_of(const city *c, const vehicle *car) {
    return &c->state->kinds[car->kind];
}

/* `place` is -1 for the tail, 0 for the middle and 1 for the nose. */
static qn_vec2 circle_of(const city *c, const vehicle *car, int32_t place) {
    const car_kind *kind = kind_of(c, car);
    return moved(car->position, car->heading, (float)place * (kind->length - kind->width) / 2);
}

static contact touch(const city *c, const vehicle *a, const vehicle *b) {
    contact deepest = {0};
    if (!is_within(a->position, b->position, 1)) {
        return deepest;
    }
    float reach = (kind_of(c, a)->width + kind_of(c, b)->width) / 2 * 0.94F;
    for (int32_t b_place = -1; b_place <= 1; b_place++) {
        for (int32_t a_place = -1; a_place <= 1; a_place++) {
            qn_vec2 mine = circle_of(c, a, a_place);
            qn_vec2 theirs = circle_of(c, b, b_place);
            float depth = reach - qn_v2_distance(mine, theirs);
            if (depth > deepest.depth) {
                deepest = (contact){qn_v2_lerp(mine, theirs, 0.5F),
                                    qn_v2_normalize(qn_v2_sub(mine, theirs)), depth};
            }
        }
    }
    return deepest;
}

static float speed_along_normal(const vehicle *car, contact hit) {
    qn_vec2 arm = qn_v2_sub(hit.point, car->position);
    return qn_v2_dot(moved(car->velocity, qn_v2_left(arm), car->spin), hit.normal);
}

/* Twice a real car's, which keeps a glancing blow from spinning it round. */
static float inertia_of(const car_kind *kind) {
    return kind->mass * (kind->length * kind->length + kind->width * kind->width) / 6;
}

/* How much a unit impulse changes the speed of the point that it acts on. */
static float give_of(const city *c, const vehicle *car, contact hit) {
    float lever = qn_v2_cross(qn_v2_sub(hit.point, car->position), hit.normal);
    return 1 / kind_of(c, car)->mass + lever * lever / inertia_of(kind_of(c, car));
}

static void push(city *c, vehicle *car, contact hit, float impulse, float shift) {
    const car_kind *kind = kind_of(c, car);
    float lever = qn_v2_cross(qn_v2_sub(hit.point, car->position), hit.normal);
    car->velocity = moved(car->velocity, hit.normal, impulse / kind->mass);
    car->spin += impulse * lever / inertia_of(kind);
    car->position = moved(car->position, hit.normal, shift);
}

static void dent(city *c, vehicle *car, float impact) {
    if (impact > HARMLESS_SPEED) {
        float damage = (impact - HARMLESS_SPEED) * DAMAGE_PER_SPEED / kind_of(c, car)->toughness;
        city_damage_vehicle(c, car, damage);
    }
}

static void clang(city *c, contact hit, float impact) {
    if (impact > HARMLESS_SPEED / 2) {
        qn_sound_event sound = {impact > HARMLESS_SPEED ? SOUND_CRASH : SOUND_THUD,
                                .volume = qn_minf(impact / 3, 1),
                                .pitch = 0.85F + 0.05F * (float)(c->state->clock % 7)};
        city_sound(c, sound, hit.point);
        city_effect(c, EFFECT_SPARKS, hit.point, impact);
    }
}

/* Against something that does not give way. */
static void rebound(city *c, vehicle *car, contact hit) {
    float impact = qn_maxf(-speed_along_normal(car, hit), 0);
    push(c, car, hit, (1 + BOUNCE) * impact / give_of(c, car, hit), hit.depth);
    dent(c, car, impact);
    clang(c, hit, impact);
}

static void hit_walls(city *c, vehicle *car) {
    float radius = kind_of(c, car)->width / 2;
    for (int32_t place = -1; place <= 1; place++) {
        qn_vec2 centre = circle_of(c, car, place);
        qn_vec2 out = city_push_out(c->map, centre, radius);
        if (out.x != 0 || out.y != 0) {
            qn_vec2 normal = qn_v2_normalize(out);
            rebound(c, car, (contact){moved(centre, normal, -radius), normal, qn_v2_length(out)});
        }
    }
}

/* The player is to blame for a crash that their car drove into. */
static void lay_blame(city *c, const vehicle *rammer, vehicle *victim, float own_speed) {
    if (rammer->driver != DRIVER_PLAYER || own_speed < HARMLESS_SPEED) {
        return;
    }
    bool is_new = c->state->clock - victim->rammed_at > SECOND;
    victim->rammed_at = c->state->clock;
    victim->rammed_by = qn_max(city_player_in(c->state, rammer), 0);
    if (is_new && kind_of(c, victim)->body == BODY_POLICE && victim->driver != DRIVER_NOBODY) {
        city_blame(c, victim->rammed_by, CRIME_AGAINST_POLICE);
    }
}

static void crash(city *c, vehicle *a, vehicle *b, contact hit) {
    float a_speed = -speed_along_normal(a, hit);
    float b_speed = speed_along_normal(b, hit);
    float impact = qn_maxf(a_speed + b_speed, 0);
    float impulse = (1 + BOUNCE) * impact / (give_of(c, a, hit) + give_of(c, b, hit));
    float a_share = kind_of(c, b)->mass / (kind_of(c, a)->mass + kind_of(c, b)->mass);
    push(c, a, hit, impulse, hit.depth * a_share);
    push(c, b, hit, -impulse, -hit.depth * (1 - a_share));
    lay_blame(c, a, b, qn_minf(a_speed, impact));
    lay_blame(c, b, a, qn_minf(b_speed, impact));
    /* The car that is struck comes off worse than the one that strikes. */
    dent(c, a, impact * a_share * (a_speed > b_speed ? 1.5F : 2.4F));
    dent(c, b, impact * (1 - a_share) * (a_speed > b_speed ? 2.4F : 1.5F));
    clang(c, hit, impact);
}

static void hit_traffic(city *c, vehicle *car) {
    int32_t nearby[MAX_NEARBY];
    int32_t count = city_cars_near(c->cache, car->position, nearby);
    for (int32_t i = 0; i < count; i++) {
        vehicle other = city_as_vehicle(&c->cars[nearby[i]]);
        contact hit = touch(c, car, &other);
        if (hit.depth == 0) {
            continue;
        }
        bool knocks = -speed_along_normal(car, hit) > LOOSENING_SPEED || car->input.throttle != 0;
        vehicle *loose = knocks ? city_loosen_car(c, nearby[i]) : NULL;
        if (loose) {
            crash(c, car, loose, hit);
        } else {
            rebound(c, car, hit);
        }
    }
}

static bool is_solid(const vehicle *car) {
    return exists(car) && car->sunk == 0;
}

void city_collide_vehicles(city *c) {
    vehicle *all = c->state->vehicles;
    for (int32_t i = 0; i < MAX_VEHICLES; i++) {
        if (!is_solid(&all[i])) {
            continue;
        }
        for (int32_t j = i + 1; j < MAX_VEHICLES; j++) {
            contact hit = is_solid(&all[j]) ? touch(c, &all[i], &all[j]) : (contact){0};
            if (hit.depth > 0) {
                crash(c, &all[i], &all[j], hit);
            }
        }
        hit_traffic(c, &all[i]);
    }
    /* Walls have the last word, so that no pile-up pushes a car into one. */
    for (int32_t i = 0; i < MAX_VEHICLES; i++) {
        if (is_solid(&all[i])) {
            hit_walls(c, &all[i]);
        }
    }
}
