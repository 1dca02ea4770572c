/* The maze's materials and particles, and what the parts of its drawing share. */
#include "look.h"

#include <quoin/assets.h>

/* Dust is born this often, in ticks. */
enum { MOTE_PERIOD = 4 };

/* `cells` is how many the picture spans. */
static qn_material load_surface(qn_assets *assets, const char *name, float cells) {
    return (qn_material){
        .albedo = qn_assets_smooth_texture(assets, qn_path_format("%s.png", name).text),
        .normal_map = qn_assets_smooth_texture(assets, qn_path_format("%s_normal.png", name).text),
        .tiling = {1 / cells, 1 / cells}};
}

static qn_mesher *create_mesher(const maze_art *art) {
    /* A ceiling shows only from below, so that a camera above it sees in; the tops of the
     * walls are dark, so that the corridors stand out. */
    const qn_block blocks[CELL_KIND_COUNT] = {
        [CELL_WALL] = {&art->wall, .sides[QN_SIDE_TOP] = &art->shaft},
        [CELL_FLOOR] = {&art->shaft, .sides[QN_SIDE_TOP] = &art->floor},
        [CELL_SLIME] = {&art->shaft, .sides[QN_SIDE_TOP] = &art->slime},
        [CELL_CEILING] = {.sides[QN_SIDE_BOTTOM] = &art->ceiling, .see_through = true},
    };
    return qn_mesher_create(&(qn_mesher_desc){.blocks = blocks, .block_count = CELL_KIND_COUNT});
}

void *maze_load(qn_assets *assets, qn_error *err) {
    (void)err;
    maze_art *art = QN_NEW(maze_art);
    art->wall = load_surface(assets, "wall", 1.5F);
    art->floor = load_surface(assets, "floor", 2);
    art->ceiling = load_surface(assets, "wall", 1);
    art->slime = load_surface(assets, "slime", 1);
    art->slime.smoothness = 0.7F;
    art->wood = load_surface(assets, "door", 1);
    art->iron = (qn_material){.color = qn_rgb(0x4a4440), .smoothness = 0.45F};
    art->shaft = (qn_material){
        .color = qn_rgb(0x303030), .albedo = art->wall.albedo, .tiling = art->wall.tiling};
    art->things = qn_assets_smooth_texture(assets, "things.png");
    art->watcher = qn_assets_smooth_texture(assets, "watcher.png");
    art->listener = qn_assets_smooth_texture(assets, "listener.png");
    art->wanderer = qn_assets_smooth_texture(assets, "wanderer.png");
    art->flame = qn_assets_smooth_texture(assets, "flame.png");
    art->glow = qn_assets_smooth_texture(assets, "glow.png");
    art->cookie = qn_assets_smooth_texture(assets, "cookie.png");
    art->mesher = create_mesher(art);

    art->particles = qn_particles_create(512);
    return art;
}

void maze_unload(void *art) {
    maze_art *look = art;
    qn_mesher_destroy(look->mesher);
    qn_particles_destroy(look->particles);
    qn_free(look);
}

void maze_animate(void *art, const qn_sim *sim) {
    maze_art *look = art;
    const maze_state *maze = qn_sim_state(sim);
    if (qn_sim_ticks(sim) % MOTE_PERIOD == 0) {
        qn_color dust = {255, 245, 220, 150};
        qn_particles_emit(
            look->particles,
            &(qn_emitter_desc){.position = qn_v3_add(maze->player.now.feet, qn_v3(0, 0, 1.5F)),
                               .extent = {3, 3, 1.3F},
                               .burst = 2,
                               .lifetime = 5,
                               .speed = 0.06F,
                               .velocity = {0, 0, -0.03F},
                               .sizes = {0.018F},
                               .lit = true,
                               .colors = {{255, 245, 220, 1}, dust, dust, {255, 245, 220, 1}}});
    }
    int32_t count = 0;
    const qn_effect *finds = qn_sim_effects(sim, &count);
    for (int32_t i = 0; i < count; i++) {
        qn_particles_emit(look->particles,
                          &(qn_emitter_desc){.position = finds[i].at,
                                             .burst = 40,
                                             .lifetime = 1.2F,
                                             .speed = 1.2F,
                                             .velocity = {0, 0, 1.4F},
                                             .drag = 1.5F,
                                             .variety = 0.6F,
                                             .sizes = {0.05F},
                                             .colors = {qn_rgb(maze_entities[finds[i].kind].color)},
                                             .additive = true});
    }
    qn_particles_update(look->particles, 1.0F / QN_TICKS_PER_SECOND);
}

qn_color maze_lock_color(int32_t lock) {
    static const uint32_t colors[LOCK_END] = {
        [LOCK_GOLD] = 0xffc440, [LOCK_JADE] = 0x48e890, [LOCK_AZURE] = 0x58a8ff};
    return qn_rgb(colors[lock]);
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
