#include "scene/exhibits.h"

#include <quoin/mesher.h>
#include <quoin/particles.h>
#include <quoin/shapes.h>
#include <quoin/sprite.h>
#include <quoin/text.h>

enum { PICTURE = 48 }; /* Not a power of two. */

static struct {
    qn_texture *tiles, *bumps, *leaf, *target;
    qn_mesh *sheet;
    qn_mesher *mesher;
    qn_grid grid;
    qn_particles *sparks;
} kit;

static const qn_camera3 CAMERA = {.eye = {1.3F, -6.1F, 3.2F}, .target = {0, 0, 0.5F}};
static const qn_light SUN = {QN_LIGHT_SUN, .intensity = 0.7F, .direction = {2, 1.3F, -3}};
static const qn_gradient DAY = {{200, 210, 220, 255}, {60, 110, 220, 255}, {70, 60, 40, 255}};

static qn_color tile_texel(int32_t x, int32_t y) {
    int32_t cell = x / 24 + y / 24 * 2;
    return qn_color_hsv((float)cell / 4.5F, 0.6F, (x / 6 + y / 6) % 2 ? 1 : 0.7F);
}

static qn_color bump_texel(int32_t x, int32_t y) {
    return qn_color_hsv(
        0, 0, 0.5F + 0.5F * qn_sin((float)x * QN_TAU / 24) * qn_sin((float)y * QN_TAU / 16));
}

static qn_color leaf_texel(int32_t x, int32_t y) {
    float away = qn_v2_length(qn_v2((float)x - 23.5F, (float)y - 23.5F));
    return qn_color_fade(qn_color_hsv((float)x / 100, 0.8F, 1),
                         qn_clampf(1.5F - fabsf(away - 15) / 5, 0, 1));
}

static qn_texture *paint(qn_color (*texel)(int32_t x, int32_t y), qn_filter filter) {
    qn_color pixels[PICTURE * PICTURE];
    for (int32_t i = 0; i < QN_COUNT(pixels); i++) {
        pixels[i] = texel(i % PICTURE, i / PICTURE);
    }
    return qn_texture_create(&(qn_image){PICTURE, PICTURE, pixels}, filter);
}

static void open_world(void) {
    static qn_material wall;
    wall = (qn_material){.albedo = kit.tiles, .cell = {24, 0, 24, 24}};
    kit.mesher =
        qn_mesher_create(&(qn_mesher_desc){.blocks = (qn_block[]){{0}, {&wall}}, .block_count = 2});
    qn_mesher_bake(
        kit.mesher,
        &(qn_bake_desc){.lights = &(qn_light){.position = {2.5F, 3, 2.5F},
                                              .color = qn_rgb(0xffb070),
                                              .intensity = 1.5F},
                        .light_count = 1,
                        .areas = &(qn_area_light){{8, 9, 2}, {2, 0, 0}, {0, 0, 1}, .intensity = 5},
                        .area_count = 1,
                        .occlusion = 1});
    qn_grid_create(&kit.grid, qn_cell_at(12, 10, 4), NULL);
    qn_grid_fill(&kit.grid, qn_grid_bounds(&kit.grid), 1);
    qn_grid_fill(&kit.grid, (qn_region){{1, 0, 1}, {10, 8, 3}}, 0);
    qn_grid_fill(&kit.grid, (qn_region){{4, 4, 1}, {5, 4, 2}}, 1);
}

void exhibits_open(void) {
    kit.tiles = paint(tile_texel, QN_FILTER_NEAREST);
    kit.bumps = paint(bump_texel, QN_FILTER_LINEAR);
    kit.leaf = paint(leaf_texel, QN_FILTER_LINEAR);
    kit.target = qn_texture_create_target(96, 64, QN_FILTER_LINEAR);
    kit.sheet = qn_mesh_create(NULL);
    open_world();
    kit.sparks = qn_particles_create(0);
    qn_particles_emit(kit.sparks, &(qn_emitter_desc){.position.z = 1,
                                                     .burst = 60,
                                                     .speed = 5,
                                                     .spin = 2,
                                                     .variety = 0.6F,
                                                     .lifetime = 2,
                                                     .sizes = {0.2F, 1},
                                                     .colors = {qn_rgb(0xffff80), qn_rgb(0xff4000)},
                                                     .additive = true});
    qn_particles_emit(kit.sparks, &(qn_emitter_desc){.position.z = 0.05F,
                                                     .rate = 6,
                                                     .sizes = {0.5F, 12},
                                                     .shape = QN_PARTICLE_RING,
                                                     .facing = {0, 0, 1}});
    for (int32_t i = 0; i < 10; i++) {
        qn_particles_update(kit.sparks, 0.05F);
    }
}

