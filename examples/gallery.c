/* A courtyard of what 3D can do: materials, lights and shadows, a mesh that is rebuilt every frame,
 * and a projectile that ripples where it lands. Left and right walk round it, Space fires, and N
 * turns night to day. */
#include <quoin/app.h>
#include <quoin/mesher.h>
#include <quoin/particles.h>
#include <quoin/ray.h>

enum { YARD = 16, WALL_HEIGHT = 4, PICTURE = 128, FLAG_STEPS = 24, RELOAD_TICKS = 100 };
enum { AIR, PAVING, BRICK };
enum { LEFT, RIGHT, FIRE, DAYLIGHT };
enum { EFFECT_IMPACT };

#define TICK_SECONDS (1.0F / QN_TICKS_PER_SECOND)
static const qn_vec3 CANNON = {12.5F, 4.5F, 1.4F};
static const qn_vec3 FLAG_POLE = {3.5F, 12.5F, 1};
static const qn_area_light PANEL = {.centre = {8, 14.98F, 2.4F},
                                    .right = {3, 0, 0},
                                    .up = {0, 0, 1},
                                    .color = {120, 200, 255, 255},
                                    .intensity = 7};

/* ---- Rules ---- */

typedef struct {
    float orbit;
    qn_vec3 ball, velocity;
    int32_t flying, is_day;
} gallery;

static bool generate(qn_level *level, qn_rng *rng, qn_error *err) {
    (void)rng;
    const int32_t last = YARD - 1;
    if (!qn_grid_create(&level->grid, qn_cell_at(YARD, YARD, WALL_HEIGHT + 1), err)) {
        return false;
    }
    qn_grid_fill(&level->grid, (qn_region){{0, 0, 0}, {last, last, 0}}, PAVING);
    qn_grid_fill(&level->grid, (qn_region){{0, last, 1}, {last, last, WALL_HEIGHT - 1}}, BRICK);
    qn_grid_fill(&level->grid, (qn_region){{0, 6, 1}, {0, last, WALL_HEIGHT - 1}}, BRICK);
    for (int32_t x = 0; x < YARD; x += 5) {
        qn_grid_fill(&level->grid, (qn_region){{x, last - 1, 1}, {x, last, WALL_HEIGHT}}, BRICK);
    }
    return true;
}

static void fly(gallery *state, qn_sim *sim) {
    state->velocity.z -= 9 * TICK_SECONDS;
    qn_vec3 next = qn_v3_add(state->ball, qn_v3_scale(state->velocity, TICK_SECONDS));
    qn_hit hit;
    if (qn_ray_cells(qn_ray_between(state->ball, next), qn_v3_distance(state->ball, next),
                     qn_sim_grid(sim), NULL, 0, &hit)) {
        qn_sim_effect(sim, (qn_effect){EFFECT_IMPACT, hit.point, qn_cell_corner(hit.normal)});
        state->flying = false;
    }
    state->ball = next;
}

static void tick(void *memory, qn_sim *sim) {
    gallery *state = memory;
    state->orbit += 0.02F * (float)qn_held_axis(sim, LEFT, RIGHT);
    state->is_day ^= qn_pressed(sim, DAYLIGHT);
    if (qn_pressed(sim, FIRE) || qn_sim_level_ticks(sim) % RELOAD_TICKS == 1) {
        float sideways = qn_rng_float(qn_sim_rng(sim), -0.3F, 1);
        state->ball = CANNON;
        state->velocity = qn_v3(-5, sideways, 4);
        state->flying = true;
    }
    if (state->flying) {
        fly(state, sim);
    }
}

/* ---- Art ---- */

typedef struct {
    qn_texture *bricks, *slabs, *window;
    qn_material brick, paving;
    qn_mesher *mesher;
    qn_mesh_data flag_data;
    qn_mesh *flag;
    qn_particles *particles;
    qn_emitter trail;
} gallery_art;

