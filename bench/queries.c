/* The world's small calls, ten thousand at a time, on terraces that entities are strewn over. */
#include "bench.h"

#include <quoin/autotile.h>
#include <quoin/collision.h>
#include <quoin/floors.h>
#include <quoin/game.h>
#include <quoin/ray.h>

enum { AIR, ROCK };
enum { SIDE = 128, HEIGHT = 16, CALLS = 10000, ENTITIES = 1000, MOST_FOUND = 64 };

static const qn_cell_kind CELLS[] = {{"air", '.'}, {"rock", '#', QN_CELL_SOLID}};
static const qn_entity_kind KINDS[] = {{"goat", {0.8F, 0.8F, 1}, .tags = 1}};

static void rest(void *state, qn_sim *sim) {
    (void)state, (void)sim;
}

static const qn_game GAME = {.tables = {"terraces", .cells = QN_TABLE(CELLS),
                                        .entities = QN_TABLE(KINDS), .max_entities = 20 * ENTITIES},
                             .tick = rest,
                             .no_title = true};

typedef struct {
    qn_grid grid, scratch;
    qn_sim *sim;
    qn_entities *entities;
    qn_floors *floors;
    QN_ARRAY(qn_vec3) places; /* On the ground. The first few have the entities. */
    int32_t entity_count;
} terraces;

static int32_t ground_at(int32_t x, int32_t y) {
    return HEIGHT / 2 + (int32_t)(6 * qn_noise_fractal(3, (float)x / 24, (float)y / 24, 0, 2));
}

static void *set_up(const bench_setting *setting, qn_error *err) {
    qn_sim *sim = qn_sim_create(&GAME, &(qn_sim_desc){0}, err);
    if (!sim) {
        return NULL;
    }
    const int32_t side = bench_side(setting, SIDE);
    terraces *self = QN_NEW(terraces);
    self->sim = sim;
    self->entities = qn_sim_entities_mut(sim);
    self->entity_count = bench_count(setting, ENTITIES);
    self->floors = qn_floors_create(&(qn_walker){.step_height = 1});
    qn_grid_create(&self->grid, qn_cell_at(side, side, HEIGHT), NULL);
    for (int32_t i = 0; i < side * side; i++) {
        const qn_cell top = {i % side, i / side, ground_at(i % side, i / side) - 1};
        qn_grid_fill(&self->grid, (qn_region){{top.x, top.y, 0}, top}, ROCK);
    }
    qn_rng rng = qn_rng_seed(1);
    for (int32_t i = 0; i < bench_count(setting, CALLS); i++) {
        const int32_t x = qn_rng_below(&rng, side);
        const int32_t y = qn_rng_below(&rng, side);
        *QN_PUSH(self->places) = qn_v3((float)x + 0.5F, (float)y + 0.5F, (float)ground_at(x, y));
    }
    for (int32_t i = 0; i < self->entity_count; i++) {
        qn_entity_spawn(self->entities, 0, self->places.items[i]);
    }
    return self;
}

static void tear_down(void *context) {
    terraces *self = context;
    qn_floors_destroy(self->floors);
    qn_sim_destroy(self->sim);
    qn_grid_free(&self->grid);
    qn_grid_free(&self->scratch);
    qn_free(self->places.items);
    qn_free(self);
}

static void set_cells(void *context, int32_t sample) {
    terraces *self = context;
    for (int32_t i = 0; i < self->places.count; i++) {
        qn_grid_set(&self->grid, qn_cell_of(self->places.items[i]), qn_tile_make(ROCK, sample));
    }
}

static void resize(void *context, int32_t sample) {
    (void)sample;
    terraces *self = context;
    const qn_cell shift = {3, 3, 0};
    qn_grid_copy(&self->scratch, &self->grid);
    qn_grid_resize(&self->scratch, qn_cell_add(self->grid.size, shift), shift, NULL);
}

static void autotile(void *context, int32_t sample) {
    (void)sample;
    const terraces *self = context;
    for (int32_t i = 0; i < self->places.count; i++) {
        const qn_cell cell = qn_cell_of(self->places.items[i]);
        qn_autotile_piece(qn_autotile_joins(&self->grid, cell, (qn_join_rule){0}));
    }
}

