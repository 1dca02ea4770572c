/* Smoke, fire, sparks, spray and skid marks. */
#include "draw.h"

#define SKIDDING 0.35F
#define SKID_LENGTH 0.12F

enum { SKID_TICKS = 25 * SECOND, BURN_TICKS = 8 * SECOND };

static qn_emitter_desc smoke(const city_art *art, qn_vec2 at, uint32_t color, float size) {
    enum {
        PUFF_X = SPRITE_PUFF % SPRITE_COLUMNS * SPRITE_PIXELS,
        PUFF_Y = SPRITE_PUFF / SPRITE_COLUMNS * SPRITE_PIXELS
    };
    return (qn_emitter_desc){
        .position = raised(at, 0.1F),
        .burst = 1,
        .lifetime = 1.2F,
        .velocity = {0.12F, 0.06F, 0.3F},
        .speed = 0.12F,
        .level = true,
        .spin = 1.5F,
        .variety = 0.4F,
        .sizes = {0.3F * size, 0.7F * size, size},
        .colors = {translucent(color, 0.7F), translucent(color, 0.35F), translucent(color, 0)},
        .texture = art->sprites,
        .cell = {PUFF_X, PUFF_Y, SPRITE_PIXELS, SPRITE_PIXELS},
        .lit = true,
    };
}

static qn_emitter_desc flames(const city_art *art, qn_vec2 at, float size) {
    qn_emitter_desc fire = smoke(art, at, 0, size);
    fire.lifetime = 0.55F;
    fire.colors[0] = qn_rgb(0xffe090);
    fire.colors[1] = translucent(0xff7020, 0.8F);
    fire.colors[2] = translucent(0xa02010, 0);
    fire.additive = true;
    fire.lit = false;
    return fire;
}

static qn_emitter_desc sparks(qn_vec2 at, uint32_t color) {
    return (qn_emitter_desc){.position = raised(at, 0.1F),
                             .lifetime = 0.45F,
                             .level = true,
                             .variety = 0.7F,
                             .sizes = {0.09F, 0.03F},
                             .colors = {qn_rgb(color)},
                             .additive = true};
}

static void burst(city_art *art, qn_emitter_desc desc, int32_t count, float speed) {
    desc.burst = count;
    desc.speed = speed;
    desc.drag = 3;
    qn_particles_emit(art->particles, &desc);
}

static void shake_views(city_art *art, const city_state *state, const qn_effect *effect,
                        float strength) {
    EACH_SEATED(player, state) {
        const float distance = qn_v2_distance(qn_v3_xy(effect->at), player->position);
        qn_shake_start(&art->shakes[number_of(state, player)],
                       strength * qn_maxf(1 - distance / 3, 0));
    }
}

static void show_effect(city_art *art, const city_state *state, const qn_effect *effect) {
    qn_vec2 at = qn_v3_xy(effect->at);
    switch (effect->kind) {
    case EFFECT_SPARKS:
        burst(art, sparks(at, 0xffd080), (int32_t)(effect->amount * 5), 1.7F);
        shake_views(art, state, effect, 0.012F * (effect->amount - 1));
        break;
    case EFFECT_BLAST:
        burst(art, smoke(art, at, 0x282424, 0.9F), 10, 1.1F);
        burst(art, flames(art, at, 0.8F), 16, 1.5F);
        burst(art, sparks(at, 0xffb050), 40, 4);
        shake_views(art, state, effect, 0.09F);
        break;
    case EFFECT_SPLASH:
        burst(art, smoke(art, at, 0xe8f8ff, 0.4F), 18, 1.4F);
        break;
    case EFFECT_PAINT:
        burst(art, smoke(art, at, (uint32_t)effect->amount, 0.55F), 18, 1.1F);
        break;
    default:
        burst(art, sparks(at, 0xfff4c0), 18, 1.7F);
        break;
    }
}

static void mark_tyres(city_art *art, const city_state *state, int32_t index) {
    const vehicle *car = &state->vehicles[index];
    const car_kind *kind = &state->kinds[car->kind];
    qn_vec2 axle = moved(car->position, car->heading, -0.3F * kind->length);
    for (int32_t side = 0; side < 2; side++) {
        qn_vec2 tyre = moved(axle, qn_v2_left(car->heading), kind->width * (side ? 0.4F : -0.4F));
        qn_vec2 *last = &art->last_tyres[index][side];
        if (car->slip < SKIDDING || !is_within(*last, tyre, 3 * SKID_LENGTH)) {
            *last = tyre;
        } else if (!is_within(*last, tyre, SKID_LENGTH)) {
            art->skids[art->next_skid] = (skid_mark){*last, tyre, state->clock};
            art->next_skid = (art->next_skid + 1) % MAX_SKIDS;
            *last = tyre;
            qn_emitter_desc haze = smoke(art, tyre, 0xe8e8ec, 0.22F);
            haze.lifetime = 0.5F;
            qn_particles_emit(art->particles, &haze);
        }
    }
}

static void show_damage(city_art *art, const vehicle *car, int32_t clock) {
    qn_vec2 bonnet = moved(car->position, car->heading, 0.12F);
    if (car->damage > SMOKING && clock % 6 == 0) {
        burst(art, smoke(art, bonnet, car->damage > BADLY_DAMAGED ? 0x343030 : 0xc8c8cc, 0.36F), 1,
              0.15F);
    }
    if (car->damage == WRECKED && car->rest_ticks < BURN_TICKS && clock % 3 == 0) {
        burst(art, flames(art, bonnet, 0.3F), 1, 0.4F);
    }
}

void city_animate(void *context, const qn_sim *sim) {
    city_art *art = context;
    const city_state *state = qn_sim_state(sim);
    for (int32_t i = 0; i < QN_MAX_PLAYERS; i++) {
        qn_shake_tick(&art->shakes[i]);
    }
    int32_t count = 0;
    const qn_effect *effects = qn_sim_effects(sim, &count);
    for (int32_t i = 0; i < count; i++) {
        show_effect(art, state, &effects[i]);
    }
    for (int32_t i = 0; i < MAX_VEHICLES; i++) {
        if (exists(&state->vehicles[i]) && state->vehicles[i].sunk == 0) {
            mark_tyres(art, state, i);
            show_damage(art, &state->vehicles[i], state->clock);
        }
    }
    qn_particles_update(art->particles, TICK_SECONDS);
}

/* A mark made after the present tick has been rewound away. */
void city_draw_skids(const painter *p) {
    for (int32_t i = 0; i < MAX_SKIDS; i++) {
        const skid_mark *mark = &p->art->skids[i];
        int32_t age = p->view.state->clock - mark->made_at;
        if (mark->made_at > 0 && age >= 0 && age < SKID_TICKS && city_is_shown(p, mark->from)) {
            qn_vec2 along = qn_v2_sub(mark->to, mark->from);
            city_draw_decal(p, &p->unlit,
                            (decal){SPRITE_SKID,
                                    qn_v2_lerp(mark->from, mark->to, 0.5F),
                                    qn_v2_normalize(along),
                                    0.004F,
                                    {qn_v2_length(along), 0.04F},
                                    translucent(0x0c0c10, 0.5F * (1 - (float)age / SKID_TICKS))});
        }
    }
}