/* The height of stones `width` by `height` pixels, laid in courses: 0 in the mortar, up to 1. */
static float masonry(int32_t x, int32_t y, int32_t width, int32_t height) {
    int32_t along = (x + y / height % 2 * width / 2) % PICTURE;
    int32_t edge = qn_min(qn_min(along % width, width - 1 - along % width),
                          qn_min(y % height, height - 1 - y % height));
    float shade =
        (float)(qn_hash_mix((uint64_t)(along / width), (uint64_t)(y / height)) % 100) / 500;
    float grain = qn_noise_fractal(1, (float)x / 8, (float)y / 8, PICTURE / 8, 3) / 12;
    return 0.45F + qn_minf((float)edge / 3, 1) * (0.45F - shade) + grain;
}

static float brick_at(int32_t x, int32_t y) {
    return masonry(x, y, PICTURE / 2, PICTURE / 4);
}

static float slab_at(int32_t x, int32_t y) {
    return masonry(x, y, PICTURE, PICTURE / 2);
}

/* A round window with spokes, for the spot light to shine through. */
static float window_at(int32_t x, int32_t y) {
    qn_vec2 at = {(float)x / PICTURE - 0.5F, (float)y / PICTURE - 0.5F};
    float spoke = fabsf(qn_sin(4 * qn_atan2(at.y, at.x))) * qn_v2_length(at) / 4;
    return (qn_minf(spoke, fabsf(qn_v2_length(at) - 0.2F)) - 0.01F) * 80;
}

static qn_texture *paint_grey(float (*brightness)(int32_t x, int32_t y)) {
    static qn_color pixels[PICTURE * PICTURE];
    for (int32_t i = 0; i < QN_COUNT(pixels); i++) {
        pixels[i] = qn_color_hsv(0, 0, qn_clampf(brightness(i % PICTURE, i / PICTURE), 0, 1));
    }
    return qn_texture_create(&(qn_image){PICTURE, PICTURE, pixels}, QN_FILTER_LINEAR);
}

static void *load(struct qn_assets *assets, qn_error *err) {
    (void)assets, (void)err;
    gallery_art *art = QN_NEW(gallery_art);
    art->bricks = paint_grey(brick_at);
    art->slabs = paint_grey(slab_at);
    art->window = paint_grey(window_at);
    art->brick = (qn_material){.color = qn_rgb(0xd98d6b),
                               .albedo = art->bricks,
                               .height_map = art->bricks,
                               .normal_strength = 2};
    art->paving = (qn_material){.color = qn_rgb(0xc9c6bd),
                                .albedo = art->slabs,
                                .height_map = art->slabs,
                                .smoothness = 0.4F,
                                .sampling = QN_SAMPLE_TRILINEAR};
    const qn_block blocks[] = {
        [PAVING] = {&art->paving}, [BRICK] = {&art->brick, .sides[QN_SIDE_TOP] = &art->paving}};
    art->mesher = qn_mesher_create(&(qn_mesher_desc){.blocks = QN_TABLE(blocks), .margin = 8});
    qn_mesher_bake(
        art->mesher,
        &(qn_bake_desc){.areas = &PANEL, .area_count = 1, .occlusion = 0.8F, .detail = 4});
    art->flag = qn_mesh_create(NULL);
    art->particles = qn_particles_create(0);
    art->trail = qn_particles_emit(art->particles, &(qn_emitter_desc){.position = CANNON,
                                                                      .lasting = true,
                                                                      .lifetime = 0.5F,
                                                                      .speed = 0.3F,
                                                                      .variety = 0.5F,
                                                                      .sizes = {0.5F, 0.1F},
                                                                      .colors = {qn_rgb(0x40c0ff)},
                                                                      .additive = true});
    return art;
}

static void unload(void *memory) {
    gallery_art *art = memory;
    qn_particles_destroy(art->particles);
    qn_mesh_destroy(art->flag);
    qn_mesh_data_free(&art->flag_data);
    qn_mesher_destroy(art->mesher);
    qn_texture_destroy(art->window);
    qn_texture_destroy(art->slabs);
    qn_texture_destroy(art->bricks);
    qn_free(art);
}