void exhibits_close(void) {
    qn_particles_destroy(kit.sparks);
    qn_grid_free(&kit.grid);
    qn_mesher_destroy(kit.mesher);
    qn_mesh_destroy(kit.sheet);
    qn_texture_destroy(kit.target);
    qn_texture_destroy(kit.leaf);
    qn_texture_destroy(kit.bumps);
    qn_texture_destroy(kit.tiles);
}

static void put(qn_scene *scene, qn_primitive shape, qn_material material, qn_vec3 at) {
    qn_scene_mesh(
        scene, qn_mesh_primitive(shape), &material,
        QN_PLACE(.position = at, .rotation = {0.2F, 0, 0.5F}, .scale = {1.3F, 1.3F, 1.5F}));
}

static void put_floor(qn_scene *scene, qn_material material) {
    qn_scene_mesh(scene, qn_mesh_primitive(QN_PRIMITIVE_QUAD), &material,
                  QN_PLACE(.scale = {14, 14, 1}));
}

/* A floor, and one of each solid primitive. */
static qn_scene *still_life(qn_canvas *canvas, qn_scene_desc desc, qn_material material) {
    desc.camera = qn_v3_length(desc.camera.eye) > 0 ? desc.camera : CAMERA;
    qn_scene *scene = qn_scene_begin(canvas, &desc);
    for (qn_primitive shape = QN_PRIMITIVE_CUBE; shape < QN_PRIMITIVE_COUNT; shape++) {
        put(scene, shape, material, qn_v3(1.9F * (float)shape - 4.7F, 0, 0.9F));
    }
    material.tiling = qn_v2(4, 4);
    put_floor(scene, material);
    return scene;
}

static qn_scene *sunlit(qn_canvas *canvas, qn_scene_desc desc, qn_material material) {
    qn_scene *scene = still_life(canvas, desc, material);
    qn_scene_light(scene, &SUN);
    return scene;
}

static void primitives(qn_canvas *canvas) {
    sunlit(canvas, (qn_scene_desc){0}, (qn_material){.albedo = kit.tiles});
}

static void sampling(qn_canvas *canvas) {
    for (qn_sampling filter = 0; filter <= QN_SAMPLE_TRILINEAR; filter++) {
        qn_scene *scene = qn_scene_begin(
            canvas, &(qn_scene_desc){CAMERA, .viewport = {107 * (float)filter, 0, 106, 200}});
        put_floor(scene, (qn_material){.albedo = kit.tiles,
                                       .tiling = {5, 5},
                                       .offset = {0.3F, 0},
                                       .sampling = filter,
                                       .shading = QN_SHADE_UNLIT});
        put(scene, QN_PRIMITIVE_CUBE,
            (qn_material){.albedo = kit.tiles,
                          .cell = {0, 24, 24, 24},
                          .tiling = {1.5F, 1.5F},
                          .sampling = filter,
                          .clamp = true,
                          .shading = QN_SHADE_UNLIT},
            qn_v3(0.5F, -2, 1.5F));
    }
}

static void relief(qn_canvas *canvas) {
    qn_scene *scene = sunlit(canvas, (qn_scene_desc){0},
                             (qn_material){.height_map = kit.bumps, .normal_strength = 1.5F});
    qn_scene_mesh(scene, qn_mesh_primitive(QN_PRIMITIVE_CUBE),
                  &(qn_material){.normal_map = kit.tiles},
                  QN_PLACE(.position = {1, -2.5F, 0.6F}, .scale.x = -1.5F));
    qn_scene_light(scene, &(qn_light){.position = {0, -3, 2}, .color = qn_rgb(0x804020)});
}

