/* What drifts through the air: seeds, leaves, snow, sand, petals or fireflies, by the topper. */
#include "view.h"

typedef struct {
    uint32_t rgb;
    float rate, size;
    qn_vec3 wind; /* Pixels a second. */
    bool glows;
} weather;

static const weather WEATHERS[TOPPER_SETS] = {
    [TOP_GRASS] = {0xfff6e0, 14, 1, {-9, -3}},    [TOP_AUTUMN] = {0xf27d2e, 16, 2, {-22, 14}},
    [TOP_SNOW] = {0xffffff, 80, 2, {-8, 20}},     [TOP_SAND] = {0xffe3a3, 40, 1, {-70, 2}},
    [TOP_BLOSSOM] = {0xffb3c7, 24, 2, {-16, 11}}, [TOP_MOSS] = {0xb9e85a, 16, 2, {0, -4}, true},
};

void platformer_blow_weather(platformer_art *art, const qn_sim *sim) {
    const platformer_state *game = qn_sim_state(sim);
    const weather *now = &WEATHERS[platformer_theme_of(sim).topper];
    qn_color color = qn_rgb(now->rgb);
    qn_color unseen = qn_color_fade(color, 0.01F);
    qn_emitter_desc motes = {
        .position = {game->camera.now.centre.x, game->camera.now.centre.y, 0},
        .extent = {1.5F * SCREEN_WIDTH, SCREEN_HEIGHT, 0},
        .rate = 3 * now->rate,
        .lifetime = 3,
        .velocity = now->wind,
        .speed = 7,
        .level = true,
        .sizes = {now->size, now->size},
        .colors = {unseen, color, color, unseen},
        .shape = QN_PARTICLE_SQUARE,
        .additive = now->glows,
    };
    qn_emitter_desc *blowing = qn_emitter_get(art->particles, art->weather);
    if (blowing != NULL) {
        *blowing = motes;
    } else {
        art->weather = qn_particles_emit(art->particles, &motes);
    }
}
