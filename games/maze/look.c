/* The maze's materials and particles, and what the parts of its drawing share. */
#include "look.h"

#include <quoin/assets.h>

/* Dust is born this often, in ticks. */
enum { MOTE_PERIOD = 4 };

/* In the order of the generators. */
static const maze_theme themes[] = {
    {"The Cellars",
     STONE_RUBBLE,
     STONE_FLAGS,
     STONE_RUBBLE,
     0xffffff,
     0xd0d0b8,
     {[DECOR_CHAINS] = 14,
      [DECOR_ROOTS] = 7,
      [DECOR_TALLY] = 24,
      [DECOR_HANDS] = 28,
      [DECOR_WEB] = 2}},
    {"The Catacombs",
     STONE_BRICKS,
     STONE_FLAGS,
     STONE_BRICKS,
     0xfff0e0,
     0xe8d4b0,
     {[DECOR_ROOTS] = 22,
      [DECOR_TALLY] = 40,
      [DECOR_HANDS] = 30,
      [DECOR_NICHE] = 4,
      [DECOR_WEB] = 2}},
    {"The Crypt",
     STONE_ASHLAR,
     STONE_ASHLAR,
     STONE_RUBBLE,
     0xd0dcff,
     0x9098b0,
     {[DECOR_BANNER] = 6,
      [DECOR_CHAINS] = 16,
      [DECOR_HANDS] = 26,
      [DECOR_NICHE] = 20,
      [DECOR_WEB] = 2}},
};

const maze_theme *maze_theme_of(const qn_level *level) {
    return &themes[maze_style_of(level)];
}

/* `cells` is how many the picture spans. */
static qn_material load_surface(qn_assets *assets, const char *name, float cells) {
    return (qn_material){
        .albedo = qn_assets_smooth_texture(assets, qn_path_format("%s.png", name).text),
        .normal_map = qn_assets_smooth_texture(assets, qn_path_format("%s_normal.png", name).text),
        .tiling = {1 / cells, 1 / cells}};
}

static qn_material stone_of(maze_art *art, maze_stone stone) {
    static const struct {
        const char *name;
        float cells;
    } files[STONE_COUNT] = {[STONE_RUBBLE] = {"wall", 1.5F},
                            [STONE_FLAGS] = {"floor", 2},
                            [STONE_BRICKS] = {"bricks", 1},
                            [STONE_ASHLAR] = {"ashlar", 1.5F}};
    if (!art->stones[stone].albedo) {
        art->stones[stone] = load_surface(art->assets, files[stone].name, files[stone].cells);
    }
    return art->stones[stone];
}

static qn_material tinted(qn_material stone, uint32_t tint, const qn_settings *settings,
                          int32_t setting) {
    qn_color first = qn_rgb(tint);
    qn_color second = qn_setting_color(settings, setting);
    stone.color =
        (qn_color){(uint8_t)(first.r * second.r / 255), (uint8_t)(first.g * second.g / 255),
                   (uint8_t)(first.b * second.b / 255), 255};
    stone.normal_strength = qn_setting_float(settings, SET_BUMPINESS);
    stone.smoothness = qn_setting_float(settings, SET_WETNESS);
    return stone;
}

void maze_choose_stone(maze_art *art, const qn_sim *sim) {
    const qn_settings *settings = qn_sim_settings(sim);
    const maze_theme *theme = maze_theme_of(qn_sim_level(sim));
    if (theme != art->theme) {
        art->theme = theme;
        qn_mesher_invalidate(art->mesher, qn_grid_bounds(qn_sim_grid(sim)));
    }
    art->wall = tinted(stone_of(art, theme->wall), theme->tint, settings, SET_WALL_COLOR);
    art->floor = tinted(stone_of(art, theme->floor), theme->tint, settings, SET_FLOOR_COLOR);
    art->ceiling = tinted(stone_of(art, theme->ceiling), theme->tint, settings, SET_CEILING_COLOR);
    art->trim = tinted(stone_of(art, STONE_ASHLAR), theme->trim_tint, settings, SET_WALL_COLOR);
    art->shaft = (qn_material){.color = qn_rgb(0x303030), .albedo = art->wall.albedo};
    art->floor.no_shadow = art->ceiling.no_shadow = true; /* Nothing is behind them. */
    art->trim.tiling = qn_v2(1, 1);
    art->trim.normal_map = NULL; /* Dressed stone is smooth, and so quicker to draw. */
}

static qn_mesher *create_mesher(maze_art *art) {
    /* A ceiling shows only from below, so that a camera above it sees in; the tops of the
     * walls are dark, so that the corridors stand out. */
    const qn_block blocks[CELL_KIND_COUNT] = {
        [CELL_WALL] = {&art->wall, .sides[QN_SIDE_TOP] = &art->shaft},
        [CELL_FLOOR] = {&art->shaft, .sides[QN_SIDE_TOP] = &art->floor},
        [CELL_SLIME] = {&art->shaft, .sides[QN_SIDE_TOP] = &art->slime},
        [CELL_CEILING] = {.sides[QN_SIDE_BOTTOM] = &art->ceiling, .see_through = true},
        [CELL_DOOR] = {.stops_light = true},
        [CELL_LOCKED_DOOR] = {.stops_light = true},
    };
    return qn_mesher_create(&(qn_mesher_desc){.blocks = blocks,
                                              .block_count = CELL_KIND_COUNT,
                                              .build = maze_build_masonry,
                                              .context = art,
                                              .looks_around = 4,
                                              .overhang = {2.2F, 2.2F, 0}});
}

void *maze_load(qn_assets *assets, qn_error *err) {
    (void)err;
    maze_art *art = QN_NEW(maze_art);
    art->assets = assets;
    art->slime = load_surface(assets, "slime", 1);
    art->slime.smoothness = 0.7F;
    art->wood = load_surface(assets, "door", 1);
    art->iron = (qn_material){.color = qn_rgb(0x4a4440), .smoothness = 0.45F};
    art->decor = (qn_material){.albedo = qn_assets_smooth_texture(assets, "decor.png"),
                               .clamp = true,
                               .surface = QN_SURFACE_CUTOUT,
                               .no_shadow = true};
    art->web = art->decor;
    art->web.surface = QN_SURFACE_BLENDED;
    art->web.emission = qn_rgb(0x202420);
    art->things = qn_assets_smooth_texture(assets, "things.png");
    art->faces = qn_assets_smooth_texture(assets, "faces.png");
    art->skin = qn_assets_smooth_texture(assets, "skin.png");
    art->flame = qn_assets_smooth_texture(assets, "flame.png");
    art->glow = qn_assets_smooth_texture(assets, "glow.png");
    art->cookie = qn_assets_smooth_texture(assets, "cookie.png");
    art->parchment = qn_assets_smooth_texture(assets, "parchment.png");
    art->mesher = create_mesher(art);
    for (maze_model model = 0; model < MODEL_COUNT; model++) {
        art->models[model] = maze_model_create(model);
    }
    art->particles = qn_particles_create(512);
    return art;
}

void maze_unload(void *art) {
    maze_art *look = art;
    for (maze_model model = 0; model < MODEL_COUNT; model++) {
        qn_mesh_destroy(look->models[model]);
    }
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
