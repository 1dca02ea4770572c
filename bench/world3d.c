/* Meshing, baking, ray casts and particles, on rolling land with caves. */
#include "bench.h"

#include <quoin/mesher.h>
#include <quoin/particles.h>
#include <quoin/random.h>
#include <quoin/ray.h>

enum { EARTH = 1, TURF, LAND_SIDE = 128, LAND_HEIGHT = 32, LAMPS = 64, RAYS = 10000 };
enum { PLAIN, BAKED };

typedef struct {
    qn_grid grid;
    qn_mesher *mesher;
    qn_rng rng;
    int32_t rays;
} land;

static int32_t ground_at(int32_t x, int32_t y) {
    return 16 + (int32_t)(14 * qn_noise_fractal(1, (float)x / 32, (float)y / 32, 0, 3));
}

static void raise_land(qn_grid *grid) {
    const int32_t side = grid->size.x;
    for (int32_t i = 0; i < side * side; i++) {
        qn_cell top = {i % side, i / side, ground_at(i % side, i / side)};
        qn_grid_fill(grid, (qn_region){{top.x, top.y, 0}, top}, EARTH);
        qn_grid_set(grid, top, TURF);
        if (qn_noise(2, (float)top.x / 9, (float)top.y / 9, 0) > 0.2F) {
            qn_grid_fill(grid, (qn_region){{top.x, top.y, 4}, {top.x, top.y, 7}}, 0);
        }
    }
}

static qn_cell cell_above_ground(land *world) {
    int32_t x = qn_rng_below(&world->rng, world->grid.size.x);
    int32_t y = qn_rng_below(&world->rng, world->grid.size.y);
    return qn_cell_at(x, y, ground_at(x, y) + 1);
}

static void *set_up_land(const bench_setting *setting, qn_error *err) {
    static const qn_material earth = {.color = {130, 90, 60, 255}};
    static const qn_material grass = {.color = {90, 160, 70, 255}};
    static const qn_block blocks[] = {
        [EARTH] = {&earth}, [TURF] = {&earth, .sides[QN_SIDE_TOP] = &grass}};
    const int32_t side = bench_side(setting, LAND_SIDE);
    land *world = QN_NEW(land);
    if (!qn_grid_create(&world->grid, qn_cell_at(side, side, LAND_HEIGHT), err)) {
        qn_free(world);
        return NULL;
    }
    raise_land(&world->grid);
    world->rng = qn_rng_seed(1);
    world->rays = bench_count(setting, RAYS);
    world->mesher =
        qn_mesher_create(&(qn_mesher_desc){.blocks = blocks, .block_count = QN_COUNT(blocks)});
    if (setting->amount == BAKED) {
        const int32_t count = bench_count(setting, LAMPS);
        qn_light *lamps = QN_NEW_ARRAY(qn_light, count);
        for (int32_t i = 0; i < count; i++) {
            lamps[i] = (qn_light){.position = qn_cell_centre(cell_above_ground(world))};
        }
        qn_mesher_bake(world->mesher, &(qn_bake_desc){lamps, count, .occlusion = 0.8F});
        qn_free(lamps);
    }
    qn_mesher_prepare(world->mesher, &world->grid, qn_grid_bounds(&world->grid));
    return world;
}

static void tear_down_land(void *context) {
    land *world = context;
    qn_mesher_destroy(world->mesher);
    qn_grid_free(&world->grid);
    qn_free(world);
}

static void mesh_all(void *context, int32_t sample) {
    (void)sample;
    land *world = context;
    qn_mesher_invalidate(world->mesher, qn_grid_bounds(&world->grid));
    qn_mesher_prepare(world->mesher, &world->grid, qn_grid_bounds(&world->grid));
}

static void edit_one_cell(void *context, int32_t sample) {
    (void)sample;
    land *world = context;
    qn_cell cell = cell_above_ground(world);
    qn_grid_set(&world->grid, cell, qn_grid_kind(&world->grid, cell) ? 0 : EARTH);
    qn_mesher_prepare(world->mesher, &world->grid, qn_grid_bounds(&world->grid));
}

static void cast_rays(void *context, int32_t sample) {
    (void)sample;
    land *world = context;
    qn_vec3 eye = {LAND_SIDE / 2.0F, LAND_SIDE / 2.0F, LAND_HEIGHT};
    for (int32_t i = 0; i < world->rays; i++) {
        qn_vec3 target = {qn_rng_float(&world->rng, 0, LAND_SIDE)};
        target.y = qn_rng_float(&world->rng, 0, LAND_SIDE);
        qn_hit hit;
        qn_ray_cells(qn_ray_between(eye, target), INFINITY, &world->grid, NULL, 0, &hit);
    }
}