static void metal(qn_canvas *canvas) {
    qn_scene *scene =
        sunlit(canvas, (qn_scene_desc){.environment.sky = DAY},
               (qn_material){.color = qn_rgb(0xe0b050), .metallic = 1, .smoothness = 0.7F});
    put(scene, QN_PRIMITIVE_SPHERE, (qn_material){.color = qn_rgb(0x902020), .smoothness = 0.6F},
        qn_v3(-1, -2.5F, 0.8F));
    put(scene, QN_PRIMITIVE_SPHERE, (qn_material){.metal_map = kit.tiles}, qn_v3(1, -2.5F, 0.8F));
    qn_scene_light(scene, &(qn_light){.position = {0, -4, 3}, .intensity = 0.4F});
}

static void emission(qn_canvas *canvas) {
    qn_scene *scene =
        still_life(canvas, (qn_scene_desc){0},
                   (qn_material){.emission_map = kit.bumps, .emission = qn_rgb(0x30a060)});
    put(scene, QN_PRIMITIVE_SPHERE, (qn_material){.emission = qn_rgb(0xc02000)},
        qn_v3(1, -2.5F, 0.8F));
}

static void scatter_lights(qn_scene *scene) {
    for (int32_t i = 0; i < QN_MAX_LIGHTS; i++) {
        int32_t row = i / 16;
        qn_scene_light(
            scene,
            &(qn_light){.color = qn_color_hsv((float)(i * 7 % 16) / 16, 0.8F, 0.7F),
                        .range = 0.8F,
                        .position = {0.6F * (float)(i % 16) - 4.5F, 0.6F * (float)row - 3, 0.3F}});
    }
}

static void many_lights(qn_canvas *canvas) {
    scatter_lights(still_life(canvas, (qn_scene_desc){0}, (qn_material){0}));
}

static void changing_mesh(qn_canvas *canvas) {
    qn_mesh_data data = {0};
    qn_mesh_add_quad(&data, qn_v2(8, 6), 40);
    for (int32_t i = 0; i < data.vertices.count; i++) {
        qn_vertex *vertex = &data.vertices.items[i];
        vertex->position.z = 0.2F * qn_sin(2 * vertex->position.x + vertex->position.y);
        vertex->color = qn_color_hsv(vertex->uv.x, 0.3F, 1);
    }
    qn_mesh_compute_normals(&data);
    qn_mesh_update(kit.sheet, &data);
    qn_mesh_data_free(&data);
    qn_scene *scene = qn_scene_begin(canvas, &(qn_scene_desc){CAMERA});
    qn_scene_mesh(scene, kit.sheet, &(qn_material){.shading = QN_SHADE_VERTEX}, qn_mat4_identity());
    qn_scene_light(scene, &SUN);
    scatter_lights(scene);
}

static void sun_shadows(qn_canvas *canvas) {
    qn_scene *scene = still_life(canvas, (qn_scene_desc){0}, (qn_material){0});
    qn_scene_billboard(scene, &(qn_material){.albedo = kit.leaf, .surface = QN_SURFACE_CUTOUT},
                       &(qn_billboard){{-1, -2.5F, 1}, {1.5F, 1.5F}, .upright = true});
    qn_scene_light(scene, &(qn_light){QN_LIGHT_SUN, .intensity = 0.8F, .direction = {1, 2, -2},
                                      .shadows = true, .shadow_size = 512});
}

static void spots(qn_canvas *canvas) {
    qn_scene *scene = still_life(canvas, (qn_scene_desc){0}, (qn_material){0});
    for (int32_t i = 0; i < 3; i++) {
        qn_scene_light(
            scene,
            &(qn_light){QN_LIGHT_SPOT, .position = {3 * (float)i - 3, -3, 3},
                        .direction = {0, 1, -1}, .range = 12,
                        .cookie =
                            i == 0 ? NULL : (const qn_texture *[]){kit.tiles, kit.bumps}[i - 1],
                        .shadows = true, .shadow_size = 256});
    }
}

static void fogs(qn_canvas *canvas) {
    for (qn_fog_kind kind = QN_FOG_LINEAR; kind <= QN_FOG_SQUARED; kind++) {
        qn_scene_desc desc = {.environment.fog = {kind, qn_rgb(0x608070), 0.15F, 4, 10},
                              .viewport = {107 * (float)(kind - 1), 0, 106, 200}};
        qn_scene *scene = sunlit(canvas, desc, (qn_material){0});
        put(scene, QN_PRIMITIVE_SPHERE, (qn_material){.color = qn_rgb(0xff0000), .no_fog = true},
            qn_v3(-2, 9, 2));
    }
}

