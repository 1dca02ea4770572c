/* The maze's pictures and particles, and what the parts of its drawing share. */
#include "look.h"

#include <quoin/assets.h>

/* Dust is born this often, in ticks. */
enum { MOTE_PERIOD = 4 };

void *maze_load(qn_assets *assets, qn_error *err) {
    (void)err;
    maze_art *art = QN_NEW(maze_art);
    art->assets = assets;
    maze_load_stone(art);
    art->iron = (qn_material){.color = qn_rgb(0x4a4440), .smoothness = 0.45F};
    art->decor = (qn_material){.albedo = qn_assets_smooth_texture(assets, "decor.png"),
                               .clamp = true,
                               .surface = QN_SURFACE_CUTOUT,
                               .no_shadow = true};
    art->web = art->decor;
    art->web.surface = QN_SURFACE_BLENDED;
    art->web.emission = qn_rgb(0x202420);
    art->things = qn_assets_smooth_texture(assets, "things.png");
    art->flame = qn_assets_smooth_texture(assets, "flame.png");
    art->glow = qn_assets_smooth_texture(assets, "glow.png");
    art->cookie = qn_assets_smooth_texture(assets, "cookie.png");
    art->parchment = qn_assets_smooth_texture(assets, "parchment.png");
    art->watcher = qn_assets_model(assets, "watcher.glb");
    art->listener = qn_assets_model(assets, "listener.glb");
    art->wanderer = qn_assets_model(assets, "wanderer.glb");
    art->lantern = qn_assets_model(assets, "lantern.glb");
    art->arm = qn_assets_model(assets, "arm.glb");
    art->torch = qn_assets_model(assets, "torch.glb");
    art->particles = qn_particles_create(512);
    return art;
}

void maze_unload(void *art) {
    maze_art *look = art;
    qn_free(look->glows.lights.items);
    qn_mesher_destroy(look->mesher);
    qn_particles_destroy(look->particles);
    qn_free(look);
}

static void raise_dust(qn_particles *particles, qn_vec3 feet) {
    const qn_color dust = {255, 245, 220, 150};
    const qn_color unseen = {255, 245, 220, 1};
    qn_particles_emit(particles, &(qn_emitter_desc){.position = qn_v3_add(feet, qn_v3(0, 0, 1.5F)),
                                                    .extent = {3, 3, 1.3F},
                                                    .burst = 2,
                                                    .lifetime = 5,
                                                    .speed = 0.06F,
                                                    .velocity = {0, 0, -0.03F},
                                                    .sizes = {0.018F},
                                                    .lit = true,
                                                    .colors = {unseen, dust, dust, unseen}});
}

static void sparkle(qn_particles *particles, const qn_effect *find) {
    qn_particles_emit(particles,
                      &(qn_emitter_desc){.position = find->at,
                                         .burst = 40,
                                         .lifetime = 1.2F,
                                         .speed = 1.2F,
                                         .velocity = {0, 0, 1.4F},
                                         .drag = 1.5F,
                                         .variety = 0.6F,
                                         .sizes = {0.05F},
                                         .colors = {qn_rgb(maze_entities[find->kind].color)},
                                         .additive = true});
}

void maze_animate(void *art, const qn_sim *sim) {
    maze_art *look = art;
    const maze_state *maze = qn_sim_state(sim);
    maze_carry_lantern(&look->hand, sim);
    if (qn_sim_ticks(sim) % MOTE_PERIOD == 0) {
        raise_dust(look->particles, maze->player.now.feet);
    }
    int32_t count = 0;
    const qn_effect *finds = qn_sim_effects(sim, &count);
    for (int32_t i = 0; i < count; i++) {
        sparkle(look->particles, &finds[i]);
    }
    qn_particles_update(look->particles, 1.0F / QN_TICKS_PER_SECOND);
}

qn_color maze_lock_color(int32_t lock) {
    static const uint32_t colors[LOCK_END] = {
        [LOCK_GOLD] = 0xffc440, [LOCK_JADE] = 0x48e890, [LOCK_AZURE] = 0x58a8ff};
    return qn_rgb(colors[lock]);
}

qn_color maze_key_color(const qn_sim *sim, const qn_entity *key) {
    return maze_lock_color((int32_t)qn_sim_field(sim, key, KEY_LOCK));
}

qn_material maze_thing(const maze_art *art, int32_t thing) {
    return (qn_material){.albedo = art->things,
                         .cell = {(float)(thing * THING_PIXELS), 0, THING_PIXELS, THING_PIXELS},
                         .clamp = true,
                         .surface = QN_SURFACE_CUTOUT,
                         .two_sided = true};
}

float maze_flicker(const maze_view *view, uint64_t seed) {
    return 1 + 0.45F * qn_noise_fractal(seed, view->seconds * 5, 0.5F, 0, 3);
}

void maze_draw_glow(const maze_view *view, qn_vec3 at, float size, qn_color color) {
    qn_material glow = {.albedo = view->art->glow,
                        .surface = QN_SURFACE_ADDITIVE,
                        .shading = QN_SHADE_UNLIT,
                        .clamp = true};
    qn_scene_billboard(view->scene, &glow,
                       &(qn_billboard){.position = at, .size = {size, size}, .color = color});
}

void maze_draw_flame(const maze_view *view, qn_vec3 middle, float height, uint64_t seed) {
    const float frames_a_second = 14;
    uint64_t frame = ((uint64_t)(view->seconds * frames_a_second) + seed) % FLAME_FRAMES;
    qn_material flame = {.albedo = view->art->flame,
                         .cell = {(float)(frame * FLAME_WIDTH), 0, FLAME_WIDTH, FLAME_HEIGHT},
                         .clamp = true,
                         .surface = QN_SURFACE_ADDITIVE,
                         .shading = QN_SHADE_UNLIT};
    qn_vec2 size = {height * FLAME_WIDTH / FLAME_HEIGHT, height};
    qn_scene_billboard(view->scene, &flame, &(qn_billboard){.position = middle, .size = size});
}
