/* Loading the art, and all that is only for the eye: dust, squash, sparkles and popups. */
#include "view.h"

#include <quoin/language.h>

enum {
    MOST_PARTICLES = 1280,
    BUMP_TICKS = 12,
    SCORE_TICKS = 45,
    SHELL_TICKS = 70,
    HINT_TICKS = 90,
    SQUASH_TICKS = 12,
};

static const uint32_t RAINBOW[] = {0xf56a8f, 0xffcb3d, 0xb9e85a, 0x3fc9d6, 0xc9a0f5};

static qn_sheet load_tiles(qn_assets *assets, const char *name) {
    return qn_sheet_cut(qn_assets_texture(assets, name), TILE, TILE);
}

void *platformer_load(qn_assets *assets, qn_error *err) {
    (void)err;
    static const char *const names[BACKGROUNDS] = BACKGROUND_NAMES;
    platformer_art *art = QN_NEW(platformer_art);
    art->hero = qn_sheet_cut(qn_assets_texture(assets, "hero.png"), HERO_WIDTH, HERO_HEIGHT);
    art->bubble = qn_sheet_cut(qn_assets_texture(assets, "bubble.png"), BUBBLE_SIZE, BUBBLE_SIZE);
    art->things = load_tiles(assets, "things.png");
    art->ground = load_tiles(assets, "ground.png");
    art->toppers = load_tiles(assets, "toppers.png");
    art->slopes = load_tiles(assets, "slopes.png");
    art->trees = qn_sheet_cut(qn_assets_texture(assets, "trees.png"), TREE_WIDTH, TREE_HEIGHT);
    for (int32_t i = 0; i < BACKGROUNDS; i++) {
        qn_path name = qn_path_format("backgrounds/%s.png", names[i]);
        art->backgrounds[i] =
            qn_sheet_cut(qn_assets_texture(assets, name.text), SCREEN_WIDTH, SCREEN_HEIGHT);
    }
    art->particles = qn_particles_create(MOST_PARTICLES);
    return art;
}

void platformer_unload(void *art) {
    qn_particles_destroy(((platformer_art *)art)->particles);
    qn_free(art);
}

/* Particles that show one frame of things.png. */
static qn_emitter_desc frame_particles(const platformer_art *art, int32_t frame, qn_vec3 at) {
    qn_sprite sprite = qn_sheet_frame(&art->things, frame);
    return (qn_emitter_desc){
        .position = qn_v3_scale(at, TILE),
        .level = true,
        .texture = sprite.texture,
        .cell = {(float)sprite.x, (float)sprite.y, TILE, TILE},
        .lifetime = 0.4F,
        .drag = 5,
        .variety = 0.4F,
        .sizes = {TILE, TILE, TILE / 3.0F},
        .colors = {qn_rgb(0xffffff), qn_rgb(0xffffff)},
    };
}

static void puff(platformer_art *art, qn_vec3 at, int32_t count, float sideways) {
    qn_emitter_desc dust = frame_particles(art, FRAME_DUST, at);
    dust.position.y -= 2;
    dust.burst = count;
    dust.velocity = qn_v3(sideways, -14, 0);
    dust.speed = 14;
    qn_particles_emit(art->particles, &dust);
}

static void sparkle(platformer_art *art, qn_vec3 at, int32_t count, uint32_t rgb) {
    qn_emitter_desc sparks = frame_particles(art, FRAME_SPARKLE, at);
    sparks.burst = count;
    sparks.speed = count > 1 ? 95 : 40;
    sparks.colors[1] = qn_rgb(rgb);
    qn_particles_emit(art->particles, &sparks);
}

static void confetti(platformer_art *art, qn_vec3 at) {
    for (int32_t i = 0; i < QN_COUNT(RAINBOW); i++) {
        qn_color color = qn_rgb(RAINBOW[i]);
        qn_particles_emit(art->particles, &(qn_emitter_desc){.position = qn_v3_scale(at, TILE),
                                                             .burst = 8,
                                                             .lifetime = 1.5F,
                                                             .velocity = {0, -90, 0},
                                                             .speed = 120,
                                                             .level = true,
                                                             .gravity = {0, 170, 0},
                                                             .drag = 2.5F,
                                                             .variety = 0.5F,
                                                             .sizes = {3, 3, 2},
                                                             .colors = {color, color},
                                                             .shape = QN_PARTICLE_SQUARE});
    }
}

static void add_popup(platformer_art *art, const qn_effect *effect, int32_t lifetime) {
    art->popups[art->next_popup] = (popup){*effect, 0, lifetime};
    art->next_popup = (art->next_popup + 1) % MOST_POPUPS;
}

static void squash(platformer_art *art, const qn_effect *effect, float pixels) {
    art->squash[(int32_t)effect->direction.x] =
        qn_tween_start(pixels, 0, SQUASH_TICKS, QN_EASE_LINEAR);
}

static void land(platformer_art *art, const qn_effect *effect) {
    const float hard = 12; /* Cells a second. */
    int32_t force = effect->amount > hard ? 2 : 1;
    squash(art, effect, (float)force + 0.4F);
    puff(art, effect->at, force, -50);
    puff(art, effect->at, force, 50);
}

static void scroll(platformer_art *art, float cells) {
    qn_particles_move(art->particles, qn_v3(cells * TILE, 0, 0));
    for (int32_t i = 0; i < MOST_POPUPS; i++) {
        art->popups[i].effect.at.x += cells;
    }
}