/* Both emitters remove themselves when their last particle dies. */
static void splash(qn_particles *particles, const qn_effect *impact) {
    qn_vec3 at = qn_v3_add(impact->at, qn_v3_scale(impact->direction, 0.02F));
    qn_particles_emit(particles, &(qn_emitter_desc){.position = at,
                                                    .burst = 1,
                                                    .rate = 6,
                                                    .duration = 0.5F,
                                                    .lifetime = 1.2F,
                                                    .sizes = {0.1F, 2.2F, 3.4F},
                                                    .colors = {qn_rgb(0x70d8ff)},
                                                    .shape = QN_PARTICLE_RING,
                                                    .additive = true,
                                                    .facing = impact->direction});
    qn_particles_emit(particles, &(qn_emitter_desc){.position = at,
                                                    .burst = 40,
                                                    .lifetime = 0.8F,
                                                    .velocity = qn_v3_scale(impact->direction, 3),
                                                    .speed = 2,
                                                    .gravity = {0, 0, -9},
                                                    .variety = 0.5F,
                                                    .sizes = {0.15F},
                                                    .colors = {qn_rgb(0xc0f0ff)},
                                                    .additive = true});
}

static void animate(void *memory, const qn_sim *sim) {
    gallery_art *art = memory;
    const gallery *state = qn_sim_state(sim);
    int32_t count;
    const qn_effect *impacts = qn_sim_effects(sim, &count);
    for (int32_t i = 0; i < count; i++) {
        splash(art->particles, &impacts[i]);
    }
    qn_emitter_desc *trail = qn_emitter_get(art->particles, art->trail);
    trail->position = state->flying ? state->ball : CANNON;
    trail->rate = state->flying ? 120 : 0;
    qn_particles_update(art->particles, TICK_SECONDS);
}

/* ---- Drawing ---- */

static void draw_lights(qn_scene *scene, const gallery_art *art, bool is_day, float seconds) {
    float lamplight = is_day ? 0.3F : 1.3F;
    qn_scene_light(scene, &(qn_light){.kind = QN_LIGHT_SUN,
                                      .color = qn_rgb(is_day ? 0xfff0d8 : 0x8ea0e0),
                                      .intensity = is_day ? 0.8F : 0.45F,
                                      .direction = {-2, 3, -3},
                                      .shadows = true});
    qn_scene_light(scene, &(qn_light){.kind = QN_LIGHT_SPOT,
                                      .color = qn_rgb(0xffdca0),
                                      .intensity = 1.7F * lamplight,
                                      .position = {9, 6, 6},
                                      .direction = {2.5F + qn_sin(seconds / 2), 5, -5},
                                      .range = 16,
                                      .angle = qn_radians(22),
                                      .cookie = art->window,
                                      .shadows = true});
    qn_scene_light(scene, &(qn_light){.color = qn_rgb(0xffe8d0),
                                      .position = {6.5F, 6.5F, 4.5F},
                                      .range = 7,
                                      .intensity = lamplight});
    for (int32_t i = 0; i < 3; i++) {
        qn_vec2 around = qn_v2_from_angle(seconds * 0.7F + QN_TAU * (float)i / 3);
        qn_light lamp = {.color = qn_color_hsv((float)i / 3, 0.75F, 1),
                         .intensity = lamplight,
                         .position = {7 + 4.5F * around.x, 9 + 2.5F * around.y, 1.9F},
                         .range = 3.5F};
        qn_scene_light(scene, &lamp);
        qn_scene_mesh(scene, qn_mesh_primitive(QN_PRIMITIVE_SPHERE),
                      &(qn_material){.emission = lamp.color, .no_shadow = true},
                      QN_PLACE(.position = lamp.position, .scale = {0.18F, 0.18F, 0.18F}));
    }
    qn_face panel = {qn_v3_sub(PANEL.centre, qn_v3_scale(qn_v3_add(PANEL.right, PANEL.up), 0.5F)),
                     PANEL.right, PANEL.up};
    qn_scene_face(scene, &(qn_material){.color = qn_rgb(0xcdeeff), .shading = QN_SHADE_UNLIT},
                  &panel);
}