const bench mesh_bench = {"mesh",
                          "Meshes 128x128x32 cells of land and caves",
                          PLAIN,
                          10,
                          set_up_land,
                          .step = mesh_all,
                          .tear_down = tear_down_land,
                          .has_large = true};
const bench mesh_edit_bench = {"mesh-edit",
                               "Changes one cell of that land and meshes again",
                               PLAIN,
                               .set_up = set_up_land,
                               .step = edit_one_cell,
                               .tear_down = tear_down_land,
                               .has_large = true};
const bench bake_bench = {"bake",
                          "Meshes that land with 64 lights and ambient occlusion",
                          BAKED,
                          3,
                          set_up_land,
                          .step = mesh_all,
                          .tear_down = tear_down_land,
                          .has_large = true};
const bench bake_edit_bench = {"bake-edit",
                               "Changes one cell of the baked land and bakes again",
                               BAKED,
                               .set_up = set_up_land,
                               .step = edit_one_cell,
                               .tear_down = tear_down_land,
                               .has_large = true};
const bench rays_bench = {"rays",
                          "Casts 10,000 rays at that land",
                          PLAIN,
                          20,
                          set_up_land,
                          .step = cast_rays,
                          .tear_down = tear_down_land,
                          .has_large = true};

/* A fountain in full flow. Its lengths are `unit` times those of the 3D one. */
static qn_particles *create_fountain(int32_t count, qn_vec3 position, qn_vec3 up, float unit) {
    const float lifetime = 2;
    qn_particles *particles = qn_particles_create(count);
    qn_particles_emit(particles, &(qn_emitter_desc){.position = position,
                                                    .rate = (float)count / lifetime,
                                                    .lifetime = lifetime,
                                                    .velocity = qn_v3_scale(up, 9 * unit),
                                                    .speed = 3 * unit,
                                                    .level = up.z == 0,
                                                    .gravity = qn_v3_scale(up, -9 * unit),
                                                    .sizes = {0.08F * unit, 0.2F * unit},
                                                    .colors = {qn_rgb(0x4080c0)},
                                                    .additive = true});
    for (int32_t i = 0; i < (int32_t)lifetime * QN_TICKS_PER_SECOND; i++) {
        qn_particles_update(particles, 1.0F / QN_TICKS_PER_SECOND);
    }
    return particles;
}

static void *set_up_2d(const bench_setting *setting, qn_error *err) {
    (void)err;
    qn_vec3 foot = {(float)setting->width / 2, (float)setting->height * 0.85F, 0};
    return create_fountain(bench_count(setting, setting->amount), foot, qn_v3(0, -1, 0),
                           (float)setting->height / 12);
}

static void *set_up_3d(const bench_setting *setting, qn_error *err) {
    (void)err;
    return create_fountain(bench_count(setting, setting->amount), qn_v3(0, 0, -3), qn_v3(0, 0, 1),
                           1);
}

static void draw_2d(void *context, qn_canvas *canvas, int32_t tick) {
    (void)tick;
    qn_particles_update(context, 1.0F / QN_TICKS_PER_SECOND);
    qn_particles_draw_2d(context, canvas);
}

static void draw_3d(void *context, qn_canvas *canvas, int32_t tick) {
    (void)tick;
    qn_particles_update(context, 1.0F / QN_TICKS_PER_SECOND);
    qn_particles_draw_3d(context,
                         qn_scene_begin(canvas, &(qn_scene_desc){.camera.eye = {0, -12, 2}}));
}

static void tear_down_fountain(void *context) {
    qn_particles_destroy(context);
}

const bench particles_2d_bench = {"particles-2d",
                                  "Moves and draws 10,000 glowing particles",
                                  10000,
                                  .set_up = set_up_2d,
                                  .draw = draw_2d,
                                  .tear_down = tear_down_fountain,
                                  .has_large = true};
const bench particles_3d_bench = {"particles-3d",
                                  "Moves, sorts and draws 10,000 glowing particles",
                                  10000,
                                  .set_up = set_up_3d,
                                  .draw = draw_3d,
                                  .tear_down = tear_down_fountain,
                                  .has_large = true};