static void begin_effect(platformer_art *art, const qn_effect *effect) {
    switch ((platformer_effect)effect->kind) {
    case EFFECT_STEP:
        puff(art, effect->at, 1, 0);
        break;
    case EFFECT_JUMP:
        squash(art, effect, -2);
        puff(art, effect->at, 3, 0);
        break;
    case EFFECT_LAND:
        land(art, effect);
        break;
    case EFFECT_BUMP:
        add_popup(art, effect, BUMP_TICKS);
        break;
    case EFFECT_SPARKLE:
        sparkle(art, effect->at, 7, 0xfff08a);
        break;
    case EFFECT_SCORE:
        add_popup(art, effect, SCORE_TICKS);
        break;
    case EFFECT_SHELL:
        add_popup(art, effect, SHELL_TICKS);
        puff(art, effect->at, 2, 0);
        break;
    case EFFECT_CONFETTI:
        confetti(art, effect->at);
        break;
    case EFFECT_HURT:
        qn_shake_start(&art->shake, 4);
        sparkle(art, effect->at, 9, 0xf56a8f);
        break;
    case EFFECT_LOCKED:
        add_popup(art, effect, HINT_TICKS);
        break;
    case EFFECT_SCROLL:
        scroll(art, effect->amount);
        break;
    }
}

static void step_effects(platformer_art *art, const qn_sim *sim) {
    /* A new level or a rewind: what was in the air belongs to another time. */
    bool stale = qn_sim_level_ticks(sim) < art->level_ticks;
    art->level_ticks = qn_sim_level_ticks(sim);
    if (stale) {
        qn_particles_clear(art->particles);
    }
    for (int32_t i = 0; i < MOST_POPUPS; i++) {
        popup *p = &art->popups[i];
        p->age = stale ? p->lifetime : qn_min(p->age + 1, p->lifetime);
    }
    qn_particles_update(art->particles, 1.0F / QN_TICKS_PER_SECOND);
    for (int32_t player = 0; player < QN_MAX_PLAYERS; player++) {
        qn_tween_tick(&art->squash[player]);
    }
    qn_shake_tick(&art->shake);
}

void platformer_animate(void *art, const qn_sim *sim) {
    const platformer_state *game = qn_sim_state(sim);
    step_effects(art, sim);
    platformer_blow_weather(art, sim);
    int32_t count = 0;
    const qn_effect *effects = qn_sim_effects(sim, &count);
    for (int32_t i = 0; i < count; i++) {
        begin_effect(art, &effects[i]);
    }
    EACH_RUNNING_FOX(fox, game) {
        if (game->phase.state == PHASE_PLAYING && fox->star.left % 3 == 1) {
            qn_vec3 chest = qn_v3(fox->runner.feet.x, fox->runner.feet.y - 0.5F, 0);
            sparkle(art, chest, 1, RAINBOW[fox->star.left % QN_COUNT(RAINBOW)]);
        }
    }
}

bool platformer_is_bumping(const platformer_art *art, qn_cell cell) {
    for (int32_t i = 0; i < MOST_POPUPS; i++) {
        const popup *p = &art->popups[i];
        if (p->age < p->lifetime && p->effect.kind == EFFECT_BUMP &&
            qn_cell_equal(qn_cell_of(p->effect.at), cell)) {
            return true;
        }
    }
    return false;
}

static void draw_popup(const qn_shot *shot, const popup *p) {
    const platformer_art *art = shot->art;
    float t = (float)p->age / (float)p->lifetime;
    qn_vec2 at = in_pixels(p->effect.at);
    qn_sprite_style centred = {.origin = {TILE / 2.0F, TILE / 2.0F}};
    qn_text_style words = platformer_lettering(QN_BOTTOM);
    qn_vec2 risen = on_a_pixel(qn_v2(at.x, at.y - 4 - 14 * qn_ease(QN_EASE_OUT, t)));
    if (p->effect.kind == EFFECT_BUMP) {
        qn_draw_frame(shot->canvas, &art->things, FRAME_SPENT_BLOCK,
                      on_a_pixel(qn_v2(at.x, at.y - 5 * qn_sin(t * QN_PI))), &centred);
    } else if (p->effect.kind == EFFECT_SHELL) {
        qn_vec2 flown = qn_v2(at.x + p->effect.amount * 50 * t, at.y + (420 * t - 190) * t);
        centred.flip = p->age / 6 % 2 == 0 ? 0U : QN_FLIP_X | QN_FLIP_Y;
        qn_draw_frame(shot->canvas, &art->things, FRAME_SNAIL_SHELL, on_a_pixel(flown), &centred);
    } else if (p->effect.kind == EFFECT_SCORE) {
        qn_draw_text(shot->canvas, risen, &words, "%d", (int32_t)p->effect.amount);
    } else {
        bool lock = p->effect.amount == KIND_LOCK;
        qn_draw_text(shot->canvas, risen, &words, "%s",
                     lock ? qn_tr("Find the key!") : qn_tr("Open the lock!"));
    }
}

void platformer_draw_popups(const qn_shot *shot) {
    const platformer_art *art = shot->art;
    for (int32_t i = 0; i < MOST_POPUPS; i++) {
        if (art->popups[i].age < art->popups[i].lifetime) {
            draw_popup(shot, &art->popups[i]);
        }
    }
}