/* Paint and metal from rough to smooth, then one of each shape. */
static void draw_materials(qn_scene *scene, const gallery_art *art, float seconds) {
    for (int32_t i = 0; i < 10; i++) {
        bool is_metal = i >= 5;
        float step = (float)(i % 5);
        qn_material material = {.color = qn_rgb(is_metal ? 0xffc85a : 0xd84a4a),
                                .metallic = is_metal,
                                .smoothness = step / 4.6F};
        qn_scene_mesh(scene, qn_mesh_primitive(QN_PRIMITIVE_SPHERE), &material,
                      QN_PLACE(.position = {4.4F + 1.3F * step, is_metal ? 8.2F : 9.8F, 1.5F}));
    }
    qn_transform plinth = {.position = {12, 11, 1.5F}, .rotation.z = seconds / 2};
    qn_scene_mesh(scene, qn_mesh_primitive(QN_PRIMITIVE_CUBE), &art->brick,
                  qn_transform_matrix(&plinth));
    qn_scene_mesh(scene, qn_mesh_primitive(QN_PRIMITIVE_CAPSULE),
                  &(qn_material){.color = qn_rgb(0xe8eef5), .metallic = 1, .smoothness = 0.75F},
                  QN_PLACE(.position = {0.2F, 0, 1}, .parent = &plinth));
    qn_material glass = {.color = {170, 255, 230, 110},
                         .smoothness = 0.8F,
                         .emission = {20, 50, 45},
                         .surface = QN_SURFACE_BLENDED};
    qn_scene_mesh(scene, qn_mesh_primitive(QN_PRIMITIVE_CYLINDER), &glass,
                  QN_PLACE(.position = {12, 7.8F, 1.76F}, .scale.z = 1.5F));
    qn_scene_mesh(scene, qn_mesh_primitive(QN_PRIMITIVE_CUBE),
                  &(qn_material){.color = qn_rgb(0xffe08a), .wire = true, .two_sided = true},
                  QN_PLACE(.position = {12, 7.8F, 1.8F}, .rotation = {seconds, 0.6F, 0},
                           .scale = {0.45F, 0.45F, 0.45F}));
}

static void draw_flag(qn_scene *scene, gallery_art *art, float seconds) {
    qn_mesh_data_clear(&art->flag_data);
    qn_mesh_add_quad(&art->flag_data, qn_v2(1, 1), FLAG_STEPS);
    for (int32_t i = 0; i < art->flag_data.vertices.count; i++) {
        qn_vertex *vertex = &art->flag_data.vertices.items[i];
        qn_vec2 at = vertex->uv;
        float wave = 0.3F * at.x * qn_sin(11 * at.x + 2 * at.y - 5 * seconds);
        vertex->position = qn_v3(2.4F * at.x, wave, 3.9F - 1.4F * at.y - 0.2F * at.x * at.x);
        vertex->color = qn_rgb(fabsf(at.y - 0.5F) < 0.15F ? 0xfff4dc : 0x2f9e8f);
    }
    qn_mesh_compute_normals(&art->flag_data);
    qn_mesh_update(art->flag, &art->flag_data);
    qn_scene_mesh(scene, art->flag, &(qn_material){.two_sided = true, .emission = {20, 30, 30}},
                  qn_mat4_translation(FLAG_POLE));
    qn_scene_mesh(
        scene, qn_mesh_primitive(QN_PRIMITIVE_CYLINDER),
        &(qn_material){.metallic = 1, .smoothness = 0.6F},
        QN_PLACE(.position = qn_v3_add(FLAG_POLE, qn_v3(0, 0, 2)), .scale = {0.08F, 0.08F, 4}));
}

