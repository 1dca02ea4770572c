/* The tower game in a world of 128x128x128 cells: turning it, and editing it. */
#include "tower/rules/tower.h"
#include "bench.h"

#include <quoin/stage.h>

enum { SIDE = 128, ISLANDS = 900, TURN_PERIOD = TURN_TICKS + 2 };

/* A slab of earth that tapers downward, with a house or a tree on it. */
static void add_island(qn_grid *grid, qn_cell top, bool wooded) {
    for (int32_t down = 0; down < 3; down++) {
        qn_cell out = {4 - down, 4 - down, 0};
        qn_cell middle = qn_cell_sub(top, qn_cell_at(0, 0, down));
        qn_grid_fill(grid, (qn_region){qn_cell_sub(middle, out), qn_cell_add(middle, out)},
                     BLOCK_EARTH);
    }
    for (int32_t up = 1; up <= 5; up++) {
        int32_t half = wooded && up <= 3 ? 0 : 2;
        tower_block stem = wooded ? BLOCK_TRUNK : BLOCK_PLASTER;
        tower_block crown = wooded ? BLOCK_LEAVES : BLOCK_ROOF;
        qn_grid_fill(grid,
                     (qn_region){qn_cell_add(top, qn_cell_at(-half, -half, up)),
                                 qn_cell_add(top, qn_cell_at(half, half, up))},
                     (qn_tile)(up <= 3 ? stem : crown));
    }
}

static bool make_world(qn_level *level, qn_error *err) {
    *level = qn_level_empty(&tower_game.tables);
    if (!qn_grid_create(&level->grid, qn_cell_at(SIDE, SIDE, SIDE), err)) {
        return false;
    }
    qn_rng rng = qn_rng_seed(1);
    for (int32_t i = 0; i < ISLANDS; i++) {
        qn_cell top;
        top.x = qn_rng_below(&rng, SIDE);
        top.y = qn_rng_below(&rng, SIDE);
        top.z = qn_rng_below(&rng, SIDE);
        add_island(&level->grid, top, i % 2 == 0);
    }
    const qn_cell start = {SIDE / 2, SIDE / 2, SIDE / 2};
    qn_grid_set(&level->grid, start, BLOCK_AIR);
    qn_grid_set(&level->grid, qn_cell_sub(start, qn_cell_at(0, 0, 1)), BLOCK_EARTH);
    qn_level_place(level, THING_HERO, start);
    qn_level_place(level, THING_GATE, qn_cell_at(0, 0, SIDE - 1));
    return true;
}

static void *open_stage(const bench_setting *setting, qn_error *err) {
    (void)setting;
    qn_level level;
    qn_stage stage;
    bool ok = make_world(&level, err) &&
              qn_stage_open(&stage, &tower_game,
                            &(qn_session_desc){.sim = {.level = &level, .skip_title = true}}, err);
    qn_level_free(&level);
    /* Past the wide view that a level opens on. */
    for (int32_t i = 0; ok && i < 2 * QN_TICKS_PER_SECOND; i++) {
        qn_stage_tick(&stage, (qn_input){0}, NULL);
    }
    return ok ? qn_copy_bytes(&stage, sizeof stage) : NULL;
}

static void draw_turning(void *stage, qn_canvas *canvas, int32_t tick) {
    qn_stage_tick(stage, (qn_input){tick % TURN_PERIOD == 1 ? QN_BIT(DO_TURN_RIGHT) : 0}, NULL);
    qn_stage_draw(stage, canvas, 1);
}

static void close_stage(void *stage) {
    qn_stage_close(stage);
    qn_free(stage);
}

const bench tower_turn_bench = {
    .name = "tower-turn",
    .about = "Ticks and frames of eight turns among 900 islands in a 128x128x128 world",
    .samples = 8 * TURN_PERIOD,
    .set_up = open_stage,
    .draw = draw_turning,
    .tear_down = close_stage,
};

typedef struct {
    qn_level level;
    qn_projection *projection;
} edited_world;

static void *project_world(const bench_setting *setting, qn_error *err) {
    (void)setting;
    edited_world world = {0};
    if (!make_world(&world.level, err)) {
        return NULL;
    }
    world.projection = qn_projection_create(tower_game.tables.cells);
    qn_projection_follow(world.projection, &world.level.grid);
    return qn_copy_bytes(&world, sizeof world);
}

static void edit_world(void *context, int32_t sample) {
    edited_world *world = context;
    qn_cell cell = {sample * 37 % SIDE, sample * 59 % SIDE, sample * 83 % SIDE};
    bool empty = qn_grid_get(&world->level.grid, cell) == BLOCK_AIR;
    qn_grid_set(&world->level.grid, cell, empty ? BLOCK_STONE : BLOCK_AIR);
    qn_projection_follow(world->projection, &world->level.grid);
}

static void free_world(void *context) {
    edited_world *world = context;
    qn_projection_destroy(world->projection);
    qn_level_free(&world->level);
    qn_free(world);
}

const bench projection_edit_bench = {
    .name = "projection-edit",
    .about = "Change a cell of that world and bring its four pictures up to date",
    .set_up = project_world,
    .step = edit_world,
    .tear_down = free_world,
};