static void transparency(qn_canvas *canvas) {
    qn_scene *scene = sunlit(
        canvas, (qn_scene_desc){.environment.fog = {QN_FOG_EXPONENTIAL, qn_rgb(0x203040), 0.05F}},
        (qn_material){0});
    for (qn_surface_kind kind = QN_SURFACE_CUTOUT; kind <= QN_SURFACE_ADDITIVE; kind++) {
        for (int32_t i = 0; i < 3; i++) {
            qn_scene_billboard(scene, &(qn_material){.albedo = kit.leaf, .surface = kind},
                               &(qn_billboard){{1.8F * (float)kind - 3.4F, (float)i - 2.5F, 1},
                                               {1.6F, 1.6F},
                                               (float)i});
        }
    }
    put(scene, QN_PRIMITIVE_CUBE,
        (qn_material){.color = {0, 90, 255, 120}, .surface = QN_SURFACE_BLENDED},
        qn_v3(3, -1.5F, 0.8F));
}

static void instances(qn_canvas *canvas) {
    qn_instance copies[100];
    for (int32_t i = 0; i < QN_COUNT(copies); i++) {
        int32_t row = i / 10;
        copies[i] = (qn_instance){QN_PLACE(.position = {(float)(i % 10) - 4.5F, (float)row - 3, 0},
                                           .rotation.z = (float)i,
                                           .scale = {i % 3 ? 0.5F : -0.5F, 0.6F, 0.4F}),
                                  qn_color_hsv((float)i / 100, 0.5F, 1)};
    }
    qn_scene *scene = qn_scene_begin(canvas, &(qn_scene_desc){CAMERA, .environment.ambient = DAY});
    qn_scene_instances(scene, qn_mesh_primitive(QN_PRIMITIVE_CUBE),
                       &(qn_material){.color = qn_rgb(0x909090)}, copies, QN_COUNT(copies));
    qn_scene_light(scene, &SUN);
}

static void overlays(qn_canvas *canvas) {
    qn_scene *scene =
        sunlit(canvas, (qn_scene_desc){.mode = QN_VIEW_FLAT}, (qn_material){.albedo = kit.tiles});
    put(scene, QN_PRIMITIVE_CAPSULE,
        (qn_material){.color = {255, 0, 0, 160},
                      .surface = QN_SURFACE_BLENDED,
                      .shading = QN_SHADE_UNLIT,
                      .depth = QN_DEPTH_HIDDEN},
        qn_v3(-2.6F, 1.2F, 0.9F));
    put(scene, QN_PRIMITIVE_CUBE,
        (qn_material){.color = qn_rgb(0x00ff80), .depth = QN_DEPTH_ON_TOP}, qn_v3(0, 2, -1));
    qn_scene_outline(scene, (qn_box){{-1, -9, 0}, {2.5F, 2, 1.5F}},
                     (qn_line_style){qn_rgb(0x2040ff), 3});
}

static void wire(qn_canvas *canvas) {
    still_life(canvas, (qn_scene_desc){.mode = QN_VIEW_WIRE},
               (qn_material){.color = qn_rgb(0x60a060)});
}

static void several_views(qn_canvas *canvas) {
    sunlit(canvas, (qn_scene_desc){.target = kit.target, .environment.sky = DAY},
           (qn_material){.color = qn_rgb(0xa06040)});
    sunlit(canvas, (qn_scene_desc){0}, (qn_material){.albedo = kit.target});
    qn_scene_desc corner = {.camera = {.eye = {0, 0, 9}, .ortho_height = 6},
                            .viewport = {220, -10, 120, 80}};
    qn_scene_light(sunlit(canvas, corner, (qn_material){.smoothness = 0.5F}),
                   &(qn_light){QN_LIGHT_SPOT, .position = {-2, 0, 3}, .color = qn_rgb(0xff0000)});
    qn_draw_sprite(canvas, qn_texture_sprite(kit.target), qn_v2(4, 4), NULL);
    qn_scene *over = qn_scene_begin(canvas, &(qn_scene_desc){CAMERA, .environment.no_clear = true,
                                                             .viewport = {0, 100, 160, 100}});
    put(over, QN_PRIMITIVE_SPHERE, (qn_material){.emission = qn_rgb(0x0060c0)}, qn_v3(0, -3, 1.5F));
}