static void draw_cannon(qn_scene *scene, const gallery *state, float blend) {
    const qn_material iron = {.color = qn_rgb(0x7b8494), .metallic = 1, .smoothness = 0.6F};
    qn_scene_mesh(scene, qn_mesh_primitive(QN_PRIMITIVE_SPHERE), &iron,
                  QN_PLACE(.position = CANNON, .scale = {0.8F, 0.8F, 0.8F}));
    qn_scene_mesh(scene, qn_mesh_primitive(QN_PRIMITIVE_CYLINDER), &iron,
                  QN_PLACE(.position = qn_v3_add(CANNON, qn_v3(-0.4F, 0, 0.32F)),
                           .rotation.y = -0.9F, .scale = {0.4F, 0.4F, 0.9F}));
    if (state->flying) {
        qn_vec3 ball =
            qn_v3_sub(state->ball, qn_v3_scale(state->velocity, (1 - blend) * TICK_SECONDS));
        qn_scene_light(
            scene, &(qn_light){
                       .color = qn_rgb(0x60c8ff), .intensity = 1.5F, .position = ball, .range = 3});
        qn_scene_mesh(scene, qn_mesh_primitive(QN_PRIMITIVE_SPHERE),
                      &(qn_material){.shading = QN_SHADE_UNLIT},
                      QN_PLACE(.position = ball, .scale = {0.2F, 0.2F, 0.2F}));
    }
}

static void aim(qn_shot *shot) {
    qn_vec2 away = qn_v2_from_angle(((const gallery *)shot->state)->orbit - 1.3F);
    shot->camera3 = (qn_camera3){.eye = {8 + 9.5F * away.x, 9 + 9.5F * away.y, 5.2F},
                                 .target = {8, 9, 1.5F},
                                 .fov_y = qn_radians(48)};
}

static void draw(const qn_shot *shot) {
    const gallery *state = shot->state;
    gallery_art *art = shot->art;
    const qn_environment night = {.ambient = {qn_rgb(0x584858), qn_rgb(0x404c70), qn_rgb(0x100c10)},
                                  .sky = {qn_rgb(0x3c3050), qn_rgb(0x080c28), qn_rgb(0x08080e)},
                                  .fog = {QN_FOG_SQUARED, qn_rgb(0x3c3050), 0.022F}};
    const qn_environment day = {.ambient = {qn_rgb(0x686a70), qn_rgb(0x6882a8), qn_rgb(0x383028)},
                                .sky = {qn_rgb(0xcfe3f2), qn_rgb(0x3f7fd8), qn_rgb(0x8898a0)}};
    float seconds = ((float)qn_sim_level_ticks(shot->sim) + shot->blend) * TICK_SECONDS;
    qn_scene *scene =
        qn_scene_begin(shot->canvas, &(qn_scene_desc){shot->camera3, state->is_day ? day : night});
    qn_mesher_draw(art->mesher, scene, qn_sim_grid(shot->sim));
    draw_lights(scene, art, state->is_day, seconds);
    draw_materials(scene, art, seconds);
    draw_flag(scene, art, seconds);
    draw_cannon(scene, state, shot->blend);
    qn_particles_draw_3d(art->particles, scene);
}

int main(int argc, char **argv) {
    static const qn_cell_kind cells[] = {{"air", '.'},
                                         {"paving", '_', QN_CELL_SOLID, 0xc9c6bd},
                                         {"brick", '#', QN_CELL_SOLID, 0xd98d6b}};
    static const qn_action actions[] = {{"left", "Walk left", "Left, A"},
                                        {"right", "Walk right", "Right, D"},
                                        {"fire", "Fire", "Space"},
                                        {"daylight", "Day or night", "N"}};
    static const qn_game game = {.tables = {.game = "gallery", .cells = QN_TABLE(cells)},
                                 .title = "Gallery",
                                 .no_title = true,
                                 .state_size = sizeof(gallery),
                                 .actions = QN_TABLE(actions),
                                 .generate = generate,
                                 .tick = tick,
                                 .load = load,
                                 .unload = unload,
                                 .animate = animate,
                                 .aim = aim,
                                 .draw = draw};
    return qn_run(argc, argv, &game);
}
