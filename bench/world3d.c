/* Meshing, baking and ray casts, on rolling land with caves. */
#include "bench.h"

#include <quoin/mesher.h>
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

#define ON_LAND(light) \
    .amount = (light), .set_up = set_up_land, .tear_down = tear_down_land, .has_large = true

const bench mesh_bench = {"mesh", "Meshes 128x128x32 cells of land and caves", ON_LAND(PLAIN),
                          .samples = 10, .step = mesh_all};
const bench mesh_edit_bench = {"mesh-edit", "Changes one cell of that land and meshes again",
                               ON_LAND(PLAIN), .step = edit_one_cell};
const bench bake_bench = {"bake", "Meshes that land with 64 lights and ambient occlusion",
                          ON_LAND(BAKED), .samples = 3, .step = mesh_all};
const bench bake_edit_bench = {"bake-edit", "Changes one cell of the baked land and bakes again",
                               ON_LAND(BAKED), .step = edit_one_cell};
const bench rays_bench = {"rays", "Casts 10,000 rays at that land", ON_LAND(PLAIN), .samples = 20,
                          .step = cast_rays};