static void baked_world(qn_canvas *canvas) {
    qn_mesher_draw(
        kit.mesher,
        qn_scene_begin(canvas, &(qn_scene_desc){{.eye = {7.2F, -1.1F, 4}, .target = {5.5F, 5, 1}},
                                                .environment.ambient = {qn_rgb(0x808080)}}),
        &kit.grid);
}

static void particles(qn_canvas *canvas) {
    qn_particles_draw_3d(kit.sparks, still_life(canvas, (qn_scene_desc){0}, (qn_material){0}));
    qn_canvas_use_world(canvas, (qn_camera2){.centre = {7, 3}, .zoom = 16});
    qn_particles_draw_2d(kit.sparks, canvas);
}

static void sprites(qn_canvas *canvas) {
    qn_canvas_clear(canvas, qn_rgb(0x405060));
    for (int32_t i = 0; i < 24; i++) {
        int32_t row = i / 8;
        qn_sprite sprite =
            i % 2 ? qn_texture_sprite(kit.leaf) : (qn_sprite){kit.tiles, 12, 18, 24, 24};
        qn_draw_sprite(canvas, sprite, qn_v2(38 * (float)(i % 8) + 6, 62 * (float)row + 6),
                       &(qn_sprite_style){.scale = {1 + (float)(i % 3) / 3, 1.25F},
                                          .rotation = row == 2 ? 0.1F * (float)i : 0,
                                          .flip = (uint32_t)i % 8,
                                          .fade = (float)(i % 4) / 5,
                                          .blend = (qn_blend)(i % 3)});
    }
}

static void shapes_and_text(qn_canvas *canvas) {
    qn_draw_gradient(canvas, (qn_rect){0, 0, 320, 200}, qn_rgb(0x203050), qn_rgb(0xa06050));
    qn_draw_box(canvas, (qn_rect){20, 20, 120, 60},
                &(qn_box_style){.color = {0, 0, 0, 160}, .radius = 12, .blur = 9});
    qn_draw_box(
        canvas, (qn_rect){180, 30, 100, 50},
        &(qn_box_style){.color = qn_rgb(0xffd060), .radius = 8, .stroke = 3, .rotation = 0.3F});
    qn_draw_line(canvas, qn_v2(10, 190), qn_v2(300, 110), 2.5F, qn_rgb(0xffffff));
    qn_draw_triangle(canvas, (qn_vec2[]){{30, 100}, {130, 121}, {60, 180}},
                     (qn_color[]){qn_rgb(0xff0000), qn_rgb(0x00ff00), {0, 0, 255, 90}});
    qn_canvas_push_clip(canvas, (qn_rect){200, 100, 80, 70});
    qn_draw_circle(canvas, qn_v2(260, 150), 40, (qn_color){80, 220, 160, 180});
    qn_canvas_pop_clip(canvas);
    qn_draw_text(canvas, qn_v2(34, 38), NULL, "Quoin 0123");
}

static void low_resolution(qn_canvas *canvas) {
    qn_canvas_set_resolution(canvas, 100, 60, QN_FIT_BARS);
    sprites(canvas);
    qn_draw_ring(canvas, qn_v2(50, 30), 20, 2, qn_rgb(0xffffff));
}

const exhibit exhibits[] = {
    {"primitives", primitives},
    {"sampling", sampling},
    {"relief", relief},
    {"metal", metal},
    {"emission", emission},
    {"many_lights", many_lights},
    {"changing_mesh", changing_mesh},
    {"sun_shadows", sun_shadows},
    {"spots", spots},
    {"fogs", fogs},
    {"transparency", transparency},
    {"instances", instances},
    {"overlays", overlays},
    {"wire", wire},
    {"several_views", several_views},
    {"baked_world", baked_world},
    {"particles", particles},
    {"sprites", sprites},
    {"shapes_and_text", shapes_and_text},
    {"low_resolution", low_resolution},
};
const int32_t exhibit_count = QN_COUNT(exhibits);
