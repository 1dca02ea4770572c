/* What lies about the city, and the respray shops. */
#include "city.h"

#define PICKUP_REACH 0.33F

enum { RETURN_TICKS = 120 * SECOND, CASH_VALUE = 50, GEM_VALUE = 250, RESPRAY_PRICE = 100 };

static pickup *pickup_of(const qn_sim *sim, const qn_entity *entity) {
    return qn_entity_component(qn_sim_entities(sim), entity, COMPONENT_PICKUP);
}

bool city_pickup_is_there(const qn_sim *sim, const qn_entity *entity) {
    const pickup *item = pickup_of(sim, entity);
    return item && item->back_at <= ((const city_state *)qn_sim_state(sim))->clock;
}

static void take_gem(city *c) {
    int32_t found = ++c->state->gems;
    int32_t hidden = 0;
    const qn_entities *all = qn_sim_entities(c->sim);
    QN_EACH_OF_KIND(gem, all, ENTITY_GEM) {
        hidden++;
    }
    city_add_cash(c, GEM_VALUE);
    qn_sim_set_progress(c->sim, PROGRESS_MOST_GEMS,
                        qn_max(found, qn_sim_progress(c->sim, PROGRESS_MOST_GEMS)));
    city_hint(c, "Hidden gem %d of %d: $%d", found, hidden, GEM_VALUE);
}

/* Returns false, and leaves it, if the player has no use for it. */
static bool use_pickup(city *c, int32_t kind, vehicle *car) {
    if (kind == ENTITY_CASH) {
        city_add_cash(c, CASH_VALUE);
        city_hint(c, "$%d", CASH_VALUE);
    } else if (kind == ENTITY_GEM) {
        take_gem(c);
    } else if (kind == ENTITY_REPAIR && car && car->damage > 0) {
        car->damage = 0;
        city_hint(c, "Repaired");
    } else if (kind == ENTITY_BRIBE && c->player->wanted.stars > 0) {
        city_set_stars(c, c->player->wanted.stars - 1);
        city_hint(c, "Bribe paid: one star less");
    } else {
        return false;
    }
    return true;
}

static void respray(city *c, vehicle *car) {
    if (in_contest(c->state) || speed_of(car) > 0.7F ||
        (c->player->wanted.stars == 0 && car->damage < 5)) {
        return;
    }
    qn_color paint = qn_color_hsv(qn_rng_float(c->rng, 0, 1), 0.7F, 0.9F);
    car->color = (uint32_t)(paint.r << 16 | paint.g << 8 | paint.b);
    car->damage = 0;
    city_set_stars(c, 0);
    city_add_cash(c, -RESPRAY_PRICE);
    city_hint(c, "New paint, new plates: $%d", RESPRAY_PRICE);
    city_effect(c, EFFECT_PAINT, car->position, (float)car->color);
    city_play(c, SOUND_SPRAY);
}

void city_pickups_tick(city *c) {
    const player_state *player = c->player;
    vehicle *car = player->vehicle == NONE ? NULL : &c->state->vehicles[player->vehicle];
    car = car && is_drivable(car) ? car : NULL;
    const qn_entities *all = qn_sim_entities(c->sim);
    QN_EACH_ENTITY(e, all) {
        qn_vec2 place = qn_v3_xy(e->position);
        if (e->kind == ENTITY_RESPRAY && car && is_within(place, player->position, MARKER_RADIUS)) {
            respray(c, car);
        } else if (is_within(place, player->position, PICKUP_REACH) &&
                   city_pickup_is_there(c->sim, e) && use_pickup(c, e->kind, car)) {
            pickup_of(c->sim, e)->back_at =
                e->kind == ENTITY_GEM ? INT32_MAX : c->state->clock + RETURN_TICKS;
            city_effect(c, EFFECT_SPARKLE, place, 1);
            city_play(c, SOUND_PICKUP);
        }
    }
}