static void sweep_boxes(void *context, int32_t sample) {
    (void)sample;
    const terraces *self = context;
    const qn_space space = qn_space_of(&self->grid, &GAME.tables);
    for (int32_t i = 0; i < self->places.count; i++) {
        const qn_vec3 middle = qn_v3_add(self->places.items[i], qn_v3(0, 0, 1));
        qn_sweep_box(&space, qn_box_around(middle, qn_v3(0.6F, 0.6F, 1.8F)),
                     qn_v3(0.3F, -0.3F, -0.2F));
    }
}

static void walk_people(void *context, int32_t sample) {
    (void)sample;
    const terraces *self = context;
    for (int32_t i = 0; i < self->places.count; i++) {
        qn_person person = qn_person_standing(self->places.items[i], 0);
        qn_person_tick(&person, &(qn_person_desc){0}, (qn_terrain){&self->grid, CELLS},
                       qn_person_toward(&person, self->places.items[0]));
    }
}

static void chase_by_floors(void *context, int32_t sample) {
    const terraces *self = context;
    const qn_vec3 *goal = &self->places.items[sample % self->places.count];
    qn_floors_aim(self->floors, (qn_terrain){&self->grid, CELLS}, goal, 1, 0);
    for (int32_t i = 0; i < self->entity_count; i++) {
        qn_floors_next(self->floors, self->places.items[i]);
    }
}

static void look_around(const terraces *self, int32_t place) {
    qn_entity *found[MOST_FOUND];
    qn_entities_query(self->entities, qn_box_around(self->places.items[place], qn_v3(6, 6, 6)), 1,
                      found, MOST_FOUND);
}

static void query(void *context, int32_t sample) {
    (void)sample;
    const terraces *self = context;
    qn_entities_moved(self->entities);
    for (int32_t i = 0; i < self->entity_count; i++) {
        look_around(self, i);
    }
}

static void query_and_spawn(void *context, int32_t sample) {
    (void)sample;
    const terraces *self = context;
    qn_entities_moved(self->entities);
    for (int32_t i = 0; i < self->entity_count; i++) {
        look_around(self, i);
        if (i % 10 == 0) {
            const qn_entity *shot = qn_entity_spawn(self->entities, 0, self->places.items[i]);
            qn_entity_destroy(self->entities, shot->handle);
        }
    }
}

static void shoot(void *context, int32_t sample) {
    (void)sample;
    const terraces *self = context;
    for (const qn_vec3 *at = self->places.items + self->places.count - 101, *end = at + 100;
         at < end; at++) {
        qn_ray_entities(qn_ray_between(at[0], at[1]), 30, self->entities, 1, (qn_handle){0}, NULL);
    }
}

#define TERRACES .samples = 20, .set_up = set_up, .tear_down = tear_down, .has_large = true

const bench grid_set_bench = {"grid-set", "Write 10,000 scattered cells of 128x128x16", TERRACES,
                              .step = set_cells};
const bench grid_resize_bench = {"grid-resize", "Resize and shift that grid", TERRACES,
                                 .step = resize};
const bench autotile_bench = {"autotile", "Choose the pieces of 10,000 cells", TERRACES,
                              .step = autotile};
const bench sweeps_bench = {"sweeps", "Sweep 10,000 boxes", TERRACES, .step = sweep_boxes};
const bench people_bench = {"people", "A tick of 10,000 walking people", TERRACES,
                            .step = walk_people};
const bench floors_bench = {"floors",
                            "A new goal, and a step from floor to floor for 1,000 chasers",
                            TERRACES, .step = chase_by_floors};
const bench entity_queries_bench = {"entity-queries", "1,000 entities each find those near them",
                                    TERRACES, .step = query};
const bench entity_spawns_bench = {"entity-spawns", "The same, and every tenth spawns another",
                                   TERRACES, .step = query_and_spawn};
const bench entity_rays_bench = {"entity-rays", "100 rays among those entities", TERRACES,
                                 .step = shoot};
